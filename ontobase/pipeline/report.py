"""The account of a run. Commands that need no ontology use it too, so it loads no extractor."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, NamedTuple

from ontobase.errors import SourceError
from ontobase.records.batch import Batch
from ontobase.records.model import Record
from ontobase.sources import Source

if TYPE_CHECKING:
    from ontobase.pipeline.extractor import Outcome

_MOST_WARNINGS = 1000


class Tally(NamedTuple):
    """What a report needs to know of an outcome."""

    records: int
    for_review: int
    warnings: list[str]
    is_last: bool

    @staticmethod
    def of(outcome: Outcome) -> Tally:
        records = () if isinstance(outcome.records, Batch) else outcome.records  # A batch has nothing to report.
        nesting = {cls for cls in {one.cls for one in records} if any(p.nested for p in cls.properties.values())}
        doubtful = [record for record in records if record.warnings or record.cls in nesting]
        warnings = [*outcome.warnings, *(line for record in doubtful for line in _warnings_of(record))]
        return Tally(len(outcome.records), sum(one.review for one in records), warnings, outcome.is_last)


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
    moved: int = 0
    """How many stored files were found in another place, and taken out of their old one."""

    @property
    def is_doubtful(self) -> bool:
        return bool(self.warning_count)

    def note(self, warning: str) -> None:
        self.warning_count += 1
        if len(self.warnings) < _MOST_WARNINGS:
            self.warnings.append(warning)

    def add(self, source: Source, outcome: Outcome, records_before: int) -> None:
        """`records_before` is the count of records when the source was begun."""
        self.count(source, Tally.of(outcome), records_before)

    def count(self, source: Source, tally: Tally, records_before: int) -> None:
        self.records += tally.records
        self.for_review += tally.for_review
        self.read += tally.is_last
        self.without_records += tally.is_last and self.records == records_before
        for warning in tally.warnings:
            self.warn(source, warning)

    def absorb(self, other: Report) -> None:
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
