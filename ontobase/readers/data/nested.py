"""The sheets of a JSON or XML file: one for each outermost list, and one for a small document as a whole."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from ontobase.document.sheet import Aside, Column, Member, Row, Rows, Sheet, cell_of
from ontobase.errors import Cause, SourceError
from ontobase.readers.data import MAX_COLUMNS, MAX_SHEETS, check_width
from ontobase.readers.data.grid import Grid, grid_sheets
from ontobase.readers.data.header import distinct
from ontobase.readers.data.tree import Keys, Leaf, Outline, Tree, row_cells
from ontobase.values.words import words

SMALL = 10_000
"""A document whose lists have no more members is kept in memory, and may be one record as a whole."""
_MOST_BORROWED = 100
_MOST_SPARSE_CELLS = 5_000_000

Steps = Iterable[tuple[str | None, int | None]]
"""The way to a value: keys, each with an index if it names a list. The top has no key."""


class Entry(NamedTuple):
    """A member of the list at `keys`. Last of all comes, with no keys, the document without those lists."""

    keys: Keys | None
    number: int
    value: Tree
    key: str | None = None
    """Set where the list is an object whose keys are the members' own."""


@dataclass(frozen=True)
class Syntax:
    name_of: Callable[[str], str]
    """What a header calls a key."""
    path_of: Callable[[Steps], str]


@dataclass
class _List:
    outline: Outline = field(default_factory=Outline)
    entries: list[Entry] = field(default_factory=list)
    """All of them, in a small document."""
    count: int = 0
    is_keyed: bool = False

    @property
    def is_table(self) -> bool:
        return bool(self.outline.parts) or self.outline.is_list or len(self.entries) < self.count


def nested_sheets(walk: Callable[[], Iterator[Entry]], syntax: Syntax, header: int | None) -> Iterator[Sheet]:
    lists, rest = _survey(walk())
    for keys, own in list(lists.items()):
        if keys and not own.is_table:
            rest = _with(rest, keys, [entry.value for entry in lists.pop(keys).entries])
    outline = Outline()
    outline.learn(rest)
    around = [(leaf, cell) for leaf, cell in zip(outline.leaves(), outline.cells(rest), strict=True) if cell]
    sheets = [
        sheet
        for keys, own in lists.items()
        for sheet in _ListReader(keys, own, walk, syntax).sheets(around[:_MOST_BORROWED], header)
    ]
    is_small = all(len(own.entries) == own.count for own in lists.values())
    if not around or (sheets and (not is_small or all(_is_envelope(leaf, syntax) for leaf, _ in around))):
        yield from sheets
        return
    for keys, own in lists.items():
        rest = _with(rest, keys, [entry.value for entry in own.entries])
    whole = _whole_sheet(rest, syntax)
    yield from (replace(sheet, related=frozenset({whole.name})) for sheet in sheets)
    yield replace(whole, related=frozenset(sheet.name for sheet in sheets))


def _survey(entries: Iterator[Entry]) -> tuple[dict[Keys, _List], Tree]:
    lists: dict[Keys, _List] = {}
    for total, entry in enumerate(entries):
        if entry.keys is None:
            return lists, entry.value
        if entry.keys not in lists and len(lists) == MAX_SHEETS:
            raise SourceError(Cause.TOO_LARGE, f"it holds more than {MAX_SHEETS:,} lists")
        own = lists.get(entry.keys) or lists.setdefault(entry.keys, _List(is_keyed=entry.key is not None))
        own.count += 1
        if not isinstance(entry.value, Aside):
            own.outline.learn(entry.value)
        if total < SMALL:
            own.entries.append(entry)
    return lists, None


def _with(tree: Tree, keys: Keys, value: Tree) -> Tree:
    if not keys:
        return value
    parts = tree if isinstance(tree, dict) else {}
    return parts | {keys[0]: _with(parts.get(keys[0]), keys[1:], value)}


def _is_envelope(leaf: Leaf, syntax: Syntax) -> bool:
    """Whether a value speaks of the delivery, as `total_count` and all under `meta` do."""
    names = (syntax.name_of(key).lower().strip("@$_").replace("-", "_").split("_") for key in leaf.keys)
    return any(words("envelope keys").issuperset(name) for name in names)


def sheet_of(
    name: str, columns: Iterable[Column], rows: Iterable[Row], locate: Callable[[Row, int, Member], str]
) -> Sheet:
    """A sheet whose source names its columns, but has no header to print."""
    given = list(columns)
    check_width(len(given))
    headers = distinct(column.header for column in given)
    own = tuple(replace(column, header=header) for column, header in zip(given, headers, strict=True))
    return Sheet(name, own, rows, [Row(0, headers)], locate)


def _whole_sheet(tree: Tree, syntax: Syntax) -> Sheet:
    """What only wraps the record is left out of the headers, so that they are those of a list of such records."""
    wrappers: list[str] = []
    while isinstance(tree, dict) and len(tree) == 1 and isinstance(inner := next(iter(tree.values())), dict):
        wrappers, tree = [*wrappers, *tree], inner
    outline = Outline()
    outline.learn(tree)
    leaves = list(outline.leaves())

    def locate(row: Row, column: int, member: Member) -> str:
        return syntax.path_of([*((key, None) for key in wrappers), *leaves[column].steps(member)])

    name = syntax.name_of(wrappers[-1]) if wrappers else ""
    return sheet_of(name, (leaf.column(syntax.name_of) for leaf in leaves), [Row(1, outline.cells(tree))], locate)


class _ListReader:
    def __init__(self, keys: Keys, own: _List, walk: Callable[[], Iterator[Entry]], syntax: Syntax) -> None:
        self._keys, self._list, self._walk, self._syntax = keys, own, walk, syntax
        self._name = syntax.name_of(keys[-1]) if keys else ""

    def sheets(self, around: list[tuple[Leaf, str]], header: int | None) -> Iterator[Sheet]:
        outline = self._list.outline
        if outline.is_list and not outline.parts:
            numbers = range(MAX_COLUMNS if outline.has_fractions else 0)
            yield from grid_sheets(Grid(self._name, Rows(self._grid_rows), self._grid_address, numbers), header)
        elif outline.parts or outline.has_text or any(isinstance(one.value, Aside) for one in self._list.entries):
            yield self._sheet(around)

    def _entries(self) -> Iterable[Entry]:
        is_held = len(self._list.entries) == self._list.count
        return self._list.entries if is_held else (entry for entry in self._walk() if entry.keys == self._keys)

    def _steps(self, number: int, key: str | None = None) -> list[tuple[str | None, int | None]]:
        *outer, last = self._keys or (None,)
        own = [(last, number - 1)] if key is None else [(last, None), (key, None)]
        return [*((one, None) for one in outer), *own]

    def _sheet(self, around: list[tuple[Leaf, str]]) -> Sheet:
        outline, name_of, is_keyed = self._list.outline, self._syntax.name_of, self._list.is_keyed
        own = [*[Leaf((), (), False)] * is_keyed, *outline.leaves()]
        if len(own) * self._list.count > max(_MOST_SPARSE_CELLS, 100 * outline.all_texts()):
            detail = f"its records have {len(own):,} different keys between them, and each under a hundredth of those"
            raise SourceError(Cause.TOO_LARGE, detail)
        columns = [leaf.column(name_of) for leaf in own]
        if own and not own[0].keys:
            name = "key" if is_keyed else self._name or "value"
            columns[0] = replace(columns[0], header=name, path=(name,))
        columns += [leaf.column(name_of, is_borrowed=True) for leaf, _ in around]
        borrowed = [cell for _, cell in around]

        def rows() -> Iterator[Row]:
            for _, number, value, key in self._entries():
                if isinstance(value, Aside):
                    yield value
                elif any(cells := outline.cells(value)):
                    yield Row(number, ([] if key is None else [cell_of(key)]) + cells + borrowed)

        def locate(row: Row, column: int, member: Member) -> str:
            if column >= len(own) and around:
                return self._syntax.path_of(around[column - len(own)][0].steps(member))
            inner = own[column].steps(member) if own and not isinstance(row, Aside) else ()
            return self._syntax.path_of([*self._steps(row.number, row.cells[0] if is_keyed else None), *inner])

        return sheet_of(self._name, columns, Rows(rows), locate)

    def _grid_rows(self) -> Iterator[Row]:
        """A list of lists is a table like any other."""
        for _, number, value, _ in self._entries():
            if isinstance(value, Aside):
                yield value
            elif any(cells := row_cells(value)):
                yield Row(number, cells)

    def _grid_address(self, number: int, column: int) -> str:
        return self._syntax.path_of([*self._steps(number), (None, column)])
