"""A job over a batch, with the account of how it went."""

import inspect
from collections.abc import Callable, Iterator, Mapping
from typing import Any, TypeVar

from ontobase.errors import SourceError, SourceWarning, UsageError, warn_caller
from ontobase.pipeline.report import Report
from ontobase.pipeline.workers import Job, Running, results
from ontobase.sources import Source
from ontobase.sources.walk import Sources

T = TypeVar("T")

OnFailure = Callable[[SourceError], None]


class Failures:
    """Tells the caller of the sources that fail: through its `on_failure` at once, or else by warnings at the end."""

    def __init__(self, options: Mapping[str, Any]) -> None:
        self._on_failure: OnFailure | None = options.get("on_failure")

    def __call__(self, failure: SourceError) -> None:
        if self._on_failure:
            self._on_failure(failure)

    def conclude(self, report: Report) -> None:
        """A run in which no source could be read raises its last failure."""
        if report.failures and not (report.read or report.unchanged):
            raise report.failures[-1]
        self.warn(report)

    def warn(self, report: Report) -> None:
        for failure in () if self._on_failure else report.failures:
            warn_caller(str(failure), SourceWarning)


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


def require_unread(results: Iterator[object]) -> None:
    """A stream that has ended would leave a file with nothing in it."""
    if not inspect.isgenerator(results) or inspect.getgeneratorstate(results) == inspect.GEN_CLOSED:
        raise UsageError("a stream gives its results once, and this one has been read; call its function again")
