"""Extraction as something to fit."""

from dataclasses import replace
from pathlib import Path

from ontobase.evaluation.gold import read_gold
from ontobase.evaluation.runs import runs
from ontobase.evaluation.scoring import Scorer
from ontobase.fitting.lessons import lessons
from ontobase.fitting.validation import Attempt, Attempts
from ontobase.ontology.model import Ontology
from ontobase.pipeline.extractor import Extractor, Options
from ontobase.pipeline.report import Report
from ontobase.recognize.clues import WEIGHTS, Weights, is_about_a_value, weights_of
from ontobase.sources.reading import Reading


class LabelledRecords:
    """An ontology, and the records that it should extract from some sources.

    With `by_property`, each labelled property gets weights of its own, and the others keep theirs.
    """

    def __init__(
        self, ontology: Ontology, gold: Path, options: Options, reading: Reading, by_property: bool = True
    ) -> None:
        self.ontology, self._options = ontology, options
        self.gold = read_gold(gold, ontology, ontology.record_class(options.cls), options.locale, reading)
        self._prefixes = {path: f"{path}/" if by_property else "" for path in self.gold.properties}
        general = {**WEIGHTS, **ontology.weights}
        self.start = general | {
            prefix + clue: weights_of(path, general)[clue]
            for path, prefix in self._prefixes.items()
            for clue in filter(is_about_a_value, WEIGHTS)
        }

    def attempt(self, weights: Weights, report: Report | None = None) -> Attempts:
        extractor = Extractor(replace(self.ontology, weights=weights), self._options)
        numbers = {source: number for number, source in enumerate(self.gold.sources)}
        attempts, properties = {}, self.gold.properties
        for run in runs(extractor, self.gold.sources, report or Report()):
            scorer = Scorer(properties)
            scorer.add(run.source.name, run.source.records, run.records)
            attempts[numbers[run.source]] = Attempt(scorer.score(*properties), lessons(run, self._prefixes))
        return attempts
