"""Extraction, from files or from documents in memory."""

from __future__ import annotations

import os
import warnings
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, BinaryIO, TypeVar, Unpack

from ontobase import output
from ontobase.api.batches import OnFailure, raise_if_all_failed, reported, warn_of
from ontobase.api.mappings import MappingLike, TableLearning, distinct_tables, mapping_for
from ontobase.api.ontologies import OntologyLike, load_ontology
from ontobase.api.options import check_options
from ontobase.api.results import Results
from ontobase.api.sources import Content, SourceLike, SourceOptions, Sources, open_batch
from ontobase.errors import SourceError, SourceWarning, UsageError
from ontobase.matching.mapping import Mapping
from ontobase.ontology.model import RecordMode
from ontobase.output.columns import parts
from ontobase.pipeline import learning
from ontobase.pipeline.batch import learn_mapping, run, run_spelling
from ontobase.pipeline.extractor import Extractor, Options
from ontobase.pipeline.report import Report
from ontobase.pipeline.workers import Running
from ontobase.readers.data import Dialect
from ontobase.records.model import Record

if TYPE_CHECKING:
    from ontobase.output.profiles.model import Profile
    from ontobase.output.quality import Quality
    from ontobase.store.update import Update


T = TypeVar("T")


class ExtractOptions(SourceOptions, total=False):
    text: str
    """A document's text or markup. A `str` among the sources is always a path."""
    evidence: bool
    """Keep where each value was read, and why."""
    locale: str | None
    """How to read 03/04/2021 and 1,234 where the document does not show it."""
    records: RecordMode | None
    """Whether a document holds one record or many, in place of the ontology's `records`."""
    cls: str | None
    """The class to extract, in place of the first."""
    min_confidence: float
    """Leave out the values whose confidence is lower, and the records that then have none."""
    mapping: MappingLike
    """A mapping or its file, to use in place of what the sources would teach."""
    delimiter: str | None
    """What stands between the cells of delimited text, in place of what the file shows."""
    header: int | None
    """The number of a table's header row, or 0 for none, in place of what the file shows."""
    manifest: str | os.PathLike[str] | None
    """A table of what is known of each file from outside it, for an ontology such as `document`."""
    consensus: bool
    """False reads each page by itself, whatever other pages of its site are among the sources."""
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

    def __init__(
        self, extractor: Extractor, sources: Sources, running: Running, db: str | os.PathLike[str] | None = None
    ) -> None:
        super().__init__(extractor, Report())
        self.on_failure: Callable[[SourceError], None] = lambda failure: None
        """Called for each source that fails, as it does."""
        self._sources, self._running, self._db = sources, running, db
        self._records = self._run() if db is None else self._stored(db)
        self._is_begun = db is not None

    def __iter__(self) -> Iterator[Record]:
        return self._records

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
                self.on_failure(result)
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

        update = Update(Database(db, create=True), self._extractor, self.report, self.on_failure, named)
        update.run(self._sources, self._running)
        self._finish()
        return update

    def _stored(self, db: str | os.PathLike[str]) -> Iterator[Record]:
        records = self._update(db, []).records(evidence=self._has_evidence or bool(self.quality))
        yield from map(self._counted, records) if self.quality else records

    def _finish(self) -> None:
        self.report.skipped = self._sources.skipped
        raise_if_all_failed(self.report)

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
        for failure in records.report.failures:
            warnings.warn(str(failure), SourceWarning, stacklevel=3)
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
    if not sources and "text" not in options:
        raise UsageError("there is nothing to read; give a source, or text=")
    extractor = extractor_for(ontology, options)
    db, given = options.get("db") or None, [*sources, Content(options["text"])] if "text" in options else sources
    found, running = open_batch(given, options, base=os.path.dirname(os.path.realpath(db)) if db else os.curdir)
    return RecordStream(extractor, found, running, db)._present(options)


def extractor_for(ontology: OntologyLike, options: ExtractOptions) -> Extractor:
    loaded = load_ontology(ontology)
    mapping = mapping_for(loaded, options.get("cls"), options.get("mapping"))
    mapping = mapping or (None if options.get("consensus", True) else Mapping())
    chosen = Options(
        options.get("cls"),
        options.get("locale"),
        options.get("records"),
        any(options.get(name) for name in ("evidence", "quality", "db")),
        mapping=mapping,
        dialect=Dialect(options.get("delimiter"), options.get("header")),
        min_confidence=options.get("min_confidence", 0),
        manifest=options.get("manifest"),
    )
    return Extractor(loaded, chosen)


def extract(
    ontology: OntologyLike, *sources: SourceLike | Iterable[SourceLike], **options: Unpack[ExtractOptions]
) -> Records:
    """The records in some sources: paths of files and folders, bytes, `Content`, or a BeautifulSoup.

    A source that fails gives a `SourceWarning` and an entry in `report.failures`. If all fail, `SourceError` is raised.
    """
    return stream_records(ontology, *sources, **options)._collected(Records)


def learn(
    ontology: OntologyLike,
    *sources: SourceLike | Iterable[SourceLike],
    locale: str | None = None,
    records: RecordMode | None = None,
    cls: str | None = None,
    delimiter: str | None = None,
    header: int | None = None,
    wordnet: str | Path | None = None,
    on_failure: OnFailure = warn_of,
    report: Report | None = None,
    **options: Unpack[SourceOptions],
) -> Mapping:
    """The templates of some pages' sites and the matches of some data files, as `extract` would find them.

    A `report` that is given gets the counts of the sources that were read, failed and were skipped.
    """
    extractor = Extractor(load_ontology(ontology), Options(cls, locale, records, dialect=Dialect(delimiter, header)))
    check_options(options, SourceOptions)
    (found, running), report = open_batch(sources, options), report or Report()
    mapping = learn_mapping(extractor, learning.look_ahead(found)[0], running)
    tables = distinct_tables(reported(TableLearning(extractor, wordnet), found, running, report, on_failure))
    report.records = report.without_records = 0  # It makes none.
    raise_if_all_failed(report)
    return replace(mapping, tables=tables)
