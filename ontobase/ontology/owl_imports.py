"""An OWL file with those of its imports that lie beside it."""

import os
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import unquote

from ontobase.ontology.rdf_file import parse_xml, read_triples
from ontobase.ontology.suffixes import OWL_SUFFIXES
from ontobase.ontology.triples import OWL, TYPE, Triples, local_name

CATALOG = "catalog-v001.xml"


@dataclass(frozen=True)
class Closure:
    """The statements of a file and its imports. `own` has the subjects that the file itself speaks of."""

    triples: Triples
    own: frozenset[str]
    missing: tuple[str, ...]


def read_with_imports(path: Path) -> Closure:
    triples = Triples()
    read_triples(path, triples)
    own, read = frozenset(triples.subjects), {path.resolve()}
    files: dict[str, Path | None] = {}
    while wanted := [iri for iri in _imports(triples) if iri not in files]:
        catalog = _catalog(path.parent)
        for iri in wanted:
            files[iri] = file = _local_copy(iri, path.parent, catalog)
            if file and file.resolve() not in read:
                read.add(file.resolve())
                read_triples(file, triples)
    loaded = {subject for subject in triples.subjects if OWL + "Ontology" in triples.values(subject, TYPE)}
    return Closure(triples, own, tuple(iri for iri, file in files.items() if not file and iri not in loaded))


def _imports(triples: Triples) -> list[str]:
    importers = [subject for subject, said in triples.subjects.items() if OWL + "imports" in said]
    return [iri for importer in importers for iri in triples.iris(importer, OWL + "imports")]


def _catalog(folder: Path) -> dict[str, str]:
    """Where Protégé found each imported ontology."""
    entries = parse_xml(folder / CATALOG).iter("{*}uri") if os.path.isfile(folder / CATALOG) else ()
    return {entry.get("name", ""): unquote(entry.get("uri", "")).removeprefix("file:") for entry in entries}


def _local_copy(iri: str, folder: Path, catalog: dict[str, str]) -> Path | None:
    """The file that the catalog names, or else the one that is named as the IRI ends."""
    name = Path(unquote(local_name(iri))).name
    names = [catalog.get(iri, ""), *(name + suffix for suffix in ("", *OWL_SUFFIXES))]
    files = [folder / name for name in names if name.lower().endswith((*OWL_SUFFIXES, ".xml"))]
    return next(filter(os.path.isfile, files), None)
