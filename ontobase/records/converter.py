"""A matched sheet runs as a column converter: each distinct cell is read once, and each kind of row assembled once."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from operator import itemgetter
from typing import TYPE_CHECKING, Any, NamedTuple

from ontobase.document.register import Register
from ontobase.document.runs import Run
from ontobase.document.sheet import Row
from ontobase.matching.model import Match, MatchKind
from ontobase.ontology.model import Class
from ontobase.recognize.targets import Shape, Target
from ontobase.records.assemble import Origin
from ontobase.records.builder import Draft
from ontobase.records.feeds import Context, Feed, Find, Unpivot, feed_for
from ontobase.records.model import Evidence, Record, RecordWarning
from ontobase.records.rows import RowAssembler, lists_inside, located, row_name
from ontobase.values.model import Value

if TYPE_CHECKING:
    from ontobase.records.validation import Validator

_CACHED_CELLS = 1_000_000
"""Over all columns."""
_MOST_MOULDS = 10_000

Key = Any
"""The text of the cell that a target is read from, or a tuple of several."""
Form = int | None
"""Equal for as many values with the same best score and, for evidence, with the same clues and margins in their cells.

None where anything is amiss, so that no other row is like it.
"""
_EMPTY = 0


class _Citation(NamedTuple):
    """A value's evidence, whatever its row. `before` and `after` count the characters of its cell around it."""

    column: int
    before: int
    after: int
    rule: str
    confidence: float
    clues: tuple[tuple[str, float], ...]


class _Mould(NamedTuple):
    """All that the records of rows with the same forms have in common."""

    cls: Class
    confidence: float
    names: list[str]
    pick: Callable[[Sequence[Any]], Sequence[Any]]
    warnings: list[RecordWarning]
    citations: dict[str, list[_Citation]]


class _Values(dict[Key, tuple[tuple[Value, ...], Form]]):
    """A target's values and their form, by the text of its cells."""

    def __init__(self, target: Target, feeds: Sequence[Feed], size: int, with_evidence: bool) -> None:
        self._target, self._feeds, self._size, self._with_evidence = target, feeds, size, with_evidence
        self._columns = list(dict.fromkeys(column for feed in feeds for column in feed.columns))
        self._plain = feeds[0].plain_reader if len(feeds) == 1 else None
        self._plain_form: Form = None
        self._forms: dict[tuple[object, ...], int] = {(0, 0.0): _EMPTY}

    def of_rows(self, rows: list[Sequence[str]]) -> tuple[Iterable[tuple[Value, ...]], Iterable[Form]]:
        """The values and the form in each row."""
        keys = list(map(itemgetter(*self._columns), rows))
        filled = list(filter(None, keys)) if self._plain and self._plain_form else []
        if self._plain and filled and (plain := self._plain.all_whole(filled)) is not None:
            each: Iterator[tuple[Value, ...]] = zip(plain)
            if len(filled) == len(keys):
                return each, [self._plain_form] * len(keys)
            return [next(each) if key else () for key in keys], [self._plain_form if key else _EMPTY for key in keys]
        if len(self) > self._size:
            self.clear()
        own = list(map(self.__getitem__, keys))
        return map(itemgetter(0), own), map(itemgetter(1), own)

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
        cited = [_look_of(find, cells[find.column]) for find in finds] if self._with_evidence else []
        form = len(values), max((one.score for one in own), default=0), *cited
        if None in cited or len(self._forms) >= _MOST_MOULDS:
            return values, self._forms.get(form)
        return values, self._forms.setdefault(form, len(self._forms))


def _look_of(find: Find, cell: str) -> tuple[object, ...] | None:
    """All that its evidence depends on, if it lies within its cell."""
    one = find.candidate
    if find.is_header or find.last_column is not None or not 0 <= one.start <= one.end <= len(cell):
        return None
    return find.column, one.start, len(cell) - one.end, one.rule, one.score, *one.clues.items()


class Converter:
    def __init__(
        self,
        matches: Sequence[Match],
        shape: Shape,
        context: Context,
        min_confidence: float,
        validator: Validator | None = None,
        with_evidence: bool = False,
    ) -> None:
        self._with_evidence = with_evidence
        self._shape, self._min_confidence, self._validator = shape, min_confidence, validator
        columns = {column.header: index for index, column in enumerate(context.sheet.columns)}
        targets = {target.name: target for target in shape.targets()}
        self._feeds: list[Feed] = []
        self._selections: list[tuple[int, Shape, dict[str, Class]]] = []
        for match in matches:
            own = [columns[header] for header in match.source]
            if match.kind is MatchKind.SELECTION and (selection := _selection(match, shape)):
                self._selections.append((own[0], *selection))
            else:
                self._feeds.append(feed_for(match, own, [targets[name] for name in match.target], context))
        self._spread = _spread(self._feeds, shape, context)
        fed: dict[Target, list[Feed]] = {}
        for feed in self._feeds:
            for target in dict.fromkeys(feed.targets):
                fed.setdefault(target, []).append(feed)
        size = _CACHED_CELLS // max(1, len(fed))
        self._values = {one: _Values(one, own, size, with_evidence) for one, own in fed.items()}
        self._moulds: dict[object, _Mould] = {}
        has_class = len(shape.classes) == 1 or any(own is shape for _, own, _ in self._selections)
        self._is_flat = has_class and bool(fed) and not self._spread and all("." not in one.name for one in fed)

    def drafts(self, run: Run, origin: Origin) -> list[tuple[Draft, Record]]:
        """The records of a run with their evidence, and what each was made from."""
        assembler = RowAssembler(run, origin, True, self._min_confidence, self._validator)
        return [pair for index in run.indexes_of(Row) for pair in self._assembled(assembler, run, index)]

    def placed(self, register: Register, origin: Origin, with_evidence: bool) -> Iterator[tuple[Draft, Record]]:
        """The records of a register, with their cells. A row that nobody has transcribed is a record too."""
        assembler = RowAssembler(register, origin, with_evidence, self._min_confidence, self._validator)
        for index in register.indexes_of(Row):
            places = ((one, register.place(index, feed.columns)) for feed in self._feeds for one in feed.targets)
            cells = {target.name: place for target, place in places if place}
            for draft, record in list(self._assembled(assembler, register, index)) or [assembler.blank(self._shape)]:
                record.cells = cells
                yield draft, record

    def records(self, run: Run, origin: Origin) -> list[Record]:
        assembler, indexes = (
            RowAssembler(run, origin, self._with_evidence, self._min_confidence, self._validator),
            run.indexes_of(Row),
        )
        if self._validator or not (self._is_flat and indexes):  # Checks look at the values, which no mould knows.
            return [record for index in indexes for _, record in self._assembled(assembler, run, index)]
        values, forms = self._by_row([run.rows[index].cells for index in indexes])
        records: list[Record] = []
        scope, lines, moulds = self._shape.classes[0].name, run.lines, self._moulds
        record_id, source, source_iri = origin.record_id, origin.name, origin.iri
        for index, own, form in zip(indexes, values, forms, strict=True):
            if mould := moulds.get(form):
                cls, confidence, names, pick, warnings, citations = mould
                found = dict(zip(names, pick(own)))  # noqa: B905  # A keyword would double its time.
                noted = [located(one, run, index) for one in warnings] if warnings else []
                cited = _evidence(citations, run, index, origin.offset) if citations else {}
                records.append(
                    Record(record_id(scope, lines[index]), cls, source, source_iri, confidence, found, cited, noted)
                )
            else:
                for _, record in self._assembled(assembler, run, index):
                    records.append(record)
                    self._learn(form, record, run, index, origin.offset)
        return records

    def _by_row(self, rows: list[Sequence[str]]) -> tuple[Iterator[tuple[Any, ...]], Iterator[tuple[Any, ...]]]:
        """Each row's values and forms. It works column by column, which keeps the loops out of Python."""
        values, forms = zip(*(known.of_rows(rows) for known in self._values.values()), strict=True)
        classes = ([own.get(cells[at].casefold(), False) for cells in rows] for at, _, own in self._selections)
        return zip(*values, strict=True), zip(*forms, *classes, strict=True)

    def _learn(self, forms: tuple[Any, ...], record: Record, run: Run, index: int, offset: int) -> None:
        if None in forms or len(self._moulds) >= _MOST_MOULDS or any(one.text for one in record.warnings):
            return
        order, place = {target.name: at for at, target in enumerate(self._values)}, f" ({row_name(run, index)})"
        pick = itemgetter(*map(order.__getitem__, record.found), 0, 0)  # With one index it would give no tuple.
        warnings = [RecordWarning(one.property, "", one.cause.removesuffix(place)) for one in record.warnings]
        citations = {name: [_citation(one, run, index, offset) for one in own] for name, own in record.evidence.items()}
        self._moulds[forms] = _Mould(record.cls, record.confidence, list(record.found), pick, warnings, citations)

    def _assembled(self, assembler: RowAssembler, run: Run, index: int) -> Iterator[tuple[Draft, Record]]:
        cells = run.rows[index].cells
        finds: list[Find] = [find for feed in self._feeds for find in feed.finds(cells)]
        selected = {
            shape: classes.get(cells[at].casefold(), shape.classes[0]) for at, shape, classes in self._selections
        }
        return assembler.records(self._shape, index, finds, selected, self._spread)


def _citation(one: Evidence, run: Run, index: int, offset: int) -> _Citation:
    column, before = run.cell_at(index, one.start - offset)
    after = len(run.rows[index].cells[column]) - before - (one.end - one.start)
    return _Citation(column, before, after, one.rule, one.confidence, one.clues)


def _evidence(citations: dict[str, list[_Citation]], run: Run, index: int, offset: int) -> dict[str, list[Evidence]]:
    starts, cells, text = run.cell_starts(index), run.rows[index].cells, run.text
    evidence: dict[str, list[Evidence]] = {}
    for name, own in citations.items():
        entries = evidence[name] = []
        for column, before, after, rule, confidence, clues in own:
            start, end = starts[column] + before, starts[column] + len(cells[column]) - after
            place = run.place_in_cell(index, column, before)
            entries.append(Evidence(text[start:end], offset + start, offset + end, place, rule, confidence, clues))
    return evidence


def _selection(match: Match, shape: Shape) -> tuple[Shape, dict[str, Class]] | None:
    """The record, or nested record, whose subclasses a selection names."""
    classes: Mapping[str, Class] = {cls.name: cls for cls in shape.classes}
    if all(name in classes for name in match.classes.values()):
        return shape, {text.casefold(): classes[name] for text, name in match.classes.items()}
    nested = (_selection(match, part) for part in shape.parts.values() if isinstance(part, Shape))
    return next(filter(None, nested), None)


def _spread(feeds: Sequence[Feed], shape: Shape, context: Context) -> set[Target]:
    """The targets that make several records of one row: those of year columns, or of a list that holds the records."""
    inner = dict(lists_inside(shape))
    spread = {one for feed in feeds if isinstance(feed, Unpivot) for one in feed.targets if not one.in_nested_list}
    paths = {
        one: column.path[: column.lists[0]] if len(column.lists) > inner[one] else None
        for feed in feeds
        for column in [context.sheet.columns[feed.columns[0]]]
        for one in feed.targets
    }
    counts = Counter(path for target, path in paths.items() if not inner[target])
    for path, count in counts.items():
        # One list with one value too many, such as of phone numbers, is a loss to report, and no further record.
        if path is not None and count > 1 and not spread:
            spread = {target for target, own in paths.items() if own == path}
    return spread
