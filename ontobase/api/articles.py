"""The articles of newspapers, with no ontology."""

from collections.abc import Iterable
from dataclasses import replace
from functools import partial
from typing import Unpack

from ontobase import readers
from ontobase.api.options import check_options
from ontobase.api.sources import SourceLike, SourceOptions
from ontobase.api.streams import Stream
from ontobase.document.articles import Article
from ontobase.formats import ARTICLE_FORMATS
from ontobase.output.articles import write_articles
from ontobase.pipeline.articles import articles_and_warnings
from ontobase.sources import Source


def _drawable(article: Article, source: Source) -> Article:
    leaves = {one.page: replace(one.leaf, draw=partial(readers.draw_page, source, one.page)) for one in article.layout}
    return replace(article, layout=tuple(replace(one, leaf=leaves[one.page]) for one in article.layout))


def articles(
    *sources: SourceLike | Iterable[SourceLike], everything: bool = False, **options: Unpack[SourceOptions]
) -> Stream[Article]:
    """The articles of newspapers, page by page. With `everything`, mastheads, adverts and all else come too."""
    check_options(options, SourceOptions)
    job = partial(articles_and_warnings, everything=everything)
    return Stream(job, sources, options, ARTICLE_FORMATS, write_articles, _drawable)
