"""The knowledge base, and SPARQL over it or over RDF files. Oxigraph is imported only once a query is run."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from ontobase.store.formats import RESULT_FORMATS, result_format_for

if TYPE_CHECKING:
    from ontobase.ontology.model import Ontology
    from ontobase.store.results import QueryResult

__all__ = ["RESULT_FORMATS", "QueryResult", "querier", "query", "result_format_for"]


def query(data: str | Path | Sequence[str | Path], sparql: str, *, ontology: Ontology | None = None) -> QueryResult:
    """Answer a SPARQL 1.1 query over one or more RDF files, without any network call.

    `:price` means the ontology's `price`, whichever IRI it has. Files that ontobase wrote need no `ontology` for that.
    Raises `SourceError` for a file that cannot be read, and `QueryError` for a query that cannot be run.
    """
    return querier(data, ontology)(sparql)


def querier(data: str | Path | Sequence[str | Path], ontology: Ontology | None = None) -> Callable[[str], QueryResult]:
    """As `query`, for several queries on data that is loaded once."""
    from ontobase.store.evaluation import answer, open_dataset
    from ontobase.store.waiting import interruptibly

    dataset = interruptibly(lambda: open_dataset([data] if isinstance(data, str | Path) else data, ontology))
    return lambda sparql: interruptibly(lambda: answer(dataset, sparql))


def __getattr__(name: str) -> type[QueryResult]:
    if name != "QueryResult":
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    from ontobase.store.results import QueryResult

    return QueryResult
