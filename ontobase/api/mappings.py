"""Saved mappings."""

import os
from pathlib import Path
from typing import TYPE_CHECKING

from ontobase.api.ontologies import OntologyLike, load_ontology
from ontobase.matching.mapping import Mapping
from ontobase.ontology.model import Ontology
from ontobase.ontology.tabular import TableOntology
from ontobase.recognize.targets import lay_out

if TYPE_CHECKING:
    from ontobase.matching.table_mapping_file import Names

MappingLike = Mapping | str | os.PathLike[str]


def load_mapping(path: str | os.PathLike[str]) -> Mapping:
    """A mapping from its YAML file. `OntologyError` lists all that is wrong with it."""
    from ontobase.matching.mapping_file import read_mapping

    return read_mapping(Path(path))


def parse_mapping(text: str, ontology: OntologyLike | None = None, *, cls: str | None = None) -> Mapping:
    """A mapping from its YAML text. Given an ontology, it must name only the properties of that one's class."""
    from ontobase.matching.mapping_file import read_mapping

    return read_mapping(Path("mapping"), _names(load_ontology(ontology), cls) if ontology else None, text)


def mapping_targets(ontology: OntologyLike, *, cls: str | None = None) -> list[str]:
    """What a match can fill: the dotted names of a class's properties, or the headers of a target table."""
    loaded = load_ontology(ontology)
    return list(loaded.properties) if isinstance(loaded, TableOntology) else _properties(loaded, cls)


def mapping_for(ontology: Ontology, cls: str | None, given: MappingLike | None) -> Mapping | None:
    """A mapping as it was given, or from a file that must name only properties of that class."""
    if given is None or isinstance(given, Mapping):
        return given
    from ontobase.matching.mapping_file import read_mapping

    return read_mapping(Path(given), _names(ontology, cls))


def _properties(ontology: Ontology, cls: str | None) -> list[str]:
    return [target.name for target in lay_out(ontology, ontology.record_class(cls)).targets()]


def _names(ontology: Ontology, cls: str | None) -> "Names":
    from ontobase.matching.table_mapping_file import Names

    properties = dict.fromkeys([*mapping_targets(ontology, cls=cls), *_properties(ontology, cls)])
    return Names(list(properties), list(ontology.classes))
