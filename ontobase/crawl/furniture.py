"""A form's choices and "12 results for Poetry" hold values too. Such lines are marked, and so not searched."""

from collections import Counter
from copy import copy
from itertools import islice

from selectolax.lexbor import LexborNode

from ontobase.crawl.notices import notice_share
from ontobase.document.model import Document, Trait

_FEW = 3
_LONGEST_LABEL = 40
_LONGEST_NOTICE = 200
_FIELDS = "select,input[type=radio],input[type=checkbox],input[type=text],input[type=search]"


def mute_furniture(document: Document, things: tuple[str, ...]) -> None:
    places = Counter(document.holder(line).tag_path() for line in range(len(document.lines)))
    for line in [line for line in range(len(document.lines)) if _is_furniture(document, line, places, things)]:
        owner = document.owners[line]
        if owner.first != owner.last:
            document.owners[line] = owner = copy(owner)
        owner.traits |= Trait.NAVIGATION


def _is_furniture(document: Document, line: int, places: Counter[str], things: tuple[str, ...]) -> bool:
    text, owner = document.lines[line], document.owners[line]
    if not text or len(text) > _LONGEST_NOTICE or owner.traits & (Trait.NAVIGATION | Trait.LINK):
        return False
    # A row may begin "100 items", but it has more to say, and others like it.
    if (share := notice_share(text, things)) and (share > 0.4 or places[document.holder(line).tag_path()] <= _FEW):
        return True
    return _is_of_a_form(document, line)


def _is_of_a_form(document: Document, line: int) -> bool:
    """Whether it is in a small form, or is a field's label in a form that takes in the whole page."""
    blocks = list(document.owners[line].lineage())
    form = next((one for one in blocks if one.tag == "form" and isinstance(one.handle, LexborNode)), None)
    if form is None:
        return False
    if any(one.tag in ("label", "legend") for one in islice(blocks, 3)):
        return len(document.lines[line]) < _LONGEST_LABEL or bool(document.holder(line).handle.css_first(_FIELDS))
    fieldset = next((one for one in blocks if one.tag == "fieldset"), None)
    holder = (fieldset or document.holder(line)).handle
    return isinstance(holder, LexborNode) and _is_of_fields(holder)


def _is_of_fields(node: LexborNode) -> bool:
    """A row that can be ticked has one box, and a link."""
    fields = node.css(_FIELDS) if len(node.text()) < 2000 and not node.css_first("a[href],table") else []
    return len(fields) > 1 or any(one.tag == "select" for one in fields)
