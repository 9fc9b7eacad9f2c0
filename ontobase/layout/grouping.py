"""The ways in which every kind of page groups what is on it: into stretches, levels, stacks and columns."""

from bisect import bisect_left
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import TYPE_CHECKING, TypeVar

if TYPE_CHECKING:
    from ontobase.layout.lines import Line

_Thing = TypeVar("_Thing")
_MOST_NEIGHBOURS = 200


def merged(spans: Iterable[tuple[float, float]], gap: float = 0) -> list[tuple[float, float]]:
    """The stretches that they cover, in order. One goes on over a gap of that size."""
    found: list[tuple[float, float]] = []
    for start, end in sorted(spans):
        if found and start <= found[-1][1] + gap:
            found[-1] = found[-1][0], max(end, found[-1][1])
        else:
            found.append((start, end))
    return found


def in_levels(things: Iterable[_Thing], joins: Callable[[list[_Thing], _Thing], bool]) -> list[list[_Thing]]:
    """Things that come from the top. Each joins the level before it, or begins the next."""
    levels: list[list[_Thing]] = []
    for thing in things:
        if levels and joins(levels[-1], thing):
            levels[-1].append(thing)
        else:
            levels.append([thing])
    return levels


def stacks_of(lines: "Iterable[Line]", gap: float, is_over: "Callable[[Line, Line], bool]") -> "list[list[Line]]":
    """A line joins the one over it, at most `gap` font sizes away, if neither has another such neighbour."""
    lines = sorted(lines, key=lambda one: one.top)
    tops = [line.top for line in lines]
    under: dict[Line, int] = {}
    over: dict[Line, list[Line]] = {}
    for line in lines:
        first, last = bisect_left(tops, line.top + line.size / 2), bisect_left(tops, line.bottom + gap * line.size)
        for other in lines[first : min(last, first + _MOST_NEIGHBOURS)]:
            if is_over(line, other):
                under[line] = under.get(line, 0) + 1
                over.setdefault(other, []).append(line)
    stacks: dict[Line, list[Line]] = {}
    for line in lines:
        above = over.get(line, ())
        stacks[line] = stacks[above[0]] if len(above) == 1 and under[above[0]] == 1 else []
        stacks[line].append(line)
    return [stack for line, stack in stacks.items() if stack[0] is line]


def by_columns(things: Sequence[_Thing], is_over: Callable[[_Thing, _Thing], bool]) -> Iterator[_Thing]:
    """Of things that come from the left, always the first that has nothing unread above it."""
    waiting = {thing: {one for one in things if is_over(one, thing)} for thing in things}
    while waiting:
        first = next(thing for thing, above in waiting.items() if not above)
        yield first
        del waiting[first]
        for above in waiting.values():
            above.discard(first)
