"""One record or many: whether a document is its lists, or one thing with lists beside it."""

from dataclasses import dataclass, field
from itertools import pairwise
from math import log2

from ontobase.ontology.model import RecordMode
from ontobase.recognize.candidate import Candidate
from ontobase.recognize.clues import Clue, Weights, score
from ontobase.recognize.targets import Target
from ontobase.records.fit import Fitness, Profile, Region, differences, gain, outside_regions, profile_of
from ontobase.records.lists import firm_of, kept_lists, mean
from ontobase.records.side_lists import SideList, is_headed_as_related
from ontobase.records.stretches import Plan
from ontobase.records.subject import Subject

_SAMPLE = 12
_CLOSE = 0.3
_RICH = 4
_CLEAR_SUBJECT = -1.6


@dataclass
class Segmentation:
    """The lists of a document, each as its regions; or none, where the whole document may be one record."""

    lists: list[list[Region]] = field(default_factory=list)
    side_regions: list[Region] = field(default_factory=list)
    """Lists beside the document's one record, such as related items."""
    clues: list[Clue] = field(default_factory=list)
    """For and against lists."""
    passed_over: list[list[Region]] = field(default_factory=list)
    """The lists that lost to one record."""
    score: float = 0.0
    """Of its clues."""

    is_by_names: bool = False
    """Whether its one list was found by the look of its members' names, and not by their values."""

    @property
    def is_close(self) -> bool:
        return bool(self.clues) and abs(self.score) < _CLOSE


def decide(fitness: Fitness, plan: Plan, mode: RecordMode, about: Subject, weights: Weights) -> Segmentation:
    lists = kept_lists(fitness, plan)
    if not lists:
        return Segmentation()
    regions = sorted((region for members in lists for region in members), key=lambda region: region.start)
    if mode == "many":
        return Segmentation(lists)
    outside = outside_regions(fitness.signals, regions)
    subject = SideList(fitness, about, firm_of(lists[0]), firm_of(regions), outside).clues()
    clues = [*_list_clues(fitness, lists[0], regions, outside), *subject]
    if score(subject, weights) > _CLEAR_SUBJECT:
        clues.append(("list: whole records differ in everything", _have_nothing_in_common(firm_of(regions)[:_SAMPLE])))
    total = score(clues, weights) if mode == "auto" else 0.0
    if total > 0:
        # A listing has its asides too.
        others = (
            one
            for one in lists[1:]
            if not (fitness.has_title and is_headed_as_related(fitness.document, firm_of(one)[0], about.line))
        )
        return Segmentation([lists[0], *others], [], clues, score=total)
    # Where a page has a subject, its values are told from the others' one by one.
    beside = regions if about.line is None and score(subject, weights) < _CLEAR_SUBJECT else []
    return Segmentation([], beside, clues if mode == "auto" else [], lists, total)


def _list_clues(fitness: Fitness, main: list[Region], regions: list[Region], outside: list[Candidate]) -> list[Clue]:
    firm = firm_of(regions)
    sample = firm[:_SAMPLE]
    pairs = [
        (one.profile, other.profile, _least_difference(fitness, one, other, sample)) for one, other in pairwise(sample)
    ]
    differing = [share for one, other, least in pairs if (share := max(least, _disagreement(fitness, one, other)))]
    relabelled = [_is_relabelled(one, other) for one, other, _ in pairs]
    # In a list each member has most of what any has. The parts of one record each have a little of it.
    everything = profile_of(best for region in sample for best in region.profile.values())
    shared = {best.target for best in outside}
    shares = sorted(_share(region.profile, everything, shared) for region in sample)
    prose = [best.has("in prose") for region in sample for best in region.profile.values()]
    count = 1 + len(differing) * len(firm) / len(sample)
    return [
        ("list", 1),
        ("list: markup repeats", mean(region.is_marked_up for region in main)),
        ("list: members look alike", mean(_likeness(one, other) for one, other in pairwise(sample))),
        ("list: a label comes again", mean(relabelled)),
        ("list: length", min(3, log2(count) - 1) if differing else -3),
        ("list: members differ", mean(differing) if differing else 0),
        ("list: members are partial", max(0, 0.85 - shares[(len(shares) - 1) // 2])),
        ("list: members are prose", mean(prose)),
        ("list: the first says far more than the rest", len(sample) > 2 and _dwarfs(*sample)),
    ]


def _dwarfs(first: Region, *others: Region) -> bool:
    """A tour's own facts are followed by its days, each with an hour and a fee."""
    return len(first.profile) > _RICH and all(2 * len(one.profile) < len(first.profile) for one in others)


def _have_nothing_in_common(regions: list[Region]) -> bool:
    """Two stretches that each state four things, and all otherwise, are two records, except beside a subject."""
    rich = [one.profile for one in regions if len(one.profile) >= _RICH]
    return any(
        len(common := _common_singles(one, other)) >= _RICH - 1 and len(differences(one, other)) == len(common)
        for one, other in pairwise(rich)
    )


def _common_singles(one: Profile, other: Profile) -> list[Target]:
    return [target for target in one if target in other and target.most == 1]


def _is_relabelled(one: Profile, other: Profile) -> bool:
    """Whether the same labels give other values. A header and its body share labels too, but agree on some."""
    common = _common_singles(one, other)
    is_labelled = all(one[target].has("label") and other[target].has("label") for target in common)
    return bool(common) and is_labelled and len(differences(one, other)) == len(common)


def _least_difference(fitness: Fitness, one: Region, other: Region, sample: list[Region]) -> float:
    """Items that share no value to differ in are still two, if they have titles, or a third has what both have."""
    held = {*one.profile, *other.profile}
    have_gaps = len(held) == len(one.profile) + len(other.profile) and any(
        held <= third.profile.keys() for third in sample
    )
    return 0.6 * (fitness.stands_apart(other) or (have_gaps and other.is_marked_up))


def _likeness(one: Region, other: Region) -> float:
    """Neighbours in a list start with the same property, written the same way, and are of about one size."""
    mine, theirs = (min(region.profile.values(), key=lambda best: best.start) for region in (one, other))
    shared = [target for target in one.profile if target in other.profile]
    alike = [one.profile[target].has("label") == other.profile[target].has("label") for target in shared]
    small, large = sorted(sum(end - start for start, end in region.spans) for region in (one, other))
    starts_alike = mine.target is theirs.target or (one.is_marked_up and one.family == other.family)
    return mean(alike or [0]) * (1 if starts_alike else 0.5) * min(1, 4 * (small + 40) / (large + 40))


def _disagreement(fitness: Fitness, one: Profile, other: Profile) -> float:
    """How much of what two neighbours both have is different. Agreement on a make alone says little."""
    common = _common_singles(one, other)
    different = differences(one, other)
    if not different:
        return 0.0
    by_weight = fitness.completeness(different) / fitness.completeness(common)
    return max(by_weight, len(different) / len(common)) * (1 if len(common) > 1 else 0.6) + 0.4 * (len(different) > 2)


def _share(profile: Profile, everything: Profile, shared: set[Target]) -> float:
    comparable = {target: best for target, best in everything.items() if target in profile or target not in shared}
    return min(1, gain({target: comparable[target] for target in profile}) / gain(comparable))
