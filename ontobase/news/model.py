"""A digest's stories."""

from dataclasses import dataclass
from datetime import date
from pathlib import PurePath

from ontobase.document.articles import Article

_WEEK = 7


@dataclass(frozen=True)
class WebArticle(Article):
    url: str | None = None
    """The address that the saved page gives for itself."""


@dataclass(frozen=True)
class Version:
    """One text about an event, and the other places where it was printed, whole or cut."""

    article: Article
    reprints: tuple[Article, ...] = ()

    @property
    def articles(self) -> tuple[Article, ...]:
        return self.article, *self.reprints


@dataclass(frozen=True)
class Sentence:
    """A sentence of a summary, word for word as `article` has it."""

    text: str
    article: Article


@dataclass(frozen=True)
class Story:
    """One event. Its versions come with the most typical first."""

    headline: str
    section: str
    summary: tuple[Sentence, ...]
    versions: tuple[Version, ...]
    language: str | None = None

    @property
    def articles(self) -> list[Article]:
        return [article for version in self.versions for article in version.articles]

    @property
    def papers(self) -> list[str]:
        return list(dict.fromkeys(map(paper_of, self.articles)))


def within_a_week(*days: date | None) -> bool:
    """A weekly has told of an event by then, and a report that comes every week is of another. None fits any day."""
    known = [day for day in days if day]
    return not known or (max(known) - min(known)).days < _WEEK


def paper_of(article: Article) -> str:
    """Where no masthead was read, its file's name with its folder's: the issues of two papers are often named alike."""
    return article.paper or "/".join(PurePath(article.source).parts[-2:])
