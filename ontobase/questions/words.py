"""The words of a question or a value, and their English forms."""

import re
from collections.abc import Iterator
from functools import cache, lru_cache
from typing import NamedTuple

from ontobase import bundled
from ontobase.matching.thesaurus import singular, unaccented
from ontobase.values.words import lexicon_rows

Key = tuple[str, ...]

# PG-13 is one word, so that PG does not find it.
_WORD = re.compile(r"[^\W\d_]+(?:-?\d[^\W_]*)?|\d+")
_TOKEN = re.compile(rf"{_WORD.pattern}|<>|[<>=!]=|[<>=≤≥≠~+&,;]")


class Token(NamedTuple):
    start: int
    end: int
    key: str

    @property
    def is_word(self) -> bool:
        return self.key[0].isalnum()


@lru_cache(maxsize=65536)
def _key(word: str) -> str:
    return unaccented(word).casefold().replace("-", "") or word


def tokens(text: str) -> list[Token]:
    """Words, and the marks that mean something in a question."""
    return [Token(*match.span(), _key(match[0])) for match in _TOKEN.finditer(text)]


def word_tokens(text: str) -> list[Token]:
    return [Token(*match.span(), _key(match[0])) for match in _WORD.finditer(text)]


def key_of(phrase: str) -> Key:
    return tuple(token.key for token in tokens(phrase))


@lru_cache(maxsize=4096)
def number_forms(word: str) -> tuple[str, ...]:
    """A word, then what may be its singular or plural."""
    if len(word) < 3:
        return (word,)
    forms = [word, singular(word), f"{word}s", re.sub("(?<=[^s])s$", "", word)]
    forms += [re.sub(*change, word) for change in (("ies$", "y"), ("y$", "ies"), (r"([sxzo]|[cs]h)es$", r"\1"))]
    return tuple(dict.fromkeys([*forms, re.sub(r"([sxzo]|[cs]h)$", r"\1es", word)]))


def stem(word: str) -> str:
    """What `leaves` and `leaving` have in common."""
    return re.sub(r"(.)\1$", r"\1", re.sub(r"(?<=\w{3})(?:ing|ed|es|e|s)$", "", word))


def degrees(adjective: str) -> Iterator[tuple[str, int, int]]:
    """Each form with its degree, from 0 to 2, and -1 where it turns the sense, as "less cheap" does."""
    yield adjective, 0, 1
    for part, sign in (("degrees up", 1), ("degrees down", -1)):
        yield from ((f"{word} {adjective}", degree, sign) for degree, word in enumerate(grammar()[part], 1))
    irregular = [tuple(forms) for part, plain, *forms in rows("grammar") if part == "forms" and plain == adjective]
    start = re.sub("e$", "", re.sub("(?<=[^aeiou])y$", "i", adjective))
    for forms in irregular or [(f"{one}er", f"{one}est") for one in (start, start + start[-1:])]:
        yield from ((form, degree, 1) for degree, form in enumerate(forms, 1))


@cache
def rows(name: str) -> list[list[str]]:
    return list(lexicon_rows((bundled.FRAMES / "questions" / f"{name}.txt").read_text("utf-8")))


@cache
def grammar() -> dict[str, list[str]]:
    """The phrases that play each part in a question."""
    parts: dict[str, list[str]] = {}
    for part, *phrases in rows("grammar"):
        parts.setdefault(part, []).extend(phrases)
    return parts
