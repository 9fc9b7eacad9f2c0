"""A harvest's pages in a WARC file, which grows page by page and so outlives an interruption."""

import io
import os
import zlib
from pathlib import Path

from warcio.archiveiterator import ArchiveIterator
from warcio.exceptions import ArchiveLoadFailed
from warcio.statusandheaders import StatusAndHeaders
from warcio.warcwriter import WARCWriter

from ontobase.errors import UsageError
from ontobase.files import output_errors
from ontobase.sources.web import Reply

_FORMAT = "ontobase harvest 1"
_FINAL_URL = "Ontobase-Final-URI"
_KEPT_HEADERS = ("content-type", "content-language", "date", "etag", "last-modified", "link")
"""No cookie is among them, and no coding: the body is kept as it was after decoding."""


class Warc:
    def __init__(self, path: str | os.PathLike[str]) -> None:
        self._path = Path(path)
        self._offsets: dict[str, int] = {}
        """Where the pages of earlier runs stand, by their names."""
        with output_errors(str(path)):
            if self._path.exists() and self._path.stat().st_size:
                self._resume()
            else:
                writer, buffer = self._writer()
                writer.write_record(writer.create_warcinfo_record(ascii(self._path.name)[1:-1], {"software": _FORMAT}))
                self._path.write_bytes(buffer.getvalue())

    def __contains__(self, name: str) -> bool:
        return name in self._offsets

    def get(self, name: str) -> Reply | None:
        if name not in self._offsets:
            return None
        with open(self._path, "rb") as file:
            file.seek(self._offsets[name])
            record = next(ArchiveIterator(file))
            headers = {key.lower(): value for key, value in record.http_headers.headers}
            return Reply(record.rec_headers[_FINAL_URL] or name, 200, headers, record.raw_stream.read())

    def add(self, name: str, reply: Reply) -> None:
        headers = [(key.title(), reply.headers[key]) for key in _KEPT_HEADERS if key in reply.headers]
        http = StatusAndHeaders("200 OK", [*headers, ("Content-Length", str(len(reply.body)))], "HTTP/1.1")
        own = {_FINAL_URL: reply.url} if reply.url != name else {}
        writer, buffer = self._writer()
        writer.write_record(
            writer.create_warc_record(
                name, "response", io.BytesIO(reply.body), len(reply.body), http_headers=http, warc_headers_dict=own
            )
        )
        with output_errors(str(self._path)), open(self._path, "ab") as file:
            file.write(buffer.getvalue())

    def _writer(self) -> tuple[WARCWriter, io.BytesIO]:
        buffer = io.BytesIO()
        return WARCWriter(buffer, gzip=self._is_compressed, warc_version="1.1"), buffer

    def _resume(self) -> None:
        """A last record that was cut short is dropped. Damage before the end is not written over."""
        with open(self._path, "r+b") as file:
            records = ArchiveIterator(file, no_record_parse=True)
            end = 0
            try:
                for record in records:
                    content = record.raw_stream.read()
                    if not end and (record.rec_type != "warcinfo" or _FORMAT.encode() not in content):
                        break
                    if not content or len(content) != record.length:
                        break
                    offset = records.get_record_offset()
                    if not self._is_closed(file, offset, records.get_record_length()):
                        break
                    if record.rec_type == "response":
                        self._offsets[record.rec_headers["WARC-Target-URI"]] = offset
                    end = records.offset
            except (ArchiveLoadFailed, EOFError, zlib.error):
                pass
            if not end:
                raise UsageError(f"{self._path} is no WARC file that harvest has written; name a new file")
            file.seek(end)
            if self._holds_more(file.read()):
                raise UsageError(f"{self._path} is damaged after byte {end:,}; name a new file")
            file.truncate(end)

    @property
    def _is_compressed(self) -> bool:
        return self._path.suffix.lower() == ".gz"

    def _is_closed(self, file: io.BufferedRandom, offset: int, length: int) -> bool:
        """Whether a record has its end as well as its content."""
        place = file.tell()
        file.seek(offset)
        stored = file.read(length if self._is_compressed else length + 4)
        file.seek(place)
        if not self._is_compressed:
            return len(stored) == length + 4
        (unpacker := zlib.decompressobj(31)).decompress(stored)
        return unpacker.eof

    def _holds_more(self, rest: bytes) -> bool:
        return (b"\x1f\x8b\x08\0\0\0\0\0" if self._is_compressed else b"\r\n\r\nWARC/1.1\r\n") in rest[1:]
