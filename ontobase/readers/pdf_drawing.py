"""What a PDF page shows besides text: ruling lines, shaded areas, curves and pictures."""

from collections.abc import Iterator
from ctypes import addressof, c_float, c_int, c_uint, c_void_p, cast
from functools import partial
from itertools import pairwise
from typing import Any

import pypdfium2 as pdfium
from pypdfium2 import raw

from ontobase.layout.model import Box, Geometry
from ontobase.readers.pdf_calls import by_address
from ontobase.readers.pdf_view import View

_THICKEST_RULE = 3.0
_SHORTEST_RULE = 2.0
_LEVEL = 0.7
_RECTANGLE_POINTS = 5
_MOST_CLIP_POINTS = 40
_DEEPEST = 12
_MOST_SEGMENTS = 50_000
"""On one page. What has more is a map or a chart, and its further paths are taken for figures."""
_MOST_SKIMMED_SEGMENTS = 1500

_ON_PAGE = pdfium.PdfMatrix()
_object_on_page = by_address(raw.FPDFPage_GetObject)
_object_in_form = by_address(raw.FPDFFormObj_GetObject)
_kind_of = by_address(raw.FPDFPageObj_GetType)
_segment_at = by_address(raw.FPDFPath_GetPathSegment)
_point_of = by_address(raw.FPDFPathSegment_GetPoint)
_kind_of_segment = by_address(raw.FPDFPathSegment_GetType)

_Point = tuple[float, float]


def read_drawing(page: pdfium.PdfPage, view: View, geometry: Geometry, is_skimmed: bool) -> None:
    drawing = _Drawing(view, geometry, _MOST_SKIMMED_SEGMENTS if is_skimmed else _MOST_SEGMENTS)
    count = raw.FPDFPage_CountObjects(page.raw)
    drawing.add(map(partial(_object_on_page, cast(page.raw, c_void_p).value), range(count)), _ON_PAGE, 0)


class _Drawing:
    def __init__(self, view: View, geometry: Geometry, most_segments: int) -> None:
        self._view, self._geometry = view, geometry
        self._segments_left = most_segments

    def add(self, addresses: Iterator[int], around: pdfium.PdfMatrix, depth: int) -> None:
        for address in addresses:
            if (kind := _kind_of(address)) == raw.FPDF_PAGEOBJ_TEXT:
                continue
            one = cast(address, raw.FPDF_PAGEOBJECT)
            if kind == raw.FPDF_PAGEOBJ_PATH:
                self._add_path(one, around)
            elif kind == raw.FPDF_PAGEOBJ_IMAGE:
                box = self._bounds(one, around)
                if _is_rule(box):
                    self._geometry.rules.append(box)
                else:
                    self._geometry.pictures.append(self._cropped(box, one, around))
            elif kind == raw.FPDF_PAGEOBJ_FORM and depth < _DEEPEST:
                inner = map(partial(_object_in_form, address), range(raw.FPDFFormObj_CountObjects(one)))
                pictures, count = self._geometry.pictures, len(self._geometry.pictures)
                self.add(inner, _matrix(one).multiply(around), depth + 1)
                pictures[count:] = [self._cropped(box, one, around) for box in pictures[count:]]

    def _cropped(self, box: Box, one: Any, around: pdfium.PdfMatrix) -> Box:
        """Layout programs place a whole photograph, and show a part of it through a clipping path."""
        clip, x, y = raw.FPDFPageObj_GetClipPath(one), c_float(), c_float()
        for path in range(raw.FPDFClipPath_CountPaths(clip) if clip else 0):
            count, points = raw.FPDFClipPath_CountPathSegments(clip, path), []
            for index in range(count if count <= _MOST_CLIP_POINTS else 0):
                raw.FPDFPathSegment_GetPoint(raw.FPDFClipPath_GetPathSegment(clip, path, index), x, y)
                points.append(around.on_point(x.value, y.value))
            if points:
                xs, ys = zip(*points, strict=True)
                shown = self._view.box(min(xs), min(ys), max(xs), max(ys))
                left, top = max(box.left, shown.left), max(box.top, shown.top)
                box = Box(left, top, max(left, min(box.right, shown.right)), max(top, min(box.bottom, shown.bottom)))
        return box

    def _bounds(self, one: Any, around: pdfium.PdfMatrix) -> Box:
        sides = c_float(), c_float(), c_float(), c_float()
        raw.FPDFPageObj_GetBounds(one, *sides)
        bounds = [side.value for side in sides]
        return self._view.box(*(bounds if around is _ON_PAGE else around.on_rect(*bounds)))

    def _add_path(self, path: Any, around: pdfium.PdfMatrix) -> None:
        fill, stroke = c_int(), c_int()
        raw.FPDFPath_GetDrawMode(path, fill, stroke)
        is_filled = bool(fill.value) and _is_seen(raw.FPDFPageObj_GetFillColor, path)
        is_stroked = bool(stroke.value) and _is_seen(raw.FPDFPageObj_GetStrokeColor, path)
        count = raw.FPDFPath_CountSegments(path)
        self._segments_left -= count
        if is_filled and not stroke.value and count <= _RECTANGLE_POINTS and self._add_thin(self._bounds(path, around)):
            return
        if self._segments_left < 0:
            self._geometry.curves.append(self._bounds(path, around))
            return
        for points, is_curved in _outlines(path, count, _matrix(path).multiply(around)):
            self._add_outline(points, is_curved, is_filled, is_stroked)

    def _add_thin(self, box: Box) -> bool:
        """Word processors draw each side and corner of each cell as a filled rectangle. Its bounds tell enough."""
        if _is_rule(box):
            self._geometry.rules += [box] if self._view.shows(box) else []
            return True
        return max(box.width, box.height) < _SHORTEST_RULE

    def _add_outline(self, points: list[_Point], is_curved: list[bool], is_filled: bool, is_stroked: bool) -> None:
        geometry = self._geometry
        xs, ys = zip(*points, strict=True)
        box = self._view.box(min(xs), min(ys), max(xs), max(ys))
        if not self._view.shows(box):
            return
        if _is_rule(box):
            geometry.rules += [box] if is_filled or is_stroked else []
            return
        sides = [
            self._view.box(min(x, u), min(y, v), max(x, u), max(y, v))
            for ((x, y), (u, v)), curved in zip(pairwise(points), is_curved, strict=True)
            if not curved and (abs(x - u) < _LEVEL or abs(y - v) < _LEVEL)
        ]
        if is_stroked:
            geometry.rules += filter(_is_rule, sides)
        if len(sides) < len(is_curved):
            geometry.curves += [box] if is_filled or is_stroked else []
        elif is_filled:
            geometry.shades.append(box)


def _outlines(path: Any, count: int, matrix: pdfium.PdfMatrix) -> Iterator[tuple[list[_Point], list[bool]]]:
    """The points of each connected part, and for each step between two whether it is part of a curve."""
    a, b, c, d, e, f = matrix.get()
    x, y = c_float(), c_float()
    address, x_address, y_address = cast(path, c_void_p).value, addressof(x), addressof(y)
    points: list[_Point] = []
    is_curved: list[bool] = []
    for index in range(count):
        segment = _segment_at(address, index)
        _point_of(segment, x_address, y_address)
        kind = _kind_of_segment(segment)
        if kind == raw.FPDF_SEGMENT_MOVETO or not points:
            if is_curved:
                yield points, is_curved
            points, is_curved = [], []
        else:
            is_curved.append(kind == raw.FPDF_SEGMENT_BEZIERTO)
        points.append((a * x.value + c * y.value + e, b * x.value + d * y.value + f))
    if is_curved:
        yield points, is_curved


def _matrix(one: Any) -> pdfium.PdfMatrix:
    matrix = raw.FS_MATRIX()
    raw.FPDFPageObj_GetMatrix(one, matrix)
    return pdfium.PdfMatrix.from_raw(matrix)


def _is_seen(get_colour: Any, path: Any) -> bool:
    """White on white paper is not."""
    red, green, blue, alpha = c_uint(), c_uint(), c_uint(), c_uint()
    if not get_colour(path, red, green, blue, alpha):
        return True
    return alpha.value > 0 and min(red.value, green.value, blue.value) < 250


def _is_rule(box: Box) -> bool:
    width, height = box.width, box.height
    short, long = (width, height) if width < height else (height, width)
    return short <= _THICKEST_RULE and long >= max(_SHORTEST_RULE, 2 * short)
