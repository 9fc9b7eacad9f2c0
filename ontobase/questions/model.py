"""What a question asks for, between its words and its SPARQL."""

from __future__ import annotations

from dataclasses import dataclass, field
from decimal import Decimal
from typing import Any, NamedTuple

from ontobase.ontology.model import Class, Frame, Property
from ontobase.values import RANGE_EXAMPLES

NUMERIC = ("integer", "number", "money", "quantity", "duration", "count")
CALENDAR = ("year", "date")
TEMPORAL = (*CALENDAR, "time")
PERIODS = {"by year": 4, "by month": 7}
"""The kinds that group dates, and how many characters of a date each keeps."""
TEXTUAL = ("text", "title", "person", "email", "url")


@dataclass(frozen=True)
class Field:
    """A property at any depth."""

    path: tuple[Property, ...]
    kind: str
    """Its frame's type; or `nested`; or `count` for how many values it has; or `by year` or `by month` of a date."""

    @property
    def name(self) -> str:
        return ".".join(prop.name for prop in self.path)

    @property
    def prop(self) -> Property:
        return self.path[-1]

    @property
    def frame(self) -> Frame:
        return self.prop.frame

    @property
    def many(self) -> bool:
        return self.kind != "count" and any(prop.count.many for prop in self.path)

    @property
    def required(self) -> bool:
        return all(prop.count.least for prop in self.path)

    @property
    def is_ordered(self) -> bool:
        return self.kind in RANGE_EXAMPLES or self.kind == "count"

    @property
    def has_unit(self) -> bool:
        return self.kind in ("money", "quantity")

    def counted(self) -> Field:
        return Field(self.path, "count")


class Bound(NamedTuple):
    """A comparison; or `in` some values, `has` one of some phrases, ends in `digits`, is in a `month`, is `some`."""

    operator: str
    value: Any


@dataclass(frozen=True)
class Test:
    """A field has a value that keeps all the bounds, in one of the units if there are any. No unit is ""."""

    field: Field
    bounds: tuple[Bound, ...] = ()
    units: tuple[str, ...] = ()


@dataclass(frozen=True)
class IsA:
    cls: Class


@dataclass(frozen=True)
class Not:
    part: Condition


@dataclass(frozen=True)
class AnyOf:
    parts: tuple[Condition, ...]


@dataclass(frozen=True)
class AllOf:
    parts: tuple[Condition, ...]


Condition = Test | IsA | Not | AnyOf | AllOf


def any_of(*parts: Condition) -> Condition:
    flat = tuple(inner for part in parts for inner in (part.parts if isinstance(part, AnyOf) else (part,)))
    return flat[0] if len(flat) == 1 else AnyOf(flat)


def all_of(*parts: Condition) -> Condition:
    flat = tuple(inner for part in parts for inner in (part.parts if isinstance(part, AllOf) else (part,)))
    return flat[0] if len(flat) == 1 else AllOf(flat)


def tests_in(condition: Condition) -> list[Test]:
    if isinstance(condition, Test | IsA):
        return [condition] if isinstance(condition, Test) else []
    parts = (condition.part,) if isinstance(condition, Not) else condition.parts
    return [test for part in parts for test in tests_in(part)]


class Measure(NamedTuple):
    """`function` is `count`, `average`, `sum`, `min` or `max`. A count with no field is of the things themselves."""

    function: str
    field: Field | None = None


class Order(NamedTuple):
    key: Field | Measure
    descending: bool


class Scale(NamedTuple):
    """How the amounts of a field become comparable: in `unit`, by a factor and an offset for each other unit."""

    unit: str | None
    factors: dict[str, tuple[Decimal, Decimal]]
    per_unit: bool = False
    """Whether they cannot be, so that each currency has an answer of its own."""


@dataclass
class Request:
    cls: Class
    condition: Condition = AllOf(())
    columns: list[Field] = field(default_factory=list)
    measures: list[Measure] = field(default_factory=list)
    groups: list[Field] = field(default_factory=list)
    orders: list[Order] = field(default_factory=list)
    best: bool = False
    """Whether only those are wanted that the first order puts first, however many are level."""
    limit: int | None = None
    offset: int = 0
    scales: dict[Field, Scale] = field(default_factory=dict)
    identities: dict[Field, list[Field]] = field(default_factory=dict)
    """For the nested records that are counted or grouped by, the fields that tell one from another."""
    notes: list[str] = field(default_factory=list)
    """What was assumed."""
