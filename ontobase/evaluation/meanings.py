"""What values mean, so that two spellings of one value are equal."""

import re
import unicodedata
from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass
from decimal import Decimal

from ontobase import values
from ontobase.evaluation.model import GoldProblem
from ontobase.ontology.model import Frame
from ontobase.recognize.vocabulary import phrase_key
from ontobase.values.conventions import shown_day_orders, shown_decimal_marks
from ontobase.values.locales import Locale
from ontobase.values.model import Amount, Number, Value, spell
from ontobase.values.reading import DAY_ORDERS, Convention, Reading
from ontobase.values.texts import international_phone
from ontobase.values.units import convert, currency_of, settle_currency, unit_of

_KEPT_AS_TEXT = values.TEXT_TYPES | {"email", "url", "phone"}
_WITH_DECIMALS = ("number", "money", "quantity")
_DECIMAL_MARKS = (Convention.DECIMAL_POINT, Convention.DECIMAL_COMMA)
_ROUNDED_TO_EXPONENT = re.compile(r"\d[.,]\d+E\+\d+", re.IGNORECASE)


@dataclass(frozen=True)
class Label:
    """A value as the gold file has it."""

    written: str | bool | Number
    unit: str
    frame: Frame
    path: str
    line: int

    def problem(self, what: str) -> GoldProblem:
        return GoldProblem(self.line, f"{self.path} {spell(self.written)!r} {what}")


def extracted_meanings(value: Value, kind: str) -> frozenset[Hashable]:
    """An amount also equals its bare number, for gold that gives no unit."""
    if isinstance(value, Amount):
        return frozenset({value, Amount(value.value, None)})
    return frozenset({_plain(spell(value), kind) if kind in _KEPT_AS_TEXT else value})


def _plain(text: str, kind: str) -> str:
    if kind == "phone":
        return "".join(filter(str.isdecimal, text)) or text
    text = " ".join(unicodedata.normalize("NFKC", text).replace("’", "'").split())
    return text if kind == "url" else text.casefold()


class LabelReader:
    """Reads a file's labels. An ambiguous one follows the others in the file, or else `assumed`."""

    def __init__(self, labels: Sequence[Label], assumed: Iterable[Convention], locale: Locale | None) -> None:
        shown, fallback = {one for label in labels for one in _shown_conventions(label)}, set(assumed)
        self._locale = locale
        self._entries = {frame: _entry_names(frame) for frame in {label.frame for label in labels}}
        self._conventions: set[Convention | None] = {None}
        for rivals in (DAY_ORDERS, _DECIMAL_MARKS):
            choices = (among.intersection(rivals) for among in (shown, fallback))
            self._conventions.update(next((choice for choice in choices if len(choice) == 1), ()))

    def meanings(self, label: Label) -> frozenset[Hashable]:
        if label.frame.type in _KEPT_AS_TEXT:
            return self._text_meanings(label)
        readings = _readings(label)
        if not readings:
            raise label.problem(f"cannot be read as a value of the type {label.frame.type}. Write it as extract does.")
        meant = [reading.value for reading in readings if reading.assumes in self._conventions]
        if not meant:
            rivals = " or ".join(spell(_first_under(readings, one)) for one in _assumptions(readings))
            raise label.problem(f"may be {rivals}. Write the one that is meant, or give --locale.")
        # A spreadsheet drops a year's century, so each counts. Of other rival readings the first is the literal one.
        kept = meant if label.frame.type in ("date", "year") else meant[:1]
        return frozenset(self._with_unit(value, label) if isinstance(value, Amount) else value for value in kept)

    def _text_meanings(self, label: Label) -> frozenset[Hashable]:
        text, kind = spell(label.written), label.frame.type
        if kind != "phone":
            entry = self._entries[label.frame].get(phrase_key(text), text)
            return frozenset({_plain(text, kind), _plain(entry, kind)})
        if _ROUNDED_TO_EXPONENT.fullmatch(text):
            raise label.problem("has lost digits in a spreadsheet. Format the column as text, and type it again.")
        international = international_phone(text, self._locale.region if self._locale else None)
        return frozenset({_plain(text, kind), _plain(international, kind)})

    def _with_unit(self, amount: Amount, label: Label) -> Amount:
        written = label.unit or amount.unit
        if not written:
            return amount
        if label.frame.type == "money":
            sign = currency_of(written) or written.upper()
            local = label.frame.unit or (self._locale.currency if self._locale else None)
            return Amount(amount.value, settle_currency(sign, local))
        unit, declared = unit_of(written), label.frame.unit
        if unit is None:
            return Amount(amount.value, written)
        converted = convert(amount.value, unit, declared) if declared else None
        return Amount(amount.value, unit) if converted is None else Amount(converted, declared)


def _entry_names(frame: Frame) -> dict[object, str]:
    """The value that a record gets, for each way to write an entry of the lexicon."""
    return {phrase_key(text): entry.name for entry in frame.lexicon for text in (entry.name, *entry.synonyms)}


def _readings(label: Label) -> list[Reading]:
    kind, written = label.frame.type, label.written
    if isinstance(written, int | Decimal) and not isinstance(written, bool) and kind in (*_WITH_DECIMALS, "integer"):
        return [Reading(Amount(written, None) if kind in ("money", "quantity") else written)]
    text = " ".join(spell(written).split())
    return values.read(label.frame.read_as, text) or (values.read("integer", text) if kind == "year" else [])


def _assumptions(readings: list[Reading]) -> Iterable[Convention | None]:
    return dict.fromkeys(reading.assumes for reading in readings)


def _first_under(readings: list[Reading], convention: Convention | None) -> Value:
    return next(reading.value for reading in readings if reading.assumes == convention)


def _shown_conventions(label: Label) -> Iterable[Convention]:
    if not isinstance(label.written, str):
        return ()
    if label.frame.type == "date":
        return shown_day_orders(label.written)
    return shown_decimal_marks(label.written, in_column=True) if label.frame.type in _WITH_DECIMALS else ()
