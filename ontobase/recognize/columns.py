"""What a table's column settles for its cells: conventions, the century, and which texts stand for no value."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from datetime import date
from decimal import Decimal
from functools import cache, cached_property
from itertools import repeat
from statistics import median_low

from ontobase import values
from ontobase.document.model import Block, Document, Kind
from ontobase.document.place import Place
from ontobase.document.sheet import Sheet, items
from ontobase.ontology.model import Frame
from ontobase.recognize.headers import FIGURES, NUMBERS
from ontobase.recognize.interpret import Interpreter
from ontobase.recognize.targets import name_words
from ontobase.values.dates import calendar_day
from ontobase.values.exports import Respelling, respelling
from ontobase.values.model import Amount, Value
from ontobase.values.numbers import tidy
from ontobase.values.reading import Convention
from ontobase.values.units import currency_of
from ontobase.values.words import words

_CURRENCY_SIGN = re.compile(r"[$€£¥] ?(?=\d)")
_PADDED = re.compile(r"0\d[\d.]*")
_LETTERED = re.compile(r"([A-Z]{1,5})[ ./-]?\d[\w./-]*|\d+(?:\.\d+){2,}|\d[\d.]*[a-e]")
_THREE_DECIMALS = re.compile(r"(\D{0,4}\d{1,3}\.\d{3})(\D{0,8})")
_FULL_YEAR = re.compile(r"\d{4}")
_ORNAMENTS, _DASHES = " .()", " -–—?./"
_ROOT = Block(Kind.GROUP, "", None, 0, "", None)


def cell_document(text: str) -> Document:
    """One line, and nothing around it."""
    return Document(text, _ROOT, [text], [0], [_ROOT], set(), {}, lambda document, start, end: Place())


@cache
def _empty_texts() -> frozenset[str]:
    texts = "", *words("placeholders"), *words("placeholders of programs")
    return frozenset(one.strip(_ORNAMENTS + _DASHES) for one in texts)


class ColumnInterpreter(Interpreter):
    """Some columns of a sheet settle day order and decimal mark for their cells, and failing them its other columns."""

    _has_one_writer = True

    def __init__(
        self, sheet: Sheet, columns: Sequence[int], asked: str | None, default: str | None, frames_are_guessed: bool
    ) -> None:
        """A frame that was only guessed from a few values yields to the cells: `01234` then stays a code."""
        super().__init__(cell_document(""), asked, default)
        self._sheet, self._columns, self._frames_are_guessed = sheet, columns, frames_are_guessed
        self._holds_fractions = any(sheet.columns[index].holds_fractions for index in columns)
        self._respellings: dict[str, Respelling | None] = {}

    def value(self, frame: Frame, text: str, line: int) -> Value:
        if frame.type not in NUMBERS:
            if frame.type not in self._respellings:
                self._respellings[frame.type] = respelling(frame.type, self._sample)
            if respell := self._respellings[frame.type]:
                text = respell(text)
            return self._in_century(frame, text, self._as_stored(frame, text))
        if not self._frames_are_guessed:
            return self._as_stored(frame, _CURRENCY_SIGN.sub("", text))
        if _PADDED.fullmatch(text) or self._mixes_currencies:
            return text
        text = _CURRENCY_SIGN.sub("", text)
        if values.read(frame.type, text):
            return self._as_stored(frame, text)
        code = _LETTERED.fullmatch(text)
        return text if code and not currency_of(code[1] or "") else self._as_stored(replace(frame, type="number"), text)

    def says_nothing(self, text: str) -> bool:
        """Whether it is `n/a` or a dash. Another sign, such as `+` or `€`, may be what a column is for."""
        if text.lower().strip(_ORNAMENTS) in words("placeholders"):
            return text not in self._meant
        is_name = text.isalpha() and text.istitle()
        return not text.strip(_DASHES) or (text.lower() in words("placeholders of programs") and not is_name)

    def all_say_something(self, texts: Sequence[str]) -> bool:
        """A quick look: if true, none `says_nothing`."""
        lowered = "\n".join(texts).lower().split("\n")
        return _empty_texts().isdisjoint(map(str.strip, lowered, repeat(_ORNAMENTS + _DASHES)))

    @cached_property
    def _meant(self) -> set[str]:
        """Namibia's code among others of two capitals, sodium, and Mr Null."""
        headers = (name_words(self._sheet.columns[index].header) for index in self._columns)
        is_of_names = any(word.endswith("name") for header in headers for word in header)
        are_codes = len(set(self._sample)) > 2 and all(len(text) == 2 and text.isupper() for text in self._sample)
        named = {word.title() for word in words("placeholders that are names") if is_of_names or len(word) == 2}
        return named | {word.upper() for word in named if are_codes}

    @cached_property
    def _sample(self) -> list[str]:
        return [text for index in self._columns for text in self._sheet.values(index)]

    @cached_property
    def _mixes_currencies(self) -> bool:
        return len({sign[0] for text in self._sample for sign in _CURRENCY_SIGN.findall(text)}) > 1

    def _as_stored(self, frame: Frame, text: str) -> Value:
        stored = _THREE_DECIMALS.fullmatch(text) if self._holds_fractions else None
        if not stored or frame.type not in FIGURES:
            return super().value(frame, text, 0)
        # With a fourth decimal, nobody takes the point for a grouping mark.
        value = super().value(frame, f"{stored[1]}0{stored[2]}", 0)
        if isinstance(value, Amount):
            return Amount(tidy(Decimal(value.value)), value.unit)
        return tidy(value) if isinstance(value, Decimal) else value

    def _in_century(self, frame: Frame, text: str, value: Value) -> Value:
        """Among births in the eighties, 48 is 1948."""
        if not isinstance(value, date) or frame.range or _FULL_YEAR.search(text) or self._middle_year is None:
            return value
        year = value.year + 100 * round((self._middle_year - value.year) / 100)
        return value.replace(year=year) if calendar_day(year, value.month, value.day) else value

    @cached_property
    def _middle_year(self) -> int | None:
        likeliest = (reading.value for text in self._sample[:200] for reading in values.read("date", text)[:1])
        years = [day.year for day in likeliest if isinstance(day, date)]
        return median_low(years) if years[2:] else None

    def _has_two_decimals(self, currency: str, text: str) -> bool:
        """Lists of fuel and of parts do have prices such as $3.499."""
        return "." not in text or currency.lower() not in words("currencies with three decimals")

    def _shown_by_thousands(self, text: str) -> Convention | None:
        return self._shown_by_all_thousands

    @cached_property
    def _shown_by_all_thousands(self) -> Convention | None:
        """Beside 950, 15.000 shows that 8.500 is grouped too. Beside 1.250 alone, it may have three decimals."""
        shown = [Interpreter._shown_by_thousands(self, text) for text in self._sample]
        others = [text for text, own in zip(self._sample, shown, strict=True) if not own and re.search(r"\d", text)]
        has_fixed_decimals = bool(others) and all(re.search(r"\d[.,]\d{3}(?!\d)", text) for text in others)
        return None if has_fixed_decimals else next(filter(None, shown), None)

    def _shown_in_column(self, line: int, separator: str | None) -> Convention | None:
        # The one date that tells may stand anywhere, so all are read before a locale is believed.
        in_sample = self._shown_in("sample", self._sample, separator)
        return in_sample or self._shown_in("column", self._distinct(), separator)

    def _distinct(self) -> Iterator[str]:
        seen: set[str] = set()
        for row in self._sheet.rows:
            for index in self._columns:
                if (cell := row.cells[index]) not in seen:
                    if len(seen) < 100_000:
                        seen.add(cell)
                    yield from items(cell)

    def _all_text(self) -> Iterable[str]:
        written = [index for index, column in enumerate(self._sheet.columns) if not column.holds_fractions]
        return (text for index in written for text in self._sheet.values(index))
