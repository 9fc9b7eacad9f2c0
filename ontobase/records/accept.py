"""Whether the values of a region make a record, or are chance matches."""

from bisect import bisect_left
from collections import Counter
from functools import cached_property
from math import log10

from ontobase.document.model import Trait
from ontobase.ontology.frames import bundled_frame_names
from ontobase.recognize.candidate import Candidate
from ontobase.recognize.clues import Clue, confidence, score
from ontobase.recognize.recognizer import Recognition
from ontobase.recognize.targets import Target
from ontobase.records.assign import Assignment
from ontobase.records.fit import Fitness, Region

_NEARBY = 500
_SAMPLE = 8
_NAMED = 1.3
_RICH = 4


class Acceptance:
    def __init__(self, recognition: Recognition) -> None:
        self._document = recognition.reader.document
        self._targets = recognition.reader.finder.targets
        self._weights = recognition.reader.finder.weights
        self._needs_keyword = recognition.reader.finder.needs_topic
        self._keyword_starts = recognition.mentions

    def list_clues(self, assignments: list[Assignment]) -> list[Clue]:
        """A list holds records if its better members do. Any archive is a list of dates."""
        sample = [one for one in assignments[:: 1 + len(assignments) // _SAMPLE] if one.chosen or one.lost]
        ranked = [[*self._clues(one, 1, in_list=True), ("record: in a list", 1.0)] for one in sample]
        ranked.sort(key=lambda clues: score(clues, self._weights))
        return ranked[len(ranked) * 2 // 3] if ranked else []

    def record_clues(self, assignment: Assignment) -> list[Clue]:
        """A longer text has more chance matches, so it must show more."""
        return self._clues(assignment, max(1, log10(max(1, len(self._document.text)) / 30)))

    def story_clues(self, assignment: Assignment, start: int, end: int) -> list[Clue]:
        """Of one article or advert on a page. A keyword in another's headline does not speak for it."""
        clues = [one for one in self._clues(assignment, max(1, log10((end - start) / 30))) if "keyword" not in one[0]]
        has_keyword = bisect_left(self._keyword_starts, start) < bisect_left(self._keyword_starts, end)
        clues += [("record: no class keyword", 1.0)] * (self._needs_keyword and not has_keyword)
        return [*clues, ("record: among the news", 1.0)]

    def _clues(self, assignment: Assignment, needed: float, in_list: bool = False) -> list[Clue]:
        best = list(_best_values(assignment).values())
        if not best:
            return [("record", 1)]
        shown = sum(
            max(0.4, confidence(one.score)) * (_telling(one) if len(self._targets) > 1 else _NAMED) for one in best
        )
        named = sum(_telling(one) == _NAMED for one in best) / len(best)
        # A card shows a thing's name and a few facts, and leaves its long lists to the thing's own page.
        is_card = in_list and self._keyword_starts and self._is_announced
        required = [one for one in self._targets if one.required and not (is_card and one.most != 1)]
        held = sum(0.5 if one.has("unrecognized") else 1 for one in best if one.target in required)
        missing = 1 - held / len(required) if required else 0
        clues = [
            ("record", 1.0),
            ("record: values", min(1.25, shown / min(needed, 0.7 * len(self._targets)))),
            ("record: values are scattered", _share_alone(best)),
            ("record: required values missing", missing * (1 - 0.6 * named))
            if missing
            else ("record: complete", 1 if required else 0.3),
        ]
        if self._needs_keyword and not self._has_keyword_near(best):
            clues.append(("record: no class keyword", 1 - named))
        return clues

    def _has_keyword_near(self, values: list[Candidate]) -> bool:
        starts = self._keyword_starts
        is_near = (bisect_left(starts, one.start - _NEARBY) < bisect_left(starts, one.end + _NEARBY) for one in values)
        return self._is_announced or any(is_near)

    @cached_property
    def _is_announced(self) -> bool:
        """Whether a keyword is in the document's title or in a heading, and so speaks for all of it."""
        owners, line_at = self._document.owners, self._document.line_at
        return any(owners[line_at(start)].traits & (Trait.HEADING | Trait.METADATA) for start in self._keyword_starts)


def _share_alone(values: list[Candidate]) -> float:
    """The share of values that stand far from the others, the required ones counting most."""
    placed = [one for one in values if one.rule != "title" and not one.has("label", "inherited", "embedded")]
    alone = [
        one for one in placed if all(abs(one.start - other.start) > _NEARBY for other in values if other is not one)
    ]
    return min(1, sum(2 if one.target.required else 1 for one in alone) / len(values)) if len(values) > 1 else 0


def _best_values(assignment: Assignment) -> dict[Target, Candidate]:
    """The firmest candidate of each target. A value that could not be read still shows that there is a record."""
    best = {one.target: one for one, _ in assignment.lost if one.value is None}
    for target, own in assignment.chosen.items():
        best[target] = own[0] if len(own) == 1 else max(own, key=lambda one: one.score)
    return best


def _telling(candidate: Candidate) -> float:
    """How much a value says about its text. Any page has a first line, and most have a date, a name or a sum."""
    if max(candidate.clues.get("label", 0), candidate.clues.get("keyword", 0)) > 0.65 or candidate.has(
        "embedded", "agrees with embedded data"
    ):
        return _NAMED if not candidate.has("unrecognized") else 0.8
    if candidate.rule == "title":
        return 0.3
    is_own = candidate.target.frame.type == "text" and candidate.rule not in bundled_frame_names()
    return 1.0 if (is_own and candidate.recognized) or candidate.has("context") else 0.5


def _is_stated(value: Candidate) -> bool:
    """Whether it shows by itself, and not only by its place in a record."""
    return value.rule not in ("title", "kind", "slot", "link") and not value.has("inherited")


class Usual:
    """What the members of a list usually have, to tell a record with a gap from a note, a header or an advert."""

    def __init__(self, assignments: list[Assignment], fitness: Fitness) -> None:
        self._is_heading = fitness.is_heading
        best = [_best_values(one) for one in assignments[:: 1 + len(assignments) // 100]]
        held = Counter(target for values in best for target in values)
        known = Counter(target for values in best for target, one in values.items() if one.recognized)
        self._targets = [target for target, count in held.items() if 4 * count >= len(best)]
        self._recognized = {target for target in self._targets if 4 * known[target] > held[target]}
        self._required = [target for target in self._targets if target.required]
        sizes = sorted(sum(map(_is_stated, values.values())) for values in best)
        self._size = sizes[len(sizes) * 2 // 3] if sizes else 0

    def admits(self, assignment: Assignment, region: Region) -> bool:
        best = _best_values(assignment)
        own = [one for one in best.values() if not one.has("inherited")]
        if all(one.target.frame.type == "title" for one in own) and (len(self._targets) > 1 or not region.profile):
            # Only its likeness to its neighbours speaks for it.
            is_labelled = any(one.has("label") and not self._is_heading(one) for one in own)
            return is_labelled or any(one.has("matched slot") and one.score > 2.5 for one in own)
        if not own or not region.profile:
            return False
        if (
            len(region.profile) == 1
            and not (region.block and region.is_marked_up)
            and self._size >= _RICH
            and not any(one.has("heading", "bold", "link") for one in own)
        ):
            return False  # Beside such records, a sentence with one value is a greeting or a fee.
        # A text that no pattern knew counts only beside the record's other required values.
        is_whole = all(target in best for target in self._required)
        sure = {
            target
            for target, one in best.items()
            if one.score > 0 and (one.recognized or target not in self._recognized or (is_whole and len(own) > 1))
        }
        if not self._required:
            return region.fit > 0 or 2 * len(sure) >= len(self._targets)
        extra = sum(not one.target.required and one.target in sure for one in own)
        present = sum(target in sure for target in self._required)
        if present == 0 and extra < 2:
            return False
        return present + 0.5 * extra >= 0.5 * len(self._required) and (region.fit > 0 or len(own) > 1)
