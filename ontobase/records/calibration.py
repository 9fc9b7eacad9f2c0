"""The chance that a chosen value is right.

A score says which candidate to take, but little of how safe that is: a high one beside a rival as high is a guess.
So confidence is a logistic model of its own. `scripts/fit_confidence.py` fits its table.
"""

from collections.abc import Iterator, Sequence
from math import exp
from operator import mul
from typing import NamedTuple

from ontobase.recognize.candidate import Candidate
from ontobase.recognize.clues import confidence
from ontobase.recognize.targets import Target
from ontobase.records.builder import Draft, RecordBuilder
from ontobase.records.fit import disagree

_CLEAR_LIST = 5
_CEILINGS = {"only the file's name": 0.3, "only in the file's properties": 0.4}
"""Set by hand. A title that no page shows is a guess, though it has no rival."""


class Signs(NamedTuple):
    """What bears on whether a value is right, each from 0 to 1."""

    base: float
    narrow_list: float
    """How near a list came to being read as one record."""
    incomplete_record: float
    close_rival: float
    """How near the best candidate with another value came."""
    said_again: float
    low_score: float
    clues_against: float
    tied_by_a_word: float
    in_context: float
    other_label: float


CALIBRATION = Signs(
    base=2.69,
    narrow_list=-2.15,
    incomplete_record=-1.48,
    close_rival=-2.42,
    said_again=0.21,
    low_score=-1.12,
    clues_against=-0.03,
    tied_by_a_word=0.63,
    in_context=1.22,
    other_label=-1.66,
)


def chance(signs: Signs, calibration: Signs = CALIBRATION) -> float:
    """Rounded as it is shown, so that a threshold keeps what seems to reach it. Nothing is certain."""
    return min(0.99, round(confidence(sum(map(mul, signs, calibration))), 2))


class Doubts:
    """The signs of the values in one document's records."""

    def __init__(self, builder: RecordBuilder, targets: Sequence[Target]) -> None:
        layout = builder.segmentation
        is_weighed_list = bool(layout.lists and layout.clues)  # `records: many` leaves no doubt.
        self._narrow_list = max(0, 1 - layout.score / _CLEAR_LIST) if is_weighed_list else 0.0
        self._required = {target for target in targets if target.required}
        self._candidates = {id(trial.assignment): trial.member.candidates for trial in builder.trials}

    def confidences(self, draft: Draft) -> dict[Candidate, float]:
        return {one: min(chance(signs), _ceiling(one)) for one, signs in self.signs(draft)}

    def signs(self, draft: Draft) -> Iterator[tuple[Candidate, Signs]]:
        chosen = draft.assignment.chosen
        of_record = (1, self._narrow_list, not chosen.keys() >= self._required)
        others: dict[Target, list[Candidate]] = {}
        for one in self._candidates[id(draft.assignment)]:
            if one.score > 0 and one.target.most == 1 and one.value is not None:
                others.setdefault(one.target, []).append(one)
        for target, own in chosen.items():
            rivals = others.get(target, ())
            for one in own:
                standing = _standing(one, rivals) if len(rivals) > 1 else (0, 0)
                yield one, Signs._make(of_record + standing + _own_signs(one))


def _ceiling(one: Candidate) -> float:
    return min(_CEILINGS.get(clue, 1) for clue in one.clues) if one.target.frame.role == "title" else 1


def _standing(taken: Candidate, candidates: Sequence[Candidate]) -> tuple[float, float]:
    rivals = [one.score for one in candidates if one is not taken and disagree(taken, one)]
    return exp(-max(0, taken.score - max(rivals)) / 2) if rivals else 0, len(rivals) < len(candidates) - 1


def _own_signs(one: Candidate) -> tuple[float, ...]:
    clues, weights = one.clues, one.target.weights
    against = sum([weight for name, strength in clues.items() if (weight := weights[name] * strength) < 0])
    return (
        exp(-one.score) if one.score > 0 else 1,
        min(1, against / -3),
        one.is_supported,
        "context" in clues,
        "other label" in clues,
    )
