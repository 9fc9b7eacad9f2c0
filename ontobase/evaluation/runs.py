"""Extraction from the sources that gold names."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ontobase.errors import SourceError
from ontobase.evaluation.gold import GoldSource
from ontobase.pipeline.batch import Report, run
from ontobase.pipeline.extractor import Extractor, Stages
from ontobase.pipeline.workers import Running
from ontobase.records.model import Record
from ontobase.sources import from_path


class Run(NamedTuple):
    source: GoldSource
    records: list[Record]
    parts: list[Stages]


def runs(extractor: Extractor, sources: Sequence[GoldSource], report: Report) -> Iterator[Run]:
    """One for each source that can be read. The others are among the report's failures."""
    parts: list[Stages] = []
    outcomes = run(extractor, (from_path(source.path) for source in sources), report, Running(jobs=0), parts.append)
    for source in sources:
        records: list[Record] = []
        while not isinstance(outcome := next(outcomes), SourceError):
            records += outcome.records
            if outcome.is_last:
                yield Run(source, records, parts.copy())
                break
        parts.clear()


def all_failed(failures: Sequence[SourceError]) -> SourceError:
    return SourceError(failures[0].cause, "\n".join(map(str, failures)))
