"""No command writes over a file that it reads, or reads the file that it writes."""

import glob
import os
from collections.abc import Iterable, Iterator, Mapping
from itertools import combinations
from pathlib import Path
from typing import Any

from ontobase.errors import UsageError
from ontobase.files import is_same_file, output_errors

_READ = "ontology ontologies source sources target sample data sparql gold mapping profile manifest sections".split()
_WRITTEN = {
    "db": "is the knowledge base",
    "warc": "keeps the pages",
    "output": "is for the results",
    "quality_output": "is for their quality",
}
_OUTPUTS = ("output", "quality_output")
_NO_DOCUMENTS = (*_OUTPUTS, "manifest", "sections")


def guard_files(given: Mapping[str, Any]) -> None:
    """`given` has a command's arguments and options, by their names."""
    if empty := next((name for name in (*_READ, *_WRITTEN) if "" in _values(given, name)), None):
        raise UsageError(f"an empty name was given for the {empty.replace('_', ' ')}")
    if stream := next((name for name in _WRITTEN if name != "output" and given.get(name) == "-"), None):
        raise UsageError(f"the {stream.replace('_', ' ')} is a file, and cannot be -")
    written = {name: path for name in _WRITTEN for path in _values(given, name)}
    for first, second in combinations(written, 2):
        if _is_same(written[first], written[second]):
            raise UsageError(f"{written[second]} {_WRITTEN[first]}; write to another file")
    outputs = [written[name] for name in _OUTPUTS if name in written]
    protect(outputs, (path for name in _READ for path in _values(given, name)))
    for path in outputs:
        with output_errors(path):  # Now, and not after the work, which may be long.
            os.stat(os.path.join(os.path.dirname(path), os.curdir))


def protect(outputs: Iterable[str | Path | None], inputs: Iterable[str | Path]) -> None:
    existing = [path for path in outputs if path and os.path.isfile(path)]
    for one in inputs if existing else ():
        if same := next((path for path in existing if _is_same(path, one)), None):
            raise UsageError(f"{same} is also an input; write to another file")


def own_files(given: Mapping[str, Any]) -> Iterator[str]:
    """Globs for them in each folder among the sources, so that the last run's records are not read again."""
    own = [Path(os.path.realpath(path)) for name in _NO_DOCUMENTS for path in _values(given, name)]
    for folder in (os.path.realpath(one) for one in _values(given, "sources") if own and os.path.isdir(one)):
        yield from ("/" + glob.escape(one.relative_to(folder).as_posix()) for one in own if one.is_relative_to(folder))


def _values(given: Mapping[str, Any], name: str) -> tuple[str, ...]:
    value = given.get(name)
    return () if value is None else value if isinstance(value, tuple) else (value,)


def _is_same(first: str | Path, second: str | Path) -> bool:
    """Also of outputs that are not written yet."""
    return is_same_file(first, second) or os.path.realpath(first) == os.path.realpath(second)
