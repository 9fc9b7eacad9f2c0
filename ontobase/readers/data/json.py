"""JSON and JSON Lines. The members of a list are decoded one by one, so that a file of any size streams."""

import json
import re
from collections.abc import Callable, Generator, Iterator
from contextlib import suppress
from functools import partial
from itertools import count, islice, takewhile
from typing import TextIO

from ontobase.document.sheet import Aside, Sheet, cells_of
from ontobase.errors import Cause, SourceError
from ontobase.readers.data import Dialect, check_width, open_text
from ontobase.readers.data.grid import Grid, grid_sheets
from ontobase.readers.data.json_frames import frame_grid
from ontobase.readers.data.nested import Entry, Steps, Syntax, nested_sheets
from ontobase.readers.data.tree import MAX_DEPTH, Keys, Numeral, Tree, too_deep
from ontobase.sources import Source

LONGEST_RECORD = 50_000_000
_WINDOW = 1 << 20
_SPACE = re.compile(r"\s*")
_OPENS_COLUMN = re.compile(r'\s*\{\s*"[^"]*"\s*:\s*(?:\{\s*"0"\s*:\s*|\[\s*)[^\s\[{]')
_DECODER = json.JSONDecoder(parse_float=Numeral, parse_int=Numeral, parse_constant=lambda _: None, strict=False)


def _path(steps: Steps) -> str:
    """JSONPath, as in RFC 9535."""
    path = "$"
    for key, index in steps:
        if key is not None:
            path += f".{key}" if key.isidentifier() else f"[{json.dumps(key)}]"
        path += "" if index is None else f"[{index}]"
    return path


def read_json(source: Source, dialect: Dialect) -> Iterator[Sheet]:
    with open_text(source) as file:
        entries = _layout(file.read(_WINDOW).lstrip(), source.typed_name.lower().endswith((".jsonl", ".ndjson")))
    if entries is _document and (grid := _column_grid(source)):
        return grid_sheets(grid, header_row=1)

    def walk() -> Iterator[Entry]:
        try:
            with open_text(source) as file:
                yield from entries(file)
        except RecursionError:
            raise too_deep() from None

    return nested_sheets(walk, Syntax(str, _path), dialect.header)


def _layout(head: str, is_named_lines: bool) -> Callable[[TextIO], Iterator[Entry]]:
    """What reads the file: it holds one value, or one to a line, or objects one after another as `jq` prints them."""
    with suppress(json.JSONDecodeError, RecursionError):
        first, end = _DECODER.raw_decode(head)
        rest = head[end:].lstrip()
        if rest and isinstance(first, dict | list) and len(head.partition("\n")[0].rstrip()) == end:
            return _lines
        if rest.startswith("{") and isinstance(first, dict):
            return _series
    return _lines if is_named_lines and not head.startswith("[") else _document


def _document(file: TextIO) -> Iterator[Entry]:
    return _Reader(file).entries()


def _series(file: TextIO) -> Iterator[Entry]:
    return _Reader(file).series()


def _lines(file: TextIO) -> Iterator[Entry]:
    for number, line in enumerate(iter(partial(file.readline, LONGEST_RECORD), ""), 1):
        if len(line) == LONGEST_RECORD:
            raise _too_long()
        try:
            if line.strip():
                yield Entry((), number, _DECODER.decode(line.strip().removesuffix(",")))
        except json.JSONDecodeError as error:
            yield Entry((), number, Aside.lost(number, cells_of([line]), f"it is not valid JSON: {error.msg}"))


def _too_long() -> SourceError:
    return SourceError(Cause.TOO_LARGE, f"a record in it is larger than {LONGEST_RECORD // 1_000_000} MB")


class _Reader:
    """Steps through the objects around the lists, and leaves all else to the `json` module."""

    def __init__(self, file: TextIO) -> None:
        self._file, self._text, self._at, self._line = file, "", 0, 1
        self._is_at_end = False

    def entries(self) -> Iterator[Entry]:
        rest = yield from self._walk(())
        if self._peek():
            raise self._damaged("more follows the end of the data; give each record one line of its own")
        yield Entry(None, 0, rest)

    def series(self) -> Iterator[Entry]:
        for number in takewhile(lambda _: self._peek(), count(1)):
            yield Entry((), number, self._value())

    def _walk(self, keys: Keys) -> Generator[Entry, None, Tree]:
        if len(keys) >= MAX_DEPTH:
            raise too_deep()
        if self._peek() == "[":
            yield from (Entry(keys, number, self._value()) for number in self._members("]"))
        elif self._peek() != "{":
            return self._value()
        elif self._is_keyed():
            for number in self._members("}"):
                key = self._key()
                yield Entry(keys, number, self._value(), key)
        else:
            rest = {}
            for number in self._members("}"):
                check_width(number)
                key = self._key()
                if (value := (yield from self._walk((*keys, key)))) is not None:
                    rest[key] = value
            return rest or None
        return None

    def _is_keyed(self) -> bool:
        """Whether an object is a list in disguise: `{"a1": {"name": ...}, "a2": {"name": ...}}`."""
        ahead = _Reader(self._file)
        ahead._text, ahead._at, ahead._is_at_end = self._text, self._at, True
        try:
            first = {ahead._key(): ahead._value() for _ in islice(ahead._members("}"), 5)}
        except SourceError:  # It is too large to be a record, or the walk will find what is wrong.
            return False
        if len(first) < 2 or not all(isinstance(value, dict) for value in first.values()):
            return False
        shared = set.intersection(*map(set, first.values()))
        are_alike = bool(shared) and 2 * len(shared) >= min(map(len, first.values()))
        return are_alike and (len(first) > 2 or all(re.search(r"\d", key) for key in first))

    def _members(self, closer: str) -> Iterator[int]:
        """Stop before each member of the array or object that opens here. A comma after the last is forgiven."""
        self._at += 1
        number = 0
        while self._peek() != closer:
            yield (number := number + 1)
            if self._peek() != closer:
                self._expect(",")
        self._at += 1

    def _key(self) -> str:
        if self._peek() != '"':
            raise self._damaged("a key in double quotes is expected")
        key: str = self._value()
        self._expect(":")
        return key

    def _expect(self, mark: str) -> None:
        if self._peek() != mark:
            raise self._damaged(f"{mark!r} is expected" if self._peek() else "it ends too soon")
        self._at += 1

    def _peek(self) -> str:
        """The next character that is no space, with a window of text after it."""
        while True:
            self._at = _SPACE.match(self._text, self._at).end()  # type: ignore[union-attr]
            if self._is_at_end or len(self._text) - self._at >= _WINDOW:
                return self._text[self._at : self._at + 1]
            self._read(2 * _WINDOW)

    def _value(self) -> Tree:
        self._peek()
        while True:
            try:
                value, end = _DECODER.raw_decode(self._text, self._at)
                if end - self._at > LONGEST_RECORD:
                    raise _too_long()
                self._at = end
                return value
            except json.JSONDecodeError as error:
                is_cut_short = error.pos > len(self._text) - 12 or error.msg.startswith("Unterminated")
                if self._is_at_end or not is_cut_short:
                    self._at = error.pos
                    raise self._damaged(error.msg) from None
            if len(self._text) - self._at > LONGEST_RECORD:
                raise _too_long()
            self._read(len(self._text))

    def _read(self, size: int) -> None:
        more = self._file.read(size)
        self._line += self._text.count("\n", 0, self._at)
        self._text, self._at, self._is_at_end = self._text[self._at :] + more, 0, not more

    def _damaged(self, problem: str) -> SourceError:
        line = self._line + self._text.count("\n", 0, self._at)
        return SourceError(Cause.DAMAGED, f"it is not valid JSON in line {line}: {problem}")


def _column_grid(source: Source) -> Grid | None:
    with open_text(source) as file:
        if not _OPENS_COLUMN.match(text := file.read(_WINDOW)):
            return None
        text += file.read(LONGEST_RECORD)
    try:
        return frame_grid(_DECODER.decode(text), _path)
    except (json.JSONDecodeError, RecursionError):  # It is too large to be read whole, or the walk will say why not.
        return None
