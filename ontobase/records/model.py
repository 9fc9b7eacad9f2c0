"""Records: what extraction returns."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from ontobase.document.place import Place
from ontobase.ontology.model import Class
from ontobase.values.model import Amount, Value


@dataclass(frozen=True, slots=True)
class Provenance:
    """A stored record that went into a merged one, with its source's name and IRI."""

    record: str
    source: str
    source_iri: str


@dataclass(frozen=True, slots=True)
class Conflict:
    """One of the values on which merged records disagree, and the records that give it."""

    value: Value | Record
    given_by: tuple[Provenance, ...]


@dataclass(frozen=True, slots=True)
class Evidence:
    """Where a value was read and why. `start` and `end` count code points in the source's text."""

    text: str
    start: int
    end: int
    place: Place
    rule: str
    confidence: float
    clues: tuple[tuple[str, float], ...] = ()
    """Each reason for or against the value, with the weight that it added."""
    source: Provenance | None = None
    """In a record that was merged from several, the one that this value is from."""


@dataclass(frozen=True, slots=True)
class RecordWarning:
    """Something that was seen and lost, or required and not found."""

    property: str
    text: str
    cause: str


@dataclass(slots=True, eq=False, repr=False)
class Record(Mapping[str, Any]):
    """One extracted thing. As a mapping it has the keys of its JSON form, with typed values.

    `record["price"]` is a number and `record["price_unit"]` its currency. A property that can hold several values
    is a list, a nested one is a `Record`, and an absent one has no key.
    """

    id: str
    cls: Class
    source: str
    """The source's name as it was given."""
    source_iri: str
    confidence: float
    found: dict[str, Sequence[Value | Record]]
    """The values of each property that has any, in the class's order."""
    evidence: dict[str, list[Evidence]] = field(default_factory=dict)
    """An entry for each value in `found`, in the same order; empty unless evidence was asked for."""
    warnings: list[RecordWarning] = field(default_factory=list)
    source_text: str = ""
    """The text that the evidence counts in; empty in a nested record, and unless evidence was asked for."""
    review: bool = False
    """Whether its confidence is under the threshold that the ontology's `validation` sets."""
    checked: Mapping[str, Sequence[float]] | None = None
    """The confidences of the values of each property that `validation` lists, by its dotted name."""
    cells: Mapping[str, Place] = field(default_factory=dict)
    """In a register, the page and box of each property's cell, written in or not. A nested one has a dotted name."""
    merged_from: Sequence[Provenance] = ()
    """In the merged view of a knowledge base, the stored records that it stands for."""
    conflicts: Mapping[str, Sequence[Conflict]] | None = None
    """All the values of each property on which those disagree, the best supported first."""

    @property
    def type(self) -> str:
        return self.cls.name

    def is_a(self, cls: str) -> bool:
        """Whether it is of that class or of a subclass."""
        return any(one.name == cls for one in self.cls.lineage())

    def completeness(self) -> float:
        """What is left of its confidence after the penalty for missing required values."""
        required = [prop for prop in self.cls.properties.values() if prop.count.least]
        missing = sum(len(self.found.get(prop.name, ())) < prop.count.least for prop in required)
        return 1 - 0.6 * missing / len(required) if missing else 1

    def flat(self) -> dict[str, Any]:
        """The mapping as a plain dictionary."""
        flat: dict[str, Any] = {}
        for name, values in self.found.items():
            prop, first = self.cls.properties[name], values[0]
            if isinstance(first, Amount) and prop.unit_beside:
                numbers = [amount.value for amount in values if isinstance(amount, Amount)]
                flat[name] = numbers if prop.count.many else first.value
                if first.unit:
                    flat[f"{name}_unit"] = first.unit
            else:
                flat[name] = list(values) if prop.count.many else first
        return flat

    def __getitem__(self, name: str) -> Any:
        return self.flat()[name]

    def __iter__(self) -> Iterator[str]:
        return iter(self.flat())

    def __len__(self) -> int:
        return len(self.flat())

    def __repr__(self) -> str:
        return f"{self.type}({', '.join(f'{name}={value!r}' for name, value in self.flat().items())})"
