"""The way back from a document's text to the words on its pages."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator

from ontobase.document.model import Document, Printed
from ontobase.document.place import Box, Leaf, Place
from ontobase.layout.model import Word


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
        lefts, tops, rights, bottoms = zip(*boxes, strict=True)
        box = round(min(lefts), 1), round(min(tops), 1), round(max(rights), 1), round(max(bottoms), 1)
        return Place(page=leaf.number, box=box, printed=self._printed(document, first, last), leaf=leaf)

    def first_page(self) -> Iterator[Printed]:
        first = min((leaf.number for leaf in self.leaves), default=0)
        ends = [*self.starts[1:], self.properties_from or 0]
        for start, end, word, leaf in zip(self.starts, ends, self.words, self.leaves, strict=False):
            if leaf.number == first:
                yield Printed(start, end, word.box, word.size, word.is_bold, leaf.is_turned)

    def _printed(self, document: Document, first: int, last: int) -> str | None:
        if last - first > 100:
            return None
        printed = " ".join(word.printed or word.text for word in self.words[first:last])
        read = document.text[self.starts[first] : self.starts[first] + 2 * len(printed)]
        return None if " ".join(read.split()).startswith(printed) else printed


def _part_of(word: Word, start: int, end: int) -> Box:
    """Where only a whole line has a box, its letters are taken to be equally wide."""
    left, top, right, bottom = word.box
    if " " not in word.text:
        return word.box
    letter = (right - left) / len(word.text)
    return left + letter * max(start, 0), top, min(left + letter * end, right), bottom
