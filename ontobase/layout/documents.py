"""From pages to documents."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator

from ontobase.document.builder import Builder, clean
from ontobase.document.model import Document, Kind
from ontobase.document.place import Place
from ontobase.layout.model import Geometry, Word


def documents_of(pages: Iterable[Geometry]) -> Iterator[Document]:
    builder, places = Builder(), _Places()
    warnings: list[str] = []
    for page in pages:
        warnings += page.warnings
        for line in _lines(page.words):
            builder.open(Kind.PARAGRAPH, "p")
            for word in line:
                if text := clean(word.text):
                    builder.add(f" {text}")
                    places.starts.append(builder.length - len(text))
                    places.words.append((page.number, word))
            builder.close()
    document = builder.finish(places)
    document.warnings = warnings
    yield document


def _lines(words: list[Word]) -> Iterator[list[Word]]:
    lines: list[list[Word]] = []
    for word in sorted(words, key=lambda word: word.box.top + word.box.bottom):
        if not lines or (word.box.top + word.box.bottom) / 2 > lines[-1][0].box.bottom:
            lines.append([])
        lines[-1].append(word)
    return (sorted(line, key=lambda word: word.box.left) for line in lines)


class _Places:
    def __init__(self) -> None:
        self.starts: list[int] = []
        self.words: list[tuple[int, Word]] = []

    def __call__(self, document: Document, start: int, end: int) -> Place:
        words = self.words[bisect_right(self.starts, start) - 1 : bisect_left(self.starts, end)]
        if not words:
            return Place()
        left, top, right, bottom = zip(*(word.box for page, word in words if page == words[0][0]), strict=True)
        return Place(page=words[0][0], box=(min(left), min(top), max(right), max(bottom)))
