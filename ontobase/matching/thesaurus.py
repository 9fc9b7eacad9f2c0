"""General knowledge of the words in schemas, from the files in `dataframes/matching/`."""

import html
import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import cache, lru_cache

from ontobase import bundled
from ontobase.values.units import dimension_of
from ontobase.values.words import lexicon_rows

Words = tuple[str, ...]

_WORD = re.compile(r"[^\W_]+")
_ASCII_LETTERS = bytes(ord(chr(code).lower()) if chr(code).isalnum() or code == 10 else 32 for code in range(128)) * 2
_ENTITY = re.compile(r"&#?\w{1,8};")
_ACCENT = re.compile("[\u0300-\u036f]")
_PLURAL = re.compile(r"(?<=\w\w)ies$|(?:(?<=ss)|(?<=x)|(?<=[cs]h))es$|(?<=\w\w[^sui])s$")
_SHORTEST_ROOT = 4


def unescaped(text: str) -> str:
    """Tables that were scraped from the web keep their `&nbsp;`."""
    return _ENTITY.sub(lambda entity: html.unescape(entity[0]), text) if "&" in text else text


def unaccented(text: str) -> str:
    text = unescaped(text)
    return text if text.isascii() else _ACCENT.sub("", unicodedata.normalize("NFKD", text))


def plain(text: str) -> str:
    """A text without its case, accents and marks, by which spellings are compared."""
    if text.isascii() and "&" not in text:
        return " ".join(text.encode().translate(_ASCII_LETTERS).decode().split())
    return " ".join(_WORD.findall(unaccented(text).casefold()))


def all_plain(texts: Sequence[str]) -> list[str]:
    """Of texts without line breaks. It is much quicker than one by one."""
    lines = "\n".join(texts).encode("ascii", "replace").translate(_ASCII_LETTERS).decode().split("\n")
    return [
        " ".join(line.split()) if text.isascii() and "&" not in text else plain(text)
        for text, line in zip(texts, lines, strict=False)
    ]


@lru_cache(maxsize=65536)
def singular(word: str) -> str:
    return _PLURAL.sub(lambda ending: "y" if ending[0] == "ies" else "", word) if word.endswith("s") else word


@lru_cache(maxsize=65536)
def root(word: str) -> str:
    """What `pathology`, `pathologic` and `pathological` have in common."""
    if len(word) == _SHORTEST_ROOT + 1 and word.endswith("ed"):  # hired
        return word[:-1]
    endings = grammar("endings")
    return next((word[:cut] for cut in range(_SHORTEST_ROOT, len(word)) if word[cut:] in endings), word)


@lru_cache(maxsize=16384)
def phrase(text: str) -> Words:
    return tuple(map(singular, plain(text).split()))


@cache
def rows(name: str) -> list[list[str]]:
    return list(lexicon_rows((bundled.FRAMES / "matching" / f"{name}.txt").read_text("utf-8")))


@cache
def grammar(group: str) -> frozenset[str]:
    return frozenset(word for name, *members in rows("grammar") if name == group for word in members)


@cache
def readings(name: str) -> dict[Words, list[Words]]:
    """From each abbreviation or translation to the English that it may stand for."""
    found = defaultdict(list)
    for row in rows(name):
        english, *others = (tuple(map(singular, text.split())) for text in all_plain(row))
        for other in others:
            found[other].append(english)
    return dict(found)


@cache
def row_numbers(name: str) -> dict[str, frozenset[int]]:
    """The rows of a file that each word stands in."""
    found = defaultdict(set)
    for number, row in enumerate(rows(name)):
        for word in row:
            found[singular(word)].add(number)
    return {word: frozenset(numbers) for word, numbers in found.items()}


@cache
def words_of_kinds() -> dict[str, list[str]]:
    """For each kind of value or dimension, its own name and the other words that lead one to expect it."""
    return {dimension_of(kind[1:-1]) if kind[0] == "[" else kind: words for kind, *words in rows("expected")}


@cache
def dimensions() -> frozenset[str]:
    return frozenset(dimension_of(kind[1:-1]) for kind, *_ in rows("expected") if kind[0] == "[")


@lru_cache(maxsize=16384)
def expected_kinds(word: str) -> frozenset[str]:
    return frozenset([kind for kind, words in words_of_kinds().items() if word in words])


@cache
def narrower() -> dict[str, frozenset[str]]:
    return {general: frozenset(kinds) for general, *kinds in rows("broader")}


@cache
def english() -> frozenset[str]:
    """Every English word that the files hold in full."""
    heads = (word for name in ("abbreviations", "translations") for row in rows(name) for word in phrase(row[0]))
    listed = (word for name in ("synonyms", "broader", "opposites") for word in row_numbers(name))
    return frozenset((*heads, *listed, *grammar("light"), *grammar("negations")))


@cache
def known() -> frozenset[str]:
    return english().union(*(word for name in ("abbreviations", "translations") for word in readings(name)))


@cache
def code_list(name: str) -> dict[str, str]:
    """From each plain name or code of a country, a language or a state to its English name."""
    return by_spelling(rows(name))


def by_spelling(entries: Iterable[Iterable[str]]) -> dict[str, str]:
    """From the plain spellings of entries to their first. An entry's first is never another's synonym."""
    listed = [list(entry) for entry in entries]
    return {plain(one): entry[0] for entry in reversed(listed) for one in entry} | {
        plain(entry[0]): entry[0] for entry in listed
    }
