"""What a stencil shows of a document, before any of it is read as values."""

from dataclasses import dataclass, field
from typing import NamedTuple

from ontobase.ontology.model import Phrase, Stencil

Span = tuple[int, int]


class Window(NamedTuple):
    """The text in one field."""

    rows: list[Span]
    """Its printed lines. Each lies within one line of the document."""
    pattern: Phrase | None = None
    note: str = ""
    """What a caption adds in brackets, such as `(DD-MM-YYYY)`."""


@dataclass(eq=False)
class Filling:
    stencil: Stencil
    windows: dict[str, list[Window]] = field(default_factory=dict)
    """By property. A form may have several boxes for one."""
    marks_found: int = 0
    """Of the captions or patterns that it expects."""
    marks_missing: int = 0
    covered: set[int] = field(default_factory=set)
    """The lines of the document that lie in a form's boxes, whatever these are for."""


def spans_within(rows: list[Span], low: int, high: int) -> list[Span]:
    """Where a stretch of the rows' text stands in the document. That text has one character between two rows."""
    spans, at = [], 0
    for start, end in rows:
        if low < at + end - start and at < high:
            spans.append((start + max(0, low - at), min(end, start + high - at)))
        at += end - start + 1
    return spans
