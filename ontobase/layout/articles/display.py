"""The clues that a block is display type: a headline, a kicker or a deck."""

from ontobase.document.articles import Role
from ontobase.layout.articles import phrases
from ontobase.layout.articles.blocks import Block
from ontobase.layout.articles.clues import Clues, ramp
from ontobase.layout.articles.sheet import Neighbours, Sheet


def opens_story(block: Block | None) -> bool:
    return block is not None and (phrases.is_byline(block.text) or phrases.has_dateline(block.text))


class Display:
    def __init__(self, sheet: Sheet, near: Neighbours) -> None:
        self._sheet, self._near, self._em = sheet, near, sheet.em

    def clues(self, block: Block) -> Clues:
        return {"display: any block": 1, **self._of_type(block), **self._of_words(block), **self._of_place(block)}

    def _largeness(self, block: Block) -> float:
        size = block.size / self._em
        if not self._sheet.is_rough:
            return ramp(size, 1.05, 1.5)
        return ramp(size, 1.1, 1.7) * ramp(block.pitch / (self._sheet.pitch or 1), 0.95, 1.25)

    def _of_type(self, block: Block) -> Clues:
        """An old headline is often no larger than its text."""
        sheet = self._sheet
        is_old = sheet.is_rough and (_is_short(block) or self._is_tapered(block))
        indent, rest = self._margins(block)
        centred = ramp(min(indent, rest), 0.5, 1.5) * ramp(abs(indent - rest), 5, 2.5)
        return {
            "display: large": self._largeness(block),
            "display: bold": block.is_bold,
            "display: another face": not sheet.has_body_face(block),
            "display: small type": not sheet.is_rough and block.size < 0.95 * self._em,
            "display: short, in old type": is_old,
            "display: centred, in old type": is_old * max(centred, self._is_tapered(block)),
            "display: set to the right": ramp(indent - rest, 4, 8)
            * (block.size < 1.5 * self._em and block.width < sheet.column),
        }

    def _of_words(self, block: Block) -> Clues:
        text, size = block.text, block.size / self._em
        letters, is_narrow = sum(map(str.isalpha, text)), block.width < 1.6 * self._sheet.column
        share = letters / (len(text) - text.count(" "))
        is_small = size < 1.3 and is_narrow
        return {
            "display: long": ramp(len(block.words) / max(size, 1) ** 2, 10, 25),
            "display: starts in lower case": block.starts_low and size < 2 and is_narrow,
            "display: hardly words": max(
                ramp(share, 0.65, 0.35), ramp(letters, 4, 2), ramp(block.width / self._em, 3, 2)
            ),
            "display: a place and a day": is_small and "," in text and phrases.has_day(text),
        }

    def _of_place(self, block: Block) -> Clues:
        sheet, above, below = self._sheet, self._near.above(block), self._near.below(block)
        over = (block.box.top - above.box.bottom) / self._em if above else 2
        text = above if above and above.role is Role.BODY else None
        is_set_off = _is_short(block) and (block.is_bold or not sheet.has_body_face(block))
        is_headed = above is not None and above.role in (Role.HEADLINE, Role.BYLINE) and block.size < 1.05 * above.size
        is_wide = block.width > 1.6 * sheet.column and len(self._near.under[block]) > 1
        return {
            "display: across columns": is_wide and len(block.lines) < 4,
            "display: space above": ramp(over, 0.5, 1.5),
            "display: under a rule": bool(is_set_off and text and sheet.rules_between(text.box, block.box)),
            "display: over a byline or dateline": is_set_off and opens_story(below) and not is_headed,
            "display: inside other text": block in sheet.scraps,
            "display: cuts a sentence": self.cuts_sentence(block) and block.size < 1.5 * self._em,
            "display: nothing under it": below is None,
        }

    def _is_tapered(self, block: Block) -> bool:
        """Whether it is a few lines of different lengths, each centred on the others."""
        middles, lefts = [(one.left + one.right) / 2 for one in block.lines], [one.left for one in block.lines]
        return len(lefts) < 5 and max(middles) - min(middles) < self._em and max(lefts) - min(lefts) > 2.5 * self._em

    def _margins(self, block: Block) -> tuple[float, float]:
        """The white space to its left and right, within the column of the nearest text under or over it."""
        for step in (self._near.below, self._near.above):
            other = step(block)
            for _ in range(4):
                if other and other.width > 0.85 * self._sheet.column and len(other.lines) > 1:
                    return (block.box.left - other.box.left) / self._em, (other.box.right - block.box.right) / self._em
                other = step(other) if other else None
        return 0, 0

    def cuts_sentence(self, block: Block) -> bool:
        above, below = self._near.above(block), self._near.below(block)
        if below and len(below.words) < 12 and not self._sheet.has_body_face(below):
            below = self._near.below(below)
        if not (above and below and above.role is Role.BODY and len(above.lines) > 1):
            return False
        return below.starts_low and not phrases.is_closed(above.text)


def _is_short(block: Block) -> bool:
    return len(block.lines) < 3 and len(block.words) < 13
