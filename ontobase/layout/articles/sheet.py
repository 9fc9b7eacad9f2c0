"""A page's blocks among its rules, frames and pictures: what stands over, under and between them."""

from collections import Counter
from collections.abc import Iterable, Iterator
from functools import cached_property
from statistics import median_low

from ontobase.document.place import Leaf
from ontobase.layout.articles.blocks import Block, blocks_of
from ontobase.layout.articles.clues import ramp
from ontobase.layout.articles.initials import with_initials_joined
from ontobase.layout.model import Box, Geometry, across, alongside
from ontobase.layout.statistics import statistics_of

_MOST_DRAWN = 400
"""Of rules, pictures and frames, so many of the largest count."""


class Sheet:
    def __init__(self, page: Geometry, leaf: Leaf) -> None:
        self.leaf = leaf
        level = [word for word in page.words if not word.angle]
        self.em = em = statistics_of(level).body_size
        """The size of the body's type, which distances are measured in."""
        faces = Counter((word.font, word.size) for word in level)
        usual = sum(count for _, count in faces.most_common(3))
        self.is_rough = (
            any(word.region for word in level) or 3 * usual < len(level) or not any(font for font, _ in faces)
        )
        """Whether the type is known only from OCR."""
        words, self.initials = with_initials_joined(level, em)
        self.blocks = blocks_of(page, words, leaf, em, self.is_rough)
        prose = [block for block in self.blocks if block.is_prose] or self.blocks
        self.column = median_low([block.width for block in prose for _ in block.lines] or [em])
        self.pitch = median_low([block.pitch for block in prose] or [em])
        self.font, self.size = _body_face(prose) or ("", em)
        self.em = em if self.is_rough else self.size
        self.rules = _largest(rule for rule in page.rules if rule.width > max(2 * em, rule.height))
        self.uprights = _largest(rule for rule in page.rules if rule.height > max(3 * em, rule.width))
        drawn = _largest(box for box in page.pictures if min(box.width, box.height) > 3 * em)
        self.pictures = [box for box in drawn if not any(box.holds(one.box) for one in prose if one.is_prose)]
        """One that lies behind text is a background, or the scan itself. A shade with no text is a drawing."""
        shades = _largest(box for box in page.shades if min(box.width, box.height) > 5 * em)
        self.pictures += [box for box in shades if not any(_touches(box, one.box, em) for one in self.blocks)]
        areas = (*page.shades, *drawn, *self._ruled_boxes())
        self.frames = _largest(
            box for box in areas if box.height > 4 * em and box.area < 0.6 * page.width * page.height
        )

        self.rules = [rule for rule in self.rules if not self._is_edge(rule)]

    def _ruled_boxes(self) -> Iterator[Box]:
        """Two upright rules of one height, whose ends are joined."""
        for left in self.uprights[:100]:
            ends = [
                [one.right for one in self.rules if abs(one.top - y) < self.em / 2 > abs(one.left - left.left)]
                for y in (left.top, left.bottom)
            ]
            if all(ends) and abs(ends[0][0] - ends[1][0]) < self.em / 2:
                yield left._replace(right=ends[0][0])

    @cached_property
    def insets(self) -> list[Box]:
        """The frames that a column's text goes on under, with no headline."""
        texts = [block for block in self.blocks if block.is_prose and self.has_body_face(block)]
        return [
            frame
            for frame in self.frames
            if frame not in self.pictures and frame.width < 2.3 * self.column
            if any(
                0 < one.box.top - frame.bottom < 2.5 * self.em and across(one.box, frame) > one.width / 2
                for one in texts
            )
            if not any(frame.holds(one.box, self.em) for one in texts)
        ]

    @cached_property
    def scraps(self) -> set[Block]:
        """What OCR took out of a paragraph, and the pieces that it cut a table into."""
        narrow = [block for block in self.blocks if block.width < 0.8 * self.column] if self.is_rough else []
        return {block for block in narrow if any(self._crowds(other, block) for other in self.blocks)}

    def _crowds(self, other: Block, block: Block) -> bool:
        one, box = other.box, block.box
        if other is block or alongside(one, box) < 0.5 * min(one.height, box.height):
            return False
        is_inside = (
            across(one, box) > 0.6 * block.width and one.area > box.area and alongside(one, box) > 0.8 * box.height
        )
        return is_inside or max(one.right, box.right) - min(one.left, box.left) < 1.05 * self.column

    def has_body_face(self, block: Block) -> bool:
        if self.is_rough:
            return 0.7 < block.size / self.em < 1.35
        return block.font == self.font and abs(block.size - self.size) < 0.08 * self.size

    def unlikeness(self, one: Block, other: Block) -> float:
        """How surely two stretches of prose are in different types."""
        if not (one.is_prose and other.is_prose):
            return 0
        if self.is_rough:
            return ramp(abs(one.pitch - other.pitch) / self.pitch, 0.1, 0.3) if self.pitch else 0
        return one.font != other.font or not 0.93 < one.size / other.size < 1.07

    def _is_edge(self, rule: Box) -> bool:
        """Whether it is part of a picture's frame."""
        return any(picture.holds(rule, self.em / 2) for picture in self.pictures)

    def frame_of(self, block: Block) -> Box | None:
        return next((frame for frame in reversed(self.frames) if frame.holds(block.box, self.em / 2)), None)

    def rules_between(self, above: Box, below: Box) -> list[Box]:
        top, bottom = above.bottom - self.em / 4, below.top + self.em / 4
        return [
            rule
            for rule in self.rules
            if top < rule.middle < bottom and min(across(rule, above), across(rule, below)) > 0
        ]


class Neighbours:
    """Of some blocks, which stand right under and right over each other, with none of the others between."""

    def __init__(self, blocks: list[Block], em: float) -> None:
        blocks = sorted(blocks, key=lambda block: block.box.top)
        self.under: dict[Block, list[Block]] = {block: [] for block in blocks}
        self.over: dict[Block, list[Block]] = {block: [] for block in blocks}
        """Each list has the nearest first."""
        for at, block in enumerate(blocks):
            for other in _seen_from(block, blocks[at + 1 :], em):
                self.under[block].append(other)
                self.over[other].append(block)
        for above in self.over.values():
            above.sort(key=lambda block: -block.box.bottom)

    def above(self, block: Block) -> Block | None:
        return next(iter(self.over[block]), None)

    def below(self, block: Block) -> Block | None:
        return next(iter(self.under[block]), None)


def _seen_from(block: Block, lower: list[Block], em: float) -> Iterator[Block]:
    left, _, right, _ = box = block.span
    passed: list[Box] = []
    for other in lower:
        if other.span.left < right and left < other.span.right and share_column(box, other.span, em):
            if not any(share_column(one, other.span, em) for one in reversed(passed)):
                yield other
            passed.append(other.span)
            if other.span.left < left + em and right - em < other.span.right:
                return


def share_column(one: Box, other: Box, em: float) -> bool:
    """Neighbouring columns of a scan overlap a little."""
    return across(one, other) > min(3 * em, 0.45 * one.width, 0.45 * other.width)


def _touches(one: Box, other: Box, em: float) -> bool:
    return min(across(one, other), alongside(one, other)) > em / 2


def _largest(boxes: Iterable[Box]) -> list[Box]:
    return sorted(set(boxes), key=lambda box: (box.left - box.right - box.height, box))[:_MOST_DRAWN]


def _body_face(prose: list[Block]) -> tuple[str, float] | None:
    letters: Counter[tuple[str, float]] = Counter()
    for block in prose:
        letters[block.font, block.size] += len(block.text)
    return letters.most_common(1)[0][0] if letters else None
