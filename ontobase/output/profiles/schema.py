"""The keys of a profile's file."""

from __future__ import annotations

from typing import Annotated, Literal

from ontobase.ontology.specs import Spec, Spelt, Texts, short_for


class FieldSpec(Spec):
    sources: Annotated[Texts, Spelt("from")] = []
    value: str | None = None
    fields: _Fields = {}
    date: str | None = None
    names: Literal["inverted", "initials", "direct", "vcard", "vcard-organization"] | None = None
    case: Literal["upper", "lower", "title", "sentence"] | None = None
    pattern: str | None = None
    join: str | None = None
    first: bool = False
    columns: str | None = None
    element: str | None = None
    attributes: dict[str, str] = {}


_Fields = dict[str, Annotated[FieldSpec, short_for("from"), short_for("from", list[str])]]


class XmlSpec(Spec):
    record: str = "item"
    namespaces: dict[str, str] = {}
    attributes: dict[str, str] = {}


class ProfileSpec(Spec):
    version: Literal["1"] = "1"
    description: str = ""
    extends: str | None = None
    xml: XmlSpec | None = None
    fields: _Fields = {}
