"""Values as RDF terms."""

from datetime import date, datetime, time, timedelta
from decimal import Decimal

from pyoxigraph import Literal, NamedNode

from ontobase.output.cells import cell_text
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


def value_to_term(value: Value) -> NamedNode | Literal:
    if isinstance(value, Term):
        return term(value.iri)
    datatype = _grain(value) if isinstance(value, PartialDate) else _DATATYPES.get(type(value), "string")
    return Literal(cell_text(value), datatype=XSD[datatype])


_ENDINGS = {kind: f'"^^{XSD[name]}' for kind, name in _DATATYPES.items() if kind not in (Url, datetime)}


def term_text(value: Value) -> str:
    """As N-Triples writes it. What needs no escapes is written without a term being made, which takes far longer."""
    if type(value) is str and value.isprintable() and '"' not in value and "\\" not in value:
        return f'"{value}"'
    if ending := _ENDINGS.get(type(value)):
        return f'"{spell(value)}{ending}'
    return str(value_to_term(value))


def _grain(day: PartialDate) -> str:
    if day.year is None:
        return "gMonthDay"
    return "gYearMonth" if day.month else "gYear"
