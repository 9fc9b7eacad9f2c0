"""Shops set a price's cents in an element of their own, and leave the decimal mark to the style sheet."""

import re

from selectolax.lexbor import LexborNode

from ontobase.document.builder import NOTHING, Builder
from ontobase.values.words import names, words

_WHOLE_PRICE = re.compile(r"(?P<sign>[$€£] ?)?(?<![\d.,])\d+(?:[.,]\d{3})*(?P<mark>[.,]?)$")


def join_cents(builder: Builder, node: LexborNode) -> None:
    """Before the two digits of `node` are added, add the mark that makes them cents, if they are."""
    is_attached = not builder.owed or node.tag == "sup" or _is_marked_as_cents(node)
    if is_attached and (mark := cents_mark(builder, node)) is not None:
        builder.owed = NOTHING
        builder.add(mark)


def cents_mark(builder: Builder, node: LexborNode) -> str | None:
    """The mark that two digits lack if they stand right after a price, and None if they do not."""
    before = _WHOLE_PRICE.search("".join(builder.pieces[-3:])[-16:])
    if before is None or not (before["sign"] or _is_marked_as_cents(node)):
        return None
    return "" if before["mark"] else "," if "." in before[0] else "."


def _is_marked_as_cents(node: LexborNode) -> bool:
    """By its class name, or by the currency after it."""
    if not words("names of cents").isdisjoint(re.split("[^a-z]+", (node.attrs.get("class") or "").lower())):
        return True
    after = node.next
    while after is not None and not after.text().strip():
        after = after.next
    return after is not None and after.text()[:12].strip().lower() in names("currencies")
