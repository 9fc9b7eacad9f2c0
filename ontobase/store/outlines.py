"""An ontology in a knowledge base: its outline, which stored records need, and its definition, which reads text.

The outline stands by itself, so records stay readable without the frames, files and Python code that found them.
"""

import json
import sqlite3
from collections.abc import Container, Iterator, Sequence
from dataclasses import replace
from functools import lru_cache
from hashlib import sha256
from pathlib import Path
from typing import Any

from ontobase.errors import UsageError
from ontobase.ontology.model import Class, Count, Frame, Ontology, Property, Validation
from ontobase.store.database import decoding


def save_ontology(connection: sqlite3.Connection, ontology: Ontology) -> int:
    """Make it the latest of its name, and give its row."""
    outline, definition = json.dumps(_outline(ontology)), json.dumps(ontology.definition)
    digest = sha256(f"{outline}{definition}".encode()).hexdigest()
    connection.execute(
        "INSERT OR IGNORE INTO ontologies (name, digest, is_latest, outline, definition) VALUES (?, ?, 1, ?, ?)",
        (ontology.name, digest, outline, definition),
    )
    connection.execute(
        "UPDATE ontologies SET is_latest = NOT is_latest WHERE name = ? AND is_latest != (digest = ?)",
        (ontology.name, digest),
    )
    return int(connection.execute("SELECT id FROM ontologies WHERE digest = ?", (digest,)).fetchone()[0])


def outline_of(connection: sqlite3.Connection, row: int) -> Ontology:
    return _from_outline(connection.execute("SELECT outline FROM ontologies WHERE id = ?", (row,)).fetchone()[0])


def outlines(connection: sqlite3.Connection) -> dict[str, Ontology]:
    """The latest of each name, with the classes and properties that only records of its earlier versions have."""
    rows = connection.execute(
        "SELECT name, id FROM ontologies "
        "WHERE is_latest OR EXISTS (SELECT 1 FROM readings WHERE ontology_id = ontologies.id) "
        "ORDER BY name, is_latest DESC, id DESC"
    )
    versions: dict[str, list[Ontology]] = {}
    for name, row in rows.fetchall():
        versions.setdefault(name, []).append(outline_of(connection, row))
    return {name: _united(own) for name, own in versions.items()}


def chosen_outlines(connection: sqlite3.Connection, name: str | None) -> dict[str, Ontology]:
    """That of one name, or all."""
    known = outlines(connection)
    if not known:
        raise UsageError("the knowledge base holds nothing; `extract --db` fills it")
    if name is not None and name not in known:
        raise UsageError(f"the knowledge base has no ontology {name!r}; it has {', '.join(known)}")
    return known if name is None else {name: known[name]}


def definitions(connection: sqlite3.Connection) -> Iterator[Ontology]:
    """The latest of each name, able to read text. Frames written in Python find nothing, and nothing is validated."""
    rows = connection.execute("SELECT name, outline, definition FROM ontologies WHERE is_latest ORDER BY name")
    return (_from_definition(*row) for row in rows.fetchall())


def python_frames(ontology: Ontology) -> dict[str, Frame]:
    found: dict[str, Frame] = {}
    for cls in ontology.classes.values():
        for prop in cls.properties.values():
            frame: Frame | None = prop.frame
            while frame:
                found |= {frame.name: frame} if frame.recognizer and not frame.base else {}
                frame = frame.base
    return found


def _outline(ontology: Ontology) -> dict[str, Any]:
    return {
        "name": ontology.name,
        "prefixes": dict(ontology.prefixes),
        "locale": ontology.locale,
        "is_validated": ontology.validation is not None,
        "python_frames": sorted(python_frames(ontology)),
        "classes": {name: _class_outline(cls) for name, cls in ontology.classes.items()},
    }


def _class_outline(cls: Class) -> dict[str, Any]:
    properties = {one.name: _property_outline(one) for one in cls.own_properties}
    return {"iri": cls.iri, "key": cls.key, "extends": cls.superclass and cls.superclass.name, "properties": properties}


def _property_outline(prop: Property) -> dict[str, Any]:
    count = [prop.count.least, prop.count.most]
    return {"iri": prop.iri, "type": prop.frame.type, "unit": prop.frame.unit, "count": count, "class": prop.nested}


def _outlined_property(name: str, data: dict[str, Any]) -> Property:
    frame = Frame(name, data["type"], unit=data["unit"])
    return Property(name, data["iri"], frame, Count(*data["count"]), data["class"])


@lru_cache(maxsize=64)
@decoding()
def _from_outline(text: str) -> Ontology:
    data = json.loads(text)
    classes: dict[str, Class] = {}

    def made(name: str) -> Class:
        if name not in classes:
            spec = data["classes"][name]
            above = made(spec["extends"]) if spec["extends"] else None
            own = {prop: _outlined_property(prop, one) for prop, one in spec["properties"].items()}
            properties = {**(above.properties if above else {}), **own}
            classes[name] = Class(name, spec["iri"], properties, tuple(spec["key"]), superclass=above)
        return classes[name]

    validation = Validation({}, "average", 0, None, None) if data["is_validated"] else None
    in_order = {name: made(name) for name in data["classes"]}
    return Ontology(data["name"], in_order, locale=data["locale"], prefixes=data["prefixes"], validation=validation)


def _united(versions: Sequence[Ontology]) -> Ontology:
    if len(versions) == 1:
        return versions[0]
    whole = _outline(versions[0])
    for earlier in map(_outline, versions[1:]):
        whole["prefixes"] = earlier["prefixes"] | whole["prefixes"]
        for name, spec in earlier["classes"].items():
            own = whole["classes"].setdefault(name, spec)["properties"]
            own |= {prop: outline for prop, outline in spec["properties"].items() if prop not in own}
    return _from_outline(json.dumps(whole))


@lru_cache(maxsize=16)
def _from_definition(name: str, outline: str, definition: str) -> Ontology:
    from ontobase.ontology import load
    from ontobase.recognize.clues import WEIGHTS, is_about_a_value

    clues = {clue: is_about_a_value(clue) for clue in WEIGHTS}
    files = {key: _self_contained(data, clues) for key, data in json.loads(definition).items()}
    idle = dict.fromkeys(json.loads(outline)["python_frames"], lambda line: ())
    return replace(load.restore(Path(name), files, clues, idle), files=())


def _self_contained(data: dict[str, Any], clues: Container[str]) -> dict[str, Any]:
    """Without the keys that name files, which may be gone, or the weights of clues that this release has not."""
    kept = {key: value for key, value in data.items() if key not in ("validation", "layouts")}
    if weights := kept.get("weights"):
        kept["weights"] = {name: weight for name, weight in weights.items() if name.rpartition("/")[2] in clues}
    return kept
