"""A web page that a browser printed has the site's banner and footer, and nothing but their places to show it."""

from itertools import accumulate, pairwise

from ontobase.document.model import Trait
from ontobase.layout.paragraphs import Paragraph
from ontobase.layout.writing import Element, lines_in, prominence

_FOOTER = Trait.MARGIN | Trait.FOOTER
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


def _end_of_list(elements: list[Element]) -> int:
    """The last of three or more like sections is taken to be no longer than the others, if those agree."""
    looks = list(map(prominence, elements))
    usual = sorted(looks)[len(looks) // 3] if looks else (0, False)
    for heading in sorted({one for one in looks if one > usual}, reverse=True)[:_MOST_LOOKS]:
        starts = [at for at, look in enumerate(looks) if look == heading]
        lengths = [sum(len(one.rows) for one in elements[start:end]) for start, end in pairwise(starts)]
        if len(lengths) >= (2 if len(set(lengths)) == 1 else 5) and max(looks[starts[-1] :]) == heading:
            reached = accumulate(len(one.rows) for one in elements[starts[-1] :])
            return next((at for at, rows in enumerate(reached, starts[-1] + 1) if rows >= max(lengths)), len(elements))
    return len(elements)
