"""Lists of lines under a label, such as a recipe's ingredients: which of several such lists holds the values."""

from collections.abc import Callable, Iterator
from functools import partial

from ontobase.document.model import Document, Trait
from ontobase.document.sections import items_under
from ontobase.recognize.candidate import Candidate
from ontobase.recognize.recognizer import Recognition
from ontobase.recognize.targets import Target

_WIDEST_GAP = 10
"""In lines, between the parts of one list."""


def unlabelled_items(recognition: Recognition, candidates: list[Candidate]) -> Iterator[Candidate]:
    """A list that has no label is known by its items: a run of like lines, most of which a pattern matches."""
    reader, document = recognition.reader, recognition.reader.document
    labelled = {one.target for one in candidates if one.has("label", "code name") and one.recognized}
    for target in filter(_is_known_by_pattern, reader.finder.targets):
        if target.required and target not in labelled:
            knows = partial(reader.knows, target)
            first = next(_runs(document, knows), None)
            for lines in (
                items_under(document, first - 1, recognition.labelling.label_lines.__contains__, knows) if first else ()
            ):
                for found in reader.across(target, lines):
                    found.add("in a run of its like")
                    yield found


def _is_known_by_pattern(target: Target) -> bool:
    return target.most != 1 and target.frame.type == "text" and bool(target.frame.phrases) and not target.frame.lexicon


def _runs(document: Document, knows: Callable[[str], bool]) -> Iterator[int]:
    unwanted = Trait.NAVIGATION | Trait.MARGIN | Trait.LINK | Trait.HEADING | Trait.HIDDEN
    lines = enumerate(zip(document.lines, document.owners, strict=True))
    known = [
        line for line, (text, owner) in lines if 0 < len(text) < 120 and not owner.traits & unwanted and knows(text)
    ]
    for first, third in zip(known, known[2:], strict=False):
        if third - first < 5 and document.holder(first).tag_path() == document.holder(third).tag_path():
            yield first


def doubt_stray_lines(candidates: list[Candidate]) -> None:
    """Where a pattern knows the items of one list, those elsewhere on the page are remarks, links or a copy."""
    runs: dict[Target, list[list[Candidate]]] = {}
    for one in sorted(candidates, key=lambda one: one.start):
        if one.score > 0 and _is_known_by_pattern(one.target):
            own = runs.setdefault(one.target, [[]])
            if own[-1] and one.line - own[-1][-1].line > _WIDEST_GAP:
                own.append([])
            own[-1].append(one)
    for own in runs.values():
        best = max(reversed(own), key=_known)
        if _known(best) > 2:
            items = [
                one for one in best if one.rule == "item" or (one.recognized and one.has("label", "code name"))
            ] or best
            first, last = items[0].line, items[-1].line
            is_shown = any(not one.has("hidden") for one in best)
            for one in (one for run in own for one in run):
                if not first <= one.line <= last or (is_shown and one.has("hidden")):
                    one.add("outside the list")


def _known(run: list[Candidate]) -> float:
    supported = (one for one in run if one.recognized and one.has("label", "code name", "in a run of its like"))
    return sum(1 if one.has("label") else 0.8 for one in supported)
