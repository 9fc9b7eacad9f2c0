"""Evidence from a source's front, moved to where it stands in the text of the whole.

The two texts differ: later pages show which lines are running headers and which hyphens belong to their words, and
the file's properties come after the last page.
"""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import islice
from math import dist

from ontobase.document.model import Document
from ontobase.document.place import Place
from ontobase.records.model import Evidence, Record

_ANCHORS = (40, 12)
"""How many letters of its start and of its end have to be found, of a text that is not found whole."""
_MOST_TRIED = 2000
_LOOSE = re.compile(r"[\s-]")

_Span = tuple[int, int]


def relocate(records: Iterable[Record], front: Document, parts: Iterable[Document], separator: str) -> list[str]:
    """Gives the texts of as many of the source's parts as it takes, which is mostly one."""
    waiting = [(own, at, one) for own in _evidence_of(records) for at, one in enumerate(own) if one.end > one.start]
    for own, at, one in waiting:  # What the whole does not show keeps its place on the page, and has no span.
        own[at] = replace(one, text="", start=0, end=0)
    texts, offset = list[str](), 0
    for part in parts:
        for own, at, one in waiting:
            own[at] = _moved(one, front, part, offset) or own[at]
        texts.append(part.text)
        offset += len(part.text) + len(separator)
        if not (waiting := [(own, at, one) for own, at, one in waiting if _may_be_later(one, own[at], part)]):
            break
    return texts


def _evidence_of(records: Iterable[Record]) -> Iterator[list[Evidence]]:
    for record in records:
        yield from record.evidence.values()
        yield from _evidence_of(one for own in record.found.values() for one in own if isinstance(one, Record))


def _may_be_later(one: Evidence, moved: Evidence, part: Document) -> bool:
    is_found = moved.end > 0 and moved.place.page == one.place.page
    return not is_found and all(run.page <= (one.place.page or 0) for run in part.code.runs)


def _moved(one: Evidence, front: Document, part: Document, offset: int) -> Evidence | None:
    column = _column(front, one.start)

    def difference(span: _Span) -> tuple[float, ...]:
        return *_distance(part.place(*span), one.place), abs(_column(part, span[0]) - column)

    if (span := min(islice(_occurrences(one.text, part.text), _MOST_TRIED), key=difference, default=None)) is None:
        return None
    start, end = span
    return replace(one, text=part.text[start:end], start=offset + start, end=offset + end, place=part.place(start, end))


def _column(document: Document, offset: int) -> int:
    return offset - document.starts[document.line_at(offset)]


def _distance(one: Place, other: Place) -> tuple[bool, float]:
    is_elsewhere = (one.path, one.page) != (other.path, other.page)
    return is_elsewhere, round(dist(one.box[:2], other.box[:2]) / 5) if one.box and other.box else 0


def _occurrences(sought: str, text: str) -> Iterator[_Span]:
    """Whatever their spaces and hyphens."""
    letters = _LOOSE.sub("", sought)
    if len(letters) <= 2 * _ANCHORS[0]:
        for pattern in (re.compile(re.escape(sought)), _loosely(letters or sought)):
            yield from (one.span() for one in pattern.finditer(text))
        return
    for length in _ANCHORS:
        tail = _loosely(letters[-length:])
        for head in _loosely(letters[:length]).finditer(text):
            ends = (one.end() for one in tail.finditer(text, head.end(), head.start() + 2 * len(sought)))
            if end := min(ends, key=lambda at: abs(at - head.start() - len(sought)), default=None):
                yield head.start(), end


def _loosely(letters: str) -> re.Pattern[str]:
    return re.compile(f"{_LOOSE.pattern}*".join(map(re.escape, letters)))
