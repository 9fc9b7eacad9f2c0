"""What shows a list to stand beside the one thing that a page is about, as related items do."""

from collections import Counter
from collections.abc import Iterator
from itertools import islice, pairwise

from ontobase.document.model import Document, Trait
from ontobase.recognize.candidate import Candidate
from ontobase.recognize.clues import Clue, confidence
from ontobase.recognize.targets import Target, name_words
from ontobase.records.asides import heads_an_aside, is_nothing, look_of
from ontobase.records.fit import Fitness, Region, differences, is_code, outside_regions, profile_of
from ontobase.records.lists import mean, median
from ontobase.records.subject import Subject
from ontobase.values.model import Amount

_SAMPLE = 12
_FIRM = 2.0
_NAME_TRAITS = Trait.HEADING | Trait.LINK | Trait.BOLD


class SideList:
    """`main` is the list that fits best, `regions` the members of all lists, and `outside` the values in none."""

    def __init__(
        self, fitness: Fitness, subject: Subject, main: list[Region], regions: list[Region], outside: list[Candidate]
    ) -> None:
        self._fitness = fitness
        self._document = document = fitness.document
        self._subject = subject
        self._main = main
        self._regions = regions
        self._sample = sample = main[:_SAMPLE]
        self._outside = [one for one in outside if not document.owners[one.line].traits & Trait.METADATA]
        self._typical = {one for one in fitness.weights if 2 * sum(one in x.profile for x in sample) >= len(sample)}

    def clues(self) -> list[Clue]:
        line = self._subject.line
        # The cut that fits best may have made the subject's own values a member, but they do not look like the others'.
        items = self._items(self._main) if line is not None else self._main
        clues = [*self._record_above(), *(self._own_record(line, items) if line is not None else ())]
        if self._subject.is_declared:
            clues.append(("list: the page declares one item", 1))
        stated = {one.target for one in self._fitness.within(0, items[0].start) if one.has("label")} if items else ()
        # A listing too may stand under "Recommended", so that counts only beside other signs of one record.
        if items and (len(stated) > 1 or any(strength > 0.05 for _, strength in clues)):
            first = items[len(items) > 1 and self._holds_subject(items[0])]
            clues.append(("list: headed as related", is_headed_as_related(self._document, first, line)))
        if line is not None and self._fitness.has_title:
            clues.append(("list: members are bare names", mean(map(self._is_bare_name, self._sample))))
        return clues

    def _items(self, regions: list[Region]) -> list[Region]:
        """The regions but for those among the first that have no value written as another's is."""
        first = regions[:_SAMPLE]
        looks = {one: {self._look(best) for best in one.profile.values()} for one in first}
        looks |= {one: {self._look(best) for best in one.profile.values()} for one in self._sample}
        counts = Counter(look for own in looks.values() for look in own)
        alike = (one for one in first if any(counts[look] > 1 for look in looks[one]) and not self._is_subjects(one))
        return [*alike, *regions[_SAMPLE:]]

    def _holds_subject(self, region: Region) -> bool:
        return self._subject.line is not None and region.start <= self._document.starts[self._subject.line] < region.end

    def _is_subjects(self, region: Region) -> bool:
        """Whether the subject is the name of a region, whose values then follow it on lines of their own."""
        line, owners = self._subject.line, self._document.owners
        if line is None or not self._holds_subject(region) or not self._fitness.has_title:
            return False
        if region.end - region.start > 4 * median(one.end - one.start for one in self._sample) + 200:
            return True
        first = min((one for one in region.profile.values() if one.line > line), key=lambda one: one.line, default=None)
        if first is None or first.line - line > 4 or not first.has("fills its field", "label"):
            return False
        return not any(owner.traits & _NAME_TRAITS for owner in owners[line + 1 : first.line])

    def _look(self, value: Candidate) -> object:
        """A record in a single line looks the same in any markup."""
        beside = {one.target for one in self._fitness.within(*self._document.line_span(value.line))}
        is_inline = len(beside) > 1 and not value.has("label") and value.line != self._subject.line
        return value.target if is_inline else look_of(self._document, value)

    def _record_above(self) -> Iterator[Clue]:
        sample = self._sample
        profile = profile_of(one for one in self._outside if one.start < sample[0].start)
        listed = {target for one in sample for target, best in one.profile.items() if not best.has("in prose")}
        # Where the list sets its values out, one that an introduction mentions makes no record.
        if self._coverage({t for t, best in profile.items() if not (t in listed and best.is_in_passing)}) < 0.7:
            return
        is_richer = len(profile) > mean(len(one.profile) for one in sample) + 0.5
        if not is_richer and any(not differences(profile, one.profile) for one in sample[:2]):
            return  # It only announces the first of the list.
        firmness = mean(confidence(best.score) for best in profile.values())
        has_code = any(
            is_code(one) and one.is_supported and one.target not in self._typical for one in profile.values()
        )
        yield "list: a record above it", firmness * (1 if len(profile) > 2 or has_code else 0.15)
        yield "list: a richer record above it", firmness * is_richer * min(1, (len(profile) - 1) / 2)

    def _coverage(self, targets: set[Target]) -> float:
        """How much of what the members usually have is among some targets."""
        whole = self._fitness.completeness(self._typical)
        return self._fitness.completeness(targets & self._typical) / whole if whole else 0

    def _own_record(self, line: int, items: list[Region]) -> Iterator[Clue]:
        """A listing's heading has its list soon after it. A thing's name has its own values first, then much else."""
        document, start = self._document, self._document.starts[line]
        after = [one for one in items if one.end > start]
        list_start = self._list_start(start, after[0]) if after else len(document.text)
        share = sum(one.end - max(list_start, one.start) for one in after) / (len(document.text) - start)
        distance = min(1, max(0, list_start - start - 800) / 1200)
        before = self._fitness.within(document.starts[max(1, line - 2)], min(list_start, self._first_card(line)))
        own = self._subject.firmness**2 * self._own_values(outside_regions(before, self._other_items(start)))
        own *= 0.4 if document.owners[line].traits & Trait.LINK else 1  # It may be the site's logo.
        own *= not self._subject.names_many
        yield "list: the subject has values of its own", min(1, max(0.35, 1.3 - share / 0.6)) * own
        yield "list: small and far from the subject", max(0, 1 - share / 0.3) * distance
        yield "list: the page has more to say", self._more_to_say()

    def _other_items(self, start: int) -> list[Region]:
        """Of the other lists' members, those that are things, and not a price with its variants under it."""
        others = [one for one in self._regions if one.start > start and one.family != self._main[0].family]
        if others and self._document.is_paged and not self._has_name_line(others[0]):
            others = others[others[0].start - start < 200 :]  # In print all values look alike.
        looks = {self._look(best) for one in self._sample for best in one.profile.values()}
        return [
            one
            for one in self._items(others)
            if self._has_name_line(one) or not looks.isdisjoint(map(self._look, one.profile.values()))
        ]

    def _first_card(self, line: int) -> int:
        """Where the first of several headings that are links starts, after a line."""
        document, both = self._document, Trait.HEADING | Trait.LINK
        cards = [
            at
            for at, owner in enumerate(document.owners[line + 1 : line + 200], line + 1)
            if owner.traits & both == both
        ]
        paths = [document.holder(at).tag_path() for at in cards]
        return next(
            (document.starts[at] for at, path in zip(cards, paths, strict=True) if paths.count(path) > 2),
            len(document.text),
        )

    def _list_start(self, subject: int, first: Region) -> int:
        around = first.block.parent if first.block else None
        if around and around.start > subject and first.block and first.block.tag in ("tr", "li"):
            return around.start
        is_typical = self._document.is_paged and self._typical <= first.profile.keys()  # Print shows no markup.
        if (first.is_marked_up or is_typical) and first.start > subject:
            return first.start
        counts = Counter(self._look(best) for one in self._sample for best in one.profile.values())
        values = self._fitness.within(max(subject, first.start), first.end)
        return next((one.start for one in values if counts[self._look(one)] > 1), max(subject, first.start))

    def _own_values(self, firm: list[Candidate]) -> float:
        ends = {end for pair in pairwise(firm) if _is_range(*pair) for end in pair}
        own = {
            one.target
            for one in firm
            if one.target.frame.type != "title" and one.score > _FIRM and one not in ends and not is_nothing(one)
        }
        has_own_list = any(one.required and one.most != 1 for one in own - self._typical)
        if len(own) > 2 or has_own_list or (own and all(one.most != 1 for one in self._typical)):
            return 1
        # What the members lack, such as a programme's date, is stated for them.
        required = {one for one in self._fitness.weights if one.required and one.frame.type != "title"}
        return min(1, 1.5 * self._coverage(own)) ** 2 * (1 if own >= required else 0.5)

    def _more_to_say(self) -> float:
        """Labelled values that are stated once, outside the lists. A listing's filters give several, or none."""
        labelled: dict[Target, dict[object, Candidate]] = {}
        for one in self._outside:
            if one.score > _FIRM and one.target.most == 1 and one.clues.get("label", 0) > 0.9:
                labelled.setdefault(one.target, {})[one.value] = one
        stated = (one for own in labelled.values() if len(own) == 1 for one in own.values())
        once = sum(2 if is_code(one) else one.target.frame.type != "title" for one in stated)
        return min(1, max(0, once - 1) / max(1.5, len(self._typical) - 1))

    def _is_bare_name(self, region: Region) -> bool:
        """A film's cast is a list of people, who are no list of films by as many directors."""
        first, *others = region.profile.values()
        is_bare = not (others or first.is_supported or first.target.required) and first.target.frame.type == "person"
        return is_bare and not self._has_name_line(region)

    def _has_name_line(self, region: Region) -> bool:
        document = self._document
        lines = range(document.line_at(region.start), document.line_at(region.end - 1) + 1)[:8]
        values = (one for one in region.profile.values() if one.target.frame.type != "title")
        taken = {one.line for one in values if one.has("fills its field", "label")}
        return any(document.owners[line].traits & _NAME_TRAITS for line in lines if line not in taken)


def lines_before(document: Document, region: Region, count: int) -> list[int]:
    earlier = range(document.line_at(region.start) - 1, 0, -1)
    return list(islice((line for line in earlier if document.lines[line]), count))


def is_headed_as_related(document: Document, first: Region, subject: int | None) -> bool:
    """By the lines before a list's first member, or by the names that the page's code gives the list."""
    lines = [*lines_before(document, first, 4), document.line_at(first.start)]
    prominent = (one for one in lines if one == lines[0] or document.owners[one].traits & _NAME_TRAITS & ~Trait.LINK)
    around = islice((first.block or document.holder(lines[-1])).lineage(), 1, 6)
    named = [word for block in around for word in name_words(block.names) if len(word) > 5]
    headings = (
        document.lines[line] for line in prominent if line != subject and not document.owners[line].traits & Trait.LINK
    )
    return any(map(heads_an_aside, (*headings, *named)))


def _is_range(low: Candidate, high: Candidate) -> bool:
    """Such as a listing's price filter shows."""
    first, second = low.value, high.value
    if not isinstance(first, Amount) or not isinstance(second, Amount):
        return False
    return high.start - low.end < 6 and first.value < second.value
