"""SPARQL."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from ontobase import pasted
from ontobase.errors import UsageError
from ontobase.store.sparql import querier

if TYPE_CHECKING:
    from ontobase.api.ontologies import OntologyLike
    from ontobase.store.sparql.results import QueryResult


def query(
    data: str | Path | Sequence[str | Path], sparql: str | Path, *, ontology: OntologyLike | None = None
) -> QueryResult:
    """Answer a SPARQL 1.1 query, given as its text or as a `.rq` file, over a knowledge base or RDF files. It
    makes no network call.

    `:price` means the ontology's `price`, whichever IRI it has. Files that ontobase wrote need no `ontology` for that.
    """
    text = _query_text(sparql)
    if ontology is None:
        return querier(data)(text)
    from ontobase.api.ontologies import load_ontology

    return querier(data, load_ontology(ontology))(text)


def _query_text(sparql: str | Path) -> str:
    return pasted.with_plain_spaces(pasted.without_fence(_written(sparql)))


def _written(sparql: str | Path) -> str:
    if isinstance(sparql, str) and ("{" in sparql or not sparql.lower().endswith((".rq", ".sparql"))):
        return sparql
    from w3lib.encoding import html_to_unicode

    try:
        return html_to_unicode(None, Path(sparql).read_bytes())[1]
    except OSError as error:
        raise UsageError(f"cannot read the query {sparql}: {error.strerror}") from error
