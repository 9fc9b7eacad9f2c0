"""People's names as catalogues write them."""

from collections.abc import Callable
from typing import NamedTuple

import regex

from ontobase.values.words import names, words

_INITIALS = regex.compile(r"(?:\p{Lu}\.-?)+|\p{Lu}")
_GIVEN = regex.compile(r"(-?)(\p{Lu})[\pL\pM'’]*")
_ASIDE = regex.compile(r"\([^()]*\)|[“\"][^”\"]*[”\"]")


class Name(NamedTuple):
    family: str
    given: str = ""
    suffix: str = ""
    honorific: str = ""


def _plain(word: str) -> str:
    return word.lower().replace(".", "")


def parsed(text: str) -> Name | None:
    """None for a body's name, for several names, and for scripts without capitals, whose order nothing shows."""
    parts = [part.split() for part in _ASIDE.sub(" ", text).split(",") if part.strip()]
    suffixes: list[str] = []
    while parts and sum(map(len, parts)) > 2 and _is_suffix(parts[-1][-1], len(parts[-1]) == 1):
        suffixes.insert(0, parts[-1].pop())
        parts = [part for part in parts if part]
    if not 0 < len(parts) <= 2 or text.lower() == text.upper() or _holds_several(text, parts):
        return None
    honorifics = []
    while len(parts[-1]) > 1 and _is_honorific(parts[-1], len(parts) == 2):
        honorifics.append(parts[-1].pop(0))
    family, given = parts if len(parts) == 2 else _split(parts[0])
    if _is_a_body(family, given):
        return None
    return Name(" ".join(family), " ".join(given), " ".join(suffixes), " ".join(honorifics))


def _holds_several(text: str, parts: list[list[str]]) -> bool:
    """Before the comma of an inverted name there is no given name."""
    first, *others = parts[0]
    opens_a_name = first.lower() in names("given-names") or _INITIALS.fullmatch(first) is not None
    return ";" in text or (len(parts) == 2 and bool(others) and opens_a_name)


def _is_suffix(word: str, stands_alone: bool) -> bool:
    # "Smith JR" has initials.
    return _plain(word) in words("name suffixes") and (stands_alone or word not in ("JR", "SR"))


def _is_honorific(tokens: list[str], is_inverted: bool) -> bool:
    """Justice and Judge are given names too, where only a surname follows."""
    first = _plain(tokens[0])
    is_open = first in words("also given names") and len(tokens) == 2 and not is_inverted
    return first in words("honorifics") and not is_open


def _is_a_body(family: list[str], given: list[str]) -> bool:
    telling = {_plain(word) for word in given if not _INITIALS.fullmatch(word)}
    telling |= {_plain(word) for word in family} - words("also surnames")
    return bool(telling & (words("not in names") | words("in names of bodies")))


def _split(tokens: list[str]) -> tuple[list[str], list[str]]:
    """The family name's words, and the given names."""
    last = len(tokens) - 1
    initials = next((at for at in range(last, -1, -1) if not _INITIALS.fullmatch(tokens[at])), last) + 1
    if initials <= last:  # "Okafor J. R."
        return tokens[:initials], tokens[initials:]
    if last and _is_in_capitals(tokens[0]) and not tokens[last].isupper():  # "DUPONT Marie"
        cut = next(at for at, word in enumerate(tokens) if not word.isupper())
        return tokens[:cut], tokens[cut:]
    cut = next((at for at in range(1, last) if tokens[at].lower() in words("name particles")), last)
    cut -= cut > 1 and tokens[cut] in words("surname joiners")  # "Ortega y Gasset"
    return tokens[cut:], tokens[:cut]


def _is_in_capitals(word: str) -> bool:
    return word.isupper() and len(word) > 3 and "." not in word and word.lower() not in names("given-names")


def inverted(text: str) -> str:
    name = parsed(text)
    return ", ".join(filter(None, name[:3])) if name else text


def with_initials(text: str) -> str:
    if not (name := parsed(text)):
        return text
    initials = " ".join(f"{hyphen}{letter}." for hyphen, letter in _GIVEN.findall(name.given)).replace(" -", "-")
    return ", ".join(filter(None, (name.family, initials or name.given, name.suffix)))


def direct(text: str) -> str:
    name = parsed(text)
    return " ".join(filter(None, (name.given, name.family, name.suffix))) if name else text


def vcard(text: str) -> str:
    if not (name := parsed(text)):
        return _card(text, Name(text)) if text.lower() == text.upper() else organization_vcard(text)
    return _card(direct(text), name)


def organization_vcard(text: str) -> str:
    return _card(text, Name(""), f"ORG:{_escaped(text)}")


def _card(shown: str, name: Name, *more: str) -> str:
    """vCard 3.0 (RFC 2426), which requires VERSION, FN and N."""
    parts = ";".join(map(_escaped, (name.family, name.given, "", name.honorific, name.suffix)))
    return "\r\n".join(("BEGIN:VCARD", "VERSION:3.0", f"FN:{_escaped(shown)}", f"N:{parts}", *more, "END:VCARD", ""))


def _escaped(text: str) -> str:
    return "\\n".join(regex.sub(r"[\\,;]", r"\\\g<0>", text).splitlines())


NAME_STYLES: dict[str, Callable[[str], str]] = {
    "inverted": inverted,
    "initials": with_initials,
    "direct": direct,
    "vcard": vcard,
    "vcard-organization": organization_vcard,
}
