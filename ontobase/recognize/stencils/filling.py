"""What a stencil shows of a document, before any of it is read as values."""

from dataclasses import dataclass, field
from itertools import accumulate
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


class Passage:
    """Spans of a document as one text, with a joint between each two, and the way back."""

    def __init__(self, text: str, spans: list[Span], joints: list[str]) -> None:
        parts = [text[start:end] + joint for (start, end), joint in zip(spans, [*joints, ""], strict=True)]
        self.text = "".join(parts)
        self._spans = list(zip(spans, accumulate(map(len, parts), initial=0), strict=False))

    def spans(self, low: int, high: int) -> list[Span]:
        return [
            (start + max(0, low - at), min(end, start + high - at))
            for (start, end), at in self._spans
            if low < at + end - start and at < high
        ]
