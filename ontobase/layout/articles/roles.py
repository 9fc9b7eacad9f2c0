"""What each block is there for, as far as its look and its neighbours show. `heads` tells more once it is chained."""

from functools import cached_property

from ontobase.document.articles import Role
from ontobase.layout.articles import phrases
from ontobase.layout.articles.blocks import Block
from ontobase.layout.articles.clues import Clues, ramp, score
from ontobase.layout.articles.sheet import Neighbours, Sheet, alongside, holds
from ontobase.layout.model import Box, across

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

    def role_of(self, block: Block) -> Role:
        if block.jump:
            return Role.JUMP
        if score(self._caption(block)) > 0:
            return Role.CAPTION
        if len(block.words) > _LONGEST_DISPLAY:
            return Role.BODY
        if self._is_attribution(block) or (self._stands_out(block) and score(self._quote(block)) > 0):
            return Role.QUOTE
        if phrases.is_byline(block.text) and block.size < 1.6 * self._em and len(block.lines) < 4:
            return Role.BYLINE
        return Role.HEADLINE if score(self._display(block)) > 0 else Role.BODY

    def _stands_out(self, block: Block) -> bool:
        return block.size > (1.3 if self._sheet.is_rough else 1.1) * self._em and len(block.words) > 4

    def _is_attribution(self, block: Block) -> bool:
        above = self._near.above(block)
        if not (above and above.role is Role.QUOTE and block.box.top - above.box.bottom < 1.5 * self._em):
            return False
        is_apart = block.text[0] in "—–-" or not self._sheet.has_body_face(block)
        return is_apart and len(block.words) < 12 and block.size <= 1.2 * above.size

    def _display(self, block: Block) -> Clues:
        sheet, above, below = self._sheet, self._near.above(block), self._near.below(block)
        size, is_short = block.size / self._em, len(block.lines) < 3 and len(block.words) < 13
        letters = sum(map(str.isalpha, block.text))
        indent, rest = self._margins(block)
        is_old = sheet.is_rough and is_short
        is_set_off = is_short and (block.is_bold or not sheet.has_body_face(block))
        return {
            "display: any block": 1,
            "display: large": self._largeness(block),
            "display: across columns": len(block.lines) < 4
            and block.width > 1.6 * sheet.column
            and len(self._near.under[block]) > 1,
            "display: bold": block.is_bold,
            "display: capitals": ramp(sum(map(str.isupper, block.text)) / max(letters, 1), 0.4, 0.7) * is_old,
            "display: another face": not sheet.has_body_face(block),
            "display: centred in old type": is_old
            * ramp(min(indent, rest), 0.5, 1.5)
            * ramp(abs(indent - rest), 5, 2.5),
            "display: short, in old type": is_old,
            "display: space above": ramp((block.box.top - above.box.bottom) / self._em, 0.5, 1.5) if above else 1,
            "display: under a rule": bool(
                is_set_off and above and above.role is Role.BODY and sheet.rules_between(above.box, block.box)
            ),
            "display: over a byline or dateline": is_set_off
            and self._opens_story(below)
            and not self._is_headed(block),
            "display: small type": not sheet.is_rough and size < 0.95,
            "display: long": ramp(len(block.words) / max(size, 1) ** 2, 10, 25),
            "display: starts in lower case": block.starts_low and size < 2 and block.width < 1.6 * sheet.column,
            "display: hardly words": max(
                ramp(letters / (len(block.text) - block.text.count(" ")), 0.65, 0.35),
                ramp(letters, 4, 2),
                ramp(block.width / self._em, 3, 2),
            ),
            "display: set to the right": ramp(indent - rest, 4, 8) * (size < 1.5 and block.width < sheet.column),
            "display: inside other text": block in sheet.scraps,
            "display: cuts a sentence": self._cuts_sentence(block) and size < 1.5,
            "display: nothing under it": below is None,
        }

    def _largeness(self, block: Block) -> float:
        size = block.size / self._em
        if not self._sheet.is_rough:
            return ramp(size, 1.05, 1.5)
        return ramp(size, 1.1, 1.7) * ramp(block.pitch / self._sheet.pitch, 0.95, 1.25)

    def _is_headed(self, block: Block) -> bool:
        above = self._near.above(block)
        return above is not None and above.role in (Role.HEADLINE, Role.BYLINE) and block.size < above.size * 1.05

    def _opens_story(self, block: Block | None) -> bool:
        return block is not None and (phrases.is_byline(block.text) or phrases.has_dateline(block.text))

    def _margins(self, block: Block) -> tuple[float, float]:
        """The white space to its left and right, within the column of the nearest text under or over it."""
        for step in (self._near.below, self._near.above):
            other = step(block)
            for _ in range(4):
                if other and other.width > 0.85 * self._sheet.column and len(other.lines) > 1:
                    return (block.box.left - other.box.left) / self._em, (other.box.right - block.box.right) / self._em
                other = step(other) if other else None
        return 0, 0

    def _cuts_sentence(self, block: Block) -> bool:
        above, below = self._near.above(block), self._near.below(block)
        if below and len(below.words) < 12 and not self._sheet.has_body_face(below):
            below = self._near.below(below)
        if not (above and below and above.role is Role.BODY and len(above.lines) > 1):
            return False
        return below.starts_low and not phrases.is_closed(above.text)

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
            "quote: cuts a sentence": self._cuts_sentence(block),
            "quote: between rules": all(rules),
            "quote: several lines": len(block.lines) > 2,
            "quote: a whole sentence": block.text.rstrip("\"”’»“' ")[-1:] in (".", "!", "…"),
            "quote: over a byline or dateline": self._opens_story(below),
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
        is_on = any(holds(one, box, em) for one in sheet.pictures)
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
