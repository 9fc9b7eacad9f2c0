"""The output folder, and the checks that keep a run from writing where it must not."""

import os
from pathlib import Path

from ontobase.appraisal import tree
from ontobase.errors import Cause, SourceError, UsageError
from ontobase.files import is_same_file
from ontobase.sources import identity_of_iri, source_iri, unreadable
from ontobase.store.database import Database

DATABASE, REPORT = "collection.db", "report.html"
FILES, DUPLICATES, MANIFEST = "files.csv", "duplicates.csv", "manifest.sha256"
_NAMES = (DATABASE, REPORT, FILES, DUPLICATES, MANIFEST, tree.TOP)


def check_folders(source: str, output: Path) -> None:
    if not os.path.exists(source):
        raise SourceError(Cause.MISSING, "there is no such folder", source)
    if not os.path.isdir(source):
        raise UsageError(f"{source} is no folder; give the folder that holds it")
    if any(_is_within(output / name, source) for name in _NAMES):
        raise UsageError(f"{output} is inside {source}, which is only read; write to a folder outside it")
    if _is_within(Path(source), output / tree.TOP):
        raise UsageError(f"{source} is inside {output / tree.TOP}, which is written to; choose another output folder")
    if not (output / DATABASE).exists() and (taken := [name for name in _NAMES if os.path.lexists(output / name)]):
        raise UsageError(f"{output} has a {taken[0]} but no {DATABASE}; remove it, or write to another folder")
    try:
        # A disk that is not mounted is an empty folder, and must not replace an earlier appraisal.
        if not os.listdir(source):
            raise SourceError(Cause.EMPTY, "the folder holds no file", source)
    except OSError as error:
        raise SourceError(Cause.UNREADABLE, unreadable(error).detail, source) from None


def _is_within(path: Path, folder: str | Path) -> bool:
    """As it is written or as its links lead, and in whatever letter case the file system takes for the same."""
    spellings = (Path(os.path.abspath(path)), Path(os.path.realpath(path)))
    around = (one for own in spellings for one in (own, *own.parents))
    return any(is_same_file(folder, one) for one in around)


def check_origin(database: Database, prefix: str, source: str) -> None:
    """A run forgets the files that it does not find, so that of another folder would erase the first's work."""
    query = "SELECT source FROM readings WHERE facts IS NOT NULL AND substr(source, 1, length(?1)) != ?1 LIMIT 1"
    with database.reading() as connection:
        if other := connection.execute(query, (source_iri(prefix),)).fetchone():
            raise UsageError(
                f"{database.folder} is the appraisal of another folder than {source}: it has "
                f"{identity_of_iri(other[0])}. Write to another folder"
            )
