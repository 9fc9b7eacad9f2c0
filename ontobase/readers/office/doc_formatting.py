"""Formatting in binary Word files: lists of modifiers, the pages that hold them, and the style sheet ([MS-DOC])."""

import struct
from bisect import bisect_right
from collections.abc import Iterator
from functools import cache

from ontobase.document.code import Role
from ontobase.readers.office.doc_versions import Version, integer
from ontobase.readers.office.flow import Settings
from ontobase.readers.office.symbols import as_shown, private
from ontobase.readers.office.tables import CellShape
from ontobase.readers.office.windows import language_of

_OPERAND_SIZES = (1, 1, 2, 4, 2, 2, 0, 3)
_TOGGLES = {0x0835: "is_bold", 0x0836: "is_italic", 0x0837: "is_struck", 0x083C: "is_hidden", 0x0800: "is_deleted"}
_TOGGLES |= {0x085A: "is_right_to_left"}
_AS_STYLE, _AGAINST_STYLE = 0x80, 0x81
_NUMBERS = {0x2416: "in_table", 0x6649: "depth", 0x2417: "ends_row", 0x244C: "ends_row", 0x244B: "ends_cell"}
_NUMBERS |= {0x3404: "is_header", 0x2407: "starts_page", 0x460B: "list", 0x4A30: "style", 0x6A03: "data"}
_LANGUAGES = {0x486D: "language", 0x4873: "language", 0x486E: "east_asian", 0x4874: "east_asian"}
_LANGUAGES |= {0x485F: "right_to_left"}
_SIZE, _FONT, _RAISED, _JUSTIFIED, _OUTLINE = 0x4A43, 0x4A4F, 0x2A48, (0x2403, 0x2461), 0x2640
_CELLS, _JOINED_CELL, _KEPT_ELSEWHERE, _SYMBOL = 0xD608, 0xD62B, 0x6646, 0x6A09
# Here the names of built-in styles are translated, but their numbers are fixed.
_ROLES = dict.fromkeys(range(1, 10), Role.HEADING) | dict.fromkeys(range(19, 28), Role.CONTENTS)
_ROLES |= {62: Role.TITLE, 74: Role.SUBTITLE, 76: Role.DATE}
_PAGE = 512


def positions(content: bytes, item_size: int) -> tuple[tuple[int, ...], list[bytes]]:
    """Word's usual table: some positions, and an item between each two."""
    count = (len(content) - 4) // (4 + item_size)
    items = [content[at : at + item_size] for index in range(count) for at in [4 * count + 4 + index * item_size]]
    return struct.unpack_from(f"<{count + 1}I", content), items


def _modifiers(content: bytes) -> Iterator[tuple[int, bytes]]:
    at = 0
    while at + 2 < len(content):
        code, at = integer(content, at), at + 2
        size = _OPERAND_SIZES[code >> 13]
        if not size:
            size, at = (max(0, integer(content, at) - 1), at + 2) if code == _CELLS else (content[at], at + 1)
        yield code, content[at : at + size]
        at += size


def _cells(operand: bytes) -> tuple[CellShape, ...]:
    count = integer(operand, 0, 1)
    rights = struct.unpack_from(f"<{count}h", operand, 3)
    flags = [integer(operand, 3 + 2 * count + 20 * index) for index in range(count)]
    return tuple(CellShape(right, bool(own & 2), own >> 5 & 3 == 1) for right, own in zip(rights, flags, strict=True))


class Pages:
    """Finds the modifiers for a place in the file. Only the pages that are asked for are looked at."""

    def __init__(self, main: bytes, index: bytes, of_paragraphs: bool, version: Version) -> None:
        self._main, self._of_paragraphs, self._is_old = main, of_paragraphs, version.is_old
        self._starts, self._numbers = positions(index, 2 if version.is_old else 4)
        self._entry_size = 1 if not of_paragraphs else 7 if version.is_old else 13
        self._page = cache(self._read_page)

    def _read_page(self, index: int) -> tuple[bytes, tuple[int, ...]]:
        start = (integer(self._numbers[index], 0, 4) & 0x3FFFFF) * _PAGE
        page = self._main[start : start + _PAGE]
        return page, struct.unpack_from(f"<{page[-1] + 1}I", page)

    def at(self, offset: int) -> tuple[bytes, int]:
        """With the offset at which they end."""
        index = bisect_right(self._starts, offset) - 1
        if not 0 <= index < len(self._numbers):
            return b"", len(self._main)
        page, starts = self._page(index)
        run = bisect_right(starts, offset) - 1
        if not 0 <= run < len(starts) - 1:
            return b"", offset + 1
        at = 2 * page[4 * len(starts) + run * self._entry_size]
        size = page[at] if at else 0
        if self._of_paragraphs and self._is_old:
            size *= 2
        elif self._of_paragraphs and at:
            at, size = (at, 2 * size - 1) if size else (at + 1, 2 * page[at + 1])
        return page[at + 1 : at + 1 + size], starts[run + 1]


class StyleSheet:
    def __init__(self, sheet: bytes, fonts: bytes, data: bytes, version: Version) -> None:
        self._data, self._version = data, version
        self._fonts = list(_font_names(fonts, version))
        self._name_at = integer(sheet, 4)
        self._defaults: Settings = {"size": 10.0, "font": self._font(integer(sheet, 14))}
        self._definitions: list[bytes] = []
        at = 2 + integer(sheet, 0)
        for _ in range(integer(sheet, 2)):
            size = integer(sheet, at)
            self._definitions.append(sheet[at + 2 : at + 2 + size])
            at += 2 + size + size % 2
        self._named: dict[int, Settings] = {}

    def _font(self, index: int) -> str:
        return "".join(self._fonts[index : index + 1])

    def named(self, index: int) -> Settings:
        if index not in self._named:
            self._named[index] = {}  # A style may be based on itself.
            if index < len(self._definitions) and self._definitions[index]:
                self._named[index] = self._defined(self._definitions[index])
        return self._named[index]

    def _defined(self, definition: bytes) -> Settings:
        built_in, kind, base = integer(definition, 0) & 0xFFF, definition[2] & 15, integer(definition, 2) >> 4
        width = 1 if self._version.is_old else 2
        start = self._name_at + width
        end = start + width * integer(definition, self._name_at, width)
        settings, at = self.named(base), end + 2 - end % 2
        for skipped in {1: (2, 0), 2: (0,)}.get(kind, ()):  # A paragraph's style has two lists, and a run's has one.
            size = integer(definition, at)
            settings = self.changed(settings, definition[at + 2 + skipped : at + 2 + size])
            at += 2 + size + size % 2
        if kind == 1:
            settings["name"] = self._version.name(definition[start:end]).partition(",")[0]
        return settings | ({"role": _ROLES[built_in]} if built_in in _ROLES else {})

    def paragraph(self, modifiers: bytes) -> Settings:
        named = self.named(integer(modifiers, 0))
        settings = self.changed(self._defaults | named, modifiers[2:])
        return settings | ({"role": named["role"]} if named.get("role") in (Role.TITLE, Role.SUBTITLE) else {})

    def changed(self, inherited: Settings, modifiers: bytes, may_refer: bool = True) -> Settings:
        settings = dict(inherited)
        for code, operand in _modifiers(self._version.modifiers(modifiers)):
            value = integer(operand, 0, 4)
            if name := _TOGGLES.get(code):
                was = inherited.get(name, False)
                settings[name] = was if value == _AS_STYLE else not was if value == _AGAINST_STYLE else bool(value)
            elif _NUMBERS.get(code) == "style":
                settings |= self.named(value) | {"name": settings.get("name", "")}
            elif code == _KEPT_ELSEWHERE and may_refer:
                settings = self.changed(settings, self._data[value + 2 : value + 2 + integer(self._data, value)], False)
            else:
                settings |= self._setting(code, operand, value, settings)
        return settings

    def _setting(self, code: int, operand: bytes, value: int, settings: Settings) -> Settings:
        if code in _NUMBERS:
            return {_NUMBERS[code]: value}
        if code in _LANGUAGES:
            return {_LANGUAGES[code]: language_of(value)}
        if code == _SIZE:
            return {"size": value / 2}
        if code == _FONT:
            return {"font": self._font(value)}
        if code == _SYMBOL:
            return {"symbol": as_shown(private(value >> 16), self._font(value & 0xFFFF))}
        if code == _RAISED or code in _JUSTIFIED:
            return {"is_raised" if code == _RAISED else "is_centred": value == 1}
        if code == _OUTLINE:
            return {"role": Role.HEADING if value < 9 else Role.NONE}
        if code == _JOINED_CELL:
            cells = enumerate(settings.get("cells", ()))
            return {
                "cells": tuple(
                    one._replace(joins_above=value >> 8 == 1) if at == value & 255 else one for at, one in cells
                )
            }
        return {"cells": _cells(operand)} if code == _CELLS else {}


def _font_names(table: bytes, version: Version) -> Iterator[str]:
    at, name_at = (2, 6) if version.is_old else (4, 40)
    while at < len(table):
        yield version.name(table[at + name_at : at + 1 + table[at]])
        at += 1 + table[at]
