"""From a page's words to its blocks: the source's own regions, or else stacks of lines that are set alike."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Iterator
from functools import cached_property
from itertools import groupby, pairwise
from statistics import median_low

from ontobase.document.articles import Role
from ontobase.document.place import Leaf
from ontobase.layout.articles import phrases
from ontobase.layout.grouping import stacks_of
from ontobase.layout.lines import Line, is_beside, lines_as_given, lines_of
from ontobase.layout.model import Box, Geometry, Word, around

# Distances are in font sizes.
_LINE_GAP = 0.75
_WIDEST_SPACE = 7
_WIDEST_LOOSE = 21
_HEADLINE_IN_REGION = 1.7


class Block:
    """Lines that are read from the top down, and that all serve one end."""

    def __init__(self, lines: list[Line], region: str = "") -> None:
        self.lines, self.id = lines, region
        self.box = around((line.left, line.top, line.right, line.bottom) for line in lines)
        self.span = self.box
        """With the columns that it stands over, if it is a headline."""
        self.width = self.box.width
        self.text = " ".join([line.text for line in lines])
        self.words = [word for line in lines for word in line.words]
        self.size = median_low([line.size for line in lines])
        self.role = Role.BODY
        self.jump = phrases.jump_in(self.text)

    @cached_property
    def font(self) -> str:
        return Counter(word.font for word in self.words[:200]).most_common(1)[0][0]

    @cached_property
    def is_bold(self) -> bool:
        return 3 * sum(word.is_bold for word in self.words) > 2 * len(self.words)

    @cached_property
    def pitch(self) -> float:
        return pitch_of(self.words)

    @property
    def is_prose(self) -> bool:
        return len(self.lines) > 3 and len(self.words) > 15

    @property
    def opens(self) -> bool:
        """Whether an article's text cannot flow into it."""
        return self.role is Role.HEADLINE or (self.jump is not None and not self.jump.is_onward)

    @property
    def starts_low(self) -> bool:
        return self.text[0].islower()


def pitch_of(words: list[Word]) -> float:
    """How wide its letters are. OCR gets that right more often than their height."""
    return median_low([word.box.width / len(word.text) for word in words[:200]])


def blocks_of(page: Geometry, words: list[Word], leaf: Leaf, em: float, is_rough: bool) -> list[Block]:
    """From the top of the page. `is_rough` says that the sizes of type come from OCR."""
    regions: dict[str, list[Word]] = {}
    for word in words:
        regions.setdefault(word.region, []).append(word)
    loose = regions.pop("", [])
    loose = loose if is_rough else _with_gutters_marked(loose, em)
    stacks = _stacks(_mended(lines_of(loose, page.rules, leaf), loose), page.rules, is_rough)
    blocks = [Block(part) for stack in stacks for part in _parted(stack)]
    for name, own in regions.items():
        for stack in _region_stacks(lines_as_given(own, leaf)):
            blocks += [Block(part, name) for part in _parted(stack)]
    blocks.sort(key=lambda block: (block.box.top, block.box.left))
    for number, block in enumerate(blocks, 1):
        block.id = block.id or f"p{page.number}-{number}"
    return blocks


def _with_gutters_marked(words: list[Word], em: float) -> list[Word]:
    """Beside a headline or a caption, there are too few lines to show the edge of a column."""

    def is_apart(before: Word, word: Word) -> bool:
        gap = word.box.left - before.box.right
        if word.size > 1.3 * em:
            return abs(word.box.bottom - before.box.bottom) > word.size / 2 or gap > max(0.45 * word.size, 0.8 * em)
        return word.size != before.size and gap > 0.8 * em and len(before.text) > 1

    pairs = zip(words[:1] + words, words, strict=False)
    return [word._replace(is_apart=True) if is_apart(before, word) else word for before, word in pairs]


def _as_one(row: list[Line]) -> Line:
    return row[0] if len(row) == 1 else Line([word for line in row for word in line.words], row[0].leaf)


def _region_stacks(lines: list[Line]) -> Iterator[list[Line]]:
    """OCR may leave a headline in one region with the text around it."""
    least = _HEADLINE_IN_REGION * median_low([line.size for line in lines for _ in line.words])

    def is_headline(line: Line) -> bool:
        if line.size < least or len(lines) < 5 or line.text[0].islower():
            return False
        is_wide = pitch_of(line.words) > _HEADLINE_IN_REGION * pitch_of([one for own in lines for one in own.words])
        return is_wide and sum(len(one.text) > 3 and one.text.isalpha() for one in line.words) > 1

    return (list(stack) for _, stack in groupby(lines, is_headline))


def _mended(lines: list[Line], words: list[Word]) -> list[Line]:
    """A justified line in a narrow column has spaces wider than a gutter. The lines around it show that it is one."""
    order = {id(word): at for at, word in enumerate(words)}
    by_top = sorted(lines, key=lambda line: line.top)
    tops = [line.top for line in by_top]

    def is_bridged(one: Line, other: Line) -> bool:
        near = by_top[bisect_left(tops, one.top - 4 * one.size) : bisect_left(tops, one.top + 4 * one.size)][:200]
        across = (line for line in near if line.left < one.right + one.size and line.right > other.left)
        return any(_is_same_size(line, one, 1.1) for line in across)

    rows: list[list[Line]] = []
    for line in sorted(lines, key=lambda one: order[id(one.words[0])]):
        last = rows[-1][-1] if rows else line
        is_next = 0 < line.left - last.right < _WIDEST_SPACE * line.size and is_beside(last, line)
        is_short = min(len(last.words), len(line.words)) < 4 or line.right - last.left < _WIDEST_LOOSE * line.size
        if is_next and is_short and _is_same_size(last, line, 1.1) and is_bridged(last, line):
            rows[-1].append(line)
        else:
            rows.append([line])
    return list(map(_as_one, rows))


def _is_same_size(one: Line, other: Line, most: float) -> bool:
    return one.size < most * other.size and other.size < most * one.size


def _stacks(lines: list[Line], rules: list[Box], is_rough: bool) -> list[list[Line]]:
    fonts = {line: set() if is_rough else {word.font for word in line.words} for line in lines}
    level = sorted((rule.top, rule.left, rule.right) for rule in rules if rule.width > rule.height)

    def is_over(line: Line, other: Line) -> bool:
        if other.left >= line.right + line.size / 2 or line.left >= other.right:
            return False
        is_alike = _is_same_size(line, other, 1.35 if is_rough else 1.07)
        return is_alike and (is_rough or bool(fonts[line] & fonts[other])) and not _is_ruled(line, other, level)

    return stacks_of(lines, _LINE_GAP, is_over)


def _is_ruled(above: Line, below: Line, level: list[tuple[float, float, float]]) -> bool:
    """An underline does not part two lines."""
    between = level[bisect_left(level, (above.bottom + 0.1 * above.size,)) : bisect_left(level, (below.top,))]
    return any(left < below.left + below.size and below.right - below.size < right for _, left, right in between[:50])


def _parted(lines: list[Line]) -> Iterator[list[Line]]:
    """A byline or a jump may be set like the text that it adjoins."""
    cuts = {0, len(lines)}
    if len(lines) > 2:
        if phrases.jump_in(lines[0].text):
            cuts.add(1)
        elif (
            phrases.is_byline(lines[0].text) and len(lines) > 3 and not any(one.text[0].islower() for one in lines[1:2])
        ):
            cuts.add(2 if phrases.names_a_writer(lines[1].text) and not phrases.has_dateline(lines[1].text) else 1)
        if phrases.jump_in(lines[-1].text):
            cuts.add(len(lines) - 1)
    return (lines[start:end] for start, end in pairwise(sorted(cuts)))
