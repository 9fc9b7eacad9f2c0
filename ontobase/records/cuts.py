"""The ways to cut a sequence of units into runs, for records that no one element wraps."""

from collections import Counter
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from ontobase.document.model import Kind
from ontobase.document.units import Unit
from ontobase.recognize.targets import Target
from ontobase.records.fit import Profile, disagree

_MOST_SHAPES = 5
_MOST_LEADS = 4
_LONGEST_INTERVAL = 6


class Cut(NamedTuple):
    name: str
    runs: list[tuple[int, int]]
    """The index of each run's first unit, and of the one after its last."""
    is_marked: bool
    """Whether a reader of the page would see these boundaries."""


def cuts(units: list[Unit], profiles: list[Profile]) -> Iterator[Cut]:
    seen = set()
    for cut in (
        *_at_gaps(units, profiles),
        *_at_shapes(units),
        *_at_intervals(units, profiles),
        *_at_repeats(units, profiles),
    ):
        if _ends_in_footer(cut.runs, units, profiles):
            cut.runs.pop()
        key = tuple(cut.runs)
        # A cut that only hands the last item what follows the list joins nothing.
        if (
            len(key) > 1
            and key not in seen
            and any(stop - start > 1 for start, stop in key[: -1 if len(key) > 2 else None])
        ):
            seen.add(key)
            if (cut.is_marked and cut.name != "rhythm") or not _is_rotated(cut.runs, profiles):
                yield cut


def _ends_in_footer(runs: list[tuple[int, int]], units: list[Unit], profiles: list[Profile]) -> bool:
    """Whether the last run alone has no heading, and no more than one value."""
    if len(runs) < 4 or units[runs[-1][0]].opens:
        return False
    held = {target for profile in profiles[slice(*runs[-1])] for target in profile}
    return len(held) < 2 and all(units[start].opens for start, _ in runs[:-1])


def _is_rotated(runs: list[tuple[int, int]], profiles: list[Profile]) -> bool:
    """Whether each run ends with the start of the next record: what stands before the first, the last one lacks."""
    first, last = runs[0], runs[-1]
    before, inside, closing = (
        {target for profile in profiles[start:stop] for target in profile}
        for start, stop in ((max(0, 2 * first[0] - first[1] + 1), first[0]), (first[0], last[0]), last)
    )
    return bool(before) and before.isdisjoint(closing) and not before.isdisjoint(inside)


def _at_gaps(units: list[Unit], profiles: list[Profile]) -> Iterator[Cut]:
    for name, least in (("rule", 2), ("blank", 1)):
        starts = [index for index, unit in enumerate(units) if unit.gap >= least or not index]
        # Where rules part the records, a few more blank lines are only gaps inside them.
        rules = sum(units[index].gap > least for index in starts)
        if len(starts) > 1 and not (rules > 1 and len(starts) < 2 * rules):
            # The first run starts as the second does, and not with the heading above them all.
            first_value = next((index for index in range(starts[1]) if profiles[index]), 0)
            alike = [index for index in range(first_value + 1) if _look(units[index]) == _look(units[starts[1]])]
            starts[0] = alike[0] if alike and not units[starts[1]].opens else max(alike, default=0)
            yield Cut(name, list(pairwise([*starts, len(units)])), True)


def _at_intervals(units: list[Unit], profiles: list[Profile]) -> Iterator[Cut]:
    """Runs of a fixed number of like units, if each target keeps its place in them."""
    first = next((index for index, unit in enumerate(units) if unit.shape == units[-1].shape), 0)
    if any(unit.shape != units[-1].shape for unit in units[first:]):
        return
    places = [(target, index) for index, profile in enumerate(profiles) for target in profile if target.most == 1]
    for size in range(2, min(_LONGEST_INTERVAL, (len(units) - first) // 2) + 1):
        start = first + (len(units) - first) % size
        if start - first < 2 and _keep_their_places(places, size):
            yield Cut("rhythm", list(pairwise(range(start, len(units) + 1, size))), True)
            return


def _keep_their_places(places: list[tuple[Target, int]], size: int) -> bool:
    offsets: dict[Target, int] = {}
    return all(offsets.setdefault(target, index % size) == index % size for target, index in places)


def _look(unit: Unit) -> str:
    block = unit.block
    if block and block.kind is Kind.ROW:
        first = block.children[0]
        return f"tr{len(block.children)}{block.names}{first.names}{'!' * unit.opens}"
    return unit.shape + "!" * unit.opens


def _at_shapes(units: list[Unit]) -> Iterator[Cut]:
    """A run starts at each unit of one look, such as each `h3`, and ends early at a heading of a higher rank."""
    by_look: dict[str, list[int]] = {}
    for index, unit in enumerate(units):
        by_look.setdefault(_look(unit), []).append(index)
    repeated = [(look, starts) for look, starts in by_look.items() if 1 < len(starts) < len(units)]
    for _, starts in sorted(repeated, key=lambda item: (not item[0].endswith("!"), -len(item[1])))[:_MOST_SHAPES]:
        opener = units[starts[0]]
        if opener.shape == "tr" and not opener.opens and len(starts) > 0.7 * len(units):
            continue  # These are the rows of a plain table.
        runs = [(start, _run_end(units, start, stop)) for start, stop in pairwise([*starts, len(units)])]
        is_steady = len({stop - start for start, stop in pairwise(starts)}) == 1 and starts[0] < 2
        yield Cut(opener.shape + "+", _last_capped(units, runs), opener.opens or is_steady)


def _run_end(units: list[Unit], start: int, stop: int) -> int:
    opener = units[start].block
    rank = opener.tag if opener and opener.kind is Kind.HEADING else "h3" if units[start].opens else "h2"
    tag = opener.tag if opener else ""
    for index in range(start + 1, stop):
        block = units[index].block
        # A heading with nothing under it heads the next runs.
        if block and block.kind is Kind.HEADING and (block.tag < rank or (index == stop - 1 and block.tag != tag)):
            return index
    return stop


def _last_capped(units: list[Unit], runs: list[tuple[int, int]]) -> list[tuple[int, int]]:
    """Nothing ends the last run, so it must stay like the others, lest it swallow a footer."""
    others = runs[1:-1] or runs[:-1]  # The first may hold a preamble.
    longest = max(stop - start for start, stop in runs[:-1])
    widest_gap = max((units[index].gap for start, stop in others for index in range(start + 1, stop)), default=0)
    start, stop = runs[-1]
    stop = min(stop, start + longest + (len(runs) < 4) * 2)
    return [*runs[:-1], (start, next((at for at in range(start + 1, stop) if units[at].gap > widest_gap), stop))]


def _at_repeats(units: list[Unit], profiles: list[Profile]) -> Iterator[Cut]:
    """Counts find the records: one ends where a single-valued property comes again."""
    holding = [index for index, profile in enumerate(profiles) if profile]
    held = Counter(target for index in holding for target in profiles[index] if target.most == 1)
    leads = [target for target, count in held.items() if count > 1][:_MOST_LEADS]
    proposals = [[index for index in holding if lead in profiles[index]] for lead in leads]
    starts: list[int] = []
    current: Profile = {}
    for index in holding:
        if not starts or any(
            t.most == 1 and t in current and disagree(best, current[t]) for t, best in profiles[index].items()
        ):
            starts.append(index)
            current = {}
        current = profiles[index] | current
    for firsts in dict.fromkeys(map(tuple, (starts, *proposals))):
        if len(firsts) > 1:
            yield _around(firsts, holding, units)


def _around(firsts: tuple[int, ...], holding: list[int], units: list[Unit]) -> Cut:
    """Runs from each of the first units with values. Those without are shared out as at the list's ends."""
    count = len(units)
    before = dict(zip(holding[1:], holding, strict=False))
    gaps = [first - before[first] - 1 for first in firsts[1:]]
    lead = min(firsts[0], *gaps)
    if count - 1 - holding[-1] == min(gaps) and firsts[0] != min(gaps):
        lead = 0
    runs = list(pairwise([*(first - lead for first in firsts), count]))
    is_steady = len(set(gaps)) == 1 and 0 < gaps[0] <= firsts[0] + count - 1 - holding[-1]
    return Cut("rhythm" if is_steady else "repeat", _last_capped(units, runs), is_steady)
