"""Text that no label points to, for properties whose names say what kind of text they take."""

import re
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import islice, pairwise

from ontobase.document.labels import trimmed
from ontobase.document.model import Document, Trait
from ontobase.matching.slots import Member, match_left_over
from ontobase.recognize.candidate import Candidate
from ontobase.recognize.recognizer import Recognition
from ontobase.recognize.targets import Target, name_words
from ontobase.recognize.vocabulary import words_of
from ontobase.records.fit import Span
from ontobase.values.words import names, words

_MOST_LINES = 12
_MOST_WORDS = 9
_LEAST_DESCRIPTION = 4
_LONGEST_HEADING = 60
_HEADING_REACH = 25
"""How many lines, such as a table's header, may stand between a heading and its first record."""
_NOT_CONTENT = Trait.NAVIGATION | Trait.MARGIN | Trait.METADATA | Trait.HIDDEN | Trait.SIGNATURE | Trait.CONTROL
_DELIMITER = re.compile(r" [-–—/] | ?[|•·] ?|[;,] | \(|\)$")
_WORD = re.compile(r"\w+")
_CAPITALISED = r"[^\W\d_a-z][\w'’-]*"
_AFTER_PREPOSITION = re.compile(
    rf"\b([a-z]+) (?:the )?({_CAPITALISED}(?: (?:{_CAPITALISED}|\d\w{{0,3}}(?![\w:]|\.\d))){{0,5}})"
)
_TWO_PLACES = re.compile(
    rf"(?:^|[|•·–] )({_CAPITALISED}(?: {_CAPITALISED}){{0,2}}), ({_CAPITALISED}(?: {_CAPITALISED}){{0,2}})"
)


@lru_cache(maxsize=4096)
def is_named(target: Target, group: str) -> bool:
    """By the end of its name. A description may also be called so in its keywords."""
    parts = name_words(target.name)
    if group == "descriptions" and "description" in target.frame.keywords:
        return "." not in target.name
    return "." not in target.name and not words(f"names of {group}").isdisjoint((parts[-1], " ".join(parts[-2:])))


@lru_cache(maxsize=1024)
def _signs(target: Target) -> frozenset[str]:
    kinds = (kind for kind in words("kinds") if _is_plain(target) and is_named(target, kind))
    return frozenset().union(*(words(f"signs of {kind}") for kind in kinds))


def _is_plain(target: Target) -> bool:
    is_free = target.most == 1 and not (target.needs_keyword or target.frame.role)
    return is_free and target.is_open_text and target.frame.type == "text"


def _plain_targets(recognition: Recognition) -> list[Target]:
    return list(filter(_is_plain, recognition.reader.finder.targets))


def add_kinds(recognition: Recognition, members: Sequence[Member], start: int = 0) -> None:
    """Look in the first lines of each record, from `start` on, for what no label has given."""
    for target in recognition.reader.finder.targets:
        for member in members if _signs(target) or _is_locality(target) else ():
            if member.lacks(target):
                span = max(start, member.spans[-1][0]), member.spans[-1][1]
                member.candidates += list(islice(_of_kind(recognition, target, member, span), 1))


def _of_kind(recognition: Recognition, target: Target, member: Member, span: Span) -> Iterator[Candidate]:
    if signs := _signs(target):
        yield from _with_signs(recognition, target, signs, member, span)
    if is_named(target, "room"):
        yield from _rooms(recognition, target, member, span)
    if _is_locality(target):
        yield from _localities(recognition, target, span)


def add_what_is_left(recognition: Recognition, members: Sequence[Member], everyone: list[int], by_row: bool) -> None:
    """For the members of a list, once they have their other values. `everyone` is where all records start."""
    if members and everyone and _plain_targets(recognition):
        _add_common_room(recognition, members, everyone[0])
        _add_descriptions(recognition, members)
        _add_section_headings(recognition, members, everyone)
        _add_left_over(recognition, members, by_row)


def _add_common_room(recognition: Recognition, members: Sequence[Member], first: int) -> None:
    """Where no record names its room, the text that introduces them may. `first` is where the first one starts."""
    document = recognition.reader.document
    for target in recognition.reader.finder.targets if first else ():
        if _signs(target) and is_named(target, "room") and all(one.lacks(target) for one in members):
            span = document.starts[max(0, document.line_at(first) - 4)], first
            for room in islice(_rooms(recognition, target, Member([span], []), span), 1):
                room.add("inherited")
                for member in members:
                    member.candidates.append(room.copy())


def _rooms(recognition: Recognition, target: Target, member: Member, span: Span) -> Iterator[Candidate]:
    document = recognition.reader.document
    for line in _plain_lines(recognition, span):
        for name in _AFTER_PREPOSITION.finditer(document.lines[line]):
            is_room = name[1] in words("before a room") and not _signs(target).isdisjoint(words_of(name[2]))
            if is_room and member.is_free(*(document.starts[line] + at for at in name.span(2))):
                yield from _read(recognition, target, line, *name.span(2), "a word of its kind")


@lru_cache(maxsize=1024)
def _is_locality(target: Target) -> bool:
    return _is_plain(target) and is_named(target, "localities")


def _localities(recognition: Recognition, target: Target, span: Span) -> Iterator[Candidate]:
    document = recognition.reader.document
    for line in _plain_lines(recognition, span):
        for pair in _TWO_PLACES.finditer(document.lines[line]):
            start = document.starts[line] + pair.start(1)
            is_known = any(one.score > 0 and one.start == start for one in recognition.between(*span))
            if not is_known and (pair[2] in names("countries") or pair[2] in names("us-states")):
                yield from _read(recognition, target, line, *pair.span(1), "a word of its kind")


def _with_signs(
    recognition: Recognition, target: Target, signs: frozenset[str], member: Member, span: Span
) -> Iterator[Candidate]:
    document = recognition.reader.document
    has_title = recognition.reader.finder.has_title
    for index, line in enumerate(_plain_lines(recognition, span)):
        text, offset = document.lines[line], document.starts[line]
        edges = [0, *(edge for mark in _DELIMITER.finditer(text) for edge in mark.span()), len(text)]
        for start, end in zip(edges[::2], edges[1::2], strict=True):
            own = words_of(text[start:end])
            is_name = has_title and not start and (not index or document.owners[line].traits & Trait.HEADING)
            if is_name or len(own) > _MOST_WORDS or signs.isdisjoint((*own, *map(" ".join, pairwise(own)))):
                continue
            is_sentence = not words("pronouns").isdisjoint(own) or not words("copulas").isdisjoint(own)
            if not is_sentence and ": " not in text[start:end] and member.is_free(offset + start, offset + end):
                if any(one.score > 0 and offset + start <= one.start < offset + end for one in member.candidates):
                    # In "8 days Moderate Max 14", only a style sheet parts the values.
                    alone = (one.span() for one in _WORD.finditer(text, start, end) if one[0].lower() in signs)
                    start, end = next(alone, (start, end))
                yield from _read(recognition, target, line, start, end, "a word of its kind")


def _plain_lines(recognition: Recognition, span: Span) -> Iterator[int]:
    document, labelling = recognition.reader.document, recognition.labelling
    lines = range(document.line_at(span[0]), document.line_at(span[1] - 1) + 1)
    shown = (one for one in lines if document.lines[one] and not document.owners[one].traits & _NOT_CONTENT)
    for line in islice(shown, _MOST_LINES):
        is_whole = span[0] <= document.starts[line] and document.line_span(line)[1] <= span[1]
        if is_whole and line not in labelling.label_lines and not labelling.is_labelled(line):
            yield line


def _read(recognition: Recognition, target: Target, line: int, start: int, end: int, clue: str) -> Iterator[Candidate]:
    span = trimmed(recognition.reader.document.lines[line], start, end)
    for found in recognition.reader.in_field(target, line, *span, [], "kind"):
        found.add(clue)
        yield found


def _add_left_over(recognition: Recognition, members: Sequence[Member], by_row: bool) -> None:
    """Not for a property whose name says how its values look, since they would have been seen."""
    targets = (one for one in _plain_targets(recognition) if "." not in one.name)
    lacking = [one for one in targets if all(member.lacks(one) for member in members)]
    if len(lacking) == 1 and len(members) > 2 and not (_signs(lacking[0]) or is_named(lacking[0], "descriptions")):
        match_left_over(recognition, members, lacking[0], by_row)


def _add_descriptions(recognition: Recognition, members: Sequence[Member]) -> None:
    """A record's description is its longest line of running text, unless the others have that line too."""
    document = recognition.reader.document
    targets = [one for one in _plain_targets(recognition) if is_named(one, "descriptions")]
    if not targets or not all(member.lacks(targets[0]) for member in members):
        return
    longest = [
        max(_running_text(recognition, one), key=lambda at: len(document.lines[at]), default=None) for one in members
    ]
    if len({document.lines[line] for line in longest if line is not None}) > len(members) / 2:
        for member, line in zip(members, longest, strict=True):
            if line is not None:
                size = len(document.lines[line])
                member.candidates += _read(recognition, targets[0], line, 0, size, "a word of its kind")


def _running_text(recognition: Recognition, member: Member) -> Iterator[int]:
    document = recognition.reader.document
    for line in _plain_lines(recognition, member.spans[-1]):
        is_wordy = sum(word.islower() for word in document.lines[line].split()) >= _LEAST_DESCRIPTION - 1
        is_plain = (
            not document.owners[line].traits & (Trait.HEADING | Trait.BOLD) and ": " not in document.lines[line][:25]
        )
        if is_wordy and is_plain and member.is_free(*document.line_span(line)):
            yield line


def _add_section_headings(recognition: Recognition, members: Sequence[Member], everyone: list[int]) -> None:
    """Where headings part a list, each is its records' category."""
    named = (one for one in _plain_targets(recognition) if is_named(one, "sections"))
    target = next((one for one in named if all(member.lacks(one) for member in members)), None)
    if target is None:
        return
    document = recognition.reader.document
    headings = sorted(set(_section_headings(recognition, members, everyone)))
    for member in members if len({document.lines[line] for line in headings}) > 1 else ():
        if at := bisect_left(headings, document.line_at(member.spans[-1][0])):
            size = len(document.lines[headings[at - 1]])
            member.candidates += _read(recognition, target, headings[at - 1], 0, size, "heads its section")


def _section_headings(recognition: Recognition, members: Sequence[Member], everyone: list[int]) -> Iterator[int]:
    document = recognition.reader.document
    firsts = [document.line_at(start) for start in everyone]
    opens_with_heading = all(document.owners[line].traits & Trait.HEADING for line in firsts)
    rank = max(document.holder(line).tag for line in firsts) if opens_with_heading else None
    inner = {document.holder(line).tag for one in members[:1] for line in _plain_lines(recognition, one.spans[-1])}
    for before, first in pairwise([-1, *firsts]):
        for line in range(first - 1, max(before, first - _HEADING_REACH), -1):
            tag = document.holder(line).tag
            if _is_band(document, line) or (_is_heading(document, line) and tag != rank and tag not in inner):
                if not any(one.score > 0 and one.recognized for one in recognition.between(*document.line_span(line))):
                    yield line
                break


def _is_heading(document: Document, line: int) -> bool:
    traits = document.owners[line].traits
    return bool(traits & Trait.HEADING) and not traits & _NOT_CONTENT and len(document.lines[line]) <= _LONGEST_HEADING


def _is_band(document: Document, line: int) -> bool:
    """A table's row with only one short text."""
    cell = document.cell(line)
    row = cell.parent if cell else None
    return row is not None and row.first == row.last and len(document.lines[line]) <= _LONGEST_HEADING
