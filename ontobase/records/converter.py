"""A matched sheet runs as a column converter: a row is cast in the mould of an earlier one, or else assembled."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from itertools import repeat
from operator import itemgetter
from typing import TYPE_CHECKING, Any

from ontobase.document.register import Register
from ontobase.document.runs import Run
from ontobase.document.sheet import Row
from ontobase.matching.model import Match, MatchKind
from ontobase.ontology.model import Class
from ontobase.recognize.targets import Shape, Target
from ontobase.records.assemble import Origin
from ontobase.records.batch import Batch
from ontobase.records.builder import Draft
from ontobase.records.feeds import Context, Feed, Unpivot, feed_for
from ontobase.records.model import Record
from ontobase.records.moulds import Casting, Mould, Readings
from ontobase.records.rows import RowAssembler, lists_inside

if TYPE_CHECKING:
    from ontobase.records.validation import Validator

_CACHED_CELLS = 1_000_000
"""Over all columns."""
_MOULDED_CELLS, _MOULDED_AT_ONCE = 100_000, 4000


class Converter:
    def __init__(
        self,
        matches: Sequence[Match],
        shape: Shape,
        context: Context,
        min_confidence: float,
        validator: Validator | None,
        with_evidence: bool,
    ) -> None:
        self._shape, self._min_confidence, self._validator = shape, min_confidence, validator
        self._with_evidence = with_evidence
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
        self._readings = self._memory()
        self._moulds: dict[object, Mould | None] = {}
        self._met: set[object] = set()

    def _memory(self) -> dict[str, Readings]:
        """Empty where a row's forms do not tell how many records it gives, or of which classes."""
        fed: dict[Target, list[Feed]] = {}
        for feed in self._feeds:
            for target in dict.fromkeys(feed.targets):
                fed.setdefault(target, []).append(feed)
        has_class = len(self._shape.classes) == 1 or any(own is self._shape for _, own, _ in self._selections)
        if self._spread or not has_class or not all(_is_in_plain_parts(self._shape, one.name) for one in fed):
            return {}
        # A nested record's identity depends on where its values stand.
        return {
            one.name: Readings(
                one,
                own,
                _CACHED_CELLS // len(fed),
                self._with_evidence or "." in one.name,
                self._validator.judge_of(one.name) if self._validator else None,
            )
            for one, own in fed.items()
        }

    def drafts(self, run: Run, origin: Origin) -> list[tuple[Draft, Record]]:
        """The records of a run with their evidence, and what each was made from."""
        assembler = self._assembler(run, origin, with_evidence=True)
        return [pair for index in run.indexes_of(Row) for pair in self._assembled(assembler, run, index)]

    def placed(self, register: Register, origin: Origin) -> Iterator[tuple[Draft, Record]]:
        """The records of a register, with their cells. A row that nobody has transcribed is a record too."""
        assembler = self._assembler(register, origin, self._with_evidence)
        for index in register.indexes_of(Row):
            places = ((one, register.place(index, feed.columns)) for feed in self._feeds for one in feed.targets)
            cells = {target.name: place for target, place in places if place}
            for draft, record in list(self._assembled(assembler, register, index)) or [assembler.blank(self._shape)]:
                record.cells = cells
                yield draft, record

    def records(self, run: Run, origin: Origin) -> Sequence[Record]:
        """A `Batch`, if all are of one class and have nothing but their values."""
        indexes = run.indexes_of(Row)
        casting = self._casting(run, indexes, origin)
        moulds, assembler = set(casting.moulds), self._assembler(run, origin, self._with_evidence)
        classes = {mould.like.cls for mould in moulds}
        is_plain = not self._with_evidence and len(classes) == 1 and all(mould.is_plain for mould in moulds)
        if is_plain and len(casting.indexes) == len(indexes):
            return self._cast(casting, run, origin)
        # Of equal rows, those without a mould come first, and so must be first to take their identities.
        others = sorted(set(indexes).difference(casting.indexes))
        records = [(index, one) for index in others for _, one in self._assembled(assembler, run, index)]
        for cls in classes:
            own = casting.picked([mould.like.cls is cls for mould in casting.moulds])
            for index, mould, record in zip(own.indexes, own.moulds, self._cast(own, run, origin), strict=True):
                if self._with_evidence or not mould.is_plain:
                    mould.complete(record, run, index, origin.offset if self._with_evidence else None)
                records.append((index, record))
        return list(map(itemgetter(1), sorted(records, key=itemgetter(0))))

    def _casting(self, run: Run, indexes: list[int], origin: Origin) -> Casting:
        """The rows that have a mould. It works column by column, which keeps the loops out of Python."""
        if not (self._readings and indexes):
            return Casting([], [], {})
        columns = list(zip(*[run.rows[index].cells for index in indexes], strict=True))
        values, forms = zip(*(known.of_rows(columns) for known in self._readings.values()), strict=True)
        classes = ([own.get(cell.casefold(), False) for cell in columns[at]] for at, _, own in self._selections)
        kinds = list(zip(*forms, *classes, strict=True))
        moulds: list[Any] = list(map(self._moulds.get, kinds))
        if not all(moulds):
            moulds = list(map(self._mould, kinds, indexes, repeat(run), repeat(origin)))
        return Casting(indexes, moulds, dict(zip(self._readings, values, strict=True))).picked(moulds)

    def _mould(self, kind: tuple[object, ...], index: int, run: Run, origin: Origin) -> Mould | None:
        """Past the first kinds of row it waits for one to come again, as in a wide table with gaps most never do."""
        if None in kind or kind in self._moulds or len(self._moulds) * len(kind) > _MOULDED_CELLS:
            return self._moulds.get(kind)
        if kind in self._met or len(self._moulds) * len(kind) < _MOULDED_AT_ONCE:
            assembler = self._assembler(run, Origin(origin.name, origin.iri), with_evidence=True)
            moulds = (Mould.of(record, run, index) for _, record in self._assembled(assembler, run, index))
            self._moulds[kind] = next(moulds, None)
        elif len(self._met) * len(kind) < _CACHED_CELLS:
            self._met.add(kind)
        return self._moulds.get(kind)

    def _cast(self, casting: Casting, run: Run, origin: Origin) -> Batch:
        ids = origin.record_ids(repeat(self._shape.classes[0].name), map(run.lines.__getitem__, casting.indexes))
        return casting.batch(ids, run, origin)

    def _assembler(self, run: Run, origin: Origin, with_evidence: bool) -> RowAssembler:
        return RowAssembler(run, origin, with_evidence, self._min_confidence, self._validator)

    def _assembled(self, assembler: RowAssembler, run: Run, index: int) -> Iterator[tuple[Draft, Record]]:
        cells = run.rows[index].cells
        finds = [find for feed in self._feeds for find in feed.finds(cells)]
        selected = {
            shape: classes.get(cells[at].casefold(), shape.classes[0]) for at, shape, classes in self._selections
        }
        return assembler.records(self._shape, index, finds, selected, self._spread)


def _is_in_plain_parts(shape: Shape, name: str) -> bool:
    """Whether each nested record on the way to a target is the only one in its place, and has no subclasses."""
    first, _, rest = name.partition(".")
    part = shape.parts[first]
    if not isinstance(part, Shape):
        return True
    return len(part.classes) == 1 and not (part.prop and part.prop.count.many) and _is_in_plain_parts(part, rest)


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
