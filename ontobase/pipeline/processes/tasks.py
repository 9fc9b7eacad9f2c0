"""A source that is under way, and the pieces of it that wait for their turn."""

import os
import pickle
import tempfile
from collections import deque
from dataclasses import dataclass
from typing import IO, Protocol

from ontobase.errors import Cause, SourceError
from ontobase.files import output_errors
from ontobase.sources import Source

_MOST_IN_MEMORY = 32_000_000
_MOST_ON_DISK = 1_000_000_000
_OWN_IN_MEMORY = 4_000_000


@dataclass
class Backlog:
    """The bytes of all the pieces that wait."""

    in_memory: int = 0
    on_disk: int = 0

    @property
    def is_full(self) -> bool:
        return self.in_memory > _MOST_IN_MEMORY or self.on_disk > _MOST_ON_DISK


class Task:
    __slots__ = ("_backlog", "_bytes", "_file", "_waiting", "end", "received", "source")

    def __init__(self, source: Source, backlog: Backlog) -> None:
        self.source = source
        self.received = 0
        """How many pieces have come."""
        self.end: bytes | None = None
        """Once it is over: empty, or its pickled error."""
        self._backlog, self._bytes = backlog, 0
        self._waiting: deque[bytes | tuple[int, int]] = deque()
        self._file: IO[bytes] | None = None

    @property
    def has_piece(self) -> bool:
        return bool(self._waiting)

    def add(self, piece: bytes) -> None:
        """Those of a long table go to a temporary file, so that its worker need not wait for the sources before it."""
        self.received += 1
        if self._bytes < _OWN_IN_MEMORY:
            self._waiting.append(piece)
            self._bytes += len(piece)
            self._backlog.in_memory += len(piece)
            return
        with output_errors("a temporary file"):
            self._file = self._file or tempfile.TemporaryFile()  # noqa: SIM115
            self._waiting.append((self._file.seek(0, os.SEEK_END), self._file.write(piece)))
            self._file.flush()
        self._backlog.on_disk += len(piece)

    def take(self) -> bytes:
        piece = self._waiting.popleft()
        if isinstance(piece, bytes):
            self._bytes -= len(piece)
            self._backlog.in_memory -= len(piece)
        else:
            assert self._file
            self._file.seek(piece[0])
            piece = self._file.read(piece[1])
            self._backlog.on_disk -= len(piece)
        if not self._waiting:
            self.close()
        return piece

    def fail(self, cause: Cause, detail: str) -> None:
        self.end = pickle.dumps(SourceError(cause, detail))

    def close(self) -> None:
        if self._file:
            self._file.close()
            self._file = None


class Pool(Protocol):
    """Workers that fill in tasks."""

    size: int

    def has_room(self) -> bool:
        """Whether a further task would soon be begun."""

    def submit(self, task: Task) -> None: ...

    def poll(self, first: Task, timeout: float) -> None:
        """Take in what the workers have done. With a full backlog, only `first` gets on."""

    def close(self) -> None: ...
