"""What the first page calls for: following its list, submitting its form, or both."""

import math
from collections.abc import Sequence

from ontobase.counts import plural
from ontobase.crawl.addresses import lasting
from ontobase.crawl.branches import Branches
from ontobase.crawl.choosing import Offer
from ontobase.crawl.fields import presets_a_filter
from ontobase.crawl.lists import Listing, Lists
from ontobase.crawl.page import Step, WebPage, attribute
from ontobase.crawl.paging import is_later_page
from ontobase.crawl.report import HarvestReport
from ontobase.crawl.searching import Search, estimate
from ontobase.crawl.siblings import letters
from ontobase.crawl.wishes import Wishes
from ontobase.errors import Cause, SourceError, UsageError
from ontobase.recognize.targets import Target
from ontobase.sources.web import Halt, Request

_MOST_HOPS = 2
_PROMINENT = 1.5
"""The score of a plain search box in the body of a page."""


class Beginning:
    def __init__(
        self, url: str, lists: Lists, targets: Sequence[Target], wishes: Wishes, report: HarvestReport
    ) -> None:
        self._lists, self._wishes, self._report = lists, wishes, report
        self._start = _opened(url, lists)
        self._first = self._start.pages[0]
        self._search = Search(lists, self._start, targets, wishes, report)
        self._branches = Branches(lists, self._start, wishes, report)
        has_list = self._first.is_list or (self._start.has_rows and (self._start.goes_on or self._start.total == 1))
        self._is_list = has_list and not self._search.is_demanded
        self._is_paged = self._is_list and self._start.goes_on

    def crawl(self) -> None:
        if self._is_list:
            self._follow()
        if self._follow_letters():
            return
        # On a page of links, a search box is the worse way to the records.
        are_links_first = bool(self._wishes.siblings) and not (self._is_list or self._search.is_demanded)
        if are_links_first and self._branches.look_beside(is_list=False):
            return
        self._use_form()
        if not are_links_first and (self._is_list or not self._search.has_run):
            self._branches.look_beside(self._is_list or self._start.has_rows)

    def _use_form(self) -> None:
        offer = self._search.choose(self._is_needed)
        if offer and self._search.may_submit(offer):
            self._submit(offer)
        elif offer and self._wishes.dry_run:
            self._report.plan.append(f"{offer} would be submitted if --post were given")
        elif offer and not self._is_list:
            self._lists.disown(self._start)
            raise SourceError(Cause.LOCKED, f"{offer} is submitted only when --post is given")
        elif self._wishes.fill:
            raise UsageError("the page has no search form to fill")
        elif self._first.needs_script:
            raise SourceError(Cause.UNSUPPORTED, "the page needs JavaScript, which is not run")
        else:
            self._end_with_list()
            self._report.doubts += [f"{offer} is submitted only when --post is given"] if offer else []

    @property
    def _is_cut(self) -> bool:
        return self._start.notices.is_capped if self._start.goes_on else bool(self._lists.shortfall(self._start))

    def _is_needed(self, offer: Offer) -> bool:
        """Beside a list that seems whole, a box for any words searches the site, and not the list."""
        start = self._start
        if not self._is_list:
            return offer.is_specific or offer.score >= _PROMINENT or not (start.has_rows or self._first.needs_script)
        if start.failure or self._is_cut:
            return not start.failure and offer.score >= 1
        if offer.is_specific and presets_a_filter(offer.form):
            return True
        if self._is_paged and offer.form.posts() and not self._lists.may_post:
            return False
        if start.total:  # A count that is a round number may be that of a cap.
            return offer.names_a_property and (not self._is_paged or start.total % 5 == 0)
        return offer.is_specific or (not self._is_paged and offer.score >= _PROMINENT)

    def _follow(self) -> None:
        start, plan = self._start, self._report.plan
        rows = len(self._first.rows)
        plan.append(f"the page has {plural(rows, 'record')}, and {'a' if start.goes_on else 'no'} next page")
        if rows and (total := start.total or (start.notices.pages or 0) * rows):
            requests = math.ceil(total / rows) + total * self._wishes.details
            plan.append(estimate(total, requests, self._lists.supply.fetcher.delay(start.first.name)))
        elif start.goes_on:
            plan.append("the site does not say how many there are")
        if self._wishes.dry_run:
            return
        self._lists.finish(start)
        if start.was_cut_off:
            self._lists.restart(start, start.first)
            self._lists.finish(start, is_fresh=True)

    def _follow_letters(self) -> bool:
        """An index from A to Z leads to a list for each letter. Returns whether that gave the records."""
        start = self._start
        steps = letters(self._first.web_page(), of_its_own_list=self._is_list)
        if not steps or self._search.is_demanded or start.failure:
            return False
        self._report.plan.append(f"its index has {plural(len(steps), 'more letter')}")
        if self._wishes.dry_run:
            return self._is_list
        listings = self._branches.follow(steps)
        if listings:
            self._branches.conclude(listings, self._is_list, "the last letter of the index was reached")
        return bool(listings)

    def _submit(self, offer: Offer) -> None:
        start, stated = self._start, self._start.total or 0
        if not self._is_list:
            if not self._first.is_list:
                self._lists.reader.disregard(self._first)
            self._lists.disown(start)
        try:
            # A list of several pages is what was asked for. Its form must not widen the harvest to the whole site.
            is_whole = self._is_paged and not (self._is_cut or presets_a_filter(offer.form))
            if not self._search.run(offer, only_to_check=is_whole):
                self._judge()
        except SourceError as error:
            if isinstance(error, Halt) or not self._is_list:
                raise
            self._judge()
            self._report.doubts += [error.detail] * offer.is_specific
        found = len(self._lists.records(self._lists.listings))
        if stated > found and not (self._wishes.fill or start.notices.is_rough or self._report.doubts):
            self._report.doubts.append(f"the site counts {stated:,} records, and {found:,} were found")

    def _end_with_list(self) -> None:
        if not self._is_list:
            self._follow()
        self._judge()
        if not self._start.has_rows:
            barred = [f"{one} is never submitted, as {one.bar}" for one in self._search.offers if one.bar]
            self._report.doubts += ["the page has no record and no search form", *barred]

    def _judge(self) -> None:
        start, report = self._start, self._report
        is_counted = start.total == self._lists.size(start)
        doubts = [one for one in (self._lists.shortfall(start), "" if is_counted else start.doubt) if one]
        if start.failure or start.repeats:
            report.stopped = "a page failed" if start.failure else "the pages repeat"
        else:
            report.stopped = "no way to another page was found" if doubts else "the last page was reached"
        report.doubts += doubts
        if start.has_rows and not is_counted and is_later_page(self._first.web_page()):
            report.doubts.append("the address is not that of the list's first page")


def _opened(url: str, lists: Lists) -> Listing:
    """An address may lead to a page that only frames the real one, or moves on to it."""
    hops = 0
    while True:
        start = lists.open(Step(Request(url), lasting(url)))
        if start.failure:
            lists.listings.remove(start)
            raise start.failure
        if hops == _MOST_HOPS or start.pages[0].is_list or not (onward := _onward(start.pages[0].web_page())):
            return start
        lists.disown(start)
        url, hops = onward, hops + 1


def _onward(page: WebPage) -> str | None:
    refresh = page.tree.css_first("meta[http-equiv=refresh i][content*='=']")
    written = [attribute(refresh, "content").partition("=")[2].strip("'\" ")] if refresh else []
    frames = [] if page.tree.css_first("form") else page.tree.css("frame[src],iframe[src]")
    urls = (page.resolve(one) for one in (*written, *(attribute(one, "src") for one in reversed(frames))))
    return next((url for url in urls if url and page.is_on_site(url) and lasting(url) != lasting(page.url)), None)
