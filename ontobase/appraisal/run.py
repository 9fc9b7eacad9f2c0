"""A run over a folder. Each file's findings go to the tree and then to the knowledge base, which remembers them."""

import json
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, fields, replace
from datetime import UTC, datetime, timedelta
from pathlib import Path
from typing import Any

from ontobase.appraisal import formats, tree
from ontobase.appraisal.examination import Examination, Finding
from ontobase.appraisal.model import AppraisedFile
from ontobase.errors import Cause, SourceError
from ontobase.pipeline.extractor import Extractor, Outcome
from ontobase.pipeline.report import Report
from ontobase.pipeline.workers import Running, results
from ontobase.sources import Source, source_iri
from ontobase.store.database import transaction
from ontobase.store.ingest import Writer, piece_of, reading_row
from ontobase.store.removal import remove_outdated

_PASSING = (Cause.TIME_LIMIT, Cause.MEMORY_LIMIT, Cause.CRASHED, Cause.PATTERN_TIMEOUT)
"""Other limits, or a machine that is less busy, may get past these."""
_EPOCH = datetime.fromtimestamp(0, UTC)


@dataclass
class Run:
    output: Path
    prefix: str
    """What the identities of the folder's files start with."""
    extractors: Sequence[Extractor]
    writers: Sequence[Writer]
    """One for each extractor."""
    running: Running
    on_failure: Callable[[SourceError], None]
    report: Report = field(default_factory=Report)
    places: tree.Places = field(default_factory=tree.Places)
    files: dict[str, AppraisedFile] = field(default_factory=dict)
    """By their sources' IRIs, in the order of the walk."""

    def examine(self, sources: Iterable[Source]) -> None:
        for source, findings in results(Examination(self.extractors), sources, self.running, self._remembered):
            # An archive that cannot be unpacked to its end comes a second time, with a `!`.
            archive = self.files.get(source.iri[:-1]) if source.iri.endswith("!") and source.size is None else None
            if archive and not source.link:
                self._note_damage(source, archive, _last(findings).file)
            else:
                self._take(source, _last(findings))

    def forget_the_rest(self) -> None:
        """What an earlier run found, and this one did not."""
        for place in tree.stale(self.output, self.places):
            tree.remove(self.output, place)
        with transaction(connection := self.writers[0].connection):
            remove_outdated(connection, source_iri(self.prefix), {iri: one.sha256 for iri, one in self.files.items()})

    def _take(self, source: Source, finding: Finding) -> None:
        file = self.files[source.iri] = finding.file
        if file.path:
            self.report.unchanged += 1
        else:
            self._locate(source, file)
            tree.write(self.output, file, finding.catalogue, finding.pieces[0].text if file.text_sha256 else None)
            self._store(source, finding)
        self.report.read += not file.has_failed
        for warning in file.warnings:
            self.report.warn(source, warning)
        self._tell(file, source.name)

    def _tell(self, file: AppraisedFile, name: str) -> None:
        if file.cause and file.has_failed:
            self.on_failure(self.report.fail(SourceError(file.cause, file.error or "", name)))

    def _note_damage(self, source: Source, archive: AppraisedFile, damage: AppraisedFile) -> None:
        if not archive.cause:
            archive.cause, archive.error = damage.cause, damage.error
            tree.amend(self.output, archive)
            self.report.read -= archive.has_failed
            self._tell(archive, source.name[:-1])

    def _locate(self, source: Source, file: AppraisedFile) -> None:
        file.path = source.identity.removeprefix(self.prefix)
        file.container = source.archive and source.archive.removeprefix(self.prefix)
        file.metadata = self.places.of(file.path, file.container)
        file.size, file.link, file.modified = source.size, source.link, _moment(source.modified)
        file.media_type = formats.LINK if source.link is not None else file.media_type

    def _outside(self, source: Source) -> str:
        """What the tree says of a file apart from its bytes."""
        self._locate(source, file := AppraisedFile(""))
        return json.dumps([file.metadata, file.modified])

    def _store(self, source: Source, finding: Finding) -> None:
        """`document` comes last, as its facts say that the file is done."""
        file = finding.file
        if file.sha256 is None:
            return
        pieces = finding.pieces or [piece_of(source, file.sha256, Outcome(), one.ontology) for one in self.writers]
        facts = {one.name: getattr(file, one.name) for one in fields(file)} | {"sketch": file.sketch.hex()}
        pieces[0] = replace(pieces[0], facts=json.dumps([facts, self._limits]))
        for writer, piece in reversed(list(zip(self.writers, pieces, strict=True))):
            writer.put(source, [piece], own := Report(), self._outside(source))
            self.report.records += own.records

    @property
    def _limits(self) -> list[Any]:
        return [self.running.time_limit, self.running.memory_limit]

    def _remembered(self, source: Source) -> list[Finding] | None:
        """A remembered file has its path already."""
        outside, current = self._outside(source), None
        with suppress(SourceError):  # It is reported when it is examined.
            current = self.writers[0].current(source, outside)
        others = (reading_row(one.connection, source.iri, one.ontology, one.cls) for one in self.writers[1:])
        if not current or not all(others):
            return None
        facts, limits = current.facts
        cause = facts["cause"] and Cause(facts["cause"])
        file = AppraisedFile(**facts | {"sketch": bytes.fromhex(facts["sketch"]), "cause": cause})
        may_pass = (cause in _PASSING and limits != self._limits) or (cause is Cause.LOCKED and source.reading.password)
        return [Finding(file)] if tree.is_written(self.output, file) and not may_pass else None


def _last(findings: Iterator[Finding]) -> Finding:
    """As far as the examination came."""
    last = Finding(AppraisedFile(""))
    try:
        for last in findings:  # noqa: B007
            pass
    except SourceError as error:
        last.file.cause, last.file.error = error.cause, error.detail
    return last


def _moment(nanoseconds: int | None) -> str | None:
    with suppress(OverflowError):
        if nanoseconds is not None:
            return (_EPOCH + timedelta(seconds=nanoseconds // 10**9)).isoformat().replace("+00:00", "Z")
    return None
