"""The blocks that articles run through, and what parts one from the next: rules, breaks and things that float."""

from ontobase.document.articles import Role
from ontobase.layout.articles.blocks import Block
from ontobase.layout.articles.sheet import Neighbours, Sheet
from ontobase.layout.model import Box, across, alongside

FLOATS = (Role.CAPTION, Role.QUOTE, Role.ASIDE)
"""The text flows around these."""
WIDE = 1.2
"""What is wider than so many columns goes across more than one."""
_LONGEST_LEAD = 10
"""In lines."""

Link = tuple[Block, Block]


class Flow:
    def __init__(self, sheet: Sheet) -> None:
        self.sheet, self._em = sheet, sheet.em
        blocks = [block for block in sheet.blocks if block.role not in (*FLOATS, Role.MASTHEAD)]
        self.scraps = [block for block in blocks if block.role is Role.BODY and block in sheet.scraps]
        """They are left out of the matching, as only one of those that stand side by side could follow a block."""
        self.blocks = [block for block in blocks if block.role is not Role.BODY or block not in sheet.scraps]
        self.floats = [*sheet.pictures, *(block.box for block in sheet.blocks if block.role in FLOATS)]
        self.floats += sheet.insets
        self._quotes = [block.box for block in sheet.blocks if block.role in (Role.QUOTE, Role.ASIDE)]
        self.near = Neighbours(self.blocks, sheet.em)
        pairs = ((above, below) for above in self.blocks for below in self.near.under[above])
        self.breaks = {pair: band for pair in pairs if (band := self._break_between(*pair))}
        """White bands across the page, as over a serial. OCR seldom keeps the rule that is there."""

    def is_roof(self, block: Block) -> bool:
        """A lead or a byline that is set across columns spans them as a headline does."""
        under = self.near.under[block]
        is_wide = block.width > 1.5 * self.sheet.column and all(block.width > 1.6 * one.width for one in under)
        return block.opens or (is_wide and len(under) > 1 and len(block.lines) <= _LONGEST_LEAD)

    def is_parted(self, above: Block, below: Block) -> bool:
        """Whether something across several columns lies between the two."""
        is_ruled = any(rule.width > WIDE * self.sheet.column for rule in self.rules_between(above, below))
        return (above, below) in self.breaks or (is_ruled and not above.opens)

    def rules_between(self, above: Block, below: Block) -> list[Box]:
        """Not the rules that set off a pull quote or a box."""
        rules = self.sheet.rules_between(above.span, below.span)
        return [rule for rule in rules if not any(self._sets_off(rule, quote) for quote in self._quotes)]

    def _sets_off(self, rule: Box, quote: Box) -> bool:
        return alongside(rule, quote) > -2 * self._em and across(rule, quote) > 0

    def between(self, above: Block, below: Block, boxes: list[Box]) -> list[Box]:
        top, bottom = above.box.bottom, below.box.top
        in_gap = (box for box in boxes if min(box.bottom, bottom) - max(box.top, top) > self._em / 2)
        return [box for box in in_gap if across(box, above.span) > 0 and across(box, below.span) > 0]

    def _break_between(self, above: Block, below: Block) -> Box | None:
        gap = min(below.box.top - above.box.bottom, 4 * self._em)
        if gap < 0.7 * self._em or above.role is not Role.BODY or self.is_roof(above):
            return None
        bands = (self._band_at(above, above.box.bottom + share * gap) for share in (0.5, 0.25, 0.75))
        return None if self.between(above, below, self.floats) else next(filter(self._is_break, bands), None)

    def _band_at(self, above: Block, y: float) -> Box:
        """As far as the white goes to both sides."""
        middle = above.box.centre
        crossed = [box for box in (*(block.box for block in self.blocks), *self.floats) if box.top < y < box.bottom]
        left = max((box.right for box in crossed if box.left < middle), default=0)
        return Box(left, y, min((box.left for box in crossed if box.left >= middle), default=self.sheet.leaf.width), y)

    def _is_break(self, band: Box) -> bool:
        """The gaps between the paragraphs of two or three columns may be level by chance."""
        sheet, em = self.sheet, self._em
        near = [one.box for one in self.blocks if band.left < one.box.left + em < band.right]
        gaps = [box.top - band.top for box in near if 0 < box.top - band.top < 4 * em]
        if band.width > 3.5 * sheet.column:
            return len(gaps) > 2 + (not sheet.is_rough)
        return sheet.is_rough and band.width == sheet.leaf.width and len(gaps) > 1 and min(gaps) > 0.7 * em
