"""Binary Word files ([MS-DOC]). All their stories are one run of characters, which a table of pieces finds."""

import re
import struct
from bisect import bisect_right
from collections.abc import Iterator
from functools import cache
from itertools import accumulate, pairwise
from typing import BinaryIO, NamedTuple

from ontobase.document.code import Role, Style
from ontobase.readers.office import WORD_2, locked
from ontobase.readers.office.compound import Compound
from ontobase.readers.office.doc_formatting import Pages, StyleSheet, positions
from ontobase.readers.office.doc_versions import Version, integer
from ontobase.readers.office.flow import (
    PAGE_BREAK,
    TICKED,
    UNTICKED,
    Flow,
    Group,
    Node,
    Paragraph,
    Piece,
    Settings,
    field_kind,
    is_east_asian,
    style_of,
)
from ontobase.readers.office.tables import Nesting, RowShape

_IS_FAST_SAVED, _IS_ENCRYPTED, _HAS_SECOND_TABLE = 0x4, 0x100, 0x200
# Where the header lists each structure.
_STYLES, _FOOTNOTE_MARKS, _FOOTNOTES, _SECTIONS, _HEADERS, _RUNS, _PARAGRAPHS, _FONTS, _PIECES = (
    1,
    2,
    3,
    6,
    11,
    12,
    13,
    15,
    33,
)
_SHAPES, _ENDNOTE_MARKS, _ENDNOTES, _TEXT_BOXES = 40, 46, 47, 56
_STORIES = ("body", "footnotes", "headers", "macros", "comments", "endnotes", "boxes", "header boxes", "end")
_OLD_STORIES = [("boxes", "header boxes", Role.NONE), ("headers", "macros", Role.HEADER)]
_OLD_STORIES += [("footnotes", "headers", Role.NOTE), ("endnotes", "boxes", Role.NOTE)]
_SEPARATORS_OF_NOTES = 6
_HEADER_ROLES = (Role.HEADER, Role.HEADER, Role.FOOTER, Role.FOOTER, Role.HEADER, Role.FOOTER)
_CONTINUOUS = b"\x09\x30\0"
_CELL_END, _FIELD_START, _FIELD_RESULT, _FIELD_END, _FIELD_DATA, _ANCHOR = "\7", "\x13", "\x14", "\x15", "\1", "\x08"
_SYMBOL = "("
"""The text has this for a sign that was picked from a font's table, which the run's settings name."""
_SPECIAL = re.compile("([\r\7\x0c\x13-\x15\1\x08])")
_PLAIN = str.maketrans({"\x0b": "\n", "\x0e": "\n", "\x1e": "-", "\x1f": "", "\x1c": ""})
_OLD_FIELD = re.compile("\x13[^\x13-\x15]*[\x14\x15]")


def read_doc(file: BinaryIO) -> Flow:
    if file.read(len(WORD_2)) == WORD_2:
        return _word_2_flow(_unlocked(WORD_2 + file.read()))
    compound = Compound(file)
    main = _unlocked(compound.stream("WordDocument"))
    version = Version.of(main)
    table = main if version.is_old else compound.stream("1Table" if integer(main, 10) & _HAS_SECOND_TABLE else "0Table")
    reader = _Reader(main, table, compound.stream("Data"), version)
    return Flow(reader.story(0, reader.starts["footnotes"]), reader.apart, compound.properties())


def _unlocked(main: bytes) -> bytes:
    if not main:
        raise ValueError("it has no Word document in it")
    if integer(main, 10) & _IS_ENCRYPTED:
        raise locked()
    return main


def _word_2_flow(main: bytes) -> Flow:
    """It keeps its text as later versions do, but not its formatting."""
    start, length = integer(main, 24, 4), integer(main, 52, 4)
    spans = [(start, length)]
    if integer(main, 10) & _IS_FAST_SAVED:
        starts, items, _ = _piece_table(main[integer(main, 286, 4) :], width=2)
        spans = [(integer(item, 2, 4), end - at) for item, (at, end) in zip(items, pairwise(starts), strict=True)]
    if any(size < 0 or at + size > len(main) for at, size in spans) or sum(size for _, size in spans) > len(main):
        raise ValueError("it is cut short")
    text = b"".join(main[at : at + size] for at, size in spans)[:length].decode(Version.of(main).encoding, "replace")
    lines = re.split("\r\n?(?!\7)|\r?\7\r?\7", _OLD_FIELD.sub("", text))
    texts = (re.sub("\r?\7", "\t", line).translate(_PLAIN) for line in lines)
    body = (Paragraph([(one, Style())], f"paragraph={index}") for index, one in enumerate(texts, 1))
    return Flow(body, warnings=["it is from Word 2, so only its body's text is read; save it again to keep its styles"])


def _piece_table(content: bytes, width: int = 4) -> tuple[tuple[int, ...], list[bytes], list[bytes]]:
    """Where each piece starts, what is known of it, and the lists of modifiers that pieces refer to."""
    at, modifiers = 0, []
    while content[at] == 1:
        size = integer(content, at + 1)
        modifiers.append(content[at + 3 : at + 3 + size])
        at += 3 + size
    return *positions(content[at + 1 + width :][: integer(content, at + 1, width)], 8), modifiers


class _Span(NamedTuple):
    """Text with one list of modifiers."""

    text: str
    position: int
    offset: int
    width: int
    modifiers: bytes
    of_piece: bytes


class _Reader:
    def __init__(self, main: bytes, table: bytes, data: bytes, version: Version) -> None:
        self.main, self.table, self.data, self.version = main, table, data, version
        self.starts = dict(
            zip(_STORIES, accumulate(struct.unpack_from("<8I", main, version.lengths_at), initial=0), strict=True)
        )
        if self.starts["end"] > len(main):
            raise ValueError("it is cut short")
        self.piece_starts, self.pieces, self.piece_modifiers = self._pieces()
        self.sheet = StyleSheet(self._structure(_STYLES), self._structure(_FONTS), data, version)
        self.runs = Pages(main, self._structure(_RUNS), False, version)
        self.paragraphs = Pages(main, self._structure(_PARAGRAPHS), True, version)
        self.paragraph, self.settings, self.style = (
            cache(self.sheet.paragraph),
            cache(self._settings),
            cache(self._style),
        )
        self.boxes = {} if version.is_old else self._text_boxes()
        self.unbroken = self._continuous_breaks()
        self.reached = 0
        self.budget = 2 * len(main)
        """Stories that overlap, in a damaged file, must not be read without end."""

    def _structure(self, index: int) -> bytes:
        start, size = struct.unpack_from("<II", self.main, self.version.structures_at + 8 * index)
        return self.table[start : start + size]

    def _pieces(self) -> tuple[tuple[int, ...], list[bytes], list[bytes]]:
        if self.version.is_old and not integer(self.main, 10) & _IS_FAST_SAVED:
            return (0, self.starts["end"] + 1), [b"\0\0" + self.main[24:28] + b"\0\0"], []
        return _piece_table(self._structure(_PIECES))

    def _positions(self, index: int, item_size: int) -> tuple[tuple[int, ...], list[bytes]]:
        content = self._structure(index)
        return positions(content, item_size) if content else ((), [])

    def _text_boxes(self) -> dict[int, list[tuple[int, int]]]:
        """By their anchors. A box in a group has none, and takes that of the last shape that was made before it."""
        at, shapes = self._positions(_SHAPES, 26)
        anchors = sorted((integer(shape, 0, 4), position) for shape, position in zip(shapes, at, strict=False))
        starts, items = self._positions(_TEXT_BOXES, 22)
        boxes: dict[int, list[tuple[int, int]]] = {}
        for item, (start, end) in zip(items[:-1], pairwise(starts), strict=False):
            if anchors and not integer(item, 8):
                _, anchor = anchors[max(0, bisect_right(anchors, (integer(item, 14, 4) + 1, -1)) - 1)]
                boxes.setdefault(anchor, []).append((self.starts["boxes"] + start, self.starts["boxes"] + end))
        return boxes

    def _continuous_breaks(self) -> set[int]:
        starts, items = self._positions(_SECTIONS, 12)
        places = [integer(item, 2, 4) for item in items]
        lists = [self.main[at + 2 : at + 2 + integer(self.main, at)] for at in places]
        return {start - 1 for start, modifiers in zip(starts, lists, strict=False) if _CONTINUOUS in modifiers}

    def apart(self) -> Iterator[Node]:
        if self.version.is_old:  # Its stories are indexed in another way, so each kind is taken whole.
            for story, after, role in _OLD_STORIES:
                yield Group(role or "box", self.story(self.starts[story], self.starts[after], role), "")
            return
        reached = self.reached
        sections = bisect_right(self._positions(_SECTIONS, 12)[0], reached)
        starts = [self.starts["headers"] + at for at in self._positions(_HEADERS, 0)[0][_SEPARATORS_OF_NOTES:-1]]
        for (start, end), role in zip(pairwise(starts), _HEADER_ROLES * max(1, sections), strict=False):
            yield Group(role, self.story(start, end, role), "")
        yield Group("box", self.story(self.starts["header boxes"], self.starts["end"], Role.HEADER), "")
        for story, marks, notes in (
            ("footnotes", _FOOTNOTE_MARKS, _FOOTNOTES),
            ("endnotes", _ENDNOTE_MARKS, _ENDNOTES),
        ):
            starts = [self.starts[story] + at for at in self._positions(notes, 0)[0]]
            for mark, (start, end) in zip(self._positions(marks, 2)[0][:-1], pairwise(starts), strict=False):
                if mark <= reached:
                    yield Group("note", self.story(start, end, Role.NOTE), "")

    def _spans(self, position: int, end: int) -> Iterator[_Span]:
        while position < end and 0 <= (index := bisect_right(self.piece_starts, position) - 1) < len(self.pieces):
            stored, reference = struct.unpack_from("<IH", self.pieces[index], 2)
            width, start = (1, (stored & 0x3FFFFFFF) // 2) if stored & 0x40000000 else (2, stored)
            width = 1 if self.version.is_old else width
            offset = start + width * (position - self.piece_starts[index])
            modifiers, stop = self.runs.at(offset)
            count = max(1, min((stop - offset) // width, self.piece_starts[index + 1] - position, end - position, 4096))
            content = self.main[offset : offset + count * width]
            self.budget -= count
            if len(content) < count * width or self.budget < 0:
                raise ValueError("its text is not where it is said to be")
            text = content.decode(self.version.encoding if width == 1 else "utf-16-le", "replace")
            of_piece = self.piece_modifiers[reference >> 1] if reference & 1 else b""
            yield _Span(text, position, offset, width, modifiers + of_piece, of_piece)
            position += count

    def _settings(self, of_paragraph: bytes, of_run: bytes) -> Settings:
        return self.sheet.changed(self.paragraph(of_paragraph), of_run)

    def _style(self, of_paragraph: bytes, of_run: bytes, role: Role, field: str, east_asian: bool) -> Style:
        return style_of(
            self.settings(of_paragraph, of_run) | {"field": field} | ({"role": role} if role else {}), east_asian
        )

    def _marked(self, start: int, end: int) -> Iterator[tuple[str, int, _Span]]:
        """Each stretch of plain text and each special character, with its position."""
        for span in self._spans(start, end):
            position = span.position
            for part in filter(None, _SPECIAL.split(span.text)):
                yield part, position, span
                position += len(part) if part.isascii() else len(part.encode("utf-16-le")) // 2

    def story(self, start: int, end: int, role: Role = Role.NONE) -> Iterator[Node]:
        nesting, fields = Nesting(), _Fields()
        texts: list[tuple[str, bytes, str]] = []
        boxes: list[Node] = []
        for part, position, span in self._marked(start, end):
            of_run = self.settings(b"", span.modifiers)
            is_deleted = of_run.get("is_deleted")
            if part in ("\r", _CELL_END, PAGE_BREAK) and (part == _CELL_END or not is_deleted):
                if part == PAGE_BREAK and position not in self.unbroken:
                    texts.append((part, span.modifiers, ""))
                own = self.paragraphs.at(span.offset + span.width * (position - span.position))[0] or b"\0\0"
                paragraph = self._paragraph(texts, own + span.of_piece, role, f"char={start},{position}")
                _nest(nesting, [paragraph, *boxes], self.paragraph(own + span.of_piece), part, bool(is_deleted))
                texts, boxes, start = [], [], position + 1
                self.reached = position if position < self.starts["footnotes"] else self.reached
                yield from nesting.finished()
            elif is_deleted:
                continue
            elif part == _ANCHOR:
                boxes += [Group("box", self.story(*box), "") for box in self.boxes.pop(position, ())]
            elif part == _FIELD_DATA and fields.kind().startswith("FORM"):
                texts.append((_form_value(self.data, of_run.get("data", 0)), b"", ""))
            elif fields.shows(part):
                text = part.replace(_SYMBOL, of_run.get("symbol", _SYMBOL))
                texts.append((text.translate(_PLAIN), span.modifiers, fields.kind()))
        if texts:
            nesting.add([self._paragraph(texts, b"", role, f"char={start},{end}")], 0)
        yield from nesting.finished(is_end=True)

    def _paragraph(self, texts: list[tuple[str, bytes, str]], own: bytes, role: Role, path: str) -> Paragraph:
        settings = self.paragraph(own)
        texts = [(PAGE_BREAK, b"", ""), *texts] if settings.get("starts_page") else texts
        pieces: list[Piece] = [
            (text, self.style(own, run, role, field, is_east_asian(text))) for text, run, field in texts
        ]
        return Paragraph(pieces, path, 0 < settings.get("list", 0) < 0x7FF)


def _nest(nesting: Nesting, nodes: list[Node], settings: Settings, mark: str, is_deleted: bool) -> None:
    depth = settings.get("depth") or int(bool(settings.get("in_table") or mark == _CELL_END))
    if depth and settings.get("ends_row"):
        nesting.end_row(depth, RowShape(settings.get("cells", ()), bool(settings.get("is_header")), is_deleted))
        return
    nesting.add(nodes, depth)
    if depth and (mark == _CELL_END or settings.get("ends_cell")):
        nesting.end_cell(depth)


class _Fields:
    """A field is its instruction, then perhaps its result. Fields nest."""

    def __init__(self) -> None:
        self._open: list[str] = []
        self._unanswered: list[int] = []

    def kind(self) -> str:
        return field_kind(self._open[-1]) if self._open else ""

    def shows(self, part: str) -> bool:
        if part == _FIELD_START:
            self._open.append("")
            self._unanswered.append(len(self._open))
        elif part in (_FIELD_RESULT, _FIELD_END):
            if self._unanswered[-1:] == [len(self._open)]:
                self._unanswered.pop()
            if part == _FIELD_END:
                del self._open[-1:]
        elif self._unanswered:
            self._open[-1] = (self._open[-1] + part)[:100]
        else:
            return True
        return False


def _form_value(data: bytes, at: int) -> str:
    """That of a tick box or a drop-down list, which is kept with its settings and not as text."""
    at += integer(data, at + 4) + 4
    kind, result = integer(data, at) & 3, integer(data, at) >> 2 & 31
    at += 6
    at += 4 + 2 * integer(data, at)  # Its name.
    result = integer(data, at) if result == 25 else result
    if kind != 2:
        return "" if kind != 1 else TICKED if result else UNTICKED
    at += 2
    for _ in range(5):  # Its format, help texts and macros.
        at += 4 + 2 * integer(data, at)
    count, at = integer(data, at + 2), at + 6
    for _ in range(min(result, count)):
        at += 2 + 2 * integer(data, at)
    return data[at + 2 : at + 2 + 2 * integer(data, at)].decode("utf-16-le", "replace") if result < count else ""
