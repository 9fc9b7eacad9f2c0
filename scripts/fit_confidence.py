"""Fit the table in ontobase/records/calibration.py to labelled sets, and print it.

For each domain it prints how many of the values at 0.9 or more are right, and how many of the right ones get there:
with the present table, and with one that was fitted to the other domains. Every domain, and every source in it,
weighs the same.
"""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from labelled_sets import domains

from ontobase.evaluation.runs import Run, runs
from ontobase.fitting.extraction import LabelledRecords
from ontobase.fitting.lessons import meanings, wanted, with_gold
from ontobase.fitting.solver import solve, yes_or_no
from ontobase.ontology.model import Class, Ontology
from ontobase.pipeline.extractor import Extractor, Options
from ontobase.pipeline.report import Report
from ontobase.records.calibration import Doubts, Signs, chance

SURE = 0.9
VALUES_PER_DOMAIN = 200
PULL = 2.0


class Judged(NamedTuple):
    signs: Signs
    is_right: bool
    importance: float


def first_draft(ontology: Ontology) -> Ontology:
    """With one keyword to a property, and no `unless` word.

    On the documents that an ontology was written for it makes too few mistakes to learn from, and fewer than it will
    on others. Its first draft makes the mistakes of a user's new ontology.
    """

    def bare(cls: Class) -> Class:
        properties = {
            name: replace(prop, frame=replace(prop.frame, keywords=prop.frame.keywords[:1], unless=(), hints=()))
            for name, prop in cls.properties.items()
        }
        return replace(cls, properties=properties)

    return replace(ontology, classes={name: bare(cls) for name, cls in ontology.classes.items()})


def judged(sets: list[LabelledRecords], as_draft: bool) -> list[Judged]:
    values = []
    for one in sets:
        extractor = Extractor(first_draft(one.ontology) if as_draft else one.ontology, Options())
        for run in runs(extractor, one.gold.sources, Report()):
            values += _values(run, one.gold.properties)
    share = VALUES_PER_DOMAIN / (sum(one.importance for one in values) or 1)
    return [one._replace(importance=one.importance * share) for one in values]


def _values(run: Run, labelled: list[str]) -> Iterator[Judged]:
    golds = {id(trial.assignment): gold for trial, gold in with_gold(run)}
    expected = run.source.records
    for part in run.parts:
        doubts = Doubts(part.builder, part.recognition.reader.finder.targets)
        for draft in part.drafts:
            gold = golds[id(draft.assignment)]
            for one, signs in doubts.signs(draft):
                judges = [gold] if gold else expected
                if one.target.name in labelled and all(record.knows(one.target.name) for record in judges):
                    is_right = bool(gold and meanings(one) & wanted(gold, one.target))
                    alike = max(1, len(expected)) * len(draft.assignment.chosen[one.target]) ** 0.5
                    yield Judged(signs, is_right, 1 / alike)


def fit(values: list[Judged]) -> Signs:
    choices = [yes_or_no(one.signs._asdict(), one.is_right, one.importance) for one in values]
    return Signs(**solve(choices, dict.fromkeys(Signs._fields, 0.0), PULL))


def figures(scored: list[tuple[Judged, float]]) -> str:
    sure = [one for one, confidence in scored if confidence >= SURE]
    both = sum(one.importance for one in sure if one.is_right)
    right = sum(one.importance for one, _ in scored if one.is_right)
    return f"{both / sum(one.importance for one in sure):9.3f}{both / right:9.3f}" if both else f"{'-':>9}{0:9.3f}"


def main() -> None:
    sets = domains(__doc__)
    own = {name: judged(one, as_draft=False) for name, one in sets.items()}
    taught = {name: own[name] + judged(one, as_draft=True) for name, one in sets.items()}
    present, unseen = {}, {}
    for name, values in own.items():
        table = fit([one for other, theirs in taught.items() if other != name for one in theirs])
        present[name] = [(one, chance(one.signs)) for one in values]
        unseen[name] = [(one, chance(one.signs, table)) for one in values]
    for scored in (present, unseen):
        scored["all"] = [pair for pairs in scored.values() for pair in pairs]
    print(f"{'':16}{'present':>18}{'domain left out':>18}\n{'':16}" + f"{'right':>9}{'reached':>9}" * 2)
    for name in present:
        print(f"{name:16}{figures(present[name])}{figures(unseen[name])}")
    table = fit([one for values in taught.values() for one in values])
    print(
        "\nCALIBRATION = Signs(", *(f"    {name}={weight}," for name, weight in table._asdict().items()), ")", sep="\n"
    )


if __name__ == "__main__":
    main()
