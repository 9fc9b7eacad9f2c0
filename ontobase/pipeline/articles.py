"""A source's articles."""

from collections.abc import Callable, Iterator

from ontobase import readers
from ontobase.document.articles import Article, Role, Story
from ontobase.document.model import Document
from ontobase.document.stories import stories_of
from ontobase.sources import Source


def articles_of(source: Source, warn: Callable[[str], None]) -> Iterator[Article]:
    for document in readers.read_source(source):
        for warning in document.warnings:
            warn(warning)
        yield from (_article(story, document, source.name) for story in stories_of(document))


def _article(story: Story, document: Document, name: str) -> Article:
    def texts(*roles: Role) -> tuple[str, ...]:
        return tuple(document.text[start:end] for _, start, end in story.having(*roles))

    return Article(
        name,
        "\n\n".join(texts(Role.BODY, Role.SUBHEAD)),
        headline=" ".join(texts(Role.HEADLINE)) or None,
        deck=" ".join(texts(Role.DECK)) or None,
        byline=" ".join(texts(Role.BYLINE)) or None,
        kicker=" ".join(texts(Role.KICKER)) or None,
        captions=texts(Role.CAPTION),
        quotes=texts(Role.QUOTE),
        pages=tuple(dict.fromkeys(block.page for block in story.blocks)) or (document.place(*story.span).page or 1,),
        layout=tuple(story.blocks),
    )
