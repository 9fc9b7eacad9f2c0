"""The progress bar: one line of standard error, on a terminal, that makes way for whatever else is written."""

from __future__ import annotations

import os
import sys
import time
import unicodedata
from collections.abc import Callable
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from ontobase.pipeline.workers import Progress

_QUIET_SECONDS = 0.5
_REDRAW_SECONDS = 0.1
_WIDTH = 20
_CLEAR = "\r\x1b[K"


class _Bar:
    def __init__(self) -> None:
        self._started = self._due = 0.0
        self._is_shown = False

    def start(self) -> Callable[[Progress], None] | None:
        """What draws it, if there is a terminal to draw on. A short run ends before it shows."""
        self._started = time.monotonic()
        self._due = self._started + _QUIET_SECONDS
        return self._draw if sys.stderr and sys.stderr.isatty() and os.environ.get("TERM") != "dumb" else None

    def clear(self) -> None:
        if self._is_shown:
            self._write("")

    def stop(self) -> None:
        self.clear()
        self._due = float("inf")

    def _draw(self, progress: Progress) -> None:
        if (now := time.monotonic()) >= self._due:
            self._due = now + _REDRAW_SECONDS
            columns = os.get_terminal_size(sys.stderr.fileno()).columns or 80
            self._write(_cut(_line(progress, now - self._started), columns - 1))

    def _write(self, line: str) -> None:
        self._is_shown = bool(line)
        sys.stderr.write(_CLEAR + line)
        sys.stderr.flush()


def _line(progress: Progress, seconds: float) -> str:
    done, total = progress.done, progress.total
    parts = [f"[{'#' * (_WIDTH * done // total):-<{_WIDTH}}] {done:,} of {total:,}" if total else f"{done:,} done"]
    parts += [f"{progress.failed:,} failed"] * bool(progress.failed)
    if total and done:
        minutes, left = divmod(round(seconds * (total - done) / done), 60)
        parts.append(f"{minutes}:{left:02} left")
    return "  ".join([*parts, progress.source])


def _cut(line: str, columns: int) -> str:
    """A line that wraps cannot be taken back. A name's control characters are not let through."""
    kept = []
    for letter in line:
        columns -= 2 if unicodedata.east_asian_width(letter) in "WF" else 1
        if columns < 0:
            break
        kept.append(letter if letter.isprintable() else "?")
    return "".join(kept)


bar = _Bar()
