"""A date with its time of day."""

import re
from datetime import UTC, date, datetime, time, timedelta, timezone

from ontobase.values.dates import read_date, with_year_before_clock
from ontobase.values.reading import Reading
from ontobase.values.times import read_time

_MOMENT = re.compile(
    r"(?P<day>.*?\d\.?)(?:T|,? (?:(?:at|um|à|a las|[-–@]) )?)"
    r"(?P<clock>\d\d?(?:[:.h]\d\d(?::\d\d)?)?|noon)(?:(?<=:\d\d)[.,](?P<fraction>\d{1,9}))?"
    r"(?P<half> ?(?i:[ap]\.? ?m\.?|uhr))?"
    r" ?(?P<zone>Z|UTC|GMT|(?P<sign>[-+])(?P<hours>0\d|1[0-4])(?::?(?P<minutes>[0-5]\d))?)?"
)


def read_moment(text: str) -> list[Reading]:
    """What has no time, or no year, is read as a date."""
    parts = _MOMENT.fullmatch(with_year_before_clock(text))
    if not parts or (parts["clock"].isdecimal() and not parts["half"]):
        return read_date(text)
    clock = next((one.value for one in read_time(parts["clock"] + (parts["half"] or ""))), None)
    days = read_date(parts["day"])
    if not isinstance(clock, time) or not days:
        return read_date(text)
    clock = clock.replace(microsecond=int((parts["fraction"] or "").ljust(6, "0")[:6]), tzinfo=_zone(parts))
    ends_day = timedelta(days=parts["clock"].startswith("24"))
    return [
        Reading(datetime.combine(day, clock) + ends_day, assumes)
        if isinstance(day, date) and day < date.max
        else Reading(day, assumes)
        for day, assumes in days
    ]


def _zone(parts: re.Match[str]) -> timezone | None:
    if not parts["sign"]:
        return UTC if parts["zone"] else None
    offset = timedelta(hours=int(parts["hours"]), minutes=int(parts["minutes"] or 0))
    return timezone(offset if parts["sign"] == "+" else -offset)
