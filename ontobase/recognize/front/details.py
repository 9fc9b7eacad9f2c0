"""Candidates for a document's abstract, for other details of its first page, and for its file's properties."""

import re
from collections.abc import Iterator
from datetime import date

from ontobase.document.model import Trait
from ontobase.recognize.candidate import Candidate
from ontobase.recognize.front.cover import Cover, tokens_of
from ontobase.recognize.front.page import plain_words
from ontobase.recognize.targets import Target
from ontobase.values.words import words

_FIRST_LINES = 150
_LONGEST_ABSTRACT = 3000
_SHORTEST_ABSTRACT = 60
_FIRST_FILES = date(1980, 1, 2)
"""Clocks that were never set give 1601, 1970 or the first day of 1980."""
_LIST_MARK = re.compile(r"[^;,]+")
_NAME_MARK = re.compile(r"(?:(?! and | & )[^;])+|and |& ")


def abstract_candidates(cover: Cover, target: Target) -> Iterator[Candidate]:
    """The paragraphs after a word such as "Abstract", up to a heading or a label."""
    document = cover.document
    spelled = "|".join(map(re.escape, target.keywords))
    heading = re.compile(rf"(?:{spelled})\s*(?:$|[:.：—–-]+\s*)", re.IGNORECASE)
    for line, text in enumerate(document.lines[:_FIRST_LINES]):
        if (label := heading.match(text)) and not document.owners[line].traits & Trait.NAVIGATION:
            spans = [(document.starts[line] + label.end(), document.line_span(line)[1])] * (label.end() < len(text))
            spans += _paragraphs(cover, line + 1, has_start=bool(spans))
            whole = " ".join(document.text[start:end] for start, end in spans)
            if len(whole) >= _SHORTEST_ABSTRACT:
                yield cover.candidate(target, spans[0][0], spans[-1][1], whole, "label", "under its heading")
                return


def _paragraphs(cover: Cover, first: int, has_start: bool) -> Iterator[tuple[int, int]]:
    document, length = cover.document, 0
    for line in range(first, min(first + 40, len(document.lines))):
        if not (text := document.lines[line]):
            continue
        is_label = ":" in text[:30] or " ".join(plain_words(text[:30])[:1]) in words("section headings")
        is_apart = document.owners[line].traits & (Trait.HEADING | Trait.MARGIN | Trait.NAVIGATION)
        if is_apart or len(text) < 40 or ((length or has_start) and is_label) or length > _LONGEST_ABSTRACT:
            return
        length += len(text)
        yield document.line_span(line)


def detail_candidates(cover: Cover, target: Target) -> list[Candidate]:
    """What its own patterns and labels find on the first page or, failing that, the file's property."""
    own = (one for one in cover.recognition.candidates if one.target is target)
    shown = [one.copy() for one in own if cover.page.piece_at(one.start)]
    for one in shown:  # An imprint stands in the margin.
        for clue in filter(one.has, ("in margin", "in footer")):
            one.add(clue, -one.clues[clue])
    return shown if any(one.score > 0 for one in shown) else [*shown, *property_candidates(cover, target)]


def property_candidates(cover: Cover, target: Target) -> Iterator[Candidate]:
    marks = _NAME_MARK if target.frame.type == "person" else _LIST_MARK
    for line, start, text in cover.stated(target):
        offset = cover.document.starts[line] + start
        for low, high in [one.span() for one in marks.finditer(text)] if target.most != 1 else [(0, len(text))]:
            item = text[low:high].strip()
            if item in ("", "and", "&") or (target.frame.type == "person" and _is_nobody(item)):
                continue
            low = text.index(item, low)
            yield cover.candidate(
                target, offset + low, offset + low + len(item), item, "property", "the file's property"
            )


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
        if one.target.frame.type == "person" and any(len(tokens_of(str(one.value)) & own) > 1 for own in authors):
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
