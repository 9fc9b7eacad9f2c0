"""Values that are stated once for many records: in a heading above them, or for the whole page."""

from bisect import bisect_left
from collections.abc import Iterable, Sequence

from ontobase.document.model import Document
from ontobase.matching.slots import Member
from ontobase.recognize.candidate import Candidate
from ontobase.recognize.targets import Target
from ontobase.records.fit import Fitness, Region

_NEAR_LINES = 12
_MOST_SKIPPED = 5


def inherit(
    fitness: Fitness,
    regions: Sequence[Region],
    members: Sequence[Member],
    outside: list[Candidate],
    everyone: list[int],
) -> None:
    """Give members the values that most in their list lack. `everyone` is where all the document's regions start."""
    sources: dict[Target, list[Candidate]] = {}
    for candidate in filter(_can_be_inherited, outside):
        sources.setdefault(candidate.target, []).append(candidate)
    lists: dict[object, list[Member]] = {}
    for region, member in zip(regions, members, strict=True) if sources else ():
        if any(one.score > 0 for one in member.candidates):
            lists.setdefault(region.list_key, []).append(member)
    for target, own in sources.items():
        is_headed = target.frame.type == "date" and any(map(fitness.is_heading, own))
        lacking = [_lacking(target, group, is_headed) for group in lists.values()]
        is_rare = 2 * sum(map(len, lacking)) > sum(map(len, lists.values()))
        # Filling every gap would give a record the value of a neighbour, or of a banner.
        heirs = [
            member
            for group, without in zip(lists.values(), lacking, strict=True)
            if (is_rare or 2 < len(group) < 2 * len(without)) and not _has_column(fitness.document, target, group)
            for member in without
        ]
        if heirs:
            _Inheritance(fitness, own, everyone).give(heirs)


def _lacking(target: Target, members: list[Member], is_headed: bool) -> list[Member]:
    """A date that a summary mentions in passing does not stand in for that of a heading."""

    def is_own(value: Candidate) -> bool:
        return value.target is target and value.score > 0 and not (is_headed and value.is_in_passing)

    return [member for member in members if not any(map(is_own, member.candidates))]


def _has_column(document: Document, target: Target, members: list[Member]) -> bool:
    """Under a column's header, an empty cell is meant to be empty."""
    return any(
        one.target is target and one.has("label") and one.has("matched slot") and ": " not in document.lines[one.line]
        for member in members
        for one in member.candidates
    )


def _can_be_inherited(candidate: Candidate) -> bool:
    """A search form's labels point at all sorts of words, so a name must look like one."""
    kind = candidate.target.frame.type
    is_doubtful = candidate.has("unrecognized") or (kind == "person" and candidate.has("weak pattern"))
    return kind != "title" and not is_doubtful


class _Inheritance:
    def __init__(self, fitness: Fitness, sources: list[Candidate], everyone: list[int]) -> None:
        self._document = document = fitness.document
        by_line: dict[int, list[Candidate]] = {}
        for source in sources:
            by_line.setdefault(source.line, []).append(source)
        first, last = document.line_at(everyone[0]), document.line_at(everyone[-1])
        near = range(max(0, first - _NEAR_LINES), first)
        # What stands above the main heading is the site's, such as its opening hours.
        top = next((line for line in near if document.holder(line).tag == "h1"), near.start)
        # What introduces a list holds for it, whatever else the page says further down.
        opening = [own for line, own in by_line.items() if top <= line < first]
        last += 2 * _NEAR_LINES
        plain = range(top, last + 1 if _agree(by_line.values()) else first if _agree(opening) else top)
        self._lines = [
            own
            for line, own in by_line.items()
            if any(fitness.heads_a_list(one) or one.has("keyword", "label", "context") for one in own)
            or (line in plain and _is_for_all(own[0]))
        ]
        self._starts = [own[0].start for own in self._lines]
        self._reaches = [_reach(document, own[0], everyone) for own in self._lines]
        # What is said once after the last record, such as whom to call, holds for all.
        self._for_all = self._lines[0] if _agree(self._lines) and self._starts[0] > everyone[-1] else []
        # A name there signs the letter, and a feature is more likely that of a record that was missed.
        self._for_all = [
            one
            for one in self._for_all
            if one.target.frame.type != "boolean" and (one.target.frame.type != "person" or one.is_supported)
        ]

    def give(self, members: list[Member]) -> None:
        for member in members:
            start = member.spans[-1][0]
            nearest = bisect_left(self._starts, start) - 1
            above = range(nearest, max(-1, nearest - _MOST_SKIPPED), -1)
            reaching = (self._lines[index] for index in above if start < self._reaches[index])
            for source in next(
                (own for own in reaching if not self._heads_other_column(own[0], member)), self._for_all
            ):
                heir = source.copy()
                heir.add("inherited", min(1, source.score))
                member.candidates.append(heir)

    def _heads_other_column(self, source: Candidate, member: Member) -> bool:
        header = self._document.cell(source.line)
        if header is None or not header.is_header:
            return False
        start, end = member.spans[-1]
        cell = self._document.cell(self._document.line_at(start))
        is_below = cell is not None and cell.table is header.table and cell.row > header.row and end <= cell.end
        return bool(is_below and cell and not 0 <= cell.column - header.column < header.columns)


def _agree(lines: Iterable[list[Candidate]]) -> bool:
    return len({max(own, key=lambda one: one.score).value for own in lines}) == 1


def _is_for_all(candidate: Candidate) -> bool:
    """A bare sum near a list is a fee, and a bare name greets. A time, a date or a phone number may be everyone's."""
    kind = candidate.target.frame.type
    return kind not in ("money", "quantity", "integer", "number", "year", "duration", "person")


def _reach(document: Document, source: Candidate, everyone: list[int]) -> int:
    """A value holds to the end of the smallest block that it shares with a record after it."""
    index = bisect_left(everyone, source.start)
    following = everyone[index] if index < len(everyone) else source.start
    return next(block.end for block in document.owners[source.line].lineage() if block.end > following)
