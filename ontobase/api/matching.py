"""Match the schema of a source to that of a target."""

import os
from dataclasses import replace
from pathlib import Path

from ontobase import readers
from ontobase.api.matches import Matches
from ontobase.api.sources import SourceLike, as_source
from ontobase.document.sheet import Sheet
from ontobase.errors import Cause, SourceError, UsageError, did_you_mean
from ontobase.matching import schema
from ontobase.matching.matcher import match_schemas
from ontobase.matching.wordnet import WordNet
from ontobase.ontology.model import Ontology
from ontobase.ontology.suffixes import is_owl_file
from ontobase.readers.data import Dialect

SchemaLike = SourceLike | Ontology


def match(
    source: SchemaLike,
    target: SchemaLike,
    *,
    cls: str | None = None,
    wordnet: str | Path | None = None,
    delimiter: str | None = None,
    header: int | None = None,
) -> Matches:
    """The matches between two tables, data files or ontologies, in the order of the source.

    `cls` picks the target's class or sheet. WordNet is used only if `wordnet` names the folder of its database.
    `delimiter` and `header` overrule what the source's file shows.
    """
    words = WordNet(Path(wordnet)) if wordnet else None
    if _is_ontology(source) and _is_ontology(target) and cls is None and (_is_owl(source) or _is_owl(target)):
        return Matches(match_schemas(_graph(source), _graph(target), words))
    sources, wanted = _schemas(source, None, Dialect(delimiter, header)), _schemas(target, cls, Dialect())[0]
    found = [(one.name, match) for one in sources for match in match_schemas(one, wanted, words)]
    return Matches(replace(match, sheet=name) if sources[1:] else match for name, match in found)


def _path(given: SchemaLike) -> Path | None:
    return Path(given) if isinstance(given, str | os.PathLike) else None


def _is_owl(given: SchemaLike) -> bool:
    return (path := _path(given)) is not None and is_owl_file(path)


def _is_ontology(given: SchemaLike) -> bool:
    path = _path(given)
    if path is None:
        return isinstance(given, Ontology)
    is_bare_name = not path.suffix and not os.path.isfile(path) and len(path.parts) == 1 and str(path) != "-"
    return path.suffix.lower() in (".yaml", ".yml") or is_owl_file(path) or is_bare_name


def _ontology(given: SchemaLike) -> Ontology:
    from ontobase.api.ontologies import load_ontology

    named = given if isinstance(given, Ontology) else _path(given)
    assert named
    return load_ontology(named)


def _graph(given: SchemaLike) -> schema.Schema:
    from ontobase.matching import graphs
    from ontobase.ontology.owl_graph import read_owl

    path = _path(given)
    return graphs.of_owl(read_owl(path)) if path and is_owl_file(path) else graphs.of_ontology(_ontology(given))


def _schemas(given: SchemaLike, name: str | None, dialect: Dialect) -> list[schema.Schema]:
    if isinstance(given, Ontology) or _is_ontology(given):
        ontology = _ontology(given)
        return [schema.of_class(ontology, ontology.record_class(name))]
    source = as_source(given)
    try:
        sheets = [sheet for sheet in readers.read_sheets(source, dialect) if sheet.columns]
        if not sheets:
            raise SourceError(Cause.EMPTY, "it holds no table")
        return [schema.of_sheet(sheet) for sheet in _called(name, sheets, source.name)]
    except SourceError as failure:
        raise SourceError(failure.cause, failure.detail, source.name) from None


def _called(name: str | None, sheets: list[Sheet], file: str) -> list[Sheet]:
    chosen = [sheet for sheet in sheets if name in (None, sheet.name)]
    if not chosen:
        raise UsageError(f"{file} has no sheet {name!r}. {did_you_mean(str(name), [one.name for one in sheets])}")
    return chosen
