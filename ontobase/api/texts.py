"""The text of a source."""

from typing import Unpack

from ontobase.api.sources import PageOptions, SourceLike, as_source
from ontobase.pipeline.reading import text_of
from ontobase.readers.data import Dialect
from ontobase.sources.reading import Reading


def read_text(
    source: SourceLike, *, delimiter: str | None = None, header: int | None = None, **paging: Unpack[PageOptions]
) -> str:
    """A source's text as it is read. Evidence offsets count in this."""
    return text_of(as_source(source, Reading.of(**paging)), Dialect(delimiter, header))
