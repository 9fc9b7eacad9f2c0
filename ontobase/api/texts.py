"""The text of a source."""

from typing import Unpack

from ontobase.api.options import check_options
from ontobase.api.sources import ReadOptions, SourceLike, as_source, dialect_of, reading_of
from ontobase.pipeline.reading import text_of


def read_text(source: SourceLike, **options: Unpack[ReadOptions]) -> str:
    """A source's text as it is read. Evidence offsets count in this."""
    check_options(options, ReadOptions)
    return text_of(as_source(source, reading_of(options)), dialect_of(options))
