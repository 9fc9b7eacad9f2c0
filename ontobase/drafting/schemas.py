"""Draft from what has a schema already: an OWL file, or the sheets of a data file."""

from typing import Any

from ontobase.document.sheet import Sheet
from ontobase.drafting.outline import Outline, such_as
from ontobase.matching.table_ontology import table_spec
from ontobase.ontology.model import Class, Ontology
from ontobase.ontology.names import unused

_SHARED_KEYS = ("lexicons", "frames", "weights")


def owl_outline(ontology: Ontology) -> Outline:
    """What an OWL file was read as. The imports that an exported one carries are written into it."""
    main, *imported = ontology.definition.values()
    spec = {key: value for key, value in main.items() if key != "imports"}
    for file in imported:
        spec |= {key: file[key] | spec.get(key, {}) for key in _SHARED_KEYS if key in file}
        classes = file.get("classes", {})
        spec["classes"] = spec.get("classes", {}) | {
            name: _with_iris(ontology.classes[name], classes[name]) for name in classes
        }
    outline = Outline(spec, remarks=list(ontology.warnings))
    for name in list(ontology.classes)[:1]:
        outline.comments["classes", name] = "The first class is what a record is. Move another here to change that."
    return outline


def _with_iris(cls: Class, spec: dict[str, Any]) -> dict[str, Any]:
    """An imported class keeps its own namespace."""
    written = spec.get("properties", {}).items()
    properties = {name: _in_full(own) | {"iri": cls.properties[name].iri} for name, own in written}
    return spec | {"iri": cls.iri, "properties": properties}


def _in_full(prop: dict[str, Any] | str | None) -> dict[str, Any]:
    if isinstance(prop, dict):
        return prop
    return {"frame": prop} if prop else {}


def table_outline(sheets: list[Sheet], name: str) -> Outline:
    """A class for each sheet."""
    classes: dict[str, Any] = {}
    outline = Outline({"name": name, "classes": classes})
    for sheet in sheets:
        ((cls, spec),) = table_spec(sheet, sheet.name if len(sheets) > 1 else name)["classes"].items()
        classes[cls := unused(cls, classes)] = spec
        for index, prop in enumerate(spec["properties"]):
            outline.comments["classes", cls, "properties", prop] = such_as(sheet.values(index))
    if len(sheets) > 1:
        outline.remarks.append("Each sheet is a class. The first is extracted, unless --class names another.")
    return outline
