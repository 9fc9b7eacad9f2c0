"""The stored records that a value in a query's results, or in an answer, was read from."""

from __future__ import annotations

from collections.abc import Collection, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from decimal import Decimal, InvalidOperation
from typing import TYPE_CHECKING

from ontobase.errors import UsageError
from ontobase.ontology.iris import is_valid_iri
from ontobase.ontology.model import Property
from ontobase.output.cells import cell_text
from ontobase.output.columns import read_values
from ontobase.records.model import Evidence
from ontobase.store.keys import ENTITY, RECORD, folded
from ontobase.store.tracing import trace_of
from ontobase.values.model import Amount, Value

if TYPE_CHECKING:
    from ontobase.api.knowledge import KnowledgeBase, StoredRecord

MOST_WITNESSES = 20
_THINGS = (f"<{RECORD}", f"<{ENTITY}")
_DEEPEST = 6


@dataclass(frozen=True)
class Witness:
    """A stored record that gave a value. Where the value is the thing itself, or a count, there is no property."""

    record: str
    ontology: str
    source: str
    property: str | None = None
    """Dotted for a nested one."""
    value: Value | None = None
    evidence: Evidence | None = None


def trace(
    base: KnowledgeBase, sparql: str, solution: Mapping[str, str | None], variable: str, text: str
) -> list[Witness]:
    if (own := solution.get(variable) or "").startswith(_THINGS):
        return witnesses(base, [own[1:-1]], (), None)
    found = trace_of(sparql, solution, variable, MOST_WITNESSES)
    solutions = list(base.query(found.sparql).terms()) if found else [solution]
    things = [term[1:-1] for one in solutions for term in one.values() if term and term.startswith(_THINGS)]
    return witnesses(base, things, found.properties if found else (), None if found and found.is_summary else text)


def witnesses(base: KnowledgeBase, things: list[str], names: Collection[str], text: str | None) -> list[Witness]:
    """The things' values that are spelt as `text` and have one of the `names`; failing that, either; or the things."""
    ids = dict.fromkeys(id for thing in dict.fromkeys(things) for id in _stored_ids(base, thing))
    records = [one for id in list(ids)[: 5 * MOST_WITNESSES] for one in _stored(base, id)]
    ranked = [(_rank(prop, one, names, text), one) for stored in records for prop, one in _values(stored)]
    best = max((rank for rank, _ in ranked), default=0)
    found = [one for rank, one in ranked if rank == best] if best else list(map(_whole, records))
    return found[:MOST_WITNESSES]


def _whole(stored: StoredRecord) -> Witness:
    return Witness(stored.record.id, stored.ontology, stored.record.source)


def _stored(base: KnowledgeBase, id: str) -> Iterator[StoredRecord]:
    for ontology in base.ontologies:
        with suppress(UsageError):
            yield base.record(id, ontology=ontology, text=False)


def _stored_ids(base: KnowledgeBase, thing: str) -> list[str]:
    """A nested record is stored inside the one that holds it."""
    if not is_valid_iri(thing):
        raise UsageError(f"{thing!r} is not the IRI of a record or an entity")
    for _ in range(_DEEPEST):
        with suppress(UsageError):
            entity = base.entity(thing)
            return [one.record for one in entity.merged_from] or [entity.id]
        holders = base.query(f"SELECT ?holder {{ ?holder ?property <{thing}>; a ?class }} LIMIT 1")
        if not (thing := next((row["holder"] for row in holders), "")):
            break
    return []


def _values(stored: StoredRecord) -> Iterator[tuple[Property, Witness]]:
    for name, prop, value, entry in read_values(stored.record):
        yield prop, replace(_whole(stored), property=name, value=value, evidence=entry)


def _rank(prop: Property, witness: Witness, names: Collection[str], text: str | None) -> int:
    own = {witness.property, prop.name, f"{prop.name}_unit"}
    is_named = any(name in own or prop.iri.endswith((f"/{name}", f"#{name}")) for name in names)
    return 2 * (text is not None and witness.value is not None and _is_spelt(witness.value, text)) + is_named


def _is_spelt(value: Value, text: str) -> bool:
    """RDF has an amount's number and unit apart, and drops a number's trailing zeros."""
    spellings = [cell_text(value), *((cell_text(value.value), value.unit or "") if isinstance(value, Amount) else ())]
    with suppress(InvalidOperation):
        if isinstance(number := value.value if isinstance(value, Amount) else value, int | Decimal):
            return Decimal(text) == number
    return folded(text) in map(folded, spellings)
