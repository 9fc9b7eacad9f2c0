"""Each page with its articles coloured and their blocks numbered, beside their text."""

from collections.abc import Iterable, Iterator
from itertools import count, groupby
from math import sqrt
from operator import attrgetter
from typing import BinaryIO

from ontobase.document.articles import Article, ArticleBlock, ArticleKind
from ontobase.output.html_leaves import MOST_PICTURES, page_picture
from ontobase.output.html_page import STYLE, escaped, write_page
from ontobase.output.pictures import shares_of

_STYLE = """
.pair { margin-bottom: 2rem; } .pair > *, .pair > div:first-child { max-height: 100vh; }
figure { margin: 0; } figure > div { container-type: inline-size; background: #fff; }
figure a { position: absolute; overflow: hidden; color: #222; font-family: serif; line-height: 1.15;
  background: hsl(var(--hue) var(--tint, 90%) 55% / .28); outline: 1px solid hsl(var(--hue) var(--tint, 90%) 35%); }
figure a:hover, figure a:target { outline-width: 3px; text-decoration: none; z-index: 1; }
b.number { padding: 0 .25em; font: 600 11px/1.3 system-ui, sans-serif; white-space: nowrap; color: #fff;
  background: hsl(var(--hue) var(--tint, 90%) 28%); }
figure b.number { position: absolute; z-index: 2; pointer-events: none; transform: translate(-25%, -50%); }
article { border-left: 6px solid hsl(var(--hue) var(--tint, 90%) 45%); } article:target { outline: 3px solid #27e; }
article h3 b.number { font-size: inherit; } blockquote { margin: .4rem 1rem; font-style: italic; }
"""
_GOLDEN_ANGLE = 137.5
"""Neighbours in number get hues that are far apart."""
_SMALLEST_LETTERS, _LETTER_AREA = 0.1, 0.6

_Numbered = tuple[int, Article]


def write_articles_page(articles: Iterable[Article], stream: BinaryIO) -> None:
    sources = zip(count(1), groupby(articles, attrgetter("source")), strict=False)
    body = (markup for at, (name, own) in sources for markup in _source(f"s{at}", name, list(enumerate(own, 1))))
    write_page("Articles", body, stream, STYLE + _STYLE)


def _source(key: str, name: str, articles: list[_Numbered]) -> Iterator[str]:
    paper = next((one.paper for _, one in articles if one.paper), "")
    yield f"<h2>{escaped(name)} <small>{escaped(paper)}</small></h2>"
    pages: dict[int, list[_Numbered]] = {}
    for number, article in articles:
        for page in article.pages:
            pages.setdefault(page, []).append((number, article))
    for at, (page, own) in enumerate(sorted(pages.items())):
        texts = "".join(_article(key, number, one, page) for number, one in own)
        figure = _figure(key, page, own, is_drawn=at < MOST_PICTURES)
        yield f'<div class="pair">{figure}<div>{texts}</div></div>' if figure else texts


def _colour(number: int, article: Article) -> str:
    return f"--hue:{number * _GOLDEN_ANGLE % 360:.0f}" + ("" if article.kind is ArticleKind.ARTICLE else ";--tint:0%")


def _figure(key: str, page: int, articles: list[_Numbered], is_drawn: bool) -> str:
    """Without a picture, as from ALTO, the blocks show their own text."""
    placed = [
        (number, one, at, block)
        for number, one in articles
        for at, block in enumerate(one.layout, 1)
        if block.page == page
    ]
    if not placed:
        return ""
    leaf = placed[0][3].leaf
    picture = page_picture(leaf) if is_drawn else None
    image = f'<img alt="Page {page}" src="data:image/jpeg;base64,{picture}">' if picture else ""
    boxes = "".join(_box(key, *one, shows_text=not picture) for one in placed)
    shape = f"aspect-ratio:{leaf.width:.0f}/{leaf.height:.0f}"
    return f'<div><figure><figcaption>Page {page}</figcaption><div style="{shape}">{image}{boxes}</div></figure></div>'


def _box(key: str, number: int, article: Article, at: int, block: ArticleBlock, shows_text: bool) -> str:
    left, top, width, height = shares_of(block.box, block.leaf)
    corner = f"{_colour(number, article)};left:{left:.2%};top:{top:.2%}"
    tall = 100 * height * block.leaf.height / block.leaf.width
    size = max(min(sqrt(100 * width * tall / len(block.text) / _LETTER_AREA), tall / 1.15), _SMALLEST_LETTERS)
    return (
        f'<a id="{key}-{number}-{at}" href="#{key}-{number}" title="{block.role}, {escaped(block.id)}" '
        f'style="{corner};width:{width:.2%};height:{height:.2%};font-size:{size:.2f}cqw">'
        f"{escaped(block.text) * shows_text}</a>"
        f'<b class="number" style="{corner}">{number}.{at}</b>'
    )


def _article(key: str, number: int, article: Article, page: int) -> str:
    """Its text stands beside the page that it starts on."""
    title = article.headline or ("No headline" if article.kind is ArticleKind.ARTICLE else article.kind.capitalize())
    head = f'<h3><a href="#{key}-{number}-1"><b class="number">{number}</b></a> {escaped(title)}</h3>'
    if page != article.pages[0]:
        back = f'<p><a href="#{key}-{number}">From page {article.pages[0]}</a></p>'
        return f'<article style="{_colour(number, article)}">{head}{back}</article>'
    parts = [
        *(f"<p><small>{escaped(one)}</small></p>" for one in [article.kicker] if one),
        head,
        *(f"<p><i>{escaped(one)}</i></p>" for one in [article.deck] if one),
        *(f"<p><small>{escaped(one)}</small></p>" for one in [article.byline] if one),
        *(f"<p>{escaped(one)}</p>" for one in article.text.split("\n\n")),
        *(f"<blockquote>{escaped(one)}</blockquote>" for one in (*article.quotes, *article.asides)),
        *(f"<p><small>Picture: {escaped(one)}</small></p>" for one in article.captions),
    ]
    return f'<article id="{key}-{number}" style="{_colour(number, article)}">{"".join(parts)}</article>'
