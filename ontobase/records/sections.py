"""Lists of lines under a label, such as a recipe's ingredients: which of several such lists holds the values."""

from ontobase.recognize.candidate import Candidate
from ontobase.recognize.targets import Target

_WIDEST_GAP = 10
"""In lines, between the parts of one list."""


def doubt_stray_lines(candidates: list[Candidate]) -> None:
    """Where a pattern knows the items of one list, those elsewhere on the page are remarks, links or a copy."""
    runs: dict[Target, list[list[Candidate]]] = {}
    for one in sorted(candidates, key=lambda one: one.start):
        frame = one.target.frame
        if one.target.most != 1 and frame.type == "text" and one.score > 0 and frame.phrases and not frame.lexicon:
            own = runs.setdefault(one.target, [[]])
            if own[-1] and one.line - own[-1][-1].line > _WIDEST_GAP:
                own.append([])
            own[-1].append(one)
    for own in runs.values():
        best = max(reversed(own), key=_known)
        if _known(best) > 2:
            is_shown = any(not one.has("hidden") for one in best)
            for one in (one for run in own for one in run):
                if one.line < best[0].line or one.line > best[-1].line or (is_shown and one.has("hidden")):
                    one.add("outside the list")


def _known(run: list[Candidate]) -> float:
    return sum((1 if one.has("label") else 0.8) for one in run if one.recognized and one.has("label", "code name"))
