"""Worker processes on this machine, as the run sees them. It needs no thread, and works only while it is polled."""

import os
import pickle
import select
import socket
import sys
import threading
import time
import warnings
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from functools import cached_property, partial

from ontobase.errors import Cause, OntobaseError, SourceError, UsageError
from ontobase.pipeline.processes.keeper import Limits, keep
from ontobase.pipeline.processes.messages import UNPICKLABLE, Kind, message, pack_job, pack_source, take_messages
from ontobase.pipeline.processes.spares import Spares
from ontobase.pipeline.processes.tasks import Backlog, Task
from ontobase.pipeline.processes.worker import AnyJob

_AHEAD_SECONDS = 0.2
"""How much work a worker is given beforehand. More would leave some idle at the end, while one has a queue."""
_MOST_AHEAD = 256
_MOST_BYTES_AHEAD = 2_000_000
_REST_SECONDS = 0.02
_LITTLE = 60_000
_START = "import sys; sys.path[:] = sys.argv[3:]; from ontobase.pipeline.processes.keeper import main; main()"


class Starter:
    """Starts the keepers of a job. A fork takes milliseconds, but is safe only on Linux and with no other thread."""

    def __init__(self, job: AnyJob | bytes, limits: Limits) -> None:
        self._job, self._limits = job, limits

    def start(self, channel: socket.socket, lifeline: socket.socket, ours: list[socket.socket]) -> Callable[[], object]:
        """Gives what waits for the keeper's end. `ours` are the run's ends of the two."""
        if isinstance(self._job, bytes):
            return self._spawn(self._job, channel, lifeline)
        if (sys.platform != "linux" or threading.active_count() > 1) and self._packed:
            return self._spawn(self._packed, channel, lifeline)
        return self._fork(self._job, channel, lifeline, ours)

    @cached_property
    def _packed(self) -> bytes | None:
        """None where a recognizer holds such a thing as a connection. Then there is only the fork."""
        try:
            return pack_job(self._job)
        except UNPICKLABLE:
            return None

    def _fork(
        self, job: AnyJob, channel: socket.socket, lifeline: socket.socket, ours: list[socket.socket]
    ) -> Callable[[], object]:
        for stream in (sys.stdout, sys.stderr):
            with suppress(OSError, ValueError, AttributeError):
                stream.flush()
        run = os.getpid()
        with warnings.catch_warnings(action="ignore", category=DeprecationWarning):  # It counts NumPy's idle threads.
            keeper = os.fork()
        if keeper:
            return partial(os.waitpid, keeper, 0)
        try:
            for own in ours:
                own.close()
        finally:
            keep(job, self._limits, channel, lifeline, run)

    def _spawn(self, job: bytes, channel: socket.socket, lifeline: socket.socket) -> Callable[[], object]:
        """Unlike `multiprocessing`, this does not run the caller's script again, which so needs no main guard."""
        import subprocess
        import tempfile

        numbers = channel.fileno(), lifeline.fileno()
        line = [sys.executable, "-c", _START, *map(str, numbers), *map(str, sys.path)]
        with tempfile.TemporaryFile() as given:
            pickle.dump((os.getpid(), self._limits, job), given)
            given.seek(0)
            return subprocess.Popen(line, stdin=given, pass_fds=numbers, start_new_session=True).wait


class _Worker:
    def __init__(self, starter: Starter) -> None:
        self.queue: deque[Task] = deque()
        self.queued_bytes = self.finished = self.repeats = 0
        """`repeats` counts the coming pieces that an earlier try has given already."""
        self.unsent, self._received = bytearray(), bytearray()
        self.channel, channel = socket.socketpair()
        self._lifeline, lifeline = socket.socketpair()
        for own in (channel, lifeline, self._lifeline):
            own.setblocking(True)  # Whatever default timeout the caller has set.
        self.channel.setblocking(False)
        with channel, lifeline:
            self._wait = starter.start(channel, lifeline, [self.channel, self._lifeline])

    def give(self, task: Task) -> None:
        self.unsent += message(Kind.SOURCE, pack_source(task.source))
        self.queue.append(task)
        self.queued_bytes += task.source.size or 0

    def send(self) -> None:
        with suppress(BlockingIOError, ConnectionError):  # A death shows in reading.
            del self.unsent[: self.channel.send(self.unsent, getattr(socket, "MSG_NOSIGNAL", 0))]

    def receive(self) -> int:
        """How many bytes came, which is 0 once it is dead."""
        try:
            chunk = self.channel.recv(1 << 18)
        except ConnectionError:
            return 0
        self._received += chunk
        for kind, body in take_messages(self._received):
            if kind == Kind.END:
                task = self.queue.popleft()
                task.end, self.repeats = body, 0
                self.queued_bytes -= task.source.size or 0
                self.finished += 1
            elif self.repeats:
                self.repeats -= 1
            else:
                self.queue[0].add(body)
        return len(chunk)

    def cause_of_death(self) -> OntobaseError:
        told = self._lifeline.recv(1 << 16)
        return (told and pickle.loads(told)) or SourceError(Cause.CRASHED, "the process that was reading it was killed")

    def hang_up(self) -> None:
        with suppress(OSError):
            self._lifeline.shutdown(socket.SHUT_RDWR)  # Closing is not enough: later forks hold it open too.

    def close(self) -> None:
        self.hang_up()
        self.channel.close()
        self._lifeline.close()
        with suppress(ChildProcessError):
            self._wait()


class LocalPool:
    """Workers are started as there is work for them. It takes over the `spares`, and leaves its idle ones there."""

    def __init__(
        self, job: AnyJob | bytes, size: int, limits: Limits, backlog: Backlog, spares: Spares | None = None
    ) -> None:
        self.size, self._starter, self._backlog, self._spares = size, Starter(job, limits), backlog, spares
        self._workers: list[_Worker] = spares.take() if spares else []
        self._ahead, self._paced_at, self._finished = 1, time.monotonic(), 0
        self._may_rest = False

    def has_room(self) -> bool:
        return len(self._workers) < self.size or any(map(self._has_room, self._workers))

    def submit(self, task: Task) -> None:
        worker = min(self._workers, key=lambda one: (not self._has_room(one), len(one.queue)), default=None)
        if worker is None or (worker.queue and len(self._workers) < self.size):
            self._workers.append(worker := self._started())
        worker.give(task)
        if len(worker.queue) == 1:  # The next source may be long in coming.
            worker.send()

    def poll(self, first: Task, timeout: float) -> None:
        ready, workers = select.poll(), {}
        for worker in (one for one in self._workers if one.queue):
            if worker.unsent:
                worker.send()
            is_wanted = not first.has_piece if worker.queue[0] is first else not self._backlog.is_full
            if events := select.POLLIN * is_wanted | select.POLLOUT * bool(worker.unsent):
                ready.register(worker.channel, events)
                workers[worker.channel.fileno()] = worker
        if timeout and self._may_rest:
            # Waking for each small result would take a core from the workers, which have enough to go on with.
            time.sleep(_REST_SECONDS)
        sizes = [self._receive(workers[one]) for one, events in ready.poll(timeout * 1000) if events != select.POLLOUT]
        self._may_rest = max(sizes, default=0) < _LITTLE and all(len(one.queue) > 8 for one in self._workers)
        self._pace()

    def close(self) -> None:
        workers, self._workers = self._workers, []
        if self._spares and self._spares.is_open:
            self._spares.idle += [one for one in workers if not one.queue]
            workers = [one for one in workers if one.queue]
        for worker in workers:
            worker.hang_up()
        for worker in workers:
            worker.close()

    def _has_room(self, worker: _Worker) -> bool:
        return len(worker.queue) < self._ahead and worker.queued_bytes < _MOST_BYTES_AHEAD

    def _pace(self) -> None:
        if (seconds := time.monotonic() - self._paced_at) > _AHEAD_SECONDS / 4:
            each = self._finished / len(self._workers) if self._workers else 0
            self._ahead = min(1 + int(each * _AHEAD_SECONDS / seconds), 4 * self._ahead, _MOST_AHEAD)
            self._paced_at, self._finished = self._paced_at + seconds, 0

    def _receive(self, worker: _Worker) -> int:
        before = worker.finished
        if not (size := worker.receive()):
            self._replace(worker)
        self._finished += worker.finished - before
        return size

    def _replace(self, dead: _Worker) -> None:
        error = dead.cause_of_death()
        if not isinstance(error, SourceError):
            raise error
        self._workers.remove(dead)
        dead.close()
        # Earlier sources may have filled or spoilt its memory, so a source is blamed only if it had it to itself.
        if not dead.finished or error.cause is Cause.TIME_LIMIT:
            dead.queue.popleft().fail(error.cause, error.detail)
        if dead.queue:
            self._workers.append(fresh := self._started())
            fresh.repeats = dead.queue[0].received
            for task in dead.queue:
                fresh.give(task)

    def _started(self) -> _Worker:
        try:
            return _Worker(self._starter)
        except OSError as error:
            raise UsageError(f"cannot start a worker: {error.strerror}; ask for fewer jobs, or for 0") from error
