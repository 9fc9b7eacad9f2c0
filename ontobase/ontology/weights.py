"""The weights that an ontology sets, each named `CLUE` or `PROPERTY/CLUE`."""

import re
from collections.abc import Mapping

from ontobase.errors import did_you_mean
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
        if mistake := _in_name(name, clues, classes) or _in_number(number):
            file.report(("weights", name), *mistake)
        else:
            weights[name] = float(number)
    return weights


def _in_name(name: str, clues: Clues, classes: Mapping[str, Class]) -> tuple[str, str] | None:
    path, slash, clue = name.rpartition("/")
    if clue not in clues:
        return f"there is no clue {clue!r}", did_you_mean(clue, clues)
    if slash and not clues[clue]:
        return f"the clue {clue!r} is not about a value", f"Leave out {path}/."
    holders = list(classes.values())
    for step in path.split(".") if slash else ():
        properties = [prop for cls in holders for prop in cls.properties.values()]
        named = [prop for prop in properties if prop.name == step]
        if not named:
            return f"there is no property {path!r}", did_you_mean(step, {prop.name: prop for prop in properties})
        nested = {prop.nested for prop in named}
        holders = [cls for cls in classes.values() if any(one.name in nested for one in cls.lineage())]
    if slash and all(prop.nested for prop in named):
        return f"{path} holds records", f"Name one of their properties, as in {path}.name/{clue}."
    return None


def _in_number(number: str) -> tuple[str, str] | None:
    if _NUMBER.fullmatch(number) and abs(float(number)) <= MAX_WEIGHT:
        return None
    return f"{number!r} is not a weight", f"Write a number from -{MAX_WEIGHT} to {MAX_WEIGHT}, such as -1.5."
