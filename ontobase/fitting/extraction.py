"""Extraction as something to fit."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from ontobase.evaluation.gold import GoldSource, read_gold
from ontobase.evaluation.runs import runs
from ontobase.evaluation.scoring import Scorer
from ontobase.fitting.lessons import lessons
from ontobase.fitting.validation import Attempt
from ontobase.ontology.model import Ontology
from ontobase.pipeline.batch import Report
from ontobase.pipeline.extractor import Extractor, Options
from ontobase.recognize.clues import WEIGHTS, Weights, is_about_a_value, weights_of


class LabelledRecords:
    """An ontology, and the records that it should extract from some sources.

    With `by_property`, each labelled property gets weights of its own, and the others keep theirs.
    """

    def __init__(self, ontology: Ontology, gold: Path, options: Options, by_property: bool = True) -> None:
        self.ontology, self._options = ontology, options
        self.gold = read_gold(gold, ontology, ontology.record_class(options.cls), options.locale)
        self._prefixes = {path: f"{path}/" if by_property else "" for path in self.gold.properties}
        general = {**WEIGHTS, **ontology.weights}
        self.start = general | {
            prefix + clue: weights_of(path, general)[clue]
            for path, prefix in self._prefixes.items()
            for clue in filter(is_about_a_value, WEIGHTS)
        }

    def extractor(self, weights: Weights) -> Extractor:
        return Extractor(replace(self.ontology, weights=weights), self._options)

    def attempt(
        self, weights: Weights, sources: Sequence[GoldSource], report: Report | None = None
    ) -> dict[GoldSource, Attempt]:
        attempts, properties = {}, self.gold.properties
        for run in runs(self.extractor(weights), sources, report or Report()):
            scorer = Scorer(properties)
            scorer.add(run.source.name, run.source.records, run.records)
            attempts[run.source] = Attempt(scorer.score(*properties), lessons(run, self._prefixes))
        return attempts
