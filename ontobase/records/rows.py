"""The records of one row: the candidates that its cells give, through the assembler of all records."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

from ontobase.document.register import Register
from ontobase.document.runs import Run
from ontobase.ontology.model import Class, Property
from ontobase.recognize.candidate import Candidate
from ontobase.recognize.cells import moved
from ontobase.recognize.clues import confidence
from ontobase.recognize.targets import Shape, Target
from ontobase.records.assemble import Assembler, Confidences, Origin
from ontobase.records.assign import Assignment
from ontobase.records.builder import Draft
from ontobase.records.feeds import Find, Group
from ontobase.records.model import Record, RecordWarning
from ontobase.records.nested import Values

if TYPE_CHECKING:
    from ontobase.records.validation import Validator


def row_name(run: Run, index: int) -> str:
    sheet = f"sheet {run.sheet.name!r}, " if run.sheet.name else ""
    if isinstance(run, Register) and (place := run.place(index, range(len(run.sheet.columns)))):
        sheet = f"page {place.page}, "
    return f"{sheet}row {run.rows[index].number}"


def grouped(keys: Mapping[Candidate, Group]) -> list[list[Candidate]]:
    """The candidates of each innermost group, with those of the groups around it, in the order of the source."""
    by_key: dict[Group, list[Candidate]] = {}
    for candidate, key in keys.items():
        by_key.setdefault(key, []).append(candidate)
    outer = {key[:length] for key in by_key for length in range(len(key))}
    innermost = [key for key in by_key if key not in outer]
    if all(isinstance(key[0], tuple) for key in innermost if key):
        innermost.sort()
    return [[one for length in range(len(key) + 1) for one in by_key.get(key[:length], ())] for key in innermost]


class RowAssembler(Assembler):
    """Where a page leaves them to be guessed, a row states its class and which of its values belong together."""

    def __init__(
        self, run: Run, origin: Origin, with_evidence: bool, min_confidence: float, validator: Validator | None
    ) -> None:
        super().__init__(run.bare_document(), origin, with_evidence, min_confidence, validator)
        self._run = run
        self._index = 0
        self._finds: dict[Candidate, Find] = {}
        self._selected: Mapping[Shape, Class] = {}

    def records(
        self,
        shape: Shape,
        index: int,
        finds: Iterable[Find],
        selected: Mapping[Shape, Class],
        spread: Collection[Target],
    ) -> Iterator[tuple[Draft, Record]]:
        """One, or else one for each group of the targets in `spread`."""
        run = self._run
        starts = run.cell_starts(index)
        self._index, self._selected = index, selected
        self._finds = {self._placed(find, starts): find for find in finds}
        spans = [self._span()]
        keys = {one: find.group if one.target in spread else () for one, find in self._finds.items()}
        for candidates in grouped(_at_level(shape, keys, least=0)) if spread else [list(keys)] * bool(keys):
            lost = [(one, f"{one.problem} ({self._where(one)})") for one in candidates if one.value is None]
            assignment = Assignment(_by_target(one for one in candidates if one.value is not None), lost)
            confidences = {one: min(0.99, round(confidence(one.score), 2)) for one in candidates}
            yield Draft(spans, assignment), self.record(shape, spans, assignment, confidences)

    def blank(self, shape: Shape) -> tuple[Draft, Record]:
        """For the row that has just given no record."""
        draft = Draft([self._span()], Assignment({}, []))
        record = self.record(shape, draft.spans, draft.assignment, {})
        record.warnings = []  # Nothing has been read, so no required value was overlooked.
        return draft, record

    def _span(self) -> tuple[int, int]:
        start = self._run.starts[self._index]
        return start, start + len(self._run.lines[self._index])

    def _placed(self, find: Find, starts: Sequence[int]) -> Candidate:
        own = moved(find.candidate, starts[find.column])
        if find.last_column is not None:
            own.end += starts[find.last_column] - starts[find.column]
        if find.is_header:
            own.start, own.end = self._run.header_span(find.column) or (own.start, own.end)
        return own

    def _where(self, candidate: Candidate) -> str:
        column = self._run.sheet.columns[self._finds[candidate].column]
        return f"{row_name(self._run, self._index)}, column {column.header!r}"

    def _warning(self, name: str, candidate: Candidate, cause: str) -> RecordWarning:
        return super()._warning(name, candidate, f"{cause} ({self._where(candidate)})")

    def _record(
        self, shape: Shape, scope: str, spans: list[tuple[int, int]], values: Values, confidences: Confidences
    ) -> Record:
        record = super()._record(shape, scope, spans, values, confidences)
        for name, part in shape.parts.items() if len(shape.classes) > 1 else ():
            for target in (
                () if name in record.cls.properties else part.targets() if isinstance(part, Shape) else [part]
            ):
                cause = f"{record.type} has no such property"
                record.warnings += [self._warning(name, one, cause) for one in values.get(target, ())]
        if record.warnings:
            record.warnings = [one if one.text else located(one, self._run, self._index) for one in record.warnings]
        return record

    def _class_of(self, shape: Shape, values: Values, text: str) -> Class:
        return self._selected.get(shape) or super()._class_of(shape, values, text)

    def _kept(self, record: Record, prop: Property, candidates: list[Candidate]) -> list[Candidate]:
        """A page's rival values have been weighed before; in a row, one that is left out is a loss."""
        kept = super()._kept(record, prop, candidates)
        if len(kept) == prop.count.most and len(candidates) > len(kept):
            taken, cause = {one.value for one in kept}, f"more values than the count of {prop.count.most} allows"
            record.warnings += [self._warning(prop.name, one, cause) for one in candidates if one.value not in taken]
        return kept

    def _groups(self, shape: Shape, values: Values) -> list[Values]:
        keys = {one: self._finds[one].group for own in values.values() for one in own}
        return [_by_target(candidates) for candidates in grouped(_at_level(shape, keys, least=1))]


def _by_target(candidates: Iterable[Candidate]) -> Values:
    values: Values = {}
    for one in candidates:
        values.setdefault(one.target, []).append(one)
    return values


def _at_level(shape: Shape, keys: Mapping[Candidate, Group], least: int) -> dict[Candidate, Group]:
    """Each key without its innermost parts, which are for the lists inside a record of this shape."""
    inner = dict(lists_inside(shape))
    return {one: key[: max(least, len(key) - inner[one.target])] for one, key in keys.items()}


def lists_inside(shape: Shape) -> Iterator[tuple[Target, int]]:
    """How many properties on the way to each target hold several values."""
    for part in shape.parts.values():
        is_list = part.prop is not None and part.prop.count.many
        below = lists_inside(part) if isinstance(part, Shape) else [(part, 0)]
        yield from ((target, count + is_list) for target, count in below)


def located(warning: RecordWarning, run: Run, index: int) -> RecordWarning:
    return replace(warning, cause=f"{warning.cause} ({row_name(run, index)})")
