"""What a labelled source teaches: each decision that extraction made in it, with the options that were right."""

from collections import Counter
from collections.abc import Hashable, Iterable, Iterator, Mapping

from ontobase.evaluation.meanings import extracted_meanings
from ontobase.evaluation.model import Description, Fact
from ontobase.evaluation.runs import Run
from ontobase.evaluation.scoring import pair_records
from ontobase.fitting.solver import Choice, Strengths, yes_or_no
from ontobase.recognize.candidate import Candidate
from ontobase.recognize.clues import Clue
from ontobase.recognize.targets import Target
from ontobase.records.builder import Trial

_MOST_TRIALS = 30
_MOST_IMPORTANCE = 10
"""Of one source's values. The records of a page are built alike, so a thousand teach little more than two."""
_WHOLE = 2.0
"""The importance of a decision that all of a source's values depend on."""


def strengths(clues: Iterable[Clue], prefix: str = "") -> Strengths:
    summed: dict[str, float] = {}
    for name, strength in clues:
        summed[prefix + name] = summed.get(prefix + name, 0) + strength
    return summed


def lessons(run: Run, prefixes: Mapping[str, str]) -> list[Choice]:
    """`prefixes` has, for each labelled property, what the names of its weights start with."""
    expected = run.source.records
    paired = [(trial, gold) for trial, gold in with_gold(run) if gold]
    values = [
        choice
        for trial, gold in paired[:: 1 + len(paired) // _MOST_TRIALS]
        for choice in _value_choices(trial, gold, prefixes)
    ]
    share = min(1, _MOST_IMPORTANCE / max(1, sum(choice.importance for choice in values)))
    choices = [choice._replace(importance=choice.importance * share) for choice in values]
    for part in run.parts if len(run.parts) == 1 else ():
        if expected and part.builder.segmentation.clues:
            choices.append(yes_or_no(strengths(part.builder.segmentation.clues), len(expected) > 1, _WHOLE))
        holding = {id(trial.clues) for trial, _ in paired}
        # The members of a list share their clues, and stand or fall together.
        for key, clues in {id(trial.clues): trial.clues for trial in part.builder.trials if trial.clues}.items():
            if key in holding or not expected:
                choices.append(yes_or_no(strengths(clues), key in holding, _WHOLE))
    return choices


def with_gold(run: Run) -> Iterator[tuple[Trial, Description | None]]:
    """Each region that was weighed, and the gold record that it stands for."""
    trials = {_describe(trial): trial for part in run.parts for trial in part.builder.trials}
    for gold, found in pair_records(run.source.records, list(trials)):
        if found:
            yield trials[found], gold


def _describe(trial: Trial) -> Description:
    chosen = (one for own in trial.assignment.chosen.values() for one in own)
    return Description([Fact(one.target.name, "", meanings(one)) for one in chosen])


def meanings(candidate: Candidate) -> frozenset[Hashable]:
    value = candidate.value
    return frozenset() if value is None else extracted_meanings(value, candidate.target.frame.type)


def wanted(gold: Description, target: Target) -> frozenset[Hashable]:
    return frozenset().union(*(fact.meanings for fact in gold.all_facts() if fact.path == target.name))


def _value_choices(trial: Trial, gold: Description, prefixes: Mapping[str, str]) -> Iterator[Choice]:
    by_target: dict[Target, list[Candidate]] = {}
    for one in trial.member.candidates:
        if one.value is not None and one.target.name in prefixes and gold.knows(one.target.name):
            by_target.setdefault(one.target, []).append(one)
    for target, own in by_target.items():
        right, prefix = wanted(gold, target), prefixes[target.name]
        if target.most == 1:
            yield _one_of(own, right, prefix)
            continue
        by_value: dict[Hashable, list[Candidate]] = {}
        for one in own:
            by_value.setdefault(meanings(one), []).append(one)
        # The items of a list are alike too.
        importance = max(1, Counter(fact.path for fact in gold.all_facts())[target.name]) ** -0.5
        yield from (_one_of(alike, right, prefix, importance) for alike in by_value.values())


def _one_of(candidates: list[Candidate], right: frozenset[Hashable], prefix: str, importance: float = 1.0) -> Choice:
    """Where no candidate is right, it is right to take none."""
    good = [strengths(one.clues.items(), prefix) for one in candidates if meanings(one) & right]
    bad = [strengths(one.clues.items(), prefix) for one in candidates if not meanings(one) & right]
    return Choice(good, [*bad, {}], importance) if good else Choice([{}], bad, importance)
