"""How little of a PDF's first pages has to be measured, when all that is wanted is what it says of itself.

Nearly all work after reading is done for each box, so running text gets one box to a line and not one to a word.
"""

import re
from functools import lru_cache
from heapq import nlargest
from itertools import accumulate
from typing import NamedTuple

from ontobase.readers.pdf_effects import BORROWED

LINE_END_HYPHEN = "\x02\ufffe"  # as PDFium marks it
_LINE = re.compile(f"[^\\s{LINE_END_HYPHEN}]++(?: [^\\s{LINE_END_HYPHEN}]++)*+[{LINE_END_HYPHEN}]?")
_LOOSE_LETTERS = re.compile(rf"\s{BORROWED.pattern}(?:\r|\Z)")
_SAMPLED_LINES = 8
_LEADER = " .0123456789"
"""What fills a line in a table of contents."""


class Stretch(NamedTuple):
    start: int
    end: int
    is_by_words: bool


class Skim:
    """The first page with words is read whole. A later one gives only a sample, unless it has a sought heading."""

    def __init__(self, headings: tuple[str, ...]) -> None:
        self._heading = _any_of(headings)
        self._before = ""
        self.is_past_front = False
        self.is_prose = False
        """Whether most of the first page is running text. Its labels are then read by their places, with no rules."""

    def stretches(self, text: str) -> list[Stretch]:
        """Those to read of the next page's text."""
        before, self._before = self._before, text if text.strip() else self._before
        self.is_past_front = bool(before)
        lines = list(_LINE.finditer(text))
        if not text.isascii() and _LOOSE_LETTERS.search(text):  # They belong inside words of other lines.
            return [Stretch(0, len(text), True)]
        if not self.is_past_front:
            return self._of_front(lines)
        if not self._heading.search(f"\n{text}\n{before}"):
            lines = nlargest(_SAMPLED_LINES, lines, key=lambda line: len(line[0].rstrip(_LEADER)))
        return sorted(Stretch(*line.span(), _may_be_spaced_out(line[0])) for line in lines)

    def _of_front(self, lines: list[re.Match[str]]) -> list[Stretch]:
        """In an article's body, a line with many names or signs is running text too."""
        running = [_is_running_text(line[0]) for line in lines]
        self.is_prose = sum(running) > max(_SAMPLED_LINES, len(lines) / 2)
        return [
            Stretch(*line.span(), _may_be_spaced_out(line[0]) if self.is_prose and seen > _SAMPLED_LINES else not own)
            for line, own, seen in zip(lines, running, accumulate(running), strict=True)
        ]


@lru_cache
def _any_of(headings: tuple[str, ...]) -> re.Pattern[str]:
    """At a line's start, perhaps with its letters spaced out."""
    spelt = ("[ -]?".join(map(re.escape, re.sub("[ -]", "", one))) for one in headings)
    return re.compile(rf"\n *(?:{'|'.join(spelt) or '(?!)'})", re.IGNORECASE)


def _may_be_spaced_out(line: str) -> bool:
    words = line.rstrip(_LEADER)
    return 3 * words.count(" ") > len(words)


def _is_running_text(line: str) -> bool:
    """Names and captions have more capitals."""
    own = line.split(" ")
    return len(own) > 3 and 2 * sum(map(str.islower, own)) > len(own) and not _may_be_spaced_out(line)
