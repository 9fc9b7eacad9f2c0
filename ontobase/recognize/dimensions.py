"""Measures such as `120 x 60 x 75 cm`, under a legend such as `W x D x H` that says which is which."""

import re
from collections.abc import Iterable

from ontobase.recognize.candidate import Candidate
from ontobase.recognize.labelled import label_of
from ontobase.recognize.reader import Reader
from ontobase.values.words import words

_TIMES = re.compile(" ?[x×] ?")
_SIDE = r"(?:[A-Z]|[A-Za-z]+(?=th|ht)..)"
_LEGEND = re.compile(rf"\b{_SIDE}(?: ?[x×] ?{_SIDE}){{1,2}}\b")


def with_named_sides(reader: Reader, line: int, labels: Iterable[str], found: list[Candidate]) -> list[Candidate]:
    """Each measure goes to the property that its side names, and to no other."""
    own_and_above = reversed(reader.document.lines[max(0, line - 1) : line + 1])
    legend = next(filter(None, map(_LEGEND.search, (*labels, *own_and_above))), None)
    if legend is None:
        return found
    by_initial = {word[0]: word for word in words("sides")}
    sides = [by_initial.get(name[0].lower(), "") for name in _TIMES.split(legend[0])]
    if not all(sides):
        return found
    for run in _runs(reader.document.text, found):
        if len(run) == len(sides):
            named = {one.start: label_of(reader.finder, side).named for one, side in zip(run, sides, strict=True)}
            found = [one for one in found if one.start not in named or one.target in named[one.start]]
            for one in (one for one in found if one.start in named):
                one.add("keyword")
    return found


def _runs(text: str, found: list[Candidate]) -> list[list[Candidate]]:
    runs: list[list[Candidate]] = []
    for one in {one.start: one for one in found if one.target.frame.type == "quantity"}.values():
        if runs and _TIMES.fullmatch(text, runs[-1][-1].end, one.start):
            runs[-1].append(one)
        else:
            runs.append([one])
    return runs
