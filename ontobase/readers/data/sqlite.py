"""SQLite, opened read-only. A table's rows carry the rows that they refer to, and those that refer to them."""

import re
import sqlite3
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass, field, replace
from functools import lru_cache, partial
from itertools import groupby
from pathlib import Path
from typing import Any, NamedTuple

from ontobase.document.sheet import SAMPLED_FROM, Column, ForeignKey, Member, Row, Rows, Sheet
from ontobase.errors import Cause, SourceError
from ontobase.readers.data import Dialect
from ontobase.readers.data.nested import sheet_of
from ontobase.readers.data.tree import OWN_TEXT, Leaf, Outline, Tree
from ontobase.readers.data.worksheet import stored_text
from ontobase.sources import Source

MAX_CHILDREN = 1000
"""Where a row has more, its table only classifies the other, as countries do addresses, and gets no list of them."""
_MAX_STEPS = 2
_KEY_ENDING = re.compile(r"(?<=\w)(?:_(?i:id|code|key|no|ref|fk)|(?<=[a-z])I[dD])$")


class _Reference(NamedTuple):
    child: str
    child_columns: tuple[str, ...]
    parent: str
    parent_columns: tuple[str, ...]


@dataclass
class _View:
    """A table, and what is reached from its rows."""

    table: str
    columns: list[str]
    links: dict[str, "_Link"] = field(default_factory=dict)

    def tables(self) -> set[str]:
        return {self.table}.union(*(link.view.tables() for link in self.links.values()))

    def outline(self, is_list: bool = False) -> Outline:
        parts = {name: Outline(has_text=True) for name in self.columns}
        for name, link in self.links.items():
            parts[name] = replace(link.view.outline(link.is_list), has_text=name in self.columns)
        return Outline(parts, is_list)


class _Link(NamedTuple):
    own_columns: tuple[str, ...]
    view: _View
    other_columns: tuple[str, ...]
    is_list: bool


def _quoted(name: str) -> str:
    return '"' + name.replace('"', '""') + '"'


@contextmanager
def _connected(source: Source) -> Iterator[sqlite3.Connection]:
    address = _address(source.path, source) if source.path else ":memory:"
    try:
        with closing(sqlite3.connect(address, uri=True, check_same_thread=False)) as connection:
            if not source.path:
                with source.open() as file:
                    content = bytearray(file.read())
                content[18:20] = b"\1\1"  # In memory there is no write-ahead log: see sqlite3_deserialize.
                connection.deserialize(content)
            connection.execute("PRAGMA trusted_schema = OFF")
            connection.text_factory = partial(bytes.decode, errors="replace")
            yield connection
    except (sqlite3.Error, UnicodeDecodeError) as error:  # Its message may quote damaged bytes.
        cause = Cause.LOCKED if "locked" in str(error) else Cause.DAMAGED
        raise SourceError(cause, f"it cannot be read as a SQLite database: {error}") from None


def _address(path: str, source: Source) -> str:
    """Even a reader would leave a write-ahead log beside a database that is set to have one, and has none now."""
    with source.open() as file:
        is_at_rest = file.read(19)[18:] == b"\2" and not Path(f"{Path(path).resolve()}-wal").exists()
    return f"{Path(path).absolute().as_uri()}?mode=ro" + "&immutable=1" * is_at_rest


def read_sqlite(source: Source, dialect: Dialect) -> Iterator[Sheet]:
    with _connected(source) as connection:
        schema = _Schema(connection)
        views = [schema.view(table) for table in schema.columns]
        for view in views:
            related = view.tables().union(other.table for other in views if view.table in other.tables())
            yield replace(_sheet(source, schema, view), related=frozenset(related - {view.table}))


class _Schema:
    """Views and virtual tables are passed over: reading them would run the file's own code."""

    def __init__(self, connection: sqlite3.Connection) -> None:
        self._connection = connection
        listed = (
            "SELECT name FROM sqlite_master WHERE type = 'table' AND rootpage AND name NOT LIKE 'sqlite!_%' ESCAPE '!'"
        )
        self.columns = {
            table: self._names("SELECT name FROM pragma_table_xinfo(?)", table) for table in self._names(listed)
        }
        self.references = [reference for table in self.columns for reference in self._references(table)]
        self._lists = [reference for reference in self.references if self._most_children(reference) <= MAX_CHILDREN]

    def _names(self, query: str, *arguments: str) -> list[str]:
        return [name for (name,) in self._connection.execute(query, arguments)]

    def _references(self, table: str) -> Iterator[_Reference]:
        query = 'SELECT id, "table", "from", "to" FROM pragma_foreign_key_list(?) ORDER BY id DESC, seq'
        tables = {name.lower(): name for name in self.columns}
        for _, parts in groupby(self._connection.execute(query, (table,)).fetchall(), lambda part: part[0]):
            _, (parent, *_), own, other = zip(*parts, strict=True)
            if parent := tables.get(parent.lower()):
                key = self._names("SELECT name FROM pragma_table_info(?) WHERE pk ORDER BY pk", parent)
                spelled = {name.lower(): name for name in self.columns[parent]}
                other = tuple(spelled.get(name.lower(), "") for name in (other if all(other) else key))
                if all(other) and len(other) == len(own):
                    yield _Reference(table, own, parent, other)

    def _most_children(self, reference: _Reference) -> int:
        names = list(map(_quoted, reference.child_columns))
        counts = f"SELECT count({names[0]}) AS n FROM {_quoted(reference.child)} GROUP BY {', '.join(names)}"
        return self._connection.execute(f"SELECT max(n) FROM ({counts})").fetchone()[0] or 0

    def holds_fractions(self, table: str, column: str) -> bool:
        first = f"SELECT {_quoted(column)} AS own FROM {_quoted(table)} LIMIT {SAMPLED_FROM}"
        query = f"SELECT 1 FROM ({first}) WHERE typeof(own) = 'real'"
        return self._connection.execute(query).fetchone() is not None

    def view(self, table: str, way: tuple[_Reference, ...] = ()) -> _View:
        """Lists are followed only from the top, and references from there and from what they lead to."""
        view = _View(table, self.columns[table])
        for one in self.references if len(way) < _MAX_STEPS else ():
            if one.child == table and one not in way:
                name = _KEY_ENDING.sub("", one.child_columns[0]) if len(one.child_columns) == 1 else one.parent
                is_free = name.lower() != "id" and (name not in view.columns or name in one.child_columns)
                link = _Link(one.child_columns, self.view(one.parent, (*way, one)), one.parent_columns, False)
                _add_link(view, name if is_free else one.parent, link)
            if one.parent == table and not way and one in self._lists:
                _add_link(
                    view, one.child, _Link(one.parent_columns, self.view(one.child, (one,)), one.child_columns, True)
                )
        return view


def _add_link(view: _View, name: str, link: _Link) -> None:
    while name in view.links or (name in view.columns and name not in link.own_columns):
        name += "_"
    view.links[name] = link


def _sheet(source: Source, schema: _Schema, view: _View) -> Sheet:
    outline = view.outline()
    leaves = list(outline.leaves())

    def rows() -> Iterator[Row]:
        with _connected(source) as connection:
            tree = _Fetcher(connection, view).tree
            query = f"SELECT {', '.join(map(_quoted, view.columns))} FROM {_quoted(view.table)} NOT INDEXED"
            for number, stored in enumerate(connection.execute(query), 1):
                if any(cells := outline.cells(tree(stored))):
                    yield Row(number, cells)

    def locate(row: Row, column: int, member: Member) -> str:
        steps = (key if index is None else f"{key}[{index + 1}]" for key, index in leaves[column].steps(member))
        return f"{view.table}[{row.number}].{'.'.join(steps)}"

    return sheet_of(view.table, (_column(schema, view, leaf) for leaf in leaves), Rows(rows), locate)


def _column(schema: _Schema, view: _View, leaf: Leaf) -> Column:
    *way, name = leaf.keys
    for step in way:
        view = view.links[step].view
    own = (one for one in schema.references if one.child == view.table and name in one.child_columns)
    key = next((ForeignKey(one.parent, one.parent_columns[one.child_columns.index(name)]) for one in own), None)
    column = leaf.column(str, is_borrowed=bool(way) and not leaf.lists)
    return replace(column, references=key, holds_fractions=schema.holds_fractions(view.table, name))


class _Fetcher:
    """Makes the stored rows of a view into trees."""

    def __init__(self, connection: sqlite3.Connection, view: _View) -> None:
        self._connection, self._view = connection, view
        self._finders = {name: self._finder(link) for name, link in view.links.items()}

    def tree(self, stored: tuple[Any, ...]) -> dict[str, Tree]:
        values = dict(zip(self._view.columns, stored, strict=True))
        tree = {name: _text(value) for name, value in values.items()}
        for name, link in self._view.links.items():
            found = self._finders[name](tuple(values[column] for column in link.own_columns))
            tree[name] = found if link.is_list else {OWN_TEXT: tree.get(name)} | (found[0] if found else {})
        return tree

    def _finder(self, link: _Link) -> Callable[[tuple[Any, ...]], list[dict[str, Tree]]]:
        inner, table = _Fetcher(self._connection, link.view), _quoted(link.view.table)
        columns, keys = (", ".join(map(_quoted, names)) for names in (link.view.columns, link.other_columns))
        condition = f"({keys}) = ({', '.join('?' * len(link.other_columns))})"
        plan = self._connection.execute(f"EXPLAIN QUERY PLAN SELECT * FROM {table} WHERE {condition}", link.own_columns)
        if any(step[-1].startswith("SCAN") for step in plan.fetchall()):
            # Without an index each look-up would read the whole table. The copy is not in the user's file.
            copy = f'"copy {id(inner)}"'
            self._connection.execute(f"CREATE TEMP TABLE {copy} AS SELECT {columns} FROM {table}")
            self._connection.execute(f'CREATE INDEX temp."index {id(inner)}" ON {copy} ({keys})')
            table = copy
        query = f"SELECT {columns} FROM {table} WHERE {condition}"

        @lru_cache(maxsize=0 if link.is_list else 10_000)
        def find(key: tuple[Any, ...]) -> list[dict[str, Tree]]:
            return [inner.tree(stored) for stored in self._connection.execute(query, key).fetchall()]

        return find


def _text(value: str | int | float | bytes | None) -> Tree:
    return stored_text(value) if isinstance(value, int | float) else value if isinstance(value, str) else None
