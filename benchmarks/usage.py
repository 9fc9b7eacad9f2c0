"""What a command uses, with its worker processes."""

import os
import subprocess
import sys
import time
from contextlib import suppress

import psutil


def measure(command, folder=None):
    """CPU seconds and the peak of memory in MB.

    The system's own peak is that of the largest process, so the sum over all of them is sampled too.
    """
    process, peak = psutil.Popen(command, cwd=folder, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL), 0
    while not (ended := os.wait4(process.pid, os.WNOHANG))[0]:
        with suppress(psutil.Error):
            peak = max(peak, sum(one.memory_full_info().pss for one in [process, *process.children(recursive=True)]))
        time.sleep(0.25)
    _, status, usage = ended
    if status:
        sys.exit(f"{' '.join(map(str, command))} failed")
    return usage.ru_utime + usage.ru_stime, max(peak, usage.ru_maxrss * 1024) / 1e6
