"""The things that a listing's embedded data declares, as witnesses for its members or in place of them."""

from collections.abc import Iterator

from ontobase.document.model import Item, Trait
from ontobase.matching.slots import Member
from ontobase.recognize.embedded import add_embedded, embedded_candidates
from ontobase.recognize.reader import Reader


def add_declared(reader: Reader, items: list[Item], members: list[Member]) -> None:
    """An item speaks for the member that shows its name, unless another has that name too."""
    document, by_name = reader.document, dict[str, list[Item]]()
    for item in items:
        by_name.setdefault(document.name_of(item).casefold(), []).append(item)
    for member in members if items else ():
        titles = (one for one in member.candidates if one.target.frame.type == "title")
        shown = (*(str(one.value) for one in titles), *(document.lines[line] for line in member.places))
        own = next((by_name[text.casefold()] for text in shown if text and text.casefold() in by_name), [])
        if len(own) == 1:
            member.candidates[:] = add_embedded(member.candidates, list(embedded_candidates(reader, own)))


def unshown_members(reader: Reader, items: list[Item]) -> Iterator[Member]:
    """The items of a list that the page does not show, as it is drawn by a script."""
    document = reader.document
    shown = (
        {
            text
            for text, owner in zip(document.lines, document.owners, strict=True)
            if not owner.traits & Trait.NAVIGATION
        }
        if items
        else set()
    )
    if 2 * sum(document.name_of(item) in shown for item in items) > len(items):
        return
    for item in (item for item in items if item.is_listed or len(items) > 1):
        start, end = (
            reader.document.starts[item.statements[0].line],
            reader.document.line_span(item.statements[-1].line)[1],
        )
        candidates = add_embedded([], list(embedded_candidates(reader, [item])))
        if len({one.target for one in candidates}) > 1:
            yield Member([(start, end)], candidates)
