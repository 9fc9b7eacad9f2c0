"""Precision and recall against labelled records."""

import os
from pathlib import Path
from typing import Unpack, cast

from ontobase.api.extraction import ExtractOptions, extractor_for
from ontobase.api.mappings import MappingLike
from ontobase.api.ontologies import OntologyLike
from ontobase.api.options import check_options
from ontobase.api.sources import PageOptions, RunOptions, reading_of, running_of
from ontobase.evaluation.gold import read_gold
from ontobase.evaluation.results import RECORD, Evaluation
from ontobase.evaluation.runs import all_failed, batch_runs
from ontobase.evaluation.scoring import Scorer
from ontobase.ontology.model import RecordMode
from ontobase.pipeline.report import Report


class EvaluateOptions(RunOptions, PageOptions, total=False):
    """Those of `extract` that change the records of a named source."""

    locale: str | None
    records: RecordMode | None
    cls: str | None
    min_confidence: float
    mapping: MappingLike
    consensus: bool
    delimiter: str | None
    header: int | None


def evaluate(ontology: OntologyLike, gold: str | os.PathLike[str], **options: Unpack[EvaluateOptions]) -> Evaluation:
    """Extract from the sources that a gold file names, and score the properties that it labels.

    `gold` is JSON Lines or CSV as `extract` writes them, and the options are those of `extract`. A mistake in the file
    raises `UsageError`. A source that fails is in `failures` and in no score; if all fail, `SourceError` is raised.
    """
    check_options(options, EvaluateOptions)
    extractor = extractor_for(ontology, cast(ExtractOptions, options))
    labelled = read_gold(Path(gold), extractor.ontology, extractor.cls, options.get("locale"))
    scorer, report = Scorer(labelled.properties), Report()
    for run in batch_runs(extractor, labelled.sources, reading_of(options), report, running_of(options)):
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
