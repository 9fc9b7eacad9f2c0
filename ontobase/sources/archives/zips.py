"""Zip files, whose members are taken in the order of their names, as a folder's files are."""

import stat
import struct
import zipfile
from calendar import timegm
from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from typing import BinaryIO
from zipfile import ZIP_BZIP2, ZIP_DEFLATED, ZIP_LZMA, ZIP_STORED, ZipFile, ZipInfo

from ontobase.errors import Cause, SourceError
from ontobase.sources import Source
from ontobase.sources.archives.members import CHUNK, Allowance, Member, refusal, unpacked

_ENCRYPTED, _UTF_8, _AES, _UNIX_TIME = 1, 0x800, 99, 0x5455
_OPEN_DOCUMENT = b"application/vnd.oasis.opendocument."
_MOST_PARTS = 0xFFFF
"""Of a document."""
_ROOMY_ENTRY = 300
_SIP = 64
"""`zipfile` unpacks all the bzip2 or LZMA that it reads at once, and 4 kB of that can hold gigabytes."""


def document_suffix(file: BinaryIO) -> str | None:
    """An extension for a zip that is itself a document, whatever it is called."""
    if _stated(file)[0] > _MOST_PARTS:
        return None
    with ZipFile(file) as archive:
        names = archive.NameToInfo
        if "[Content_Types].xml" in names or "_rels/.rels" in names:
            return ".xlsx" if any(name.startswith("xl/") for name in names) else ".docx"
        if (own := names.get("mimetype")) and own.compress_type <= ZIP_DEFLATED and not own.flag_bits & _ENCRYPTED:
            with archive.open(own) as part:
                if (kind := part.read(100)).startswith(_OPEN_DOCUMENT):
                    return ".ods" if b"spreadsheet" in kind else ".odt"
    return None


def zip_members(file: BinaryIO, allowance: Allowance, password: str | None) -> Iterator[Member]:
    """`zipfile` reads the whole directory first, so one that is too long is refused before that."""
    count, size = _stated(file)
    allowance.check_members(max(count, size // _ROOMY_ENTRY))
    with ZipFile(file) as archive:
        for info in sorted(archive.infolist(), key=_order):
            if (name := _name(info)).endswith("/"):
                continue
            if stat.S_ISLNK(info.external_attr >> 16):
                yield Member(name, refusal(Cause.UNSUPPORTED, "it is a link, and is not followed"), link="")
            else:
                yield Member(name, partial(_read, archive, info, allowance, password), info.file_size, _time(info))


def _stated(file: BinaryIO) -> tuple[int, int]:
    """How many entries its directory has, and how many bytes."""
    end = zipfile._EndRecData(file)  # type: ignore[attr-defined]
    return (end[4], end[5]) if end else (0, 0)


def _order(info: ZipInfo) -> str:
    """A folder's files come before its subfolders. One string takes a third of the memory of a list of steps."""
    folder, _, name = _name(info).rpartition("/")
    return f"{folder}/".replace("/", "\1") * bool(folder) + "\0" + name


def _name(info: ZipInfo) -> str:
    """macOS and Linux write UTF-8 without saying so, and old Windows programs write backslashes."""
    name = info.filename
    if not (info.flag_bits & _UTF_8 or name.isascii()):
        with suppress(UnicodeError):
            name = name.encode("cp437").decode()
    return name.replace("\\", "/")


def _time(info: ZipInfo) -> int | None:
    """The extended timestamp. The plain one has no zone, and is read as UTC so that it is the same everywhere."""
    at = 0
    while at + 9 <= len(info.extra):
        field, size, flags, seconds = struct.unpack_from("<HHBI", info.extra, at)
        if field == _UNIX_TIME and flags & 1:
            return int(seconds) * 10**9
        at += 4 + size
    with suppress(ValueError):
        return timegm(info.date_time) * 10**9
    return None


def _read(archive: ZipFile, info: ZipInfo, allowance: Allowance, password: str | None) -> Source:
    if info.compress_type == _AES:
        raise SourceError(Cause.LOCKED, "it is locked in its archive with AES; unpack it first")
    if info.compress_type not in (ZIP_STORED, ZIP_DEFLATED, ZIP_BZIP2, ZIP_LZMA):
        raise SourceError(Cause.UNSUPPORTED, f"it is packed by zip's method {info.compress_type}; unpack it first")
    if info.flag_bits & _ENCRYPTED and not password:
        raise SourceError(Cause.LOCKED, "it is locked in its archive; give --password")
    allowance.check(info.file_size)
    return unpacked(_chunks(archive, info, allowance, password))


def _chunks(archive: ZipFile, info: ZipInfo, allowance: Allowance, password: str | None) -> Iterator[bytes]:
    try:
        member = archive.open(info, pwd=password.encode() if password else None)
    except RuntimeError as error:
        if isinstance(error, NotImplementedError):
            raise SourceError(Cause.UNSUPPORTED, f"it is packed with {error}; unpack it first") from None
        raise SourceError(Cause.LOCKED, "it is locked in its archive, and the password is wrong") from None
    step = CHUNK if info.compress_type <= ZIP_DEFLATED else _SIP
    member.MIN_READ_SIZE = step  # type: ignore[attr-defined]
    with member:
        while chunk := member.read1(step):  # type: ignore[attr-defined]
            allowance.spend(len(chunk))
            yield chunk
