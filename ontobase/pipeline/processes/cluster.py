"""Workers on a Dask cluster. Each of its threads runs a local worker, so limits and crashes are as on one machine."""

import os
import pickle
import threading
import time
import zlib
from contextlib import suppress
from typing import Any, NamedTuple

from ontobase.errors import Cause, SourceError, UsageError
from ontobase.pipeline.processes.keeper import Limits
from ontobase.pipeline.processes.local import LocalPool
from ontobase.pipeline.processes.messages import UNPICKLABLE, pack_job, pack_source
from ontobase.pipeline.processes.tasks import Backlog, Task
from ontobase.pipeline.processes.worker import AnyJob
from ontobase.sources import Source, in_memory

MOST_BYTES = 32_000_000
"""Dask holds what it moves whole. A larger member of an archive, or a larger result, is left to this machine."""
_CHUNK_SECONDS = 1
_MOST_IN_CHUNK = 256
_MOST_BYTES_IN_CHUNK = 4_000_000
_CONNECT_SECONDS = 10
_WAIT_FOR_WORKERS = 120
_IDLE_SECONDS = 20


class _Result(NamedTuple):
    pieces: list[bytes]
    end: bytes | None
    """None where it is too large to send."""


class ClusterPool:
    """Small sources go in chunks, as a task costs the scheduler more than one of them costs a worker."""

    def __init__(self, job: AnyJob, address: str, limits: Limits, backlog: Backlog) -> None:
        try:
            packed = pack_job(job)
        except UNPICKLABLE as error:
            raise UsageError(f"the ontology cannot be sent to a cluster: {error}") from error
        self.size, self._address, self._limits = 1, address, limits
        self._client = _connect(address)
        # The result of a task, and not scattered data: it can be made again when its worker is lost.
        self._job = self._client.submit(zlib.decompress, zlib.compress(packed), pure=False)
        self._here = LocalPool(job, 1, limits, backlog)
        self._left: list[Task] = []
        self._chunk: list[Task] = []
        self._chunk_size = 1
        self._sent: dict[Any, list[Task]] = {}
        self._counted_at, self._had_workers_at = 0.0, time.monotonic()
        self._finished = threading.Event()

    def has_room(self) -> bool:
        return len(self._sent) < 3 * self.size

    def submit(self, task: Task) -> None:
        if not task.source.path and (task.source.size or 0) > MOST_BYTES and not _is_remote(task.source):
            self._left.append(task)
            return
        self._chunk.append(task)
        size = sum(one.source.size or 0 for one in self._chunk)
        if len(self._chunk) >= self._chunk_size or size > _MOST_BYTES_IN_CHUNK:
            self._send()

    def poll(self, first: Task, timeout: float) -> None:
        self._count_threads()
        if self._chunk and (timeout or first is self._chunk[0]):
            self._send()
        if first in self._left:
            self._left.remove(first)
            self._here.submit(first)
        is_sent = any(first in tasks for tasks in self._sent.values())
        if not is_sent and first.end is None:
            self._here.poll(first, timeout)
        self._finished.wait(timeout * is_sent)
        self._finished.clear()
        for future in [future for future in self._sent if future.done()]:
            self._take(future, self._sent.pop(future))

    def close(self) -> None:
        self._here.close()
        with suppress(OSError):
            self._client.close()

    def _send(self) -> None:
        chunk, self._chunk = self._chunk, []
        self._submit(chunk)

    def _submit(self, tasks: list[Task]) -> None:
        self._check_connection()
        sources = pickle.dumps([pack_source(_portable(task.source)) for task in tasks])
        future = self._client.submit(work, self._job, self._limits, sources, pure=False)
        future.add_done_callback(lambda _: self._finished.set())
        self._sent[future] = tasks

    def _take(self, future: Any, tasks: list[Task]) -> None:
        from distributed import KilledWorker

        try:
            seconds, results = pickle.loads(future.result(timeout=_CONNECT_SECONDS))
        except TimeoutError:  # Its worker was lost before the result was fetched, and it is being done again.
            self._sent[future] = tasks
            future.add_done_callback(lambda _: self._finished.set())
        except KilledWorker:
            if len(tasks) == 1:
                tasks[0].fail(Cause.CRASHED, "each worker of the cluster that took it died")
            for task in tasks if len(tasks) > 1 else ():
                self._submit([task])
        except OSError as error:
            raise self._lost() from error
        except Exception as error:
            self._check_connection()
            advice = "Its workers need the same versions of Python and ontobase"
            raise UsageError(f"the cluster at {self._address} failed: {error!r}. {advice}") from error
        else:
            self._chunk_size = min(1 + int(len(tasks) * _CHUNK_SECONDS / seconds), 4 * len(tasks), _MOST_IN_CHUNK)
            for task, result in zip(tasks, results, strict=True):
                for piece in result.pieces:
                    task.add(piece)
                task.end = result.end
                self._left += [task] * (result.end is None)

    def _count_threads(self) -> None:
        if (now := time.monotonic()) - self._counted_at < 2:
            return
        self._check_connection()
        try:
            threads = sum(self._client.nthreads().values())
        except OSError as error:
            raise self._lost() from error
        self.size, self._counted_at = max(threads, 1), now
        if threads:
            self._had_workers_at = now
        elif now - self._had_workers_at > _WAIT_FOR_WORKERS:
            raise UsageError(f"the cluster at {self._address} has had no worker for {_WAIT_FOR_WORKERS} s")

    def _check_connection(self) -> None:
        if self._client.status != "running":
            raise self._lost()

    def _lost(self) -> UsageError:
        return UsageError(f"the connection to the scheduler at {self._address} was lost")


def _connect(address: str) -> Any:
    try:
        from distributed import Client
    except ImportError:
        raise UsageError("a scheduler needs Dask: pip install distributed fsspec") from None
    try:
        return Client(address, timeout=_CONNECT_SECONDS, set_as_default=False)  # type: ignore[no-untyped-call]
    except (OSError, ValueError) as error:
        raise UsageError(f"no Dask scheduler answers at {address}: {error}") from error


def _is_remote(source: Source) -> bool:
    return not source.archive and not source.size_in_memory


def _portable(source: Source) -> Source:
    """A member that was unpacked to a temporary file here goes as its bytes."""
    return in_memory(source) if source.archive and source.opener else source


def work(job: bytes, limits: Limits, sources: bytes) -> bytes:
    """On the cluster: the seconds that a chunk took, and its results."""
    started, pool = time.monotonic(), _idle.take(job, limits)
    try:
        results = [_result(pool, pickle.loads(source)) for source in pickle.loads(sources)]
    except BaseException:
        pool.close()
        raise
    _idle.keep(job, limits, pool)
    return pickle.dumps((time.monotonic() - started, results))


def _result(pool: LocalPool, source: Source) -> _Result:
    if source.path and not (os.path.isfile(source.path) and os.path.getsize(source.path) == source.size):
        unseen = f"a worker of the cluster has no such file at {source.path}; use a shared folder, or a URL"
        return _Result([], pickle.dumps(SourceError(Cause.MISSING, unseen)))
    pool.submit(task := Task(source, Backlog()))
    pieces, size = [], 0
    while task.has_piece or task.end is None:
        if not task.has_piece:
            pool.poll(task, 1)
            continue
        pieces.append(task.take())
        if (size := size + len(pieces[-1])) > MOST_BYTES:
            pool.close()
            return _Result([], None)
    return _Result(pieces, task.end)


class _IdlePools:
    """A worker outlives its chunk, as the next of the same job will come soon. Nobody says when the last has come."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._pools: dict[LocalPool, tuple[tuple[bytes, Limits], threading.Timer]] = {}

    def take(self, job: bytes, limits: Limits) -> LocalPool:
        with self._lock:
            pool = next((pool for pool, (key, _) in self._pools.items() if key == (job, limits)), None)
            if pool:
                self._pools.pop(pool)[1].cancel()
        return pool or LocalPool(job, 1, limits, Backlog())

    def keep(self, job: bytes, limits: Limits, pool: LocalPool) -> None:
        timer = threading.Timer(_IDLE_SECONDS, self._close, [pool])
        timer.daemon = True
        with self._lock:
            self._pools[pool] = (job, limits), timer
        timer.start()

    def _close(self, pool: LocalPool) -> None:
        with self._lock:
            is_idle = self._pools.pop(pool, None)
        if is_idle:
            pool.close()


_idle = _IdlePools()
