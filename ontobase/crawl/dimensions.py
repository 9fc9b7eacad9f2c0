"""The ways in which a form can narrow a query: by a choice, by halving a range, or by a word."""

import dataclasses
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from datetime import date
from itertools import combinations, permutations
from statistics import median_low
from urllib.parse import unquote

from ontobase.crawl.addresses import lasting, parameters, path_of
from ontobase.crawl.forms import Choice, Field, Form, Values
from ontobase.crawl.page import attribute
from ontobase.crawl.results import Row
from ontobase.crawl.wording import has, is_named, members, plain, word
from ontobase.errors import UsageError
from ontobase.recognize.targets import Target

_WORD = re.compile(r"[^\W\d_]{3,}")
_MOST_NUMBERS = 300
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
        low, high = (_magnitude(query[name][0]) if name in query else None for name in names)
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
        return sorted((size, text) for text in texts if (size := _magnitude(text)) is not None)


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
    def dependent(self) -> list[Choices]:
        return [one for one in (*self.required, *self.optional) if isinstance(one, Choices) and one.is_dependent]

    @property
    def combinations(self) -> int:
        count = 1
        for one in (*self.required, *self.optional):
            count *= (
                len(one.values) + (len(one.values) == 1 and one in self.optional) if isinstance(one, Choices) else 1
            )
        return count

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
            values, way = _closed_values(own), known.get(own.name)
            if way is None and values and own.name not in (*self.base, *self.settled):
                self.optional.append(way := Choices(own, []))
                self.base[own.name] = ()
            if isinstance(way, Choices) and values:
                way.is_dependent |= not set(values) <= {one.value for one in way.field.choices if way.values}
                if own.name not in query:
                    way.offered[frozenset(query.items())] = values


def space_of(form: Form, targets: Sequence[Target], given: Values) -> Space:
    """What the caller gives, or the starting address states, stays as it is."""
    space, fields = Space(), form.fields()
    fixed = _fixed(form, fields, given)
    fields_left = [one for one in fields if one.name not in fixed]
    for one in fields:
        if len(fixed.get(one.name, ())) > 1:
            space.required.append(Choices(one, list(fixed.pop(one.name)), is_given=True))
    space.base |= fixed
    for lower, upper in list(_pairs(fields_left)):
        fields_left = [one for one in fields_left if one is not lower and one is not upper]
        space.optional.append(Bounds(lower, upper, target_of(lower, targets)))
        space.base |= {lower.name: _widest(lower, 0), upper.name: _widest(upper, -1)}
    for one in fields_left:
        if one.choices:
            _add_choices(space, one, bool(target_of(one, targets)))
        elif one.is_typed and not is_setting(one):
            (space.required if one.is_required else space.optional).append(_words(form, one, targets))
            space.base[one.name] = ("",)
    space.settled = {one.name for one in fields if _closed_values(one)}
    _tie_lists(space)
    return space


def _tie_lists(space: Space) -> None:
    lists = [one for one in (*space.required, *space.optional) if isinstance(one, Choices)]
    for parent, child in permutations(lists, 2):
        _tie(parent, child)
    space.required.sort(key=lambda one: isinstance(one, Choices) and bool(one.offered))


def _tie(parent: Choices, child: Choices) -> None:
    """A list may have the choices for all of another's, each marked with its own, for a script to hide the rest."""
    names = {one.value: {plain(one.value), plain(one.label)} for one in parent.field.choices}
    marked: dict[str, list[str]] = {}
    for choice in (one for one in child.field.choices if one.value in child.values):
        if not (owners := [value for value in parent.values if names.get(value, set()) & choice.marks]):
            return
        for value in owners:
            marked.setdefault(value, []).append(choice.value)
    if len(marked) > 1 and any(len(own) > 1 for own in marked.values()):
        child.offered |= {frozenset({(parent.field.name, (value,))}): own for value, own in marked.items()}


def target_of(field: Field, targets: Sequence[Target]) -> Target | None:
    """The property that a field's label or name names."""
    said = f" {' '.join(one.removesuffix('s') for one in field.words.split())} "
    for keywords in (False, True):
        for target in targets:
            names = target.frame.keywords if keywords else [target.name.rpartition(".")[2]]
            if any(f" {' '.join(one.removesuffix('s') for one in plain(name).split())} " in said for name in names):
                return target
    return None


def is_setting(field: Field) -> bool:
    """Whether it says how results are shown, and not which."""
    return has(field.words, "ordering", "page size", "display") or is_named(field.name, "page numbers", "offsets")


def spread(values: Sequence[str]) -> list[str]:
    """The last, the first and the middle come first, so that a few already tell of all."""
    return list(dict.fromkeys([*values[-1:], *values[:1], *values[len(values) // 2 :][:1], *values]))


def _fixed(form: Form, fields: list[Field], given: Values) -> dict[str, tuple[str, ...]]:
    fixed = _of_the_address(form, fields)
    for name, values in given.items():
        named = next((one for one in fields if one.name == name), None)
        named = named or next((one for one in fields if plain(name) in (plain(one.label), plain(one.name))), None)
        if named is None and name not in (one.name for one in form.controls):
            raise UsageError(f"the form has no field {name!r}; it has {', '.join(one.name for one in fields)}")
        earlier = fields[: fields.index(named)] if named else []
        may_depend = any(one.kind == "select" and one.name in fixed for one in earlier)
        fixed[named.name if named else name] = tuple(_value(named, one, may_depend) if named else one for one in values)
    return fixed


def _of_the_address(form: Form, fields: list[Field]) -> dict[str, tuple[str, ...]]:
    """A filter in the starting address is one that the caller wants, under whatever name the form has it."""
    stated = [(name, value) for name, value in parameters(lasting(form.page.url)) if value]
    words = f" {plain(unquote(path_of(form.page.url)), *(value for _, value in stated))} "
    fixed: dict[str, tuple[str, ...]] = {}
    for one in (one for one in fields if not is_setting(one)):
        choices = [choice.value for choice in one.choices if not _is_open(choice, one)]
        values = tuple(value for name, value in stated if name == one.name and (value in choices or not one.choices))
        shown = [
            plain(text)
            for choice in one.choices
            if choice.value in one.default and choice.value in choices
            for text in (choice.label, choice.value)
        ]
        is_stated = any(
            f" {text} " in words for text in shown or map(plain, one.default * one.is_typed) if len(text) > 2
        )
        fixed |= {one.name: values or one.default} if values or is_stated else {}
    return fixed


def presets_a_filter(form: Form) -> bool:
    """Whether it comes with a choice made that the caller did not ask for, such as this year."""
    stated = [
        name
        for name, value in parameters(lasting(form.page.url))
        if value and not is_named(name, "page numbers", "page size", "ordering", "tracking")
    ]
    fields = [one for one in form.fields() if len(one.choices) > 1 and not is_setting(one)]
    fixed = _of_the_address(form, fields)
    return not stated and any(one.default not in (_neutral(one), ()) and one.name not in fixed for one in fields)


def _value(field: Field, text: str, may_depend: bool) -> str:
    """A list that may depend on an earlier choice can have more than the form shows at first."""
    if not _closed_values(field) or any(one.value == text for one in field.choices):
        return text
    found = (one.value for one in field.choices if text.casefold() in (one.label.casefold(), one.value.casefold()))
    if (value := next(found, text if may_depend else None)) is None:
        choices = ", ".join(one.label or one.value for one in field.choices[:30])
        raise UsageError(f"the field {field.name!r} has no choice {text!r}; it has {choices}")
    return value


def _add_choices(space: Space, field: Field, names_a_property: bool) -> None:
    values = _closed_values(field)
    is_numbers = bool(values) and all(one.isdecimal() and len(one) < 9 for one in values)
    if is_numbers and (has(field.words, "page size") or has(field.words, "fetching", "things") > names_a_property):
        space.base[field.name] = (max(values, key=int),)
    elif has(field.words, "ordering") and (not names_a_property or not has(plain(field.label), "order")):
        space.orders.append(Choices(field, [one for one in values if (one,) != field.default]))
    elif field.kind == "checkbox" and len(values) == 1 and has(field.words, "including"):
        space.base[field.name] = (values[0],)
    elif values and not is_named(field.name, "page numbers") and not (_is_display(field) > names_a_property):
        neutral = _neutral(field)
        (space.required if neutral is None else space.optional).append(Choices(field, values))
        space.base |= {} if neutral is None else {field.name: neutral}


def _closed_values(field: Field) -> list[str]:
    return list(dict.fromkeys(one.value for one in field.choices if not _is_open(one, field)))


def _is_display(field: Field) -> bool:
    return has(field.words, "display") and any(has(plain(one.label, one.value), "displays") for one in field.choices)


def _is_open(choice: Choice, field: Field) -> bool:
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


def _neutral(field: Field) -> tuple[str, ...] | None:
    """The values that leave out no record, if there are any."""
    opens = [one for one in field.choices if _is_open(one, field)]
    if every := next((one for one in opens if has(plain(one.label, one.value), "any")), None):
        return None if field.is_required and not every.value else (every.value,)
    if field.kind in ("checkbox", "multiple"):
        is_all = field.is_required or 1 < len(field.choices) == len(field.default)
        return tuple(one.value for one in field.choices) if is_all else ()
    if field.is_required:
        return None
    return (opens[0].value,) if opens else None if field.default else ()


def _pairs(fields: Sequence[Field]) -> Iterator[tuple[Field, Field]]:
    def stems(one: Field, group: str) -> set[str]:
        name = re.sub(r"^(min|max)|(min|max|from|to)$", r" \g<0> ", plain(one.name))
        return {word(group).sub("", text).strip() for text in (name, plain(one.label)) if has(text, group)}

    taken: set[str] = set()
    for lower, upper in combinations([one for one in fields if one.kind in ("text", "number", "date", "select")], 2):
        is_ordered = all(sum(_magnitude(one.value) is None for one in own.choices) < 2 for own in (lower, upper))
        is_pair = stems(lower, "lower bounds") & stems(upper, "upper bounds") and lower.kind == upper.kind
        if is_pair and is_ordered and taken.isdisjoint((lower.name, upper.name)):
            taken |= {lower.name, upper.name}
            yield lower, upper


def _widest(field: Field, end: int) -> tuple[str, ...]:
    if not field.choices:
        limit = field.attributes.get("max" if end else "min")
        return (limit,) if limit and field.is_required else field.default if field.is_required else ("",)
    steps = sorted((size, one.value) for one in field.choices if (size := _magnitude(one.value)) is not None)
    neutral = _neutral(field)
    return neutral if neutral is not None else (steps[end][1],) if steps else field.default


def _magnitude(text: str) -> float | None:
    if re.fullmatch(r"-?\d{1,15}(\.\d+)?", text):
        return float(text)
    try:
        return date.fromisoformat(text).toordinal()
    except ValueError:
        return None


def _words(form: Form, field: Field, targets: Sequence[Target]) -> Words:
    """A box that names no property takes the words of any, and those of the required ones first."""
    target = target_of(field, targets)
    if target and has(field.words, "searching") and not target.frame.lexicon:
        target = None
    offered = form.page.by_id.get(field.attributes.get("list") or "\0")
    lexicons = [[attribute(one, "value") or one.text() for one in offered.css("option")]] if offered else []
    is_general = has(field.words, "searching") or field.is_required or sum(one.is_typed for one in form.fields()) == 1
    sources = [target] if target else sorted(targets, key=lambda one: not one.required) if is_general else []
    lexicons += [[entry.name for entry in one.frame.lexicon] for one in sources]
    lexicons += [[name for entry in one.frame.lexicon for name in entry.synonyms] for one in sources if target]
    lexicons += [_numbers(field, target)]
    lexicons.insert(
        len(lexicons) if target or has(field.words, "searching") else 0, [one for one in field.default if one]
    )
    lexicons = [one for one in lexicons if one]
    return Words(field, lexicons, target)


def _numbers(field: Field, target: Target | None) -> list[str]:
    low, high = (_magnitude(field.attributes.get(name) or "") for name in ("min", "max"))
    if (low is None or high is None) and target and target.frame.range and target.frame.type in ("year", "integer"):
        low, high = target.frame.range.low, target.frame.range.high
    if low is None or high is None or not high - low < _MOST_NUMBERS:
        return []
    return list(map(str, range(int(high), int(low) - 1, -1)))


def common_fragments() -> list[str]:
    return members("common fragments")
