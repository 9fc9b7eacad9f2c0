"""What each block is there for, as far as its look and its neighbours show. `heads` tells more once it is chained."""

from functools import cached_property

from ontobase.document.articles import Role
from ontobase.layout.articles import phrases
from ontobase.layout.articles.blocks import Block
from ontobase.layout.articles.clues import Clues, ramp, score
from ontobase.layout.articles.display import Display, opens_story
from ontobase.layout.articles.sheet import Neighbours, Sheet
from ontobase.layout.model import Box, across, alongside

_QUOTE_MARKS = "\"“„«‘'»"
_LONGEST_DISPLAY = 60
"""In words."""


def mark_roles(sheet: Sheet, near: Neighbours) -> None:
    """From the top, so that each block knows the roles of those above it."""
    judge = _Judge(sheet, near)
    for block in sheet.blocks:
        if block.role is Role.BODY:
            block.role = judge.role_of(block)


class _Judge:
    def __init__(self, sheet: Sheet, near: Neighbours) -> None:
        self._sheet, self._near, self._em = sheet, near, sheet.em
        self._display = Display(sheet, near)

    def role_of(self, block: Block) -> Role:
        if block.jump:
            return Role.JUMP
        if score(self._caption(block)) > 0:
            return Role.CAPTION
        is_inset = any(frame.holds(block.box, self._em / 2) for frame in self._sheet.insets)
        if is_inset and not (self._stands_out(block) and block.text[0] in _QUOTE_MARKS):
            return Role.ASIDE
        if len(block.words) > _LONGEST_DISPLAY:
            return Role.BODY
        if self._is_attribution(block) or (self._stands_out(block) and score(self._quote(block)) > 0):
            return Role.QUOTE
        if phrases.is_byline(block.text) and block.size < 1.6 * self._em and len(block.lines) < 4:
            return Role.BYLINE
        return Role.HEADLINE if score(self._display.clues(block)) > 0 else Role.BODY

    def _stands_out(self, block: Block) -> bool:
        return block.size > (1.3 if self._sheet.is_rough else 1.1) * self._em and len(block.words) > 4

    def _is_attribution(self, block: Block) -> bool:
        above = self._near.above(block)
        if not (above and above.role is Role.QUOTE and block.box.top - above.box.bottom < 1.5 * self._em):
            return False
        is_apart = block.text[0] in "—–-" or not self._sheet.has_body_face(block)
        return is_apart and len(block.words) < 12 and block.size <= 1.2 * above.size

    def _quote(self, block: Block) -> Clues:
        above, below = self._near.above(block), self._near.below(block)
        reach = 2 * self._em
        ends = (block.box._replace(bottom=block.box.top - reach), block.box._replace(top=block.box.bottom + 2 * reach))
        rules = self._sheet.rules_between(ends[0], block.box), self._sheet.rules_between(block.box, ends[1])
        plain = phrases.plain_words(block.text)
        runs = [" ".join(plain[at : at + 4]) for at in range(len(plain) - 3)]
        return {
            "quote: any block": 1,
            "quote: in quotation marks": block.text[0] in _QUOTE_MARKS,
            "quote: repeats the body": ramp(sum(run in self._body for run in runs) / max(len(runs), 4), 0.2, 0.5),
            "quote: cuts a sentence": self._display.cuts_sentence(block),
            "quote: between rules": all(rules),
            "quote: a whole sentence": block.text.rstrip("\"”’»“' ")[-1:] in (".", "!", "…"),
            "quote: over a byline or dateline": opens_story(below),
            "quote: under a headline": bool(
                above and above.role is Role.HEADLINE and block.box.top - above.box.bottom < reach
            ),
        }

    @cached_property
    def _body(self) -> str:
        texts = (one.text for one in self._sheet.blocks if self._sheet.has_body_face(one))
        return " ".join(phrases.plain_words(" ".join(texts).replace("- ", "")))

    def _caption(self, block: Block) -> Clues:
        sheet, box, em = self._sheet, block.box, self._em
        over = [one for one in sheet.pictures if self._hangs_from(block, one)]
        beside = [one for one in sheet.pictures if alongside(one, box) > 0 and -1.5 * em < across(one, box) <= 0]
        is_on = any(one.holds(box, em) for one in sheet.pictures)
        if not (over or beside or is_on):
            return {}
        is_body = sheet.has_body_face(block)
        return {
            "caption: any block": 1,
            "caption: under a picture": bool(over),
            "caption: beside a picture": bool(beside) and not over and not is_on and self._stands_alone(block),
            "caption: on a picture": is_on and not over,
            "caption: another face": not is_body and (bool(over) or is_on or self._stands_alone(block)),
            "caption: the body's face": is_body and not sheet.is_rough,
            "caption: short": len(block.lines) < 4 or block.width > 1.5 * sheet.column,
            "caption: credit": phrases.is_credit(block.text) and len(block.lines) < 6,
            "caption: long": ramp(len(block.lines), 5, 12),
            "caption: large": ramp(block.size / em, 1.3, 1.7),
            "caption: wider than its picture": bool(over) and all(across(one, box) < 0.7 * block.width for one in over),
            "caption: starts in lower case": block.starts_low,
            "caption: byline": phrases.is_byline(block.text) or phrases.has_dateline(block.text),
        }

    def _stands_alone(self, block: Block) -> bool:
        """Whether no article's text or headline comes right before or after it."""
        close = (*self._near.over[block][:1], *self._near.under[block][:1])
        return not any(
            alongside(one.box, block.box) > -2 * self._em for one in close if not phrases.is_credit(one.text)
        )

    def _hangs_from(self, block: Block, picture: Box) -> bool:
        """A credit may stand between the two."""
        gap = (block.box.top - picture.bottom) / self._em
        if across(picture, block.box) < 0.4 * block.width or not -1.5 < gap < 3.2:
            return False
        between = (one for one in self._near.over[block] if one.box.top > picture.bottom - self._em)
        return all(one.role is Role.CAPTION and len(one.lines) == 1 and one.size < block.size for one in between)
