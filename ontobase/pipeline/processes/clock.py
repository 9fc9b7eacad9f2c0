"""The time limit. When it runs out the system ends the worker, which needs no help from a parser that is stuck."""

import signal
import sys
import time

_LONGEST_TIMER = 1e8
_LOADING_SECONDS = 10


class Clock:
    def __init__(self, limit: float) -> None:
        self._limit = self._left = min(limit, _LONGEST_TIMER)
        self._started, self._runs = 0.0, False
        self._modules: set[str] = set()
        sys.meta_path.insert(0, self)

    def start(self) -> None:
        self._started, self._left = time.monotonic(), self._limit
        self.resume()

    def pause(self) -> None:
        self._left, self._runs = signal.setitimer(signal.ITIMER_REAL, 0)[0], False

    def resume(self) -> None:
        self._runs = True
        signal.setitimer(signal.ITIMER_REAL, max(self._left, 1e-6))

    def find_spec(self, name: str, path: object = None, target: object = None) -> None:
        """Told of each import. The first PDF that a worker meets is not charged for loading the libraries."""
        if self._runs and name not in self._modules and time.monotonic() - self._started < _LOADING_SECONDS:
            self._modules.add(name)
            signal.setitimer(signal.ITIMER_REAL, self._limit)


def restart_clock() -> None:
    """For a job that reads several sources as one, and gives each the time limit. Outside a worker it does nothing."""
    if clock := next((one for one in sys.meta_path if isinstance(one, Clock)), None):
        clock.start()
