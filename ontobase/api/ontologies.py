"""Load, check and look at ontologies."""

import os
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal

from ontobase import readers
from ontobase.errors import Mistake, OntologyError, OntologyWarning, SourceError, UsageError, warn_caller
from ontobase.ontology import load, schema
from ontobase.ontology.model import Ontology, Recognizer
from ontobase.ontology.suffixes import is_owl_file
from ontobase.recognize.clues import WEIGHTS, is_about_a_value
from ontobase.sources import Source, from_path

if TYPE_CHECKING:
    from ontobase.ontology.additions import Addition

OntologyLike = Ontology | str | Path
OntologyFormat = Literal["turtle", "rdfxml", "ntriples", "jsonld"]

_CLUES = {clue: is_about_a_value(clue) for clue in WEIGHTS}


def load_ontology(ontology: OntologyLike, *, recognizers: Mapping[str, Recognizer] | None = None) -> Ontology:
    """Load a YAML, OWL or RDFS file, or a bundled ontology by its name. Loading runs no code and fetches nothing.

    A data file stands for the ontology of its first table.
    `recognizers` are functions that the ontology can name as frames. Raises `OntologyError` with every mistake.
    """
    if isinstance(ontology, Ontology):
        return ontology
    if isinstance(ontology, str) and "\n" in ontology.strip():
        raise UsageError("an ontology is given by its file or its name; for YAML text there is parse_ontology")
    path = Path(ontology)
    if path.suffix.lower() in readers.data.BY_SUFFIX and os.path.isfile(path) and not is_owl_file(path):
        return ontology_of_table(from_path(str(path)))
    return _warned(load.load(ontology, _CLUES, recognizers))


def ontology_of_table(source: Source) -> Ontology:
    from ontobase.matching.table_ontology import table_ontology

    try:
        sheet = next((one for one in readers.read_sheets(source) if one.columns), None)
        if sheet is None or not sheet.head:
            raise UsageError(f"{source.name} cannot be the target: it has no header")
        return table_ontology(sheet, Path(source.name).stem)
    except SourceError as error:
        raise UsageError(f"{source.name} cannot be the target: {error.detail}") from None


def parse_ontology(
    text: str,
    *,
    recognizers: Mapping[str, Recognizer] | None = None,
    path: str | Path | None = None,
    may_read: Callable[[Path], bool] | None = None,
) -> Ontology:
    """Load an ontology from its YAML text, as if it stood in the file `path`, or else in the working folder.

    `may_read` is asked before a file that the text names is opened, unless that file is bundled.
    """
    return _warned(load.parse(text, _CLUES, recognizers, Path(path) if path else None, may_read))


def add_to_ontology(text: str, cls: str, name: str, key: "Addition", words: str) -> str:
    """An ontology's YAML text with `words` added to the list `key` of a class's property. All else stays as written."""
    from ontobase.ontology.additions import add

    return add(text, cls, name, key, words)


def _warned(ontology: Ontology) -> Ontology:
    for warning in ontology.warnings:
        warn_caller(warning, OntologyWarning)
    return ontology


def check(ontology: OntologyLike, *, profile: str | Path | None = None) -> list[Mistake]:
    """Every mistake in an ontology or, if it loads, every one of its examples that fails and those of a profile."""
    from ontobase.pipeline.examples import failed_examples

    mistakes: list[Mistake] = []
    with _collecting(mistakes):
        loaded = load_ontology(ontology)
        with _collecting(mistakes):
            mistakes += failed_examples(loaded)
        if profile:
            from ontobase.output.profiles.load import load as load_profile

            load_profile(profile, loaded, loaded.record_class())
    return mistakes


@contextmanager
def _collecting(mistakes: list[Mistake]) -> Iterator[None]:
    try:
        yield
    except OntologyError as error:
        mistakes += error.mistakes


def export_owl(ontology: OntologyLike, format: OntologyFormat = "turtle") -> str:
    """The ontology as OWL 2 DL. It needs no other file, and loads as an equal ontology."""
    from ontobase.ontology.owl_export import owl_triples
    from ontobase.ontology.rdf_text import rdf_text

    return rdf_text(owl_triples(load_ontology(ontology)), format)


def export_shacl(ontology: OntologyLike, format: OntologyFormat = "turtle") -> str:
    """SHACL shapes for the RDF of the ontology's records. A missing required value is only a warning."""
    from ontobase.ontology.rdf_text import rdf_text
    from ontobase.ontology.shacl import shacl_triples

    return rdf_text(shacl_triples(load_ontology(ontology)), format)


def ontology_schema() -> dict[str, Any]:
    """The JSON Schema of ontology files, for editors."""
    from ontobase.ontology.json_schema import json_schema

    return json_schema(schema.OntologySpec)
