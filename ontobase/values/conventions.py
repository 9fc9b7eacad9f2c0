"""What the dates and numbers of a text give away about how its writer spells them."""

import re
from collections.abc import Iterator

from ontobase.values.numbers import shown_decimal_mark
from ontobase.values.reading import Convention

_NUMERIC_DATE = re.compile(r"(?<![\w./-])(\d\d?)([./-])(\d\d?)\2(?:[12]\d{3}|\d\d)(?![\w/-]|\.\d)")
_MARKED_NUMBER = re.compile(r"(?<![\w.,'’:/-])\d[\d.,'’\xa0]*[.,]\d+(?![\d:/-]|[.,]\d| ?(?i:[ap]\.?m\b|uhr|h\b))")


def shown_day_orders(text: str, separator: str | None = None) -> Iterator[Convention]:
    """One for each date such as `13/04/2021`, or only for those with that separator."""
    for first, mark, second in _NUMERIC_DATE.findall(text):
        low, high = sorted((int(first), int(second)))
        if separator in (None, mark) and 1 <= low <= 12 < high <= 31:
            yield Convention.DAY_FIRST if int(first) == high else Convention.MONTH_FIRST


def shown_decimal_marks(text: str, in_column: bool) -> Iterator[Convention]:
    """One for each number such as `27,80`."""
    for number in _MARKED_NUMBER.findall(text):
        # Outside a column, 2.0 and 1,2 are too often a version or a list.
        if (in_column or number[-2].isdigit()) and (mark := shown_decimal_mark(number)):
            yield mark
