"""Which extracted record stands for which gold record."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Sequence
from typing import TypeVar

from ontobase.evaluation.model import Fact
from ontobase.similarity.assignment import best_assignment

_Thing = TypeVar("_Thing")


def pair(
    expected: Sequence[_Thing], found: Sequence[_Thing], facts_of: Callable[[_Thing], Iterable[Fact]]
) -> list[tuple[_Thing | None, _Thing | None]]:
    """The pairs with the most equal values in all. What agrees with nothing is left beside None."""
    agreement = _agreement([facts_of(one) for one in expected], [facts_of(one) for one in found])
    partners = {row: column for row, column in best_assignment(agreement).items() if agreement[row][column]}
    taken = set(partners.values())
    return [
        *((one, found[partners[row]] if row in partners else None) for row, one in enumerate(expected)),
        *((None, one) for column, one in enumerate(found) if column not in taken),
    ]


def _agreement(expected: list[Iterable[Fact]], found: list[Iterable[Fact]]) -> list[list[int]]:
    """How many values of each row each column has. Empty columns are added, so that every row can have one."""
    holders: defaultdict[tuple[str, Hashable], set[int]] = defaultdict(set)
    for column, facts in enumerate(found):
        for fact in facts:
            for meaning in fact.meanings:
                holders[fact.path, meaning].add(column)
    table = [[0] * max(len(found), len(expected)) for _ in expected]
    for row, facts in zip(table, expected, strict=True):
        for fact in facts:
            for column in set[int]().union(*(holders[fact.path, meaning] for meaning in fact.meanings)):
                row[column] += 1
    return table
