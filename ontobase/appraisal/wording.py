"""What a file's text comes to: its folded hash, its sketch, and its leading words and word pairs."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable
from hashlib import sha256
from itertools import compress, pairwise
from operator import and_

import regex

from ontobase import similarity
from ontobase.appraisal.model import AppraisedFile, packed
from ontobase.similarity.sketches import sketch

LEADING = 30
_MOST_CHARACTERS = 1_000_000
"""Of a longer text, the sketch and the leading words are those of its start."""
_FEW_WORDS = 20
"""Texts of fewer words are alike, or like a language, by chance."""
_MOST_TERMS = 200_000
_LONGEST_WORD = 40
_BREAK = "0"
"""It stands for punctuation among the words, so that no pair crosses it."""
_BREAKS = re.compile(r"[.,;:!?()\[\]|\n\t•–—。，、]+")
_IDEOGRAPHS = regex.compile(r"[\p{Han}\p{Hiragana}\p{Katakana}]+")
_LAST_LATIN, _UNSPACED_FROM = "\u024f", "\u2e80"


class Wording:
    """Takes a text part by part."""

    def __init__(self) -> None:
        self._folded, self._count = sha256(), 0
        self._prose: list[str] = []
        self._room, self._is_table = _MOST_CHARACTERS, False

    def add(self, shown: str, prose: str, is_table: bool = False) -> None:
        """`shown` is all that a reader sees, and `prose` is that without menus, margins and a message's headers."""
        if folded := unicodedata.normalize("NFKC", shown).casefold().split():
            self._folded.update(f"{' ' * bool(self._count)}{' '.join(folded)}".encode("utf-8", "replace"))
            self._count += len(folded) if shown.isascii() else _count_of(folded)
        self._is_table = is_table
        self._prose.append(prose[: self._room])
        self._room -= len(self._prose[-1])

    def describe(self, file: AppraisedFile) -> None:
        file.words, file.text_sha256 = self._count, self._folded.hexdigest() if self._count else None
        tokens = similarity.words(_BREAKS.sub(f" {_BREAK} ", _without_addresses("\n".join(self._prose))))
        plain = [word for word in tokens if word != _BREAK]
        file.sketch = sketch(plain) if len(plain) >= _FEW_WORDS else b""
        if (self._is_table or len(plain) < _FEW_WORDS) and not _bears_out(plain, file.language):
            file.language = None
        # English is quoted in texts of all languages.
        languages = (file.language, similarity.language_of(plain), "en")
        file.terms = packed(_leading(tokens, [similarity.stop_words(one) for one in languages]))


def _count_of(pieces: list[str]) -> int:
    """Chinese and Japanese are counted in characters, as word processors do."""
    written = [piece for piece in pieces if not piece.isascii() and max(piece) >= _UNSPACED_FROM]
    return len(pieces) + sum(max(0, sum(map(len, _IDEOGRAPHS.findall(piece))) - 1) for piece in written)


def _bears_out(words: list[str], language: str | None) -> bool:
    """Names, numbers and codes in Latin letters are like some language or other, but have none of its stop words."""
    stop_words = {word for word in similarity.stop_words(language).intersection(words) if len(word) > 1}
    return len(stop_words) > 1 or 2 * sum(word[0] > _LAST_LATIN for word in words) > len(words)


def _without_addresses(text: str) -> str:
    """Their parts are no words of the text, and an e-mail address must not be put together again from a cloud."""
    if "@" not in text and "://" not in text and "www." not in text:
        return text
    pieces = text.replace("\n", " \n ").replace("\t", " \t ").split(" ")
    return " ".join(_BREAK if "@" in one or "://" in one or "www." in one else one for one in pieces)


def _leading(tokens: list[str], stop_lists: list[frozenset[str]]) -> list[tuple[str, int]]:
    counts = Counter(tokens)
    unlisted = set(counts).difference(*stop_lists)
    telling = Counter({word: count for word, count in counts.items() if word in unlisted and _tells(word, stop_lists)})
    tells = list(map(telling.__contains__, tokens))
    pairs = Counter(compress(pairwise(tokens), map(and_, tells, tells[1:])))
    distinct = ((one, other, count) for (one, other), count in pairs.most_common(2 * LEADING) if one != other)
    return telling.most_common(LEADING) + [(f"{one} {other}", count) for one, other, count in distinct][:LEADING]


def _tells(word: str, stop_lists: list[frozenset[str]]) -> bool:
    if word.isascii():
        return 2 < len(word) <= _LONGEST_WORD and word.isalpha()
    if word[0] >= _UNSPACED_FROM and len(word) == 2:  # Two neighbouring characters, of which either may be a particle.
        return not any(letter in listed for letter in word for listed in stop_lists)
    return 1 < len(word) <= _LONGEST_WORD and not any(map(str.isnumeric, word))


def collection_terms(files: Iterable[AppraisedFile]) -> tuple[dict[str, float], dict[str, float]]:
    """The leading words, and pairs. Each distinct text adds the roots of its counts, so that none drowns the rest."""
    totals: dict[bool, dict[str, float]] = {False: {}, True: {}}
    for file in {one.text_sha256: one for one in files}.values():
        for term, count in file.leading_terms.items():
            own = totals[" " in term]
            own[term] = own.get(term, 0.0) + count**0.5
        totals = {kind: own if len(own) < _MOST_TERMS else _top(own, _MOST_TERMS // 4) for kind, own in totals.items()}
    return _top(totals[False], LEADING), _top(totals[True], LEADING)


def _top(weights: dict[str, float], most: int) -> dict[str, float]:
    return dict(sorted(weights.items(), key=lambda item: (-item[1], item[0]))[:most])
