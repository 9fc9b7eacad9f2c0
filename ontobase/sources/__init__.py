"""Sources: files, folders and standard input, as named bytes."""

import codecs
import io
import os
import re
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from fnmatch import fnmatch
from functools import cache
from hashlib import blake2b
from pathlib import Path
from typing import BinaryIO
from urllib.parse import quote

from ontobase.errors import Cause, SourceError
from ontobase.sources.reading import Reading

MAX_BYTES = 200_000_000
"""For what is read whole. A file that is read through `Source.open` may have any size."""
STANDARD_INPUT = "-"
_URL = re.compile(r"[a-z][a-z\d+]+://", re.IGNORECASE)


@dataclass(frozen=True)
class Source:
    """Something to read. `name` is shown to the user; `identity` stays the same wherever the project is moved."""

    name: str
    identity: str
    load: Callable[[], bytes | str]
    format: str | None = None
    size_in_memory: int = 0
    path: str | None = None
    """Set for a regular file."""
    reading: Reading = field(default_factory=Reading)

    @contextmanager
    def open(self) -> Iterator[BinaryIO]:
        """Its bytes from the start, as often as they are wanted."""
        if self.path is None:
            content = self.load()
            yield io.BytesIO(content if isinstance(content, bytes) else codecs.BOM_UTF8 + content.encode())
            return
        try:
            with open(self.path, "rb") as file:
                yield file
        except OSError as error:
            raise _unreadable(error) from error

    @property
    def iri(self) -> str:
        return "urn:ontobase:source:" + quote(os.fsencode(self.identity), safe="/!")


def from_content(content: bytes | str, name: str | None, format: str | None) -> Source:
    """A document in memory. Without a name it is known by its hash, so that two never share their records' IRIs."""
    if isinstance(content, str):
        content = content.encode("utf-8", "replace").decode()
    if name is None:
        name = (
            "content-" + blake2b(content.encode() if isinstance(content, str) else content, digest_size=8).hexdigest()
        )
    return Source(name, name, lambda: _within_limit(content), format, len(content))


def from_path(path: str) -> Source:
    if path == STANDARD_INPUT:
        return Source(path, path, cache(lambda: _read(sys.stdin.buffer)))
    try:
        identity = Path(os.path.relpath(path)).as_posix()
    except ValueError:  # an empty name, or another drive
        identity = Path(path).as_posix()
    if os.path.isfile(path):
        return Source(path, identity, lambda: _read_file(path), path=path)
    return Source(path, identity, cache(lambda: _read_file(path)))  # A pipe gives its bytes only once.


def _read_file(path: str) -> bytes | str:
    try:
        with open(path, "rb") as file:
            if os.fstat(file.fileno()).st_size > MAX_BYTES:
                raise _too_large()
            return _read(file)
    except (OSError, ValueError) as error:
        if "\n" in path or path.startswith("<") or isinstance(error, ValueError):
            raise SourceError(Cause.MISSING, "this is no path; pass a document's text as text= or Content") from None
        if not isinstance(error, FileNotFoundError):
            raise _unreadable(error) from error
        if _URL.match(path):
            raise SourceError(Cause.UNSUPPORTED, "URLs are not fetched; save the page and name the file") from None
        raise SourceError(Cause.MISSING, "there is no such file or folder") from None


def _read(file: BinaryIO) -> bytes | str:
    chunks, size = [], 0
    while size <= MAX_BYTES and (chunk := file.read(1 << 22)):
        chunks.append(chunk)
        size += len(chunk)
    return _within_limit(b"".join(chunks))


def _within_limit(content: bytes | str) -> bytes | str:
    if len(content) > MAX_BYTES:
        raise _too_large()
    return content


def _too_large() -> SourceError:
    return SourceError(Cause.TOO_LARGE, f"it is larger than {MAX_BYTES // 1_000_000} MB")


def _unreadable(error: OSError) -> SourceError:
    return SourceError(Cause.UNREADABLE, f"it cannot be read: {error.strerror}")


@dataclass
class FolderWalk:
    """Finds the files under folders, in the order of their names, and counts what it skips."""

    is_supported: Callable[[str], bool]
    include: Sequence[str] = ()
    exclude: Sequence[str] = ()
    skipped: int = 0
    _given: set[str] = field(default_factory=set, init=False)

    def sources(self, path: str) -> Iterator[Source]:
        """A file that an earlier path has given does not come again: its records would have the same identities."""
        for source in self._under(path):
            if source.identity not in self._given:
                self._given.add(source.identity)
                yield source

    def _under(self, path: str) -> Iterator[Source]:
        if path != STANDARD_INPUT and os.path.isdir(path):
            is_empty = True
            for source in self._walk(path):
                is_empty = False
                yield source
            if is_empty:
                yield Source(path, path, _raiser(SourceError(Cause.EMPTY, "the folder holds no file to read")))
        else:
            yield from_path(path)

    def _walk(self, top: str) -> Iterator[Source]:
        errors: list[OSError] = []
        for folder, folders, files in os.walk(top, onerror=errors.append):
            kept = sorted(name for name in folders if self._enters(top, folder, name, files))
            self.skipped += len(folders) - len(kept)
            folders[:] = kept
            for name in sorted(files):
                path = os.path.join(folder, name)
                # Opening a pipe would wait for ever; a broken link is opened, to be reported.
                if self._takes(top, path, name) and (os.path.isfile(path) or not os.path.exists(path)):
                    yield from_path(path)
                else:
                    self.skipped += 1
        for error in errors:
            yield Source(error.filename, error.filename, _raiser(_unreadable(error)))

    def _enters(self, top: str, folder: str, name: str, files: list[str]) -> bool:
        path = os.path.join(folder, name)
        of_saved_page = name.endswith("_files") and any(file.startswith(f"{name[:-6]}.") for file in files)
        return not (name.startswith(".") or of_saved_page or os.path.islink(path) or _matches(top, path, self.exclude))

    def _takes(self, top: str, path: str, name: str) -> bool:
        is_hidden = name.startswith((".", "~$")) or name.lower() == "thumbs.db"  # The last two are on Windows.
        if is_hidden or not self.is_supported(name) or _matches(top, path, self.exclude):
            return False
        return not self.include or _matches(top, path, self.include)


def _matches(top: str, path: str, globs: Sequence[str]) -> bool:
    """A glob may match the name, or the path below the folder that was given. After a / it must be that path."""
    if not globs:
        return False
    relative = Path(path).relative_to(top)
    names = (relative.name, relative.as_posix())
    rooted = (f"/{names[1]}",)
    return any(fnmatch(name.lower(), glob.lower()) for glob in globs for name in (rooted if glob[:1] == "/" else names))


def _raiser(error: SourceError) -> Callable[[], bytes]:
    def load() -> bytes:
        raise error

    return load
