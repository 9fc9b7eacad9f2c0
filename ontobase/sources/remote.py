"""Files and folders in the stores that fsspec reaches, such as `s3://bucket/ads`. A worker fetches its own."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import datetime
from functools import partial
from typing import Any, BinaryIO

from ontobase.errors import Cause, SourceError
from ontobase.sources import Source, failed, read_whole
from ontobase.sources.secrets import hidden_in


def remote_files(url: str) -> Iterator[tuple[str | None, Source]]:
    """Each with its path below `url`, in the order of a folder's walk. If `url` is itself a file, it has none."""
    try:
        with _reported():
            store, top = _store(url)
            own = store.info(top)
            found = store.find(top, detail=True) if own["type"] == "directory" else None
    except SourceError as error:
        yield None, failed(_shown(url), _shown(url), error)
        return
    if found is None:
        yield None, _source(url, url, top, own)
        return
    paths = {path.removeprefix(top.rstrip("/")).lstrip("/"): path for path in found}
    for below in sorted(paths, key=lambda below: (below.split("/")[:-1], below)):
        yield below, _source(f"{url.removesuffix('/')}/{below}", url, paths[below], found[paths[below]])


def _source(name: str, url: str, path: str, info: dict[str, Any]) -> Source:
    opener, size, name = partial(_open, url, path), info.get("size"), _shown(name)
    return Source(name, name, partial(read_whole, opener, size or 0), size=size, modified=_time(info), opener=opener)


def _shown(url: str) -> str:
    """Without any password and keys. A name alone before an @ is a container's."""
    scheme, slashes, rest = hidden_in(url).partition("//")
    host, slash, path = rest.partition("/")
    return scheme + slashes + (host.rpartition("@")[2] if ":" in host.rpartition("@")[0] else host) + slash + path


def _time(info: dict[str, Any]) -> int | None:
    when = next((info[key] for key in ("mtime", "LastModified", "last_modified") if info.get(key)), None)
    with suppress(TypeError, ValueError):
        return int(float(when.timestamp() if isinstance(when, datetime) else when) * 10**9)  # type: ignore[arg-type]
    return None


def _open(url: str, path: str) -> BinaryIO:
    with _reported():
        file: BinaryIO = _store(url)[0].open(path, "rb")
        return file


def _store(url: str) -> tuple[Any, str]:
    try:
        from fsspec.core import url_to_fs
    except ImportError:
        raise SourceError(Cause.UNSUPPORTED, "such a URL needs fsspec: pip install fsspec") from None
    try:
        store, path = url_to_fs(url)
    except (ImportError, ValueError) as error:
        raise SourceError(Cause.UNSUPPORTED, f"such a URL cannot be opened: {error}") from None
    return store, path


@contextmanager
def _reported() -> Iterator[None]:
    try:
        yield
    except SourceError:
        raise
    except FileNotFoundError:
        raise SourceError(Cause.MISSING, "there is no such file or folder") from None
    except Exception as error:  # Each store's client has errors of its own.
        raise SourceError(Cause.UNREADABLE, f"it cannot be read: {error}") from None
