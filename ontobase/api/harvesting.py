"""Harvesting: the records behind a site's pages and forms."""

import os
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import closing
from typing import Unpack

from ontobase.api.extraction import ExtractOptions, Records, RecordStream
from ontobase.api.extractors import extractor_for
from ontobase.api.ontologies import OntologyLike
from ontobase.api.options import check_options
from ontobase.api.sources import open_batch
from ontobase.crawl.harvester import Harvester
from ontobase.crawl.lists import Lists
from ontobase.crawl.report import HarvestReport
from ontobase.crawl.rows import RowReader
from ontobase.crawl.supply import Supply
from ontobase.crawl.warc import Warc
from ontobase.crawl.wishes import Ask, Wishes
from ontobase.errors import SourceError, UsageError
from ontobase.pipeline.extractor import Outcome
from ontobase.records.model import Record
from ontobase.sources import Source
from ontobase.sources.fetcher import Fetcher
from ontobase.sources.web import Manners, checked_url, shown_url, site_of

_REPLY_BYTES = 50_000_000
_ALL_BYTES = 1_000_000_000
_FOR_FILES = ("text", "include", "exclude", "manifest")


class HarvestOptions(ExtractOptions, total=False):
    details: bool
    """Follow each record's link to its own page, and merge the two."""
    form: str | int | None
    """The form to submit, by its number on the page, id, name or action; `"none"` submits none."""
    fill: Mapping[str, str | Sequence[str]]
    """What to type or choose, by a field's name or label. Several values are asked in turn."""
    siblings: bool | None
    """Whether to follow links to lists like the first, such as other categories. Unless given, they are a doubt."""
    post: bool
    """Allow POST forms, but never one that logs in, uploads or buys."""
    dry_run: bool
    """Only sample. `report.plan` says what was found, and no record is given or stored."""
    ask: Ask | None
    """Answers the hard questions: it gets the question, and the possible answers if they are few."""
    warc: str | os.PathLike[str] | None
    """A file that keeps the pages. Those that it has already are not fetched again."""
    delay: float
    """The seconds between requests; 1 unless given."""
    timeout: float
    """The seconds to wait for a reply; 30 unless given."""
    max_requests: int
    """2,000 unless given."""
    max_time: float
    """In seconds; 3,600 unless given."""


class Harvest(Records):
    """A list of records, whose `report` also says how complete it is."""

    report: HarvestReport


class HarvestStream(RecordStream):
    """The site is not asked before the first record is, and that comes when all the pages are in."""

    report: HarvestReport

    def __init__(self, ontology: OntologyLike, url: str, options: HarvestOptions) -> None:
        check_options(options, HarvestOptions)
        if unfit := next((name for name in _FOR_FILES if options.get(name)), None):
            raise TypeError(f"{unfit!r} is an option for files, and not for a harvest")
        try:
            checked_url(url)
        except SourceError as error:
            raise UsageError(f"{shown_url(url)}: {error.detail}") from None
        sources, running = open_batch((), options)
        super().__init__(extractor_for(ontology, options), sources, running, options)
        self.report = HarvestReport()
        self._warn = self.report.note
        self._url, self._options, self._manners, self._wishes = url, options, _manners(options), _wishes(options)
        self._records, self._is_begun = self._harvested(), True
        self._present(options)

    def store(self) -> HarvestReport:
        if self._db is None:
            raise UsageError("there is no knowledge base to store in; give db=")
        for _ in self:
            pass
        return self.report

    def _harvested(self) -> Iterator[Record]:
        records: Iterator[Record] = (
            self._unstored() if self._db is None or self._options.get("dry_run") else self._kept(self._db)
        )
        yield from map(self._counted, records) if self.quality else records

    def _unstored(self) -> Iterator[Record]:
        return (record for _, outcome in self._outcomes()[0] for record in outcome.records)

    def _kept(self, db: str | os.PathLike[str]) -> Iterator[Record]:
        from ontobase.store.database import Database
        from ontobase.store.decisions import lost_warnings
        from ontobase.store.harvests import Crop, put_harvest
        from ontobase.store.ingest import writer
        from ontobase.store.settings import settings_of
        from ontobase.store.view import View

        extractor, database, url = self._extractor, Database(db, create=True), checked_url(self._url)
        with writer(database, extractor.ontology, extractor.cls.name, settings_of(extractor, "harvest")) as own:
            pages, marks = self._outcomes()
            crop = Crop(site_of(url), self._wishes.name(url), pages, marks, self.report.likely_complete)
            readings = put_harvest(own, crop)
            for line in lost_warnings(View(own.connection)):
                self.report.note(line)
        evidence = self._has_evidence or bool(self.quality)
        with database.reading() as connection:
            for stored in (view := View(connection)).of_readings(readings, evidence):
                yield view.with_text(stored) if evidence else stored.record

    def _outcomes(self) -> tuple[list[tuple[Source, Outcome]], dict[str, str]]:
        """With the marks of their records."""
        options, report = self._options, self.report
        warc = Warc(path) if (path := options.get("warc")) else None
        with closing(Fetcher(self._manners)) as fetcher:
            fetcher.secrets = self._wishes.secrets(self._url)
            lists = Lists(Supply(fetcher, warc), RowReader(self._extractor), options.get("post", False))
            harvester = Harvester(self._extractor, lists, self._wishes, report, self._running)
            outcomes = harvester.harvest(self._url)
        for source, outcome in outcomes:
            report.add(source, outcome, report.records)
        for failure in report.failures:
            self._failures(failure)
        if report.failures and not any(outcome.records for _, outcome in outcomes):
            raise report.failures[-1]
        self._failures.warn(report)
        return outcomes, harvester.marks


def harvest(ontology: OntologyLike, url: str, **options: Unpack[HarvestOptions]) -> Harvest:
    """The records of a site, through the pages and the search form at `url`, each once.

    A page that fails gives a `SourceWarning`. If there is a failure and no record, `SourceError` is raised.
    """
    return HarvestStream(ontology, url, options)._collected(Harvest)


def _manners(options: HarvestOptions) -> Manners:
    return Manners(
        options.get("delay", Manners.delay),
        options.get("timeout", Manners.timeout),
        _REPLY_BYTES,
        options.get("max_requests", 2000),
        options.get("max_time", 3600),
        _ALL_BYTES,
    )


def _wishes(options: HarvestOptions) -> Wishes:
    fill = {
        name: tuple(map(str, own)) if isinstance(own, Iterable) and not isinstance(own, str) else (str(own),)
        for name, own in options.get("fill", {}).items()
    }
    form = None if options.get("form") is None else str(options["form"])
    details, dry_run = options.get("details", False), options.get("dry_run", False)
    return Wishes(form, fill, options.get("siblings"), details, dry_run, options.get("ask"))
