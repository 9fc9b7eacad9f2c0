"""Temporary files for members that are too large to hold in memory."""

import io
import os
import tempfile
from collections.abc import Iterator
from functools import partial
from threading import Lock
from typing import Any, BinaryIO
from weakref import WeakSet, finalize

from ontobase.files import output_errors

MOST_FILES = 64
"""Records keep their sources, for the pictures of pages, and a process may have only some hundred files open."""


class _File:
    """On Linux it has no name, so none is left behind however the run ends. Workers open it through /proc."""

    def __init__(self) -> None:
        is_nameless = os.path.isdir("/proc/self/fd")
        with output_errors("a temporary file"):
            self._file = tempfile.TemporaryFile() if is_nameless else tempfile.NamedTemporaryFile()  # noqa: SIM115
        finalize(self, self._file.close)
        self.path = f"/proc/{os.getpid()}/fd/{self._file.fileno()}" if is_nameless else self._file.name
        self.size = 0
        self.writing = Lock()
        self.owner = os.getpid()

    def append(self, chunks: Iterator[bytes]) -> None:
        for chunk in chunks:  # Outside `output_errors`: a failure to read is the archive's own.
            with output_errors("a temporary file"):
                self.size += self._file.write(chunk)
        with output_errors("a temporary file"):
            self._file.flush()


_open_files: WeakSet[_File] = WeakSet()


class Spool:
    """An opener. It has a file of its own, which goes when it does, unless many are open: it then shares one."""

    def __init__(self, chunks: Iterator[bytes]) -> None:
        self._file = _claimed_file()
        try:
            self._start = self._file.size
            self._file.append(chunks)
            self.size = self._file.size - self._start
        finally:
            self._file.writing.release()

    def __call__(self) -> BinaryIO:
        return _open_part(self._file.path, self._start, self.size)

    def __reduce__(self) -> tuple[Any, ...]:
        return partial, (_open_part, self._file.path, self._start, self.size)


def _claimed_file() -> _File:
    shared = [one for one in _open_files if one.owner == os.getpid()] if len(_open_files) >= MOST_FILES else []
    if file := next((one for one in shared if one.writing.acquire(blocking=False)), None):
        return file
    file = _File()
    file.writing.acquire()
    _open_files.add(file)
    return file


def _open_part(path: str, start: int, size: int) -> BinaryIO:
    return io.BufferedReader(_Part(path, start, size))


class _Part(io.RawIOBase):
    def __init__(self, path: str, start: int, size: int) -> None:
        self._start, self._size, self._at = start, size, 0
        self._file = io.FileIO(path)

    def readable(self) -> bool:
        return True

    def seekable(self) -> bool:
        return True

    def seek(self, offset: int, whence: int = os.SEEK_SET) -> int:
        at = offset + (0, self._at, self._size)[whence]
        if at < 0:
            raise OSError("a place before the start was asked for")
        self._at = at
        return at

    def readinto(self, buffer: Any) -> int:
        self._file.seek(self._start + min(self._at, self._size))
        count = self._file.readinto(memoryview(buffer)[: max(0, self._size - self._at)]) or 0
        self._at += count
        return count

    def close(self) -> None:
        if file := getattr(self, "_file", None):
            file.close()
        super().close()
