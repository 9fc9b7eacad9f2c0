"""Fit, and measure the fit on what it did not see."""

from collections.abc import Callable, Mapping, Sequence
from math import sqrt
from statistics import pstdev
from typing import NamedTuple, TypeVar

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

_Case = TypeVar("_Case")


class Attempt(NamedTuple):
    """How some weights did on one source."""

    score: Score
    choices: list[Choice]


Attempts = Callable[[Weights, Sequence[_Case]], dict[_Case, Attempt]]
"""Tries weights on labelled sources. Those that cannot be read are left out."""


class Validated(NamedTuple):
    changed: Weights
    before: Score
    after: Score


def validated(attempt: Attempts[_Case], start: Weights, first: Mapping[_Case, Attempt]) -> Validated:
    """If cross-validation speaks for a fit, the weights are fitted to all sources. Otherwise none changes."""
    before, after = [one.score for one in first.values()], cross_validated(attempt, start, first)
    weights = fitted(attempt, start, first) if is_better(before, after) else start
    changed = {name: weight for name, weight in weights.items() if weight != start[name]}
    return Validated(changed, total(before), total(after))


def fitted(attempt: Attempts[_Case], start: Weights, first: Mapping[_Case, Attempt]) -> Weights:
    """`first` are the attempts with `start`.

    New weights bring other candidates and regions to light, so the sources are read again, and teach again. The solver
    sees each decision alone, so of the rounds the one that really scores best is kept.
    """
    choices: list[Choice] = []
    best, tried = start, first
    best_f1 = _f1(total([one.score for one in first.values()]))
    for done in range(1, _ROUNDS + 1):
        if best_f1 == 1:
            break
        choices += [choice for one in tried.values() for choice in one.choices]
        weights = solved(choices, start, done)
        tried = attempt(weights, list(first))
        if (f1 := _f1(total([one.score for one in tried.values()]))) > best_f1:
            best, best_f1 = weights, f1
    return best


def solved(choices: Sequence[Choice], start: Weights, rounds: int = 1) -> Weights:
    """`rounds` is how often the choices hold each source."""
    return {
        name: max(-MAX_WEIGHT, min(MAX_WEIGHT, weight)) if abs(weight - start[name]) > _TRIFLE else start[name]
        for name, weight in solve(choices, start, _PULL * rounds, _NOISE).items()
    }


def cross_validated(attempt: Attempts[_Case], start: Weights, first: Mapping[_Case, Attempt]) -> list[Score]:
    """The score of each source, with weights that were fitted to the other folds."""
    cases, scores = list(first), {}
    for fold in range(min(FOLDS, len(cases))):
        taught = {case: first[case] for index, case in enumerate(cases) if index % FOLDS != fold}
        weights, unseen = fitted(attempt, start, taught), cases[fold::FOLDS]
        tried = attempt(weights, unseen) if weights != start else {case: first[case] for case in unseen}
        scores.update({case: one.score for case, one in tried.items()})
    return [scores.get(case, Score(0, 0, first[case].score.expected)) for case in cases]


def total(scores: Sequence[Score]) -> Score:
    return Score(*(sum(getattr(one, count) for one in scores) for count in ("correct", "extracted", "expected")))


def is_better(before: Sequence[Score], after: Sequence[Score]) -> bool:
    """Whether F1 rises by more than the jackknife's standard error, and still rises without any one source."""
    old, new = total(before), total(after)
    gains = [_f1(_less(new, mine)) - _f1(_less(old, theirs)) for theirs, mine in zip(before, after, strict=True)]
    return min(gains) > 0 and _f1(new) - _f1(old) > pstdev(gains) * sqrt(len(gains) - 1)


def _less(whole: Score, part: Score) -> Score:
    return Score(whole.correct - part.correct, whole.extracted - part.extracted, whole.expected - part.expected)


def _f1(score: Score) -> float:
    return 1.0 if score.f1 is None else score.f1
