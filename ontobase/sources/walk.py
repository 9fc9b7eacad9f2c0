"""From what was given to the sources in and under it, as a stream."""

import glob
import os
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cache
from itertools import chain
from typing import TypeVar

from ontobase.errors import Cause, SourceError
from ontobase.files import DRAFT_PREFIX
from ontobase.sources import (
    STANDARD_INPUT,
    URL,
    Source,
    archives,
    failed,
    from_file,
    from_path,
    identity_from,
    identity_of,
    is_url,
    unreadable,
)
from ontobase.sources.choice import Choice
from ontobase.sources.reading import Reading

MAX_LOOKAHEAD = 200_000
"""How many sources are looked at before a run."""
_MOST_HELD = 10_000_000
_MOST_PREVIEWED = 1_000_000_000

Given = TypeVar("Given", bound=str | Source)


@dataclass
class Walk:
    """Finds the files under folders, in the order of their names, and the members of archives."""

    choice: Choice
    base: str = os.curdir
    """The folder that identities are relative to."""
    reading: Reading = field(default_factory=Reading)
    _files: set[str] = field(default_factory=set, init=False)
    """The identities of the files that were given by name."""
    _folders: dict[str, tuple[str, ...]] = field(default_factory=dict, init=False)
    """For each folder that was walked, its paths below the folders that were given."""

    def sources(self, given: str | Source) -> Iterator[Source]:
        """A file that an earlier path has given does not come again: its records would have the same identities."""
        is_empty = True
        for below, source in self.files(given):
            for found in () if source is None else self._opened(source, below):
                is_empty = False
                yield found
            is_empty &= source is not None
        if is_empty and not self.choice.everything:
            name, identity = (given.name, given.identity) if isinstance(given, Source) else (given, self._id(given))
            what = "folder" if isinstance(given, str) and os.path.isdir(given) else "archive"
            yield failed(name, identity, SourceError(Cause.EMPTY, f"the {what} holds no file to read"))

    def files(self, given: str | Source) -> Iterator[tuple[str | None, Source | None]]:
        """Without opening archives. Each has its path below a folder that was given. None is one that came before."""
        if isinstance(given, Source):
            yield None, given
        elif os.path.isdir(given):
            yield from self._walk(given)
        elif URL.match(given) and "\n" not in given:
            yield from self._remote(given)
        else:
            member = member_at(given, self.base, self.reading)
            yield None, self._once(member or from_file(given, self._id(given), self.reading))

    def _id(self, path: str) -> str:
        return path if URL.match(path) else identity_from(path, self.base)

    def _once(self, source: Source) -> Source | None:
        is_new = not (self._was_given(source.identity) if source.opener else source.identity in self._files)
        self._files.add(source.identity)
        return source if is_new else None

    def _opened(self, source: Source, below: str | None) -> Iterator[Source]:
        is_wanted = below is None or self.choice.includes(below)
        if kind := self.choice.kind_of(source):
            from ontobase.sources.archives.members import Allowance
            from ontobase.sources.archives.unpacking import Unpacking

            unpacking = Unpacking(self.choice, Allowance(source.size or 0))
            yield from unpacking.sources(source, kind, below, is_wanted)
        elif is_wanted:
            yield source
        else:
            self.choice.skipped += 1

    def _was_given(self, identity: str) -> bool:
        """Folders are remembered and not their files, so that memory stays level."""
        name = identity.rpartition("/")[2]
        walked = (below + name for below in self._folders.get(identity.removesuffix(name), ()))
        return identity in self._files or any(self._takes(path) and self.choice.includes(path) for path in walked)

    def _walk(self, top: str) -> Iterator[tuple[str | None, Source | None]]:
        errors: list[OSError] = []
        choice = self.choice
        for folder, folders, files in os.walk(top, onerror=errors.append):
            below, own = _prefix(identity_of(folder, top)), _prefix(identity_from(folder, self.base))
            links = {name for name in folders if os.path.islink(os.path.join(folder, name))}
            files += links if choice.everything else ()
            kept = sorted(name for name in folders if name not in links and self._enters(below + name, files))
            choice.skipped += len(folders) - len(kept) - len(links) * choice.everything
            folders[:] = kept
            files.sort()
            for name in files:
                source = self._file(os.path.join(folder, name), own + name) if self._takes(below + name) else None
                source = None if source and choice.passes_over(source) else source
                choice.skipped += source is None and not name.startswith(DRAFT_PREFIX)
                if source:
                    yield below + name, None if self._was_given(source.identity) else source
            self._folders[own] = (*self._folders.get(own, ()), below)
        for error in errors:
            yield None, failed(error.filename, identity_from(error.filename, self.base), unreadable(error))

    def _remote(self, url: str) -> Iterator[tuple[str | None, Source | None]]:
        from ontobase.sources.remote import remote_files

        for below, source in remote_files(url):
            folders = (below.rsplit("/", up)[0] for up in range(1, below.count("/") + 1)) if below else ()
            if below is None or (self._takes(below) and all(self._enters(folder, ()) for folder in folders)):
                yield below, self._once(replace(source, reading=self.reading))
            else:
                self.choice.skipped += 1

    def _file(self, path: str, identity: str) -> Source | None:
        if self.choice.everything and os.path.islink(path):
            refusal = SourceError(Cause.UNSUPPORTED, "it is a link, and is not followed")
            return failed(path, identity, refusal, link=os.readlink(path), modified=os.lstat(path).st_mtime_ns)
        source = from_file(path, identity, self.reading)
        if source.path or not os.path.exists(path):  # A broken link is given, to be reported.
            return source
        # Opening a pipe would wait for ever.
        refusal = SourceError(Cause.UNSUPPORTED, "it is a pipe, a socket or a device")
        return failed(path, identity, refusal) if self.choice.everything else None

    def _enters(self, below: str, files: Sequence[str]) -> bool:
        name = below.rpartition("/")[2]
        of_saved_page = name.endswith("_files") and any(file.startswith(f"{name[:-6]}.") for file in files)
        is_shown = self.choice.everything or not (name.startswith(".") or of_saved_page)
        return is_shown and not self.choice.excludes(below)

    def _takes(self, below: str) -> bool:
        """An archive is looked into even if `include` does not name it."""
        name, choice = below.rpartition("/")[2], self.choice
        if (choice.is_hidden(name) and not choice.everything) or choice.excludes(below):
            return False
        return (choice.reads(name) and choice.includes(below)) or archives.may_hold_files(name)


class Sources(Iterable[Source]):
    """The sources in and under some paths, URLs and documents in memory, found as they are asked for, once."""

    def __init__(self, given: Iterable[str | Source], walk: Walk) -> None:
        self._walk = walk
        self._given = self._settled(given)
        self._first: list[str | Source] | None = None
        self._is_all_held = False

    def __iter__(self) -> Iterator[Source]:
        first, self._first = self._first or [], []
        first.reverse()
        while (given := first.pop() if first else next(self._given, None)) is not None:
            yield from self._walk.sources(given)

    @property
    def skipped(self) -> int:
        """How many files and folders have been passed over."""
        return self._walk.choice.skipped

    @property
    def reading(self) -> Reading:
        return self._walk.reading

    def preview(self, is_wanted: Callable[[str], bool]) -> Iterator[Source]:
        """Before the run, the first of the sources with some names. A second walk costs less than to hold them all."""
        choice = self._walk.choice
        own = Choice(is_wanted, choice.include, choice.exclude, opens_mail=False, most_bytes=_MOST_PREVIEWED)
        return chain.from_iterable(map(replace(self._walk, choice=own).sources, self._held()))

    def count(self) -> int | None:
        """Before the run, how many there are. None if it takes unpacking or fetching to tell."""
        held, walk, total = self._held(), replace(self._walk, choice=replace(self._walk.choice)), 0
        if not self._is_all_held or any(isinstance(given, str) and URL.match(given) for given in held):
            return None
        for below, source in chain.from_iterable(map(walk.files, held)):
            if source and archives.is_named(source.file_name) and walk.choice.kind_of(source):
                return None
            total += source is not None and (below is None or walk.choice.includes(below))
        return total

    def _held(self) -> list[str | Source]:
        if self._first is None:
            self._first = hold(self._given)
            beyond = next(self._given, None)
            self._first += [] if beyond is None else [beyond]
            self._is_all_held = beyond is None
        return self._first

    def _settled(self, given: Iterable[str | Source]) -> Iterator[str | Source]:
        """What can be read only once is a source from here on, which every walk then shares."""
        seen, reading, fetch = set[str](), self._walk.reading, cache(fetching)
        for one in given:
            if isinstance(one, Source):
                yield one if reading == Reading() else replace(one, reading=reading)
            elif not (is_url(one) or one == STANDARD_INPUT or _is_pipe(one)):
                yield one
            elif one not in seen:
                seen.add(one)
                yield replace(fetch()(one) if is_url(one) else from_path(one, self._walk.base), reading=reading)


def fetching() -> Callable[[str], Source]:
    """From an address to its source. What that takes is loaded only now."""
    from ontobase.sources.urls import Web

    return Web().source


def named_source(path: str, reading: Reading | None = None) -> Source:
    """A file, or a member as its records name it."""
    return member_at(path, os.curdir, reading or Reading()) or from_path(path)


def archive_of(path: str) -> str | None:
    """The file that `archive!member` lies in. A file that has this very name comes first."""
    if "!" not in path or os.path.lexists(path):
        return None
    return next(filter(os.path.isfile, (path[:at] for at, mark in enumerate(path) if mark == "!")), None)


def member_at(path: str, base: str, reading: Reading) -> Source | None:
    if not (archive := archive_of(path)):
        return None
    last_step = glob.escape(path.replace("!", "/").rpartition("/")[2])
    members = Walk(Choice(lambda name: True, [f"*{last_step}"]), base, reading).sources(archive)
    return next((one for one in members if one.name == path), None)


def hold(given: Iterator[Given]) -> list[Given]:
    """As many of the first as may be kept in memory."""
    first, size = [], 0
    for one in given:
        first.append(one)
        size += one.size_in_memory if isinstance(one, Source) else 0
        if len(first) >= MAX_LOOKAHEAD or size > _MOST_HELD:
            break
    return first


def _is_pipe(path: str) -> bool:
    return not os.path.isfile(path) and os.path.exists(path) and not os.path.isdir(path)


def _prefix(folder: str) -> str:
    return "" if folder == os.curdir else folder + "/"
