"""What a command uses, with its worker processes. Every benchmark that times a command does it through this."""

import compileall
import os
import resource
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from importlib.util import find_spec
from typing import NamedTuple

import psutil

ONTOBASE = [sys.executable, "-m", "ontobase"]


class Usage(NamedTuple):
    cpu: float
    wall: float
    out: bytes
    last_message: str
    memory: list[float]
    """Samples, in MB, of all its processes together. Pages that they share count once."""
    peak: float
    """In MB. The system's own peak is that of the largest process, so the samples count too."""
    own_cpu: float
    """Without its workers, at the last sample."""


def measure(command, folder=None, *, every=None, check=True, one_core=False):
    """Run a command to its end. Its memory is sampled `every` so many seconds. With `check`, a failure ends all."""
    pin = use_one_core if one_core else None
    with tempfile.TemporaryFile() as out, tempfile.TemporaryFile() as messages:
        started = time.perf_counter()
        process = subprocess.Popen(command, cwd=folder, stdout=out, stderr=messages, preexec_fn=pin)
        status, used, memory, own_cpu = _waited(psutil.Process(process.pid), every)
        wall, process.returncode = time.perf_counter() - started, status
        out.seek(0), messages.seek(0)
        printed, last = out.read(), b"".join(messages.readlines()[-1:]).decode(errors="replace").strip()
    if status and check:
        sys.exit(f"{' '.join(map(str, command))[:200]} failed: {last}")
    return Usage(used.ru_utime + used.ru_stime, wall, printed, last, memory, max([*memory, _peak(used)]), own_cpu)


def _waited(process, every):
    memory, own_cpu = [], 0
    while not (ended := os.wait4(process.pid, os.WNOHANG if every else 0))[0]:
        with suppress(psutil.Error):
            own_cpu = sum(process.cpu_times()[:2])
            memory.append(sum(one.memory_full_info().pss for one in [process, *process.children(True)]) / 1e6)
        time.sleep(every)
    return ended[1], ended[2], memory, own_cpu


def own_peak():
    """The most memory that this process has held, in MB."""
    return _peak(resource.getrusage(resource.RUSAGE_SELF))


def _peak(used):
    return used.ru_maxrss * 1024 / 1e6


def use_one_core():
    if hasattr(os, "sched_setaffinity"):
        os.sched_setaffinity(0, {max(os.sched_getaffinity(0))})


def as_installed():
    """An installation has its bytecode, and a checkout may not."""
    compileall.compile_dir(find_spec("ontobase").submodule_search_locations[0], quiet=1)
