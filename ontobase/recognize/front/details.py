"""Candidates for a document's abstract, keywords and other details, and for its file's properties."""

import re
from collections.abc import Iterator
from datetime import date
from functools import lru_cache

from ontobase.document.model import Trait
from ontobase.recognize.candidate import Candidate
from ontobase.recognize.front.cover import Cover, tokens_of
from ontobase.recognize.front.page import plain_words
from ontobase.recognize.targets import Target
from ontobase.values.words import words

_FIRST_LINES = 150
_LONGEST_ABSTRACT = 3000
_SHORTEST_ABSTRACT = 60
_LONGEST_KEYWORD = 100
_FIRST_FILES = date(1980, 1, 2)
"""Clocks that were never set give 1601, 1970 or the first day of 1980."""
_LIST_MARK = re.compile(r"[;,·•|、，；]")
_NAME_MARK = re.compile(r";| and | & |,(?= \w{2,} \w{2,})")
_NO_MARK = re.compile(r"(?!)")


@lru_cache
def _heading(keywords: tuple[str, ...]) -> re.Pattern[str]:
    spelled = "|".join(map(re.escape, sorted(keywords, key=len, reverse=True))).replace(r"\ ", "[ -]")
    return re.compile(rf"(?:{spelled})(?:\s*($|[:.：—–-]+)\s*| )", re.IGNORECASE)


def _headed(cover: Cover, target: Target) -> Iterator[tuple[int, int]]:
    """The line and the end of each keyword that opens a line as a heading does, by a mark or by its type."""
    document, heading = cover.document, _heading(tuple(target.keywords))
    for line, text in enumerate(document.lines[:_FIRST_LINES]):
        if (label := heading.match(text)) and not (owner := document.owners[line]).traits & Trait.NAVIGATION:
            is_stressed = owner.traits & Trait.BOLD and owner.end <= document.starts[line] + label.end()
            if label[1] is not None or is_stressed:
                yield line, label.end()


def abstract_candidates(cover: Cover, target: Target) -> Iterator[Candidate]:
    """The paragraphs after a word such as "Abstract", up to a heading, a label or a change of type."""
    for line, start in _headed(cover, target):
        spans = list(_paragraphs(cover, line, start))
        whole = " ".join(cover.document.text[start:end] for start, end in spans)
        if len(whole) >= _SHORTEST_ABSTRACT:
            yield cover.candidate(target, spans[0][0], spans[-1][1], whole, "label", "under its heading")
            return


def _paragraphs(cover: Cover, first: int, skipped: int) -> Iterator[tuple[int, int]]:
    document, length, size = cover.document, 0, None
    for line in range(first, min(first + 40, len(document.lines))):
        start, end = document.line_span(line)
        start += skipped * (line == first)
        if not (text := document.text[start:end]):
            continue
        piece = cover.page.piece_at(start)
        is_label = " ".join(plain_words(text[:30])[:1]) in words("section headings") or ":" in text[:30]
        is_apart = document.owners[line].traits & (Trait.HEADING | Trait.MARGIN | Trait.NAVIGATION) or len(text) < 40
        is_other = is_label or bool(piece and size and abs(piece.size - size) > 0.05 * size)
        if (is_apart and line > first) or (length and is_other) or length > _LONGEST_ABSTRACT:
            return
        length, size = length + len(text), size or (piece.size if piece else None)
        yield start, end


def keyword_candidates(cover: Cover, target: Target) -> list[Candidate]:
    """The items after a word such as "Keywords" or, failing that, the file's property."""
    document = cover.document
    for line, skipped in _headed(cover, target):
        filled = (one for one in range(line + 1, len(document.lines)) if document.lines[one])
        own = line if skipped < len(document.lines[line]) else next(filled, line)
        start, end = document.line_span(own)
        start += skipped * (own == line)
        items = list(_items(document.text, start, end - document.text.endswith(".", start, end), _LIST_MARK))
        if items and all(high - low <= _LONGEST_KEYWORD for low, high in items):
            return [
                cover.candidate(target, low, high, document.text[low:high], "label", "under its heading")
                for low, high in items
            ]
    return list(property_candidates(cover, target))


def _items(text: str, start: int, end: int, marks: re.Pattern[str]) -> Iterator[tuple[int, int]]:
    for low, high in [*(mark.span() for mark in marks.finditer(text, start, end)), (end, end)]:
        if item := text[start:low].strip():
            yield (at := text.index(item, start)), at + len(item)
        start = high


def detail_candidates(cover: Cover, target: Target) -> list[Candidate]:
    """What its own patterns and labels find on the first page or, failing that, the file's property."""
    own = (one for one in cover.recognition.candidates if one.target is target)
    shown = [one.copy() for one in own if cover.page.piece_at(one.start)]
    for one in shown:  # An imprint stands in the margin.
        for clue in filter(one.has, ("in margin", "in footer")):
            one.add(clue, -one.clues[clue])
    unsearched = {piece.line for piece in cover.page.pieces if piece.is_margin} - {one.line for one in shown}
    searches = [search for search in cover.reader.finder.searches[target] if not search.needs_support]
    shown += [one for line in sorted(unsearched) for search in searches for one in cover.reader.matches(search, line)]
    return shown if any(one.score > 0 for one in shown) else [*shown, *property_candidates(cover, target)]


def property_candidates(cover: Cover, target: Target) -> Iterator[Candidate]:
    document, is_person = cover.document, target.frame.type == "person"
    for line, skipped, text in cover.stated(target):
        start = document.starts[line] + skipped
        marks = _NO_MARK if target.most == 1 else _NAME_MARK if is_person else _LIST_MARK
        for low, high in _items(document.text, start, start + len(text), marks):
            if not (is_person and _is_nobody(document.text[low:high])):
                yield cover.candidate(target, low, high, document.text[low:high], "property", "the file's property")


def manifest_candidates(cover: Cover) -> Iterator[Candidate]:
    for target in cover.reader.finder.targets:
        text = cover.document.known.get(target.name, "")
        for item in filter(None, map(str.strip, text.split(";") if target.most != 1 else [text])):
            one = cover.candidate(target, 0, 0, item, "manifest", "in the manifest")
            one.problem = one.problem and f"the manifest gives {item!r}, but {one.problem}"
            yield one


def _is_nobody(name: str) -> bool:
    own = set(plain_words(name))
    return not any(len(word.encode()) > 1 for word in own) or not words("nobody").isdisjoint(own)


def set_shown_people_aside(stated: list[Candidate], shown: list[Candidate]) -> None:
    """Whoever saved the file and is named on its page is an author, and not listed twice."""
    authors = [tokens_of(str(one.value)) for one in shown if one.score > 0]
    for one in stated:
        saver = tokens_of(str(one.value))
        if one.target.frame.type == "person" and any(len(saver & own) > 1 or saver <= own for own in authors):
            one.add("named on the page")


def refuse_impossible_dates(stated: list[Candidate]) -> None:
    """Nothing here asks the clock, so a date in the future shows only by coming after the file's last change."""
    dates = [(one, one.value) for one in stated if isinstance(one.value, date)]
    changed = [day for one, day in dates if "modified" in one.target.frame.stated_as and day >= _FIRST_FILES]
    for one, day in dates:
        if day < _FIRST_FILES:
            one.value, one.problem = None, "impossible: no file is so old, so the clock was not set"
        elif "created" in one.target.frame.stated_as and changed and (day - changed[0]).days > 1:
            one.value, one.problem = None, f"impossible: the file was last changed before that, on {changed[0]}"
