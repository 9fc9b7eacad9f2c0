"""Sources: files, standard input and documents in memory, as named bytes that can be sent to another process."""

import codecs
import io
import os
import re
import stat
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from functools import partial, wraps
from hashlib import blake2b, sha256
from pathlib import Path
from typing import Any, BinaryIO, Concatenate, ParamSpec, TypeVar, cast
from urllib.parse import quote, unquote_to_bytes

from ontobase.errors import Cause, SourceError
from ontobase.sources.reading import Reading

MAX_BYTES = 200_000_000
"""For what is read whole. A file that is read through `Source.open` may have any size."""
STANDARD_INPUT = "-"
_IRI = "urn:ontobase:source:"
URL = re.compile(r"[a-z][a-z\d+]+://", re.IGNORECASE)

P = ParamSpec("P")
T = TypeVar("T")
Opener = Callable[[], BinaryIO]


@dataclass(frozen=True, eq=False)
class Source:
    """Something to read. `name` is shown to the user; `identity` stays the same wherever the project is moved."""

    name: str
    identity: str
    load: Callable[[], bytes | str]
    """Its whole content. Like `opener` it must be picklable, as a `partial` of a module's function is."""
    format: str | None = None
    size_in_memory: int = 0
    path: str | None = None
    """Set for a regular file, and absolute."""
    reading: Reading = Reading()  # noqa: RUF009
    size: int | None = None
    """In bytes, where it is known without reading."""
    modified: int | None = None
    """In nanoseconds since 1970, as the file system or the archive states it."""
    opener: Opener | None = None
    """Set where it can be read bit by bit, and so may have any size."""
    archive: str | None = None
    """The identity of the archive, mailbox or message that it is directly in."""
    link: str | None = None
    """Where a link points. Only a walk of everything lists links, and it does not follow them."""
    holds_files: bool = False
    """Whether it is an archive or a mailbox, which only a walk of everything gives beside its members."""
    served_as: str | None = None
    """For a server's reply or a member, a file name with the extension that tells its format."""
    known: dict[object, Any] = field(default_factory=dict, init=False, repr=False)
    """What readers have found out about its format."""

    @contextmanager
    def open(self) -> Iterator[BinaryIO]:
        """Its bytes from the start, as often as they are wanted."""
        if self.opener is None:
            content = self.load()
            yield io.BytesIO(content if isinstance(content, bytes) else codecs.BOM_UTF8 + content.encode())
            return
        try:
            with self.opener() as file:
                yield file
        except OSError as error:
            raise unreadable(error) from error

    def digest(self) -> str:
        """The SHA-256 of its bytes, in hex."""
        digest = sha256()
        with self.open() as file:
            while chunk := file.read(1 << 18):
                digest.update(chunk)
        return digest.hexdigest()

    @property
    def iri(self) -> str:
        return source_iri(self.identity)

    @property
    def typed_name(self) -> str:
        """The name whose extension tells its format."""
        return self.served_as or self.name

    @property
    def file_name(self) -> str:
        """The last step of its name, without the archive that it is in."""
        return os.path.basename(self.identity[len(self.archive) + 1 :] if self.archive else self.name)


def settled(find: Callable[Concatenate[Source, P], T]) -> Callable[Concatenate[Source, P], T]:
    """For what is told from a source's first bytes: it is worked out once, however many stages ask."""

    @wraps(find)
    def known(source: Source, /, *given: P.args, **named: P.kwargs) -> T:
        if (key := (find.__name__, *given, *named.items())) not in source.known:
            source.known[key] = find(source, *given, **named)
        return cast(T, source.known[key])

    return known


def from_content(content: bytes | str, name: str | None, format: str | None) -> Source:
    """A document in memory. Without a name it is known by its hash, so that two never share their records' IRIs."""
    data = content.encode("utf-8", "replace") if isinstance(content, str) else content
    content = data.decode() if isinstance(content, str) else content
    if name is None:
        name = "content-" + blake2b(data, digest_size=8).hexdigest()
    return Source(name, name, partial(within_limit, content), format, len(content), size=len(data))


def from_path(path: str, base: str = os.curdir) -> Source:
    """Its identity is its path from the folder `base`."""
    if path == STANDARD_INPUT:
        return Source(path, path, _Once(_read_standard_input))
    return from_file(path, identity_from(path, base))


def from_file(path: str, identity: str, reading: Reading = Reading()) -> Source:  # noqa: B008
    try:
        status = os.stat(path)
    except (OSError, ValueError) as error:
        return failed(path, identity, _not_found(path, error))
    whole = os.path.join(os.getcwd(), path)  # A worker may have another working folder.
    opener: Opener = partial(open, whole, "rb")  # type: ignore[assignment]
    if not stat.S_ISREG(status.st_mode):
        return Source(path, identity, _Once(partial(read_whole, opener)), reading=reading)
    size, modified = status.st_size, status.st_mtime_ns
    return Source(path, identity, partial(read_whole, opener, size), None, 0, whole, reading, size, modified, opener)


def failed(name: str, identity: str, error: SourceError, **known: Any) -> Source:
    """What was found and cannot be read. It takes its turn among the others, and fails then."""
    return Source(name, identity, partial(_fail, error.cause, error.detail), **known)


def in_memory(source: Source) -> Source:
    with source.open() as file:
        return replace(source, load=partial(within_limit, file.read()), opener=None, path=None)


def is_url(text: str) -> bool:
    return text[:8].lower().startswith(("http://", "https://"))


def suffix_of(name: str) -> str:
    """In lower case. `PurePath` takes ten times as long, and a walk asks this of every file."""
    stem, _, suffix = name.rstrip("/").rpartition("/")[2].rpartition(".")
    return f".{suffix.lower()}" if stem and suffix else ""


def identity_of(path: str, base: str) -> str:
    try:
        return os.path.relpath(path, base).replace(os.sep, "/")
    except ValueError:  # an empty name, or another drive
        return path.replace(os.sep, "/")


def identity_from(path: str, base: str) -> str:
    """The same whichever links lead to `base` or to a folder above it. A link below those keeps its name."""
    if base == os.curdir or not path:
        return identity_of(path, base)
    real, whole = Path(os.path.realpath(base)), Path(os.path.abspath(path))
    for folder in () if whole.is_relative_to(real) else (whole, *whole.parents):
        if real.is_relative_to(resolved := os.path.realpath(folder)):
            return identity_of(os.path.join(resolved, whole.relative_to(folder)), str(real))
    return identity_of(path, str(real))


def source_iri(identity: str) -> str:
    return _IRI + quote(os.fsencode(identity), safe="/!")


def identity_of_iri(iri: str) -> str:
    return os.fsdecode(unquote_to_bytes(iri.removeprefix(_IRI)))


def read_whole(opener: Opener, size: int = 0) -> bytes | str:
    """`size` is what it is expected to have."""
    if size > MAX_BYTES:
        raise too_large()
    try:
        with opener() as file:
            return _read(file, size)
    except OSError as error:
        raise unreadable(error) from error


def within_limit(content: bytes | str) -> bytes | str:
    if len(content) > MAX_BYTES:
        raise too_large()
    return content


def unreadable(error: OSError) -> SourceError:
    return SourceError(Cause.UNREADABLE, f"it cannot be read: {error.strerror or error}")


class _Once:
    """A pipe gives its bytes only once, and only to this process. So it is its bytes that go to a worker."""

    def __init__(self, read: Callable[[], bytes | str]) -> None:
        self._read = read
        self._again: partial[bytes | str] | None = None

    def __call__(self) -> bytes | str:
        return self._settled()()

    def __reduce__(self) -> tuple[Any, ...]:
        return partial, (self._settled(),)

    def _settled(self) -> "partial[bytes | str]":
        if self._again is None:
            try:
                self._again = partial(within_limit, self._read())
            except SourceError as error:
                self._again = partial(_fail, error.cause, error.detail)
        return self._again


def _read_standard_input() -> bytes | str:
    return _read(sys.stdin.buffer)


def _read(file: BinaryIO, expected: int = 0) -> bytes | str:
    chunks, size = [], 0
    while chunk := file.read(max(expected - size, 1 << 16)):
        chunks.append(chunk)
        if (size := size + len(chunk)) > MAX_BYTES:
            raise too_large()
    return b"".join(chunks)


def _fail(cause: Cause, detail: str) -> bytes | str:
    raise SourceError(cause, detail)


def _not_found(path: str, error: OSError | ValueError) -> SourceError:
    if "\n" in path or path.startswith("<") or isinstance(error, ValueError):
        return SourceError(Cause.MISSING, "this is no path; pass a document's text as text= or Content")
    if not isinstance(error, FileNotFoundError):
        return unreadable(error)
    if URL.match(path):
        return SourceError(
            Cause.UNSUPPORTED, "only a source is fetched, and only by http or https; save it and name the file"
        )
    return SourceError(Cause.MISSING, "there is no such file or folder")


def too_large() -> SourceError:
    return SourceError(Cause.TOO_LARGE, f"it is larger than {MAX_BYTES // 1_000_000} MB")
