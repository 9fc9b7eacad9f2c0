"""What a job finds in many sources, given as it is asked for."""

from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from typing import Any, BinaryIO, TypeVar

from ontobase.api.batches import Failures, reported, require_unread
from ontobase.api.options import require_sources
from ontobase.api.sources import SourceLike, open_batch
from ontobase.files import Target
from ontobase.formats import writing
from ontobase.pipeline.report import Report
from ontobase.pipeline.workers import Job
from ontobase.sources import Source

T = TypeVar("T")


class Stream(Iterator[T]):
    """Results that are made as they are asked for, once. After the last, `report` counts them as its `records`.

    If no source could be read, the iteration ends by raising the last failure.
    """

    def __init__(
        self,
        job: Job[T | str],
        sources: Sequence[SourceLike | Iterable[SourceLike]],
        options: Mapping[str, Any],
        formats: Collection[str],
        write: Callable[[Iterable[T], BinaryIO, str], None],
        received: Callable[[T, Source], T] | None = None,
    ) -> None:
        require_sources(sources)
        self.report = Report()
        self._formats, self._write, self._failures = formats, write, Failures(options)
        found = reported(job, *open_batch(sources, options), self.report, self._failures, received)
        self._results = self._concluded(found)

    def __next__(self) -> T:
        return next(self._results)

    def write(self, target: Target, format: str | None = None) -> None:
        """Write to a file, in the format of its extension, whole or not at all; or to a stream, as JSON Lines."""
        require_unread(self._results)
        with writing(target, format, self._formats) as (stream, format):
            self._write(self, stream, format)

    def _concluded(self, found: Iterator[T]) -> Iterator[T]:
        yield from found
        self._failures.conclude(self.report)
