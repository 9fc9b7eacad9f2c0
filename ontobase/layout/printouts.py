"""A web page that a browser printed has the site's banner and footer, and nothing but their places to show it."""

import re
from collections.abc import Iterator
from itertools import accumulate, pairwise

from ontobase.document.model import Trait
from ontobase.layout.paragraphs import Paragraph
from ontobase.layout.writing import Element, lines_in, prominence

_FOOTER = Trait.MARGIN | Trait.FOOTER
_KICKER = re.compile(r"[^\d:.!?]{1,30}")
_MOST_LOOKS = 8
_LONGEST_TAIL = 12
"""In rows."""


def mark_banner(elements: list[Element], height: float) -> None:
    """What stands above the first page's main heading is the site's."""
    sizes = [prominence(element)[0] for element in elements]
    at = sizes.index(max(sizes)) if sizes else 0
    if at and sum(size > 0.95 * sizes[at] for size in sizes) == 1 and next(lines_in(elements[at])).top < height / 3:
        for element in elements[:at]:
            if isinstance(element, Paragraph):
                element.traits |= Trait.MARGIN


def mark_tail(elements: list[Element]) -> None:
    """What follows a list is no part of its last member. But for whole sentences, it is the site's footer."""
    tail = [one for one in elements[_end_of_list(elements) :] if isinstance(one, Paragraph)]
    for one in tail if sum(len(one.rows) for one in tail) <= _LONGEST_TAIL else ():
        one.ends_sections = True
        one.traits |= 0 if one.last.text.endswith((".", "!")) else _FOOTER
    if elements and isinstance(last := elements[-1], Paragraph) and "©" in last.first.text:
        last.traits |= _FOOTER


def mark_kickers(elements: list[Element]) -> None:
    """A short line that stands over each heading of a list, and not after its last member, belongs to the heading."""
    for starts, end in _lists(elements):
        over = [elements[at - 1] for at in starts if at]
        lengths = {after - before for before, after in pairwise(starts)}
        after_last = elements[starts[-1] + min(lengths) - 1 : end]
        kickers = [one for one in over if isinstance(one, Paragraph) and _is_kicker_like(one, over[-1])]
        is_lesser = prominence(over[-1]) < prominence(elements[starts[0]])
        if is_lesser and len(kickers) == len(starts) and not any(_is_kicker_like(one, over[-1]) for one in after_last):
            for one in kickers:
                one.is_kicker = True


def _is_kicker_like(one: Element, other: Element) -> bool:
    if not isinstance(one, Paragraph) or one.traits or one.first is not one.last:
        return False
    return prominence(one) == prominence(other) and bool(_KICKER.fullmatch(one.first.text))


def _lists(elements: list[Element]) -> Iterator[tuple[list[int], int]]:
    """Where each of three or more like headings stands, and where a larger one or the text ends the last section."""
    looks = list(map(prominence, elements))
    usual = sorted(looks)[len(looks) // 3] if looks else (0, False)
    for heading in sorted({one for one in looks if one > usual}, reverse=True)[:_MOST_LOOKS]:
        if len(starts := [at for at, look in enumerate(looks) if look == heading]) > 2:
            yield starts, next((at for at in range(starts[-1], len(looks)) if looks[at] > heading), len(looks))


def _end_of_list(elements: list[Element]) -> int:
    """The last section is taken to be no longer than the others, if those agree, and to end in the type they do."""
    for starts, end in _lists(elements):
        sections = [elements[start : stop - _has_kicker(elements, stop)] for start, stop in pairwise(starts)]
        lengths = [sum(len(one.rows) for one in own) for own in sections]
        if end == len(elements) and (len(set(lengths)) == 1 or len(lengths) >= 5):
            reached = accumulate(len(one.rows) for one in elements[starts[-1] :])
            longest = next((at for at, rows in enumerate(reached, starts[-1] + 1) if rows >= max(lengths)), end)
            closing = {prominence(own[-1]) for own in sections if own}
            alike = (at + 1 for at in range(longest - 1, starts[-1], -1) if {prominence(elements[at])} == closing)
            return next(alike, longest)
    return len(elements)


def _has_kicker(elements: list[Element], at: int) -> bool:
    return isinstance(above := elements[at - 1], Paragraph) and above.is_kicker
