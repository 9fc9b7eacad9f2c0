"""Which files hold OWL or RDFS. Telling that must not cost the import of their parsers."""

import re
from pathlib import Path

OWL_SUFFIXES = (".owl", ".owx", ".ttl", ".rdf", ".rdfs", ".nt", ".n3", ".jsonld", ".omn", ".ofn", ".obo")

_OWL_NAMESPACE = re.compile(rb"http://www\.w3\.org/(?:2002/07/owl|2000/01/rdf-schema)#")


def is_owl_file(path: Path) -> bool:
    """By its name or, where that says only XML or JSON, by the namespaces at its start."""
    if path.suffix.lower() not in (".xml", ".json"):
        return path.suffix.lower() in OWL_SUFFIXES
    try:
        with path.open("rb") as file:
            return _OWL_NAMESPACE.search(file.read(8192).replace(b"\0", b"")) is not None
    except OSError:
        return False
