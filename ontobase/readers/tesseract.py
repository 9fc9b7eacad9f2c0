"""Text from pictures of pages, through the program Tesseract."""

import io
import os
import re
import shutil
import subprocess
import time
from functools import cache
from math import inf
from statistics import median
from typing import NamedTuple

from PIL import Image

from ontobase.errors import Cause, SourceError
from ontobase.layout.model import Geometry, Word
from ontobase.readers.hocr import rated_pages
from ontobase.readers.ink import without_tick_boxes

TIME_LIMIT = 120
"""In seconds, for all the readings of one page."""
MAX_PIXELS = 120_000_000
MAX_SIDE = 32_767
"""Tesseract's own limit."""

_COLUMNS, _ONE_BLOCK = "3", "6"
"""Its page segmentation modes."""
_SURE, _GUESSED = 75, 30
_NOUGHT = re.compile(
    r"^[OQ](?=\d([-/.])\w{2,3}\1\d\d)"
    r"|(?<=\d\.)[OQ](?:[OQ]$|(?=\d\b))|(?<=\d)[OQ]+(?=[.,]\d\d\b)|(?<=\d[.,]\d)[OQ]$"
)
_SIGNS = frozenset("&:$€£%-")
_SLIP = 40
"""How many times its lines' height a till roll is wide, at most."""
_INSTALL = "`apt install tesseract-ocr`, `brew install tesseract` or `winget install UB-Mannheim.TesseractOCR`"


class _Attempt(NamedTuple):
    page: Geometry
    sure: int
    """How many letters and digits stand in level words that were read with confidence."""
    letters: int


def recognized(picture: Image.Image, number: int, language: str | None) -> Geometry:
    """A grey picture as a page, measured in its pixels. One that lies on its side or its head is turned upright."""
    engine = _Engine(number, language)
    best = engine.read(picture, 0, _COLUMNS)
    if best.sure < 0.3 * best.letters:
        turned = max((engine.read(picture, turn, _COLUMNS) for turn in (90, 180, 270)), key=lambda one: one.sure)
        best = turned if turned.sure > 2 * best.sure + 5 else best
    if _is_slip(best.page):
        # The search for columns drops the lone figures of a receipt or a ticket.
        whole = engine.read(picture, best.page.turn, _ONE_BLOCK)
        whole.page.rules = best.page.rules
        best = whole if whole.sure >= 0.9 * best.sure else best
    if not best.page.words:
        best.page.warnings.append(f"page {number} is a picture in which OCR found no text")
    return best.page


def _is_slip(page: Geometry) -> bool:
    if not page.words:
        return True
    width = max(word.box.right for word in page.words) - min(word.box.left for word in page.words)
    return width < _SLIP * median(word.size for word in page.words)


def _with_zeros(word: Word) -> Word:
    """In a date or a sum, an O is a nought."""
    text = _NOUGHT.sub(lambda found: "0" * len(found[0]), word.text)
    return word if text == word.text else word._replace(text=text, printed=word.text)


def _without_specks(words: list[Word], ratings: list[float]) -> list[Word]:
    """Dirt, shadows and pen strokes are read as doubtful marks, or as doubtful words at the edge of the text."""
    sure = [word.box for word, rating in zip(words, ratings, strict=True) if rating >= _SURE and len(word.text) > 3]
    left, right = (min(box.left for box in sure), max(box.right for box in sure)) if len(sure) > 20 else (0, inf)

    def is_speck(word: Word, rating: float) -> bool:
        if rating >= _SURE or word.text in _SIGNS or any(map(str.isdigit, word.text)):
            return False
        is_outside = word.box.right < left or word.box.left > right
        return is_outside or not any(map(str.isalnum, word.text)) or (rating < _GUESSED and len(word.text) < 4)

    return [word for word, rating in zip(words, ratings, strict=True) if not is_speck(word, rating)]


class _Engine:
    def __init__(self, number: int, language: str | None) -> None:
        program = shutil.which("tesseract")
        if program is None:
            detail = f"page {number} is a picture, and reading it needs Tesseract, which is not installed: {_INSTALL}"
            raise SourceError(Cause.UNSUPPORTED, detail)
        self._program, self._number = program, number
        self._languages = _chosen_languages(program, language, number)
        self._deadline = time.monotonic() + TIME_LIMIT

    def read(self, picture: Image.Image, turn: int, mode: str) -> _Attempt:
        upright, ticks = without_tick_boxes(picture.rotate(-turn, expand=True))
        empty = Geometry(self._number, *upright.size, [])
        page, ratings = next(rated_pages(self._hocr(upright, mode)), (empty, []))
        letters = [sum(map(str.isalnum, word.text)) for word in page.words]
        sure = sum(
            count
            for word, count, rating in zip(page.words, letters, ratings, strict=True)
            if rating >= _SURE and count > 2 and word.box.width > word.box.height
        )
        # Its blocks are guesses, and the layout makes its own.
        page.words = [_with_zeros(word)._replace(region="") for word in _without_specks(page.words, ratings)] + ticks
        page.number, page.turn, page.outlines = self._number, turn, {}
        return _Attempt(page, sure, sum(letters))

    def _hocr(self, picture: Image.Image, mode: str) -> str:
        # It gets bare pixels, never the user's file: what it cannot decode, it takes for a list of files and URLs.
        pixels = io.BytesIO()
        picture.save(pixels, "PPM")
        options = ["-l", self._languages, "--psm", mode, "-c", "tessedit_create_hocr=1"]
        try:
            return _run([self._program, "stdin", "stdout", *options], pixels.getvalue(), self._deadline)
        except subprocess.TimeoutExpired:
            detail = f"OCR of page {self._number} was stopped after {TIME_LIMIT} seconds"
            raise SourceError(Cause.TOO_LARGE, detail) from None


def _run(command: list[str], given: bytes, deadline: float) -> str:
    """On one thread, so that results repeat."""
    environment = {**os.environ, "OMP_THREAD_LIMIT": "1"}
    try:
        done = subprocess.run(
            command, input=given, capture_output=True, env=environment, timeout=deadline - time.monotonic()
        )
    except OSError as error:
        raise SourceError(Cause.UNREADABLE, f"Tesseract could not be started: {error.strerror}") from None
    if done.returncode:
        said = done.stderr.decode(errors="replace").strip().splitlines() or [f"exit status {done.returncode}"]
        raise SourceError(Cause.UNREADABLE, f"Tesseract failed: {said[-1]}")
    return done.stdout.decode(errors="replace")


@cache
def _installed_languages(program: str) -> list[str]:
    try:
        listed = _run([program, "--list-langs"], b"", time.monotonic() + TIME_LIMIT)
    except subprocess.TimeoutExpired:
        raise SourceError(Cause.UNREADABLE, "Tesseract does not answer") from None
    return [name for name in listed.splitlines()[1:] if name != "osd"]


def _chosen_languages(program: str, language: str | None, number: int) -> str:
    installed = {name.lower(): name for name in _installed_languages(program)}
    chosen = [name for name in re.split(r"[+,\s]+", (language or "").lower()) if name] or ["eng"]
    for name in chosen:
        if name not in installed:
            package = name.replace("_", "-") if re.fullmatch(r"[a-z]{3}(_\w+)?", name) else "CODE"
            raise SourceError(
                Cause.UNSUPPORTED,
                f"page {number} is a picture, and Tesseract lacks the language {name!r} (it has "
                f"{', '.join(installed.values()) or 'none'}; its codes are such as deu and fra): "
                f"`apt install tesseract-ocr-{package}` or `brew install tesseract-lang`",
            )
    return "+".join(installed[name] for name in chosen)
