"""Text in binary PowerPoint files: its records, and the runs of formatting that follow it ([MS-PPT])."""

import re
import struct
from bisect import bisect_right
from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import NamedTuple

from ontobase.document.code import Role
from ontobase.readers.office.flow import Paragraph, Piece, Settings, is_east_asian, style_of
from ontobase.readers.office.symbols import private_as_shown
from ontobase.readers.office.windows import language_of

TEXT_HEADER, _UNICODE, _FORMATTING, _BYTES, _LANGUAGES = 3999, 4000, 4001, 4008, 4010
_FIELDS = (4056, 4087, 4088, 4089, 4090, 4117)
"""A slide's number, dates, header and footer. The text holds only a star for each."""
# The optional fields of each structure, in order: the bits that announce one, its size and its name.
_OF_PARAGRAPH = [(0xF, 2, "bullet"), (0x80, 2, ""), (0x10, 2, ""), (0x40, 2, ""), (0x20, 4, ""), (0x800, 2, "align")]
_OF_PARAGRAPH += [(bit, 2, "") for bit in (0x1000, 0x2000, 0x4000, 0x100, 0x400, 0x8000)]
_OF_PARAGRAPH += [(0x100000, 2, "list"), (0x10000, 2, ""), (0xE0000, 2, ""), (0x200000, 2, "")]
_OF_RUN = [(0xFFFF, 2, "flags"), (0x10000, 2, "font"), (0x200000, 2, ""), (0x400000, 2, ""), (0x800000, 2, "symbol")]
_OF_RUN += [(0x20000, 2, "size"), (0x40000, 4, ""), (0x80000, 2, "raised")]
_OF_LANGUAGE = [(1, 2, ""), (2, 2, "language"), (4, 2, "other"), (0x40, 2, ""), (0x20, 4, ""), (0x200, 4, "list")]


class Record(NamedTuple):
    kind: int
    instance: int
    content: memoryview

    @classmethod
    def at(cls, stream: memoryview, offset: int) -> "Record":
        flags, kind, size = struct.unpack_from("<HHI", stream, offset)
        return cls(kind, flags >> 4, stream[offset + 8 : offset + 8 + size])

    def children(self, kind: int | None = None) -> Iterator["Record"]:
        at = 0
        while at + 8 <= len(self.content):
            child = Record.at(self.content, at)
            if kind in (None, child.kind):
                yield child
            at += 8 + len(child.content)

    def child(self, *kinds: int) -> "Record":
        """Down a path of kinds. Empty if there is none."""
        record = self
        for kind in kinds:
            record = next(record.children(kind), NO_RECORD)
        return record

    def number(self, at: int = 0, size: int = 4) -> int:
        return int.from_bytes(self.content[at : at + size], "little")

    @property
    def text(self) -> str:
        return str(self.content, "utf-16-le", "replace")


NO_RECORD = Record(0, 0, memoryview(b""))


class Cursor:
    def __init__(self, record: Record) -> None:
        self._record, self._at = record, 0

    def number(self, size: int) -> int:
        if self._at + size > len(self._record.content):
            raise EOFError("its formatting is cut short")
        self._at += size
        return self._record.number(self._at - size, size)

    def _fields(self, layout: list[tuple[int, int, str]]) -> tuple[int, dict[str, int]]:
        mask, values = self.number(4), {}
        for bits, size, name in layout:
            if mask & bits:
                values[name] = self.number(size)
                self._at += 4 * values[name] if name == "list" else 0
        return mask, values

    def paragraph(self) -> Settings:
        mask, values = self._fields(_OF_PARAGRAPH)
        settings: Settings = {"is_item": bool(values["bullet"] & 1)} if mask & 1 else {}
        return settings | ({"is_centred": values["align"] == 1} if "align" in values else {})

    def levelled_paragraph(self) -> Settings:
        return {"level": self.number(2)} | self.paragraph()

    def run(self) -> Settings:
        mask, values = self._fields(_OF_RUN)
        switches = ((1, "is_bold"), (2, "is_italic"))
        settings: Settings = {name: bool(values["flags"] & bit) for bit, name in switches if mask & bit}
        settings |= {name: values[name] for name in ("font", "symbol", "size") if name in values}
        return settings | ({"is_raised": 0 < values["raised"] < 0x8000} if "raised" in values else {})

    def language(self) -> Settings:
        values = self._fields(_OF_LANGUAGE)[1]
        tags = [tag for name in ("language", "other") if (tag := language_of(values.get(name, 0)))]
        return {"east_asian" if tag[:2] in ("ja", "ko", "zh") else "language": tag for tag in reversed(tags)}


def master_levels(record: Record) -> list[Settings]:
    """How a master sets each level of one kind of text."""
    cursor, levels = Cursor(record), []
    with suppress(EOFError):
        for _ in range(min(5, cursor.number(2))):
            if record.instance >= 5:
                cursor.number(2)
            levels.append(cursor.paragraph() | cursor.run())
    return levels


class _Runs:
    def __init__(self, cursor: Cursor, read: Callable[[Cursor], Settings], length: int) -> None:
        self.starts = [0]
        self._settings: list[Settings] = []
        with suppress(EOFError):  # The rest of the text is set as its master says.
            while self.starts[-1] <= length:
                count = cursor.number(4)
                self._settings.append(read(cursor))
                self.starts.append(self.starts[-1] + count)
        self._settings.append({})

    def at(self, position: int) -> Settings:
        return self._settings[bisect_right(self.starts, position) - 1]


def paragraphs_of(
    records: list[Record], inherited: Callable[[int], Settings], fonts: list[str], role: Role, path: str
) -> Iterator[Paragraph]:
    by_kind = {record.kind: record for record in records}
    wide = by_kind.get(_UNICODE, NO_RECORD).content
    # Positions count 16-bit units, so the halves of a rare letter are kept apart until the text is cut.
    text = "".join(map(chr, struct.unpack_from(f"<{len(wide) // 2}H", wide) or by_kind.get(_BYTES, NO_RECORD).content))
    fields = {record.number() for record in records if record.kind in _FIELDS}
    text = re.sub(r"\*", lambda star: " " if star.start() in fields else "*", text)
    cursor = Cursor(by_kind.get(_FORMATTING, NO_RECORD))
    of_paragraphs, of_runs = _Runs(cursor, Cursor.levelled_paragraph, len(text)), _Runs(cursor, Cursor.run, len(text))
    languages = _Runs(Cursor(by_kind.get(_LANGUAGES, NO_RECORD)), Cursor.language, len(text))
    cuts = sorted({*of_runs.starts, *languages.starts, len(text) + 1})
    start = 0
    for index, line in enumerate(text.split("\r"), 1):
        own, end = of_paragraphs.at(start), start + len(line)
        base: Settings = inherited(own.get("level", 0)) | own | {"role": role}
        pieces: list[Piece] = []
        while start < end:
            stop = min(end, cuts[bisect_right(cuts, start)])
            part = text[start:stop].encode("utf-16-le", "surrogatepass").decode("utf-16-le", "replace")
            settings: Settings = base | of_runs.at(start) | languages.at(start)
            font = settings.get("font", 0)
            if "symbol" in settings:
                part = private_as_shown(part, "".join(fonts[settings["symbol"] :][:1]))
            settings |= {"font": "".join(fonts[font : font + 1]), "size": float(settings.get("size", 18))}
            pieces.append((part.replace("\x0b", "\n"), style_of(settings, is_east_asian(part))))
            start = stop
        yield Paragraph(pieces, f"{path}/p[{index}]", base.get("is_item", False) and role is not Role.SUBTITLE)
        start = end + 1
