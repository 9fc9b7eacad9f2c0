"""Nested values as rows: each path to a value is a column, and what is under a list shares one cell."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from ontobase.document.sheet import LIST_MARKS, Column, Member, cell_of
from ontobase.errors import Cause, SourceError
from ontobase.readers.data import check_width
from ontobase.values.model import spell

MAX_DEPTH = 64
OWN_TEXT = ""
"""The key of a value's own text, where it has parts too."""

Keys = tuple[str, ...]
Tree = Any
"""A dictionary or list of trees, a text, a `Numeral`, a boolean or None."""


class Numeral(str):
    """A number that the source stores as one."""


class Leaf(NamedTuple):
    keys: Keys
    lists: tuple[int, ...]
    holds_fractions: bool

    def column(self, name_of: Callable[[str], str], is_borrowed: bool = False) -> Column:
        path = tuple(" ".join(name_of(key).split()) for key in self.keys)
        header = cell_of(".".join(path)) or "value"
        return Column(header, path, None, self.lists, self.holds_fractions, is_borrowed)

    def steps(self, member: Member) -> Iterator[tuple[str, int | None]]:
        """The keys that lead to an item, each with its index if it names a list."""
        indexes = dict(zip(self.lists, member, strict=False))
        return ((key, indexes.get(depth)) for depth, key in enumerate(self.keys, 1))


@dataclass
class Outline:
    """All the shapes that the values in one place have had."""

    parts: dict[str, "Outline"] = field(default_factory=dict)
    is_list: bool = False
    has_text: bool = False
    has_fractions: bool = False
    texts: int = 0
    """How many it has had."""

    @property
    def _is_leaf(self) -> bool:
        """A key that is always null is a column too, so that a mapping still finds it."""
        return self.has_text or not self.parts

    def learn(self, value: Tree, depth: int = 0) -> None:
        if isinstance(value, str | bool):
            self.has_text = True
            self.texts += 1
            self.has_fractions |= type(value) is Numeral and "." in value
        elif depth >= MAX_DEPTH:
            raise too_deep()
        elif isinstance(value, list):
            self.is_list = True
            for item in value:
                self.learn(item, depth + 1)
        elif isinstance(value, dict):
            for key, item in value.items():
                (self if key == OWN_TEXT else self.parts.get(key) or self._add(key)).learn(item, depth + 1)

    def all_texts(self) -> int:
        return self.texts + sum(part.all_texts() for part in self.parts.values())

    def _add(self, key: str) -> "Outline":
        check_width(len(self.parts) + 1)
        return self.parts.setdefault(key, Outline())

    def leaves(self, keys: Keys = (), lists: tuple[int, ...] = ()) -> Iterator[Leaf]:
        lists = (*lists, len(keys)) if self.is_list else lists
        if self._is_leaf:
            yield Leaf(keys, lists, self.has_fractions)
        for key, part in self.parts.items():
            yield from part.leaves((*keys, key), lists)

    def cells(self, value: Tree, level: int = 0) -> list[str]:
        """One for each leaf."""
        if not self.is_list:
            is_plain = isinstance(value, str) and not self.parts
            return [cell_of(str(value))] if is_plain else self._member_cells(value, level)
        mark = LIST_MARKS[min(level, len(LIST_MARKS) - 1)]
        rows = [self._member_cells(member, level + 1) for member in list(_flat(value)) or [None]]
        return [mark.join(column) if any(column) else "" for column in zip(*rows, strict=True)]

    def _member_cells(self, value: Tree, level: int) -> list[str]:
        parts = value if isinstance(value, dict) else {OWN_TEXT: value}
        own = parts.get(OWN_TEXT)
        cells = [cell_of(spell(own)) if isinstance(own, str | bool) else ""] if self._is_leaf else []
        for key, part in self.parts.items():
            cells += part.cells(parts.get(key), level)
        return cells


def row_cells(row: Tree) -> list[str]:
    """Those of a list that is a row of a table."""
    cell = Outline(is_list=True)
    return [re.sub(f"[{LIST_MARKS}]+", "; ", cell.cells(item)[0]) for item in (row if isinstance(row, list) else [row])]


def _flat(value: Tree) -> Iterator[Tree]:
    if isinstance(value, list):
        for item in value:
            yield from _flat(item)
    else:
        yield value


def too_deep() -> SourceError:
    return SourceError(Cause.TOO_DEEP, f"it nests deeper than {MAX_DEPTH} levels")
