"""The tables of documents, with no ontology."""

import warnings
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import BinaryIO, Unpack

from ontobase.api.sources import SourceLike, SourceOptions, Sources, check_options, open_batch
from ontobase.document.found import FoundTable
from ontobase.errors import SourceError, SourceWarning, UsageError
from ontobase.files import whole_file
from ontobase.output.formats import TABLE_EXTENSIONS, format_by_extension
from ontobase.output.found import write_found_tables
from ontobase.pipeline.batch import Report
from ontobase.pipeline.extractor import naming
from ontobase.pipeline.finding import tables_of
from ontobase.pipeline.workers import Running
from ontobase.readers.data import Dialect
from ontobase.sources import Source


class TableStream(Iterator[FoundTable]):
    """Tables that are found as they are asked for, once. After the last, `report` counts them as its `records`.

    A source that fails gives a `SourceWarning`. If no source could be read, the last failure is raised at the end.
    """

    def __init__(self, sources: Sources, running: Running, dialect: Dialect) -> None:
        self.report = Report()
        self.on_failure: Callable[[SourceError], None] = lambda failure: _warn(str(failure))
        """Called for each source that fails, as it does."""
        self._tables = self._run(sources, running, dialect)

    def __next__(self) -> FoundTable:
        return next(self._tables)

    def _run(self, sources: Sources, running: Running, dialect: Dialect) -> Iterator[FoundTable]:
        for source in sources:
            try:
                with naming(source):
                    yield from self._counted(source, dialect)
            except SourceError as error:
                self.report.failures.append(SourceError(error.cause, error.detail, error.source))
                self.on_failure(self.report.failures[-1])
        self.report.skipped = sources.skipped
        if self.report.failures and not self.report.read:
            raise self.report.failures[-1]

    def _counted(self, source: Source, dialect: Dialect) -> Iterator[FoundTable]:
        report, before = self.report, self.report.records
        for table in tables_of(source, dialect, lambda warning: report.warn(source, warning)):
            report.records += 1
            yield table
        report.read += 1
        report.without_records += report.records == before

    def write(self, target: str | Path | BinaryIO, format: str | None = None) -> None:
        """Write to a file, in the format of its extension, whole or not at all; or to a stream, as JSON Lines."""
        if isinstance(target, str | Path):
            format = format or format_by_extension(target, TABLE_EXTENSIONS)
            with whole_file(target) as stream:
                write_found_tables(self, stream, format)
        else:
            write_found_tables(self, target, format or "jsonl")


def _warn(message: str) -> None:
    warnings.warn(message, SourceWarning, stacklevel=5)


def tables(
    *sources: SourceLike | Iterable[SourceLike],
    delimiter: str | None = None,
    header: int | None = None,
    **options: Unpack[SourceOptions],
) -> TableStream:
    """The tables in some sources of any format, in their order. One that goes on over pages is one for each page."""
    if not sources:
        raise UsageError("there is nothing to read; give a source")
    check_options(options, SourceOptions)
    return TableStream(*open_batch(sources, options), Dialect(delimiter, header))
