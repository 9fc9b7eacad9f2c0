"""Carry out one match: from a row's cells to the candidates of the targets that it fills."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import groupby
from math import log
from typing import Any, NamedTuple

import regex

from ontobase import values
from ontobase.document.sheet import Member, Sheet, members
from ontobase.errors import Cause, SourceError
from ontobase.matching.model import Match, MatchKind
from ontobase.recognize.candidate import Candidate
from ontobase.recognize.cells import LONGEST_SEARCHED, CellReader, moved, recognized_in
from ontobase.recognize.columns import ColumnInterpreter
from ontobase.recognize.finder import Finder
from ontobase.recognize.headers import AMOUNTS, header_unit, scale_for
from ontobase.recognize.patterns import SECONDS_PER_PATTERN
from ontobase.recognize.reader import BARE_NUMBER
from ontobase.recognize.targets import Target
from ontobase.records.assign import assign
from ontobase.values.units import currency_of, unit_of

_CACHED_TEXTS = 2048
_NUMBERED = re.compile(r"\D*(\d{1,3})\D*")
_SHARED_UNIT = re.compile(r"(?: ?(?:[x×X*~–-]|to|\.\.) ?\d[\d.,]*+(?: \d+/\d+)?)+ ?([^\s\d(),;]+)")
_LISTED = re.compile(r"[^\n;|\s](?:[^\n;|]*[^\n;|\s])?")

Group = tuple[Any, ...]
Cells = Sequence[str] | Mapping[int, str]
"""A row, or those of its cells that are needed."""


class Find(NamedTuple):
    """A candidate, whose offsets count in the cell of `column`."""

    candidate: Candidate
    column: int
    group: Group = ()
    """Equal for the values of one member of a list, or of one year's column. It has a part for each level."""
    is_header: bool = False
    """Whether the value is stated by the column's header, and not by the cell."""
    last_column: int | None = None
    """Set where the value is merged; its end then counts in this cell."""


@dataclass(frozen=True)
class Context:
    sheet: Sheet
    finder: Finder
    locales: tuple[str | None, str | None]
    """The caller's and the ontology's."""
    frames_are_guessed: bool


class Feed:
    """A direct match, a conversion or a union: each cell, or each item in it, is read for the target."""

    def __init__(self, match: Match, columns: Sequence[int], targets: Sequence[Target], context: Context) -> None:
        self.match, self.columns, self.targets, self._context = match, columns, targets, context
        self._depths = {index: len(context.sheet.columns[index].lists) for index in columns}
        is_flat = all(target.in_nested_list for target in targets) and not any(self._depths.values())
        self._numbers = _numbers(match.source) if is_flat else []
        self._lists_members = (
            is_flat
            and not (self._numbers or columns[1:] or context.sheet.columns[columns[0]].path[1:])
            and not any(target.prop.count.many for target in targets)
        )
        self._interpreter = ColumnInterpreter(context.sheet, columns, *context.locales, context.frames_are_guessed)
        certainty = min(0.99, max(0.01, match.score))
        self._odds = log(certainty / (1 - certainty))
        self._codes = {text.casefold(): code for text, code in match.codes.items()}
        self._readers = {(index, target): self._reader(index, target) for index in columns for target in targets}
        self._read: Callable[[int, Target, str], list[Candidate]] = lru_cache(_CACHED_TEXTS)(self._candidates)

    def _reader(self, column: int, target: Target) -> CellReader:
        header = self._context.sheet.columns[column].header
        written, scale = header_unit(header, target.frame), scale_for(header, target.prop.name, target.frame)
        # The columns of a union may each have a unit of their own.
        unit = written or self.match.unit if len(self.columns) > 1 else self.match.unit or written
        return CellReader(target, self._context.finder, self._interpreter, unit, self.match.target_unit, scale)

    @property
    def plain_reader(self) -> CellReader | None:
        """Set where one cell is one value, and nothing else happens to it."""
        is_plain = type(self) is Feed and list(self._depths.values()) == [0] and not self._codes
        return self._readers[self.columns[0], self.targets[0]] if is_plain and self.targets[0].most == 1 else None

    def finds(self, cells: Cells) -> Iterator[Find]:
        for place, column in enumerate(self.columns):
            for member, start, text in self._items(cells[column], column):
                for candidate in self._in_item(column, text):
                    yield Find(moved(candidate, start), column, self._group(place, member))

    def _items(self, cell: str, column: int) -> Iterator[tuple[Member, int, str]]:
        if not self._lists_members:
            return members(cell, self._depths[column])
        return (((index,), item.start(), item[0]) for index, item in enumerate(_LISTED.finditer(cell)))

    def _group(self, place: int, member: Member) -> Group:
        if self._numbers:
            return ((self._numbers[place],),)
        return ((place, *member[:1]), *member[1:]) if member or len(self.columns) > 1 else ()

    def _in_item(self, column: int, text: str) -> list[Candidate]:
        return self._read(column, self.targets[0], text)

    def _candidates(self, column: int, target: Target, text: str) -> list[Candidate]:
        code = self.match.codes.get(text, self._codes.get(text.casefold()))
        if code is None:
            return self._weighed(self._readers[column, target].candidates(text, is_item=self._depths[column] > 0))
        return self._standing_for(code, len(text), column, target)

    def _standing_for(self, meant: str, length: int, column: int, target: Target) -> list[Candidate]:
        """The candidates of a text that is not in the source, at the span of the one that means it."""
        found = self._readers[column, target].candidates(meant, is_item=True) if meant else []
        for candidate in found:
            candidate.start, candidate.end, candidate.reach = 0, length, length
        return self._weighed(found)

    def _weighed(self, candidates: list[Candidate]) -> list[Candidate]:
        for candidate in candidates:
            candidate.add("matched column", self._odds)
        return candidates

    def _unfit(self, column: int, target: Target, text: str, problem: str) -> list[Candidate]:
        return (
            []
            if self._interpreter.says_nothing(text)
            else [self._readers[column, target].made(len(text), None, problem)]
        )


def _numbers(headers: Sequence[str]) -> list[int]:
    """`Child 2 age` goes with `Child 2 name`, whichever of their like are matched."""
    numbers = [int(found[1]) for header in headers if (found := _NUMBERED.fullmatch(header))]
    return numbers if len(set(numbers)) == len(headers) else []


class Split(Feed):
    def _in_item(self, column: int, text: str) -> list[Candidate]:
        if self.match.pattern is None and not self.match.separator:
            return self._recognized(column, text)
        spans = self._cut(text) if self.match.pattern is None else self._groups(self.match.pattern, text)
        if spans is None:
            return self._unfit(column, self.targets[0], text, "it does not fit the pattern of its split")
        found = []
        for target, (start, end) in zip(self.targets, spans, strict=False):
            if piece := text[start:end].strip():
                found += [
                    moved(one, text.index(piece, start)) for one in self._in_piece(column, target, piece, text[end:])
                ]
        return found

    def _in_piece(self, column: int, target: Target, piece: str, rest: str) -> list[Candidate]:
        """In `20 x 30 in` the last figure's unit is that of all."""
        shared = _SHARED_UNIT.match(rest) if BARE_NUMBER.fullmatch(piece) else None
        if shared and (unit_of(shared[1]) or currency_of(shared[1])) and target.frame.type in AMOUNTS:
            return self._standing_for(f"{piece} {shared[1]}", len(piece), column, target)
        return self._read(column, target, piece)

    def _cut(self, text: str) -> list[tuple[int, int]]:
        separator, spans, start = self.match.separator or "", [], 0
        # "1887 -" has lost the space after its dash, as any cell loses those at its ends.
        mark = separator if separator in text or separator.isspace() else separator.strip()
        is_inside_word = mark != separator and not re.search(rf"(?:^|[\W\d]){re.escape(mark)}|{re.escape(mark)}$", text)
        for piece in [text] if is_inside_word else text.split(mark, len(self.targets) - 1):
            spans.append((start, start + len(piece)))
            start += len(piece) + len(mark)
        return spans

    def _groups(self, pattern: str, text: str) -> list[tuple[int, int]] | None:
        try:
            found = regex.search(pattern, text, timeout=SECONDS_PER_PATTERN)
        except (TimeoutError, MemoryError):
            detail = f"the split's pattern '{pattern[:60]}' was stopped; look in it for a repeat inside a repeat"
            raise SourceError(Cause.PATTERN_TIMEOUT, detail) from None
        return [found.span(group + 1) for group in range(len(self.targets))] if found else None

    def _recognized(self, column: int, text: str) -> list[Candidate]:
        everyone = recognized_in(text, self._context.finder, self._interpreter) if len(text) <= LONGEST_SEARCHED else []
        chosen = assign([one for one in everyone if one.target in self.targets]).chosen
        found = [one for own in chosen.values() for one in own]
        for target in (one for one in self.targets if one not in chosen):
            own = [one for one in self._read(column, target, text) if one.recognized or target.is_open_text]
            found += [one for one in own if target.is_open_text or not any(map(one.overlaps, found))][: target.most]
        return found


class Merge(Feed):
    def finds(self, cells: Cells) -> Iterator[Find]:
        pieces = [
            (member, column, start, text)
            for column in self.columns
            for member, start, text in members(cells[column], self._depths[column])
            if not self._interpreter.says_nothing(text)
        ]
        for member, own in groupby(sorted(pieces, key=lambda piece: piece[0]), lambda piece: piece[0]):
            in_order = list(own)
            (_, first, start, _), *_, (_, last, offset, end) = sorted(in_order * 2, key=lambda piece: piece[1])
            text = self.match.joiner.join(piece[3] for piece in in_order)
            is_bare_unit = self.targets[0].prop.has_unit and (currency_of(text) or unit_of(text))
            for one in [] if is_bare_unit else self._read(first, self.targets[0], text):
                candidate = one.copy()
                candidate.start, candidate.end = start, offset + len(end)
                yield Find(candidate, first, self._group(0, member) if member or self._numbers else (), False, last)


class Ticks(Feed):
    """The target gets a column's header in the rows where the column is ticked."""

    def finds(self, cells: Cells) -> Iterator[Find]:
        target = self.targets[0]
        for place, (column, header) in enumerate(zip(self.columns, self.match.source, strict=True)):
            if not (cell := cells[column]):
                continue
            meant = self.match.headers.get(header, header)
            answers = [one.value for one in values.read("boolean", self._codes.get(cell.casefold(), cell))]
            if answers == [True] or cell.casefold() in (header.casefold(), meant.casefold()):
                found = self._standing_for(meant, len(cell), column, target)
                yield from (Find(one, column, ((place,),), is_header=True) for one in found)
            elif not answers:
                yield from (Find(one, column) for one in self._unfit(column, target, cell, "it is neither yes nor no"))


class Unpivot(Feed):
    """Each column that has a value makes a record of its own, with its header as a further value."""

    def finds(self, cells: Cells) -> Iterator[Find]:
        named = next(one for one in self.targets if one.name == self.match.header_target)
        other = next(one for one in self.targets if one is not named)
        for column, header in zip(self.columns, self.match.source, strict=True):
            meant = self.match.headers.get(header, header)
            for _, start, text in members(cells[column], self._depths[column]):
                if found := self._read(column, other, text):
                    stated = self._standing_for(meant, len(text), column, named)
                    yield from (Find(one, column, (meant,), is_header=True) for one in stated)
                    yield from (Find(moved(one, start), column, (meant,)) for one in found)


class Choice(Feed):
    """A selection whose target is a table with a ticked column for each type."""

    def _in_item(self, column: int, text: str) -> list[Candidate]:
        chosen = {key.casefold(): name for key, name in self.match.classes.items()}.get(text.casefold())
        answers = ((target, "true" if target.name == chosen else "false") for target in self.targets)
        return [one for target, answer in answers for one in self._standing_for(answer, len(text), column, target)]


def feed_for(match: Match, columns: Sequence[int], targets: Sequence[Target], context: Context) -> Feed:
    kinds = {
        MatchKind.SPLIT: Split,
        MatchKind.MERGE: Merge,
        MatchKind.SELECTION: Choice,
        MatchKind.HEADER: Unpivot if match.header_target else Ticks,
    }
    return kinds.get(match.kind, Feed)(match, columns, targets, context)
