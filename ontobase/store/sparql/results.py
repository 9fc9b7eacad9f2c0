"""A query's results, as Python values and in files."""

from collections.abc import Callable, Iterator
from decimal import Decimal
from functools import lru_cache
from typing import Any

from pyoxigraph import Literal, NamedNode

from ontobase.errors import UsageError
from ontobase.files import Target
from ontobase.formats import RESULT_FORMATS, ROW_FORMATS, writing
from ontobase.output.cells import Cell
from ontobase.output.grid import write_rows
from ontobase.output.jsonl import write_json_lines
from ontobase.store.sparql.answers import Answer
from ontobase.store.sparql.literals import literal_to_value
from ontobase.values.model import Term


class QueryResult:
    """The results of a query. Iterating gives a dictionary of typed values for each; an unbound variable has no key.

    ASK gives one, with the key `boolean`. CONSTRUCT and DESCRIBE give one for each triple, with the keys `subject`,
    `predicate` and `object`.
    """

    def __init__(self, answer: Answer, warnings: list[str], entry_name: Callable[[NamedNode], str | None]) -> None:
        self._answer = answer
        self._entry_name = lru_cache(maxsize=4096)(entry_name)
        self.variables = answer.variables()
        self.warnings = warnings
        self.boolean: bool | None = answer.boolean
        """The answer to ASK, and None for other queries."""

    def __iter__(self) -> Iterator[dict[str, Any]]:
        for row in self._rows(self._value):
            yield {name: value for name, value in zip(self.variables, row, strict=True) if value is not None}

    def terms(self) -> Iterator[dict[str, str | None]]:
        """Each result's RDF terms, as SPARQL writes them. An unbound variable has None."""
        for row in self._answer.rows():
            yield {name: None if node is None else str(node) for name, node in zip(self.variables, row, strict=True)}

    def __bool__(self) -> bool:
        """The answer to ASK, or whether another query found anything."""
        return any(True for _ in self._answer.rows()) if self.boolean is None else self.boolean

    def write(self, target: Target, format: str | None = None) -> None:
        """Write to a file, in the format of its extension, whole or not at all; or to a stream, as JSON Lines."""
        with writing(target, format, RESULT_FORMATS) as (stream, format):
            self._check_suits(format)
            if format == "jsonl":
                write_json_lines(self, stream)
            elif format in ROW_FORMATS:
                rows = self._rows(_standard_value if format == "csv" else self._value)
                write_rows(self.variables, rows, stream, format)
            else:
                self._answer.write(stream, format)

    def _check_suits(self, format: str) -> None:
        suitable = (*ROW_FORMATS, *self._answer.own_formats)
        if format not in suitable:
            raise UsageError(f"{self._answer.forms} results cannot be {format}; use one of {', '.join(suitable)}")

    def _rows(self, convert: Callable[[object], Cell]) -> Iterator[list[Cell]]:
        return ([None if node is None else convert(node) for node in row] for row in self._answer.rows())

    def _value(self, node: object) -> Cell:
        if isinstance(node, NamedNode) and (name := self._entry_name(node)):
            return Term(name, node.value)
        return literal_to_value(node) if isinstance(node, Literal) else _standard_value(node)


def _standard_value(node: object) -> Cell:
    """A term as standard CSV results have it. Numbers stay typed, or a negative one would be taken for a formula."""
    if isinstance(node, Literal) and isinstance(number := literal_to_value(node), int | Decimal | float):
        return number
    return node.value if isinstance(node, Literal | NamedNode) else str(node)
