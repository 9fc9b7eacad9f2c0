"""The cells of a table that is held together by the alignment of its text, whatever rules it has."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from ontobase.layout.model import Box, Grid, GridCell
from ontobase.layout.tables.columns import Column, find_columns, part_at_columns, part_figures, place
from ontobase.layout.tables.headers import Piece, header_length, header_pieces
from ontobase.layout.tables.phrases import Line, extent, phrases_of, reading_order
from ontobase.layout.tables.rows import Row, find_rows
from ontobase.layout.tables.strokes import Stroke, between


def aligned_grid(lines: Sequence[Line], level: Sequence[Stroke]) -> Grid | None:
    lines = [part_figures(line) for line in lines]
    columns = find_columns(lines)
    if len(columns) < 2:
        return None
    place(lines, columns)
    ruled = _ruled_lines(lines, columns, level)
    length = header_length(lines, ruled)
    columns = _body_columns(lines, length, columns)
    place(lines, columns)
    lines = [
        line if index + 1 < length and 2 * len(line.phrases) < len(columns) else part_at_columns(line, columns)
        for index, line in enumerate(lines)
    ]
    place(lines, columns)
    pieces = header_pieces(lines[:length], columns, level)
    depth = max((piece.bottom + 1 for piece in pieces), default=0)
    rows = find_rows(lines[length:], columns, {one - length for one in ruled if one > length}) if lines[length:] else []
    for index, row in enumerate(rows, depth):
        pieces += _subheading(row, index, columns) or _row_pieces(row, index)
    return _grid(pieces, columns, depth)


def _body_columns(lines: Sequence[Line], length: int, columns: list[Column]) -> list[Column]:
    """The upper levels of a header blur the columns, but a column with nothing in it shows only in the header."""
    body = find_columns(lines[length:])
    if len(body) >= len(columns):
        return body
    lowest = max(0, length - 1)
    headed = find_columns(lines[lowest:])
    is_bridged = len(lines) - length > 2 and any(one.first < one.last for one in lines[lowest].phrases)
    return headed if len(headed) >= (2 if is_bridged else len(columns)) else columns


def _ruled_lines(lines: Sequence[Line], columns: Sequence[Column], level: Sequence[Stroke]) -> set[int]:
    left, right = columns[0].centre, columns[-1].centre
    return {
        index
        for index, (before, line) in enumerate(pairwise(lines), 1)
        if (rules := between(level, before.middle, line.middle))
        and any(rule.start < left < rule.end for rule in rules)
        and sum(max(0, min(rule.end, right) - max(rule.start, left)) for rule in rules) > 0.75 * (right - left)
    }


def _subheading(row: Row, index: int, columns: Sequence[Column]) -> list[Piece]:
    """Text that is centred over all the columns of figures, or over the whole table, covers them."""
    phrases, last = phrases_of(row), len(columns) - 1
    if len(phrases) == len(row) and last > 1 and not phrases[0].is_figure and phrases[0].first < phrases[0].last:
        for first in (1, 0):
            offset = abs((columns[first].left + columns[last].right) / 2 - phrases[0].centre)
            if first <= phrases[0].first and offset < 0.08 * (columns[last].right - columns[first].left):
                return [Piece(phrases, first, last, index, index)]
    return []


def _row_pieces(row: Row, index: int) -> list[Piece]:
    pieces: list[Piece] = []
    for phrase in sorted(phrases_of(row), key=lambda one: one.first):
        if pieces and phrase.first <= pieces[-1].last:
            if phrase.first > pieces[-1].first and all(one.first < phrase.first for one in pieces[-1].phrases):
                pieces[-1].last = phrase.first - 1
            else:
                pieces[-1].phrases.append(phrase)
                pieces[-1].last = max(pieces[-1].last, phrase.last)
                continue
        pieces.append(Piece([phrase], phrase.first, phrase.last, index, index))
    return pieces


def _grid(pieces: list[Piece], columns: Sequence[Column], depth: int) -> Grid:
    box = extent(phrase for piece in pieces for phrase in piece.phrases)
    xs = [box.left, *((one.right + other.left) / 2 for one, other in pairwise(columns)), box.right]
    ys = _row_edges(pieces, box)
    cells = [
        GridCell(
            piece.top,
            piece.first,
            piece.bottom - piece.top + 1,
            piece.last - piece.first + 1,
            Box(xs[piece.first], ys[piece.top], xs[piece.last + 1], ys[piece.bottom + 1]),
            reading_order(piece.phrases),
            piece.top < depth,
        )
        for piece in (*pieces, *_blanks(pieces, len(ys) - 1, len(columns)))
    ]
    return Grid(box, sorted(cells, key=lambda cell: (cell.row, cell.column)))


def _row_edges(pieces: list[Piece], box: Box) -> list[float]:
    tops: dict[int, float] = {}
    for piece in pieces:
        tops[piece.top] = min(tops.get(piece.top, box.bottom), *(one.top for one in piece.phrases))
    return [*sorted(tops.values()), box.bottom]


def _blanks(pieces: list[Piece], height: int, width: int) -> Iterator[Piece]:
    taken = {(y, x) for one in pieces for y in range(one.top, one.bottom + 1) for x in range(one.first, one.last + 1)}
    return (Piece([], x, x, y, y) for y in range(height) for x in range(width) if (y, x) not in taken)
