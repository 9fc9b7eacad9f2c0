"""From articles to stories: fold the copies, group the events, then file and summarise each."""

from collections.abc import Iterable, Sequence

from ontobase import similarity
from ontobase.document.articles import Article
from ontobase.news import reprints
from ontobase.news.events import add_to, events
from ontobase.news.model import Story, Version
from ontobase.news.profiles import Profile, profiles_of
from ontobase.news.sections import Sections
from ontobase.news.summaries import opening, summary
from ontobase.similarity import Vector

_HEADLINE = 70
_MOST_CONSULTED = 10
"""How many of a story's versions its summary and its section are drawn from."""


def stories_of(articles: Iterable[Article], sections: Sections, sentences: int) -> list[Story]:
    """By section, and there with the most widely printed first. The order of the articles changes nothing."""
    ordered = sorted(articles, key=_order)
    versions = [_version([ordered[at] for at in group]) for group in reprints.copies(ordered)]
    # Copies are folded first, or the terms of a much reprinted text would seem common.
    originals = [version.article for version in versions]
    profiles = profiles_of(originals, [similarity.language_of(similarity.words(one.text[:1500])) for one in originals])
    stories = [
        _story([versions[at] for at in event], [profiles[at] for at in event], sections, sentences)
        for event in events(profiles)
    ]
    return sorted(stories, key=lambda story: (sections.names.index(story.section), *_prominence(story)))


def _order(one: Article) -> tuple[object, ...]:
    """The lines of one file may have no sources of their own."""
    rest = (one.date, one.paper, one.byline, one.deck, one.kicker, getattr(one, "url", None))
    return one.source, one.pages, one.headline or "", one.text, *(str(part or "") for part in rest)


def _prominence(story: Story) -> tuple[int, int, int]:
    page = min(page for article in story.articles for page in article.pages or (1,))
    return -len(story.papers), page, -len(story.versions[0].article.text)


def _version(articles: Sequence[Article]) -> Version:
    return Version(articles[0], tuple(articles[1:]))


def _story(copies: list[Version], profiles: list[Profile], sections: Sections, sentences: int) -> Story:
    topic: Vector = {}
    for profile in profiles:
        add_to(topic, profile.terms)
    groups = reprints.cuts([version.article.text for version in copies])
    groups.sort(key=lambda group: -round(similarity.cosine(profiles[group[0]].terms, topic), 9))
    versions = tuple(_version([article for at in group for article in copies[at].articles]) for group in groups)
    consulted, language = [one.article for one in versions[:_MOST_CONSULTED]], profiles[groups[0][0]].language
    told = summary(consulted, topic, language, sentences)
    headline = _headline(versions, topic, language) or opening(told[0].text, _HEADLINE)
    return Story(headline, sections.section_of(consulted, language), told, versions, language)


def _headline(versions: Sequence[Version], topic: Vector, language: str | None) -> str | None:
    """The one that says most of the event, where another paper may have chosen a pun."""
    headlines = [article.headline for one in versions[:_MOST_CONSULTED] for article in one.articles if article.headline]
    return max(
        dict.fromkeys(headlines),
        key=lambda one: similarity.cosine(similarity.vector(similarity.terms(one, language)), topic),
        default=None,
    )
