"""The ways in which a form can narrow a query: by a choice, by halving a range, or by a word."""

import dataclasses
import math
import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from datetime import date
from statistics import median_low

from ontobase.crawl.forms import Choice, Field, Form, Values
from ontobase.crawl.results import Row
from ontobase.crawl.wording import has, is_named, plain, word
from ontobase.recognize.targets import Target

_WORD = re.compile(r"[^\W\d_]{3,}")
_MOST_ORDERS = 25
_FEW_PARTS = 4
_NO_VALUES = ("", "0", "-1", "*", "%")


@dataclass(eq=False)
class Choices:
    field: Field
    values: list[str]
    is_given: bool = False
    """Whether the caller named the values."""
    offered: dict[frozenset[object], list[str]] = dataclasses.field(default_factory=dict)
    """The values that the form has once a query is made, by its items."""
    is_dependent: bool = False
    """Whether the site has been seen to put in other values for another field's choice."""

    def under(self, query: Values) -> list[str]:
        items = frozenset(query.items())
        key = items if items in self.offered else max(filter(items.issuperset, self.offered), key=len, default=None)
        return self.values if key is None or self.is_given else self.offered[key]

    def narrower(self, query: Values, rows: Sequence[Row]) -> list[Values]:
        name = self.field.name
        return [] if name in query else [{**query, name: (one,)} for one in spread(self.under(query))]

    @property
    def is_partition(self) -> bool:
        """Whether each record is likely to fall under some value."""
        return len(self.values) > 1 or self.is_dependent


@dataclass(eq=False)
class Bounds:
    """Two fields for the ends of a range. Both halves hold the middle, so that no fraction falls between them."""

    field: Field
    upper: Field
    target: Target | None
    is_partition = True

    def narrower(self, query: Values, rows: Sequence[Row]) -> list[Values]:
        names = self.field.name, self.upper.name
        low, high = (magnitude(query[name][0]) if name in query else None for name in names)
        steps = self._steps(rows)
        inside = [one for one in steps if (low is None or one[0] > low) and (high is None or one[0] < high)]
        if inside:
            return [{**query, name: (median_low(inside)[1],)} for name in reversed(names)]
        if low is None or high is None or low == high:
            return []
        return [{**query, **dict.fromkeys(names, query[name])} for name in names]

    def _steps(self, rows: Sequence[Row]) -> list[tuple[float, str]]:
        if self.field.choices:
            texts = list({one.value for one in self.field.choices} & {one.value for one in self.upper.choices})
        else:
            found = (value for row in rows for value in row.values.get(self.target.name if self.target else "", ()))
            texts = [text.split()[0].partition(".")[0] for text in found if text.strip()]
        return sorted((size, text) for text in texts if (size := magnitude(text)) is not None)


@dataclass(eq=False)
class Words:
    """A box to type in."""

    field: Field
    lexicons: list[list[str]]
    target: Target | None
    """The property that its label names."""

    @property
    def values(self) -> list[str]:
        return list(dict.fromkeys(one for lexicon in self.lexicons for one in lexicon))

    @property
    def is_partition(self) -> bool:
        return bool(self.target and self.lexicons)

    def narrower(self, query: Values, rows: Sequence[Row]) -> list[Values]:
        words = self.learnt(rows) or self.values
        return [] if self.field.name in query else [{**query, self.field.name: (one,)} for one in words]

    def learnt(self, rows: Iterable[Row]) -> list[str]:
        """The words of the records found so far, the commonest first."""
        counts = Counter[str]()
        for row in rows:
            values = row.values
            texts = values.get(self.target.name, ()) if self.target else [one for own in values.values() for one in own]
            counts.update(dict.fromkeys((one for text in texts for one in _WORD.findall(text)), 1))
        return [one for one, _ in counts.most_common()]


Dimension = Choices | Bounds | Words


@dataclass
class Space:
    """All the queries that a form can be asked."""

    base: dict[str, tuple[str, ...]] = field(default_factory=dict)
    """The broadest values of the fields."""
    required: list[Choices | Words] = field(default_factory=list)
    optional: list[Dimension] = field(default_factory=list)
    orders: list[Choices] = field(default_factory=list)
    settled: set[str] = field(default_factory=set)
    """The names of the fields that the first form had anything to choose from in."""

    @property
    def defaults(self) -> Values:
        return {one.field.name: one.field.default for one in self.required}

    @property
    def choices(self) -> list[Choices]:
        return [one for one in (*self.required, *self.optional) if isinstance(one, Choices)]

    @property
    def dependent(self) -> list[Choices]:
        return [one for one in self.choices if one.is_dependent]

    @property
    def combinations(self) -> int:
        return math.prod(len(one.values) + (len(one.values) == 1 and one in self.optional) for one in self.choices)

    def ways(self, query: Values, rows: Sequence[Row]) -> list[Dimension]:
        """The fields that can narrow a query, those with few choices first. Words upon words would go on for ever."""

        def rank(way: Dimension) -> tuple[bool, bool, bool, int]:
            parts = len(way.under(query)) if isinstance(way, Choices) else 2
            return isinstance(way, Words), not way.is_partition, parts < _FEW_PARTS, abs(parts - _FEW_PARTS)

        has_words = any(isinstance(one, Words) and one.field.name in query for one in self.optional)
        ways = (one for one in self.optional if not (has_words and isinstance(one, Words)))
        return sorted((one for one in ways if one.narrower(query, rows)), key=rank)

    def reordered(self, query: Values) -> list[Values]:
        queries = [query]
        for order in self.orders:
            queries += [other for one in queries for other in order.narrower(one, [])]
        return queries[1:_MOST_ORDERS]

    def learn(self, query: Values, form: Form) -> None:
        """From the form on a query's page, where a list of models may have been filled for the make."""
        known = {one.field.name: one for one in (*self.required, *self.optional)}
        for own in (one for one in form.fields() if one.kind == "select" and not is_setting(one)):
            values, way = closed_values(own), known.get(own.name)
            if way is None and values and own.name not in (*self.base, *self.settled):
                self.optional.append(way := Choices(own, []))
                self.base[own.name] = ()
            if isinstance(way, Choices) and values:
                way.is_dependent |= not set(values) <= {one.value for one in way.field.choices if way.values}
                if own.name not in query:
                    way.offered[frozenset(query.items())] = values


def is_setting(field: Field) -> bool:
    """Whether it says how results are shown, and not which."""
    return has(field.words, "ordering", "page size", "display") or is_named(field.name, "page numbers", "offsets")


def spread(values: Sequence[str]) -> list[str]:
    """The last, the first and the middle come first, so that a few already tell of all."""
    return list(dict.fromkeys([*values[-1:], *values[:1], *values[len(values) // 2 :][:1], *values]))


def closed_values(field: Field) -> list[str]:
    return list(dict.fromkeys(one.value for one in field.choices if not is_open(one, field)))


def is_open(choice: Choice, field: Field) -> bool:
    """Whether it stands for all or for none. "All Saints" is a choice like any other."""
    label = plain(choice.label)
    if not choice.value or word("any").fullmatch(label) or word("any").fullmatch(choice.value.lower()):
        return True
    is_worded = bool(word("any", "prompts").match(label)) or not label
    is_first = choice is field.choices[0] and field.kind != "checkbox"
    return (
        is_first
        and is_worded
        and (
            choice.value in _NO_VALUES
            or has(label, "prompts")
            or (label.split()[-1:] != [] and label.split()[-1][:4] in field.words)
        )
    )


def magnitude(text: str) -> float | None:
    if re.fullmatch(r"-?\d{1,15}(\.\d+)?", text):
        return float(text)
    try:
        return date.fromisoformat(text).toordinal()
    except ValueError:
        return None
