"""Slots: the same place in every record of a list, and which target each one holds.

A slot that is matched to a target gives it the values that no pattern knew, and overrules stray matches of others.
"""

import re
from collections import Counter
from collections.abc import Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import islice, pairwise
from typing import NamedTuple

from ontobase.document.labels import LONGEST_LABEL, trimmed
from ontobase.document.model import Document, Kind
from ontobase.document.units import steady_names
from ontobase.recognize.candidate import Candidate
from ontobase.recognize.clues import confidence
from ontobase.recognize.recognizer import Recognition
from ontobase.recognize.targets import Target, name_words
from ontobase.values.dittos import Dittos, has_dittos, is_ditto
from ontobase.values.words import words

_SAMPLE = 30
_MOST_LINES = 20
_LEAST_SHARE = 0.35
_DELIMITER = re.compile(r" [-–—/] | ?[|•·] ?|[;,:] ")
_PHRASE = re.compile(r"[^\W\d_]+(?:[ '’&/-]+[^\W\d_]+){0,4}")
_NEXT_WORD = re.compile(r" ([^\W_a-z][\w-]*)")

WHOLE = "whole"
PART = "part"


class Slot(NamedTuple):
    """A line of a record, and where in it: all of it, its n-th of m pieces, or just somewhere."""

    line: Hashable
    piece: str | tuple[int, int]


@dataclass(eq=False, slots=True)
class Member:
    """One record's text and candidates, which matching adds to."""

    spans: list[tuple[int, int]]
    candidates: list[Candidate]
    places: dict[int, Hashable] = field(default_factory=dict)
    """What each of its lines is to the record."""
    pieces: dict[int, list[tuple[int, int]]] = field(default_factory=dict)
    slots: dict[Candidate, Slot] = field(default_factory=dict)

    def lacks(self, target: Target) -> bool:
        return not any(one.target is target and one.score > 0 for one in self.candidates)

    def is_free(self, start: int, end: int) -> bool:
        """Whether its firm values leave most of a span over."""
        firm = (one for one in self.candidates if one.score > 0 and one.start < end and start < one.end)
        return sum(min(one.end, end) - max(one.start, start) for one in firm) < 0.4 * (end - start)


def match_slots(recognition: Recognition, members: Sequence[Member], targets: Sequence[Target], by_row: bool) -> None:
    """`by_row` says that the members are a table's columns."""
    _Matcher(recognition, members, by_row).run([target for target in targets if target.most == 1])


def match_left_over(recognition: Recognition, members: Sequence[Member], target: Target, by_row: bool) -> None:
    """Give the one property for text that has no value the one short phrase that each record has left."""
    _Matcher(recognition, members, by_row).fill_left_over(target)


class _Matcher:
    def __init__(self, recognition: Recognition, members: Sequence[Member], by_row: bool) -> None:
        self.recognition = recognition
        self.document = recognition.reader.document
        self.members = members
        self._by_row = by_row
        for member in members:
            member.places = member.places or _places(self.document, member.spans, by_row)
            member.slots = {candidate: self._slot(member, candidate) for candidate in member.candidates}
        holding = [member for member in members if member.candidates]
        self.sample = holding[:: 1 + len(holding) // _SAMPLE]
        lines = (self.document.lines[line] for member in members for line in member.places)
        self._has_dittos = any(is_ditto(text) for text in lines if len(text) < 7)
        sizes = Counter(len(member.places) for member in self.sample)
        self.usual_size = max(sizes, key=lambda size: (sizes[size], size), default=0)
        self.occupancy = Counter(place for member in self.sample for place in member.places.values())

    def run(self, targets: list[Target]) -> None:
        matches = {target: slot for target in targets if (slot := self._voted(target))}
        matches |= self._by_header([target for target in targets if target not in matches], matches)
        matches |= self._by_elimination([target for target in targets if target not in matches])
        owned = {slot.line for slot in matches.values() if slot.piece == WHOLE}
        voters = [
            (one, slot)
            for member in self.sample
            for one, slot in member.slots.items()
            if slot == matches.get(one.target)
        ]
        headed = {one.target for one, slot in voters if slot.piece == WHOLE and one.has("label")}
        in_prose = {one.target for one, _ in voters if one.has("in prose")}
        for member in self.members:
            if self._is_shifted(member, matches):
                self._unshift(member)
            for candidate, slot in member.slots.items():
                target = candidate.target
                matched = matches.get(target)
                if matched and matched.line == slot.line:
                    candidate.add("matched slot", 1 if _is_same_piece(slot, matched) else 0.3 * (candidate.score > 0))
                elif target not in targets:
                    continue
                elif slot.line in owned or (target in headed and candidate.has("other label")):
                    if not candidate.has("keyword", "label"):
                        candidate.add("other slot", 1 if matched else 0.3)
                elif matched and target not in in_prose and candidate.has("in prose") and _has_place(member, matched):
                    candidate.add("other slot", 0.6)
        for target, slot in matches.items():
            self._fill(target, slot)
            if self._has_dittos:
                self._copy_dittos(target, slot)

    def _is_shifted(self, member: Member, matches: dict[Target, Slot]) -> bool:
        """Whether a row has left out a cell, so that a value stands where nothing is known of that column's own."""
        if len(member.places) >= self.usual_size:
            return False
        known = {(one.target, slot.line) for one, slot in member.slots.items() if one.recognized}
        owners = {slot.line: target for target, slot in matches.items() if slot.piece == WHOLE}
        return any(
            slot.piece == WHOLE
            and one.has("pattern", "lexicon")
            and one.target in matches
            and slot.line in owners
            and (one.target, matches[one.target].line) not in known
            and (owners[slot.line], slot.line) not in known
            for one, slot in member.slots.items()
        )

    def _unshift(self, member: Member) -> None:
        """Its columns say nothing, so only what was recognized stays."""
        lines = {one.line for one in member.candidates if one.has("pattern", "lexicon")}
        member.candidates[:] = [one for one in member.candidates if one.recognized or one.line not in lines]
        member.places = {line: (place, "shifted") for line, place in member.places.items()}
        member.slots = {}

    def _slot(self, member: Member, candidate: Candidate) -> Slot:
        place, text = member.places.get(candidate.line), self.document.lines[candidate.line]
        if candidate.end - candidate.start >= 0.8 * len(text):
            return Slot(place, WHOLE)
        pieces = [] if "in prose" in candidate.clues or candidate.score < -2 else self._pieces(member, candidate.line)
        for index, (start, end) in enumerate(pieces):
            if start <= candidate.start < end and candidate.end - candidate.start >= 0.8 * (end - start):
                return Slot(place, (index, len(pieces)))
        return Slot(place, PART)

    def _pieces(self, member: Member, line: int) -> list[tuple[int, int]]:
        if line not in member.pieces:
            member.pieces[line] = self._cut(member, line)
        return member.pieces[line]

    def _cut(self, member: Member, line: int) -> list[tuple[int, int]]:
        """A line, cut at delimiters and at the edges of inline markup, but never inside a value."""
        document = self.document
        text, (offset, stop) = document.lines[line], document.line_span(line)
        if len(text) > 200:
            return []
        edges = {offset + edge for mark in _DELIMITER.finditer(text) for edge in mark.span()}
        holder = document.block_around(line, offset, stop)
        edges.update(edge for child in holder.children_in(offset, stop) for edge in (child.start, min(child.end, stop)))
        for one in member.candidates if edges else ():
            if one.line == line and one.score > 0:
                edges = {edge for edge in edges if not one.start < edge < one.end}
        spans = (trimmed(text, start - offset, end - offset) for start, end in pairwise([offset, *sorted(edges), stop]))
        return [(offset + start, offset + end) for start, end in spans if any(map(str.isalnum, text[start:end]))]

    def _voted(self, target: Target) -> Slot | None:
        """The slot where the target's firm candidates stand most often, if they do in enough of the records."""
        votes: dict[Hashable, dict[Member, Candidate]] = {}
        for member in self.sample:
            for candidate, slot in member.slots.items():
                if candidate.target is target and candidate.score > 0:
                    voters = votes.setdefault(slot.line, {})
                    if member not in voters or candidate.score > voters[member].score:
                        voters[member] = candidate
        if not votes:
            return None
        votes = {line: own for line, own in votes.items() if not _counts_rows(own.values())} or votes
        line, voters = max(votes.items(), key=lambda item: sum(map(_vote, item[1].values())))
        piece, count = Counter(member.slots[one].piece for member, one in voters.items()).most_common(1)[0]
        pieces = [member.slots[one].piece for member, one in voters.items()]
        firsts = [one for one in pieces if one != WHOLE]
        if firsts and all(one[0] == 0 for one in firsts):  # It opens its line, whatever comes after it.
            piece, count = firsts[0] if piece == WHOLE and count <= 0.6 * len(voters) else piece, len(voters)
        share = len(voters) / self.occupancy[line]
        # A lexicon lists what its author thought of, which may be little of a column.
        is_sparse_column = target.frame.lexicon and piece != PART and share >= (0.15 if len(voters) > 1 else 0.25)
        if not is_sparse_column and (len(voters) < 2 or share < _LEAST_SHARE):
            return None
        return Slot(line, piece if count > 0.6 * len(voters) else PART)

    def _by_header(self, unmatched: list[Target], matches: dict[Target, Slot]) -> dict[Target, Slot]:
        """A header that no keyword names may still shorten one, or mean the same, as `Mfr.` does `manufacturer`."""
        owned = {slot.line for slot in matches.values() if slot.piece == WHOLE}
        places = {header: place for header, place in self._unknown_headers() if place not in owned} if unmatched else {}
        if not places:
            return {}
        from ontobase.matching.slot_headers import named_targets

        named = named_targets(tuple(places), tuple(self.recognition.reader.finder.targets))
        return {target: Slot(places[header], WHOLE) for target, header in named.items() if target in unmatched}

    def _unknown_headers(self) -> Iterator[tuple[str, Hashable]]:
        document, first = self.document, self.members[0].spans[0][0] if self.members else 0
        for line, place in (item for member in self.sample[:1] for item in islice(member.places.items(), _MOST_LINES)):
            cell = document.cell(line)
            if not cell or cell.first != line or self.recognition.labelling.names(line):
                continue
            head = (cell.table.rows[cell.row] if self._by_row else cell.table.column(cell.column))[0]
            is_outside = head.start >= 0 and head is not cell and (head.is_header or head.end <= first)
            if is_outside and head.columns == 1 and head.end - head.start <= LONGEST_LABEL:
                yield document.text[head.start : head.end], place

    def _by_elimination(self, unmatched: list[Target]) -> dict[Target, Slot]:
        """With no label and no firm match, a target gets a slot only if each can have no other."""
        wanted = [one for one in unmatched if (one.required or one.frame.range) and not one.needs_keyword]
        wanted = [one for one in wanted if one.frame.type != "title"]
        if not wanted or len(self.sample) < 2:
            return {}
        sample = self.sample[:5]
        free = Counter(slot for member in sample for slot in self._free_slots(member))
        pairs = [
            (target, slot)
            for slot, count in free.items()
            for target in wanted
            if count >= 0.8 * len(sample) and self._reads(target, slot, sample)
        ]
        uses = Counter(part for pair in pairs for part in pair)
        return {target: slot for target, slot in pairs if uses[target] == uses[slot] == 1}

    def fill_left_over(self, target: Target) -> None:
        texts: dict[Slot, list[str]] = {}
        for member in self.sample:
            for slot in self._free_slots(member):
                texts.setdefault(slot, []).extend(str(one.value) for one in self._read(member, target, slot))
        usual = [slot for slot, own in texts.items() if len(own) >= 0.8 * len(self.sample) and _are_phrases(own)]
        for member in self.members if len(usual) == 1 else ():
            for found in self._read(member, target, usual[0]):
                found.add("left over")
                member.candidates.append(found)

    def _free_slots(self, member: Member) -> Iterator[Slot]:
        for line, place in islice(member.places.items(), _MOST_LINES):
            pieces = self._pieces(member, line)
            for index, span in enumerate(pieces):
                if self._is_free(member, line, span) and not self.recognition.labelling.is_labelled(line):
                    yield Slot(place, WHOLE if len(pieces) == 1 else (index, len(pieces)))

    def _reads(self, target: Target, slot: Slot, sample: list[Member]) -> bool:
        found: list[Candidate] = []
        for tried, member in enumerate(sample, 1):
            read = self._read(member, target, slot)[:1]
            found += [one for one in read if not one.problem and (one.recognized or target.is_open_text)]
            if 5 * (tried - len(found)) > len(sample):
                return False
        texts = [self.document.text[one.start : one.end] for one in found]
        counts_rows = all(
            a.isdecimal() and b.isdecimal() and len(a) < 4 and int(b[:9]) == int(a) + 1 for a, b in pairwise(texts)
        )
        return len(set(texts)) > 1 and not (
            counts_rows and words("named identifier").isdisjoint(name_words(target.name))
        )

    def _is_free(self, member: Member, line: int, span: tuple[int, int]) -> bool:
        return line not in self.recognition.labelling.label_lines and member.is_free(*span)

    def _read(self, member: Member, target: Target, slot: Slot) -> list[Candidate]:
        line = next((line for line, place in member.places.items() if place == slot.line), None)
        if line is None:
            return []
        offset, span = self.document.starts[line], self.document.line_span(line)
        is_doubtful = False
        if isinstance(slot.piece, tuple):
            pieces = self._pieces(member, line)
            # With a piece missing, only the first is surely in its place, and only if it looks the part.
            is_doubtful = len(pieces) != slot.piece[1]
            if not pieces or (is_doubtful and slot.piece[0]):
                return []
            span = pieces[slot.piece[0]]
        elif ": " in self.document.lines[line]:
            return []
        if not self._is_free(member, line, span):
            return []
        found = self.recognition.reader.in_field(target, line, span[0] - offset, span[1] - offset, [], "slot")
        return [one for one in found if one.recognized or not is_doubtful]

    def _fill(self, target: Target, slot: Slot) -> None:
        lacking = [
            member
            for member in self.members
            if not any(
                one.target is target and (at.line == slot.line or one.score > 3) for one, at in member.slots.items()
            )
        ]
        if not lacking or target.needs_keyword:
            return
        known = [
            (member, one)
            for member in self.sample
            for one, at in member.slots.items()
            if one.target is target and at.line == slot.line and one.score > 0
        ]
        texts = [self.document.text[one.start : one.end] for _, one in known]
        leader = self._usual_leader(known) if slot.piece == PART else None
        for member in lacking:
            found = (
                self._read(member, target, slot) if slot.piece != PART else self._after(member, target, slot, leader)
            )
            for candidate in found[:1]:
                if (
                    candidate.recognized
                    or not texts
                    or _is_like(self.document.text[candidate.start : candidate.end], texts)
                ):
                    candidate.add("matched slot")
                    member.candidates.append(candidate)
                    member.slots[candidate] = slot

    def _copy_dittos(self, target: Target, slot: Slot) -> None:
        lines, dittos = self.document.lines, Dittos[Candidate]()
        texts = [next((lines[at] for at, own in one.places.items() if own == slot.line), "") for one in self.members]
        for member, text in zip(self.members, texts, strict=True) if has_dittos(texts) else ():
            own = next((one for one, at in member.slots.items() if one.target is target and at.line == slot.line), None)
            if (meant := dittos.meant(text, own)) and meant is not own:
                heir = meant.copy()
                heir.clues["inherited"] = 0
                member.candidates[:] = [*(one for one in member.candidates if one.target is not target), heir]
                member.slots = {one: at for one, at in member.slots.items() if one.target is not target} | {heir: slot}

    def _usual_leader(self, known: list[tuple[Member, Candidate]]) -> Target | None:
        """The target whose value this one's nearly always follows in its line, as a make does a year."""
        leaders = Counter(
            other.target
            for member, one in known
            for other in member.candidates
            if other.end + 1 == one.start and other.score > 0
        )
        return next((target for target, count in leaders.most_common(1) if count >= 0.8 * len(known)), None)

    def _after(self, member: Member, target: Target, slot: Slot, leader: Target | None) -> list[Candidate]:
        for one, at in member.slots.items() if target.frame.type == "text" else ():
            offset = self.document.starts[one.line]
            if one.target is leader and at.line == slot.line and one.score > 0:
                word = _NEXT_WORD.match(self.document.lines[one.line], one.end - offset)
                if word and self._is_free(member, one.line, (offset + word.start(1), offset + word.end())):
                    return self.recognition.reader.in_field(target, one.line, *word.span(1), [], "slot")
        return []


def _are_phrases(texts: list[str]) -> bool:
    """Names of something, and not sentences, figures, or a status that many records share."""
    return len(set(texts)) > max(2, len(texts) / 2) and all(map(_PHRASE.fullmatch, texts))


def _counts_rows(column: Iterable[Candidate]) -> bool:
    """A column headed `No.` that runs 1, 2, 3 is a code only where the records have no other."""
    return all(one.value == str(number) for number, one in enumerate(column, 1))


def _vote(candidate: Candidate) -> float:
    """A header outweighs a fuller column of look-alikes under another header, and any field outweighs prose."""
    weight = 3 if candidate.has("label") else 0.5 if candidate.has("other label", "in prose") else 1
    return confidence(candidate.score / 2) * weight


def _is_same_piece(slot: Slot, matched: Slot) -> bool:
    """A line that has lost its later pieces is all first piece."""
    is_first_alone = slot.piece == WHOLE and matched.piece[0] == 0
    return is_first_alone or (slot == matched and slot.piece != PART)


def _has_place(member: Member, slot: Slot) -> bool:
    return slot.line in member.places.values()


def _is_like(text: str, others: list[str]) -> bool:
    """Whether an unknown text could stand among the known values of its slot."""
    with_digits = sum(any(map(str.isdigit, other)) for other in others)
    if with_digits == len(others) and not any(map(str.isdigit, text)):
        return False
    return len(text) <= 20 + 2 * max(map(len, others))


def _places(document: Document, spans: list[tuple[int, int]], by_row: bool) -> dict[int, Hashable]:
    """A line's place is its column or the look of its block, and which of how many such lines it is.

    With the count in it, a record that lacks one of several like lines has no place in common with the others: so a
    missing value cannot shift the rest.
    """
    looks: dict[int, Hashable] = {}
    whole = (spans[0][0], spans[-1][1])
    for start, end in spans:
        for line in range(document.line_at(start), document.line_at(end - 1) + 1):
            if document.lines[line]:
                looks[line] = _look(document, line, whole, by_row)
    if len(set(looks.values())) == len(looks):
        return looks
    totals, seen = Counter(looks.values()), Counter[Hashable]()
    places: dict[int, Hashable] = {}
    for line, look in looks.items():
        places[line] = (look, seen[look], totals[look]) if totals[look] > 1 else look
        seen[look] += 1
    return places


def _look(document: Document, line: int, whole: tuple[int, int], by_row: bool) -> Hashable:
    cell = document.cell(line)
    if cell and whole[0] <= cell.start and cell.end <= whole[1] and (cell.start, cell.end) != whole:
        return cell.row if by_row else cell.column, line - cell.first
    owner, holder = document.owners[line], document.holder(line)
    is_all = (holder.start, holder.end) == whole and holder.kind is not Kind.HEADING
    if holder.start >= whole[0] and holder.end <= whole[1] and not is_all:
        return holder.tag, steady_names(holder.names or (owner.names if owner.end == holder.end else ""))
    # A loose line has only its inline markup to tell it from the next.
    return (owner.tag, steady_names(owner.names)) if owner is not holder else None
