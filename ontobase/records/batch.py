"""Records held property by property. A table's rows are converted and written so, and no `Record` is made of them."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import chain, compress, islice, repeat
from typing import Any, NamedTuple, TypeVar

from ontobase.ontology.model import Class
from ontobase.records.model import Record
from ontobase.values.model import Amount

T = TypeVar("T")


class Held(NamedTuple):
    """One property's values in many records."""

    values: Sequence[Any]
    """End to end. Nested records may be a `Batch` themselves."""
    counts: list[int]
    """How many of them each record has."""

    @staticmethod
    def of(lists: Sequence[Sequence[Any]]) -> Held:
        return Held(list(chain.from_iterable(lists)), list(map(len, lists)))

    @property
    def is_one_each(self) -> bool:
        return self.counts.count(1) == len(self.counts)

    def parted(self, items: Iterable[T]) -> Iterator[tuple[T, ...]]:
        """From an item for each value to the items of each record."""
        return zip(items) if self.is_one_each else map(tuple, map(islice, repeat(iter(items)), self.counts))

    def picked(self, is_wanted: Sequence[object]) -> Held:
        """Of some of the records."""
        return self if all(is_wanted) else Held.of(list(compress(self.parted(self.values), is_wanted)))


@dataclass(eq=False)
class Batch(Sequence[Record]):
    """Records of one class and one source. One that extraction gives has no evidence, warning or mark for review."""

    ids: list[str]
    likes: list[Record]
    """For each, a record of the same class, source and confidence."""
    found: dict[str, Held]
    """For each property that any of them has, in the class's order."""

    @staticmethod
    def of(records: list[Record]) -> Batch:
        everyone = [one.found for one in records]
        names = set().union(*everyone)
        order = (name for name in records[0].cls.properties if name in names)
        found = {name: Held.of([own.get(name, ()) for own in everyone]) for name in order}
        batch = Batch([one.id for one in records], records, found)
        batch.records = records
        return batch

    @property
    def cls(self) -> Class:
        return self.likes[0].cls

    @cached_property
    def records(self) -> list[Record]:
        names, complete = list(self.found), all(0 not in held.counts for held in self.found.values())
        rows = zip(*(held.parted(held.values) for held in self.found.values()), strict=True)
        pairs = map(zip, repeat(names), rows)
        found = map(dict, pairs) if complete else ({name: own for name, own in one if own} for one in pairs)
        return list(map(_made_like, self.likes, self.ids, found))

    def flat(self) -> Iterator[tuple[str, Held, bool]]:
        """Each key of the records as mappings, with its values, and whether a record has them as a list."""
        for name, held in self.found.items():
            prop = self.cls.properties[name]
            if not (prop.unit_beside and isinstance(held.values[0], Amount)):
                yield name, held, prop.count.many
                continue
            yield name, Held([amount.value for amount in held.values], held.counts), prop.count.many
            units = Held.of([[own[0].unit] if own and own[0].unit else () for own in held.parted(held.values)])
            if units.values:
                yield f"{name}_unit", units, False

    def __len__(self) -> int:
        return len(self.ids)

    def __iter__(self) -> Iterator[Record]:
        return iter(self.records)

    def __getitem__(self, index: Any) -> Any:
        return self.records[index]


def _made_like(like: Record, id: str, found: Any) -> Record:
    source, iri = like.source, like.source_iri
    return Record(id, like.cls, source, iri, like.confidence, found, {}, [], "", like.review, like.checked, {})
