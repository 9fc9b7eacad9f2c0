"""The one shape in which gold and extracted records are compared."""

from __future__ import annotations

from collections.abc import Hashable, Iterator
from dataclasses import dataclass, field, replace

from ontobase.errors import UsageError

TYPE = "_type"
SOURCE = "_source"
UNLABELLED = "_unlabelled"
ANY = "any"


@dataclass(eq=False)
class Fact:
    """One value. Two are equal if they share one of their `meanings`."""

    path: str
    """The dotted name of its property."""
    text: str
    meanings: frozenset[Hashable] = frozenset()


@dataclass(eq=False)
class Description:
    """The values of a record, and the records inside it by the dotted name of their property."""

    facts: list[Fact] = field(default_factory=list)
    nested: dict[str, list[Description]] = field(default_factory=dict)
    line: int | None = None
    """Where it stands in the gold file."""
    unlabelled: frozenset[str] = frozenset()
    """The dotted names of the properties that gold does not know for this record."""

    def all_facts(self) -> Iterator[Fact]:
        yield from self.facts
        for descriptions in self.nested.values():
            for description in descriptions:
                yield from description.all_facts()

    def knows(self, path: str) -> bool:
        return not any(f"{path}.".startswith(f"{name}.") for name in self.unlabelled)

    def known_to(self, gold: Description) -> Description:
        """Without what a gold record leaves unlabelled."""
        if not gold.unlabelled:
            return self
        nested = {path: [one.known_to(gold) for one in own] for path, own in self.nested.items() if gold.knows(path)}
        return replace(self, facts=[fact for fact in self.facts if gold.knows(fact.path)], nested=nested)


class GoldProblem(UsageError):
    """Something wrong on a line of the gold file. The reader of the file adds its name."""

    def __init__(self, line: int, problem: str) -> None:
        super().__init__(f"{line}: {problem}")
