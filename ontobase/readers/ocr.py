"""Text from the picture of a page. One that reads badly is read in several ways, and the readings vote."""

from dataclasses import replace
from statistics import median
from typing import NamedTuple

from PIL import Image

from ontobase.layout.model import Box, Geometry, Word, around
from ontobase.readers.ink import evenly_lit, thickened, without_tick_boxes
from ontobase.readers.ocr_words import SURE, Rated, agreed, mended
from ontobase.readers.tesseract import Tesseract

MAX_PIXELS = 120_000_000
MAX_SIDE = 32_767
"""Tesseract's own limit."""
_SLIP = 40
"""How many times its lines' height a till roll is wide, at most."""
_BEST_HEIGHT = 32
"""Of a line, in pixels."""
_MOST_REREAD = 12_000_000
"""In pixels."""


class _Reading(NamedTuple):
    page: Geometry
    """Without its words."""
    words: list[Rated]
    picture: Image.Image
    """Upright, and without its tick boxes."""
    ticks: list[Word]

    @property
    def letters(self) -> int:
        return sum(_letters(word) for word, _ in self.words)

    @property
    def sure(self) -> int:
        """How many letters and digits stand in level words that were read with confidence."""
        level = (word for word, rating in self.words if rating >= SURE and word.box.width > word.box.height)
        return sum(count for count in map(_letters, level) if count > 2)

    @property
    def doubt(self) -> float:
        """The share of its letters and digits that are in doubtful words."""
        return sum(_letters(word) for word, rating in self.words if rating < SURE) / (self.letters or 1)


def _letters(word: Word) -> int:
    return sum(map(str.isalnum, word.text))


def recognized(picture: Image.Image, number: int, language: str | None) -> Geometry:
    """A grey picture as a page, measured in its pixels. One that lies on its side or its head is turned upright."""
    engine = Tesseract(number, language)
    best, as_one_block = _upright(engine, evenly_lit(picture)), False
    if is_slip := _is_slip(best.words):
        # The search for columns drops the lone figures of a receipt or a ticket.
        whole = best._replace(words=_words(engine, best.picture, as_one_block=True))
        if as_one_block := whole.sure >= 0.9 * best.sure:
            best = whole
    words = best.words
    if best.doubt > (0.03 if as_one_block else 0.15):
        words = agreed([words, *_further_readings(engine, best, as_one_block)], is_slip)
    # Its blocks are guesses, and the layout makes its own.
    shown = [word._replace(region="") for word in mended(words)] + best.ticks
    warnings = [] if shown else [f"page {number} is a picture in which OCR found no text"]
    return replace(best.page, number=number, words=shown, outlines={}, warnings=warnings)


def _upright(engine: Tesseract, picture: Image.Image) -> _Reading:
    def read(turn: int) -> _Reading:
        wiped, ticks = without_tick_boxes(picture.rotate(-turn, expand=True))
        page, ratings = engine.read(wiped, as_one_block=False)
        return _Reading(replace(page, words=[], turn=turn), list(map(Rated, page.words, ratings)), wiped, ticks)

    best = read(0)
    if best.sure >= 0.3 * best.letters:
        return best
    turned = max(map(read, (90, 180, 270)), key=lambda one: one.sure)
    return turned if turned.sure > 2 * best.sure + 5 else best


def _is_slip(words: list[Rated]) -> bool:
    return not words or around(word.box for word, _ in words).width < _SLIP * median(word.size for word, _ in words)


def _words(engine: Tesseract, picture: Image.Image, as_one_block: bool, scale: float = 1) -> list[Rated]:
    """`scale` is how much the picture was enlarged."""
    page, ratings = engine.read(picture, as_one_block)
    return [
        Rated(word._replace(box=Box(*(side / scale for side in word.box)), size=word.size / scale), rating)
        for word, rating in zip(page.words, ratings, strict=True)
    ]


def _further_readings(engine: Tesseract, first: _Reading, as_one_block: bool) -> list[list[Rated]]:
    """At the size that Tesseract reads best, and with the dots of worn or faded type run together."""
    scale = min(_BEST_HEIGHT / (median(word.size for word, _ in first.words) or 1), 4)
    width, height = (max(1, round(scale * side)) for side in first.picture.size)
    if width * height > _MOST_REREAD or max(width, height) > MAX_SIDE:
        return []
    scaled = evenly_lit(first.picture, always=True).resize((width, height), Image.Resampling.BICUBIC)
    return [_words(engine, one, as_one_block, scale) for one in (scaled, thickened(scaled))]
