"""The container of binary Word and PowerPoint files, and the property sets in it ([MS-CFB], [MS-OLEPS])."""

import struct
from collections.abc import Iterator
from contextlib import suppress
from datetime import datetime, timedelta
from typing import BinaryIO

import olefile

from ontobase.errors import Cause, SourceError
from ontobase.readers.office.windows import encoding_of

MAX_STREAM = 500_000_000
_SUMMARY = {2: "title", 3: "subject", 4: "author", 5: "keywords", 6: "description", 7: "template", 8: "last author"}
_SUMMARY |= {11: "printed", 12: "created", 13: "modified", 14: "pages", 18: "application"}
_SETS = {
    "\5SummaryInformation": _SUMMARY,
    "\5DocumentSummaryInformation": {2: "category", 7: "pages", 15: "company", 28: "language"},
}
_SHORT, _LONG, _BYTES, _UNICODE, _TIME = 2, 3, 30, 31, 64
_CODE_PAGE, _DICTIONARY = 1, 0
_MOST_PROPERTIES, _LONGEST_VALUE = 1000, 8000


class Compound:
    def __init__(self, file: BinaryIO) -> None:
        self._size = file.seek(0, 2)
        file.seek(0)
        # olefile follows chains of sectors for as long as the file's own counts say, even in a circle.
        shift, *counts = struct.unpack("<30xH12xI16xI4xI", file.read(76))
        if shift not in (9, 12) or max(counts) << shift > self._size:
            raise ValueError("it is cut short")
        self._file = olefile.OleFileIO(file)
        if self._file.root.size > self._size:
            raise ValueError("it is cut short")

    def __contains__(self, name: str) -> bool:
        return bool(self._file.get_type(name) == olefile.STGTY_STREAM)

    def stream(self, name: str) -> bytes:
        """Empty if there is none."""
        if name not in self:
            return b""
        size = self._file.get_size(name)
        if size > self._size:
            raise ValueError("it is cut short")
        if size > MAX_STREAM:
            raise SourceError(Cause.TOO_LARGE, f"its text and layout take more than {MAX_STREAM // 1_000_000} MB")
        content: bytes = self._file.openstream(name).read()
        if len(content) < size:
            raise ValueError("it is cut short")
        return content

    def properties(self) -> dict[str, tuple[str, str]]:
        properties = {}
        for stream, names in _SETS.items():
            with suppress(struct.error, ValueError, OverflowError):  # The text is worth reading without them.
                for name, value in _properties(self.stream(stream), names):
                    properties[name] = (value, f"{stream[1:]}#{name}")
        return properties


def _properties(content: bytes, names: dict[int, str]) -> Iterator[tuple[str, str]]:
    """A second set holds those that the author made up, with their names."""
    for index in range(min(2, struct.unpack_from("<I", content, 24)[0])):
        (start,) = struct.unpack_from("<I", content, 44 + 20 * index)
        count = min(struct.unpack_from("<I", content, start + 4)[0], _MOST_PROPERTIES)
        places = {key: start + at for key, at in struct.iter_unpack("<II", content[start + 8 : start + 8 + 8 * count])}
        encoding = encoding_of(int(_value(content, places[_CODE_PAGE], "ascii") or 0) if _CODE_PAGE in places else 0)
        if index:
            names = dict(_dictionary(content, places[_DICTIONARY], encoding)) if _DICTIONARY in places else {}
        yield from ((name, _value(content, places[key], encoding)) for key, name in names.items() if key in places)


def _dictionary(content: bytes, at: int, encoding: str) -> Iterator[tuple[int, str]]:
    count, at = struct.unpack_from("<I", content, at)[0], at + 4
    for _ in range(min(count, _MOST_PROPERTIES)):
        key, length = struct.unpack_from("<II", content, at)
        size = (2 * length + 3) // 4 * 4 if encoding == "utf-16-le" else length
        name = content[at + 8 : at + 8 + min(size, _LONGEST_VALUE)].decode(encoding, "replace").partition("\0")[0]
        if not name.startswith("_"):
            yield key, f"custom {name}"
        at += 8 + size


def _value(content: bytes, at: int, encoding: str) -> str:
    kind, first = struct.unpack_from("<H2xI", content, at)
    if kind in (_SHORT, _LONG):
        return str(first & 0xFFFF if kind == _SHORT else first)
    if kind in (_BYTES, _UNICODE):
        text = content[at + 8 : at + 8 + min(first * (1 if kind == _BYTES else 2), _LONGEST_VALUE)]
        return text.decode(encoding if kind == _BYTES else "utf-16-le", "replace").partition("\0")[0]
    if kind == _TIME and (seconds := struct.unpack_from("<Q", content, at + 4)[0] // 10**7):
        return (datetime(1601, 1, 1) + timedelta(seconds=seconds)).isoformat() + "Z"
    return ""
