"""From the paths that were given to the sources in and under them, as a stream."""

import os
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from fnmatch import fnmatch

from ontobase.errors import Cause, SourceError
from ontobase.sources import STANDARD_INPUT, Source, failed, from_file, from_path, identity_of, unreadable
from ontobase.sources.reading import Reading
from ontobase.sources.urls import Web
from ontobase.sources.web import is_url


@dataclass
class Walk:
    """Finds the files under folders, in the order of their names, and counts what it skips."""

    is_supported: Callable[[str], bool]
    include: Sequence[str] = ()
    exclude: Sequence[str] = ()
    base: str = os.curdir
    """The folder that identities are relative to."""
    everything: bool = False
    """Give hidden and unsupported files too, links without following them, and each archive before its members."""
    reading: Reading = field(default_factory=Reading)
    is_namesake: Callable[[Source], bool] = lambda source: False
    """Whether a file only has the suffix of a supported format."""
    skipped: int = field(default=0, init=False)
    _files: set[str] = field(default_factory=set, init=False)
    """The identities of the files that were given by name."""
    _folders: dict[str, tuple[str, ...]] = field(default_factory=dict, init=False)
    """For each folder that was walked, its paths below the folders that were given."""
    _web: Web = field(default_factory=Web, init=False)

    def sources(self, path: str) -> Iterator[Source]:
        """A file that an earlier path has given does not come again: its records would have the same identities."""
        if path != STANDARD_INPUT and os.path.isdir(path):
            yield from self._under(path)
            return
        if is_url(path) and path in self._files:
            return
        source = replace(self._web.source(path) if is_url(path) else from_path(path, self.base), reading=self.reading)
        if not self._was_given(source.identity):
            self._files.add(source.identity)
            yield source

    def _under(self, top: str) -> Iterator[Source]:
        is_empty = True
        for source in self._walk(top):
            is_empty = False
            if not self._was_given(source.identity):
                yield source
        if is_empty and not self.everything:
            yield failed(top, identity_of(top, self.base), SourceError(Cause.EMPTY, "the folder holds no file to read"))

    def _was_given(self, identity: str) -> bool:
        """Folders are remembered and not their files, so that memory stays level."""
        name = identity.rpartition("/")[2]
        walked = self._folders.get(identity.removesuffix(name), ())
        return identity in self._files or any(self._takes(below + name) for below in walked)

    def _walk(self, top: str) -> Iterator[Source]:
        errors: list[OSError] = []
        for folder, folders, files in os.walk(top, onerror=errors.append):
            below, own = _prefix(identity_of(folder, top)), _prefix(identity_of(folder, self.base))
            links = {name for name in folders if os.path.islink(os.path.join(folder, name))}
            files += links if self.everything else ()
            kept = sorted(name for name in folders if name not in links and self._enters(below + name, files))
            self.skipped += len(folders) - len(kept) - len(links) * self.everything
            folders[:] = kept
            for name in sorted(files):
                source = self._file(os.path.join(folder, name), own + name) if self._takes(below + name) else None
                source = None if source and not self.everything and self.is_namesake(source) else source
                self.skipped += source is None
                if source:
                    yield source
            self._folders[own] = (*self._folders.get(own, ()), below)
        for error in errors:
            yield failed(error.filename, identity_of(error.filename, self.base), unreadable(error))

    def _file(self, path: str, identity: str) -> Source | None:
        if self.everything and os.path.islink(path):
            refusal = SourceError(Cause.UNSUPPORTED, "it is a link, and is not followed")
            return failed(path, identity, refusal, link=os.readlink(path), modified=os.lstat(path).st_mtime_ns)
        source = from_file(path, identity, self.reading)
        if source.path or not os.path.exists(path):  # A broken link is given, to be reported.
            return source
        # Opening a pipe would wait for ever.
        refusal = SourceError(Cause.UNSUPPORTED, "it is a pipe, a socket or a device")
        return failed(path, identity, refusal) if self.everything else None

    def _enters(self, below: str, files: Sequence[str]) -> bool:
        name = below.rpartition("/")[2]
        of_saved_page = name.endswith("_files") and any(file.startswith(f"{name[:-6]}.") for file in files)
        return (self.everything or not (name.startswith(".") or of_saved_page)) and not _matches(below, self.exclude)

    def _takes(self, below: str) -> bool:
        name = below.rpartition("/")[2]
        is_hidden = name.startswith((".", "~$")) or name.lower() == "thumbs.db"  # The last two are on Windows.
        if not self.everything and (is_hidden or not self.is_supported(name)):
            return False
        return not _matches(below, self.exclude) and (not self.include or _matches(below, self.include))


def _prefix(folder: str) -> str:
    return "" if folder == os.curdir else folder + "/"


def _matches(below: str, globs: Sequence[str]) -> bool:
    """A glob may match the name, or the path below the folder that was given. After a / it must be that path."""
    if not globs:
        return False
    names, rooted = (below.rpartition("/")[2], below), (f"/{below}",)
    return any(fnmatch(name.lower(), glob.lower()) for glob in globs for name in (rooted if glob[:1] == "/" else names))
