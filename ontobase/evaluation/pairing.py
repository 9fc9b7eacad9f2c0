"""Which extracted record stands for which gold record."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Sequence
from typing import TypeVar

from ontobase.evaluation.model import Fact
from ontobase.similarity.assignment import assign_rows

_Thing = TypeVar("_Thing")
_RARE = 3


def pair(
    expected: Sequence[_Thing], found: Sequence[_Thing], facts_of: Callable[[_Thing], Iterable[Fact]]
) -> list[tuple[_Thing | None, _Thing | None]]:
    """The pairs with the most equal values in all. What agrees with nothing is left beside None."""
    agreement = _Agreement([facts_of(one) for one in expected], [facts_of(one) for one in found])
    best = assign_rows(len(expected), agreement.width, agreement.of_row, agreement.favourites)
    partners = {row: column for row, column in best.items() if agreement.of_pair(row, column)}
    taken = set(partners.values())
    return [
        *((one, found[partners[row]] if row in partners else None) for row, one in enumerate(expected)),
        *((None, one) for column, one in enumerate(found) if column not in taken),
    ]


class _Agreement:
    """How many values of each row each column has. Empty columns are added, so that every row can have one."""

    def __init__(self, expected: list[Iterable[Fact]], found: list[Iterable[Fact]]) -> None:
        self.width = max(len(found), len(expected))
        holders: defaultdict[tuple[str, Hashable], set[int]] = defaultdict(set)
        for column, facts in enumerate(found):
            for fact in facts:
                for meaning in fact.meanings:
                    holders[fact.path, meaning].add(column)
        self._rows = [[[holders[one.path, meaning] for meaning in one.meanings] for one in own] for own in expected]
        """For each value of each row, the columns that have each of its meanings."""
        self._whole: dict[int, list[int]] = {}

    def of_pair(self, row: int, column: int) -> int:
        return sum(any(column in one for one in holders) for holders in self._rows[row])

    def of_row(self, row: int) -> list[int]:
        if row not in self._whole:
            self._whole[row] = counts = [0] * self.width
            for holders in self._rows[row]:
                for column in set[int]().union(*holders):
                    counts[column] += 1
        return self._whole[row]

    def favourites(self, row: int) -> list[int]:
        """The columns that agree most, if its rare values show them. Those that lack these have only the rest."""
        values = sorted(self._rows[row], key=lambda holders: sum(map(len, holders)))
        counts: dict[int, int] = {}
        for tried, holders in enumerate(values, 1):
            if len(counts) + sum(map(len, holders)) > _RARE + self.width // 20:
                break
            counts |= {column: self.of_pair(row, column) for column in set[int]().union(*holders) - counts.keys()}
            if (most := max(counts.values(), default=0)) > len(values) - tried:
                return sorted(column for column, count in counts.items() if count == most)
        return []
