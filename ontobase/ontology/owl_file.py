"""An OWL or RDFS file as one of an ontology's files."""

from pathlib import Path

from ontobase.errors import Mistake, OntologyError
from ontobase.ontology.model import MAIN
from ontobase.ontology.owl_annotations import Annotations
from ontobase.ontology.owl_graph import owl_graph
from ontobase.ontology.owl_imports import CATALOG, read_with_imports
from ontobase.ontology.yaml_file import DataFile


def open_owl(path: Path, mistakes: list[Mistake]) -> DataFile:
    """What the file says, in the ontology language."""
    try:
        closure = read_with_imports(path)
    except OntologyError as error:
        mistakes += error.mistakes
        return DataFile(path, mistakes, {MAIN: None})
    definition = Annotations(path, mistakes, closure.triples, owl_graph(closure)).definition()
    file = DataFile(path, mistakes, definition)
    remedy = f"Nothing is fetched; save it beside this file, or name its copy in {CATALOG}."
    file.warnings += [f"{path}: the import {iri} is missing. {remedy}" for iri in closure.missing]
    if not any(spec.get(key) for spec in definition.values() for key in ("classes", "lexicons", "frames", "weights")):
        file.report(
            (),
            "it declares no class with properties",
            " ".join(file.warnings) or "Give a file of OWL or RDFS, not of records.",
        )
    return file
