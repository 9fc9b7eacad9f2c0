"""Try a set of proposals on the sample, with the real pipeline."""

from collections import Counter
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from ontobase.document.model import Document
from ontobase.drafting.proposals import Proposal
from ontobase.ontology import load
from ontobase.ontology.model import RecordMode
from ontobase.pipeline.extractor import Extractor, Options, Stages
from ontobase.pipeline.tables import Converted
from ontobase.records.fit import Span
from ontobase.records.model import Record, RecordWarning
from ontobase.sources import Source

_MOST_BESIDE_TITLE = 100


@dataclass(frozen=True)
class Plan:
    """A class of some proposals. `counts` overrides theirs, by name."""

    head: dict[str, Any]
    proposals: tuple[Proposal, ...]
    counts: dict[str, str]

    def class_spec(self) -> dict[str, Any]:
        counts = {name: {"count": count} for name, count in self.counts.items()}
        return self.head | {"properties": {one.name: one.spec | counts.get(one.name, {}) for one in self.proposals}}


@dataclass(frozen=True)
class Trial:
    plan: Plan
    records: list[Record]
    regions: list[list[Span]]
    """The text that each record takes up."""

    @cached_property
    def spans(self) -> list[Span]:
        return sorted(span for region in self.regions for span in region)

    @cached_property
    def value_spans(self) -> list[Span]:
        return sorted(
            (one.start, one.end) for record in self.records for own in record.evidence.values() for one in own
        )

    @cached_property
    def held(self) -> Counter[str]:
        """How many records have each property, even if only as a value that needs a locale to be read."""
        return Counter(
            name for record in self.records for name in {*record.found, *(one.property for one in _ambiguous(record))}
        )

    @property
    def ambiguous(self) -> list[str]:
        return [one.text for record in self.records for one in _ambiguous(record)]

    def titles(self, document: Document, name: str) -> set[str]:
        """The values that look like titles, and not like what is left over of a sentence."""
        found = [entry for record in self.records for entry in record.evidence.get(name, ())]
        return {
            one.text
            for one in found
            if len(document.lines[document.line_at(one.start)]) <= len(one.text) + _MOST_BESIDE_TITLE
        }

    def texts(self, name: str) -> list[str]:
        return [entry.text for record in self.records for entry in record.evidence.get(name, ())]


def _ambiguous(record: Record) -> list[RecordWarning]:
    return [warning for warning in record.warnings if "--locale" in warning.cause]


def run(plan: Plan, sample: Source, mode: RecordMode) -> Trial:
    ontology = load.from_data({"classes": {"Sample": plan.class_spec()}})
    stages: list[Stages] = []
    rows: list[Converted] = []
    Extractor(ontology, Options(records=mode, evidence=True)).extract(sample, stages.append, watch_rows=rows.append)
    if not stages:
        return Trial(plan, [record for _, record in rows[0].records], [draft.spans for draft, _ in rows[0].records])
    return Trial(plan, stages[0].records, [draft.spans for draft in stages[0].drafts])
