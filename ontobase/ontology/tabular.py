"""An ontology that was made from a table. Writers ask whether one is, and must not load what makes it."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from ontobase.ontology.model import Ontology

if TYPE_CHECKING:
    from ontobase.document.sheet import Sheet


@dataclass(frozen=True, eq=False)
class TableOntology(Ontology):
    """A table as the target. Its records are written in its columns."""

    sheet: Sheet = field(kw_only=True)
    properties: Mapping[str, str] = field(kw_only=True)
    """The name of each column's property, by its header."""
