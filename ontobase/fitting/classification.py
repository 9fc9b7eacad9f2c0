"""Classification as something to fit. Each ontology has weights of its own, here named `ONTOLOGY/CLUE`."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from ontobase.errors import SourceError, UsageError, did_you_mean
from ontobase.evaluation.gold import read_gold
from ontobase.evaluation.gold_sources import GoldSource
from ontobase.evaluation.results import Score
from ontobase.fitting.lessons import strengths
from ontobase.fitting.solver import Choice, yes_or_no
from ontobase.fitting.validation import Attempt, Attempts
from ontobase.ontology.model import Class, Frame, Ontology, Property
from ontobase.pipeline.classifier import Verdict, verdicts, winner
from ontobase.pipeline.extractor import Extractor, Options
from ontobase.pipeline.report import Report
from ontobase.recognize.clues import WEIGHTS, Weights
from ontobase.sources.reading import Reading

# What `classify` writes is a record like any other, so the reader of gold records reads it.
_ROW = Class("Classification", "", {name: Property(name, "", Frame(name)) for name in ("ontology", "score")})


def read_labels(gold: Path, known: Sequence[str], reading: Reading) -> dict[GoldSource, str | None]:
    """The name of the ontology that applies to each source, if any does."""
    labelled = read_gold(gold, Ontology("classification", {_ROW.name: _ROW}), _ROW, None, reading)
    labels = {source: _label(gold, source, known) for source in labelled.sources}
    if not any(labels.values()):
        raise UsageError(f"{gold}: no source has an ontology. Give `_source` and `ontology`, as classify does.")
    return labels


def _label(gold: Path, source: GoldSource, known: Sequence[str]) -> str | None:
    label = None
    stated = ((record, fact.text) for record in source.records for fact in record.facts if fact.path == "ontology")
    for record, written in stated:
        name = next((name for name in known if name.casefold() == written.casefold()), None)
        if name is None:
            remedy = f"{did_you_mean(written, known)} Give it with --ontology, or leave it empty where none applies."
            raise UsageError(f"{gold}:{record.line}: there is no ontology {written!r}. {remedy}")
        if label not in (None, name):
            raise UsageError(f"{gold}:{record.line}: {source.name} is already labelled {label}. Keep one.")
        label = name
    return label


class LabelledDocuments:
    """Some ontologies, and which of them applies to each of some sources."""

    def __init__(self, ontologies: Sequence[Ontology], labels: dict[GoldSource, str | None], options: Options) -> None:
        self._ontologies, self._labels, self._options = ontologies, labels, options
        self.start = {
            f"{one.name}/{clue}": weight for one in ontologies for clue, weight in {**WEIGHTS, **one.weights}.items()
        }

    def attempt(self, weights: Weights, report: Report | None = None) -> Attempts:
        weighted = (replace(one, weights=own_weights(one, weights)) for one in self._ontologies)
        extractors = [Extractor(one, self._options) for one in weighted]
        attempts, report = {}, report or Report()
        for number, (source, label) in enumerate(self._labels.items()):
            try:
                found = verdicts(extractors, source.file)
            except SourceError as error:
                report.fail(error)
                continue
            report.read += 1
            answer = winner(found)
            score = Score(int(label is not None and answer == label), int(answer is not None), int(label is not None))
            attempts[number] = Attempt(score, list(_lessons(found, label)))
        return attempts


def own_weights(ontology: Ontology, weights: Weights) -> Weights:
    prefix = f"{ontology.name}/"
    return {name.removeprefix(prefix): weight for name, weight in weights.items() if name.startswith(prefix)}


def _lessons(found: list[Verdict], label: str | None) -> Iterator[Choice]:
    right = [strengths(one.clues, f"{one.name}/") for one in found if one.clues and one.name == label]
    wrong = [strengths(one.clues, f"{one.name}/") for one in found if one.clues and one.name != label]
    yield Choice(right, [*wrong, {}]) if right else Choice([{}], wrong)
    # An ontology applies only where it finds a record, and a fit must not cost it the records of its own documents.
    for one in found:
        if one.name == label and one.record_clues:
            yield yes_or_no(strengths(one.record_clues, f"{one.name}/"), True)
