"""A match between two schemas, with all that it takes to carry it out. It is plain data, so it can be saved."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum


class MatchKind(StrEnum):
    """How the columns of a match become values of its targets."""

    DIRECT = "direct"
    """One column is one property."""
    SPLIT = "split"
    """One column holds a value for each of several properties: see `separator` and `pattern`."""
    MERGE = "merge"
    """Several columns, in the order of `source`, make one value: see `joiner`."""
    UNION = "union"
    """Each of several columns gives a value of one property."""
    SELECTION = "selection"
    """A column says which subclass a row is of: see `classes`. `target` names the subclasses."""
    HEADER = "header"
    """The headers are values: see `headers` and `header_target`."""
    CONVERSION = "conversion"
    """One column is one property, in another unit or other codes: see `unit` and `codes`."""


@dataclass(frozen=True, slots=True)
class Match:
    """Source columns, by their headers as written, and the target's columns or properties that they fill.

    A nested property has a dotted name, such as `seller.phone`, and an OWL entity is named by its IRI.
    """

    source: tuple[str, ...]
    target: tuple[str, ...]
    kind: MatchKind = MatchKind.DIRECT
    score: float = 1.0
    shares: Mapping[str, float] = field(default_factory=dict)
    """How much of the score is owed to `names`, `values`, `expected` and `structure`. They add up to it."""
    samples: tuple[str, ...] = ()
    """A few of the source's values, for the person who reviews the match."""
    is_alternative: bool = False
    """Whether it is only a close rival of another match. It is shown for review, and never carried out."""
    doubt: str = ""
    """What had to be guessed. `extract` warns of it, unless a mapping is given."""
    sheet: str = ""
    """The source's sheet, where it has several."""

    separator: str | None = None
    """Split: a cell is cut here, and the pieces go to the targets in order. The last takes whatever is left."""
    pattern: str | None = None
    """Split: a regular expression that is searched for in a cell, with a group for each target, in order.

    A group that takes no part gives no value. With neither this nor a separator, each target reads the whole cell.
    """
    joiner: str = " "
    """Merge: what stands between the cells. Empty cells are left out."""
    classes: Mapping[str, str] = field(default_factory=dict)
    """Selection: from a cell's text to the subclass of its row."""
    headers: Mapping[str, str] = field(default_factory=dict)
    """Header: from each source column to the value that its header stands for.

    Without `header_target`, the target gets that value in the rows where the column is ticked.
    """
    header_target: str | None = None
    """Header: the one of the two targets that takes the header's value, such as a year, while the other takes the cell.

    Each of the columns then makes a row of its own.
    """
    unit: str | None = None
    """The unit or currency of the cells that state none, as the header gave it. Any kind of match may have one."""
    target_unit: str | None = None
    """The unit that a target table's header asks for. An ontology's property declares its own."""
    codes: Mapping[str, str] = field(default_factory=dict)
    """Conversion: from a cell's text to the target's word for it. Other cells are read as they are."""
