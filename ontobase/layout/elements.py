"""One page: measured, and then read as paragraphs and tables."""

from bisect import bisect_left
from collections.abc import Iterator
from dataclasses import replace
from itertools import groupby

from ontobase.document.place import Leaf
from ontobase.layout.continued import LongTable
from ontobase.layout.forms import field_rules
from ontobase.layout.forms.boxes import boxed_fields
from ontobase.layout.forms.rows import slip_rows
from ontobase.layout.forms.ticks import with_tick_boxes
from ontobase.layout.lines import Line, lines_of, rows_of, turned_level
from ontobase.layout.model import Box, Geometry, Grid
from ontobase.layout.order import in_reading_order
from ontobase.layout.paragraphs import Paragraph, paragraphs_of
from ontobase.layout.running import Page
from ontobase.layout.skew import skew_of, straightened
from ontobase.layout.statistics import statistics_of
from ontobase.layout.tables import find_grids
from ontobase.layout.writing import Element


def measured(page: Geometry) -> Page:
    page = with_tick_boxes(page)
    leaf = Leaf(page.number, page.width, page.height, skew_of(page), page.turn, page.draw, rules=field_rules(page))
    page = replace(page, words=[word for word in page.words if word.text.strip()])
    return Page(straightened(page, leaf), leaf, statistics_of(page.words).body_size)


def as_it_lies(page: Geometry) -> Page:
    """The grids of a register follow its page's skew, so that is not levelled."""
    leaf = Leaf(page.number, page.width, page.height, 0, page.turn, page.draw)
    return Page(page, leaf, statistics_of(page.words).body_size)


def elements_of(page: Page) -> Iterator[Element]:
    """What is level or in a table, in reading order. It leaves the page with the other words."""
    geometry = page.geometry
    if not page.is_printout and (rows := slip_rows(geometry)) and not _has_typeset_table(geometry):
        geometry.words = [word for word in geometry.words if word.angle]
        yield Paragraph([[[Line(piece, page.leaf)] for piece in row] for row in rows], geometry.width)
        return
    grids = [grid for grid in find_grids(geometry) if grid.cells] if geometry.may_have_tables else []
    taken = {word.box for grid in grids for cell in grid.cells for word in cell.words}
    taken.update(word.box for grid in grids for word in grid.marks)
    loose = [word for word in geometry.words if word.box not in taken]
    geometry.words = [word for word in loose if word.angle]
    lines = lines_of([word for word in loose if not word.angle], geometry.rules, page.leaf)
    rules = [rule for rule in geometry.rules if rule.width > 8 * page.size][:500]
    above = None
    for found in (one for band in _bands(lines, grids, rules) for one in in_reading_order(*band, page.size)):
        if isinstance(found, Grid):
            above = None
            yield from _fields_or_table(found, page)
            continue
        for paragraph in paragraphs_of(found, page.size, page.is_printout):
            paragraph.is_ruled_off = above is not None and any(_parts(one, above, paragraph.first) for one in rules)
            above = paragraph.last
            yield paragraph


def _fields_or_table(grid: Grid, page: Page) -> Iterator[Element]:
    if fields := boxed_fields(grid, page.geometry.rules):
        boxes = (rows_of(lines_of(cell.words, [], page.leaf)) for cell in fields)
        yield from (Paragraph([[[line] for line in row] for row in own], grid.box.right) for own in boxes)
    else:
        yield LongTable.of(grid, page.leaf)


def _bands(lines: list[Line], grids: list[Grid], rules: list[Box]) -> list[tuple[list[Line], list[Grid]]]:
    """No column runs on through a rule that is as wide as all the text."""
    left, right = min((one.left for one in lines), default=0), max((one.right for one in lines), default=0)
    edges = sorted(one.top for one in rules if one.left <= left and right <= one.right)
    bands: dict[int, tuple[list[Line], list[Grid]]] = {}
    for line in lines:
        bands.setdefault(bisect_left(edges, (line.top + line.bottom) / 2), ([], []))[0].append(line)
    for grid in grids:
        bands.setdefault(bisect_left(edges, grid.box.middle), ([], []))[1].append(grid)
    return [bands[at] for at in sorted(bands)]


def _has_typeset_table(page: Geometry) -> bool:
    """A narrow price list has sums at the ends of its rows too, but a till has no room for five columns."""
    grids = find_grids(page) if page.words[0].font else []
    return any(len({cell.column for cell in grid.cells}) > 4 for grid in grids)


def _parts(rule: Box, above: Line, below: Line) -> bool:
    """An underline does not."""
    return (
        above.bottom + 0.3 * above.size < rule.top < below.top and rule.left < below.right and below.left < rule.right
    )


def turned_paragraphs(page: Page) -> Iterator[Paragraph]:
    """Text that runs up or down is read by itself. What slants across the page is a watermark."""
    leaf = replace(page.leaf, is_turned=True)
    for angle, own in groupby(sorted(page.geometry.words, key=lambda word: word.angle), lambda word: word.angle):
        if 10 < angle % 90 < 80:
            page.running.append(((line := Line(list(own), page.leaf)).text, line))
        else:
            yield from paragraphs_of(rows_of(lines_of(list(map(turned_level, own)), [], leaf)), page.size)
