"""Which ontology applies to a document."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Unpack

from ontobase.api.batches import OnFailure, reported, warn_of
from ontobase.api.bundled import bundled_ontologies
from ontobase.api.ontologies import OntologyLike, load_ontology
from ontobase.api.options import check_options
from ontobase.api.sources import SourceLike, SourceOptions, Sources, open_batch
from ontobase.ontology.load import find_ontology
from ontobase.ontology.model import Ontology
from ontobase.pipeline.classifier import verdicts, winner
from ontobase.pipeline.extractor import Extractor, Options
from ontobase.pipeline.report import Report
from ontobase.pipeline.workers import Running
from ontobase.sources import Source


@dataclass(frozen=True)
class Classification:
    source: str
    ontology: str | None
    """The name of the one that applies best, if any does."""
    score: float
    """That of the best, from 0 to 1. Above a half it applies."""


class ClassificationStream(Iterator[Classification]):
    """Classifications that are made as they are asked for, once. `report` is complete after the last."""

    def __init__(self, job: "_Classifying", sources: Sources, running: Running, on_failure: OnFailure) -> None:
        self.report = Report()
        self._found: Iterator[Classification] = reported(job, sources, running, self.report, on_failure)

    def __next__(self) -> Classification:
        return next(self._found)


@dataclass(frozen=True)
class _Classifying:
    extractors: list[Extractor]

    def __call__(self, source: Source) -> list[Classification]:
        found = verdicts(self.extractors, source)
        return [Classification(source.name, winner(found), round(max(one.applicability for one in found), 2))]


def classify(
    *sources: SourceLike | Iterable[SourceLike],
    ontologies: Sequence[OntologyLike] = (),
    on_failure: OnFailure = warn_of,
    **options: Unpack[SourceOptions],
) -> ClassificationStream:
    """For each source, the best of the given ontologies, or else of the bundled ones. It needs no training."""
    check_options(options, SourceOptions)
    job = _Classifying([Extractor(one, Options()) for one in load_choices(ontologies)])
    return ClassificationStream(job, *open_batch(sources, options), on_failure)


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
