"""A table's header in two levels, read as one: `Price` over `net` names the net price."""

from collections.abc import Callable, Iterator

from ontobase.document.labels import LONGEST_LABEL
from ontobase.document.model import Cell, Document, Table
from ontobase.recognize.keywords import Label

_HEADER_ROWS = 4
_WIDEST = 100


def joined_headers(document: Document, table: Table, label_of: Callable[[str], Label]) -> dict[Cell, Label]:
    """By the lower header. There are none unless some pair names a target that neither of the two names alone."""
    labels: dict[Cell, Label] = {}
    settled: dict[Cell, Label] = {}
    for pair in _pairs(table):
        upper, lower = (document.text[one.start : one.end].replace("\n", " ") for one in pair)
        orders = label_of(f"{upper} {lower}"), label_of(f"{lower} {upper}")
        labels[pair[1]] = label = max(orders, key=lambda one: max(one.named.values(), default=0))
        is_new = all(label_of(text).named.keys() != label.named.keys() for text in (upper, lower))
        is_better = all(
            label.named.get(one, 0) > own
            for text in (upper, lower)
            for one, own in label_of(text).named.items()
            if one in label.named
        )
        if label.is_pure and len(label.named) == 1 and (is_new or is_better):
            settled[pair[1]] = label
    taken = {target for label in settled.values() for target in label.named}
    rest = {
        cell: label._replace(named={one: own for one, own in label.named.items() if one not in taken})
        for cell, label in labels.items()
        if not taken.isdisjoint(label.mentioned)
    }
    return rest | settled


def _pairs(table: Table) -> Iterator[tuple[Cell, Cell]]:
    """Each header of one column, with the one above it that covers several."""
    for above, row in zip(table.rows[:_HEADER_ROWS], table.rows[1:_HEADER_ROWS], strict=False):
        for upper in (one for one in above[:_WIDEST] if one.columns > 1 and len(above) > 1 and _is_short(one)):
            under = (one for one in row[:_WIDEST] if 0 <= one.column - upper.column < upper.columns)
            yield from ((upper, one) for one in under if one.columns == 1 and _is_short(one))


def _is_short(cell: Cell) -> bool:
    return cell.start >= 0 and cell.end - cell.start <= LONGEST_LABEL
