"""Checks of a value's text, stated or learnt from a catalogue's column. None knows how the value was found."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Callable, Collection, Container, Iterable, Mapping, Sequence
from itertools import pairwise
from math import exp, log
from statistics import fmean, pstdev
from typing import NamedTuple

import regex

from ontobase.errors import Cause, SourceError
from ontobase.ontology.model import Position, Range
from ontobase.recognize.patterns import SECONDS_PER_PATTERN
from ontobase.values.words import words


class Finding(NamedTuple):
    result: float
    """From 0 for a clear failure to 1 for a pass."""
    cause: str = ""


Check = Callable[[str], Finding]

PASS = Finding(1.0)
# In standard deviations from the mean: where doubt begins, and where it is complete.
_USUAL, _ALIEN = 2.0, 4.0
# Measures are seldom normal, so what this share of the catalogue reaches passes too, however far out it is.
_COMMON = 0.05
# Even a column whose values are all alike leaves some room.
_LEAST_SPREAD = 0.1
# A shape is as good as known where one value in five has a shape of its own.
_OPEN_SHAPES = 0.2
# Scripts that put no spaces between words are taken a character at a time.
_UNSPACED = r"\p{Han}\p{Hiragana}\p{Katakana}\p{Thai}"
_WORD = regex.compile(rf"(?V1)[{_UNSPACED}]|[[\pL\pM]--[{_UNSPACED}]]+")
_TOKEN = regex.compile(rf"{_WORD.pattern}|\d+")
_LETTERS, _DIGITS = regex.compile(r"[\pL\pM]+"), regex.compile(r"\d+")


def words_in(text: str) -> list[str]:
    return _WORD.findall(text.casefold())


def _tokens(text: str) -> list[str]:
    return _TOKEN.findall(text.casefold())


class _Usual:
    """Where a measure lies for the values of a catalogue."""

    def __init__(self, measures: Sequence[float]) -> None:
        self.mean = fmean(measures)
        self._distances = sorted(abs(one - self.mean) for one in measures)
        self._spread = max(_LEAST_SPREAD, pstdev(measures))
        self.low, self.high = self.mean - _USUAL * self._spread, self.mean + _USUAL * self._spread

    def result(self, measure: float) -> float:
        distance = abs(measure - self.mean)
        as_far = 1 - bisect_left(self._distances, distance) / len(self._distances)
        return min(1, max(as_far / _COMMON, (_ALIEN - distance / self._spread) / (_ALIEN - _USUAL)))


def stated_length(allowed: Range) -> Check:
    def check(text: str) -> Finding:
        if allowed.low <= len(text) <= allowed.high:
            return PASS
        return Finding(0, f"its length is {len(text)}, and should be {allowed.written}")

    return check


def learnt_length(values: Sequence[str]) -> Check:
    # Lengths have a long tail, and their logarithms do not.
    usual = _Usual([log(len(value)) for value in values])
    most = f"most in the catalogue have {exp(usual.low):.0f} to {exp(usual.high):.0f} characters"
    return lambda text: Finding(usual.result(log(len(text) or 1)), f"its length is {len(text)}, and {most}")


def _share(parts: Collection[object], known: Container[object]) -> float:
    return sum(part in known for part in parts) / len(parts) if parts else 0.0


def stated_dictionary(allowed: Range, dictionary: Container[object]) -> Check:
    def check(text: str) -> Finding:
        if allowed.low <= (share := _share(words_in(text), dictionary)) <= allowed.high:
            return PASS
        return Finding(0, f"its share of dictionary words is {share:.2f}, and should be {allowed.written}")

    return check


def learnt_dictionary(values: Sequence[str], dictionary: Container[object]) -> Check:
    """Too many dictionary words count too: that tells a heading from a person's name."""
    usual = _Usual([_share(words_in(value), dictionary) for value in values])

    def check(text: str) -> Finding:
        share = _share(words_in(text), dictionary)
        cause = f"{share:.0%} of its words are in the dictionary, against {usual.mean:.0%} in the catalogue"
        return Finding(usual.result(share), cause)

    return check


def _familiar(values: Iterable[str], parts_of: Callable[[str], Sequence[object]], noun: str) -> Check:
    """Whether a text's parts are as often known from the catalogue as those of a new entry would be."""
    parted = list(map(parts_of, values))
    counts = Counter(part for parts in parted for part in set(parts))
    # Each entry is measured against the others, or it would know all its own parts.
    elsewhere = {part for part, count in counts.items() if count > 1}
    usual = _Usual([_share(parts, elsewhere) for parts in parted])

    def check(text: str) -> Finding:
        if (share := _share(parts_of(text), counts)) >= usual.mean:
            return PASS
        return Finding(
            usual.result(share), f"{share:.0%} of its {noun} are known, against {usual.mean:.0%} in the catalogue"
        )

    return check


def learnt_words(values: Sequence[str]) -> Check:
    """With no word list, the column is its own dictionary."""
    return _familiar(values, words_in, "words")


def stated_phrases(phrases: Iterable[str]) -> Check:
    known = {tuple(_tokens(phrase)) for phrase in phrases}
    lengths = {len(phrase) for phrase in known if phrase}

    def check(text: str) -> Finding:
        own = _tokens(text)
        if any(tuple(own[at : at + length]) in known for length in lengths for at in range(len(own))):
            return PASS
        return Finding(0, "it has none of the known phrases")

    return check


def _pairs(text: str) -> Sequence[object]:
    """In either order, since a catalogue may have the surname first."""
    tokens = _tokens(text)
    return list(map(frozenset, pairwise(tokens))) or tokens


def entry_key(text: str) -> str:
    """The same for `Lee, Ann` and `Dr. ANN LEE`."""
    return " ".join(sorted(token for token in _tokens(text) if token not in words("honorifics")))


def learnt_phrases(name: str, values: Sequence[str], entries: Mapping[str, Container[str]]) -> Check:
    """`entries` has the keys of each property's values. A known publisher is unlikely to be a title."""
    familiar = _familiar(values, _pairs, "phrases")

    def check(text: str) -> Finding:
        if (key := entry_key(text)) in entries[name]:
            return PASS
        other = next((other for other, own in entries.items() if key and key in own), None)
        return Finding(0, f"the catalogue knows it as {other}, not as {name}") if other else familiar(text)

    return check


def matches_whole(pattern: regex.Pattern[str], text: str, position: Position) -> bool:
    try:
        return pattern.fullmatch(text, timeout=SECONDS_PER_PATTERN) is not None
    except TimeoutError:
        raise SourceError(Cause.PATTERN_TIMEOUT, f"the pattern under {position} takes too long") from None


def stated_pattern(pattern: regex.Pattern[str], position: Position) -> Check:
    failure = Finding(0, f"it does not match {pattern.pattern}")
    return lambda text: PASS if matches_whole(pattern, text, position) else failure


def _shape(text: str) -> str:
    """`A-9/9` for `TR-2007/14`, and the same for `Lee, Ann` as for `Ann Lee`."""
    return _DIGITS.sub("9", _LETTERS.sub("A", text.replace(", ", " ")))


def learnt_pattern(values: Sequence[str]) -> Check:
    shapes = Counter(map(_shape, values))
    # Good and Turing: a new shape is as likely as the shapes that were seen once.
    novelty = sum(count == 1 for count in shapes.values()) / len(values)
    commonest = max(shapes, key=lambda shape: (shapes[shape], shape))
    example = min(value for value in values if _shape(value) == commonest)
    failure = Finding(
        min(1, novelty / _OPEN_SHAPES), f"nothing in the catalogue has its form; a usual one is {example}"
    )
    usual = _Usual(list(map(_letter_share, values)))

    def check(text: str) -> Finding:
        if _shape(text) in shapes:
            return PASS
        # Titles have no fixed form, and still a report number is none.
        share = _letter_share(text)
        cause = f"{share:.0%} of it is letters, against {usual.mean:.0%} in the catalogue"
        return min(failure, Finding(usual.result(share), cause), key=lambda finding: finding.result)

    return check


def _letter_share(text: str) -> float:
    return sum(map(len, _LETTERS.findall(text))) / max(1, len(text) - text.count(" "))
