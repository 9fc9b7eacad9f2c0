"""One source through the pipeline: read, recognize, segment, match, assemble."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field

from ontobase import readers
from ontobase.document.model import Document
from ontobase.errors import SourceError, UsageError
from ontobase.ontology.model import Ontology, RecordMode
from ontobase.recognize.finder import Finder
from ontobase.recognize.interpret import Interpreter
from ontobase.recognize.reader import Reader
from ontobase.recognize.recognizer import Recognition, recognize
from ontobase.recognize.targets import lay_out
from ontobase.records.applicability import APPLIES, applicability
from ontobase.records.assemble import Assembler, Origin
from ontobase.records.builder import Draft, RecordBuilder
from ontobase.records.model import Record
from ontobase.sources import Source
from ontobase.values.locales import find_locale

PART_SEPARATOR = "\n"


@dataclass(frozen=True)
class Options:
    cls: str | None = None
    locale: str | None = None
    records: RecordMode | None = None
    evidence: bool = False


@dataclass
class Outcome:
    """What one source gave."""

    records: list[Record] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)
    text: str = ""
    """Kept only with evidence."""
    applicability: float = 0.0
    """How well the ontology applies to its best part, from 0 to 1."""

    @property
    def applies(self) -> bool:
        return self.applicability > APPLIES


@dataclass(frozen=True)
class Stages:
    """What each stage made of one part of a source."""

    offset: int
    """Where the part starts in the source's text."""
    mode: RecordMode
    recognition: Recognition
    builder: RecordBuilder
    drafts: list[Draft]
    records: list[Record]
    """One for each draft."""


@contextmanager
def _naming(source: Source) -> Iterator[None]:
    try:
        yield
    except SourceError as error:
        raise SourceError(error.cause, error.detail, source.name) from error.__cause__


def text_of(source: Source) -> str:
    """The text that evidence offsets count in."""
    return PART_SEPARATOR.join(part.text for part in parts_of(source))


def parts_of(source: Source) -> Iterator[Document]:
    with _naming(source):
        yield from readers.read(source.load(), source.name, source.format)


class Extractor:
    """An ontology, compiled for many sources. What it returns depends on the source alone."""

    def __init__(self, ontology: Ontology, options: Options) -> None:
        if options.locale:
            find_locale(options.locale)
        if options.records not in (None, "auto", "one", "many"):
            raise UsageError(f"records must be auto, one or many, not {options.records!r}")
        self.ontology = ontology
        self.options = options
        self.cls = ontology.record_class(options.cls)
        self._shape = lay_out(ontology, self.cls)
        self._finder = Finder(self._shape)

    def extract(
        self, source: Source, watch: Callable[[Stages], None] = lambda stages: None, parts: Iterable[Document] = ()
    ) -> Outcome:
        """`watch` is shown each part when its records are complete. Given `parts`, the source is not read again."""
        outcome, origin = Outcome(), Origin(source.name, source.iri)
        texts = []
        with _naming(source):
            for part in parts or parts_of(source):
                watch(self._extract_part(part, origin, outcome))
                origin.offset += len(part.text) + len(PART_SEPARATOR)
                if self.options.evidence:
                    texts.append(part.text)
        if outcome.records and not outcome.applies:
            outcome.warnings.append(f"{self.ontology.name} does not seem to apply; its records may be chance matches")
        outcome.text = PART_SEPARATOR.join(texts)
        for record in outcome.records:
            record.source_text = outcome.text
        return outcome

    def _extract_part(self, document: Document, origin: Origin, outcome: Outcome) -> Stages:
        interpreter = Interpreter(document, self.options.locale, self.ontology.locale)
        recognition = recognize(Reader(self._finder, document, interpreter))
        mode = self.options.records or self.ontology.records
        builder = RecordBuilder(recognition, mode)
        assembler = Assembler(document, origin, self.options.evidence)
        drafts = builder.drafts()
        records = [assembler.record(self._shape, draft.spans, draft.assignment) for draft in drafts]
        outcome.records += records
        outcome.warnings += document.warnings
        outcome.applicability = max(outcome.applicability, applicability(document, builder.trials, self._shape.weights))
        if drafts and builder.segmentation.is_close:
            taken, other = ("a list", "one") if builder.segmentation.lists else ("one record", "many")
            outcome.warnings.append(f"read as {taken}, by a narrow margin; if that is wrong, give --records {other}")
        return Stages(origin.offset, mode, recognition, builder, drafts, records)
