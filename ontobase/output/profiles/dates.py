"""Dates in a format such as `DD MMM YYYY`. Neither the clock nor the machine's locale has a part in it."""

import re
from datetime import date

from ontobase.output.cells import Cell
from ontobase.output.profiles.model import UnfitError
from ontobase.values.model import PartialDate
from ontobase.values.words import entry_names

_PART = re.compile(r"\[[^\]]*\]|(YYYY|YY|MMMM|MMM|MM|M|DD|D)")
_BRACKETED = re.compile(r"\[([^\]]*)\]")
_MARKS = " ,./-"


class DateFormat:
    """Raises `ValueError` for a format that cannot be one."""

    def __init__(self, written: str) -> None:
        parts = [match for match in _PART.finditer(written) if match[1]]
        units = [match[1][0] for match in parts]
        if not parts or len(set(units)) < len(units) or re.search(r"[A-Za-z\d%\[\]]", _PART.sub("", written)):
            raise ValueError(written)
        ends = [*(match.start() for match in parts[1:]), len(written)]
        self._opening = _BRACKETED.sub(r"\1", written[: parts[0].start()])
        # What follows a part is left out with it: `MMMM D, YYYY` gives "March 2007" where no day is known.
        self._parts = [(match[1], written[match.end() : end]) for match, end in zip(parts, ends, strict=True)]
        self._needs_year = "Y" in units and "MMM" not in written

    def __call__(self, value: Cell) -> Cell:
        day = PartialDate(value) if type(value) is int else value
        if not isinstance(day, date | PartialDate):
            raise UnfitError("it is not a date")
        if day.year is None and self._needs_year:
            raise UnfitError("it has no year, and would be misread without one")
        pieces = [(text, after) for part, after in self._parts if (text := _spelled(part, day))]
        if not pieces:
            raise UnfitError("it has no part of the date format")
        text = "".join(text + after for text, after in pieces)
        if not _spelled(self._parts[-1][0], day):
            text = text.rstrip(_MARKS)
        return self._opening + _BRACKETED.sub(r"\1", text)


def _spelled(part: str, day: date | PartialDate) -> str:
    number = {"Y": day.year, "M": day.month, "D": day.day}[part[0]]
    if number is None:
        return ""
    if part.startswith("MMM"):
        return entry_names("months")[number - 1][: 3 if part == "MMM" else None]
    return f"{number % 100 if part == 'YY' else number:0{len(part)}}"
