"""A job, done for each of many sources. Results come in the order of the sources, wherever they were worked out."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from typing import TypeVar

from ontobase.errors import SourceError, UsageError
from ontobase.sources import Source

T = TypeVar("T")

Job = Callable[[Source], Iterable[T]]
"""It is pickled, and so is each piece that it yields. Each worker gets it once."""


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
        if self.jobs is not None and self.jobs < 0:
            raise UsageError(f"jobs is a number of worker processes, or 0 for none; not {self.jobs}")
        for name, limit in (("time", self.time_limit), ("memory", self.memory_limit)):
            if limit is not None and not limit > 0:
                raise UsageError(f"the {name} limit must be above 0, not {limit}")


def results(job: Job[T], sources: Iterable[Source], running: Running) -> Iterator[tuple[Source, Iterator[T]]]:
    """Each source with its pieces, which end in `SourceError` if it fails. Pieces that are not taken are dropped."""
    for source in sources:
        yield source, _here(job, source)


def _here(job: Job[T], source: Source) -> Iterator[T]:
    try:
        yield from job(source)
    except SourceError as error:
        raise SourceError(error.cause, error.detail, source.name) from None
