"""Binary PowerPoint files ([MS-PPT], [MS-ODRAW]). Old versions of slides stay in them, so the directory is followed."""

import struct
from collections.abc import Iterator
from contextlib import suppress
from functools import cache, partial
from itertools import groupby
from typing import BinaryIO, NamedTuple

from ontobase.document.code import Role, Style
from ontobase.document.model import Trait
from ontobase.document.place import Box
from ontobase.errors import Cause, SourceError
from ontobase.readers.office import locked
from ontobase.readers.office.compound import Compound
from ontobase.readers.office.flow import Flow, Group, Node, Paragraph, Settings, Table, TableCell
from ontobase.readers.office.ppt_text import NO_RECORD, TEXT_HEADER, Cursor, Record, master_levels, paragraphs_of
from ontobase.readers.office.slides import Frame, in_reading_order
from ontobase.readers.office.tables import Edges

_DOCUMENT, _SIZES, _SLIDE, _ABOUT_SLIDE, _ENVIRONMENT, _ENTRY, _SHOWING, _DRAWING = (
    1000,
    1001,
    1006,
    1007,
    1010,
    1011,
    1017,
    1036,
)
_FONTS, _PLACEHOLDER, _OUTLINE_TEXT, _MASTER_STYLE, _DEFAULT_LANGUAGE, _FONT = 2005, 3011, 3998, 4003, 4009, 4023
_STRING, _FOOTERS, _FOOTER_FLAGS, _LIST, _EDIT = 4026, 4057, 4058, 4080, 4085
_CANVAS, _GROUP, _SHAPE, _GROUP_SPACE, _ABOUT_SHAPE = 0xF002, 0xF003, 0xF004, 0xF009, 0xF00A
_TEXT, _BOX_IN_GROUP, _BOX, _SHAPE_DATA, _MORE_OPTIONS = 0xF00D, 0xF00F, 0xF010, 0xF011, 0xF122
_SLIDES, _MASTERS, _NOTES = range(3)
_IS_TABLE, _ENCRYPTED, _UNITS_IN_A_POINT = 0x39F, 0xF3D1C4DF, 8
_ROLES = {0: Role.TITLE, 6: Role.TITLE, 5: Role.SUBTITLE, 2: Role.NOTE} | dict.fromkeys((1, 7, 8), Role.BODY)
_MARGIN_ROLES = {7: Role.DATE, 8: Role.PAGE_NUMBER, 9: Role.FOOTER, 10: Role.HEADER}
_BASE_KINDS = {5: 1, 6: 0, 7: 1, 8: 1}
_SHOWN_STRINGS = {0: (0x5, Role.DATE), 2: (0x20, Role.FOOTER)}


def read_ppt(file: BinaryIO) -> Flow:
    compound = Compound(file)
    stream, user = memoryview(compound.stream("PowerPoint Document")), compound.stream("Current User")
    if not stream:
        raise ValueError("it has no slides in it")
    if compound.stream("Header"):
        raise SourceError(Cause.UNSUPPORTED, "it is from before PowerPoint 97; save it again as pptx")
    token, edit = struct.unpack_from("<II", user, 12)
    if token == _ENCRYPTED or len(Record.at(stream, edit).content) > 28:
        raise locked()
    deck = _Deck(stream, edit)
    width, height = (deck.document.child(_SIZES).number(at) / _UNITS_IN_A_POINT for at in (0, 4))
    return Flow(deck.slides(), properties=compound.properties(), slide_size=(width or 720, height or 540))


def _directory(stream: memoryview, at: int) -> dict[int, int]:
    """Where each object is. Every save adds a list of those that it changed, and points to the save before."""
    offsets: dict[int, int] = {}
    while (edit := Record.at(stream, at)).kind == _EDIT:
        entries, place = Record.at(stream, edit.number(12)), 0
        while place < len(entries.content):
            count, first = divmod(entries.number(place), 1 << 20)
            for index, offset in enumerate(struct.unpack_from(f"<{count}I", entries.content, place + 4)):
                offsets.setdefault(first + index, offset)
            place += 4 + 4 * count
        if not 0 < edit.number(8) < at:
            break
        at = edit.number(8)
    return offsets


class _Page(NamedTuple):
    """A slide, a master or a page of notes, and the texts that the outline keeps for it."""

    record: Record
    texts: list[list[Record]]


class _Deck:
    def __init__(self, stream: memoryview, edit: int) -> None:
        self.stream, self.offsets = stream, _directory(stream, edit)
        self.document = self._object(Record.at(stream, edit).number(16))
        if self.document.kind != _DOCUMENT:
            raise ValueError("its list of slides is missing")
        self.pages = {one.instance: self._pages(one) for one in self.document.children(_LIST)}
        self.environment = self.document.child(_ENVIRONMENT)
        self.fonts = [one.text[:32].partition("\0")[0] for one in self.environment.child(_FONTS).children(_FONT)]
        self.inherited = cache(self._inherited)

    def _object(self, reference: int) -> Record:
        """Each is given once, so that a damaged list cannot repeat a slide without end."""
        return Record.at(self.stream, self.offsets.pop(reference)) if reference in self.offsets else NO_RECORD

    def _pages(self, outline: Record) -> dict[int, _Page]:
        pages, page = {}, _Page(NO_RECORD, [])
        for record in outline.children():
            if record.kind == _ENTRY:
                page = pages[record.number(12)] = _Page(self._object(record.number()), [])
            elif record.kind == TEXT_HEADER:
                page.texts.append([record])
            elif page.texts:
                page.texts[-1].append(record)
        return pages

    def _page(self, kind: int, identifier: int) -> _Page:
        return self.pages.get(kind, {}).get(identifier, _Page(NO_RECORD, []))

    def _inherited(self, identifier: int, kind: int, level: int) -> Settings:
        master = self._page(_MASTERS, identifier).record
        if master.kind == _SLIDE:  # The master of title slides takes its styles from the main one.
            master = self._page(_MASTERS, master.child(_ABOUT_SLIDE).number(12)).record
        styles = {one.instance: one for one in master.children(_MASTER_STYLE)}
        own = [styles.get(one, NO_RECORD) for one in (_BASE_KINDS.get(kind), kind) if one is not None]
        settings: Settings = {}
        with suppress(EOFError):
            settings = Cursor(self.environment.child(_DEFAULT_LANGUAGE)).language()
        for record in (self.environment.child(_MASTER_STYLE), *own):
            for one in master_levels(record)[: level + 1]:
                settings |= one
        return settings

    def slides(self) -> Iterator[Node]:
        for index, page in enumerate(self.pages.get(_SLIDES, {}).values(), 1):
            yield Group("slide", self._slide(page, f"slide[{index}]"), f"slide[{index}]", slide=index)

    def _slide(self, page: _Page, path: str) -> Iterator[Node]:
        shapes = list(self._shapes(page.record.child(_DRAWING, _CANVAS, _GROUP), page, Frame(), path))
        shown = in_reading_order([*shapes, *self._footers(page, {role for role, _ in shapes}, path)])
        is_hidden = page.record.child(_SHOWING).number(10, 2) & 4
        yield from [Group("hidden", shown, path, traits=Trait.HIDDEN)] if is_hidden else shown
        notes = self._page(_NOTES, page.record.child(_ABOUT_SLIDE).number(16))
        for role, shape in self._shapes(notes.record.child(_DRAWING, _CANVAS, _GROUP), notes, Frame(), f"{path}/notes"):
            if role is Role.NOTE:
                yield shape._replace(traits=Trait.MARGIN, box=None)

    def _footers(self, page: _Page, present: set[Role], path: str) -> Iterator[tuple[Role, Group]]:
        shared = (one for one in self.document.children(_FOOTERS) if one.instance == 3)
        footers = next(page.record.children(_FOOTERS), None) or next(shared, NO_RECORD)
        for string in footers.children(_STRING):
            bits, role = _SHOWN_STRINGS.get(string.instance, (0, Role.NONE))
            if bits and footers.child(_FOOTER_FLAGS).number(2, 2) & bits == bits and role not in present:
                yield role, Group(role, [Paragraph([(string.text, Style(role=role))], f"{path}/{role}")], path)

    def _shapes(self, group: Record, page: _Page, frame: Frame, path: str) -> Iterator[tuple[Role, Group]]:
        for child in group.children():
            if child.kind == _GROUP:
                head = child.child(_SHAPE)
                box, space = _box(head, frame), _corners(head.child(_GROUP_SPACE))
                inner = self._shapes(child, page, Frame.between(space, box) if box and space else frame, path)
                if _is_table(head):
                    yield Role.NONE, Group("shape", [_table([one for _, one in inner], path)], path, box=box)
                else:
                    yield from inner
            elif child.kind == _SHAPE and child.child(_TEXT).content:
                role, shape = self._shape(child, page, frame, f"{path}/shape[@id={child.child(_ABOUT_SHAPE).number()}]")
                if role not in _MARGIN_ROLES.values() or _has_text(shape):
                    yield role, shape
            elif child.kind == _SHAPE and child.child(_BOX_IN_GROUP).content and not child.child(_GROUP_SPACE).content:
                yield Role.NONE, Group("shape", [], path, box=_box(child, frame))

    def _shape(self, shape: Record, page: _Page, frame: Frame, path: str) -> tuple[Role, Group]:
        records = list(shape.child(_TEXT).children())
        if records and records[0].kind == _OUTLINE_TEXT:
            records = page.texts[records[0].number()] if records[0].number() < len(page.texts) else []
        kind = next((one.number() for one in records if one.kind == TEXT_HEADER), 4)
        role = _MARGIN_ROLES.get(shape.child(_SHAPE_DATA, _PLACEHOLDER).number(4, 1)) or _ROLES.get(kind, Role.NONE)
        inherited = partial(self.inherited, page.record.child(_ABOUT_SLIDE).number(12), kind)
        content = list(paragraphs_of(records, inherited, self.fonts, role, path))
        return role, Group(role or "shape", content, path, box=_box(shape, frame))


def _has_text(shape: Group) -> bool:
    return any(text.strip() for node in shape.content if isinstance(node, Paragraph) for text, _ in node.pieces)


def _corners(record: Record) -> Box | None:
    if len(record.content) not in (8, 16):
        return None
    first, second, right, bottom = struct.unpack("<4h" if len(record.content) == 8 else "<4i", record.content)
    left, top = (second, first) if record.kind == _BOX else (first, second)
    return left / _UNITS_IN_A_POINT, top / _UNITS_IN_A_POINT, right / _UNITS_IN_A_POINT, bottom / _UNITS_IN_A_POINT


def _box(shape: Record, frame: Frame) -> Box | None:
    inner = _corners(shape.child(_BOX_IN_GROUP))
    return frame.place(inner) if inner else (outer := _corners(shape.child(_BOX))) and Frame().place(outer)


def _is_table(head: Record) -> bool:
    options = head.child(_MORE_OPTIONS)
    return any(
        options.number(at, 2) == _IS_TABLE and options.number(at + 2) & 1 for at in range(0, 6 * options.instance, 6)
    )


def _table(shapes: list[Group], path: str) -> Table:
    """A table is a group of rectangles, and of lines for their borders."""
    cells = [(one.box, one) for one in shapes if one.box and min(one.box[2] - one.box[0], one.box[3] - one.box[1]) > 1]
    columns, rows = (Edges((edge for box, _ in cells for edge in box[side::2]), 1) for side in (0, 1))
    cells.sort(key=lambda cell: (rows.index(cell[0][1]), cell[0][0]))
    return Table(
        [
            [
                TableCell(
                    list(one.content), rows.index(bottom) - rows.index(top), columns.index(right) - columns.index(left)
                )
                for (left, top, right, bottom), one in row
            ]
            for _, row in groupby(cells, lambda cell: rows.index(cell[0][1]))
        ],
        path,
    )
