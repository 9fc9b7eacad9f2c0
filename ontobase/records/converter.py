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
from ontobase.records.model import Record, RecordWarning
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
"""Equal for as many values with the same best score. None where anything is amiss, so that no other row is like it."""
_EMPTY = 0


class _Mould(NamedTuple):
    """All that the records of rows with the same forms have in common."""

    cls: Class
    confidence: float
    names: list[str]
    pick: Callable[[Sequence[Any]], Sequence[Any]]
    warnings: list[RecordWarning]


class _Values(dict[Key, tuple[tuple[Value, ...], Form]]):
    """A target's values and their form, by the text of its cells."""

    def __init__(self, target: Target, feeds: Sequence[Feed], size: int) -> None:
        self._target, self._feeds, self._size = target, feeds, size
        self._columns = list(dict.fromkeys(column for feed in feeds for column in feed.columns))
        self._plain = feeds[0].plain_reader if len(feeds) == 1 else None
        self._plain_form: Form = None
        self._forms = {(0, 0.0): _EMPTY}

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
        own = [find.candidate for feed in self._feeds for find in feed.finds(cells) if find.candidate.target is target]
        values = tuple(one.value for one in own if one.value is not None)
        is_regular = len(own) == len(set(values)) <= (target.most or len(own))
        if not is_regular or (values and target.most != 1 and target.frame.type == "money"):
            return (), None
        form = len(values), max((one.score for one in own), default=0)
        return values, self._forms.setdefault(form, len(self._forms))


class Converter:
    def __init__(
        self,
        matches: Sequence[Match],
        shape: Shape,
        context: Context,
        min_confidence: float,
        validator: Validator | None = None,
    ) -> None:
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
        fed = dict.fromkeys(target for feed in self._feeds for target in feed.targets)
        size = _CACHED_CELLS // max(1, len(fed))
        self._values = {one: _Values(one, [feed for feed in self._feeds if one in feed.targets], size) for one in fed}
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
            RowAssembler(run, origin, False, self._min_confidence, self._validator),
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
                cls, confidence, names, pick, warnings = mould
                found = dict(zip(names, pick(own)))  # noqa: B905  # A keyword would double its time.
                noted = [located(one, run, index) for one in warnings] if warnings else []
                records.append(
                    Record(record_id(scope, lines[index]), cls, source, source_iri, confidence, found, {}, noted)
                )
            else:
                for _, record in self._assembled(assembler, run, index):
                    records.append(record)
                    self._learn(form, record, f" ({row_name(run, index)})")
        return records

    def _by_row(self, rows: list[Sequence[str]]) -> tuple[Iterator[tuple[Any, ...]], Iterator[tuple[Any, ...]]]:
        """Each row's values and forms. It works column by column, which keeps the loops out of Python."""
        values, forms = zip(*(known.of_rows(rows) for known in self._values.values()), strict=True)
        classes = ([own.get(cells[at].casefold(), False) for cells in rows] for at, _, own in self._selections)
        return zip(*values, strict=True), zip(*forms, *classes, strict=True)

    def _learn(self, forms: tuple[Any, ...], record: Record, place: str) -> None:
        if None in forms or len(self._moulds) >= _MOST_MOULDS or any(one.text for one in record.warnings):
            return
        order = [target.name for target in self._values]
        pick = itemgetter(*map(order.index, record.found), 0, 0)  # With one index it would give no tuple.
        warnings = [RecordWarning(one.property, "", one.cause.removesuffix(place)) for one in record.warnings]
        self._moulds[forms] = _Mould(record.cls, record.confidence, list(record.found), pick, warnings)

    def _assembled(self, assembler: RowAssembler, run: Run, index: int) -> Iterator[tuple[Draft, Record]]:
        cells = run.rows[index].cells
        finds: list[Find] = [find for feed in self._feeds for find in feed.finds(cells)]
        selected = {
            shape: classes.get(cells[at].casefold(), shape.classes[0]) for at, shape, classes in self._selections
        }
        return assembler.records(self._shape, index, finds, selected, self._spread)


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
