"""PAGE, versions 2009 to 2019, as Transkribus, eScriptorium, Aletheia and OCR-D write it."""

from collections.abc import Iterator
from itertools import pairwise
from typing import Any

from ontobase.layout.model import Box, Geometry, Word
from ontobase.readers.page_markup import Point, bounds, ended, number, points, sized, slice_of, unplaced
from ontobase.sources import Source

_BARE_LINE = 0.012
"""The height of a line that has only a baseline, as a share of its page's."""


def read_page_xml(source: Source) -> Iterator[Geometry]:
    for count, element in enumerate(ended(source, "Page"), 1):
        page = Geometry(count, number(element.get("imageWidth")), number(element.get("imageHeight")), [])
        # `TableCell` is Transkribus's own; the standard nests text regions in the table's.
        for index, region in enumerate(element.iter("{*}TextRegion", "{*}TableCell"), 1):
            name = region.get("id") or f"region-{index}"
            if outline := bounds(_outline(region)):
                page.outlines[name] = outline
            page.words += _region_words(region, name, outline, page.height * _BARE_LINE or 1)
        page.rules = [box for rule in element.iter("{*}SeparatorRegion") if (box := bounds(_outline(rule)))]
        pictures = element.iter("{*}ImageRegion", "{*}GraphicRegion", "{*}ChartRegion", "{*}LineDrawingRegion")
        page.pictures = [box for picture in pictures if (box := bounds(_outline(picture)))]
        yield sized(page)


def _outline(element: Any, name: str = "Coords") -> list[Point]:
    """Until 2010 each point was an element."""
    coordinates = element.find("{*}" + name)
    if coordinates is None:
        return []
    return points(coordinates.get("points")) or [(number(one.get("x")), number(one.get("y"))) for one in coordinates]


def _text(element: Any) -> str:
    """Of several readings, the one with the lowest index is the main one."""
    main = min(element.iterchildren("{*}TextEquiv"), key=lambda one: number(one.get("index")), default=None)
    return "" if main is None else (main.findtext("{*}Unicode") or main.findtext("{*}PlainText") or "").strip()


def _region_words(region: Any, name: str, outline: Box | None, bare_height: float) -> list[Word]:
    lines = region.findall("{*}TextLine")
    words = []
    for index, line in enumerate(lines):
        share = slice_of(outline, index, len(lines)) if outline else None
        words += _line_words(line, name, _line_outline(line, bare_height), share)
    if words or region.find("{*}TextRegion") is not None:
        return words
    texts = [" ".join(text.split()) for text in _text(region).splitlines() if text.strip()]
    if texts and not outline:
        raise unplaced(texts[0])
    boxes = [slice_of(outline, index, len(texts)) for index in range(len(texts))] if outline else []
    return [_word(region, text, box, box.height, name) for text, box in zip(texts, boxes, strict=True)]


def _line_outline(line: Any, bare_height: float) -> list[Point]:
    if outline := _outline(line):
        return outline
    baseline = _outline(line, "Baseline")
    return [*baseline, *((x, y - bare_height) for x, y in reversed(baseline))]


def _line_words(line: Any, region: str, outline: list[Point], share: Box | None) -> list[Word]:
    text, box = " ".join(_text(line).split()), bounds(outline) or share
    parts = [(word, own, bounds(_outline(word))) for word in line.iterchildren("{*}Word") if (own := _text(word))]
    placed = [(word, own, place) for word, own, place in parts if place]
    # People correct a line's text and leave its words as the machine read them.
    is_current = not text or "".join("".join(own for _, own, _ in parts).split()) == text.replace(" ", "")
    if placed and len(placed) == len(parts) and is_current:
        size = max(place.height for _, _, place in placed)
        return [_word(word, " ".join(own.split()), place, size, region) for word, own, place in placed]
    if not (text := text or " ".join(own for _, own, _ in parts)):
        return []
    if box is None:
        raise unplaced(text)
    return [_word(line, text, box, _thickness(outline, box), region)]


def _thickness(outline: list[Point], box: Box) -> float:
    """The mean height of an outline, which for a slanting line is far less than that of its box."""
    area = abs(sum(x * next_y - next_x * y for (x, y), (next_x, next_y) in pairwise([*outline, *outline[:1]]))) / 2
    return area / box.width if area and box.right > box.left else box.height


def _word(element: Any, text: str, box: Box, size: float, region: str) -> Word:
    styles = (style for one in (element, *element.iterancestors()) for style in one.iterchildren("{*}TextStyle"))
    style = next(styles, None)
    if style is None:
        return Word(text, box, size, region=region)
    return Word(text, box, size, style.get("bold") in ("true", "1"), style.get("fontFamily", ""), region)
