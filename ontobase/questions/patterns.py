"""Conditions as SPARQL graph patterns."""

from __future__ import annotations

import re
from collections import Counter
from datetime import date, timedelta
from typing import NamedTuple

from ontobase.ontology.model import Class, Property
from ontobase.output.vocabulary import RDF
from ontobase.questions.model import AllOf, AnyOf, Bound, Condition, Field, IsA, Not, Test
from ontobase.questions.terms import Terms, whole_words
from ontobase.values.model import PartialDate, Url

THING = "?thing"


class Variables:
    """Gives each variable of a query a name of its own."""

    def __init__(self) -> None:
        self._taken = {THING}

    def new(self, name: str) -> str:
        stem = "?" + (re.sub(r"[^A-Za-z\d]+", "_", name).strip("_") or "value")
        free = next(
            one
            for number in range(1, len(self._taken) + 2)
            if (one := stem + f"_{number}" * (number > 1)) not in self._taken
        )
        self._taken.add(free)
        return free


class Binding(NamedTuple):
    owner: str
    """The node that has the value, and its unit."""
    value: str


def block(lines: list[str], opening: str = "") -> list[str]:
    if len(lines) == 1:
        return [f"{opening}{{ {lines[0].removesuffix(' .')} }}"]
    return [f"{opening}{{", *(f"  {line}" for line in lines), "}"]


def union(branches: list[list[str]]) -> list[str]:
    if len(branches) == 1:
        return branches[0]
    return [line for index, branch in enumerate(branches) for line in block(branch, "UNION " * bool(index))]


class Group:
    """One group of patterns about a thing. Conditions on different fields of a nested record are on the same record."""

    def __init__(self, cls: Class, terms: Terms, variables: Variables) -> None:
        self._cls, self._terms, self._variables = cls, terms, variables
        self._first: list[str] = []
        """Patterns with a known object, with which the engine does best to start."""
        self._lines: list[str] = []
        self._last: list[str] = []
        self._nodes: dict[tuple[tuple[Property, ...], int], str] = {}
        self._bindings: dict[Field, Binding] = {}
        self._units: dict[Binding, str] = {}
        self._uses: Counter[Field] = Counter()

    def lines(self, typed: bool = True) -> list[str]:
        kind = [f"{THING} a {self._terms.iri(self._cls.iri)} ."] if typed or not (self._first or self._lines) else []
        return [*self._first, *kind, *self._lines, *self._last]

    def named(self, expression: str, variable: str) -> str:
        self._last.append(f"BIND({expression} AS {variable})")
        return variable

    def require(self, condition: Condition) -> Group:
        match condition:
            case AllOf(parts):
                for part in parts:
                    self.require(part)
            case IsA(cls):
                self._first.append(f"{THING} a {self._terms.iri(cls.iri)} .")
            case Not(part):
                self._last += block(self._inner(part), "MINUS ")
            case Test():
                self._test([condition])
            case AnyOf(parts):
                tests = [part for part in parts if isinstance(part, Test)]
                if len(tests) == len(parts) and len({test.field for test in tests}) == 1:
                    self._test(tests)
                else:
                    self._lines += union([self._inner(part) for part in parts])
        return self

    def _inner(self, condition: Condition) -> list[str]:
        return Group(self._cls, self._terms, self._variables).require(condition).lines(typed=False)

    def _test(self, tests: list[Test]) -> None:
        """One value of a field must pass one of the tests."""
        field = tests[0].field
        listed = [value for test in tests for operator, values in test.bounds if operator == "in" for value in values]
        is_listed = all(test.bounds and test.bounds[0].operator == "in" for test in tests)
        terms = list(dict.fromkeys(self._terms.value(Url(one) if field.kind == "url" else one) for one in listed))
        if is_listed and len(terms) == 1:
            self._first.append(f"{self._owner(field, self._lines)} {self._terms.iri(field.prop.iri)} {terms[0]} .")
            self._uses[field] += 1
            return
        binding = self.bind(field, fresh=field.many)
        if is_listed:
            self._last.append(f"FILTER({binding.value} IN ({', '.join(terms)}))")
        elif all(options := [" && ".join(self._checks(test, binding)) for test in tests]):
            self._last.append(f"FILTER({' || '.join(options)})")

    def bind(self, field: Field, *, optional: bool = False, fresh: bool = False) -> Binding:
        """Give a field's value a variable."""
        if field in self._bindings and not fresh:
            return self._bindings[field]
        lines: list[str] = []
        self._uses[field] *= fresh
        binding = self._bindings[field] = (
            self._counted(field, lines) if field.kind == "count" else self._bound(field, lines)
        )
        self._uses[field] += 1
        lines = [line for line in lines if line not in self._lines]
        if optional and field.kind != "count":
            self._last += block(lines, "OPTIONAL ")
        else:
            self._lines += lines
        return binding

    def _bound(self, field: Field, lines: list[str]) -> Binding:
        if field.kind == "nested":
            node = self._node(field.path, self._uses[field], lines)
            return Binding(node, node)
        owner, value, link = self._owner(field, lines), self._variables.new(field.name), self._terms.iri(field.prop.iri)
        if field.has_unit and not field.prop.unit_beside:
            lines.append(f"{owner} {link} {(owner := self._variables.new(f'{field.name}_amount'))} .")
            link = self._terms.iri(RDF["value"].value)
        lines.append(f"{owner} {link} {value} .")
        return Binding(owner, value)

    def _counted(self, field: Field, lines: list[str]) -> Binding:
        each, count = self._variables.new(field.name), self._variables.new(f"{field.name}_count")
        path = "/".join(self._terms.iri(prop.iri) for prop in field.path)
        inner = f"{THING} a {self._terms.iri(self._cls.iri)} OPTIONAL {{ {THING} {path} {each} }}"
        lines.append(f"{{ SELECT {THING} (COUNT({each}) AS {count}) {{ {inner} }} GROUP BY {THING} }}")
        return Binding(THING, count)

    def _owner(self, field: Field, lines: list[str]) -> str:
        return self._node(field.path[:-1], self._uses[field], lines)

    def _node(self, path: tuple[Property, ...], use: int, lines: list[str]) -> str:
        """A second condition on one field is on another record: "a son and a daughter"."""
        key = path, use if any(prop.count.many for prop in path) else 0
        if not path:
            return THING
        owner = self._node(path[:-1], use, lines)
        if key not in self._nodes:
            self._nodes[key] = self._variables.new(path[-1].name)
        # Each OPTIONAL repeats the link. Without it, a thing that has no such record would be given everyone's.
        if (link := f"{owner} {self._terms.iri(path[-1].iri)} {self._nodes[key]} .") not in lines:
            lines.append(link)
        return self._nodes[key]

    def unit(self, field: Field, binding: Binding) -> str:
        if binding not in self._units:
            self._units[binding] = unit = self._variables.new(f"{field.name}_unit")
            self._last.append(f"OPTIONAL {{ {binding.owner} {self._terms.unit_of(field.prop)} {unit} }}")
        return self._units[binding]

    def _checks(self, test: Test, binding: Binding) -> list[str]:
        checks = [self._check(test.field, bound, binding.value) for bound in test.bounds]
        if test.units:
            units = ", ".join(map(self._terms.value, test.units))
            checks.append(f'COALESCE({self.unit(test.field, binding)}, "") IN ({units})')
        return checks

    def _check(self, field: Field, bound: Bound, variable: str) -> str:
        (operator, value), write, text = bound, self._terms.value, f"STR({variable})"
        match operator:
            case "in":
                return f"{text} IN ({', '.join(write(getattr(one, 'iri', one) + '') for one in value)})"
            case "some":
                return f"{variable} > 0"
            case "has":
                return f'REGEX({text}, {write(whole_words(value))}, "i")'
            case "digits":
                return f'STRENDS(REPLACE({text}, "[^0-9]", ""), {write(value)})'
            case "month":
                return f'REGEX({text}, "^([0-9]{{4}}|-)-{value:02}")'
        return _dated(text, operator, value) if field.kind == "date" else f"{variable} {operator} {write(value)}"


def _dated(text: str, operator: str, day: date | PartialDate) -> str:
    """Dates of any grain compare as ISO text. A year or a month passes only if all its days do."""
    if day.year is None:
        return f'REGEX({text}, "^([0-9]{{4}}|-){str(day)[1:]}")'
    if operator == "=":
        return f'STRSTARTS({text}, "{day}")'
    edge = re.sub("(-01)+$", "", str(day) if operator in ("<", ">=") else _next(day))
    if operator in (">", ">="):
        return f'{text} >= "{edge}"'
    return f'{text} >= "0" && {text} < "{edge}"' + (f' && !STRSTARTS("{edge}", {text})' if "-" in edge else "")


def _next(day: date | PartialDate) -> str:
    """The day, month or year after. After the last that there is comes a text that sorts behind all dates."""
    if str(day) in ("9999", "9999-12", "9999-12-31"):
        return ":"
    if isinstance(day, date):
        return str(day + timedelta(days=1))
    assert day.year
    return str(PartialDate(day.year, day.month + 1) if day.month and day.month < 12 else PartialDate(day.year + 1))
