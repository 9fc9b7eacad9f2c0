"""The links from the foot of one stretch of a column to the head of another, further right."""

from collections.abc import Iterator
from typing import NamedTuple

from ontobase.document.articles import Role
from ontobase.layout.articles.blocks import Block
from ontobase.layout.articles.clues import Clues, ramp, score
from ontobase.layout.articles.flow import WIDE, Flow, Link
from ontobase.layout.articles.phrases import is_closed
from ontobase.layout.articles.sheet import share_column
from ontobase.layout.articles.texts import Topics, reading_on
from ontobase.layout.model import Box, across, alongside, around

_FIRM = 3.0
"""A link down a column that scores so much makes its two blocks one leg."""
_FARTHEST = 5
"""How many columns a link may skip."""
_IN_DOUBT = -2, 7
"""Between these scores, the terms of the two texts are compared as well."""


class _Leg(NamedTuple):
    """A stretch of one column that is plainly read through."""

    blocks: list[Block]
    box: Box
    roofs: list[set[Block]]
    """The headlines above it, from the nearest, each with its kicker and deck."""
    roof: set[Block]
    """The nearest, if no other text stands between."""
    starts_column: bool
    ends_column: bool


def links_across(flow: Flow, down: dict[Link, float]) -> Iterator[tuple[Link, float]]:
    legs, sheet = [_leg(blocks, flow, down) for blocks in _stretches(flow, down)], flow.sheet
    topics = Topics([" ".join(block.text for block in leg.blocks) for leg in legs])
    headlines = (block.span for block in flow.blocks if block.role is Role.HEADLINE)
    dividers = [one for one in (*sheet.rules, *flow.breaks.values(), *headlines) if one.width > WIDE * sheet.column]
    texts = [block.box for block in flow.blocks if len(block.lines) > 1]
    for one, foot in enumerate(legs):
        over = [box for box in dividers if box.top < foot.box.top and share_column(box, foot.box, sheet.em)]
        for other, head in enumerate(legs):
            if _admits(foot, head, flow) and (gain := score(_clues(foot, head, flow))) > _IN_DOUBT[0]:
                gain += score(_obstacles(foot, head, flow, over, texts))
                shared = topics.shared(one, other) if _IN_DOUBT[0] < gain < _IN_DOUBT[1] else 0
                yield (foot.blocks[-1], head.blocks[0]), gain + score({"text: shared terms": shared})


def _stretches(flow: Flow, down: dict[Link, float]) -> Iterator[list[Block]]:
    following: dict[Block, Block] = {}
    followed: set[Block] = set()
    for (above, below), gain in sorted(down.items(), key=lambda item: -item[1]):
        if gain >= _FIRM and not flow.is_roof(above) and above not in following and below not in followed:
            following[above] = below
            followed.add(below)
    for first in (block for block in flow.blocks if block not in followed and not flow.is_roof(block)):
        blocks = [first]
        while blocks[-1] in following:
            blocks.append(following[blocks[-1]])
        yield blocks


def _leg(blocks: list[Block], flow: Flow, down: dict[Link, float]) -> _Leg:
    first, last, roofs = blocks[0], blocks[-1], _roofs(blocks[0], flow)
    over, under = flow.near.above(first), flow.near.below(last)
    is_roofed = over is not None and flow.is_roof(over) and down.get((over, first), 0) > -2
    return _Leg(
        blocks,
        around(block.box for block in blocks),
        roofs,
        roofs[0] if is_roofed and roofs else set(),
        starts_column=over is None or _is_wide_headline(over, flow) or flow.is_parted(over, first),
        ends_column=under is None or _is_wide_headline(under, flow) or flow.is_parted(last, under),
    )


def _is_wide_headline(block: Block, flow: Flow) -> bool:
    return block.opens and block.span.width > WIDE * flow.sheet.column


def _roofs(block: Block, flow: Flow) -> list[set[Block]]:
    roofs: list[set[Block]] = []
    while (above := flow.near.above(block)) and not flow.is_parted(above, block):
        if flow.is_roof(above):
            roofs += [] if flow.is_roof(block) else [set()]
            roofs[-1].add(above)
        block = above
    return roofs


def _admits(foot: _Leg, head: _Leg, flow: Flow) -> bool:
    gap = head.box.left - foot.box.right
    if not -3 * flow.sheet.em < gap < _FARTHEST * flow.sheet.column or head.box.top >= foot.box.bottom:
        return False
    is_text = foot.blocks[-1].role is Role.BODY and head.blocks[0].role is not Role.BYLINE
    return is_text and head.box.left > foot.box.centre


def _clues(foot: _Leg, head: _Leg, flow: Flow) -> Clues:
    sheet, em, last, first = flow.sheet, flow.sheet.em, foot.blocks[-1], head.blocks[0]
    is_shared = bool(foot.roofs and head.roof & foot.roofs[0])
    is_banner = any(head.roof & higher for higher in foot.roofs[1:])
    is_finished = is_closed(last.text)
    narrow, wide = sorted(leg.box.width for leg in (foot, head))
    return {
        "across: any pair": 1,
        "across: under one headline": 1 if is_shared else 0.4 * is_banner,
        "across: under another headline": bool(head.roof) and not (is_shared or is_banner),
        "across: tops are level": ramp(abs(foot.box.top - head.box.top) / em, 2, 1),
        "across: feet are level": ramp(abs(foot.box.bottom - head.box.bottom) / em, 3, 1.5),
        "across: from the foot of a column": foot.ends_column,
        "across: to the head of a column": head.starts_column and not head.roof,
        "across: the text must go on somewhere": not is_finished and last.is_prose and first.is_prose,
        "across: a rule between": not (is_shared or sheet.is_rough) and _is_ruled(foot, head, flow),
        "across: a frame between": sheet.frame_of(last) != sheet.frame_of(first),
        "across: another width": ramp(narrow / max(wide, em), 0.85, 0.4) * (1 if is_shared else 2),
        "across: another face": sheet.unlikeness(last, first),
        **reading_on(last, first, sheet),
    }


def _obstacles(foot: _Leg, head: _Leg, flow: Flow, dividers: list[Box], texts: list[Box]) -> Clues:
    """These take longer to find. `dividers` are those above the foot's leg."""
    em = flow.sheet.em
    return {
        "across: skips a column": _skipped(foot, head, flow, texts),
        "across: over a divider": any(head.box.top < box.top and share_column(box, head.box, em) for box in dividers),
    }


def _is_ruled(foot: _Leg, head: _Leg, flow: Flow) -> bool:
    left, right = foot.box.right - flow.sheet.em, head.box.left + flow.sheet.em
    return any(left < rule.left < right and alongside(rule, head.box) > 0 for rule in flow.sheet.uprights)


def _skipped(foot: _Leg, head: _Leg, flow: Flow, texts: list[Box]) -> float:
    """How many columns of text lie between. A picture that fills them hardly counts."""
    em, column = flow.sheet.em, flow.sheet.column
    gap = Box(foot.box.right, head.box.top + em, head.box.left, foot.box.bottom - em)
    if gap.width < 0.5 * column:
        return 0
    has_text = any(across(box, gap) > 0.4 * column and alongside(box, gap) > 0 for box in texts)
    return 1 + (gap.width > 1.7 * column) if has_text else 0.2
