"""A source's parts: all of them, or as many as a job needs. It loads nothing of extraction."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace

from ontobase import readers
from ontobase.document.model import Document
from ontobase.document.runs import first_rows, runs_of
from ontobase.errors import SourceError
from ontobase.readers.data import Dialect
from ontobase.sources import Source

PART_SEPARATOR = "\n"
_TELLING_ROWS = 50
_FRONT_PAGES = (range(1, 4),)
_WORDS_ON_A_COVER = 200


@contextmanager
def naming(source: Source) -> Iterator[None]:
    try:
        yield
    except SourceError as error:
        raise SourceError(error.cause, error.detail, source.name) from error.__cause__


def text_of(source: Source, dialect: Dialect) -> str:
    """The text that evidence offsets count in."""
    with naming(source):
        if format := readers.data_format(source, dialect):
            sheets = readers.data.read_as(format, source, dialect)
            return PART_SEPARATOR.join(run.text for sheet in sheets for run in runs_of(sheet))
    return PART_SEPARATOR.join(part.text for part in parts_of(source))


def parts_of(source: Source) -> Iterator[Document]:
    with naming(source):
        yield from readers.read_source(source)


def telling_parts(source: Source) -> Iterator[Document]:
    """Enough to tell what a source is about: all of a document, or the first rows of each sheet."""
    with naming(source):
        if format := readers.data_format(source, Dialect()):
            sheets = readers.data.read_as(format, source, Dialect())
            yield from (first_rows(sheet, _TELLING_ROWS).document() for sheet in sheets)
        else:
            yield from parts_of(source)


def front_parts(source: Source, headings: tuple[str, ...] | None = None) -> Iterator[Document]:
    """The first three pages. Laying out a page is slow, so there it stops at the first that is no mere cover.

    Given the headings that are sought, a PDF is only skimmed.
    """
    source = replace(source, reading=replace(source.reading, pages=_FRONT_PAGES, skim_for=headings))
    with naming(source):
        if not readers.page_format(source):
            yield from telling_parts(source)
            return
        from ontobase.layout.documents import documents_of

        pages = []
        for page in readers.read_geometry(source):
            pages.append(page)
            if page.word_count > _WORDS_ON_A_COVER:
                break
        yield from documents_of(pages)
