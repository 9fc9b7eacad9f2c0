"""One way to read a text."""

from enum import StrEnum
from typing import NamedTuple

from ontobase.values.model import Value


class Convention(StrEnum):
    DAY_FIRST = "day first"
    MONTH_FIRST = "month first"
    YEAR_FIRST = "year first"
    """No reading assumes it: only a locale can say that `21/03/04` opens with its year."""
    DECIMAL_POINT = "decimal point"
    DECIMAL_COMMA = "decimal comma"


DAY_ORDERS = (Convention.DAY_FIRST, Convention.MONTH_FIRST)


class Reading(NamedTuple):
    """A value, and the convention under which the text means it, if it depends on one."""

    value: Value
    assumes: Convention | None = None
