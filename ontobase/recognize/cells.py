"""Read the values of one target from the cells of a column, with the frames and conventions of any other text."""

import re
from collections.abc import Iterable, Iterator, Sequence
from copy import copy
from dataclasses import replace
from decimal import Decimal
from itertools import repeat

from ontobase import values
from ontobase.document.model import Block, Document, Kind
from ontobase.document.place import Place
from ontobase.document.sheet import Sheet, items
from ontobase.ontology.frames import bundled_frame_names
from ontobase.ontology.model import Frame
from ontobase.recognize.candidate import Candidate
from ontobase.recognize.finder import Finder
from ontobase.recognize.interpret import Interpreter, UnreadableError
from ontobase.recognize.line import without_contained
from ontobase.recognize.reader import BARE_NUMBER, Reader, written_units
from ontobase.recognize.recognizer import recognize
from ontobase.recognize.targets import Target
from ontobase.values.model import Amount, Value
from ontobase.values.numbers import tidy
from ontobase.values.reading import Convention
from ontobase.values.units import unit_of
from ontobase.values.words import words

RULE = "column"
_AMOUNTS = ("money", "quantity", "duration")
_FIGURES = ("integer", "number", *_AMOUNTS)
_NO_FIGURE = re.compile(r"^#\D|[<>≤≥]")
"""`#DIV/0!` and `<5` hold a number that is not their value."""
_CURRENCY_SIGN = re.compile(r"[$€£¥] ?(?=\d)")
_PADDED = re.compile(r"0\d+")
_THREE_DECIMALS = re.compile(r"(\D{0,4}\d{1,3}\.\d{3})(\D{0,8})")
_ROOT = Block(Kind.GROUP, "", None, 0, "", None)


def _document(text: str) -> Document:
    """One line, and nothing around it."""
    return Document(text, _ROOT, [text], [0], [_ROOT], set(), {}, lambda document, start, end: Place())


class ColumnInterpreter(Interpreter):
    """Some columns of a sheet settle day order and decimal mark for their cells, and failing them its other columns."""

    def __init__(
        self, sheet: Sheet, columns: Sequence[int], asked: str | None, default: str | None, keeps_zeros: bool
    ) -> None:
        """`keeps_zeros` is for frames that were only guessed from a few values: `01234` then stays a code."""
        super().__init__(_document(""), asked, default)
        self._sheet, self._columns, self._keeps_zeros = sheet, columns, keeps_zeros
        self._holds_numbers = any(sheet.columns[index].holds_numbers for index in columns)

    def value(self, frame: Frame, text: str, line: int) -> Value:
        if self._keeps_zeros and frame.type in ("integer", "number") and _PADDED.fullmatch(text):
            return text
        stored = _THREE_DECIMALS.fullmatch(text) if self._holds_numbers else None
        if not stored or frame.type not in _FIGURES:
            return super().value(frame, text, line)
        # With a fourth decimal, nobody takes the point for a grouping mark.
        value = super().value(frame, f"{stored[1]}0{stored[2]}", line)
        if isinstance(value, Amount):
            return Amount(tidy(Decimal(value.value)), value.unit)
        return tidy(value) if isinstance(value, Decimal) else value

    def _shown_in_column(self, line: int, separator: str | None) -> Convention | None:
        sampled = (text for index in self._columns for text in self._sheet.values(index))
        # The one date that tells may stand anywhere, so all are read before a locale is believed.
        return self._shown_in("sample", sampled, separator) or self._shown_in("column", self._distinct(), separator)

    def _distinct(self) -> Iterator[str]:
        seen: set[str] = set()
        for row in self._sheet.rows:
            for index in self._columns:
                if (cell := row.cells[index]) not in seen:
                    if len(seen) < 100_000:
                        seen.add(cell)
                    yield from items(cell)

    def _all_text(self) -> Iterable[str]:
        written = [index for index, column in enumerate(self._sheet.columns) if not column.holds_numbers]
        return (text for index in written for text in self._sheet.values(index))


class CellReader:
    """`unit` is that of the cells that state none. Given `target_unit`, a plain number is first converted to it."""

    def __init__(
        self, target: Target, finder: Finder, interpreter: Interpreter, unit: str | None, target_unit: str | None = None
    ) -> None:
        self.target, self._finder, self._interpreter = target, finder, interpreter
        frame = target.frame
        self._drops_unit = bool(target_unit and unit_of(target_unit)) and frame.type in ("integer", "number", "text")
        self._frame = replace(frame, type="quantity", unit=target_unit) if self._drops_unit else frame
        self._unit = unit if self._frame.type in _AMOUNTS else None
        self._is_text = self._frame.type in values.TEXT_TYPES
        bundled = bundled_frame_names()
        self._reads_whole = not (frame.lexicon or frame.recognizer) and all(
            one.rule in bundled for one in frame.phrases
        )

    def whole(self, text: str) -> Value | None:
        """All of a text as one value. A frame's patterns are for finding values; here the column has found it."""
        if not self._reads_whole or (self._is_text and says_nothing(text)):
            return None
        try:
            value = self._interpreter.value(self._frame, self._with_unit(text), 0)
        except UnreadableError:
            return None
        return value.value if self._drops_unit and isinstance(value, Amount) else value

    def all_whole(self, texts: list[str]) -> Iterable[Value] | None:
        """What `whole` gives for each of many texts, where they are all plain enough to be read at once."""
        if not self._reads_whole or self._frame.range or (self._is_text and _any_says_nothing(texts)):
            return None
        return values.read_plain(self._frame.type, texts)

    def _with_unit(self, text: str) -> str:
        """With the unit that a bare amount is in, or without the sign of a currency where only a number is wanted."""
        if self._frame.type in ("integer", "number"):
            return _CURRENCY_SIGN.sub("", text)
        bare = f"-{text[1:-1]}" if text[:1] + text[-1:] == "()" and self._frame.type == "money" else text
        return f"{bare} {self._unit}" if self._unit and BARE_NUMBER.fullmatch(bare) else text

    def candidates(self, text: str, is_item: bool = False) -> list[Candidate]:
        """Those of a cell, or of one item of a list. If it says something and gives no value, one says why."""
        if is_item or not self.target.prop.count.many:
            return self._in_line(text.replace("\n", " "), is_item=True)
        found, start = [], 0
        for line in text.split("\n"):
            found += [moved(one, start) for one in self._in_line(line, is_item=False)]
            start += len(line) + 1
        return found

    def _in_line(self, text: str, is_item: bool) -> list[Candidate]:
        if (is_item or not self._is_text) and (value := self.whole(text)) is not None:
            return [self.made(len(text), value)]
        if says_nothing(text) and not self._finder.entry(self.target, text):
            # A date that reads "unknown" is worth a warning, but a text that does is simply absent.
            is_absent = self._is_text or not any(map(str.isalnum, text))
            if is_absent and not values.read("boolean", text):
                return []
        reader = Reader(self._finder, _document(text), self._interpreter)
        label = f"({self._unit or ''})"
        rule = "item" if is_item and self.target.prop.count.many else RULE
        found = reader.in_field(self.target, 0, 0, len(text), self._known(reader), rule, label)
        if (found := without_contained(found)) and not self._is_no_figure(text, found):
            return [_as_of_column(one) for one in found]
        return [self.made(len(text), None, self._problem(text))]

    def _is_no_figure(self, text: str, found: list[Candidate]) -> bool:
        """Of the plain numbers in `26 Nov 1869` or `12 or 15`, none is more likely the value than another."""
        has_rivals = self._reads_whole and self.target.most == 1 and len({one.value for one in found}) > 1
        kind = self._frame.type
        return (has_rivals and kind in ("integer", "number")) or (kind in _FIGURES and bool(_NO_FIGURE.search(text)))

    def _problem(self, text: str) -> str:
        try:
            self._interpreter.value(self._frame, self._with_unit(text), 0)
        except UnreadableError as error:
            return error.cause
        return "it does not fit the property's patterns"

    def _known(self, reader: Reader) -> list[Candidate]:
        target, text = self.target, reader.document.text
        found = reader.plugged(target, 0) if target.frame.recognizer else []
        for start, end, meanings in self._finder.vocabulary.find(text) if target.frame.lexicon else ():
            entries = (entry for own, _, entry in meanings if own is target and entry)
            found += filter(None, (reader.listed(target, entry, 0, start, end) for entry in entries))
        return without_contained([one for one in found if not one.has("denied")])

    def made(self, length: int, value: Value | None, problem: str = "") -> Candidate:
        clues = {"fills its field": 1.0}
        weight = self.target.weights["fills its field"]
        return Candidate(self.target, 0, 0, length, value, RULE, clues, weight, length, not problem, problem)


def says_nothing(text: str) -> bool:
    """`n/a` or a dash. Any other sign, such as `+` or `€`, may be what a column is for."""
    return _any_says_nothing([text])


def _any_says_nothing(texts: list[str]) -> bool:
    bare = map(str.strip, map(str.lower, texts), repeat(" .()"))
    return not words("placeholders").isdisjoint(bare) or "" in map(str.strip, texts, repeat(" -–—?./"))


def header_unit(header: str, frame: Frame) -> str | None:
    """The unit that a header such as `Weight (kg)` gives to bare numbers or, for a duration, the frame's own."""
    units = [*written_units(header), *[frame.unit] * (frame.type == "duration")] if frame.type in _AMOUNTS else []
    return next((unit for unit in units if unit and values.read(frame.type, f"1 {unit}")), None)


def moved(candidate: Candidate, offset: int) -> Candidate:
    own = candidate.copy()
    own.start, own.end, own.reach = own.start + offset, own.end + offset, own.reach + offset
    return own


def _as_of_column(candidate: Candidate) -> Candidate:
    """How weak its pattern is no longer matters, only whether any knew it."""
    clue = "unrecognized" if candidate.has("unrecognized") else "fills its field"
    candidate.clues, candidate.score = {clue: 1}, candidate.target.weights[clue]
    return candidate


def recognized_in(text: str, finder: Finder, interpreter: Interpreter) -> list[Candidate]:
    """What the ordinary recognizers find in a cell. The match of its column has settled what it is about."""
    on_topic = copy(finder)
    on_topic.needs_topic = False
    document = _document(text.replace("\n", " "))
    document.root = document.owners[0] = root = Block(Kind.PARAGRAPH, "", None, 0, "", None)
    root.start, root.end, root.first, root.last = 0, len(text), 0, 0
    return recognize(Reader(on_topic, document, interpreter)).candidates
