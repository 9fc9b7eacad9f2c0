"""Precision and recall against labelled records."""

import os
from pathlib import Path
from typing import Unpack

from ontobase.api.ontologies import OntologyLike, load_ontology
from ontobase.api.sources import RunOptions, check_options, running_of
from ontobase.evaluation.gold import read_gold
from ontobase.evaluation.results import RECORD, Evaluation
from ontobase.evaluation.runs import all_failed, batch_runs
from ontobase.evaluation.scoring import Scorer
from ontobase.ontology.model import RecordMode
from ontobase.pipeline.extractor import Extractor, Options
from ontobase.pipeline.report import Report


def evaluate(
    ontology: OntologyLike,
    gold: str | os.PathLike[str],
    *,
    locale: str | None = None,
    records: RecordMode | None = None,
    cls: str | None = None,
    min_confidence: float = 0.0,
    **options: Unpack[RunOptions],
) -> Evaluation:
    """Extract from the sources that a gold file names, and score the properties that it labels.

    `gold` is JSON Lines or CSV as `extract` writes them, and the options are those of `extract`. A mistake in the file
    raises `UsageError`. A source that fails is in `failures` and in no score; if all fail, `SourceError` is raised.
    """
    check_options(options, RunOptions)
    extractor = Extractor(
        load_ontology(ontology), Options(cls=cls, locale=locale, records=records, min_confidence=min_confidence)
    )
    labelled = read_gold(Path(gold), extractor.ontology, extractor.cls, locale)
    scorer, report = Scorer(labelled.properties), Report()
    for run in batch_runs(extractor, labelled.sources, report, running_of(options)):
        scorer.add(run.source.name, run.source.records, run.records)
    if not report.read:
        raise all_failed(report.failures)
    return Evaluation(
        properties={name: scorer.score(name) for name in labelled.properties},
        overall=scorer.score(*labelled.properties),
        records=scorer.score(RECORD),
        mistakes=scorer.mistakes,
        failures=report.failures,
    )
