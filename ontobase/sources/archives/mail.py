"""The messages of a mailbox, and the attachments of a message."""

import re
from collections.abc import Iterator
from contextlib import suppress
from email import message_from_bytes, policy
from email.errors import MessageError
from email.message import Message
from email.utils import mktime_tz, parsedate_tz
from functools import partial
from io import BufferedReader
from itertools import count
from typing import BinaryIO

from ontobase.errors import Cause, SourceError
from ontobase.sources import Source
from ontobase.sources.archives import ENVELOPE, HEAD, MOST_PARTS, first_parts
from ontobase.sources.archives.members import CHUNK, Member, unpacked
from ontobase.sources.archives.resaved import as_sent, stream_as_sent
from ontobase.sources.urls import reply_suffix

_ESCAPED = re.compile(rb">+From ")
_ID = re.compile(rb"^Message-ID:\s*<([!-;=?-~]{1,200})>", re.IGNORECASE | re.MULTILINE)
_DATE = re.compile(rb"^Date:([^\n]{1,100})", re.IGNORECASE | re.MULTILINE)
_HEADERS_END = re.compile(rb"\n\r?\n")
_ATTACHED = re.compile(rb"name\*?\d*\*?\s*=|attachment|message/rfc822|application/", re.IGNORECASE)


def mailbox_members(file: BinaryIO) -> Iterator[Member]:
    """A message is named by its Message-ID, which stays when others are deleted. One without has its number."""
    file = stream_as_sent(file, _start_of(file))
    next((line for line in iter(partial(file.readline, CHUNK), b"") if b"From" in line), None)
    for number in count(1):
        has_next: list[bool] = []
        message = unpacked(_lines(file, has_next))
        with message.open() as own:
            head = _HEADERS_END.split(own.read(HEAD), 1)[0]
        name = re.sub(r"[/\\!]", "_", found[1].decode()).lstrip(".") if (found := _ID.search(head)) else number
        yield Member(f"{name}.eml", partial(_given, message), message.size, _time(head))
        if not has_next:
            return


def _start_of(file: BinaryIO) -> bytes:
    if isinstance(file, BufferedReader):  # A decompressor's stream cannot go back.
        return file.peek(HEAD)
    start = file.read(HEAD)
    file.seek(0)
    return start


def _lines(file: BinaryIO, has_next: list[bool]) -> Iterator[bytes]:
    """The blank line before the next envelope is the mailbox's, so the last message is the same once more are added."""
    blank = b""
    for line in iter(partial(file.readline, CHUNK), b""):
        if line.startswith(b"From") and ENVELOPE.match(line) and (blank or re.search(rb" \d{4}\s*$", line)):
            has_next.append(True)
            return
        if blank:
            yield blank
        blank = line if line in (b"\n", b"\r\n") else b""
        if not blank:
            yield line[1:] if line[0] == ord(">") and _ESCAPED.match(line) else line


def _given(source: Source) -> Source:
    return source


def _time(head: bytes) -> int | None:
    with suppress(ValueError, OverflowError):
        if (found := _DATE.search(head)) and (when := parsedate_tz(found[1].decode("latin-1"))):
            return mktime_tz((*when[:9], when[9] or 0)) * 10**9
    return None


def attachments(source: Source) -> Iterator[Member]:
    content = source.load()
    content = as_sent(content.encode() if isinstance(content, str) else content)
    if not _ATTACHED.search(content):  # Most mail has none, and parsing is slow.
        return
    if len(first_parts(content)) < len(content):
        raise SourceError(Cause.TOO_LARGE, f"it has more than {MOST_PARTS:,} parts, which are not read")
    modified = _time(_HEADERS_END.split(content[:HEAD], 1)[0])
    for number, part in enumerate(_attached(message_from_bytes(content)), 1):
        kind, name = part.get_content_type(), _file_name(part)
        suffix = ".eml" if kind == "message/rfc822" else reply_suffix("", kind) or ".txt" * (kind == "text/plain")
        name = name or f"attachment-{number}{suffix}"
        # A picture that the text shows is a logo or a signature, as a rule.
        is_shown = kind.startswith("image/") and "Content-ID" in part and part.get_content_disposition() != "attachment"
        is_signature = kind.endswith("-signature") or kind == "application/pgp-encrypted"
        typed_name = name if "." in name and suffix != ".eml" else name + suffix
        yield Member(name, partial(_read, part), None, modified, typed_name, is_aside=is_shown or is_signature)


def _attached(part: Message, is_top: bool = True) -> Iterator[Message]:
    if part.get_content_maintype() == "multipart":
        for inner in part.get_payload() if part.is_multipart() else ():
            assert isinstance(inner, Message)
            yield from _attached(inner, False)
    elif part.is_multipart():
        yield from [part] * (part.get_content_type() == "message/rfc822")
    elif (
        part.get_content_maintype() != "text"
        or part.get_content_disposition() == "attachment"
        or (part.get_filename() and not is_top)
    ):
        yield part


def _file_name(part: Message) -> str:
    """Mail programs spell it as RFC 2231 says, as an encoded word, or in raw UTF-8."""
    headers = Message(policy.default)
    for name, value in part.raw_items():
        if name.lower() in ("content-type", "content-disposition") and len(value) < 4000:
            headers.set_raw(name, value.encode("ascii", "surrogateescape").decode("utf-8", "replace"))
    with suppress(MessageError, IndexError, ValueError, AttributeError):
        return (headers.get_filename() or "").replace("\\", "/").rpartition("/")[2]
    return ""


def _read(part: Message) -> Source:
    if part.is_multipart():
        inner = part.get_payload(0)
        assert isinstance(inner, Message)
        if str(part.get("Content-Transfer-Encoding", "")).strip().lower() == "base64":  # Forbidden, and common.
            inner["Content-Transfer-Encoding"] = "base64"
            return _read(inner)
        try:
            return unpacked([inner.as_bytes(policy=policy.compat32.clone(max_line_length=None))])
        except MessageError as error:
            raise SourceError(Cause.DAMAGED, f"not a readable message ({type(error).__name__})") from None
    payload = part.get_payload(decode=True)
    assert isinstance(payload, bytes)
    return unpacked([payload])
