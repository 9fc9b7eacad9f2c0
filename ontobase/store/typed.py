"""What a person types for a property, read by that property's frame."""

import re
from collections.abc import Iterator
from datetime import date, datetime, time, timedelta
from decimal import Decimal

from ontobase import readers
from ontobase.errors import UsageError
from ontobase.ontology.model import Property
from ontobase.output.cells import cell_text
from ontobase.recognize.interpret import Interpreter, UnreadableError
from ontobase.values import TEXT_TYPES
from ontobase.values.model import Amount, Months, PartialDate, Term, Value

_ONE_POINT = re.compile(r"(?<![\d.,])([1-9]\d{0,2})\.(\d{3})(?![\d.,])")


def typed_value(prop: Property, given: object, locale: str | None, usual_unit: str | None) -> Value:
    """A bare number keeps the unit that the record had. A value outside the frame's range is refused as a slip."""
    frame = prop.frame
    if isinstance(given, int | float | Decimal | Amount) and not isinstance(given, bool):
        if number := _number(prop, given, usual_unit):
            return number[0]
    elif isinstance(given, datetime) and frame.type == "date":
        return given if frame.keeps_time else given.date()
    elif isinstance(given, date | PartialDate | time | timedelta | Months) and _KINDS[type(given)] == frame.type:
        return given
    text = " ".join(cell_text(given).split())  # type: ignore[arg-type]
    if not text:
        raise UsageError(f"an empty text is no {prop.name}; give no value to remove it")
    if entry := next(_entries(prop, text), None):
        return entry
    if frame.type in TEXT_TYPES:
        return text
    value = _read(prop, text, locale)
    point = _ONE_POINT.search(text) if frame.type in ("number", "quantity", "money") else None
    if point and _read(prop, text, "en") != value:
        # The locale groups digits by points, and yet records are printed with a decimal point.
        raise UsageError(f"{text!r} is ambiguous; write {point[1]}{point[2]} or {point[0]}0")
    return Amount(value.value, value.unit or usual_unit) if isinstance(value, Amount) else value


def _read(prop: Property, text: str, locale: str | None) -> Value:
    try:
        return Interpreter(next(readers.read(text, format="text")), None, locale).value(prop.frame, text, 0)
    except UnreadableError as error:
        raise UsageError(f"{text!r} cannot be the {prop.name}: {error.cause}") from None


_KINDS: dict[type, str] = {date: "date", PartialDate: "date", time: "time", timedelta: "duration", Months: "duration"}


def _number(prop: Property, given: int | float | Decimal | Amount, usual_unit: str | None) -> tuple[Value] | None:
    """As text it could be misread, where a point groups digits."""
    amount = (
        given if isinstance(given, Amount) else Amount(Decimal(str(given)) if isinstance(given, float) else given, None)
    )
    limits = prop.frame.range
    if not Decimal(amount.value).is_finite():
        raise UsageError(f"{given} cannot be the {prop.name}")
    if (
        limits
        and amount.unit in (None, prop.frame.unit or amount.unit)
        and not limits.low <= amount.value <= limits.high
    ):
        raise UsageError(f"{amount.value} cannot be the {prop.name}: it is outside the range {limits.written}")
    if prop.has_unit and (prop.frame.unit is None or amount.unit in (None, prop.frame.unit)):
        return (Amount(amount.value, amount.unit or prop.frame.unit or usual_unit),)
    return (amount.value,) if prop.frame.type == "number" and not amount.unit else None


def _entries(prop: Property, text: str) -> Iterator[Value]:
    for entry in prop.frame.lexicon if prop.frame.type in TEXT_TYPES else ():
        if text.casefold() in (one.casefold() for one in (entry.name, *entry.synonyms)):
            yield Term(entry.name, entry.iri) if entry.iri else entry.name
