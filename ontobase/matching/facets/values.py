"""The values facet: how alike the sample values of two elements are, and whether rows about one thing agree."""

from bisect import bisect_right
from collections import Counter, defaultdict
from collections.abc import Sequence
from functools import cached_property
from itertools import chain, islice, product, repeat
from math import copysign, exp, fsum, log, log1p, sqrt
from operator import truediv
from statistics import fmean

from ontobase.matching.facets import Clues
from ontobase.matching.profile import Profile, number_in, words_in
from ontobase.matching.schema import Element, Schema
from ontobase.values import units

_LEAST_SHARED_ROWS = 4
_NEAR = 0.15
"""Two sources seldom give quite the same figure for a population or an area."""


class ValuesFacet:
    def __init__(self, source: Schema, target: Schema) -> None:
        self._source, self._target = source, target
        self._holders = Counter(chain.from_iterable(element.profile.words for element in target.elements))
        self._rarities: dict[str, float] = {}
        self._norms: dict[Profile, float] = {}

    def hopefuls(self, source: Element) -> dict[Element, float]:
        """The targets whose values have words of the source's, each with the cosine of the two."""
        near = dict.fromkeys(target for word in source.profile.words for target in self._bearers.get(word, ()))
        return {target: self._cosine(source.profile, target.profile) for target in near}

    @cached_property
    def _bearers(self) -> dict[str, list[Element]]:
        bearers = defaultdict(list)
        for element in self._target.elements:
            for word in element.profile.words:
                bearers[word].append(element)
        return bearers

    def clues(self, source: Element, target: Element) -> Clues:
        one, other = source.profile, target.profile
        if not one.family or not other.family:
            return {}
        if one.family != other.family:
            return {"other type": 1 - _common_ground(one, other)}
        # A handful of values says little of a column.
        trust = min(1, sqrt(min(len(one.texts), len(other.texts)) / 6))
        clues = {"same rows agree": self._agreement(one, other)}
        if one.family == "text":
            clues |= self._of_texts(one, other)
        elif one.numbers and other.numbers:
            clues |= _of_numbers(_in_unit_of(source, target), other.numbers, one.family == "dated")
        return {clue: strength * trust for clue, strength in clues.items()}

    def _of_texts(self, one: Profile, other: Profile) -> Clues:
        shared = one.key_set & other.key_set
        rarity = fmean(list(map(self._rarity, shared))) if shared else 0
        shape = _dot(one.shapes, other.shapes)
        plainness = one.shapes.get("a$", 0) * other.shapes.get("a$", 0) * 3
        return {
            "shared values": sqrt(len(shared) / (1 + min(len(one.key_set), len(other.key_set)))) * rarity,
            "shared words": sqrt(self._cosine(one, other)),
            "values are listed": self._listed(one, other),
            "same shape": shape**2 * max(0, 1 - plainness),
            "other length": min(1, abs(log(one.length / other.length)) / 2),
        }

    def _listed(self, one: Profile, other: Profile) -> float:
        """How much of a column of few, repeated values is among the other's words."""
        if one.uniqueness > 0.3 or one.words.keys().isdisjoint(other.words):
            return 0.0
        total = 0.0
        for text, count in Counter(one.probes).items():
            found = sum(self._rarity(word) for word in words_in(one.keys[text]) if word in other.words)
            total += count * min(1, found / (len(one.keys[text].split()) or 1))
        return total / len(one.probes)

    def _rarity(self, key: str) -> float:
        """`unknown` is a value of many columns."""
        if key not in self._rarities:
            holders = min(map(self._holders.get, key.split(), repeat(1)), default=1)
            self._rarities[key] = 1 / (1 + 0.3 * log(holders))
        return self._rarities[key]

    def _cosine(self, one: Profile, other: Profile) -> float:
        """A word counts by the root of how many values have it, over how many of the target's columns do."""
        own, theirs, holders = one.words, other.words, self._holders
        dot = fsum([sqrt(own[word] * theirs[word]) / holders.get(word, 1) for word in own.keys() & theirs.keys()])
        return dot and dot / (self._norm(one) * self._norm(other))

    def _norm(self, profile: Profile) -> float:
        if profile not in self._norms:
            holders = map(self._holders.get, profile.words, repeat(1))
            self._norms[profile] = sqrt(sum(map(truediv, profile.words.values(), holders)))
        return self._norms[profile]

    @cached_property
    def _joined_rows(self) -> tuple[list[int], list[int]]:
        """The rows that are about the same things, by the two columns that pair the most."""
        pairs = product(*(map(_rows_by_key, _keys(schema)) for schema in (self._source, self._target)))
        own, theirs = max(pairs, key=lambda pair: len(pair[0].keys() & pair[1].keys()), default=({}, {}))
        shared = list(filter(theirs.__contains__, own))
        return [own[key] for key in shared], [theirs[key] for key in shared]

    def side_by_side(self, one: Profile, other: Profile, most: int | None = None) -> list[tuple[str, str]]:
        """The values of two columns in the rows that are about the same things."""
        if not one.cells or not other.cells:
            return []
        own, theirs = self._joined_rows
        pairs = zip(map(one.firsts.__getitem__, own), map(other.firsts.__getitem__, theirs), strict=True)
        return list(islice(filter(all, pairs), most))

    def _agreement(self, one: Profile, other: Profile) -> float:
        """How much more often than by chance such rows agree."""
        pairs = self.side_by_side(one, other, 40)
        if len(pairs) < _LEAST_SHARED_ROWS:
            return 0.0
        shifted = [(a, b) for (a, _), (_, b) in zip(pairs, pairs[1:] + pairs[:1], strict=True)]
        if one.family == "numeric":
            return max(0, _proportional(pairs) - _proportional(shifted))
        found, by_chance = (fmean([_agree(one.keys[a], other.keys[b]) for a, b in own]) for own in (pairs, shifted))
        return max(0, found - by_chance)


def _keys(schema: Schema) -> list[Profile]:
    profiles = (element.profile for element in schema.elements)
    return [one for one in profiles if one.family in ("text", "email") and one.uniqueness > 0.9][:20]


def _rows_by_key(profile: Profile) -> dict[str, int]:
    counts, keys = Counter(profile.firsts), profile.keys
    return {keys[text]: row for row, text in enumerate(profile.firsts) if text and counts[text] == 1}


def _agree(one: str, other: str) -> bool:
    return f" {one} " in f" {other} " or f" {other} " in f" {one} "


def _proportional(pairs: Sequence[tuple[str, str]]) -> float:
    """The share of the pairs that have the usual ratio, which allows for another unit."""
    numbers = ((number_in(a), number_in(b)) for a, b in pairs)
    ratios = sorted(log(abs(a)) - log(abs(b)) for a, b in numbers if a and b)
    return sum(abs(ratio - ratios[len(ratios) // 2]) < _NEAR for ratio in ratios) / len(pairs)


def _dot(one: dict[str, float], other: dict[str, float]) -> float:
    return fsum([one[key] * other[key] for key in one.keys() & other.keys()])


def _common_ground(one: Profile, other: Profile) -> float:
    """One system's keys are numbers, and another's have letters too."""
    kinds = ("numeric", "dated", "boolean", *(("code",) if min(one.uniqueness, other.uniqueness) > 0.9 else ()))
    return min(1, sum(min(one.kinds.get(kind, 0), other.kinds.get(kind, 0)) for kind in kinds))


def _in_unit_of(source: Element, target: Element) -> list[float]:
    unit, wanted = (one.profile.unit or one.unit for one in (source, target))
    if unit and wanted and units.unit_of(unit) and units.unit_of(wanted):
        zero, one = units.convert(0, unit, wanted), units.convert(1, unit, wanted)
        if zero is not None and one is not None:
            return [float(zero) + number * float(one - zero) for number in source.profile.numbers]
    return source.profile.numbers


def _of_numbers(one: list[float], other: list[float], are_years: bool) -> Clues:
    """The largest gap between the two distributions, and how far apart their means are for their variances."""
    gap = max(
        abs(bisect_right(one, x) / len(one) - bisect_right(other, x) / len(other)) for x in (*one[::3], *other[::3])
    )
    a, b = ([x if are_years else copysign(log1p(abs(x)), x) for x in own] for own in (one, other))
    distance = abs(fmean(a) - fmean(b)) / (_deviation(a) + _deviation(b) + (10 if are_years else 0.2))
    return {"same distribution": (1 - gap) ** 2, "other magnitude": 1 - exp(-distance * distance / 2)}


def _deviation(numbers: list[float]) -> float:
    mean = fmean(numbers)
    return sqrt(fmean([(number - mean) ** 2 for number in numbers]))
