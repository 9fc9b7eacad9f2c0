"""How alike two first pages look, and the vote of the sample pages that are most like a document's.

Likeness is a cosine over where lines stand, their type, and the words that open them.
"""

from collections import Counter
from collections.abc import Sequence
from math import log2, sqrt
from typing import NamedTuple

from ontobase.ontology.model import LayoutStencil
from ontobase.recognize.front.page import FrontPage, Piece

VOTERS = 5
_TOP_LINES = 40
_HEAD_LINES = 8
_BANDS = 6

Look = dict[tuple[object, ...], float]
"""A vector of length 1."""


class Sample(NamedTuple):
    stencil: LayoutStencil
    look: Look


def look_of(page: FrontPage) -> Look:
    """Which type stands where and after which, and the words that open its short lines, as fixed wording does."""
    pieces, marks = page.pieces[:_TOP_LINES], Counter[tuple[object, ...]]()
    boxes = [piece.box for piece in pieces if piece.box]
    width, height = (max((box[side] for box in boxes), default=0) or 1 for side in (2, 3))
    before = None
    for rank, piece in enumerate(pieces):
        kind = _type_of(piece, page)
        if piece.box:
            place = int(_BANDS * piece.box[1] / height), int(_BANDS * piece.box[0] / width)
        else:
            place = int(log2(rank + 1)), piece.is_centred
        marks.update([("place", *place), ("type", kind, place[0]), ("order", before, kind)])
        marks["rank", min(rank, _HEAD_LINES), kind] += 1
        marks.update(("word", word) for word in piece.words[:2] if not piece.is_prose)
        before = kind
    # By the root, so that the many lines of a body do not drown the head.
    return {mark: sqrt(count / marks.total()) for mark, count in marks.items()}


def _type_of(piece: Piece, page: FrontPage) -> tuple[int, bool, bool]:
    return round(3 * log2(max(piece.size, 1) / max(page.body_size, 1))), piece.is_bold, piece.is_prose


def vote(page: FrontPage, samples: Sequence[Sample]) -> dict[LayoutStencil, float]:
    """The layouts of the nearest samples, each with its share of their likeness."""
    look = look_of(page)
    likeness = [(sum(weight * one.look.get(mark, 0) for mark, weight in look.items()), one.stencil) for one in samples]
    nearest = sorted(likeness, key=lambda pair: -pair[0])[:VOTERS]
    total, shares = sum(own for own, _ in nearest) or 1, dict[LayoutStencil, float]()
    for own, stencil in nearest:
        shares[stencil] = shares.get(stencil, 0) + own / total
    return shares
