"""Values as RDF terms."""

from collections.abc import Iterable, Sequence
from datetime import date, datetime, time, timedelta
from decimal import Decimal
from typing import cast

from pyoxigraph import Literal, NamedNode

from ontobase.output.cells import cell_text
from ontobase.output.vocabulary import XSD, term
from ontobase.values.model import Months, PartialDate, Term, Url, Value, speller

_DATATYPES: dict[type, str] = {
    bool: "boolean",
    int: "integer",
    Decimal: "decimal",
    date: "date",
    datetime: "dateTime",
    time: "time",
    timedelta: "duration",
    Months: "duration",
    Url: "anyURI",
}


def value_to_term(value: Value) -> NamedNode | Literal:
    if isinstance(value, Term):
        return term(value.iri)
    datatype = _grain(value) if isinstance(value, PartialDate) else _DATATYPES.get(type(value), "string")
    return Literal(cell_text(value), datatype=XSD[datatype])


_ENDINGS = {kind: f'"^^{XSD[name]}' for kind, name in _DATATYPES.items() if kind not in (Url, datetime)}


def term_texts(values: Sequence[Value]) -> tuple[str, Iterable[str], str]:
    """As N-Triples writes them: what stands before each, each one's own part, and what stands after each.

    Values of one type that need no escapes are written without a term being made, which takes far longer.
    """
    kind, *others = set(map(type, values))
    if kind is str and not others:
        texts = cast(Sequence[str], values)
        if (joined := "".join(texts)).isprintable() and '"' not in joined and "\\" not in joined:
            return '"', texts, '"'
    if kind in _ENDINGS and not others:
        return '"', map(speller(kind), values), _ENDINGS[kind]
    return "", map(str, map(value_to_term, values)), ""


def _grain(day: PartialDate) -> str:
    if day.year is None:
        return "gMonthDay"
    return "gYearMonth" if day.month else "gYear"
