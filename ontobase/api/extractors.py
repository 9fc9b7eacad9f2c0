"""The options that change which records a source gives, which are the same in every function that has them."""

from collections import abc
from dataclasses import replace
from typing import Any

from ontobase.api.mappings import MappingLike, mapping_for
from ontobase.api.ontologies import OntologyLike, load_ontology
from ontobase.api.sources import TableOptions, dialect_of
from ontobase.matching.mapping import Mapping
from ontobase.ontology.model import RecordMode
from ontobase.pipeline.extractor import Extractor, Options


class RecordOptions(TableOptions, total=False):
    locale: str | None
    """How to read 03/04/2021 and 1,234 where the document does not show it."""
    records: RecordMode | None
    """Whether a document holds one record or many, in place of the ontology's `records`."""
    cls: str | None
    """The class to extract, in place of the first."""


class MappingOptions(RecordOptions, total=False):
    mapping: MappingLike | None
    """A mapping or its file, to use in place of what the sources would teach."""


class ExtractorOptions(MappingOptions, total=False):
    min_confidence: float
    """Leave out the values whose confidence is lower, and the records that then have none."""
    consensus: bool
    """False reads each page by itself, whatever other pages of its site are among the sources."""


def extractor_options(options: abc.Mapping[str, Any]) -> Options:
    return Options(
        options.get("cls"),
        options.get("locale"),
        options.get("records"),
        any(options.get(name) for name in ("evidence", "quality", "db")),
        dialect=dialect_of(options),
        min_confidence=options.get("min_confidence") or 0,
        manifest=options.get("manifest"),
    )


def extractor_for(ontology: OntologyLike, options: abc.Mapping[str, Any]) -> Extractor:
    loaded = load_ontology(ontology)
    mapping = mapping_for(loaded, options.get("cls"), options.get("mapping"))
    mapping = mapping or (None if options.get("consensus", True) else Mapping())
    return Extractor(loaded, replace(extractor_options(options), mapping=mapping))
