"""Give "January 11" its year: that of the dates around it, of its row or column, or of the heading above it."""

import re
from bisect import bisect_left, bisect_right
from collections import Counter
from datetime import date
from itertools import groupby, pairwise

from ontobase.document.model import Document, Trait
from ontobase.recognize.candidate import Candidate
from ontobase.recognize.ranges import UNTIL
from ontobase.recognize.vocabulary import words_of
from ontobase.values.dates import in_year, names_weekday
from ontobase.values.model import PartialDate
from ontobase.values.words import words

_YEAR = re.compile(r"(?<![\w./$€£#-])(?:19|20)\d\d(?![\w]|[.,]\d|/(?!(?:20)?\d\d\b(?!/)))(?:\s?[-–/]\s?\d\d+)?")
_LONGEST_HEADING = 80
_MOST_YEARS = 12
_NEAR_LINES = 3
_WIDEST = 12
_LONGEST_LIST = 60


def complete_years(document: Document, candidates: list[Candidate]) -> None:
    """A year that is stated for a date is taken. Any other would be a guess, unless the weekday bears it out."""
    yearless = [one for one in candidates if isinstance(one.value, PartialDate) and one.value.year is None]
    if not yearless:
        return
    dates = [one for one in candidates if one.target.frame.type == "date"]
    mentions = [
        (document.line_at(year.start()), _meant(year)) for year in _YEAR.finditer(document.text, 0, yearless[-1].end)
    ]
    headed, neighbours = _headed_years(document, yearless, dates, mentions), _Neighbours(document, dates)
    stated = {one: neighbours.year_in_line(one) or _table_year(document, one.line) or headed[one] for one in yearless}
    for candidate, year in [(one, year or neighbours.year_between(one)) for one, year in stated.items()]:
        assert isinstance(candidate.value, PartialDate)
        written = document.text[candidate.start : candidate.end]
        if not names_weekday(written):
            candidate.value = (year.isdecimal() and in_year(candidate.value, int(year), written)) or candidate.value
            continue
        for texts in ([year], _above(mentions, candidate.line, _MOST_YEARS)):
            days = {in_year(candidate.value, year, written) for text in texts for year in _years_in(text)} - {None}
            if len(days) == 1:
                candidate.value = days.pop()
                break


def _meant(year: re.Match[str]) -> str:
    """A fiscal year is named after the one that it ends in, and may start in the one before."""
    is_fiscal = not words("fiscal years").isdisjoint(words_of(year.string[max(0, year.start() - 12) : year.start()]))
    return f"{int(year[0]) - 1}-{year[0]}" if is_fiscal and year[0].isdecimal() else year[0]


def _headed_years(
    document: Document, yearless: list[Candidate], dates: list[Candidate], mentions: list[tuple[int, str]]
) -> dict[Candidate, str]:
    dated, in_line = {one.line for one in dates if _names_a_day(one)}, Counter(one.line for one in yearless)
    with_year = {one.line for one in dates if getattr(one.value, "year", None)}
    last_but_one = yearless[-2].line if len(yearless) > 1 else -1
    headings = [
        (line, year)
        for line, year in mentions
        if document.lines[line].endswith(f" in {year}:")
        or (line not in dated and _is_heading(document, line, line < last_but_one))
    ]
    years: dict[Candidate, str] = {}
    for index, group in groupby(yearless, lambda one: bisect_right(headings, one.line, key=lambda year: year[0])):
        years |= _through_season(list(group), headings[index - 1][1] if index else "")
    for one in yearless:
        if in_line[one.line] > 2 and one.line not in with_year:  # "The 2024 dates are May 2, June 6, ..."
            own = (year for year in _above(mentions, one.line, 1) if year in document.lines[one.line])
            years[one] = next(own, years[one])
    return years


def _through_season(dates: list[Candidate], heading: str) -> dict[Candidate, str]:
    """Under "2022-23", dates in the calendar's order pass into the second year where the months start anew."""
    turns = [at for at, (one, other) in enumerate(pairwise(dates), 1) if _day(other) < _day(one)]
    is_season = len(heading) > 4 and heading.endswith(f"{(int(heading[:4]) + 1) % 100:02}")
    if not is_season or len(turns) != 1 or len(dates) < 4:
        return dict.fromkeys(dates, heading)
    return {one: str(int(heading[:4]) + (at >= turns[0])) for at, one in enumerate(dates)}


class _Neighbours:
    """What a document's dates say of each other's years."""

    def __init__(self, document: Document, dates: list[Candidate]) -> None:
        self._document = document
        self._dates = dates
        self._full = [one for one in dates if isinstance(one.value, date)]

    def _around(self, own: Candidate) -> tuple[list[Candidate], list[Candidate]]:
        """The full date before and the one after, where there is one."""
        at = bisect_left(self._full, own.start, key=lambda one: one.start)
        return self._full[max(0, at - 1) : at], self._full[at : at + 1]

    def year_in_line(self, own: Candidate) -> str:
        """The same day may be written in full close by, and "May 2 and June 6, 2024" has one year for all."""
        before, after = self._around(own)
        for one in (*after, *before):
            if _day(one) == _day(own) and abs(one.line - own.line) <= _NEAR_LINES and one.target is own.target:
                return _year(one)
        for one in (one for one in after if one.line == own.line):
            if _day(one) < _day(own) and UNTIL.fullmatch(self._document.text, own.end, one.start):
                return str(int(_year(one)) - 1)  # "28 Dec - 2 Jan 2025"
            if self._is_enumeration(own, one):
                return _year(one)
        return ""

    def _is_enumeration(self, first: Candidate, last: Candidate) -> bool:
        at = bisect_left(self._dates, first.start, key=lambda one: one.start)
        listed = [one for one in self._dates[at : at + _LONGEST_LIST] if one.start <= last.start]
        joiners = words("conjunctions") | words("between days")
        return last in listed and all(
            _day(one) <= _day(other) and joiners.issuperset(words_of(self._document.text[one.end : other.start]))
            for one, other in pairwise(listed)
        )

    def year_between(self, own: Candidate) -> str:
        """In a list of like lines, a day that lies between two of one year is of that year."""
        before, after = self._around(own)
        if not before or not after or _year(before[0]) != _year(after[0]):
            return ""
        three = (before[0], own, after[0])
        is_list = len({one.line for one in three}) == 3 and all(one.has("fills its field") for one in three)
        days = list(map(_day, three))
        return _year(after[0]) if is_list and days in (sorted(days), sorted(days, reverse=True)) else ""


def _day(candidate: Candidate) -> tuple[int, int]:
    return getattr(candidate.value, "month", None) or 0, getattr(candidate.value, "day", None) or 0


def _year(candidate: Candidate) -> str:
    return str(getattr(candidate.value, "year", ""))


def _above(years: list[tuple[int, str]], line: int, count: int) -> list[str]:
    """The last few years up to a line, the nearest first."""
    index = bisect_right(years, line, key=lambda year: year[0])
    return [year for _, year in reversed(years[max(0, index - count) : index])]


def _years_in(text: str) -> list[int]:
    return [int(text[:4]) + step for step in range(1 if text.isdecimal() else 2)] if text else []


def _names_a_day(candidate: Candidate) -> bool:
    return not isinstance(candidate.value, PartialDate) or candidate.value.day is not None


def _table_year(document: Document, line: int) -> str:
    """The year in a cell's header, or in its row under a header such as `Year`."""
    cell = document.cell(line)
    if cell is None:
        return ""
    for header, own in zip(cell.table.rows[0][:_WIDEST], cell.table.rows[cell.row], strict=False):
        if document.text_in(header).lower() in words("named year") and header.column == own.column:
            return year[0] if (year := _YEAR.fullmatch(document.text_in(own))) else ""
    header = cell.table.column(cell.column)[0]
    if header is cell or header.start < 0 or header.end - header.start > _LONGEST_HEADING:
        return ""
    text = document.text[header.start : header.end]
    year = _YEAR.search(text)
    is_header = header.is_header or document.owners[header.first].traits & Trait.BOLD or text.isdecimal()
    return year[0] if year and is_header and sum(map(str.isdigit, text)) == 4 else ""


def _is_heading(document: Document, line: int, heads_several: bool) -> bool:
    text, traits, cell = document.lines[line], document.owners[line].traits, document.cell(line)
    in_data_row = cell and cell.first == cell.last and not cell.is_header and len((cell.parent or cell).children) > 1
    if in_data_row or traits & (Trait.NAVIGATION | Trait.MARGIN) or "©" in text or len(text) > 2 * _LONGEST_HEADING:
        return False
    if traits & (Trait.HEADING | Trait.BOLD | Trait.METADATA) or text.endswith(":"):
        return True
    # Without markup, only the list of dates under a line shows it to be a heading.
    if text.endswith("."):
        return heads_several and not words("pointers to a list").isdisjoint(words_of(text))
    if traits & Trait.LINK and _YEAR.search(document.lines[line - 1]):
        return False  # It is one of the links to an archive's years, and no tab that opens a list.
    is_plain = len(text) <= _LONGEST_HEADING and ": " not in text
    return is_plain and heads_several and sum(map(str.isdigit, text)) == 4 and document.holder(line).first == line
