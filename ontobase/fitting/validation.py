"""Fit, and measure the fit on what it did not see."""

from collections.abc import Callable, Mapping, Sequence
from math import sqrt
from statistics import pstdev
from typing import NamedTuple

from ontobase.evaluation.results import Score
from ontobase.fitting.solver import Choice, solve
from ontobase.ontology.weights import MAX_WEIGHT
from ontobase.recognize.clues import Weights

LEAST_SOURCES = 3
FOLDS = 5
_ROUNDS = 3
_PULL = 0.5
_NOISE = 0.01
_TRIFLE = 0.1


class Attempt(NamedTuple):
    """How some weights did on one source."""

    score: Score
    choices: list[Choice]


Attempts = Mapping[int, Attempt]
"""By the number of the source. Those that cannot be read are left out."""

Task = Callable[[Weights], Attempts]
"""Tries weights on all the sources: the pages of a site inform each other, so a fold alone would score lower."""


class Validated(NamedTuple):
    changed: Weights
    before: Score
    after: Score


def validated(task: Task, start: Weights, first: Attempts) -> Validated:
    """If cross-validation speaks for a fit, the weights are fitted to all sources. `first` were made with `start`."""
    before, after = [one.score for one in first.values()], _cross_validated(task, start, first)
    weights = _fitted(task, start, first, list(first))[0] if _is_better(before, after) else start
    changed = {name: weight for name, weight in weights.items() if weight != start[name]}
    return Validated(changed, total(before), total(after))


def _cross_validated(task: Task, start: Weights, first: Attempts) -> list[Score]:
    """The score of each source, with weights that were fitted to the other folds."""
    sources, scores = list(first), {}
    for fold in range(min(FOLDS, len(sources))):
        taught = [source for index, source in enumerate(sources) if index % FOLDS != fold]
        tried = _fitted(task, start, first, taught)[1]
        scores.update({source: tried[source].score for source in sources[fold::FOLDS]})
    return [scores[source] for source in sources]


def _fitted(task: Task, start: Weights, first: Attempts, taught: list[int]) -> tuple[Weights, Attempts]:
    """Weights for which only the labels of `taught` count, and how they do on all sources.

    New weights bring other candidates and regions to light, so the sources are read again, and teach again. The solver
    sees each decision alone, so of the rounds the one that really scores best is kept.
    """

    def f1(attempts: Attempts) -> float:
        return _f1(total([attempts[source].score for source in taught]))

    lost = {source: Attempt(Score(0, 0, one.score.expected), []) for source, one in first.items()}
    choices: list[Choice] = []
    weights, best, tried = start, first, first
    for done in range(1, _ROUNDS + 1):
        if f1(best) == 1:
            break
        choices += [choice for source in taught for choice in tried[source].choices]
        proposed = solved(choices, start, done)
        tried = {**lost, **task(proposed)}
        if f1(tried) > f1(best):
            weights, best = proposed, tried
    return weights, best


def solved(choices: Sequence[Choice], start: Weights, rounds: int = 1) -> Weights:
    """`rounds` is how often the choices hold each source."""
    return {
        name: max(-MAX_WEIGHT, min(MAX_WEIGHT, weight)) if abs(weight - start[name]) > _TRIFLE else start[name]
        for name, weight in solve(choices, start, _PULL * rounds, _NOISE).items()
    }


def total(scores: Sequence[Score]) -> Score:
    return Score(*(sum(getattr(one, count) for one in scores) for count in ("correct", "extracted", "expected")))


def _is_better(before: Sequence[Score], after: Sequence[Score]) -> bool:
    """Whether F1 rises by more than the jackknife's standard error, and still rises without any one source."""
    old, new = total(before), total(after)
    gains = [_f1(_less(new, mine)) - _f1(_less(old, theirs)) for theirs, mine in zip(before, after, strict=True)]
    return min(gains) > 0 and _f1(new) - _f1(old) > pstdev(gains) * sqrt(len(gains) - 1)


def _less(whole: Score, part: Score) -> Score:
    return Score(whole.correct - part.correct, whole.extracted - part.extracted, whole.expected - part.expected)


def _f1(score: Score) -> float:
    return 1.0 if score.f1 is None else score.f1
