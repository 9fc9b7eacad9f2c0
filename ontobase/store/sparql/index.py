"""The SPARQL index of a knowledge base: its merged view in an Oxigraph store, derived and kept beside it."""

import json
import shutil
import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager, suppress
from hashlib import blake2b
from pathlib import Path
from tempfile import mkdtemp
from typing import Any

import pyoxigraph
from pyoxigraph import DefaultGraph, NamedNode, QuerySolutions, RdfFormat, Store

from ontobase.ontology.model import Ontology
from ontobase.output.statements import statement_lines
from ontobase.output.vocabulary import OB, PROV, own_prefixes
from ontobase.store.database import Database
from ontobase.store.entities import Entities
from ontobase.store.outlines import outlines
from ontobase.store.sparql.dataset import Dataset
from ontobase.store.sparql.joins import Pattern, with_joins_ordered
from ontobase.store.sparql.tokens import read_query
from ontobase.store.view import View

LAYOUT = f"1-{pyoxigraph.__version__}"
"""An index of another layout is made anew. Count it up when the statements of the merged view change."""
_CHUNK = 40_000_000
_FAILURES = (OSError, RuntimeError, ValueError)


class Index(Dataset):
    """It cannot be written to, so whatever a query might gather is ready in a graph of its own."""

    def __init__(self, store: Store, summary: dict[str, Any], ontology: Ontology | None) -> None:
        super().__init__(store, summary["prefixes"], ontology)
        self.terms = summary["terms"]
        self._graphs: list[DefaultGraph | NamedNode] = [DefaultGraph()]

    def gather(self, iris: Iterable[str], under: str) -> str:
        self._graphs.append(graph := _gathering(iris))
        return graph.value

    def planned(self, sparql: str) -> str:
        query, things = read_query(sparql), self.terms.get(PROV["wasDerivedFrom"].value, 0)
        prefixes = self.prefixes | query.prefixes

        def count(pattern: Pattern) -> int:
            is_class, is_open = pattern.verb.text == "a", pattern.object.kind == "variable"
            if is_class or is_open:
                return self.terms.get((pattern.object if is_class else pattern.verb).iri(prefixes), things)
            counting = f"SELECT (COUNT(*) AS ?ontobase_count) {{ {pattern.text} }}"
            with suppress(SyntaxError):  # An IRI that is relative to the query's BASE.
                solutions = self.store.query(counting, prefixes=prefixes)
                assert isinstance(solutions, QuerySolutions)
                return int(next(solutions)[0].value)
            return things

        return with_joins_ordered(query, count, things)

    @property
    def graphs(self) -> dict[str, Any]:
        return {"default_graph": list(dict.fromkeys(self._graphs)), "named_graphs": []} if self._graphs[1:] else {}


def open_index(database: Database, ontology: Ontology | None) -> Index:
    """As it is if nothing has changed, or else made anew: on the disk if that can be done, and otherwise in memory."""
    with database.reading() as connection, suppress(*_FAILURES):
        return _opened(_folder(database, connection), ontology)
    try:
        with _turn_to_build(database), database.reading() as connection:
            folder = _folder(database, connection)
            with suppress(*_FAILURES):
                return _opened(folder, ontology)
            _build(folder, connection)
            return _opened(folder, ontology)
    except (*_FAILURES, sqlite3.DatabaseError):
        with database.reading() as connection:
            return Index(store := Store(), _fill(store, connection), ontology)


def drop_index(database: Database) -> None:
    shutil.rmtree(database.index_folder, ignore_errors=True)


def load_statements(store: Store, connection: sqlite3.Connection) -> list[dict[str, str]]:
    """Add the merged view to a store, and return each ontology's prefixes."""
    entities, known = Entities(View(connection)), outlines(connection)
    for name, ontology in known.items():
        for chunk in _chunks(statement_lines(entities.all(name), ontology, evidence=False, has_graphs=False)):
            store.bulk_load(chunk, RdfFormat.N_TRIPLES, lenient=True)
    return [own_prefixes(one) for one in known.values()]


def _folder(database: Database, connection: sqlite3.Connection) -> Path:
    token = connection.execute("SELECT hex(token) FROM state").fetchone()[0]
    return database.index_folder / f"{token}-{LAYOUT}"


def _opened(folder: Path, ontology: Ontology | None) -> Index:
    summary = json.loads((folder / "summary.json").read_bytes())
    if _sizes(folder / "store") != summary["files"]:
        raise ValueError("a file of the index is lost or cut short")
    return Index(Store.read_only(str(folder / "store")), summary, ontology)


@contextmanager
def _turn_to_build(database: Database) -> Iterator[None]:
    """Of several queries, one builds and the others wait for it. SQLite's lock ends with its process."""
    database.index_folder.mkdir(exist_ok=True)
    mode = database.path.stat().st_mode & 0o666
    database.index_folder.chmod(0o700 | mode | (mode & 0o044) >> 2)  # No more people may read it than the file.
    with closing(sqlite3.connect(database.index_folder / "lock", timeout=3600, isolation_level=None)) as lock:
        lock.execute("BEGIN EXCLUSIVE")
        yield


def _build(folder: Path, connection: sqlite3.Connection) -> None:
    for earlier in folder.parent.iterdir():
        shutil.rmtree(earlier, ignore_errors=True)
    draft = Path(mkdtemp(dir=folder.parent))
    try:
        store = Store(draft / "store")
        summary = _fill(store, connection)
        store.flush()
        store.optimize()
        del store
        (draft / "summary.json").write_text(json.dumps(summary | {"files": _sizes(draft / "store")}))
        shutil.copymode(folder.parent, draft)
        draft.rename(folder)
    finally:
        shutil.rmtree(draft, ignore_errors=True)


def _sizes(folder: Path) -> dict[str, int]:
    return {one.name: one.stat().st_size for one in folder.iterdir() if not one.name.startswith("LOG")}


def _fill(store: Store, connection: sqlite3.Connection) -> dict[str, Any]:
    prefixes = load_statements(store, connection)
    dataset = Dataset(store, prefixes, None)
    summary = {"prefixes": prefixes, "terms": dataset.terms}
    for iris in _ambiguous(dataset):
        dataset.copy(iris, _gathering(iris).value, _gathering(iris))
    return summary


def _ambiguous(dataset: Dataset) -> set[frozenset[str]]:
    """The IRIs of each name that has several, in one ontology or over all of them."""
    meanings: dict[tuple[str, str], set[str]] = {}
    for own in {*dataset.equivalents, *dataset.terms}:
        for namespace in (one for one in dataset.namespaces if own.startswith(one)):
            used = dataset.terms.keys() & {own, *dataset.equivalents.get(own, ())}
            for scope in (namespace, ""):
                meanings.setdefault((scope, own.removeprefix(namespace)), set()).update(used)
    return {frozenset(iris) for iris in meanings.values() if len(iris) > 1}


def _gathering(iris: Iterable[str]) -> NamedNode:
    return OB["any-" + blake2b(" ".join(sorted(iris)).encode(), digest_size=8).hexdigest()]


def _chunks(texts: Iterable[str]) -> Iterator[bytes]:
    chunk = bytearray()
    for text in texts:
        chunk += text.encode()
        if len(chunk) > _CHUNK:
            yield bytes(chunk)
            chunk.clear()
    yield bytes(chunk)
