"""Times of day and durations."""

import re
from datetime import time, timedelta
from decimal import Decimal

from ontobase.values.model import Months, Number
from ontobase.values.numbers import read_number
from ontobase.values.reading import Reading
from ontobase.values.words import names, words

_CLOCK = r"(\d\d?)(?:\s?[:.h]\s?(\d\d))?(?::(\d\d))?"
_HALF = r"\s?([ap])(?:\.?\s?m\b|\b)\.?"
_UNTIL = r"\s*(?:[-–—]+|to|until|till|for)\s*"
_TIME = re.compile(rf"{_CLOCK}(?:{_HALF}|\s?(h|hrs|uhr|uur|o['’]clock|noon|midnight))?", re.IGNORECASE)
_PART_OF_DAY = re.compile(r"(?: o['’]clock)? in the (morning|afternoon|evening)$", re.IGNORECASE)
_WITHOUT_COLON = re.compile(r"^(\d\d(?=\d\d$)|\d\d?(?=\d\d ?[aApP]))")
_RANGE_END = re.compile(rf"{_UNTIL}{_CLOCK}{_HALF}", re.IGNORECASE)
_RANGE_START = re.compile(rf"(?<!\d){_CLOCK}{_HALF}{_UNTIL}$", re.IGNORECASE)

_BARE_RANGE_START = re.compile(rf"(?<![\d:.]){_CLOCK}{_UNTIL}$")
_ISO_DURATION = re.compile(r"P(?:(\d+)Y)?(?:(\d+)M)?(?:(\d+)W)?(?:(\d+)D)?(?:T(?:(\d+)H)?(?:(\d+)M)?(?:([\d.]+)S)?)?")
_ISO_UNITS = ("year", "month", "week", "day", "hour", "minute", "second")
_STOPWATCH = re.compile(r"(?:(\d{1,6}) days?,? )?(\d{1,3}):([0-5]\d):([0-5]\d(?:\.\d{1,9})?)")
_DURATION_PART = re.compile(r"([\d¼-¾][\d.,/ ¼-¾]*?|(?:\w+ty[ -](?=five))?[^\W\d_]+\s)[\s-]*([^\W\d_¼-¾]+|$)[.,\s]*")
_TWO_PLACES = re.compile(r"^(\d\d?):([0-5]\d) ?([^\W\d_]+)\.?$")
_QUARTER = re.compile(r"(?:a )?quarter of an hour", re.IGNORECASE)
_AND_A_HALF = re.compile(r"half an hour|(\w+) (?:hours? and a half|and a half hours)", re.IGNORECASE)
_SECONDS = {"second": 1, "minute": 60, "hour": 3600, "day": 86_400, "week": 604_800}
_NEXT_SMALLER = {"hour": "minute", "minute": "second"}
_MONTHS = {"month": 1, "year": 12}
_LONGEST_SECONDS = 10**12


def read_time(text: str) -> list[Reading]:
    """`3:30` is 03:30 and, for a frame whose range wants it, 15:30."""
    if named := {"noon": 12, "midday": 12, "midnight": 24}.get(text.lower()):
        return [Reading(time(named % 24))]
    text = _PART_OF_DAY.sub(lambda part: "am" if part[1].lower() == "morning" else "pm", text)
    parts = _TIME.fullmatch(_WITHOUT_COLON.sub(r"\1:", text))
    if not parts:
        return []
    hour, minute, second = (int(digits or 0) for digits in parts.groups()[:3])
    half = (parts[4] or {"noon": "p", "midnight": "a"}.get((parts[5] or "").lower(), "")).lower()
    if hour > 24 or minute > 59 or second > 59 or (hour == 24 and minute) or (hour > 12 and half == "a"):
        return []
    if half:
        hours = [hour % 12 + 12 * (half == "p")]
    else:
        hours = [hour % 24] if hour >= 12 or parts[1].startswith("0") else [hour, hour + 12]
    return [Reading(time(hour, minute, second)) for hour in hours]


def with_half_of_day(line: str, start: int, end: int) -> str:
    """A time's text, with the am or pm that it shares with the other end of its range: `3:30 - 5 pm`."""
    text = line[start:end]
    own = _TIME.fullmatch(text)
    if not own or own[4] or own[5] or not 1 <= int(own[1]) <= 12:
        return text
    following = _RANGE_END.match(line, end)
    other = following or _RANGE_START.search(line, max(0, start - 24), start)
    if not other:
        opening = _BARE_RANGE_START.search(line, max(0, start - 12), start)  # "9:00-5:00" does not end at dawn.
        return f"{text}pm" if opening and text[0] != "0" and int(own[1]) < int(opening[1]) <= 12 else text
    mine, theirs = ((int(clock[1]) % 12, int(clock[2] or 0)) for clock in (own, other))
    crosses_noon = mine > theirs if following else mine < theirs
    return text + ("pm" if (other[4].lower() == "p") != crosses_noon else "am")


def read_duration(text: str) -> list[Reading]:
    parts = _duration_parts(text)
    if not parts:
        return []
    seconds = sum(count * _SECONDS.get(unit, 0) for count, unit in parts)
    months = sum(count * _MONTHS.get(unit, 0) for count, unit in parts)
    if months:
        return [Reading(Months(int(months)))] if not seconds and months == int(months) else []
    return [Reading(timedelta(seconds=round(float(seconds), 3)))] if seconds < _LONGEST_SECONDS else []


def _duration_parts(text: str) -> list[tuple[Number, str]]:
    text = _AND_A_HALF.sub(lambda half: f"{half[1] or 0} hours 30 minutes", _QUARTER.sub("15 minutes", text))
    if iso := _ISO_DURATION.fullmatch(text):
        written = [(count, unit) for count, unit in zip(iso.groups(), _ISO_UNITS, strict=True) if count]
    elif stopwatch := _STOPWATCH.fullmatch(text):
        written = list(zip(stopwatch.groups("0"), _ISO_UNITS[-4:], strict=True))
    elif (clock := _TWO_PLACES.match(text)) and (unit := names("time-units").get(clock[3].lower())) in _NEXT_SMALLER:
        written = [(clock[1], unit), (clock[2], _NEXT_SMALLER[unit])]
    else:
        kept = [word for word in text.lower().replace("(s)", "").split() if word not in words("conjunctions")]
        units = [names("time-units").get(word) for word in kept]
        # Pages write a unit twice, in full for screen readers and short for the eye: "1 hour hr".
        once = [
            word for word, unit, before in zip(kept, units, [None, *units], strict=False) if not unit or unit != before
        ]
        written = _spelled_parts(" ".join(once))
    counts = [read_number(count) for count, _ in written]
    if not all(counts):
        return []
    return [
        (readings[0].value, unit)
        for readings, (_, unit) in zip(counts, written, strict=True)
        if isinstance(readings[0].value, int | Decimal)
    ]


def _spelled_parts(text: str) -> list[tuple[str, str]]:
    parts: list[tuple[str, str]] = []
    position = 0
    while position < len(text):
        part = _DURATION_PART.match(text, position)
        if not part:
            return []
        # In `1h20` the last number is of the next smaller unit.
        follows_hours = not part[2] and parts and parts[-1][1] == "hour"
        unit = "minute" if follows_hours else names("time-units").get(part[2])
        if not unit:
            return []
        parts.append((part[1].strip(), unit))
        position = part.end()
    return parts
