"""From pages to documents. Each page is a register's, a newspaper's, or one of a text that flows."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import chain, groupby

from ontobase.document.model import Document
from ontobase.layout.articles import has_columns
from ontobase.layout.continued import LongTable
from ontobase.layout.elements import as_it_lies, elements_of, measured, turned_paragraphs
from ontobase.layout.flow import flowed
from ontobase.layout.model import Geometry, Grid
from ontobase.layout.registers import find_registers
from ontobase.layout.running import Page
from ontobase.layout.writing import document_of


def documents_of(pages: Iterable[Geometry], is_paper: bool = False) -> Iterator[Document]:
    """A page of a register or a newspaper is a part by itself. With `is_paper`, every page is a newspaper's."""
    read = (
        _register_page(page, grids)
        if not (is_paper or page.skimmed_words) and (grids := find_registers(page))
        else measured(page)
        for page in pages
    )
    is_empty = True
    for are_parts, own in groupby(_with_newspaper_pages(read, is_paper), lambda one: isinstance(one, Document)):
        is_empty = False
        if are_parts:
            yield from (one for one in own if isinstance(one, Document))
        else:
            yield from flowed(one for one in own if isinstance(one, Page))
    if is_empty:
        yield from flowed(())


def _with_newspaper_pages(pages: Iterator[Page | Document], is_paper: bool) -> Iterator[Page | Document]:
    for first in pages:
        if isinstance(first, Page) and not first.geometry.skimmed_words and (is_paper or has_columns(first)):
            break
        yield first
    else:
        return
    from ontobase.layout.articles.pages import NewsPage
    from ontobase.layout.articles.papers import stories_and_tables, with_articles

    for one in with_articles(chain([first], pages), is_paper):
        if not isinstance(one, NewsPage):
            yield one
            continue
        turned = replace(one.geometry, words=[word for word in one.geometry.words if word.angle])
        around = turned_paragraphs(Page(turned, one.sheet.leaf, one.sheet.em))
        document = document_of([*stories_and_tables(one, finds_tables=not is_paper), *around], turned.properties)
        document.warnings, document.stories = turned.warnings, document.stories or []
        yield document


def _register_page(geometry: Geometry, grids: list[Grid]) -> Document:
    """Its titles and the notes in its margins come first."""
    taken = {word for grid in grids for cell in grid.cells for word in cell.words}
    loose = [word for word in geometry.words if word not in taken and word.text.strip()]
    page = replace(as_it_lies(geometry), geometry=replace(geometry, words=loose, rules=[], outlines={}))
    around = [*elements_of(page), *turned_paragraphs(page)]
    document = document_of([*around, *(LongTable.of(grid, page.leaf) for grid in grids)], geometry.properties)
    document.warnings = geometry.warnings
    return document
