"""What the arithmetic of a column of figures says of which one is the total.

The cash less the change speaks for a figure, and a later total that only adds tax or rounding to it against it. With no
label and no change, the total is the largest sum, if that is printed twice.
"""

from collections.abc import Iterator
from decimal import Decimal
from itertools import combinations, product
from typing import NamedTuple

from ontobase.layout.forms import Form
from ontobase.layout.forms.rows import FIGURE
from ontobase.recognize.candidate import Candidate
from ontobase.recognize.reader import Reader
from ontobase.recognize.targets import Target
from ontobase.values.words import words

_REACH = 6
"""How many figures further on a sum is taken up again."""
_ROUNDING = Decimal("0.05")


class Figure(NamedTuple):
    line: int
    start: int
    end: int
    size: Decimal
    """Without its sign, which tills print as they please."""


def figure_in(text: str, line: int) -> Figure:
    *_, found = FIGURE.finditer(text)
    return Figure(line, *found.span(), Decimal("".join(filter(str.isdigit, found[0]))) / 100)


def is_final_sum(target: Target) -> bool:
    is_named = not words("final sums").isdisjoint(word.lower() for word in target.keywords)
    return target.frame.type == "money" and target.most == 1 and is_named


def add_sum_clues(reader: Reader, form: Form, candidates: list[Candidate]) -> None:
    finals = list(filter(is_final_sum, reader.finder.targets))
    figures = [figure_in(reader.document.lines[line], line) for line in form.figures] if finals else []
    if len(figures) < 2:
        return
    sums = [one for one in candidates if one.target.frame.type == "money" and one.target.most == 1]
    for one in (one for one in sums if one.line in form.spots):
        if not FIGURE.search(reader.document.text[one.start : one.end]):
            one.add("lacks the cents of the other sums", 1 if one.has("weak pattern") else 0.3)
        if sum(map(form.ends_in_figure, form.row(one.line))) > 1:
            one.add(
                "one of a row of figures",
                1.5 if any(map(form.ends_in_figure, form.right_of(one.line))) else 1 if one.target in finals else 0.4,
            )
    for target in finals:
        own = {one.line: one for one in sums if one.target is target}
        if any(one.score > 0 and one.is_supported for one in own.values()):
            _weigh_totals(figures, own)
        else:
            candidates += _unlabelled_totals(reader, target, figures)


def _weigh_totals(figures: list[Figure], own: dict[int, Candidate]) -> None:
    totals = {line for line, one in own.items() if one.score > 0 and one.is_supported}
    for index, figure in enumerate(figures):
        if figure.size and figure.line in totals:
            later = figures[index + 1 : index + 1 + _REACH]
            if paid := _is_paid(figure, [one for one in later if one.line not in totals]):
                own[figure.line].add("paid", paid)
            if _is_carried_on(figure, later, totals):
                own[figure.line].add("carried into a later total")


def _unlabelled_totals(reader: Reader, target: Target, figures: list[Figure]) -> Iterator[Candidate]:
    """Where its label is missing or misread, the change still shows it. Without change, it is the largest sum."""
    paid = [one for at, one in enumerate(figures) if one.size and _is_paid(one, figures[at + 1 : at + 3]) == 1]
    largest = max(reversed(figures), key=lambda one: one.size)
    is_repeated = sum(one.size == largest.size for one in figures) > 1
    for figure in paid or [largest] * is_repeated:
        for found in reader.in_field(target, figure.line, 0, figure.end, [], "sum")[-1:]:
            found.add("paid", 1 if paid else 0.6)
            yield found


def _is_paid(total: Figure, later: list[Figure]) -> float:
    """What was handed over less the change, or less surely the very same sum again."""
    if any(given.size - change.size == total.size and change.size for given, change in combinations(later[:4], 2)):
        return 1
    return 0.3 if any(one.size == total.size for one in later[:3]) else 0


def _is_carried_on(total: Figure, later: list[Figure], totals: set[int]) -> bool:
    """Whether a later total is this one, rounded, or with the taxes, charges and discounts between them."""
    for index, other in enumerate(later):
        if other.line in totals and other.size != total.size:
            between = [one.size for one in later[:index] if one.line not in totals]
            changes = map(sum, product(*[(Decimal(0), size, -size) for size in between]))
            if any(abs(total.size + change - other.size) < _ROUNDING for change in changes):
                return True
    return False
