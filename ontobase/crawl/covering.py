"""The second phase: ask the broadest queries, and narrow only those whose lists are cut short."""

from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field

from ontobase.crawl.asking import Asker
from ontobase.crawl.dimensions import Choices, Dimension, Space, Words, spread
from ontobase.crawl.folding import Key
from ontobase.crawl.forms import Values
from ontobase.crawl.lists import Listing, Lists
from ontobase.crawl.sampling import look, splitters
from ontobase.errors import Cause
from ontobase.sources.secrets import stand_in

_LEAST_CAP = 5
_USUAL_CAPS = (10, 20, 25, 30, 40, 50, 100, 150, 200, 250, 300, 400, 500, 1000, 2000, 2500, 5000, 10000)
_NEARLY = 0.9
_PROBES = 3
_ENOUGH_CLEARED = 5
_PATIENCE = 50
_PATIENCE_WITH_WORDS = 25


class Exhausted(Exception):
    """Query after query has given only records that were known."""


@dataclass
class Part:
    """The lists under one query, and why they may not hold all its records."""

    listings: list[Listing] = field(default_factory=list)
    doubts: list[str] = field(default_factory=list)

    def add(self, other: "Part") -> None:
        self.listings += other.listings
        self.doubts += other.doubts


class Coverer:
    def __init__(self, lists: Lists, asker: Asker, space: Space) -> None:
        self._lists, self._asker, self._space = lists, asker, space
        self._cap: int | None = None
        self._totals_are_true = False
        """Whether the site has been seen to count more than it shows."""
        self._sizes: dict[Listing, int] = {}
        self._cleared = Counter[int]()
        """The sizes at which lists were tested, and were whole."""
        self._seen: set[Key] = set()
        self._stale = 0
        self._tests = 0

    def cover(self, query: Values) -> Part:
        if missing := next((one for one in self._space.required if one.field.name not in query), None):
            return self._by_words(query, missing, None) if isinstance(missing, Words) else self._by_each(query, missing)
        listing = self._asker.ask(query)
        fields = [one for one in (*self._space.required, *self._space.optional) if isinstance(one, Choices)]
        listing.chosen = {
            one.field.name: query[one.field.name]
            for one in fields
            if one.field.name in query and one.field.kind != "checkbox"
        }
        # "The first 10 of 300" tells of no cap where there is a next page.
        is_page = listing.goes_on and (listing.notices.cap or 0) <= self._lists.size(listing)
        cap = self._cap or (None if is_page else listing.notices.cap)
        if cap and max(listing.total or 0, listing.notices.floor) > cap and self._ways(query, listing):
            self._totals_are_true |= bool(listing.total)
            self._cap = cap
            return self._narrowed(query, listing, f"the site shows only {cap:,} records of a list")
        self._finish(listing)
        return self._judged(query, listing)

    def _finish(self, listing: Listing) -> None:
        self._asker.finish(listing)
        keys = self._lists.keys(listing).keys()
        if listing not in self._sizes and keys and not self._tests:
            self._stale = self._stale + 1 if keys <= self._seen else 0
        self._sizes[listing] = self._lists.size(listing)
        self._seen |= keys
        if self._cap and self._sizes[listing] * _NEARLY > self._cap:
            self._cap = None
        if self._stale >= _PATIENCE:
            raise Exhausted(f"{_PATIENCE} queries in a row gave no new record")

    def _judged(self, query: Values, listing: Listing) -> Part:
        size, longest = self._sizes[listing], max(self._sizes.values())
        if listing.failure:
            is_none = listing.failure.cause is Cause.MISSING and not listing.pages
            listing.is_trial = is_none
            return Part([listing], [] if is_none else [_about(query, "a page failed")])
        if (
            not listing.has_rows
            and listing.notices.complaint
            and not (listing.notices.is_empty or listing.notices.is_capped)
        ):
            return Part([listing], [_about(query, f"the site says {listing.notices.complaint!r}")])
        if shortfall := self._lists.shortfall(listing):
            if size and size < _NEARLY * longest:
                return Part(
                    [listing], [_about(query, shortfall)] if (listing.total or 0) > size or listing.doubt else []
                )
            self._cap = size or self._cap
            self._totals_are_true |= (listing.total or 0) > size
            return self._narrowed(query, listing, shortfall)
        if size < _LEAST_CAP or (listing.total == size and self._totals_are_true):
            return Part([listing])
        if (self._cap and size >= self._cap) or self._has_more_below(query, listing):
            self._cap = self._cap or size
            return self._narrowed(query, listing, f"the site shows only {size:,} records of a list")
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
        with self._expecting_repeats():
            others = self._witnesses(query, listing, is_thorough)
        if not self._lists.records(others).keys() <= self._lists.keys(listing).keys():
            self._cap = size
            return self._narrowed(query, listing, f"the site shows only {size:,} records of a list")
        if any(one.has_rows for one in others):
            self._cleared[size] += 1
        elif not is_counted and (size in _USUAL_CAPS or (is_round and is_repeated)):
            return Part([listing], [_about(query, f"it ends at {size:,} records, which may be a cap")])
        return Part([listing])

    def _witnesses(self, query: Values, listing: Listing, is_thorough: bool) -> list[Listing]:
        """Other lists that should hold nothing new: all the parts by one field, or a few by several."""
        own = self._lists.keys(listing)
        ways, rows = self._ways(query, listing), list(own.values())
        queries = [
            one for way in ways[:_PROBES] for one in way.narrower(query, rows)[: _PROBES + 1 - min(len(ways), _PROBES)]
        ]
        if is_thorough and ways and ways[0].is_partition and not isinstance(ways[0], Words):
            queries = ways[0].narrower(query, rows)
        others = []
        for one in queries or self._reordered(query)[:2]:
            others.append(other := self._asker.ask(one))
            if self._lists.keys(other).keys() <= own.keys() and not (listing.total and look(other) == look(listing)):
                self._finish(other)
            if not self._lists.keys(other).keys() <= self._lists.keys(listing).keys():
                break
        return others

    def _ways(self, query: Values, listing: Listing) -> list[Dimension]:
        return splitters(self._space, query, listing, self._cap)

    def _reordered(self, query: Values) -> list[Values]:
        queries = [query]
        for order in self._space.orders:
            queries += [other for one in queries for other in order.narrower(one, [])]
        return queries[1:_PATIENCE_WITH_WORDS]

    def _narrowed(self, query: Values, listing: Listing, reason: str) -> Part:
        """By one field after another, until the parts hold all that the list showed and as many as it counted."""
        whole = Part([listing])
        for way in self._ways(query, listing):
            part = (
                self._by_words(query, way, listing)
                if isinstance(way, Words)
                else self._by_parts(query, way, listing, whole)
            )
            whole.listings += part.listings
            if self._is_counted_out(listing, whole.listings):
                return whole
            holds_all = self._lists.keys(listing).keys() <= self._lists.records(part.listings).keys()
            if holds_all and part.listings and way.is_partition:
                if part.doubts:  # The other fields have been tried further down.
                    return Part(whole.listings, part.doubts)
                if (listing.total or 0) <= self._lists.size(listing) or listing.notices.is_rough:
                    return whole
        return self._by_order(query, listing, whole, reason)

    def _by_order(self, query: Values, listing: Listing, whole: Part, reason: str) -> Part:
        """The last resort: the list itself, and the same in other orders."""
        for one in (query, *self._reordered(query)):
            whole.listings.append(other := self._asker.ask(one))
            self._finish(other)
            if self._is_counted_out(listing, whole.listings):
                return whole
        found = len(self._lists.records(whole.listings))
        reason = (
            f"the site counts {listing.total:,} records, and {found:,} were found"
            if (listing.total or 0) > found
            else reason
        )
        return Part(whole.listings, [_about(query, reason)])

    def _is_counted_out(self, listing: Listing, listings: Iterable[Listing]) -> bool:
        total = listing.total
        is_exact = total is not None and not listing.notices.is_rough and total > self._lists.size(listing)
        return is_exact and len(self._lists.records(listings)) >= (total or 0)

    def _by_parts(self, query: Values, way: Dimension, listing: Listing, whole: Part) -> Part:
        """A part that looks like the whole waits. If a second does, the site ignores the field."""
        part, waiting = Part(), []
        for one in way.narrower(query, list(self._lists.keys(listing).values())):
            if listing.has_rows and isinstance(way, Choices) and look(self._asker.ask(one)) == look(listing):
                waiting.append(one)
                if len(waiting) > 1 and not part.listings:
                    return part
                continue
            part.add(self.cover(one))
            if self._is_counted_out(listing, [*whole.listings, *part.listings]):
                return part
        for one in waiting:
            part.add(self.cover(one))
        return part

    def _by_each(self, query: Values, required: Choices) -> Part:
        """If three choices give the same records, the field only arranges them."""
        part, found = Part(), []
        for value in required.values if required.is_given else spread(required.values):
            part.add(own := self.cover({**query, required.field.name: (value,)}))
            found.append(self._lists.records(own.listings).keys())
            if (
                len(found) == _PROBES
                and len(found[0]) > 1
                and found[0] == found[1] == found[2]
                and not required.is_given
            ):
                break
        return part

    def _by_words(self, query: Values, box: Words, listing: Listing | None) -> Part:
        """All of the first lexicon that finds anything. Then other words, for as long as they find more."""
        part, tried, known = Part(), set[str](), [listing] if listing else []
        found = set(self._lists.records(known))
        with self._expecting_repeats():
            for words in (*box.lexicons, self._learnt(box, known, part, tried)):
                is_owed = (
                    isinstance(words, list)
                    and (box.is_partition or not listing)
                    and not any(one.has_rows for one in part.listings)
                )
                vain = 0
                for word in (one for one in words if one.casefold() not in tried):
                    tried.add(word.casefold())
                    part.add(own := self.cover({**query, box.field.name: (word,)}))
                    new = self._lists.records(own.listings).keys() - found
                    found, vain = found | new, 0 if new else vain + 1
                    if listing and self._is_counted_out(listing, [listing, *part.listings]):
                        return part
                    if vain >= _PATIENCE_WITH_WORDS and not is_owed:
                        break
        if listing is None:
            part.doubts.append(f"records that match none of the words typed into {box.field.name!r} cannot be found")
        return part

    def _learnt(self, box: Words, known: list[Listing], part: Part, tried: set[str]) -> Iterator[str]:
        def untried() -> list[str]:
            rows = self._lists.records([*known, *part.listings]).values()
            return [word for word in box.learnt(rows) if word.casefold() not in tried]

        while words := untried():
            yield from words[:_PATIENCE_WITH_WORDS]

    @contextmanager
    def _expecting_repeats(self) -> Iterator[None]:
        """Queries that are meant to find known records do not use up the patience."""
        self._tests += 1
        yield
        self._tests -= 1


def _about(query: Values, doubt: str) -> str:
    shown = {name: "|".join(stand_in(name, one) or one for one in values) for name, values in query.items()}
    asked = ", ".join(f"{name}={values}" for name, values in shown.items())
    return f"for {asked}, {doubt}" if asked else doubt
