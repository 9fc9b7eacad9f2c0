"""Which ontology applies to a document."""

import warnings
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Unpack

from ontobase.api.ontologies import OntologyLike, bundled_ontologies, load_ontology
from ontobase.api.sources import PageOptions, SourceLike, open_batch
from ontobase.errors import SourceError, SourceWarning
from ontobase.ontology.load import find_ontology
from ontobase.ontology.model import Ontology
from ontobase.pipeline.classifier import verdicts, winner
from ontobase.pipeline.extractor import Extractor, Options


@dataclass(frozen=True)
class Classification:
    source: str
    ontology: str | None
    """The name of the one that applies best, if any does."""
    score: float
    """That of the best, from 0 to 1. Above a half it applies."""


def _warn(failure: SourceError) -> None:
    warnings.warn(str(failure), SourceWarning, stacklevel=3)


def classify(
    *sources: SourceLike | Iterable[SourceLike],
    ontologies: Sequence[OntologyLike] = (),
    on_failure: Callable[[SourceError], None] = _warn,
    **paging: Unpack[PageOptions],
) -> Iterator[Classification]:
    """For each source, the best of the given ontologies, or else of the bundled ones. It needs no training."""
    extractors = [Extractor(one, Options()) for one in load_choices(ontologies)]
    for source in open_batch(sources, paging)[0]:
        try:
            found = verdicts(extractors, source)
        except SourceError as failure:
            on_failure(SourceError(failure.cause, failure.detail, source.name))
        else:
            yield Classification(source.name, winner(found), round(max(one.applicability for one in found), 2))


def load_choices(ontologies: Sequence[OntologyLike]) -> list[Ontology]:
    """A folder stands for the ontologies in it."""
    if not ontologies:  # Those that catalogue apply to any document.
        bundled = map(load_ontology, bundled_ontologies())
        return [one for one in bundled if not any(own.frame.role for own in one.record_class().properties.values())]
    given = [ontologies] if isinstance(ontologies, str | Path) else ontologies
    return [one for choice in given for one in _in_folder(choice) or [load_ontology(choice)]]


def _in_folder(choice: OntologyLike) -> list[Ontology]:
    if isinstance(choice, Ontology) or find_ontology(choice):
        return []
    loaded = (load_ontology(path) for path in sorted(Path(choice).glob("[!.]*.yaml")))
    return [one for one in loaded if one.classes]
