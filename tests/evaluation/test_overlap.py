"""The pairing of many rows, against the plain Hungarian method."""

import random

import pytest

from ontobase.evaluation import overlap
from ontobase.similarity.assignment import best_pairs


def rows_and_width(chance):
    kinds = [chance.choice([2, 3, 5, 30]) for _ in range(chance.randint(1, 5))]
    expected, found = ([[*map(chance.randrange, kinds)] for _ in range(chance.randint(1, 25))] for _ in range(2))
    rows = [
        [frozenset(column for column, other in enumerate(found) if other[at] == value) for at, value in enumerate(row)]
        for row in expected
    ]
    return [[*filter(None, row)] for row in rows], len(found)


@pytest.mark.parametrize("steps", [overlap._STEPS, 0])
def test_the_pairs_have_most_in_common_and_are_sound_even_if_the_search_is_cut_short(steps, monkeypatch):
    monkeypatch.setattr(overlap, "_STEPS", steps)
    for seed in range(120):
        rows, width = rows_and_width(random.Random(seed))
        gains = {(at, one): sum(one in own for own in row) for at, row in enumerate(rows) for one in range(width)}
        pairs = overlap.most_in_common(rows, width)
        assert len(set(pairs.values())) == len(pairs) and all(map(gains.get, pairs.items()))
        total, best = (sum(map(gains.get, one.items())) for one in (pairs, best_pairs(gains)))
        assert total == best if steps else 0.85 * best <= total <= best


def test_like_rows_keep_their_order():
    assert overlap.most_in_common([[frozenset(range(12))]] * 14, 12) == {at: at for at in range(12)}
