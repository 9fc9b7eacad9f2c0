"""Where each version of Word keeps things. Those of Word 6 and 95 are put into the form that later versions have."""

import struct
from typing import NamedTuple

from ontobase.readers.office.windows import encoding_for, language_of

WORD_97, _MACINTOSH = 0xC0, 256
# Word 6 numbers its modifiers in one byte, which does not tell their size. Any other states its size.
_OLD_SIZES = {
    code: size
    for size, codes in {
        0: (0, 52, 83),
        1: (*range(4, 12), 13, 14, 24, 25, 29, 37, 44, 50, 51, 65, 66, 67, 71, 75, *range(85, 93), 94, 98, 100, 102,
            104, 117, 118, 185, 186),
        2: (2, *range(16, 20), 21, 22, 26, 27, 28, *range(30, 37), *range(38, 44), *range(45, 50), 69, 72, 80, 93, 96,
            97, 99, 101, 107, 109, 110, 182, 183, 184, 189, 195, 197, 198),
        3: (73, 95),
        4: (20, 70, 192, 194, 196, 200),
        5: (193, 199),
        12: (187,),
    }.items()
    for code in codes
}  # fmt: skip
_LATER_CODES = {5: 0x2403, 9: 0x2407, 24: 0x2416, 25: 0x2417, 65: 0x0800, 80: 0x4A30, 85: 0x0835, 86: 0x0836}
_LATER_CODES |= {87: 0x0837, 92: 0x083C, 93: 0x4A4F, 97: 0x486D, 99: 0x4A43, 104: 0x2A48, 186: 0x3404}
_OLD_CELLS, _CELLS = (188, 190), 0xD608


def integer(content: bytes, at: int, size: int = 2) -> int:
    return int.from_bytes(content[at : at + size], "little")


class Version(NamedTuple):
    lengths_at: int = 76
    """Where the header gives the length of each story."""
    structures_at: int = 154
    encoding: str = "cp1252"
    """Of text with one byte a letter."""
    is_old: bool = False

    @classmethod
    def of(cls, main: bytes) -> "Version":
        if integer(main, 2) >= WORD_97:
            return cls()
        is_mac = integer(main, 20) == _MACINTOSH
        return cls(52, 88, "mac_roman" if is_mac else encoding_for(language_of(integer(main, 6))), True)

    def name(self, content: bytes) -> str:
        return content.decode(self.encoding if self.is_old else "utf-16-le", "replace").partition("\0")[0]

    def modifiers(self, content: bytes) -> bytes:
        return _translated(content) if self.is_old else content


def _translated(content: bytes) -> bytes:
    """Only those that are read."""
    at, later = 0, b""
    while at < len(content):
        code, at = content[at], at + 1
        if code in _OLD_CELLS:
            size, at = max(0, integer(content, at) - 1), at + 2
            edges = content[at : at + 3 + 2 * integer(content, at, 1)]
            later += struct.pack("<HH", _CELLS, len(edges) + 1) + edges
        elif (size := _OLD_SIZES.get(code, -1)) < 0:
            size = 1 + integer(content, at, 1)
        elif code in _LATER_CODES:
            later += struct.pack("<H", _LATER_CODES[code]) + content[at : at + size]
        at += size
    return later
