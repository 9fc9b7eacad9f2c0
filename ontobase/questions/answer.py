"""The answer to a question: a row for each thing or group, with values as records have them."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any, BinaryIO

from ontobase.files import Target
from ontobase.formats import ROW_FORMATS, writing
from ontobase.output.cells import cell_text
from ontobase.output.grid import list_cell, write_rows
from ontobase.output.jsonl import write_json_lines
from ontobase.questions.patterns import THING
from ontobase.questions.query import Column
from ontobase.questions.translation import Translation
from ontobase.values.model import Amount, Number

Solution = Mapping[str, Any]


class Answer:
    """Iterating gives a dictionary of typed values for each row; an absent value has no key."""

    def __init__(self, translation: Translation, solutions: Iterable[Solution]) -> None:
        query = translation.query
        self._columns = query.columns
        self.sparql = query.sparql
        """The query that was run."""
        self.ontology = translation.ontology.name
        self.not_understood = translation.not_understood
        """The words that the answer takes no account of."""
        self.warnings = translation.notes
        """What was assumed where the question left a choice."""
        self.columns = list(_dotted(query.columns))
        things = _grouped(solutions, THING) if query.lists_things else {}
        things = things if query.is_sorted else dict(sorted(things.items()))
        groups = list(things.values()) if query.lists_things else [[solution] for solution in solutions]
        self.rows = [_row(query.columns, group) for group in groups]
        self.subjects: list[str | None] = list(things) if query.lists_things else [None] * len(groups)
        """The IRI of each row's thing. A count or an average has none."""

    def __iter__(self) -> Iterator[dict[str, Any]]:
        return iter(self.rows)

    def __len__(self) -> int:
        return len(self.rows)

    def flat_rows(self) -> Iterator[dict[str, Any]]:
        """The rows with each of `columns` as a key, and None for an absent value."""
        return (dict(_flattened(self._columns, row)) for row in self.rows)

    def write(self, target: Target, format: str | None = None) -> None:
        """Write to a file, in the format of its extension, whole or not at all; or to a stream, as JSON Lines."""
        with writing(target, format, ROW_FORMATS) as (stream, format):
            self._write(stream, format)

    def _write(self, stream: BinaryIO, format: str) -> None:
        if format == "jsonl":
            write_json_lines(self.rows, stream)
            return
        flat = list(self.flat_rows())
        header = [name for name in self.columns if format != "table" or any(row[name] is not None for row in flat)]
        write_rows(header or self.columns, ([list_cell(row[name]) for name in header] for row in flat), stream, format)


def _grouped(solutions: Iterable[Solution], variable: str) -> dict[Any, list[Solution]]:
    groups: dict[Any, list[Solution]] = {}
    for solution in solutions:
        if (value := solution.get(variable[1:])) is not None:
            groups.setdefault(value, []).append(solution)
    return groups


def _row(columns: list[Column], solutions: list[Solution]) -> dict[str, Any]:
    row = {}
    for column in columns:
        if len(solutions) == 1 and not column.parts and not column.many:
            value = solutions[0].get(column.variable[1:])
        else:
            found = _grouped(solutions, column.variable)
            values = [_value(column, key, found[key]) for key in sorted(found, key=_rank)]
            value = (values if column.many else values[0]) if values else None
        if value is not None:
            row[column.name] = value
    return row


def _rank(value: Any) -> tuple[bool, Any]:
    """RDF keeps no order among a property's values, so they are given one that is the same on every run."""
    return (False, value) if isinstance(value, Number) else (True, cell_text(value))


def _value(column: Column, value: Any, solutions: list[Solution]) -> Any:
    if column.is_amount:
        return Amount(*(solutions[0].get(part.variable[1:]) for part in column.parts))  # type: ignore[arg-type]
    return _row(column.parts, solutions) if column.parts else value


def _dotted(columns: list[Column]) -> Iterator[str]:
    return (name for name, _ in _flattened(columns, {}))


def _flattened(columns: list[Column], row: Any) -> Iterator[tuple[str, Any]]:
    for column in columns:
        value = _picked(row, column.name)
        if column.parts and not column.is_amount:
            yield from ((f"{column.name}.{name}", inner) for name, inner in _flattened(column.parts, value))
        else:
            yield column.name, value


def _picked(row: Any, name: str) -> Any:
    return [_picked(one, name) for one in row] if isinstance(row, list) else (row or {}).get(name)
