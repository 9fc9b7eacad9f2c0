"""Tables that stand side by side show in their columns, which come again."""

from collections.abc import Sequence
from difflib import SequenceMatcher
from itertools import combinations
from statistics import fmean
from typing import NamedTuple

from ontobase.layout.registers.writing import digit_share

_MOST_TABLES = 4


class Contents(NamedTuple):
    heading: str
    texts: Sequence[str]


def table_starts(columns: Sequence[Contents]) -> list[int]:
    """The first column of each table."""
    fullest = max(len(one.texts) for one in columns)
    is_headed = any(one.heading for one in columns)
    # Marks in a margin make a column on one side only.
    telling = [at for at, one in enumerate(columns) if (one.heading if is_headed else 4 * len(one.texts) > fullest)]
    for count in range(_MOST_TABLES, 1, -1):
        size, rest = divmod(len(telling), count)
        if size > 1 and not rest and _repeat([columns[at] for at in telling], size):
            return [0, *telling[size::size]]
    return [0]


def _repeat(columns: Sequence[Contents], size: int) -> bool:
    pairs = list(zip(columns, columns[size:], strict=False))
    if columns[0].heading:
        return all(SequenceMatcher(None, a.heading[:200], b.heading[:200]).ratio() > 0.8 for a, b in pairs)
    # Columns that all hold figures come again too, so those of one table must differ.
    return all(_are_alike(*pair) for pair in pairs) and not all(_are_alike(*two) for two in combinations(columns, 2))


def _are_alike(one: Contents, other: Contents) -> bool:
    # The longer half, since ditto marks may be many on one side and few on the other.
    short, long = sorted(fmean(sorted(map(len, own.texts))[len(own.texts) // 2 :]) for own in (one, other))
    return abs(digit_share(one.texts) - digit_share(other.texts)) < 0.3 and long < 2 * short + 4 and long < 60
