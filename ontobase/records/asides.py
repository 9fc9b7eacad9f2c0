"""On a page about one thing, the values that belong to other things: in lists, in menus, under "You may also like"."""

from bisect import bisect_right
from collections.abc import Iterator
from functools import lru_cache
from itertools import pairwise

from ontobase.document.menus import LEAST_MENU, links_around
from ontobase.document.model import Document, Kind, Trait
from ontobase.document.units import steady_names
from ontobase.recognize.candidate import Candidate
from ontobase.recognize.vocabulary import words_of
from ontobase.records.subject import Subject
from ontobase.values.model import Amount
from ontobase.values.words import words

_LONGEST_HEADING = 70
_PROMINENT = Trait.HEADING | Trait.BOLD


def look_of(document: Document, value: Candidate) -> object:
    """Equal for the values of one property in the items of one list."""
    holder = document.holder(value.line)
    names = steady_names(holder.names) if holder.kind in (Kind.ITEM, Kind.CELL) else holder.names
    if not holder.names and holder.parent:
        names = steady_names(holder.parent.names)[:1]
    return value.target, holder.tag_path(), names, value.has("label")


def is_nothing(value: Candidate) -> bool:
    """An empty basket's total."""
    return isinstance(value.value, Amount) and not value.value.value and not value.has("label")


@lru_cache(maxsize=1024)
def heads_an_aside(text: str) -> bool:
    own = words_of(text) if len(text) < _LONGEST_HEADING else []
    return not words("side list headings").isdisjoint((*own, *map(" ".join, pairwise(own))))


def doubt_asides(document: Document, subject: Subject, line: int, candidates: list[Candidate]) -> None:
    """`line` is the subject's."""
    firm = [one for one in candidates if one.score > 0 and one.line and one.line != line]
    firm = [one for one in firm if not one.has("embedded")]
    _doubt_lists(document, [one for one in firm if one.target.most == 1 and one.target.frame.type != "title"])
    sections = list(_side_sections(document, subject, line)) if firm else []
    for one in firm:
        at = bisect_right(sections, one.line, key=lambda section: section.start)
        if at and one.line in sections[at - 1]:
            one.add("under another heading", (0.5 if one.has("in a side list") else 0.2) if one.has("label") else 1)
        if is_nothing(one):
            one.add("in margin")
        # Links in a row lead to other things, even under a label, unless they closely follow the subject's name.
        is_announced = one.has("label") and 0 < one.line - line < 60
        if links_around(document, one.line, one.start, one.end) >= (2 if is_announced else 1) * LEAST_MENU:
            one.add("in a menu", 0.3 if 0 < one.line - line < 7 else 1)


def _doubt_lists(document: Document, values: list[Candidate]) -> None:
    alike: dict[object, list[Candidate]] = {}
    for one in (one for one in values if not (one.has("unless") or (one.has("in prose") and one.is_supported))):
        alike.setdefault(look_of(document, one), []).append(one)
    for own in alike.values():
        if len({one.line for one in own}) > 2:
            for one in own if len({one.value for one in own}) > 1 else ():
                one.add("in a side list", 0.5 if one.has("in prose", "label") else 1)


def _side_sections(document: Document, subject: Subject, line: int) -> Iterator[range]:
    """From each heading such as "Similar items" to the next heading of its rank, or to the end of its block."""
    owners = enumerate(document.owners)
    headings = [at for at, owner in owners if owner.traits & _PROMINENT and not owner.traits & Trait.LINK]
    reached = 0
    for index, heading in enumerate(headings):
        text, holder = document.lines[heading], document.holder(heading)
        is_whole = holder.kind is Kind.HEADING or document.owners[heading].end >= document.line_span(heading)[1]
        if heading < reached or line <= heading <= line + 2 or not is_whole or not heads_an_aside(text):
            continue
        if subject.names.agreement(text) < 0.3:
            around = next((block for block in holder.lineage() if block.last > heading + 4), document.root)
            ends = (at for at in headings[index + 1 : index + 500] if _rank(document, at) <= _rank(document, heading))
            reached = min(around.last + 1, next(ends, around.last + 1), line if line > heading else around.last + 1)
            yield range(heading, reached)


def _rank(document: Document, line: int) -> str:
    holder = document.holder(line)
    return holder.tag if holder.kind is Kind.HEADING and len(holder.tag) == 2 else "h7"
