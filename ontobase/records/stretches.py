"""The stretches that segmentation cuts a block into, and which neighbours may be one record."""

from collections import Counter
from dataclasses import dataclass, field
from itertools import combinations, pairwise
from operator import attrgetter

from ontobase.document.model import Cell, Kind
from ontobase.document.units import Unit
from ontobase.recognize.candidate import Candidate
from ontobase.records.fit import Profile, Region, differences, disagree, profile_of

ITEM_KINDS = (Kind.ROW, Kind.ITEM, Kind.CELL, Kind.TABLE, Kind.LIST)


@dataclass
class Plan:
    """A way to read a block: the members of its lists, their summed fit, and regions that have no like beside them."""

    fit: float = 0.0
    members: list[Region] = field(default_factory=list)
    strays: list[Region] = field(default_factory=list)
    headings: set[Candidate] = field(default_factory=set)
    """The values above one list that count towards its fit."""

    def take(self, other: "Plan") -> None:
        self.fit += other.fit
        self.members += other.members
        self.strays += other.strays


@dataclass(slots=True, eq=False)
class Stretch:
    """A unit, or a run of units, with what it holds."""

    unit: Unit
    profile: Profile
    inner: Plan | None
    spanning: list[Cell]
    is_marked_up: bool = False


def keep_cards_whole(parts: list[Stretch]) -> None:
    """A card is one record if it has neighbours of its shape, and its own list would be of mere pieces."""
    if listing := [part for part in parts if part.inner and part.inner.members and part.is_marked_up]:
        whole = Counter(one.unit.shape for one in parts if len(one.profile) > 2)
        for part in listing:
            if part.inner and whole[part.unit.shape] > 2 - _has_heading(part.unit) and _is_in_pieces(part.inner):
                part.inner = None


def goes_on(part: Stretch, inner: Plan, families: Counter[str]) -> bool:
    """Whether a run holds the start of a list of whole lines, such as dates, that the next runs go on with."""
    if part.unit.block or len(inner.members) < 2 or families[inner.members[0].family] < 3:
        return False
    required = {target for target in part.profile if target.required}
    filling = ({t for t, best in one.profile.items() if best.has("fills its field")} for one in inner.members[:2])
    return bool(required) and all(required <= own for own in filling)


def _is_in_pieces(inner: Plan) -> bool:
    """Whether no two members are alike, as in a card with a second price. The first may have a heading's value more."""
    held = [set(one.profile) for one in sorted(inner.members[:20], key=attrgetter("start")) if one.profile]
    are_alike = (len(one & other) >= 0.6 * len(one | other) for one, other in combinations(held, 2))
    return len(held) < 6 and not any(are_alike) and not any(held[0] > later for later in held[1:])


def joins_two_items(run: list[Stretch], wholes: dict[str, Profile]) -> bool:
    """Whether a run holds two rows or cards that each look like a record of their own."""
    previous: dict[str, Stretch] = {}
    for part in run[:12]:
        block = part.unit.block
        if block and (part.is_marked_up or block.first < block.last or block.kind is Kind.HEADING):
            if (other := previous.get(part.unit.shape)) and _are_two_items(other, part, wholes[part.unit.shape]):
                return True
            previous[part.unit.shape] = part
    return any(_open_alike(one, other) for one, other in pairwise(run[:12]))


def _open_alike(one: Stretch, other: Stretch) -> bool:
    """Whether two plain lines each open with another value of a required property, and have more."""
    if len(one.profile) < 2 or len(other.profile) < 2 or one.unit.shape != other.unit.shape:
        return False
    openers = (target for target, best in one.profile.items() if target.required and best.start == one.unit.start)
    return any(
        target in other.profile
        and other.profile[target].start == other.unit.start
        and disagree(one.profile[target], other.profile[target])
        for target in openers
    )


def _are_two_items(one: Stretch, other: Stretch, fullest: Profile) -> bool:
    # If one item can hold all that these two have, they are two with gaps, and not the halves of one.
    if (
        len(fullest) > 1
        and one.profile
        and other.profile
        and fullest.keys() >= one.profile.keys() | other.profile.keys()
    ):
        return not any(best.has("in prose") for best in other.profile.values())
    if len(different := differences(one.profile, other.profile)) > 2 and any(target.required for target in different):
        return True
    shared = [t for t, best in other.profile.items() if t in one.profile and not best.has("in prose")]
    if not shared:  # Each has its heading, though one may have no values.
        return all(_has_heading(part.unit) and part.unit.shape not in ("tr", "p") for part in (one, other)) and not (
            one.profile and other.profile
        )
    return 2 * len(shared) >= max(len(one.profile), len(other.profile)) and bool(
        differences(one.profile, other.profile)
    )


def _has_heading(unit: Unit) -> bool:
    return unit.opens or bool(unit.block and Kind.HEADING in [child.kind for child in unit.block.children[:3]])


def is_set_off(unit: Unit) -> bool:
    block = unit.block
    if block is None:
        return False
    if block.names or block.kind in ITEM_KINDS:
        return True
    return block.kind is Kind.GROUP and (_has_heading(unit) or block.tag in ("article", "section"))


def with_continuations(parts: list[Stretch]) -> list[Stretch]:
    """A row under spanning cells that only adds to lists, as a second line item does, is part of the row above."""
    kept: list[Stretch] = []
    for part in parts:
        if kept and part.spanning and part.profile and all(target.most != 1 for target in part.profile):
            kept[-1].unit.end = part.unit.end
        else:
            kept.append(part)
    return kept


def joined(parts: list[Stretch], shape: str, is_marked_up: bool) -> Stretch:
    first, last = parts[0].unit, parts[-1].unit
    inner = None
    for part in parts:
        if part.inner and part.inner.fit:
            inner = inner or Plan()
            inner.take(part.inner)
    profile = profile_of(signal for part in parts for signal in part.profile.values())
    return Stretch(
        Unit(first.start, last.end, first.line, None, shape), profile, inner, parts[0].spanning, is_marked_up
    )
