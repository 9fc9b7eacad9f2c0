"""Output files that appear whole or not at all."""

import errno
import io
import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

from ontobase.errors import OutputError

DRAFT_PREFIX = ".ontobase-"
# These name a file that is open already, perhaps for appending, so it must be neither replaced nor emptied.
_DESCRIPTOR_PATHS = ("/dev/stdout", "/dev/stderr", "/dev/fd/", "/proc/self/fd/")

Target = str | os.PathLike[str] | BinaryIO
"""Where a result's `write` writes."""


@contextmanager
def opened(target: Target) -> Iterator[BinaryIO]:
    """A file, which appears whole or not at all, or the caller's own stream, which stays open."""
    if isinstance(target, str | os.PathLike):
        with whole_file(os.fspath(target)) as stream:
            yield stream
    elif isinstance(target, io.TextIOBase) or not hasattr(target, "write"):
        raise TypeError(f"write to a path or a binary stream, such as sys.stdout.buffer; not {type(target).__name__}")
    else:
        yield target


def is_same_file(first: str | os.PathLike[str], second: str | os.PathLike[str]) -> bool:
    """Whether both exist and are one file or folder, by whatever link or spelling."""
    return os.path.exists(first) and os.path.exists(second) and os.path.samefile(first, second)


def folder_of(target: Target, of_stream: str | Path = "") -> Path:
    """Where the relative paths in a result start. A stream has no folder of its own."""
    return Path(target).parent if isinstance(target, str | os.PathLike) else Path(of_stream)


@contextmanager
def whole_file(path: str | Path) -> Iterator[BinaryIO]:
    """A stream whose bytes replace `path` once the block ends without an exception.

    A device or a pipe cannot be replaced, and gets the bytes as they come.
    """
    with output_errors(str(path)), open(path, "ab") if _is_special(Path(path)) else _replacing(path) as stream:
        yield stream


@contextmanager
def output_errors(what: str) -> Iterator[None]:
    """Report the system's failures as `OutputError`. A reader that left early, such as `head`, is not a failure."""
    try:
        yield
    except BrokenPipeError:
        raise
    except OSError as error:
        raise OutputError(f"cannot write {what}: {error.strerror or error}") from error


def _is_special(path: Path) -> bool:
    return os.path.abspath(path).startswith(_DESCRIPTOR_PATHS) or (path.exists() and not path.is_file())


@contextmanager
def _replacing(path: str | Path) -> Iterator[BinaryIO]:
    target = Path(os.path.realpath(path))
    draft = target.with_name(f"{DRAFT_PREFIX}{os.urandom(8).hex()}.tmp")
    try:
        with open(draft, "xb") as stream:
            _inherit_permissions(draft, target)
            yield stream
            stream.flush()
            os.fsync(stream.fileno())
        draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)


def _inherit_permissions(draft: Path, target: Path) -> None:
    if os.path.lexists(target):
        shutil.copymode(target, draft)
        # Renaming asks only the folder's permission, and would replace a file that its owner has protected.
        if not os.access(target, os.W_OK):
            raise PermissionError(errno.EACCES, os.strerror(errno.EACCES))
