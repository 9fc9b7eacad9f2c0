"""One page through the steps: blocks, their roles, chains of them, and which chains are articles."""

from dataclasses import dataclass

from ontobase.document.articles import ArticleKind, Role
from ontobase.document.place import Leaf
from ontobase.layout.articles.chains import Chain, chains_of, place_floats
from ontobase.layout.articles.flow import FLOATS
from ontobase.layout.articles.heads import mark_heads
from ontobase.layout.articles.kinds import mark_kinds
from ontobase.layout.articles.masthead import Masthead, mark_masthead
from ontobase.layout.articles.roles import mark_roles
from ontobase.layout.articles.sheet import Neighbours, Sheet
from ontobase.layout.articles.spans import widen_headlines
from ontobase.layout.model import Geometry

MOST_BLOCKS = 1200
"""On one page. A broadsheet full of small ads has some hundreds."""


@dataclass(eq=False)
class NewsPage:
    geometry: Geometry
    sheet: Sheet
    masthead: Masthead
    chains: list[Chain]
    """The masthead first, and the others from the top left."""
    paper: str | None = None

    @property
    def label(self) -> str:
        """What a jump calls it."""
        return self.masthead.folio or str(self.sheet.leaf.number)

    @property
    def articles(self) -> list[Chain]:
        return [chain for chain in self.chains if chain.kind is ArticleKind.ARTICLE]


def news_page(geometry: Geometry, leaf: Leaf) -> NewsPage | None:
    """None if the page has too many blocks."""
    sheet = Sheet(geometry, leaf)
    if len(sheet.blocks) > MOST_BLOCKS:
        return None
    near = Neighbours(sheet.blocks, sheet.em)
    masthead = mark_masthead(sheet, near)
    mark_roles(sheet, near)
    widen_headlines(sheet)
    floats = [block for block in sheet.blocks if block.role in FLOATS]
    chains = chains_of(sheet)
    for chain in chains:
        mark_heads(chain, sheet)
    mark_kinds(chains, sheet)
    chains += list(place_floats(floats, [chain for chain in chains if chain.kind is ArticleKind.ARTICLE], sheet))
    chains = _in_order(chains, sheet)
    if own := [block for block in sheet.blocks if block.role is Role.MASTHEAD]:
        chains.insert(0, Chain(own, kind=ArticleKind.MASTHEAD))
    return NewsPage(geometry, sheet, masthead, chains)


def _in_order(chains: list[Chain], sheet: Sheet) -> list[Chain]:
    """Column by column, by where each starts."""
    starts = {chain: min(block.span.left for block in chain.blocks[:3]) for chain in chains}
    columns: dict[Chain, float] = {}
    edge = float("-inf")
    for chain in sorted(chains, key=starts.__getitem__):
        edge = columns[chain] = starts[chain] if starts[chain] - edge > sheet.column / 2 else edge
    return sorted(chains, key=lambda chain: (columns[chain], chain.blocks[0].box.top))
