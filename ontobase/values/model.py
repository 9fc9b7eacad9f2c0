"""The values that records hold, and their ISO 8601 spellings."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import date, datetime, time, timedelta
from decimal import Decimal
from functools import lru_cache
from operator import methodcaller
from typing import Any, Self

Number = int | Decimal


@dataclass(frozen=True, slots=True)
class PartialDate:
    """A date of which only a part was written: a year, a month of a year, or a day of a month."""

    year: int | None
    month: int | None = None
    day: int | None = None

    def __str__(self) -> str:
        if self.year is None:
            return f"--{self.month:02}-{self.day:02}"
        return f"{self.year:04}-{self.month:02}" if self.month else f"{self.year:04}"


@dataclass(frozen=True, slots=True)
class Months:
    """A duration in months or years, which no `timedelta` can hold."""

    count: int

    def __str__(self) -> str:
        years, months = divmod(self.count, 12)
        return "P" + (f"{years}Y" if years else "") + (f"{months}M" if months or not years else "")


@dataclass(frozen=True, slots=True)
class Amount:
    """A sum of money or a quantity. `unit` is None where neither the text nor the ontology gives one."""

    value: Number
    unit: str | None


class Term(str):
    """The name of a lexicon entry that has an IRI."""

    iri: str

    def __new__(cls, name: str, iri: str) -> Self:
        term = super().__new__(cls, name)
        term.iri = iri
        return term

    def __reduce__(self) -> tuple[type[Self], tuple[str, str]]:
        return type(self), (str(self), self.iri)


class Url(str):
    """A web address, which RDF types as xsd:anyURI."""


Value = str | bool | Number | Amount | date | PartialDate | time | timedelta | Months


def spell(value: Value) -> str:
    """The canonical text of a value: plain digits for numbers, ISO 8601 for dates, times and durations."""
    return _SPELLERS.get(type(value), str)(value)


def speller(kind: type) -> Callable[[Any], str]:
    """What `spell` does to the values of one type."""
    return _SPELLERS.get(kind, str)


def _iso_duration(span: timedelta) -> str:
    minutes, seconds = divmod(span.seconds, 60)
    hours, minutes = divmod(minutes, 60)
    exact_seconds = Decimal(seconds * 1_000_000 + span.microseconds) / 1_000_000
    clock = "".join(f"{count}{unit}" for count, unit in ((hours, "H"), (minutes, "M"), (exact_seconds, "S")) if count)
    days = f"{span.days}D" if span.days else ""
    return f"P{days}T{clock}" if clock else f"P{days or 'T0S'}"


_SPELLERS: dict[type, Callable[[Any], str]] = {
    bool: ("false", "true").__getitem__,
    date: lru_cache(maxsize=8192)(date.isoformat),
    datetime: datetime.isoformat,
    Decimal: methodcaller("__format__", "f"),
    timedelta: _iso_duration,
    Amount: lambda amount: f"{spell(amount.value)} {amount.unit or ''}".rstrip(),
}
