"""Plain questions."""

from __future__ import annotations

import os
import re
from collections.abc import Callable, Sequence
from pathlib import Path

from ontobase.api.bundled import bundled_ontologies
from ontobase.api.knowledge import open_db
from ontobase.api.ontologies import OntologyLike, load_ontology
from ontobase.errors import UsageError
from ontobase.ontology.model import Ontology, namespace_of
from ontobase.output.vocabulary import OWL
from ontobase.questions.answer import Answer
from ontobase.questions.translation import translate
from ontobase.store.sparql import querier
from ontobase.store.sparql.loading import as_database
from ontobase.store.sparql.results import QueryResult

_CLASSES = f"SELECT DISTINCT ?class {{ {{ ?class {OWL['equivalentClass']} ?other }} UNION {{ ?thing a ?class }} }}"


def ask(data: str | Path | Sequence[str | Path], question: str, *, ontology: OntologyLike | None = None) -> Answer:
    """Answer a plain question from a knowledge base or RDF files.

    Without `ontology`, it is read by whichever of the data's own understands most of it. Raises `QuestionError`
    where an answer would be a guess.
    """
    paths = [data] if isinstance(data, str | os.PathLike) else list(data)
    run = querier(paths)
    translation = translate(_ontologies(paths, ontology, run), question, run)
    return Answer(translation, run(translation.query.sparql))


def _ontologies(
    paths: list[str | Path], chosen: OntologyLike | None, run: Callable[[str], QueryResult]
) -> list[Ontology]:
    databases = [path for path in paths if as_database(path)]
    stored = {name: one for path in databases for name, one in open_db(path).ontologies.items()}
    if chosen is not None:
        return [stored[chosen] if isinstance(chosen, str) and chosen in stored else load_ontology(chosen)]
    files = [path for path in paths if path not in databases]
    names = [name for name in _ontology_names(run) if name not in stored] if files else []
    if not (stored or names) and not files:
        raise UsageError("the knowledge base is empty; fill it with `extract --db`")
    if not (stored or names) or not set(names) <= set(bundled_ontologies()):
        raise UsageError("an RDF file does not hold the ontology that reads a question; give it with --ontology")
    return [*stored.values(), *map(load_ontology, names)]


def _ontology_names(run: Callable[[str], QueryResult]) -> list[str]:
    """Of those that the data was extracted with."""
    found = (re.match(namespace_of("([^#]+)"), str(row["class"])) for row in run(_CLASSES))
    return sorted({match[1] for match in found if match})
