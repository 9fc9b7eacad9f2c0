"""Many sources, where one that fails costs only itself."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import closing, suppress
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any, Generic, TypeVar

from ontobase.errors import SourceError
from ontobase.matching.mapping import Mapping
from ontobase.ontology.model import Class
from ontobase.pipeline.extractor import Extractor, Outcome, Stages
from ontobase.pipeline.learning import learn, learns, look_ahead
from ontobase.pipeline.processes.clock import restart_clock
from ontobase.pipeline.processes.spares import Spares
from ontobase.pipeline.report import Report, Tally
from ontobase.pipeline.workers import Running, results
from ontobase.records.batch import Batch
from ontobase.records.model import Record
from ontobase.records.survey import Survey
from ontobase.sources import Source, from_content

T = TypeVar("T")

_FEW_PAGES = 24
"""One worker that has them parsed is done with these before others are warm."""


@dataclass(frozen=True)
class Extraction:
    """The job of extracting from a source. Its last outcome `is_last`."""

    extractor: Extractor
    mapping: Mapping
    watch: Callable[[Stages], None] | None = None
    """It is called where the job runs."""

    @property
    def shared(self) -> list[Class]:
        return list(self.extractor.ontology.classes.values())

    def __call__(self, source: Source, begun: Iterable[Survey] = ()) -> Iterable[Outcome]:
        watch = self.watch or (lambda stages: None)
        if format := self.extractor.data_format(source):
            from ontobase.pipeline.tables import data_outcomes

            return data_outcomes(self.extractor, source, format, watch)
        return [self.extractor.extract(source, watch, begun, self.mapping)]


@dataclass(frozen=True)
class _Delivery(Generic[T]):
    """Extraction, and what is made of each outcome before it leaves the worker."""

    extraction: Extraction
    make: Callable[[Iterable[Outcome]], Iterable[tuple[Tally, T]]]

    @property
    def shared(self) -> list[Class]:
        return self.extraction.shared

    def __call__(self, source: Source, begun: Iterable[Survey] = ()) -> Iterable[tuple[Tally, T]]:
        return self.make(self.extraction(source, begun))

    def by(self, mapping: Mapping) -> "_Delivery[T]":
        return replace(self, extraction=replace(self.extraction, mapping=mapping))


def run(
    extractor: Extractor,
    sources: Iterable[Source],
    report: Report,
    running: Running,
) -> Iterator[Outcome | SourceError]:
    """Each source ends with an outcome that `is_last`, or with its failure."""
    text = ""
    for one in _delivered(_Delivery(Extraction(extractor, Mapping()), _text_once), sources, report, running):
        if isinstance(one, Outcome) and extractor.options.evidence:
            text = one.text or text
            for record in one.records:
                record.source_text = text
        text = "" if isinstance(one, SourceError) or one.is_last else text
        yield one


def _text_once(outcomes: Iterable[Outcome]) -> Iterator[tuple[Tally, Outcome]]:
    """With evidence, each run of a table refers to the text of the whole table."""
    is_sent = False
    for outcome in outcomes:
        for record in () if isinstance(outcome.records, Batch) else outcome.records:
            if record.source_text and not is_sent:
                outcome.text, is_sent = record.source_text, True
            record.source_text = ""
        yield Tally.of(outcome), outcome


def run_spelling(
    extractor: Extractor,
    sources: Iterable[Source],
    report: Report,
    running: Running,
    spell: Callable[[Sequence[Record]], bytes],
) -> Iterator[bytes | SourceError]:
    """As `run`, but the workers spell the records. Bytes cost this process little, so it keeps up with many."""
    return _delivered(_Delivery(Extraction(extractor, Mapping()), partial(_spelled, spell)), sources, report, running)


def _spelled(spell: Callable[[Sequence[Record]], bytes], outcomes: Iterable[Outcome]) -> Iterator[tuple[Tally, bytes]]:
    return ((Tally.of(outcome), spell(outcome.records)) for outcome in outcomes)


def _delivered(
    job: _Delivery[T], sources: Iterable[Source], report: Report, running: Running
) -> Iterator[T | SourceError]:
    extractor, done = job.extraction.extractor, dict[object, Any]()
    mapping = extractor.options.mapping
    with closing(Spares()) as spares:
        if mapping is None and learns(extractor):
            sample, sources = look_ahead(sources)
            mapping, done = _learnt(_Lesson(job, sample), running, spares)
            del sample
        job = job.by(mapping or Mapping())
        for source, pieces in results(job, sources, running, lambda source: done.pop(_key(source), None), spares):
            records_before = report.records
            try:
                for tally, piece in pieces:
                    report.count(source, tally, records_before)
                    yield piece
            except SourceError as error:
                yield report.fail(error)


def learn_mapping(
    extractor: Extractor, sample: list[Source], running: Running, known: Mapping | None = None
) -> Mapping:
    """The templates of the sample that `look_ahead` gave. A page that crashes or passes a limit is left out of it."""
    job = _Delivery(Extraction(extractor, Mapping()), _text_once)
    sample = sample if learns(extractor) else []
    with closing(Spares()) as spares:
        return _learnt(_Lesson(job, sample, known, extracts=False), running, spares)[0]


@dataclass
class _Lesson:
    """The job of learning from a sample. After the mapping it yields the results of the pages that it has in hand.

    From then on it extracts by that mapping, so that its worker can go on with the other sources.
    """

    job: _Delivery[Any]
    sample: list[Source]
    known: Mapping | None = None
    extracts: bool = True
    is_alone: bool = True
    """Where there are other workers, the pages that are merely parsed are left to them."""
    taught: _Delivery[Any] | None = field(default=None, init=False)

    @property
    def shared(self) -> list[Class]:
        return self.job.shared

    def __call__(self, source: Source) -> Iterable[Any]:
        return self.taught(source) if self.taught else self._learn()

    def _learn(self) -> Iterator[Any]:
        lesson = learn(self.job.extraction.extractor, self.sample, self.known)
        job = self.taught = self.job.by(lesson.mapping)
        yield lesson.mapping
        for number, source in enumerate(self.sample if self.extracts else ()):
            restart_clock()
            if (survey := lesson.surveys.pop(source, None)) and (self.is_alone or survey.is_begun):
                with suppress(SourceError):  # It is reported when its turn comes.
                    yield number, list(job(source, [survey]))


def _learnt(lesson: _Lesson, running: Running, spares: Spares) -> tuple[Mapping, dict[object, Any]]:
    """The mapping, and the results of some pages by their `_key`."""
    local = replace(running, scheduler=None, progress=None)
    is_alone = (local.workers < 2 and not running.scheduler) or len(lesson.sample) <= _FEW_PAGES
    lesson = replace(lesson, is_alone=is_alone)
    failures: dict[object, Any] = {}
    if not (pieces := _attempt(lesson, local, spares)):
        for source, own in results(lesson.job, lesson.sample, local):
            try:
                deque(own, 0)
            except SourceError as error:
                failures[_key(source)] = _failing(error)
        lesson = replace(lesson, sample=[one for one in lesson.sample if _key(one) not in failures])
        pieces = _attempt(lesson, local, spares) or [Mapping()]
    return pieces[0], failures | {_key(lesson.sample[number]): done for number, done in pieces[1:]}


def _attempt(lesson: _Lesson, running: Running, spares: Spares) -> list[Any]:
    """The pieces that it gives before any failure."""
    if len(lesson.sample) < 2:
        return [Mapping(lesson.job.extraction.extractor.ontology.name)]
    pieces: list[Any] = []
    alone = replace(running, jobs=min(1, running.workers))
    for _, own in results(lesson, [from_content(b"", "", None)], alone, spares=spares):
        with suppress(SourceError):
            pieces.extend(own)
    if not pieces:  # Its worker has learnt nothing to go on with.
        spares.dismiss()
    return pieces


def _failing(error: SourceError) -> Iterator[Any]:
    yield from ()
    raise error


def _key(source: Source) -> object:
    """A second walk finds a file anew. Documents in memory stay the same objects, and may share a name."""
    return source.identity if source.path or source.archive else source
