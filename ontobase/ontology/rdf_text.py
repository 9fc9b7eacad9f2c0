"""Triples as the text of a file."""

from pyoxigraph import BlankNode, Literal, NamedNode, RdfFormat, Triple, serialize

from ontobase.formats import ONTOLOGY_FORMATS, check_format
from ontobase.ontology.triples import Node, Text, Triples, is_iri

_SYNTAXES = {"rdfxml": RdfFormat.RDF_XML, "ntriples": RdfFormat.N_TRIPLES, "jsonld": RdfFormat.JSON_LD}


def rdf_text(triples: Triples, format: str) -> str:
    check_format(format, ONTOLOGY_FORMATS)
    statements = [
        Triple(_resource(subject), NamedNode(predicate), _term(value))
        for subject, said in triples.subjects.items()
        for predicate, values in said.items()
        for value in dict.fromkeys(values)
    ]
    if format == "turtle":
        return _turtle(statements, triples.prefixes)
    prefixes = {name: iri for name, iri in triples.prefixes.items() if name.isascii() and name[:3].lower() != "xml"}
    return (serialize(statements, format=_SYNTAXES[format], prefixes=prefixes) or b"").decode().rstrip() + "\n"


def _resource(node: str) -> NamedNode | BlankNode:
    return NamedNode(node) if is_iri(node) else BlankNode(node.removeprefix("_:"))


def _term(node: Node) -> NamedNode | BlankNode | Literal:
    return Literal(node.value, datatype=NamedNode(node.datatype)) if isinstance(node, Text) else _resource(node)


def _turtle(statements: list[Triple], prefixes: dict[str, str]) -> str:
    """rdflib nests blank nodes and lists, without which restrictions and shapes cannot be read by eye."""
    import rdflib

    def term(node: object) -> rdflib.term.Identifier:
        if isinstance(node, Literal):
            datatype = None if node.datatype.value == str(rdflib.XSD.string) else node.datatype.value
            return rdflib.Literal(node.value, datatype=datatype)
        # It sorts by label, so these must not be its own random ones.
        return rdflib.BNode(node.value.zfill(12)) if isinstance(node, BlankNode) else rdflib.URIRef(str(node)[1:-1])

    graph = rdflib.Graph(bind_namespaces="none")
    for name, iri in prefixes.items():
        graph.bind(name, iri)
    for statement in statements:
        graph.add((term(statement.subject), term(statement.predicate), term(statement.object)))
    return graph.serialize(format="turtle").rstrip() + "\n"
