"""Dates whose day stands apart from its month: on a calendar leaf, in a month's grid, or after another day."""

import re
from collections.abc import Iterator
from datetime import date

from ontobase.document.model import Cell, Document, Trait
from ontobase.recognize.candidate import Candidate
from ontobase.recognize.reader import Reader
from ontobase.recognize.targets import Target
from ontobase.values.dates import calendar_day
from ontobase.values.model import PartialDate
from ontobase.values.words import ordinals

_DAY = re.compile(r"\d\d?(?:st|nd|rd|th|\.)?")
_YEAR = re.compile(r"[12]\d{3}")
_MONTH = re.compile(r"([^\W\d]+)\.?,?(?: ([12]\d{3}))?")
_FURTHER_DAY = re.compile(
    r"(?:,? (?:&|and)|,(?= \d\d?\w*,? (?:&|and) \d)) (\d\d?)(?:st|nd|rd|th)?(?=$|[,;]|\.(?!\d)| [&(–-]| and | at )"
)
_NOT_CONTENT = Trait.NAVIGATION | Trait.MARGIN
_MOST_LINES = 4
_WEDNESDAY = 3


def calendar_dates(reader: Reader, found: list[Candidate]) -> Iterator[Candidate]:
    """They go to the date that takes matches with no keyword."""
    dates = (one for one in reader.finder.targets if one.frame.type == "date" and one.frame.finds_values)
    target = next((one for one in dates if not one.shares_frame and not one.needs_keyword), None)
    if target is None:
        return
    document, months, weekdays = reader.document, ordinals("months"), ordinals("weekdays")
    short = [(line, text.partition(" ")[0].lower()) for line, text in enumerate(document.lines) if 1 < len(text) < 15]
    for line, word in short:
        if word in months and (lines := _leaf(document, target, line)):
            text = " ".join(document.lines[lines.start : lines.stop])
            yield from _dated(reader, target, lines.start, len(text), text)
        elif weekdays.get(word) == _WEDNESDAY and (cell := document.cell(line)):
            for at, day in _days_of_grid(document, cell):
                yield from _dated(reader, target, at, len(document.lines[at]), day.isoformat())
    for first in found:
        if isinstance(first.value, PartialDate) and first.value.day and first.score > 0:
            yield from _further_days(document, first, first.value)


def _dated(reader: Reader, target: Target, line: int, length: int, text: str) -> Iterator[Candidate]:
    if candidate := reader.candidate(target, line, 0, length, "date", "pattern", text):
        candidate.add("fills its field")
        yield candidate


def _leaf(document: Document, target: Target, line: int) -> range | None:
    """The lines of a day, of the month in this line, and perhaps of a year. They fill a small block, or open a card."""
    leaf = next((block for block in document.owners[line].lineage() if block.first < block.last), None)
    if leaf is None or leaf.traits & _NOT_CONTENT or not _MONTH.fullmatch(document.lines[line]):
        return None
    days = [at for at in (line - 1, line + 1) if leaf.first <= at <= leaf.last and _DAY.fullmatch(document.lines[at])]
    if len(days) != 1:
        return None
    first, last = sorted((line, days[0]))
    if leaf.last - leaf.first >= _MOST_LINES and first > leaf.first:
        return None
    # In a column of its own, a number beside a month is more often a count.
    if (cell := document.cell(days[0])) is not document.cell(line) and cell:
        header = cell.table.column(cell.column)[0]
        if document.text_in(header).lower() not in (*target.keywords, *target.hints):
            return None
    return range(first, last + 1 + (last < leaf.last and _YEAR.fullmatch(document.lines[last + 1]) is not None))


def _days_of_grid(document: Document, header: Cell) -> Iterator[tuple[int, date]]:
    """The line and date of each day that has an entry. Its column's weekday rules out those of other months."""
    rows, names = header.table.rows, ordinals("weekdays")
    weekdays = {one.column: names.get(document.text_in(one).lower()) for one in rows[header.row][:8]}
    above = (_MONTH.fullmatch(text) for text in reversed(document.lines[max(0, header.first - 12) : header.first]))
    heading = next((one for one in above if one and one[2] and one[1].lower() in ordinals("months")), None)
    if heading is None or len(set(weekdays.values()) - {None}) < 5:
        return
    for week, row in enumerate(rows[header.row + 1 : header.row + 7]):
        for cell in row:
            if (
                cell.start >= 0
                and cell.first < cell.last
                and re.fullmatch(r"\d\d?", number := document.lines[cell.first])
            ):
                day = calendar_day(int(heading[2]), ordinals("months")[heading[1].lower()], int(number))
                if day and day.isoweekday() == weekdays.get(cell.column) and abs(day.day - 7 * week) < 14:
                    yield cell.first, day


def _further_days(document: Document, first: Candidate, known: PartialDate) -> Iterator[Candidate]:
    """As in "May 7, 14 and 21"."""
    end, (_, stop) = first.end, document.line_span(first.line)
    while document.text[first.end - 1].isalnum() and (more := _FURTHER_DAY.match(document.text, end, stop)):
        day, end = int(more[1]), more.end()
        if day <= (known.day or 0) or not calendar_day(2000, known.month or 0, day):
            return
        further = first.copy()
        further.start, further.end, further.reach = more.start(1), end, end
        further.value = PartialDate(None, known.month, day)
        further.add("listed with", 0)
        yield further
