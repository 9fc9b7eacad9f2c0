"""Keywords: which target a label names, and which value a keyword in running text belongs to."""

import re
from bisect import bisect_left
from collections.abc import Iterable, Sequence
from enum import Enum, auto
from functools import cache
from typing import NamedTuple

from ontobase.ontology.model import Entry
from ontobase.recognize.candidate import Candidate
from ontobase.recognize.targets import Target
from ontobase.recognize.vocabulary import words_of
from ontobase.values.words import words


class Sense(Enum):
    KEYWORD = auto()
    HINT = auto()
    UNLESS = auto()
    ENTRY = auto()
    TOPIC = auto()
    """A keyword of the class itself."""


class Meaning(NamedTuple):
    """What a phrase is to a target."""

    target: Target
    sense: Sense
    entry: Entry | None = None


Occurrence = tuple[int, int, list[Meaning]]
"""The start, end and meanings of a phrase in a line."""


class Word(NamedTuple):
    """A keyword, hint or `unless` word, at its offsets in a line."""

    start: int
    end: int
    target: Target
    sense: Sense


class Label(NamedTuple):
    text: str
    named: dict[Target, float]
    """The targets that it names best, and how well."""
    barred: frozenset[Target]
    """The targets that have an `unless` word in it."""
    is_pure: bool
    """Whether it is nothing but keywords."""
    mentioned: tuple[Target, ...] = ()
    """All the targets that have a word in it."""


_OF_PROPERTIES = (Sense.KEYWORD, Sense.HINT, Sense.UNLESS)
_HINT_STRENGTHS = (0.6, 0.85)
"""Of a label with one hint, and with several."""
_SENTENCE_END = re.compile(r"([^\W\d_]*)[.!?]+[\"'”’)]* +(?=[\"'“‘(]*[^\Wa-z])")
_BREAKS = re.compile(r"[;|•·]|\s[-–—]\s|[,()]")
_ABBREVIATED = re.compile(r"\b[^\W\d]{1,4}\. #?\d$")
"""In `Ep. 21` the stop ends no sentence."""
_FARTHEST = 200


@cache
def _small_words() -> frozenset[str]:
    return words("prepositions") | words("articles") | words("conjunctions") | {"s"}


def longest_words(occurrences: Iterable[Occurrence]) -> list[Word]:
    """The keywords among occurrences, without those inside a longer one: `new price` is not `price`."""
    found: list[Word] = []
    covered = (0, 0)
    for start, end, meanings in occurrences:
        if end > covered[1] or (start, end) == covered:
            own = [Word(start, end, target, sense) for target, sense, _ in meanings if sense in _OF_PROPERTIES]
            if own:
                found += own
                covered = (start, end)
    return found


def read_label(text: str, occurrences: list[Occurrence]) -> Label:
    """A target is named the better, the more of the label's words are its own."""
    found = longest_words(occurrences)
    small = _small_words()
    # A unit in brackets is no part of the name.
    total = sum(word not in small for word in words_of(re.sub(r"\(.{1,8}\)", "", text)))
    # A small word counts where it is the keyword, or "By Ann" would be nothing but a label.
    total = max(1, total + len({word.start for word in found if text[word.start : word.end].lower() in small}))
    barred = frozenset(word.target for word in found if word.sense is Sense.UNLESS)
    spans: dict[Target, dict[tuple[int, int], int]] = {}
    for word in found:
        if word.target not in barred:
            size = max(1, sum(part not in small for part in words_of(text[word.start : word.end])))
            spans.setdefault(word.target, {})[word.start, word.end] = size
    keyed = {word.target for word in found if word.sense is Sense.KEYWORD}
    strengths = {
        target: (0.5 + 0.5 * min(1, sum(own.values()) / total))
        * (1 if target in keyed else _HINT_STRENGTHS[len(own) > 1])
        for target, own in spans.items()
    }
    best = max(strengths.values(), default=0)
    explained = sum({span: size for own in spans.values() for span, size in own.items()}.values())
    named = {target: strength for target, strength in strengths.items() if strength > best - 0.01}
    return Label(text, named, barred, explained >= total or (bool(barred) and total <= 2), tuple(strengths))


def sentence_starts(line: str) -> list[int]:
    """Where the second and later sentences of a line start."""
    abbreviations = words("abbreviations")
    return [
        end.end() for end in _SENTENCE_END.finditer(line) if len(end[1]) != 1 and end[1].lower() not in abbreviations
    ]


def bind_words(line: str, offset: int, found: Sequence[Word], candidates: Sequence[Candidate]) -> None:
    """Give each keyword to the nearest value of its target in its sentence, as a clue as strong as it is near."""
    by_target: dict[Target, list[Candidate]] = {}
    for candidate in candidates:
        by_target.setdefault(candidate.target, []).append(candidate)
    best: dict[tuple[Candidate, Sense], float] = {}
    prefixed: set[int] = set()
    starts = {target: [one.start - offset for one in own] for target, own in by_target.items()}
    for word in found:
        own = by_target.get(word.target)
        if not own:
            continue
        index = bisect_left(starts[word.target], word.start)
        for candidate, closeness in _neighbours(line, offset, word, own[max(0, index - 1) : index + 1], prefixed):
            if word.sense is Sense.UNLESS and candidate.start - offset < word.start and closeness < 0.6:
                continue  # A word further on has a value of its own, or none.
            best[candidate, word.sense] = max(closeness, best.get((candidate, word.sense), 0))
            if word.sense is Sense.HINT and _is_caption(line, word, candidate.start - offset, candidate.end - offset):
                best.setdefault((candidate, Sense.KEYWORD), _HINT_STRENGTHS[0])
    claims = {(one.target, one.start): near for (one, sense), near in best.items() if sense is Sense.KEYWORD}
    for (candidate, sense), closeness in best.items():
        if sense is Sense.KEYWORD:
            candidate.add("keyword", closeness)
        elif sense is Sense.UNLESS:
            # The nearer of two words says more: "asking $500, retail $900".
            candidate.add("unless", closeness**2 * (0.4 if best.get((candidate, Sense.KEYWORD), 0) > closeness else 1))
        elif closeness > 0.6 and (candidate, Sense.KEYWORD) not in best:
            candidate.add("hint", closeness)
    for candidate in candidates if claims else ():
        theirs = max([claims.get((rival, candidate.start), 0) for rival in candidate.target.rivals], default=0)
        if theirs > claims.get((candidate.target, candidate.start), 0):
            candidate.add("rival keyword", theirs)


def _is_caption(line: str, word: Word, start: int, end: int) -> bool:
    """In a line such as "Time 30 min", the first word is a label that lacks its colon."""
    return word.start == 0 and end == len(line) and line[word.end : start] in (" ", " #", " # ", ". ")


def _neighbours(
    line: str, offset: int, word: Word, near: list[Candidate], prefixed: set[int]
) -> list[tuple[Candidate, float]]:
    """The values on either side of a word, each with its closeness. The word belongs mostly to the closer."""
    left = right = None
    for candidate in near:
        start, end = candidate.start - offset, candidate.end - offset
        if start < word.end and word.start < end:
            # A word may be part of its value, as in "45 miles" or "Room 12", but it cannot vouch for itself.
            return [(candidate, 1.0)] if end - start > word.end - word.start and not _points_forward(line, word) else []
        if line[end : word.start] == " (" and line.startswith(")", word.end):
            return [(candidate, 1.0)]  # "Jo Doe (Author), Al Roe" says nothing of Al.
        if end <= word.start and not _points_forward(line, word) and not _opens_phrase(line, candidate, end, word):
            # In "Beds 2 Baths 1" the 2 is spoken for.
            left = candidate, _closeness(line, end, word.start, forward=False) * (0.3 if start in prefixed else 1)
        elif start >= word.end:
            # In "3 double bedrooms and 2 baths" the conjunction opens the next count.
            is_next = word.target.frame.type in ("integer", "number") and line[word.end : start].strip() in words(
                "conjunctions"
            )
            right = candidate, _closeness(line, word.end, start, forward=True) * (0.3 if is_next else 1)
    # Between two sums, as in "Fee $5 Asking $40", a capital shows that the word opens a phrase.
    opens = word.target.frame.type == "money" and line[word.start : word.end].istitle()
    sides = sorted(filter(None, (right, left) if opens else (left, right)), key=lambda side: -side[1])
    if right and sides[0] is right and right[1] > 0.8:
        prefixed.add(right[0].start - offset)
    return [(one, closeness * share) for (one, closeness), share in zip(sides, (1, 0.3), strict=False) if closeness]


def _opens_phrase(line: str, candidate: Candidate, end: int, word: Word) -> bool:
    """In "Survived by wife Jo", the first word only has a name's capital."""
    is_lone_word = candidate.target.frame.type == "person" and " " not in str(candidate.value)
    return is_lone_word and candidate.has("weak pattern") and line.startswith(" by ", end, word.start)


def _points_forward(line: str, word: Word) -> bool:
    """`sold by` and `Price:` can only be about what follows."""
    last = line[word.start : word.end].rpartition(" ")[2].lower()
    return last in words("prepositions") or line[word.end : word.end + 1] == ":"


def _closeness(line: str, start: int, end: int, forward: bool) -> float:
    if end - start <= 1 or (forward and end - start <= 3 and _ABBREVIATED.search(line, max(0, start - 5), end + 1)):
        return 1.0
    if end - start > _FARTHEST or any(start < at <= end for at in _sentence_starts_near(line, start, end)):
        return 0.0
    gap = line[start:end]
    light = _small_words() | words("linking words")
    distance = sum(0.25 if word in light else 1 for word in words_of(gap))
    if not forward and not words("conjunctions").isdisjoint(gap.split()):
        distance += 2
    if distance or not forward:
        distance += sum(1.5 if mark in ",()" else 3 for mark in _BREAKS.findall(gap))
    elif "," in gap or ";" in gap:
        distance = 1.5
    return max(0.2 if forward else 0.1, 1 / (1 + distance / (4 if forward else 2.5)))


def _sentence_starts_near(line: str, start: int, end: int) -> list[int]:
    if not any(stop in line[max(0, start - 1) : end] for stop in ".!?"):
        return []
    window = max(0, start - 12)
    return [window + at for at in sentence_starts(line[window : end + 1])]
