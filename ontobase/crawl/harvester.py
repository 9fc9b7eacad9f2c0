"""A harvest from its first page to its outcomes."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from copy import copy
from dataclasses import replace

from ontobase.counts import plural
from ontobase.crawl.addresses import lasting
from ontobase.crawl.beginning import Beginning
from ontobase.crawl.details import detail_link, is_about, merged
from ontobase.crawl.lists import Lists
from ontobase.crawl.page import Step
from ontobase.crawl.report import HarvestReport
from ontobase.crawl.results import Results, Row
from ontobase.crawl.wishes import Wishes
from ontobase.errors import SourceError
from ontobase.pipeline.batch import run
from ontobase.pipeline.extractor import Extractor, Outcome
from ontobase.pipeline.learning import learn
from ontobase.pipeline.report import Report
from ontobase.pipeline.workers import Progress, Running
from ontobase.sources import Source
from ontobase.sources.urls import from_reply
from ontobase.sources.web import Halt, LimitReached, Request, checked_url, shown_url, site_of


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
        self.marks: dict[str, str] = {}
        """For each record's IRI, what it is known by in another harvest."""
        self._details: dict[str, Source] = {}
        self._supply = supply = lists.supply
        if progress := running.progress:
            supply.watch = lambda name: progress(Progress(supply.fetcher.requests, len(report.failures), None, name))

    def harvest(self, url: str) -> list[tuple[Source, Outcome]]:
        """Each page that was read, with the records that stand there first."""
        self._attempt(url, lambda: self._crawl(url))
        self._settle_dates()
        rows = list(self._lists.records(self._lists.listings).values())
        self._account(rows)
        links = self._links(rows, site_of(url)) if self._wishes.details else {}
        if not self._wishes.dry_run:
            self._attempt(url, lambda: self._fetch_details(links))
        self._report.requests, self._report.reused = self._supply.fetcher.requests, self._supply.reused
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
        Beginning(checked_url(url), self._lists, self._extractor.finder.targets, self._wishes, self._report).crawl()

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
        # Rows that are cut in the wrong places lack the values of their first or last line.
        if (lacking := sum(row.record.completeness() < 1 for row in rows)) * 2 > len(rows) and not self._wishes.details:
            report.doubts.append(f"{lacking:,} of {plural(len(rows), 'record')} lack a required value")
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
                reply, is_kept = self._supply.fetch(Step(Request(url), name))
            except Halt:
                raise
            except SourceError as error:
                self._report.fail(error)
                continue
            if not is_kept:
                self._supply.keep(name, reply)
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
            self.marks[record.id] = self._lists.folder.mark(row, row.record.source)
        for page in {page.name: page for page in self._pages}.values():
            yield page.source, replace(page.outcome, records=by_source.pop(page.name, []))
        for name in list(by_source):
            yield self._details[name], replace(details[name], records=by_source[name])
