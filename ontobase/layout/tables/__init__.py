"""The tables on a page.

Frames of rules are tried first, and take their words with them. The other words are parted into zones, and in each
zone a run of lines with gaps in the same places is tried. Every distance is measured in the size of the text.
"""

from collections.abc import Iterator
from statistics import median

from ontobase.layout.model import Box, Geometry, Grid
from ontobase.layout.tables.aligned import aligned_grid
from ontobase.layout.tables.lookalikes import is_aligned_table, is_ruled_table
from ontobase.layout.tables.phrases import Phrase, find_lines, find_phrases
from ontobase.layout.tables.ruled import Lattice
from ontobase.layout.tables.runs import find_runs
from ontobase.layout.tables.strokes import Stroke, Strokes, between, find_strokes, frames
from ontobase.layout.tables.zones import find_zones


def find_grids(geometry: Geometry) -> list[Grid]:
    """From the top, and then from the left. Their cells hold the page's own `Word` objects."""
    words = [word for word in geometry.words if word.text and word.size > 0]
    if len(words) < 4:
        return []
    em = median([word.size for word in words])
    strokes = find_strokes(geometry.rules, em)
    phrases = find_phrases(words, strokes.upright, em)
    grids = []
    for frame in frames(strokes, em):
        if grid := _framed_grid(frame, phrases, em):
            grids.append(grid)
            taken = {id(word) for cell in grid.cells for word in cell.words}
            phrases = [one for one in phrases if id(one.words[0]) not in taken]
    grids += _aligned_grids(phrases, strokes.level, em)
    return sorted(grids, key=lambda grid: (grid.box.top // (2 * em), grid.box.left))


def _framed_grid(frame: Strokes, phrases: list[Phrase], em: float) -> Grid | None:
    if len(frame.level) + len(frame.upright) < 3:
        return None
    left, top, right, bottom = frame.box()
    inside = [one for one in phrases if top < one.middle < bottom and left < one.centre < right]
    if len(inside) < 3:
        return None
    lattice = Lattice(frame, inside, em)
    grid = None if lattice.hides_columns() else lattice.grid()
    return grid if grid and is_ruled_table(grid) else None


def _aligned_grids(phrases: list[Phrase], level: list[Stroke], em: float) -> Iterator[Grid]:
    for zone in find_zones(phrases, level, em):
        for run in find_runs(find_lines(zone), level):
            grid = aligned_grid(run, level)
            if grid and is_aligned_table(grid, _is_ruled(grid.box, level, em)):
                yield grid


def _is_ruled(box: Box, level: list[Stroke], em: float) -> bool:
    rules = between(level, box.top - 1.5 * em, box.bottom + 1.5 * em)
    return sum(rule.start < box.left + em and rule.end > box.right - em for rule in rules) > 1
