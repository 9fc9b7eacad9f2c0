"""The job for one file: all that can be learnt from its bytes."""

import io
import re
import warnings
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any

from ontobase.appraisal import formats
from ontobase.appraisal.contents import Contents
from ontobase.appraisal.model import AppraisedFile
from ontobase.errors import SourceError
from ontobase.output.cells import cell_text
from ontobase.output.jsonl import json_text, record_object
from ontobase.pipeline.extractor import Extractor, Outcome
from ontobase.records.model import Record
from ontobase.sources import Source, within_limit
from ontobase.store.ingest import Piece, piece_of

_IN_MEMORY = 32_000_000
_MOST_WARNINGS = 5
_EXIF, _TAKEN = 0x8769, 0x9003
_EXIF_DATE = re.compile(r"((?:19|20)\d\d):(0[1-9]|1[0-2]):([0-3]\d)")


@dataclass
class Finding:
    file: AppraisedFile
    """Without what the walk knows: its path, its container and when it was changed."""
    pieces: list[Piece] = field(default_factory=list)
    """One for each ontology, with that of `document` first. There are none where the file gave no text."""
    catalogue: str = "null"
    """Its record, as JSON."""


@dataclass(frozen=True)
class Examination:
    extractors: Sequence[Extractor]
    """That of `document` first."""

    def __call__(self, source: Source) -> Iterator[Finding]:
        """The hash and the type come ahead of the rest, so that they are kept if reading fails or is stopped."""
        source = _loaded(source)
        digest, media_type = source.digest(), formats.media_type_of(source)
        file = AppraisedFile("", media_type=media_type, sha256=digest)
        file.extension_disagrees = formats.extension_disagrees(source.file_name, media_type)
        file.date = _day_taken(source) if media_type in ("image/jpeg", "image/tiff") else None
        yield Finding(replace(file))
        if not source.holds_files:
            yield self._read(source, file, digest, Contents(source, media_type, len(self.extractors) > 1))

    def _read(self, source: Source, file: AppraisedFile, digest: str, contents: Contents) -> Finding:
        catalogue, *others = self.extractors
        failures: list[str] = []
        outcomes = [contents.catalogued(catalogue), *(_or_nothing(contents, one, failures) for one in others)]
        record = next(iter(outcomes[0].records), None)
        if record:
            _describe(file, record)
        contents.wording.describe(file)
        file.warnings = [*contents.warnings, *failures][:_MOST_WARNINGS]
        file.personal_data = contents.personal.counts()
        named = [(one.ontology.name, outcome) for one, outcome in zip(self.extractors, outcomes, strict=True)]
        file.records = {name: len(outcome.records) for name, outcome in named[1:] if outcome.records}
        pieces = [piece_of(source, digest, outcome, name) for name, outcome in named]
        return Finding(file, pieces, json_text(record_object(record, evidence=False)) if record else "null")


def _loaded(source: Source) -> Source:
    """Most files are read from the disk once. None keeps its path: SQLite would write an index beside a database."""
    if source.opener is None or (source.size or 0) > _IN_MEMORY:
        return replace(source, path=None)
    with source.open() as file:
        content = file.read()
    opener: Any = partial(io.BytesIO, content)
    return replace(source, load=partial(within_limit, content), opener=opener, path=None)


def _or_nothing(contents: Contents, extractor: Extractor, failures: list[str]) -> Outcome:
    """One ontology's failure costs neither the file's text nor another's records."""
    try:
        return contents.extracted(extractor)
    except SourceError as error:
        failures.append(f"{extractor.ontology.name}: {error.detail}")
        return Outcome(text=contents.text)


def _describe(file: AppraisedFile, record: Record) -> None:
    def first(*names: str) -> str | None:
        return next((cell_text(record[name]) for name in names if name in record), None)

    file.title, file.language = first("title"), first("language")
    file.date = first("date", "embedded_created") or file.date
    file.authors = [cell_text(one) for one in record.get("authors") or record.get("embedded_authors") or ()]


def _day_taken(source: Source) -> str | None:
    from PIL import Image

    # Pillow raises errors of many kinds for damaged tags, and the date is not worth the file's row.
    with suppress(Exception), warnings.catch_warnings(action="ignore"), source.open() as file:
        taken = _EXIF_DATE.match(Image.open(file, formats=("JPEG", "TIFF")).getexif().get_ifd(_EXIF)[_TAKEN])
        return "-".join(taken.groups()) if taken else None
    return None
