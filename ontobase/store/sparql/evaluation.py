"""The steps from files and a query to its results."""

import re
from collections.abc import Sequence
from pathlib import Path

from pyoxigraph import QueryBoolean, QueryResultsFormat, QueryTriples, RdfFormat, Store

from ontobase.errors import QueryError
from ontobase.ontology.model import Ontology
from ontobase.store.sparql.answers import Answer, GraphAnswer, SolutionsAnswer
from ontobase.store.sparql.checking import check_query
from ontobase.store.sparql.dataset import Dataset
from ontobase.store.sparql.loading import as_database, load_file
from ontobase.store.sparql.names import Names
from ontobase.store.sparql.results import QueryResult
from ontobase.store.sparql.tokens import read_query

# Neither can match inside a literal, whose quotes and line breaks are escaped.
_BLANK_NODE_IN_JSON = re.compile(rb'(?<="type":"bnode","value":")[^"]+')
_BLANK_NODE_IN_NTRIPLES = re.compile(rb"(?<=^_:)\S+|(?<= _:)\w+(?= \.$)", re.MULTILINE)


def answer(dataset: Dataset, sparql: str) -> QueryResult:
    # Checked as typed, so that a mistake's position is the one that the user sees.
    check_query(sparql, dataset.prefixes)
    names = Names(read_query(sparql), dataset)
    warnings = names.warnings()
    return QueryResult(_run(dataset.planned(names.resolve()), dataset, names.prefixes), warnings, dataset.entry_name)


def open_dataset(paths: Sequence[str | Path], ontology: Ontology | None) -> Dataset:
    databases = {path: database for path in paths if (database := as_database(path))}
    if not databases:
        return Dataset(store := Store(), [load_file(store, path) for path in paths], ontology)
    from ontobase.store.entities import Entities
    from ontobase.store.outlines import outlines
    from ontobase.store.sparql.editions import current_edition
    from ontobase.store.sparql.index import Index
    from ontobase.store.sparql.indexing import load_statements
    from ontobase.store.view import View

    if len(paths) == 1:
        return Index(*current_edition(databases[paths[0]]), ontology)
    store, prefixes = Store(), []
    for path in paths:
        if path in databases:
            with databases[path].reading() as connection:
                prefixes += load_statements(store, Entities(View(connection)), outlines(connection))
        else:
            prefixes.append(load_file(store, path))
    return Dataset(store, prefixes, ontology)


def _run(sparql: str, dataset: Dataset, prefixes: dict[str, str]) -> Answer:
    # The guard against SERVICE must see the very text that runs.
    check_query(sparql, dataset.prefixes)
    try:
        results = dataset.store.query(sparql, prefixes=dataset.prefixes, **dataset.graphs)
        # Results are lazy and tied to this thread. Serialising them does all the work here, without the GIL.
        if isinstance(results, QueryTriples):
            triples = results.serialize(format=RdfFormat.N_TRIPLES)
            return GraphAnswer(_renumbered(triples, _BLANK_NODE_IN_NTRIPLES), prefixes)
        solutions = _renumbered(results.serialize(format=QueryResultsFormat.JSON), _BLANK_NODE_IN_JSON)
        return SolutionsAnswer(solutions, bool(results) if isinstance(results, QueryBoolean) else None)
    except (SyntaxError, RuntimeError, OSError) as error:
        raise QueryError(f"the query failed: {error}") from None


def _renumbered(document: bytes | None, blank_node: re.Pattern[bytes]) -> bytes:
    """Oxigraph names blank nodes at random, so each run would give other bytes."""
    numbers: dict[bytes, int] = {}
    return blank_node.sub(lambda match: b"b%d" % numbers.setdefault(match[0], len(numbers)), document or b"")
