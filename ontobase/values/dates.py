"""Dates and years. A date keeps the grain that it was written in, and nothing here asks the clock."""

import re
from collections.abc import Iterator
from datetime import date
from typing import NamedTuple

from ontobase.values.model import PartialDate
from ontobase.values.reading import Convention, Reading
from ontobase.values.words import ordinals, words

_TOKEN = re.compile(r"\d+|[^\W\d_]+")
_CLOCK = re.compile(r"(?<=\d)[T\s]\d\d?:\d\d.*")
_OTHER_FIGURE = re.compile(r"[$€£%]|^\d\d?(?:[:,+]\d\d?)+$")
_YEAR_AFTER_CLOCK = re.compile(r"^(\D+ \d\d?) (\d\d?:\d\d(?::\d\d)?(?: [A-Z]{2,5}| [-+]\d{4})?) ([12]\d{3})$")
_COMPACT = re.compile(r"^((?:1[89]|20)\d\d)(\d\d)(\d\d)$")
_ENGLISH_MONTH = re.compile("jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec", re.IGNORECASE)
_SHORT_YEAR_FIRST = re.compile(r"^\d\d(?=[./-] ?\d\d?[./-] ?\d\d?(?!\d))")
_DAY = r"(\d\d?)(?:st|nd|rd|th|er|\.)?"
_DAYS = re.compile(rf"(?<![\w/:-])({_DAY})( ?[-–—&] ?| [a-z]{{2,3}} )([A-Z][a-z]+ )?({_DAY})(?![\w/:-])")
_LEAP_YEAR = 2000
_FIRST_LIKELY_YEAR = 1950


def read_year(text: str) -> list[Reading]:
    digits = text.lstrip("'’‘").removesuffix(".0")  # as a spreadsheet exports it
    return [Reading(year) for year in _years(digits)] if digits.isdecimal() else []


def _years(digits: str) -> list[int]:
    """Two digits are a year from 1950 to 2049, unless the frame's range wants another century."""
    if len(digits) != 2:
        return [int(digits)] if len(digits) == 4 and int(digits) else []
    likely = _FIRST_LIKELY_YEAR + (int(digits) - _FIRST_LIKELY_YEAR) % 100
    return [likely, likely - 100, likely + 100, likely - 200, likely - 300]


def with_year_before_clock(text: str) -> str:
    """Unix and Java print a moment as `Sun Mar 14 10:00:00 UTC 2021`."""
    return _YEAR_AFTER_CLOCK.sub(r"\1 \3 \2", text) if ":" in text else text


def with_century_first(text: str) -> str:
    """`21/03/04` as `2021/03/04`."""
    return _SHORT_YEAR_FIRST.sub(lambda year: str(_years(year[0])[0]), text)


class DayRange(NamedTuple):
    """`3-5 May` as the texts of two dates, and the span of what stands between its days."""

    first: str
    last: str
    between: tuple[int, int]


def day_range(text: str) -> DayRange | None:
    """Where the days do not rise, the first number is none, and both dates are the same."""
    days = _DAYS.search(text)
    if days is None:
        return None
    first, low, joiner, weekday, last, high = days.groups("")
    before, after = text[: days.start()], text[days.end() :]
    is_joined = not joiner.strip().isalpha() or joiner.strip() in words("between days")
    has_month = any(token.lower() in ordinals("months") for token in _TOKEN.findall(f"{before} {after}"))
    if not (is_joined and has_month) or (weekday and not names_weekday(weekday)):
        return None
    end = f"{weekday or before}{last}{after}"
    return DayRange(f"{before}{first}{after}" if int(low) < int(high) else end, end, days.span(3))


def read_date(text: str) -> list[Reading]:
    """A range of days is read as its first."""
    text = with_year_before_clock(text)
    text = days.first if (days := day_range(text)) else text
    if _OTHER_FIGURE.search(day := _CLOCK.sub("", text)):
        return []
    tokens = _TOKEN.findall(_COMPACT.sub(r"\1-\2-\3", day))
    numbers = [token for token in tokens if token.isdecimal()]
    rest = [token for token in tokens if not token.isdecimal() and token.lower() not in words("date fillers")]
    if len(rest) > 1 or (rest and rest[0].lower() not in ordinals("months")):
        rest = rest[1:] if rest[0].lower() in ordinals("weekdays") else rest
    if len(rest) > 1 or any(len(number) > 4 for number in numbers):
        return []
    found = list(_named(rest[0], numbers) if rest else _numeric(numbers, text))
    if len({reading.assumes for reading in found}) > 1 and found[0].value != found[len(found) // 2].value:
        return found
    return [Reading(reading.value) for reading in found]


def _named(word: str, numbers: list[str]) -> Iterator[Reading]:
    month = ordinals("months").get(word.lower())
    if month is None:
        return
    if len(numbers) == 2:
        day, year = reversed(numbers) if len(numbers[0]) == 4 else numbers
        yield from _full(year, month, day)
    elif len(numbers) == 1 and _is_surely_a_month(word):
        if len(numbers[0]) == 4:
            yield Reading(PartialDate(int(numbers[0]), month))
        else:
            yield from _yearless(month, numbers[0])


def _is_surely_a_month(word: str) -> bool:
    """With one number only, `5 out`, `Gen 3` and `12 may` are more often something else."""
    if word in words("months that are words"):
        return False
    return len(word) > 3 or _ENGLISH_MONTH.match(word) is not None or word.lower() in words("short month names")


def _numeric(numbers: list[str], text: str) -> Iterator[Reading]:
    match numbers:
        case [year, month, day] if len(year) == 4:
            yield from _full(year, month, day)
        case [first, second, year]:
            yield from _full(year, second, first, Convention.DAY_FIRST)
            yield from _full(year, first, second, Convention.MONTH_FIRST)
        case [first, second] if 4 in (len(first), len(second)):
            year, month = sorted(numbers, key=len, reverse=True)
            if 1 <= int(month) <= 12:
                yield Reading(PartialDate(int(year), int(month)))
        case [first, second] if text.startswith("--") or "月" in text:
            yield from _yearless(first, second)
        case [first, second]:
            yield from _yearless(second, first, Convention.DAY_FIRST)
            yield from _yearless(first, second, Convention.MONTH_FIRST)
        case [year] if len(year) == 4:
            yield Reading(PartialDate(int(year)))


def _full(year: str, month: str | int, day: str, assumes: Convention | None = None) -> list[Reading]:
    days = (calendar_day(number, int(month), int(day)) for number in _years(year))
    return [Reading(found, assumes) for found in days if found]


def _yearless(month: str | int, day: str, assumes: Convention | None = None) -> list[Reading]:
    exists = calendar_day(_LEAP_YEAR, int(month), int(day))
    return [Reading(PartialDate(None, int(month), int(day)), assumes)] if exists else []


def calendar_day(year: int, month: int, day: int) -> date | None:
    try:
        return date(year, month, day)
    except ValueError:
        return None


def _weekday(written: str) -> int | None:
    first_word = _TOKEN.findall(written)[0].lower()
    return None if first_word in ordinals("months") else ordinals("weekdays").get(first_word)


def names_weekday(written: str) -> bool:
    return _weekday(written) is not None


def in_year(partial: PartialDate, year: int, written: str) -> date | None:
    """A day of a month in a given year, unless the weekday written with it shows that year to be wrong."""
    day = calendar_day(year, partial.month or 0, partial.day or 0)
    return day if day and _weekday(written) in (None, day.isoweekday()) else None
