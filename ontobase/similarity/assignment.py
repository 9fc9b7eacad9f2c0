"""Pairing things one to one, so that the pairs gain most in all."""

from collections.abc import Mapping, Sequence
from math import inf

from ontobase.similarity.grouping import groups


def best_pairs(gains: Mapping[tuple[int, int], float]) -> dict[int, int]:
    """Where only some pairs are possible. Rows and columns count from 0, and a pair that gains nothing is not made."""
    possible = {pair: gain for pair, gain in gains.items() if gain > 0}
    pairs: dict[int, int] = {}
    for members in groups((row, ~column) for row, column in possible):
        rows, columns = [one for one in members if one >= 0], [~one for one in reversed(members) if one < 0]
        columns += [-1] * (len(rows) - len(columns))
        table = [[possible.get((row, column), 0) for column in columns] for row in rows]
        pairs |= {rows[row]: columns[at] for row, at in best_assignment(table).items() if table[row][at]}
    return pairs


def best_assignment(gains: Sequence[Sequence[float]]) -> dict[int, int]:
    """A column for each row, with the largest sum: the Hungarian method, by shortest augmenting paths.

    Taking the best pair first would be shorter, but can take from a row the only partner that it has.
    """
    prices = [0.0] * len(gains[0]) if gains else []
    owners: dict[int, int] = {}
    for row in range(len(gains)):
        _augment(row, gains, prices, owners)
    return {row: column for column, row in owners.items()}


def _augment(new_row: int, gains: Sequence[Sequence[float]], prices: list[float], owners: dict[int, int]) -> None:
    """Give a row a column, and move other rows along the chain that loses least."""
    losses = dict.fromkeys(range(len(prices)), inf)
    settled: dict[int, float] = {}
    reached_from: dict[int, int | None] = {}
    own, column, base = gains[new_row], None, 0.0
    while True:
        for other, known in losses.items():
            if (loss := base + prices[other] - own[other]) < known:
                losses[other], reached_from[other] = loss, column
        # Of equal columns the first free one wins, which keeps like rows in their order.
        column = min(losses, key=lambda other: (losses[other], other in owners))
        settled[column] = losses.pop(column)
        if column not in owners:
            break
        own = gains[owners[column]]
        base = settled[column] + own[column] - prices[column]
    for other, loss in settled.items():
        prices[other] += settled[column] - loss
    while (previous := reached_from[column]) is not None:
        owners[column], column = owners[previous], previous
    owners[column] = new_row
