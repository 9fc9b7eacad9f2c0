"""A file's media type, from its bytes and never from its name."""

import re
from contextlib import suppress
from functools import cache
from pathlib import PurePosixPath
from typing import NamedTuple

from pure_magic_rs import MagicDb
from w3lib.encoding import html_to_unicode

from ontobase import bundled
from ontobase.errors import SourceError
from ontobase.readers.data import shown_format
from ontobase.readers.office import office_format
from ontobase.readers.office.compound import Compound
from ontobase.sources import Source
from ontobase.sources.archives import Kind
from ontobase.sources.archives.members import damage_reported
from ontobase.sources.archives.zips import document_suffix
from ontobase.values.words import lexicon_rows

EMPTY, LINK, UNKNOWN = "inode/x-empty", "inode/symlink", "application/octet-stream"
_MAILBOX = "application/mbox"
_TEXT_HEAD = 8192
_HEAD = 1 << 20
_COMPOUND, _ZIP = b"\xd0\xcf\x11\xe0", b"PK\3\4"
_BINARY = re.compile(r"[\0-\x08\x0e-\x19]")


class Format(NamedTuple):
    name: str
    family: str
    extensions: tuple[str, ...]


@cache
def _formats() -> dict[str, Format]:
    rows = lexicon_rows((bundled.FRAMES / "appraisal" / "formats.txt").read_text("utf-8"))
    return {media: Format(name, family, tuple(extensions.split())) for media, name, family, extensions in rows}


@cache
def _families() -> dict[str, str]:
    return {extension: one.family for one in _formats().values() for extension in one.extensions}


def format_of(media_type: str) -> Format:
    """A type that the table lacks is named by itself."""
    family = "text" if media_type.startswith("text/") or media_type.endswith(("+xml", "script")) else "other"
    return _formats().get(media_type) or Format(media_type, family, ())


_magic = cache(MagicDb)


def media_type_of(source: Source) -> str:
    with source.open() as file:
        head = file.read(_HEAD)
    if not head:
        return EMPTY
    if Kind.MAILBOX.value.match(head) and source.holds_files:
        return _MAILBOX
    if head.startswith((_COMPOUND, _ZIP)) and (extension := _office_extension(source, head)):
        return next(media for media, one in _formats().items() if extension in one.extensions)
    if not (start := _text_of(head)):
        return _by_magic(head)
    # The rules for text search all that they are given, and a text's start tells as much.
    found = _by_magic(start.encode())
    # The rule for JSON wants the whole of it, and that for a mailbox takes any letter that starts with "From ".
    if found in (UNKNOWN, "text/plain", _MAILBOX):
        return "application/json" if shown_format(start) == "json" else "text/plain"
    return found


def is_text(source: Source) -> bool:
    with source.open() as file:
        return bool(_text_of(file.read(_TEXT_HEAD)))


def _text_of(head: bytes) -> str:
    """Empty if it is binary. Exports leave a stray NUL in their text."""
    start, controls = _BINARY.subn("", html_to_unicode(None, head[:_TEXT_HEAD])[1])
    return "" if controls > 1 + len(start) // 200 else start


def is_companion(name: str, media_type: str) -> bool:
    """What macOS or Office keeps beside a file, under that file's extension."""
    return name.startswith(("._", "~$")) and format_of(media_type).family in ("container", "other")


def _by_magic(content: bytes) -> str:
    try:
        return _magic().first_magic_buffer(content).mime_type
    except ValueError:
        return UNKNOWN


def _office_extension(source: Source, head: bytes) -> str | None:
    """These formats keep their table of contents at their end, where the magic rules do not look."""
    with suppress(SourceError):
        if found := office_format(Source("nameless", "", source.load, opener=source.opener)):
            return found
        with source.open() as file, damage_reported():
            if head.startswith(_COMPOUND):
                return "xls" if "Workbook" in (compound := Compound(file)) or "Book" in compound else None
            return {".xlsx": "xlsx", ".ods": "ods"}.get(document_suffix(file) or "")
    return None


def extension_disagrees(name: str, media_type: str) -> bool:
    extension, found = PurePosixPath(name).suffix[1:].lower(), format_of(media_type)
    claimed = _families().get(extension)
    if not extension or extension in found.extensions or found.family == "nothing" or is_companion(name, media_type):
        return False
    if found.family == "text":
        return claimed not in (None, "text")
    if found.family in ("container", "other"):
        return claimed is not None and extension != "bin"
    return True
