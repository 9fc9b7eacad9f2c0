"""Many sources, where one that fails costs only itself."""

import gc
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field

from ontobase.errors import SourceError
from ontobase.matching.mapping import Mapping
from ontobase.pipeline.extractor import Extractor, Outcome, Stages
from ontobase.pipeline.learning import Lesson, learn, look_ahead
from ontobase.pipeline.workers import Running, results
from ontobase.records.model import Record
from ontobase.records.survey import Survey
from ontobase.sources import Source

_MOST_WARNINGS = 1000


@dataclass
class Report:
    """How a run went."""

    read: int = 0
    """How many sources were read."""
    without_records: int = 0
    """How many of those held no record."""
    skipped: int = 0
    """How many files and folders inside the given folders were passed over."""
    failures: list[SourceError] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)
    """The first thousand warnings, of sources and of their records, each as one line."""
    warning_count: int = 0
    records: int = 0
    for_review: int = 0
    """How many of the records are marked for review."""
    unchanged: int = 0
    """How many sources a knowledge base had already, and were not read again."""

    def note(self, warning: str) -> None:
        self.warning_count += 1
        if len(self.warnings) < _MOST_WARNINGS:
            self.warnings.append(warning)

    def add(self, source: Source, outcome: Outcome, records_before: int) -> None:
        """`records_before` is the count of records when the source was begun."""
        self.records += len(outcome.records)
        self.read += outcome.is_last
        self.without_records += outcome.is_last and self.records == records_before
        nesting = {
            cls for cls in {one.cls for one in outcome.records} if any(p.nested for p in cls.properties.values())
        }
        doubtful = [record for record in outcome.records if record.warnings or record.cls in nesting]
        for warning in (*outcome.warnings, *(line for record in doubtful for line in _warnings_of(record))):
            self.warn(source, warning)

    def absorb(self, other: "Report") -> None:
        """Add the records and warnings of a part of the run."""
        self.records += other.records
        self.for_review += other.for_review
        self.read += other.read
        self.without_records += other.without_records
        self.warning_count += other.warning_count
        self.warnings += other.warnings[: _MOST_WARNINGS - len(self.warnings)]

    def fail(self, error: SourceError) -> SourceError:
        """A copy is kept, as the traceback would keep the whole document alive."""
        self.failures.append(SourceError(error.cause, error.detail, error.source))
        return self.failures[-1]

    def warn(self, source: Source, warning: str) -> None:
        self.note(f"{source.name}: {warning}")


def _warnings_of(record: Record, prefix: str = "") -> Iterator[str]:
    for warning in record.warnings:
        yield f"{prefix}{warning.property}{f' {warning.text!r}' if warning.text else ''}: {warning.cause}"
    for name, values in record.found.items():
        for nested in values if isinstance(values[0], Record) else ():
            yield from _warnings_of(nested, f"{prefix}{name}.") if isinstance(nested, Record) else ()


@dataclass(frozen=True)
class Extraction:
    """The job of extracting from a source. Its last outcome `is_last`."""

    extractor: Extractor
    mapping: Mapping
    watch: Callable[[Stages], None] | None = None
    """It is called where the job runs."""

    def __call__(self, source: Source, begun: Iterable[Survey] = ()) -> Iterable[Outcome]:
        watch = self.watch or (lambda stages: None)
        if format := self.extractor.data_format(source):
            from ontobase.pipeline.tables import data_outcomes

            return data_outcomes(self.extractor, source, format, watch)
        return [self.extractor.extract(source, watch, begun, self.mapping)]


def run(
    extractor: Extractor,
    sources: Iterable[Source],
    report: Report,
    running: Running,
    watch: Callable[[Stages], None] | None = None,
) -> Iterator[Outcome | SourceError]:
    """Each source ends with an outcome that `is_last`, or with its failure."""
    lesson = Lesson(extractor.options.mapping) if extractor.options.mapping else None
    if lesson is None:
        first, sources = look_ahead(sources)
        lesson = learn(extractor, first)
        del first
    job, surveys = Extraction(extractor, lesson.mapping, watch), lesson.surveys
    for source, outcomes in results(
        lambda one: job(one, [surveys.pop(one)] if one in surveys else []), sources, running
    ):
        # Blocks and their parents refer to each other, so only this frees the last document while its memory is warm.
        gc.collect(0)
        records_before = report.records
        try:
            for outcome in outcomes:
                report.add(source, outcome, records_before)
                report.for_review += sum(one.review for one in outcome.records) if extractor.validator else 0
                yield outcome
        except SourceError as error:
            yield report.fail(error)
