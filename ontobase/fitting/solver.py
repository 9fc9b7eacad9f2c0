"""The weights under which right options win: a conditional logit model, drawn towards where it starts."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

Strengths = Mapping[str, float]
"""Of an option's clues, by their names."""

_MOST_STEPS = 60
_SETTLED = 1e-3


class Choice(NamedTuple):
    """A decision among options, of which the one with the largest sum is taken. Doing nothing has no clues."""

    right: Sequence[Strengths]
    wrong: Sequence[Strengths]
    importance: float = 1.0


def yes_or_no(strengths: Strengths, is_yes: bool, importance: float = 1.0) -> Choice:
    return Choice([strengths], [{}], importance) if is_yes else Choice([{}], [strengths], importance)


def solve(choices: Sequence[Choice], start: Mapping[str, float], pull: float, noise: float = 0.0) -> dict[str, float]:
    """`pull` is the cost of a weight's squared distance from its start, in units of log-likelihood.

    `noise` is the chance that a label is wrong or out of any clue's reach: a choice that is lost by far is given up.
    """
    import numpy as np

    options = [option for choice in choices for option in (*choice.right, *choice.wrong)]
    names = sorted({name for option in options for name, strength in option.items() if strength})
    if not names:
        return dict(start)
    columns = {name: index for index, name in enumerate(names)}
    table = np.zeros((len(options), len(names)))
    for row, option in zip(table, options, strict=True):
        for name in option.keys() & columns.keys():
            row[columns[name]] = option[name]
    sizes = np.array([len(choice.right) + len(choice.wrong) for choice in choices])
    firsts = np.cumsum(sizes) - sizes
    is_right = np.arange(len(options)) < np.repeat(firsts + [len(choice.right) for choice in choices], sizes)
    importance = np.array([choice.importance for choice in choices])
    origin = np.array([start[name] for name in names], dtype=float)

    def measure(weights: np.ndarray) -> tuple[float, np.ndarray, np.ndarray]:
        """The cost, the chance of each option, and that of each choice's right options together."""
        sums = table @ weights
        odds = np.exp(sums - np.repeat(np.maximum.reduceat(sums, firsts), sizes))
        chances = odds / np.repeat(np.add.reduceat(odds, firsts), sizes)
        won = np.add.reduceat(chances * is_right, firsts) + 1e-300
        return pull / 2 * np.sum((weights - origin) ** 2) - importance @ np.log(won + noise), chances, won

    weights = origin
    for _ in range(_MOST_STEPS):
        # Newton's method, with the Fisher information for the curvature: it is positive where the cost is not convex.
        cost, chances, won = measure(weights)
        trust = np.repeat(importance * won / (won + noise), sizes)
        slope = table.T @ (trust * chances * (1 - is_right / np.repeat(won, sizes))) + pull * (weights - origin)
        centred = table - np.repeat(np.add.reduceat(table * chances[:, None], firsts), sizes, axis=0)
        curvature = centred.T @ (centred * (trust * chances)[:, None]) + pull * np.eye(len(names))
        step = np.linalg.solve(curvature, slope)
        while np.abs(step).max() > _SETTLED and measure(weights - step)[0] > cost:
            step /= 2
        if np.abs(step).max() <= _SETTLED:
            break
        weights = weights - step
    # Rounding keeps the result the same on machines whose last digits differ.
    return {**start, **{name: round(float(weight), 2) for name, weight in zip(names, weights, strict=True)}}
