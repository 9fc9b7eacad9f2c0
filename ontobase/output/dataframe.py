"""Records as a pandas data frame."""

from collections.abc import Iterable
from decimal import Decimal
from typing import Any

from ontobase.errors import UsageError
from ontobase.ontology.model import Class, Ontology
from ontobase.output.cells import well_formed
from ontobase.output.columns import column_names, column_values
from ontobase.records.model import Record

_INT64_LIMIT = 2**63


def records_to_dataframe(records: Iterable[Record], ontology: Ontology, cls: Class) -> Any:
    return rows_to_dataframe(column_names(ontology, cls), map(column_values, records))


def rows_to_dataframe(header: Iterable[str], values: Iterable[dict[str, Any]]) -> Any:
    try:
        import pandas
    except ImportError as error:
        raise UsageError("a data frame needs pandas; install it with: pip install pandas") from error
    rows = list(values)
    columns = {name: [_plain(row.get(name)) for row in rows] for name in header}
    return pandas.DataFrame({name: pandas.Series(values, dtype=_dtype(values)) for name, values in columns.items()})


def _plain(value: object) -> object:
    if isinstance(value, list):
        return [_plain(item) for item in value]
    if isinstance(value, str):
        return well_formed(value)
    return float(value) if isinstance(value, Decimal) else value


def _dtype(values: list[Any]) -> str | None:
    """A dtype that allows gaps. Left to itself, pandas turns integers with a gap into floats, and rounds them."""
    kinds = {type(value) for value in values if value is not None}
    if kinds == {int}:
        return "Int64" if all(abs(value or 0) < _INT64_LIMIT for value in values) else "object"
    return "boolean" if kinds == {bool} else None
