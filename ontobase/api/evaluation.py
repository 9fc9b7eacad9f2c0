"""Precision and recall against labelled records."""

import os
from pathlib import Path
from typing import Unpack

from ontobase.api.batches import Failures
from ontobase.api.extractors import ExtractorOptions, extractor_for
from ontobase.api.ontologies import OntologyLike
from ontobase.api.options import check_options
from ontobase.api.sources import PageOptions, RunOptions, reading_of, running_of
from ontobase.evaluation.gold import read_gold
from ontobase.evaluation.results import RECORD, Evaluation
from ontobase.evaluation.runs import batch_runs
from ontobase.evaluation.scoring import Scorer
from ontobase.pipeline.report import Report


class EvaluateOptions(ExtractorOptions, PageOptions, RunOptions, total=False):
    """Those of `extract` that change the records of a named source."""


def evaluate(ontology: OntologyLike, gold: str | os.PathLike[str], **options: Unpack[EvaluateOptions]) -> Evaluation:
    """Extract from the sources that a gold file names, and score the properties that it labels.

    `gold` is JSON Lines or CSV as `extract` writes them, and the options are those of `extract`. A mistake in the file
    raises `UsageError`. A source that fails is in `failures` and in no score; if all fail, `SourceError` is raised.
    """
    check_options(options, EvaluateOptions)
    extractor = extractor_for(ontology, options)
    labelled = read_gold(Path(gold), extractor.ontology, extractor.cls, options.get("locale"), reading_of(options))
    scorer, report, failures = Scorer(labelled.properties), Report(), Failures(options)
    for run in batch_runs(extractor, labelled.sources, report, running_of(options), failures):
        scorer.add(run.source.name, run.source.records, run.records)
    failures.conclude(report)
    return Evaluation(
        properties={name: scorer.score(name) for name in labelled.properties},
        overall=scorer.score(*labelled.properties),
        records=scorer.score(RECORD),
        mistakes=scorer.mistakes,
        failures=report.failures,
    )
