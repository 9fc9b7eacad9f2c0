"""Files that hold other files: archives, web archives, mailboxes and messages. Nothing is unpacked under its name."""

import re
from enum import Enum
from itertools import islice

from ontobase.sources.archives.resaved import as_sent

HEAD = 1 << 16
MOST_PARTS = 2000
_CONTENT_TYPE = re.compile(rb"^Content-Type:", re.IGNORECASE | re.MULTILINE)
_SUFFIX = re.compile(r"\.(?:zip|tar|[ts]?gz|bz2|tbz2?|t?xz|warc|mbox|mbx|eml)\Z", re.IGNORECASE)
_ANY_SUFFIX = re.compile(r"\.(?=\d*[a-z])[a-z\d]{1,8}\Z", re.IGNORECASE)
ENVELOPE = re.compile(rb"From(?: |\xc2?\xa0)[^\s\xa0]*[ \xa0][^\n]*\d:\d\d[^\n]*\n")
"""The line before each message of a mailbox. It has a time, unlike a sentence that starts with the same word."""
_FIELD = re.compile(rb"[\w-]+:")
_HAS_PARTS = re.compile(rb"^Content-Type:\s*(?:multipart|application|image|message)/", re.IGNORECASE | re.MULTILINE)
_BLANK_LINE = re.compile(rb"\n\r?\n")


class Kind(Enum):
    ZIP = re.compile(rb"PK(?:\x03\x04|\x05\x06|\x07\x08)")
    GZIP = re.compile(rb"\x1f\x8b\x08")
    BZIP2 = re.compile(rb"BZh[1-9](?:1AY&SY|\x17rE8P\x90)")
    XZ = re.compile(rb"\xfd7zXZ\0")
    WARC = re.compile(rb"WARC/\d\.\d+\r?\n")
    TAR = re.compile(rb".{257}ustar(?:\x0000|  \0)", re.DOTALL)
    MAILBOX = re.compile(ENVELOPE.pattern + rb">?[\w-]+[: ]")
    MESSAGE = "message"
    MISNAMED = "misnamed"
    """Only its name says that it is an archive."""


def is_named(name: str) -> bool:
    """Whether its name says that it is an archive, a mailbox or a message."""
    return bool(_SUFFIX.search(name))


def may_hold_files(name: str) -> bool:
    """Mail programs give their boxes no extension. A `.docx` or an `.epub` is a zip, but its name says what it is."""
    return is_named(name) or not _ANY_SUFFIX.search(name)


def kind_of(head: bytes, name: str) -> Kind | None:
    """By the first `HEAD` bytes, as a download is often unpacked on its way and keeps its name."""
    kind = next((kind for kind in Kind if not isinstance(kind.value, str) and kind.value.match(head)), None)
    if kind in (None, Kind.MAILBOX):
        return _kind_of_mail(as_sent(head), name) or _kind_by_name(head, name)
    return kind


def first_parts(message: bytes) -> bytes:
    """As much of a message as has no more parts than are read."""
    beyond = next(islice(_CONTENT_TYPE.finditer(message), MOST_PARTS, None), None)
    return message[: beyond.start()] if beyond else message


def is_list_archive(head: bytes) -> bool:
    """Mailing lists keep each month's mailbox as a `.txt` file."""
    return bool(Kind.MAILBOX.value.match(head) and re.search(rb"\n\r?\n" + Kind.MAILBOX.value.pattern, head))


def _kind_of_mail(head: bytes, name: str) -> Kind | None:
    is_mailbox = Kind.MAILBOX.value.match(head)
    if is_mailbox and not name.lower().endswith(".eml"):
        return Kind.MAILBOX
    has_parts = (is_mailbox or _FIELD.match(head)) and _HAS_PARTS.search(_BLANK_LINE.split(head, 1)[0])
    return Kind.MESSAGE if has_parts else None


def _kind_by_name(head: bytes, name: str) -> Kind | None:
    if name.lower().endswith(".tar") and b"\0" in head[:512]:  # The oldest have no mark.
        return Kind.TAR
    return Kind.MISNAMED if is_named(name) and not name.lower().endswith(".eml") else None
