"""Weights fitted to labelled sources."""

import os
from collections.abc import Sequence
from pathlib import Path
from typing import Unpack

from ontobase.api.batches import Failures, OnFailure
from ontobase.api.classifying import load_choices
from ontobase.api.extractors import MappingOptions, extractor_for, extractor_options
from ontobase.api.ontologies import OntologyLike
from ontobase.api.options import check_options
from ontobase.api.sources import PageOptions, TableOptions, reading_of
from ontobase.errors import UsageError
from ontobase.fitting.classification import LabelledDocuments, own_weights, read_labels
from ontobase.fitting.extraction import LabelledRecords
from ontobase.fitting.results import Fit
from ontobase.fitting.validation import LEAST_SOURCES, Attempts, Validated, validated
from ontobase.ontology.model import Ontology
from ontobase.pipeline.report import Report
from ontobase.recognize.clues import Weights


class FitOptions(TableOptions, PageOptions, total=False):
    locale: str | None
    on_failure: OnFailure | None


class WeightOptions(FitOptions, MappingOptions, total=False):
    consensus: bool


def fit_weights(ontology: OntologyLike, gold: str | os.PathLike[str], **options: Unpack[WeightOptions]) -> Fit:
    """Fit an ontology's weights to labelled records, in this process. The errors are those of `evaluate`."""
    check_options(options, WeightOptions)
    extractor, report = extractor_for(ontology, options), Report()
    labelled = LabelledRecords(extractor.ontology, Path(gold), extractor.options, reading_of(options))
    first = labelled.attempt(labelled.start, report)
    _check_enough(first, report, Failures(options))
    result = validated(labelled.attempt, labelled.start, first)
    return _fit(extractor.ontology, result.changed, result, len(first), report)


def fit_classifier(
    gold: str | os.PathLike[str], ontologies: OntologyLike | Sequence[OntologyLike] = (), **options: Unpack[FitOptions]
) -> list[Fit]:
    """Fit the weights by which `classify` chooses among some ontologies, or else the bundled ones that gold names.

    `gold` is JSON Lines or CSV as `classify` writes them. There is a `Fit` for each ontology, and all share the scores.
    """
    check_options(options, FitOptions)
    loaded, report = load_choices(ontologies), Report()
    names = [one.name for one in loaded]
    if twice := next((name for name in names if names.count(name) > 1), None):
        raise UsageError(f"two ontologies are called {twice}; give each its own `name`")
    labels = read_labels(Path(gold), names, reading_of(options))
    loaded = [one for one in loaded if ontologies or one.name in labels.values()]
    labelled = LabelledDocuments(loaded, labels, extractor_options(options))
    first = labelled.attempt(labelled.start, report)
    _check_enough(first, report, Failures(options))
    result = validated(labelled.attempt, labelled.start, first)
    return [_fit(one, own_weights(one, result.changed), result, len(first), report) for one in loaded]


def _check_enough(attempts: Attempts, report: Report, failures: Failures) -> None:
    for failure in report.failures:
        failures(failure)
    failures.conclude(report)
    if len(attempts) < LEAST_SOURCES:
        counted = f"gold has {len(attempts)} that can be read"
        raise UsageError(f"a fit is tested on sources that it did not see, so it needs {LEAST_SOURCES}; {counted}")


def _fit(ontology: Ontology, weights: Weights, result: Validated, sources: int, report: Report) -> Fit:
    return Fit(ontology, weights, bool(result.changed), result.before, result.after, sources, report.failures)
