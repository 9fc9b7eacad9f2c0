"""hOCR: HTML whose classes and titles say where each word stands. Tesseract, Kraken and OCRopus write it."""

from collections.abc import Iterator

from selectolax.lexbor import LexborHTMLParser, LexborNode

from ontobase.layout.model import Box, Geometry, Word
from ontobase.readers.data import open_text
from ontobase.readers.page_markup import bounds, number, points, sized, unplaced
from ontobase.sources import Source

_LINES = frozenset("ocr_line ocrx_line ocr_header ocr_footer ocr_caption ocr_textfloat".split())
_REGIONS = frozenset("ocr_carea ocrx_block".split())
_PICTURES = frozenset("ocr_photo ocr_image ocr_linedrawing".split())


def read_hocr(source: Source) -> Iterator[Geometry]:
    with open_text(source) as file:
        markup = file.read()
    return (page for page, _ in rated_pages(markup))


def rated_pages(markup: str) -> Iterator[tuple[Geometry, list[float]]]:
    """Each page, with how sure the machine was of each of its words, from 0 to 100."""
    for count, node in enumerate(LexborHTMLParser(markup).css(".ocr_page"), 1):
        whole = _box(node) or Box(0, 0, 0, 0)
        page, ratings = Geometry(count, whole.right, whole.bottom, []), list[float]()
        _gather(node, page, ratings)
        yield sized(page), ratings


def _classes(node: LexborNode) -> list[str]:
    return (node.attributes.get("class") or "").split()


def _properties(node: LexborNode) -> dict[str, str]:
    stated = (one.strip().partition(" ") for one in (node.attributes.get("title") or "").split(";"))
    return {name: value.strip() for name, _, value in stated}


def _box(node: LexborNode) -> Box | None:
    return bounds(points(_properties(node).get("bbox")))


def _gather(root: LexborNode, page: Geometry, ratings: list[float]) -> None:
    pending = [(root, "", 0.0)]
    while pending:
        node, region, size = pending.pop()
        classes = _classes(node)
        if "ocr_separator" in classes and (rule := _box(node)):
            page.rules.append(rule)
        elif not _PICTURES.isdisjoint(classes) and (picture := _box(node)):
            page.pictures.append(picture)
        elif not _REGIONS.isdisjoint(classes) and (outline := _box(node)):
            region = node.id or f"area-{len(page.outlines) + 1}"
            page.outlines[region] = outline
        if is_line := not _LINES.isdisjoint(classes):
            size = number(_properties(node).get("x_size"))
        holds_lines = is_line and any(not _LINES.isdisjoint(_classes(child)) for child in node.iter())
        if "ocrx_word" not in classes and (not is_line or holds_lines or node.css_first(".ocrx_word")):
            pending += [(child, region, size) for child in reversed(list(node.iter())) if child.is_element_node]
        elif word := _word(node, region, size):
            page.words.append(word)
            ratings.append(number(_properties(node).get("x_wconf", "100")))


def _word(node: LexborNode, region: str, size: float) -> Word | None:
    """Where each letter is an element, the white space between them only lays out the file."""
    is_spelled = "ocrx_word" in _classes(node) and node.css_first(".ocrx_cinfo") is not None
    if not (text := ("" if is_spelled else " ").join(node.text().split())):
        return None
    box = _box(node)
    if box is None:
        raise unplaced(text)
    is_bold = node.css_first("strong, b") is not None
    return Word(text, box, size or box.height, is_bold, _properties(node).get("x_font", "").strip('"'), region)
