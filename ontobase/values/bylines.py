"""The names in a byline, without ranks, degrees, footnote marks and addresses."""

from collections.abc import Iterator
from functools import cache, lru_cache
from itertools import filterfalse
from typing import NamedTuple
from unicodedata import combining, normalize

import regex

from ontobase import bundled
from ontobase.values.words import names, words

_APART = regex.compile(
    r"\S+@\S+|<[^>]*>|\s[-–—]+\s|[–—]|(?<!\([^()]{0,200})[a-f]\)(?!$(?<![a-f]\).+))"
    r"|\((?!\p{Lu}\p{Ll}+\) \p{Lu})|\)(?<!\(\p{Lu}\p{Ll}+\)(?= \p{Lu}))"  # Brackets, but for those around a nickname.
    r"|[,;:：、，|/•·\d*∗†‡§¶#♯♦⋆⁎✉¹²³⁰-⁹_&（）\[\]]+|\p{So}|\p{Co}"
)
_TOKEN = regex.compile(r"(?:\p{Lu}\.(?:-?\p{Lu}\.)*|[^\s.]+(?:\.[^\s.]{1,2}(?=\.|$))*\.?)")
_INITIALS = regex.compile(r"(?:\p{Lu}\p{Ll}?\.-?)+|\p{Lu}")
_CAPITALISED = regex.compile(r"(?:d['’]|[ae]l-)?\p{Lu}[\pL\pM'’-]*[\pL\pM]\.?|[(“\"]\p{Lu}\pL+[)”\"]")
_IDEOGRAPHIC = regex.compile(r"\p{Han}{1,2} ?\p{Han}{1,3}|\p{Hangul}{3}")
_TWO_CAPITALS = regex.compile(r"\p{Lu}\P{Lu}{0,80}+\p{Lu}|[\p{Han}\p{Hangul}]")
_INVERTED = regex.compile(
    r"(?<=^\s*|[;:&] ?|\., | and )(\p{Lu}[\pL'’-]+), (?:((?:\p{Lu}\.[ -]?)*\p{Lu}\.)|(\p{Lu}\p{Ll}+)(?: \p{Lu}\.)?)"
    r"(?=$|[;,]| and | &)"
)
_LOOSE_ACCENT = regex.compile(r" ?[˘´¨ˇ˜ˆ¸˚˙`] ?")


class Name(NamedTuple):
    start: int
    end: int
    text: str
    parts: tuple[str, ...]
    """Its full words, in lower case."""
    has_initial: bool = False
    has_rank: bool = False


@cache
def _listed(name: str) -> frozenset[str]:
    return frozenset((bundled.FRAMES / "catalogue" / f"{name}.txt").read_text("utf-8").partition("\n")[2].split())


def is_common(word: str) -> bool:
    """Whether a word, in lower case, is an ordinary English one."""
    listed = _listed("common-words")
    return word in listed or all(part in listed or part.removesuffix("s") in listed for part in word.split("-"))


def count_common(some: set[str]) -> int:
    """How many of some whole words `is_common` holds for."""
    listed = _listed("common-words")
    return len(some) - sum(word.removesuffix("s") not in listed for word in some - listed)


def as_given_name(word: str) -> float:
    """How surely a word is a given name, from 0 to 1. Jade and Summer are words too."""
    spellings = (first := word.partition("-")[0]), unaccented(first)
    if any(one in names("given-names") for one in spellings):
        return 1
    return 0 if _listed("given-names").isdisjoint(spellings) else 0.4 if is_common(first) else 0.85


def unaccented(text: str) -> str:
    return text if text.isascii() else "".join(filterfalse(combining, normalize("NFKD", text)))


@lru_cache(maxsize=512)
def names_in(text: str, start: int = 0) -> tuple[Name, ...]:
    """Each stretch between separators that is shaped like a name. Whether it is one is for clues to say."""
    if not _TWO_CAPITALS.search(text, start):
        return ()
    found: list[Name] = []
    for tokens in _stretches(text, start):
        bare = _bare(tokens[0][0])
        if found and len(tokens) == 1 and bare in words("generations") and tokens[0].start() - found[-1].end < 3:
            found[-1] = found[-1]._replace(end=tokens[0].end(), text=text[found[-1].start : tokens[0].end()])
        elif name := _name_of(text, tokens):
            found.append(name)
    return tuple(found or _inverted(text, start))


def _bare(token: str) -> str:
    return token.replace(".", "").lower()


def _stretches(text: str, start: int) -> Iterator[list[regex.Match[str]]]:
    marks = [mark.span() for mark in _APART.finditer(text, start)]
    for low, high in zip([start, *(end for _, end in marks)], [*(low for low, _ in marks), len(text)], strict=True):
        tokens = [one for one in _TOKEN.finditer(text, low, high) if not _LOOSE_ACCENT.fullmatch(one[0])]
        own: list[regex.Match[str]] = []
        for at, token in enumerate(tokens):
            # "Pérez y Pérez" ends one name, as no second one is left after it.
            is_joiner = token[0] in words("name joiners") or token[0] in ("AND", "And")
            if is_joiner and not (token[0] in words("name particles") and at == len(tokens) - 2):
                yield from [own] if own else ()
                own = []
            else:
                own.append(token)
        yield from [own] if own else ()


def _name_of(text: str, tokens: list[regex.Match[str]]) -> Name | None:
    whole = text[tokens[0].start() : tokens[-1].end()]
    if whole.isascii() and (len(tokens) < 2 or whole.islower()):
        return None
    if _IDEOGRAPHIC.fullmatch(whole):
        return Name(tokens[0].start(), tokens[-1].end(), whole, (whole,))
    first = next((at for at, one in enumerate(tokens) if not _is_rank(one[0])), len(tokens))
    stop = next((at for at in range(first + 2, len(tokens)) if _is_degree(tokens[at][0])), len(tokens))
    own = tokens[first:stop]
    while own and len(own[-1][0]) == 1 and own[-1][0].islower():  # a footnote's mark
        own.pop()
    initials = [one for one in own if _INITIALS.fullmatch(one[0])]
    full = [one[0] for one in own if one not in initials and one[0] not in words("name particles")]
    if not (1 < len(own) <= 7 and 0 < len(full) <= 5 and len(full) + len(initials) > 1):
        return None
    if not all(map(_CAPITALISED.fullmatch, full)) or own[0][0].islower() or own[-1][0].islower():
        return None
    if text[: own[0].start()][-2:].isalnum() and text[own[0].start() - 1].isdigit() and own[0].start() > 1:  # as in B2B
        return None
    is_abbreviated = own[-1] in initials or _bare(own[-1][0]) in words("generations")
    start, end = own[0].start(), own[-1].end() - (own[-1][0].endswith(".") and not is_abbreviated)
    parts = tuple(_bare(one) for one in full if _bare(one) not in words("generations"))
    has_initial = any("." in one[0] or one not in (own[0], own[-1]) for one in initials)
    spelled = " ".join(_LOOSE_ACCENT.sub(" ", text[start:end]).split())
    return Name(start, end, spelled, parts, has_initial, first > 0 or stop < len(tokens)) if parts else None


@lru_cache(maxsize=1024)
def _is_rank(token: str) -> bool:
    return all(part in words("ranks") for part in token.lower().strip(".-").replace(".", "-").split("-") if part)


def _is_degree(token: str) -> bool:
    return _bare(token) in words("degrees") and (not token.istitle() or "." in token or token == "Dr")


def _inverted(text: str, start: int) -> Iterator[Name]:
    """As in `Doe, J. R.; Roe, Jane`."""
    for one in _INVERTED.finditer(text[start:]) if "," in text else ():
        if one[2] or as_given_name(one[3].lower()):
            parts = tuple(part.lower() for part in (one[3], one[1]) if part)
            yield Name(start + one.start(), start + one.end(), one[0], parts, one[0].endswith("."))
