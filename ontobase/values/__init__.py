"""From text to typed values.

A reader gives every reading that a text allows. Which one holds is for the caller to settle, from the frame's range
and the conventions of the document.
"""

from collections.abc import Callable
from datetime import date, time, timedelta
from functools import lru_cache
from typing import Literal

from ontobase.values import amounts, dates, moments, numbers, texts, times
from ontobase.values.model import Amount, Months, PartialDate, Value
from ontobase.values.reading import Reading

ValueType = Literal[
    "text", "title", "person", "integer", "number", "money", "quantity",
    "year", "date", "time", "duration", "boolean", "phone", "email", "url",
]  # fmt: skip

_READERS: dict[str, Callable[[str], list[Reading]]] = {
    "text": texts.read_text,
    "title": texts.read_text,
    "person": texts.read_person,
    "integer": numbers.read_integer,
    "number": numbers.read_number,
    "money": amounts.read_money,
    "quantity": amounts.read_quantity,
    "year": dates.read_year,
    "date": dates.read_date,
    "datetime": moments.read_moment,
    "time": times.read_time,
    "duration": times.read_duration,
    "boolean": texts.read_boolean,
    "phone": texts.read_phone,
    "email": texts.read_email,
    "url": texts.read_url,
}

TEXT_TYPES = frozenset({"text", "title", "person"})
RANGE_EXAMPLES = dict.fromkeys(("integer", "number", "money", "quantity"), "1..500") | {
    "year": "1900..2030",
    "date": "1900..2030",
    "time": "08:00..20:00",
    "duration": "5 min..3 hours",
}
_MAX_TYPED_LENGTH = 2000
_SECONDS_IN_MONTH = 2_629_746


@lru_cache(maxsize=8192)
def read(kind: str, text: str) -> list[Reading]:
    """The readings of a whole text as one value of a type, the likeliest first."""
    return _READERS[kind](text) if kind in TEXT_TYPES or len(text) <= _MAX_TYPED_LENGTH else []


def in_context(kind: str, line: str, start: int, end: int) -> str:
    """The text of a span, with what it shares with the other end of its range."""
    if kind == "time":
        return times.with_half_of_day(line, start, end)
    return amounts.with_shared_unit(kind, line, start, end) if kind in ("money", "quantity") else line[start:end]


def magnitude(value: Value) -> float | None:
    """What a range compares: a number, a date's year, or seconds. None for a value that has no such thing."""
    if isinstance(value, Amount):
        return float(value.value)
    if isinstance(value, date | PartialDate):
        return value.year
    if isinstance(value, time):
        return value.hour * 3600 + value.minute * 60 + value.second
    if isinstance(value, timedelta):
        return value.total_seconds()
    if isinstance(value, Months):
        return value.count * _SECONDS_IN_MONTH
    return None if isinstance(value, str) else float(value)


def range_end(kind: str, text: str) -> float | None:
    """One end of a range as an ontology writes it."""
    if kind in ("time", "duration"):
        return next((magnitude(reading.value) for reading in read(kind, text)), None)
    try:
        return float(text)
    except ValueError:
        return None
