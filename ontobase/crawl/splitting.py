"""Splits a list that is cut short by the field that looks cheapest, and changes its mind as the parts come in."""

import math
from collections import Counter
from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass, field

from ontobase.crawl.asking import Asker, look
from ontobase.crawl.caps import Judge, Part
from ontobase.crawl.dimensions import Bounds, Choices, Words
from ontobase.crawl.forecast import SURE, Guess, Prices, Size
from ontobase.crawl.forms import Values
from ontobase.crawl.lists import Listing, Lists
from ontobase.crawl.results import Row
from ontobase.crawl.wording import plain

_LEAST_CAP = 10
_VAGUE = 0.3
"""The spread of a size that is worth a request to know better."""
_HALVINGS = (2, 2, 2)
"""A range can be split again and again."""

Narrow = Callable[[Values, Part, Guess | None], Part]
"""From a query, its list that is cut short, and a guess at its size, to all its lists."""


@dataclass(eq=False)
class _Piece:
    query: Values
    foretold: float
    share: float
    """Of the whole: as it was foretold, and as it is thought to be now."""
    part: Part | None = None
    records: int = 0
    is_like_whole: bool = False
    is_inner: bool = False
    """Whether it is narrowed by a second field too."""


@dataclass(eq=False)
class Split:
    """The parts of a list by one field."""

    way: Choices | Bounds
    choices: list[_Piece]
    """One for each choice."""
    pieces: list[_Piece]
    """The same, but with its own parts in the place of one that is passed over."""
    fans: tuple[int, ...] = ()
    """The numbers of choices by which its parts can be split in turn."""
    part: Part = field(default_factory=Part)
    """All that it gave, once it is over."""

    @property
    def own_fans(self) -> tuple[int, ...]:
        return _HALVINGS if isinstance(self.way, Bounds) else (len(self.choices),) * self.way.is_partition

    @property
    def is_plain(self) -> bool:
        """Whether its field has the same choices whatever else is chosen."""
        way = self.way
        return isinstance(way, Choices) and way.is_partition and all(one == way.values for one in way.offered.values())

    @property
    def unasked(self) -> list[_Piece]:
        return [one for one in self.pieces if one.part is None]

    @property
    def cut(self) -> list[_Piece]:
        return [one for one in self.pieces if one.part and one.part.cut]

    @property
    def is_ignored(self) -> bool:
        """A part may look like the whole. If the first two do, the site ignores the field."""
        return len(self.choices) > 1 and all(one.is_like_whole for one in self.choices[:2])


class Splitting:
    def __init__(
        self, query: Values, listing: Listing, guess: Guess | None, lists: Lists, asker: Asker, judge: Judge
    ) -> None:
        self._listing, self._lists, self._asker, self._judge = listing, lists, asker, judge
        self.listings = [listing]
        """Its own and those of all the parts so far, by whichever field."""
        self._rows = lists.keys(listing)
        cap = judge.cap or max(judge.longest, _LEAST_CAP)
        page = len(listing.pages[0].rows) if listing.goes_on or len(listing.pages) > 1 else cap
        self._cap, self._page = cap, page or cap
        self._size = Size(self._prices, self._total(listing), guess)
        self._is_sounded = guess is not None
        self._open = [self._split(query, one) for one in judge.ways(query, listing) if not isinstance(one, Words)]
        for split in self._open:
            left = (one for one in self._open if one is not split or isinstance(one.way, Bounds))
            split.fans = tuple(sorted(fan for one in left for fan in one.own_fans))

    @property
    def _prices(self) -> Prices:
        return Prices(self._cap, self._page, self._judge.totals_are_true, self._judge.experience.unevenness)

    def least_price(self) -> float:
        return min(map(self._price, self._open), default=math.inf)

    def next_split(self, narrow: Narrow, is_enough: Callable[[], bool]) -> Split | None:
        """The next field whose parts are all in, or the one that was under way when there was enough."""
        for split in self._open:  # What the sample has asked tells of the size for nothing.
            for piece in split.unasked:
                if self._asker.has_asked(piece.query) and not self._asker.ask(piece.query).goes_on:
                    self._examine(split, piece)
        while self._open:
            split = min(self._open, key=lambda one: (self._has_gaps(one), self._price(one)))
            if split.is_ignored:
                self._open.remove(split)
            elif is_enough() or not (split.unasked or split.cut):
                return self._closed(split)
            else:
                self._advance(split, narrow)
        return None

    def _advance(self, split: Split, narrow: Narrow) -> None:
        piece = next(iter(split.unasked), None)
        is_implied = piece is not None and self._is_surely_cut(piece)
        if split.cut and not self._is_sounded and self._size.of_part(1, 0).spread > _VAGUE:
            self._sound(split)
        elif piece is None or (is_implied and split.cut):
            self._narrow(split.cut[0], narrow)
        elif not (is_implied and self._pass_over(split, piece)):
            self._examine(split, piece)

    def _is_surely_cut(self, piece: _Piece) -> bool:
        """Where the site counts, a list is worth its request all the same."""
        prices = self._prices
        if prices.is_counted or piece.is_inner:
            return False
        sizes = self._size.chances()
        return sum(chance * prices.chance_above(prices.cap, size * piece.share) for size, chance in sizes) > SURE

    def _pass_over(self, split: Split, piece: _Piece) -> bool:
        """Put its parts in its place, if the best field for them has been seen to leave no record out."""

        def price(other: Split) -> float:
            shares, fans = [piece.share * one.foretold for one in other.choices], list(split.fans)
            fans.remove(other.own_fans[0])
            return self._prices.of_parts(self._size, shares, [], tuple(fans))

        other = min((one for one in self._open if one is not split and one.own_fans), key=price, default=None)
        if not (other and self._judge.experience.is_exhaustive(other.way.field.name) and other.is_plain):
            return False
        at = split.pieces.index(piece)
        split.pieces[at : at + 1] = [_inner(piece, one) for one in other.choices]
        return True

    def _split(self, query: Values, way: Choices | Bounds) -> Split:
        rows = list(self._rows.values())
        queries, shown = way.narrower(query, rows), _shown(way, rows) if isinstance(way, Choices) else {}
        shares = self._judge.experience.shares(way.field.name, [one.get(way.field.name) for one in queries], shown)
        choices = [_Piece(one, share, share) for one, share in zip(queries, shares, strict=True)]
        return Split(way, choices, list(choices))

    def _has_gaps(self, split: Split) -> bool:
        return self._judge.experience.has_gaps(split.way.field.name) or not split.way.is_partition

    def _total(self, listing: Listing) -> int | None:
        return listing.total if self._judge.totals_are_true else None

    def _price(self, split: Split) -> float:
        if not split.way.is_partition:
            return math.inf
        unasked, cut = ([one.share for one in own] for own in (split.unasked, split.cut))
        return self._prices.of_parts(self._size, unasked, cut, split.fans)

    def _examine(self, split: Split, piece: _Piece) -> None:
        own = self._asker.ask(piece.query)
        piece.is_like_whole = isinstance(split.way, Choices) and own.has_rows and look(own) == look(self._listing)
        if split.is_ignored:
            piece.part = Part()
            return
        part = self._judge.examine(piece.query)
        if (total := self._total(own)) and (whole := self._total(self._listing)):
            piece.share = total / whole
        else:  # The more of the whole's rows a part has, the larger is its share.
            common = len(self._rows.keys() & self._lists.keys(own).keys())
            weight = len(split.choices) / self._prices.unevenness**2
            piece.share = (piece.share * weight + common) / (weight + len(self._rows))
        self._settle(piece, part)

    def _sound(self, split: Split) -> None:
        """Parts that are cut short only tell of a least size. So go down to one that is whole."""
        self._is_sounded, piece = True, split.cut[0]
        for other in sorted((one for one in self._open if one is not split and one.is_plain), key=self._price):
            piece = _inner(piece, other.choices[0])
            self._settle(piece, part := self._judge.examine(piece.query))
            if not part.cut:
                return

    def _narrow(self, piece: _Piece, narrow: Narrow) -> None:
        assert piece.part
        guess = self._size.of_part(piece.share, self._judge.experience.unevenness)
        self._settle(piece, narrow(piece.query, piece.part, guess))

    def _settle(self, piece: _Piece, part: Part) -> None:
        self.listings += part.listings
        total, found = self._total(part.listings[0]), len(self._lists.records(part.listings))
        piece.part, piece.records = part, total or max(found, self._prices.cap if part.cut else 0)
        self._size.tell(piece, piece.share, piece.records, bool(total) or not (part.cut or part.doubts))

    def _closed(self, split: Split) -> Split:
        self._open.remove(split)
        for piece in split.pieces:
            split.part.add(piece.part or Part())
        if isinstance(split.way, Choices) and all(one.part for one in split.choices):
            name = split.way.field.name
            found: dict[Hashable, int] = {one.query[name]: one.records for one in split.choices}
            self._judge.experience.add(name, found, [one.foretold for one in split.choices])
        return split


def _inner(outer: _Piece, other: _Piece) -> _Piece:
    share = outer.share * other.share
    return _Piece({**outer.query, **other.query}, share, share, is_inner=True)


def _shown(way: Choices, rows: Sequence[Row]) -> Counter[Hashable]:
    """The choices that rows name, if most of them name one."""
    labels = {f" {plain(one.label)} ": (one.value,) for one in way.field.choices}
    texts = (f" {plain(one.text)} " for one in rows)
    named = [[value for label, value in labels.items() if label in text] for text in texts]
    counts = Counter[Hashable](own[0] for own in named if len(own) == 1)
    return counts if 2 * counts.total() > len(rows) else Counter()
