"""Which stored records are one entity: those that share a key, and those that a person has said are the same."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import lru_cache

from ontobase.output.columns import parts
from ontobase.records.model import Record
from ontobase.similarity.grouping import groups
from ontobase.store.keys import ENTITY, entities_of, key_rows
from ontobase.store.merging import Member, merged
from ontobase.store.view import REJECTED, Stored, View
from ontobase.values.model import Value

_KEPT_FROM = 3
_OF_RECORD = "SELECT id, iri FROM records WHERE iri = ?"


def settle_keys(view: View, stored: Stored) -> None:
    """After a decision, which may have changed a key or rejected the record."""
    rows = () if stored.verdict == REJECTED else key_rows(stored.record, stored.ontology)
    view.connection.execute("DELETE FROM keys WHERE record_id = ?", (stored.row,))
    view.connection.executemany("INSERT OR IGNORE INTO keys VALUES (?, ?, ?)", ((stored.row, *one) for one in rows))


class Entities:
    """An entity is named by the least of its keys' IRIs or, if it has no key, of its records'."""

    def __init__(self, view: View, evidence: bool = False) -> None:
        self._view, self._has_evidence = view, evidence
        pairs = ((names[0], other) for names in self._links() for other in names)
        self._groups = {name: group for group in groups(pairs) for name in group}
        """The sorted names of each linked name's group. Those of entities sort before those of records."""
        self.names = {name: group[0] for name, group in self._groups.items()}
        """For each of those, the name of its entity."""
        self._nested = lru_cache(maxsize=2048)(self._merged_part)
        self._parts = lru_cache(maxsize=512)(self._members_in)
        self._widely_held: dict[str, Record] = {}
        self._told: set[str] = set()

    def name_of(self, record: Record, ontology: str) -> str:
        own = next(iter(entities_of(record, ontology)), record.id)
        return self.names.get(own, own)

    def resolve(self, iri: str) -> str:
        """The entity of a record, or the present name of an entity."""
        own = next(iter(self._keys_of(iri)), iri)
        return self.names.get(own, own)

    def names_in(self, iri: str) -> Iterator[str]:
        """Those of the entities that the records of a source describe, or the record of that IRI."""
        condition = "iri = ?1 OR reading_id IN (SELECT id FROM readings WHERE source = ?1)"
        for stored in self._view.where(condition, (iri,), evidence=False):
            yield from (self.name_of(part, stored.ontology) for _, part in parts(stored.record))

    def all(self, ontology: str, cls: str | None = None) -> Iterator[Record]:
        """Each with the entities inside it. Those of a class are also found where other records hold them."""
        found = self._each(ontology, lambda prefix, part: part.is_a(cls) if cls else not prefix)
        return (self._with_nested(record, ontology, (record.id,)) for record in found)

    def linked(self, ontology: str) -> Iterator[Record]:
        """As a graph has them: each by itself, the nested ones too, so that it rests on its own records alone."""
        found = self._each(ontology, lambda prefix, part: not prefix or bool(entities_of(part, ontology)))
        return (self._with_links(record, ontology) for record in found)

    def linked_one(self, name: str, ontology: str) -> Record | None:
        members = self.members(name, ontology)
        is_its_name = members and self.name_of(members[0].record, ontology) == name
        return self._with_links(merged(name, members), ontology) if is_its_name else None

    def _each(self, ontology: str, is_wanted: Callable[[str, Record], bool]) -> Iterator[Record]:
        """Each where its first record stands."""
        seen: set[str] = set()
        for stored in self._view.of_readings(self._view.readings(ontology), self._has_evidence):
            for prefix, part in parts(stored.record):
                if not is_wanted(prefix, part) or (name := self.name_of(part, ontology)) in seen:
                    continue
                members = [Member(part, stored, prefix)]
                if not self._is_alone(name, part):
                    seen.add(name)
                    members = self.members(name, ontology)
                record = merged(name, members)
                record.source_text = self._view.text(members[0].stored.reading) if self._has_evidence else ""
                yield record

    def one(self, name: str) -> Record | None:
        members = self.members(name)
        return self._with_nested(merged(name, members), members[0].stored.ontology, (name,)) if members else None

    def members(self, name: str, ontology: str | None = None) -> list[Member]:
        """In the order of their sources, with evidence."""
        found = (one for iri in self._groups.get(name, [name]) for one in self.own_members(iri))
        unique = {(one.stored.row, one.record.id): one for one in found}
        members = sorted(unique.values(), key=lambda one: (one.record.source_iri, one.stored.row))
        return [one for one in members if one.stored.ontology == (ontology or members[0].stored.ontology)]

    def own_members(self, iri: str) -> Iterator[Member]:
        """The records of one key, or the record of that IRI, whatever was merged with them."""
        query = "SELECT record_id, part FROM keys WHERE entity = ?" if iri.startswith(ENTITY) else _OF_RECORD
        for row, part in self._view.connection.execute(query, (iri,)).fetchall():
            if member := self._parts(row).get(part):
                yield member

    def _members_in(self, row: int) -> dict[str, Member]:
        stored = next(self._view.where("records.id = ?", (row,), evidence=True))
        own = () if stored.verdict == REJECTED else parts(stored.record)
        return {part.id: Member(part, stored, prefix) for prefix, part in own}

    def _is_alone(self, name: str, record: Record) -> bool:
        if name in self._groups or name == record.id:
            return name not in self._groups
        query = "SELECT 1 FROM keys WHERE entity = ? LIMIT 1 OFFSET 1"
        return self._view.connection.execute(query, (name,)).fetchone() is None

    def _with_links(self, record: Record, ontology: str) -> Record:
        """An entity inside it has only its IRI."""

        def link(inner: Record) -> Record:
            name = self.name_of(inner, ontology)
            return self._with_links(inner, ontology) if name == inner.id else replace(inner, id=name, found={})

        return _with_inner(record, link)

    def _with_nested(self, record: Record, ontology: str, path: tuple[str, ...]) -> Record:
        """The records inside it as the entities that they describe."""
        return _with_inner(record, lambda inner: self._inner(inner, ontology, path))

    def _inner(self, record: Record, ontology: str, path: tuple[str, ...]) -> Record:
        name = self.name_of(record, ontology)
        if name == record.id:
            return self._with_nested(record, ontology, path)
        whole = self._nested(name) or replace(record, id=name)
        if whole.conflicts:  # They stand with the first record that holds it, and are not repeated in each.
            whole = replace(whole, conflicts=None) if name in self._told else whole
            self._told.add(name)
        if len(path) < 2 and name not in path:
            return self._with_nested(whole, ontology, (*path, name))
        # Entities may hold each other, and following them all would take in the whole knowledge base.
        plain = {prop: own for prop, own in whole.found.items() if not isinstance(own[0], Record)}
        evidence = {prop: own for prop, own in whole.evidence.items() if prop in plain}
        return replace(whole, found=plain, evidence=evidence, merged_from=(), conflicts=None)

    def _merged_part(self, name: str) -> Record | None:
        """Without the list of its records, which would be repeated in each of them."""
        if name in self._widely_held:
            return self._widely_held[name]
        if not (members := self.members(name)):
            return None
        record = replace(merged(name, members), merged_from=())
        if len(members) >= _KEPT_FROM:  # To merge it anew for each of its holders would take their number squared.
            self._widely_held[name] = record
        return record

    def _links(self) -> Iterator[Sequence[str]]:
        several = "SELECT group_concat(entity, ' ') FROM keys GROUP BY record_id, part HAVING count(*) > 1"
        yield from (names.split() for (names,) in self._view.connection.execute(several))
        for pair in self._view.connection.execute("SELECT first, second FROM merges WHERE is_same").fetchall():
            yield [name for iri in pair for name in self._keys_of(iri) or [iri]]

    def _keys_of(self, iri: str) -> list[str]:
        query = "SELECT entity FROM records JOIN keys ON record_id = records.id AND part = iri WHERE iri = ? ORDER BY 1"
        return [entity for (entity,) in self._view.connection.execute(query, (iri,))]


def _with_inner(record: Record, change: Callable[[Record], Record]) -> Record:
    if Record not in [type(values[0]) for values in record.found.values()]:
        return record
    found: dict[str, Sequence[Value | Record]] = {
        name: [change(one) if isinstance(one, Record) else one for one in own] for name, own in record.found.items()
    }
    return replace(record, found=found)
