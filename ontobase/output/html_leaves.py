"""The pages of a PDF or a scan as pictures, with a box around each value."""

from base64 import b64encode
from collections.abc import Iterable, Iterator

from ontobase.document.place import Box, Leaf
from ontobase.errors import SourceError
from ontobase.output.html_page import Mark, escaped, marked_text
from ontobase.output.pictures import jpeg_of, shares_of

MOST_PICTURES = 40
"""Of one source. Each adds a tenth of a megabyte or two."""


def source_view(document: int, text: str, marks: Iterable[Mark]) -> str:
    """The pictures of the pages that have marks, if there are any, and the text. Links lead to the first of the two."""
    marks = list(dict.fromkeys(marks))
    leaves = {mark.place.leaf.number: mark.place.leaf for mark in marks if mark.place.leaf and mark.place.leaf.draw}
    on_page: dict[int | None, list[Mark]] = {}
    for mark in marks:
        on_page.setdefault(mark.place.page, []).append(mark)
    pictures = {number: one for number in sorted(leaves)[:MOST_PICTURES] if (one := page_picture(leaves[number]))}
    if not pictures:
        return marked_text(document, text, marks)
    figures = "".join(_figure(document, leaves[number], one, on_page[number]) for number, one in pictures.items())
    drawn = {mark.start for number in pictures for mark in on_page[number]}
    is_whole = len(pictures) == len(leaves)
    summary = "The text as it was read" + ("" if is_whole else f"; only {len(pictures)} of the pages are drawn")
    as_text = f"<details><summary>{summary}</summary>{marked_text(document, text, marks, drawn)}</details>"
    return f'<div class="leaves">{figures}{as_text}</div>'


def page_picture(leaf: Leaf) -> str | None:
    try:
        picture = leaf.draw() if leaf.draw else None
    except SourceError:  # The file has gone since it was read.
        return None
    return None if picture is None else b64encode(jpeg_of(picture, leaf.turn)).decode()


def _figure(document: int, leaf: Leaf, picture: str, marks: list[Mark]) -> str:
    image = f'<img alt="Page {leaf.number}" src="data:image/jpeg;base64,{picture}">'
    boxes = "".join(_boxes(document, leaf, marks))
    return f"<figure><figcaption>Page {leaf.number}</figcaption><div>{image}{boxes}</div></figure>"


def _boxes(document: int, leaf: Leaf, marks: list[Mark]) -> Iterator[str]:
    """Those that were taken come last, and so lie on top."""
    spots: dict[tuple[int, Box], list[Mark]] = {}
    for mark in sorted(marks, key=lambda one: not one.is_taken):
        if mark.place.box:
            spots.setdefault((mark.start, mark.place.box), []).append(mark)
    firsts = dict(reversed(spots.keys()))
    for (start, box), own in reversed(spots.items()):
        style = "left:{:.2%};top:{:.2%};width:{:.2%};height:{:.2%}".format(*shares_of(box, leaf))
        names = escaped(", ".join(dict.fromkeys(mark.name for mark in own if mark.is_taken == own[0].is_taken)))
        look = f'title="{names}"' if own[0].is_taken else f'class="passed" title="not taken: {names}"'
        anchor = f' id="d{document}-{start}"' if firsts[start] == box else ""
        yield f'<i{anchor} {look} style="{style}"></i>'
