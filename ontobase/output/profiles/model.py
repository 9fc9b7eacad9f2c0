"""A profile, resolved against the class whose records it writes."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from pathlib import Path

from ontobase.ontology.model import Class
from ontobase.output.cells import Cell

Style = Callable[[Cell], Cell]
"""One change to how a value is written. It raises `UnfitError` for a value that it cannot write."""


class UnfitError(Exception):
    """Says why a value has no place in its field."""


@dataclass(frozen=True)
class Field:
    """It takes values from `sources`, or is the `constant`, or is a group of `fields`."""

    name: str
    sources: tuple[tuple[str, ...], ...] = ()
    """Choices in order, each the dotted names that it stands for. The first that gives a value is taken."""
    constant: str | None = None
    fields: tuple[Field, ...] = ()
    styles: tuple[Style, ...] = ()
    is_list: bool = False
    join: str | None = None
    only_first: bool = False
    columns: int | None = None
    tags: tuple[str, ...] = ()
    """Its XML element and those that it is wrapped in, from the outermost, each as `{namespace}name`."""
    attributes: Mapping[str, str] = field(default_factory=dict)

    @property
    def headers(self) -> list[str]:
        return [f"{self.name} {number + 1}" for number in range(self.columns)] if self.columns else [self.name]


@dataclass(frozen=True)
class XmlForm:
    tag: str
    namespaces: Mapping[str, str]
    attributes: Mapping[str, str]


@dataclass(frozen=True, eq=False)
class Profile:
    """How records are written for one catalogue. Get one from `load_profile`."""

    name: str
    cls: Class = field(repr=False)
    fields: tuple[Field, ...] = field(repr=False)
    xml: XmlForm | None = field(repr=False)
    has_review: bool = field(repr=False)
    files: tuple[Path, ...] = ()
    """Its own, then those that it extends."""
