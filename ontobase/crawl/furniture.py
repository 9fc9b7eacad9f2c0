"""A form's choices and "12 results for Poetry" hold values too. Such lines are marked, and so not searched."""

from collections import Counter
from collections.abc import Sequence
from copy import copy
from itertools import islice, takewhile

from selectolax.lexbor import LexborNode

from ontobase.crawl.notices import notice_share
from ontobase.crawl.wording import plain, word
from ontobase.document.model import Document, Trait

UNSAID = Trait.HIDDEN | Trait.FOOTER | Trait.METADATA
_FEW = 3
_SHORTEST_FOOTER = 20
_LONGEST_LABEL = 40
_LONGEST_NOTICE = 200
_FIELDS = "select,input[type=radio],input[type=checkbox],input[type=text],input[type=search]"


def mute_furniture(document: Document, things: tuple[str, ...], usual: Sequence[str]) -> None:
    """`usual` are the lines of the site's page without records. Those that end both pages are its footer."""
    places = Counter(document.holder(line).tag_path() for line in range(len(document.lines)))
    muted = [line for line in range(len(document.lines)) if _is_furniture(document, line, places, things)]
    said = (
        line
        for line in reversed(range(len(document.lines)))
        if document.lines[line] and not document.owners[line].traits & UNSAID
    )
    footer = takewhile(lambda pair: document.lines[pair[0]] == pair[1], zip(said, reversed(usual), strict=False))
    for line in (*muted, *(line for line, text in footer if len(text) > _SHORTEST_FOOTER)):
        owner = document.owners[line]
        if owner.first != owner.last:
            document.owners[line] = owner = copy(owner)
        owner.traits |= Trait.NAVIGATION


def _is_furniture(document: Document, line: int, places: Counter[str], things: tuple[str, ...]) -> bool:
    text, owner = document.lines[line], document.owners[line]
    if not text or len(text) > _LONGEST_NOTICE or owner.traits & Trait.NAVIGATION:
        return False
    is_rare = places[document.holder(line).tag_path()] <= _FEW
    if is_rare and not owner.traits & (Trait.HEADING | Trait.BOLD) and not document.cell(line) and _is_pager(text):
        return True
    if owner.traits & Trait.LINK:
        return False
    # A row may begin "100 items", but it has more to say, and others like it.
    share = notice_share(text, things) if is_rare or not owner.traits & Trait.HEADING else 0
    return share > (0 if is_rare else 0.4) or _is_of_a_form(document, line)


def _is_pager(text: str) -> bool:
    words = plain(text)
    rest = word("next", "previous", "page", "of").sub("", words)
    return rest != words and not any(map(str.isalpha, rest))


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
