"""The items of the list under a heading, among its subheadings, remarks and controls."""

import re
from collections import Counter
from collections.abc import Callable, Iterator
from itertools import groupby, islice
from typing import NamedTuple

from ontobase.document.model import Block, Document, Kind, Trait
from ontobase.document.units import steady_names

_LONGEST_SECTION = 5000
_WIDEST_GAP = 14
_LONGEST_ITEM = 4
"""In lines."""
_LEAST_KNOWN = 0.4
_AMOUNT = re.compile(r"[\d¼-¾⅐-⅞][\d¼-¾⅐-⅞ .,/⁄–-]*(?:[^\s\d]{1,14}(?: [^\s\d]{1,5})?)?")


class _Entry(NamedTuple):
    lines: range
    look: tuple[str, ...]
    part: int
    """How many headings as high as the section's own came before it."""


def text_of(document: Document, lines: range) -> str:
    return " ".join(filter(None, document.lines[lines.start : lines.stop]))


def items_under(
    document: Document, heading: int, ends: Callable[[int], bool], knows: Callable[[str], bool] | None
) -> list[range]:
    """The lines of each item. `knows` tells the look of an item, if anything does; without it they must be a list's."""
    entries = list(_entries(document, heading, ends, goes_on=knows is not None))
    if knows is None:
        listed = [one for one in entries if one.look[0] == "li"]
        # Numbered steps after a plain list are another matter.
        return [one.lines for one in next(groupby(listed, lambda one: one.look[1]), (None, iter(())))[1]]
    known = {one for one in entries if knows(text_of(document, one.lines))}
    looks = Counter(one.look for one in entries if one in known)
    if not looks:
        return items_under(document, heading, ends, None)
    usual = looks.most_common(1)[0][0]
    items: list[_Entry] = []
    for part, group in groupby((one for one in entries if one.look == usual), lambda one: one.part):
        own = list(group)
        if part and sum(one in known for one in own) < _LEAST_KNOWN * len(own):
            break
        items += own
    return [one.lines for one in _before_prose(document, items, known)]


def _before_prose(document: Document, items: list[_Entry], known: set[_Entry]) -> list[_Entry]:
    """Sentences may follow a list in the same markup, with no heading between."""
    last = max((at for at, one in enumerate(items) if one in known), default=0)
    texts = ((at, text_of(document, items[at].lines)) for at in range(last + 1, len(items)))
    return items[: next((at for at, text in texts if len(text) > 40 and text.endswith(".")), None)]


def _entries(document: Document, heading: int, ends: Callable[[int], bool], goes_on: bool) -> Iterator[_Entry]:
    rank = document.holder(heading).tag if document.holder(heading).kind is Kind.HEADING else "h6"
    line, last, part, is_list = heading + 1, heading, 0, False
    stop = min(len(document.lines), heading + _LONGEST_SECTION)
    if (tab := document.holder(heading)).kind is Kind.ITEM and tab.parent and tab.parent.last - tab.parent.first < 6:
        line = last = tab.parent.last + 1  # The content of a row of tabs comes after them all.
    while line < stop and line - last <= _WIDEST_GAP and not ends(line):
        holder, lines = document.holder(line), range(line, line + 1)
        if holder.kind is Kind.HEADING and holder.tag <= rank:
            if not goes_on or (rank == "h6" and last > heading and not is_list):
                return
            part += 1
        elif _may_be_item(document, line):
            block = _item_block(document, line)
            lines = range(line, block.last + 1 if block else line + 1 + _is_lone_amount(document, line))
            while len(lines) > 1 and _is_control(document, lines[-1]):
                lines = lines[:-1]
            block = block or document.holder(lines[-1])
            look = (block.tag, block.parent.tag if block.parent else "", *steady_names(block.names)[:1])
            is_list = is_list or block.kind is Kind.ITEM
            if goes_on or block.kind is Kind.ITEM:
                last = lines[-1]
            yield _Entry(lines, look, part)
        line = lines.stop


def _may_be_item(document: Document, line: int) -> bool:
    text, owner = document.lines[line], document.owners[line]
    is_all = owner.end >= document.starts[line] + len(text)
    is_subheading = owner.traits & Trait.HEADING or text.endswith(":")
    if (
        owner.traits & Trait.BOLD
        and is_all
        and not any(map(str.isnumeric, text))
        and not _is_among_bold(document, line)
    ):
        is_subheading = is_subheading or not any(one.kind is Kind.ITEM for one in islice(owner.lineage(), 4))
    is_other = is_subheading or _is_control(document, line) or owner.traits & Trait.NAVIGATION
    return any(map(str.isalnum, text)) and not is_other


def _is_control(document: Document, line: int) -> bool:
    text, owner = document.lines[line], document.owners[line]
    is_all = owner.end >= document.starts[line] + len(text)
    return bool(is_all and owner.traits & Trait.CONTROL and owner.kind is Kind.INLINE and len(text) < 20)


def _is_lone_amount(document: Document, line: int) -> bool:
    """In a grid, an amount and what it is an amount of are neighbours with nothing around them."""
    following = "".join(document.lines[line + 1 : line + 2])
    is_alone = document.holder(line).kind is Kind.TERM or not any(map(str.isalpha, document.lines[line]))
    is_number = is_alone and _AMOUNT.fullmatch(document.lines[line]) is not None
    return is_number and following[:1].isalpha() and document.holder(line).parent is document.holder(line + 1).parent


def _is_among_bold(document: Document, line: int) -> bool:
    return all(owner.traits & Trait.BOLD for owner in document.owners[line - 1 : line + 2])


def _item_block(document: Document, line: int) -> Block | None:
    """The list item or row that a line opens, or the block that joins an amount to what it is an amount of."""
    small = [one for one in islice(document.holder(line).lineage(), 5) if one.last - line < _LONGEST_ITEM]
    small = [one for one in small if not any(map(str.isalnum, document.text[one.start : document.starts[line]]))]
    for block in small:
        if block.kind in (Kind.ITEM, Kind.ROW):
            rest = document.lines[line + 1 : block.last + 1]
            holds_list = any(child.kind is Kind.LIST for child in block.children)
            is_several = rest and not _AMOUNT.fullmatch(rest[-1]) and all(text[:1].isdigit() for text in rest)
            return None if holds_list or is_several else block
    pair = next((one for one in small if one.last > line), None)
    if pair and pair is not document.holder(line):
        amounts = [text for text in document.lines[line : pair.last + 1] if text[:1].isnumeric()]
        return pair if amounts and all(map(_AMOUNT.fullmatch, amounts)) and len(amounts) < 3 else None
    return None
