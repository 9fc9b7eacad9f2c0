"""Candidates for a record's title. No pattern knows a name, so they come from its region's place and prominence."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import combinations, groupby

from ontobase.document.labels import trimmed
from ontobase.document.model import Block, Document, Kind, Trait
from ontobase.recognize.candidate import Candidate
from ontobase.recognize.recognizer import Recognition
from ontobase.recognize.targets import Target
from ontobase.records.fit import Span
from ontobase.records.subject import Subject
from ontobase.values.words import words

_FIRST_LINES = 8
_MOST_HEADINGS = 12
_LONGEST = 200
_PARTS_OF_NAMES = ("text", "year", "integer", "person")
_NOT_CONTENT = Trait.NAVIGATION | Trait.MARGIN | Trait.SIGNATURE | Trait.HIDDEN
_PROMINENT = Trait.HEADING | Trait.BOLD | Trait.LINK
_LEADER = re.compile(r"(?: \.{3}|\.{4}|(?: \.){3})[. ]*$|\($")
_DELIMITER = re.compile(r" [-–—/] | ?[|•·] ?|[;,:] | \(|(?<=\w\w)[.!] (?=[^\W\d])|(?<=\w{4})[.!] (?=\d)")
_BULLET = re.compile(r"(?:[-*•·–]|\d{1,3}[.)]|\d{1,4} ?[x×]|(?:Re|RE|Fwd?|FW):) ")
_LABEL = re.compile(r"(?:(?!\. )[^:(]){1,25}: ")
_LEAD_IN = re.compile(r"(?:[a-z]{1,3} )+(?=[^\W_a-z])")
_QUOTED = re.compile(r"[\"“]([^\"“”]{3,200})[\"”]")
_CAPITALISED_START = re.compile(
    r"(?:The |A |An )?([^\W_a-z][\w'’&.-]*(?: (?:(?:of|the|and|&|de|a|by|in|on) )*[^\W_a-z][\w'’&-]*)*)"
)


def title_candidates(
    recognition: Recognition, target: Target, spans: list[Span], others: list[Candidate]
) -> Iterator[Candidate]:
    document = recognition.reader.document
    values: dict[int, list[Candidate]] = {}
    for one in others:
        is_value = one.score - one.weight_of("unless") > 0 and (one.recognized or not one.problem)
        if is_value and one.target is not target:
            values.setdefault(one.line, []).append(one)
    is_first = True
    for line, start, end in _lines(document, spans):
        if line in recognition.labelling.label_lines or document.lines[line].endswith(":"):
            continue
        span = _name_in(document, line, start, end, values.get(line, []), is_first)
        if candidate := span and recognition.reader.candidate(target, line, *span, "title", "any line"):
            candidate.recognized = False
            _add_clues(recognition, candidate, is_first)
            is_first = is_first and bool(document.owners[line].traits & Trait.METADATA)
            yield candidate


def _add_clues(recognition: Recognition, title: Candidate, is_first: bool) -> None:
    document = recognition.reader.document
    traits, holder = document.block_around(title.line, title.start, title.end).traits, document.holder(title.line)
    named = recognition.labelling.names(title.line, title.start - document.starts[title.line])
    if traits & Trait.HEADING or holder.kind is Kind.TERM:
        title.add("heading", {"h1": 1.3, "h2": 1.1}.get(holder.tag, 1))
    elif named and title.target not in named:
        title.add("other label", 2)
    for holds, clue in ((traits & Trait.BOLD, "bold"), (traits & Trait.LINK, "link"), (is_first, "first line")):
        if holds:
            title.add(clue)
    if title.target in named and not traits & Trait.HEADING:
        title.add("code name", 0.7)


def with_subject_title(
    recognition: Recognition, target: Target, subject: Subject, candidates: list[Candidate]
) -> list[Candidate]:
    """The candidates with one more for the subject's line: as much of it as the page calls itself."""
    document, line = recognition.reader.document, subject.line
    assert line is not None
    own = [one for one in candidates if one.target is target and one.line == line]
    if any(one.has("label", "keyword") for one in own):
        return candidates
    text, (start, end) = document.lines[line], document.line_span(line)
    edges = {start, end, *(edge for block in _inline_blocks(document, line) for edge in (block.start, block.end))}
    edges.update([start + label.end()] if (label := _LABEL.match(text)) else ())
    spans = (trimmed(text, low - start, high - start) for low, high in combinations(sorted(edges)[:8], 2))
    named = max(spans, key=lambda span: (subject.names.agreement(text[slice(*span)]), span[1] - span[0]))
    is_named = subject.names.hold(text[slice(*named)])
    values = [one for one in candidates if one.line == line and one.target is not target and one.score > 0]
    if is_named and not any(one.has("keyword", "label") and one.start < start + named[1] for one in values):
        span: Span | None = named
    else:
        span = _name_in(document, line, 0, len(text), values, is_first=True) or trimmed(text, 0, len(text))
    title = span and recognition.reader.candidate(target, line, *span, "title", "any line")
    if not title:
        return candidates
    title.recognized = False
    _add_clues(recognition, title, is_first=any(one.has("first line") for one in own))
    return [*(one for one in candidates if one not in own), title]


def _inline_blocks(document: Document, line: int) -> list[Block]:
    """The elements that part a line, other than those that only stress a word."""
    start, end = document.line_span(line)
    children = document.block_around(line, start, end).children_in(start, end)
    return [one for one in children if one.end <= end and one.tag not in ("b", "i", "em", "strong", "sup", "sub")]


def nested_titles(recognition: Recognition, target: Target, candidates: list[Candidate]) -> Iterator[Candidate]:
    """Where no label gives them, the titles of nested records stand in the lines of those records' other values."""
    document, path = recognition.reader.document, target.name.rpartition(".")[0]
    firm = [one for one in candidates if one.score > 0]
    if any(one.target is target for one in firm):
        return
    for line, group in groupby(firm, key=lambda one: one.line):
        values = list(group)
        if (
            max(values, key=lambda one: one.score).target.name.rpartition(".")[0] == path
            and document.holder(line).kind is Kind.ITEM
        ):
            yield from title_candidates(recognition, target, [document.line_span(line)], values)


def doubt_constant_titles(members: list[list[Candidate]]) -> None:
    """What every record says, such as "Read more", is part of the template, and so is no record's first line."""
    counts = Counter(title.value for titles in members for title in titles)
    for titles in members:
        for title, following in zip(titles, [*titles[1:], None], strict=False):
            if counts[title.value] > max(1, 0.7 * len(members)) and len(titles) > 1:
                title.add("same in every record")
                if following and title.has("first line") and not title.has("heading", "bold", "link"):
                    following.add("first line")


def _lines(document: Document, spans: list[Span]) -> Iterator[tuple[int, int, int]]:
    """The first lines of a region and its first headings, each with the part of it that is in the region."""
    lines = headings = 0
    for start, end in spans:
        for line in range(document.line_at(start), document.line_at(end - 1) + 1):
            traits = document.owners[line].traits
            if document.lines[line] and not traits & _NOT_CONTENT:
                lines += 1
                headings += bool(traits & Trait.HEADING)
                if lines <= _FIRST_LINES or (traits & Trait.HEADING and headings <= _MOST_HEADINGS):
                    offset = document.starts[line]
                    yield line, max(0, start - offset), min(len(document.lines[line]), end - offset)


def _name_in(
    document: Document, line: int, start: int, end: int, values: list[Candidate], is_first: bool
) -> Span | None:
    """The part of a line that could be a name: what stands before, or between, the record's other values."""
    text, offset, owner = document.lines[line], document.starts[line], document.owners[line]
    if bullet := _BULLET.match(text, start):
        start = bullet.end()
    if owner.kind is Kind.INLINE and owner.names and owner.end - offset < end / 2 and not owner.traits & _PROMINENT:
        # A badge such as "New" stands before the name's link.
        following = document.block_around(line, owner.end + 1, owner.end + 2)
        if following.traits & Trait.LINK and following.start > owner.start and start < owner.end - offset:
            owner, start = following, following.start - offset
    is_prominent = owner.traits & _PROMINENT
    is_column = (cell := document.cell(line)) and cell.first == cell.last and len(cell.table.rows[cell.row]) > 2
    if (
        not is_column
        and (label := _LABEL.match(text, start))
        and (owner.end - offset <= label.end() or not is_prominent)
    ):
        # In `Blue Widget: $5` what looks like a label names no property, and so may name the thing.
        is_known = any(one.has("label") and one.start < offset + label.end() + 2 for one in values)
        if is_known or not is_first:
            return None
        if (
            any(one.start <= offset + label.end() + 2 for one in values if one.target.frame.type not in _PARTS_OF_NAMES)
            or is_prominent
        ):
            return trimmed(text, start, label.end())
        start = lead_in.end() if (lead_in := _LEAD_IN.match(text, label.end())) else label.end()  # "For sale: my ..."
    if (
        owner.kind is Kind.INLINE
        and is_prominent
        and 0 < owner.end - offset < end
        and not _is_taken(offset + start, owner.end, values)
    ):
        end = owner.end - offset
    values = [one for one in values if one.recognized or one.has("label", "code name", "keyword", "matched slot")]
    inside = {at for one in values for at in range(one.start - offset + 1, min(one.end - offset, _LONGEST * 2))}
    marks = [mark for mark in _DELIMITER.finditer(text, start, min(end, _LONGEST * 2)) if mark.start() not in inside]
    pieces = list(zip([start, *(mark.end() for mark in marks)], [*(mark.start() for mark in marks), end], strict=True))
    free = [not _is_taken(offset + low, offset + high, values) for low, high in pieces]
    if True not in free:
        return None
    first = free.index(True)
    stop = free.index(False, first) if False in free[first:] else len(free)
    if not is_prominent:  # A dash or a bar ends a name in a plain line, but a comma may be part of it.
        stop = next((at + 1 for at in range(first, stop - 1) if marks[at][0] not in (", ", ": ", " (")), stop)
    start, end = _after_tag(text, offset, pieces[first][0], pieces[stop - 1][1], values), pieces[stop - 1][1]
    start += text.startswith(" ", start)
    link = document.block_around(line, offset + start, offset + start + 1)
    if link.traits & Trait.LINK and link.start == offset + start and text.startswith(", ", link.end - offset, end):
        end = link.end - offset
    apart = [one.start - offset for one in values if one.target.frame.type not in _PARTS_OF_NAMES]
    return _tightened(text, start, end, apart, bool(is_prominent))


def _is_taken(start: int, end: int, values: list[Candidate]) -> bool:
    """Whether a stretch is there for other values. Known words, such as a brand, are often part of a name."""
    inside = [one for one in values if one.start < end and start < one.end]
    covered = sum(min(one.end, end) - max(one.start, start) for one in inside)
    if all(one.rule == "lexicon" or one.target.frame.type == "year" for one in inside) and len(inside) > 1:
        return False
    is_announced = (
        any(one.has("keyword", "label", "context", "unless") for one in inside) and end - start - covered < 16
    )
    return covered >= 0.7 * (end - start) or is_announced


def _tightened(text: str, start: int, end: int, values: list[int], is_prominent: bool) -> Span | None:
    """A name without the sentence around it, or the price after it. `values` is where the other values start."""
    piece = text[start : min([end, *(low for low in values if low > start)])].split()
    small = words("linking words") | words("pronouns")
    is_sentence = not is_prominent and (not small.isdisjoint(piece) or (text.endswith(".") and len(piece) > 6))
    if is_sentence or end - start > _LONGEST:
        name = _QUOTED.search(text, start, start + 2 * _LONGEST) or _CAPITALISED_START.match(text, start, end)
        if not name or name[1].lower() in small | words("articles") | words("prepositions"):
            return None
        start, end = name.start(1), name.start(1) + len(name[1].rstrip(".,"))
    if not is_prominent and (following := [low for low in values if start < low < end]):
        end = min(following)
        trailing = words("prepositions") | words("linking words")
        while (last := text[start:end].split()[-1:]) and last[0].lower() in trailing:
            end = text.rindex(last[0], start, end)
    start, end = trimmed(text, start, start + len(_LEADER.sub("", text[start:end])))
    if text[start - 1 : start] == "*" and "*" in text[start:end]:  # Plain text's bold.
        end = text.index("*", start)
    if quoted := _QUOTED.fullmatch(text, start, end):
        start, end = quoted.span(1)
    end += text[start:end].count("(") > text[start:end].count(")") and text[end : end + 1] == ")"
    return (start, end) if any(map(str.isalpha, text[start:end])) else None


def _after_tag(text: str, offset: int, start: int, end: int, values: list[Candidate]) -> int:
    """Where a name starts behind its number, as in "Lot 11 Oak dresser" and "2 x Black toner"."""
    for one in values:
        before, stop = text[start : one.start - offset].split(), one.end - offset
        is_when = one.target.frame.type in ("time", "date") and not before
        is_tag = (
            is_when
            or one.rule == "identifier"
            or (one.has("keyword") and len(before) == 1)
            or text.startswith(" x ", stop)
        )
        if is_tag and len(before) <= 1 and start <= one.start - offset and stop + 3 < end:
            start = stop + (text[stop] == ".") + 2 * text.startswith(" x ", stop)
    return start
