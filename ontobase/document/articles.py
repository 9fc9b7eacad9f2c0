"""Articles: where a document's text has them, and as `articles` gives them."""

import datetime
from collections.abc import Iterator
from dataclasses import dataclass, field
from enum import StrEnum, auto
from typing import NamedTuple

from ontobase.document.place import Box, Leaf


class Role(StrEnum):
    """What a block of a newspaper's page is there for."""

    KICKER = auto()
    HEADLINE = auto()
    DECK = auto()
    BYLINE = auto()
    BODY = auto()
    SUBHEAD = auto()
    CAPTION = auto()
    QUOTE = auto()
    ASIDE = auto()
    """A box of facts, or a note on the writer."""
    JUMP = auto()
    """It says where the article goes on, or where it began."""
    MASTHEAD = auto()


class ArticleKind(StrEnum):
    """What some blocks that belong together are."""

    ARTICLE = auto()
    MASTHEAD = auto()
    ADVERT = auto()
    OTHER = auto()
    """A teaser, a listing, a picture that stands alone."""


@dataclass(frozen=True, slots=True)
class ArticleBlock:
    """A block of text on a page."""

    id: str
    """The source's own name for it, or else its page and its number there, as in `p2-14`."""
    role: Role
    page: int
    box: Box
    text: str
    """As it is printed, with the hyphens at its lines' ends."""
    leaf: Leaf = field(compare=False, repr=False)


class Passage(NamedTuple):
    role: Role
    start: int
    end: int


@dataclass(eq=False)
class Story:
    """An article in its document's text."""

    passages: list[Passage]
    blocks: list[ArticleBlock] = field(default_factory=list)
    kind: ArticleKind = ArticleKind.ARTICLE
    paper: str | None = None

    @property
    def span(self) -> tuple[int, int]:
        return self.passages[0].start, self.passages[-1].end

    def having(self, *roles: Role) -> Iterator[Passage]:
        return (passage for passage in self.passages if passage.role in roles)


@dataclass(frozen=True)
class Article:
    source: str
    text: str
    """The body, with its subheads. A blank line parts its paragraphs."""
    headline: str | None = None
    deck: str | None = None
    byline: str | None = None
    kicker: str | None = None
    captions: tuple[str, ...] = ()
    quotes: tuple[str, ...] = ()
    asides: tuple[str, ...] = ()
    paper: str | None = None
    """The name in the masthead."""
    pages: tuple[int, ...] = (1,)
    """From 1. A source without pages is one page."""
    layout: tuple[ArticleBlock, ...] = ()
    """Its blocks in reading order, if the source has pages."""
    kind: ArticleKind = ArticleKind.ARTICLE
    date: datetime.date | None = None
    """The day that the masthead, or a message's header, states."""

    @property
    def blocks(self) -> list[str]:
        """Their ids. A source's block may hold both a headline and text, and is named once."""
        return list(dict.fromkeys(block.id for block in self.layout))
