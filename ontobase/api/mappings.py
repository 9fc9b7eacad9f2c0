"""Saved mappings."""

import os
from pathlib import Path

from ontobase.matching.mapping import Mapping
from ontobase.ontology.model import Ontology
from ontobase.recognize.targets import lay_out

MappingLike = Mapping | str | os.PathLike[str]


def load_mapping(path: str | os.PathLike[str]) -> Mapping:
    """A mapping from its YAML file. `OntologyError` lists all that is wrong with it."""
    from ontobase.matching.mapping_file import read_mapping

    return read_mapping(Path(path))


def mapping_for(ontology: Ontology, cls: str | None, given: MappingLike | None) -> Mapping | None:
    """A mapping as it was given, or from a file that must name only properties of that class."""
    if given is None or isinstance(given, Mapping):
        return given
    from ontobase.matching.mapping_file import read_mapping

    return read_mapping(
        Path(given), [target.name for target in lay_out(ontology, ontology.record_class(cls)).targets()]
    )
