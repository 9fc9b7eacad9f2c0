"""PDF, through PDFium."""

import re
from collections.abc import Iterator
from contextlib import closing, contextmanager
from functools import partial
from itertools import count
from pathlib import Path
from threading import RLock
from typing import TYPE_CHECKING, BinaryIO

import pypdfium2 as pdfium
from pypdfium2 import raw

from ontobase.document.place import Place
from ontobase.errors import Cause, SourceError
from ontobase.layout.model import Geometry, Property
from ontobase.readers.pdf_drawing import read_drawing
from ontobase.readers.pdf_effects import closed_up, strike_through, with_borrowed_letters, without_overprint
from ontobase.readers.pdf_forms import FIELD_FONT, read_fields
from ontobase.readers.pdf_scan import is_scan, may_be_scan, rendered, with_recognized_text
from ontobase.readers.pdf_skim import Skim
from ontobase.readers.pdf_text import PageText
from ontobase.sources import Source
from ontobase.values.words import words

if TYPE_CHECKING:
    from PIL.Image import Image

    _Page = tuple[Geometry, Image | SourceError | None]
    """With its picture if it takes OCR, or with why it gets none."""

_ONE_AT_A_TIME = RLock()
"""PDFium must not be called from two threads at once, even for different documents."""
_PAGES_PER_OPENING = 200
"""PDFium keeps all that it has parsed until the document is closed."""
_XFA = "it is an XFA form, whose fields are not read; print it to PDF in Adobe Reader first"
_NO_OCR = "it has scanned pages, and OCR is off"
_PICTURE_SIDE = 1500
_PROPERTIES = {"Title": "name", "Author": "author", "Subject": "description", "Keywords": "keywords"}
"""Under the names that schema.org has for them, as in a web page's data."""
_DATES = {"CreationDate": "dateCreated", "ModDate": "dateModified"}
_DATE = re.compile(r"(?:D:)?(\d{4})(\d\d)(\d\d)")
_FILE_NAME = re.compile(r"Microsoft \w+ - .*|.*\.[a-z]{3,4}")
"""Programs put the name of the file that was printed for its title."""


def read_pdf(source: Source) -> Iterator[Geometry]:
    """A scanned page that cannot be read is a warning beside pages of text, and an error without any."""
    failure: SourceError | None = None
    blank = SourceError(Cause.EMPTY, "its pages have no text")
    has_text = False
    for page, picture in _pages(source):
        if page.warnings and not (picture or page.words):
            blank = SourceError(Cause.DAMAGED, "it is a damaged PDF: none of its pages can be read")
        try:
            if isinstance(picture, SourceError):
                raise picture
            page = with_recognized_text(page, picture, source.reading.language) if picture else page
            has_text = has_text or bool(page.words)
        except SourceError as error:
            failure = failure or error
            page.warnings.append(error.detail)
            has_text = has_text or any(word.font == FIELD_FONT for word in page.words)
        yield page
    if not has_text:
        raise failure or blank


def _pages(source: Source) -> "Iterator[_Page]":
    skim = None if source.reading.skim_for is None else Skim(source.reading.skim_for)
    for first in count(0, _PAGES_PER_OPENING):
        with opened(source) as pdf:
            with _ONE_AT_A_TIME:
                numbers = source.reading.numbers(len(pdf))
            for number in numbers[first : first + _PAGES_PER_OPENING]:
                with _ONE_AT_A_TIME:
                    geometry, picture = _read_page(pdf, number, skim, source.reading.ocr)
                    if number == numbers[0]:
                        geometry.properties += _properties(pdf)
                        geometry.warnings += [_XFA] if pdf.get_formtype() == raw.FORMTYPE_XFA_FULL else []
                geometry.draw = partial(draw_pdf, source, number)
                yield geometry, picture
        if first + _PAGES_PER_OPENING >= len(numbers):
            return


def _read_page(pdf: pdfium.PdfDocument, number: int, skim: Skim | None, ocr: bool) -> "_Page":
    try:
        with closing(pdf[number - 1]) as page:
            geometry = _geometry(page, number, skim)
            if is_garbled := _is_garbled(geometry):
                geometry.words, geometry.skimmed_words = [], 0
                geometry.warnings.append(
                    f"the fonts of page {number} do not say which letters they show, so it takes OCR"
                )
            if not (is_garbled or is_scan(geometry)):
                return geometry, None
            return geometry, rendered(page, geometry) if ocr else SourceError(Cause.UNSUPPORTED, _NO_OCR)
    except pdfium.PdfiumError:
        return Geometry(number, 1, 1, [], warnings=[f"page {number} is damaged, and was left out"]), None


def _is_garbled(page: Geometry) -> bool:
    """Without a table from its glyphs to letters, a font gives their numbers: control codes, or private ones."""
    text = "".join(word.text for word in page.words)
    return len(text) > 5 and 4 * len(re.findall("[\ufffd\ue000-\uf8ff]", text)) > len(text)


def _properties(pdf: pdfium.PdfDocument) -> Iterator[Property]:
    for key, name in (_PROPERTIES | _DATES).items():
        try:
            value = pdf.get_metadata_value(key).strip("\0 ")[:1000]
        except UnicodeDecodeError:
            continue
        if key in _DATES:
            value = "-".join(date.groups()) if (date := _DATE.match(value)) else ""
        if (
            value
            and not _FILE_NAME.fullmatch(value)
            and value.strip("()").lower() not in words("placeholder properties")
        ):
            yield Property(name, value, Place(f"Info/{key}"))


def draw_pdf(source: Source, number: int) -> "Image":
    with opened(source) as pdf, _ONE_AT_A_TIME:
        try:
            with closing(pdf[number - 1]) as page:
                bitmap = page.render(_PICTURE_SIDE / max(*page.get_size(), 1), -page.get_rotation() % 360)
        except pdfium.PdfiumError:
            raise SourceError(Cause.DAMAGED, f"page {number} cannot be drawn") from None
        with closing(bitmap):
            picture: Image = bitmap.to_pil().convert("RGB")
    return picture


@contextmanager
def opened(source: Source) -> Iterator[pdfium.PdfDocument]:
    with source.open() as file:
        head = file.read(1024)
        if not head.strip():
            raise SourceError(Cause.EMPTY, "it is empty")
        try:
            with _ONE_AT_A_TIME:
                pdf = _unlocked(Path(source.path) if source.path else file, source.reading.password)
                pdf.init_forms()
        except pdfium.PdfiumError as error:
            raise _refusal(error.err_code, head, source) from None
        try:
            yield pdf
        finally:
            with _ONE_AT_A_TIME:
                pdf.close()


def _unlocked(file: Path | BinaryIO, password: str | None) -> pdfium.PdfDocument:
    """A PDF that only restricts printing opens without a password, and not with another file's."""
    try:
        return pdfium.PdfDocument(file)
    except pdfium.PdfiumError as error:
        if error.err_code != raw.FPDF_ERR_PASSWORD or not password:
            raise
    return pdfium.PdfDocument(file, password.encode("utf-8", "replace").decode())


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


def _geometry(page: pdfium.PdfPage, number: int, skim: Skim | None) -> Geometry:
    with closing(page.get_textpage()) as letters:
        text = PageText(page, letters, skim)
    view = text.view
    shown = closed_up(with_borrowed_letters(without_overprint(text.words)))
    geometry = Geometry(number, view.width, view.height, shown, turn=view.turn)
    geometry.skimmed_words = len(text.text.split()) if skim else 0
    is_text_alone = bool(skim and (skim.is_past_front or skim.is_prose))
    read_fields(page, view, geometry)
    if not is_text_alone or may_be_scan(geometry):
        read_drawing(page, view, geometry, is_skimmed=bool(skim))
    geometry.may_have_tables = not is_text_alone
    strike_through(geometry)
    return geometry
