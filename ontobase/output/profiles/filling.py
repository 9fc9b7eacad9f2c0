"""A record's values in the fields of a profile."""

from collections.abc import Callable, Iterator, Mapping
from functools import reduce
from typing import Any

from ontobase.output.cells import Cell, cell_text
from ontobase.output.columns import column_values
from ontobase.output.profiles.model import Field, UnfitError
from ontobase.records.model import Record

Warn = Callable[[str], None]


class Filler:
    """`warn` is told of each value that a field has to leave out."""

    def __init__(self, record: Record, warn: Warn) -> None:
        self.record = record
        self._columns: Mapping[str, Any] = column_values(record)
        self._warn = warn

    def values(self, field: Field) -> list[Cell]:
        if field.constant is not None:
            return [field.constant]
        values = next(filter(None, (self._styled(field, names) for names in field.sources)), [])
        if values and field.join is not None:
            return [field.join.join(map(cell_text, values))]
        return values[:1] if field.only_first else values

    def _styled(self, field: Field, names: tuple[str, ...]) -> list[Cell]:
        found = [value for name in names for value in _flattened(self._columns.get(name))]
        styled = []
        for value in dict.fromkeys(found) if len(names) > 1 else found:
            try:
                styled.append(reduce(lambda cell, style: style(cell), field.styles, value))
            except UnfitError as error:
                self._warn(f"{self.record.source}: {field.name} {cell_text(value)[:200]!r} is left out: {error}")
        return styled


def _flattened(value: Any) -> Iterator[Cell]:
    if isinstance(value, list):
        for item in value:
            yield from _flattened(item)
    elif value is not None:
        yield value
