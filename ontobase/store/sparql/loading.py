"""RDF files into a store in memory."""

import codecs
import os
from io import BufferedReader
from pathlib import Path
from xml.parsers import expat

from pyoxigraph import RdfFormat, Store, parse

from ontobase.errors import Cause, SourceError
from ontobase.formats import EXTENSIONS, RDF_FORMATS
from ontobase.output.rdf import SYNTAXES
from ontobase.store.database import Database, is_knowledge_base

_SYNTAXES = {extension: SYNTAXES[format] for format in RDF_FORMATS for extension in EXTENSIONS[format]} | {
    ".n3": RdfFormat.N3,
    ".rdf": RdfFormat.RDF_XML,
    ".owl": RdfFormat.RDF_XML,
    ".xml": RdfFormat.RDF_XML,
}


def as_database(path: str | Path) -> Database | None:
    """A knowledge base may have any name."""
    return Database(path) if os.path.isfile(path) and is_knowledge_base(path) else None


def load_file(store: Store, path: str | Path) -> dict[str, str]:
    """Add a file's statements to the store, and return the prefixes at its top."""
    name = str(path)
    try:
        with open(path, "rb") as file:
            return _load(store, file, _syntax(name), name)
    except FileNotFoundError:
        raise SourceError(Cause.MISSING, "there is no such file", name) from None
    except OSError as error:
        raise SourceError(Cause.UNREADABLE, f"cannot be read: {error.strerror or error}", name) from None
    except SyntaxError as error:
        raise SourceError(Cause.DAMAGED, _damage(error, _syntax(name)), name) from None


def _syntax(name: str) -> RdfFormat:
    extension = Path(name).suffix.lower()
    if extension not in _SYNTAXES:
        raise SourceError(
            Cause.UNSUPPORTED, f"a query needs a knowledge base or an RDF file, named {', '.join(_SYNTAXES)}", name
        )
    return _SYNTAXES[extension]


def _load(store: Store, file: BufferedReader, syntax: RdfFormat, name: str) -> dict[str, str]:
    if not file.peek():
        raise SourceError(Cause.EMPTY, "the file is empty", name)
    start = len(codecs.BOM_UTF8) if file.peek().startswith(codecs.BOM_UTF8) else 0
    base = Path(name).absolute().as_uri()
    if syntax == RdfFormat.RDF_XML:
        _check_xml(file, name)
    file.seek(start)
    store.load(file, syntax, base_iri=base)
    # The store does not tell which prefixes it met, and filling it from the parser would hold the GIL.
    file.seek(start)
    parser = parse(file, syntax, base_iri=base)
    next(parser, None)
    return parser.prefixes


def _check_xml(file: BufferedReader, name: str) -> None:
    """Oxigraph gives no line for malformed XML, and expands entities without limit, even those that are not used."""

    def refuse_multiplying(entity: str, _is_parameter: bool, value: str | None, *_: object) -> None:
        if value and value.count("&") > 1:
            raise SourceError(Cause.TOO_LARGE, f"the XML entity {entity} is made of several others", name)

    parser = expat.ParserCreate()
    parser.EntityDeclHandler = refuse_multiplying
    try:
        parser.ParseFile(file)
    except (expat.ExpatError, LookupError, ValueError) as error:
        raise SourceError(Cause.DAMAGED, f"not valid RDF/XML: {error}", name) from None


def _damage(error: SyntaxError, syntax: RdfFormat) -> str:
    if error.lineno is None:
        return f"not valid {syntax.name}: {error.msg}"
    # Oxigraph's message starts with the position, in words of its own.
    return f"not valid {syntax.name} at line {error.lineno}: {error.msg.partition(': ')[2] or error.msg}"
