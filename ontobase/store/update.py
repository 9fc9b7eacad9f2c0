"""A run of extraction into a knowledge base. It reads only what is new or changed, so one that was cut off resumes."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from hashlib import sha256
from itertools import chain, tee
from pathlib import Path

from ontobase.errors import OntologyError, SourceError
from ontobase.matching.mapping import Mapping
from ontobase.pipeline.batch import Extraction, learn_mapping
from ontobase.pipeline.extractor import Extractor, Outcome
from ontobase.pipeline.learning import possible_pages, sample_of
from ontobase.pipeline.reading import PART_SEPARATOR, naming, parts_of, text_of
from ontobase.pipeline.report import Report
from ontobase.pipeline.workers import Progress, Running, results
from ontobase.readers import data_format
from ontobase.records.model import Record
from ontobase.sources import STANDARD_INPUT, Source, from_content
from ontobase.sources.walk import Sources
from ontobase.store.database import Database, transaction
from ontobase.store.decisions import lost_warnings
from ontobase.store.ingest import Piece, Writer, piece_of, reading_row, writer
from ontobase.store.moves import follow_moved_files
from ontobase.store.settings import settings_of
from ontobase.store.view import View


@dataclass(frozen=True)
class _Preparation:
    extraction: Extraction

    def __call__(self, source: Source) -> Iterator[Piece]:
        extractor, digest = self.extraction.extractor, source.digest()
        is_catalogued = extractor.finder.has_roles and not extractor.data_format(source)
        for outcome in [self._catalogued(source)] if is_catalogued else self.extraction(source):
            yield piece_of(source, digest, outcome, extractor.ontology.name)

    def _catalogued(self, source: Source) -> Outcome:
        """Cataloguing reads only a document's front, and a search should find all of it. The two share one reading."""
        extractor = self.extraction.extractor
        with naming(source):
            is_data = bool(data_format(source, extractor.options.dialect))
        begun, parts = tee(parts_of(source))
        outcome = extractor.extract(source, learnt=self.extraction.mapping, whole=None if is_data else begun)
        del begun  # It would hold on to every part that it has not reached.
        try:
            texts = [text_of(source, extractor.options.dialect)] if is_data else (part.text for part in parts)
            outcome.text = PART_SEPARATOR.join(texts)
        except SourceError as error:
            outcome.warnings.append(f"only its front can be searched: {error.detail}")
        return outcome


@dataclass
class Update:
    """The extractor must keep evidence."""

    database: Database
    extractor: Extractor
    report: Report
    on_failure: Callable[[SourceError], None]
    named: list[str] | None = None
    """Given a list, it gets the IRI of each source of the run."""

    def run(self, found: Sources, running: Running) -> None:
        first, sources = sample_of(self._taken(possible_pages(found))), self._taken(found)
        settings = settings_of(self.extractor, (found.reading.pages, found.reading.language))
        if show := running.progress:
            running = replace(running, progress=partial(self._show, show, found.count()))
        with writer(self.database, self.extractor.ontology, self.extractor.cls.name, settings) as own:
            own.adopt_version()
            changed = (source for source in sources if self._is_changed(own, source))
            if (one := next(changed, None)) is not None:
                job = _Preparation(
                    Extraction(self.extractor, self.extractor.options.mapping or self._learnt(own, first, running))
                )
                del first
                for source, pieces in results(job, chain([one], changed), running):
                    self._store(own, source, pieces)
            self.report.moved = follow_moved_files(own.connection, self.database.folder, own.ontology, own.cls)
            self._note_leftovers(own)

    def records(self, evidence: bool) -> Iterator[Record]:
        """Those of the run's sources as they are now stored, whether they were read, unchanged or failed."""
        kind = self.extractor.ontology.name, self.extractor.cls.name
        with self.database.reading() as connection:
            rows = filter(None, (reading_row(connection, iri, *kind) for iri in dict.fromkeys(self.named or ())))
            for stored in (view := View(connection)).of_readings(rows, evidence):
                yield view.with_text(stored) if evidence else stored.record

    def _taken(self, sources: Iterable[Source]) -> Iterator[Source]:
        return map(_lasting, filter(self._is_not_own, sources))

    def _show(self, show: Callable[[Progress], None], total: int | None, progress: Progress) -> None:
        """Unchanged sources go to no worker, and are done all the same."""
        done = progress.done + self.report.unchanged
        show(replace(progress, done=done, total=total and max(total, done) if progress.total is None else done))

    def _is_not_own(self, source: Source) -> bool:
        """The knowledge base may stand among the sources, and is a SQLite file like those that are read."""
        name = self.database.path.name
        if not source.path or (name not in source.identity and self.database.name not in source.name):
            return True
        path = Path(source.path).resolve()
        is_file = str(path).removesuffix("-wal").removesuffix("-shm") == str(self.database.path)
        return not is_file and self.database.index_folder not in path.parents

    def _is_changed(self, own: Writer, source: Source) -> bool:
        if self.named is not None:
            self.named.append(source.iri)
        with suppress(SourceError):  # It is reported when it is extracted.
            if own.current(source, self._outside(source)):
                self.report.unchanged += 1
                return False
        return True

    def _outside(self, source: Source) -> str:
        known = self.extractor.extent.known_of(source)
        return sha256(ascii(known).encode()).hexdigest()[:32] if known else ""

    def _store(self, own: Writer, source: Source, pieces: Iterable[Piece]) -> None:
        try:
            own.put(source, pieces, self.report, self._outside(source))
        except SourceError as error:
            is_stored = reading_row(own.connection, source.iri, own.ontology, own.cls)
            kept = "; its earlier records are kept" if is_stored else ""
            self.on_failure(self.report.fail(SourceError(error.cause, error.detail + kept, source.name)))

    def _learnt(self, own: Writer, first: list[Source], running: Running) -> Mapping:
        """The stored templates, and new ones for the sample's pages that fit none. It is stored before it is used."""
        from ontobase.matching.mapping_file import mapping_data, mapping_text

        sample = sha256(ascii([(one.identity, one.size, one.modified) for one in first]).encode()).hexdigest()
        stored = own.connection.execute("SELECT sample, mapping FROM mappings WHERE settings = ?", (own.settings,))
        earlier_sample, text = stored.fetchone() or ("", "")
        known = _mapping_of(text)
        if sample == earlier_sample:
            return known
        new = learn_mapping(self.extractor, first, running, known)
        text = mapping_text(mapping_data(replace(new, templates=(*known.templates, *new.templates))))
        with transaction(own.connection):
            own.connection.execute("INSERT OR REPLACE INTO mappings VALUES (?, ?, ?)", (own.settings, sample, text))
        return _mapping_of(text)

    def _note_leftovers(self, own: Writer) -> None:
        query = "SELECT count(*) FROM readings WHERE ontology = ? AND ontology_id != ?"
        (count,) = own.connection.execute(query, (own.ontology, own.version)).fetchone()
        if count:
            self.report.note(f"{count:,} of the stored sources still have the records of an earlier {own.ontology}")
        for line in lost_warnings(View(own.connection)):
            self.report.note(line)


def _mapping_of(text: str) -> Mapping:
    from ontobase.matching.mapping_file import read_mapping

    with suppress(OntologyError):
        return read_mapping(Path("mapping"), text=text)
    return Mapping()


def _lasting(source: Source) -> Source:
    """Standard input and pipes have the same name every night, and must not replace each other."""
    if source.name == STANDARD_INPUT or source.name.startswith(("/dev/fd/", "/dev/stdin", "/proc/self/fd/")):
        with suppress(SourceError):
            return replace(from_content(source.load(), None, source.format), reading=source.reading)
    return source
