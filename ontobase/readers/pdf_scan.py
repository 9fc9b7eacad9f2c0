"""The pages of a PDF whose text is only a picture of text."""

from dataclasses import replace
from math import sqrt
from typing import TYPE_CHECKING

import pypdfium2 as pdfium
from pypdfium2 import raw

from ontobase.layout.model import Box, Geometry, Word
from ontobase.readers.pdf_forms import FIELD_FONT

if TYPE_CHECKING:
    from PIL.Image import Image

_PIXELS_PER_POINT = 300 / 72
_MOST_PIXELS = 40_000_000
_LONGEST_SIDE = 30_000
_OUTLINED_LETTERS = 40
_MOST_STAMPED_WORDS = 15


def may_be_scan(page: Geometry) -> bool:
    """Going by its words. A scanner's or an archive's stamp in the margin does not make a page one of text."""
    return page.word_count <= _MOST_STAMPED_WORDS and not any(
        0.08 * page.height < word.box.bottom < 0.93 * page.height for word in page.words
    )


def is_scan(page: Geometry) -> bool:
    """What was typed into fields over a scanned form does not make it a page of text."""
    if not page.words:
        return bool(page.pictures) or len(page.curves) > _OUTLINED_LETTERS
    if _filled_in(page):
        page = replace(page, words=[word for word in page.words if word.font != FIELD_FONT], skimmed_words=0)
    return sum(one.area for one in page.pictures) > 0.7 * page.width * page.height and may_be_scan(page)


def _filled_in(page: Geometry) -> list[Word]:
    return [word for word in page.words if word.font == FIELD_FONT]


def rendered(page: pdfium.PdfPage, geometry: Geometry) -> "Image":
    """At 300 dots to the inch, or at the scan's own if that is less: enlarging makes OCR no better."""
    pictures = [one.get_px_size() for one in page.get_objects(filter=[raw.FPDF_PAGEOBJ_IMAGE])]
    covered, area = sum(one.area for one in geometry.pictures), max(1, geometry.width * geometry.height)
    own = sqrt(sum(width * height for width, height in pictures) / covered) if covered > area / 4 else _PIXELS_PER_POINT
    limit = min(_PIXELS_PER_POINT, sqrt(_MOST_PIXELS / area), _LONGEST_SIDE / max(1, geometry.width, geometry.height))
    scale, turn = min(max(own, 1), limit), (geometry.turn - page.get_rotation()) % 360
    is_blank = not _filled_in(geometry)
    bitmap = page.render(scale, turn, grayscale=True, may_draw_forms=is_blank, draw_annots=is_blank)
    picture: Image = bitmap.to_pil().convert("L")
    bitmap.close()
    return picture


def with_recognized_text(page: Geometry, picture: "Image", language: str | None) -> Geometry:
    """The page as OCR reads its picture, still measured in points."""
    from ontobase.readers.ocr import recognized

    read, scale = recognized(picture, page.number, language), page.width / picture.width

    def in_points(box: Box) -> Box:
        return Box(*(side * scale for side in box))

    return replace(
        read,
        width=read.width * scale,
        height=read.height * scale,
        words=[word._replace(box=in_points(word.box), size=word.size * scale) for word in read.words]
        + _filled_in(page),
        rules=list(map(in_points, read.rules)),
        pictures=list(map(in_points, read.pictures)),
        turn=(page.turn + read.turn) % 360,
        properties=page.properties,
        draw=page.draw,
        warnings=page.warnings + read.warnings,
    )
