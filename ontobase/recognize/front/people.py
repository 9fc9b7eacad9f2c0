"""Which lines of a first page name people, and which name bodies."""

import re
from collections.abc import Callable
from functools import cache, lru_cache

from ontobase.recognize.front.page import Piece, plain_words
from ontobase.values.bylines import Name, as_given_name, is_common, names_in
from ontobase.values.words import names, words

_BY = re.compile(r"by\b", re.IGNORECASE)


@cache
def _barred() -> frozenset[str]:
    groups = ("not in names", "issuers", "never in names", "venues", "section headings", "title links", "pronouns")
    short_names = {word for word in words("title links") | words("pronouns") if len(word) < 3} | {"van", "per", "der"}
    return frozenset().union(*map(words, groups)) - words("also surnames") - short_names - words("name particles")


def looks(name: Name, is_ordinary: Callable[[str], bool] = is_common) -> dict[str, float]:
    """What its own words say of whether a name is a person's."""
    parts, given = name.parts, as_given_name(name.parts[0])
    ordinary = [is_ordinary(part) for part in parts[given > 0 :]] or [False]
    is_sure = given > 0.5 or name.has_initial
    is_place = name.text.lower() in names("countries") or name.text.lower() in names("us-states")
    is_barred = not _barred().isdisjoint(parts) or (parts[0] in words("places start") and not name.has_initial)
    return {
        "a given name": given or 0.6 * as_given_name(parts[-1]) * (not any(ordinary)),
        "an initial": name.has_initial,
        "a rank or degree": name.has_rank,
        "ordinary words": min(1, 0.2 * sum(ordinary) ** 2) if is_sure else (sum(ordinary) / len(ordinary)) ** 0.5,
        "a word that no name has": is_place or is_barred or _has_issuer_ending(name.text),
        "an acronym": _has_acronym(name) * (0.7 if is_sure else 1),
    }


def _has_acronym(name: Name) -> bool:
    """A longer word in capitals is a surname, as many countries write them."""
    *others, last = name.text.split()
    capitals = [word for word in (*others[1:], last) if word.isupper() and word.isalpha() and 1 < len(word) < 5]
    is_first = bool(others) and others[0].isupper() and others[0].isalpha() and 2 < len(others[0]) < 5
    return not name.text.isupper() and (is_first or any(one.lower() not in words("generations") for one in capitals))


def _has_issuer_ending(text: str) -> bool:
    return text.endswith(tuple(words("issuer endings")))


def is_whole_name(text: str) -> bool:
    found = names_in(text[:300], 0)
    return bool(found) and found[0].start == 0 and found[-1].end == len(text) and _is_byline(text)


def is_byline(piece: Piece) -> bool:
    return not piece.is_prose and _is_byline(piece.text)


@lru_cache(maxsize=1024)
def _is_byline(text: str) -> bool:
    by = _BY.match(text)
    found = names_in(text[:300], by.end() if by else 0)
    before = set(plain_words(text[: found[0].start])) if found else set()
    if not found or before - words("ranks") - {"by"} or text[found[0].end :].startswith(":"):
        return bool(by and by.end() == len(text.rstrip(":")))
    signs = looks(found[0])
    against = signs["ordinary words"] > 0.3 or signs["a word that no name has"] or signs["an acronym"] == 1
    return bool(by or signs["a given name"] > 0.8 or signs["an initial"]) and not against


@cache
def _issuer_phrases() -> re.Pattern[str]:
    phrases = "|".join(map(re.escape, sorted(words("issuer phrases"))))
    return re.compile(rf"^(?:the )?(?:{phrases})\b|\b(?:{phrases})$")


def names_a_work(piece: Piece) -> bool:
    """By a word such as "Handbook" at its end, or before a preposition. "Policy Unit" has none."""
    own = piece.words
    found = [at for at, word in enumerate(own) if word in words("works")]
    if not found or (own[0] in words("issuers") and "".join(own[1:2]) in words("issuer links") and len(own) < 5):
        return False
    return any(at == len(own) - 1 or own[at + 1] in words("title links") - {"and", "und", "et"} for at in found)


def as_issuer(piece: Piece) -> float:
    """How surely a line is the name of a body. "School Meals" and "System Administration" only mention one."""
    own = piece.words
    if _has_issuer_ending(piece.text):
        return 1
    if names_a_work(piece):
        return 0
    if len(own) < 8 and _issuer_phrases().search(" ".join(own)):
        return 1 if words("title links").isdisjoint(own[2:]) or len(own) < 5 else 0.4
    found = [at for at, word in enumerate(own) if word in words("issuers")] if len(own) < 14 else []
    is_of = any(at < 4 and "".join(own[at + 1 : at + 2]) in words("issuer links") for at in found)
    if is_of or any(own[at] not in words("also subjects") and (at < 4 or at == len(own) - 1) for at in found):
        return 1 if words("title links").isdisjoint(own[: found[0]][1:]) else 0.4
    return 0.4 if found and found[-1] == len(own) - 1 else 0
