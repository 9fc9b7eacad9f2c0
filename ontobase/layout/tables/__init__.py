"""The tables on a page.

Frames of rules are tried first, then frames of shaded cells, and each takes its words with it. The other words are
parted into zones, and in each zone a run of lines with gaps in the same places is tried. Every distance is measured in
the size of the text, so the page's unit does not matter.
"""

from collections.abc import Iterator
from statistics import median

from ontobase.layout.model import Box, Geometry, Grid
from ontobase.layout.tables.aligned import aligned_grid
from ontobase.layout.tables.lookalikes import is_aligned_table, is_drawing, is_ruled_table
from ontobase.layout.tables.marks import without_marks
from ontobase.layout.tables.phrases import Phrase, find_lines, find_phrases, turned_headers, turned_phrases
from ontobase.layout.tables.ruled import Lattice
from ontobase.layout.tables.runs import find_runs
from ontobase.layout.tables.strokes import Stroke, Strokes, between, find_strokes, frames, shade_edges
from ontobase.layout.tables.zones import find_zones


def find_grids(geometry: Geometry) -> list[Grid]:
    """From the top, and then from the left."""
    words = [word for word in geometry.words if word.text.strip() and word.size > 0]
    if len(words) < 4:
        return []
    em = median([word.size for word in words if len(word.text) > 1] or [words[0].size])
    words, marked, typed_rules = without_marks(words, em)
    rules = geometry.rules + typed_rules
    strokes = find_strokes(rules, em)
    phrases = find_phrases([word for word in words if not word.angle], strokes.upright, em)
    phrases += turned_phrases(words, em)
    grids, phrases = _framed_grids(strokes, phrases, geometry, em)
    if edges := shade_edges(geometry.shades, em):
        strokes = find_strokes(rules + edges, em)
        shaded, phrases = _framed_grids(strokes, phrases, geometry, em, are_shades=True)
        grids += shaded
    level = [one for one in phrases if not one.words[0].angle]
    grids += _aligned_grids(level + turned_headers(phrases), strokes.level, geometry, em)
    for grid in grids:
        grid.marks = [word for word in marked if grid.box.touches(word.box)]
    return sorted(grids, key=lambda grid: (grid.box.top // (2 * em), grid.box.left))


def _framed_grids(
    strokes: Strokes, phrases: list[Phrase], page: Geometry, em: float, are_shades: bool = False
) -> tuple[list[Grid], list[Phrase]]:
    """With the phrases that are in none of them."""
    grids = []
    for frame in frames(strokes, em):
        left, top, right, bottom = frame.box()
        if len(frame.level) + len(frame.upright) < 3 or min(right - left, bottom - top) < 1.5 * em:
            continue
        inside = [one for one in phrases if top < one.middle < bottom and left < one.centre < right]
        if len(inside) < 3:
            continue
        lattice = Lattice(frame, inside, em)
        if lattice.hides_columns() or lattice.goes_on_among(phrases) or (are_shades and not lattice.is_drawn_whole()):
            continue
        if (grid := lattice.grid()) and is_ruled_table(grid) and not is_drawing(grid, page, em):
            grids.append(grid)
            taken = set(lattice.phrases)
            phrases = [one for one in phrases if one not in taken]
    return grids, phrases


def _aligned_grids(phrases: list[Phrase], level: list[Stroke], page: Geometry, em: float) -> Iterator[Grid]:
    for zone in find_zones(phrases, level, em):
        for run in find_runs(find_lines(zone), level):
            grid = aligned_grid(run, level)
            if grid and is_aligned_table(grid, _is_ruled(grid.box, level, em)) and not is_drawing(grid, page, em):
                yield grid


def _is_ruled(box: Box, level: list[Stroke], em: float) -> bool:
    rules = between(level, box.top - 1.5 * em, box.bottom + 1.5 * em)
    return sum(rule.start < box.left + em and rule.end > box.right - em for rule in rules) > 1
