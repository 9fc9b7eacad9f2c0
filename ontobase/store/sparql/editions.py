"""The index on the disk. Each state of the knowledge base has an edition: a folder that is never changed.

An edition is made under another name and then renamed, so neither a crash nor a reader can meet half of one. It starts
as links to the files of the one before, since Oxigraph only ever adds and deletes those.
"""

import json
import os
import re
import shutil
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from dataclasses import asdict
from functools import lru_cache
from pathlib import Path
from tempfile import mkdtemp

import pyoxigraph
from pyoxigraph import Store

from ontobase.store.database import Database, changed_since, last_change
from ontobase.store.entities import Entities
from ontobase.store.outlines import outlines
from ontobase.store.sparql.amending import Amendment, OutgrownError
from ontobase.store.sparql.indexing import Summary, fill
from ontobase.store.view import View

LAYOUT = f"2-{pyoxigraph.__version__}"
"""An index of another layout is made anew. Count it up when the statements of the merged view change."""
_FAILURES = (OSError, RuntimeError, ValueError)
_LOCK = "lock"
_OURS = re.compile(r"\d{12}-[0-9A-F]{16}_.+|tmp\w+\.draft")
"""Editions of any layout, and drafts. A folder of the user's may happen to have the index's name."""


def current_edition(database: Database) -> tuple[Store, Summary]:
    """As it is if nothing has changed, or else made now: on the disk if that can be done, and otherwise in memory."""
    with database.reading() as connection, suppress(*_FAILURES):
        return _opened(_folder(database, connection))
    try:
        with _turn_to_make(database), database.reading() as connection:
            folder = _folder(database, connection)
            with suppress(*_FAILURES):
                return _opened(folder)
            if not _amend_an_earlier_one(folder, connection):
                _make_anew(folder, connection)
            return _opened(folder)
    except (*_FAILURES, sqlite3.DatabaseError):
        with database.reading() as connection:
            return (store := Store()), fill(store, Entities(View(connection)), outlines(connection))


def drop_index(database: Database) -> None:
    _kept_open.cache_clear()
    with suppress(OSError):
        _clear(database.index_folder)
        if os.listdir(database.index_folder) == [_LOCK]:
            shutil.rmtree(database.index_folder)


def _folder(database: Database, connection: sqlite3.Connection) -> Path:
    return database.index_folder / f"{last_change(connection)}_{LAYOUT}"


def _opened(folder: Path) -> tuple[Store, Summary]:
    times = tuple(one.stat().st_mtime_ns for one in (folder / "store").iterdir())
    return _kept_open(folder, times)


@lru_cache(maxsize=1)
def _kept_open(folder: Path, _times: object) -> tuple[Store, Summary]:
    """Opening it and filling its caches take longer than a selective query does."""
    summary = _checked_summary(folder)
    return Store.read_only(str(folder / "store")), summary


def _checked_summary(folder: Path) -> Summary:
    summary, sizes = json.loads((folder / "summary.json").read_bytes())
    if _sizes(folder / "store") != sizes:
        raise ValueError("a file of the index is lost or cut short")
    return Summary(**summary)


def _sizes(folder: Path) -> dict[str, int]:
    return {one.name: one.stat().st_size for one in folder.iterdir() if not one.name.startswith("LOG")}


@contextmanager
def _turn_to_make(database: Database) -> Iterator[None]:
    """Of several queries, one makes it and the others wait. SQLite's lock ends with its process."""
    database.index_folder.mkdir(exist_ok=True)
    mode = database.path.stat().st_mode & 0o666
    database.index_folder.chmod(0o700 | mode | (mode & 0o044) >> 2)  # No more people may read it than the file.
    with closing(sqlite3.connect(database.index_folder / _LOCK, timeout=3600, isolation_level=None)) as lock:
        lock.execute("BEGIN EXCLUSIVE")
        yield


def _make_anew(folder: Path, connection: sqlite3.Connection) -> None:
    _clear(folder.parent)
    with _drafting(folder) as draft:
        store, entities = Store(draft / "store"), Entities(View(connection))
        summary = fill(store, entities, outlines(connection))
        store.flush()
        store.optimize()
        del store
        _seal(draft, summary, entities)


def _amend_an_earlier_one(folder: Path, connection: sqlite3.Connection) -> bool:
    """That one stays until the next, for the queries that are still reading it."""
    with suppress(OutgrownError, *_FAILURES):
        earlier = max(folder.parent.glob(f"*_{LAYOUT}"))
        if earlier == folder or (changed := changed_since(connection, earlier.name.partition("_")[0])) is None:
            return False
        _clear(folder.parent, but=earlier)
        summary, names = _checked_summary(earlier), json.loads((earlier / "names.json").read_bytes())
        with _drafting(folder) as draft:
            shutil.copytree(earlier / "store", draft / "store", False, shutil.ignore_patterns("LOG*"), _share)
            store, entities = Store(draft / "store"), Entities(View(connection))
            summary = Amendment(store, summary, entities, outlines(connection)).apply(changed, names)
            del store
            _seal(draft, summary, entities)
        return True
    return False


def _share(file: str, target: str) -> None:
    """Only the tables are large, and only they are never written to."""
    if file.endswith(".sst"):
        with suppress(OSError):  # Some file systems have no links.
            os.link(file, target)
            return
    shutil.copy(file, target)


def _clear(index_folder: Path, but: Path | None = None) -> None:
    for one in set(index_folder.iterdir()) - {but}:
        if _OURS.fullmatch(one.name):
            shutil.rmtree(one, ignore_errors=True)


@contextmanager
def _drafting(folder: Path) -> Iterator[Path]:
    draft = Path(mkdtemp(".draft", dir=folder.parent))
    try:
        yield draft
        shutil.copymode(folder.parent, draft)
        draft.rename(folder)
    finally:
        shutil.rmtree(draft, ignore_errors=True)


def _seal(draft: Path, summary: Summary, entities: Entities) -> None:
    (draft / "names.json").write_text(json.dumps(entities.names))
    (draft / "summary.json").write_text(json.dumps([asdict(summary), _sizes(draft / "store")]))
