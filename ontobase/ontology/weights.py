"""The weights that an ontology sets, each named `CLUE` or `PROPERTY/CLUE`."""

import re
from collections.abc import Mapping

from ontobase.errors import did_you_mean
from ontobase.ontology.dotted import properties_at
from ontobase.ontology.model import Class
from ontobase.ontology.yaml_file import YamlFile

MAX_WEIGHT = 50
_NUMBER = re.compile(r"[-+]?(?:\d+\.?\d*|\.\d+)")

Clues = Mapping[str, bool]
"""Every clue's name, and whether it is about a value. The stages that have the clues come after this package."""


def read_weights(
    file: YamlFile, written: Mapping[str, str], clues: Clues, classes: Mapping[str, Class]
) -> dict[str, float]:
    weights = {}
    for name, number in written.items():
        key, (path, slash, clue) = ("weights", name), name.rpartition("/")
        if clue not in clues:
            file.report(key, f"there is no clue {clue!r}", did_you_mean(clue, clues))
        elif slash and not clues[clue]:
            file.report(key, f"the clue {clue!r} is not about a value", f"Leave out {path}/.")
        elif slash:
            properties_at(path, classes, file, key)
        if _NUMBER.fullmatch(number) and abs(float(number)) <= MAX_WEIGHT:
            weights[name] = float(number)
        else:
            remedy = f"Write a number from -{MAX_WEIGHT} to {MAX_WEIGHT}, such as -1.5."
            file.report(key, f"{number!r} is not a weight", remedy)
    return weights
