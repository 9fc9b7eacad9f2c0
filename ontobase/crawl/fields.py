"""From a form's fields, the ontology and what the caller gives, to the queries that can be asked."""

import re
from collections.abc import Iterator, Sequence
from itertools import combinations, permutations
from urllib.parse import unquote

from ontobase.crawl.addresses import lasting, parameters, path_of
from ontobase.crawl.dimensions import Bounds, Choices, Space, Words, closed_values, is_open, is_setting, magnitude
from ontobase.crawl.forms import Field, Form, Values
from ontobase.crawl.page import attribute
from ontobase.crawl.wording import has, is_named, plain, word
from ontobase.errors import UsageError
from ontobase.recognize.targets import Target

_MOST_NUMBERS = 300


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
    space.settled = {one.name for one in fields if closed_values(one)}
    _tie_lists(space)
    return space


def _tie_lists(space: Space) -> None:
    for parent, child in permutations(space.choices, 2):
        _tie(parent, child)
    space.required.sort(key=lambda one: isinstance(one, Choices) and bool(one.offered))


def _tie(parent: Choices, child: Choices) -> None:
    """A list may have the choices for all of another's, each marked with its own, for a script to hide the rest."""
    names = {one.value: {plain(one.value), plain(one.label)} for one in parent.field.choices}
    marked: dict[str, list[str]] = {}
    for choice in (one for one in child.field.choices if one.value in child.values):
        # A number may as well be a count, unless its attribute is named after the other list.
        marks = {text for name, text in choice.marks if not text.isdecimal() or not name or _names(name, parent)}
        if not (owners := [value for value in parent.values if names.get(value, set()) & marks]):
            return
        for value in owners:
            marked.setdefault(value, []).append(choice.value)
    if len(marked) > 1 and any(len(own) > 1 for own in marked.values()):
        child.offered |= {frozenset({(parent.field.name, (value,))}): own for value, own in marked.items()}


def _names(attribute_name: str, way: Choices) -> bool:
    return not set(attribute_name.split()).isdisjoint(set(way.field.words.split()) - {"id"})


def target_of(field: Field, targets: Sequence[Target]) -> Target | None:
    """The property that a field's label or name names."""
    said = f" {' '.join(one.removesuffix('s') for one in field.words.split())} "
    for keywords in (False, True):
        for target in targets:
            names = target.frame.keywords if keywords else [target.name.rpartition(".")[2]]
            if any(f" {' '.join(one.removesuffix('s') for one in plain(name).split())} " in said for name in names):
                return target
    return None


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
        choices = [choice.value for choice in one.choices if not is_open(choice, one)]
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
    if not closed_values(field) or any(one.value == text for one in field.choices):
        return text
    found = (one.value for one in field.choices if text.casefold() in (one.label.casefold(), one.value.casefold()))
    if (value := next(found, text if may_depend else None)) is None:
        choices = ", ".join(one.label or one.value for one in field.choices[:30])
        raise UsageError(f"the field {field.name!r} has no choice {text!r}; it has {choices}")
    return value


def _add_choices(space: Space, field: Field, names_a_property: bool) -> None:
    values = closed_values(field)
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


def _is_display(field: Field) -> bool:
    return has(field.words, "display") and any(has(plain(one.label, one.value), "displays") for one in field.choices)


def _neutral(field: Field) -> tuple[str, ...] | None:
    """The values that leave out no record, if there are any."""
    opens = [one for one in field.choices if is_open(one, field)]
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
        is_ordered = all(sum(magnitude(one.value) is None for one in own.choices) < 2 for own in (lower, upper))
        is_pair = stems(lower, "lower bounds") & stems(upper, "upper bounds") and lower.kind == upper.kind
        if is_pair and is_ordered and taken.isdisjoint((lower.name, upper.name)):
            taken |= {lower.name, upper.name}
            yield lower, upper


def _widest(field: Field, end: int) -> tuple[str, ...]:
    if not field.choices:
        limit = field.attributes.get("max" if end else "min")
        return (limit,) if limit and field.is_required else field.default if field.is_required else ("",)
    steps = sorted((size, one.value) for one in field.choices if (size := magnitude(one.value)) is not None)
    neutral = _neutral(field)
    return neutral if neutral is not None else (steps[end][1],) if steps else field.default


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
    low, high = (magnitude(field.attributes.get(name) or "") for name in ("min", "max"))
    if (low is None or high is None) and target and target.frame.range and target.frame.type in ("year", "integer"):
        low, high = target.frame.range.low, target.frame.range.high
    if low is None or high is None or not high - low < _MOST_NUMBERS:
        return []
    return list(map(str, range(int(high), int(low) - 1, -1)))
