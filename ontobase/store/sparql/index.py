"""The SPARQL index of a knowledge base, as the data of a query."""

from collections.abc import Iterable
from contextlib import suppress
from functools import partial
from typing import Any

from pyoxigraph import DefaultGraph, NamedNode, QuerySolutions, Store

from ontobase.ontology.model import Ontology
from ontobase.store.sparql.dataset import Dataset
from ontobase.store.sparql.indexing import Summary, gathering
from ontobase.store.sparql.joins import Pattern, with_joins_ordered
from ontobase.store.sparql.tokens import read_query


class Index(Dataset):
    """It cannot be written to, so whatever a query might gather is ready in a graph of its own."""

    def __init__(self, store: Store, summary: Summary, ontology: Ontology | None) -> None:
        super().__init__(store, summary.prefixes, ontology)
        self.terms, self._summary = summary.terms, summary
        self._graphs: list[DefaultGraph | NamedNode] = [DefaultGraph()]

    def gather(self, iris: Iterable[str], under: str) -> str:
        self._graphs.append(graph := gathering(iris))
        return graph.value

    @property
    def graphs(self) -> dict[str, Any]:
        return {"default_graph": list(dict.fromkeys(self._graphs)), "named_graphs": []} if self._graphs[1:] else {}

    def planned(self, sparql: str) -> str:
        query = read_query(sparql)
        return with_joins_ordered(query, partial(self._count, self.prefixes | query.prefixes), self._summary.things)

    def _count(self, prefixes: dict[str, str], pattern: Pattern) -> int:
        """Counting takes as long as reading, so it is left for the values that are not known to be common."""
        is_class, is_open = pattern.verb.text == "a", pattern.object.kind == "variable"
        if is_class or is_open:
            return self.terms.get((pattern.object if is_class else pattern.verb).iri(prefixes), self._summary.things)
        with suppress(SyntaxError):  # An IRI that is relative to the query's BASE.
            value = self._only(f"SELECT ({pattern.written} AS ?value) {{}}", prefixes)
            known = self._summary.common.get(f"<{pattern.verb.iri(prefixes)}> {value}")
            return known or int(self._only(f"SELECT (COUNT(*) AS ?ontobase_n) {{ {pattern.text} }}", prefixes).value)
        return self._summary.things

    def _only(self, sparql: str, prefixes: dict[str, str]) -> Any:
        solutions = self.store.query(sparql, prefixes=prefixes)
        assert isinstance(solutions, QuerySolutions)
        return next(solutions)[0]
