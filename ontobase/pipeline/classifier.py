"""One source through the pipelines of several ontologies. It is read once."""

from collections.abc import Sequence
from typing import NamedTuple

from ontobase.document.model import Document
from ontobase.matching.templates import Page
from ontobase.pipeline.extractor import Extractor, Stages
from ontobase.pipeline.reading import telling_parts
from ontobase.recognize.clues import Clue, score
from ontobase.records.applicability import APPLIES, applicability_clues
from ontobase.sources import Source


class Verdict(NamedTuple):
    """How well an ontology applies to a source's best part."""

    name: str
    applicability: float
    clues: list[Clue]
    """Empty where there is no record."""
    record_clues: list[Clue]
    """Of the region that came nearest to being a record."""


def verdicts(extractors: Sequence[Extractor], source: Source) -> list[Verdict]:
    by_part = [[_verdict(extractor, source, part) for extractor in extractors] for part in telling_parts(source)]
    return [max(own, key=lambda one: one.applicability) for own in zip(*by_part, strict=True)]


def winner(found: Sequence[Verdict]) -> str | None:
    best = max(found, key=lambda one: one.applicability)
    return best.name if best.applicability > APPLIES else None


def _verdict(extractor: Extractor, source: Source, part: Document) -> Verdict:
    watched: list[Stages] = []
    outcome = extractor.extract(source, watched.append, [extractor.survey(Page(part))])
    if not watched:  # A register is judged by its matched columns, and has no regions to weigh.
        return Verdict(extractor.ontology.name, outcome.applicability, [], [])
    trials, weights = watched[0].builder.trials, watched[0].recognition.reader.finder.weights
    nearest = max((one.clues for one in trials if one.clues), key=lambda clues: score(clues, weights), default=[])
    return Verdict(extractor.ontology.name, outcome.applicability, applicability_clues(part, trials), nearest)
