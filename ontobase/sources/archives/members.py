"""What the readers of archives give, and the limits within which it is unpacked."""

import io
import lzma
import struct
import tarfile
import zipfile
import zlib
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from itertools import chain
from typing import IO, Any, BinaryIO

from ontobase.errors import Cause, SourceError
from ontobase.sources import Source, from_content, read_whole
from ontobase.sources.archives.spools import Spool

MOST_DEPTH = 8
MOST_MEMBERS = 1_000_000
FREE_BYTES = 500_000_000
MOST_RATIO = 200
CHUNK = 1 << 18
_IN_MEMORY = 4_000_000
# Python's readers trust sizes, offsets and names, so damage shows as one of these.
_DAMAGE = (zipfile.BadZipFile, tarfile.TarError, zlib.error, lzma.LZMAError, struct.error, EOFError, OSError)
_ODDITIES = (ValueError, LookupError, OverflowError, RecursionError, NotImplementedError)


@dataclass(frozen=True)
class Member:
    name: str
    read: Callable[[], Source]
    """Gives it as a source that is yet to be named, or raises `SourceError`. It holds until the next member."""
    size: int | None = None
    modified: int | None = None
    typed_name: str | None = None
    """A name with the right extension, if its own may have none."""
    link: str | None = None
    is_aside: bool = False
    """Whether it is no document, such as a page's logo. It is taken only where it is asked for."""


class Allowance:
    """What may still be unpacked from one file, with all that is nested in it."""

    def __init__(self, size: int) -> None:
        self._most = self._bytes = FREE_BYTES + MOST_RATIO * size
        self._members = MOST_MEMBERS

    @property
    def is_spent(self) -> bool:
        return self._bytes < 0 or self._members < 0

    def check(self, size: int) -> None:
        """Refuses a member by its declared size, which then costs the others nothing."""
        if size > self._bytes:
            raise SourceError(Cause.TOO_LARGE, f"the archive would unpack to more than {self._most // 10**6:,} MB")

    def spend(self, size: int) -> None:
        self._bytes -= size
        self.check(0)

    def check_members(self, count: int) -> None:
        if count > self._members:
            raise SourceError(Cause.TOO_LARGE, f"it has more than {MOST_MEMBERS:,} members; unpack it first")

    def count_member(self) -> None:
        self._members -= 1
        if self._members < 0:
            raise SourceError(Cause.TOO_LARGE, f"it has more than {MOST_MEMBERS:,} members; the rest are not read")

    def metered(self, read: Callable[[int], bytes]) -> BinaryIO:
        """A stream of what a decompressor gives."""
        return io.BufferedReader(_Metered(read, self), CHUNK)


class _Metered(io.RawIOBase):
    def __init__(self, read: Callable[[int], bytes], allowance: Allowance) -> None:
        self._read, self._allowance = read, allowance

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        with damage_reported():
            chunk = self._read(min(len(buffer), CHUNK))
        self._allowance.spend(len(chunk))
        buffer[: len(chunk)] = chunk
        return len(chunk)


@contextmanager
def damage_reported() -> Iterator[None]:
    try:
        yield
    except (*_DAMAGE, *_ODDITIES) as error:
        raise damaged(str(error) or type(error).__name__) from None


def damaged(how: str) -> SourceError:
    return SourceError(Cause.DAMAGED, f"the archive is cut short or damaged: {how}")


def refusal(cause: Cause, detail: str) -> Callable[[], Source]:
    def read() -> Source:
        raise SourceError(cause, detail)

    return read


def chunks_of(file: IO[bytes]) -> Iterator[bytes]:
    return iter(partial(file.read, CHUNK), b"")


def unpacked(chunks: Iterable[bytes]) -> Source:
    """In memory if it is small, or else in a temporary file that lasts as long as the source."""
    held, size, rest = [], 0, iter(chunks)
    for chunk in rest:
        held.append(chunk)
        if (size := size + len(chunk)) > _IN_MEMORY:
            spool = Spool(chain(held, rest))
            return Source("", "", partial(read_whole, spool, spool.size), size=spool.size, opener=spool)
    return from_content(b"".join(held), "", None)
