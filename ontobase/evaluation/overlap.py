"""Rows paired one to one with columns, so that the pairs have most values in common.

This is the Hungarian method, but `similarity.assignment` would need a table of every row with every column. Here a
row's rare values usually name its partner. Where they do not, the columns are handled in sets, as the bits of an
integer: gains are small whole numbers, so a few sets hold all that a row gains with any column.
"""

from collections import defaultdict
from heapq import heappop, heappush
from math import inf
from typing import NamedTuple

Row = list[frozenset[int]]
"""For each of its values, the columns that have it."""

_Levels = dict[int, int]
"""Disjoint sets of columns, by a number that their members share."""

_RARE = 8
_STEPS = 100_000
"""For all searches together, and two more for each row. After that, a row takes the best column that is still free.

Only among ten thousand like rows, of which thousands are wrong, do the chains of moves grow so long.
"""


def most_in_common(rows: list[Row], width: int) -> dict[int, int]:
    """The column of each row that gets one. Of equal columns the first is taken, which keeps like rows in order."""
    owners: dict[int, int] = {}
    undecided = []
    for number, row in enumerate(rows):
        if (column := next((one for one in _favourites(row) if one not in owners), None)) is not None:
            owners[column] = number
        elif row:
            undecided.append(number)
    if undecided:
        market = _Market(rows, width, owners)
        # The best agreements come first, as they are the least likely to be moved again.
        unplaced = [(-gain, number) for number in undecided if (gain := market.offer(number))]
        for _, number in sorted(unplaced):
            market.place(number)
    return {row: column for column, row in owners.items()}


def _favourites(row: Row) -> list[int]:
    """The columns that agree most, if its rare values show them. Those that lack these have only the rest."""
    counts: dict[int, int] = {}
    for tried, holders in enumerate(sorted(row, key=len), 1):
        if len(holders) > _RARE:
            break
        counts |= {column: sum(column in own for own in row) for column in holders if column not in counts}
        if (most := max(counts.values())) > len(row) - tried:
            return sorted(column for column, count in counts.items() if count == most)
    return []


class _End(NamedTuple):
    """How a chain of moves ends: a row takes a free column, or goes without one."""

    loss: float
    row: int
    column: int | None


class _Market:
    """A column that several rows want has a price. Each row holds the column where its gain less the price is best."""

    def __init__(self, rows: list[Row], width: int, owners: dict[int, int]) -> None:
        self._rows, self._owners = rows, owners
        self._columns = {row: column for column, row in owners.items()}
        self._free = _bits(frozenset(range(width)).difference(owners))
        self._by_discount: _Levels = {0: (1 << width) - 1}
        self._steps = _STEPS + 2 * len(rows)
        self._common: dict[frozenset[int], int] = {}

    def offer(self, row: int) -> int:
        """Give a row one of its best columns if one is free. Otherwise, return what it would gain there."""
        profits = self._profits(row)
        if free := profits[best := max(profits)] & self._free:
            self._move(_End(0, row, _first(free)), {})
            return 0
        return best

    def place(self, row: int) -> None:
        """Give a row a column, and move other rows along the chain that loses least."""
        end, passed = self._search(row)
        rises = defaultdict[int, list[int]](list)
        for one, (loss, _) in passed.items():
            rises[int(end.loss) - loss].append(one)
        for rise in filter(None, rises):
            self._by_discount = _shifted(self._by_discount, _bits(frozenset(rises[rise])), -rise)
        self._move(end, passed)

    def _move(self, end: _End, passed: dict[int, tuple[int, int]]) -> None:
        _, row, column = end
        if column is not None:
            self._free ^= 1 << column
        while True:
            left = self._columns.pop(row, None)
            if column is not None:
                self._owners[column], self._columns[row] = row, column
            if left is None:
                return
            row, column = passed[left][1], left

    def _search(self, row: int) -> tuple[_End, dict[int, tuple[int, int]]]:
        """Dijkstra's search. Each column that it passed has its loss, and the row that would move there."""
        queue: list[tuple[int, int, int, int]] = []
        passed: dict[int, tuple[int, int]] = {}
        queued, end, seen, loss = defaultdict[int, int](int), _End(inf, row, None), 0, 0
        while True:
            profits = self._profits(row)
            base = loss + max(profits, default=0)
            end = min(end, _End(base, row, None), key=lambda one: one.loss)
            for profit, columns in profits.items():
                if free := columns & self._free:
                    end = min(end, _End(base - profit, row, _first(free)), key=lambda one: one.loss)
                elif new := columns & ~queued[base - profit]:
                    queued[base - profit] |= new
                    heappush(queue, (base - profit, len(passed), row, new))
            while queue and not queue[0][-1] & ~seen:
                heappop(queue)
            if not queue or queue[0][0] >= end.loss or not self._steps:
                return end, passed
            self._steps -= 1
            loss, _, mover, columns = queue[0]
            column = _first(columns & ~seen)
            passed[column], seen, row = (loss, mover), seen | 1 << column, self._owners[column]

    def _profits(self, row: int) -> _Levels:
        levels = self._by_discount
        for holders in self._rows[row]:
            if len(holders) > _RARE and holders not in self._common:
                self._common[holders] = _bits(holders)
            levels = _shifted(levels, self._common.get(holders) or _bits(holders), 1)
        return {profit: columns for profit, columns in levels.items() if profit > 0}


def _shifted(levels: _Levels, columns: int, by: int) -> _Levels:
    shifted: _Levels = {}
    for level, members in levels.items():
        inside = members & columns
        for own, part in ((level + by, inside), (level, members ^ inside)):
            if part:
                shifted[own] = shifted[own] | part if own in shifted else part
    return shifted


def _bits(columns: frozenset[int]) -> int:
    octets = bytearray(max(columns, default=0) // 8 + 1)
    for column in columns:
        octets[column // 8] |= 1 << column % 8
    return int.from_bytes(octets, "little")


def _first(columns: int) -> int:
    return (columns & -columns).bit_length() - 1
