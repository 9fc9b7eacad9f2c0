"""Records as standard SQL: a table with the columns of CSV, and one that says where each value's cell is."""

from collections.abc import Iterable, Iterator, Sequence
from decimal import Decimal
from typing import BinaryIO

from ontobase.document.place import Place
from ontobase.ontology.model import Class, Ontology
from ontobase.ontology.tabular import TableOntology
from ontobase.output.cells import Cell, cell_text
from ontobase.output.columns import column_names
from ontobase.output.grid import evidence_by_column, flat_row
from ontobase.records.model import Record

_CELLS = "_cells"
_CELL_COLUMNS = {"_id": "TEXT", "property": "TEXT", "path": "TEXT", "page": "INTEGER"} | dict.fromkeys(
    ("left", "top", "right", "bottom"), "NUMERIC"
)
_OWN_TYPES = {"_confidence": "NUMERIC", "_review": "BOOLEAN"}
_TYPES = dict.fromkeys(("integer", "number", "year"), "NUMERIC") | {"boolean": "BOOLEAN"}


def write_sql(records: Iterable[Record], stream: BinaryIO, ontology: Ontology, cls: Class) -> None:
    """One transaction, so that a file which was cut short loads nothing."""
    columns = column_names(ontology, cls)
    types = [_OWN_TYPES.get(name) or _type(ontology, cls, name) for name in columns]
    table = dict(zip(_distinct(columns), types, strict=True))
    stream.write(f"BEGIN;\n{_create(cls.name, table)}{_create(_CELLS, _CELL_COLUMNS)}".encode())
    for record in records:
        stream.write(_insert(cls.name, table, flat_row(record, columns)).encode())
        for name, place in _places(record):
            row = [record.id, name, place.path, place.page, *(place.box or [None] * 4)]
            stream.write(_insert(_CELLS, _CELL_COLUMNS, row).encode())
    stream.write(b"COMMIT;\n")


def _places(record: Record) -> Iterator[tuple[str, Place]]:
    """A register's cells, or else wherever the evidence points."""
    read = ((name, one.place) for name, entries in evidence_by_column(record).items() for one in entries)
    return iter(record.cells.items()) if record.cells else read


def _type(ontology: Ontology, cls: Class, column: str) -> str:
    """Lists are joined into text. Frames that were guessed from a table leave `007` as it is, so they are text too."""
    name, _, rest = column.partition(".")
    types = set()
    for prop in filter(None, (member.properties.get(name) for member in ontology.family(cls))):
        if prop.count.many or isinstance(ontology, TableOntology):
            return "TEXT"
        if prop.nested:
            types.add(_type(ontology, ontology.classes[prop.nested], rest))
        else:
            types.add("NUMERIC" if prop.unit_beside else _TYPES.get(prop.frame.type, "TEXT"))
    return types.pop() if len(types) == 1 else "TEXT"


def _distinct(names: Sequence[str]) -> Iterator[str]:
    """SQLite takes `Name` and `name` for one column."""
    seen: set[str] = set()
    for name in names:
        while name.lower() in seen:
            name += "_"
        seen.add(name.lower())
        yield name


def _create(table: str, types: dict[str, str]) -> str:
    columns = ", ".join(f"{_quoted(name)} {type}" for name, type in types.items())
    return f"CREATE TABLE IF NOT EXISTS {_quoted(table)} ({columns});\n"


def _insert(table: str, types: dict[str, str], row: Sequence[Cell]) -> str:
    values = ", ".join(map(_literal, row, types.values()))
    return f"INSERT INTO {_quoted(table)} ({', '.join(map(_quoted, types))}) VALUES ({values});\n"


def _literal(cell: Cell, type: str) -> str:
    if cell is None:
        return "NULL"
    return (
        cell_text(cell) if type != "TEXT" and isinstance(cell, int | float | Decimal) else _quoted(cell_text(cell), "'")
    )


def _quoted(text: str, mark: str = '"') -> str:
    """A NUL would end the statement for a database's C library, and no SQL text can hold one."""
    return mark + text.replace(mark, mark * 2).replace("\0", "\ufffd") + mark
