"""What two texts say of being read one after the other."""

from functools import cached_property

from ontobase import similarity
from ontobase.layout.articles import phrases
from ontobase.layout.articles.blocks import Block
from ontobase.layout.articles.clues import Clues, ramp
from ontobase.layout.articles.sheet import Sheet
from ontobase.layout.paragraphs import is_broken

_TELLING_LETTERS = 3000


def reading_on(before: Block, after: Block, sheet: Sheet) -> Clues:
    """`sheet` is the one that the second block is on."""
    is_open = not phrases.is_closed(before.text)
    is_opening = phrases.has_dateline(after.text) or after.words[0] in sheet.initials
    are_texts = min(len(before.words), len(after.words)) > 2 or not sheet.is_rough
    return {
        "text: a sentence runs on": are_texts and is_open and after.starts_low,
        "text: a word runs on": are_texts and is_broken(before.lines[-1]) and after.starts_low,
        "text: starts amid a sentence, after a full stop": not is_open and after.starts_low,
        "text: starts with a dateline or an initial": is_opening,
    }


class Topics:
    """Some texts, whose terms are only looked at if two of them are compared."""

    def __init__(self, texts: list[str]) -> None:
        self._texts = texts

    @cached_property
    def _vectors(self) -> list[similarity.Vector]:
        texts = [text[:_TELLING_LETTERS].replace("- ", "") for text in self._texts]
        return similarity.vectors([similarity.terms(text) for text in texts])

    def shared(self, one: int, other: int) -> float:
        """From 0 to 1. Texts on different subjects still have a few terms in common."""
        return ramp(similarity.cosine(self._vectors[one], self._vectors[other]), 0.04, 0.4)
