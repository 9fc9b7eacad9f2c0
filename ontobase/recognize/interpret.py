"""Settle which reading of a text holds: by the frame's range, then the column, the document and the locale."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from functools import cached_property

from ontobase import values
from ontobase.document.model import Document
from ontobase.errors import UsageError
from ontobase.ontology.model import Frame
from ontobase.values.conventions import shown_day_orders, shown_decimal_marks
from ontobase.values.dates import with_century_first
from ontobase.values.locales import Locale, find_locale
from ontobase.values.model import Amount, Value
from ontobase.values.reading import DAY_ORDERS, Convention, Reading
from ontobase.values.texts import international_phone
from ontobase.values.units import convert, settle_currency, unit_of

_THOUSANDS = re.compile(r"[.,]000(?!\d)")
_MAJORITY = 2 / 3
_AMBIGUOUS = "ambiguous: nothing shows how to read its {}; give --locale, such as en-GB for {}"
_AMBIGUOUS_DATE = _AMBIGUOUS.format("day and month", "the day first or en-US for the month")
_AMBIGUOUS_NUMBER = _AMBIGUOUS.format("decimal and grouping marks", "1,234.5 or de-DE for 1.234,5")


class UnreadableError(Exception):
    """A text that gives no value. `is_a_value` says that it surely is one, so that its loss must be reported."""

    def __init__(self, cause: str, is_a_value: bool = False) -> None:
        self.cause = cause
        self.is_a_value = is_a_value


class Interpreter:
    """Reads the values of one document.

    `asked` is the caller's locale, `default` the ontology's, and `day_order` that of other pages of the same site.
    """

    _has_one_writer = False
    """Whether all numbers are spelled one way, whatever their currency, as a program spells those of a table."""

    def __init__(
        self, document: Document, asked: str | None, default: str | None, day_order: Convention | None = None
    ) -> None:
        self._document = document
        self._asked = asked
        self._default = default
        self.day_order = day_order
        self._shown: dict[object, Convention | None] = {}

    def expecting(self, day_order: Convention) -> "Interpreter":
        return Interpreter(self._document, self._asked, self._default, day_order)

    def value(self, frame: Frame, text: str, line: int) -> Value:
        if frame.type == "date" and self._locales and Convention.YEAR_FIRST in self._locales[0].conventions:
            text = with_century_first(text)
        readings = values.read(frame.read_as, text)
        if not readings:
            raise UnreadableError(f"it is no {frame.type}")
        if frame.unit or frame.range:
            readings = self._plausible(frame, readings)
        value = readings[0].value
        if readings[0].assumes and any(reading.assumes != readings[0].assumes for reading in readings):
            value = self._settled(frame, readings, text, line)
        if frame.type == "money" and isinstance(value, Amount):
            return Amount(value.value, self._currency(frame, value.unit))
        if frame.type == "phone":
            return international_phone(text, next((locale.region for locale in self._locales if locale.region), None))
        return value

    def _plausible(self, frame: Frame, readings: list[Reading]) -> list[Reading]:
        if frame.type == "quantity" and frame.unit:
            readings = [Reading(_in_unit(value, frame.unit), assumes) for value, assumes in readings]
        if not (limits := frame.range):
            return readings
        sizes = (values.magnitude(reading.value) for reading in readings)
        kept = [r for r, size in zip(readings, sizes, strict=True) if size is None or limits.low <= size <= limits.high]
        if not kept:
            raise UnreadableError(f"it is outside the range {limits.written}")
        return kept

    def _settled(self, frame: Frame, readings: list[Reading], text: str, line: int) -> Value:
        options = {reading.assumes: reading.value for reading in reversed(readings)}
        for convention in self._conventions(frame, readings[0], text, line):
            if convention in options:
                return options[convention]
        first = readings[0].value
        if (
            frame.type == "money"
            and isinstance(first, Amount)
            and first.unit
            and self._has_two_decimals(first.unit, text)
        ):
            return max(options.values(), key=lambda amount: abs(values.magnitude(amount) or 0))
        raise UnreadableError(_AMBIGUOUS_DATE if readings[0].assumes in DAY_ORDERS else _AMBIGUOUS_NUMBER, True)

    def _has_two_decimals(self, currency: str, text: str) -> bool:
        """If so, three digits after a mark are a group."""
        return True

    def _conventions(self, frame: Frame, reading: Reading, text: str, line: int) -> Iterator[Convention | None]:
        """What may settle a reading, the most telling first."""
        separator = re.sub(r"[^./-]", "", text)[:1] if reading.assumes in DAY_ORDERS else None
        yield self._shown_in_column(line, separator)
        sign = reading.value.unit if frame.type == "money" and isinstance(reading.value, Amount) else None
        # The other numbers of a text, such as 2.5 litres, say little about its sums of money.
        if not sign or self._has_one_writer:
            yield self._shown_in(None, self._all_text(), separator)
        if not self._asked:
            yield self.day_order
        for locale in self._locales:
            # The ontology cannot know each writer, and nobody writes 72 as 72.000.
            if separator is None and locale is self._last_resort:
                yield self._shown_by_thousands(text)
            # A locale speaks only for its own currency: to an American too, "€ 12.500" is not twelve and a half.
            is_told = self._has_one_writer and self._asked
            if not sign or is_told or settle_currency(sign, locale.currency) == locale.currency:
                yield from locale.conventions

    def _shown_by_thousands(self, text: str) -> Convention | None:
        if not _THOUSANDS.search(text):
            return None
        return Convention.DECIMAL_COMMA if ".000" in text else Convention.DECIMAL_POINT

    def _shown_in_column(self, line: int, separator: str | None) -> Convention | None:
        cell = self._document.cell(line)
        if not cell:
            return None
        column = (self._document.text[c.start : c.end] for c in cell.table.column(cell.column) if c.start >= 0)
        return self._shown_in((cell.table, cell.column), column, separator)

    def _all_text(self) -> Iterable[str]:
        return [self._document.text]

    def _shown_in(self, scope: object, texts: Iterable[str], separator: str | None) -> Convention | None:
        """The day order of dates with that separator or, given none, the decimal mark."""
        if (scope, separator) not in self._shown:
            votes = Counter(vote for text in texts for vote in _votes(text, separator, in_column=scope is not None))
            winners = [vote for vote, count in votes.items() if count > _MAJORITY * votes.total()]
            self._shown[scope, separator] = winners[0] if winners else None
        return self._shown[scope, separator]

    @cached_property
    def _locales(self) -> list[Locale]:
        declared = self._document.language
        # Page templates say en-US wherever they are used.
        tags = (self._asked, None if declared and declared.lower() in ("en-us", "en_us") else declared, self._default)
        return [locale for tag in tags if tag and (locale := _known_locale(tag))]

    @property
    def _last_resort(self) -> Locale | None:
        return self._locales[-1] if self._default and not self._asked else None

    def _currency(self, frame: Frame, sign: str | None) -> str | None:
        if sign is None or (len(sign) == 3 and sign.isupper()):
            return sign or frame.unit
        return settle_currency(sign, frame.unit or next((one.currency for one in self._locales if one.currency), None))


def _known_locale(tag: str) -> Locale | None:
    try:
        return find_locale(tag)
    except UsageError:  # A page may declare anything. The caller's and the ontology's were checked.
        return None


def _in_unit(amount: Value, written: str) -> Amount:
    assert isinstance(amount, Amount)
    unit = unit_of(written) or written
    converted = convert(amount.value, amount.unit or unit, unit)
    if converted is None:
        raise UnreadableError(f"{amount.unit} cannot be converted to {unit}")
    return Amount(converted, unit)


def _votes(text: str, separator: str | None, in_column: bool) -> Iterator[Convention]:
    return shown_decimal_marks(text, in_column) if separator is None else shown_day_orders(text, separator)
