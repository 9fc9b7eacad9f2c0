"""The tables of documents, with no ontology."""

from collections.abc import Iterable, Iterator
from functools import partial
from pathlib import Path
from typing import BinaryIO, Unpack

from ontobase.api.batches import OnFailure, raise_if_all_failed, reported, warn_of
from ontobase.api.options import check_options
from ontobase.api.sources import SourceLike, SourceOptions, Sources, open_batch
from ontobase.document.found import FoundTable
from ontobase.errors import UsageError
from ontobase.files import whole_file
from ontobase.output.formats import TABLE_EXTENSIONS, format_by_extension
from ontobase.output.found import write_found_tables
from ontobase.pipeline.finding import tables_of
from ontobase.pipeline.report import Report
from ontobase.pipeline.workers import Running
from ontobase.readers.data import Dialect
from ontobase.sources import Source


class TableStream(Iterator[FoundTable]):
    """Tables that are found as they are asked for, once. After the last, `report` counts them as its `records`.

    A source that fails gives a `SourceWarning`. If no source could be read, the last failure is raised at the end.
    """

    def __init__(self, sources: Sources, running: Running, dialect: Dialect) -> None:
        self.report = Report()
        self.on_failure: OnFailure = warn_of
        """Called for each source that fails, as it does."""
        self._tables = self._run(sources, running, dialect)

    def __next__(self) -> FoundTable:
        return next(self._tables)

    def _run(self, sources: Sources, running: Running, dialect: Dialect) -> Iterator[FoundTable]:
        job = partial(_tables_and_warnings, dialect)
        yield from reported(job, sources, running, self.report, lambda failure: self.on_failure(failure))
        raise_if_all_failed(self.report)

    def write(self, target: str | Path | BinaryIO, format: str | None = None) -> None:
        """Write to a file, in the format of its extension, whole or not at all; or to a stream, as JSON Lines."""
        if isinstance(target, str | Path):
            format = format or format_by_extension(target, TABLE_EXTENSIONS)
            with whole_file(target) as stream:
                write_found_tables(self, stream, format)
        else:
            write_found_tables(self, target, format or "jsonl")


def _tables_and_warnings(dialect: Dialect, source: Source) -> Iterator[FoundTable | str]:
    warnings: list[str] = []
    for table in tables_of(source, dialect, warnings.append):
        yield from warnings
        yield table
        warnings.clear()
    yield from warnings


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
