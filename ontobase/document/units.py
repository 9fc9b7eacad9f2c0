"""A block as a sequence of units: its child blocks, and the loose lines between them."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache

from ontobase.document.model import Block, Cell, Document, Kind, Trait

_VARYING_NAME = re.compile(r"\d|odd|even|first|last|alt|active|current|selected|featured", re.IGNORECASE)
_BLANK, _RULE = 1, 2
_INLINE, _TERM, _UNNAMED = Kind.INLINE, Kind.TERM, (Kind.ROW, Kind.ITEM)


@dataclass(slots=True, eq=False)
class Unit:
    start: int
    end: int
    line: int
    block: Block | None
    shape: str
    """Equal for units that look alike."""
    gap: int = 0
    """What sets it off from the unit before: nothing, a blank line or, strongest, a rule."""
    opens: bool = False
    """Whether it looks like the start of something: a heading, a term, a line in bold."""


@lru_cache(maxsize=8192)
def steady_names(names: str) -> tuple[str, ...]:
    """The class names that say what a block is, without those for its state or place in a list."""
    return tuple(filter(_is_steady, names.split()))


@lru_cache(maxsize=8192)
def _is_steady(name: str) -> bool:
    return not _VARYING_NAME.search(name)


def units_of(document: Document, container: Block) -> list[Unit]:
    children = list(_whole_children(container))
    common = Counter([name for child in children if child.names for name in steady_names(child.names)])
    units: list[Unit] = []
    line = container.first
    for child in children:
        if child.first >= line:
            if child.first > line:
                units += _loose_lines(document, line, child.first)
            units.append(_unit(document, child.first, child.last, child, _shape(child, common)))
            line = child.last + 1
    return units + _loose_lines(document, line, container.last + 1)


def _whole_children(container: Block) -> Iterator[Block]:
    """Inline markup that runs over several lines, as `font` does, hides what is in it and groups nothing."""
    for child in container.children:
        if child.kind is not _INLINE:
            yield child
        elif child.first < child.last or child.children:
            is_card = child.first < child.last and (child.names or child.traits & Trait.LINK or "-" in child.tag)
            yield from (child,) if is_card else _whole_children(child)


def _shape(block: Block, common: Counter[str]) -> str:
    if not block.names or block.kind in _UNNAMED or isinstance(block, Cell):
        return block.tag
    return f"{block.tag}.{max(steady_names(block.names), key=common.__getitem__, default='')}".rstrip(".")


def _loose_lines(document: Document, first: int, stop: int) -> list[Unit]:
    return [_unit(document, line, line, None, "line") for line in range(first, stop) if document.lines[line]]


def _unit(document: Document, first: int, last: int, block: Block | None, shape: str) -> Unit:
    gap = _RULE if first in document.ruled else _BLANK if first and not document.lines[first - 1] else 0
    opens = bool(document.owners[first].traits & (Trait.HEADING | Trait.BOLD)) or (block and block.kind) is _TERM
    return Unit(
        document.starts[first], document.starts[last] + len(document.lines[last]), first, block, shape, gap, opens
    )
