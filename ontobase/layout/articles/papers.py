"""The pages of a source, with those of a newspaper read as such."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import TypeVar

from ontobase.document.articles import ArticleKind
from ontobase.layout.articles import has_columns
from ontobase.layout.articles.jumps import with_jumps_joined
from ontobase.layout.articles.pages import MOST_BLOCKS, NewsPage, news_page
from ontobase.layout.articles.prose import story_text
from ontobase.layout.articles.telling import is_newspaper
from ontobase.layout.continued import LongTable
from ontobase.layout.running import Page
from ontobase.layout.tables import find_grids
from ontobase.layout.writing import Element, StoryText

_Other = TypeVar("_Other")


def with_articles(pages: Iterable[Page | _Other], is_paper: bool) -> Iterator[NewsPage | Page | _Other]:
    """`is_paper` says that all are a newspaper's, whatever they look like."""
    return with_jumps_joined(_told(pages, is_paper))


def _told(pages: Iterable[Page | _Other], is_paper: bool) -> Iterator[NewsPage | Page | _Other]:
    last: NewsPage | None = None
    for page in pages:
        if not isinstance(page, Page) or not (is_paper or last or has_columns(page)):
            yield page
        elif (news := news_page(page.geometry, page.leaf)) is None:
            page.geometry.warnings.append(
                f"page {page.leaf.number} has over {MOST_BLOCKS:,} blocks, and is read as no newspaper"
            )
            yield page
        elif is_paper or is_newspaper(news, last is not None):
            news.paper = (
                news.masthead.name if news.masthead.is_nameplate else (last and last.paper) or news.masthead.name
            )
            yield (last := news)
        else:
            yield page


def stories_and_tables(page: NewsPage, finds_tables: bool) -> list[Element | StoryText]:
    """What is no article may be a table, such as results or prices."""
    chains = page.chains
    blocks = [
        block for chain in chains if chain.kind in (ArticleKind.ADVERT, ArticleKind.OTHER) for block in chain.blocks
    ]
    tables: list[Element] = []
    loose = replace(page.geometry, words=[word for block in blocks for word in block.words])
    for grid in find_grids(loose) if finds_tables and blocks else ():
        taken = {word.box for word in (*grid.marks, *(word for cell in grid.cells for word in cell.words))}
        inside = {block for block in blocks if any(word.box in taken for word in block.words)}
        if inside and all(word.box in taken for block in inside for word in block.words):
            tables.append(LongTable.of(grid, page.sheet.leaf))
            chains = [replace(chain, blocks=[one for one in chain.blocks if one not in inside]) for chain in chains]
    return [*(story_text(chain, page.paper) for chain in chains if chain.blocks), *tables]
