"""The reading order. Each block may be followed by those that the layout admits; the best matching decides."""

from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

from ontobase.document.articles import Role
from ontobase.layout.articles.blocks import Block
from ontobase.layout.articles.clues import Clues, ramp, score
from ontobase.layout.articles.phrases import is_closed
from ontobase.layout.articles.sheet import Neighbours, Sheet, alongside, share_column
from ontobase.layout.articles.texts import Topics, reading_on
from ontobase.layout.model import Box, across, around
from ontobase.similarity.assignment import best_pairs

FLOATS = (Role.CAPTION, Role.QUOTE)
"""The text flows around these."""
_FIRM = 3.0
"""A link down a column that scores so much makes its two blocks one leg."""
_FARTHEST = 5
"""How many columns a link may skip."""

Link = tuple[Block, Block]


class _Leg(NamedTuple):
    """A stretch of one column that is plainly read through."""

    blocks: list[Block]
    box: Box
    roofs: list[set[Block]]
    """The headlines above it, from the nearest, each with its kicker and deck."""
    is_under_roof: bool
    """Whether there is no other text between it and the nearest."""


class Links:
    def __init__(self, sheet: Sheet) -> None:
        self._sheet, self._em = sheet, sheet.em
        self.blocks = [block for block in sheet.blocks if block.role not in (*FLOATS, Role.MASTHEAD)]
        self.scraps = [block for block in self.blocks if block.role is Role.BODY and block in sheet.scraps]
        """They are left out of the matching, as only one of those that stand side by side could follow a block."""
        self.blocks = [block for block in self.blocks if block.role is not Role.BODY or block not in sheet.scraps]
        self._floats = [*sheet.pictures, *(block.box for block in sheet.blocks if block.role in FLOATS)]
        self._fillers = [*self._floats, *(block.box for block in self.scraps)]
        self._quotes = [block.box for block in sheet.blocks if block.role is Role.QUOTE]
        self._near = Neighbours(self.blocks, sheet.em)
        self._breaks: dict[Link, Box] = {}
        self.down = {link: score(self._down(*link)) for link in self._admitted_down()}
        """The score of each link down a column."""

    def successors(self) -> dict[Block, Block]:
        scores = self.down | dict(self._across_links())
        index = {block: at for at, block in enumerate(self.blocks)}
        pairs = best_pairs({(index[one], index[other]): gain for (one, other), gain in scores.items()})
        return {self.blocks[one]: self.blocks[other] for one, other in pairs.items()}

    def _admitted_down(self) -> Iterator[Link]:
        for block in self.blocks:
            for other in self._near.under[block] if not (block.jump and block.jump.is_onward) else ():
                if not opens(other) or opens(block):
                    yield block, other

    def _down(self, above: Block, below: Block) -> Clues:
        sheet, em = self._sheet, self._em
        is_head, is_text = opens(above) or above.role is Role.BYLINE, above.role is below.role is Role.BODY
        floats = [box for box in self._floats if _lies_between(box, above.span, below.span, em)]
        white = (
            _white(
                above.box, below.box, [box for box in self._fillers if _lies_between(box, above.span, below.span, em)]
            )
            / em
        )
        rules = self._parting_rules(above, below)
        is_ruled = any(rule.right - rule.left > 0.7 * min(sheet.column, below.width) for rule in rules)
        is_wide = any(
            rule.right - rule.left > max(above.span.right - above.span.left, below.width) + 2 * em for rule in rules
        )
        are_prose = is_text and above.is_prose and below.is_prose
        edges = min(abs(above.box.left - below.box.left), abs(above.box.right - below.box.right)) / em
        return {
            "down: the next in its column": 1,
            "down: white space": ramp(white, 3, 12) if sheet.is_rough else ramp(white, 2, 6 + 4 * is_head),
            "down: a rule between": is_ruled * (0.5 if is_head and not is_wide and not floats else 1),
            "down: a dash between": bool(rules) and not is_ruled,
            "down: a break across the page": is_text and not floats and self._is_broken(above, below),
            "down: a picture between": bool(floats) * (1 + is_head),
            "down: other edges": is_text * ramp(max(edges, are_prose * abs(above.width - below.width) / em / 2), 1, 3),
            "down: into something wider": is_text and below.width > 1.6 * max(above.width, sheet.column),
            "down: another face": are_prose and not self._are_alike(above, below),
            "down: a frame between": sheet.frame_of(above) != sheet.frame_of(below) and not self._is_bar(above),
            "down: not the first from the left": self._has_rival_to_left(above, below),
            "down: from a headline": is_head,
            "down: a headline under a headline": is_head and below.role is Role.HEADLINE and (is_ruled or white > 3),
            "down: to a byline": is_head and below.role is Role.BYLINE,
            **(
                reading_on(above, below, sheet)
                if is_text
                else {"text: starts amid a sentence, after a full stop": below.starts_low and below.is_prose}
            ),
        }

    def _is_bar(self, block: Block) -> bool:
        """A headline may be printed on a picture or a coloured bar."""
        frame = self._sheet.frame_of(block)
        return (
            opens(block)
            and frame is not None
            and (frame in self._sheet.pictures or frame.bottom - block.box.bottom < 2 * self._em)
        )

    def _parting_rules(self, above: Block, below: Block) -> list[Box]:
        """Not the edges of a picture, nor the rules that set off a pull quote."""
        rules, em = self._sheet.rules_between(above.span, below.span), self._em
        return [
            rule
            for rule in rules
            if not any(
                alongside(rule, box) > -em / 2 and across(rule, box) > rule.right - rule.left - em
                for box in self._sheet.pictures
            )
            if not any(alongside(rule, box) > -2 * em and across(rule, box) > 0 for box in self._quotes)
        ]

    def _has_rival_to_left(self, above: Block, below: Block) -> bool:
        return any(
            other.span.left < below.span.left
            and other.box.top < below.box.bottom
            and (not opens(other) or opens(above))
            for other in self._near.under[above]
        )

    def _are_alike(self, one: Block, other: Block) -> bool:
        if self._sheet.is_rough:
            return 0.7 < one.size / other.size < 1.43
        return one.font == other.font and 0.93 < one.size / other.size < 1.07

    def _is_broken(self, above: Block, below: Block) -> bool:
        """Whether the gap goes on through several columns, as over a serial. OCR seldom keeps the rule there."""
        if below.box.top - above.box.bottom < 0.7 * self._em or above.width > 1.6 * self._sheet.column:
            return False
        sheet, middle = self._sheet, (above.box.left + above.box.right) / 2
        texts = [block.box for block in self.blocks if block.role is Role.BODY and len(block.lines) > 1]
        for y in (
            above.box.bottom + share * (min(below.box.top - above.box.bottom, 4 * self._em))
            for share in (0.5, 0.25, 0.75)
        ):
            crossed = [
                box for box in (*(block.box for block in self.blocks), *self._floats) if box.top < y < box.bottom
            ]
            left = max((box.right for box in crossed if box.left < middle), default=0)
            right = min((box.left for box in crossed if box.left >= middle), default=sheet.leaf.width)
            starting = [box for box in texts if 0 < box.top - y < 4 * self._em and left < box.left + self._em < right]
            if right - left > 3.5 * sheet.column and len(starting) > 2 + (not sheet.is_rough):
                self._breaks[above, below] = Box(left, y, right, y)
                return True
        return False

    @cached_property
    def _dividers(self) -> list[Box]:
        headlines = (block.span for block in self.blocks if block.role is Role.HEADLINE)
        boxes = (*self._sheet.rules, *self._breaks.values(), *headlines)
        edges = {y for picture in self._sheet.pictures for y in (round(picture.top), round(picture.bottom))}
        return [
            box
            for box in boxes
            if box.right - box.left > 1.2 * self._sheet.column
            and edges.isdisjoint(range(round(box.top) - 1, round(box.top) + 2))
        ]

    def _legs(self) -> list[_Leg]:
        following: dict[Block, Block] = {}
        followed: set[Block] = set()
        for (above, below), gain in sorted(self.down.items(), key=lambda item: -item[1]):
            if gain >= _FIRM and not self._is_roof(above) and above not in following and below not in followed:
                following[above] = below
                followed.add(below)
        legs = []
        for first in (block for block in self.blocks if block not in followed and not self._is_roof(block)):
            blocks = [first]
            while blocks[-1] in following:
                blocks.append(following[blocks[-1]])
            over = self._near.above(first)
            is_roofed = over is not None and self._is_roof(over) and self.down.get((over, first), 0) > -2
            legs.append(_Leg(blocks, around(block.box for block in blocks), self._roofs(first), is_roofed))
        return legs

    def _is_roof(self, block: Block) -> bool:
        """A lead or a byline that is set across columns spans them as a headline does."""
        under = self._near.under[block]
        return opens(block) or (
            len(under) > 1
            and all(block.width > 1.6 * one.width for one in under)
            and block.width > 1.5 * self._sheet.column
        )

    def _is_parted(self, above: Block, below: Block) -> bool:
        rules = self._parting_rules(above, below)
        return (above, below) in self._breaks or (
            not opens(above) and any(one.right - one.left > 1.2 * self._sheet.column for one in rules)
        )

    def _roofs(self, block: Block) -> list[set[Block]]:
        roofs: list[set[Block]] = []
        while (above := self._near.above(block)) and not self._is_parted(above, block):
            if self._is_roof(above):
                roofs += [] if self._is_roof(block) else [set()]
                roofs[-1].add(above)
            block = above
        return roofs

    def _across_links(self) -> Iterator[tuple[Link, float]]:
        legs = self._legs()
        feet = [leg for leg in legs if leg.blocks[-1].role is Role.BODY]
        heads = [leg for leg in legs if leg.blocks[0].role is not Role.BYLINE]
        topics = Topics([" ".join(block.text for block in leg.blocks) for leg in legs])
        number = {leg.blocks[0]: at for at, leg in enumerate(legs)}
        for foot in feet:
            for head in (head for head in heads if self._admits(foot, head)):
                gain = score(self._across(foot, head))
                if -2 < gain < 7:
                    gain += score({"text: shared terms": topics.shared(number[foot.blocks[0]], number[head.blocks[0]])})
                yield (foot.blocks[-1], head.blocks[0]), gain

    def _admits(self, foot: _Leg, head: _Leg) -> bool:
        gap = head.box.left - foot.box.right
        is_right = gap > -3 * self._em and head.box.left > (foot.box.left + foot.box.right) / 2
        return is_right and gap < _FARTHEST * self._sheet.column and head.box.top < foot.box.bottom

    def _across(self, foot: _Leg, head: _Leg) -> Clues:
        sheet, em, last, first = self._sheet, self._em, foot.blocks[-1], head.blocks[0]
        roof = head.roofs[0] if head.is_under_roof else set()
        is_shared = bool(foot.roofs and roof & foot.roofs[0])
        is_banner = any(roof & higher for higher in foot.roofs[1:])
        gutter = Box(foot.box.right, head.box.top, head.box.left, foot.box.bottom)
        widths = sorted(leg.box.right - leg.box.left for leg in (foot, head))
        is_column_head, is_column_foot = (
            self._is_end(first, self._near.over[first]),
            self._is_end(last, self._near.under[last]),
        )
        return {
            "across: any pair": 1,
            "across: under one headline": 1 if is_shared else 0.4 * is_banner,
            "across: under another headline": bool(roof) and not is_shared and not is_banner,
            "across: tops are level": ramp(abs(foot.box.top - head.box.top) / em, 2, 1),
            "across: feet are level": ramp(abs(foot.box.bottom - head.box.bottom) / em, 3, 1.5),
            "across: from the foot of a column": is_column_foot,
            "across: to the head of a column": is_column_head and not roof,
            "across: the same column goes on lower down": not (is_column_foot or is_shared) and is_closed(last.text),
            "across: skips a column": self._skipped(gutter, foot, head),
            "across: over a divider": any(self._divides(box, foot, head) for box in self._dividers),
            "across: not side by side": alongside(foot.box, head.box) < 0
            and not (is_column_foot and is_column_head)
            and not is_banner,
            "across: a rule between": not is_shared
            and not sheet.is_rough
            and any(
                gutter.left - em < rule.left < gutter.right + em and alongside(rule, head.box) > 0
                for rule in sheet.uprights
            ),
            "across: a frame between": sheet.frame_of(last) != sheet.frame_of(first),
            "across: another width": ramp(widths[0] / max(widths[1], em), 0.85, 0.4) * (1 if is_shared else 2),
            "across: another face": last.is_prose and first.is_prose and not self._are_alike(last, first),
            **reading_on(last, first, sheet),
        }

    def _is_end(self, block: Block, beyond: list[Block]) -> bool:
        """Whether its column ends there: at the page's edge, or at something that goes across several columns."""
        if not beyond:
            return True
        above, below = sorted((block, beyond[0]), key=lambda one: one.box.top)
        is_wide = opens(beyond[0]) and beyond[0].span.right - beyond[0].span.left > 1.2 * self._sheet.column
        return (
            is_wide
            or self._is_parted(above, below)
            or any(
                box.top > above.box.bottom - self._em
                and box.bottom < below.box.top + self._em
                and across(box, block.box) > 0
                for box in self._breaks.values()
            )
        )

    def _skipped(self, gutter: Box, foot: _Leg, head: _Leg) -> float:
        """A picture may fill the columns between."""
        if gutter.right - gutter.left < 0.5 * self._sheet.column:
            return 0
        span = gutter._replace(top=head.box.top + self._em, bottom=gutter.bottom - self._em)
        has_text = any(
            len(block.lines) > 1
            and across(block.box, span) > 0.4 * self._sheet.column
            and alongside(block.box, span) > 0
            for block in self.blocks
        )
        return 1 + (gutter.right - gutter.left > 1.7 * self._sheet.column) if has_text else 0.2

    def _divides(self, box: Box, foot: _Leg, head: _Leg) -> bool:
        is_between = head.box.top < box.top < foot.box.top or (
            foot.box.top + self._em < box.top < head.box.top and box.top > foot.box.bottom
        )
        return is_between and share_column(box, foot.box, self._em) and share_column(box, head.box, self._em)


def opens(block: Block) -> bool:
    """Whether an article's text cannot flow into it."""
    return block.role is Role.HEADLINE or (block.jump is not None and not block.jump.is_onward)


def _lies_between(box: Box, above: Box, below: Box, em: float) -> bool:
    is_in_gap = min(box.bottom, below.top) - max(box.top, above.bottom) > em / 2
    return is_in_gap and across(box, above) > 0 and across(box, below) > 0


def _white(above: Box, below: Box, floats: list[Box]) -> float:
    """The highest stretch between two blocks that nothing stands in."""
    most, reach = 0.0, above.bottom
    for box in sorted(floats, key=lambda one: one.top):
        most, reach = max(most, box.top - reach), max(reach, box.bottom)
    return max(most, below.top - reach)
