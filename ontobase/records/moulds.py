"""Rows whose cells are filled alike give records that differ only in their values and places.

So each distinct cell is read once, and each kind of row assembled once. Nothing here is a rule, only memory.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import compress
from operator import attrgetter, itemgetter
from typing import Any, NamedTuple

from ontobase.document.runs import Run
from ontobase.recognize.targets import Target
from ontobase.records.assemble import Origin
from ontobase.records.batch import Batch, Held
from ontobase.records.feeds import Feed, Find
from ontobase.records.model import Evidence, Record, RecordWarning
from ontobase.records.rows import located, row_name
from ontobase.values.model import Value

_MOST_FORMS = 10_000

Key = Any
"""The text of the cell that a target is read from, or a tuple of several."""
Form = int | None
"""Equal for as many values with the same best score and verdicts and, where it matters, the same clues and margins.

None where anything is amiss, so that no other row is like it.
"""
_EMPTY = 0


class Readings(dict[Key, tuple[tuple[Value, ...], Form]]):
    """A target's values and their form, by the text of its cells. `judge` gives what the checks say of a value."""

    def __init__(
        self, target: Target, feeds: Sequence[Feed], size: int, is_cited: bool, judge: Callable[[Value], object] | None
    ) -> None:
        self._target, self._feeds, self._size, self._is_cited, self._judge = target, feeds, size, is_cited, judge
        self._columns = list(dict.fromkeys(column for feed in feeds for column in feed.columns))
        self._plain = feeds[0].plain_reader if len(feeds) == 1 and not judge else None
        self._plain_form: Form = None
        self._forms: dict[tuple[object, ...], int] = {(0, 0.0): _EMPTY}

    def of_rows(self, columns: Sequence[Sequence[str]]) -> tuple[Held, Sequence[Form]]:
        """The values in a run's rows, which are given column by column, and the form in each."""
        own = [columns[index] for index in self._columns]
        keys: Sequence[Key] = list(zip(*own, strict=True)) if own[1:] else own[0]
        if at_once := self._all_plain(keys):
            return at_once
        if len(self) > self._size:
            self.clear()
        known = list(map(self.__getitem__, keys))
        return Held.of(list(map(itemgetter(0), known))), list(map(itemgetter(1), known))

    def _all_plain(self, keys: Sequence[str]) -> tuple[Held, Sequence[Form]] | None:
        if not (self._plain and self._plain_form):
            return None
        filled = keys if all(keys) else list(filter(None, keys))
        if not filled or (values := self._plain.all_whole(filled)) is None:
            return None
        if filled is keys:
            return Held(values, [1] * len(keys)), [self._plain_form] * len(keys)
        return Held(values, [1 if key else 0 for key in keys]), [self._plain_form if key else _EMPTY for key in keys]

    def __missing__(self, key: Key) -> tuple[tuple[Value, ...], Form]:
        value = self._plain.whole(key.replace("\n", " ")) if self._plain and key else None
        if value is not None and self._plain_form:
            self[key] = plain = (value,), self._plain_form
            return plain
        self[key] = known = self._read(key)
        if value is not None:
            self._plain_form = known[1]
        return known

    def _read(self, key: Key) -> tuple[tuple[Value, ...], Form]:
        target, cells = self._target, dict(zip(self._columns, key if self._columns[1:] else [key], strict=True))
        finds = [find for feed in self._feeds for find in feed.finds(cells) if find.candidate.target is target]
        own = [find.candidate for find in finds]
        values = tuple(one.value for one in own if one.value is not None)
        is_regular = len(own) == len(set(values)) <= (target.most or len(own))
        if not is_regular or (values and target.most != 1 and target.frame.type == "money"):
            return (), None
        looks = [_look_of(find, cells) for find in finds] if self._is_cited else []
        verdicts = zip(map(self._judge, values), [one.score for one in own], strict=True) if self._judge else ()
        form = len(values), max((one.score for one in own), default=0), *looks, *verdicts
        if None in looks or len(self._forms) >= _MOST_FORMS:
            return values, self._forms.get(form)
        return values, self._forms.setdefault(form, len(self._forms))


class _Margins(NamedTuple):
    """Where a text stands, whatever its row: how much is before it in its first cell, and after it in its last."""

    first: int
    before: int
    last: int
    after: int

    @staticmethod
    def of(entry: Evidence, run: Run, index: int) -> _Margins:
        last, end = run.cell_at(index, entry.end)
        return _Margins(*run.cell_at(index, entry.start), last, len(run.rows[index].cells[last]) - end)

    def span(self, run: Run, index: int) -> tuple[int, int]:
        starts, cells = run.cell_starts(index), run.rows[index].cells
        return starts[self.first] + self.before, starts[self.last] + len(cells[self.last]) - self.after


def _look_of(find: Find, cells: dict[int, str]) -> tuple[object, ...] | None:
    """All that its evidence depends on, if it lies within its cells."""
    one, last = find.candidate, find.column if find.last_column is None else find.last_column
    if find.is_header or one.start < 0 or one.end > len(cells[last]):
        return None
    return _Margins(find.column, one.start, last, len(cells[last]) - one.end), one.rule, one.score, *one.clues.items()


@dataclass(eq=False, slots=True)
class Mould:
    """All that the records of rows with the same forms have in common."""

    like: Record
    """The one that it was taken from, without its values."""
    warnings: list[RecordWarning]
    citations: dict[str, list[tuple[_Margins, Evidence]]]
    nested: dict[str, Mould]
    is_plain: bool
    """Whether its records have no warning and no mark, at any depth."""

    @staticmethod
    def of(record: Record, run: Run, index: int) -> Mould | None:
        """From a record with evidence that counts in its run. None if a warning quotes the row."""
        parts = {name: own[0] for name, own in record.found.items() if isinstance(own[0], Record)}
        nested = {name: mould for name, part in parts.items() if (mould := Mould.of(part, run, index))}
        if len(nested) < len(parts) or any(one.text for one in record.warnings):
            return None
        place = f" ({row_name(run, index)})"
        return Mould(
            replace(record, found={}, evidence={}, warnings=[]),
            [replace(one, cause=one.cause.removesuffix(place)) for one in record.warnings],
            {name: [(_Margins.of(one, run, index), one) for one in own] for name, own in record.evidence.items()},
            nested,
            not (record.warnings or record.review) and all(one.is_plain for one in nested.values()),
        )

    def complete(self, record: Record, run: Run, index: int, offset: int | None) -> None:
        """Give a record what tells of its row: its warnings and, given the run's offset in the source, its evidence."""
        if self.warnings:
            record.warnings = [located(one, run, index) for one in self.warnings]
        if offset is not None:
            record.evidence = {name: list(_evidence(own, run, index, offset)) for name, own in self.citations.items()}
        for name, mould in self.nested.items():
            part = record.found[name][0]
            assert isinstance(part, Record)
            mould.complete(part, run, index, offset)


def _evidence(citations: list[tuple[_Margins, Evidence]], run: Run, index: int, offset: int) -> Iterator[Evidence]:
    for margins, like in citations:
        start, end = margins.span(run, index)
        place = run.place_in_cell(index, margins.first, margins.before)
        yield Evidence(run.text[start:end], offset + start, offset + end, place, like.rule, like.confidence, like.clues)


class Casting(NamedTuple):
    """Rows of a run that have moulds of one class, and the values in them by their targets' dotted names."""

    indexes: list[int]
    moulds: list[Mould]
    values: dict[str, Held]

    def picked(self, is_wanted: Sequence[object]) -> Casting:
        values = {name: held.picked(is_wanted) for name, held in self.values.items()}
        return Casting(list(compress(self.indexes, is_wanted)), list(compress(self.moulds, is_wanted)), values)

    def batch(self, ids: list[str], run: Run, origin: Origin) -> Batch:
        likes, found = list(map(attrgetter("like"), self.moulds)), {}
        for name, prop in likes[0].cls.properties.items():
            held = self._nested(name, ids, run, origin) if prop.nested else self.values.get(name)
            if held and held.values:
                found[name] = held
        return Batch(ids, likes, found)

    def _nested(self, name: str, ids: list[str], run: Run, origin: Origin) -> Held | None:
        counts = [1 if name in mould.nested else 0 for mould in self.moulds]
        if not any(counts):
            return None
        prefix = f"{name}."
        values = {key.removeprefix(prefix): held for key, held in self.values.items() if key.startswith(prefix)}
        indexes, moulds, values = self._replace(values=values).picked(counts)
        spans = (mould.citations[name][0][0].span(run, index) for index, mould in zip(indexes, moulds, strict=True))
        texts = (run.text[start:end] for start, end in spans)
        own = origin.record_ids((f"{outer} {name}" for outer in compress(ids, counts)), texts)
        return Held(Casting(indexes, [one.nested[name] for one in moulds], values).batch(own, run, origin), counts)
