"""A digest as Markdown and as JSON Lines."""

import re
from collections.abc import Iterator
from itertools import groupby
from pathlib import Path

from ontobase.document.articles import Article
from ontobase.news.citations import address, citation, passages, tally
from ontobase.news.model import Story, WebArticle, paper_of
from ontobase.output.cells import visible

_MARKUP = re.compile(r"[\\`*_\[\]<>#|~&$]|^[-+=]|(?<=^\d)[.)]|(?<=^\d\d)[.)]|(?<=\d\d\d)[.)](?= )")


def markdown(stories: list[Story], title: str, folder: Path) -> Iterator[str]:
    """Its paragraphs."""
    yield f"# {_text(title)}"
    yield f"{tally(stories)}."
    for section, own in groupby(stories, lambda story: story.section):
        yield f"## {_text(section)}"
        for story in own:
            yield f"### {_text(story.headline)}"
            yield " ".join(f"{_text(text)} ({_link(article, folder)})" for text, article in passages(story))
            if len(story.articles) > 1:
                yield "\n".join(_versions(story, folder))


def _versions(story: Story, folder: Path) -> Iterator[str]:
    for version in story.versions:
        headline = f": {_text(version.article.headline)}" if version.article.headline else ""
        also = "; ".join(_link(one, folder) for one in version.reprints)
        yield f"- {_link(version.article, folder)}{headline}{f' (also in {also})' if also else ''}"


def _link(article: Article, folder: Path) -> str:
    name, target = _text(citation(article)), address(article, folder)
    return f"[{name}]({target})" if target else name


def _text(text: str) -> str:
    return _MARKUP.sub(lambda mark: "\\" + mark[0], visible(" ".join(text.split())))


def story_object(story: Story) -> dict[str, object]:
    return {
        "headline": story.headline,
        "section": story.section,
        **({"language": story.language} if story.language else {}),
        "summary": [{"text": one.text, **_place(one.article)} for one in story.summary],
        "versions": [
            {**_cited(version.article), "reprints": [_cited(one) for one in version.reprints]}
            for version in story.versions
        ],
    }


def _place(article: Article) -> dict[str, object]:
    place: dict[str, object] = {"_source": article.source, "paper": paper_of(article), "pages": list(article.pages)}
    place |= {"date": article.date.isoformat()} if article.date else {}
    return place | ({"url": article.url} if isinstance(article, WebArticle) and article.url else {})


def _cited(article: Article) -> dict[str, object]:
    return _place(article) | {name: text for name in ("headline", "byline") if (text := getattr(article, name))}
