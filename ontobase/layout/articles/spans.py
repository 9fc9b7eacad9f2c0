"""The columns that a headline spans, which its words seldom fill."""

from ontobase.document.articles import Role
from ontobase.layout.articles.blocks import Block
from ontobase.layout.articles.sheet import Sheet
from ontobase.layout.model import Box, across, alongside, around

_DEEPEST = 14
"""How far under a headline its columns may start, in font sizes."""


def widen_headlines(sheet: Sheet) -> None:
    """Each reaches over the white space beside it: to the right if it is flush left, else equally far both ways."""
    blocks = [block for block in sheet.blocks if block.role is not Role.MASTHEAD]
    columns = [*(block.box for block in blocks if block.role is Role.BODY and len(block.lines) > 1), *sheet.pictures]
    for block in blocks:
        if block.role is Role.BYLINE or (block.role is Role.HEADLINE and block.size > 1.2 * sheet.em):
            box = block.box
            under = [one for one in columns if -sheet.em < one.top - box.bottom < _DEEPEST * sheet.em]
            left, right = _room(block, blocks, sheet)
            is_flush = any(abs(one.left - box.left) < (1 if sheet.is_rough else 0.3) * sheet.em for one in under)
            # A centred headline may start just where a column does.
            is_centred = box.left - left > sheet.column and abs(box.left - left - (right - box.right)) < sheet.em / 4
            if is_flush and not (is_centred and block.role is Role.HEADLINE):
                left, right = box.left, right if block.role is Role.HEADLINE else box.right
            else:
                half = min(box.left - left, right - box.right) + sheet.em
                left, right = box.left - half, box.right + half
            room = Box(left, box.top, right, box.bottom)
            whole = around([box, *(one for one in under if across(one, room) > 0.7 * one.width)])
            block.span = box._replace(left=whole.left, right=whole.right)


def _room(block: Block, blocks: list[Block], sheet: Sheet) -> tuple[float, float]:
    """Up to whatever stands beside it."""
    box = block.box
    others = (*(one.box for one in blocks if one is not block), *sheet.pictures, *sheet.uprights)
    beside = [one for one in others if alongside(one, box) > 0.15 * block.size]
    left = max(
        (one.right for one in beside if one.right < box.left + sheet.em), default=min(one.box.left for one in blocks)
    )
    right = min(
        (one.left for one in beside if one.left > box.right - sheet.em), default=max(one.box.right for one in blocks)
    )
    return left, right
