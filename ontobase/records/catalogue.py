"""The columns of an existing catalogue, which checks are learnt from."""

from collections.abc import Iterable, Mapping
from pathlib import Path

from ontobase import readers
from ontobase.document.sheet import Sheet, drawn, items
from ontobase.errors import Mistake, OntologyError, SourceError, did_you_mean
from ontobase.ontology.model import Checks, Position
from ontobase.ontology.names import name_words
from ontobase.sources import from_path

FEWEST_VALUES = 10
MOST_ROWS = 100_000


def mistake(position: Position, problem: str, remedy: str) -> Mistake:
    return Mistake(position.file, position.line, problem, remedy)


def read_columns(path: Path, position: Position, wanted: Mapping[str, Checks]) -> dict[str, list[str]]:
    """The values of each wanted property. Raises `OntologyError` for all that the catalogue lacks."""
    try:
        sheets = list(readers.read_sheets(from_path(str(path))))
        return _columns(sheets, wanted)
    except SourceError as error:
        problem = f"the catalogue cannot be read: {error.detail}"
        raise OntologyError([mistake(position, problem, "Name a table, or a JSON, XML or SQLite file.")]) from None


def _columns(sheets: list[Sheet], wanted: Mapping[str, Checks]) -> dict[str, list[str]]:
    columns: dict[str, list[str]] = {}
    mistakes = []
    for name, checks in wanted.items():
        header = checks.column or name
        if not (places := _places(sheets, header)):
            known = did_you_mean(header, {column.header for sheet in sheets for column in sheet.columns})
            problem = f"the catalogue has no column {header!r}"
            mistakes.append(mistake(checks.position, problem, f"Name it with `column`. {known}"))
            continue
        columns[name] = [value for place in places for value in _values(*place, checks.separator)]
        if (count := len(columns[name])) < FEWEST_VALUES:
            problem = f"the catalogue has {count} values under {header!r}, and learning takes {FEWEST_VALUES}"
            mistakes.append(mistake(checks.position, problem, "State the checks, as in `length: 10..200`."))
    if mistakes:
        raise OntologyError(mistakes)
    return columns


def _places(sheets: Iterable[Sheet], header: str) -> list[tuple[Sheet, int]]:
    """The columns with that header or, failing those, whose header ends so, as `dc:title` does."""
    words = name_words(header) or [header]
    own = [
        (sheet, at, name_words(one.header) or [one.header]) for sheet in sheets for at, one in enumerate(sheet.columns)
    ]
    found = [(sheet, at) for sheet, at, name in own if name == words] or [
        (sheet, at) for sheet, at, _ in own if name_words(_last_level(sheet.columns[at].header)) == words
    ]
    # Related sheets show the same data from another side, and each value must count once.
    return [
        one for index, one in enumerate(found) if not any(one[0].name in other.related for other, _ in found[:index])
    ]


def _last_level(header: str) -> str:
    return header.replace(":", ".").replace("/", ".").rpartition(".")[2]


def _values(sheet: Sheet, column: int, separator: str | None) -> list[str]:
    listed = (item for cell in drawn((row.cells[column] for row in sheet.rows), MOST_ROWS) for item in items(cell))
    parted = (part for item in listed for part in (item.split(separator) if separator else [item]))
    return [value for part in parted if (value := " ".join(part.split()))]
