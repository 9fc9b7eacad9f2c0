"""A source's articles."""

from collections.abc import Callable, Iterator
from datetime import date

from ontobase import readers
from ontobase.document.articles import Article, ArticleKind, Role, Story
from ontobase.document.model import Document
from ontobase.document.stories import stories_of
from ontobase.errors import Cause, SourceError
from ontobase.readers.data import Dialect
from ontobase.recognize.days import first_day
from ontobase.sources import Source


def articles_of(source: Source, warn: Callable[[str], None], everything: bool = False) -> Iterator[Article]:
    """With `everything`, mastheads, adverts and all else on the pages come too."""
    day = None
    for document in _parts(source):
        day = first_day(_dating(document)) or day
        for warning in document.warnings:
            warn(warning)
        stories = (one for one in stories_of(document) if everything or one.kind is ArticleKind.ARTICLE)
        yield from (_article(story, document, source.name, day) for story in stories)


def articles_and_warnings(source: Source, everything: bool) -> Iterator[Article | str]:
    """The job that workers are given."""
    warnings: list[str] = []
    yield from articles_of(source, warnings.append, everything)
    yield from warnings


def _parts(source: Source) -> Iterator[Document]:
    if readers.page_format(source):
        from ontobase.layout.documents import documents_of

        return documents_of(readers.read_geometry(source), is_paper=True)
    if readers.data_format(source, Dialect()):
        raise SourceError(Cause.UNSUPPORTED, "it is a data file, which has no articles")
    return readers.read_source(source)


def _dating(document: Document) -> Iterator[str]:
    """The lines of a page's masthead, or a message's date."""
    if document.stories is None:
        yield from (text for text, owner in zip(document.lines, document.owners, strict=True) if owner.handle == "Date")
    mastheads = (story for story in document.stories or () if story.kind is ArticleKind.MASTHEAD)
    yield from (document.text[start:end] for story in mastheads for _, start, end in story.passages)


def _article(story: Story, document: Document, name: str, day: date | None) -> Article:
    def texts(*roles: Role) -> tuple[str, ...]:
        return tuple(document.text[start:end] for _, start, end in story.having(*roles))

    return Article(
        name,
        "\n\n".join(texts(Role.BODY, Role.SUBHEAD, Role.MASTHEAD)),
        headline=" ".join(texts(Role.HEADLINE)) or None,
        deck=" ".join(texts(Role.DECK)) or None,
        byline=", ".join(texts(Role.BYLINE)) or None,
        kicker=" ".join(texts(Role.KICKER)) or None,
        captions=texts(Role.CAPTION),
        quotes=texts(Role.QUOTE),
        asides=texts(Role.ASIDE),
        pages=tuple(dict.fromkeys(block.page for block in story.blocks)) or (document.place(*story.span).page or 1,),
        paper=story.paper,
        kind=story.kind,
        date=day,
        layout=tuple(story.blocks),
    )
