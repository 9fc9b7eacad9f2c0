"""SPARQL."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from ontobase import store
from ontobase.errors import UsageError

if TYPE_CHECKING:
    from ontobase.api.ontologies import OntologyLike
    from ontobase.store.results import QueryResult


def query(
    data: str | Path | Sequence[str | Path], sparql: str | Path, *, ontology: OntologyLike | None = None
) -> QueryResult:
    """Answer a SPARQL 1.1 query, given as its text or as a `.rq` file, over a knowledge base or RDF files. It
    makes no network call.

    `:price` means the ontology's `price`, whichever IRI it has. Files that ontobase wrote need no `ontology` for that.
    """
    if ontology is None:
        return store.query(data, _query_text(sparql))
    from ontobase.api.ontologies import load_ontology

    return store.query(data, _query_text(sparql), ontology=load_ontology(ontology))


def _query_text(sparql: str | Path) -> str:
    if isinstance(sparql, str) and ("{" in sparql or not sparql.lower().endswith((".rq", ".sparql"))):
        return sparql
    from w3lib.encoding import html_to_unicode

    try:
        return html_to_unicode(None, Path(sparql).read_bytes())[1]
    except OSError as error:
        raise UsageError(f"cannot read the query {sparql}: {error.strerror}") from error
