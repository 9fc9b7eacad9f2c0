"""Of all the lists that fit somewhere in a document, keep those that are as good as its best."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Iterable
from dataclasses import replace
from itertools import pairwise

from ontobase.document.model import Kind
from ontobase.records.fit import Fitness, Region, profile_of
from ontobase.records.stretches import Plan

_SAMPLE = 12


def mean(numbers: Iterable[float]) -> float:
    listed = list(numbers)
    return sum(listed) / len(listed)


def median(numbers: Iterable[float]) -> float:
    ordered = sorted(numbers)
    return ordered[len(ordered) // 2]


def firm_of(regions: list[Region]) -> list[Region]:
    return [region for region in regions if region.fit > 0]


def kept_lists(fitness: Fitness, plan: Plan) -> list[list[Region]]:
    """The list that explains most, then those whose members are as good as its own."""
    families: dict[str, list[Region]] = {}
    for region in _without_headings(fitness, _with_all_cards(fitness, [*plan.members, *plan.strays])):
        families.setdefault(region.family, []).append(region)
    _pool_lone_regions(fitness, families)
    for members in families.values():
        members[:] = _with_their_first_lines(fitness, members)
        members[0] = _without_preamble(fitness, *members[:_SAMPLE])
    ranked = sorted(
        (_without_introduction(members) for members in families.values() if firm_of(members)),
        key=lambda members: -sum(region.fit for region in firm_of(members)),
    )
    if not ranked or not plan.members:
        return []
    main = _Traits(fitness, ranked[0])
    others = (
        members
        for members in ranked[1:]
        if not (_is_under_main_heading(fitness, members) or _is_footer(fitness, members))
    )
    kept = [ranked[0], *(members for members in others if main.admits(_Traits(fitness, members)))]
    return kept if sum(len(firm_of(members)) for members in kept) > 1 else []


def _with_their_first_lines(fitness: Fitness, members: list[Region]) -> list[Region]:
    """In print, a line over a heading ends the section before. The first has one above it, and the last none."""
    document = fitness.document
    firm = firm_of(members) if document.is_paged else []
    if len(firm) < 3 or any(len(one.spans) > 1 for one in firm):
        return members
    above = next((at for at in range(document.line_at(firm[0].start) - 1, -1, -1) if document.lines[at]), 0)
    opening = profile_of(fitness.within(*document.line_span(above))).keys()
    lasts = [document.line_span(document.line_at(one.end - 1)) for one in firm]
    ending = [profile_of(fitness.within(*span)).keys() == opening for span in lasts]
    count = ending.index(False) if False in ending else 0
    if not opening or count < 2 or not opening.isdisjoint(firm[count].profile):
        return members
    starts = [document.starts[above], *(start for start, _ in lasts[:count])]
    spans = zip(starts, [*(start - 1 for start in starts[1:]), firm[count].end], strict=True)
    moved = [
        replace(one, spans=[span], profile=profile_of(fitness.within(*span)))
        for one, span in zip(firm, spans, strict=False)
    ]
    return [*moved, *(one for one in members if one.start >= firm[count].end)]


def _without_preamble(fitness: Fitness, first: Region, *others: Region) -> Region:
    """What introduces a list fits best in its first member, though it may be said of them all."""
    filled = [one for one in others if one.profile]
    leads = [min(one.profile.values(), key=lambda best: best.start) for one in filled]
    if first.block or len(leads) < 2 or len({one.target for one in leads}) > 1 or leads[0].target not in first.profile:
        return first
    document, own = fitness.document, first.profile[leads[0].target]
    depths = {lead.line - document.line_at(one.start) for lead, one in zip(leads, filled, strict=True)}
    start = own.start if own.line == leads[0].line else document.starts[max(0, own.line - max(depths))]
    before = [one for one in first.profile.values() if one.start < start]
    if (
        len(depths) > 1
        or not before
        or any(one.target in other.profile or one.has("label") for one in before for other in others)
    ):
        return first
    profile = profile_of(fitness.within(start, first.end))
    return replace(first, spans=[(start, first.end)], profile=profile, fit=min(first.fit, others[0].fit) or first.fit)


def _without_introduction(members: list[Region]) -> list[Region]:
    """A paragraph that happens to mention a date is not the first of the bare dates under it."""
    first, *others = firm_of(members)[:_SAMPLE]
    required = [target for target in first.profile if target.required]
    if not required or len(others) < 3 or not all(first.profile[target].is_in_passing for target in required):
        return members
    if len(first.profile) > 2 and any(one.profile.keys() == first.profile.keys() for one in others):
        return members  # It is only wordier than they are.
    is_set_out = not any(best.has("in prose") for one in others for t, best in one.profile.items() if t in required)
    return [one for one in members if one is not first] if is_set_out else members


def _pool_lone_regions(fitness: Fitness, families: dict[str, list[Region]]) -> None:
    """Records that each lie one level deeper, as behind unclosed tags, are alone in their families but alike."""
    alike: dict[tuple[object, ...], list[str]] = {}
    for family, (region, *others) in families.items():
        if not others and len(region.profile) > 1:
            holder = fitness.document.holder(fitness.document.line_at(region.start))
            alike.setdefault((holder.tag, holder.names, *region.profile), []).append(family)
    for first, *rest in alike.values():
        for family in rest if len(rest) > 1 else ():
            families[first] += families.pop(family)


def _is_under_main_heading(fitness: Fitness, members: list[Region]) -> bool:
    """A lone region that holds the page's main heading may be its subject, but it is not one more of a list."""
    first = fitness.document.line_at(members[0].start)
    lines = range(first, min(first + 8, fitness.document.line_at(members[0].end) + 1))
    return len(firm_of(members)) == 1 and any(fitness.document.holder(line).tag == "h1" for line in lines)


def _is_footer(fitness: Fitness, members: list[Region]) -> bool:
    first, *others = firm_of(members)
    return not others and "©" in fitness.document.text[first.start : first.end]


def _with_all_cards(fitness: Fitness, regions: list[Region]) -> list[Region]:
    """Add the cards that the search did not reach, because their row of a grid had the values of only one."""
    blocks = {region.block for region in regions}
    models = Counter((one.block.names, one.family) for one in firm_of(regions) if one.block and one.block.names)
    if not models:
        return regions
    (names, family), count = models.most_common(1)[0]
    model = next(one.block for one in regions if one.block and (one.block.names, one.family) == (names, family))
    others = [block for block in fitness.document.names[names] if block not in blocks] if count > 1 else []
    cards = [
        Region([(block.start, block.end)], profile, family, fitness.fit(profile), block, True)
        for block in others
        if block.tag_path() == model.tag_path()
        for profile in [profile_of(fitness.within(block.start, block.end))]
    ]
    starts = sorted(card.start for card in cards)
    around = {one for one in regions if bisect_left(starts, one.start) < bisect_left(starts, one.end)}
    has_inner = sorted(one.start for one in regions if one not in around)
    free = [card for card in cards if bisect_left(has_inner, card.start) == bisect_left(has_inner, card.end)]
    return [*(region for region in regions if region not in around), *free]


def _without_headings(fitness: Fitness, regions: list[Region]) -> list[Region]:
    """A date above a list of times is their heading, not one more record."""
    regions = sorted(regions, key=lambda region: region.start)
    firm = firm_of(regions)
    headings = {
        region
        for previous, (region, following) in zip([None, *firm], pairwise(firm), strict=False)
        if not region.profile.keys() & following.profile.keys()
        and not (
            previous
            and previous.family == region.family
            and previous.profile.keys() >= {*region.profile, *following.profile}
        )
        and not (previous and _closes_list(fitness, previous, region, following))
        and len({best.line for best in region.profile.values()}) == 1
        and (region.family != following.family or region.block is None or len(region.block.children) <= 1)
        and (len(region.profile) == 1 or any(target.required for target in region.profile))
        and all(map(fitness.heads_a_list, region.profile.values()))
    }
    return [region for region in regions if region not in headings]


def _closes_list(fitness: Fitness, previous: Region, region: Region, following: Region) -> bool:
    """The last date of a list is no heading for what comes after that list, such as opening hours."""
    around = fitness.document.owners[fitness.document.line_at(region.start)].lineage()
    shared = next(block for block in around if block.start <= previous.start or not block.parent)
    return previous.family == region.family != following.family and shared.end <= following.start


class _Traits:
    """What the members of a list are like."""

    def __init__(self, fitness: Fitness, members: list[Region]) -> None:
        firm = firm_of(members)
        sample = firm[:: 1 + len(firm) // _SAMPLE]
        leads = [
            max(region.profile.values(), key=lambda best: (best.target.required, -best.start)) for region in sample
        ]
        holders = [fitness.document.holder(lead.line) for lead in leads]
        self.count = len(firm)
        self.is_printed_section = fitness.document.is_paged and firm[0].is_marked_up
        """In print, no markup shows that the only item under a heading is like those under the others."""
        self.is_whole = all(fitness.has_required(region.profile) for region in sample)
        self.density = len(firm) / len(members)
        self.fit = median(region.fit for region in sample)
        self.size = median(len(region.profile) for region in sample)
        self.is_prominent = all(map(fitness.is_heading, leads))
        self.prose = mean(lead.has("in prose") for lead in leads)
        self.paths = {holder.tag_path() for holder in holders if holder.kind in (Kind.CELL, Kind.ITEM) or holder.names}

    def admits(self, other: "_Traits") -> bool:
        if other.paths and other.paths <= self.paths:
            return other.fit > 0.4 * self.fit or other.count > 2
        is_set_out = other.is_whole and other.density > 0.6 and not other.prose
        if is_set_out and self.count < 3 <= other.count and other.is_prominent:
            return True  # The past ones are listed more briefly than the next is announced.
        if other.prose > self.prose + 0.5 or other.fit < 0.55 * self.fit:
            return False
        if other.size >= 2.5:
            return other.count > 1 or other.fit > (0.6 if other.is_printed_section else 0.75) * self.fit
        if other.count == 1 and self.is_whole and not other.is_whole:
            return False
        if other.count == 1 and other.size > self.size and other.fit > self.fit and not other.prose:
            return True  # The next one is announced more fully than the past ones are listed.
        # One or two values are found anywhere, so only a list that is dense with them counts.
        return other.density > 0.6 and other.count >= (2 if other.size > 1.5 else 3)
