"""Which extracted record stands for which gold record."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Sequence
from functools import cache
from typing import TypeVar

from ontobase.evaluation.model import Fact
from ontobase.evaluation.overlap import Row, most_in_common

_Thing = TypeVar("_Thing")


def pair(
    expected: Sequence[_Thing], found: Sequence[_Thing], facts_of: Callable[[_Thing], Iterable[Fact]]
) -> list[tuple[_Thing | None, _Thing | None]]:
    """The pairs with the most equal values in all. What agrees with nothing is left beside None."""
    partners = most_in_common(_rows(map(facts_of, expected), map(facts_of, found)), len(found))
    taken = set(partners.values())
    return [
        *((one, found[partners[row]] if row in partners else None) for row, one in enumerate(expected)),
        *((None, one) for column, one in enumerate(found) if column not in taken),
    ]


def _rows(expected: Iterable[Iterable[Fact]], found: Iterable[Iterable[Fact]]) -> list[Row]:
    columns: defaultdict[tuple[str, Hashable], list[int]] = defaultdict(list)
    for column, facts in enumerate(found):
        for fact in facts:
            for meaning in fact.meanings:
                columns[fact.path, meaning].append(column)

    @cache
    def holders(path: str, meanings: frozenset[Hashable]) -> frozenset[int]:
        return frozenset().union(*(columns.get((path, meaning), ()) for meaning in meanings))

    return [[own for fact in facts if (own := holders(fact.path, fact.meanings))] for facts in expected]
