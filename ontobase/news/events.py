"""Which articles report one event.

Each article is compared with the few that share most of its leading terms, so the work grows with their number and
not with its square. Groups then merge, closest first, while the average pair across them is alike: one article that
mentions two events does not chain them together.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from heapq import nlargest
from math import fsum

from ontobase.news.model import within_a_week
from ontobase.news.profiles import Profile, name_key
from ontobase.similarity import Vector, cosine

_LEADING_TERMS = 25
_HOLDERS = 25
"""How many articles stand for one term: those in which it weighs most."""
_NEIGHBOURS = 8
_NAME_SHARE = 0.4
_ONE_EVENT = 0.26
_SHARED_WORDS = 0.03
_UNNAMED = 0.8
"""Terms alone say less, where an article names nobody or its script has no capitals."""


class _Group:
    """The sums of its members' vectors, whose product is the sum of the cosines of all pairs."""

    def __init__(self, place: int, profile: Profile) -> None:
        self.members = [place]
        self.terms, self.names = profile.terms, profile.names
        self.named = int(bool(profile.names))
        self.days = {profile.day}

    def absorb(self, other: "_Group") -> None:
        if len(self.members) == 1:
            self.terms, self.names = dict(self.terms), dict(self.names)
        add_to(self.terms, other.terms)
        add_to(self.names, other.names)
        self.members += other.members
        self.named += other.named
        self.days |= other.days

    def likeness(self, other: "_Group") -> float:
        if not within_a_week(*self.days, *other.days):
            return 0.0
        pairs = len(self.members) * len(other.members)
        terms = cosine(self.terms, other.terms) / pairs
        if not (self.named and other.named):
            return terms * _UNNAMED
        names = cosine(self.names, other.names) / (self.named * other.named)
        likeness = min(names, (1 - _NAME_SHARE) * terms + _NAME_SHARE * min(names, 2 * terms))
        # Two house fires share their words but not their names; two doings of one mayor, the reverse.
        return 0.0 if likeness < _ONE_EVENT or self._without_names(other) < _SHARED_WORDS * pairs else likeness

    def _without_names(self, other: "_Group") -> float:
        shared = self.terms.keys() & other.terms.keys()
        plain = (term for term in shared if name_key(term) not in self.names and name_key(term) not in other.names)
        return fsum(self.terms[term] * other.terms[term] for term in plain)


def add_to(total: Vector, vector: Vector) -> None:
    for term, weight in vector.items():
        total[term] = total.get(term, 0.0) + weight


def events(profiles: Sequence[Profile]) -> list[list[int]]:
    """The places of each event's articles, in ascending order."""
    homes = [_Group(place, profile) for place, profile in enumerate(profiles)]
    scored = sorted((-homes[one].likeness(homes[other]), one, other) for one, other in compared_pairs(profiles))
    for score, one, other in scored:
        if -score < _ONE_EVENT:
            break
        small, large = sorted((homes[one], homes[other]), key=lambda group: len(group.members))
        if small is not large and small.likeness(large) >= _ONE_EVENT:
            large.absorb(small)
            for member in small.members:
                homes[member] = large
    return [sorted(group.members) for group in dict.fromkeys(homes)]


def compared_pairs(profiles: Sequence[Profile]) -> set[tuple[int, int]]:
    leading = [nlargest(_LEADING_TERMS, one.terms.items(), key=lambda item: item[1]) for one in profiles]
    holders = defaultdict[str, list[tuple[float, int]]](list)
    for place, terms in enumerate(leading):
        for term, weight in terms:
            holders[term].append((weight, place))
    index = {term: nlargest(_HOLDERS, own) for term, own in holders.items()}
    return {
        (min(place, other), max(place, other))
        for place, terms in enumerate(leading)
        for other in _neighbours(place, terms, index, profiles)
    }


def _neighbours(
    place: int, terms: list[tuple[str, float]], index: dict[str, list[tuple[float, int]]], profiles: Sequence[Profile]
) -> Iterator[int]:
    shared = defaultdict[int, float](float)
    for term, weight in terms:
        for other_weight, other in index[term]:
            shared[other] += weight * other_weight
    shared.pop(place, None)
    day = profiles[place].day
    timely = (other for other in shared if within_a_week(day, profiles[other].day)) if day else shared
    yield from nlargest(_NEIGHBOURS, timely, key=shared.__getitem__)
