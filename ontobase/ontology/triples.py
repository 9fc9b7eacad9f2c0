"""RDF statements as plain Python values, indexed by subject."""

from collections.abc import Iterable
from typing import NamedTuple

RDF = "http://www.w3.org/1999/02/22-rdf-syntax-ns#"
RDFS = "http://www.w3.org/2000/01/rdf-schema#"
OWL = "http://www.w3.org/2002/07/owl#"
XSD = "http://www.w3.org/2001/XMLSchema#"
SKOS = "http://www.w3.org/2004/02/skos/core#"
DCTERMS = "http://purl.org/dc/terms/"
BUILT_IN = (RDF, RDFS, OWL, XSD)
TYPE = RDF + "type"


class Text(NamedTuple):
    """A literal."""

    value: str
    datatype: str = XSD + "string"
    language: str = ""


Node = str | Text
"""An IRI, a blank node's label (which starts with `_:`), or a literal."""


def is_iri(node: Node) -> bool:
    return isinstance(node, str) and not node.startswith("_:")


def local_name(iri: str) -> str:
    """What follows the last `#`, `/` or `:`."""
    trimmed = iri.rstrip("#/")
    return trimmed[max(map(trimmed.rfind, "#/:")) + 1 :]


class Triples:
    """A graph that keeps the order in which things were said."""

    def __init__(self) -> None:
        self.subjects: dict[str, dict[str, list[Node]]] = {}
        self.prefixes: dict[str, str] = {}
        self._blanks = 0

    def add(self, subject: str, predicate: str, *values: Node) -> None:
        if values:
            self.subjects.setdefault(subject, {}).setdefault(predicate, []).extend(values)

    def blank(self, said: dict[str, Node] | None = None) -> str:
        """A new blank node, and what is said of it."""
        self._blanks += 1
        node = f"_:b{self._blanks}"
        for predicate, value in (said or {}).items():
            self.add(node, predicate, value)
        return node

    def new_list(self, items: Iterable[Node]) -> str:
        rest = RDF + "nil"
        for item in reversed(list(items)):
            rest = self.blank({RDF + "first": item, RDF + "rest": rest})
        return rest

    def values(self, subject: Node, *predicates: str) -> list[Node]:
        said = self.subjects.get(subject, {}) if isinstance(subject, str) else {}
        return [value for predicate in predicates if predicate in said for value in said[predicate]]

    def iris(self, subject: Node, *predicates: str) -> list[str]:
        return [value for value in self.values(subject, *predicates) if isinstance(value, str) and is_iri(value)]

    def texts(self, subject: Node, *predicates: str) -> list[Text]:
        return [value for value in self.values(subject, *predicates) if isinstance(value, Text)]

    def members(self, subject: Node, *predicates: str) -> list[Node]:
        """The items of the RDF lists that the predicates point to."""
        return [item for head in self.values(subject, *predicates) for item in self.items(head)]

    def items(self, head: Node) -> list[Node]:
        """The items of an RDF list. One that runs in a circle is read once."""
        cells: dict[Node, list[Node]] = {}
        while head not in cells and (first := self.values(head, RDF + "first")):
            cells[head] = first
            head = next(iter(self.values(head, RDF + "rest")), head)
        return [first[0] for first in cells.values()]
