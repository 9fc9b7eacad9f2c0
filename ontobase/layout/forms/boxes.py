"""Ruled boxes that look like a table, and are the fields of a form."""

from dataclasses import replace

from ontobase.layout.model import Box, Grid, GridCell

_MOST_FIELDS = 150


def boxed_fields(grid: Grid, rules: list[Box]) -> list[GridCell]:
    """The filled boxes, if most have a caption in their top corner and a value under it; otherwise none."""
    filled = [cell for cell in _boxes(grid, rules) if cell.words] if rules and len(grid.cells) <= _MOST_FIELDS else []
    captions = {cell: caption for cell in filled if (caption := _caption(cell))}
    top = [cell in captions for cell in filled if cell.row == filled[0].row]
    are_distinct = len(set(captions.values())) == len(captions) > 1
    return filled if are_distinct and len(captions) >= 0.6 * len(filled) and 2 * sum(top) >= len(top) else []


def _boxes(grid: Grid, rules: list[Box]) -> list[GridCell]:
    """The search for tables may have parted the first captions from their values, where no rule does."""
    cells = {(cell.row, cell.column): cell for cell in grid.cells}
    if any(_has_rule_above(cell, rules) for cell in grid.cells if cell.row == 2):
        for cell in [one for one in grid.cells if one.row == 1 and not _has_rule_above(one, rules)]:
            if upper := cells.get((0, cell.column)):
                box = upper.box._replace(bottom=cell.box.bottom)
                cells[0, cell.column] = replace(upper, box=box, words=upper.words + cells.pop((1, cell.column)).words)
    return list(cells.values())


def _has_rule_above(cell: GridCell, rules: list[Box]) -> bool:
    left, top, right, bottom = cell.box
    return any(abs(one.top - top) < (bottom - top) / 4 and one.left < (left + right) / 2 < one.right for one in rules)


def _caption(cell: GridCell) -> str:
    """A first line that was not wrapped, as the next word would have fitted."""
    first = [word for word in cell.words if word.box.top < cell.words[0].box.bottom - word.size / 2]
    if not 0 < len(first) < len(cell.words) or len(first) > 7 or any(map(str.isdigit, first[-1].text)):
        return ""
    following = cell.words[len(first)]
    room = cell.box.right - first[-1].box.right - following.box.width
    is_in_corner = first[0].box.left - cell.box.left < 1.5 * first[0].size
    return " ".join(word.text for word in first) if is_in_corner and room > 2 * following.size else ""
