"""Which ontology applies to a document."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import BinaryIO, Unpack

from ontobase.api.bundled import bundled_ontologies
from ontobase.api.extractors import extractor_options
from ontobase.api.ontologies import OntologyLike, load_ontology
from ontobase.api.options import check_options
from ontobase.api.sources import SourceLike, SourceOptions, TableOptions
from ontobase.api.streams import Stream
from ontobase.formats import ROW_FORMATS
from ontobase.ontology.load import find_ontology
from ontobase.ontology.model import Ontology
from ontobase.output.objects import write_objects
from ontobase.pipeline.classifier import verdicts, winner
from ontobase.pipeline.extractor import Extractor
from ontobase.sources import Source


@dataclass(frozen=True)
class Classification:
    source: str
    ontology: str | None
    """The name of the one that applies best, if any does."""
    score: float
    """That of the best, from 0 to 1. Above a half it applies."""


class ClassifyOptions(SourceOptions, TableOptions, total=False):
    locale: str | None


@dataclass(frozen=True)
class _Classifying:
    extractors: list[Extractor]

    def __call__(self, source: Source) -> list[Classification]:
        found = verdicts(self.extractors, source)
        return [Classification(source.name, winner(found), round(max(one.applicability for one in found), 2))]


def classify(
    *sources: SourceLike | Iterable[SourceLike],
    ontologies: OntologyLike | Sequence[OntologyLike] = (),
    **options: Unpack[ClassifyOptions],
) -> Stream[Classification]:
    """For each source, the best of the given ontologies, or else of the bundled ones. It needs no training."""
    check_options(options, ClassifyOptions)
    job = _Classifying([Extractor(one, extractor_options(options)) for one in load_choices(ontologies)])
    return Stream(job, sources, options, ROW_FORMATS, _write)


def _write(found: Iterable[Classification], stream: BinaryIO, format: str) -> None:
    rows = ((one.source, one.ontology, one.score) for one in found)
    write_objects(("_source", "ontology", "score"), rows, stream, format)


def load_choices(ontologies: OntologyLike | Sequence[OntologyLike]) -> list[Ontology]:
    """A folder stands for the ontologies in it."""
    if not ontologies:  # Those that catalogue apply to any document.
        bundled = map(load_ontology, bundled_ontologies())
        return [one for one in bundled if not any(own.frame.role for own in one.record_class().properties.values())]
    given = [ontologies] if isinstance(ontologies, str | Path | Ontology) else ontologies
    return [one for choice in given for one in _in_folder(choice) or [load_ontology(choice)]]


def _in_folder(choice: OntologyLike) -> list[Ontology]:
    if isinstance(choice, Ontology) or find_ontology(choice):
        return []
    loaded = (load_ontology(path) for path in sorted(Path(choice).glob("[!.]*.yaml")))
    return [one for one in loaded if one.classes]
