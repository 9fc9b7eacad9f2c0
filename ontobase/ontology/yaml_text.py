"""Write the ontology language as a person would: short things on one line, quotes only where they are needed."""

import re
import textwrap
from collections.abc import Iterator, Mapping
from typing import Any

from ontobase.ontology.specs import Key

_WIDTH = 116
_PLAIN = re.compile(r"\w(?:[\w./*+-]|:(?=[\w/])| (?=\w))*")
# The depth down to which these keys' mappings always get a line for each item.
_OUTLINED = {"classes": 3, "frames": 1, "lexicons": 1}


def yaml_text(data: Mapping[str, Any], comments: Mapping[Key, str] | None = None) -> str:
    """Data whose scalars are all text. A comment stands above its key, and that of `()` above all."""
    comments = comments or {}
    return "".join(f"{line}\n" for line in (*_comment(comments.get((), ""), ""), *_block(data, (), comments)))


def _block(data: Mapping[str, Any], key: Key, comments: Mapping[Key, str]) -> Iterator[str]:
    indent = "  " * len(key)
    for name, value in data.items():
        inner, start = (*key, name), f"{indent}{flow_text(name)}:"
        yield from _comment(comments.get(inner, ""), indent)
        is_outlined = len(inner) <= _OUTLINED.get(str(inner[0]), 0) and isinstance(value, Mapping) and value
        line = "" if is_outlined else f"{start} {flow_text(value)}".rstrip()
        if not is_outlined and (len(line) <= _WIDTH or not isinstance(value, Mapping | list)):
            yield line
        elif isinstance(value, Mapping):
            yield from (start, *_block(value, inner, comments))
        else:
            yield from (start, *(f"{indent}  - {flow_text(item)}" for item in value))


def _comment(text: str, indent: str) -> Iterator[str]:
    for paragraph in text.split("\n"):
        printable = "".join(char if char.isprintable() else " " for char in paragraph)
        yield from (f"{indent}# {line}" for line in textwrap.wrap(printable, _WIDTH - len(indent)))


def flow_text(value: Any) -> str:
    if isinstance(value, Mapping):
        return "{" + ", ".join(f"{flow_text(name)}: {flow_text(inner)}" for name, inner in value.items()) + "}"
    if isinstance(value, list):
        return f"[{', '.join(map(flow_text, value))}]"
    return _scalar(value) if value is not None else ""


def _scalar(value: str) -> str:
    if _PLAIN.fullmatch(value):
        return value
    if value.isprintable():
        return "'" + value.replace("'", "''") + "'"
    return '"' + "".join(map(_escaped, value)) + '"'


def _escaped(char: str) -> str:
    if char in '"\\':
        return "\\" + char
    # Python and YAML spell these escapes alike.
    return char if char.isprintable() else char.encode("unicode_escape").decode()
