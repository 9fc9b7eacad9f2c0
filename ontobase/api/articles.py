"""The articles of newspapers, with no ontology."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import BinaryIO, Unpack

from ontobase import readers
from ontobase.api.batches import OnFailure, raise_if_all_failed, reported, warn_of
from ontobase.api.options import check_options
from ontobase.api.sources import SourceLike, SourceOptions, Sources, open_batch
from ontobase.document.articles import Article
from ontobase.errors import UsageError
from ontobase.files import whole_file
from ontobase.output.articles import write_articles
from ontobase.output.formats import ARTICLE_EXTENSIONS, format_by_extension
from ontobase.pipeline.articles import articles_and_warnings
from ontobase.pipeline.report import Report
from ontobase.pipeline.workers import Running
from ontobase.sources import Source


class ArticleStream(Iterator[Article]):
    """Articles that are found as they are asked for, once. After the last, `report` counts them as its `records`.

    A source that fails gives a `SourceWarning`. If no source could be read, the last failure is raised at the end.
    """

    def __init__(self, sources: Sources, running: Running, everything: bool) -> None:
        self.report = Report()
        self.on_failure: OnFailure = warn_of
        """Called for each source that fails, as it does."""
        self._articles = self._run(sources, running, everything)

    def __next__(self) -> Article:
        return next(self._articles)

    def _run(self, sources: Sources, running: Running, everything: bool) -> Iterator[Article]:
        job = partial(articles_and_warnings, everything=everything)
        yield from reported(job, sources, running, self.report, lambda failure: self.on_failure(failure), _drawable)
        raise_if_all_failed(self.report)

    def write(self, target: str | Path | BinaryIO, format: str | None = None) -> None:
        """Write to a file, in the format of its extension, whole or not at all; or to a stream, as JSON Lines."""
        if isinstance(target, str | Path):
            format = format or format_by_extension(target, ARTICLE_EXTENSIONS)
            with whole_file(target) as stream:
                write_articles(self, stream, format)
        else:
            write_articles(self, target, format or "jsonl")


def _drawable(article: Article, source: Source) -> Article:
    leaves = {one.page: replace(one.leaf, draw=partial(readers.draw_page, source, one.page)) for one in article.layout}
    return replace(article, layout=tuple(replace(one, leaf=leaves[one.page]) for one in article.layout))


def articles(
    *sources: SourceLike | Iterable[SourceLike], everything: bool = False, **options: Unpack[SourceOptions]
) -> ArticleStream:
    """The articles of newspapers, page by page. With `everything`, mastheads, adverts and all else come too."""
    if not sources:
        raise UsageError("there is nothing to read; give a source")
    check_options(options, SourceOptions)
    return ArticleStream(*open_batch(sources, options), everything)
