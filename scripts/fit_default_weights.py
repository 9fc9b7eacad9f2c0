"""Compare the weights in ontobase/recognize/clues.py with fitted ones, on domains that the fit did not see.

For each domain it prints the F1 of all values with either. If the fitted weights win, it prints those that are fitted
to all domains, to replace the table's. Every domain weighs the same.
"""

from statistics import mean

from labelled_sets import domains

from ontobase.fitting.extraction import LabelledRecords
from ontobase.fitting.validation import Attempt, solved, total
from ontobase.recognize.clues import WEIGHTS, Weights

CHOICES_PER_DOMAIN = 50
"""What a domain's choices weigh together. It is low, as a thousand pages of one domain say little of the next."""


def attempt_domain(sets: list[LabelledRecords], weights: Weights) -> Attempt:
    attempts = [each for one in sets for each in one.attempt({**weights, **one.ontology.weights}).values()]
    score = total([one.score for one in attempts])
    choices = [choice for one in attempts for choice in one.choices]
    share = CHOICES_PER_DOMAIN / (sum(choice.importance for choice in choices) or 1)
    return Attempt(score, [choice._replace(importance=choice.importance * share) for choice in choices])


def fit(attempts: dict[str, Attempt]) -> Weights:
    return solved([choice for one in attempts.values() for choice in one.choices], WEIGHTS)


def main() -> None:
    sets = domains(__doc__)

    first, rows = {name: attempt_domain(own, WEIGHTS) for name, own in sets.items()}, []
    print(f"{'left out':16}{'present':>9}{'fitted':>9}")
    for name in sets:
        weights = fit({other: one for other, one in first.items() if other != name})
        rows.append((first[name].score.f1 or 0, attempt_domain(sets[name], weights).score.f1 or 0))
        print(f"{name:16}{rows[-1][0]:9.3f}{rows[-1][1]:9.3f}", flush=True)
    before, after = (mean(column) for column in zip(*rows, strict=True))
    print(f"{'mean':16}{before:9.3f}{after:9.3f}\n")
    if after <= before or sum(new > old for old, new in rows) <= sum(new < old for old, new in rows):
        print("Keep the present weights.")
        return
    print("The fitted weights win. Fitted to all domains, these change:")
    for clue, weight in fit(first).items():
        if weight != WEIGHTS[clue]:
            print(f'    "{clue}": {weight},')


if __name__ == "__main__":
    main()
