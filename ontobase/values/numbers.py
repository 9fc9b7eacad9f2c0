"""Numbers, with the decimal and grouping marks of any locale."""

import re
import unicodedata
from decimal import Decimal

from ontobase.values.model import Number
from ontobase.values.reading import Convention, Reading
from ontobase.values.words import names

_MAX_DIGITS = 28
_SHAPE = re.compile(r"([-−–+]?)\s?([\d.,'’\s]*(?:\d|[xX][xX,.]*(?<=[xX])))\s?([^\W\d_]+)?\.?")
_PLAIN = re.compile(rf"\d{{1,{_MAX_DIGITS}}}(?:\.\d\d?)?")
"""The spellings that have one reading everywhere."""
_EXPONENT = re.compile(r"-?(?:[0-9]|[0-9]{1,3}[.,][0-9]{1,20})[eE][-+]?0?[0-2]?[0-9]")
_POWER_OF_TEN = re.compile(r" ?[x×] ?10(\^-?\d+|⁻?[⁰¹²³⁴-⁹]+)$")
_RAISED = str.maketrans("⁻⁰¹²³⁴⁵⁶⁷⁸⁹", "-0123456789", "^")
_FRACTION = re.compile(r"(?:(\d+)[\s-]?)??(?:(\d{1,3})[/⁄](\d{1,3})|([¼-¾⅐-⅞]))")
_ARABIC_MARKS = str.maketrans("\u066b\u066c\u060c", ".,,")
_GROUPED = {
    Convention.DECIMAL_POINT: re.compile(
        r"(\d*|[1-9]\d{0,2}(?:(?:, ?|['’\s])\d{3})+|\d\d?(?:,\d\d)+,\d{3})(?:\.(\d+))?"
    ),
    Convention.DECIMAL_COMMA: re.compile(r"(\d*|[1-9]\d{0,2}(?:[.'’\s]\d{3})+)(?:,(\d+))?"),
}


def read_number(text: str) -> list[Reading]:
    """`1,234` has two readings; `1,234.50` and `27,80` have one. `45k` and `45,xxx` are 45000."""
    if _PLAIN.fullmatch(text):
        return [Reading(Decimal(text) if "." in text else int(text))]
    text = _POWER_OF_TEN.sub(lambda power: "e" + power[1].translate(_RAISED), text.translate(_ARABIC_MARKS))
    if fraction := _FRACTION.fullmatch(text):
        return _read_fraction(*fraction.groups())
    if _EXPONENT.fullmatch(text):
        return [Reading(tidy(Decimal(text.replace(",", "."))))]
    shape = _SHAPE.fullmatch(text)
    if not shape or not any(map(str.isdecimal, shape[2])) or len(shape[2]) > _MAX_DIGITS:
        return _read_spelled(text)
    sign, digits, word = shape.groups()
    factor = names("multipliers").get(word.lower()) if word else "1"
    if factor is None:
        return []
    scale = int(factor) * (-1 if sign not in ("", "+") else 1)
    found = {
        convention: _scaled(parts[1], parts[2], scale)
        for convention, grouped in _GROUPED.items()
        if (parts := grouped.fullmatch(digits.lower().replace("x", "0")))
    }
    ambiguous = len(set(found.values())) > 1
    return [Reading(value, convention if ambiguous else None) for convention, value in found.items()][: 1 + ambiguous]


def _read_spelled(text: str) -> list[Reading]:
    match [int(names("number-words").get(word, 0)) for word in re.split("[ -]", text.lower(), maxsplit=2)]:
        case [number] if number:
            return [Reading(number)]
        case [tens, ones] if tens >= 20 and 0 < ones < 10:
            return [Reading(tens + ones)]
    return []


def read_integer(text: str) -> list[Reading]:
    """`7,100` and `72.000` are grouped, as nobody writes a whole number with three decimals."""
    numbers = [reading.value for reading in read_number(text) if isinstance(reading.value, Number)]
    return [
        Reading(int(number))
        for number in sorted(numbers, key=lambda number: abs(float(number)))[-1:]
        if number == int(number)
    ]


def _scaled(whole: str, decimals: str | None, scale: int) -> Number:
    digits = "".join(filter(str.isdecimal, whole)) or "0"
    if decimals is None:
        return int(digits) * scale
    number = Decimal(f"{digits}.{decimals}") * scale
    return number if abs(scale) == 1 else tidy(number)


def _read_fraction(whole: str | None, above: str | None, below: str | None, glyph: str | None) -> list[Reading]:
    if glyph:
        above, below = unicodedata.normalize("NFKC", glyph).split("⁄")
    numerator, denominator = int(above or 0), int(below or 0)
    if not 0 < numerator < denominator or len(whole or "") > 9:
        return []
    return [Reading(tidy(int(whole or 0) + round(Decimal(numerator) / denominator, 6)))]


def tidy(number: Decimal) -> Number:
    """A computed number without its trailing zeros."""
    return int(number) if number == int(number) else number.normalize()


def with_one_reading(digits: str) -> str:
    """With a fourth decimal, nobody takes the point for a grouping mark."""
    return re.sub(r"\.\d{3}$", r"\g<0>0", digits)


def shown_decimal_mark(text: str) -> Convention | None:
    """The convention that a number such as `1,234.50` or `27,80` gives away."""
    fitting = [convention for convention, grouped in _GROUPED.items() if grouped.fullmatch(text)]
    return fitting[0] if len(fitting) == 1 else None
