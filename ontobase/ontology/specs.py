"""Declare the keys of a YAML file, or of a request's JSON, as annotated classes, and check its data against them.

A validation library would do, but importing one takes longer than a small extraction does.
"""

from collections.abc import Callable, Iterable
from functools import cache
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, NamedTuple, Union, dataclass_transform, get_args, get_origin, get_type_hints

from ontobase.errors import did_you_mean

Key = tuple[str | int, ...]
Report = Callable[[Key, str, str], None]
"""Takes where a mistake is, what it is, and the remedy."""

_TRUTHS = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}
_EXPECTED = {
    str: "a text. If it is a pattern, put it in single quotes",
    list: "a list, such as [a, b]",
    bool: "true or false",
    int: "a whole number",
    float: "a number",
}
_WRONG: Any = object()


class Short(NamedTuple):
    """Annotates a type that may also be written as a `kind`, which `expand` turns into the full form."""

    kind: Any
    expand: Callable[[Any], Any]


class Spelt(NamedTuple):
    """Annotates an attribute whose key is a word that Python keeps for itself."""

    key: str


class Within(NamedTuple):
    low: int
    high: int


Texts = Annotated[list[str], Short(str, lambda text: [text])]
Words = Annotated[list[str], Short(str, lambda text: text if "," in text else [text])]
"""`a, b` is refused: it is meant as two, and as one it would never be found."""


def short_for(key: str, kind: Any = str) -> Short:
    """A plain value stands for a mapping with that one key."""
    return Short(kind, lambda written: {key: written})


@dataclass_transform(kw_only_default=True)
class Spec:
    """Keys with values. An attribute with no default is required, and a text among its annotations describes it."""

    def __init__(self, **given: Any) -> None:
        vars(self).update(given)

    @property
    def given(self) -> set[str]:
        return set(vars(self))


class Shape(NamedTuple):
    """An annotation, taken apart."""

    kind: Any
    arguments: tuple[Any, ...]
    notes: tuple[Any, ...]

    @property
    def is_spec(self) -> bool:
        return isinstance(self.kind, type) and issubclass(self.kind, Spec)

    def noted(self, kind: type) -> list[Any]:
        return [note for note in self.notes if isinstance(note, kind)]


def shape_of(annotation: Any) -> Shape:
    """The arguments of a `Literal` are its texts, and those of any other type are shapes in turn."""
    annotation, *notes = get_args(annotation) if get_origin(annotation) is Annotated else [annotation]
    kind, arguments = get_origin(annotation) or annotation, get_args(annotation)
    inner = arguments if kind is Literal else tuple(map(shape_of, arguments))
    return Shape(Union if kind is UnionType else kind, inner, tuple(notes))


@cache
def keys_of(spec: type) -> dict[str, tuple[str, Shape]]:
    """The attribute and the shape of each key."""
    shapes = {name: shape_of(hint) for name, hint in get_type_hints(spec, include_extras=True).items()}
    return {next((one.key for one in shape.noted(Spelt)), name): (name, shape) for name, shape in shapes.items()}


def checked(annotation: Any, data: Any, report: Report) -> Any:
    """The data as that type, or None. What does not fit is reported and left out, so that the rest is checked too."""
    value = _value(shape_of(annotation), data, (), report)
    return None if value is _WRONG else value


def as_data(value: Any) -> Any:
    """As plain data, with only the keys that differ from their defaults."""
    if isinstance(value, Spec):
        spec: type = type(value)
        held = ((key, name, getattr(value, name)) for key, (name, _) in keys_of(spec).items())
        return {key: as_data(inner) for key, name, inner in held if inner != getattr(spec, name, _WRONG)}
    if isinstance(value, dict):
        return {key: as_data(inner) for key, inner in value.items()}
    return list(map(as_data, value)) if isinstance(value, list) else value


def _value(shape: Shape, data: Any, key: Key, report: Report) -> Any:
    for short in shape.noted(Short):
        if isinstance(data, get_origin(short.kind) or short.kind):
            data = short.expand(data)
    kind, arguments, _ = shape
    if kind is Any or (kind in (str, bool, NoneType) and isinstance(data, kind)):
        return data
    if kind is Union:
        return _value(next((one for one in arguments if one.kind is type(data)), arguments[0]), data, key, report)
    if kind is list and isinstance(data, list):
        return list(_members(arguments[0], enumerate(data), key, report).values())
    if kind is dict and isinstance(data, dict):
        return _members(arguments[1], data.items(), key, report)
    if shape.is_spec and isinstance(data, dict | None):
        return _spec(kind, data or {}, key, report)
    if (scalar := _scalar(shape, data) if isinstance(data, str) else None) is not None:
        return scalar
    name = next((step for step in reversed(key) if isinstance(step, str)), "the file")
    report(key, f"{name!r} has a wrong value", f"Write {_expected(shape)}.")
    return _WRONG


def _members(shape: Shape, members: Iterable[tuple[Any, Any]], key: Key, report: Report) -> dict[Any, Any]:
    values = {step: _value(shape, data, (*key, step), report) for step, data in members}
    return {step: value for step, value in values.items() if value is not _WRONG}


def _spec(spec: type, data: dict[str, Any], key: Key, report: Report) -> Any:
    keys, given = keys_of(spec), {}
    for step, inner in data.items():
        if step not in keys:
            report((*key, step), f"unknown key {step!r}", _remedy(step, spec))
        elif (value := _value(keys[step][1], inner, (*key, step), report)) is not _WRONG:
            given[keys[step][0]] = value
    lacking = [step for step, (name, _) in keys.items() if name not in given and not hasattr(spec, name)]
    for step in lacking:
        if step not in data:
            report(key, f"{step!r} is missing", "Add it.")
    return _WRONG if lacking else spec(**given)


def _remedy(unknown: str, spec: type) -> str:
    """A key that belongs one level down has most often lost its indent."""
    if ":" in unknown:
        return "Put a space after the colon."
    named = {step: shape.arguments[1] for step, (_, shape) in keys_of(spec).items() if shape.kind is dict}
    homes = [f"`{step}`" for step, shape in named.items() if shape.is_spec and unknown in keys_of(shape.kind)]
    return f"Indent it under one of the {' or '.join(homes)}." if homes else did_you_mean(unknown, keys_of(spec))


def _scalar(shape: Shape, text: str) -> Any:
    if shape.kind is Literal:
        return text if text in shape.arguments else None
    if shape.kind is bool:
        return _TRUTHS.get(text.lower())
    try:
        number = shape.kind(text) if shape.kind in (int, float) else None
    except ValueError:
        return None
    return number if number is not None and all(low <= number <= high for low, high in shape.noted(Within)) else None


def _expected(shape: Shape) -> str:
    if shape.kind is Literal:
        *others, last = map(repr, shape.arguments)
        return f"{', '.join(others)} or {last}" if others else str(last)
    limits = "".join(f" from {low} to {high:,}" for low, high in shape.noted(Within))
    return _EXPECTED.get(shape.kind, "keys with values") + limits
