"""What shows a list to stand beside the one thing that a page is about, as related items do."""

from collections import Counter
from collections.abc import Iterator
from functools import partial
from itertools import islice, pairwise

from ontobase.document.model import Document, Trait
from ontobase.document.units import steady_names
from ontobase.recognize.candidate import Candidate
from ontobase.recognize.clues import Clue, confidence
from ontobase.recognize.targets import Target, name_words
from ontobase.recognize.vocabulary import words_of
from ontobase.records.fit import Fitness, Region, differences, is_code, outside_regions, profile_of
from ontobase.records.lists import mean
from ontobase.records.subject import Subject
from ontobase.values.model import Amount
from ontobase.values.words import words

_SAMPLE = 12
_FIRM = 2.0
_NOT_CONTENT = Trait.NAVIGATION | Trait.METADATA
_PROMINENT = Trait.HEADING | Trait.LINK | Trait.BOLD


def _look(document: Document, value: Candidate) -> object:
    holder = document.holder(value.line)
    return value.target, holder.tag_path(), steady_names(holder.names), value.has("label")


def side_regions(document: Document, subject: Subject, regions: list[Region]) -> list[Region]:
    """The regions that are surely items of lists, and not the parts that the page's own record falls into."""
    if subject.line is None:
        return regions
    start = document.starts[subject.line]
    others = [one for one in dict.fromkeys(regions) if not one.start <= start < one.end]
    looks = {
        one: {_look(document, best) for best in one.profile.values() if not best.has("in prose")} for one in others
    }
    counts = Counter(look for own in looks.values() for look in own)
    return [
        one
        for one, own in looks.items()
        if own and 2 * sum(counts[look] > (1 if one.is_marked_up else 2) for look in own) >= len(own)
    ]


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
        clues = [*self._record_above(), *(self._of_subject(line) if line is not None else ())]
        if self._subject.is_declared:
            clues.append(("list: the page declares one item", 1))
        # Any page may have a list under "More". It stands beside a record only if there are signs of one.
        return [
            *clues,
            ("list: headed as related", any(strength > 0.1 for _, strength in clues) and self._is_related()),
            ("list: it can be sorted or paged", self._has_controls()),
        ]

    def _record_above(self) -> Iterator[Clue]:
        fitness, sample = self._fitness, self._sample
        profile = profile_of(one for one in self._outside if one.start < sample[0].start)
        if fitness.completeness(profile.keys() & self._typical) < max(1e-9, 0.7 * fitness.completeness(self._typical)):
            return
        is_richer = len(profile) > mean(len(one.profile) for one in sample) + 0.5
        if not is_richer and any(not differences(profile, one.profile) for one in sample[:2]):
            return  # It only announces the first of the list.
        firmness = mean(confidence(best.score) for best in profile.values())
        yield "list: a record above it", firmness * (1 if len(profile) > 2 else 0.15)
        yield "list: a richer record above it", firmness * is_richer * min(1, (len(profile) - 1) / 2)
        yield "list: an enumeration beside a record", sample[0].family.startswith("line") and len(profile) > 2

    def _of_subject(self, line: int) -> Iterator[Clue]:
        """A listing's heading has its list soon after it. A thing's name has its own values first, then much else."""
        document, start = self._document, self._document.starts[line]
        look = partial(_look, document)
        looks = Counter(one for region in self._sample for one in set(map(look, region.profile.values())))
        # The cut that fits best may have made the subject's own values a member, but they do not look like the others'.
        after = [one for one in self._main if one.end > start]
        alike = [
            one for one in after if one not in self._sample or any(looks[look(x)] > 1 for x in one.profile.values())
        ]
        list_start = max(start, alike[0].start) if alike else len(document.text)
        if alike and not alike[0].is_marked_up:
            list_start = min(
                x.start for x in alike[0].profile.values() if looks[look(x)] != 1 or alike[0] not in self._sample
            )
        share = sum(region.end - max(list_start, region.start) for region in alike) / (len(document.text) - start)
        distance = min(1, max(0, list_start - start - 800) / 1200)
        others = [one for one in self._regions if one.start > start and one.family != self._main[0].family]
        own = self._own_values(outside_regions(self._fitness.within(start, list_start), others))
        yield "list: the subject has values of its own", min(1, max(0, 1.3 - share / 0.6)) * own
        yield "list: small and far from the subject", max(0, 1 - share / 0.3) * distance
        yield "list: the page has more to say", self._more_to_say()
        yield "list: the subject is none of them", self._subject_differs(line)
        if self._fitness.has_title:
            name = f"\n{document.lines[line]}\n"
            repeats = all(name in f"\n{document.text[one.start : one.end]}\n" for one in self._sample)
            yield "list: members repeat the subject", repeats and len(name) > 12
            yield "list: members have no names", (1 - mean(map(self._is_named, self._sample))) * (1 - min(1, share))

    def _own_values(self, firm: list[Candidate]) -> float:
        ends = {end for pair in pairwise(firm) if _is_range(*pair) for end in pair}
        own = {one.target for one in firm if one.target.frame.type != "title" and one.score > _FIRM and one not in ends}
        if len(own) < 3 and own.isdisjoint(self._typical) and any(one.most == 1 for one in self._typical):
            return 0  # What the members lack, such as a programme's date, is stated for them.
        required = {one for one in self._fitness.weights if one.required and one.frame.type != "title"}
        return 1 if own >= required or len(own) > 2 else 0.5

    def _more_to_say(self) -> float:
        """Labelled values that are stated once, outside the lists. A listing's filters give several, or none."""
        labelled: dict[Target, dict[object, Candidate]] = {}
        for one in self._outside:
            if one.score > _FIRM and one.target.most == 1 and one.clues.get("label", 0) > 0.9:
                labelled.setdefault(one.target, {})[one.value] = one
        stated = (one for own in labelled.values() if len(own) == 1 for one in own.values())
        once = sum(2 if is_code(one) else one.target.frame.type != "title" for one in stated)
        return min(1, max(0, once - 0.5) / max(1.5, len(self._typical) - 0.5))

    def _subject_differs(self, line: int) -> float:
        """A heading that holds values of its own names what the members share, unless it names another thing."""
        own = profile_of(one for one in self._fitness.within(*self._document.line_span(line)) if one.recognized)
        return mean(bool(differences(own, one.profile)) for one in self._sample) if len(own) > 1 else 0

    def _is_named(self, region: Region) -> bool:
        document = self._document
        lines = range(document.line_at(region.start), document.line_at(region.end - 1) + 1)
        valued = {
            best.line
            for best in region.profile.values()
            if best.has("fills its field", "label") and best.target.frame.type != "title"
        }
        return any(
            document.owners[line].traits & _PROMINENT and len(document.lines[line]) > 3 and line not in valued
            for line in lines[:8]
        )

    def _lines_before(self, region: Region, count: int) -> list[int]:
        document = self._document
        earlier = range(document.line_at(region.start) - 1, 0, -1)
        return list(islice((line for line in earlier if document.lines[line]), count))

    def _is_related(self) -> bool:
        return any(self._is_headed_as_related(one) for one in self._main[:2])

    def _is_headed_as_related(self, first: Region) -> bool:
        document = self._document
        lines = [
            line
            for line in self._lines_before(first, 4)
            if line != self._subject.line and len(document.lines[line]) < 70
        ]
        prominent = [
            line for line in lines if line == lines[0] or document.owners[line].traits & (Trait.HEADING | Trait.BOLD)
        ]
        said = [word for line in prominent for word in words_of(document.lines[line])]
        around = islice((first.block or document.holder(document.line_at(first.start))).lineage(), 1, 6)
        named = [word for block in around for word in name_words(block.names) if len(word) > 5]
        return not words("side list headings").isdisjoint((*said, *named))

    def _has_controls(self) -> bool:
        document = self._document
        last = document.line_at(self._main[-1].end - 1)
        lines = [*self._lines_before(self._main[0], 10), *range(last + 1, min(last + 4, len(document.lines)))]
        text = " ".join(
            word for line in lines if len(document.lines[line]) < 100 for word in words_of(document.lines[line])
        )
        return any(f" {phrase} " in f" {text} " for phrase in words("list controls"))


def _is_range(low: Candidate, high: Candidate) -> bool:
    """Such as a listing's price filter shows."""
    first, second = low.value, high.value
    are_amounts = isinstance(first, Amount) and isinstance(second, Amount)
    return are_amounts and high.start - low.end < 6 and first.value < second.value  # type: ignore[union-attr]
