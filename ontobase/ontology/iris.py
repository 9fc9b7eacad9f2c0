"""The IRIs that an ontology may give to its classes, properties and lexicon entries."""

import re
from collections.abc import Mapping
from urllib.parse import quote

from ontobase.ontology.names import NAME, as_name, unused

COMMON_PREFIXES = {
    "dcterms": "http://purl.org/dc/terms/",
    "foaf": "http://xmlns.com/foaf/0.1/",
    "rdfs": "http://www.w3.org/2000/01/rdf-schema#",
    "schema": "https://schema.org/",
    "skos": "http://www.w3.org/2004/02/skos/core#",
}

_IRI = re.compile(r"(?:[A-Za-z][A-Za-z0-9+.-]*://|(?:urn|tag|mailto|doi|info|file):)\S+")
_PLAIN = re.compile(r"https?://[\w.-]+(?:/[\w./-]*)?(?:#[\w-]*)?", re.ASCII)
_FLAW = re.compile(r"[\s<>\"{}|\\^`\x00-\x1f\x7f-\x9f]|%(?![0-9A-Fa-f]{2})")
_SCHEMES = ("http", "https", "urn", "tag", "mailto", "doi", "info", "file")


def is_valid_iri(text: str) -> bool:
    """Whether RDF can be written with it, and it is not a name whose prefix was never declared."""
    if _PLAIN.fullmatch(text):
        return True  # which spares most starts the import below
    from pyoxigraph import NamedNode

    try:
        return bool(_IRI.fullmatch(NamedNode(text).value))
    except ValueError:
        return False


class Abbreviator:
    """Writes another file's IRIs with its prefixes. `used` has those that were needed."""

    def __init__(self, prefixes: Mapping[str, str], default_name: str) -> None:
        named = {name: iri for name, iri in prefixes.items() if NAME.fullmatch(name) and name not in _SCHEMES}
        if "" in prefixes and prefixes[""] not in named.values():
            named[unused(as_name(default_name, "own"), {*named, *COMMON_PREFIXES, *_SCHEMES})] = prefixes[""]
        ordered = sorted((COMMON_PREFIXES | named).items(), reverse=True)
        self._prefixes = {iri: name for name, iri in ordered if is_valid_iri(iri)}
        self.used: dict[str, str] = {}

    def key(self, iri: str) -> dict[str, str]:
        """The `iri` key, with spaces and the like escaped. There is none for an IRI that is past mending."""
        start, mark, fragment = _FLAW.sub(lambda flaw: quote(flaw[0], safe=""), iri).partition("#")
        iri = start + mark + re.sub(r"[#\[\]]", lambda flaw: quote(flaw[0]), fragment)
        if not is_valid_iri(iri):
            return {}
        cut = max(map(iri.rfind, "#/")) + 1
        if prefix := self._prefixes.get(iri[:cut]):
            self.used[prefix] = iri[:cut]
            return {"iri": f"{prefix}:{iri[cut:]}"}
        return {"iri": iri}
