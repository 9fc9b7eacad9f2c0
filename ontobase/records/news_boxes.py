"""A site's box of news stands on pages of every kind. Its dated links look like a list of records, but are none."""

from collections.abc import Iterator

from ontobase.document.model import Document, Kind, Trait
from ontobase.recognize.candidate import Candidate
from ontobase.recognize.recognizer import Recognition
from ontobase.values.words import words

_LONGEST_HEADING = 24


def doubt_news_boxes(recognition: Recognition) -> None:
    """Not where the news is what is sought, or all that there is."""
    document, finder = recognition.reader.document, recognition.reader.finder
    boxes = list(_boxes(document)) if words("classes of news").isdisjoint(finder.class_plurals) else []
    inside = {one for start, end in boxes for one in recognition.between(start, end)}
    if inside and _has_rivals(inside, recognition.candidates):
        for one in inside:
            one.add("under another heading", 2)


def _boxes(document: Document) -> Iterator[tuple[int, int]]:
    """The span of each short heading such as "Latest news", with the list of links right under it."""
    headings = words("news headings")
    named = [
        at for at, text in enumerate(document.lines[:-2]) if len(text) < _LONGEST_HEADING and text.lower() in headings
    ]
    for line in named:
        first = line + 1 + (not document.lines[line + 1])
        if not document.owners[line].traits & Trait.LINK and document.holder(line).tag != "h1":
            lists = [
                one for one in document.holder(first).lineage() if one.first == first and one.kind is not Kind.INLINE
            ]
            if lists and any(owner.traits & Trait.LINK for owner in document.owners[first : first + 3]):
                yield document.starts[line], lists[-1].end


def _has_rivals(inside: set[Candidate], candidates: list[Candidate]) -> bool:
    content = (one for one in candidates if one.score > 0 and one not in inside and not one.has("in margin"))
    return any(one.target.required or one.is_supported for one in content)
