"""Where a site's lists stand in its pages.

A page with one result shows no list, and its heading would pass for a record. So rows of a full page are put after its
own before it is read. It is then read as every other page of the site is.
"""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from selectolax.lexbor import LexborHTMLParser, LexborNode

from ontobase.crawl.page import attribute, lineage, text_in
from ontobase.document.model import Block, Document

_MARK = "\U000f0000"
_SPARE = "data-ontobase-spare"
_OPENING_TAG = re.compile(r"\A<[\w:-]+")
_SPARE_ROWS = 6
Span = tuple[int, int]


@dataclass(frozen=True)
class Shape:
    steps: tuple[tuple[str, frozenset[str]], ...]
    """From a row's last element up to the root: each tag, with the classes that it has for all rows."""
    parts: frozenset[str]
    """The tags that every such element holds."""
    lead: str | None
    """Where a row is several elements, the tag of the one before its last."""
    spares: tuple[tuple[str, str], ...]
    """The text and the markup of some rows."""

    def fits(self, node: LexborNode) -> bool:
        return self.is_in_place(node) and self.parts <= _parts(node)

    def is_in_place(self, node: LexborNode) -> bool:
        around = list(lineage(node))
        steps = zip(around, self.steps, strict=False)
        is_there = len(around) == len(self.steps) and all(
            one.tag == tag and own <= _classes(one) for one, (tag, own) in steps
        )
        return is_there and self.lead in (None, _tag_before(node))

    def rows_in(self, root: LexborHTMLParser | LexborNode) -> list[LexborNode]:
        tag = self.steps[0][0]
        return [node for node in root.css(tag if tag.isalnum() else "*") if self.fits(node) and text_in(node)]

    def padded(self, markup: str) -> str | None:
        """None if the page has no row of this shape."""
        tree = LexborHTMLParser(markup.replace(_MARK, ""))
        if not (rows := self.rows_in(tree)):
            return None
        own = set(map(text_in, rows))
        rows[-1].insert_after(_MARK)
        return (tree.html or "").replace(_MARK, "".join(spare for text, spare in self.spares if text not in own))


def shape_of(rows: Sequence[Sequence[LexborNode]]) -> Shape | None:
    """That of most rows, each of which is given as its elements."""
    paths = Counter(path_of(row[-1]) for row in rows if row)
    if not paths or paths.most_common(1)[0][1] < 2:
        return None
    alike = [row for row in rows if row and path_of(row[-1]) == paths.most_common(1)[0][0]]
    levels = zip(*(list(lineage(row[-1])) for row in alike), strict=True)
    steps = [(level[0].tag or "", frozenset.intersection(*map(_classes, level))) for level in levels]
    # The classes of what holds the list often tell of the query.
    steps[2:] = [(tag, frozenset()) for tag, _ in steps[2:]]
    parts = frozenset.intersection(*(_parts(row[-1]) for row in alike))
    spares = [(text_in(row[-1]), _markup(row)) for row in alike[-_SPARE_ROWS:]]
    leads = Counter(_tag_before(row[-1]) if len(row) > 1 else None for row in alike).most_common(1)[0]
    return Shape(tuple(steps), parts, leads[0] if leads[1] > 0.8 * len(alike) else None, tuple(spares))


def path_of(node: LexborNode) -> tuple[str | None, ...]:
    return tuple(one.tag for one in lineage(node))


def blocks_of(document: Document, spans: Sequence[Span]) -> list[list[Block]]:
    """The blocks of each row. A row takes in the rest of its card, such as a button that holds no value."""
    chains = []
    for index, (start, end) in enumerate(spans):
        before = spans[index - 1][1] if index else -1
        after = spans[index + 1][0] if index + 1 < len(spans) else len(document.text) + 1
        around = document.block_around(document.line_at(start), start, end)
        own = [block for block in around.lineage() if len(spans) > 1 and block.start >= before and block.end <= after]
        chains.append((around, [block for block in own if block.parent and block.tag != "body"]))
    depths = Counter(_depth(own[-1]) for _, own in chains if own)
    usual = max(depths, key=lambda depth: (depths[depth], depth), default=0)
    return [
        [next((block for block in own if _depth(block) <= usual), own[-1])] if own else _within(around, *span)
        for (around, own), span in zip(chains, spans, strict=True)
    ]


def _within(block: Block, start: int, end: int) -> list[Block]:
    return [block] if (block.start, block.end) == (start, end) else block.children_in(start, end)


def _depth(block: Block) -> int:
    return sum(1 for _ in block.lineage())


def _tag_before(node: LexborNode) -> str | None:
    before = node.prev
    while before is not None and not before.is_element_node:
        before = before.prev
    return before.tag if before else None


def _classes(node: LexborNode) -> frozenset[str]:
    return frozenset(attribute(node, "class").split())


def _parts(node: LexborNode) -> frozenset[str]:
    return frozenset(one.tag or "" for one in node.iter() if one.is_element_node)


def padding_in(document: Document) -> Span | None:
    """Where the rows stand that `Shape.padded` has put in."""
    blocks = {block for owner in set(document.owners) for block in owner.lineage()}
    spare = [one for one in blocks if isinstance(one.handle, LexborNode) and _SPARE in one.handle.attributes]
    return (min(one.start for one in spare), max(one.end for one in spare)) if spare else None


def _markup(row: Sequence[LexborNode]) -> str:
    """With the loose text between its elements, and any rule before them."""
    nodes = [row[0]]
    while nodes[-1].mem_id != row[-1].mem_id and (following := nodes[-1].next) is not None:
        nodes.append(following)
    marked = (_OPENING_TAG.sub(rf"\g<0> {_SPARE}", one.html or "") for one in nodes)
    return "<hr>" * (_tag_before(row[0]) == "hr") + "".join(marked)
