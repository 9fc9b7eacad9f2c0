"""Articles as JSON Lines, CSV, a web page, or a table for a terminal."""

from collections.abc import Iterable
from itertools import chain
from textwrap import shorten
from typing import BinaryIO

from ontobase.document.articles import Article
from ontobase.formats import ARTICLE_FORMATS, check_format
from ontobase.output.csv_rows import csv_field, write_fields
from ontobase.output.jsonl import write_json_lines

_COLUMNS = (
    "_source",
    "kind",
    "paper",
    "date",
    "pages",
    "kicker",
    "headline",
    "deck",
    "byline",
    "text",
    "captions",
    "quotes",
    "asides",
    "blocks",
)
_OPENING = 60


def write_articles(articles: Iterable[Article], stream: BinaryIO, format: str) -> None:
    check_format(format, ARTICLE_FORMATS)
    if format == "html":
        from ontobase.output.html_articles import write_articles_page

        write_articles_page(articles, stream)
    elif format == "table":
        _write_overview(articles, stream)
    elif format == "csv":
        write_fields(chain([list(_COLUMNS)], ([_cell(value) for value in _values(one)] for one in articles)), stream)
    else:
        write_json_lines((dict(zip(_COLUMNS, _values(one), strict=True)) for one in articles), stream)


def _values(article: Article) -> list[object]:
    return [article.source, *(getattr(article, name) for name in _COLUMNS[1:])]


def _cell(value: object) -> str:
    return csv_field("; ".join(map(str, value)) if isinstance(value, tuple | list) else str(value or ""))


def _write_overview(articles: Iterable[Article], stream: BinaryIO) -> None:
    from ontobase.output.table import write_table

    rows = (
        [
            one.source,
            ", ".join(map(str, one.pages)),
            one.headline or "",
            one.byline or "",
            shorten(one.text[: 2 * _OPENING], _OPENING, placeholder=" …"),
            str(len(one.text.split())),
        ]
        for one in articles
    )
    write_table(("source", "pages", "headline", "byline", "opening", "words"), rows, stream)
