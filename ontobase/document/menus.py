"""Menus that no markup declares: links in a row."""

from bisect import bisect_right
from functools import partial
from itertools import islice, takewhile

from ontobase.document.model import Block, Document, Trait

LEAST_MENU = 5


def links_around(document: Document, line: int, start: int, end: int) -> int:
    """In how long a run of links a span stands, counted to ten on either side."""
    inner = document.block_around(line, start, end)
    links = list(takewhile(lambda block: block.traits & Trait.LINK, inner.lineage()))
    for block in islice(links[-1].lineage(), 1, 4) if links else ():
        if len(block.children) >= LEAST_MENU:
            at = bisect_right(block.children, start, key=lambda child: child.start)
            sides = (
                reversed(block.children[max(0, at - 2 * LEAST_MENU) : at]),
                block.children[at : at + 2 * LEAST_MENU],
            )
            return sum(len(list(takewhile(partial(_is_link, document), side))) for side in sides)
    return 0


def _is_link(document: Document, block: Block) -> bool:
    opening = document.block_around(block.first, block.start, block.start + 1)
    return block.first == block.last and bool(opening.traits & Trait.LINK)
