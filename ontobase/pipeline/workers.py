"""A job, done for each of many sources. Results come in the order of the sources, wherever they were worked out."""

import gc
import os
import sys
from collections.abc import Callable, Generator, Iterable, Iterator, Sized
from contextlib import closing, suppress
from dataclasses import dataclass
from itertools import chain, islice
from math import ceil
from pathlib import Path
from typing import TypeVar

from ontobase.errors import SourceError, UsageError
from ontobase.pipeline.processes.spares import Spares
from ontobase.sources import Source
from ontobase.sources.walk import Sources

TIME_LIMIT = 3600
MEMORY_LIMIT = 4000
MOST_JOBS = 256

T = TypeVar("T")

Job = Callable[[Source], Iterable[T]]
"""It may be pickled, once for all workers, and so is each piece that it yields.

It may list in an attribute `shared` the objects of its own that pieces refer to. These come back as themselves.
"""


@dataclass(frozen=True)
class Progress:
    """How far a run has come."""

    done: int
    """How many sources are finished, those that failed included."""
    failed: int
    total: int | None
    """None while it is not known, as with an archive that is still being unpacked."""
    source: str
    """The name of the source that the run is at."""


@dataclass(frozen=True)
class Running:
    """Where sources are worked on, and within which limits. None is the default of each."""

    jobs: int | None = None
    """How many worker processes. 0 works in this process, without limits."""
    scheduler: str | None = None
    time_limit: float | None = None
    """Seconds for each source."""
    memory_limit: float | None = None
    """Megabytes for each source."""
    progress: Callable[[Progress], None] | None = None

    def __post_init__(self) -> None:
        if self.jobs is not None and not 0 <= self.jobs <= MOST_JOBS:
            raise UsageError(f"jobs is a number of worker processes up to {MOST_JOBS}, or 0 for none; not {self.jobs}")
        for name, limit in (("time", self.time_limit), ("memory", self.memory_limit)):
            if limit is not None and not limit > 0:
                raise UsageError(f"the {name} limit must be above 0, not {limit}")
        if self.jobs == 0 and (self.scheduler or self.time_limit or self.memory_limit):
            raise UsageError("with 0 jobs the work is done in this process, which takes no limit and no scheduler")

    @property
    def workers(self) -> int:
        """How many on this machine. Windows has neither the fork nor the signals that they need."""
        if not hasattr(os, "fork") or not sys.executable:
            return 0
        return _cores() if self.jobs is None else self.jobs


def results(
    job: Job[T],
    sources: Iterable[Source],
    running: Running,
    ready: Callable[[Source], Iterable[T] | None] = lambda source: None,
    spares: Spares | None = None,
) -> Iterator[tuple[Source, Iterator[T]]]:
    """Each source with its pieces, which end in `SourceError` if it fails. Pieces that are not taken are dropped.

    `ready` gives the pieces of a source that is done already. A lone source is done in this process unless `running`
    asks for something: a caller who comes with one document at a time then keeps its libraries and caches warm.
    """
    counter = _Counter(running.progress, sources) if running.progress else None
    is_plain = running == Running(progress=running.progress)
    first = list(islice(rest := iter(sources), 2 * is_plain))
    if (is_plain and len(first) < 2) or not (running.workers or running.scheduler):
        found = _results_here(job, chain(first, rest), ready)
    else:
        waiting = counter.tell if counter else lambda: None
        found = _results_of_workers(job, chain(first, rest), running, ready, waiting, spares)
    with closing(found):
        yield from counter.counted(found) if counter else found


def _results_here(
    job: Job[T], sources: Iterable[Source], ready: Callable[[Source], Iterable[T] | None]
) -> Generator[tuple[Source, Iterator[T]], None, None]:
    for source in sources:
        # Blocks and their parents refer to each other, so only this frees the last document while its memory is warm.
        gc.collect(0)
        yield source, _here(job, source) if (done := ready(source)) is None else iter(done)


def _here(job: Job[T], source: Source) -> Iterator[T]:
    try:
        yield from job(source)
    except SourceError as error:
        raise SourceError(error.cause, error.detail, source.name) from error.__cause__


def _results_of_workers(
    job: Job[T],
    sources: Iterator[Source],
    running: Running,
    ready: Callable[[Source], Iterable[T] | None],
    waiting: Callable[[], None],
    spares: Spares | None,
) -> Generator[tuple[Source, Iterator[T]], None, None]:
    if not running.workers:
        raise UsageError("a scheduler cannot be used from this system")
    from ontobase.pipeline.processes import keeper, local, messages, ordering, tasks

    limits = keeper.Limits(running.time_limit or TIME_LIMIT, running.memory_limit or MEMORY_LIMIT)
    backlog = tasks.Backlog()
    pool: tasks.Pool
    if running.scheduler:
        from ontobase.pipeline.processes.cluster import ClusterPool

        if spares:
            spares.dismiss()
        pool = ClusterPool(job, running.scheduler, limits, backlog)
    else:
        pool = local.LocalPool(job, running.workers, limits, backlog, spares)
    yield from ordering.Window(pool, messages.Pieces(job), backlog, waiting).results(sources, ready)


def _cores() -> int:
    """Those that this process may use. A container sees all of its host's, but may have the time of only a few."""
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    with suppress(OSError, ValueError):
        quota, period = Path("/sys/fs/cgroup/cpu.max").read_text().split()
        cores = min(cores, ceil(int(quota) / int(period)))
    return min(cores, MOST_JOBS)


class _Counter:
    def __init__(self, show: Callable[[Progress], None], sources: Iterable[Source]) -> None:
        self._show, self._done, self._failed, self._name = show, 0, 0, ""
        self._total: int | None = len(sources) if isinstance(sources, Sized) else None
        if isinstance(sources, Sources):
            self._total = sources.count()

    def counted(self, found: Iterable[tuple[Source, Iterator[T]]]) -> Iterator[tuple[Source, Iterator[T]]]:
        for source, pieces in found:
            self._name = source.name
            yield source, self._watched(pieces)
            self._done += 1
            self.tell()
        if self._total != self._done:
            self._total = self._done
            self.tell()

    def tell(self) -> None:
        total = self._total if self._total is not None and self._total >= self._done else None
        self._show(Progress(self._done, self._failed, total, self._name))

    def _watched(self, pieces: Iterator[T]) -> Iterator[T]:
        try:
            yield from pieces
        except SourceError:
            self._failed += 1
            raise
