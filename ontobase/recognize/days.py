"""The day that a masthead or a header states, as the frame `date` finds it."""

from collections.abc import Iterable
from datetime import date
from functools import cache

from ontobase import values
from ontobase.ontology.load import parse
from ontobase.recognize.patterns import Pattern, Scanner


@cache
def _patterns() -> list[Pattern]:
    dated = parse("classes: {Dated: {properties: {day: date}}}", {}).record_class(None)
    return [Pattern(phrase) for phrase in dated.properties["day"].frame.phrases]


def first_day(lines: Iterable[str]) -> date | None:
    """A month alone is no day, and nor is 3/4/2021, which may be either of two."""
    for line in filter(None, lines):
        scanner = Scanner(len(line))
        for start, end, _ in sorted(one for pattern in _patterns() for one in scanner.find(pattern, line)):
            readings = values.read("date", line[start:end])
            if readings and readings[0].assumes is None and isinstance(day := readings[0].value, date):
                return day
    return None
