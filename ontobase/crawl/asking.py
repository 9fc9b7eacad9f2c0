"""Submits a form, each query once, and keeps the form's tokens fresh."""

from urllib.parse import unquote_plus

from ontobase.crawl.choosing import Offer
from ontobase.crawl.dimensions import Space
from ontobase.crawl.forms import Form, Values, forms_of
from ontobase.crawl.lists import Listing, Lists
from ontobase.crawl.page import Step, WebPage
from ontobase.errors import Cause

_MOST_VAIN_RELOADS = 2


class Asker:
    def __init__(self, lists: Lists, start: Listing, offer: Offer, space: Space) -> None:
        self._lists, self._start, self._form, self._space = lists, start, offer.form, space
        self.asked: dict[frozenset[object], Listing] = {}
        self._queries: dict[Listing, Values] = {}
        self._tokens: Values = {}
        self._latest: Listing | None = None
        self._is_kept = start.pages[0].is_kept
        self._is_spent = False
        self._always_reloads = False
        self._vain_reloads = 0

    def ask(self, query: Values) -> Listing:
        """Its first page."""
        key = self._key(query)
        if key not in self.asked:
            if self._always_reloads and self._is_spent and not self._lists.supply.has_kept(self._step(query)):
                self._reload()
            self.asked[key] = listing = self._lists.open(self._step(query))
            self._queries[listing] = query
            self._settle(listing)
            if self._is_start(listing):
                self._lists.listings.remove(listing)
                self.asked[key], self._queries[self._start] = self._start, query
            self._see_choices(query, listing)
        return self.asked[key]

    def has_asked(self, query: Values) -> bool:
        return self._key(query) in self.asked

    def load_choices(self, query: Values) -> None:
        """Submit the form with its other lists left empty, as a script does to have them filled."""
        unchosen = {one.field.name: () for one in self._space.required if one.field.name not in query}
        (listing := self.ask({**query, **unchosen})).is_trial = True
        self._see_choices(query, listing)

    def _key(self, query: Values) -> frozenset[object]:
        return frozenset(pair for pair in query.items() if pair not in self._space.base.items())

    def _see_choices(self, query: Values, listing: Listing) -> None:
        own = {one.name for one in self._form.controls if one.kind in ("select", "radio")}
        for form in forms_of(listing.pages[0].web_page()) if own and listing.pages else ():
            if own <= {one.name for one in form.controls} and form.posts() == self._form.posts():
                self._space.learn(query, form)
                return

    def gives_start(self, query: Values) -> bool:
        """Whether the query's list is that of the starting page. Any other is forgotten."""
        if (listing := self.ask(query)) is not self._start:
            self._lists.listings.remove(listing)
        return listing is self._start

    def query_of(self, listing: Listing) -> Values:
        return self._queries.get(listing, {})

    def finish(self, listing: Listing) -> None:
        is_remembered = listing.goes_on and self._is_remembered(listing)
        self._lists.finish(listing, offline=True)
        if listing.goes_on and is_remembered and (listing is not self._latest or listing.pages[0].is_kept):
            self._afresh(listing)
        self._lists.finish(listing)
        if listing.was_cut_off:
            self._afresh(listing)
        self._take_tokens(self._lists.last_page)

    def _afresh(self, listing: Listing) -> None:
        self._again(listing)
        self._settle(listing)
        self._lists.finish(listing, is_fresh=True)

    def _step(self, query: Values) -> Step:
        return self._form.submit({**self._tokens, **self._space.base, **query})

    def _is_start(self, listing: Listing) -> bool:
        """The starting page often shows what the empty query does, and need not be gone through twice."""
        mine, theirs = ([row.text for page in one.pages[:1] for row in page.rows] for one in (listing, self._start))
        is_alike = mine == theirs[: len(mine)] or theirs == mine[: len(theirs)]  # The page size may differ.
        is_alike &= bool(mine) and listing.notices.total == self._start.notices.total
        return (
            is_alike
            and len(self.asked) == 1
            and (len(self._start.pages) > 1 or self._start.goes_on)
            and self._start.has_rows
        )

    def _is_remembered(self, listing: Listing) -> bool:
        """Whether the way to the next page leaves out the query, which the site must then have kept."""
        if not self.query_of(listing):
            others = (one for one, query in self._queries.items() if query and one.goes_on)
            return self._form.posts() or any(map(self._is_remembered, others))
        step = listing.turn.step if listing.turn else None
        sent = unquote_plus(step.request.text) if step else ""
        return not all(value in sent for values in self.query_of(listing).values() for value in values)

    def _again(self, listing: Listing) -> None:
        if self._always_reloads and self._is_spent:
            self._reload()
        self._lists.restart(listing, self._step(self.query_of(listing)))

    def _settle(self, listing: Listing) -> None:
        """A token may be good for one query alone, and those in a WARC file have expired."""
        may_be_stale = self._is_kept or (self._is_spent and bool(self._form.tokens()))
        if listing.pages and listing.pages[0].is_kept:
            return
        self._latest, self._is_spent = listing, True
        if _is_refused(listing) and may_be_stale and self._vain_reloads < _MOST_VAIN_RELOADS:
            before, was_kept = _answer(listing), self._is_kept
            self._reload()
            self._again(listing)
            self._is_spent = True
            self._always_reloads |= _answer(listing) != before and not was_kept
            self._vain_reloads += _answer(listing) == before
        self._take_tokens(self._lists.last_page)

    def _reload(self) -> None:
        reply, _ = self._lists.supply.fetch(self._start.first, is_fresh=True)
        self._take_tokens(WebPage(reply))
        self._is_kept = self._is_spent = False

    def _take_tokens(self, page: WebPage | None) -> None:
        if page and (own := self._form.tokens()):
            twin: Form | None = next((one for one in forms_of(page) if one.tokens().keys() == own.keys()), None)
            self._tokens = twin.tokens() if twin else self._tokens


def look(listing: Listing) -> object:
    """Equal for lists that begin alike."""
    return tuple(row.text for page in listing.pages[:1] for row in page.rows), listing.notices.total


def _is_refused(listing: Listing) -> bool:
    if listing.failure:
        return listing.failure.cause is not Cause.MISSING
    said = listing.notices
    return not (listing.has_rows or said.is_empty or said.is_capped)


def _answer(listing: Listing) -> object:
    return listing.failure.detail if listing.failure else (listing.has_rows, listing.notices)
