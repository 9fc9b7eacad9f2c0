"""From an archive to its members as sources, through whatever is nested in it."""

import bz2
import gzip
import lzma
import os
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import partial
from posixpath import splitext
from typing import Any, BinaryIO

from ontobase.errors import Cause, SourceError
from ontobase.sources import Source, failed
from ontobase.sources.archives import HEAD, Kind, is_named, kind_of, may_hold_files
from ontobase.sources.archives.members import MOST_DEPTH, Allowance, Member, chunks_of, damage_reported, unpacked
from ontobase.sources.archives.tars import tar_members
from ontobase.sources.archives.zips import document_suffix, zip_members
from ontobase.sources.choice import Choice

_DECOMPRESSORS: dict[Kind | None, Callable[[BinaryIO], Any]] = {
    Kind.GZIP: gzip.open,
    Kind.BZIP2: bz2.open,
    Kind.XZ: lzma.open,
}
_COMPRESSED_NAME = re.compile(r"\.(?:(t)(?:gz|bz2?|xz)|gz|bz2|xz)\Z", re.IGNORECASE)
_NO_STEP = re.compile(r"\A(?:\.?/)+")


@dataclass
class Unpacking:
    """One file that was given or found in a folder. Its limits hold for all that is in it."""

    choice: Choice
    allowance: Allowance

    def sources(
        self, source: Source, kind: Kind, path: str | None, is_wanted: bool, depth: int = 1
    ) -> Iterator[Source]:
        """`path` is that for globs, or None for a file that was given. If they want it, they want all in it."""
        is_given = False
        try:
            if kind is Kind.ZIP and (suffix := _document_suffix(source)):
                yield from [
                    replace(source, served_as=f"document{suffix}") if is_named(source.typed_name) else source
                ] * is_wanted
                return
            if is_given := is_wanted and (kind is Kind.MESSAGE or self.choice.everything):
                yield replace(source, holds_files=kind is not Kind.MESSAGE)
            if depth > MOST_DEPTH:
                raise SourceError(Cause.TOO_DEEP, f"it is inside {MOST_DEPTH} archives or messages, and is not opened")
            yield from self._inside(source, kind, f"{path}/" if path else "", is_wanted and bool(path), depth)
        except SourceError as error:
            if depth > 1 and self.allowance.is_spent:
                raise
            if not is_given and (is_given := is_wanted and self.choice.everything):
                yield replace(source, holds_files=True)
            # Where it was given itself, its identity is taken.
            yield failed(source.name + "!" * is_given, source.identity + "!" * is_given, error, archive=source.archive)

    def _inside(self, archive: Source, kind: Kind, below: str, is_wanted: bool, depth: int) -> Iterator[Source]:
        names: dict[int, int] = {}
        for member in self._members(archive, kind):
            self.allowance.check(0)
            self.allowance.count_member()
            name = _free_name(_NO_STEP.sub("", member.name) or "unnamed", names)
            while os.path.lexists(f"{archive.name}!{name}"):  # A file has this very name.
                name = _free_name(name, names)
            typed_name, path = member.typed_name or name.rpartition("/")[2], below + name
            if not self.choice.goes_on(member.size or 0):
                return
            is_included = is_wanted or self.choice.includes(path)
            takes = is_included and self.choice.reads(typed_name)
            if not (self._is_open(member, name, path, names) and (takes or may_hold_files(typed_name))):
                self.choice.skipped += 1
                continue
            source = _named(archive, member, name, typed_name)
            if inner := self.choice.kind_of(source):
                yield from self.sources(source, inner, path, is_included, depth + 1)
            elif source.size is None or (is_included and not self.choice.passes_over(source)):
                yield source  # What could not be unpacked may hold what is wanted.
            else:
                self.choice.skipped += 1

    def _is_open(self, member: Member, name: str, path: str, names: dict[int, int]) -> bool:
        """Whether a walk of the unpacked folder would come to it."""
        steps, choice = name.split("/"), self.choice
        if any(choice.excludes(path.rsplit("/", up)[0]) for up in range(len(steps) if choice.exclude else 0)):
            return False
        if choice.everything:
            return True
        if member.link is not None or (member.is_aside and not (choice.include and choice.includes(path))):
            return False
        pages = ("/".join(steps[: at + 1])[:-6] for at, step in enumerate(steps[:-1]) if step.endswith("_files"))
        of_saved_page = any(hash(page + suffix) in names for page in pages for suffix in (".html", ".htm"))
        return "://" in name or not (of_saved_page or any(map(choice.is_hidden, steps)))

    def _members(self, archive: Source, kind: Kind) -> Iterator[Member]:
        if kind is Kind.MESSAGE:
            from ontobase.sources.archives.mail import attachments

            with damage_reported():
                yield from attachments(archive)
            return
        with archive.open() as file, damage_reported():
            if kind is Kind.ZIP:
                yield from zip_members(file, self.allowance, archive.reading.password)
            elif kind is Kind.MISNAMED:
                yield _misnamed(archive, file)
            elif kind in _DECOMPRESSORS:
                yield from self._decompressed(archive, _DECOMPRESSORS[kind](file))
            else:
                yield from self._streamed(kind, file)

    def _decompressed(self, archive: Source, plain: Any) -> Iterator[Member]:
        name = _plain_name(archive)
        head = plain.read(HEAD)
        plain.seek(0)
        stream = self.allowance.metered(plain.read1)
        if (kind := kind_of(head, name)) in (Kind.TAR, Kind.WARC, Kind.MAILBOX):
            yield from self._streamed(kind, stream)
        else:
            yield Member(name, partial(unpacked, chunks_of(stream)), modified=archive.modified)

    def _streamed(self, kind: Kind | None, file: BinaryIO) -> Iterator[Member]:
        if kind is Kind.WARC:
            from ontobase.sources.archives.warcs import warc_members

            return warc_members(file, self.allowance, self.choice.everything)
        if kind is Kind.MAILBOX:
            from ontobase.sources.archives.mail import mailbox_members

            return mailbox_members(file)
        return tar_members(file, self.allowance)


def _plain_name(compressed: Source) -> str:
    return _COMPRESSED_NAME.sub(lambda found: ".tar" if found[1] else "", compressed.file_name)


def _misnamed(archive: Source, file: BinaryIO) -> Member:
    """A browser may unpack `stock.csv.gz` and leave its name."""
    if archive.size == 0:
        raise SourceError(Cause.EMPTY, "it is empty")
    if may_hold_files(name := _plain_name(archive)) or not _COMPRESSED_NAME.search(archive.file_name):
        raise SourceError(Cause.DAMAGED, "it is damaged, or not the archive that its name says")
    return Member(name, partial(unpacked, chunks_of(file)), archive.size, archive.modified)


def _document_suffix(source: Source) -> str | None:
    with source.open() as file, damage_reported():
        return document_suffix(file)


def _named(archive: Source, member: Member, name: str, typed_name: str) -> Source:
    try:
        with damage_reported():
            source = member.read()
    except SourceError as error:
        source = failed("", "", error, link=member.link)
    return replace(
        source,
        name=f"{archive.name}!{name}",
        identity=f"{archive.identity}!{name}",
        reading=archive.reading,
        modified=member.modified,
        archive=archive.identity,
        served_as=typed_name,
    )


def _free_name(name: str, taken: dict[int, int]) -> str:
    """Two members may have one name. `taken` counts them by their hashes, which are smaller than the names."""
    stem, suffix = (name, "") if "://" in name else splitext(name)
    free, own = name, hash(name)
    while hash(free) in taken:
        taken[own] += 1
        free = f"{stem} ({taken[own]}){suffix}"
    taken[hash(free)] = 1
    return free
