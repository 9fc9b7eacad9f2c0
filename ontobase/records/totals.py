"""The rows of a table that sum up the others, and so are no records."""

from collections.abc import Sequence

from ontobase import values
from ontobase.document.model import Document
from ontobase.recognize.candidate import Candidate
from ontobase.records.fit import Region
from ontobase.values.words import words

_FIGURES = ("money", "quantity", "integer", "number")


def is_total(document: Document, row: Region) -> bool:
    first_line = document.lines[document.line_at(row.spans[-1][0])]
    return row.family.endswith(":tr") and len(first_line) < 14 and first_line.lower().rstrip(":") in words("totals")


def ends_in_bare_sum(document: Document, rows: Sequence[Region]) -> bool:
    """Whether the last row has only figures, and one of them is the sum of those above it."""
    if len(rows) < 3 or not (last := rows[-1]).family.endswith(":tr") or not last.profile:
        return False
    written = sum(one.end - one.start for one in last.profile.values()) + len(last.profile)
    if written < last.end - last.start or any(target.frame.type not in _FIGURES for target in last.profile):
        return False
    # A table of nothing but figures may have any row that happens to add up.
    has_more = all(len(document.text[one.start : one.end].split("\t")) > len(last.profile) for one in rows[:-1])
    return has_more and any(_adds_up([one.profile.get(target) for one in rows]) for target in last.profile)


def _adds_up(column: Sequence[Candidate | None]) -> bool:
    *parts, total = (values.magnitude(one.value) or 0 if one and one.value is not None else 0 for one in column)
    return bool(total) and abs(sum(parts) - total) < 0.005
