"""Tar files, read from front to back without a seek."""

import tarfile
from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from typing import BinaryIO, Self

from ontobase.errors import Cause
from ontobase.sources import Source
from ontobase.sources.archives.members import Allowance, Member, chunks_of, damaged, refusal, unpacked

_LONGEST_HEADER = 10_000_000
_HEADERS = (tarfile.XHDTYPE, tarfile.XGLTYPE, b"X", tarfile.GNUTYPE_LONGNAME, tarfile.GNUTYPE_LONGLINK)


class _CheckedInfo(tarfile.TarInfo):
    """`tarfile` takes a broken header for the end of the archive, and reads a long one whole."""

    @classmethod
    def fromtarfile(cls, archive: tarfile.TarFile) -> Self:
        try:
            return super().fromtarfile(archive)
        except (tarfile.TruncatedHeaderError, tarfile.InvalidHeaderError) as error:  # type: ignore[attr-defined]
            raise damaged(str(error)) from None

    def _proc_member(self, archive: tarfile.TarFile) -> Self:
        if self.size < 0 or (self.type in _HEADERS and self.size > _LONGEST_HEADER):
            raise damaged(f"a header states {self.size} bytes")
        return super()._proc_member(archive)  # type: ignore[misc, no-any-return]


def tar_members(file: BinaryIO, allowance: Allowance) -> Iterator[Member]:
    with tarfile.open(fileobj=file, mode="r|", tarinfo=_CheckedInfo, encoding="utf-8") as archive:
        while info := archive.next():
            archive.members.clear()  # type: ignore[attr-defined]  # It would remember every header.
            if info.isreg():
                if not info.issparse():
                    allowance.check(info.size)  # `tarfile` would step through all of it, even past the file's end.
                yield Member(info.name, partial(_read, archive, info, allowance), info.size, _time(info))
            elif not info.isdir():
                refused = refusal(Cause.UNSUPPORTED, "it is a link, a pipe or a device, and is not followed")
                yield Member(info.name, refused, modified=_time(info), link=info.linkname)
    for _ in chunks_of(file):  # The checksum of a compressed file stands at its end.
        pass


def _time(info: tarfile.TarInfo) -> int | None:
    with suppress(ValueError, OverflowError):
        return int(info.mtime * 10**6) * 1000 if abs(info.mtime) < 2**33 else None
    return None


def _read(archive: tarfile.TarFile, info: tarfile.TarInfo, allowance: Allowance) -> Source:
    if info.issparse():
        allowance.check(info.size)
        allowance.spend(info.size)
    member = archive.extractfile(info)
    assert member
    return unpacked(chunks_of(member))
