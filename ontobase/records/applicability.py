"""Whether an ontology applies to a document: how firm its records are, and how much of the text they explain."""

from math import log10

from ontobase.document.model import Document
from ontobase.recognize.clues import Clue, Weights, confidence, score
from ontobase.records.builder import Trial

APPLIES = 0.5


def applicability(document: Document, trials: list[Trial], weights: Weights) -> float:
    """From 0 to 1. Above `APPLIES`, the ontology applies."""
    clues = applicability_clues(document, trials)
    return confidence(score(clues, weights)) if clues else 0.0


def applicability_clues(document: Document, trials: list[Trial]) -> list[Clue]:
    records = [trial for trial in trials if trial.is_accepted]
    if not records:
        return []
    values = sum(len(own) for trial in records for own in trial.assignment.chosen.values())
    typical = records[len(records) // 2]
    density = min(2, log10(max(0.1, 5000 * values / max(1, len(document.text)))))
    chosen = [one for own in typical.assignment.chosen.values() for one in own]
    in_passing = sum(one.is_in_passing for one in chosen) / max(1, len(chosen))
    return [
        *typical.clues,
        ("applies", 1.0),
        ("applies: values are dense", density),
        ("applies: a few values, named in passing", in_passing * (density < 0.5)),
    ]
