"""An OWL or RDFS file as triples, in whichever syntax it was saved. Nothing is fetched."""

import re
from pathlib import Path
from urllib.parse import quote

from lxml import etree
from pyoxigraph import BlankNode, Literal, NamedNode, RdfFormat, parse
from w3lib.encoding import html_to_unicode

from ontobase.errors import Mistake, OntologyError
from ontobase.ontology.owl_xml import add_owl_xml
from ontobase.ontology.triples import OWL, Node, Text, Triples

MAX_BYTES = 200_000_000

_SAVE_AS = "In Protégé, choose File > Save as, and RDF/XML, Turtle or OWL/XML."
_XML_START = re.compile(r"\s*<(?:[?!]|[\w:.-]+\s)")
_JSON_START = re.compile(r"\s*(?:\[\s*)?\{")
_OTHER_SYNTAXES = {
    "OWL's functional syntax": re.compile(r"(?:\s|#.*+)*+(?:Prefix|Ontology)\s*\("),
    "Manchester syntax": re.compile(r"(?:\s|#.*+)*+(?:Prefix|Ontology):\s"),
    "the OBO format": re.compile(r"\s*format-version:"),
}


def read_triples(path: Path, into: Triples) -> None:
    """Add a file's statements. Its content shows its syntax, since Protégé calls them all .owl."""
    text = _text(path)
    # Not the file's own address, which would put a home folder into published IRIs.
    base = f"urn:ontobase:{quote(path.stem, errors='replace')}"
    for syntax, start in _OTHER_SYNTAXES.items():
        if start.match(text):
            raise _refusal(path, f"is written in {syntax}, which is not read", _SAVE_AS)
    if not _XML_START.match(text):
        _add_rdf(path, text.encode(), RdfFormat.JSON_LD if _JSON_START.match(text) else RdfFormat.TURTLE, base, into)
    elif (root := parse_xml(path, text)).tag == f"{{{OWL}}}Ontology" and not _is_rdf_node(root):
        add_owl_xml(root, base, into)
    else:
        _add_rdf(path, etree.tostring(root, encoding="utf-8"), RdfFormat.RDF_XML, base, into)


def parse_xml(path: Path, text: str | None = None) -> etree._Element:
    """Oxigraph reads only UTF-8, gives no line for bad XML and expands entities without limit, so lxml goes first."""
    parser = etree.XMLParser(encoding="utf-8", resolve_entities="internal", remove_comments=True, remove_pis=True)
    try:
        return etree.fromstring((text or _text(path)).lstrip().encode(), parser)
    except etree.XMLSyntaxError as error:
        raise _refusal(path, f"not valid XML: {error.msg}", "Mend it, or save it again.", error.lineno) from None


def _is_rdf_node(root: etree._Element) -> bool:
    return any(str(name).endswith("}about") for name in root.attrib)


def _text(path: Path) -> str:
    try:
        if path.stat().st_size > MAX_BYTES:
            raise _refusal(path, f"is larger than {MAX_BYTES // 1_000_000} MB", "Save the part that you need.")
        text = html_to_unicode(None, path.read_bytes())[1]
    except OSError as error:
        raise _refusal(path, f"cannot be read: {error.strerror}", "Check the file's name and permissions.") from None
    if not text.strip():
        raise _refusal(path, "is empty", _SAVE_AS)
    return text


def _add_rdf(path: Path, content: bytes, syntax: RdfFormat, base: str, into: Triples) -> None:
    blanks: dict[str, str] = {}

    def node(term: object) -> Node:
        if isinstance(term, NamedNode):
            return term.value
        if isinstance(term, Literal):
            return Text(term.value, term.datatype.value, term.language or "")
        label = term.value if isinstance(term, BlankNode) else str(term)
        return blanks.get(label) or blanks.setdefault(label, into.blank())

    # Lenient, since editors write IRIs with spaces and other flaws. Oxigraph loads no remote JSON-LD context.
    parser = parse(content, syntax, base_iri=base, lenient=True)
    try:
        for quad in parser:
            into.add(str(node(quad.subject)), quad.predicate.value, node(quad.object))
    except SyntaxError as error:
        raise _syntax_error(path, syntax, error) from None
    into.prefixes = parser.prefixes | into.prefixes


def _syntax_error(path: Path, syntax: RdfFormat, error: SyntaxError) -> OntologyError:
    if "remote context" in error.msg:
        return _refusal(path, "its @context is in another file, and nothing is fetched", "Write the context in place.")
    # Oxigraph's message starts with the position, in words of its own.
    detail = (error.lineno and error.msg.partition(": ")[2]) or error.msg
    return _refusal(path, f"not valid {syntax.name}: {detail}", "Mend it, or save it again.", error.lineno)


def _refusal(path: Path, problem: str, remedy: str, line: int | None = None) -> OntologyError:
    return OntologyError([Mistake(str(path), line or 1, problem, remedy)])
