"""Checks for a value that was misread or cut off. Unknown words show neither, as a right name is mostly unknown too."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

import regex

from ontobase.records.checks import PASS, Check, Finding, words_in
from ontobase.values.bylines import as_given_name, is_common

_RARE = 0.02
_LEAST_USES = 5
_MOST_WORDS = 4
_MOST_ALIKE = 3
_STRAY = regex.compile(
    r"(?<=\p{Ll})[\d|!]|(?<=\b\p{Lu}|^)[\d|!](?=\p{Ll}{2})|(?<=\pL)\||\|(?=\pL)|\b1(?=\p{Ll}{3})|\ufffd"
)
_ENDING = regex.compile(r"[\pL\pM]+(?=\W*(?:,|$))")


def learnt_strays(values: Sequence[str]) -> Check:
    """OCR reads `l` as `1` or `|`. Codes mix letters and digits anyway, and then nothing is said."""
    are_usual = sum(bool(_STRAY.search(value)) for value in values) > _RARE * len(values)

    def check(text: str) -> Finding:
        stray = None if are_usual else _STRAY.search(text)
        return Finding(0, f"it has {stray[0]!r} inside a word, as if it were misread") if stray else PASS

    return check


def learnt_endings(values: Sequence[str]) -> Check:
    """A word that is common in the catalogue and ends nothing there, as `of` does, shows that more should follow."""
    uses = Counter(word for value in values for word in set(words_in(value)))
    endings = {word.casefold() for value in values for word in _ENDING.findall(value)}

    def check(text: str) -> Finding:
        last = "".join(words_in(text.rpartition(" ")[2])[-1:])
        is_open = (
            uses[last] >= _LEAST_USES and last not in endings and len(last) < 4 and text.rstrip(".").endswith(last)
        )
        return Finding(0, f"it ends in {last!r}, as nothing in the catalogue does") if is_open else PASS

    return check


def learnt_lone_words(values: Sequence[str]) -> Check:
    """Half a name is no shorter than a short one, but it is one word."""
    are_usual = sum(len(words_in(value)) < 2 for value in values) > _RARE * len(values)
    failure = Finding(0, "it is one word, as hardly any in the catalogue is")
    return lambda text: PASS if are_usual or len(words_in(text)) != 1 else failure


def learnt_near_misses(values: Sequence[str]) -> Check:
    """A short entry, such as a name, but for one unknown word that is nearly the entry's."""
    known = {word for value in values for word in words_in(value)}
    alike: dict[tuple[str, ...], dict[str, str]] = defaultdict(dict)
    for value in sorted(set(values)):
        for word, rest in _each_word(value):
            alike[rest].setdefault(word, value)

    def check(text: str) -> Finding:
        for word, rest in _each_word(text):
            others = alike.get(rest, {})
            if word not in known and len(others) <= _MOST_ALIKE and not (as_given_name(word) or is_common(word)):
                for entry in (entry for other, entry in others.items() if _is_slip(word, other)):
                    return Finding(0, f"it may be misread or cut: the catalogue has {entry!r}")
        return PASS

    return check


def _each_word(text: str) -> Iterator[tuple[str, tuple[str, ...]]]:
    """Each with the others in any order, since a catalogue may have the surname first."""
    own = sorted(words_in(text))
    return ((word, (*own[:at], *own[at + 1 :])) for at, word in enumerate(own) if 1 < len(own) <= _MOST_WORDS)


def _is_slip(word: str, right: str) -> bool:
    """Whether it is the start of the right word, or differs in one place, as with `rn` for `m`. An initial is none."""
    start = _shared(word, right)
    end = _shared(word[start:][::-1], right[start:][::-1])
    wrong, lost = len(word) - start - end, len(right) - start - end
    return len(word) > 1 and len(right) > 3 and (start == len(word) or (max(wrong, lost) <= 2 and wrong + lost <= 3))


def _shared(one: str, other: str) -> int:
    """How many letters both start with."""
    shorter = min(len(one), len(other))
    return next((at for at in range(shorter) if one[at] != other[at]), shorter)
