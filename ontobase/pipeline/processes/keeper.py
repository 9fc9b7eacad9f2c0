"""The process that stands between a run and one worker. It runs no parser, so it is never too busy to act.

It kills the worker, with the programs that it started, when it takes too much memory or when the run is gone.
"""

import faulthandler
import fcntl
import gc
import os
import pickle
import resource
import select
import signal
import socket
import sys
import time
import traceback
from contextlib import suppress
from typing import NamedTuple, NoReturn

from ontobase.errors import Cause, OntobaseError, SourceError, UsageError
from ontobase.pipeline.processes.worker import AnyJob, serve

_HAS_PROC = os.path.exists("/proc/self/statm")
_LEAST_PAUSE = 0.025 if _HAS_PROC else 0.5
_LONGEST_PAUSE = 0.5
_FASTEST_FILLING = 8e9
"""Bytes a second. The memory need not be looked at again before it could be full."""


class Limits(NamedTuple):
    seconds: float
    megabytes: float


def keep(job: AnyJob, limits: Limits, channel: socket.socket, lifeline: socket.socket, run: int) -> NoReturn:
    """`run` is the process that is served. It is told on `lifeline` why the worker ended, and hangs up to end it."""
    try:
        _detach()
        pulse, its_end = os.pipe()
        worker = _start_worker(job, limits, channel, lifeline)
        channel.close()
        os.close(its_end)
        _tell(lifeline, _watch(worker, pulse, limits, lifeline, run))
    finally:
        os._exit(0)


def main() -> NoReturn:
    """In a fresh interpreter, which gets the job on standard input."""
    channel, lifeline = (socket.socket(fileno=int(number)) for number in sys.argv[1:3])
    for own in (channel, lifeline):
        own.set_inheritable(False)
    try:
        run, limits, packed = pickle.load(sys.stdin.buffer)
        job = pickle.loads(packed)
    except Exception as error:
        _tell(lifeline, UsageError(f"a worker could not load its job: {type(error).__name__}: {error}"))
        os._exit(1)
    keep(job, limits, channel, lifeline, run)


def _detach() -> None:
    """From the terminal, whose Ctrl-C is for the run alone, and from all that the caller has set up."""
    gc.freeze()  # The caller's garbage may have finalizers that flush or delete its files.
    with suppress(OSError):
        os.setsid()
    signal.set_wakeup_fd(-1)
    for number in signal.valid_signals():
        if callable(signal.getsignal(number)) or number in (signal.SIGALRM, signal.SIGCHLD, signal.SIGIO):
            signal.signal(number, signal.SIG_DFL)
    signal.pthread_sigmask(signal.SIG_SETMASK, [])
    faulthandler.disable()
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))


def _start_worker(job: AnyJob, limits: Limits, channel: socket.socket, lifeline: socket.socket) -> int:
    leash, held = os.pipe()
    if worker := os.fork():
        with suppress(OSError):  # Both set it, as either may be the first to run.
            os.setpgid(worker, worker)
        return worker
    try:
        os.setpgid(0, 0)
        lifeline.close()
        # If the keeper itself is killed its end closes, and Linux then ends the worker with SIGIO.
        fcntl.fcntl(leash, fcntl.F_SETOWN, os.getpid())
        fcntl.fcntl(leash, fcntl.F_SETFL, os.O_ASYNC)
        os.close(held)
        os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # There is a worker for each core already.
        serve(job, channel, limits.seconds)
    except ConnectionError:
        pass
    except Exception:
        traceback.print_exc()
    finally:
        os._exit(1)


def _watch(worker: int, pulse: int, limits: Limits, lifeline: socket.socket, run: int) -> SourceError | None:
    """`pulse` is a pipe that closes as the worker ends."""
    most, ends = _memory(os.getpid()) + limits.megabytes * 1e6, select.poll()
    for end in (pulse, lifeline):
        ends.register(end, select.POLLIN)
    ended = 0
    try:
        # A process that the caller forked may hold the lifeline open after the caller's death.
        while os.getppid() == run:
            if (room := most - _memory(worker)) < 0:
                return SourceError(Cause.MEMORY_LIMIT, f"it took more than {limits.megabytes:g} MB (--memory-limit)")
            closed = dict(ends.poll(1000 * min(max(room / _FASTEST_FILLING, _LEAST_PAUSE), _LONGEST_PAUSE)))
            if lifeline.fileno() in closed:
                break
            ended, status = os.waitpid(worker, os.WNOHANG)
            if ended:
                return _failure(os.waitstatus_to_exitcode(status), limits)
            if closed:  # Its files close a moment before it is gone.
                time.sleep(0.002)
        return None
    finally:
        with suppress(OSError):
            os.killpg(worker, signal.SIGKILL)
        if not ended:
            os.waitpid(worker, 0)


def _failure(code: int, limits: Limits) -> SourceError:
    if code == -signal.SIGALRM:
        return SourceError(Cause.TIME_LIMIT, f"it took more than {limits.seconds:g} s (--time-limit)")
    how = signal.strsignal(-code) if code < 0 else f"exit code {code}"
    return SourceError(Cause.CRASHED, f"the process that was reading it died ({how})")


def _memory(process: int) -> int:
    """The bytes that it has really filled: not the address space that it reserved, nor the files that it mapped."""
    if not _HAS_PROC:
        import subprocess

        shown = subprocess.run(["ps", "-o", "rss=", "-p", str(process)], capture_output=True, check=False).stdout
        return int(shown.strip() or 0) * 1024
    with open(f"/proc/{process}/statm", "rb", buffering=0) as file:
        _, resident, shared, *_ = file.read(200).split()
    return (int(resident) - int(shared)) * resource.getpagesize()


def _tell(lifeline: socket.socket, error: OntobaseError | None) -> None:
    with suppress(OSError):
        lifeline.sendall(pickle.dumps(error))
