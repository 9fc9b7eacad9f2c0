"""Which ontology applies to a document."""

import warnings
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass

from ontobase import readers
from ontobase.api.extraction import SourceLike, expanded
from ontobase.api.ontologies import OntologyLike, bundled_ontologies, load_ontology
from ontobase.errors import SourceError, SourceWarning
from ontobase.pipeline.extractor import Extractor, Options
from ontobase.sources import FolderWalk, Source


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
) -> Iterator[Classification]:
    """For each source, the best of the given ontologies, or else of the bundled ones. It needs no training."""
    given = [ontologies] if isinstance(ontologies, str) else ontologies or list(bundled_ontologies())
    extractors = [Extractor(load_ontology(one), Options()) for one in given]
    for source in expanded(sources, FolderWalk(readers.is_supported, (), ())):
        try:
            yield _best(extractors, source)
        except SourceError as failure:
            on_failure(SourceError(failure.cause, failure.detail, source.name))


def _best(extractors: list[Extractor], source: Source) -> Classification:
    outcomes = ((extractor.ontology.name, extractor.extract(source)) for extractor in extractors)
    name, best = max(outcomes, key=lambda named: named[1].applicability)
    return Classification(source.name, name if best.applies else None, round(best.applicability, 2))
