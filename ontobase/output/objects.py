"""Plain rows under a header, in any of the formats for rows."""

from collections.abc import Iterable, Sequence
from typing import Any, BinaryIO

from ontobase.output.jsonl import write_json_lines


def write_objects(header: Sequence[str], rows: Iterable[Sequence[Any]], stream: BinaryIO, format: str) -> None:
    if format == "jsonl":
        write_json_lines((dict(zip(header, row, strict=True)) for row in rows), stream)
    else:
        from ontobase.output.grid import write_rows

        write_rows(header, rows, stream, format)
