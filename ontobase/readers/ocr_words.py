"""What is made of the words that OCR gives: readings vote on them, specks go, and usual misreadings are mended."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cache
from math import inf
from statistics import median_high, median_low
from typing import NamedTuple

from ontobase.layout.forms.rows import FIGURE
from ontobase.layout.model import Word, across, alongside
from ontobase.similarity.grouping import Sets
from ontobase.values.bylines import is_common
from ontobase.values.words import names
from ontobase.values.words import words as group

SURE, _GUESSED, _NOTHING = 75, 30, 45
"""Ratings. The last is that of a reading which has nothing where others have a word."""
_VOTE, _PLAUSIBLE, _REPEATED, _NOUGHTS = 10, 25, 60, 120
"""What a reading gains by being given at all, by being known words or well-formed figures, and by its digits."""
_FIRST = 1.3
"""The further readings are of one retouched picture, and err alike."""
_BEYOND_DOUBT = 88
_NOUGHT = re.compile(
    r"^[OQ@](?=\d([-/.])\w{2,3}\1\d\d)"
    r"|(?<=\d\.)[OQ](?:[OQ]$|(?=\d\b))|(?<=\d)[OQ]+(?=[.,]\d\d\b)|(?<=\d[.,]\d)[OQ]$"
)
_QUARTER = re.compile(r"\b(?:(?:19|20)\d\d\.Q[1-4]|[1-4]Q\.\d\d)\b")
_NO_UNITS = re.compile(r"([A-Z]{2,3}|[$€£])[OQ](?=[.,]\d\d)")
_SIGNS = frozenset("&:$€£%-")
_WORD = re.compile(r"[^\W_]{3,}")
_DATE = re.compile(r"(?:[0-2]?\d|3[01])([-/.])(?:[0-2]?\d|3[01])\1(?:19|20)?\d\d")
_LOOK_ALIKE = "ODQ0 OCG BD B83 BE EF S5 IL1 IT IJ il1 MNH NW HK A4 Z2 UV ce co ao mn"
_PRINTED_ON_BILLS = "totals", "legal forms", "street words", "district words", "trade words", "form words", "regions"


class Rated(NamedTuple):
    word: Word
    rating: float
    """How sure the machine was of it, from 0 to 100."""


def agreed(readings: Sequence[list[Rated]], is_slip: bool) -> list[Rated]:
    """At each place, the words that the readings are surest of together. The first one gives the order."""
    places = list(_places(readings))
    sums = Counter(one for place in places for one in set(map(_sum_in, place)) if one)
    return [one for place in places for one in _levelled(_elected(place, sums, is_slip), place)]


def _places(readings: Sequence[list[Rated]]) -> Iterator[list[list[Rated]]]:
    """The words that cover each other, by reading."""
    words = [(number, one) for number, own in enumerate(readings) for one in own]
    boxes, sets = [one.word.box for _, one in words], Sets[int]()
    order = sorted(range(len(words)), key=lambda at: boxes[at].middle)
    for rank, at in enumerate(order):
        for other in order[rank + 1 : rank + 300]:
            box, near = boxes[at], boxes[other]
            if (drop := near.middle - box.middle) > box.height / 2:
                break
            is_covered = drop < near.height / 2 and across(box, near) > 0.4 * min(box.width, near.width)
            if is_covered and words[at][0] != words[other][0]:
                sets.join(at, other)
    places: dict[int, list[list[Rated]]] = {}
    for at, (number, one) in enumerate(words):
        places.setdefault(sets.find(at), [[] for _ in readings])[number].append(one)
    return iter(places.values())


def _spelling(words: list[Rated]) -> str:
    return "".join(word.text for word, _ in words)


def _sum_in(words: list[Rated]) -> str:
    found = FIGURE.search(_spelling(words))
    return found[0] if found else ""


def _elected(place: list[list[Rated]], sums: Counter[str], is_slip: bool) -> list[Rated]:
    """A bill repeats its sums, so one that was read at another place too is the likelier."""
    spellings, merits = list(map(_spelling, place)), list(map(_merit, place))
    merits[0] *= _FIRST

    def support(at: int) -> tuple[float, float]:
        votes = sum(merit for merit, one in zip(merits, spellings, strict=True) if one == spellings[at])
        has_noughts = is_slip and any(_is_misread_nought(spellings[at], other) for other in spellings)
        return votes + _REPEATED * (sums[_sum_in(place[at])] > 1) + _NOUGHTS * has_noughts, merits[at]

    return place[max(range(len(place)), key=support)]


def _is_misread_nought(text: str, other: str) -> bool:
    """Tills strike their noughts through, which OCR takes for other round digits. It seldom errs the other way."""
    differing = [(own, theirs) for own, theirs in zip(text, other, strict=False) if own != theirs]
    return len(text) == len(other) and bool(differing) and all(a == "0" and b in "689@" for a, b in differing)


def _merit(words: list[Rated]) -> float:
    shares = [len(word.text) * (rating + _PLAUSIBLE * _is_plausible(word.text)) for word, rating in words]
    return _VOTE + (sum(shares) / len(_spelling(words)) if words else _NOTHING)


def _levelled(words: list[Rated], place: list[list[Rated]]) -> Iterator[Rated]:
    """A reading may have taken dirt or a neighbour into a word's box."""
    boxes = [word.box for own in place for word, _ in own]
    top, bottom = median_high(box.top for box in boxes), median_low(box.bottom for box in boxes)
    size = median_low(word.size for own in place for word, _ in own)
    for word, rating in words:
        box = word.box._replace(top=top, bottom=bottom) if top < bottom else word.box
        yield Rated(word._replace(box=box, size=size), rating)


def _is_plausible(text: str) -> bool:
    found = _WORD.findall(text.lower())
    return bool(FIGURE.search(text) or _DATE.fullmatch(text) or (found and all(map(_is_known, found))))


@cache
def _usual_words() -> frozenset[str]:
    return frozenset(word for name in _PRINTED_ON_BILLS for entry in group(name) for word in entry.split())


def _is_known(word: str) -> bool:
    return word in _usual_words() or is_common(word)


def mended(words: list[Rated]) -> list[Word]:
    """A word that is changed keeps what was read as `printed`. Only a bill is held to the words and sums of bills."""
    kept = _without_specks(words)
    is_bill = any(FIGURE.search(_respelt(word.text, False)) for word, _ in kept)
    texts = (_respelt(word.text, is_bill and rating < _BEYOND_DOUBT) for word, rating in kept)
    return [
        word if text == word.text else word._replace(text=text, printed=word.text)
        for (word, _), text in zip(kept, texts, strict=True)
    ]


def _respelt(text: str, is_doubtful: bool) -> str:
    """In a date or a sum, an O is a nought. A Q may be meant, as in 802.1Q."""
    if "Q" not in text or (is_doubtful and not _QUARTER.search(text)):
        text = _NOUGHT.sub(lambda found: "0" * len(found[0]), text)
    if (found := _NO_UNITS.match(text)) and found[1] in names("currencies"):
        text = f"{found[1]}0{text[found.end() :]}"
    return _WORD.sub(lambda found: _usual_word(found[0]), text) if is_doubtful else text


def _usual_word(read: str) -> str:
    """That which differs from an unknown word by one letter that looks alike, as `SDN` does from `SDW`."""
    if _is_known(read.lower()):
        return read
    others = (
        read[:at] + other + read[at + 1 :]
        for at, letter in enumerate(read)
        for alike in _LOOK_ALIKE.split()
        for other in (alike if letter in alike else "")
    )
    found = {one for one in others if one.lower() in _usual_words() and (one.isupper() or one[1:].islower())}
    return found.pop() if len(found) == 1 else read


def _without_specks(words: list[Rated]) -> list[Rated]:
    """Dirt, shadows and pen strokes are read as doubtful marks, or as doubtful words at the edge of the text."""
    sure = [word.box for word, rating in words if rating >= SURE and len(word.text) > 3]
    left, right = (min(box.left for box in sure), max(box.right for box in sure)) if len(sure) > 20 else (0, inf)

    def is_speck(word: Word, rating: float) -> bool:
        if word.text in _SIGNS:
            return rating < SURE and not any(_is_beside(word, other) for other, _ in words if other is not word)
        if rating >= SURE or any(map(str.isdigit, word.text)):
            return False
        is_outside = word.box.right < left or word.box.left > right
        return is_outside or not any(map(str.isalnum, word.text)) or (rating < _GUESSED and len(word.text) < 4)

    return [one for one in words if not is_speck(*one)]


def _is_beside(sign: Word, other: Word) -> bool:
    return alongside(sign.box, other.box) > 0 and across(sign.box, other.box) > -2 * other.size
