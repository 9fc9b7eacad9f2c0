"""An explanation as plain text."""

import re
from bisect import bisect_right
from collections.abc import Iterator

from ontobase.explanation.model import ExplainedCandidate, ExplainedRegion, Explanation
from ontobase.explanation.phrases import by_property, layout_sentence, reading, sum_of, verdict
from ontobase.output.cells import visible
from ontobase.output.columns import parts
from ontobase.records.model import Record


def text_report(explanation: Explanation) -> str:
    return "".join(visible(line).replace("\n", "\\n") + "\n" for line in _Report(explanation).lines())


def _validation(record: Record) -> Iterator[str]:
    """The checks come after the choice of values, so their clues are in no candidate's score."""
    if record.review:
        yield "  marked for review"
    for prefix, part in parts(record):
        for name, entry in ((name, entry) for name, entries in part.evidence.items() for entry in entries):
            if failed := [f"{clue} {weight:+.2f}" for clue, weight in entry.clues if clue.startswith("fails ")]:
                yield f'  {prefix}{name} "{entry.text}" has a confidence of {entry.confidence}: {", ".join(failed)}'
                yield from (
                    f"    {one.cause}" for one in part.warnings if one.property == name and entry.text in ("", one.text)
                )


class _Report:
    def __init__(self, explanation: Explanation) -> None:
        self._explanation = explanation
        self._line_starts = [0, *(match.end() for match in re.finditer("\n", explanation.text))]

    def lines(self) -> Iterator[str]:
        explanation, count = self._explanation, len(self._explanation.records)
        yield f"{explanation.source}: {count or 'no'} record{'s' if count > 1 else ''}"
        yield from (f"warning: {warning}" for warning in explanation.warnings)
        yield from ("", "Text as read")
        for number, line in enumerate(explanation.text.removesuffix("\n").split("\n"), 1):
            yield f"{number:5}  {line}".rstrip()
        for layout in explanation.layouts:
            yield from ("", layout_sentence(layout))
            if layout.clues:
                yield f"  {sum_of(layout.score, layout.clues)}"
        number = 0
        for region in explanation.regions:
            number += region.record is not None
            yield from self._region(region, number)
        if explanation.outside:
            yield from ("", "Outside the records")
            yield from self._properties(explanation.outside, {})

    def _region(self, region: ExplainedRegion, number: int) -> Iterator[str]:
        where, record = ", ".join(dict.fromkeys(self._where(*span) for span in region.spans)), region.record
        yield ""
        if record is None:
            yield f"No record in {where}: {region.reason}"
        else:
            yield f"{record.type} {number} in {where}, confidence {record.confidence}"
            yield from _validation(record)
        if region.clues:
            yield f"  {sum_of(region.score, region.clues)}"
        yield from self._properties(region.candidates, region.empty)

    def _properties(self, candidates: list[ExplainedCandidate], empty: dict[str, str]) -> Iterator[str]:
        grouped = by_property(candidates)
        for name in [*(name for name in grouped if name not in empty), *empty]:
            yield f"  {name} is empty: {empty[name]}" if name in empty else f"  {name}"
            for one in grouped.get(name, ()):
                yield f'    "{one.text}" in {self._where(one.start, one.end)}, {reading(one)}; {verdict(one)}'
                yield f"      {sum_of(one.score, one.clues)}"

    def _where(self, start: int, end: int) -> str:
        first, last = (bisect_right(self._line_starts, at) for at in (start, max(start, end - 1)))
        return f"line {first}" if first == last else f"lines {first}-{last}"
