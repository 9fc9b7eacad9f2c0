"""Segmentation: in each block, propose ways to cut its units into records, and keep the one that fits best.

The search goes down the tree only where a property has rival values. A unit is then either one record, a part of one,
or the holder of a list of its own, whichever explains more.
"""

import re
from bisect import bisect_right
from collections import Counter
from collections.abc import Iterator
from itertools import pairwise
from operator import attrgetter
from typing import NamedTuple

from ontobase.document.model import Block, Cell, Kind
from ontobase.document.units import Unit, units_of
from ontobase.recognize.candidate import Candidate
from ontobase.recognize.keywords import sentence_starts
from ontobase.recognize.targets import Target
from ontobase.records.cuts import Cut, cuts
from ontobase.records.fit import Fitness, Profile, Region, differences, gain, profile_of
from ontobase.records.stretches import (
    Plan,
    Stretch,
    goes_on,
    is_set_off,
    joined,
    joins_two_items,
    keep_cards_whole,
    with_continuations,
)

COST = 0.15
"""Of one more region, so that ties go to fewer."""
ITEM_COST = 0.04
"""Of one more row or list item, which is likely to be a record anyway."""
BOUNDARY_BONUS = 0.13
"""For a region that a heading, a rule or a steady rhythm sets off."""

_LEAST_FIT = 0.15
_CLASH_COST = 1.0
_ITEM_LOYALTY = 1.4
"""How much better a list inside a row or card must fit than the row or card itself, which may cite other records."""
_ODD_ONE_OUT = 2.5
_START = attrgetter("start")
_PIECE_END = re.compile(r"; | [|•·] ")
_PIECE_END_OR_COMMA = re.compile(r"[;,] | [|•·&] | and ")


class _Context(NamedTuple):
    """The block whose units are being cut."""

    path: str
    start: int
    headed: set[Target]
    """The targets that its headings give."""
    wholes: dict[str, Profile]
    """For each shape of unit, the fullest profile that one has."""


def find_lists(fitness: Fitness, within: Block | None = None) -> Plan:
    signals = fitness.within(within.start, within.end) if within else fitness.signals
    return _Search(fitness).in_block(within or fitness.document.root) if fitness.with_rivals(signals) else Plan()


class _Search:
    def __init__(self, fitness: Fitness) -> None:
        self.fitness = fitness
        self.document = fitness.document

    def in_block(self, block: Block) -> Plan:
        block = self._innermost(block)
        parts = with_continuations([self._part(unit) for unit in units_of(self.document, block)])
        holding = [part for part in parts if part.profile]
        if len(holding) == 1:
            return holding[0].inner or Plan()
        path = block.tag_path()
        keep_cards_whole(holding)
        best = self._best(parts, path)
        if block.kind is Kind.TABLE and sum(len(part.profile) == 1 and bool(part.inner) for part in holding) > 1:
            best = max(best, self._columns(block, path), key=lambda plan: plan.fit)
        return best

    def _innermost(self, block: Block) -> Block:
        """Most blocks only wrap the one that holds all their values, and need not be cut."""
        signals = self.fitness.within(block.start, block.end)
        while signals and (at := bisect_right(block.children, signals[0].start, key=_START)):
            child = block.children[at - 1]
            if child.kind is not Kind.GROUP or child.first == child.last or child.end <= signals[-1].start:
                break
            block = child
        return block

    def _part(self, unit: Unit) -> Stretch:
        signals, block = self.fitness.within(unit.start, unit.end), unit.block
        inner = None
        if len(signals) > 1 and self._may_hold_several(unit, signals):
            inner = self.in_block(block) if block and block.first < block.last else self._in_line(unit)
        spanning: list[Cell] = []
        if block and block.kind is Kind.ROW and isinstance(cell := block.children[0], Cell):
            spanning = [above for above in cell.table.spanning.get(cell.row, ()) if above.start >= 0]
        return Stretch(unit, profile_of(signals), inner, spanning, is_set_off(unit))

    def _may_hold_several(self, unit: Unit, signals: list[Candidate]) -> bool:
        """A row with a second date is still one record. It takes rivals for much of what the row has."""
        rivalled = self.fitness.with_rivals(signals)
        if not rivalled or (unit.shape != "tr" and unit.block and unit.block.first < unit.block.last):
            return bool(rivalled)
        if unit.block and unit.shape == "tr" and self._is_under_headers(unit.block, signals):
            return False
        completeness = self.fitness.completeness
        return len(signals) > 12 or completeness(rivalled) > 0.4 * completeness({signal.target for signal in signals})

    def _is_under_headers(self, row: Block, signals: list[Candidate]) -> bool:
        """Under `Price` and `Amount` stands one record. Records side by side have the same headers over again."""
        cell, text = row.children[0], self.document.text
        is_flat = row.last - row.first <= 2 * len(row.children) and ": " not in text[row.start : row.end]
        if not (isinstance(cell, Cell) and cell.row and is_flat):
            return False
        headers = [text[one.start : one.end] for one in cell.table.rows[0][:40] if one.start >= 0]
        labelled = {one.target for one in signals if one.has("label")}
        return len(labelled) > 1 and len(set(headers)) == len(headers) >= len(row.children)

    def _in_line(self, unit: Unit) -> Plan:
        """Records that follow each other in one line: as sentences, or as an enumeration."""
        text, signals = self.document.lines[unit.line], self.fitness.within(unit.start, unit.end)
        is_enumerated = any(one.target.most == 1 and one.has("listed with") for one in signals)
        if len(signals) < 3 and not is_enumerated:
            return Plan()
        marks = _PIECE_END_OR_COMMA if len({signal.target for signal in signals}) <= 2 else _PIECE_END
        starts = {unit.start + at for at in (*sentence_starts(text), *(mark.end() for mark in marks.finditer(text)))}
        holder = self.document.block_around(unit.line, unit.start, unit.end)
        children = holder.children_in(unit.start, unit.end)
        shapes = Counter((child.tag, child.names) for child in children)
        starts.update(child.start for child in children if shapes[child.tag, child.names] > 1)
        starts.difference_update(at for signal in signals for at in range(signal.start + 1, signal.end))
        edges = sorted({unit.start, *starts, unit.end})
        pieces = [Unit(start, end, unit.line, None, "piece") for start, end in pairwise(edges)]
        parts = [Stretch(piece, profile_of(self.fitness.within(piece.start, piece.end)), None, []) for piece in pieces]
        plan = self._best(parts, "line")
        # Two dates in a sentence are seldom two records.
        firm = [one for one in plan.members if one.fit > 0 and self._is_most_of_a_record(one.profile)]
        is_pair = len(firm) == 2 and (is_enumerated or all(len(member.profile) > 1 for member in firm))
        is_convincing = len(firm) > 2 or is_pair
        return Plan(min(plan.fit, sum(member.fit for member in firm)), firm) if is_convincing else Plan()

    def _is_most_of_a_record(self, profile: Profile) -> bool:
        return self.fitness.completeness(profile) > 0.6 or self.fitness.has_required(profile)

    def _best(self, parts: list[Stretch], path: str) -> Plan:
        headed = {target for part in parts for target, best in part.profile.items() if self._is_heading(part, best)}
        wholes = {part.unit.shape: part.profile for part in sorted(parts, key=lambda part: len(part.profile))}
        context = _Context(path, parts[0].unit.start, headed, wholes)
        best = self._singly(parts, context)
        if _is_plain_list(parts, best) or _is_decided_inside(parts):
            return best
        for cut in cuts([part.unit for part in parts], [part.profile for part in parts]):
            plan = self._in_runs(parts, cut, context)
            if plan.fit > best.fit + 1e-6:
                best = plan
        return best

    def _is_heading(self, part: Stretch, value: Candidate) -> bool:
        return len(part.profile) == 1 and part.unit.end - part.unit.start < 200 and self.fitness.is_heading(value)

    def _singly(self, parts: list[Stretch], context: _Context) -> Plan:
        """Each unit for itself, beside those of its shape."""
        by_shape: dict[str, list[Stretch]] = {}
        for part in parts:
            by_shape.setdefault(part.unit.shape, []).append(part)
        plan, headings = Plan(), set[Candidate]()
        for shape, alike in by_shape.items():
            if any(part.profile for part in alike):
                plan.take(own := self._as_list(alike, context, ITEM_COST if shape in ("tr", "li") else COST))
                headings |= own.headings
        # Headings that make a list of their own must not be counted again for the list under them.
        plan.fit -= _gain_of(headings.intersection(_in_fuller(plan.members))) if headings else 0
        return plan

    def _in_runs(self, parts: list[Stretch], cut: Cut, context: _Context) -> Plan:
        is_marked_up = cut.is_marked and len(cut.runs) > 2 and cut.name != "blank"
        runs = [joined(parts[start:stop], cut.name, is_marked_up) for start, stop in cut.runs]
        plan = self._as_list(runs, context, COST - BOUNDARY_BONUS * cut.is_marked)
        plan.fit -= _CLASH_COST * sum(joins_two_items(parts[start:stop], context.wholes) for start, stop in cut.runs)
        edges = [0, *(edge for run in cut.runs for edge in run), len(parts)]
        outside = [part for start, stop in zip(edges[::2], edges[1::2], strict=True) for part in parts[start:stop]]
        plan.take(self._singly(outside, context))
        return plan

    def _as_list(self, parts: list[Stretch], context: _Context, cost: float) -> Plan:
        """Like parts as the members of one list. A part that holds a better list of its own stands for that list."""
        family = f"{context.path}:{parts[0].unit.shape}"
        inherited = self._inherited([part for part in parts if part.profile], context)
        regions = [self._region(part, family, cost, inherited) for part in parts]
        _keep_incomplete_items(regions, are_marked=cost < COST)
        if 1 < len(parts) <= 3:
            _drop_odd_ones(regions)
        plan, members, lists = Plan(), [], 0
        families = Counter(part.inner.members[0].family for part in parts if part.inner and part.inner.members)
        for part, region in zip(parts, regions, strict=True):
            if part.inner and (goes_on(part, part.inner, families) or self._prefers_inner(part, part.inner, region)):
                plan.take(part.inner)
                lists += 1
            else:
                members.append(region)
        firm = [region for region in members if region.fit > 0]
        fit, distinct = _explained(self.fitness, firm)
        if distinct + lists > 1:
            plan.headings = self._headings(firm, inherited, context)
            plan.take(Plan(fit + _gain_of(plan.headings), members))
        else:
            plan.strays += firm
        return plan

    def _prefers_inner(self, part: Stretch, inner: Plan, region: Region) -> bool:
        """The part as one record explains its heading too, so the list inside it gets the same credit."""
        held = {target for member in inner.members[:20] for target in member.profile}
        required = [target for target in part.profile if target.required and target.frame.type != "title"]
        if required and sum(all(target in one.profile for target in required) for one in inner.members[:20]) > 2:
            return True  # Whatever else stands around three whole records, they are not one.
        heading = {t: best for t, best in part.profile.items() if t not in held and self.fitness.is_heading(best)}
        is_list = region.block is not None and region.block.kind in (Kind.LIST, Kind.TABLE)
        is_item = region.is_marked_up and not heading and not is_list
        if is_item and region.fit > 0 and sum(one.fit > _LEAST_FIT for one in inner.members[:20]) == 1:
            return False  # One record and a stray value are no list.
        fit = inner.fit + gain(heading) * (inner.fit > 2 * COST)
        return fit > max(0, region.fit) * (_ITEM_LOYALTY if is_item else 1)

    def _region(self, part: Stretch, family: str, cost: float, inherited: set[Target]) -> Region:
        unit = part.unit
        spans = [(unit.start, unit.end)]
        if part.spanning:
            spans[:0] = [(cell.start, cell.end) for cell in part.spanning]
            inherited = inherited | {signal.target for span in spans[:-1] for signal in self.fitness.within(*span)}
        fit = self.fitness.fit(part.profile, inherited) - cost if part.profile else 0.0
        return Region(spans, part.profile, family, fit, unit.block, part.is_marked_up)

    def _inherited(self, parts: list[Stretch], context: _Context) -> set[Target]:
        """The targets that most parts lack, and that have a value above them."""
        if not parts:
            return set()
        fitness = self.fitness
        held = Counter([target for part in parts for target in part.profile])
        own = {target for target, count in held.items() if 2 * count > len(parts)}
        first = next((part.unit for part in parts if own & part.profile.keys()), parts[0].unit)
        # An optional value must come from outside the block, or each way to cut it would be judged by another measure.
        above = [
            found
            for target in fitness.weights
            if target not in own
            and (
                found := fitness.last_before(
                    target, first.start if target.required or target in context.headed else context.start
                )
            )
        ]
        if fitness.completeness(own) < 0.45:
            # So little of a record can only be completed by a heading right above its list.
            is_list = first.shape in ("tr", "li") or len(own) > 1
            # One day's timetable may as well be that of one event.
            has_days = any(len(fitness.by_target[one.target]) > 1 for one in above)
            is_list = is_list or (fitness.has_title and has_days and _is_agenda(parts, own))
            above = [one for one in above if is_list and fitness.heads_a_list(one) and first.line - one.line < 12]
        # A value on every other line belongs to a record of two lines, and heads nothing.
        return {one.target for one in above if held[one.target] < 0.4 * len(parts) or fitness.is_heading(one)}

    def _headings(self, members: list[Region], inherited: set[Target], context: _Context) -> set[Candidate]:
        """A heading in the block is explained once, just as it would be in a run with the record under it."""
        headings = {
            heading
            for target in inherited
            if target.required or target in context.headed
            for member in members
            if target not in member.profile and (heading := self.fitness.last_before(target, member.start))
            if heading.start >= context.start and self.fitness.heads_a_list(heading)
        }
        return headings.difference(_in_fuller(members))

    def _columns(self, table: Block, path: str) -> Plan:
        cell = next(_cells(table), None)
        if cell is None:
            return Plan()
        regions = []
        for column in cell.table.columns().values():
            spans = [(one.start, one.end) for one in column if one.start >= 0]
            profile = profile_of(signal for span in spans for signal in self.fitness.within(*span))
            if profile:
                regions.append(
                    Region(spans, profile, f"{path}:column", self.fitness.fit(profile) - ITEM_COST, None, True)
                )
        return Plan(sum(max(0, region.fit) for region in regions), regions) if len(regions) > 1 else Plan()


def _is_agenda(parts: list[Stretch], own: set[Target]) -> bool:
    """Whether lines open with a time, and go on to say what happens then."""
    times = [
        (part.unit, best) for part in parts for t, best in part.profile.items() if t in own and t.frame.type == "time"
    ]
    return len(times) > 1 and all(unit.start == best.start and best.end + 3 < unit.end for unit, best in times)


def _in_fuller(members: list[Region]) -> Iterator[Candidate]:
    """The values of those that have more than one."""
    return (best for one in members if len(one.profile) > 1 for best in one.profile.values())


def _gain_of(headings: set[Candidate]) -> float:
    return sum(sorted(gain({heading.target: heading}) for heading in headings))


def _cells(table: Block) -> Iterator[Cell]:
    for child in table.children:
        yield from (child,) if isinstance(child, Cell) else _cells(child) if child.kind is not Kind.TABLE else ()


def _is_plain_list(parts: list[Stretch], plan: Plan) -> bool:
    """Where every unit but a header is a good record by itself, joining units can only lose."""
    return len(parts) > 3 and sum(member.fit > 1 for member in plan.members) >= len(parts) - 1


def _is_decided_inside(parts: list[Stretch]) -> bool:
    """Around long lists, as in the outer blocks of most pages, how the few other values are cut hardly counts."""
    inside = sum(part.inner.fit for part in parts if part.inner)
    return inside > 4 * max(2, sum(bool(part.profile) for part in parts))


def _explained(fitness: Fitness, members: list[Region]) -> tuple[float, int]:
    """The summed fit of a list's members, and how many differ. A repeat, as in a subject and a body, counts once."""
    fit, distinct = 0.0, 0
    previous: Profile = {}
    for member in members:
        is_new = not previous or fitness.stands_apart(member) or bool(differences(member.profile, previous))
        if is_new or previous.keys().isdisjoint(member.profile):
            fit += member.fit
        distinct += is_new
        previous = member.profile if len(member.profile) >= len(previous) else previous | member.profile
    return fit, distinct


def _drop_odd_ones(regions: list[Region]) -> None:
    """Of two or three neighbours, one whose only value is far weaker is a remark on the other, not a second record."""
    firmest = profile_of(best for region in regions for best in region.profile.values())
    odd = [
        region
        for region in regions
        if len(region.profile) == 1
        and all(one.score < firmest[t].score - _ODD_ONE_OUT for t, one in region.profile.items())
    ]
    # Two that are set out alike are no remarks.
    if len(odd) < 2 or any(one.has("in prose") for region in odd for one in region.profile.values()):
        for region in odd:
            region.fit = 0.0


def _keep_incomplete_items(regions: list[Region], are_marked: bool) -> None:
    """An item that lacks required values must count for something, or joining it to its neighbour would be free."""
    held = {target for region in regions if region.fit > 0.5 for target in region.profile}
    for region in regions:
        is_like_others = len(region.profile) > 1 or (len(held) > 1 and not held.isdisjoint(region.profile))
        if is_like_others and (are_marked or region.is_marked_up):
            region.fit = max(region.fit, _LEAST_FIT)
