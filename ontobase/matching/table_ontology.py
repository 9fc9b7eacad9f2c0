"""The ontology that a table stands for: a class with a property for each column."""

import re
from collections.abc import Sequence
from dataclasses import fields
from functools import cache
from typing import Any

from ontobase import values
from ontobase.document.sheet import Sheet
from ontobase.matching.schema import is_called_key, without_unit
from ontobase.matching.thesaurus import expected_kinds
from ontobase.ontology import load
from ontobase.ontology.names import name_words, unused
from ontobase.ontology.tabular import TableOntology
from ontobase.values.model import Amount, Value
from ontobase.values.texts import is_placeholder
from ontobase.values.units import is_unit, unit_of

_FITTING_SHARE = 0.9
_TYPES = ("boolean", "year", "integer", "number", "date", "time", "money", "quantity", "duration", "email", "url")
"""From the narrowest to the widest, as a column takes the first that reads it."""
_TOLD_BY_HEADER = ("date", "year", "money", "phone", "email", "url", "identifier")
_CODE = re.compile(r"0\d+|\d{16,}")


def table_ontology(sheet: Sheet, name: str) -> TableOntology:
    ontology = load.from_data(table_spec(sheet, name))
    names = dict(zip((column.header for column in sheet.columns), ontology.record_class().properties, strict=True))
    own = {one.name: getattr(ontology, one.name) for one in fields(ontology)}
    return TableOntology(**own, sheet=sheet, properties=names)


def table_spec(sheet: Sheet, name: str) -> dict[str, Any]:
    """The content of an ontology file, with the properties in the order of the columns."""
    properties: dict[str, Any] = {}
    for index, column in enumerate(sheet.columns):
        spec = _frame(column.header, [text for text in sheet.values(index) if not is_placeholder(text)])
        own = unused(_property_name(_without_aside(column.header) if "unit" in spec else column.header), properties)
        if column.path and name_words(own) != name_words(column.header):
            spec["keywords"] = [column.header]
        properties[own] = spec | ({"count": "0..*"} if column.lists else {})
    cls = "".join(word.title() for word in name_words(name))
    return {
        "name": re.sub(r"[^\w.-]+", "-", name).strip("-") or "table",
        "classes": {cls if cls[:1].isalpha() else f"Row{cls}": {"properties": properties}},
    }


def _without_aside(header: str) -> str:
    return re.sub(r"\s*[(\[][^()\[\]]*[)\]]$", "", header)


def _property_name(header: str) -> str:
    name = "_".join(name_words(header))
    name = re.sub(r"[^\w]", "", name if name[:1].isalpha() else f"column_{name}").rstrip("_")
    return name + "s" * name.endswith("_unit")  # That ending is kept for the units of amounts.


def _frame(header: str, texts: Sequence[str]) -> dict[str, Any]:
    named = _named_frame(header)
    if any(map(_CODE.fullmatch, texts)) and named != "phone":
        return {"frame": "identifier"}
    shown = next((kind for kind in _TYPES if _reads(kind, texts, named)), "text") if texts else None
    if shown in (None, "integer", "number", "money", "quantity") and (amount := _amount_frame(header)):
        return amount
    if shown is None or (named == "identifier" and shown in ("integer", "number")):
        return {"frame": named or "text"}
    if named == "phone" and _reads("phone", texts, named):
        return {"frame": "phone"}
    # A few whole prices do not show that no price has cents.
    return {"frame": "number" if shown == "integer" and named == "money" else shown}


def _amount_frame(header: str) -> dict[str, Any] | None:
    """That of a header such as `Weight (kg)`."""
    unit = without_unit(header)[1]
    if unit and unit_of(unit) == unit:
        return {"frame": "quantity", "unit": unit}
    return {"frame": "money", "unit": unit} if unit and is_unit("money", unit) else None


def _named_frame(header: str) -> str | None:
    """The bundled frame that a header's last word names, as in `Birth date`."""
    last = "".join(name_words(_without_aside(header))[-1:])
    named = next((name for name, keywords in _telling_words().items() if last in keywords), None)
    if named is None and "money" in expected_kinds(last):
        return "money"
    return named or ("identifier" if is_called_key(header) else None)


@cache
def _telling_words() -> dict[str, set[str]]:
    """A frame's name and first keyword. Its other keywords, such as `contact`, only hint at it."""
    spec = {"classes": {"Frames": {"properties": {name: name for name in _TOLD_BY_HEADER}}}}
    properties = load.from_data(spec).record_class().properties
    return {name: {name, *prop.frame.hints[:1]} for name, prop in properties.items()}


def _reads(kind: str, texts: Sequence[str], named: str | None) -> bool:
    if kind == "year" and named not in ("year", "date"):
        return False
    if kind == "boolean" and all(map(str.isdecimal, texts)):
        return False
    fitting = sum(any(_is_typical(kind, text, one.value) for one in values.read(kind, text)) for text in texts)
    return fitting >= _FITTING_SHARE * len(texts)


def _is_typical(kind: str, text: str, value: Value) -> bool:
    """Readers are lenient, as they are told what a text is. Here the text must show it."""
    if isinstance(value, Amount):
        return value.unit is not None
    if kind == "integer":
        return text.lstrip("-").isdecimal()
    if kind == "number":
        return not any(map(str.isalpha, text))
    if kind == "date":
        # A date has no time of day, so a column that has them stays text.
        return bool(re.search(r"\d{4}|\d\D+\d+\D+\d", text)) and not re.search(r"[1-9]:\d\d|[1-9]0:\d\d|:0?[1-9]", text)
    return text.lower().startswith(("http", "www.")) if kind == "url" else True
