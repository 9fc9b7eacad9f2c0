"""Columns whose texts are written as `spell` would write their values, and have that one reading everywhere."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from datetime import date
from decimal import Decimal
from typing import Any

from ontobase import values
from ontobase.values.model import Value
from ontobase.values.reading import Reading

_WHOLE = r"(?:-(?!0))?(?!0\d)\d{1,15}"
_FRACTION = r"(?:-(?![0.]*\|))?(?!0\d)\d{1,10}\.(?!\d{3}\|)\d{1,17}"  # Three decimals may be a group.
_INTEGERS, _DECIMALS, _NUMBERS, _DATES = (
    re.compile(rf"(?:(?:{one})\|)*+", re.ASCII)
    for one in (_WHOLE, _FRACTION, f"{_WHOLE}|{_FRACTION}", r"\d{4}-\d\d-\d\d")
)


@dataclass(frozen=True, slots=True)
class Spelt(Sequence[Value]):
    """Values of one type, which are made only if they are asked for: a writer needs no more than their texts."""

    kind: type
    texts: Sequence[str]
    read: Callable[[str], Value]

    def __len__(self) -> int:
        return len(self.texts)

    def __iter__(self) -> Iterator[Value]:
        return map(self.read, self.texts)

    def __getitem__(self, index: Any) -> Any:
        return self.read(self.texts[index])


def read_plain(kind: str, texts: Sequence[str]) -> Sequence[Value] | None:
    """The value of each of many texts, if one look at them all shows that none needs more reading than that."""
    joined = "|".join(texts) + "|"
    if kind in values.TEXT_TYPES:
        read = values.read.__wrapped__  # Its cache is no place for so long a text.
        return Spelt(str, texts, str) if read(kind, joined) == [Reading(joined)] else None
    if joined.count("|") > len(texts):
        return None
    if kind in ("integer", "number") and _INTEGERS.fullmatch(joined):
        return Spelt(int, texts, int)
    if kind == "number" and _DECIMALS.fullmatch(joined):
        return Spelt(Decimal, texts, Decimal)
    if kind == "number" and _NUMBERS.fullmatch(joined):
        return [Decimal(text) if "." in text else int(text) for text in texts]
    if kind == "date" and _DATES.fullmatch(joined) and _are_days(texts):
        return Spelt(date, texts, date.fromisoformat)
    return None


def _are_days(texts: Sequence[str]) -> bool:
    try:
        return all(map(date.fromisoformat, texts))
    except ValueError:
        return False
