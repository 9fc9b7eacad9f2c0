"""Sums of money and quantities: a number with a currency or unit before or after it."""

import re
from decimal import Decimal

from ontobase.values.model import Amount, Number, spell
from ontobase.values.numbers import read_number, tidy, with_one_reading
from ontobase.values.reading import Reading
from ontobase.values.units import convert, currency_of, dimension_of, unit_of
from ontobase.values.words import names, words

_MONEY = re.compile(r"([-−]?)\s?(\D*?)\s*([-−]?\.?\d(?:[\d.,'’\sxX]*[\dxX])?)(?:[.,][-–]{1,2})?\s*(\D*)")
_LONE_NUMBER = re.compile(
    r"([~≈] ?|(?:[^\W\d]+\.? ){0,2})([-−+]?[.,]?[\d¼-¾](?:[\d.,'’\s/eE+¼-¾-]*[\d¼-¾])?)([*†?]*(?: \(?[^\W\d]+\.?\)?)?)"
)
_DEBIT = re.compile(r"(?P<before>[^\d\s()]{0,4}) ?\(([^()]+)\) ?(?P<after>[^\d\s()]{0,4})|(.*\d)-")
_WITH_EXPONENT = re.compile(r"-?[\d.,]+[eE][-+]?\d+(?= )")
_SIGN_AS_MARK = re.compile(r"^(\d+)(€)(\d\d)$")
_COMPOUND = re.compile(r"(\d{1,9}) ?([a-z]+\.?|['′]),? ?(\d{1,3}(?:\.\d)?) ?([a-z]+\.?|[\"″]|(?<!m\d))")
_NEXT_SMALLER = {"ft": "in", "yd": "ft", "stone": "lb", "lb": "oz", "m": "cm", "km": "m", "kg": "g"}
_HUNDREDTHS = {"¢": "$", "cents": None, "p": "GBP", "pence": "GBP"}
_IN_FINANCE = {"B": "bn", "MM": "m"}
_IN_INDIA = {"Cr": "crore", "L": "lakh", **dict.fromkeys(("lac", "lacs", "Lac", "Lacs"), "lakh")}
_OF = re.compile(r" d(?:[ei] |['’])")
_FIGURE = r"\d(?:[\d.,]*\d)?"
_OTHER_END = re.compile(
    rf"(?:(?:[-–—]| (?:[-–—]|to|bis) | ?± ?)[$€£]?(?P<figure>{_FIGURE})|(?: ?[x×] ?{_FIGURE})+)"
    r"(?P<tails>(?P<tail> ?(?:[^\W\d]\w*\.?|[€₽\"″]))(?: ?€| [^\W\d]+)?)"
)
_PRICE_THEN_SIZE = re.compile(r" \W [\d.,]+ ?[a-zA-Z]\b(?<![kK])")
"""As in `$5 - 10 m`."""
_QUANTITY = re.compile(r"([-−+]?[\d.¼-¾⅐-⅞](?:[\d.,'’\sxX/⁄¼-¾⅐-⅞]*[\dxX¼-¾⅐-⅞])?)[\s-]*(.*)")


def read_money(text: str) -> list[Reading]:
    parts = _MONEY.fullmatch(_SIGN_AS_MARK.sub(r"\1,\3 \2", _in_plain_digits(text)))
    if not parts:
        return _amounts("0" if text.lower().rstrip("!.") in words("no charge") else text, None)
    sign, before, digits, after = parts.groups()
    if after in _HUNDREDTHS and not before:
        cents = ((value, assumes) for value, assumes in read_number(sign + digits) if isinstance(value, Number))
        return [Reading(Amount(Decimal(value).scaleb(-2), _HUNDREDTHS[after]), assumes) for value, assumes in cents]
    if digits.startswith(".") and before[-1:].isalpha():
        digits = digits[1:]  # "Rs.450" is not 45 paise.
    leading = currency_of(before) if before else None
    if before and not leading:
        return []
    short = _IN_INDIA if leading in ("INR", "Rs") else _IN_FINANCE
    for multiplier, rest in _splits(_OF.sub(" ", after)):
        trailing, multiplier = currency_of(rest) if rest else None, short.get(multiplier, multiplier)
        if (trailing or not rest) and (found := _amounts(sign + digits + multiplier, trailing or leading)):
            return found
    return []


def read_quantity(text: str) -> list[Reading]:
    if (compound := _COMPOUND.fullmatch(text)) and (found := _compound(*compound.groups())):
        return found
    parts = _QUANTITY.fullmatch(_in_plain_digits(text))
    if not parts:
        return []
    for multiplier, rest in _splits(parts[2]):
        # Only a prefix of SI is joined to its unit: `81 min` is not 81 million inches.
        is_joined = multiplier not in ("", "k", "K", "M") and parts[2] == multiplier + rest
        unit = unit_of(rest) if rest and not is_joined else None
        if (unit or not rest) and (found := _amounts(parts[1] + multiplier, unit)):
            return found
    return []


def with_shared_unit(kind: str, line: str, start: int, end: int) -> str:
    """`50-60k` and `3 x 4 ft` say their multiplier or unit once. The count of packs in `2 x 500 g` is no amount."""
    text, other = line[start:end], _OTHER_END.match(line, end)
    if other is None or not text[-1:].isdecimal():
        return text
    if kind == "quantity":
        unit = unit_of(other["tail"].strip()) if read_number(text) else None
        if not unit:
            return text
        return text + other["tail"] if other["figure"] or dimension_of(unit) == "[length]" else ""
    if _PRICE_THEN_SIZE.match(other[0]):
        return text
    readings = (*read_money(text)[:1], *read_money(other["figure"] or "")[:1])
    sizes = [one.value.value for one in readings if isinstance(one.value, Amount)]
    rises = len(sizes) == 2 and sizes[0] <= sizes[1]  # "$500-2k" starts at 500.
    return next(filter(read_money, (text + tail for tail in other.group("tails", "tail") if rises)), text)


def _in_plain_digits(text: str) -> str:
    """`5.3E+00 kg` as `5.3 kg`, and a printer's dash as the minus that it stands for."""
    text = f"-{text[1:]}" if text.startswith("–") else text
    number = _WITH_EXPONENT.match(text)
    if not number or not (readings := read_number(number[0])):
        return text
    return with_one_reading(spell(readings[0].value)) + text[number.end() :]


def lone_number(text: str) -> str | None:
    """The number in `5.3`, `about 5.3` or `5 1/2*`, if nothing beside it says what it counts, or bounds it."""
    parts = _LONE_NUMBER.fullmatch(text)
    if not parts or not read_number(parts[2]):
        return None
    others = re.findall(r"[^\W\d]+|\S", f"{parts[1]} {parts[3]}")
    is_told = any(unit_of(one) or currency_of(one) or one.lower() in names("multipliers") for one in others)
    return None if is_told else parts[2]


def debit(text: str) -> str | None:
    """A sum with a minus sign, for one as accounts write it: `(12.50)`, `$ (12.50)` or `12.50-`."""
    parts = _DEBIT.fullmatch(text)
    if not parts or not all(map(currency_of, filter(None, parts.group("before", "after")))):
        return None
    return "-" + "".join(parts.groups(""))


def _compound(count: str, larger: str, rest: str, smaller: str) -> list[Reading]:
    """`6 ft 2 in`, in the smaller unit."""
    large = {"'": "ft", "′": "ft", "st": "stone"}.get(larger) or unit_of(larger)
    small = _NEXT_SMALLER.get(large or "")
    goes_together = unit_of(smaller) == small if smaller else large in ("ft", "stone", "m")
    if not goes_together:
        return []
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
