"""Texts as vectors of weighted terms (TF-IDF), and the cosine between them."""

import math
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence

Vector = dict[str, float]
"""A weight for each term. The length is 1, unless there are no terms."""


def rarities(texts: Sequence[Iterable[str]]) -> dict[str, float]:
    """For each term, a weight that falls as more of the texts hold it. It stays above 0, so two texts are enough."""
    holders = Counter(term for text in texts for term in dict.fromkeys(text))
    return {term: math.log(1 + len(texts) / count) for term, count in holders.items()}


def unit(weights: Mapping[str, float]) -> Vector:
    length = math.hypot(*weights.values())
    return {term: weight / length for term, weight in weights.items()} if length else {}


def vector(text: Iterable[str], rarity: Mapping[str, float] | None = None) -> Vector:
    """Repeats of a term count less and less. A term that `rarity` lacks has a rarity of 1."""
    rarity = rarity or {}
    return unit({term: (1 + math.log(count)) * rarity.get(term, 1.0) for term, count in Counter(text).items()})


def vectors(texts: Sequence[Sequence[str]]) -> list[Vector]:
    """A vector for each text's terms, weighted by their rarity among these texts."""
    rarity = rarities(texts)
    return [vector(text, rarity) for text in texts]


def cosine(one: Vector, other: Vector) -> float:
    # fsum is exact, so that the set's order cannot show in the last digit.
    return math.fsum([one[term] * other[term] for term in one.keys() & other.keys()])
