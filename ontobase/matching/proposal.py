"""A match that is still competing with others, and the choice among those."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from statistics import fmean
from typing import Any

from ontobase.matching.model import Match, MatchKind
from ontobase.matching.profile import spread
from ontobase.matching.schema import Element
from ontobase.matching.scoring import Pair, best_first

_SAMPLES = 3


@dataclass(frozen=True, eq=False)
class Proposal:
    sources: tuple[Element, ...]
    targets: tuple[Element, ...]
    worth: float
    """In log-odds, summed over its parts."""
    match: Match
    spares: Element | None = None
    """One of its elements that may stay in a firm match of its own, as a full name does beside its two parts."""

    @property
    def elements(self) -> tuple[Element, ...]:
        return *self.sources, *self.targets

    def with_details(self, **details: Any) -> "Proposal":
        return replace(self, match=replace(self.match, **details))


def propose(
    kind: MatchKind, sources: Sequence[Element], targets: Sequence[Element], pairs: Sequence[Pair], **details: Any
) -> Proposal:
    """`pairs` are the evidence for it, and `details` what it takes to carry it out."""
    score, shares = score_and_shares(pairs)
    keys, wanted = tuple(one.key for one in sources), tuple(one.key for one in targets)
    units = {one.unit for one in sources}
    unit = units.pop() if len(units) == 1 else None
    match = Match(keys, wanted, kind, score, shares, samples(sources), unit=unit, **details)
    return Proposal(tuple(sources), tuple(targets), sum(pair.odds for pair in pairs), match)


def score_and_shares(pairs: Sequence[Pair]) -> tuple[float, dict[str, float]]:
    """The score is shared among the facets that speak for the match, by how much each does."""
    score = round(fmean(pair.score for pair in pairs), 2)
    support = {facet: sum(max(0, pair.by_facet[facet]) for pair in pairs) for facet in pairs[0].by_facet}
    shares = {facet: round(score * own / (sum(support.values()) or 1), 2) for facet, own in support.items()}
    largest = max(shares, key=shares.__getitem__)
    return score, shares | {largest: round(shares[largest] + score - sum(shares.values()), 2)}


def samples(sources: Sequence[Element]) -> tuple[str, ...]:
    if len(sources) == 1:
        return tuple(spread(sources[0].profile.distinct, _SAMPLES))
    return tuple(text for one in sources[: 2 * _SAMPLES] for text in one.profile.distinct[:1])


def one_to_one(pairs: Iterable[Pair], least: float = 0) -> list[Pair]:
    """The best pairs that have no element in common."""
    taken: set[Element] = set()
    chosen = []
    for pair in best_first(one for one in pairs if one.odds > least):
        if pair.source not in taken and pair.target not in taken:
            taken.update((pair.source, pair.target))
            chosen.append(pair)
    return chosen
