"""Read the values of one target from the cells of a column, with the frames and conventions of any other text."""

import re
from collections.abc import Sequence
from copy import copy
from dataclasses import replace
from decimal import Decimal

from ontobase import values
from ontobase.document.model import Block, Kind
from ontobase.recognize.candidate import Candidate
from ontobase.recognize.columns import ColumnInterpreter, cell_document
from ontobase.recognize.finder import Finder
from ontobase.recognize.headers import AMOUNTS, FIGURES, NUMBERS, scaled
from ontobase.recognize.interpret import Interpreter, UnreadableError
from ontobase.recognize.line import without_contained
from ontobase.recognize.reader import BARE_NUMBER, Reader, reads_any_spelling, unitless
from ontobase.recognize.recognizer import recognize
from ontobase.recognize.targets import Target
from ontobase.values.amounts import debit
from ontobase.values.model import Amount, Value
from ontobase.values.plain import read_plain
from ontobase.values.units import unit_of

RULE = "column"
LONGEST_SEARCHED = 100_000
"""A longer line of a cell is a value only as a whole."""
_NO_FIGURE = re.compile(r"^#\D|[<>≤≥]")
"""`#DIV/0!` and `<5` hold a number that is not their value."""


class CellReader:
    """`unit` is that of the cells that state none. Given `target_unit`, a plain number is first converted to it.

    A bare number is multiplied by `scale`.
    """

    def __init__(
        self,
        target: Target,
        finder: Finder,
        interpreter: ColumnInterpreter,
        unit: str | None,
        target_unit: str | None,
        scale: Decimal | None,
    ) -> None:
        self.target, self._finder, self._interpreter = target, finder, interpreter
        frame = target.frame
        self._drops_unit = bool(target_unit and unit_of(target_unit)) and frame.type in ("integer", "number", "text")
        self._frame = replace(frame, type="quantity", unit=target_unit) if self._drops_unit else frame
        self._unit = unit if self._frame.type in AMOUNTS else None
        self._scale = scale
        self._is_text = self._frame.type in values.TEXT_TYPES
        self._reads_whole = reads_any_spelling(frame)

    def whole(self, text: str) -> Value | None:
        """All of a text as one value. A frame's patterns are for finding values; here the column has found it."""
        if not self._reads_whole or (self._is_text and self._interpreter.says_nothing(text)):
            return None
        try:
            value = self._value(text)
        except UnreadableError:
            return None
        return value.value if self._drops_unit and isinstance(value, Amount) else value

    def _value(self, text: str) -> Value:
        if self._frame.type in ("money", *NUMBERS) and text[-1:] in ")-":
            text = debit(text) or text
        if self._scale and (bare := unitless("number", text)):
            text = scaled(bare, self._scale, self._frame, self._interpreter, 0)
        return self._interpreter.value(self._frame, self._with_unit(text), 0)

    def all_whole(self, texts: Sequence[str]) -> Sequence[Value] | None:
        """What `whole` gives for each of many texts, where they are all plain enough to be read at once."""
        if not self._reads_whole or self._frame.range or self._scale:
            return None
        if self._is_text and not self._interpreter.all_say_something(texts):
            return None
        plain = read_plain(self._frame.read_as, texts)
        # What a column settles for all its cells, such as that its numbers stay text, shows in any one of them.
        return plain if plain and plain[0] == self.whole(texts[0]) else None

    def _with_unit(self, text: str) -> str:
        if not self._unit:
            return text
        bare = unitless(self._frame.type, text)
        return f"{bare} {self._unit}" if bare else text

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
        if len(text) > LONGEST_SEARCHED:
            return [self.made(len(text), None, f"it has more than {LONGEST_SEARCHED:,} characters to search")]
        if self._interpreter.says_nothing(text) and not self._finder.entry(self.target, text):
            # A date that reads "unknown" is worth a warning, but a text that does is simply absent.
            is_absent = self._is_text or not any(map(str.isalnum, text))
            if is_absent and not values.read("boolean", text):
                return []
        if self._reads_whole and (self._unit or self._scale) and BARE_NUMBER.fullmatch(text):
            return [self.made(len(text), None, self._problem(text))]  # A search would find it without its unit.
        reader = Reader(self._finder, cell_document(text), self._interpreter)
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
        return (has_rivals and kind in NUMBERS) or (kind in FIGURES and bool(_NO_FIGURE.search(text)))

    def _problem(self, text: str) -> str:
        try:
            self._value(text)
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
    document = cell_document(text.replace("\n", " "))
    document.root = document.owners[0] = root = Block(Kind.PARAGRAPH, "", None, 0, "", None)
    root.start, root.end, root.first, root.last = 0, len(text), 0, 0
    return recognize(Reader(on_topic, document, interpreter)).candidates
