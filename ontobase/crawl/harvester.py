"""A harvest from its first page to its outcomes."""

import math
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from copy import copy
from dataclasses import replace

from ontobase.crawl.addresses import lasting
from ontobase.crawl.choosing import Offer
from ontobase.crawl.details import detail_link, is_about, merged
from ontobase.crawl.lists import Listing, Lists
from ontobase.crawl.page import Step, WebPage, attribute
from ontobase.crawl.paging import is_later_page
from ontobase.crawl.report import HarvestReport, plural
from ontobase.crawl.rows import Results, Row
from ontobase.crawl.searching import Search, Wishes, estimate
from ontobase.errors import Cause, SourceError, UsageError
from ontobase.pipeline.batch import Report, run
from ontobase.pipeline.extractor import Extractor, Outcome
from ontobase.pipeline.learning import learn
from ontobase.pipeline.workers import Running
from ontobase.sources import Source
from ontobase.sources.urls import from_reply
from ontobase.sources.web import Halt, LimitReached, Request, checked_url, shown_url, site_of

_LAST_PAGE = "the last page was reached"
_MOST_HOPS = 2


class Harvester:
    def __init__(
        self, extractor: Extractor, lists: Lists, wishes: Wishes, report: HarvestReport, running: Running
    ) -> None:
        self._extractor, self._lists, self._wishes, self._report, self._running = (
            extractor,
            lists,
            wishes,
            report,
            running,
        )
        self._details: dict[str, Source] = {}

    def harvest(self, url: str) -> list[tuple[Source, Outcome]]:
        """Each page that was read, with the records that stand there first."""
        self._attempt(url, lambda: self._crawl(url))
        self._settle_dates()
        rows = list(self._lists.records(self._lists.listings).values())
        self._account(rows)
        links = self._links(rows, site_of(url)) if self._wishes.details else {}
        if not self._wishes.dry_run:
            self._attempt(url, lambda: self._fetch_details(links))
        self._report.requests, self._report.reused = self._lists.fetcher.requests, self._lists.reused
        self._report.doubts[:] = dict.fromkeys(self._report.doubts)
        return [] if self._wishes.dry_run else list(self._outcomes(rows, links))

    def _attempt(self, url: str, work: Callable[[], None]) -> None:
        """What was found before a limit or a failure is kept."""
        try:
            work()
        except SourceError as error:
            self._report.stopped = error.detail
            self._report.doubts.append("it was stopped before the end")
            if not isinstance(error, LimitReached) or not any(one.pages for one in self._lists.listings):
                self._report.fail(SourceError(error.cause, error.detail, error.source or shown_url(url)))

    def _crawl(self, url: str) -> None:
        start = self._start(checked_url(url))
        first, search = (
            start.pages[0],
            Search(self._lists, start, self._extractor.finder.targets, self._wishes, self._report),
        )
        is_list = first.is_list or (start.goes_on and start.has_rows)
        if is_list and not search.is_demanded:
            self._follow(start)
            if self._suffices(start):
                self._judge(start)
                return
        offer = search.choose()
        if offer and (search.is_demanded or self._is_needed(offer, start, is_list)):
            self._search(search, offer, start, is_list and not search.is_demanded)
        elif self._wishes.fill:
            raise UsageError("the page has no search form to fill")
        elif first.needs_script:
            raise SourceError(Cause.UNSUPPORTED, "the page needs JavaScript, which is not run")
        else:
            if not is_list:
                self._follow(start)
            self._judge(start)
            if not start.has_rows:
                barred = [f"{one} is never submitted, as {one.bar}" for one in search.offers if one.bar]
                self._report.doubts += ["the page has no record and no search form", *barred]

    def _start(self, url: str) -> Listing:
        """An address may lead to a page that only frames the real one, or moves on to it."""
        for _ in range(_MOST_HOPS + 1):
            start = self._lists.open(Step(Request(url), lasting(url)))
            if start.failure:
                self._lists.listings.remove(start)
                raise start.failure
            if start.pages[0].is_list or not (onward := _onward(start.pages[0].web_page())):
                break
            url, start.pages[0].rows = onward, []
        return start

    def _follow(self, start: Listing) -> None:
        said, rows = start.notices, len(start.pages[0].rows)
        self._report.plan.append(
            f"the page has {plural(rows, 'record')}, and {'a' if start.goes_on else 'no'} next page"
        )
        if rows and (total := start.total or (said.pages or 0) * rows):
            requests = math.ceil(total / rows) + total * self._wishes.details
            self._report.plan.append(estimate(total, requests, self._lists.fetcher.delay(start.first.name)))
        elif start.goes_on:
            self._report.plan.append("the site does not say how many there are")
        if self._wishes.dry_run:
            return
        self._lists.finish(start)
        if start.was_cut_off:
            self._lists.restart(start, start.first)
            self._lists.finish(start, is_fresh=True)

    def _suffices(self, start: Listing) -> bool:
        is_counted = start.total == self._lists.size(start) and len(start.pages) > 1
        return (
            is_counted
            or bool(start.failure)
            or (self._wishes.dry_run and start.goes_on and bool(start.total) and not start.notices.is_capped)
        )

    def _is_needed(self, offer: Offer, start: Listing, is_list: bool) -> bool:
        """Beside a list that seems whole, a box for any words searches the site, and not the list."""
        if not is_list:
            return offer.is_specific or offer.score >= 1.5 or not (start.has_rows or start.pages[0].needs_script)
        if self._lists.shortfall(start):
            return offer.score >= 1
        if start.total == self._lists.size(start):
            return offer.names_a_property
        return offer.is_specific or (len(start.pages) == 1 and not start.goes_on and offer.score >= 1.5)

    def _search(self, search: Search, offer: Offer, start: Listing, is_list: bool) -> None:
        if not search.may_submit(offer):
            refusal = f"{offer} is submitted only when --post is given"
            if not is_list:
                start.pages[0].rows = []
                raise SourceError(Cause.LOCKED, refusal)
            self._judge(start)
            self._report.doubts.append(refusal)
            return
        rows = start.pages[0].rows
        if not is_list:
            start.pages[0].rows, start.keys = [], (None, {})
            self._lists.reader.boilerplate = frozenset(start.pages[0].lines)
        try:
            search.run(offer)
        except SourceError as error:
            if isinstance(error, Halt) or search.is_demanded or not (is_list or (rows and not offer.is_specific)):
                raise
            start.pages[0].rows, start.keys = rows, (None, {})
            self._judge(start)
            self._report.doubts += [error.detail] * offer.is_specific
        if is_list and (total := start.total or 0) > (found := len(self._lists.records(self._lists.listings))):
            self._report.doubts.append(f"the site counts {total:,} records, and {found:,} were found")

    def _judge(self, start: Listing) -> None:
        size, shortfall = self._lists.size(start), self._lists.shortfall(start)
        self._report.stopped = "a page failed" if start.failure else "the pages repeat" if start.repeats else _LAST_PAGE
        if shortfall or start.doubt:
            self._report.stopped = (
                self._report.stopped if start.repeats or start.failure else "no way to another page was found"
            )
        self._report.doubts += filter(None, [shortfall, start.doubt if start.total != size else ""])
        if start.total != size and start.has_rows and is_later_page(start.pages[0].web_page()):
            self._report.doubts.append("the address is not that of the list's first page")

    @property
    def _pages(self) -> list[Results]:
        return [page for listing in self._lists.listings for page in listing.pages]

    def _settle_dates(self) -> None:
        """One page may show which of day and month comes first, for all the others."""
        doubtful = [page for page in self._pages if any(one.text for row in page.rows for one in row.record.warnings)]
        if doubtful and self._extractor.options.mapping is None:
            mapping = learn(self._extractor, [page.source for page in self._pages if page.is_list]).mapping
            if templates := tuple(one for one in mapping.templates if one.day_order and not one.holds_one):
                self._lists.reader.mapping = replace(mapping, templates=templates)
                self._lists.read_again(page for page in self._pages if page.rows)

    def _account(self, rows: list[Row]) -> None:
        report, listings = self._report, self._lists.listings
        if self._wishes.dry_run:
            report.stopped, report.doubts = (
                report.stopped if report.failures else "it is a dry run",
                ["it is a dry run"],
            )
        report.folded = sum(len(page.rows) for page in self._pages) - len(rows)
        for failure in (one.failure for one in listings if one.failure and not one.is_trial):
            report.fail(failure)
        if missed := max((one.missed for one in listings), default=0):
            report.doubts.append(f"at least {plural(missed, 'row')} gave no record")
        if unsure := self._lists.unsure_folds():
            report.note(
                f"{plural(unsure, 'row')} had the same text as a row of another page, and no link of their own; "
                "they were taken for repeats, and may be other records"
            )

    def _links(self, rows: list[Row], site: str) -> dict[Row, str]:
        links = {row: url for row in rows if (url := detail_link(row, self._lists.folder.own_links(row), site))}
        if lacking := sum(row not in links and not row.is_whole_page for row in rows):
            self._report.note(f"{plural(lacking, 'record')} had no link to a page of their own on this host")
        return links

    def _fetch_details(self, links: dict[Row, str]) -> None:
        for name, url in {lasting(url): url for url in links.values()}.items():
            try:
                reply, is_kept = self._lists.fetch(Step(Request(url), name))
            except Halt:
                raise
            except SourceError as error:
                self._report.fail(error)
                continue
            if not is_kept:
                self._lists.keep(name, reply)
            self._details[name] = from_reply(name, reply.content_type, reply.body)

    def _read_details(self) -> dict[str, Outcome]:
        """Together, so that they teach each other their template."""
        extractor, outcomes = copy(self._extractor), dict[str, Outcome]()
        extractor.mode = "one"
        names = iter(self._details)
        for result in run(extractor, self._details.values(), Report(), self._running) if self._details else ():
            if isinstance(result, SourceError):
                self._report.fail(result)
                next(names)
            elif result.is_last:
                outcomes[next(names)] = result
        return outcomes

    def _outcomes(self, rows: list[Row], links: dict[Row, str]) -> Iterator[tuple[Source, Outcome]]:
        details, sharers = self._read_details(), Counter(map(lasting, links.values()))
        by_source = defaultdict(list)
        for row in rows:
            record, name = row.record, lasting(links.get(row, ""))
            for detail in details[name].records[:1] if name in details else ():
                if is_about(detail, record):
                    record = merged(record, detail, sharers[name] == 1)
                else:
                    self._report.note(
                        f"{name}: it tells of something else than the row that links to it, and is left out"
                    )
            by_source[record.source].append(record)
        for page in {page.name: page for page in self._pages}.values():
            yield page.source, replace(page.outcome, records=by_source.pop(page.name, []))
        for name in list(by_source):
            yield self._details[name], replace(details[name], records=by_source[name])


def _onward(page: WebPage) -> str | None:
    refresh = page.tree.css_first("meta[http-equiv=refresh i][content*='=']")
    written = [attribute(refresh, "content").partition("=")[2].strip("'\" ")] if refresh else []
    written += (
        []
        if page.tree.css_first("form")
        else [attribute(one, "src") for one in page.tree.css("frame[src],iframe[src]")][-1:]
    )
    urls = (url for one in written if (url := page.resolve(one)) and page.is_on_site(url))
    return next((url for url in urls if lasting(url) != lasting(page.url)), None)
