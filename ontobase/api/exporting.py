"""The records of a knowledge base."""

from __future__ import annotations

import os
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, TypedDict, Unpack

from ontobase.api.options import check_options
from ontobase.api.results import Results
from ontobase.errors import UsageError
from ontobase.files import Target
from ontobase.ontology.model import Class, Ontology
from ontobase.output.columns import parts
from ontobase.records.model import Record
from ontobase.store.database import Database, decoding
from ontobase.store.entities import Entities
from ontobase.store.outlines import chosen_outlines
from ontobase.store.view import View

if TYPE_CHECKING:
    import pandas
    import rdflib

    from ontobase.output.profiles.model import Profile

_HOLDING_ANY_RECORDS = ("jsonl", "turtle", "ntriples", "nquads", "trig", "table")


class ExportOptions(TypedDict, total=False):
    merged: bool
    """Give each entity once, with the best supported of its records' values."""
    corrected: bool
    """False leaves out people's decisions, and gives the records as they were extracted. Default: true."""
    evidence: bool
    ontology: str | None
    """The name of one of the stored ontologies."""
    cls: str | None
    """Only the records of this class and its subclasses, also where they are inside others."""
    profile: Profile | str | Path | None


class StoredRecords(Results):
    """Records that are read from a knowledge base as they are asked for, each time as it then stands."""

    def __init__(self, database: Database, options: ExportOptions, kinds: Sequence[tuple[Ontology, Class]]) -> None:
        self.warnings: list[str] = []
        super().__init__(*kinds[0], options.get("evidence", False), self.warnings.append)
        self._database, self._options, self._kinds = database, options, kinds
        if profile := options.get("profile"):
            from ontobase.api.profiles import load_profile

            self._require_one_kind("a profile")
            self.profile = load_profile(profile, self.ontology, cls=self._cls.name)

    def __iter__(self) -> Iterator[Record]:
        with self._database.reading() as connection:
            view = View(connection, corrected=self._options.get("corrected", True))
            for name in dict.fromkeys(ontology.name for ontology, _ in self._kinds):
                yield from self._records(view, name)

    def write(self, target: Target, format: str | None = None) -> None:
        if isinstance(target, str | os.PathLike) or len(self._kinds) == 1:
            super().write(target, format)
            return
        ontologies = dict(reversed(self._kinds))
        if format not in (None, *_HOLDING_ANY_RECORDS) or (format == "table" and len(ontologies) < len(self._kinds)):
            self._require_one_kind(str(format))
        for kind in reversed(ontologies.items()):
            StoredRecords(self._database, self._options, [kind]).write(target, format)

    def to_graph(self) -> rdflib.Graph:
        first, *others = (StoredRecords(self._database, self._options, [one]) for one in dict(self._kinds).items())
        return sum((Results.to_graph(one) for one in others), Results.to_graph(first))

    def to_dataframe(self) -> pandas.DataFrame:
        self._require_one_kind("a data frame")
        return super().to_dataframe()

    def _records(self, view: View, ontology: str) -> Iterator[Record]:
        wanted = self._options.get("cls")
        if self._options.get("merged"):
            entities = Entities(view, self._has_evidence)
            return entities.inside(ontology, wanted) if wanted else entities.all(ontology)
        stored = view.of_readings(view.readings(ontology), self._has_evidence)
        records = map(view.with_text, stored) if self._has_evidence else (one.record for one in stored)
        return (part for one in records for _, part in parts(one) if part.is_a(wanted)) if wanted else records

    def _require_one_kind(self, what: str) -> None:
        if len(self._kinds) > 1:
            kinds = ", ".join(f"{cls.name} of {ontology.name}" for ontology, cls in self._kinds)
            raise UsageError(f"{what} holds one kind of record, and there are {kinds}; give --ontology or --class")


def export(db: str | os.PathLike[str], **options: Unpack[ExportOptions]) -> StoredRecords:
    """The records of a knowledge base, in the order of their sources' paths, with people's corrections."""
    check_options(options, ExportOptions)
    if options.get("merged") and not options.get("corrected", True):
        raise UsageError("the merged view always has people's corrections")
    database = Database(db)
    with database.reading() as connection:
        outlines = chosen_outlines(connection, options.get("ontology"))
        read = connection.execute("SELECT DISTINCT ontology, class FROM readings ORDER BY 1, 2").fetchall()
        with decoding():
            kinds = [(outlines[name], outlines[name].classes[cls]) for name, cls in read if name in outlines]
    if wanted := options.get("cls"):
        having = [one for one in outlines.values() if wanted in one.classes] or list(outlines.values())
        return StoredRecords(database, options, [(one, one.record_class(wanted)) for one in having])
    return StoredRecords(database, options, kinds or [(one, one.record_class()) for one in outlines.values()][:1])
