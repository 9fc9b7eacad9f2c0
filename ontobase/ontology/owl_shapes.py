"""OWL classes as the shapes of records: what each has, from domains and restrictions, under one parent."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from functools import cached_property

from ontobase.ontology.names import frames_named_by, name_words, without_fillers
from ontobase.ontology.owl_model import Allowed, Entity, OwlClass, OwlGraph, OwlProperty, Restriction
from ontobase.ontology.triples import RDFS
from ontobase.values.words import words

LABEL = OwlProperty(iri=RDFS + "label", kind="datatype")
"""What names a thing whose class has nothing better."""

_DEEPEST = 50
_LARGEST_RECORD = 1000


@dataclass(frozen=True)
class Field:
    """A property as one class has it."""

    prop: OwlProperty
    allowed: Allowed = field(default_factory=Allowed)
    least: int = 0
    most: int | None = None


@dataclass(eq=False)
class Shape:
    """A class that has properties. Those of its other parents are among its `own`."""

    cls: OwlClass
    parent: Shape | None
    own: dict[str, Field]
    depth: int = 0
    children: list[Shape] = field(default_factory=list)

    @cached_property
    def fields(self) -> dict[str, Field]:
        inherited = self.parent.fields if self.parent else {}
        return inherited | self.own if self.own else inherited

    @cached_property
    def family_fields(self) -> dict[str, Field]:
        """Those of its subclasses too."""
        below = {iri: one for child in reversed(self.children) for iri, one in child.family_fields.items()}
        return (
            self.fields | {iri: one for iri, one in below.items() if iri not in self.fields} if below else self.fields
        )


def telling_words(entity: Entity) -> list[str]:
    return without_fillers(readable_name(entity))


def readable_name(entity: Entity) -> str:
    """Its local name, unless that is a code such as `P2048` and there is a label."""
    is_code = sum(map(str.isdigit, entity.name)) > 2 or sum(map(str.isalpha, entity.name)) < 2
    return entity.labels[0] if is_code and entity.labels else entity.name


def is_name(prop: OwlProperty, cls: Entity | None = None) -> bool:
    """Whether a property is called such as `name`, `hasTitle` or, of a class Product, `productName`."""
    *others, last = telling_words(prop) or [""]
    is_qualified = not set(others) <= set(telling_words(cls) if cls else ())
    return prop.kind == "datatype" and last in words("named title") and not is_qualified


class Shapes:
    """The shapes of an ontology's classes, and `record`, the one that documents are most likely about."""

    def __init__(self, graph: OwlGraph, topic: str, record: str | None) -> None:
        classes = {iri: cls for iri, cls in graph.classes.items() if not cls.is_deprecated}
        # Equivalent classes have each other's properties, as those in a circle of subclasses do.
        classes = {iri: replace(cls, parents=cls.parents + cls.equivalents) for iri, cls in classes.items()}
        self.graph = replace(graph, classes=classes)
        self.properties = {
            iri: self._completed(prop) for iri, prop in graph.properties.items() if not prop.is_deprecated
        }
        self.ancestors = {iri: [one for one in self.graph.ancestors(iri) if one in classes] for iri in classes}
        self._declared = self._declarations()
        loose = self._without_class()
        self.name = next(filter(is_name, loose), LABEL)
        self.shapes = self._shapes()
        record = record if record in classes else self._record_class(set(name_words(topic)))
        if record:
            self._declare_loose(record, loose)
            self.shapes = self._shapes()
        self.record = self.shapes.get(record or "")

    def named_frames(self, cls: Entity) -> list[str]:
        """The frames that the names of a class and of those above it suggest."""
        line = [cls, *(self.graph.classes[iri] for iri in self.ancestors.get(cls.iri, ()))]
        return [frame for one in line for frame in frames_named_by(readable_name(one))]

    def _completed(self, prop: OwlProperty) -> OwlProperty:
        """A property with what follows from those above it, and from its inverse."""
        known = self.graph.properties
        line = [prop, *(known[iri] for iri in self.graph.ancestors(prop.iri) if iri in known)]
        inverses = [known[iri] for iri in prop.inverses if iri in known]
        domains = [*(one.domains for one in line), *(one.ranges for one in inverses)]
        ranges = [*(one.allowed for one in line), *(Allowed(one.domains) for one in inverses)]
        return replace(
            prop,
            domains=next(filter(None, domains), ()),
            allowed=next((one for one in ranges if one != Allowed()), Allowed()),
            is_functional=any(one.is_functional for one in line) or any(one.is_inverse_functional for one in inverses),
        )

    def _declarations(self) -> defaultdict[str, list[str]]:
        declared = defaultdict(list)
        for prop in self.properties.values():
            for domain in prop.domains:
                declared[domain].append(prop.iri)
        for cls in self.graph.classes.values():
            declared[cls.iri] += [
                iri for iri in (*(one.property for one in cls.restrictions), *cls.key) if iri in self.properties
            ]
        return declared

    def _without_class(self) -> list[OwlProperty]:
        """The properties that any class may have, but for those that only group others or came with an import."""
        placed = {iri for declared in self._declared.values() for iri in declared}
        placed |= {parent for prop in self.properties.values() for parent in prop.parents}
        unplaced = [prop for prop in self.properties.values() if prop.iri not in placed or is_name(prop)]
        return [prop for prop in unplaced if not prop.domains and not prop.is_imported]

    def _declare_loose(self, record: str, loose: list[OwlProperty]) -> None:
        self._declared[record] += [prop.iri for prop in loose]
        linked = {iri for prop in self.properties.values() for iri in prop.ranges if iri in self.shapes}
        for iri in (record, *linked):
            fields = self.shapes[iri].fields.values() if iri in self.shapes else ()
            has_values = any(one.prop.kind == "datatype" for one in fields) or (iri == record and loose)
            is_named = any(is_name(one.prop, self.graph.classes[iri]) for one in fields)
            if not is_named and (self.name is not LABEL or not has_values):
                self.properties[self.name.iri] = self.name
                self._declared[iri].append(self.name.iri)

    def _shapes(self) -> dict[str, Shape]:
        shapes: dict[str, Shape] = {}
        for iri in sorted(self.ancestors, key=lambda iri: (len(self.ancestors[iri]), not self._declared[iri])):
            cls = self.graph.classes[iri]
            parents = [shapes[one] for one in cls.parents if one in shapes and shapes[one].depth < _DEEPEST]
            parent = max(parents, key=lambda shape: len(shape.fields), default=None)
            if (own := self._own_fields(cls, parent)) or parent:
                shapes[iri] = Shape(cls, parent, own, parent.depth + 1 if parent else 0)
                if parent:
                    parent.children.append(shapes[iri])
        return shapes

    def _own_fields(self, cls: OwlClass, parent: Shape | None) -> dict[str, Field]:
        line = [cls.iri, *self.ancestors[cls.iri]]
        covered = {parent.cls.iri, *self.ancestors[parent.cls.iri]} if parent else set()
        declared = dict.fromkeys(iri for one in reversed(line) if one not in covered for iri in self._declared[one])
        restrictions = [one for iri in line for one in self.graph.classes[iri].restrictions] if declared else []
        fields = [restricted(self.properties[iri], restrictions) for iri in declared]
        # A nested record starts at its first value, and people look for the name first.
        fields.sort(key=lambda one: not is_name(one.prop, cls))
        inherited = parent.fields if parent else {}
        return {one.prop.iri: one for one in fields if one.most != 0 and one != inherited.get(one.prop.iri)}

    def _record_class(self, topic: set[str]) -> str | None:
        linked = {iri for prop in self.properties.values() for iri in prop.ranges if iri not in prop.domains}
        descendants = Counter(iri for line in self.ancestors.values() for iri in line)

        def merit(cls: OwlClass) -> tuple[bool, float, bool, bool, int]:
            is_topic = any({word, f"{word}s"} & topic for word in telling_words(cls)[-1:])
            richness = _richness(self.shapes.get(cls.iri)) * (1 + is_topic) * (0.75 if cls.iri in linked else 1)
            is_usable = not cls.enumeration and not (cls.is_imported and not is_topic)
            return is_usable, richness, is_topic, cls.iri not in linked, descendants[cls.iri]

        return max(self.graph.classes.values(), key=merit).iri if self.graph.classes else None


def _richness(shape: Shape | None) -> float:
    """What a class adds counts most, so that neither a bare root nor a subclass with one more property wins."""
    if shape is None or len(shape.family_fields) > _LARGEST_RECORD:
        return 0
    inherited = shape.parent.fields if shape.parent else {}
    added = Counter(one.prop.kind for iri, one in shape.own.items() if iri not in inherited)
    # A link counts a little more than a value, so that an order wins over its customer. Links alone make no record.
    own = added["datatype"] + 1.25 * min(added["object"], added["datatype"] + 0.5)
    values_above = sum(one.prop.kind == "datatype" for one in inherited.values())
    below = len(shape.family_fields) - len(shape.fields)
    return own + 0.5 * min(values_above, 2 * own + 1) + min(0.5 * below, own)


def restricted(prop: OwlProperty, restrictions: Iterable[Restriction]) -> Field:
    """A property under a class's restrictions, of which the nearest come first."""
    own = [one for one in restrictions if one.property == prop.iri]
    only = [one.allowed for one in own if not one.is_qualified and one.allowed != Allowed()]
    # owl:hasValue states a constant, which no document need repeat.
    counted = [one for one in own if not (one.is_qualified and not one.allowed.types)]
    some = tuple(dict.fromkeys(iri for one in counted if one.is_qualified for iri in one.allowed.types))
    typed = [one.allowed for one in counted if one.is_qualified and prop.kind == "datatype"]
    allowed = next((one for one in (*only, prop.allowed, *typed, Allowed(some)) if one != Allowed()), Allowed())
    whole = [one for one in counted if not one.is_qualified or typed or set(allowed.types) <= set(one.allowed.types)]
    limits = [one.most for one in whole if one.most is not None] + [1] * prop.is_functional
    most = min(limits, default=None)
    least = max((one.least for one in counted), default=0)
    return Field(prop, allowed, least if most is None else min(least, most), most)
