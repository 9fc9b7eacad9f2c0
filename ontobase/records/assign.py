"""Choose a region's values jointly: a span serves one property, and a property takes what its count allows."""

from collections import Counter
from dataclasses import dataclass, field
from itertools import pairwise
from operator import attrgetter

from ontobase.recognize.candidate import Candidate
from ontobase.recognize.targets import Target
from ontobase.records.fit import disagree, is_code
from ontobase.values.model import Amount, Value

_CLOSE_RIVAL = 0.25
_FAR_FIRMER = 2.5
_LONGEST_CAPTION = 20
_FEWEST_INSTALMENTS = 5


@dataclass(slots=True)
class Assignment:
    chosen: dict[Target, list[Candidate]] = field(default_factory=dict)
    """In the order of the text."""
    lost: list[tuple[Candidate, str]] = field(default_factory=list)
    """What was seen and could not be kept, with the cause."""


def assign(candidates: list[Candidate]) -> Assignment:
    firm = [candidate for candidate in candidates if candidate.score > 0]
    contested = len({candidate.target for candidate in firm}) < len(firm)
    if contested:
        _add_standing(firm)
        firm = [candidate for candidate in firm if candidate.score > 0]
    assignment, by_line = Assignment(), dict[int, list[Candidate]]()
    passed_over: list[Candidate] = []
    for candidate in sorted(firm, key=lambda one: (-one.score, one.start)):
        own, taken = assignment.chosen.get(candidate.target, []), by_line.setdefault(candidate.line, [])
        if taken and any(_clash(candidate, other) for other in _near(taken, candidate)):
            continue
        if len(own) == candidate.target.most:
            passed_over.append(candidate)
        elif candidate.value is None:
            assignment.lost.append((candidate, candidate.problem))
            taken.append(candidate)
        elif not _stands_in(candidate, assignment):
            assignment.chosen.setdefault(candidate.target, own).append(candidate)
            taken.append(candidate)
    _note_rivals(assignment, passed_over, by_line)
    if len(firm) < len(candidates):
        _rescue_required(assignment, candidates, by_line)
    for own in assignment.chosen.values() if contested else ():
        own.sort(key=attrgetter("start"))
    return assignment


def _stands_in(candidate: Candidate, assignment: Assignment) -> bool:
    """Where the value that a label or keyword names cannot be read, a stray match must not take its place."""
    if not assignment.lost or candidate.target.most != 1 or candidate.has("label", "keyword"):
        return False
    own = (one for one, _ in assignment.lost if one.target is candidate.target and one.has("label", "keyword"))
    return any(one.score - candidate.score > _FAR_FIRMER for one in own)


def _near(taken: list[Candidate], candidate: Candidate) -> list[Candidate]:
    # Ties are taken in the order of the text, so in a very long line a clash is with one of the latest.
    return [other for other in taken[-200:] if other.overlaps(candidate)]


def _add_standing(firm: list[Candidate]) -> None:
    """Among rivals, a record's own value tends to come first, and to come again."""
    rivals: dict[Target, list[Candidate]] = {}
    labelled = {candidate.target for candidate in firm if candidate.has("label")}
    announced = {candidate.target for candidate in firm if candidate.has("keyword")}
    set_aside = {(one.target, one.line) for one in firm if one.has("other label") and one.target in announced}
    for candidate in firm:
        target = candidate.target
        if target.most == 1:
            rivals.setdefault(target, []).append(candidate)
        elif (
            target in labelled and candidate.rule != "lexicon" and not (candidate.is_supported or candidate.has("hint"))
        ) or (
            (target, candidate.line) in set_aside
            and candidate.rule != "lexicon"
            and not candidate.has("keyword", "label")
        ):
            candidate.add("beside labelled values")
    for own in rivals.values():
        if len(own) > 1:
            _doubt_second_choices(own)
            if own[0].target.frame.type == "money":
                _doubt_old_prices(own)
                _doubt_instalments(own)
            repeats = Counter(candidate.folded for candidate in own)
            for rank, candidate in enumerate(sorted(own, key=attrgetter("start"))):
                candidate.add("earlier", 1 / (1 + rank))
                if (count := repeats[candidate.folded]) > 1:
                    candidate.add("repeated", min(1.5, count / 2))


def _doubt_second_choices(rivals: list[Candidate]) -> None:
    """`Model code` and `List price` name a property only where no `Model` or `Price` does."""
    named = [
        one for one in rivals if one.clues.get("label", 0) >= 1 and not one.has("in a side list", "in margin", "hidden")
    ]
    for one in rivals if named else ():
        if all(disagree(one, other) for other in named) and not one.has(
            "names the subject", "agrees with embedded data"
        ):
            is_named = one.has("label", "hint") or one.target.frame.type == "text"
            # One code may look more like a code than another, but only its label says whose it is.
            one.add("a better label elsewhere", 1.6 if is_code(one) and one.has("label") else 1 if is_named else 0.6)


def _doubt_old_prices(rivals: list[Candidate]) -> None:
    """A style sheet strikes the old price through, and all that shows in the text is a lower one right after it."""
    for old, new in pairwise(sorted(rivals, key=attrgetter("start"))):
        is_declared = any(one.has("embedded", "agrees with embedded data") for one in (old, new))
        if not is_declared and _is_reduction(old.value, new.value) and _takes_place_of(new, old):
            old.add("a lower sum follows", 1 + 2 * old.has("label") + 0.5 * old.has("keyword"))


def _doubt_instalments(rivals: list[Candidate]) -> None:
    """`$984/mo` is the price of a subscription, but beside `$71,500` it is a way to pay that."""
    sums = {one: one.value.value for one in rivals if isinstance(one.value, Amount)}
    largest = max((size for one, size in sums.items() if not one.has("an instalment")), default=0)
    for one, size in sums.items():
        if one.has("an instalment") and largest > _FEWEST_INSTALMENTS * size:
            one.add("an instalment")


def _is_reduction(old: Value | None, new: Value | None) -> bool:
    if not isinstance(old, Amount) or not isinstance(new, Amount):
        return False
    return old.unit == new.unit and old.value < 3 * new.value < 3 * old.value


def _takes_place_of(new: Candidate, old: Candidate) -> bool:
    """Nothing stands between them but, at most, the words that call the second a price as well."""
    if new.start - old.end < 3:
        return new.line == old.line or (new.has("fills its field") and not old.has("label", "keyword"))
    return new.start - old.end < _LONGEST_CAPTION and new.has("keyword") and not old.has("label")


def _clash(one: Candidate, other: Candidate) -> bool:
    """A name or a description may have other values inside it. Any other overlap is a clash."""
    if one.target is other.target:
        return True
    if "link" in (one.rule, other.rule):  # Its value is not its text.
        return one.rule == other.rule
    outer, inner = (one, other) if one.end - one.start >= other.end - other.start else (other, one)
    holds_others = outer.target.frame.type == "title" or outer.target.is_open_text
    return not (holds_others and inner.end - inner.start < outer.end - outer.start)


def _note_rivals(assignment: Assignment, passed_over: list[Candidate], by_line: dict[int, list[Candidate]]) -> None:
    noted: set[Target] = set()
    for rival in passed_over:
        target, own = rival.target, assignment.chosen[rival.target]
        if target in noted or _near(by_line[rival.line], rival) or not all(disagree(one, rival) for one in own):
            continue
        if target.most != 1:
            assignment.lost.append((rival, f"more values than the count of {target.most} allows"))
        elif _own_score(own[0]) - _own_score(rival) < _CLOSE_RIVAL and rival.value is not None:
            assignment.lost.append((rival, "a close rival of the value that was taken"))
            noted.add(target)


def _own_score(candidate: Candidate) -> float:
    """Coming first breaks a tie, but it does not make the other value a bad one."""
    return candidate.score - candidate.weight_of("earlier")


def _rescue_required(assignment: Assignment, candidates: list[Candidate], by_line: dict[int, list[Candidate]]) -> None:
    """An `unless` word must not remove the only source of a required value."""
    for target in dict.fromkeys(one.target for one in candidates if one.target.required):
        own = [] if target in assignment.chosen else [one for one in candidates if one.target is target]
        barred = [one for one in own if one.value is not None and one.score - one.weight_of("unless") > 0]
        if len({one.value for one in barred}) == 1 and not _near(by_line.get(barred[0].line, []), barred[0]):
            assignment.chosen[target] = barred[:1]
            assignment.lost.append((barred[0], "taken despite an `unless` word, as it is required and has no rival"))
