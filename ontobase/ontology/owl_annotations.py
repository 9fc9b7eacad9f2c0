"""The annotations in which exported OWL carries its definition, and how they are read back.

Each class and property has its own keys as YAML, so any key of the language is carried. Where an axiom says a
count, a parent or a key exactly, the annotation leaves it out, so that an edit to the axiom takes effect.
"""

from pathlib import Path
from typing import Any

from ontobase.errors import Mistake
from ontobase.ontology.model import MAIN, Definition
from ontobase.ontology.owl_model import OwlGraph, OwlProperty
from ontobase.ontology.owl_shapes import LABEL, restricted
from ontobase.ontology.owl_spec import Spec, Translation, count_text
from ontobase.ontology.triples import Triples
from ontobase.ontology.yaml_file import YamlFile

OB = "urn:ontobase:vocabulary:"
FORMAT_VERSION = OB + "formatVersion"
DEFINITION = OB + "definition"
"""Of the ontology: its keys, with the classes by name only."""
IMPORTED = OB + "importedDefinition"
"""Of the ontology: `NAME: definition`, for each file that it imports at any depth."""
CLASS_DEFINITION = OB + "classDefinition"
"""Of a class: `NAME: keys`, with the properties by name only."""
DATA_FRAME = OB + "dataFrame"
"""Of a property: `CLASS.NAME: keys`. In a file that was not exported, just the keys."""
IS_DERIVED = OB + "isDerived"
"""Of an entity that only follows from a data frame, as the property for a currency does."""
VERSION = "1"


class Annotations:
    """What a file's annotations say. Their mistakes are added to `mistakes`."""

    def __init__(self, path: Path, mistakes: list[Mistake], triples: Triples, graph: OwlGraph) -> None:
        self._file = YamlFile(path, mistakes)
        self._triples = triples
        self._graph = graph
        self._classes = self._named(CLASS_DEFINITION)
        self._frames = self._named(DATA_FRAME)
        self._names: dict[str, str] = {}
        self._labels: dict[str, set[str]] = {}
        for name, (iri, _) in self._classes.items():
            self._names.setdefault(iri, name)
        for name, (iri, spec) in (*self._classes.items(), *self._frames.items()):
            labels = (name.rpartition(".")[2], *_listed(spec.get("keywords")))
            self._labels.setdefault(iri, set()).update("".join(filter(str.isalnum, str(one))) for one in labels)

    def definition(self) -> Definition:
        header = next((subject for subject, said in self._triples.subjects.items() if DEFINITION in said), None)
        if header is None:
            return {MAIN: self._translated(Translation(self._graph, self._file.path.stem))}
        if [text.value for text in self._triples.texts(header, FORMAT_VERSION)] != [VERSION]:
            self._file.report((), f"its annotations are not of format version {VERSION}", "Use a newer ontobase.")
        files = {MAIN: next(iter(self._mappings(header, DEFINITION)), {})}
        files |= {name: spec for name, (_, spec) in self._named(IMPORTED).items()}
        for spec in files.values():
            spec["classes"] = {name: self._class(name) for name in _names(spec.get("classes")) if name in self._classes}
        self._add_new_entities(files)
        return files

    def _mappings(self, subject: str, predicate: str) -> list[Spec]:
        found = []
        for text in self._triples.texts(subject, predicate):
            problems: list[Mistake] = []
            data = YamlFile(self._file.path, problems, text.value).data
            if problems or not isinstance(data, dict):
                problem = problems[0].problem if problems else "not keys with values"
                self._file.report(
                    (), f"an annotation of {subject} is wrong: {problem}", "Write it as in a YAML ontology."
                )
            else:
                found.append(data)
        return found

    def _named(self, predicate: str) -> dict[str, tuple[str, Spec]]:
        """The subject and the keys of each annotation, by the name that it starts with."""
        return {
            name: (subject, spec)
            for subject, said in self._triples.subjects.items()
            if predicate in said
            for mapping in self._mappings(subject, predicate)
            for name, spec in mapping.items()
            if isinstance(spec, dict) and (predicate != DATA_FRAME or "." in name)
        }

    def _translated(self, translation: Translation) -> Spec:
        spec = translation.spec()
        for (cls, name), iri in translation.sources.items():
            for written in self._mappings(iri, DATA_FRAME):
                own = {key: value for key, value in written.items() if "." not in key}
                properties = spec["classes"][cls]["properties"]
                keywords = [*_listed(properties[name].get("keywords")), *_listed(own.get("keywords"))]
                properties[name] |= own | ({"keywords": keywords} if keywords else {})
        return spec

    def _class(self, name: str) -> Spec:
        iri, spec = self._classes[name]
        own = {
            prop: self._frames[f"{name}.{prop}"]
            for prop in _names(spec.get("properties"))
            if f"{name}.{prop}" in self._frames
        }
        properties = {prop: self._property(iri, *annotation) for prop, annotation in own.items()}
        stated: Spec = {}
        if cls := self._graph.classes.get(iri):
            names = {prop_iri: prop for prop, (prop_iri, _) in own.items()}
            stated["extends"] = next((self._names[parent] for parent in cls.parents if parent in self._names), None)
            stated |= {"key": [names[part] for part in cls.key]} if set(cls.key) <= names.keys() else {}
        return _filled(stated | self._with_new_labels(iri, spec) | {"properties": properties})

    def _property(self, class_iri: str, iri: str, spec: Spec) -> Spec:
        cls = self._graph.classes.get(class_iri)
        field = restricted(
            self._graph.properties.get(iri) or OwlProperty(iri=iri, kind="datatype"), cls.restrictions if cls else ()
        )
        return {"count": count_text(field.least, field.most)} | self._with_new_labels(iri, spec)

    def _with_new_labels(self, iri: str, spec: Spec) -> Spec:
        entity = self._graph.properties.get(iri) or self._graph.classes.get(iri)
        labels = entity.labels if entity else ()
        new = [label for label in labels if "".join(filter(str.isalnum, label)) not in self._labels[iri]]
        return spec | {"keywords": [*_listed(spec.get("keywords")), *new]} if new else spec

    def _add_new_entities(self, files: dict[str, Spec]) -> None:
        """Classes and properties that were added after the export are read as in any other OWL file."""
        known = {*self._labels, *(iri for iri, said in self._triples.subjects.items() if IS_DERIVED in said)}
        if known >= {*self._graph.classes, *self._graph.properties}:
            return
        main, classes = files[MAIN], {name: cls for spec in files.values() for name, cls in spec["classes"].items()}
        record = next((self._classes[name][0] for name in classes), None)
        taken = {*classes, *_names(main.get("lexicons"))}
        translation = Translation(self._graph, self._file.path.stem, self._names, taken, record)
        spec = self._translated(translation)
        new = [name for iri, name in translation.names.items() if iri not in known and name in spec.get("classes", ())]
        for (cls, name), iri in translation.sources.items():
            if cls in classes and iri not in known and iri != LABEL.iri:
                classes[cls].setdefault("properties", {}).setdefault(name, spec["classes"][cls]["properties"][name])
            elif cls in new and iri in known and "extends" in spec["classes"][cls]:
                del spec["classes"][cls]["properties"][name]
        main["classes"] |= {name: spec["classes"][name] for name in new}
        _add_what_is_named(main, [*classes.values(), *main["classes"].values()], spec, set(classes))


def _add_what_is_named(main: Spec, users: list[Spec], spec: Spec, present: set[str]) -> None:
    """Take from `spec` the prefixes, and the lexicons and classes that the properties of `users` name."""
    for prop in [prop for cls in users for prop in cls.get("properties", {}).values()]:
        if str(prop.get("class")) in spec.get("classes", ()) and prop["class"] not in present:
            main["classes"][prop["class"]] = spec["classes"][prop["class"]]
        if str(prop.get("lexicon")) in spec.get("lexicons", ()):
            main.setdefault("lexicons", {})[prop["lexicon"]] = spec["lexicons"][prop["lexicon"]]
    main["prefixes"] = spec.get("prefixes", {}) | main.get("prefixes", {})


def _filled(spec: Spec) -> Spec:
    return {key: value for key, value in spec.items() if value not in (None, [])}


def _listed(value: Any) -> list[Any]:
    return [] if value is None else list(value) if isinstance(value, list | dict) else [value]


def _names(value: Any) -> list[str]:
    return [name for name in _listed(value) if isinstance(name, str)]
