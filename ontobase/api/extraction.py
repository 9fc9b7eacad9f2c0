"""Extraction, from files or from documents in memory."""

from __future__ import annotations

import os
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import TYPE_CHECKING, BinaryIO, TypeVar, Unpack

from ontobase import output
from ontobase.api.batches import Failures, require_unread
from ontobase.api.extractors import ExtractorOptions, extractor_for
from ontobase.api.ontologies import OntologyLike
from ontobase.api.options import check_options
from ontobase.api.results import Results
from ontobase.api.sources import Content, SourceLike, SourceOptions, Sources, open_batch
from ontobase.errors import SourceError, UsageError
from ontobase.files import Target
from ontobase.output.columns import parts
from ontobase.pipeline.batch import run, run_spelling
from ontobase.pipeline.extractor import Extractor
from ontobase.pipeline.report import Report
from ontobase.pipeline.workers import Running
from ontobase.records.model import Record

if TYPE_CHECKING:
    from ontobase.output.profiles.model import Profile
    from ontobase.output.quality import Quality
    from ontobase.store.update import Update


T = TypeVar("T")


class ExtractOptions(SourceOptions, ExtractorOptions, total=False):
    text: str | None
    """A document's text or markup. A `str` among the sources is always a path."""
    evidence: bool
    """Keep where each value was read, and why."""
    manifest: str | os.PathLike[str] | None
    """A table of what is known of each file from outside it, for an ontology such as `document`."""
    profile: Profile | str | Path | None
    """The fields and spellings in which `write` and `to_dataframe` give the records."""
    quality: bool
    """Count each field's completeness and origins, in `quality`."""
    db: str | os.PathLike[str] | None
    """A knowledge base to store the records in. Sources that it has already are not read again."""


class _Results(Results):
    def __init__(self, extractor: Extractor, report: Report) -> None:
        super().__init__(extractor.ontology, extractor.cls, extractor.options.evidence, report.note)
        self.quality: Quality | None = None
        self._extractor = extractor
        self.report = report


class Records(_Results, list[Record]):
    """A list of records, with the `report` of the run that gave them."""

    __iter__ = list.__iter__


Listed = TypeVar("Listed", bound=Records)


class RecordStream(_Results):
    """Records that are extracted as they are asked for, once. `report` is complete after the last.

    If no source at all could be read, the iteration ends by raising the last failure.
    """

    def __init__(self, extractor: Extractor, sources: Sources, running: Running, options: ExtractOptions) -> None:
        super().__init__(extractor, Report())
        self._failures, db = Failures(options), options.get("db") or None
        self._sources, self._running, self._db = sources, running, db
        self._records = self._run() if db is None else self._stored(db)
        self._is_begun = db is not None

    def __iter__(self) -> Iterator[Record]:
        return self._records

    def write(self, target: Target, format: str | None = None) -> None:
        require_unread(self._records)
        super().write(target, format)

    def _write_plain(self, target: BinaryIO, format: str) -> None:
        if self.quality or self._is_begun or not output.Lines.can_spell(format, self.ontology):
            super()._write_plain(target, format)
            return
        self._records = iter(())
        lines = output.Lines(format, self.ontology, self._extractor.cls, self._has_evidence)
        texts = run_spelling(self._extractor, self._sources, self.report, self._running, lines)
        lines.write(self._reported(texts), target)

    def _run(self) -> Iterator[Record]:
        for outcome in self._reported(run(self._extractor, self._sources, self.report, self._running)):
            yield from map(self._counted, outcome.records) if self.quality else outcome.records

    def _reported(self, results: Iterator[T | SourceError]) -> Iterator[T]:
        self._is_begun = True
        for result in results:
            if isinstance(result, SourceError):
                self._failures(result)
            else:
                yield result
        self._finish()

    def store(self) -> Report:
        """Bring the knowledge base `db` up to date. This is quicker than iterating, which reads the records back."""
        if self._db is None:
            raise UsageError("there is no knowledge base to store in; give db=")
        self._update(self._db, None)
        return self.report

    def _update(self, db: str | os.PathLike[str], named: list[str] | None) -> Update:
        from ontobase.store.database import Database
        from ontobase.store.update import Update

        update = Update(Database(db, create=True), self._extractor, self.report, self._failures, named)
        update.run(self._sources, self._running)
        self._finish()
        return update

    def _stored(self, db: str | os.PathLike[str]) -> Iterator[Record]:
        records = self._update(db, []).records(evidence=self._has_evidence or bool(self.quality))
        yield from map(self._counted, records) if self.quality else records

    def _finish(self) -> None:
        self.report.skipped = self._sources.skipped
        self._failures.conclude(self.report)

    def _counted(self, record: Record) -> Record:
        """Origins are counted from evidence, which the record keeps only if it was asked for."""
        assert self.quality
        self.quality.add(record)
        for _, part in () if self._has_evidence else parts(record):
            part.evidence, part.source_text = {}, ""
        return record

    def _collected(self, kind: type[Listed]) -> Listed:
        records = kind(self._extractor, self.report)
        records.profile, records.quality, records._has_evidence = self.profile, self.quality, self._has_evidence
        records.extend(self)
        return records

    def _present(self, options: ExtractOptions) -> RecordStream:
        self._has_evidence = options.get("evidence", False)
        if profile := options.get("profile"):
            from ontobase.api.profiles import load_profile

            self.profile = load_profile(profile, self.ontology, cls=options.get("cls"))
        if options.get("quality"):
            from ontobase.output.quality import Quality

            self.quality = Quality(self.ontology, self._extractor.cls)
        return self


def stream_records(
    ontology: OntologyLike, *sources: SourceLike | Iterable[SourceLike], **options: Unpack[ExtractOptions]
) -> RecordStream:
    """As `extract`, but with only the records that wait their turn in memory."""
    check_options(options, ExtractOptions)
    given = sources if (text := options.get("text")) is None else (*sources, Content(text))
    if not given:
        raise UsageError("there is nothing to read; give a source, or text=")
    extractor = extractor_for(ontology, options)
    db = options.get("db")
    found, running = open_batch(given, options, base=os.path.dirname(os.path.realpath(db)) if db else os.curdir)
    return RecordStream(extractor, found, running, options)._present(options)


def extract(
    ontology: OntologyLike, *sources: SourceLike | Iterable[SourceLike], **options: Unpack[ExtractOptions]
) -> Records:
    """The records in some sources: paths of files and folders, bytes, `Content`, or a BeautifulSoup.

    A source that fails gives a `SourceWarning` and an entry in `report.failures`. If all fail, `SourceError` is raised.
    """
    return stream_records(ontology, *sources, **options)._collected(Records)
