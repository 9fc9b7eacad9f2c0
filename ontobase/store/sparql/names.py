"""What the names in a query mean in its data, and which of them the data lacks."""

from difflib import get_close_matches

from pyoxigraph import DefaultGraph, NamedNode

from ontobase.output.vocabulary import XSD
from ontobase.store.sparql.dataset import Dataset
from ontobase.store.sparql.tokens import QueryText, Token, last_part


class Names:
    """The names of one well-formed query."""

    def __init__(self, query: QueryText, dataset: Dataset) -> None:
        self._query = query
        self._dataset = dataset
        self.prefixes = dataset.prefixes | query.prefixes

    def resolve(self) -> str:
        """The query with each of an ontology's names replaced by the IRI that the data has for it."""
        names = [token for token in self._query.body if token.kind == "name"]
        iris = {text: self._single_iri(token) for text, token in {token.text: token for token in names}.items()}
        changed = (token for token in names if iris[token.text] != self._literally(token))
        return self._query.replacing({token: f"<{iris[token.text]}>" for token in changed})

    def warnings(self) -> list[str]:
        sought = {token.text: token for token in self._query.sought()}
        return [warning for token in sought.values() if (warning := self._warning(token))]

    def _literally(self, token: Token) -> str:
        return token.iri(self.prefixes)

    def _meanings(self, token: Token) -> list[str]:
        """The IRIs that the data uses for a token or, if there are none, the one that it would use."""
        if token.kind == "iri":
            return [self._literally(token)]
        own = [self._literally(token)]
        if token.prefix == "" and "" not in self._query.prefixes:
            own += [namespace + token.local_name for namespace in self._dataset.namespaces]
        candidates = dict.fromkeys(iri for name in own for iri in (*self._dataset.equivalents.get(name, ()), name))
        return [iri for iri in candidates if iri in self._dataset.terms] or [next(iter(candidates))]

    def _single_iri(self, token: Token) -> str:
        """Two classes can give one name different IRIs, and a query has no way to say "either" in every position."""
        first, *others = self._meanings(token)
        return self._dataset.gather([first, *others], under=self._literally(token)) if others else first

    def _warning(self, token: Token) -> str | None:
        try:
            node = NamedNode(self._meanings(token)[0])
        except ValueError:
            return None  # Only Oxigraph knows what an IRI relative to the query's BASE stands for.
        dataset = self._dataset
        if node.value.startswith(XSD.iri) or dataset.mentions(node, DefaultGraph()):
            return None
        if not dataset.mentions(node) and not dataset.store.contains_named_graph(node):
            return f"the data has no {token.text}{self._suggestion(token)}"
        if any(other.keyword in ("GRAPH", "FROM") for other in self._query.body):
            return None
        return f"the data has {token.text} only in named graphs; match it inside GRAPH ?g {{ }}"

    def _suggestion(self, token: Token) -> str:
        spellings = {
            last_part(name).lower(): name for name in sorted(map(self._shortest, self._dataset.terms), reverse=True)
        }
        closest = get_close_matches(last_part(token.text).lower(), spellings, n=1)
        return f"; did you mean {spellings[closest[0]]}?" if closest else ""

    def _shortest(self, iri: str) -> str:
        """An IRI as a query would best write it: by the ontology's name, or else with a prefix."""
        for name in [*(own for own, others in self._dataset.equivalents.items() if iri in others), iri]:
            for prefix, namespace in sorted(self.prefixes.items()):
                if name.startswith(namespace):
                    return f"{prefix}:{name.removeprefix(namespace)}"
        return f"<{iri}>"
