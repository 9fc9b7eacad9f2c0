"""What a label is to a class, and the stretch of a line that it names."""

from functools import lru_cache
from typing import NamedTuple

from ontobase.document.labels import trimmed
from ontobase.document.model import Document
from ontobase.recognize.finder import Finder
from ontobase.recognize.keywords import Label, read_label


class Labelled(NamedTuple):
    """A stretch of a line, with the label that names it."""

    start: int
    end: int
    label: Label
    clue: str = "label"
    label_span: tuple[int, int] | None = None
    """Where the label stands, if that is in the same line."""
    is_sure: bool = True
    """Whether the structure shows it to be a label, whatever it says."""
    line_index: int = 0
    """Which of the lines in its cell, or under its label, this is."""
    is_item: bool = False
    """Whether it is one of several lines that each hold one value of a list."""
    is_later_item: bool = False
    more_lines: int = 0
    """Over how many more lines that item runs."""

    def label_covers(self, offset: int) -> bool:
        return self.label_span is not None and self.label_span[0] <= offset < self.label_span[1]


@lru_cache(maxsize=16384)
def label_of(finder: Finder, text: str) -> Label:
    return read_label(text, finder.vocabulary.find(text))


def whole_line(document: Document, line: int) -> tuple[int, int]:
    """The span of a field that has its line to itself."""
    return trimmed(document.lines[line], 0, len(document.lines[line]))


def is_sum(label: Label) -> bool:
    return all(one.frame.type == "money" for one in (*label.named, *label.barred))
