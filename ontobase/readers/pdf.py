"""PDF, through PDFium."""

from collections.abc import Iterator
from contextlib import closing, contextmanager
from threading import RLock
from typing import TYPE_CHECKING

import pypdfium2 as pdfium
from pypdfium2 import raw

from ontobase.errors import Cause, SourceError
from ontobase.layout.model import Geometry
from ontobase.readers.pdf_drawing import read_drawing
from ontobase.readers.pdf_scan import is_scan, rendered, with_recognized_text
from ontobase.readers.pdf_text import PageText
from ontobase.sources import Source

if TYPE_CHECKING:
    from PIL.Image import Image

_ONE_AT_A_TIME = RLock()
"""PDFium must not be called from two threads at once, even for different documents."""
_PAGES_PER_OPENING = 200
"""PDFium keeps all that it has parsed until the document is closed."""


def read_pdf(source: Source) -> Iterator[Geometry]:
    """A scanned page that cannot be read is a warning beside pages of text, and an error without any."""
    failure: SourceError | None = None
    has_text = False
    for page, picture in _pages(source):
        try:
            page = with_recognized_text(page, picture, source.reading.language) if picture else page
            has_text = has_text or bool(page.words)
        except SourceError as error:
            failure = failure or error
            page.warnings.append(error.detail)
        yield page
    if failure and not has_text:
        raise failure


def _pages(source: Source) -> "Iterator[tuple[Geometry, Image | None]]":
    with opened(source) as pdf, _ONE_AT_A_TIME:
        numbers = source.reading.numbers(len(pdf))
    for first in range(0, len(numbers), _PAGES_PER_OPENING):
        with opened(source) as pdf:
            for number in numbers[first : first + _PAGES_PER_OPENING]:
                with _ONE_AT_A_TIME, closing(pdf[number - 1]) as page:
                    geometry = _geometry(page, number)
                    picture = rendered(page, geometry) if is_scan(geometry) else None
                yield geometry, picture


@contextmanager
def opened(source: Source) -> Iterator[pdfium.PdfDocument]:
    with source.open() as file:
        head = file.read(1024)
        if not head.strip():
            raise SourceError(Cause.EMPTY, "it is empty")
        try:
            with _ONE_AT_A_TIME:
                pdf = pdfium.PdfDocument(file, source.reading.password)
        except pdfium.PdfiumError as error:
            raise _refusal(error.err_code, head, source) from None
        try:
            yield pdf
        finally:
            with _ONE_AT_A_TIME:
                pdf.close()


def _refusal(code: int | None, head: bytes, source: Source) -> SourceError:
    if code == raw.FPDF_ERR_PASSWORD:
        remedy = "the password is wrong" if source.reading.password else "give its password with --password"
        return SourceError(Cause.LOCKED, f"it is locked; {remedy}")
    if code == raw.FPDF_ERR_SECURITY:
        return SourceError(Cause.LOCKED, "it is locked by a certificate or by rights management, not by a password")
    if code == raw.FPDF_ERR_SUCCESS:
        return SourceError(Cause.EMPTY, "it has no pages")
    if b"%PDF-" not in head:
        return SourceError(Cause.DAMAGED, "it is no PDF, though it is named as one")
    return SourceError(Cause.DAMAGED, "it is a damaged PDF, perhaps copied only in part")


def _geometry(page: pdfium.PdfPage, number: int) -> Geometry:
    with closing(page.get_textpage()) as letters:
        text = PageText(page, letters)
    view = text.view
    geometry = Geometry(number, view.width, view.height, text.words, turn=view.turn)
    read_drawing(page, view, geometry)
    return geometry
