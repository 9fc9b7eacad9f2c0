"""Microdata and RDFa, put into the shape of JSON-LD."""

import re
from typing import NamedTuple

from selectolax.lexbor import LexborNode

MAX_PROPERTIES = 100_000
_PREFIX = re.compile(r".*[/#:]")


class Marked(NamedTuple):
    """A value, with the element that gives it."""

    text: str
    node: LexborNode
    is_shown: bool


Scope = dict[str, list[object]]


def local_name(name: str) -> str:
    return _PREFIX.sub("", name)


def scopes_of(nodes: list[LexborNode], name_attribute: str, scope_attribute: str, type_attribute: str) -> list[Scope]:
    """The outermost items that some elements give properties to. The first holds those that are in no item."""
    tops: list[Scope] = [{}]
    known: dict[int, Scope] = {}

    def opened(node: LexborNode) -> Scope:
        known[node.mem_id] = {"@type": list((node.attrs.get(type_attribute) or "").split())}
        return known[node.mem_id]

    def scope_around(node: LexborNode) -> Scope:
        passed, around = [], node.parent
        while around is not None and around.is_element_node and around.mem_id not in known:
            if scope_attribute in around.attrs:
                tops.append(opened(around))
                break
            passed.append(around.mem_id)
            around = around.parent
        scope = known.get(around.mem_id, tops[0]) if around is not None else tops[0]
        known.update(dict.fromkeys(passed, scope))
        return scope

    for node in nodes:
        attributes, scope = node.attributes, scope_around(node)
        is_item = scope_attribute in attributes
        value = opened(node) if is_item else _value(node, attributes)
        if is_item and scope is tops[0]:
            tops.append(known[node.mem_id])
        for name in (attributes.get(name_attribute) or "").split() if value else ():
            scope.setdefault(local_name(name), []).append(value)
    return tops


def _value(node: LexborNode, attributes: dict[str, str | None]) -> Marked | None:
    if text := attributes.get("content") or attributes.get("datetime") or attributes.get("value"):
        return Marked(text, node, False)
    return Marked(node.text(), node, True) if node.first_child is not None else None
