"""Currencies and units of measure: their spellings, and conversion between units."""

import re
from decimal import Context, Decimal
from functools import cache

from ontobase import bundled
from ontobase.values.model import Number
from ontobase.values.numbers import tidy
from ontobase.values.words import lexicon_rows, names, words

_SIGNIFICANT_DIGITS = Context(prec=10)
_BASE_DIGITS = Context(prec=20)


def currency_of(text: str) -> str | None:
    """The ISO code that a spelling stands for, or a sign such as `$` that several currencies share."""
    spelling = text.rstrip(".")
    if spelling.lower() in words("currency codes that are words"):
        return spelling if spelling.isupper() else None
    return names("currencies").get(spelling.lower())


def settle_currency(sign: str, local: str | None) -> str:
    """The local currency if it is written with this shared sign; otherwise the sign as it is."""
    return local if local and names("currency-signs").get(local) == sign else sign


def unit_of(text: str) -> str | None:
    spelling = text.rstrip(".")
    return names("units").get(spelling) or names("units").get(spelling.lower())


def is_unit(kind: str, written: str) -> bool:
    if kind == "money":
        return re.fullmatch("[A-Z]{3}", written) is not None
    return written.lower() in names("time-units") if kind == "duration" else unit_of(written) is not None


@cache
def _sizes() -> dict[str, tuple[str, Decimal, Decimal]]:
    rows = lexicon_rows((bundled.FRAMES / "unit-sizes.txt").read_text("utf-8"))
    return {unit: (dimension, Decimal(size), Decimal(zero)) for unit, dimension, size, zero in rows}


def dimension_of(unit: str) -> str:
    """What a unit measures, such as `[length]`."""
    return _sizes()[unit][0]


def convert(number: Number, unit: str, wanted: str) -> Number | None:
    """The number in another unit, to ten significant digits; None if the units measure different things."""
    if unit == wanted:
        return number
    (dimension, size, zero), (wanted_dimension, wanted_size, wanted_zero) = _sizes()[unit], _sizes()[wanted]
    if dimension != wanted_dimension:
        return None
    # Rounded in base units first, or 32 °F would come out a hair beside 0 °C.
    in_base = _BASE_DIGITS.plus(number * size + zero) - _BASE_DIGITS.plus(wanted_zero)
    return tidy(_SIGNIFICANT_DIGITS.plus(in_base / wanted_size))
