"""RDF literals as the values that records hold."""

import math
import re
from collections.abc import Callable
from datetime import date, datetime, time, timedelta
from decimal import Decimal

from pyoxigraph import Literal

from ontobase.output.vocabulary import XSD
from ontobase.values.model import Months, PartialDate, Url, Value

_MONTHS = re.compile(r"P(?=\d)(?:(\d+)Y)?(?:(\d+)M)?")
_DAYS_AND_CLOCK = re.compile(r"P(?=.*\d)(?:(\d+)D)?(?:T(?:(\d+)H)?(?:(\d+)M)?(?:(\d+(?:\.\d{1,6})?)S)?)?")


def literal_to_value(literal: Literal) -> Value | float:
    """A literal's typed value, or its text if it is ill-typed or no Python value holds it."""
    try:
        return _READERS.get(literal.datatype.value, str)(literal.value)
    except (ValueError, ArithmeticError, KeyError):
        return literal.value


def _parts(pattern: str | re.Pattern[str], text: str) -> tuple[str, ...]:
    match = re.fullmatch(pattern, text)
    if match is None:
        raise ValueError(text)
    return match.groups("0")


def _decimal(text: str) -> Decimal:
    return Decimal(_parts(r"([-+]?[\d.]+)", text)[0])


def _finite_float(text: str) -> float | str:
    return number if math.isfinite(number := float(text)) else text


def _duration(text: str) -> timedelta | Months:
    if _MONTHS.fullmatch(text):
        years, months = map(int, _parts(_MONTHS, text))
        return Months(12 * years + months)
    days, hours, minutes, seconds = map(float, _parts(_DAYS_AND_CLOCK, text))
    return timedelta(days=days, hours=hours, minutes=minutes, seconds=seconds)


# The store gives every subtype of xsd:integer as xsd:integer.
_READERS_BY_NAME: dict[str, Callable[[str], Value | float]] = {
    "integer": int,
    "decimal": _decimal,
    "double": _finite_float,
    "float": _finite_float,
    "boolean": {"true": True, "false": False}.__getitem__,
    "date": date.fromisoformat,
    "dateTime": datetime.fromisoformat,
    "time": time.fromisoformat,
    "gYear": lambda text: PartialDate(*map(int, _parts(r"(\d{4})", text))),
    "gYearMonth": lambda text: PartialDate(*map(int, _parts(r"(\d{4})-(\d\d)", text))),
    "gMonthDay": lambda text: PartialDate(None, *map(int, _parts(r"--(\d\d)-(\d\d)", text))),
    "duration": _duration,
    "dayTimeDuration": _duration,
    "yearMonthDuration": _duration,
    "anyURI": Url,
}
_READERS = {XSD.iri + name: reader for name, reader in _READERS_BY_NAME.items()}
