"""Values as RDF terms."""

from collections.abc import Sequence
from datetime import date, datetime, time, timedelta
from decimal import Decimal

from pyoxigraph import Literal, NamedNode

from ontobase.output.cells import ASCII_TYPES, cell_text, cell_texts, needs_no_escapes, type_of
from ontobase.output.vocabulary import XSD, term
from ontobase.values.model import Months, PartialDate, Term, Url, Value, spell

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
_ENDINGS = {kind: f'"^^{XSD[name]}' for kind, name in _DATATYPES.items() if kind in ASCII_TYPES}


def value_to_term(value: Value) -> NamedNode | Literal:
    if isinstance(value, Term):
        return term(value.iri)
    datatype = _grain(value) if isinstance(value, PartialDate) else _DATATYPES.get(type(value), "string")
    return Literal(cell_text(value), datatype=XSD[datatype])


def term_text(value: Value) -> str:
    """As N-Triples writes it. Making a term takes far longer, so that is left to those that may need escapes."""
    if ending := _ENDINGS.get(type(value)):
        return f'"{spell(value)}{ending}'
    return f'"{value}"' if type(value) is str and needs_no_escapes([value]) else str(value_to_term(value))


def term_texts(values: Sequence[Value]) -> tuple[str, Sequence[str], str]:
    """The `term_text` of many: what stands before each, each one's own part, and what stands after each."""
    kind = type_of(values)
    if kind in _ENDINGS:
        return '"', cell_texts(values, kind), _ENDINGS[kind]
    if kind is str and needs_no_escapes(texts := cell_texts(values, kind)):
        return '"', texts, '"'
    return "", list(map(term_text, values)), ""


def _grain(day: PartialDate) -> str:
    if day.year is None:
        return "gMonthDay"
    return "gYearMonth" if day.month else "gYear"
