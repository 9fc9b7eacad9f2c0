"""The sources that a gold file names."""

import os
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, replace
from itertools import chain, islice
from pathlib import Path

from ontobase.evaluation.model import Description
from ontobase.sources import Source
from ontobase.sources.choice import Choice
from ontobase.sources.reading import Reading
from ontobase.sources.walk import Walk, archive_of, named_source


@dataclass(eq=False)
class GoldSource:
    name: str
    """As the gold file first writes it."""
    file: Source
    records: list[Description]


def gold_sources(records: dict[str, list[Description]], folder: Path, reading: Reading) -> list[GoldSource]:
    """`records` are by the name of their source. A file is one source, however its path is written."""
    paths = {name: _find(name, folder) for name in records}
    members = _members(paths.values(), reading)
    sources: dict[str, GoldSource] = {}
    for name, path in paths.items():
        file = replace(members.get(path) or named_source(path, reading), reading=reading)
        sources.setdefault(os.path.realpath(path), GoldSource(name, file, [])).records += records[name]
    return list(sources.values())


def _find(name: str, folder: Path) -> str:
    spellings = (name, name.replace("\\", "/"))
    paths = (str(base / spelling) for spelling in spellings for base in (folder, Path()))
    members = (os.path.join(base, name) for base in (folder, ""))  # A `Path` would respell an address.
    return next(chain(filter(os.path.exists, paths), filter(archive_of, members)), name)


def _members(paths: Iterable[str], reading: Reading) -> dict[str, Source]:
    """Each archive is gone through once, and not once for each of its members."""
    wanted: defaultdict[str, set[str]] = defaultdict(set)
    for path in paths:
        if archive := archive_of(path):
            wanted[archive].add(path)
    found: dict[str, Source] = {}
    for archive, names in wanted.items():
        members = Walk(Choice(lambda name: True), os.curdir, reading).sources(archive)
        found |= {one.name: one for one in islice((one for one in members if one.name in names), len(names))}
    return found
