"""Phrases, the words that stand close together on a line, and lines of phrases."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise
from operator import attrgetter

from ontobase.layout.grouping import in_levels
from ontobase.layout.lines import turned_level
from ontobase.layout.model import Box, Word, around
from ontobase.layout.tables.strokes import Stroke, is_parted
from ontobase.values.words import open_words
from ontobase.values.words import words as function_words

FIGURE = re.compile(r"\W*+\d[\d\W]*+(?:[a-zA-Z]\W*+)?|[-–—−†‡#*.…]{1,3}|\(?[nN][./]?[aA]\.?\)?")
BULLET = re.compile(r"[•◦▪■□●○◆♦►▶➢➤✓·∙\ue000-\uf8ff]")
_SIDES = attrgetter("left", "top", "right", "bottom")
_MOST_TURNED = 300
_CURRENCY_SIGNS = "$€£¥"
_TITLE = re.compile(r"(?:\w+ )??(\w+)\.? ?[A-Z]{0,3}[-.–]?(?:\d|[IVX]+\b|[A-Z]\b)")
_NOTE = re.compile(r"(\w+)(?:\(s\))? ?:")


class Phrase:
    __slots__ = ("bottom", "first", "is_figure", "last", "left", "middle", "right", "size", "text", "top", "words")

    first: int
    last: int
    """The columns that it stands in, once they are known."""

    def __init__(self, words: list[Word]) -> None:
        self.words = words
        self.text, box, self.size = words[0][:3]
        if len(words) > 1:
            box = around([word.box for word in words])
            self.size = max([word.size for word in words])
            self.text = " ".join([word.text for word in words])
        self.left, self.top, self.right, self.bottom = box
        self.middle = (self.top + self.bottom) / 2
        self.is_figure = FIGURE.fullmatch(self.text) is not None

    @property
    def centre(self) -> float:
        return (self.left + self.right) / 2

    @property
    def width(self) -> float:
        return self.right - self.left

    @property
    def is_wordy(self) -> bool:
        """Whether it is long enough to be a line of prose."""
        return self.text.count(" ") >= 3 and self.width > 10 * self.size and not self.is_figure

    def is_title(self, group: str = "table titles") -> bool:
        match = _TITLE.match(self.text)
        return match is not None and self.text[0].isupper() and match[1].lower() in function_words(group)

    @property
    def is_caption(self) -> bool:
        """Whether it begins the title of a table or a picture, or a note under one."""
        note = _NOTE.match(self.text)
        is_note = note is not None and note[1].lower() in function_words("table notes")
        return is_note or self.is_title() or self.is_title("figure titles")


class Line:
    """Phrases at one height, from the left."""

    __slots__ = ("bottom", "middle", "phrases", "top")

    def __init__(self, phrases: Iterable[Phrase]) -> None:
        self.phrases = sorted(phrases, key=attrgetter("left"))
        central = sorted(self.phrases, key=attrgetter("middle"))[len(self.phrases) // 2]
        self.top, self.middle, self.bottom = central.top, central.middle, central.bottom

    @property
    def left(self) -> float:
        return self.phrases[0].left

    @property
    def right(self) -> float:
        return self.phrases[-1].right

    @property
    def is_split(self) -> bool:
        return len(self.phrases) > 1

    @property
    def is_item(self) -> bool:
        """Whether it is only some words after a number or a mark, as in a list."""
        first, last = self.phrases[0], self.phrases[-1]
        is_mark = len(first.text) < 4 and first.right + 3 * first.size > last.left
        return len(self.phrases) == 2 and is_mark and last.text.count(" ") > 2 and not last.is_figure


def extent(phrases: Iterable[Phrase]) -> Box:
    return around(map(_SIDES, phrases))


def phrases_of(lines: Iterable[Line]) -> list[Phrase]:
    return [phrase for line in lines for phrase in line.phrases]


def find_phrases(words: Iterable[Word], upright: Sequence[Stroke], em: float) -> list[Phrase]:
    return [Phrase(part) for chain in _chains(words, upright, em) for part in _parts(chain)]


def _chains(words: Iterable[Word], upright: Sequence[Stroke], em: float) -> list[list[Word]]:
    """Words that follow each other. Each is compared only with the one before, so a skewed line holds together."""
    chains: list[list[Word]] = []
    by_height: dict[int, list[Word]] = {}
    for word in sorted(words, key=attrgetter("box")):
        height = int((word.box.top + word.box.bottom) / em)
        for near in (height, height + 1, height - 1):
            chain = by_height.get(near)
            if chain and _follows(chain[-1], word, upright):
                chain.append(word)
                break
        else:
            chains.append(chain := [word])
        by_height[height] = chain
    return chains


def _follows(before: Word, word: Word, upright: Sequence[Stroke]) -> bool:
    left, top, right, bottom = before.box
    start, high, end, low = word.box
    is_marker = len(before.text) == 1 and (before.text in _CURRENCY_SIGNS or BULLET.match(before.text))
    if start - right > (5 if is_marker else 2) * word.size or (word.is_apart and not is_marker):
        return False
    if (top != high or bottom != low) and min(bottom, low) - max(top, high) < 0.45 * min(bottom - top, low - high):
        return False
    if not upright:
        return True
    slack = 0.2 * min(word.size, right - left, end - start)
    return not is_parted(upright, right - slack, start + slack, (high + low) / 2)


def turned_phrases(words: Iterable[Word], em: float) -> list[Phrase]:
    """Text that runs up or down the page, as narrow columns are headed. What slants is in no table."""
    levelled = {turned_level(word): word for word in words if word.angle in (90, 270)}
    return [Phrase([levelled[word] for word in one.words]) for one in find_phrases(levelled, (), em)]


def turned_headers(phrases: Iterable[Phrase]) -> list[Phrase]:
    """Those that stand side by side on one foot, as if they were a line there. One alone is a note in the margin."""
    turned = [one for one in phrases if one.words[0].angle][:_MOST_TURNED]
    headers = [one for one in turned if sum(abs(one.bottom - other.bottom) < one.size / 2 for other in turned) > 2]
    for phrase in headers:
        phrase.middle = phrase.bottom - phrase.size / 2
    return headers


def _parts(chain: list[Word]) -> Iterator[list[Word]]:
    """Cut at the gaps that are wider than a space, which in justified or typed text is itself wide."""
    gaps = [after.box.left - before.box.right for before, after in pairwise(chain)]
    if not gaps or max(gaps) < 0.7 * chain[0].size:
        yield chain
        return
    spaces = sorted(gap for gap, pair in zip(gaps, pairwise(chain), strict=True) if _is_space(gap, *pair))
    usual = spaces[len(spaces) // 2] if len(spaces) >= 3 else 0
    first = 0
    for index, gap in enumerate(gaps):
        before, after = chain[index], chain[index + 1]
        ends_sentence = usual and before.text[-1] in ".:?!" and after.text[0].isalpha()
        widest = max(0.75 * max(before.size, after.size), (3 if ends_sentence else 1.5) * usual)
        is_next_amount = after.text in _CURRENCY_SIGNS and before.text[-1].isdigit() and index + 2 < len(chain)
        if is_next_amount or (gap > widest and not _is_prefix(before, after)):
            yield chain[first : index + 1]
            first = index + 1
    yield chain[first:]


def _is_space(gap: float, before: Word, after: Word) -> bool:
    """Text in capitals shows its spaces by its function words. Those of a typewriter are as wide as a letter."""
    if not after.text.isupper():
        return after.text[0].islower()
    letter = (before.box.width + after.box.width) / (len(before.text) + len(after.text))
    return gap < 1.5 * letter and not open_words().isdisjoint((before.text.lower(), after.text.lower()))


def _is_prefix(word: Word, after: Word) -> bool:
    if word.text in _CURRENCY_SIGNS:
        return FIGURE.fullmatch(after.text) is not None
    return BULLET.fullmatch(word.text) is not None and after.text[0].isalnum()


def find_lines(phrases: Iterable[Phrase]) -> list[Line]:
    return list(map(Line, in_levels(sorted(phrases, key=attrgetter("middle")), _joins)))


def _joins(line: list[Phrase], phrase: Phrase) -> bool:
    central = line[len(line) // 2]
    return phrase.middle - central.middle < 0.42 * max(phrase.size, central.size)


def reading_order(phrases: Sequence[Phrase]) -> list[Word]:
    if phrases and (angle := phrases[0].words[0].angle):
        lines = sorted(phrases, key=attrgetter("left"), reverse=angle == 270)
        return [word for phrase in lines for word in phrase.words]
    ordered = phrases if len(phrases) < 2 else phrases_of(find_lines(phrases))
    return [word for phrase in ordered for word in phrase.words]
