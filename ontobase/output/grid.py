"""Records as a header and rows, for CSV, xlsx and the terminal."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain
from typing import Any, BinaryIO

from ontobase.ontology.model import Class, Ontology, Property
from ontobase.ontology.tabular import TableOntology
from ontobase.output.cells import Cell, Rows, cell_text
from ontobase.output.columns import column_names, column_values, parts
from ontobase.output.jsonl import identities, json_text
from ontobase.records.batch import Batch, Held
from ontobase.records.model import Evidence, Record
from ontobase.values.model import Amount

_NEEDS_QUOTES = re.compile(r'^["\[]|;|\]$')


def write_grid(
    records: Iterable[Record], stream: BinaryIO, format: str, ontology: Ontology, cls: Class, evidence: bool
) -> None:
    write_rows(*grid_of(records, ontology, cls, evidence), stream, format)


def grid_of(records: Iterable[Record], ontology: Ontology, cls: Class, evidence: bool) -> tuple[list[str], Rows]:
    if isinstance(ontology, TableOntology) and not evidence:
        wanted = [cls.properties[name] for name in ontology.properties.values()]
        return list(ontology.properties), ([_in_column(record, prop) for prop in wanted] for record in records)
    columns = column_names(ontology, cls)
    if isinstance(records, Batch):
        cells = dict(_cells(chain(identities(records), records.flat()))) | {"_review": [False] * len(records)}
        return columns, zip(*(cells.get(name) or [None] * len(records) for name in columns), strict=True)
    return [*columns, "_evidence"] if evidence else columns, (_row(record, columns, evidence) for record in records)


def _cells(keys: Iterable[tuple[str, Held, bool]]) -> Iterator[tuple[str, Sequence[Cell]]]:
    """Those of a batch, by column."""
    for name, held, is_list in keys:
        if isinstance(held.values, Batch):
            inner = ((f"{name}.{key}", Held(cells, held.counts), False) for key, cells in _cells(held.values.flat()))
            yield from _cells(inner)
        elif is_list:
            yield name, [list_cell(list(own)) for own in held.parted(held.values)]
        elif held.is_one_each:
            yield name, held.values
        else:
            yield name, [own[0] if own else None for own in held.parted(held.values)]


def write_rows(header: Sequence[str], rows: Rows, stream: BinaryIO, format: str) -> None:
    """Write typed cells as `csv`, `xlsx` or `table`."""
    if format == "csv":
        from ontobase.output.csv_rows import write_csv

        write_csv(header, rows, stream)
    elif format == "xlsx":
        from ontobase.output.xlsx import write_xlsx

        write_xlsx(header, rows, stream)
    else:
        from ontobase.output.table import write_table

        write_table(header, rows, stream)


def _row(record: Record, columns: Sequence[str], evidence: bool) -> list[Cell]:
    cells = flat_row(record, columns)
    return [*cells, json_text(evidence_by_column(record))] if evidence else cells


def flat_row(record: Record, columns: Sequence[str]) -> list[Cell]:
    values = column_values(record)
    return [list_cell(values.get(column)) for column in columns]


def _in_column(record: Record, prop: Property) -> Cell:
    """A target table has no column for units, so an amount keeps any that its header does not state."""
    values = record.found.get(prop.name, ())
    own = [_as_written(one, prop) if isinstance(one, Amount) else one for one in values]
    return list_cell(own if prop.count.many else next(iter(own), None))  # type: ignore[arg-type]  # Nothing is nested.


def _as_written(amount: Amount, prop: Property) -> Cell:
    if amount.unit in (None, prop.frame.unit):
        return amount.value
    return f"{amount.unit}{cell_text(amount.value)}" if amount.unit in ("$", "£", "¥") else amount


def list_cell(value: Cell | list[Any]) -> Cell:
    if not isinstance(value, list):
        return value
    if len(value) == 1 and not isinstance(value[0], str | list):
        lone: Cell = value[0]
        return lone
    return _joined(value) or None


def _joined(items: list[Any]) -> str:
    return "; ".join(map(_item, items))


def _item(item: Cell | list[Any]) -> str:
    """An item, written so that it keeps to one place in its list and the columns beside it stay aligned."""
    if isinstance(item, list):
        return f"[{_joined(item)}]" if len(item) > 1 else _joined(item)
    text = cell_text(item)
    return '"' + text.replace('"', '""') + '"' if _NEEDS_QUOTES.search(text) else text


def evidence_by_column(record: Record) -> dict[str, list[Evidence]]:
    columns: dict[str, list[Evidence]] = {}
    for prefix, part in parts(record):
        for name, entries in part.evidence.items():
            columns.setdefault(prefix + name, []).extend(entries)
    return columns
