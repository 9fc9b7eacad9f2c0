"""An explanation. Offsets count in its text, and scores are log-odds: above zero speaks for a thing."""

from dataclasses import dataclass, field

from ontobase.document.place import Place
from ontobase.files import Target
from ontobase.formats import EXPLANATION_FORMATS, writing
from ontobase.output.jsonl import write_json_lines
from ontobase.records.model import Record
from ontobase.values.model import Value

Clues = tuple[tuple[str, float], ...]
"""Each reason for or against, with the weight that it added."""


@dataclass(frozen=True, slots=True)
class ExplainedCandidate:
    """A stretch of text that might have been a property's value."""

    property: str
    """Dotted for a nested one, as in `seller.phone`."""
    text: str
    start: int
    end: int
    value: Value | None
    rule: str
    score: float
    clues: Clues
    taken: bool
    reason: str
    """Why it was not taken; empty if it was."""
    place: Place = field(default_factory=Place)
    """Set in a paged document."""


@dataclass(frozen=True, slots=True)
class ExplainedRegion:
    """Text that was weighed as one record."""

    spans: list[tuple[int, int]]
    record: Record | None
    reason: str
    """Why it gave no record; empty if it gave one."""
    score: float
    clues: Clues
    """Whether there is a record here. The regions of a list share those of one of its better members."""
    candidates: list[ExplainedCandidate]
    empty: dict[str, str]
    """Why, for each property that got no value."""


@dataclass(frozen=True, slots=True)
class ExplainedLayout:
    """Whether a document was read as a list or as one record, or with which form or layout template."""

    chosen: str
    runner_up: str | None
    reason: str
    score: float
    """Above zero for a list, or for the template."""
    clues: Clues


@dataclass(frozen=True)
class Explanation:
    """What one source gave, and why. `str()` of it is the report."""

    source: str
    text: str
    records: list[Record]
    warnings: list[str]
    layouts: list[ExplainedLayout]
    """One for each part in which the source is read, then one for each kind of template that was tried."""
    regions: list[ExplainedRegion]
    outside: list[ExplainedCandidate]
    """The candidates in no region."""

    @property
    def candidates(self) -> list[ExplainedCandidate]:
        return [*(one for region in self.regions for one in region.candidates), *self.outside]

    def __str__(self) -> str:
        from ontobase.explanation.text_report import text_report

        return text_report(self)

    def write(self, target: Target, format: str | None = None) -> None:
        """Write `text`, `jsonl` or `html`: to a file, by its extension, whole or not at all; to a stream, as text."""
        with writing(target, format, EXPLANATION_FORMATS, "text") as (stream, format):
            if format == "html":
                from ontobase.explanation.html_report import write_html_report

                write_html_report(self, stream)
            elif format == "jsonl":
                from ontobase.explanation.json_report import json_report

                write_json_lines(json_report(self), stream)
            else:
                stream.write(str(self).encode())
