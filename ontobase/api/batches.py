"""A job over a batch, with the account of how it went."""

import warnings
from collections.abc import Callable, Iterator
from typing import TypeVar

from ontobase.errors import SourceError, SourceWarning
from ontobase.pipeline.report import Report
from ontobase.pipeline.workers import Job, Running, results
from ontobase.sources import Source
from ontobase.sources.walk import Sources

T = TypeVar("T")

OnFailure = Callable[[SourceError], None]


def warn_of(failure: SourceError) -> None:
    warnings.warn(str(failure), SourceWarning, stacklevel=4)


def reported(
    job: Job[T | str],
    sources: Sources,
    running: Running,
    report: Report,
    on_failure: OnFailure,
    received: Callable[[T, Source], T] | None = None,
) -> Iterator[T]:
    """The pieces of all sources, which `report` counts as its records. A piece that is a `str` is a warning.

    `received` gives a piece back what could not travel with it from a worker.
    """
    for source, pieces in results(job, sources, running):
        records_before = report.records
        try:
            for piece in pieces:
                if isinstance(piece, str):
                    report.warn(source, piece)
                else:
                    report.records += 1
                    yield received(piece, source) if received else piece
        except SourceError as error:
            on_failure(report.fail(error))
        else:
            report.read += 1
            report.without_records += report.records == records_before
    report.skipped = sources.skipped


def raise_if_all_failed(report: Report) -> None:
    if report.failures and not (report.read or report.unchanged):
        raise report.failures[-1]
