"""SPARQL over a knowledge base or RDF files. Oxigraph is imported only once data is opened."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from ontobase.ontology.model import Ontology
    from ontobase.store.sparql.results import QueryResult


def querier(data: str | Path | Sequence[str | Path], ontology: Ontology | None = None) -> Callable[[str], QueryResult]:
    """A function that answers queries on data that is loaded once, without any network call.

    A file that cannot be read raises `SourceError`, and a query that cannot be run `QueryError`.
    """
    from ontobase.store.sparql.evaluation import answer, open_dataset
    from ontobase.store.sparql.waiting import interruptibly

    dataset = interruptibly(lambda: open_dataset([data] if isinstance(data, str | Path) else data, ontology))
    return lambda sparql: interruptibly(lambda: answer(dataset, sparql))
