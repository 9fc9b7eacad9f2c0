"""The names of classes and properties: their words, and how to make one from any text."""

import re
from collections.abc import Container

import regex

from ontobase.values.words import words

NAME = re.compile(r"[^\W\d_](?:[\w-]*\w)?")

_NAME_PART = regex.compile(r"\p{Lu}+(?!\p{Ll})|\p{Lu}?[^\W_\p{Lu}]+")
_NAMED_FRAMES = "money quantity phone email url address date year identifier person organization".split()


def name_words(name: str) -> list[str]:
    """The words of `birth_date`, `birthDate` or `birth-date`."""
    return [part.lower() for part in _NAME_PART.findall(name)]


def without_fillers(name: str) -> list[str]:
    """The words of a name, without the "has" of `hasPrice`."""
    parts = name_words(name)
    while len(parts) > 1 and parts[0] in words("name fillers"):
        del parts[0]
    return parts


def as_name(text: str, fallback: str) -> str:
    """The text with what a name cannot have replaced."""
    name = re.sub(r"[^\w-]+", "_", text).strip("_-")
    name = name if NAME.fullmatch(name) else f"{fallback}_{name}".rstrip("_")
    return name.removesuffix("_unit") + "Unit" if name.endswith("_unit") else name


def unused(name: str, taken: Container[str]) -> str:
    """The name, or else the name with the first free number."""
    number, free = 1, name
    while free in taken:
        number += 1
        free = f"{name}_{number}"
    return free


def frames_named_by(name: str) -> list[str]:
    """The bundled frames that a name's last words suggest: `phone`, then `identifier`, for `phoneNumber`."""
    *others, last = name_words(name) or [""]
    telling = [*others[-1:], last] if last in words("named identifier") else [last]
    return [
        frame for word in telling for frame in _NAMED_FRAMES if {word, word.removesuffix("s")} & words(f"named {frame}")
    ]
