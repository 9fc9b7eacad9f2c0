"""The program Tesseract."""

import io
import os
import re
import shutil
import subprocess
import time
from functools import cache

from PIL import Image

from ontobase.errors import Cause, SourceError
from ontobase.layout.model import Geometry
from ontobase.readers.hocr import rated_pages

TIME_LIMIT = 120
"""In seconds, for all the readings of one page."""
_COLUMNS, _ONE_BLOCK = "3", "6"
"""Its page segmentation modes."""
_INSTALL = "`apt install tesseract-ocr`, `brew install tesseract` or `winget install UB-Mannheim.TesseractOCR`"


class Tesseract:
    """For the readings of one page."""

    def __init__(self, number: int, language: str | None) -> None:
        program = shutil.which("tesseract")
        if program is None:
            detail = f"page {number} is a picture, and reading it needs Tesseract, which is not installed: {_INSTALL}"
            raise SourceError(Cause.UNSUPPORTED, detail)
        self._program, self._number = program, number
        self._languages = _chosen_languages(program, language, number)
        self._deadline = time.monotonic() + TIME_LIMIT

    def read(self, picture: Image.Image, as_one_block: bool) -> tuple[Geometry, list[float]]:
        """The page, and how sure each of its words is, from 0 to 100."""
        empty = Geometry(self._number, *picture.size, [])
        return next(rated_pages(self._hocr(picture, _ONE_BLOCK if as_one_block else _COLUMNS)), (empty, []))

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
