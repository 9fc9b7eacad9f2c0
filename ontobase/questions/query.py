"""A generated query, and the parts that lists and summaries both need."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import NamedTuple

from ontobase.questions.model import PERIODS, Field, Request
from ontobase.questions.patterns import Group, block
from ontobase.questions.terms import Terms

_BETWEEN_VALUES = r', "\t", '


@dataclass
class Column:
    """Where a key of the answer's rows comes from. The variable of one with `parts` is a nested record."""

    name: str
    variable: str
    many: bool = False
    parts: list[Column] = field(default_factory=list)
    is_amount: bool = False
    """Whether its parts are a value and a unit."""


class Query(NamedTuple):
    sparql: str
    columns: list[Column]
    lists_things: bool
    is_sorted: bool = True


def comparable(group: Group, key: Field, request: Request, terms: Terms, *, optional: bool) -> str:
    """An expression for a field's value that compares rightly with its other values."""
    binding = group.bind(key, optional=optional)
    value = binding.value
    if key in request.identities:
        texts = (f'COALESCE(STR({group.bind(one, optional=True).value}), "")' for one in request.identities[key])
        return f"IF(BOUND({value}), CONCAT({_BETWEEN_VALUES.join(texts)}), ?_none)"
    if key.kind in PERIODS:
        length = PERIODS[key.kind]
        return f'IF(REGEX(STR({value}), "^[0-9].{{{length - 1}}}"), SUBSTR(STR({value}), 1, {length}), ?_none)'
    if key.kind == "date":  # Dates of different grains compare only as text, and one with no year not at all.
        return f'IF(STR({value}) >= "0", STR({value}), ?_none)'
    scale = request.scales.get(key)
    for unit, (factor, offset) in scale.factors.items() if scale else ():
        converted = f"{binding.value} * {factor:f}" + (f" + {offset:f}" if offset else "")
        value = f'IF(COALESCE({group.unit(key, binding)}, "") = {terms.value(unit)}, {converted}, {value})'
    return value


def is_per_unit(key: Field | None, request: Request) -> bool:
    return key in request.scales and request.scales[key].per_unit


def best(rows: list[str], key: str, descending: bool, parts: list[str]) -> list[str]:
    """The patterns for all rows of a query that are level with the first, within each part."""
    head = " ".join([*parts, f"({'MAX' if descending else 'MIN'}({key}) AS ?_best)"])
    extreme = [*block([*block(rows), f"FILTER(BOUND({key}))"], f"SELECT {head} "), *clause("GROUP BY", parts)]
    return [*block(extreme), *block(rows), f"FILTER({key} = ?_best)"]


def clause(opening: str, terms: list[str]) -> list[str]:
    return [" ".join([opening, *terms])] if terms else []


def directed(key: str, descending: bool) -> str:
    return f"DESC({key})" if descending else key


def cut(request: Request) -> list[str]:
    offset = f" OFFSET {request.offset}" if request.offset else ""
    return [f"LIMIT {request.limit}{offset}"] if request.limit else []
