"""An ontology's checks as clues against chosen values, and the one confidence that comes of them."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache, partial
from math import log
from typing import NamedTuple

from ontobase.errors import Mistake, OntologyError
from ontobase.ontology.model import Checks, Validation
from ontobase.ontology.validation import COMBINERS
from ontobase.ontology.yaml_file import YamlFile
from ontobase.recognize.candidate import Candidate
from ontobase.recognize.clues import Clue, confidence
from ontobase.records import checks as kinds
from ontobase.records import slips
from ontobase.records.catalogue import read_columns
from ontobase.records.checks import Check, Finding
from ontobase.records.model import Record
from ontobase.records.nested import Values
from ontobase.values.model import Value, spell

# A slighter doubt lowers the confidence a little, and is not worth a reader's time.
_WORTH_A_WARNING = 0.75
_REMEMBERED = 4096


class Verdict(NamedTuple):
    """What the checks say of one value."""

    clues: tuple[Clue, ...] = ()
    causes: tuple[str, ...] = ()


@dataclass(frozen=True)
class Judgement:
    """What the checks say of one record."""

    verdicts: Mapping[Candidate, Verdict]
    """Of the values that raised a doubt."""
    confidences: dict[Candidate, float]
    """Of all its values."""
    checked: Mapping[str, Sequence[float]]
    """Those of each listed property."""


class Validator:
    """Raises `OntologyError` where the catalogue does not have what is to be learnt from it."""

    def __init__(self, declared: Validation) -> None:
        self._review_below = declared.review_below
        self._combine = COMBINERS[declared.combine]
        learner = _Learner(declared)
        self._judges: dict[str, Callable[[str], Verdict]] = {
            name: lru_cache(_REMEMBERED)(partial(_verdict, dict(learner.checks(name, own)), own.combine))
            for name, own in declared.properties.items()
        }

    def judge_of(self, name: str) -> Callable[[Value], Verdict] | None:
        """What the checks say of a value of the property with that dotted name, if it has any."""
        judge = self._judges.get(name)
        return (lambda value: judge(spell(value))) if judge else None

    def judge(self, values: Values, confidences: Mapping[Candidate, float]) -> Judgement:
        verdicts, adjusted, checked = {}, dict(confidences), {}
        for target, candidates in values.items():
            if not (candidates and (judge := self._judges.get(target.name))):
                continue
            own = candidates if target.in_nested_list else candidates[: target.most]
            for one in candidates:
                if one.value is not None and (verdict := judge(spell(one.value))).clues:
                    verdicts[one] = verdict
                    weight = sum(target.weights[clue] * strength for clue, strength in verdict.clues)
                    adjusted[one] = _moved(confidences[one], weight)
            checked[target.name] = [adjusted[one] for one in own]
        return Judgement(verdicts, adjusted, checked)

    def settle(self, record: Record, checked: Mapping[str, Sequence[float]]) -> None:
        """Give a record its confidence and its mark."""
        if checked:
            record.confidence = round(
                self._combine(list(map(self._combine, checked.values()))) * record.completeness(), 2
            )
        record.checked, record.review = checked, record.confidence < self._review_below

    def settle_united(self, whole: Record, parts: Sequence[Record]) -> None:
        """A record that was put together from a document's parts answers for the values that each part gave it."""
        checked: dict[str, list[float]] = {}
        for part in parts:
            for name, confidences in (part.checked or {}).items():
                top = name.partition(".")[0]
                if part is whole or any(value in whole.found.get(top, ()) for value in part.found.get(top, ())):
                    checked.setdefault(name, []).extend(confidences)
        self.settle(whole, checked)


def _moved(chance: float, weight: float) -> float:
    chance = min(0.99, max(0.01, chance))
    return min(0.99, round(confidence(log(chance / (1 - chance)) + weight), 2))


def _verdict(checks: Mapping[str, Check], combine: str, text: str) -> Verdict:
    """The clues' strengths add up to what the combined result falls short of 1."""
    findings = {name: check(text) for name, check in checks.items()}
    counted: Mapping[str, Finding] = findings
    if findings and combine != "average":
        result = COMBINERS[combine]([one.result for one in findings.values()])
        counted = {name: one for name, one in findings.items() if one.result == result}
    clues = [
        (f"fails {name} check", (1 - one.result) / len(counted)) for name, one in counted.items() if one.result < 1
    ]
    causes = [one.cause for one in findings.values() if one.result < _WORTH_A_WARNING]
    return Verdict(tuple(clues), tuple(causes)) if clues else Verdict()


def _worst(*checks: Check) -> Check:
    return lambda text: min((check(text) for check in checks), key=lambda finding: finding.result)


class _Learner:
    def __init__(self, declared: Validation) -> None:
        self._declared = declared
        wanted = {
            name: own
            for name, own in declared.properties.items()
            if own.learnt or own.column or (own.dictionary and not declared.word_list)
        }
        self._columns = read_columns(*declared.catalogue, wanted) if declared.catalogue and wanted else {}

    def checks(self, name: str, own: Checks) -> Iterator[tuple[str, Check]]:
        values = self._columns.get(name, [])
        if own.length:
            yield "length", kinds.stated_length(own.length)
        if own.dictionary:
            yield "dictionary", kinds.stated_dictionary(own.dictionary, self._word_list or _words_of(values))
        if own.phrases:
            yield "phrases", kinds.stated_phrases(own.phrases)
        if own.pattern:
            yield "pattern", kinds.stated_pattern(own.pattern, own.position)
        yield from ((kind, self._learnt(kind, name, values)) for kind in sorted(own.learnt))

    def _learnt(self, kind: str, name: str, values: Sequence[str]) -> Check:
        if kind == "dictionary":
            return kinds.learnt_dictionary(values, self._word_list) if self._word_list else kinds.learnt_words(values)
        if kind == "phrases":
            phrases = kinds.learnt_phrases(name, values, self._entries)
            return _worst(slips.learnt_near_misses(values), phrases, slips.learnt_endings(values))
        if kind == "pattern":
            return _worst(kinds.learnt_pattern(values), slips.learnt_strays(values))
        return _worst(kinds.learnt_length(values), slips.learnt_lone_words(values))

    @cached_property
    def _entries(self) -> dict[str, set[str]]:
        return {name: set(map(kinds.entry_key, values)) for name, values in self._columns.items()}

    @cached_property
    def _word_list(self) -> set[str]:
        if not self._declared.word_list:
            return set()
        mistakes: list[Mistake] = []
        path, position = self._declared.word_list
        if not (words := _words_of([YamlFile(path, mistakes).text() or ""])):
            empty = Mistake(position.file, position.line, "the word list has no words", "Write a word on each line.")
            raise OntologyError(mistakes or [empty])
        return words


def _words_of(texts: Sequence[str]) -> set[str]:
    return {word for text in texts for word in kinds.words_in(text)}
