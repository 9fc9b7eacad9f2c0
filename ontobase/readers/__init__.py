"""Readers: from a source's bytes to documents. Each is imported when its format is first met."""

from collections.abc import Callable, Iterator
from itertools import islice
from typing import TYPE_CHECKING

from w3lib.encoding import html_to_unicode

from ontobase.document.model import Document
from ontobase.document.sheet import Sheet
from ontobase.errors import Cause, SourceError
from ontobase.readers import data, office
from ontobase.readers.data import Dialect
from ontobase.readers.formats import FORMATS as FORMATS
from ontobase.readers.formats import HTML as HTML
from ontobase.readers.formats import PAGE_FORMATS as PAGE_FORMATS
from ontobase.readers.formats import check_text, is_web_page, refuse_unsupported, text_format
from ontobase.readers.formats import data_format as data_format
from ontobase.readers.formats import is_supported as is_supported
from ontobase.readers.formats import may_be_page as may_be_page
from ontobase.readers.formats import page_format as page_format
from ontobase.sources import Source

if TYPE_CHECKING:
    from PIL.Image import Image

    from ontobase.layout.model import Geometry


def read_geometry(source: Source) -> "Iterator[Geometry]":
    """The chosen pages of a source that has a `page_format`, each read when it is asked for."""
    found = page_format(source)
    if found is None:
        raise SourceError(Cause.UNSUPPORTED, "it has no pages")
    last = chosen = 0
    for page in found.function("read")(source):
        last = page.number
        if source.reading.wants(last):
            chosen += 1
            yield page
    if not chosen:
        source.reading.numbers(last)
        raise SourceError(Cause.EMPTY, "it has no pages")


def draw_page(source: Source, number: int) -> "Image":
    """The picture of a page, from the function `draw_NAME` of its format. Nothing on it is read."""
    found = page_format(source)
    draw: Callable[[Source, int], Image] | None = found.function("draw") if found else None
    if draw is None:
        raise SourceError(Cause.UNSUPPORTED, "it has no pictures of pages")
    return draw(source, number)


def read_source(source: Source) -> Iterator[Document]:
    """The parts of any source that is no data file."""
    if page_format(source):
        from ontobase.layout.documents import documents_of

        return documents_of(read_geometry(source))
    if found := office.office_format(source):
        return office.read_as(found, source)
    return read(source.load(), source.typed_name, source.format)


def read_page(content: bytes | str, name: str, format: str | None) -> Document | None:
    """A source's one part, if it has only one."""
    first, *others = islice(read(content, name, format), 2)
    return None if others else first


def read(content: bytes | str, name: str = "", format: str | None = None) -> Iterator[Document]:
    """The parts of a source, in order. Without `format` it goes by the name, and then by the content."""
    if format is None:
        refuse_unsupported(name)
    text = content if isinstance(content, str) else html_to_unicode(None, content)[1]
    check_text(text)
    found = FORMATS[format] if format else text_format(name, text)
    if not found.takes_bytes:
        return found.read(text)
    return found.read(content if isinstance(content, bytes) else content.encode("utf-8", "replace"))


def read_sheets(source: Source, dialect: Dialect | None = None) -> Iterator[Sheet]:
    """The tables of a source that must be a data file, in order. Plain text is taken for CSV."""
    dialect = dialect or Dialect()
    if page_format(source) or office.office_format(source):
        raise SourceError(Cause.UNSUPPORTED, "it is a paged document, not a data file")
    found = data_format(source, dialect)
    if found is None and is_web_page(source):
        raise SourceError(Cause.UNSUPPORTED, "it is a web page, not a data file")
    return iter(data.read_as(found or "csv", source, dialect))
