"""What is done to a picture before OCR: its light is evened out, its type thickened, and its tick boxes wiped out."""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageFilter

from ontobase.layout.model import TICKED, UNTICKED, Box, Word

_Ink = NDArray[np.bool_]
_DARK = 170
_EVEN = 0.88
"""Paper is evenly lit if its darkest part has this share of the light of its lightest."""
_SMALLEST, _LARGEST = 14, 110
"""A box's side, in pixels."""
_MOST_EDGES = 20_000
"""A picture with more is a photograph."""


def evenly_lit(picture: Image.Image, always: bool = False) -> Image.Image:
    """Tesseract parts ink from paper at one level of grey, and so loses all that lies in a shadow."""
    patches = picture.reduce(max(8, min(picture.size) // 60))
    paper = patches.filter(ImageFilter.MaxFilter(5)).filter(ImageFilter.BoxBlur(1))
    darkest, lightest = np.percentile(np.asarray(paper), (5, 95))
    if darkest >= _EVEN * lightest and not always:
        return picture
    paper = paper.point(lambda level: max(level, int(lightest) // 4, 1)).resize(picture.size, Image.Resampling.BILINEAR)
    levels = np.asarray(picture).astype(np.uint16) * 255 // np.asarray(paper)
    return Image.fromarray(np.minimum(levels, 255).astype(np.uint8))


def thickened(picture: Image.Image) -> Image.Image:
    return picture.filter(ImageFilter.GaussianBlur(1)).point(lambda level: level * level // 255)


def without_tick_boxes(picture: Image.Image) -> tuple[Image.Image, list[Word]]:
    """OCR takes them for letters."""
    ink = np.pad(np.asarray(picture) < _DARK, 1)
    words = []
    for top, left, side in _top_edges(ink):
        if ink[top, left] and (mark := _mark(ink, top, left, side)):
            reach = side // 5
            ink[top : top + side + reach, left - reach : left + side + reach] = False
            words.append(Word(mark, Box(left - 1, top - 1, left + side - 1, top + side - 1), side))
    wiped = picture.copy() if words else picture
    for word in words:
        left, top, side = int(word.box.left), int(word.box.top), int(word.size)
        wiped.paste(255, (left - side // 4, top - side // 4, left + side + side // 4, top + side + side // 4))
    return wiped, words


def _top_edges(ink: _Ink) -> Iterator[tuple[int, int, int]]:
    """The level strokes of a box's size that have paper above them and ink some way under both their ends."""
    changes = np.flatnonzero(np.diff(ink.ravel())) + 1
    (top, left), side = np.divmod(changes[::2], ink.shape[1]), changes[1::2] - changes[::2]
    fits = (side >= _SMALLEST) & (side <= _LARGEST) & (np.minimum(top, left) > side // 3)
    fits &= (top + 2 * side < ink.shape[0]) & (left + 2 * side < ink.shape[1])
    top, left, side = top[fits], left[fits], side[fits]
    fits = ~ink[top - side // 5, left + side // 4]
    for column in (left, left + side - 2):
        fits &= ink[top + side // 2, column] | ink[top + side // 2, column + 1]
    edges = zip(top[fits].tolist(), left[fits].tolist(), side[fits].tolist(), strict=True)
    return edges if fits.sum() <= _MOST_EDGES else iter(())


def _mark(ink: _Ink, top: int, left: int, side: int) -> str | None:
    """A box has four whole sides, and stands clear of its neighbours as no letter does."""
    band, clear = max(2, side // 9), side // 3
    square = ink[top : top + side + 1, left : left + side]
    sides = (square[:-2, :band].any(axis=1), square[:-2, -band:].any(axis=1), square[-band - 1 :].any(axis=0))
    around = (
        ink[top : top + side, left - clear : left - 1],
        ink[top : top + side, left + side + 1 : left + side + clear],
        ink[top + side + band : top + side + band + 2, left : left + side],
    )
    if not all(one.all() for one in sides) or any(one.mean() > 0.08 for one in around):
        return None
    filled = square[2 * band : -2 * band, 2 * band : -2 * band].mean()
    return None if filled > 0.9 else TICKED if filled > 0.05 else UNTICKED
