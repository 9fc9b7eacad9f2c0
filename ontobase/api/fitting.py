"""Weights fitted to labelled sources."""

import os
from collections.abc import Sequence
from pathlib import Path

from ontobase.api.classifying import load_choices
from ontobase.api.ontologies import OntologyLike, load_ontology
from ontobase.errors import UsageError
from ontobase.evaluation.runs import all_failed
from ontobase.fitting.classification import LabelledDocuments, own_weights, read_labels
from ontobase.fitting.extraction import LabelledRecords
from ontobase.fitting.results import Fit
from ontobase.fitting.validation import LEAST_SOURCES, Attempts, Validated, validated
from ontobase.ontology.model import Ontology, RecordMode
from ontobase.pipeline.extractor import Options
from ontobase.pipeline.report import Report
from ontobase.recognize.clues import Weights


def fit_weights(
    ontology: OntologyLike,
    gold: str | os.PathLike[str],
    *,
    locale: str | None = None,
    records: RecordMode | None = None,
    cls: str | None = None,
) -> Fit:
    """Fit an ontology's weights to labelled records. The arguments and errors are those of `evaluate`."""
    loaded, report = load_ontology(ontology), Report()
    labelled = LabelledRecords(loaded, Path(gold), Options(cls=cls, locale=locale, records=records))
    first = labelled.attempt(labelled.start, report)
    _check_enough(first, report)
    result = validated(labelled.attempt, labelled.start, first)
    return _fit(loaded, result.changed, result, len(first), report)


def fit_classifier(gold: str | os.PathLike[str], ontologies: Sequence[OntologyLike] = ()) -> list[Fit]:
    """Fit the weights by which `classify` chooses among some ontologies, or else the bundled ones that gold names.

    `gold` is JSON Lines or CSV as `classify` writes them. There is a `Fit` for each ontology, and all share the scores.
    """
    loaded, report = load_choices(ontologies), Report()
    names = [one.name for one in loaded]
    if twice := next((name for name in names if names.count(name) > 1), None):
        raise UsageError(f"two ontologies are called {twice}; give each its own `name`")
    labels = read_labels(Path(gold), names)
    loaded = [one for one in loaded if ontologies or one.name in labels.values()]
    labelled = LabelledDocuments(loaded, labels)
    first = labelled.attempt(labelled.start, report)
    _check_enough(first, report)
    result = validated(labelled.attempt, labelled.start, first)
    return [_fit(one, own_weights(one, result.changed), result, len(first), report) for one in loaded]


def _check_enough(attempts: Attempts, report: Report) -> None:
    if not attempts:
        raise all_failed(report.failures)
    if len(attempts) < LEAST_SOURCES:
        counted = f"gold has {len(attempts)} that can be read"
        raise UsageError(f"a fit is tested on sources that it did not see, so it needs {LEAST_SOURCES}; {counted}")


def _fit(ontology: Ontology, weights: Weights, result: Validated, sources: int, report: Report) -> Fit:
    return Fit(ontology, weights, bool(result.changed), result.before, result.after, sources, report.failures)
