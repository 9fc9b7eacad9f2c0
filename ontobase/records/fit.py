"""How well a stretch of text fits the counts of a class: does it look like one record?"""

from bisect import bisect_left, bisect_right
from collections.abc import Collection, Iterable
from dataclasses import dataclass
from datetime import date
from functools import lru_cache
from itertools import accumulate
from operator import attrgetter

from ontobase.document.menus import LEAST_MENU, links_around
from ontobase.document.model import Block, Document, Trait
from ontobase.recognize.candidate import Candidate
from ontobase.recognize.clues import confidence
from ontobase.recognize.targets import Target
from ontobase.values.model import PartialDate

Span = tuple[int, int]
Profile = dict[Target, Candidate]
"""The best candidate of each target in a stretch of text."""

OPTIONAL_GAIN = 0.5
OPTIONAL_WEIGHT = 0.25
_LONGEST_HEADING = 100
_START = attrgetter("start")
_DATES = (date, PartialDate)


@dataclass(slots=True, eq=False)
class Region:
    """The text of one record. It has several spans if it is a column, or a row that cells reach into."""

    spans: list[Span]
    profile: Profile
    family: str = ""
    """Equal for the regions of one list, and of lists that are built alike."""
    fit: float = 0.0
    block: Block | None = None
    is_marked_up: bool = False
    """Whether the source's markup sets it apart as an item, and not only its punctuation."""

    @property
    def list_key(self) -> object:
        """Equal for the regions of one list, and not for those of a like list beside it."""
        return self.family, self.block and self.block.parent

    @property
    def start(self) -> int:
        return self.spans[-1][0] if self.block else self.spans[0][0]

    @property
    def end(self) -> int:
        return self.spans[-1][1]


class Fitness:
    """Judges stretches of one document by its signals: the candidates that are firm before records are known."""

    def __init__(self, document: Document, candidates: Iterable[Candidate], has_title: bool) -> None:
        self.document = document
        self.has_title = has_title
        self.signals = [one for one in candidates if _is_signal(one) and not _is_menu_item(document, one)]
        # Beside `Maker`, the text under `Maker's warranty` is no second maker.
        exact = {one.target for one in self.signals if one.clues.get("label", 0) >= 1}
        self.signals = [one for one in self.signals if not (one.target in exact and _is_vaguely_labelled(one))]
        self._starts = [signal.start for signal in self.signals]
        self.by_target: dict[Target, list[Candidate]] = {}
        for signal in self.signals:
            self.by_target.setdefault(signal.target, []).append(signal)
        # A property that the document has nowhere cannot tell one segmentation from another.
        weights = {target: _weight(target) for target in self.by_target}
        self.weights = {target: weight / sum(weights.values()) for target, weight in weights.items()}

    def within(self, start: int, end: int) -> list[Candidate]:
        low = bisect_left(self._starts, start)
        return self.signals[low : bisect_left(self._starts, end, low)]

    def last_before(self, target: Target, offset: int) -> Candidate | None:
        own = self.by_target[target]
        index = bisect_left(own, offset, key=_START)
        return own[index - 1] if index else None

    def completeness(self, targets: Iterable[Target]) -> float:
        return sum(map(self.weights.__getitem__, targets))

    def has_required(self, profile: Profile) -> bool:
        """Whether it has all the required targets that the document has. Any region has a title."""
        required = [target for target in self.weights if _weight(target) == 1]
        return bool(required) and all(target in profile for target in required)

    def fit(self, profile: Profile, inherited: Collection[Target] = ()) -> float:
        """Fit is a sum of what is explained. A surplus value costs nothing, as records repeat dates and cite others."""
        present = profile.keys() | inherited if inherited else profile
        return gain(profile) * self.completeness(present) ** 2

    def with_rivals(self, signals: Iterable[Candidate]) -> set[Target]:
        """The single-valued targets that have two values here, as some must where there are two records."""
        first: Profile = {}
        rivalled = set()
        for signal in signals:
            target = signal.target
            seen = first.setdefault(target, signal)
            if seen is signal or target.most != 1 or target in rivalled:
                continue
            if disagree(seen, signal) or (self.has_title and self._in_like_blocks(seen, signal)):
                rivalled.add(target)
        return rivalled

    def _in_like_blocks(self, one: Candidate, other: Candidate) -> bool:
        mine, theirs = self.document.holder(one.line), self.document.holder(other.line)
        return one.line != other.line and (mine.tag, mine.names) == (theirs.tag, theirs.names)

    def stands_apart(self, region: Region) -> bool:
        """Items that agree on all their values are still several things, if they have titles to differ in."""
        return self.has_title and region.is_marked_up

    def is_heading(self, candidate: Candidate) -> bool:
        """Whether a value stands in a heading, a line in bold, or a table's row of one cell."""
        document = self.document
        text, cell = document.lines[candidate.line], document.cell(candidate.line)
        is_band = bool(cell and cell.columns > 1 and cell.first == cell.last and len(cell.table.rows[cell.row]) == 1)
        is_band = is_band or bool(cell and cell.is_header and cell.columns > 1)
        is_marked = bool(document.owners[candidate.line].traits & (Trait.HEADING | Trait.BOLD)) or text.endswith(":")
        return (is_marked and len(text) <= 2 * _LONGEST_HEADING) or (is_band and len(text) <= _LONGEST_HEADING // 2)

    def heads_a_list(self, candidate: Candidate) -> bool:
        """Whether a value may hold for what is under it."""
        return candidate.has("fills its field") or self.is_heading(candidate)


def outside_regions(candidates: Iterable[Candidate], regions: Iterable[Region]) -> list[Candidate]:
    spans = sorted(span for region in regions for span in region.spans)
    starts, ends = [start for start, _ in spans], list(accumulate((end for _, end in spans), max))
    return [one for one in candidates if not (at := bisect_right(starts, one.start)) or one.start >= ends[at - 1]]


def _is_signal(candidate: Candidate) -> bool:
    is_readable = candidate.recognized or not candidate.problem
    return candidate.score > 0 and is_readable and ("in margin" not in candidate.clues or "label" in candidate.clues)


def _is_vaguely_labelled(value: Candidate) -> bool:
    return not value.recognized and value.target.most == 1 and 0 < value.clues.get("label", 0) < 0.79


def _is_menu_item(document: Document, value: Candidate) -> bool:
    """A row of links to each make or price range is no list of records, though one to each date may be."""
    frame, text = value.target.frame, document.lines[value.line]
    if not (document.owners[value.line].traits & Trait.LINK and (frame.lexicon or frame.type == "money")):
        return False
    is_all = len(text) - (value.end - value.start) < (12 if frame.type == "money" else 3)
    return is_all and links_around(document, value.line, value.start, value.end) >= LEAST_MENU


def _weight(target: Target) -> float:
    """Any region has a title, whether or not a label shows it, so a title says next to nothing."""
    return 0.01 if target.frame.type == "title" else 1 if target.required else OPTIONAL_WEIGHT


def profile_of(signals: Iterable[Candidate]) -> Profile:
    profile: Profile = {}
    for signal in signals:
        best = profile.get(signal.target)
        if best is None or signal.score > best.score:
            profile[signal.target] = signal
    return profile


def gain(profile: Profile) -> float:
    return sum(
        [confidence(best.score) * (1 if _weight(target) == 1 else OPTIONAL_GAIN) for target, best in profile.items()]
    )


def disagree(one: Candidate, other: Candidate) -> bool:
    """Whether two candidates of a single-valued target cannot be the same value, written twice."""
    first, second = one.value, other.value
    if first == second and (first is not None or one.problem != other.problem):
        return False
    if isinstance(first, _DATES) and isinstance(second, _DATES):
        parts = ((first.year, second.year), (first.month, second.month), (first.day, second.day))
        return any(mine and theirs and mine != theirs for mine, theirs in parts)
    if isinstance(first, str) and isinstance(second, str) and not (first[-1:].isdigit() and second[-1:].isdigit()):
        shorter, longer = sorted((_words(first), _words(second)), key=len)
        return not (set(shorter) <= set(longer) or (one.target.frame.type == "person" and shorter[-1:] == longer[-1:]))
    return True


@lru_cache(maxsize=1024)
def _words(text: str) -> list[str]:
    return text.lower().replace(",", " ").split()


def differences(one: Profile, other: Profile) -> list[Target]:
    """The single-valued targets on which two stretches disagree. None do if they share a code, such as a serial."""
    different = []
    for target, best in one.items():
        if target.most == 1 and target in other:
            if disagree(best, other[target]):
                different.append(target)
            elif target.required and is_code(best):
                return []
    return different


def is_code(candidate: Candidate) -> bool:
    frame, text = candidate.target.frame, str(candidate.value)
    return frame.type == "text" and not frame.lexicon and " " not in text and sum(map(str.isdigit, text)) > 3
