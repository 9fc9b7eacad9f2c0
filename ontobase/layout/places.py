"""The way back from a document's text to the words on its pages."""

from bisect import bisect_left, bisect_right
from functools import lru_cache
from itertools import pairwise
from operator import attrgetter

from ontobase.document.code import Run, Style
from ontobase.document.model import Document
from ontobase.document.place import Box, Leaf, Place
from ontobase.layout.model import Word, around

_SETTING = attrgetter("size", "font", "is_bold", "is_struck")
_WIDEST_SPACE = 1.1
"""In font sizes."""


class WordPlaces:
    def __init__(self) -> None:
        self.starts: list[int] = []
        self.words: list[Word] = []
        self.leaves: list[Leaf] = []
        self.properties_from: int | None = None
        """Where the text ends that is on a page."""

    def __call__(self, document: Document, start: int, end: int) -> Place:
        """The box is that around the words on the first page, and in the first column, that the text is in."""
        if self.properties_from is not None and start >= self.properties_from:
            handle = document.owners[document.line_at(start)].handle
            return handle if isinstance(handle, Place) else Place()
        first = max(bisect_right(self.starts, start) - 1, 0)
        last = max(bisect_left(self.starts, end), first + 1)
        if not self.words:
            return Place()
        leaf, boxes = self.leaves[first], []
        for index in range(first, last):
            word = self.words[index]
            if self.leaves[index] is not leaf or word.box.bottom < self.words[first].box.top - 3 * word.size:
                break
            box = _part_of(word, start - self.starts[index], end - self.starts[index])
            boxes.append(leaf.as_scanned(Leaf.turned(box, -word.angle) if leaf.is_turned else box))
        box = (*around(boxes).rounded(),)
        return Place(page=leaf.number, box=box, printed=self._printed(document, first, last), leaf=leaf)

    def runs(self, text: str) -> list[Run]:
        if not self.words:
            return []
        cuts = [at for at in range(1, len(self.words)) if not self._goes_on(at, text)]
        return [self._run(first, last, text) for first, last in pairwise([0, *cuts, len(self.words)])]

    def _goes_on(self, at: int, text: str) -> bool:
        last, word = self.words[at - 1], self.words[at]
        return (
            abs(word.box.bottom - last.box.bottom) < 0.3 * word.size
            and _SETTING(last) == _SETTING(word)
            and text[self.starts[at] - 1] == " "
            and self.leaves[at] is self.leaves[at - 1]
            and -word.size < word.box.left - last.box.right < _WIDEST_SPACE * word.size
        )

    def _run(self, first: int, last: int, text: str) -> Run:
        word, leaf, start = self.words[first], self.leaves[first], self.starts[first]
        end = self.starts[last] if last < len(self.starts) else self.properties_from
        style = _style(*_SETTING(word), leaf.is_turned)
        box = around([one.box for one in self.words[first:last]]) if last - first > 1 else word.box
        return Run(start, start + len(text[start:end].rstrip()), style, leaf.number, box)

    def _printed(self, document: Document, first: int, last: int) -> str | None:
        if last - first > 100:
            return None
        printed = " ".join(word.printed or word.text for word in self.words[first:last])
        read = document.text[self.starts[first] : self.starts[first] + 2 * len(printed)]
        return None if " ".join(read.split()).startswith(printed) else printed


@lru_cache(maxsize=256)
def _style(size: float, font: str, is_bold: bool, is_struck: bool, is_turned: bool) -> Style:
    return Style(size=size, font=font, is_bold=is_bold, is_struck=is_struck, is_turned=is_turned)


def _part_of(word: Word, start: int, end: int) -> Box:
    """Where only a whole line has a box, its letters are taken to be equally wide."""
    left, top, right, bottom = word.box
    if " " not in word.text:
        return word.box
    letter = (right - left) / len(word.text)
    return left + letter * max(start, 0), top, min(left + letter * end, right), bottom
