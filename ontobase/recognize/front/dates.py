"""Candidates for the date that a document's first page gives it."""

import re
from collections.abc import Iterator
from datetime import date

from ontobase.recognize.candidate import Candidate
from ontobase.recognize.front.cover import Cover, add_clues, tokens_of
from ontobase.recognize.front.page import Piece, plain_words
from ontobase.recognize.targets import Target
from ontobase.values.model import PartialDate
from ontobase.values.words import words

_DIGITS = re.compile(r"\d\d")
_FULL_DATE = re.compile(r"\d\d(?:\d\d|[-/.年]\d)|\d[-/.]\d+[-/.]\d")
"""Running text has many numbers, and a date in it has a whole year or three figures."""
_CITATION = re.compile(r"\d+ ?\(\d+\)|\d+: ?\d+[-–]\d+")
_NUMBERED = re.compile(r"\d\d?(?:\.\d\d?)*[.)]? [^\W\d]")
_NEAR = 32


def date_candidates(cover: Cover, target: Target, title: Candidate | None) -> Iterator[Candidate]:
    found = [(piece, one) for piece in cover.page.pieces for one in _matches(cover, target, piece)]
    labelled = [one for _, one in cover.labelled(target)]
    years = [_year(one) for _, one in found]
    for piece, one in found:
        in_title = bool(title and title.start <= one.start < title.end)
        is_year = isinstance(one.value, PartialDate) and not one.value.month
        own = _wording(cover, target, piece, one) | {
            "labelled as the date": any(one.overlaps(other) for other in labelled),
            "only a year": is_year,
            "to the day": isinstance(one.value, date) or one.value is None,
            "a year in the title": in_title and is_year,
            "in the heading of a section": bool(_NUMBERED.match(cover.document.text, piece.start, one.start)),
            "a fuller date elsewhere": any(_is_fuller(other, one) for _, other in found),
            "an older date": _year(one) < max(years) - 1 and _year(one) > 0,
        }
        yield add_clues(one, own)


def _is_fuller(one: Candidate, other: Candidate) -> bool:
    return isinstance(other.value, PartialDate) and str(one.value).startswith(f"{other.value}-")


def _year(one: Candidate) -> int:
    return (one.value.year or 0) if isinstance(one.value, date | PartialDate) else 0


def _matches(cover: Cover, target: Target, piece: Piece) -> list[Candidate]:
    if not (_FULL_DATE if piece.is_prose else _DIGITS).search(piece.text):
        return []
    offset, reader = cover.document.starts[piece.line], cover.reader
    span = piece.start - offset, min(piece.end, piece.start + 1000) - offset
    found = [one for search in reader.finder.searches[target] for one in reader.matches(search, piece.line, *span)]
    kept: list[Candidate] = []
    for one in sorted(found, key=lambda one: one.start - one.end):
        if (one.value is None or _year(one)) and not any(one.overlaps(other) for other in kept):
            kept.append(Candidate(target, one.line, one.start, one.end, one.value, "first page", {}, 0.0, one.end))
            kept[-1].problem = one.problem
            kept[-1].add("a date on the first page")
    return kept


def _wording(cover: Cover, target: Target, piece: Piece, one: Candidate) -> dict[str, float]:
    line_start = cover.document.starts[piece.line]
    before = cover.document.text[max(line_start, one.start - _NEAR) : one.start].lower()
    near = f" {' '.join(plain_words(before)[-3:])} "
    rest = sum(map(str.isalpha, piece.text)) - sum(map(str.isalpha, cover.document.text[one.start : one.end]))
    is_copyright = any(mark in before for mark in words("copyright marks")) or before.strip() == "c"
    is_cited = not words("venues").isdisjoint(tokens_of(piece.text)) or bool(_CITATION.search(piece.text))
    is_apart = piece.size < cover.page.body_size or not piece.is_prose or piece in cover.page.pieces[-3:]
    is_imprint = is_copyright or (is_cited and is_apart)
    return {
        "stands alone": max(0, 1 - rest / 40),
        "after a word for the date": any(f" {word.lower()} " in near for word in target.keywords),
        "date of something else": any(f" {word.lower()} " in near for word in target.unless),
        "date of a revision": not words("revisions").isdisjoint(near.split()),
        "a copyright's year": is_copyright,
        "in the imprint": is_cited and is_imprint,
        "in running text": piece.is_prose and not is_imprint,
        "high on the page": 1 / (1 + cover.page.ranks[piece] / 10),
    }
