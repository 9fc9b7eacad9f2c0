"""Sums of money and quantities: a number with a currency or unit before or after it."""

import re
from decimal import Decimal

from ontobase.values.model import Amount, Number
from ontobase.values.numbers import read_number, tidy
from ontobase.values.reading import Reading
from ontobase.values.units import convert, currency_of, unit_of

_MONEY = re.compile(r"([-−]?)\s?(\D*?)\s*([-−]?\.?\d(?:[\d.,'’\sxX]*[\dxX])?)(?:[.,][-–]{1,2})?\s*(\D*)")
_SIGN_AS_MARK = re.compile(r"^(\d+)(€)(\d\d)$")
_COMPOUND = re.compile(r"(\d{1,9}) ?([a-z]+\.?|['′]),? ?(\d{1,3}(?:\.\d)?) ?([a-z]+|[\"″])")
_QUANTITY = re.compile(r"([-−+]?[\d.¼-¾⅐-⅞](?:[\d.,'’\sxX/⁄¼-¾⅐-⅞]*[\dxX¼-¾⅐-⅞])?)[\s-]*(.*)")


def read_money(text: str) -> list[Reading]:
    parts = _MONEY.fullmatch(_SIGN_AS_MARK.sub(r"\1,\3 \2", text))
    if not parts:
        return _amounts(text, None)
    sign, before, digits, after = parts.groups()
    if digits.startswith(".") and before[-1:].isalpha():
        digits = digits[1:]  # "Rs.450" is not 45 paise.
    leading = currency_of(before) if before else None
    if before and not leading:
        return []
    for multiplier, rest in _splits(after):
        trailing = currency_of(rest) if rest else None
        if (trailing or not rest) and (found := _amounts(sign + digits + multiplier, trailing or leading)):
            return found
    return []


def read_quantity(text: str) -> list[Reading]:
    if compound := _COMPOUND.fullmatch(text):
        return _compound(*compound.groups())
    parts = _QUANTITY.fullmatch(text)
    if not parts:
        return []
    for multiplier, rest in _splits(parts[2]):
        unit = unit_of(rest) if rest else None
        if (unit or not rest) and (found := _amounts(parts[1] + multiplier, unit)):
            return found
    return []


def _compound(count: str, larger: str, rest: str, smaller: str) -> list[Reading]:
    """`6 ft 2 in`, in the smaller unit."""
    large, small = "ft" if larger in "'′" else unit_of(larger), unit_of(smaller)
    whole = convert(int(count), large, small) if large and small else None
    return [] if whole is None else [Reading(Amount(whole + tidy(Decimal(rest)), small))]


def _splits(tail: str) -> list[tuple[str, str]]:
    """What follows a number, as a unit alone and as a multiplier and a unit: `km`, or `k miles`."""
    first, _, rest = tail.partition(" ")
    # In "800 - 950" the second figure must not run on from the first.
    return [("", tail)] if tail[:1].isdecimal() else [("", tail), (first, rest), (tail[:1], tail[1:])]


def _amounts(number: str, unit: str | None) -> list[Reading]:
    return [
        Reading(Amount(value, unit), assumes) for value, assumes in read_number(number) if isinstance(value, Number)
    ]
