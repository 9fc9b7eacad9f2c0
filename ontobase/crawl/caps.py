"""Whether a query's list is whole or cut short, which a site may do without a word."""

from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field

from ontobase.crawl.asking import Asker, look
from ontobase.crawl.dimensions import Dimension, Space, Words
from ontobase.crawl.folding import Key
from ontobase.crawl.forecast import Experience
from ontobase.crawl.forms import Values
from ontobase.crawl.lists import Listing, Lists
from ontobase.errors import Cause
from ontobase.sources.secrets import stand_in

_LEAST_CAP = 5
_USUAL_CAPS = (10, 20, 25, 30, 40, 50, 100, 150, 200, 250, 300, 400, 500, 1000, 2000, 2500, 5000, 10000)
_NEARLY = 0.9
_PROBES = 3
_ENOUGH_CLEARED = 5
_PATIENCE = 50


class Exhausted(Exception):
    """Query after query has given only records that were known."""


@dataclass
class Part:
    """The lists under one query, and why they may not hold all its records."""

    listings: list[Listing] = field(default_factory=list)
    doubts: list[str] = field(default_factory=list)
    cut: str = ""
    """What shows that its one list is cut short, and is yet to be narrowed."""

    def add(self, other: "Part") -> None:
        self.listings += other.listings
        self.doubts += other.doubts


class Judge:
    def __init__(self, lists: Lists, asker: Asker, space: Space) -> None:
        self._lists, self._asker, self._space = lists, asker, space
        self.cap: int | None = None
        self.totals_are_true = False
        """Whether the site has been seen to count more than it shows."""
        self.experience = Experience()
        self._sizes: dict[Listing, int] = {}
        self._cleared = Counter[int]()
        """The sizes at which lists were tested, and were whole."""
        self._seen: set[Key] = set()
        self._stale = 0
        self._tests = 0

    @property
    def longest(self) -> int:
        return max(self._sizes.values(), default=0)

    def examine(self, query: Values) -> Part:
        """Its list, to the end unless the first page tells that it is cut short."""
        listing = self._asker.ask(query)
        listing.chosen = {
            one.field.name: query[one.field.name]
            for one in self._space.choices
            if one.field.name in query and one.field.kind != "checkbox"
        }
        # "The first 10 of 300" tells of no cap where there is a next page.
        is_page = listing.goes_on and (listing.notices.cap or 0) <= self._lists.size(listing)
        cap = self.cap or (None if is_page else listing.notices.cap)
        if cap and max(listing.total or 0, listing.notices.floor) > cap and self.ways(query, listing):
            self.totals_are_true |= bool(listing.total)
            self.cap = cap
            return self._at_the_cap(listing)
        self.finish(listing)
        return self._judged(query, listing)

    def ways(self, query: Values, listing: Listing) -> list[Dimension]:
        return self._space.ways(query, listing.rows)

    def _at_the_cap(self, listing: Listing) -> Part:
        return Part([listing], cut=f"the site shows only {self.cap:,} records of a list")

    def finish(self, listing: Listing) -> None:
        self._asker.finish(listing)
        keys = self._lists.keys(listing).keys()
        if listing not in self._sizes and keys and not self._tests:
            self._stale = self._stale + 1 if keys <= self._seen else 0
        self._sizes[listing] = self._lists.size(listing)
        self._seen |= keys
        if self.cap and self._sizes[listing] * _NEARLY > self.cap:
            self.cap = None
        if self._stale >= _PATIENCE:
            raise Exhausted(f"{_PATIENCE} queries in a row gave no new record")

    def _judged(self, query: Values, listing: Listing) -> Part:
        size, longest = self._sizes[listing], self.longest
        if listing.failure:
            is_none = listing.failure.cause is Cause.MISSING and not listing.pages
            listing.is_trial = is_none
            return Part([listing], [] if is_none else [about(query, "a page failed")])
        if (
            not listing.has_rows
            and listing.notices.complaint
            and not (listing.notices.is_empty or listing.notices.is_capped)
        ):
            return Part([listing], [about(query, f"the site says {listing.notices.complaint!r}")])
        if shortfall := self._lists.shortfall(listing):
            if size and size < _NEARLY * longest:
                return Part(
                    [listing], [about(query, shortfall)] if (listing.total or 0) > size or listing.doubt else []
                )
            self.cap = size or self.cap
            self.totals_are_true |= (listing.total or 0) > size
            return Part([listing], cut=shortfall)
        if size < _LEAST_CAP or (listing.total == size and self.totals_are_true):
            return Part([listing])
        if (self.cap and size >= self.cap) or self._has_more_below(query, listing):
            self.cap = self.cap or size
            return self._at_the_cap(listing)
        return self._tested(query, listing) if size == longest else Part([listing])

    def _has_more_below(self, query: Values, listing: Listing) -> bool:
        """Whether a narrower query has shown a record that this one did not."""
        below = (one for one in self._asker.asked.values() if query.items() < self._asker.query_of(one).items())
        return not self._lists.records(below).keys() <= self._lists.keys(listing).keys()

    def _tested(self, query: Values, listing: Listing) -> Part:
        """No list has been longer, so the site may cut lists at this length without a word."""
        size = self._sizes[listing]
        is_round = size % 10 == 0 or size % 25 == 0
        ties = list(self._sizes.values()).count(size)
        is_repeated = ties > 1
        is_counted = listing.total == size
        # Of many short lists, some are always the longest so far.
        is_chance = bool(query) and size < _USUAL_CAPS[0] and not is_round and ties < _PROBES
        is_trusted = is_counted and not (size in _USUAL_CAPS or is_repeated)
        if is_chance or is_trusted or self._cleared[size] >= (_ENOUGH_CLEARED if is_round else 1):
            return Part([listing])
        # A count may be that of the rows shown, but a long list is not fetched twice on that suspicion alone.
        is_thorough = is_round and len(listing.pages) <= _PROBES if is_counted else is_round or is_repeated
        with self.expecting_repeats():
            others = self._witnesses(query, listing, is_thorough)
        if not self._lists.records(others).keys() <= self._lists.keys(listing).keys():
            self.cap = size
            return self._at_the_cap(listing)
        if any(one.has_rows and look(one) != look(listing) for one in others):  # An ignored field proves nothing.
            self._cleared[size] += 1
        elif not is_counted and (size in _USUAL_CAPS or (is_round and is_repeated)):
            return Part([listing], [about(query, f"it ends at {size:,} records, which may be a cap")])
        return Part([listing])

    def _witnesses(self, query: Values, listing: Listing, is_thorough: bool) -> list[Listing]:
        """Other lists that should hold nothing new: all the parts by one field, or a few by several."""
        own = self._lists.keys(listing)
        ways, rows = self.ways(query, listing), list(own.values())
        queries = [
            one for way in ways[:_PROBES] for one in way.narrower(query, rows)[: _PROBES + 1 - min(len(ways), _PROBES)]
        ]
        if is_thorough and ways and ways[0].is_partition and not isinstance(ways[0], Words):
            queries = ways[0].narrower(query, rows)
        others = []
        for one in queries or self._space.reordered(query)[:2]:
            others.append(other := self._asker.ask(one))
            if self._lists.keys(other).keys() <= own.keys() and not (listing.total and look(other) == look(listing)):
                self.finish(other)
            if not self._lists.keys(other).keys() <= self._lists.keys(listing).keys():
                break
        return others

    @contextmanager
    def expecting_repeats(self) -> Iterator[None]:
        """Queries that are meant to find known records do not use up the patience."""
        self._tests += 1
        yield
        self._tests -= 1


def about(query: Values, doubt: str) -> str:
    shown = {name: "|".join(stand_in(name, one) or one for one in values) for name, values in query.items()}
    asked = ", ".join(f"{name}={values}" for name, values in shown.items())
    return f"for {asked}, {doubt}" if asked else doubt
