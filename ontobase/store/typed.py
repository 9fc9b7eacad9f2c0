"""What a person types for a property, read by that property's frame."""

import re
from collections.abc import Iterator, Sequence
from datetime import date, datetime, time, timedelta
from decimal import Decimal

from ontobase import readers
from ontobase.errors import UsageError
from ontobase.ontology.model import Property
from ontobase.output.cells import cell_text
from ontobase.recognize.interpret import Interpreter, UnreadableError
from ontobase.records.model import Record
from ontobase.values import TEXT_TYPES
from ontobase.values.model import Amount, Months, PartialDate, Term, Value

_KINDS: dict[type, str] = {date: "date", PartialDate: "date", time: "time", timedelta: "duration", Months: "duration"}
_ONE_POINT = re.compile(r"(?<![\d.,])([1-9]\d{0,2})\.(\d{3})(?![\d.,])")


def typed_value(prop: Property, given: object, locale: str | None, earlier: Sequence[Value | Record]) -> Value:
    """A bare number keeps the unit of the `earlier` values. One outside the frame's range is refused as a slip."""
    value = _taken_as_it_is(prop, given)
    if value is None:
        value = _from_text(prop, " ".join(cell_text(given).split()), locale, earlier)  # type: ignore[arg-type]
    units = (one.unit for one in earlier if isinstance(one, Amount))
    return Amount(value.value, value.unit or next(units, None)) if isinstance(value, Amount) else value


def _taken_as_it_is(prop: Property, given: object) -> Value | None:
    """As text it could be misread, as where a point groups digits."""
    if isinstance(given, Amount):
        return _number(prop, given)
    if isinstance(given, int | float | Decimal) and not isinstance(given, bool):
        return _number(prop, Amount(Decimal(str(given)) if isinstance(given, float) else given, None))
    if isinstance(given, datetime) and prop.frame.type == "date":
        return given if prop.frame.keeps_time else given.date()
    return given if _KINDS.get(type(given)) == prop.frame.type else None  # type: ignore[return-value]


def _number(prop: Property, amount: Amount) -> Value | None:
    limits, unit = prop.frame.range, prop.frame.unit
    if not Decimal(amount.value).is_finite():
        raise UsageError(f"{amount.value} cannot be the {prop.name}")
    if unit and amount.unit not in (None, unit):
        return None
    if limits and not limits.low <= amount.value <= limits.high:
        raise UsageError(f"{amount.value} cannot be the {prop.name}: it is outside the range {limits.written}")
    if prop.has_unit:
        return Amount(amount.value, amount.unit or unit)
    return amount.value if prop.frame.type == "number" and not amount.unit else None


def _from_text(prop: Property, text: str, locale: str | None, earlier: Sequence[Value | Record]) -> Value:
    if not text:
        raise UsageError(f"an empty text is no {prop.name}; give no value to remove it")
    if prop.frame.type in TEXT_TYPES:
        return next(_entries(prop, text), text)
    point = _ONE_POINT.search(text) if prop.frame.type in ("number", "quantity", "money") else None
    if point and any(_shape(cell_text(one)) == _shape(text) for one in earlier if not isinstance(one, Record)):
        return _read(prop, text, "en")  # Whoever makes 2.405 of the 2.404 that was printed means a fraction.
    value = _read(prop, text, locale)
    if point and _read(prop, text, "en") != value:
        # The locale groups digits by points, and yet records are printed with a decimal point.
        raise UsageError(f"{text!r} is ambiguous; write {point[1]}{point[2]} or {point[0]}0")
    return value


def _shape(text: str) -> str:
    return _ONE_POINT.sub("#", text)


def _read(prop: Property, text: str, locale: str | None) -> Value:
    try:
        return Interpreter(next(readers.read(text, format="text")), None, locale).value(prop.frame, text, 0)
    except UnreadableError as error:
        raise UsageError(f"{text!r} cannot be the {prop.name}: {error.cause}") from None


def _entries(prop: Property, text: str) -> Iterator[Value]:
    for entry in prop.frame.lexicon:
        if text.casefold() in (one.casefold() for one in (entry.name, *entry.synonyms)):
            yield Term(entry.name, entry.iri) if entry.iri else entry.name
