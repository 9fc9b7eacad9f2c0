"""The text in a stencil's field, read as candidates for its property."""

import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import pairwise

from ontobase.ontology.model import Phrase
from ontobase.recognize.candidate import Candidate
from ontobase.recognize.patterns import Match, Pattern, Scanner
from ontobase.recognize.reader import Reader, takes_whole_field
from ontobase.recognize.stencils.filling import Passage, Span, Window
from ontobase.recognize.stencils.names import people_in
from ontobase.recognize.targets import Target
from ontobase.values import TEXT_TYPES
from ontobase.values.dates import read_year
from ontobase.values.model import PartialDate
from ontobase.values.reading import Convention
from ontobase.values.texts import is_placeholder

_DAY_ORDERS = {
    Convention.DAY_FIRST: re.compile(r"DD\W?MM\W?YY", re.I),
    Convention.MONTH_FIRST: re.compile(r"MM\W?DD\W?YY", re.I),
}
_BREAK = re.compile(r"(?<=\w[-–/]) (?=[A-Z\d])|(?<=\d) (?=-\d)")
"""Where a line's end, or OCR, has cut a code such as `TR-18-04`."""
_MONTH_AND_YEAR = re.compile(r"([^\W\d]{3,9}\.?|\d\d?(?=/))[ ,/'’-]+(\d\d)")
_BARE_DIGITS = re.compile(r"((?:19|20)\d\d)(0\d|1[0-2])(\d\d)?|(\d\d)(\d\d)((?:19|20)\d\d)")
_IN_YEAR = re.compile(r"\b(?:1 ?9|2 0) ?\d ?\d$|\b20\d \d$")
_UNKNOWN_PARTS = re.compile(r"\b(?:xx|00|dd|mm)[-/]|(?<=\d{4})(?:[-/](?:xx|00)){1,2}$|[-/](?:xx|00)$", re.IGNORECASE)
_compiled = lru_cache(maxsize=4096)(Pattern)


class WindowReader:
    """Its candidates have no clues yet. `recognized` says that a pattern, a lexicon or the lists of names know one."""

    def __init__(self, reader: Reader) -> None:
        self._reader, self._document = reader, reader.document
        self._scanner = Scanner(len(reader.document.text))

    def find(self, phrase: Phrase, text: str) -> list[Match]:
        return self._scanner.find(_compiled(phrase), text)

    def candidates(self, target: Target, window: Window) -> list[Candidate]:
        rows = [row for row in window.rows if not is_placeholder(self._text(row))]
        if not rows:
            return []
        if window.pattern:
            found = list(self._picked(target, rows, window.pattern, window.note))
        elif target.frame.type == "person":
            found = list(self._people(target, rows))
        elif takes_whole_field(target) and target.most == 1:
            found = self._whole(target, rows, window.note)
        else:
            found = self._by_frame(target, rows, window.note)
        for one in found:
            one.clues, one.score = {}, 0.0
        return found[:1] if target.most == 1 else found

    def _text(self, span: Span) -> str:
        return self._document.text[span[0] : span[1]]

    def _passage(self, rows: list[Span], joint: str) -> Passage:
        text, spans, joints = self._document.text, list[Span](), list[str]()
        for start, end in rows:
            if spans:
                joints.append("" if _BREAK.search(f"{self._text(spans[-1])[-2:]} {text[start : start + 2]}") else joint)
            for gap in _BREAK.finditer(text, start, end):
                spans, joints, start = [*spans, (start, gap.start())], [*joints, ""], gap.end()
            spans.append((start, end))
        return Passage(text, spans, joints)

    def _picked(self, target: Target, rows: list[Span], phrase: Phrase, note: str) -> Iterator[Candidate]:
        passage = self._passage(rows, "\n")
        for match in self.find(phrase, passage.text):
            spans = passage.spans(match.start, match.end)
            for one in self._whole(target, spans, note) if spans else ():
                one.recognized = True
                yield one

    def _whole(self, target: Target, rows: list[Span], note: str = "") -> list[Candidate]:
        text = " ".join(self._reader.without_noise(target, self._passage(rows, " ").text).split())
        text = _spelt_out(text) if target.frame.role == "date" else text
        start, end = _first_stretch(rows)
        line = self._document.line_at(start)
        start, end = start - self._document.starts[line], end - self._document.starts[line]
        found = self._reading(note).candidate(target, line, start, end, "", "unrecognized", text) if text else None
        if found:
            found.recognized = found.value is not None and target.frame.type not in TEXT_TYPES
        return [found] if found else []

    def _reading(self, note: str) -> Reader:
        """A caption that asks for the day first overrules the ontology's locale."""
        order = next((order for order, spelling in _DAY_ORDERS.items() if spelling.search(note)), None)
        reader = self._reader
        return Reader(reader.finder, reader.document, reader.interpreter.expecting(order)) if order else reader

    def _by_frame(self, target: Target, rows: list[Span], note: str) -> list[Candidate]:
        is_text = target.frame.type in TEXT_TYPES
        whole = [] if is_text else self._whole(target, rows, note)
        if whole and whole[0].value is not None:
            return whole
        # A code is looked for in the whole field, as it may run over the end of a row.
        phrases = target.frame.phrases if is_text and not (takes_whole_field(target) or target.frame.lexicon) else ()
        if not (found := [one for phrase in phrases for one in self._picked(target, rows, phrase, note)]):
            rows = self._unwrapped(rows) if takes_whole_field(target) else rows
            found = [one for row in rows for one in self._in_row(self._reading(note), target, row)]
        found = [one for one in found if one.recognized and not self._is_part_of_date(one, rows)] or whole or found
        kept: list[Candidate] = []
        for one in sorted(found, key=lambda one: (one.start, -one.end)):
            kept += [] if kept and kept[-1].overlaps(one) else [one]
        return kept

    def _is_part_of_date(self, found: Candidate, rows: list[Span]) -> bool:
        """A year alone, or a day without one, in a field that has further figures."""
        value = found.value
        if not isinstance(value, PartialDate) or (value.year and value.month):
            return False
        return _digits(self._text((found.start, found.end))) < _digits("".join(map(self._text, rows)))

    def _in_row(self, reader: Reader, target: Target, row: Span) -> list[Candidate]:
        line = self._document.line_at(row[0])
        offset = self._document.starts[line]
        return reader.in_field(target, line, row[0] - offset, row[1] - offset, [], "")

    def _unwrapped(self, rows: list[Span]) -> list[Span]:
        """The items of a list run over the ends of lines, where the layout found these to be wrapped."""
        joined = rows[:1]
        for start, end in rows[1:]:
            joined += [(joined.pop()[0], end) if self._text((joined[-1][1], start)) == " " else (start, end)]
        return joined

    def _people(self, target: Target, rows: list[Span]) -> Iterator[Candidate]:
        """A field that names nobody names a body, in its first line."""
        people = list(people_in(self._document.text, rows))
        for spans in people or [rows[:1]]:
            name, (start, end) = " ".join(map(self._text, spans)), _first_stretch(spans)
            line = self._document.line_at(start)
            yield Candidate(target, line, start, end, name, "", {}, 0.0, end, recognized=bool(people))


def _digits(text: str) -> int:
    return sum(map(str.isdigit, text))


def _spelt_out(day: str) -> str:
    """A document's own date has a year, so `Dec 02` is no day. Forms also take `XX-03-2018` and bare digits."""
    day = _IN_YEAR.sub(lambda year: year[0].replace(" ", ""), day)
    if found := _MONTH_AND_YEAR.fullmatch(day):
        return f"{found[1]} {read_year(found[2])[0].value}"
    digits = _BARE_DIGITS.fullmatch(day)
    return "-".join(filter(None, digits.groups())) if digits else _UNKNOWN_PARTS.sub("", day)


def _first_stretch(spans: list[Span]) -> Span:
    """Evidence is one span, so it ends where other text comes between two parts of a value."""
    return spans[0][0], next(
        (one[1] for one, other in pairwise(spans) if not 0 <= other[0] - one[1] <= 2), spans[-1][1]
    )
