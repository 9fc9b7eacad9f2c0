"""One reading of a file, which serves its text, its catalogue record, its personal data and any other ontology."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from ontobase import readers
from ontobase.appraisal import formats
from ontobase.appraisal.personal import Tally
from ontobase.appraisal.wording import Wording
from ontobase.document.model import Document, Trait
from ontobase.document.runs import first_rows, runs_of
from ontobase.document.sheet import Sheet
from ontobase.errors import Cause, SourceError
from ontobase.matching.mapping import Mapping
from ontobase.matching.templates import Page
from ontobase.pipeline.extractor import Extractor, Outcome
from ontobase.pipeline.reading import PART_SEPARATOR
from ontobase.readers.data import Dialect
from ontobase.records.assemble import Origin
from ontobase.sources import Source

_AROUND = Trait.NAVIGATION | Trait.MARGIN | Trait.HIDDEN | Trait.SIGNATURE
_CATALOGUED_ROWS = 12
_READERS = {
    "text/html": "html",
    "application/xhtml+xml": "html",
    "message/rfc822": "mail",
    "message/news": "mail",
    "application/vnd.sqlite3": "sqlite",
}
_WORKBOOKS = ("xls", "xlsx", "ods")
_OF_OCR = ("image/png", "image/jpeg", "image/tiff")


class Contents:
    """`keeps_parts` is for other ontologies. Without it, only a long document's first part stays in memory."""

    def __init__(self, source: Source, media_type: str, keeps_parts: bool) -> None:
        self.source = _as_its_bytes_show(source, media_type)
        self._keeps_parts = keeps_parts
        try:
            self._read()
        except SourceError as error:
            is_text = formats.format_of(media_type).family == "text"
            is_blank_page = error.cause is Cause.EMPTY and media_type == "text/html"
            if not is_text or is_blank_page or error.cause not in (Cause.DAMAGED, Cause.UNSUPPORTED, Cause.EMPTY):
                raise
            # A file that is no sound JSON or XML still has its text, and perhaps personal data.
            self.source = replace(source, format="text")
            self._read()

    def _read(self) -> None:
        self.wording, self.personal = Wording(), Tally()
        self.warnings: dict[str, None] = {}
        self._parts: list[Document] = []
        self._sheets: Sequence[Sheet] = ()
        self._data_format = readers.data_format(self.source, Dialect())
        self.text = PART_SEPARATOR.join(self._sheet_texts(self._data_format) if self._data_format else self._texts())
        if not self.text.strip():
            raise SourceError(Cause.EMPTY, "it has no text")

    def _texts(self) -> Iterator[str]:
        for part in readers.read_source(self.source):
            self._parts += [part] if self._keeps_parts or not self._parts else []
            shown = _shown_lines(part)
            prose = (part.lines[line] for line in shown if not part.owners[line].traits & _AROUND)
            self.wording.add("\n".join(map(part.lines.__getitem__, shown)), "\n".join(prose))
            self.personal.add(part.lines)
            self.personal.add_wrapped(part.lines)
            self.warnings |= dict.fromkeys(part.warnings)
            yield part.text

    def _sheet_texts(self, format: str) -> Iterator[str]:
        self._sheets = readers.data.read_as(format, self.source, Dialect())
        self._parts = [first_rows(self._sheets[0], _CATALOGUED_ROWS).document()]
        for run in (run for sheet in self._sheets for run in runs_of(sheet)):
            self.wording.add(run.text, run.text, is_table=True)
            self.personal.add(run.lines)
            self.personal.add_columns(run)
            yield run.text

    def catalogued(self, extractor: Extractor) -> Outcome:
        """What a document says of itself stands in its first part."""
        front = self._parts[0]
        front.file_name = self.source.file_name
        outcome = Outcome(text=self.text)
        extractor.extract_part(
            extractor.survey(Page(front)), Mapping(), Origin(self.source.name, self.source.iri), outcome
        )
        return outcome

    def extracted(self, extractor: Extractor) -> Outcome:
        """Where the ontology does not apply, its records are chance matches and are dropped."""
        if extractor.finder.has_roles:
            return self.catalogued(extractor)
        if self._data_format:
            from ontobase.pipeline.tables import data_outcomes

            *runs, outcome = data_outcomes(
                extractor, self.source, self._data_format, lambda _: None, sheets=self._sheets
            )
            outcome.records = [record for run in runs for record in run.records]
        else:
            outcome = extractor.extract(self.source, begun=(extractor.survey(Page(part)) for part in self._parts))
        return outcome if outcome.applies else Outcome(text=self.text)


def _shown_lines(part: Document) -> list[int]:
    """Without the file's properties and a page's running headers, which another format of the same text lacks."""
    stated = {statement.line for item in part.items for statement in item.statements}
    unshown = Trait.METADATA | (Trait.MARGIN if part.is_paged else 0)
    return [line for line, owner in enumerate(part.owners) if not owner.traits & unshown and line not in stated]


def _as_its_bytes_show(source: Source, media_type: str) -> Source:
    """The readers go by a file's name where its bytes leave a choice. Here it may be wrong, or unknown."""
    found, name = formats.format_of(media_type), source.typed_name
    if media_type == formats.EMPTY:
        raise SourceError(Cause.EMPTY, "it is empty")
    if media_type in _OF_OCR and not source.reading.ocr:
        raise SourceError(Cause.UNSUPPORTED, "it is a picture, and OCR is off")
    is_named_well = readers.is_supported(name) and not formats.extension_disagrees(name, media_type)
    if found.family == "text":
        is_paged = readers.page_format(replace(source, served_as="nameless"))
        return source if is_named_well or is_paged else replace(source, format=_READERS.get(media_type, "text"))
    if media_type in _READERS or not set(found.extensions).isdisjoint(_WORKBOOKS):
        return replace(source, format=_READERS.get(media_type, "workbook"))
    if found.extensions and readers.is_supported(f"file.{found.extensions[0]}"):
        return replace(source, served_as=f"file.{found.extensions[0]}")
    if formats.is_companion(source.file_name, media_type):
        raise SourceError(Cause.UNSUPPORTED, "it is what macOS or Office keeps beside a file")
    if formats.is_text(source):  # Such as a certificate, or a note whose first letters are another format's mark.
        return replace(source, format="text")
    if found.family == "container" and "." in name and readers.is_supported(name) and not name.endswith(".db"):
        return source  # Its reader can tell whether it is locked or damaged.
    raise SourceError(Cause.UNSUPPORTED, "no text is read from this format")
