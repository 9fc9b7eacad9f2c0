"""Scores for pairs of elements: the clues of all four facets, weighted and summed."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from heapq import nlargest
from itertools import takewhile
from math import exp
from operator import mul

from ontobase.matching.facets import Clues
from ontobase.matching.facets.expected import ExpectedFacet
from ontobase.matching.facets.names import NamesFacet
from ontobase.matching.facets.structure import StructureFacet
from ontobase.matching.facets.values import ValuesFacet
from ontobase.matching.schema import Element, Schema
from ontobase.matching.weights import DOUBT, MARGINS, ON_FORMS, WEIGHTS
from ontobase.matching.wordnet import WordNet

_ALL_PAIRS = 2500
"""Up to this many pairs, each that could fit is scored. Beyond, only each source element's most hopeful ones are."""
_HOPEFULS = 16
_LEAST_HOPE = 0.35
"""As a share of the most hopeful target's."""


@dataclass(frozen=True, eq=False)
class Pair:
    source: Element
    target: Element
    clues: dict[str, Clues]
    """By facet."""

    @cached_property
    def by_facet(self) -> dict[str, float]:
        return {
            facet: sum(map(mul, map(WEIGHTS[facet].__getitem__, clues), clues.values()))
            for facet, clues in self.clues.items()
        }

    @cached_property
    def odds(self) -> float:
        """In log-odds: above zero, the two can be matched. Rounding keeps ties from hanging on the order of a sum."""
        return round(sum(self.by_facet.values()) - DOUBT, 6)

    @property
    def score(self) -> float:
        return 1 / (1 + exp(-self.odds))

    @property
    def has_objection(self) -> bool:
        """Whether any one clue speaks clearly against it."""
        weighed = (WEIGHTS[facet][clue] * own[clue] for facet, own in self.clues.items() for clue in own)
        return min(weighed, default=0) < -MARGINS["objection"]

    def strength(self, facet: str, clue: str) -> float:
        return self.clues[facet].get(clue, 0)


class Scorer:
    def __init__(self, source: Schema, target: Schema, wordnet: WordNet | None, is_form: bool = False) -> None:
        self.source, self.target, self._is_form = source, target, is_form
        self._is_small = len(source.elements) * len(target.elements) <= _ALL_PAIRS
        self.names = NamesFacet(source, target, wordnet)
        self.values = ValuesFacet(source, target)
        self.expected = ExpectedFacet(self.names.meanings)
        local = [self._local(one, other) for one in source.elements for other in self.targets_for(one)]
        self._structure = StructureFacet(source, target, {(one.source, one.target): one.score for one in local})
        self.pairs = best_first(map(self._placed, local))

    def pair(self, source: Element, target: Element) -> Pair:
        """Either may be made for the occasion, as a part of a column is."""
        return self._placed(self._local(source, target))

    def pairs_among(self, sources: Sequence[Element], targets: Sequence[Element]) -> list[Pair]:
        """Those whose values could be the same things. A part has too little of a name to make up for that."""
        return [self.pair(one, other) for other in targets for one in sources if one.profile.may_be(other.profile)]

    def given(self, source: Element, target: Element, facet: str, clue: str, strength: float = 1) -> Pair:
        """A pair with one clue, which the search for an indirect match has found."""
        return Pair(source, target, {name: {clue: strength} if name == facet else {} for name in WEIGHTS})

    def targets_for(self, source: Element) -> list[Element]:
        """The targets that are worth scoring it with."""
        hopes = self.names.hopefuls(source)
        for one, hope in () if self._is_small else self.values.hopefuls(source).items():
            hopes[one] = hopes.get(one, 0) + hope
        alike = {one: hope for one, hope in hopes.items() if one.role is source.role}
        least = _LEAST_HOPE * max(alike.values(), default=0)
        targets = nlargest(_HOPEFULS, (one for one in alike if alike[one] >= least), key=alike.__getitem__)
        if self._is_small:
            hopefuls = set(targets)
            targets = [one for one in self.target.elements if one in hopefuls or _may_fit_unnamed(source, one)]
        for own, theirs in ((self.source.subject, self.target.subject), (self.source.key, self.target.key)):
            if source is own and theirs and theirs not in targets:
                targets.append(theirs)
        return [one for one in targets if one.role is source.role]

    def best_target(self, source: Element) -> Element | None:
        return next((pair.target for pair in self.fitting(source)), None)

    def fitting(self, source: Element) -> list[Pair]:
        """A source element's pairs that are good enough for a match, the best first."""
        return self._fitting.get(source, [])

    @cached_property
    def _fitting(self) -> dict[Element, list[Pair]]:
        found: dict[Element, list[Pair]] = {}
        for pair in takewhile(lambda pair: pair.odds > 0, self.pairs):
            found.setdefault(pair.source, []).append(pair)
        return found

    def sources_for(self, target: Element) -> Sequence[Element]:
        """The source elements that are worth scoring with a target's parts."""
        return self.source.elements if self._is_small else self._approaching.get(target, [])[:_HOPEFULS]

    @cached_property
    def _approaching(self) -> dict[Element, list[Element]]:
        found: dict[Element, list[Element]] = {}
        for pair in takewhile(lambda pair: pair.odds > -DOUBT, self.pairs):
            found.setdefault(pair.target, []).append(pair.source)
        return found

    def _local(self, source: Element, target: Element) -> Pair:
        clues = {
            "names": self.names.clues(source, target),
            "values": self.values.clues(source, target),
            "expected": self.expected.clues(source, target),
        }
        for own in clues.values() if self._is_form else ():
            own.update({clue: own[clue] * factor for clue, factor in ON_FORMS.items() if clue in own})
        return Pair(source, target, clues)

    def _placed(self, pair: Pair) -> Pair:
        return Pair(
            pair.source, pair.target, pair.clues | {"structure": self._structure.clues(pair.source, pair.target)}
        )


def _may_fit_unnamed(one: Element, other: Element) -> bool:
    """Whether values or frames could make a match of two elements whose names share no word."""
    if one.profile.texts and other.profile.texts:
        return one.profile.may_be(other.profile)
    return bool((one.frame and other.profile.texts) or (other.frame and one.profile.texts))


def best_first(pairs: Iterable[Pair]) -> list[Pair]:
    return sorted(pairs, key=lambda pair: -pair.odds)
