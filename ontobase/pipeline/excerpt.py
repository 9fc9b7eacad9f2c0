"""The beginning of a source, read once and kept, for trying one ontology after another on it."""

from dataclasses import dataclass, replace
from itertools import islice

from ontobase import readers
from ontobase.document.model import Document
from ontobase.document.runs import runs_of
from ontobase.document.sheet import Sheet
from ontobase.pipeline.reading import PART_SEPARATOR, naming
from ontobase.readers.data import Dialect
from ontobase.sources import Source


@dataclass(frozen=True)
class Excerpt:
    """A document has parts, and a data file sheets."""

    source: Source
    parts: list[Document]
    sheets: list[Sheet]
    is_whole: bool

    @property
    def text(self) -> str:
        runs = (run.text for sheet in self.sheets for run in runs_of(sheet))
        return PART_SEPARATOR.join([*(part.text for part in self.parts), *runs])


def excerpt_of(source: Source, most_pages: int, most_rows: int, most_characters: int) -> Excerpt:
    with naming(source):
        if format := readers.data_format(source, Dialect()):
            sheets = readers.data.read_as(format, source, Dialect())
            bodies = [list(islice(sheet.body, most_rows + 1)) for sheet in sheets]
            kept = [replace(sheet, body=body[:most_rows]) for sheet, body in zip(sheets, bodies, strict=True)]
            return Excerpt(source, [], kept, all(len(body) <= most_rows for body in bodies))
        if not readers.page_format(source):
            first, *rest = islice(readers.read_source(source), 2)
            if len(first.text) > most_characters and not readers.office.office_format(source):
                return Excerpt(source, [_beginning(source, most_characters / len(first.text))], [], False)
            return Excerpt(source, [first], [], not rest)
        from ontobase.layout.documents import documents_of

        pages = list(islice(readers.read_geometry(source), most_pages + 1))
        return Excerpt(source, list(documents_of(pages[:most_pages])), [], len(pages) <= most_pages)


def _beginning(source: Source, share: float) -> Document:
    """A page's markup may stand before all of its text, so the share is doubled until it holds some."""
    content = source.load()
    end = int(len(content) * share)
    if isinstance(content, bytes):  # Half a letter would hide the encoding.
        end = max(content.rfind(mark, 0, end) for mark in (b"\n", b" ")) + 1 or end
    first = next(readers.read(content[:end], source.typed_name, source.format))
    return first if first.text or share >= 1 else _beginning(source, 2 * share)
