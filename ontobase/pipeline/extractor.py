"""One source through the pipeline: read, recognize, segment, match, assemble."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from os import PathLike
from typing import TYPE_CHECKING

from ontobase import readers
from ontobase.document.model import Document
from ontobase.errors import UsageError
from ontobase.matching.mapping import Mapping
from ontobase.matching.templates import Page
from ontobase.ontology.model import Ontology, RecordMode
from ontobase.pipeline.extent import Extent
from ontobase.pipeline.reading import PART_SEPARATOR, front_parts, naming
from ontobase.readers.data import Dialect
from ontobase.recognize.finder import Finder
from ontobase.recognize.interpret import Interpreter
from ontobase.recognize.reader import Reader
from ontobase.recognize.recognizer import Recognition
from ontobase.recognize.targets import lay_out
from ontobase.records.applicability import APPLIES, applicability
from ontobase.records.assemble import Assembler, Origin
from ontobase.records.batch import Batch
from ontobase.records.builder import Draft, RecordBuilder
from ontobase.records.calibration import Doubts
from ontobase.records.model import Record
from ontobase.records.parts import united
from ontobase.records.survey import Survey
from ontobase.sources import Source, is_url
from ontobase.values.locales import find_locale
from ontobase.values.reading import Convention

if TYPE_CHECKING:
    from ontobase.pipeline.tables import Converted


@dataclass(frozen=True)
class Options:
    cls: str | None = None
    locale: str | None = None
    records: RecordMode | None = None
    evidence: bool = False
    mapping: Mapping | None = None
    """None leaves a batch to learn its own."""
    min_confidence: float = 0.0
    dialect: Dialect = field(default_factory=Dialect)
    manifest: str | PathLike[str] | None = None


@dataclass
class Outcome:
    """What one source gave."""

    records: Sequence[Record] = field(default_factory=list)
    """A list or, for a run of a table's rows, perhaps a `Batch`."""
    warnings: list[str] = field(default_factory=list)
    text: str = ""
    """Kept only with evidence."""
    applicability: float = 0.0
    """How well the ontology applies to its best part, from 0 to 1."""
    is_last: bool = True
    """False where more of the same source follows, as it does for a data file."""

    @property
    def applies(self) -> bool:
        return self.applicability > APPLIES

    def add(self, records: Sequence[Record], without_empty: bool) -> None:
        kept = [record for record in records if record.found] if without_empty else records
        if isinstance(self.records, list) and not isinstance(kept, Batch):
            self.records += kept
        else:
            self.records = [*self.records, *kept] if self.records else kept
        for record in records if without_empty else ():
            if not record.found:
                lost = "; ".join(f"{one.property} {one.text!r}: {one.cause}" for one in record.warnings if one.text)
                self.warnings.append(f"a record is left out, as it has no value left: {lost}")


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


class Extractor:
    """An ontology, compiled for many sources. What it returns depends on the source and the mapping alone."""

    def __init__(self, ontology: Ontology, options: Options) -> None:
        if options.locale:
            find_locale(options.locale)
        if options.records not in (None, "auto", "one", "many"):
            raise UsageError(f"records must be auto, one or many, not {options.records!r}")
        if not 0 <= options.min_confidence <= 1:
            raise UsageError(f"the least confidence must be from 0 to 1, such as 0.9, not {options.min_confidence}")
        self.ontology = ontology
        self.options = options
        self.cls = ontology.record_class(options.cls)
        self.shape = lay_out(ontology, self.cls)
        self.finder = Finder(self.shape)
        if self.finder.has_roles and options.records == "many":
            raise UsageError(f"{self.cls.name} tells of a document itself, so there is one record for each")
        if self.finder.reads_articles and (self.finder.has_roles or options.records == "one"):
            raise UsageError(f"{self.cls.name} has a record for each article, and cannot have one for a whole document")
        self.mode: RecordMode = "one" if self.finder.has_roles else options.records or ontology.records
        self.validator = None
        if ontology.validation:
            from ontobase.records.validation import Validator

            self.validator = Validator(ontology.validation)
        self._chooser = None
        if stencils := ontology.stencils:
            from ontobase.pipeline.stencils import samples_of
            from ontobase.records.stencils import Chooser

            if options.records == "many":
                raise UsageError(f"{ontology.name} has templates, which read one record from a document")
            self.mode, self._chooser = "one", Chooser(stencils, list(samples_of(stencils, front_parts)), self.validator)
        self.extent = Extent(ontology, self.finder, self._chooser.forms if self._chooser else (), options.manifest)

    def __getstate__(self) -> dict[str, object]:
        """Compiled patterns cannot be pickled, so a worker compiles its own."""
        return self.__dict__ | {"shape": None, "finder": None}

    def __setstate__(self, state: dict[str, object]) -> None:
        self.__dict__.update(state)
        self.shape = lay_out(self.ontology, self.cls)
        self.finder = Finder(self.shape)

    def data_format(self, source: Source) -> str | None:
        """Set for a data file, which goes through `pipeline.tables` and not through `extract`."""
        with naming(source):
            return None if self.finder.has_only_roles else readers.data_format(source, self.options.dialect)

    def survey(self, page: Page, day_order: Convention | None = None) -> Survey:
        interpreter = Interpreter(page.document, self.options.locale, self.ontology.locale, day_order)
        return Survey(Reader(self.finder, page.document, interpreter), page)

    def extract(
        self,
        source: Source,
        watch: Callable[[Stages], None] = lambda stages: None,
        begun: Iterable[Survey] = (),
        learnt: Mapping | None = None,
        watch_rows: Callable[["Converted"], None] = lambda converted: None,
        whole: Iterator[Document] | None = None,
    ) -> Outcome:
        """`watch` is shown each part when its records are complete. Given `begun`, the source is not read again.

        A caller who reads all of a catalogued document anyway gives its parts as `whole`.
        """
        mapping = self.options.mapping or learnt or Mapping()
        outcome, origin = Outcome(), Origin(source.name, source.iri)
        texts = []
        with naming(source):
            for survey in begun or (self.survey(Page(part)) for part in self.extent.parts(source, whole)):
                part = survey.page.document
                part.address = source.identity if is_url(source.identity) else ""
                if not self._extract_registers(part, origin, outcome, watch_rows):
                    watch(self.extract_part(survey, mapping, origin, outcome))
                origin.offset += len(part.text) + len(PART_SEPARATOR)
                if self.options.evidence:
                    texts += self.extent.texts_of_evidence(outcome.records, part, source, whole)
        if self.mode == "one" and len(outcome.records) > 1:
            one = united(outcome.records)
            if self.validator:
                self.validator.settle_united(one, outcome.records)
            outcome.records = [one]
        outcome.warnings += self.doubts(outcome, bool(outcome.records))
        outcome.text = PART_SEPARATOR.join(texts)
        for record in outcome.records:
            record.source_text = outcome.text
        return outcome

    def _extract_registers(
        self, part: Document, origin: Origin, outcome: Outcome, watch: Callable[["Converted"], None]
    ) -> bool:
        if not part.registers or self.mode == "one":
            return False
        from ontobase.pipeline.registers import convert_registers

        return convert_registers(self, part, origin, outcome, watch)

    def doubts(self, outcome: Outcome, has_records: bool) -> list[str]:
        doubt = f"{self.ontology.name} does not seem to apply; its records may be chance matches"
        return [doubt] if has_records and not outcome.applies else []

    def extract_part(self, survey: Survey, mapping: Mapping, origin: Origin, outcome: Outcome) -> Stages:
        document, template = survey.page.document, mapping.template_of(survey.page)
        if (day_order := template.day_order if template else None) != survey.reader.interpreter.day_order:
            survey = self.survey(survey.page, day_order)
        stencils = self._chooser.choose(survey.reader, not origin.offset) if self._chooser else None
        builder = RecordBuilder(survey, self.mode, template, stencils)
        if self.options.mapping and mapping.templates and (document.title or document.names) and not template:
            outcome.warnings.append("it fits no template of the mapping, and was read without one")
        assembler = Assembler(document, origin, self.options.evidence, self.options.min_confidence, self.validator)
        drafts = builder.drafts()
        doubts = Doubts(builder, self.finder.targets)
        records = [assembler.record(self.shape, one.spans, one.assignment, doubts.confidences(one)) for one in drafts]
        outcome.add(records, without_empty=self.options.min_confidence > 0)
        outcome.warnings += document.warnings
        outcome.applicability = max(outcome.applicability, applicability(document, builder.trials, self.shape.weights))
        if drafts and builder.segmentation.is_close:
            taken, other = ("a list", "one") if builder.segmentation.lists else ("one record", "many")
            outcome.warnings.append(f"read as {taken}, by a narrow margin; if that is wrong, give --records {other}")
        return Stages(origin.offset, self.mode, survey.recognition, builder, drafts, records)
