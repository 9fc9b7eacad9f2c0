"""Records that know their ontology, and so can be written in any format."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING, BinaryIO

from ontobase import output
from ontobase.files import Target
from ontobase.formats import RECORD_AND_PROFILE_FORMATS, writing
from ontobase.ontology.model import Class, Ontology
from ontobase.records.model import Record

if TYPE_CHECKING:
    import pandas
    import rdflib

    from ontobase.output.profiles.model import Profile


class Results(Iterable[Record]):
    def __init__(self, ontology: Ontology, cls: Class, has_evidence: bool, warn: Callable[[str], None]) -> None:
        self.ontology = ontology
        self.profile: Profile | None = None
        self._cls, self._has_evidence, self._warn = cls, has_evidence, warn

    def write(self, target: Target, format: str | None = None) -> None:
        """Write to a file, in the format of its extension, whole or not at all; or to a stream, as JSON Lines."""
        default = "xml" if self.profile and self.profile.xml else "jsonl"
        with writing(target, format, RECORD_AND_PROFILE_FORMATS, default) as (stream, format):
            if self.profile:
                from ontobase.output.profiles.writing import write_profiled

                write_profiled(self, stream, format, self.profile, self._warn)
            else:
                self._write_plain(stream, format)

    def _write_plain(self, target: BinaryIO, format: str) -> None:
        output.write_records(self, target, format, self.ontology, self._cls, evidence=self._has_evidence)

    def to_graph(self) -> rdflib.Graph:
        return output.to_graph(self, self.ontology)

    def to_dataframe(self) -> pandas.DataFrame:
        """A row for each record. It needs pandas."""
        if self.profile:
            from ontobase.output.dataframe import rows_to_dataframe
            from ontobase.output.profiles.writing import profiled_columns

            return rows_to_dataframe(*profiled_columns(self, self.profile, self._warn))
        return output.to_dataframe(self, self.ontology, self._cls)
