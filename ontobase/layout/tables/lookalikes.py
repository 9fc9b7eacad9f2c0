"""What has rows and columns and is no table: charts, lists, addresses, tables of contents and columns of prose."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import pairwise

from ontobase.layout.model import Box, Geometry, Grid, GridCell, around
from ontobase.layout.tables.phrases import BULLET, FIGURE
from ontobase.values.addresses import POSTAL_CODE, names_a_street
from ontobase.values.words import words

_MARKER = re.compile(rf"{BULLET.pattern}|[-–—*o§†‡]+|[(\[]?(?:\d{{1,3}}|[a-zA-Z]|[ivxIVX]+)[.)\]]|\d+(?:\.\d+)+\.?")
_LONGEST_ADDRESS = 8
_MOST_CURVES = 200
_NUMBER = re.compile(r"[-−$€£]?\d[\d,. ]{0,20}%?")
_OPERATOR = re.compile(r"[=∑∫∂√\ufffd]|^[()\[\]{}]+$")
_PAGE_NUMBER = re.compile(r"\d{1,4}|[ivx]+")


def is_ruled_table(grid: Grid) -> bool:
    """The lines of a chart leave most places empty, and those of a page's design hold whole articles."""
    filled = [cell for cell in grid.cells if cell.words]
    rows, columns = _by(filled, "row"), _by(filled, "column")
    if sum(len(row) > 1 for row in rows) < min(2, len(rows) - 1) or len(rows) < 2 or len(columns) < 2:
        return False
    ink = sum(word.box.area for cell in filled for word in cell.words)
    is_headed = len(rows[0]) >= max(2, len(columns) - 1) and len(columns[0]) >= len(rows) - 1
    is_filled = len(filled) >= 0.4 * len(grid.cells) or is_headed
    is_page = max(len(cell.words) for cell in filled) > 250
    return len(filled) >= 3 and is_filled and ink > 0.035 * grid.box.area and not is_page


def is_drawing(grid: Grid, page: Geometry, em: float) -> bool:
    """Whether it is the labels of a chart or a diagram."""
    return _has_curves(grid, page.curves, em) or _has_bars(grid.box, page.shades, em)


def _has_curves(grid: Grid, curves: Sequence[Box], em: float) -> bool:
    """They run from cell to cell, or fill cells that are far higher than their text. A round frame is no sign."""
    left, top, right, bottom = grid.box
    inside = [
        one
        for one in curves
        if grid.box.holds_middle(one)
        and max(one.width, one.height) > 2 * em
        and not (one.left < left + em and one.right > right - em)
    ][:_MOST_CURVES]

    def is_in_cell(curve: Box) -> bool:
        narrowed = Box(curve.left + em, curve.top + em / 2, curve.right - em, curve.bottom - em / 2)
        return any(cell.box.holds(narrowed) for cell in grid.cells)

    if len(inside) > 2 and bottom - top > 4 * em * (grid.cells[-1].row + 1) and len(inside) > len(grid.cells) / 5:
        return True
    return sum(not is_in_cell(one) for one in inside) > len(grid.cells) / 100


def _has_bars(box: Box, shades: Sequence[Box], em: float) -> bool:
    """Shades of one breadth and many lengths that start from one line."""
    lengths: dict[tuple[str, int, int], set[int]] = {}
    for left, top, right, bottom in shades:
        if left < box.right and right > box.left and top < box.bottom and bottom > box.top - 2 * em:
            width, height = round(3 * (right - left) / em), round(3 * (bottom - top) / em)
            lengths.setdefault(("upright", round(bottom / em), width), set()).add(height)
            lengths.setdefault(("level", round(left / em), height), set()).add(width)
    return any(len(own) > 4 for own in lengths.values())


def is_aligned_table(grid: Grid, is_ruled: bool) -> bool:
    """With no rules to show that a table was meant, it takes more rows, and figures or a third column."""
    filled = [cell for cell in grid.cells if cell.words]
    body = [cell for cell in filled if not cell.is_header]
    rows, columns = _by(filled, "row"), _by([cell for cell in body if cell.columns == 1], "column")
    full_rows = sum(len(row) > 1 for row in rows)
    if len(columns) < 2 or full_rows < 2 or len(filled) < 0.35 * len(grid.cells):
        return False
    if (
        _is_list(columns)
        or _is_letterhead(columns)
        or _is_contents(rows, columns)
        or _is_chart(columns, len(filled) / len(grid.cells))
        or _is_prose(columns, is_ruled)
        or (not is_ruled and all(map(_is_entries, columns)))
    ):
        return False
    if _is_jumble(filled, len(rows)) or 3 * sum(map(_is_flush, columns)) < 2 * len(columns):
        return False
    has_figures = any(
        2 * sum(FIGURE.fullmatch(_text(one)) is not None for one in own) > len(own) for own in columns[1:]
    )
    has_header = any(cell.is_header and cell.words[0].is_bold for cell in filled) and not body[0].words[0].is_bold
    if is_ruled:
        return full_rows >= 3 or (has_figures and len(filled) > 0.6 * len(grid.cells))
    if len(columns) > 2:
        is_square = all(len(row) == len(columns) for row in rows)
        return full_rows >= (3 if has_figures or has_header or is_square else 4) or (
            is_square and has_figures and len(body) < len(filled)
        )
    is_form = 2 * sum(_text(cell).endswith(":") for cell in columns[0]) > len(columns[0])
    return not is_form and (has_figures or has_header) and full_rows >= (3 if len(body) < len(filled) else 4)


def _by(cells: Sequence[GridCell], track: str) -> list[list[GridCell]]:
    groups: dict[int, list[GridCell]] = {}
    for cell in cells:
        groups.setdefault(getattr(cell, track), []).append(cell)
    return [group for _, group in sorted(groups.items())]


def _text(cell: GridCell) -> str:
    return " ".join([word.text for word in cell.words])


def _is_list(columns: list[list[GridCell]]) -> bool:
    def is_marks(column: list[GridCell]) -> bool:
        return sum(_MARKER.fullmatch(_text(cell)) is not None for cell in column) > 0.7 * len(column)

    is_bulleted = all(2 * sum(BULLET.match(_text(cell)) is not None for cell in own) > len(own) for own in columns)
    is_figures = all(FIGURE.fullmatch(_text(cell)) for cell in columns[1])
    return is_bulleted or (len(columns) == 2 and is_marks(columns[0]) and not is_figures)


def _is_letterhead(columns: list[list[GridCell]]) -> bool:
    """An address in the first column, line under line, or labels with colons in one between the others."""
    if len(columns[0]) > _LONGEST_ADDRESS:
        return False
    if any(len(own) > 1 and all(_text(cell).endswith(":") for cell in own) for own in columns[1:-1]):
        return True
    lines = list(map(_text, columns[0]))
    streets = [at for at, line in enumerate(lines) if names_a_street(line) and any(map(str.isdigit, line))]
    towns = [at for at, line in enumerate(lines) if at not in streets and POSTAL_CODE.search(line) and " " in line]
    return len(streets) == len(towns) == 1 and 0 < towns[0] - streets[0] <= 3


def _is_contents(rows: list[list[GridCell]], columns: list[list[GridCell]]) -> bool:
    """Titles, each with the number of a later page, under no header."""
    pages = [_text(cell) for cell in columns[-1]]
    if len(columns) > 3 or sum(_PAGE_NUMBER.fullmatch(page) is not None for page in pages) < 0.8 * len(pages):
        return False
    title = _text(rows[0][-1]).lower()
    is_headed = len(rows[0]) > 1 and not _PAGE_NUMBER.fullmatch(title) and title not in words("page number titles")
    numbers = [int(page) for page in pages if page.isdecimal() and len(page) < 5]
    is_titled = sum(not FIGURE.fullmatch(_text(cell)) for cell in columns[-2]) > 0.8 * len(columns[-2])
    return is_titled and not is_headed and len(numbers) > 1 and numbers == sorted(numbers)


def _is_chart(columns: list[list[GridCell]], fill: float) -> bool:
    """An axis counts down in equal steps, and little but another axis stands in line with its labels."""
    return _is_axis(columns[0]) and (fill < 0.75 or (len(columns) == 2 and _is_axis(columns[1])))


def _is_axis(column: list[GridCell]) -> bool:
    texts = [word.text for cell in column for word in cell.words if _NUMBER.fullmatch(word.text)]
    values = [int(re.sub(r"\D", "", text)) * (-1 if text[0] in "-−" else 1) for text in texts]
    steps = Counter(before - after for before, after in pairwise(values))
    is_years = all(1800 < value < 2100 for value in values)
    return not is_years and any(step > 0 and count >= max(2, 0.7 * steps.total()) for step, count in steps.items())


def _is_prose(columns: list[list[GridCell]], is_ruled: bool) -> bool:
    def is_running(column: list[GridCell]) -> bool:
        return sum(_text(cell).count(" ") + 1 for cell in column) >= (7 if is_ruled else 4) * len(column)

    return sum(len(own) for own in columns if is_running(own)) > 0.75 * sum(map(len, columns))


def _is_entries(column: list[GridCell]) -> bool:
    """A table's column holds one kind of thing. One of adverts has names, prose and prices in turn, or labels."""
    texts = [_text(cell) for cell in column]
    with_figures = sum(any(map(str.isdigit, text)) for text in texts) / len(texts)
    is_wordy = sum(map(str.isalpha, "".join(texts))) > 6 * len(texts)
    is_labelled = 2 * sum(": " in text for text in texts) > len(texts)
    has_sentences = 4 * sum(text.endswith((".", "!")) for text in texts) >= len(texts)
    return is_wordy and (0.2 <= with_figures <= 0.7 or is_labelled or has_sentences)


def _is_jumble(cells: list[GridCell], height: int) -> bool:
    """The parts of a formula are mostly signs or lie closer than lines do, and headlines differ in size."""
    sizes = sorted(max(word.size for word in cell.words) for cell in cells)
    box = around(word.box for cell in cells for word in cell.words)
    signs = sum(not FIGURE.fullmatch(text := _text(cell)) and _OPERATOR.search(text) is not None for cell in cells)
    is_crowded = box.height < 0.85 * height * sizes[len(sizes) // 2]
    return is_crowded or 3 * signs > len(cells) or sizes[len(sizes) * 3 // 4] > 1.7 * sizes[len(sizes) // 4]


def _is_flush(column: list[GridCell]) -> bool:
    """Whether most of its cells share an edge or their middle. Labels may be indented and figures have marks."""
    boxes, slack = [around(word.box for word in cell.words) for cell in column], column[0].words[0].size
    for edges in (
        [one.left for one in boxes],
        [one.right for one in boxes],
        [one.centre for one in boxes],
    ):
        usual = sorted(edges)[len(edges) // 2]
        if sum(abs(edge - usual) < 0.8 * slack for edge in edges) > 0.6 * len(edges):
            return True
    return False
