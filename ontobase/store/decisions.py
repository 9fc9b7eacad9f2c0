"""What people decide of records: correcting, accepting and rejecting them."""

import json
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from hashlib import blake2b
from time import time

from ontobase.errors import UsageError
from ontobase.ontology.model import Class, Ontology, Property
from ontobase.output.cells import well_formed
from ontobase.output.columns import value_text
from ontobase.records.model import Record
from ontobase.sources import identity_of_iri
from ontobase.store.codec import compact
from ontobase.store.database import note_change
from ontobase.store.entities import Entities, settle_keys
from ontobase.store.keys import ENTITY, RECORD, entities_of
from ontobase.store.pins import fits, pin
from ontobase.store.succession import values_of
from ontobase.store.view import ACCEPTED, REJECTED, Stored, View
from ontobase.values.model import Value


@dataclass(frozen=True)
class LostDecision:
    """A decision that has nothing to apply to now. It is kept, and applies again if its record comes back."""

    record: str
    source: str
    summary: str
    """The record's values when it was decided."""
    verdict: str | None
    """`accepted`, `rejected`, `merged` or None."""
    corrected: tuple[str, ...]
    """The names of the corrected properties."""
    cause: str

    @property
    def matters(self) -> bool:
        """Whether a wrong value or record may have come back. One that was only accepted had nothing wrong."""
        return bool(self.corrected) or self.verdict != ACCEPTED

    def __str__(self) -> str:
        what = f"the correction of {', '.join(self.corrected)} in" if self.corrected else f"the {self.verdict} record"
        where = f"{self.source}: " if self.source else ""
        return f"{where}{what} {self.record} ({self.summary}) is kept but not applied: {self.cause}"


def find(view: View, iri: str, ontology: str | None = None) -> Stored:
    """The record of that IRI, or an entity's only record."""
    if iri.startswith(ENTITY):
        entities = Entities(view)
        members = entities.members(entities.resolve(iri))
        if len(members) > 1:
            own = ", ".join(f"{one.stored.record.id} ({one.record.source})" for one in members[:5])
            raise UsageError(f"{iri} is merged from {len(members)} records; name one of them: {own}")
        iri, ontology = (members[0].record.id, members[0].stored.ontology) if members else (iri, ontology)
    found = [one for one in view.where("iri = ?", (iri,), evidence=True) if ontology in (None, one.ontology)]
    if not found:
        raise UsageError(f"the knowledge base has no record {iri}; `export` gives each record's _id")
    if len(found) > 1:
        raise UsageError(f"{' and '.join(one.ontology for one in found)} have a record {iri}; give --ontology")
    return found[0]


def property_at(outline: Ontology, top: Class, path: str) -> Property:
    """The property of a dotted name, in which a number picks one of several nested records."""
    classes, prop = [top], None
    for step in (one for one in path.split(".") if not one.isdecimal()):
        known = {name: one for cls in classes for name, one in cls.properties.items()}
        if (prop := known.get(step)) is None:
            raise UsageError(f"a {top.name} has no property {path!r}; there are {', '.join(known) or 'none inside'}")
        classes = outline.family(outline.classes[prop.nested]) if prop.nested else []
    if prop is None:
        raise UsageError(f"{path!r} names no property")
    return prop


def with_frame(outlined: Property, latest: Ontology, cls: str, path: str) -> Property:
    """The property with its lexicon and range, if the latest version of the ontology still has it."""
    with suppress(UsageError):
        prop = property_at(latest, latest.record_class(cls), path)
        return prop if prop.frame.type == outlined.frame.type else outlined
    return outlined


def values_at(record: Record, path: str) -> list[Value | Record]:
    """Those of all the nested records on the way."""
    values: list[Value | Record] = [record]
    for step in (one for one in path.split(".") if not one.isdecimal()):
        values = [value for one in values if isinstance(one, Record) for value in one.found.get(step, ())]
    return values


def correct(view: View, stored: Stored, path: str, values: Sequence[Value]) -> None:
    outline, name = view.decoder(stored.reading).outline, path.partition(".")[0]
    prop = property_at(outline, stored.record.cls, path)
    if prop.count.most is not None and len(values) > prop.count.most:
        raise UsageError(f"{path} holds at most {prop.count.most}, and {len(values)} values were given")
    if prop.nested and values:
        raise UsageError(f"{path} holds records; name one of their properties, or give no value to remove them")
    record = _changed(outline, stored.record, path.split("."), values)
    dotted = ".".join(step for step in path.split(".") if not step.isdecimal())
    corrected = list(dict.fromkeys([*stored.corrected, dotted]))
    _save(view, stored._replace(record=record, corrected=corrected, decided=time()), [name])


def judge(view: View, stored: Stored, verdict: str) -> None:
    """To accept is to vouch for the values as they stand, so they are all pinned."""
    unpinned = (name for name in stored.record.cls.properties if name not in top_names(stored.corrected))
    _save(view, stored._replace(verdict=verdict), list(unpinned) if verdict == ACCEPTED else [])


def reopen(view: View, stored: Stored, keeps_corrections: bool) -> None:
    """Accepting pinned every property, and only the corrected ones stay so."""
    corrected = stored.corrected if keeps_corrections else ()
    pinned = {name: stored.pinned[name] for name in top_names(corrected)}
    _save(view, stored._replace(verdict=None, pinned=pinned, corrected=corrected), [])


def remember(view: View, stored: Stored) -> None:
    """Decide nothing, but keep what the record can be known by, for a merge that names it."""
    _save(view, stored, [])


def undo(view: View, iri: str, ontology: str | None) -> None:
    """With the merges that name it, or its entity."""
    execute, entities = view.connection.execute, Entities(view)
    members = entities.members(entities.resolve(iri)) if iri.startswith(ENTITY) else []
    record = members[0].record.id if len(members) == 1 else iri
    count = execute("DELETE FROM merges WHERE ? IN (first, second)", (iri,)).rowcount
    query = "DELETE FROM decisions WHERE record = ?1 AND ontology = ifnull(?2, ontology)"
    if not count + execute(query, (record, ontology)).rowcount:
        raise UsageError(f"nothing was decided of {iri}")
    _settle(view, record)


def lost_decisions(view: View) -> Iterator[LostDecision]:
    columns = "record, ontology, source, verdict, corrected, summary"
    for iri, ontology, source, verdict, corrected, summary in view.connection.execute(
        f"SELECT {columns} FROM decisions WHERE verdict IS NOT NULL OR corrected != '[]' ORDER BY source, record"
    ):
        names = top_names(json.loads(corrected))
        lost = LostDecision(iri, identity_of_iri(source), summary, verdict, names, "the record is gone or has changed")
        if not (
            stored := next((one for one in view.where("iri = ?", (iri,), False) if one.ontology == ontology), None)
        ):
            yield lost
            continue
        outline, properties = view.decoder(stored.reading).outline, stored.record.cls.properties
        if misfits := tuple(name for name in names if not fits(properties.get(name), stored.pinned[name], outline)):
            yield replace(lost, corrected=misfits, cause="the ontology no longer has a property of that kind")
    yield from _lost_merges(view)


def lost_warnings(view: View) -> Iterator[str]:
    return (str(one) for one in lost_decisions(view) if one.matters)


def _lost_merges(view: View) -> Iterator[LostDecision]:
    is_there = "SELECT 1 FROM keys WHERE entity = ?1 UNION ALL SELECT 1 FROM records WHERE iri = ?1"
    for *pair, summary in view.connection.execute(
        "SELECT first, second, summary FROM merges WHERE is_same ORDER BY 1, 2"
    ):
        for gone in (iri for iri in pair if not view.connection.execute(is_there, (iri,)).fetchone()):
            yield LostDecision(gone, "", summary, "merged", (), "the record is gone or has changed")


def top_names(names: Iterable[str]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(name.partition(".")[0] for name in names))


def _save(view: View, stored: Stored, to_pin: list[str]) -> None:
    record, execute = stored.record, view.connection.execute
    pins = {**stored.pinned, **{name: pin(record.cls.properties[name], record.found.get(name, ())) for name in to_pin}}
    shown = dict.fromkeys([*top_names(stored.corrected), *list(record.found)[:3]])
    summary = "; ".join(f"{name}: {', '.join(map(value_text, record.found.get(name, ())))[:80]}" for name in shown)
    decision = (stored.verdict, compact(pins), compact(list(stored.corrected)), stored.decided, well_formed(summary))
    (content,) = execute("SELECT content FROM records WHERE id = ?", (stored.row,)).fetchone()
    (digest,) = execute("SELECT sha256 FROM readings WHERE id = ?", (stored.reading,)).fetchone()
    extracted = view.decoder(stored.reading).record(content)
    marks = (digest, next(iter(entities_of(extracted, stored.ontology)), None), compact(values_of(extracted)))
    row = (record.id, stored.ontology, record.source_iri, *decision, *marks, compact(_copies(view, stored, digest)))
    execute(f"INSERT OR REPLACE INTO decisions VALUES ({', '.join('?' * len(row))})", row)
    _settle(view, record.id)


def _copies(view: View, stored: Stored, digest: str) -> list[str]:
    """A record may be rejected just because these have it too."""
    if stored.verdict != REJECTED:
        return []
    query = "SELECT DISTINCT source FROM readings WHERE sha256 = ? AND source != ? ORDER BY source"
    return [source for (source,) in view.connection.execute(query, (digest, stored.record.source_iri))]


def _settle(view: View, iri: str) -> None:
    note_change(view.connection, iri)
    for stored in list(view.where("iri = ?", (iri,), evidence=False)):
        settle_keys(view, stored)


def _changed(outline: Ontology, record: Record, steps: list[str], values: Sequence[Value]) -> Record:
    name, *rest = steps
    if name not in record.cls.properties:
        raise UsageError(f"a {record.type} has no property {name!r}")
    own = _changed_inside(outline, record, record.cls.properties[name], rest, values) if rest else list(values)
    found = {**record.found, name: own}
    return replace(record, found={prop: found[prop] for prop in record.cls.properties if found.get(prop)})


def _changed_inside(
    outline: Ontology, record: Record, prop: Property, steps: list[str], values: Sequence[Value]
) -> Sequence[Value | Record]:
    inner = [one for one in record.found.get(prop.name, ()) if isinstance(one, Record)]
    if not prop.nested:
        raise UsageError(f"{prop.name} holds no records; give all of its values")
    if prop.count.many and not steps[0].isdecimal():
        raise UsageError(f"say which of the {prop.name} is meant, as in {prop.name}.1.{steps[0]}")
    number, steps = (int(steps[0]), steps[1:]) if steps[0].isdecimal() else (1, steps)
    if not 1 <= number <= min(len(inner) + 1, prop.count.most or number):
        raise UsageError(f"there is no {prop.name}.{number}; the record has {len(inner)}")
    if number > len(inner):
        seed = " ".join([record.id, prop.name, *(one.id for one in inner)]).encode()
        iri = RECORD + blake2b(seed, digest_size=16).hexdigest()
        inner.append(Record(iri, outline.classes[prop.nested], record.source, record.source_iri, 1.0, {}))
    inner[number - 1] = _changed(outline, inner[number - 1], steps, values) if steps else replace(inner[0], found={})
    return [one for one in inner if one.found]
