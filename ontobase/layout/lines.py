"""From words to lines. A line ends at a wide gap, at a rule, and at the edge of a column."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator
from itertools import pairwise
from operator import attrgetter
from statistics import median_low

from ontobase.document.place import Leaf
from ontobase.layout.grouping import in_levels
from ontobase.layout.model import Box, Word

# Distances are in font sizes, so that they hold for points and for pixels.
_WORD_GAP = 0.6
_WIDEST_SPACE = 2.2
_ALIGNED = 0.25
_FAR_IN_SOURCE = 3
"""So many words between two in the source show them to belong to different texts."""
_COLUMN_LINES = 4
"""So many lines that start under each other are the edge of a column."""


class Line:
    """Words that stand side by side."""

    __slots__ = ("bottom", "is_bold", "leaf", "left", "right", "size", "text", "top", "words")

    def __init__(self, words: list[Word], leaf: Leaf) -> None:
        self.words, self.leaf = words, leaf
        if len(words) == 1:
            self.text, (self.left, self.top, self.right, self.bottom), size, self.is_bold = words[0][:4]
            self.size = max(size, 0.1)
            return
        texts, boxes, sizes, bold, *_ = zip(*words, strict=True)
        lefts, tops, rights, bottoms = zip(*boxes, strict=True)
        self.text = " ".join(texts)
        self.left = lefts[0]
        self.right = max(rights)
        # A raised mark or an initial does not make the line higher.
        self.top = median_low(tops)
        self.bottom = sorted(bottoms)[len(bottoms) // 2]
        self.size = max(sorted(sizes)[len(sizes) // 2], 0.1)
        self.is_bold = all(bold)


def is_beside(one: Line, other: Line) -> bool:
    shared = min(one.bottom, other.bottom) - max(one.top, other.top)
    return shared > 0.5 * min(one.bottom - one.top, other.bottom - other.top)


def rows_of(lines: Iterable[Line]) -> list[list[Line]]:
    """Lines that stand beside each other, from the top and from the left."""
    rows = in_levels(sorted(lines, key=lambda one: one.top + one.bottom), _joins)
    return [sorted(row, key=attrgetter("left")) if row[1:] else row for row in rows]


def _joins(row: list[Line], line: Line) -> bool:
    return is_beside(row[0], line) and not any(
        min(one.right, line.right) - max(one.left, line.left) > one.size for one in row[-12:]
    )


def lines_of(words: list[Word], rules: list[Box], leaf: Leaf) -> list[Line]:
    chains = _chains(words)
    if len(chains) == len(words):
        return [Line(chain, leaf) for chain in chains]
    edges = _Edges(chains, rules, {id(word): at for at, word in enumerate(words)})
    return [Line(part, leaf) for chain in chains for part in (_parted(chain, edges) if len(chain) > 1 else [chain])]


def lines_as_given(words: list[Word], leaf: Leaf) -> list[Line]:
    """Those of a region that OCR has read. It knew its lines better than their words' rough boxes can show."""
    starts = [at for at, (before, word) in enumerate(pairwise(words), 1) if _is_in_next_line(before, word)]
    return [Line(words[start:end], leaf) for start, end in pairwise([0, *starts, len(words)])]


def _is_in_next_line(before: Word, word: Word) -> bool:
    is_lower = word.box.top > before.box.middle
    return (
        word.box.left < before.box.left
        or word.box.top > before.box.bottom
        or (is_lower and word.box.left < before.box.right)
    )


def _chains(words: list[Word]) -> list[list[Word]]:
    """From the left, each word goes on with the chain that ends just before it, at its height."""
    step = max(median_low([word.size for word in words]), 0.1) if words else 1
    chains: list[list[Word]] = []
    by_height: dict[int, list[list[Word]]] = {}
    for word in sorted(words, key=attrgetter("box")):
        left, top, _, bottom = word.box
        level, size = int((top + bottom) / 2 / step), word.size
        best, best_level, most = None, level, 0.0
        for near in (level, level - 1, level + 1):
            for chain in by_height.get(near, ())[-3:]:
                last = chain[-1]
                _, over, end, under = last.box
                if left - end >= _WIDEST_SPACE * size:
                    continue
                shared = (under if under < bottom else bottom) - (over if over > top else top)
                if shared <= most or shared < 0.45 * min(under - over, bottom - top) or last.region != word.region:
                    continue
                smaller = min(size, last.size)
                is_near = left - end < (_WIDEST_SPACE if size + last.size < 2.8 * smaller else 1) * smaller
                if is_near and (left > end - size or shared > 0.8 * (bottom - top)):
                    best, best_level, most = chain, near, shared
        if best is None:
            chains.append(best := [])
            by_height.setdefault(level, []).append(best)
        elif best_level != level:
            by_height[best_level] = [one for one in by_height[best_level][-4:] if one is not best]
            by_height.setdefault(level, []).append(best)
        best.append(word)
    return chains


class _Edges:
    """Where text starts after a gap, and where upright rules stand."""

    def __init__(self, chains: list[list[Word]], rules: list[Box], order: dict[int, int]) -> None:
        self._order = order
        after_gaps = (
            word
            for chain in chains
            for before, word in pairwise(chain)
            if word.box.left - before.box.right > _WORD_GAP * word.size
        )
        self._starts = sorted(word.box[:2] for word in (*after_gaps, *(chain[0] for chain in chains)))
        self._rules = sorted(rule for rule in rules if rule.height > rule.width)

    def part(self, before: Word, word: Word, is_first: bool) -> bool:
        """A mark that is the first of its line, as a bullet is, may stand far from its text."""
        left, top, _, bottom = word.box
        rules = self._rules[bisect_left(self._rules, (before.box.right,)) : bisect_left(self._rules, (left,))]
        if any(rule.top < (top + bottom) / 2 < rule.bottom for rule in rules[:200]):
            return True
        if left - before.box.right <= _WORD_GAP * word.size or (is_first and not any(map(str.isalnum, before.text))):
            return False
        if abs(self._order[id(word)] - self._order[id(before)]) > _FAR_IN_SOURCE:
            return True
        return self._is_edge(left, top, word.size) or self._is_edge(left - word.size, top, word.size, before.box.right)

    def _is_edge(self, x: float, y: float, size: float, after: float = float("-inf")) -> bool:
        """With `after`, it asks for an edge in the gap before an indented line."""
        low, high = (x - _ALIGNED * size, x + _ALIGNED * size) if after < 0 else (max(after, x - size), x + size / 2)
        under = self._starts[bisect_left(self._starts, (low,)) : bisect_right(self._starts, (high,))]
        near = [left for left, top in under[:1000] if abs(top - y) < 6.5 * size]
        return any(
            far - left <= 2 * _ALIGNED * size for left, far in zip(near, near[_COLUMN_LINES - 1 :], strict=False)
        )


def _parted(chain: list[Word], edges: _Edges) -> Iterator[list[Word]]:
    start = 0
    for index, (before, word) in enumerate(pairwise(chain), 1):
        is_spaced = word.box.left - before.box.right > 0.4 * word.size
        if word.is_apart or (is_spaced and edges.part(before, word, index == start + 1)):
            yield chain[start:index]
            start = index
    yield chain[start:]


def turned_level(word: Word) -> Word:
    """With its box as it would be if the page were turned to read it. `Leaf.turned` leads back."""
    return word._replace(box=Box(*Leaf.turned(word.box, word.angle)))
