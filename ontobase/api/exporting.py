"""The records of a knowledge base."""

from __future__ import annotations

import os
from collections.abc import Iterator, Sequence
from itertools import groupby
from pathlib import Path
from typing import TYPE_CHECKING, BinaryIO, TypedDict, Unpack

from ontobase import output
from ontobase.api.options import check_options
from ontobase.api.results import Results
from ontobase.errors import UsageError
from ontobase.files import Target
from ontobase.formats import RDF_FORMATS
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
        return self._records([ontology.name for ontology, _ in self._of_each_ontology()], is_graph=False)

    def write(self, target: Target, format: str | None = None) -> None:
        self._database.refuse_as_output(target)
        super().write(target, format)

    def _write_plain(self, target: BinaryIO, format: str) -> None:
        each = self._of_each_ontology()
        if format not in _HOLDING_ANY_RECORDS or (format == "table" and len(each) < len(self._kinds)):
            self._require_one_kind(format)
        for ontology, cls in each:
            records = self._records([ontology.name], is_graph=format in RDF_FORMATS)
            output.write_records(records, target, format, ontology, cls, evidence=self._has_evidence)

    def to_graph(self) -> rdflib.Graph:
        each = self._of_each_ontology()
        first, *others = (output.to_graph(self._records([one.name], is_graph=True), one) for one, _ in each)
        return sum(others, first)

    def to_dataframe(self) -> pandas.DataFrame:
        self._require_one_kind("a data frame")
        return super().to_dataframe()

    def _of_each_ontology(self) -> list[tuple[Ontology, Class]]:
        """Its first kind."""
        return [next(own) for _, own in groupby(self._kinds, lambda kind: kind[0].name)]

    def _records(self, ontologies: list[str], is_graph: bool) -> Iterator[Record]:
        with self._database.reading() as connection:
            view = View(connection, corrected=self._options.get("corrected", True))
            for name in ontologies:
                yield from self._records_of(view, name, is_graph)

    def _records_of(self, view: View, ontology: str, is_graph: bool) -> Iterator[Record]:
        wanted = self._options.get("cls")
        if self._options.get("merged"):
            entities = Entities(view, self._has_evidence)
            return entities.linked(ontology) if is_graph and not wanted else entities.all(ontology, wanted)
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
