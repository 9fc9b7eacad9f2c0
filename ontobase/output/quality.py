"""How complete a run's records are, and where their values came from, by field."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from io import BytesIO
from typing import BinaryIO

from ontobase.files import Target
from ontobase.formats import QUALITY_FORMATS, writing
from ontobase.ontology.model import Class, Ontology
from ontobase.output.cells import Cell
from ontobase.output.columns import leaves, parts
from ontobase.output.jsonl import write_json_lines
from ontobase.records.model import Record

_HEADER = ("field", "records", "filled", "completeness", "values", "confidence", "warned", "origins")


@dataclass
class FieldQuality:
    """One property over a run."""

    records: int = 0
    """How many records the run gave."""
    filled: int = 0
    """How many of them have a value."""
    warned: int = 0
    """How many of them have a warning about it."""
    origins: Counter[str] = field(default_factory=Counter)
    """How many values came from each origin."""
    summed_confidence: float = field(default=0.0, repr=False)

    @property
    def values(self) -> int:
        return self.origins.total()

    @property
    def completeness(self) -> float | None:
        return round(self.filled / self.records, 3) if self.records else None

    @property
    def confidence(self) -> float | None:
        """The mean over its values."""
        return round(self.summed_confidence / self.values, 2) if self.values else None


class Quality:
    """The summary of a run. `fields` has every property by its dotted name, and `str()` gives a table."""

    def __init__(self, ontology: Ontology, cls: Class) -> None:
        self.fields = {name: FieldQuality() for name, _ in leaves(ontology, cls)}

    def add(self, record: Record) -> None:
        """The record must have its evidence."""
        filled, warned = set(), set()
        for prefix, part in parts(record):
            warned |= {prefix + warning.property for warning in part.warnings}
            for name, entries in part.evidence.items():
                if own := self.fields.get(prefix + name):
                    filled.add(prefix + name)
                    own.origins.update(entry.rule for entry in entries)
                    own.summed_confidence += sum(entry.confidence for entry in entries)
        for name, own in self.fields.items():
            own.records += 1
            own.filled += name in filled
            own.warned += name in warned

    def _rows(self) -> Iterator[tuple[list[Cell], dict[str, int]]]:
        for name, own in self.fields.items():
            origins = dict(sorted(own.origins.items(), key=lambda pair: (-pair[1], pair[0])))
            yield [name, own.records, own.filled, own.completeness, own.values, own.confidence, own.warned], origins

    def write(self, target: Target, format: str | None = None) -> None:
        """Write a row for each field: to a file in the format of its extension, or to a stream as JSON Lines."""
        with writing(target, format, QUALITY_FORMATS) as (stream, format):
            self._write(stream, format)

    def _write(self, stream: BinaryIO, format: str) -> None:
        from ontobase.output.grid import write_rows

        if format == "jsonl":
            objects = (dict(zip(_HEADER, [*cells, origins], strict=True)) for cells, origins in self._rows())
            return write_json_lines(objects, stream)
        rows = ([*cells, "; ".join(f"{name} {count}" for name, count in own.items())] for cells, own in self._rows())
        return write_rows(_HEADER, rows, stream, format)

    def __str__(self) -> str:
        self.write(table := BytesIO(), "table")
        return table.getvalue().decode()
