"""The pipeline's decisions, put into words."""

from bisect import bisect_left
from collections.abc import Iterable

from ontobase.explanation.model import ExplainedCandidate
from ontobase.ontology.model import Class
from ontobase.recognize.candidate import Candidate
from ontobase.recognize.clues import Weights, score
from ontobase.recognize.targets import Target
from ontobase.records.assign import Assignment
from ontobase.records.builder import Trial
from ontobase.records.model import Record

_MOST_WORDS = 8
_NEARBY = 200


def keywords_of(target: Target) -> str:
    """Those that the ontology gives, and the property's name, without the spellings that are made from them."""
    return _quoted([*target.frame.keywords, *target.keywords[:1]] or target.hints)


def missing_keyword(target: Target) -> str:
    return f"it needs a keyword, and none is tied to it: {keywords_of(target)}"


def missing_class_keyword(cls: Class) -> str:
    return f"the text lacks a keyword of {cls.name}: {_quoted(word for one in cls.lineage() for word in one.keywords)}"


def _quoted(words: Iterable[str]) -> str:
    distinct: dict[str, str] = {}
    for word in words:
        distinct.setdefault(word.lower(), f'"{word}"')
    more = f" and {len(distinct) - _MOST_WORDS} more" if len(distinct) > _MOST_WORDS else ""
    return ", ".join(list(distinct.values())[:_MOST_WORDS]) + more


def _why_too_low(candidate: Candidate, text: str) -> str:
    target, worst = candidate.target, min(candidate.clues, key=candidate.weight_of)
    if worst == "needs keyword":
        return missing_keyword(target)
    if worst == "shared frame":
        return f"without a keyword, such a value goes to another property: {keywords_of(target)}"
    if worst == "unless" and target.unless:
        # The clue does not keep its word. One in a header may stand far away, and then all are named.
        near = text[max(0, candidate.start - _NEARBY) : candidate.end + _NEARBY].lower()
        suspects = [word for word in target.unless if word.lower() in near]
        return f"an `unless` word bars it: {_quoted(suspects or target.unless)}"
    return f'its score is not above zero; "{worst}" weighs most against it'


class Refusals:
    """Why the candidates of one region were not taken. There may be thousands, so nothing is searched for each."""

    def __init__(self, assignment: Assignment, record: Record | None, text: str) -> None:
        """`text` is that of the candidates' document."""
        self._by_target, self._record, self._text = assignment.chosen, record, text
        self._chosen = dict.fromkeys(one for own in assignment.chosen.values() for one in own)
        self._firsts = {(one.target, one.value): one for one in reversed(self._chosen)}
        self._lost = dict(reversed(assignment.lost))
        self._holders = sorted([*self._chosen, *self._lost], key=_start)
        self._longest = max((one.end - one.start for one in self._holders), default=0)

    def why(self, candidate: Candidate) -> str:
        if candidate in self._chosen:
            return self._why_left_out(candidate)
        if candidate in self._lost:
            return self._lost[candidate]
        if candidate.score <= 0:
            return _why_too_low(candidate, self._text)
        if len(own := self._by_target.get(candidate.target, [])) == candidate.target.most:
            last = min(own, key=lambda one: one.score)
            verb = "scores higher" if last.score > candidate.score else "scores the same and comes first"
            return f'"{self._text[last.start : last.end]}" {verb}'
        first, after = (
            bisect_left(self._holders, at, key=_start) for at in (candidate.start - self._longest, candidate.end)
        )
        names = dict.fromkeys(one.target.name for one in self._holders[first:after] if one.overlaps(candidate))
        return f"its text went to {', '.join(names)}"

    def _why_left_out(self, candidate: Candidate) -> str:
        """Assembly drops some of the values that were chosen."""
        record, name = self._record, candidate.target.name.partition(".")[0]
        if record is None:
            return "it was chosen, but there is no record to hold it"
        if name not in record.cls.properties:
            return f"the record is a {record.type}, which has no {name}"
        if self._firsts[candidate.target, candidate.value] is not candidate:
            return "the record already has this value"
        causes = dict.fromkeys(one.cause for one in record.warnings if one.property == name and one.text)
        return "; ".join(causes) or f"no record under {name} has room for it"


def _start(candidate: Candidate) -> int:
    return candidate.start


def why_empty(target: Target, candidates: list[ExplainedCandidate]) -> str:
    if candidates:
        best = max(candidates, key=lambda one: one.score)
        return f'the best candidate, "{best.text}", was not taken: {best.reason}'
    if not target.frame.finds_values:
        return f"it has no pattern or lexicon, and no label points to a value: {keywords_of(target)}"
    within = f" in the range {target.frame.range.written}" if target.frame.range else ""
    return f"no unclaimed text matches its frame{within}"


def why_no_record(trial: Trial, cls: Class, is_listed: bool, weights: Weights) -> str:
    if trial.is_accepted:
        return "it repeats another record"
    if not (trial.assignment.chosen or trial.assignment.lost):
        return "no property has a value"
    if score(trial.clues, weights) > 0:
        return "it has too little of what the other records of its list have"
    subject = "the values of its list" if is_listed else "its values"
    against = {name for name, strength in trial.clues if weights[name] * strength < 0}
    causes = {
        "record: no class keyword": f"{missing_class_keyword(cls)} (it must be near them or in a heading)",
        "record: required values missing": "required values are missing",
        "record: values are scattered": "they stand far apart",
    }
    return "; ".join([f"{subject} may be chance matches", *(why for name, why in causes.items() if name in against)])
