"""A knowledge base: what it holds, and people's decisions on it."""

from __future__ import annotations

import os
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Unpack

from ontobase.api import tracing
from ontobase.api.exporting import ExportOptions, StoredRecords, export
from ontobase.api.queries import query
from ontobase.api.tracing import Witness
from ontobase.errors import Cause, SourceError, UsageError
from ontobase.files import Target, folder_of, opened
from ontobase.ontology.model import Ontology
from ontobase.output.columns import read_values
from ontobase.output.jsonl import write_json_lines
from ontobase.records.model import Record
from ontobase.sources.walk import archive_of, named_source
from ontobase.store import decisions, inventory, outlines, proposals, removal
from ontobase.store.database import Database
from ontobase.store.decisions import LostDecision
from ontobase.store.entities import Entities
from ontobase.store.gold import gold_lines
from ontobase.store.inventory import Status, StoredSource
from ontobase.store.proposals import DecidedMerge, ProposedMerge
from ontobase.store.search import Hit
from ontobase.store.search import search as search_texts
from ontobase.store.view import ACCEPTED, REJECTED, Stored, View

if TYPE_CHECKING:
    from ontobase.store.sparql.results import QueryResult


@dataclass(frozen=True)
class StoredRecord:
    """A record, corrected and with its evidence and `source_text`, and what was decided of it."""

    record: Record
    ontology: str
    source: StoredSource
    verdict: str | None
    """`accepted`, `rejected` or None."""
    corrected: tuple[str, ...]
    """The names of the properties that a person has corrected."""


class KnowledgeBase:
    """Get one from `open_db`. Any thread may use it, and each call sees the latest state."""

    def __init__(self, path: str | os.PathLike[str]) -> None:
        self._database = Database(path)
        self.path = self._database.path

    @property
    def ontologies(self) -> dict[str, Ontology]:
        """The latest version of each stored ontology, by its name."""
        with self._database.reading() as connection:
            return {one.name: one for one in outlines.definitions(connection)}

    def status(self) -> Status:
        with self._database.reading() as connection:
            return inventory.status(View(connection))

    def sources(self) -> Iterator[StoredSource]:
        """Each source, once for each ontology and class that it was read for."""
        with self._database.reading() as connection:
            yield from inventory.sources(connection, self._database.folder)

    def records(self, **options: Unpack[ExportOptions]) -> StoredRecords:
        """As `export`."""
        return export(self.path, **options)

    def record(self, id: str, *, ontology: str | None = None, text: bool = True) -> StoredRecord:
        """With `text=False` its `source_text`, which may be long, is left empty.

        Here and below, `ontology` is needed only where two ontologies have given a record the same id.
        """
        with self._database.reading() as connection:
            return self._described(view := View(connection), [decisions.find(view, id, ontology)], text)[0]

    def page_image(self, id: str, page: int, *, ontology: str | None = None) -> bytes:
        """A page of a record's PDF or scan as a JPEG file, which the boxes of its evidence fit."""
        from ontobase.api.samples import page_image

        stored = self.record(id, ontology=ontology, text=False)
        path, name = stored.source.path, stored.source.name
        if path is None or not (os.path.isfile(path) or archive_of(str(path))):
            raise SourceError(Cause.MISSING, "it is not there as a file", name)
        if named_source(str(path)).digest() != stored.source.sha256:
            raise SourceError(Cause.MISSING, "it has changed since it was read", name)
        leaves = (entry.place.leaf for *_, entry in read_values(stored.record))
        turns = (leaf.turn for leaf in leaves if leaf and leaf.number == page)
        return page_image(path, page, turn=next(turns, 0))

    def trace(self, sparql: str, solution: Mapping[str, str | None], variable: str, text: str) -> list[Witness]:
        """Where a value of a query's results was read. `solution` is one of its `terms()`, and `text` the value."""
        return tracing.trace(self, sparql, solution, variable, text)

    def witnesses(self, id: str, property: str, text: str | None = None) -> list[Witness]:
        """Where a property of an entity or a record was read: the values that are spelt as `text`, or else all."""
        return tracing.witnesses(self, [id], [property], text)

    def entity(self, id: str) -> Record:
        """The merged record, with evidence, of an entity or of the entity that a record describes."""
        with self._database.reading() as connection:
            entities = Entities(View(connection), evidence=True)
            if (record := entities.one(entities.resolve(id))) is None:
                raise UsageError(f"the knowledge base has no record or entity {id}")
            return record

    def query(self, sparql: str | Path) -> QueryResult:
        """As `query`."""
        return query(self.path, sparql)

    def search(self, words: str, *, limit: int | None = None) -> list[Hit]:
        """As `search`."""
        with self._database.reading() as connection:
            return search_texts(connection, words, limit)

    def to_review(
        self, limit: int = 50, offset: int = 0, *, beside: StoredRecord | None = None, text: bool = True
    ) -> list[StoredRecord]:
        """The records that are neither accepted nor rejected, the least confident first.

        `beside` keeps to that record's source. `text` is as for `record`.
        """
        with self._database.reading() as connection:
            view = View(connection)
            reading = decisions.find(view, beside.record.id, beside.ontology).reading if beside else None
            return self._described(view, list(inventory.undecided(view, limit, offset, reading)), text)

    def correct(self, id: str, property: str, *values: object, ontology: str | None = None) -> None:
        """Give a record's property these values, or none. A text is read by the property's frame, as `$9,000` is.

        `property` may be dotted, as in `seller.name` or `items.2.price`.
        """
        from ontobase.store.typed import typed_value

        ontologies = self.ontologies
        with self._database.change() as connection:
            stored = decisions.find(view := View(connection), id, ontology)
            record, latest = stored.record, ontologies[stored.ontology]
            prop = decisions.property_at(view.decoder(stored.reading).outline, record.cls, property)
            prop = decisions.with_frame(prop, latest, record.type, property)
            typed = [typed_value(prop, one, latest.locale, decisions.values_at(record, property)) for one in values]
            decisions.correct(view, stored, property, typed)

    def accept(self, id: str, *, ontology: str | None = None) -> None:
        """Vouch for a record's values. They then stay, whatever a later extraction finds."""
        self._judge(id, ontology, ACCEPTED)

    def reject(self, id: str, *, ontology: str | None = None) -> None:
        """Say that it is no record. It is left out of exports and queries."""
        self._judge(id, ontology, REJECTED)

    def reopen(self, id: str, *, ontology: str | None = None, keep_corrections: bool = True) -> None:
        """Take back `accept` or `reject`. Its merges stay."""
        with self._database.change() as connection:
            decisions.reopen(view := View(connection), decisions.find(view, id, ontology), keep_corrections)

    def undo(self, id: str, *, ontology: str | None = None) -> None:
        """Take back all that was decided of a record, and the merges that name this id, even if it is gone."""
        with self._database.change() as connection:
            decisions.undo(View(connection), id, ontology)

    def lost_decisions(self) -> list[LostDecision]:
        with self._database.reading() as connection:
            return list(decisions.lost_decisions(View(connection)))

    def proposed_merges(self) -> list[ProposedMerge]:
        """Pairs of entities that may be one, the likeliest first. This reads every record."""
        with self._database.reading() as connection:
            return proposals.propose(View(connection), outlines.outlines(connection))

    def merges(self) -> list[DecidedMerge]:
        """The pairs that people have merged or kept apart."""
        with self._database.reading() as connection:
            return proposals.decided_merges(View(connection))

    def merge(self, first: str, second: str) -> None:
        """Say that two records or entities are one."""
        with self._database.change() as connection:
            proposals.decide_merge(View(connection), first, second, is_same=True)

    def keep_apart(self, first: str, second: str) -> None:
        """Say that they are not. This undoes a `merge` of the two, and they are not proposed again."""
        with self._database.change() as connection:
            proposals.decide_merge(View(connection), first, second, is_same=False)

    def write_gold(self, target: Target, *, ontology: str | None = None, folder: str | Path = "") -> int:
        """Write the sources whose records are all decided as JSON Lines for `evaluate`, and return how many.

        Their paths start from the file's folder or, in a stream, from `folder`.
        """
        self._database.refuse_as_output(target)
        with self._database.reading() as connection:
            name, *others = outlines.chosen_outlines(connection, ontology)
            if others:
                raise UsageError(f"gold is for one ontology; name one of {', '.join([name, *others])}")
            lines = list(gold_lines(View(connection), name, self._database.folder, folder_of(target, folder)))
        with opened(target) as stream:
            write_json_lines(lines, stream)
        return len({line["_source"] for line in lines})

    def remove(self, *sources: str | os.PathLike[str], missing: bool = False, ontology: str | None = None) -> int:
        """Take out files, folders, archives or URLs or, with `missing`, the files that are gone. Returns how many.

        `ontology` takes out only that one's records: of the given sources, or else of all.
        """
        if not (sources or missing or ontology):
            raise UsageError("name the sources to remove, or give --missing or --ontology")
        from ontobase.store.sparql.editions import drop_index

        names = [os.fspath(one) for one in sources]
        with self._database.change() as connection:
            count = removal.remove(connection, self._database.folder, names, missing, ontology)
        drop_index(self._database)
        return count

    def _judge(self, id: str, ontology: str | None, verdict: str) -> None:
        with self._database.change() as connection:
            decisions.judge(view := View(connection), decisions.find(view, id, ontology), verdict)

    def _described(self, view: View, found: list[Stored], text: bool) -> list[StoredRecord]:
        readings = {one.reading for one in found}
        sources = {row: next(inventory.sources(view.connection, self._database.folder, row)) for row in readings}

        def described(stored: Stored) -> StoredRecord:
            record = view.with_text(stored) if text else stored.record
            corrected = decisions.top_names(stored.corrected)
            return StoredRecord(record, stored.ontology, sources[stored.reading], stored.verdict, corrected)

        return list(map(described, found))


def open_db(path: str | os.PathLike[str]) -> KnowledgeBase:
    """The knowledge base that `extract` made with `db`. Another file, or a newer format, raises `UsageError`."""
    return KnowledgeBase(path)


def search(db: str | os.PathLike[str], words: str, *, limit: int | None = None) -> list[Hit]:
    """The stored sources whose text has all the words, the best first. It takes `"a phrase"`, `pre*` and `-word`."""
    return KnowledgeBase(db).search(words, limit=limit)
