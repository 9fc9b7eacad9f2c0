"""Change YAML text in place, so that its comments, order and layout stay as their author left them."""

import re
from itertools import pairwise
from typing import Any

import yaml
from yaml import MappingNode, Node, ScalarNode, SequenceNode

from ontobase.ontology.yaml_text import flow_text

_LINE_END = re.compile(r"\r?\n|\Z")


def tree_of(text: str) -> Node:
    node = yaml.compose(text, yaml.BaseLoader)
    assert node, "an empty text has nothing to change"
    return node


def member(node: Node | None, name: str) -> Node | None:
    pairs = node.value if isinstance(node, MappingNode) else ()
    return next((value for key, value in pairs if key.value == name), None)


def comments_in(text: str) -> list[str]:
    """Whatever stands between two tokens is white space or a comment."""
    tokens: list[Any] = list(yaml.scan(text))
    gaps = (text[one.end_mark.index : other.start_mark.index] for one, other in pairwise(tokens))
    return [comment.rstrip() for gap in gaps for comment in re.findall("#.*", gap)]


def with_item(text: str, node: Node, item: str) -> str:
    """With one more item in a list. A plain text stands for a list of one."""
    written = flow_text(item)
    if not isinstance(node, SequenceNode):
        return _replaced(text, node, flow_text([node.value, item] if node.value else [item]))
    if node.flow_style:
        return _in_brackets(text, node, node.value[-1] if node.value else None, written)
    first_dash = text.rindex("-", 0, node.value[0].start_mark.index)
    return _under(text, node, first_dash - text.rfind("\n", 0, first_dash) - 1, f"- {written}")


def with_key(text: str, node: Node, name: str, value: Any, shorthand: str) -> str:
    """With one more key in a mapping. A plain text stands for a mapping with the key `shorthand`."""
    written = f"{name}: {flow_text(value)}"
    if not isinstance(node, MappingNode):
        return _replaced(text, node, flow_text(({shorthand: node.value} if node.value else {}) | {name: value}))
    if node.flow_style:
        return _in_brackets(text, node, node.value[-1][1] if node.value else None, written)
    return _under(text, node, node.value[0][0].start_mark.column, written)


def _replaced(text: str, node: Node, written: str) -> str:
    start, end = node.start_mark.index, _end(text, node)
    return f"{text[:start]}{' ' * (start == end)}{written}{text[end:]}"


def _in_brackets(text: str, node: Node, last: Node | None, written: str) -> str:
    at = last.end_mark.index if last else node.end_mark.index - 1
    return f"{text[:at]}{', ' if last else ''}{written}{text[at:]}"


def _under(text: str, node: Node, indent: int, written: str) -> str:
    """On a line of its own, after any comment that ends the last line."""
    line_end = _LINE_END.search(text, _end(text, node))
    at, newline = line_end.start() if line_end else len(text), "\r\n" if "\r\n" in text else "\n"
    return f"{text[:at]}{newline}{' ' * indent}{written}{text[at:]}"


def _end(text: str, node: Node) -> int:
    """The parser ends a block where the next thing starts, which is after that thing's comments."""
    if isinstance(node, ScalarNode):
        is_block = node.style in ("|", ">")
        return len(text[: node.end_mark.index].rstrip()) if is_block else int(node.end_mark.index)
    if isinstance(node, MappingNode | SequenceNode) and not node.flow_style:
        return _end(text, node.value[-1][1] if isinstance(node, MappingNode) else node.value[-1])
    return int(node.end_mark.index)
