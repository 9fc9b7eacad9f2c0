"""Workers that stay up between calls, for a server. Each call has the limits that a source has in a batch."""

import pickle
from collections.abc import Callable, Iterator
from queue import Empty, LifoQueue
from typing import Any, TypeVar

from ontobase.errors import Cause, SourceError
from ontobase.pipeline.processes.keeper import Limits
from ontobase.pipeline.processes.local import LocalPool
from ontobase.pipeline.processes.messages import Pieces, pack_job
from ontobase.pipeline.processes.tasks import Backlog, Task
from ontobase.sources import Source, from_content

T = TypeVar("T")

_POLL_SECONDS = 0.1


class Standby:
    """Any thread may call it. A worker is started when it is first needed, and anew after it was killed."""

    def __init__(self, size: int, limits: Limits) -> None:
        self._size, self._limits, self._is_closed = size, limits, False
        self._idle: LifoQueue[LocalPool] = LifoQueue()
        for _ in range(size):
            self._idle.put(LocalPool(pack_job(_called), 1, limits, Backlog()))

    def call(self, work: Callable[[], T]) -> T:
        """`work` and its result are pickled. A limit that is passed raises `SourceError` with that cause."""
        try:
            pool = self._idle.get(timeout=self._limits.seconds)
        except Empty:
            raise SourceError(Cause.TIME_LIMIT, f"it waited {self._limits.seconds:g} s for its turn") from None
        try:
            result: T = self._result(pool, Task(from_content(pickle.dumps(work), "call", None), Backlog()))
            return result
        finally:
            self._idle.put(pool)

    def _result(self, pool: LocalPool, task: Task) -> Any:
        pool.submit(task)
        piece = b""
        while task.end is None and not self._is_closed:
            pool.poll(task, _POLL_SECONDS)
            piece = task.take() if task.has_piece else piece  # A pool reads on only once a piece has been taken.
        if task.end != b"":
            raise pickle.loads(task.end) if task.end else SourceError(Cause.CRASHED, "it was stopped")
        return Pieces(_called).unpack(piece, task.source)

    def close(self) -> None:
        """Calls that are under way are ended."""
        self._is_closed = True
        for _ in range(self._size):
            self._idle.get().close()
        self._size = 0


def _called(source: Source) -> Iterator[Any]:
    with source.open() as file:
        yield pickle.load(file)()
