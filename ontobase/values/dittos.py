"""Ditto marks, which stand for the cell above them."""

import re
from collections.abc import Iterable
from functools import cache
from typing import Generic, TypeVar

from ontobase.values.units import unit_of
from ontobase.values.words import words

_ORNAMENT = re.compile(r"[\s.:,;\u0300-\u036f]+")
_LONGEST = 20
_Content = TypeVar("_Content")


def is_ditto(text: str, by_hand: bool = False) -> bool:
    """Those who write by hand repeat the mark under each word, and end it as they like."""
    if not by_hand:
        return text.lower() in words("ditto marks")
    bare = _ORNAMENT.sub("", text.lower()) if len(text) < _LONGEST else ""
    return bool(bare) and any(bare == mark * (len(bare) // len(mark)) for mark in _written_marks())


@cache
def _written_marks() -> set[str]:
    return {_ORNAMENT.sub("", mark) for mark in words("ditto marks") | words("written ditto marks")}


def has_dittos(column: Iterable[str], by_hand: bool = False) -> bool:
    """Among units `"` is an inch, and among German weekdays `Do.` is Thursday."""
    texts = set(column) - {""}
    marks = {text for text in texts if is_ditto(text, by_hand)}
    others = texts - marks
    if not marks or 2 * sum(one.lower().rstrip(".") in words("short weekdays") for one in others) > len(others):
        return False
    return by_hand or any(mark[0].isalpha() for mark in marks) or not all(map(unit_of, others))


class Dittos(Generic[_Content]):
    """A column that has such marks, read from the top."""

    def __init__(self, by_hand: bool = False) -> None:
        self._by_hand = by_hand
        self._above: _Content | None = None

    def meant(self, text: str, content: _Content | None) -> _Content | None:
        """The next cell's own content, or what its mark stands for. In a register, that skips empty cells."""
        if is_ditto(text, self._by_hand):
            return self._above
        if text or not self._by_hand:
            self._above = content
        return content
