"""Keeps a pool supplied with sources, and gives their results in the order of the sources."""

import pickle
import time
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from typing import Any

from ontobase.errors import SourceError
from ontobase.pipeline.processes.messages import Pieces
from ontobase.pipeline.processes.tasks import Backlog, Pool, Task
from ontobase.sources import Source

_MOST_SOURCES = 10_000
"""How far the others may get ahead of a source that takes long."""
_MOST_HELD = 32_000_000
"""The bytes of those that are in memory or in temporary files."""
_POLL_SECONDS = 0.02
_WAIT_SECONDS = 0.25

Ready = Callable[[Source], Iterable[Any] | None]


class Window:
    """The sources that have been taken and are not yet given back."""

    def __init__(self, pool: Pool, pieces: Pieces, backlog: Backlog, waiting: Callable[[], None]) -> None:
        self._pool, self._pieces, self._backlog, self._waiting = pool, pieces, backlog, waiting
        self._tasks: deque[Task] = deque()
        self._done: dict[Task, Iterable[Any]] = {}
        self._held, self._polled_at = 0, 0.0

    def results(self, sources: Iterator[Source], ready: Ready) -> Iterator[tuple[Source, Iterator[Any]]]:
        self._sources, self._ready = sources, ready
        try:
            while self._tasks or self._fill():
                task = self._tasks[0]
                yield task.source, self._unpacked(task)
                with suppress(SourceError):
                    deque(self._packed(task) if task.has_piece or task.end is None else (), 0)
                self._held -= _held(self._tasks.popleft().source)
        finally:
            self._pool.close()
            for task in self._tasks:
                task.close()
                task.end = task.end or b""

    def _fill(self) -> bool:
        while not self._tasks or self._has_room():
            if (source := next(self._sources, None)) is None:
                break
            self._tasks.append(task := Task(source, self._backlog))
            self._held += _held(source)
            if (done := self._ready(source)) is None:
                self._pool.submit(task)
            else:
                self._done[task], task.end = done, b""
        return bool(self._tasks)

    def _has_room(self) -> bool:
        is_small = self._held < _MOST_HELD or len(self._tasks) < self._pool.size
        return is_small and len(self._tasks) < _MOST_SOURCES and not self._backlog.is_full and self._pool.has_room()

    def _unpacked(self, task: Task) -> Iterator[Any]:
        yield from self._done.pop(task, ())
        for piece in self._packed(task):
            yield self._pieces.unpack(piece, task.source)

    def _packed(self, task: Task) -> Iterator[bytes]:
        while task.has_piece or task.end is None:
            if not task.has_piece:
                self._poll(task, _WAIT_SECONDS)
                self._waiting()
                continue
            if time.monotonic() - self._polled_at > _POLL_SECONDS:  # The workers go on while the caller is busy.
                self._poll(task, 0)
            yield task.take()
        if task.end:
            error = pickle.loads(task.end)
            raise SourceError(error.cause, error.detail, task.source.name) if isinstance(error, SourceError) else error

    def _poll(self, task: Task, timeout: float) -> None:
        self._fill()
        self._pool.poll(task, timeout)
        if self._has_room():  # A worker that has finished gets its next source before the caller gets the result.
            self._fill()
        self._polled_at = time.monotonic()


def _held(source: Source) -> int:
    return (source.size or 0) if source.archive else source.size_in_memory
