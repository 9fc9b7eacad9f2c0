"""A page's picture, as a browser can show it."""

import io
from typing import TYPE_CHECKING

from ontobase.document.place import Box, Leaf

if TYPE_CHECKING:
    from PIL.Image import Image

_LONGEST_SIDE = 1500


def jpeg_of(picture: "Image", turn: int) -> bytes:
    """Turned clockwise by so many degrees."""
    picture.thumbnail((_LONGEST_SIDE, _LONGEST_SIDE))
    saved = io.BytesIO()
    picture.rotate(-turn, expand=True).save(saved, "JPEG", quality=70, optimize=True)
    return saved.getvalue()


def shares_of(box: Box, leaf: Leaf) -> Box:
    """Left, top, width and height, as shares of the page's."""
    left, top, right, bottom = box
    return left / leaf.width, top / leaf.height, (right - left) / leaf.width, (bottom - top) / leaf.height
