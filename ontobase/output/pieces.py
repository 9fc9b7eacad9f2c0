"""The text of many records, put together without a step of Python for each."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import repeat

Piece = str | Sequence[str]
"""A text that all the records have in that place, or one for each of them."""


def each_text(pieces: Iterable[Piece], count: int) -> Iterator[str]:
    return map("".join, zip(*(repeat(one, count) if isinstance(one, str) else one for one in pieces), strict=True))


def whole_text(pieces: Iterable[Piece], count: int) -> str:
    """Those of all the records, end to end."""
    shared, own = [""], {}
    for piece in pieces:
        if isinstance(piece, str):
            shared[-1] += piece
        else:
            own[len(shared)] = piece
            shared += "", ""
    texts = shared * count
    for place, piece in own.items():
        texts[place :: len(shared)] = piece
    return "".join(texts)
