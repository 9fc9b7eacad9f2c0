"""How large a list that is cut short may be, and how many requests each way of splitting it would take."""

import math
from collections import Counter, defaultdict
from collections.abc import Hashable, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

_SIZES = [1.15**step for step in range(50)]
"""Those that are weighed, in caps."""
SURE = 0.95
_STILL_ASKED = 0.3
"""Of the lists that are sure to be cut short. The others are passed over for their parts."""
_CONVINCING_ROWS = 50
_LOOK_AHEAD = 2
_REQUESTS_TO_A_PAGE = 3
"""Of records, where nothing better is known: parts are half full, and their wholes are asked too."""
_USUAL_UNEVENNESS, _ITS_WEIGHT = 0.2, 40


class Guess(NamedTuple):
    records: float
    spread: float
    """The standard deviation of its logarithm."""


class Experience:
    """What the splits so far have shown of a site."""

    def __init__(self) -> None:
        self._counts: defaultdict[str, Counter[Hashable]] = defaultdict(Counter)
        self._held: defaultdict[str, float] = defaultdict(float)
        self._surprise, self._records = _USUAL_UNEVENNESS**2 * _ITS_WEIGHT, _ITS_WEIGHT

    @property
    def unevenness(self) -> float:
        """How far a part's size strays from what its share foretells, beyond chance, as a logarithm."""
        return round(math.sqrt(min(max(self._surprise / self._records, 0.0025), 0.5)) * 20) / 20

    def shares(self, name: str, values: Sequence[Hashable], shown: Mapping[Hashable, int]) -> list[float]:
        """Of a field's choices, by the rows that show them or else by its earlier splits.

        They are drawn towards even ones as far as chance explains their differences (James and Stein's estimator).
        """
        seen = [(shown or self._counts[name]).get(one, 0) for one in values]
        whole, even = sum(seen), 1 / len(seen)
        surprise = _surprise(seen, [even] * len(seen))
        trust = max(0, 1 - len(seen) / surprise) * whole / (whole + 1) if surprise else 0
        return [even + trust * (one / (whole or 1) - even) for one in seen]

    def check(self, name: str, rows: int, holds_all: bool) -> None:
        """Whether the parts by a field had all the rows of their whole."""
        self._held[name] += rows if holds_all else -math.inf

    def is_exhaustive(self, name: str) -> bool:
        """Whether every record seems to have one of its choices."""
        return self._held[name] >= _CONVINCING_ROWS

    def has_gaps(self, name: str) -> bool:
        return self._held[name] < 0

    def add(self, name: str, found: Mapping[Hashable, int], foretold: Sequence[float]) -> None:
        """The records under each choice of a field, and the shares that were expected."""
        self._counts[name].update(found)
        self._surprise += _surprise(list(found.values()), foretold) - (len(found) - 1)
        self._records += sum(found.values())


def _surprise(counts: Sequence[int], shares: Sequence[float]) -> float:
    """Pearson's chi-squared."""
    whole = sum(counts)
    return sum((one - whole * share) ** 2 / (whole * share) for one, share in zip(counts, shares, strict=True) if whole)


@dataclass(frozen=True)
class Prices:
    """What a site's lists cost, in requests. `fans` are the numbers of choices of the fields that are left."""

    cap: int
    page: int
    is_counted: bool
    """Whether a list's first page tells that it is cut short."""
    unevenness: float

    def of_parts(self, size: "Size", unasked: Sequence[float], cut: Sequence[float], fans: tuple[int, ...]) -> float:
        """To ask for some parts and to narrow others, each of which is given by its share."""
        groups = [(price, Counter(round(one, 3) for one in own)) for price, own in ((_list, unasked), (_cut, cut))]
        return sum(
            chance * count * price(self, round(records * share), fans, _LOOK_AHEAD)
            for records, chance in size.chances()
            for price, shares in groups
            for share, count in shares.items()
        )

    def strayed(self, records: float, mean: float) -> float:
        """In standard deviations."""
        return math.log((records + 0.5) / (mean + 0.5)) / math.sqrt(self.unevenness**2 + 2 / (records + mean + 1))

    def chance_above(self, records: float, mean: float) -> float:
        return math.erfc(self.strayed(records, mean) / math.sqrt(2)) / 2


@lru_cache(maxsize=20_000)
def _list(prices: Prices, mean: int, fans: tuple[int, ...], depth: int) -> float:
    """A list of about so many records, with all that it takes to get them."""
    pages, risk = max(1, min(mean, prices.cap) / prices.page), prices.chance_above(prices.cap, mean)
    if risk < 0.002:
        return pages
    to_find_out = 1 if prices.is_counted else pages * (_STILL_ASKED if risk > SURE else 1)
    return (1 - risk) * pages + risk * (to_find_out + _cut(prices, mean, fans, depth))


def _cut(prices: Prices, mean: int, fans: tuple[int, ...], depth: int) -> float:
    records = max(mean, prices.cap * (1 + prices.unevenness))
    if not (fans and depth):
        return max(min(fans, default=0), _REQUESTS_TO_A_PAGE * records / prices.page)
    rests = {fan: fans[:at] + fans[at + 1 :] for at, fan in enumerate(fans)}
    return min(fan * _list(prices, round(records / fan), rest, depth - 1) for fan, rest in rests.items())


class Size:
    """Of a list that is cut short. It is known by its count, or else ever better by those of its parts."""

    def __init__(self, prices: Prices, total: int | None, guess: Guess | None) -> None:
        centre, spread = guess or Guess(4 * prices.cap, 1.3)
        self._prices, self._sizes = prices, [total] if total else [one * prices.cap for one in _SIZES]
        self._logs = [-(math.log(one / centre) ** 2) / (2 * spread**2) for one in self._sizes]
        self._told: dict[Hashable, list[float]] = {}

    def tell(self, part: Hashable, share: float, records: int, is_whole: bool) -> None:
        """A part has so many records or, if it is not whole, more. This replaces what was told of it before."""

        def chance(mean: float) -> float:
            if is_whole:
                return math.exp(-(self._prices.strayed(records, mean) ** 2) / 2)
            return self._prices.chance_above(records, mean)

        own = [math.log(1e-3 + chance(one * share)) for one in self._sizes]  # One odd part must not rule a size out.
        earlier, self._told[part] = self._told.get(part, [0] * len(own)), own
        self._logs = [log + new - old for log, new, old in zip(self._logs, own, earlier, strict=True)]

    def chances(self) -> list[tuple[float, float]]:
        """Each likely number of records, with its chance."""
        best = max(self._logs)
        weights = ((one, math.exp(log - best)) for one, log in zip(self._sizes, self._logs, strict=True))
        likely = [pair for pair in weights if pair[1] > 0.02]
        whole = sum(weight for _, weight in likely)
        return [(records, weight / whole) for records, weight in likely]

    def of_part(self, share: float, unevenness: float) -> Guess:
        logs = [(math.log(records), chance) for records, chance in self.chances()]
        mean = sum(chance * log for log, chance in logs)
        variance, records = sum(chance * (log - mean) ** 2 for log, chance in logs), math.exp(mean) * share
        return Guess(records, math.sqrt(variance + unevenness**2 + 1 / (records + 1)))
