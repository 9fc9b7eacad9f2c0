"""A manifest: a table of what is known of files from outside them, such as who uploaded each."""

import os
from collections.abc import Mapping
from pathlib import Path, PurePosixPath
from unicodedata import normalize

from ontobase import readers
from ontobase.errors import SourceError, UsageError
from ontobase.ontology.names import name_words
from ontobase.readers.data import Dialect
from ontobase.sources import Source, from_path
from ontobase.values.exports import respelling

_FILE_COLUMNS = ("file", "path", "file_name", "filename")

Known = dict[str, str]


class Manifest:
    """A row speaks for the file whose path ends as its `file` does. The longest such ending holds."""

    def __init__(self, path: str | os.PathLike[str], properties: Mapping[str, str]) -> None:
        """`properties` has the type of each."""
        self._rows: dict[tuple[str, ...], Known] = {}
        try:
            self._read(os.fspath(path), properties)
        except SourceError as error:
            raise UsageError(f"the manifest {path} cannot be read: {error.detail}") from None

    def _read(self, path: str, properties: Mapping[str, str]) -> None:
        sheet = next(readers.read_sheets(from_path(path)), None)
        if sheet and not {_key(one.header) for one in sheet.columns} & set(_FILE_COLUMNS):
            sheet = next(readers.read_sheets(from_path(path), Dialect(header=1)), None)
        headers = [_key(column.header) for column in sheet.columns] if sheet else []
        file_column = next((headers.index(name) for name in _FILE_COLUMNS if name in headers), None)
        columns = {name: headers.index(_key(name)) for name in properties if _key(name) in headers}
        if not sheet or file_column is None or not columns:
            wanted = f"a column `file`, and one for each property that it gives: {', '.join(properties)}"
            raise UsageError(f"the manifest {path} needs {wanted}")
        rows = [row.cells for row in sheet.rows if row.cells[file_column]]
        respell = {name: respelling(properties[name], [one[at] for one in rows]) or str for name, at in columns.items()}
        for cells in rows:
            known = {name: respell[name](cells[at]) for name, at in columns.items() if cells[at]}
            if self._rows.setdefault(_steps(cells[file_column]), known) != known:
                raise UsageError(f"the manifest {path} has two different rows for {cells[file_column]}")

    def known_of(self, source: Source) -> Known | None:
        steps = _steps(str(Path(source.path).absolute()) if source.path else source.name)
        return next((self._rows[steps[at:]] for at in range(len(steps)) if steps[at:] in self._rows), None)


def _key(header: str) -> str:
    return "_".join(name_words(header))


def _steps(path: str) -> tuple[str, ...]:
    """Whichever system wrote it."""
    return tuple(step for step in PurePosixPath(normalize("NFC", path).replace("\\", "/")).parts if step != "..")
