"""The JSON Schema of a file's keys, for editors."""

from collections.abc import Iterator
from types import NoneType
from typing import Any, Literal, Union

from ontobase.ontology.specs import Shape, Short, keys_of, shape_of

Json = dict[str, Any]

# ontobase reads every scalar as text, but an editor's YAML parser sees 007 as a number and No as a boolean.
_TYPES = {str: ["string", "number", "boolean"], bool: ["boolean", "string"], NoneType: "null"}


def json_schema(spec: type) -> Json:
    named = {one.__name__: _of_spec(one) for one in _specs_in(shape_of(spec))}
    own = named.pop(spec.__name__) | {"type": "object"}
    return {"$schema": "https://json-schema.org/draft/2020-12/schema", **own, "$defs": named}


def _specs_in(shape: Shape) -> Iterator[type]:
    if shape.is_spec:
        yield shape.kind
    for inner in (one for _, one in keys_of(shape.kind).values()) if shape.is_spec else shape.arguments:
        yield from _specs_in(inner) if isinstance(inner, Shape) else ()


def _of_spec(spec: type) -> Json:
    keys = keys_of(spec)
    return {
        "type": ["object", "null"],
        "properties": {key: _described(shape) for key, (_, shape) in keys.items()},
        "required": [key for key, (name, _) in keys.items() if not hasattr(spec, name)],
        "additionalProperties": False,
    }


def _described(shape: Shape) -> Json:
    shorts = [_described(shape_of(short.kind)) for short in shape.noted(Short)]
    schema = {"anyOf": [_of_shape(shape), *shorts]} if shorts else _of_shape(shape)
    return schema | {"description": texts[0]} if (texts := shape.noted(str)) else schema


def _of_shape(shape: Shape) -> Json:
    kind, arguments, _ = shape
    if shape.is_spec:
        return {"$ref": f"#/$defs/{kind.__name__}"}
    if kind is Literal:
        return {"enum": [*arguments, *(int(text) for text in arguments if text.isdigit())]}
    if kind is Union:
        return {"anyOf": list(map(_described, arguments))}
    if kind is list:
        return {"type": "array", "items": _described(arguments[0])}
    if kind is dict:
        return {"type": "object", "additionalProperties": _described(arguments[1])}
    return {} if kind is Any else {"type": _TYPES[kind]}
