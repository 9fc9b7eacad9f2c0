"""The keys of a profile's file."""

from __future__ import annotations

from typing import Annotated, Literal

from pydantic import BeforeValidator, Field

from ontobase.ontology.schema import Spec, Texts


def _as_field(written: object) -> object:
    return {"from": written} if isinstance(written, str | list) else written or {}


class FieldSpec(Spec):
    sources: Texts = Field([], alias="from")
    value: str | None = None
    fields: dict[str, Annotated[FieldSpec, BeforeValidator(_as_field)]] = Field({})
    date: str | None = None
    names: Literal["inverted", "initials", "direct", "vcard", "vcard-organization"] | None = None
    case: Literal["upper", "lower", "title", "sentence"] | None = None
    pattern: str | None = None
    join: str | None = None
    first: bool = False
    columns: str | None = None
    element: str | None = None
    attributes: dict[str, str] = Field({})


class XmlSpec(Spec):
    record: str = "item"
    namespaces: dict[str, str] = Field({})
    attributes: dict[str, str] = Field({})


class ProfileSpec(Spec):
    version: Literal["1"] = "1"
    description: str = ""
    extends: str | None = None
    xml: XmlSpec | None = None
    fields: dict[str, Annotated[FieldSpec, BeforeValidator(_as_field)]] = Field({})
