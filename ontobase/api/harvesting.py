"""Harvesting: the records behind a site's pages and forms."""

import os
from collections.abc import Iterator, Mapping, Sequence
from contextlib import closing
from typing import Unpack
from urllib.parse import urlencode

from ontobase.api.extraction import ExtractOptions, Records, RecordStream
from ontobase.api.extractors import extractor_for
from ontobase.api.ontologies import OntologyLike
from ontobase.api.options import check_options
from ontobase.api.sources import open_batch
from ontobase.crawl.harvester import Harvester
from ontobase.crawl.lists import Lists
from ontobase.crawl.report import HarvestReport
from ontobase.crawl.rows import RowReader
from ontobase.crawl.searching import Ask, Wishes
from ontobase.crawl.supply import Supply
from ontobase.crawl.warc import Warc
from ontobase.errors import SourceError, UsageError
from ontobase.pipeline.extractor import Outcome
from ontobase.records.model import Record
from ontobase.sources import Source
from ontobase.sources.fetcher import Fetcher
from ontobase.sources.secrets import Secrets
from ontobase.sources.web import Manners, checked_url, shown_url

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
        self._url, self._options, self._manners = url, options, _manners(options)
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
        for source, outcome in self._outcomes():
            self.report.add(source, outcome, self.report.records)
            self.report.for_review += sum(one.review for one in outcome.records)
            yield from outcome.records

    def _kept(self, db: str | os.PathLike[str]) -> Iterator[Record]:
        from ontobase.store.database import Database
        from ontobase.store.harvests import put_harvest
        from ontobase.store.ingest import writer
        from ontobase.store.settings import settings_of
        from ontobase.store.update import Update

        extractor, report, database = self._extractor, self.report, Database(db, create=True)
        name = repr((self._url, self._options.get("form"), sorted(_wishes(self._options).fill.items())))
        with writer(database, extractor.ontology, extractor.cls.name, settings_of(extractor, "harvest")) as own:
            pages = self._outcomes()
            put_harvest(own, name, pages, report, report.likely_complete)
        update = Update(database, extractor, report, self._failures, [source.iri for source, _ in pages])
        return update.records(evidence=self._has_evidence or bool(self.quality))

    def _outcomes(self) -> list[tuple[Source, Outcome]]:
        options, report = self._options, self.report
        warc = Warc(path) if (path := options.get("warc")) else None
        with closing(Fetcher(self._manners)) as fetcher:
            fetcher.secrets = _secrets(self._url, _wishes(options))
            lists = Lists(Supply(fetcher, warc), RowReader(self._extractor), options.get("post", False))
            outcomes = Harvester(self._extractor, lists, _wishes(options), report, self._running).harvest(self._url)
        for failure in report.failures:
            self._failures(failure)
        if report.failures and not any(outcome.records for _, outcome in outcomes):
            raise report.failures[-1]
        self._failures.warn(report)
        return outcomes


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


def _secrets(url: str, wishes: Wishes) -> Secrets:
    return Secrets(f"{url}#{urlencode(wishes.fill, doseq=True)}")


def _wishes(options: HarvestOptions) -> Wishes:
    fill = {
        name: (own,) if isinstance(own, str) else tuple(map(str, own)) for name, own in options.get("fill", {}).items()
    }
    form = None if options.get("form") is None else str(options["form"])
    return Wishes(form, fill, options.get("details", False), options.get("dry_run", False), options.get("ask"))
