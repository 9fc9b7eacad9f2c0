"""What the readers of ALTO, PAGE and hOCR share."""

import math
import re
from collections.abc import Iterable, Iterator
from typing import Any

from ontobase.errors import Cause, SourceError
from ontobase.layout.model import Box, Geometry
from ontobase.readers.data.xml import forget, refuse_entities, xml_events
from ontobase.sources import Source

Point = tuple[float, float]
_BETWEEN_NUMBERS = re.compile(r"[\s,()]+")


def local_name(element: Any) -> str:
    """Each version of these formats has a namespace of its own, and some files have none."""
    return element.tag.rpartition("}")[2] if isinstance(element.tag, str) else ""


def ended(source: Source, *names: str) -> Iterator[Any]:
    """The elements of these names, each once it is whole. They are freed afterwards, to keep memory level."""
    for event, element in xml_events(source):
        if event == "start":
            if element.getparent() is None:
                refuse_entities(element)
        elif local_name(element) in names:
            yield element
            forget(element)


def number(text: str | None) -> float:
    """A coordinate or a size; 0 where there is none."""
    try:
        value = float((text or "0").replace(",", "."))
    except ValueError:
        value = math.nan
    if not math.isfinite(value):
        raise SourceError(Cause.DAMAGED, f"it has {(text or '')[:40]!r} where a coordinate should be")
    return value


def points(text: str | None) -> list[Point]:
    """Of `x,y x,y` or `x y x y`."""
    numbers = [number(one) for one in _BETWEEN_NUMBERS.split(text or "") if one]
    return list(zip(numbers[::2], numbers[1::2], strict=False))


def bounds(outline: Iterable[Point]) -> Box | None:
    xs, ys = list(zip(*outline, strict=True)) or ((), ())
    return Box(min(xs), min(ys), max(xs), max(ys)) if xs else None


def slice_of(box: Box, index: int, count: int) -> Box:
    """One of the equal bands of a block, for lines that have no place of their own."""
    step = box.height / count
    return Box(box.left, box.top + index * step, box.right, box.top + (index + 1) * step)


def sized(page: Geometry) -> Geometry:
    """A page that states no size is as large as what is on it."""
    boxes = [*(word.box for word in page.words), *page.outlines.values()]
    page.width = page.width or max((box.right for box in boxes), default=0)
    page.height = page.height or max((box.bottom for box in boxes), default=0)
    return page


def unplaced(text: str) -> SourceError:
    return SourceError(Cause.DAMAGED, f"it does not say where on the page {text[:40]!r} stands")
