"""From the links between a page's blocks to chains of them, each with its captions and pull quotes.

A block may be followed by one right under it, or by the head of a column to its right. The links that are kept have the
highest sum, with at most one from and one to each block.
"""

from collections.abc import Iterator
from dataclasses import dataclass, field

from ontobase.document.articles import ArticleKind, Role
from ontobase.layout.articles import phrases
from ontobase.layout.articles.across import links_across
from ontobase.layout.articles.blocks import Block
from ontobase.layout.articles.down import links_down
from ontobase.layout.articles.flow import Flow
from ontobase.layout.articles.sheet import Sheet, share_column
from ontobase.layout.grouping import by_columns
from ontobase.layout.model import Box, across, alongside, around
from ontobase.similarity.assignment import best_pairs

_FARTHEST_FLOAT = 6
"""In font sizes."""
_MOST_SCRAPS = 60


@dataclass(eq=False)
class Chain:
    """The blocks of one article, advert or the like, in reading order."""

    blocks: list[Block]
    floats: list[Block] = field(default_factory=list)
    kind: ArticleKind = ArticleKind.ARTICLE

    @property
    def box(self) -> Box:
        return around(block.span for block in self.blocks)

    def having(self, *roles: Role) -> list[Block]:
        return [block for block in self.blocks if block.role in roles]

    def text(self, *roles: Role) -> str:
        return " ".join(block.text for block in self.having(*roles))


def chains_of(sheet: Sheet) -> list[Chain]:
    flow = Flow(sheet)
    chains = _with_starts_found(list(_followed(flow.blocks, _successors(flow))), sheet)
    chains = [chain for chain in chains if not _join_as_subhead(chain, chains, sheet)]
    return [*chains, *_place_scraps(flow.scraps, chains, sheet.em)]


def _successors(flow: Flow) -> dict[Block, Block]:
    """Of all the links that the layout admits, those that score most in all, with no two from or to one block."""
    down = dict(links_down(flow))
    links = down | dict(links_across(flow, down))
    index = {block: at for at, block in enumerate(flow.blocks)}
    pairs = best_pairs({(index[one], index[other]): gain for (one, other), gain in links.items()})
    return {flow.blocks[one]: flow.blocks[other] for one, other in pairs.items()}


def _followed(blocks: list[Block], successors: dict[Block, Block]) -> Iterator[Chain]:
    """A ring, which has no first block, is cut at its top."""
    followers, seen = set(successors.values()), set()
    for first in sorted(blocks, key=lambda block: block in followers):
        own: list[Block] = []
        block: Block | None = first
        while block and block not in seen:
            seen.add(block)
            own.append(block)
            block = successors.get(block)
        if own:
            yield Chain(own)


def _with_starts_found(chains: list[Chain], sheet: Sheet) -> list[Chain]:
    """A headline may stand amid its columns. The text under it then goes on, in mid-sentence, from the left."""
    headless = [chain for chain in chains if not chain.blocks[0].opens]
    for chain in chains:
        first = next((block for block in chain.blocks if block.is_prose), None)
        if first is None or not first.starts_low or chain.blocks[0].role is not Role.HEADLINE:
            continue
        if start := next((one for one in headless if _leads_into(one, first, chain.blocks[0], sheet)), None):
            at = chain.blocks.index(first)
            chain.blocks[at:at], start.blocks = start.blocks, []
            headless.remove(start)
    return [chain for chain in chains if chain.blocks]


def _join_as_subhead(lone: Chain, chains: list[Chain], sheet: Sheet) -> bool:
    """A subhead at the top of a column looks like a headline, until the text under it is found to be another's."""
    head = lone.blocks[0]
    if sheet.is_rough or lone.blocks[1:] or head.role is not Role.HEADLINE or head.size > 1.25 * sheet.em:
        return False
    for chain in chains:
        for at, block in enumerate(chain.blocks[1:], 1):
            is_under = abs(block.box.top - head.box.bottom) < sheet.em and across(block.box, head.box) > 0
            if is_under and block.role is Role.BODY:
                head.role = Role.SUBHEAD
                chain.blocks.insert(at, head)
                return True
    return False


def _leads_into(start: Chain, first: Block, headline: Block, sheet: Sheet) -> bool:
    last = start.blocks[-1]
    is_beside = abs(first.box.left - last.box.right) < 3 * sheet.em and alongside(last.box, first.box) > 0
    is_level = abs(start.blocks[0].box.top - headline.box.top) < 5 * sheet.em
    return is_beside and is_level and last.is_prose and not phrases.is_closed(last.text)


def _place_scraps(scraps: list[Block], chains: list[Chain], em: float) -> Iterator[Chain]:
    """Each comes after the block that it stands in or under. Those that have none are yielded."""
    owners = {block: chain for chain in chains for block in chain.blocks}
    hosted: dict[Block | None, list[Block]] = {}
    for scrap in scraps:
        above = (
            one for one in owners if one.box.top < scrap.box.top + em and across(one.box, scrap.box) > scrap.width / 2
        )
        hosted.setdefault(max(above, key=lambda one: one.box.top, default=None), []).append(scrap)
    for host, own in hosted.items():
        own = _in_order(own, em)
        if host is None:
            yield Chain(own)
        else:
            at = owners[host].blocks.index(host) + 1
            owners[host].blocks[at:at] = own


def _in_order(scraps: list[Block], em: float) -> list[Block]:
    def is_over(one: Block, other: Block) -> bool:
        return one.box.top < other.box.top and share_column(one.box, other.box, em)

    scraps = sorted(scraps, key=lambda one: one.box.left)
    return list(by_columns(scraps, is_over)) if len(scraps) < _MOST_SCRAPS else scraps


def place_floats(floats: list[Block], articles: list[Chain], sheet: Sheet) -> Iterator[Chain]:
    """Give each caption, pull quote and box to the article around or beside it. Those that have none are yielded."""
    boxes = {chain: chain.box for chain in articles}
    for block in floats:
        pictures = [
            one for one in sheet.pictures if min(alongside(one, block.box), across(one, block.box)) > -3.2 * sheet.em
        ]
        nearest = max(pictures, key=lambda one: across(one, block.box), default=block.box)
        whole = around([block.box, nearest]) if block.role is Role.CAPTION else block.box
        ties = {chain: _tie(whole, box, sheet) for chain, box in boxes.items()}
        if ties and ties[owner := max(ties, key=ties.__getitem__)] > 0:
            owner.floats.append(block)
        else:
            yield Chain([block], kind=ArticleKind.OTHER)


def _tie(floating: Box, article: Box, sheet: Sheet) -> float:
    """How much of it lies within an article's bounds, or else how well the two make one rectangle."""
    wide, high = across(floating, article), alongside(floating, article)
    if min(wide, high) > sheet.em / 2:
        return 1 + wide * high / max(floating.area, 1)
    if min(wide, high) < -_FARTHEST_FLOAT * sheet.em or _is_ruled_off(floating, article, sheet):
        return 0
    both = around([floating, article])
    return high / max(both.height, 1) if high > wide else wide / max(both.width, 1)


def _is_ruled_off(floating: Box, article: Box, sheet: Sheet) -> bool:
    margin = sheet.em / 3
    if across(floating, article) > 0:
        above, below = sorted((floating, article), key=lambda box: box.top)
        return any(above.bottom + margin < rule.top < below.top - margin for rule in sheet.rules_between(above, below))
    left, right = sorted((floating, article))
    return any(
        left.right + margin < one.left < right.left - margin and alongside(one, floating) > 0 for one in sheet.uprights
    )
