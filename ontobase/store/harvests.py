"""Storing a harvest. Records move from page to page, and several harvests may find one, so they are replaced singly.

A page's earlier reading stays beside the new one for as long as it holds a record, whose evidence counts in its text.
"""

import json
from collections import Counter, defaultdict
from collections.abc import Callable, Container, Hashable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import chain
from typing import Any

from ontobase.pipeline.extractor import Outcome
from ontobase.pipeline.report import Report
from ontobase.sources import Source, identity_of_iri
from ontobase.sources.web import site_of
from ontobase.store.codec import compact, encode_value
from ontobase.store.database import note_change, transaction
from ontobase.store.ingest import Writer, piece_of
from ontobase.store.removal import delete_reading
from ontobase.store.succession import carry_over, left_behind, records_before

_COUNT = "SELECT count(*) FROM records WHERE reading_id = ?"


@dataclass(frozen=True)
class Crop:
    """What a harvest found."""

    site: str
    name: str
    """The same for each run that asks the same of the site. After a full stop stands a digest of its keys."""
    pages: Sequence[tuple[Source, Outcome]]
    marks: Mapping[str, str]
    """For each record's IRI, a digest of what tells it from the site's others, such as its own link."""
    is_complete: bool


@dataclass(eq=False)
class _Find:
    iri: str
    mark: str
    values: dict[str, str]
    harvests: set[str]
    row: int = 0


def put_harvest(own: Writer, found: Crop) -> list[int]:
    """In one transaction. A record goes once no complete harvest finds it any more. Returns the new readings."""
    pages = [(source, outcome) for source, outcome in found.pages if outcome.records]
    pieces = [(source, piece_of(source, source.digest(), outcome, own.ontology)) for source, outcome in pages]
    records = (record for _, outcome in pages for record in outcome.records)
    new = {one.id: _Find(one.id, found.marks[one.id], _values(encode_value(one)), {found.name}) for one in records}
    connection, outside = own.connection, f"harvest of {found.site}"
    with transaction(connection):
        earlier = dict(_earlier_readings(own, outside, {source.iri for source, _ in pages}))
        is_decided = connection.execute("SELECT 1 FROM decisions").fetchone()
        before = {iri: sign for row in earlier if is_decided for iri, sign in records_before(connection, row).items()}
        before |= {iri: hash(iri) for iri in _awaited(own, found.site)}
        old = {row: list(_finds(own, row)) for row in earlier}
        heirs = _heirs(finds := list(chain(*old.values())), list(new.values()), found.name)
        outdated = {found.name, *_renewed(finds, heirs, found.name)} if found.is_complete else set()
        for find in finds:
            _retire(own, find, heirs.get(find), outdated)
        readings = [own.add(source, [piece], Report(), outside) for source, piece in pieces]
        for reading in readings:
            rows = connection.execute("SELECT id, iri FROM records WHERE reading_id = ?", (reading,)).fetchall()
            for row, iri in rows:
                _note_finders(own, row, new[iri])
        for reading, source in earlier.items():
            if not (left := connection.execute(_COUNT, (reading,)).fetchone()[0]):
                delete_reading(connection, reading)
            elif left < len(old[reading]):
                note_change(connection, source)
        successors = {find.iri: heir.iri for find, heir in heirs.items()}
        for reading in readings if is_decided else ():
            carry_over(connection, reading, before, successors)
    return readings


def _earlier_readings(own: Writer, outside: str, sources: set[str]) -> Iterator[tuple[int, str]]:
    """Those of the site's harvests, and of its pages where `extract` has stored them."""
    query = "SELECT id, source, class, outside FROM readings WHERE ontology = ? AND NOT is_file"
    for row, source, cls, its_outside in own.connection.execute(query, (own.ontology,)):
        if own.replaces(cls) and (its_outside == outside or source in sources):
            yield row, source


def _awaited(own: Writer, site: str) -> Iterator[str]:
    """The decided records that have left the site, and may come back on any of its pages."""
    gone = left_behind(own.connection, own.ontology)
    return (record for record, source in gone if site_of(identity_of_iri(source)) == site)


def _finds(own: Writer, reading: int) -> Iterator[_Find]:
    query = "SELECT id, iri, content, harvested FROM records WHERE reading_id = ?"
    for row, iri, content, harvested in own.connection.execute(query, (reading,)):
        mark, *harvests = json.loads(harvested) if harvested else [""]
        yield _Find(iri, mark, _values(json.loads(content)), set(harvests), row)


def _heirs(old: list[_Find], new: list[_Find], name: str) -> dict[_Find, _Find]:
    """The new record that each old one has become. Equal values suffice only between runs of one harvest."""
    signs: tuple[Callable[[_Find], Hashable], ...] = (
        lambda one: one.iri,
        lambda one: (one.mark, *one.values.items()),
        lambda one: one.mark,
        lambda one: _wish(name) in map(_wish, one.harvests) and tuple(one.values.items()),
    )
    heirs: dict[_Find, _Find] = {}
    for sign in signs:
        free, taken = defaultdict[Hashable, list[_Find]](list), set(heirs.values())
        for one in (one for one in reversed(new) if one not in taken):
            free[sign(one)].append(one)
        for one in (one for one in old if one not in heirs):
            if (alike := free.get(sign(one))) and (one.iri == alike[-1].iri or _mostly_agree(one, alike[-1])):
                heirs[one] = alike.pop()
    return heirs


def _mostly_agree(one: _Find, other: _Find) -> bool:
    """A price may have changed. But what looks like the own link of a lone result may be that of its category."""
    shared = one.values.keys() & other.values.keys()
    return 2 * sum(one.values[name] == other.values[name] for name in shared) >= len(shared)


def _wish(name: str) -> str:
    return name.partition(".")[0]


def _renewed(old: list[_Find], heirs: Container[_Find], name: str) -> Iterator[str]:
    """The harvests that asked the same with another key. One of another account has mostly other records."""
    balance = Counter[str]()
    for find in old:
        for other in find.harvests:
            balance[other] += 1 if find in heirs else -1
    return (other for other, lead in balance.items() if lead > 0 and _wish(other) == _wish(name))


def _retire(own: Writer, old: _Find, heir: _Find | None, outdated: set[str]) -> None:
    """Its heir takes over the other harvests that have found it. Without one, it stays for those."""
    others = old.harvests - outdated
    if heir:
        heir.harvests |= others
    if heir or not others:
        own.connection.execute("DELETE FROM keys WHERE record_id = ?", (old.row,))
        own.connection.execute("DELETE FROM records WHERE id = ?", (old.row,))
    elif others != old.harvests:
        old.harvests = others
        _note_finders(own, old.row, old)


def _note_finders(own: Writer, row: int, find: _Find) -> None:
    harvested = compact([find.mark, *sorted(find.harvests)])
    own.connection.execute("UPDATE records SET harvested = ? WHERE id = ?", (harvested, row))


def _values(encoded: dict[str, Any]) -> dict[str, str]:
    found = encoded["found"].items()
    return {name: compact([_values(one) if isinstance(one, dict) else one for one in own]) for name, own in found}
