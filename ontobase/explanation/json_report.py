"""An explanation as JSON Lines: the source, then each layout, and each region with its candidates."""

from collections.abc import Iterator

from ontobase.explanation.model import ExplainedCandidate, Explanation
from ontobase.output.jsonl import record_object


def json_report(explanation: Explanation) -> Iterator[dict[str, object]]:
    yield {"kind": "source", "_source": explanation.source, "text": explanation.text, "warnings": explanation.warnings}
    for layout in explanation.layouts:
        yield {
            "kind": "layout",
            "chosen": layout.chosen,
            "runner_up": layout.runner_up,
            "reason": layout.reason,
            "score": layout.score,
            "clues": dict(layout.clues),
        }
    for number, region in enumerate(explanation.regions):
        yield {
            "kind": "region",
            "region": number,
            "spans": region.spans,
            "record": None if region.record is None else record_object(region.record, evidence=True),
            "reason": region.reason or None,
            "score": region.score,
            "clues": dict(region.clues),
            "empty": region.empty,
        }
        yield from (_candidate(one, number) for one in region.candidates)
    yield from (_candidate(one, None) for one in explanation.outside)


def _candidate(one: ExplainedCandidate, region: int | None) -> dict[str, object]:
    return {
        "kind": "candidate",
        "region": region,
        "property": one.property,
        "text": one.text,
        "start": one.start,
        "end": one.end,
        "value": one.value,
        "rule": one.rule,
        "score": one.score,
        "clues": dict(one.clues),
        "taken": one.taken,
        "reason": one.reason or None,
    }
