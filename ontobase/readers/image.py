"""Scans and photographs: PNG, JPEG and TIFF, which may have many pages."""

import struct
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import partial

from PIL import Image, ImageOps

from ontobase.errors import Cause, SourceError
from ontobase.layout.model import Geometry
from ontobase.readers.ocr import MAX_PIXELS, MAX_SIDE, recognized
from ontobase.sources import Source
from ontobase.sources.reading import Reading


def read_image(source: Source) -> Iterator[Geometry]:
    for number, picture in _pictures(source):
        yield replace(recognized(picture, number, source.reading.language), draw=partial(draw_image, source, number))


def draw_image(source: Source, number: int) -> Image.Image:
    ((_, picture),) = _pictures(replace(source, reading=Reading.of(pages=number)))
    return picture


def _pictures(source: Source) -> Iterator[tuple[int, Image.Image]]:
    with source.open() as file:
        if not file.read(1):
            raise SourceError(Cause.EMPTY, "it is empty")
        with _decoding():
            image = Image.open(file, formats=("PNG", "JPEG", "TIFF"))
            # The further frames of a JPEG or a PNG are previews or an animation.
            count = getattr(image, "n_frames", 1) if image.format == "TIFF" else 1
        for number in source.reading.numbers(count):
            with _decoding():
                image.seek(number - 1)
                if image.width * image.height > MAX_PIXELS or max(image.size) > MAX_SIDE:
                    raise _too_large()
                picture = _grey(ImageOps.exif_transpose(_with_square_pixels(image)))
            yield number, picture


@contextmanager
def _decoding() -> Iterator[None]:
    try:
        with warnings.catch_warnings(action="ignore"):
            yield
    except Image.DecompressionBombError:
        raise _too_large() from None
    except (OSError, SyntaxError, ValueError, TypeError, EOFError, KeyError, struct.error):
        raise SourceError(Cause.DAMAGED, "it is a damaged picture, or no PNG, JPEG or TIFF") from None


def _too_large() -> SourceError:
    return SourceError(Cause.TOO_LARGE, f"a picture may have {MAX_PIXELS:,} pixels, and {MAX_SIDE:,} on a side")


def _with_square_pixels(image: Image.Image) -> Image.Image:
    """A fax has half as many dots to the inch down as across."""
    across, down = image.info.get("dpi", (0, 0))
    is_fax = image.mode == "1" and down and 1.5 < across / down < 2.5 and image.height < MAX_SIDE / 10
    return image.resize((image.width, round(image.height * across / down))) if is_fax else image


def _grey(image: Image.Image) -> Image.Image:
    """As it looks on white paper."""
    if image.mode.startswith("I"):  # Pillow clips 16 bits to 8, where it should scale them.
        return image.convert("I").point(lambda level: level / 256).convert("L")
    if image.has_transparency_data:
        image = Image.alpha_composite(Image.new("RGBA", image.size, "white"), image.convert("RGBA"))
    return image.convert("L")
