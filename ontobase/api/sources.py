"""What callers give as sources, and how they want them worked through."""

import os
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, fields, replace
from typing import Any, Protocol, TypedDict, runtime_checkable

from ontobase import readers
from ontobase.errors import SourceError, UsageError
from ontobase.pipeline.workers import Progress, Running
from ontobase.readers import office
from ontobase.readers.data import Dialect
from ontobase.sources import Source, from_content, is_url
from ontobase.sources.choice import Choice
from ontobase.sources.reading import Reading
from ontobase.sources.walk import Sources as Sources
from ontobase.sources.walk import Walk, fetching, named_source


@dataclass(frozen=True)
class Content:
    """A document in memory. Without `format`, it is told from the name's extension and then from the content."""

    data: str | bytes
    name: str | None = None
    format: str | None = None
    """Such as `html`, `text`, `markdown`, `mail`, `pdf`, `csv`, `workbook`, `json`, `xml` or `sqlite`."""


@runtime_checkable
class Soup(Protocol):
    """A BeautifulSoup, or one of its tags."""

    name: str

    def prettify(self) -> str: ...


SourceLike = str | os.PathLike[str] | bytes | Content | Soup


class PageOptions(TypedDict, total=False):
    password: str | None
    """Opens locked PDFs."""
    pages: str | int | Iterable[int] | None
    """The pages to read of each paged document, from 1: `"1-3,7"`, `"10-"`, a number or several."""
    language: str | None
    """The languages of scans, for OCR."""


class TableOptions(TypedDict, total=False):
    delimiter: str | None
    """What stands between the cells of delimited text, in place of what the file shows."""
    header: int | None
    """The number of a table's header row, or 0 for none, in place of what the file shows."""


class ReadOptions(PageOptions, TableOptions, total=False):
    """How one source of any format is read."""


class RunOptions(TypedDict, total=False):
    jobs: int | None
    """How many worker processes; by default one for each core. 0 works in this process, without limits."""
    scheduler: str | None
    """The address of a Dask scheduler, whose workers then do the work."""
    time_limit: float | None
    """The seconds that one source may take."""
    memory_limit: float | None
    """The megabytes that one source may take."""
    progress: Callable[[Progress], None] | None
    """Called as sources are finished, and now and then in between."""
    on_failure: Callable[[SourceError], None] | None
    """Called for each source that fails, as it does. Without it, each gives a `SourceWarning` at the end."""


class BatchOptions(RunOptions, total=False):
    include: Sequence[str]
    """Globs of the files to take from folders and archives."""
    exclude: Sequence[str]
    """Globs of the files and subfolders to leave out."""


class SourceOptions(BatchOptions, PageOptions, total=False):
    """Both together."""


def open_batch(
    given: Iterable[SourceLike | Iterable[SourceLike]],
    options: Mapping[str, Any],
    *,
    base: str | os.PathLike[str] = os.curdir,
    everything: bool = False,
) -> tuple[Sources, Running]:
    """The sources, and how to run them, by the `SourceOptions` among `options`. See `Walk` and `Choice`."""
    include, exclude = _globs(options.get("include", ())), _globs(options.get("exclude", ()))
    reading = replace(reading_of(options), ocr=options.get("ocr", True))
    walk = Walk(
        Choice(readers.is_supported, include, exclude, everything, office.is_namesake), os.fspath(base), reading
    )
    return Sources(_flat(given), walk), running_of(options)


def reading_of(options: Mapping[str, Any]) -> Reading:
    return Reading.of(options.get("password"), options.get("pages"), options.get("language"))


def dialect_of(options: Mapping[str, Any]) -> Dialect:
    return Dialect(options.get("delimiter"), options.get("header"))


def running_of(options: Mapping[str, Any]) -> Running:
    return Running(**{one.name: options.get(one.name) for one in fields(Running)})


def as_source(given: SourceLike, reading: Reading | None = None) -> Source:
    return replace(_source(given, reading), reading=reading or Reading())


def _globs(globs: Sequence[str]) -> Sequence[str]:
    return [globs] if isinstance(globs, str) else globs


def _flat(given: Iterable[SourceLike | Iterable[SourceLike]]) -> Iterator[str | Source]:
    for one in given:
        if isinstance(one, str | os.PathLike):
            yield os.fspath(one)
        elif isinstance(one, Iterable) and not (isinstance(one, bytes | Soup) or hasattr(one, "read")):
            yield from _flat(one)
        else:
            yield one if isinstance(one, Source) else _source(one)


def _source(given: object, reading: Reading | None = None) -> Source:
    if isinstance(given, str | os.PathLike):
        path = os.fspath(given)
        return fetching()(path) if is_url(path) else named_source(path, reading)
    if isinstance(given, bytes):
        return from_content(given, None, None)
    if isinstance(given, Content):
        known = (*readers.FORMATS, *readers.PAGE_FORMATS, *readers.office.SUFFIXES, *readers.data.SUFFIXES)
        if given.format not in (None, *known):
            raise UsageError(f"unknown format {given.format!r}; there are {', '.join(known)}")
        return from_content(given.data, given.name, given.format)
    if not isinstance(given, Soup):
        raise TypeError(f"a source is a path, bytes, Content or a BeautifulSoup, not {type(given).__name__}")
    # A parser drops the tags of rows and cells that stand in no table.
    in_table = given.name in ("tbody", "thead", "tr", "td", "th")
    return from_content(f"<table>{given}</table>" if in_table else str(given), None, "html")
