"""Where the header of a table without upright rules ends, and the cells in its levels."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from ontobase.layout.tables.columns import Column
from ontobase.layout.tables.phrases import Line, Phrase
from ontobase.layout.tables.strokes import Stroke, between, is_parted

_MOST_LINES = 9
_YEAR = re.compile(r"(?:1[89]|20)\d\d(?:[-–/]\d{2,4})?\W*[a-z\d]?")


@dataclass(eq=False)
class Piece:
    """A cell's phrases, and the rows and columns that it covers."""

    phrases: list[Phrase]
    first: int
    last: int
    top: int = 0
    bottom: int = 0


def is_data(line: Line) -> bool:
    """Whether it has figures after its first column. Years are as likely to be headers."""
    others = [one for one in line.phrases if one.first > 0]
    figures = sum(one.is_figure and not _YEAR.fullmatch(one.text) for one in others)
    return figures > 0 and 3 * figures >= len(others)


def header_length(lines: Sequence[Line], ruled: set[int]) -> int:
    """In lines. `ruled` has those with a rule across the table above them."""
    first_split = next(index for index, line in enumerate(lines) if line.is_split)
    data = next((i for i, line in enumerate(lines) if is_data(line) and line.phrases[0].first == 0), len(lines))
    rules = sorted(index for index in ruled if first_split < index <= _MOST_LINES)
    if data <= _MOST_LINES and data < len(lines) and (before := [index for index in rules if index <= data]):
        return max(index for index in before if index == before[0] or _are_headers(lines[before[0] : index]))
    if rules and rules[0] <= min(data + 2, len(lines) / 2) and not _is_first_row(lines, data, rules[0]):
        return rules[0]
    if data > _MOST_LINES or data == len(lines):
        return first_split + 1
    end = min(first_split + 1, data)
    while end < data and _are_headers(lines[end : end + 1]) and _goes_on(lines[:end], lines[end]):
        end += 1
    return _without_start_of_row(lines, end) if end == data else end


def _without_start_of_row(lines: Sequence[Line], data: int) -> int:
    """A cell that wraps may begin above its row's figures. It is then nearer to them than to the header."""
    start = data
    while start > 1 and not lines[start - 1].is_split:
        start -= 1
    if start == data or not lines[start - 1].is_split:
        return data
    gap, step = (lines[at].middle - lines[at - 1].middle for at in (start, data))
    return start if gap > 1.2 * step and lines[start].phrases[0].first == lines[start].phrases[0].last else data


def _is_first_row(lines: Sequence[Line], data: int, ruled: int) -> bool:
    """Whether a line above the first rule has the figures of the rows under it, as in a striped table."""

    def figures(line: Line) -> set[int]:
        return {one.first for one in line.phrases if one.is_figure}

    following = next(filter(is_data, lines[ruled:]), None)
    is_headed = 0 < data < ruled and any(len(one.phrases) >= max(2, len(figures(lines[data]))) for one in lines[:data])
    return is_headed and following is not None and figures(lines[data]) == figures(following)


def _are_headers(lines: Sequence[Line]) -> bool:
    return any(line.is_split or line.phrases[0].first > 0 for line in lines)


def _goes_on(header: Sequence[Line], line: Line) -> bool:
    """A line that fills the first column a second time, with a capital, is a row that happens to have no figures."""
    stub = line.phrases[0]
    if line.top - header[-1].bottom > stub.size and len(header[-1].phrases) >= len(line.phrases):
        return False
    return stub.first > 0 or stub.text[0].islower() or all(one.phrases[0].first > 0 for one in header)


def header_pieces(lines: Sequence[Line], columns: Sequence[Column], level: Sequence[Stroke]) -> list[Piece]:
    """Phrases above each other in the same columns are one cell. One with nothing under it reaches down."""
    pieces: list[Piece] = []
    lowest: dict[int, Piece] = {}
    for index, line in enumerate(lines):
        _widen(line, lines[index + 1 :], columns, level)
        for phrase in line.phrases:
            above = lowest.get(phrase.first)
            if above and _continues(above, phrase, level):
                above.phrases.append(phrase)
                continue
            covered = range(phrase.first, phrase.last + 1)
            depth = max((lowest[column].top + 1 for column in covered if column in lowest), default=0)
            pieces.append(Piece([phrase], phrase.first, phrase.last, depth, depth))
            lowest.update(dict.fromkeys(covered, pieces[-1]))
    depth = max((piece.top for piece in pieces), default=0)
    for piece in pieces:
        if all(lowest[column] is piece for column in range(piece.first, piece.last + 1)):
            piece.bottom = depth
    return pieces


def _continues(above: Piece, phrase: Phrase, level: Sequence[Stroke]) -> bool:
    upper = above.phrases[-1]
    if abs(upper.middle - phrase.middle) < 0.5 * phrase.size:
        return above.last == phrase.last
    is_alike = (above.first, above.last) == (phrase.first, phrase.last)
    return is_alike and not is_parted(level, upper.middle, phrase.middle, phrase.centre)


def _widen(line: Line, below: Sequence[Line], columns: Sequence[Column], level: Sequence[Stroke]) -> None:
    """A header covers the columns that the rule under it does, or else those that it is centred over."""
    if not any(one.is_split for one in below):
        return
    for index, phrase in enumerate(line.phrases):
        low = line.phrases[index - 1].last + 1 if index else min(1, phrase.first)
        high = line.phrases[index + 1].first - 1 if index + 1 < len(line.phrases) else len(columns) - 1
        rule = _underline(phrase, line, below, level)
        covered = [i for i in range(low, high + 1) if rule and rule.start < columns[i].centre < rule.end]
        if covered:
            phrase.first, phrase.last = min(covered[0], phrase.first), max(covered[-1], phrase.last)
        if len(covered) < 2 and phrase.first and 2 * len(line.phrases) <= len(columns) + 1:
            _centre(phrase, low, high, columns, below)


def _underline(phrase: Phrase, line: Line, below: Sequence[Line], level: Sequence[Stroke]) -> Stroke | None:
    under = [one for lower in below for one in lower.phrases if one.first <= phrase.last and one.last >= phrase.first]
    limit = under[1].middle if len(under) > 1 and under[0].middle + phrase.size / 2 < under[1].middle else 0
    for rule in between(level, phrase.middle, max(limit, under[0].middle if under else below[0].middle)):
        if rule.start < phrase.centre < rule.end:
            return rule if sum(rule.start < one.centre < rule.end for one in line.phrases) == 1 else None
    return None


def _centre(phrase: Phrase, low: int, high: int, columns: Sequence[Column], below: Sequence[Line]) -> None:
    def offset(span: tuple[int, int]) -> float:
        return abs((columns[span[0]].left + columns[span[1]].right) / 2 - phrase.centre)

    own = (phrase.first, phrase.last)
    is_word_wrap = phrase.first == phrase.last and offset(own) < max(phrase.size, phrase.width / 2)
    # Headers that recur, as "men" and "women" do under each year, show that there is a level above them.
    lowest = [one.text for one in below[-1].phrases]
    if is_word_wrap and not any(one.first == phrase.first and lowest.count(one.text) > 1 for one in below[-1].phrases):
        return
    spans = [(first, last) for first in range(low, phrase.first + 1) for last in range(phrase.last, high + 1)]
    centred = [span for span in spans if offset(span) < 1.2 * phrase.size]
    fair = [span for span in centred if span[1] - span[0] < (len(columns) - 1) / 2 or (low, high) == span]
    phrase.first, phrase.last = max(fair or centred or [own], key=lambda span: (span[1] - span[0], -offset(span)))
