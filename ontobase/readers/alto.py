"""ALTO, versions 1 to 4: the words of scanned pages, as libraries keep them."""

from collections.abc import Iterable, Iterator
from statistics import median
from typing import Any, NamedTuple

from ontobase.layout.model import Box, Geometry, Word
from ontobase.readers.page_markup import bounds, ended, local_name, number, points, sized, slice_of, unplaced
from ontobase.sources import Source


class _Style(NamedTuple):
    font: str = ""
    points: float = 0
    is_bold: bool = False


def read_alto(source: Source) -> Iterator[Geometry]:
    styles: dict[str, _Style] = {}
    count = 0
    for element in ended(source, "TextStyle", "Page"):
        if local_name(element) == "TextStyle":
            styles[element.get("ID", "")] = _Style(
                element.get("FONTFAMILY", ""), number(element.get("FONTSIZE")), "bold" in element.get("FONTSTYLE", "")
            )
        else:
            count += 1
            yield _page(element, count, styles)


def _page(element: Any, count: int, styles: dict[str, _Style]) -> Geometry:
    page = Geometry(count, number(element.get("WIDTH")), number(element.get("HEIGHT")), [])
    styled: list[tuple[Word, float]] = []
    for index, block in enumerate(element.iter("{*}TextBlock"), 1):
        name = block.get("ID") or f"block-{index}"
        if outline := _box(block):
            page.outlines[name] = outline
        lines = block.findall("{*}TextLine")
        for place, line in enumerate(lines):
            box = _box(line) or (slice_of(outline, place, len(lines)) if outline else None)
            styled += _words(line, box, name, styles)
    page.words = _in_page_units(styled)
    page.rules = [box for drawn in element.iter("{*}GraphicalElement") if (box := _box(drawn)) and _is_thin(box)]
    page.pictures = [box for drawn in element.iter("{*}Illustration") if (box := _box(drawn)) and not _is_thin(box)]
    return sized(page)


def _box(element: Any) -> Box | None:
    if all(stated := list(map(element.get, ("HPOS", "VPOS", "WIDTH", "HEIGHT")))):
        left, top, width, height = map(number, stated)
        if width < 0 or height < 0:
            return bounds([(left, top), (left + width, top + height)])
        return Box(left, top, left + width, top + height)
    polygon = element.find("{*}Shape/{*}Polygon")
    return None if polygon is None else bounds(points(polygon.get("POINTS")))


def _is_thin(box: Box) -> bool:
    short, long = sorted((box.width, box.height))
    return long > 8 * short


def _words(line: Any, line_box: Box | None, region: str, styles: dict[str, _Style]) -> list[tuple[Word, float]]:
    """Each with the size of its font in points, if that is stated."""
    strings = [one for one in line.iterchildren("{*}String") if one.get("CONTENT", "").strip()]
    if not strings:
        return []
    texts = [" ".join(one.get("CONTENT").split()) for one in strings]
    if (hyphen := line.find("{*}HYP")) is not None and not texts[-1].endswith(("-", "¬", "\xad")):
        # Some writers give the hyphen's code point as a number.
        texts[-1] += hyphen.get("CONTENT") if hyphen.get("CONTENT") in ("¬", "\xad") else "-"
    boxes = [box for one in strings if (box := _box(one))]
    if len(boxes) < len(strings):
        if line_box is None:
            raise unplaced(texts[0])
        strings, texts, boxes = strings[:1], [" ".join(texts)], [line_box]
    height = max(box.height for box in boxes)
    inherited = _referred((line, *line.iterancestors()), styles) or _Style()
    return [
        (Word(text, box, height, style.is_bold, style.font, region), style.points)
        for text, box, style in zip(texts, boxes, (_style(one, styles, inherited) for one in strings), strict=True)
    ]


def _referred(elements: Iterable[Any], styles: dict[str, _Style]) -> _Style | None:
    names = (name for element in elements for name in element.get("STYLEREFS", "").split())
    return next((styles[name] for name in names if name in styles), None)


def _style(string: Any, styles: dict[str, _Style], inherited: _Style) -> _Style:
    style = (_referred([string], styles) if string.get("STYLEREFS") else None) or inherited
    return style._replace(is_bold=True) if "bold" in string.get("STYLE", "") else style


def _in_page_units(styled: list[tuple[Word, float]]) -> list[Word]:
    """Fonts are measured in points, and a page in pixels does not say how many make a point. Its lines show it."""
    scale = median([word.size / size for word, size in styled if size > 0] or [0])
    return [word._replace(size=size * scale) if size > 0 else word for word, size in styled]
