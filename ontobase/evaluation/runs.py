"""Extraction from the sources that gold names."""

import gc
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from ontobase.errors import SourceError
from ontobase.evaluation.gold_sources import GoldSource
from ontobase.pipeline.batch import Extraction, run
from ontobase.pipeline.extractor import Extractor, Stages
from ontobase.pipeline.learning import Lesson, learn
from ontobase.pipeline.report import Report
from ontobase.pipeline.workers import Running
from ontobase.records.model import Record


class Run(NamedTuple):
    source: GoldSource
    records: list[Record]
    parts: list[Stages]


def runs(extractor: Extractor, sources: Sequence[GoldSource], report: Report) -> Iterator[Run]:
    """One for each source that can be read, worked out in this process. The others are among the report's failures."""
    files, parts = [source.file for source in sources], list[Stages]()
    lesson = Lesson(extractor.options.mapping) if extractor.options.mapping else learn(extractor, files)
    job = Extraction(extractor, lesson.mapping, parts.append)
    for source, file in zip(sources, files, strict=True):
        gc.collect(0)
        parts.clear()
        records: list[Record] = []
        records_before = report.records
        try:
            for outcome in job(file, [lesson.surveys.pop(file)] if file in lesson.surveys else []):
                report.add(file, outcome, records_before)
                records += outcome.records
        except SourceError as error:
            report.fail(error)
        else:
            yield Run(source, records, parts.copy())


def batch_runs(
    extractor: Extractor,
    sources: Sequence[GoldSource],
    report: Report,
    running: Running,
    on_failure: Callable[[SourceError], None],
) -> Iterator[Run]:
    """As `runs`, but in workers, and so without the stages."""
    waiting, records = iter(sources), list[Record]()
    for outcome in run(extractor, [source.file for source in sources], report, running):
        if isinstance(outcome, SourceError):
            on_failure(outcome)
            next(waiting)
            records = []
            continue
        records += outcome.records
        if outcome.is_last:
            yield Run(next(waiting), records, [])
            records = []
