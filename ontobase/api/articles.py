"""The articles of newspapers, with no ontology."""

import warnings
from collections.abc import Iterable, Iterator, Sequence
from typing import Unpack

from ontobase.api.sources import PageOptions, SourceLike, open_batch
from ontobase.document.articles import Article
from ontobase.errors import SourceWarning
from ontobase.pipeline.articles import articles_of
from ontobase.pipeline.extractor import naming


def articles(
    *sources: SourceLike | Iterable[SourceLike],
    include: Sequence[str] = (),
    exclude: Sequence[str] = (),
    **paging: Unpack[PageOptions],
) -> Iterator[Article]:
    """The articles in some sources, in their order."""
    for source in open_batch(sources, {"include": include, "exclude": exclude, **paging})[0]:
        with naming(source):
            yield from articles_of(source, lambda warning: warnings.warn(warning, SourceWarning, stacklevel=2))
