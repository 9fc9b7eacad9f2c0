"""How a digest names an article, and where its link leads."""

import os
import re
from collections.abc import Iterator
from itertools import groupby
from pathlib import Path
from urllib.parse import quote

from ontobase.counts import plural
from ontobase.document.articles import Article
from ontobase.news.model import Story, WebArticle, paper_of
from ontobase.sources.walk import archive_of

_WEB = re.compile(r"https?://", re.IGNORECASE)


def citation(article: Article) -> str:
    pages = ", ".join(map(str, article.pages))
    place = pages and f"{'pp' if len(article.pages) > 1 else 'p'}. {pages}"
    return ", ".join(str(part) for part in (paper_of(article), article.date, place) if part)


def address(article: Article, folder: Path) -> str | None:
    """A web address, or the way to the file from the digest's folder. Neither can be a script, or end a link early."""
    for url in (article.url if isinstance(article, WebArticle) else None, article.source):
        if url and _WEB.match(url):
            return quote(url, safe=":/?#&=%+,;@", errors="replace") + _page(article, url)
    if not os.path.isfile(file := archive_of(article.source) or article.source):
        return None
    try:
        path = quote(os.fsencode(Path(os.path.relpath(file, folder)).as_posix()))
    except ValueError:  # on another drive
        path = Path(file).absolute().as_uri()
    return path + _page(article, file)


def _page(article: Article, name: str) -> str:
    return f"#page={article.pages[0]}" if article.pages and name.lower().endswith(".pdf") else ""


def passages(story: Story) -> Iterator[tuple[str, Article]]:
    """The summary, with neighbouring sentences of one article joined, so that they share a citation."""
    for article, run in groupby(story.summary, lambda sentence: sentence.article):
        yield " ".join(sentence.text for sentence in run), article


def tally(stories: list[Story]) -> str:
    articles = [article for story in stories for article in story.articles]
    papers = set(map(paper_of, articles))
    told = "1 story" if len(stories) == 1 else f"{len(stories):,} stories"
    return f"{told} from {plural(len(articles), 'article')} in {plural(len(papers), 'paper')}"
