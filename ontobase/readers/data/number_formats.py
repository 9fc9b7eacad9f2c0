"""The number formats of a spreadsheet that say more than the stored number: `007`, `$450`, `15%`."""

import re
from collections.abc import Callable
from decimal import Decimal
from functools import partial

from ontobase.values.model import spell
from ontobase.values.numbers import tidy
from ontobase.values.units import currency_of, is_unit, unit_of

Shown = Callable[[str], str]
"""From a stored number to what its cell says. It is never rounded."""

_LITERAL = re.compile(r'\[\$([^\]-]*)[^\]]*\]|\[[^\]]*\]|"([^"]*)"|[_*].|\\(.)|([$€£¥])')
_PADDED = re.compile(r"0+(?:[- ]0+)*")


def shown_by(code: str) -> Shown | None:
    positive = code.partition(";")[0]
    if _PADDED.fullmatch(mask := re.sub(r'[\\"]', "", positive)) and len(mask) > 1:
        return partial(_padded, mask)
    if "%" in _LITERAL.sub("", positive):
        return percent
    return shown_with("".join(text for groups in _LITERAL.findall(positive) for text in groups))


def shown_with(literal: str) -> Shown | None:
    """By the text that a cell shows beside its number."""
    unit = literal.strip(" ()")
    return partial(with_unit, unit) if currency_of(unit) or unit_of(unit) or is_unit("duration", unit) else None


def _padded(mask: str, number: str) -> str:
    if not number.isdecimal() or len(number) > mask.count("0"):
        return number
    return mask.replace("0", "{}").format(*number.zfill(mask.count("0")))


def percent(number: str) -> str:
    return f"{spell(tidy(Decimal(number) * 100))}%"


def with_unit(unit: str, number: str) -> str:
    return unit + number if unit in ("$", "£", "¥") else f"{number} {unit}"
