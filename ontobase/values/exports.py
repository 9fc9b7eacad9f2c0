"""How programs write values into the cells of a table, put as a person would write them.

Most of these are plain numbers anywhere else, so they are read only in a column that is known to be of the type.
"""

import re
from collections.abc import Callable, Sequence
from datetime import datetime, timedelta
from decimal import Decimal

from ontobase.values.words import words

Respelling = Callable[[str], str]

_DAY_ZERO = datetime(1899, 12, 30)
"""Of a spreadsheet's days from March 1900 on; before that, Excel counts a leap day that never was."""
_SERIALS = range(61, 73_051)  # to the end of 2099
_SECONDS_IN_DAY = 86_400
_SERIAL = re.compile(r"(\d{2,5})(?:[.,](\d{1,17}))?")
_UNIX_TIME = re.compile(r"(1\d{9})(?:\d{3}|\.\d+)?")
_PACKED = re.compile(r"((?:19|20)\d\d)(\d\d)(\d\d)(?:T?(\d\d)(\d\d)(\d\d)(Z?)|\.0)")
_MONTH_AND_YEAR = re.compile(r"([^\W\d_]{3,4})-(\d\d)")
_DAY_FRACTION = re.compile(r"0(?:[.,](\d{1,17}))?")
_AS_FLOAT = re.compile(r"(?<=^\d)\.0$|(?<=\d{6})\.0$")


def respelling(kind: str, column: Sequence[str]) -> Respelling | None:
    """For the cells of a column, of which these are a sample."""
    if kind == "date":
        return _serial_or_date if _holds_serials(column) else _date
    if kind == "time":
        # Alone, 0.30 is more likely half past midnight.
        fractions = filter(None, map(_DAY_FRACTION.fullmatch, column))
        return _time if any(len(one[1] or "00") != 2 for one in fractions) else None
    return {"boolean": _answer, "phone": _without_decimal}.get(kind)


def _holds_serials(column: Sequence[str]) -> bool:
    """Four digits are a year, and six a date without its marks, from which a spreadsheet drops a leading zero."""
    lengths = [len(digits[0]) for text in column if (digits := re.fullmatch(r"\d+", re.split("[.,]", text)[0]))]
    return 5 in lengths and 6 not in lengths


def _serial_or_date(text: str) -> str:
    serial = _SERIAL.fullmatch(text)
    # Among days, 1984 is still more likely a year than a day in 1905.
    if not serial or int(serial[1]) not in _SERIALS or 1500 <= int(serial[1]) <= 2100:
        return _date(text)
    moment = _DAY_ZERO + timedelta(int(serial[1]), _seconds(serial[2]))
    return moment.isoformat() if serial[2] else moment.date().isoformat()


def _date(text: str) -> str:
    if text[4:5] == "-":
        return text
    if unix := _UNIX_TIME.fullmatch(text):
        return f"{(datetime(1970, 1, 1) + timedelta(seconds=int(unix[1]))).isoformat()}Z"
    if packed := _PACKED.fullmatch(text):
        return packed.expand(r"\1-\2-\3T\4:\5:\6\7" if packed[4] else r"\1-\2-\3")
    if month := _MONTH_AND_YEAR.fullmatch(text):  # A spreadsheet writes a day of a month as 21-Mar.
        return f"{month[1]} {19 if month[2] >= '50' else 20}{month[2]}"
    return text


def _time(text: str) -> str:
    fraction = _DAY_FRACTION.fullmatch(text)
    return (_DAY_ZERO + timedelta(seconds=_seconds(fraction[1]))).time().isoformat() if fraction else text


def _seconds(decimals: str | None) -> int:
    return round(Decimal(f"0.{decimals or 0}") * _SECONDS_IN_DAY)


def _answer(text: str) -> str:
    text = _without_decimal(text)
    return next((answer for answer in ("yes", "no") if text.lower() in words(f"{answer} in a cell")), text)


def _without_decimal(text: str) -> str:
    """A data frame makes floats of a column of integers that has a gap."""
    return _AS_FLOAT.sub("", text)
