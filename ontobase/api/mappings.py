"""Saved mappings."""

import os
from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING, Any

from ontobase import readers
from ontobase.api.ontologies import OntologyLike, load_ontology
from ontobase.matching.mapping import Mapping
from ontobase.matching.table_mapping import TableMapping
from ontobase.ontology.model import Ontology
from ontobase.ontology.tabular import TableOntology
from ontobase.pipeline.extractor import Extractor
from ontobase.pipeline.reading import parts_of
from ontobase.recognize.targets import lay_out
from ontobase.sources import Source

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


class TableLearning:
    """The job of finding the mappings that `extract` would find for a data file."""

    def __init__(self, extractor: Extractor, wordnet: str | Path | None = None) -> None:
        from ontobase.matching.wordnet import WordNet
        from ontobase.pipeline.planning import Planner

        self._extractor, self._wordnet = extractor, wordnet
        self._planner = Planner(extractor, WordNet(Path(wordnet)) if wordnet else None)

    def __reduce__(self) -> tuple[Any, ...]:
        return TableLearning, (self._extractor, self._wordnet)

    def __call__(self, source: Source) -> list[TableMapping]:
        from ontobase.records.entries import registers_of

        dialect, planner = self._extractor.options.dialect, self._planner
        format = readers.data_format(source, dialect)
        sheets = readers.data.read_as(format, source, dialect) if format else []
        # A PDF or a scan has no registers, and would take long to read.
        is_transcript = (paged := readers.page_format(source)) and paged.name in ("alto", "page_xml")
        parts = parts_of(source) if is_transcript else ()
        registers = [planner.register_table(one.sheet) for part in parts for one in registers_of(part)]
        return [*planner.tables(sheets)[0].values(), *(one for one in registers if one.matches)]


def distinct_tables(found: Iterable[TableMapping]) -> tuple[TableMapping, ...]:
    """Each kind of table once, or none if none holds records."""
    tables: dict[object, TableMapping] = {}
    for table in found:
        tables.setdefault((table.sheet, frozenset(table.known)), table)
    return tuple(tables.values()) if any(table.read != "no" for table in tables.values()) else ()
