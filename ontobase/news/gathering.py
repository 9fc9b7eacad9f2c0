"""A source's articles: those on a paper's pages, the one on a web page, or those that `articles` wrote down."""

import json
import re
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from w3lib.encoding import html_to_unicode

from ontobase import readers, similarity
from ontobase.document.articles import Article, ArticleKind
from ontobase.errors import Cause, SourceError
from ontobase.news.model import WebArticle
from ontobase.news.web import web_article
from ontobase.pipeline.articles import articles_of
from ontobase.readers.data import Dialect
from ontobase.recognize.days import first_day
from ontobase.sources import Source

_LEAST_WORDS = 15
_LONGEST_HEADLINE = 150
_LINE_END = re.compile(r"\r\n?|\n")
_PAGE = re.compile(r"\s*(\d{1,6})(?:\.0)?\s*")
_TEXTS = ("_source", "text", "headline", "deck", "byline", "kicker", "paper", "date", "url")


def gathered(source: Source) -> Iterator[Article | str]:
    """The job for one source. A `str` is a warning."""
    warnings: list[str] = []
    yield from (article for article in _articles(source, warnings) if not is_scrap(article))
    yield from warnings


def _articles(source: Source, warnings: list[str]) -> Iterator[Article]:
    if readers.page_format(source):
        # The blocks would keep every page in memory.
        yield from (replace(article, layout=()) for article in articles_of(source, warnings.append))
    elif readers.data_format(source, Dialect()):
        yield from _written(source, warnings)
    elif (page := _web_page(source)) is not None:
        yield from page
    else:
        yield from (_headed(replace(one, layout=(), pages=())) for one in articles_of(source, warnings.append))


def _headed(article: Article) -> Article:
    """A typed article has its headline on its first line, with nothing to mark it."""
    first, _, rest = article.text.partition("\n\n")
    is_headline = not article.headline and len(first) <= _LONGEST_HEADLINE and not first.endswith((".", ",", ":", "。"))
    return replace(article, headline=first, text=rest) if is_headline and rest and not rest[0].islower() else article


def is_scrap(article: Article) -> bool:
    """A page's leftovers, such as an advert or a lone caption."""
    if article.kind is not ArticleKind.ARTICLE:
        return True
    return len(similarity.words(article.text[:1000])) < (1 if article.headline else _LEAST_WORDS)


def _web_page(source: Source) -> list[Article] | None:
    if not (
        readers.may_be_page(source.typed_name, source.format) or source.typed_name.lower().endswith((".mht", ".mhtml"))
    ):
        return None
    document = next(readers.read_source(source))
    if not any(block.tag == "body" for block in document.root.children):
        return None
    return [article] if (article := web_article(document, source.name)) else []


def _written(source: Source, warnings: list[str]) -> Iterator[Article]:
    """One bad line costs only itself."""
    content = source.load()
    text = content if isinstance(content, str) else html_to_unicode(None, content)[1]
    whole = _parsed(text)
    listed = [whole] if isinstance(whole, dict) else whole
    is_array = isinstance(listed, list)
    entries = listed if is_array else (_parsed(line) if line.strip() else ... for line in _LINE_END.split(text))
    count = 0
    for number, entry in enumerate(entries, 1):
        if article := _article(entry, source.name):
            count += 1
            yield article
        elif entry is not ...:
            warnings.append(f"{'item' if is_array else 'line'} {number} is left out: it is no JSON object with a text")
    if not count:
        raise SourceError(Cause.UNSUPPORTED, "it is a data file, but not JSON Lines with an article's text on a line")


def _parsed(text: str) -> Any:
    try:
        return json.loads(text)
    except (ValueError, RecursionError):
        return None


def _article(stated: object, name: str) -> Article | None:
    if not isinstance(stated, dict) or not isinstance(stated.get("text"), str):
        return None
    # JSON can hold half of a character.
    texts = {key: one.encode("utf-8", "replace").decode() for key in _TEXTS if isinstance(one := stated.get(key), str)}
    texts = {key: one for key, one in texts.items() if key == "text" or one.strip()}
    listed = stated.get("pages")
    numbers = (_PAGE.fullmatch(str(page)) for page in (listed if isinstance(listed, list) else [listed]))
    pages = tuple(int(number[1]) for number in numbers if number)
    fields: dict[str, Any] = {"source": texts.pop("_source", name), "pages": pages, **texts}
    fields["date"] = first_day([fields.get("date", "")])
    fields["kind"] = next((kind for kind in ArticleKind if kind == stated.get("kind")), ArticleKind.ARTICLE)
    return WebArticle(**fields) if "url" in fields else Article(**fields)
