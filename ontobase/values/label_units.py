"""What may be a unit in a label or a column's header. Whether it is one depends on what the caller reads."""

import re
from collections.abc import Iterator
from enum import Enum, auto
from functools import lru_cache
from typing import NamedTuple

from ontobase.values.units import currency_of, is_unit
from ontobase.values.words import words

_LONGEST_LABEL = 200
_BRACKETS = re.compile(r"[(\[（]\s*(?:in )?([^()\[\]（）]{1,20}?)\s*[)\]）]")
_END = re.compile(
    r"(?:(?P<per>[ _](?i:per)[ _])|[ _]in[ _]|[ _,]+|(?<=[a-z]{2})(?=[A-Z][A-Za-z]{1,3}$)|(?<=\w)(?=[$€£¥]$))"
    r"(?P<unit>[^\s_,()\[\]]{1,12})$"
)
_AFTER_SLASH = re.compile(r" ?/ ?(?P<unit>[^\s_,/()\[\]]{1,12})$")
_WORD = re.compile(r"[^\s_,/()\[\]]+")


class Stands(Enum):
    ALONE = auto()
    """`Days`"""
    IN_BRACKETS = auto()
    """`Weight (kg)`"""
    AT_END = auto()
    """`Weight in kg`, `weight_kg`, `weightKg`, `Price€`"""
    AS_DIVISOR = auto()
    """`Weight/kg`, but also `Price per kg`"""
    INSIDE = auto()
    """A currency or a length of time among the words: `£ each`, `Days to ship`"""


class WrittenUnit(NamedTuple):
    spelling: str
    stands: Stands
    rest: str
    """The label without it."""


@lru_cache(maxsize=1024)
def written_units(label: str, *places: Stands) -> tuple[WrittenUnit, ...]:
    """Those that stand in one of these places, in the order of the places."""
    found = list(_written_units(label.rstrip(" :")[-_LONGEST_LABEL:]))
    return tuple(one for place in places for one in found if one.stands is place)


def _written_units(label: str) -> Iterator[WrittenUnit]:
    def written(found: re.Match[str], spelling: str, stands: Stands) -> WrittenUnit:
        return WrittenUnit(spelling, stands, f"{label[: found.start()].rstrip()}{label[found.end() :]}".strip())

    yield WrittenUnit(label, Stands.ALONE, "")
    yield from (written(one, one[1], Stands.IN_BRACKETS) for one in _BRACKETS.finditer(label))
    if end := _END.search(label):
        yield written(end, end["unit"], Stands.AS_DIVISOR if end["per"] else Stands.AT_END)
    if slash := _AFTER_SLASH.search(label):
        yield written(slash, slash["unit"], Stands.AS_DIVISOR)
    for word in _WORD.finditer(label):
        is_divisor = label[: word.start()].lower().rstrip(" _").endswith((" per", "_per", "/"))
        if not is_divisor and _is_unmistakable(spelling := word[0].strip(".")):
            yield written(word, spelling, Stands.INSIDE)


def _is_unmistakable(word: str) -> bool:
    """`Games won`, `Model year` and `Min order` have no unit."""
    if currency_of(word):
        return not word.isalpha() or word.isupper()
    return len(word) > 2 and is_unit("duration", word) and word.lower() not in words("unsure units of time")


def units_for(label: str, kind: str, own: str | None) -> list[str]:
    """The spellings to try for a bare amount of a type under its label. A duration falls back on its frame's `own`."""
    if kind != "duration":
        return [one.spelling for one in written_units(label, Stands.IN_BRACKETS, Stands.AT_END)]
    written = written_units(label, Stands.IN_BRACKETS, Stands.AT_END, Stands.ALONE, Stands.INSIDE)
    return [one.spelling for one in written] + ([own] if own else [])
