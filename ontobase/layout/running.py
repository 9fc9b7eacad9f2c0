"""Running headers and footers: what stands apart at the top or bottom of a page, and of the pages near it too."""

import re
from collections import deque
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from ontobase.document.place import Leaf
from ontobase.layout.lines import Line, lines_of, rows_of
from ontobase.layout.model import Geometry
from ontobase.values.words import words

_REACH = 4
"""How many pages before and after are compared. Left and right pages differ, and some have no header."""
_ZONE = 0.13
_RIM = 0.04
_USUAL_SIZE = 10
"""In points. A last page may have no text but the stamp."""
_MOST_ROWS = 3
_MOST_BESIDE_FOLIO = 3
"""Beside the page's number there may be a chapter's name, but not a row of a table."""
_FRONT_MATTER = 30
"""How far a printed page number may lag behind the page's place in the file."""
_LABEL = re.compile(r"[^\W\d][^\d:]{2,30}(?::|(?=\d))")
_ADDRESS = re.compile(r"(?:https?|file)://|about:")
_NUMBER = re.compile(r"\d{1,9}")
_PAGE_WORD = rf"(?:{'|'.join(sorted(words('page words')))})\.?"
_FOLIO = re.compile(rf"(?:\b{_PAGE_WORD} ?|^[-–—\[ ]*(?=\d+(?: ?/ ?\d+)?[-–—\] ]*$))(\d{{1,5}})\b", re.IGNORECASE)


@dataclass(eq=False)
class Page:
    geometry: Geometry
    leaf: Leaf
    size: float
    """That of its body text."""
    running: list[tuple[str, Line]] = field(default_factory=list)
    """Its header and footer, each line with what it has in common with those of other pages."""
    is_printout: bool = False
    """Whether a browser printed it."""


def with_running_text(pages: Iterable[Page]) -> Iterator[Page]:
    """The pages, with those lines moved from their words to `running`."""
    window: deque[_Edges] = deque(maxlen=2 * _REACH + 1)
    waiting: deque[tuple[Page, _Edges]] = deque()
    for page in pages:
        window.append(_Edges(page))
        waiting.append((page, window[-1]))
        if len(waiting) > _REACH:
            yield _labelled(*waiting.popleft(), window)
    for page, edges in waiting:
        yield _labelled(page, edges, window)


class RunningText:
    """That of a part's pages. Most stands once, around the text, so that it comes between nothing.

    A line whose value changes, as an account's number does, holds from its page on and so stands there.
    """

    def __init__(self) -> None:
        self._stated: dict[str, list[tuple[str, Line]]] = {}

    def changes(self, page: Page) -> bool:
        return any(own[-1][0] != key for key, _ in page.running if (own := self._stated.get(_label(key, page))))

    def add(self, page: Page) -> None:
        for key, line in page.running:
            own = self._stated.setdefault(_label(key, page), [])
            own += [] if own and own[-1][0] == key else [(key, line)]

    def constant(self) -> list[Line]:
        return [own[0][1] for own in self._stated.values() if len(own) == 1]

    def changing(self) -> list[Line]:
        lines = (line for own in self._stated.values() if len(own) > 1 for _, line in own)
        return sorted(lines, key=lambda line: line.leaf.number)

    def carried(self, first_page: int) -> "RunningText":
        """Take out the values that come with the next part's pages. That which holds at its start is in both."""
        rest = RunningText()
        for label, own in self._stated.items():
            if len(own) > 1:
                before = sum(line.leaf.number <= first_page for _, line in own)
                rest._stated[label] = own[max(before - 1, 0) :]
                del own[max(before, 1) :]
        return rest


def _label(key: str, page: Page) -> str:
    """What a line says before its value, unless another on the page says the same."""
    label = _LABEL.match(key)
    is_sole = label and sum(other.startswith(label[0]) for other, _ in page.running) == 1
    return label[0] if label and is_sole else key


class _Edges:
    """The rows near a page's top and near its bottom, each from the outside in."""

    def __init__(self, page: Page) -> None:
        geometry = page.geometry
        height = geometry.height
        level = [word for word in geometry.words if not word.angle]
        top = rows_of(lines_of([one for one in level if one.box.top < 1.7 * _ZONE * height], [], page.leaf))
        bottom = rows_of(lines_of([one for one in level if one.box.top > (1 - 1.7 * _ZONE) * height], [], page.leaf))
        self.sides = top[: _MOST_ROWS + 2], bottom[: -_MOST_ROWS - 3 : -1]
        self.is_titled = any(line.size >= 1.25 * page.size for row in top for line in row)
        self.lines: dict[str, list[Line]] = {}
        for line in (line for rows in self.sides for row in rows[:_MOST_ROWS] for line in row):
            self.lines.setdefault(_NUMBER.sub("0", line.text), []).append(line)


def _labelled(page: Page, edges: _Edges, window: Iterable[_Edges]) -> Page:
    others = [one for one in window if one is not edges]
    # Where each page has a title, each is a form or a letter of its own, and what they have in common is content.
    stands_alone = all(one.is_titled for one in window)
    is_stamped = all(rows and _is_stamp(rows[0], page) for rows in edges.sides) and any(
        _FOLIO.search(line.text) for rows in edges.sides for line in rows[0]
    )
    page.is_printout = is_stamped and any(_ADDRESS.match(line.text) for rows in edges.sides for line in rows[0])
    for rows in edges.sides:
        count = int(is_stamped)
        for index, row in enumerate(rows[:_MOST_ROWS]):
            repeats = [_repeats(line, others) and not (stands_alone and _LABEL.match(line.text)) for line in row]
            is_numbered = any(
                _is_folio(line, page, is_repeated, is_alone=len(row) == 1 and not index)
                for line, is_repeated in zip(row, repeats, strict=True)
            )
            if not _is_marginal(row[0], page) or not (all(repeats) or (is_numbered and len(row) <= _MOST_BESIDE_FOLIO)):
                break
            if _stands_apart(rows[index:], is_numbered):
                count = index + 1
        page.running += [
            (_NUMBER.sub("", line.text) if page.is_printout else _key(line), line)
            for row in rows[:count]
            for line in row
        ]
    if page.running:
        page.running.sort(key=lambda one: (one[1].top, one[1].left))
        taken = {id(word) for _, line in page.running for word in line.words}
        page.geometry.words = [word for word in page.geometry.words if id(word) not in taken]
    return page


def _key(line: Line) -> str:
    """Its text without the page's number."""
    if folio := _FOLIO.search(line.text):
        return line.text[: folio.start(1)] + line.text[folio.end(1) :]
    number = line.leaf.number
    return _NUMBER.sub(lambda one: "" if 0 <= number - int(one[0]) <= _FRONT_MATTER else one[0], line.text)


def _is_stamp(row: list[Line], page: Page) -> bool:
    """As a browser puts the date, the title, the address and the page's number on what it prints, even on one page."""
    height = page.geometry.height
    return all(
        one.size < 0.9 * max(page.size, _USUAL_SIZE) and min(one.top, height - one.bottom) < _RIM * height
        for one in row
    )


def _is_marginal(line: Line, page: Page) -> bool:
    height = page.geometry.height
    return (line.top < _ZONE * height or line.bottom > (1 - _ZONE) * height) and line.size < 1.25 * page.size


def _is_folio(line: Line, page: Page, is_repeated: bool, is_alone: bool) -> bool:
    """A bare number may as well be a quantity."""
    folio = _FOLIO.search(line.text)
    if folio is None or len(line.text) > 100:
        return False
    is_own = int(folio[1]) == page.leaf.number
    return folio[0][0].isalpha() or (is_alone and (is_own or is_repeated)) or (is_own and is_repeated)


def _repeats(line: Line, others: list[_Edges]) -> bool:
    key = _NUMBER.sub("0", line.text)
    twins = [twin for edges in others for twin in edges.lines.get(key, ()) if abs(twin.top - line.top) < line.size]
    return sum(_is_twin(line, twin) for twin in twins) >= (2 if len(others) > 4 else 1)


def _is_twin(line: Line, other: Line) -> bool:
    """Only the page's number may differ. Invoices are numbered in turn too, but their numbers have a label."""
    pairs = zip(_NUMBER.finditer(line.text), _NUMBER.findall(other.text), strict=True)
    differing = [(own, int(theirs)) for own, theirs in pairs if own[0] != theirs]
    if len(differing) != 1:
        return not differing
    ((own, theirs),) = differing
    if int(own[0]) - theirs != line.leaf.number - other.leaf.number:
        return False
    if (folio := _FOLIO.search(line.text)) and folio.start(1) == own.start():
        return True
    is_labelled = line.text[: own.start()].rstrip().endswith((":", "#", ".")) or len(line.words) <= 2
    return not is_labelled and 0 <= line.leaf.number - int(own[0]) <= _FRONT_MATTER


def _stands_apart(rows: list[list[Line]], is_numbered: bool) -> bool:
    """The header of a table repeats as well, but is as near to its rows as they are to each other."""
    first, *rest = (row[0] for row in rows[:3])
    gaps = [abs(one.top - other.top) - first.size for one, other in zip((first, *rest), rest, strict=False)]
    if not gaps or (is_numbered and len(rows[0]) <= _MOST_BESIDE_FOLIO and gaps[0] > 0.6 * first.size):
        return True
    headed = [line for line in rows[1] if line.right > first.left]
    is_header_row = 1 < len(rows[0]) == len(headed) and gaps[0] < 2.5 * first.size
    return (
        gaps[0] > first.size and (len(gaps) < 2 or gaps[0] > 1.4 * min(gaps[1], 2 * first.size)) and not is_header_row
    )
