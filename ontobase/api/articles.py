"""The articles of newspapers, with no ontology."""

import warnings
from collections.abc import Iterable, Iterator, Sequence
from typing import Unpack

from ontobase import readers
from ontobase.api.extraction import PageOptions, SourceLike, as_globs, expanded
from ontobase.document.articles import Article
from ontobase.errors import SourceWarning
from ontobase.pipeline.articles import articles_of
from ontobase.pipeline.extractor import naming
from ontobase.sources import FolderWalk
from ontobase.sources.reading import Reading


def articles(
    *sources: SourceLike | Iterable[SourceLike],
    include: Sequence[str] = (),
    exclude: Sequence[str] = (),
    **paging: Unpack[PageOptions],
) -> Iterator[Article]:
    """The articles in some sources, in their order."""
    walk = FolderWalk(readers.is_supported, as_globs(include), as_globs(exclude))
    for source in expanded(sources, walk, Reading.of(**paging)):
        with naming(source):
            yield from articles_of(source, lambda warning: warnings.warn(warning, SourceWarning, stacklevel=2))
