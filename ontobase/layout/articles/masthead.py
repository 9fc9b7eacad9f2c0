"""What a page says of itself, above and below its articles: the paper's name, the date and the page's number."""

import re
from typing import NamedTuple

from ontobase.document.articles import Role
from ontobase.layout.articles import phrases
from ontobase.layout.articles.blocks import Block
from ontobase.layout.articles.clues import Clues, ramp, score
from ontobase.layout.articles.sheet import Neighbours, Sheet, share_column
from ontobase.layout.model import across, alongside
from ontobase.values.words import names, words

_DEEPEST = 0.27
"""How far down a front page its masthead may reach."""
_RUNNING = 0.07
_PIECES = re.compile(r" [•|·●■/–—-] |, (?=\w+,? \w*\.? ?\d)")
_NAMEPLATE_SIZE = 2.2


class Masthead(NamedTuple):
    name: str | None
    is_nameplate: bool
    """Whether the name is that of the front page, and not a running head's."""
    folio: str | None


def mark_masthead(sheet: Sheet, near: Neighbours) -> Masthead:
    top = [block for block in sheet.blocks if _is_above_text(block, sheet)]
    small = [
        block for block in top if len(block.lines) < 3 and block.size < 2.5 * sheet.em and _is_in_free_row(block, sheet)
    ]
    closing = (one for one in small if _dates_page(one, sheet, near) or _closes_masthead(one, small, sheet, near))
    foot = max((block.box.bottom for block in closing), default=0)
    for block in (*top, *(one for one in sheet.blocks if _is_below_text(one, sheet, near))):
        if score(_clues(block, sheet, near, foot)) > 0:
            block.role = Role.MASTHEAD
    own = [block for block in sheet.blocks if block.role is Role.MASTHEAD]
    is_front = foot > _RUNNING * sheet.leaf.height
    folios = (phrases.folio_in(one.text) for one in own if not (is_front and phrases.points_to_page(one.text)))
    nameplate = _nameplate(own, sheet) if is_front else None
    name = nameplate or (None if is_front else _running_name(own, sheet))
    return Masthead(name, bool(nameplate), next(filter(None, folios), None))


def _is_in_free_row(block: Block, sheet: Sheet) -> bool:
    height = block.box.height
    return not any(one.is_prose and alongside(one.box, block.box) > 0.7 * height for one in sheet.blocks)


def _dates_page(block: Block, sheet: Sheet, near: Neighbours) -> bool:
    """An article's own date stands right over its text."""
    below = near.below(block)
    is_over_text = (
        below is not None
        and len(below.lines) > 2
        and below.size < 1.2 * sheet.em
        and below.box.top - block.box.bottom < 1.2 * sheet.em
    )
    return _is_dating(block, sheet) and not (is_over_text and near.over[block])


def _closes_masthead(block: Block, small: list[Block], sheet: Sheet, near: Neighbours) -> bool:
    """A row of small print across the whole page, such as an address or a motto, with headlines under it."""
    row = [one for one in small if alongside(one.box, block.box) > 0 and one.size < 1.5 * sheet.em]
    text = " ".join(one.text for one in row)
    is_long = (
        sum(one.width for one in row) > 0.75 * sheet.leaf.width and max(one.width for one in row) > 2 * sheet.column
    )
    is_formal = sum(map(str.islower, text)) < 0.4 * len(text) or sum(map(str.isdigit, text)) > 6
    return is_long and is_formal and any(not other.is_prose for one in row for other in near.under[one])


def _is_column_text(block: Block, sheet: Sheet) -> bool:
    return (
        len(block.lines) > 5
        and len(block.words) > 30
        and sheet.has_body_face(block)
        and block.width < 2.5 * sheet.column
    )


def _is_above_text(block: Block, sheet: Sheet) -> bool:
    """Beside a nameplate there may be boxes of text, but no column reaches up to it."""
    if block.box.bottom > _DEEPEST * sheet.leaf.height or (block.jump and not block.jump.is_onward):
        return False
    middle = block.box.middle
    higher = [one for one in sheet.blocks if one.box.top < middle and _is_column_text(one, sheet)]
    return not any(
        one.box.bottom > middle + 8 * sheet.em or share_column(one.box, block.box, sheet.em) for one in higher
    )


def _is_below_text(block: Block, sheet: Sheet, near: Neighbours) -> bool:
    if block.box.top < (1 - _RUNNING) * sheet.leaf.height or len(block.lines) > 1 or near.under[block] or block.jump:
        return False
    return not any(one.box.bottom > block.box.top for one in sheet.blocks if len(one.lines) > 1)


def _is_dating(block: Block, sheet: Sheet) -> bool:
    if len(block.lines) > 2 or len(block.words) > 25 or block.size > 2.5 * sheet.em:
        return False
    is_running = block.box.top < _RUNNING * sheet.leaf.height and block.size < 1.6 * sheet.em
    return (
        phrases.has_date(block.text)
        or phrases.numbers_an_issue(block.text)
        or (is_running and bool(phrases.folio_in(block.text)))
    )


def _clues(block: Block, sheet: Sheet, near: Neighbours, foot: float) -> Clues:
    box = block.box
    is_dating = _is_dating(block, sheet) and (box.top < foot or box.top > sheet.leaf.height / 2)
    is_small = block.size < 1.5 * sheet.em and len(block.lines) < 3
    is_foot = box.top > sheet.leaf.height / 2
    return {
        "masthead: any block": 1,
        "masthead: at the page's edge": not (near.under if is_foot else near.over)[block],
        "masthead: date or number": is_dating or (is_foot and phrases.offers_in(block.text) > 0),
        "masthead: level with the date, or above it": box.middle < foot + 0.6 * sheet.em * bool(foot),
        "masthead: small, and across columns": is_small and not is_foot and _is_across(block, sheet, near, foot),
        "masthead: large": ramp(block.size / sheet.em, 1.3, 2) * (box.top > foot),
    }


def _is_across(block: Block, sheet: Sheet, near: Neighbours, foot: float) -> bool:
    """With no headline over it, it is no deck; and with none right under it, no kicker."""
    below = near.below(block)
    is_kicker = below is not None and below.size > 1.5 * sheet.em and below.box.top - block.box.bottom < 1.5 * sheet.em
    is_deck = any(one.box.top > foot and one.role is not Role.MASTHEAD for one in near.over[block])
    return len(near.under[block]) > 1 and not is_kicker and not is_deck


def _nameplate(own: list[Block], sheet: Sheet) -> str | None:
    """Where it is a picture, the largest text around it is a teaser, which points to its page."""
    teasers = [one.box for one in own if phrases.points_to_page(one.text)]
    large = [
        one
        for one in own
        if one.size > _NAMEPLATE_SIZE * sheet.em and one.width > 0.25 * sheet.leaf.width and _is_name(one.text)
        if not any(across(one.box, box) > -one.size and 0 < box.bottom - one.box.top < 4 * one.size for box in teasers)
    ]
    return max(large, key=lambda one: one.size).text if large else None


def _running_name(own: list[Block], sheet: Sheet) -> str | None:
    """The longest piece of a running head that is neither date, page nor section."""
    lines = [one for one in own if len(one.lines) == 1 and one.size < _NAMEPLATE_SIZE * sheet.em]
    pieces = (piece.strip(" .,") for block in lines for piece in _PIECES.split(phrases.without_folio(block.text)))
    return max(filter(_is_name, pieces), key=len, default=None)


def _is_name(text: str) -> bool:
    letters, plain = sum(map(str.isalpha, text)), text.lower()
    is_other = plain in words("newspaper sections") or plain in names("weekdays") or plain in words("newspaper pages")
    is_clean = not any(map(str.isdigit, text)) and not phrases.offers_in(text) and letters > 0.75 * len(text)
    return 3 < letters < 50 and is_clean and not is_other
