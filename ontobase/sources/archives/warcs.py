"""Web archives (ISO 28500): the pages and files that a crawl was sent. Each is named by its address."""

import io
import re
import zlib
from collections.abc import Callable, Iterator
from contextlib import suppress
from datetime import UTC, datetime
from functools import partial
from typing import BinaryIO

from ontobase.errors import Cause, SourceError
from ontobase.sources import MAX_BYTES, Source, is_url, too_large, within_limit
from ontobase.sources.archives.members import CHUNK, Allowance, Member, damaged, refusal
from ontobase.sources.secrets import Secrets
from ontobase.sources.urls import from_reply, reply_suffix
from ontobase.sources.web import Reply, shown_url

_LONGEST_LINE = 1 << 16
_MOST_FIELDS = 1000
_STATUS = re.compile(rb"HTTP/[\d.]+ +(\d{3})")
_ASSETS = re.compile(r"image/|font/|audio/|video/|text/css|.*script")
_ZLIB_OR_GZIP = 32 + zlib.MAX_WBITS


def warc_members(file: BinaryIO, allowance: Allowance, keeps_bytes: bool) -> Iterator[Member]:
    """With `keeps_bytes` a text stays as it was sent, and is not decoded by the charset that the server named."""
    while line := file.readline(_LONGEST_LINE):
        if line.isspace():
            continue
        fields = _fields(file) if line.startswith(b"WARC/") else {}
        if not (length := fields.get("content-length", "")).isdecimal():
            raise damaged("a record has no header")
        block = _Block(file, int(length))
        if fields.get("warc-type") in ("response", "resource"):
            yield from _member(fields, block, allowance, keeps_bytes)
        while block.read(CHUNK):
            pass


class _Block:
    """A record's content, which is held only if it is asked for."""

    def __init__(self, file: BinaryIO, length: int) -> None:
        self._file, self.left = file, length

    def read(self, size: int) -> bytes:
        wanted = min(size, self.left)
        if len(chunk := self._file.read(wanted)) < wanted:
            raise damaged("its last record is not whole")
        self.left -= wanted
        return chunk

    def readline(self, size: int) -> bytes:
        line = self._file.readline(min(size, self.left))
        self.left -= len(line)
        return line


def _fields(file: BinaryIO | _Block) -> dict[str, str]:
    fields, name = dict[str, str](), ""
    for _ in range(_MOST_FIELDS):
        if not (line := file.readline(_LONGEST_LINE).decode("utf-8", "replace")).strip():
            break
        if line[0] in " \t" and name:
            fields[name] += " " + line.strip()
        else:
            name, _, value = line.partition(":")
            fields[name := name.strip().lower()] = value.strip()
    return fields


def _address(fields: dict[str, str]) -> str:
    return fields.get("warc-target-uri", "").removeprefix("<").removesuffix(">")


def _name(address: str) -> str:
    return shown_url(address) if is_url(address) else address


def _member(fields: dict[str, str], block: _Block, allowance: Allowance, keeps_bytes: bool) -> Iterator[Member]:
    address, sent, is_aside = _address(fields), fields, False
    if fields["warc-type"] == "response":
        if not (status := _STATUS.match(block.readline(_LONGEST_LINE))):
            return  # The look-up of a host's name, say.
        sent, is_aside = _fields(block), status[1] not in (b"200", b"203")
    kind = sent.get("content-type", "")
    # A crawler adds its logs under addresses of its own.
    is_aside |= bool(_ASSETS.match(kind.lower())) or address.startswith(("metadata:", "urn:"))
    read: Callable[[], Source] = partial(_read, address, sent, block, allowance, keeps_bytes)
    if "warc-truncated" in fields:
        read = refusal(Cause.DAMAGED, f"the crawler kept only a part of it ({fields['warc-truncated']})")
    is_aside |= address.endswith("/robots.txt")
    yield Member(
        _name(address), read, block.left, _time(fields), f"reply{reply_suffix(address, kind)}", is_aside=is_aside
    )


def _time(fields: dict[str, str]) -> int | None:
    with suppress(ValueError):
        when = datetime.fromisoformat(fields.get("warc-date", ""))
        return int(when.replace(tzinfo=when.tzinfo or UTC).timestamp()) * 10**9
    return None


def _read(address: str, sent: dict[str, str], block: _Block, allowance: Allowance, keeps_bytes: bool) -> Source:
    """Some crawlers store a reply decoded and keep the headers that say it is not."""
    if block.left > MAX_BYTES:
        raise too_large()
    body = block.read(block.left)
    if "chunked" in sent.get("transfer-encoding", "").lower():
        from warcio.bufferedreaders import ChunkedDataReader

        body = ChunkedDataReader(io.BytesIO(body)).read()
    coding = sent.get("content-encoding", "").lower()
    if coding in ("gzip", "x-gzip", "deflate"):
        body = _inflated(body, coding, allowance)
    elif coding in ("br", "zstd") and re.search(rb"[\0-\x08]", body[:1024]) and not body.startswith(b"%PDF-"):
        raise SourceError(Cause.UNSUPPORTED, f"it was sent compressed as {coding}")
    kind = sent.get("content-type", "")
    if keeps_bytes:
        return from_reply(address, kind.partition(";")[0], body)
    if (secrets := Secrets(address)).are_given:
        body = Reply(address, 200, {}, body).edited(secrets.concealed).body
    return from_reply(address, kind, body)


def _inflated(body: bytes, coding: str, allowance: Allowance) -> bytes:
    for window in (_ZLIB_OR_GZIP, -zlib.MAX_WBITS) if coding == "deflate" else (_ZLIB_OR_GZIP,):
        with suppress(zlib.error):
            inflater = zlib.decompressobj(window)
            whole = inflater.decompress(body, MAX_BYTES + 1)
            allowance.spend(len(whole))
            if within_limit(whole) is whole and inflater.eof:
                return whole
    if body.startswith(b"\x1f\x8b"):
        raise SourceError(Cause.DAMAGED, "the reply is cut short or damaged")
    return body
