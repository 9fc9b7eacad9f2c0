"""The words of a text, and those of them that carry its subject."""

import unicodedata
from collections import Counter, defaultdict
from collections.abc import Sequence
from functools import cache, lru_cache
from typing import Any

import regex

from ontobase import bundled

_LISTS = bundled.FRAMES / "stop-words"
_UNSPACED = r"\p{Han}\p{Hiragana}\p{Katakana}ー\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}"
_HAS_UNSPACED = regex.compile(f"[{_UNSPACED}]")
_WORD = regex.compile(r"[\pL\pN][\pL\pN\pM]*")
_WORD_OR_RUN = regex.compile(rf"(?V1)([[{_UNSPACED}]&&[\pL\pM]]+)|[[\pL\pN\pM]--[{_UNSPACED}]]+")
_ASCII_GAPS = bytes(code if code > 127 or chr(code).isalnum() else 32 for code in range(256))
_SAMPLE = 1000
"""How many words it takes to tell a language."""


def words(text: str) -> list[str]:
    """The runs of letters and digits, in lower case. Scripts without spaces give each two neighbouring characters."""
    pieces = text.replace("\xad", "").encode("utf-8", "replace").translate(_ASCII_GAPS).decode().lower().split()
    if text.isascii():
        return pieces
    # Most words of most texts are ASCII, and are spared the patterns.
    return [word for piece in pieces for word in ((piece,) if piece.isascii() else _words_of(piece))]


@lru_cache(4096)
def _words_of(piece: str) -> list[str]:
    text = unicodedata.normalize("NFKC", piece).lower()
    if not _HAS_UNSPACED.search(text):
        return _WORD.findall(text)
    return [word for found in _WORD_OR_RUN.finditer(text) for word in (_twos(found[1]) if found[1] else [found[0]])]


def _twos(run: str) -> list[str]:
    return [run[at : at + 2] for at in range(max(1, len(run) - 1))]


@cache
def _lists() -> dict[str, frozenset[str]]:
    return {file.stem: frozenset(file.read_text("utf-8").split()) for file in sorted(_LISTS.glob("*.txt"))}


def stop_words(language: str | None) -> frozenset[str]:
    """The function words of a language, given by its ISO 639-1 code. There are none for an unknown one."""
    return _lists().get(language or "", frozenset())


@cache
def _languages_by_word() -> dict[str, list[str]]:
    languages = defaultdict(list)
    for language, listed in _lists().items():
        for word in listed:
            languages[word].append(language)
    return dict(languages)


def language_of(text: Sequence[str]) -> str | None:
    """The language whose stop words best cover these words. It is rough, but enough to choose a stemmer."""
    votes, known = defaultdict[str, float](float), _languages_by_word()
    for word, count in Counter(text[:_SAMPLE]).items():
        # Some lists hold the whole alphabet, so that a lone letter says little.
        weight = count**0.5 if len(word) > 1 else 0.1
        for language in known.get(word, ()):
            votes[language] += weight
    return min(votes, key=lambda one: (-votes[one], one != "en", one), default=None)


@cache
def _stemmer(language: str) -> Any:
    import Stemmer

    try:
        return Stemmer.Stemmer(language, 100_000)
    except KeyError:
        return None


def stems(text: Sequence[str], language: str | None) -> list[str]:
    """Each word without its ending, in the languages that Snowball knows."""
    stemmer = _stemmer(language) if language else None
    return list(stemmer.stemWords(text) if stemmer else text)


def terms(text: str, language: str | None = None) -> list[str]:
    """The stems of the words that are not stop words, in order. The language is guessed unless it is given."""
    found = words(text)
    language = language or language_of(found)
    stop = stop_words(language)
    return stems([word for word in found if len(word) > 1 and word not in stop], language)
