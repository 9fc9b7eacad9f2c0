"""Why the rows of a matched sheet gave the values that they did."""

from collections.abc import Iterator

from ontobase.document.sheet import Aside
from ontobase.explanation.model import ExplainedCandidate, ExplainedLayout, ExplainedRegion
from ontobase.matching.model import Match
from ontobase.output.html_records import marks_of
from ontobase.pipeline.tables import Converted
from ontobase.recognize.candidate import Candidate
from ontobase.recognize.targets import Shape
from ontobase.records.builder import Draft
from ontobase.records.model import Record


def table_layout(part: Converted) -> ExplainedLayout:
    sheet, table = part.run.sheet, part.table
    name = f"the table {sheet.name!r}" if sheet.name else "a table"
    if table.read == "no":
        return ExplainedLayout(f"{name} without records", None, "another sheet fits better, or no column does", 0, ())
    unmatched = [repr(column.header) for column in sheet.columns if column.header not in table.needed]
    reasons = [*map(_sentence, table.matches), *[f"no match for {', '.join(unmatched)}"] * bool(unmatched)]
    return ExplainedLayout(f"{name} of records", None, "; ".join(reasons), 0, ())


def _sentence(match: Match) -> str:
    shares = "".join(f", {facet} {share:.2f}" for facet, share in match.shares.items() if share)
    return f"{', '.join(map(repr, match.source))} to {', '.join(match.target)} ({match.kind} {match.score:.2f}{shares})"


def table_regions(part: Converted, shape: Shape) -> list[ExplainedRegion]:
    regions = [_region(part, shape, draft, record) for draft, record in part.records]
    return sorted([*regions, *_asides(part)], key=lambda region: region.spans)


def _asides(part: Converted) -> Iterator[ExplainedRegion]:
    run = part.run
    for row, start, line in zip(run.rows, run.starts, run.lines, strict=True):
        if isinstance(row, Aside) and part.table.read != "no":
            span = part.offset + start, part.offset + start + len(line)
            reason = row.problem or "it is a title, a header, a total or a note"
            yield ExplainedRegion([span], None, reason, 0, (), [], {})


def _region(part: Converted, shape: Shape, draft: Draft, record: Record) -> ExplainedRegion:
    taken = {(mark.name, mark.start - part.offset) for mark in marks_of(record)}
    chosen = [one for own in draft.assignment.chosen.values() for one in own]
    candidates = [
        *(
            _candidate(part, one, "" if (one.target.name, one.start) in taken else "the record has no room for it")
            for one in chosen
        ),
        *(_candidate(part, one, cause) for one, cause in draft.assignment.lost),
    ]
    matched = {name for match in part.table.matches for name in match.target}
    seen = {one.property: one.taken for one in sorted(candidates, key=lambda one: one.taken)}
    reasons = dict.fromkeys(matched, "its cell gives no value") | dict.fromkeys(seen, "its cell was not taken")
    names = (target.name for target in shape.targets())
    empty = {name: reasons.get(name, "no column is matched to it") for name in names if not seen.get(name)}
    spans = [(part.offset + start, part.offset + end) for start, end in draft.spans]
    return ExplainedRegion(spans, record, "", 0, (), candidates, empty)


def _candidate(part: Converted, one: Candidate, reason: str) -> ExplainedCandidate:
    clues = tuple((name, round(one.weight_of(name), 2)) for name in one.clues)
    start, end, text = part.offset + one.start, part.offset + one.end, part.run.text[one.start : one.end]
    return ExplainedCandidate(
        one.target.name, text, start, end, one.value, one.rule, round(one.score, 2), clues, not reason, reason
    )
