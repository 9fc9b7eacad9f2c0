"""An OWL ontology in the ontology language: the data that a YAML file would hold, for the same loader to resolve."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import replace
from functools import cache
from typing import Any

from ontobase.ontology.iris import Abbreviator
from ontobase.ontology.model import namespace_of
from ontobase.ontology.names import as_name, name_words, unused, without_fillers
from ontobase.ontology.owl_frames import data_frame
from ontobase.ontology.owl_lexicons import KnownThings
from ontobase.ontology.owl_model import Entity, OwlClass, OwlGraph, OwlProperty
from ontobase.ontology.owl_nesting import Nesting
from ontobase.ontology.owl_shapes import LABEL, Field, Shape, Shapes, is_name, readable_name, telling_words
from ontobase.ontology.triples import OWL

Spec = dict[str, Any]

_LONGEST_KEYWORD = 60
_THING = OwlClass(iri=OWL + "Thing")
_COUNTING = ("integer", "number")
_PLURAL = re.compile(r"\w{2,}[^sui]s")


def count_text(least: int, most: int | None) -> str:
    return str(least) if least == most else f"{least}..{'*' if most is None else most}"


class Translation:
    """`names` holds the name of each class by its IRI, and `sources` the property behind each name in a class."""

    def __init__(
        self,
        graph: OwlGraph,
        file_stem: str,
        names: Mapping[str, str] | None = None,
        taken: Iterable[str] = (),
        record_iri: str | None = None,
    ) -> None:
        self.name = re.sub(r"[^\w-]+", "-", file_stem)
        self.names = dict(names or {})
        self.sources: dict[tuple[str, str], str] = {}
        if graph.properties and not graph.classes:  # A vocabulary such as Dublin Core's elements.
            record = OwlClass(iri=f"{namespace_of(self.name)}Record")
            graph = replace(graph, classes={record.iri: record})
        self._graph = graph
        self._taken = set(taken)
        header = graph.header or Entity(iri="")
        self._shapes = Shapes(graph, " ".join([file_stem, header.name, *header.labels[:1]]), record_iri)
        self._iris = Abbreviator(graph.prefixes, self.name)
        self._known = KnownThings(self._shapes, self._iris)
        self._lexicons: dict[str, list[Any]] = {}
        self._references: dict[str, Spec] = {}
        self._reference_names: dict[str, str] = {}
        self._property_names: dict[Shape, dict[str, str]] = {}
        self._name_property = cache(self._find_name_property)
        self._marks_single_values = _marks_single_values(graph)
        self._order = sorted(self._shapes.shapes.values(), key=lambda shape: shape is not self._shapes.record)
        self._nested = Nesting(self._order, self._target).nested
        self._nested_iris = {link.prop.iri for link in self._nested}

    def spec(self) -> Spec:
        for shape in sorted(self._order, key=lambda shape: shape.cls.is_imported):
            self._class_name(shape.cls)
        classes = {self.names[shape.cls.iri]: self._class(shape) for shape in self._order}
        for individual in self._graph.individuals.values():
            for iri in individual.parents:
                self._lexicon(iri)
        described = _description(self._graph.header) if self._graph.header else {}
        parts = {"prefixes": self._iris.used, "lexicons": self._lexicons, "classes": classes | self._references}
        return {"name": self.name, **described, **{key: part for key, part in parts.items() if part}}

    def _class_name(self, cls: Entity) -> str:
        if cls.iri not in self.names:
            name = readable_name(cls)
            self.names[cls.iri] = self._new_name(name if name == cls.name else name.title().replace(" ", ""))
        return self.names[cls.iri]

    def _new_name(self, text: str) -> str:
        self._taken.add(name := unused(as_name(text, "Class"), self._taken))
        return name

    def _names_in(self, shape: Shape) -> dict[str, str]:
        """The name of each property by its IRI. Subclasses are read together, so a family agrees on them."""
        if shape.parent:
            return self._names_in(shape.parent)
        if shape not in self._property_names:
            taken: dict[str, str] = {}
            for iri, one in shape.family_fields.items():
                taken[unused(_property_name(one.prop), taken)] = iri
            self._property_names[shape] = {iri: name for name, iri in taken.items()}
        return self._property_names[shape]

    def _class(self, shape: Shape) -> Spec:
        cls, names = shape.cls, self._names_in(shape)
        own = {iri: one for iri, one in shape.own.items() if not self._leads_back(one)} or shape.own
        self.sources |= {(self.names[cls.iri], names[iri]): iri for iri in own}
        is_keyed = all(iri in shape.fields and not self._leads_back(shape.fields[iri]) for iri in cls.key)
        parts = {
            "extends": self.names[shape.parent.cls.iri] if shape.parent else None,
            # They tell subclasses apart. Of the class that is extracted they would be required near each record.
            "keywords": _keywords(cls, self.names[cls.iri]) if shape.parent and shape is not self._order[0] else None,
            "key": [names[iri] for iri in cls.key] if is_keyed else None,
            "properties": {names[iri]: self._property(shape, one, names[iri]) for iri, one in own.items()},
        }
        return self._iris.key(cls.iri) | _description(cls) | {key: part for key, part in parts.items() if part}

    def _leads_back(self, field: Field) -> bool:
        """Whether a link only says again what its inverse says by nesting."""
        return field not in self._nested and not self._nested_iris.isdisjoint(field.prop.inverses)

    def _property(self, shape: Shape, field: Field, name: str) -> Spec:
        is_own_name = field.prop.iri == self._name_property(shape)
        if field.prop.kind == "object":
            spec = self._link(field)
        else:
            spec = data_frame(" ".join(telling_words(field.prop)), field.allowed)
        if is_own_name and not spec:
            spec = self._name_frame(shape.cls, self._is_of_record(shape))
        if (count := self._count(shape, field, is_own_name, spec.get("frame"))) != "0..1":
            spec["count"] = count
        if keywords := _keywords(field.prop, name):
            spec["keywords"] = keywords
        return spec | self._iris.key(field.prop.iri) | _description(field.prop)

    def _find_name_property(self, shape: Shape | None) -> str | None:
        if shape is None:
            return None
        named = (iri for iri, one in shape.own.items() if is_name(one.prop, shape.cls))
        return self._name_property(shape.parent) or next(named, None)

    def _is_of_record(self, shape: Shape) -> bool:
        """Whether its properties are the record's, and no nested class has them too."""
        record = self._order[0].cls.iri
        if shape.cls.iri not in (record, *self._shapes.ancestors[record]):
            return False
        targets = [target.cls.iri for target in map(self._target, self._nested) if target]
        return not any(shape.cls.iri in (iri, *self._shapes.ancestors[iri]) for iri in targets)

    def _name_frame(self, cls: Entity, is_title: bool) -> Spec:
        named = self._shapes.named_frames(cls)
        kinds = ["person"] if is_title else ["person", "organization"]
        frame = next((frame for frame in named if frame in kinds), "title" if is_title else None)
        return {"frame": frame} if frame else {}

    def _count(self, shape: Shape, field: Field, is_own_name: bool, frame: str | None) -> str:
        least, most = field.least, field.most
        if is_own_name and least <= 1:
            # Counts find the records, so one that requires nothing else requires its name.
            needs_one = self._is_of_record(shape) and not any(one.least for one in self._order[0].fields.values())
            return "1" if least or needs_one else "0..1"
        seems_single = frame in _COUNTING or not any(map(_PLURAL.fullmatch, telling_words(field.prop)[-1:]))
        if most is None and least <= 1 and (frame == "boolean" or (seems_single and not self._marks_single_values)):
            most = 1
        return count_text(min(least, 999_999), most if most is None or most <= 999_999 else None)

    def _link(self, field: Field) -> Spec:
        """An object property reads a lexicon's entries, nested records, or just the names of things."""
        types = [iri for iri in field.allowed.types if iri in self._shapes.graph.classes]
        target = self._target(field)
        if target and field in self._nested:
            return {"class": self.names[target.cls.iri]}
        listing = [iri for iri in types if self._known.lists_values(iri)]
        if len(listing) == 1 and not field.allowed.individuals and (name := self._lexicon(listing[0])):
            return {"lexicon": name}
        listed = [self._known.entity(iri) for iri in field.allowed.individuals]
        if entries := self._known.entries(
            [*listed, *(member for iri in listing for member in self._known.listed(iri))]
        ):
            return {"lexicon": entries}
        return {"class": self._reference(self._range_class(field))} if types else {}

    def _range_class(self, field: Field) -> OwlClass:
        """For a union, the nearest class above all its members: which of them a value is, nothing tells."""
        classes, ancestors = self._shapes.graph.classes, self._shapes.ancestors
        first, *others = [[iri, *ancestors[iri]] for iri in field.allowed.types if iri in classes] or [[]]
        return next((classes[iri] for iri in first if all(iri in line for line in others)), _THING)

    def _target(self, field: Field) -> Shape | None:
        if field.allowed.individuals or any(map(self._known.lists_values, field.allowed.types)):
            return None
        return self._shapes.shapes.get(self._range_class(field).iri)

    def _reference(self, cls: OwlClass) -> str:
        """A class of the same IRI that has only the name."""
        if cls.iri not in self._reference_names:
            shape = self._shapes.shapes.get(cls.iri)
            name = self._new_name(self.names[cls.iri] + "Reference") if shape else self._class_name(cls)
            prop = self._shapes.properties.get(self._name_property(shape) or "", self._shapes.name)
            named = self._name_frame(cls, is_title=False) | self._iris.key(prop.iri)
            self._references[name] = self._iris.key(cls.iri) | {"properties": {"name": named}}
            self._reference_names[cls.iri] = name
        return self._reference_names[cls.iri]

    def _lexicon(self, iri: str) -> str | None:
        name = self._class_name(self._known.entity(iri))
        if name not in self._lexicons and (entries := self._known.entries(self._known.listed(iri))):
            self._lexicons[name] = entries
        return name if name in self._lexicons else None


def _marks_single_values(graph: OwlGraph) -> bool:
    """Whether the author says which properties have one value, so that the others are meant to have several."""
    limited = {one.property for cls in graph.classes.values() for one in cls.restrictions if one.most is not None}
    limited |= {prop.iri for prop in graph.properties.values() if prop.is_functional}
    return 4 * len(limited) >= len(graph.properties)


def _property_name(prop: OwlProperty) -> str:
    name = "name" if prop is LABEL else readable_name(prop)
    return as_name(name if name == prop.name else name.lower(), "property")


def _description(entity: Entity) -> Spec:
    return {"description": entity.comments[0]} if entity.comments else {}


def _keywords(entity: Entity, name: str) -> list[str]:
    """The labels that say more than the name, which is a keyword anyway."""
    labels = [re.sub(r"(?<=[a-z])(?=[A-Z][a-z])|_", " ", label) for label in entity.labels]
    if isinstance(entity, OwlProperty) and entity is not LABEL:
        labels += [" ".join(without_fillers(label)) for label in (*entity.labels, readable_name(entity))]
    known = {" ".join(name_words(name)): "", name.lower(): ""}
    for label in labels:
        if len(label) <= _LONGEST_KEYWORD and "{" not in label:
            known.setdefault(" ".join(name_words(label)) or label, label)
    return list(filter(None, known.values()))
