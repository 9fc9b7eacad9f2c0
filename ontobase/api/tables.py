"""The tables of documents, with no ontology."""

from collections.abc import Iterable, Iterator
from functools import partial
from typing import Unpack

from ontobase.api.options import check_options
from ontobase.api.sources import SourceLike, SourceOptions, TableOptions, dialect_of
from ontobase.api.streams import Stream
from ontobase.document.found import FoundTable
from ontobase.formats import ROW_FORMATS
from ontobase.output.found import write_found_tables
from ontobase.pipeline.finding import tables_of
from ontobase.readers.data import Dialect
from ontobase.sources import Source


class TablesOptions(SourceOptions, TableOptions, total=False):
    pass


def _tables_and_warnings(dialect: Dialect, source: Source) -> Iterator[FoundTable | str]:
    warnings: list[str] = []
    for table in tables_of(source, dialect, warnings.append):
        yield from warnings
        yield table
        warnings.clear()
    yield from warnings


def tables(*sources: SourceLike | Iterable[SourceLike], **options: Unpack[TablesOptions]) -> Stream[FoundTable]:
    """The tables in some sources of any format, in their order. One that goes on over pages is one for each page."""
    check_options(options, TablesOptions)
    return Stream(partial(_tables_and_warnings, dialect_of(options)), sources, options, ROW_FORMATS, write_found_tables)
