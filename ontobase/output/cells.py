"""Single values as text that every format can carry."""

import re
from collections.abc import Iterable, Sequence
from datetime import date, datetime, time, timedelta
from decimal import Decimal
from typing import Any

from ontobase.document.sheet import FORMULA_START
from ontobase.values.model import Months, PartialDate, Value, spell, speller
from ontobase.values.plain import Spelt

Cell = Value | float | None
Rows = Iterable[Sequence[Cell]]

ASCII_TYPES = frozenset({bool, int, Decimal, date, datetime, PartialDate, time, timedelta, Months})
"""Their texts need no escapes in any format."""

_SURROGATE = re.compile("[\ud800-\udfff]")
# Documents are not trusted to move the cursor, to set colours or to reverse the text of their neighbours.
_CONTROL = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069]")
_FORMULA, _ANY_FORMULA = re.compile(FORMULA_START), re.compile(f"\0{FORMULA_START}")


def cell_text(cell: Cell) -> str:
    """The canonical text of a value, fit to be encoded as UTF-8."""
    if isinstance(cell, str):
        return well_formed(cell)
    if cell is None:
        return ""
    return repr(cell) if isinstance(cell, float) else well_formed(spell(cell))


def type_of(cells: Iterable[object]) -> type | None:
    """The one that all have."""
    kinds = {cells.kind} if isinstance(cells, Spelt) else set(map(type, cells))
    return kinds.pop() if len(kinds) == 1 else None


def cell_texts(cells: Sequence[Any], kind: type | None) -> Sequence[str]:
    """The `cell_text` of each of many. It is far quicker where they are all of one type."""
    if isinstance(cells, Spelt):
        return cells.texts
    if kind is str and "".join(cells).isascii():
        return cells
    if kind is float:
        return list(map({one: repr(one) for one in set(cells)}.__getitem__, cells))
    return list(map(speller(kind) if kind in ASCII_TYPES else cell_text, cells))


def needs_no_escapes(texts: Iterable[str]) -> bool:
    """Between the double quotes of JSON or of N-Triples."""
    joined = "".join(texts)
    return joined.isprintable() and '"' not in joined and "\\" not in joined


def well_formed(text: str) -> str:
    r"""The text with each byte of a file name that was not UTF-8 shown as `\xe9`, so that names stay distinct."""
    return text if text.isascii() else _SURROGATE.sub(_escape_surrogate, text)


def visible(text: str) -> str:
    """Well-formed text with its control characters, other than newlines and tabs, as escapes."""
    return _CONTROL.sub(lambda match: match[0].encode("unicode_escape").decode(), well_formed(text))


def _escape_surrogate(match: re.Match[str]) -> str:
    code = ord(match[0])
    return f"\\x{code - 0xDC00:02x}" if 0xDC80 <= code <= 0xDCFF else f"\\u{code:04x}"


def looks_like_formula(text: str) -> bool:
    """Whether a spreadsheet would compute this text, as it does `=A1`, `+14155550123` and `--05-23`."""
    return _FORMULA.match(text) is not None


def has_formula(texts: Iterable[str]) -> bool:
    """A quick look: if false, none `looks_like_formula`."""
    return _ANY_FORMULA.search("\0" + "\0".join(texts)) is not None
