"""A digest as a page to read, which needs no other file and has no script."""

from collections.abc import Iterator
from itertools import groupby
from pathlib import Path
from typing import BinaryIO

from ontobase.counts import plural
from ontobase.document.articles import Article
from ontobase.news.citations import address, citation, passages, tally
from ontobase.news.model import Story, Version
from ontobase.output.html_page import escaped, write_page

_STYLE = """
:root { color-scheme: light dark; --ink: light-dark(#1d1b18, #e9e5dd); --soft: light-dark(#6a645b, #a8a196);
  --rule: light-dark(#d9d3c7, #3c3934); --accent: light-dark(#9a2b1e, #f09a86); }
body { max-width: 43rem; margin: 0 auto; padding: 2rem 1.2rem 5rem; color: var(--ink); overflow-wrap: anywhere;
  background: light-dark(#fbf9f4, #191816); font: 18px/1.55 Charter, Georgia, "Noto Serif", serif; }
h1 { margin: 0; font-size: 2.8rem; line-height: 1.1; text-align: center; }
.tally, nav, h2, .cite, summary, .about, .papers { font: 13px/1.5 system-ui, sans-serif; color: var(--soft); }
.tally { margin: .5rem 0 1.2rem; text-align: center; }
nav { display: flex; flex-wrap: wrap; justify-content: center; gap: .2rem 1.2rem; padding: .6rem 0;
  border-top: 3px double var(--ink); border-bottom: 1px solid var(--rule); }
a { color: var(--accent); text-decoration: none; } a:hover { text-decoration: underline; }
nav a { font-weight: 600; }
h2 { margin: 2.6rem 0 0; padding-bottom: .3rem; border-bottom: 2px solid var(--accent); color: var(--accent);
  font-weight: 700; letter-spacing: .1em; text-transform: uppercase; }
ol { margin: .8rem 0; padding-left: 1.6rem; } li { margin: .3rem 0; } li a { color: inherit; font-weight: 600; }
article { padding: 1.2rem 0; border-bottom: 1px solid var(--rule); content-visibility: auto;
  contain-intrinsic-size: auto 16rem; }
h3 { margin: 0 0 .5rem; font-size: 1.45rem; line-height: 1.2; } h4 { margin: .6rem 0 0; }
p { margin: .5rem 0; } .papers { margin: 0 0 .2rem; font-weight: 600; }
.cite { display: inline-block; font-size: 12px; }
summary { padding: .15rem 0; cursor: pointer; } summary b { color: var(--ink); font-weight: 600; }
details > div { margin: .3rem 0 1rem .25rem; padding-left: 1rem; border-left: 2px solid var(--rule); font-size: 16px; }
@media print { nav, details { display: none; } article { content-visibility: visible; break-inside: avoid; } }
"""
_LEADING = 5


def write_html(stories: list[Story], title: str, folder: Path, stream: BinaryIO) -> None:
    write_page(title, _body(stories, folder), stream, _STYLE)


def _body(stories: list[Story], folder: Path) -> Iterator[str]:
    numbered = list(enumerate(stories))
    sections = [(name, list(own)) for name, own in groupby(numbered, lambda one: one[1].section)]
    yield f'<p class="tally">{tally(stories)}</p><nav>'
    for name, own in sections:
        yield f'<span><a href="#section-{own[0][0]}">{escaped(name)}</a> {len(own):,}</span>'
    yield "</nav>"
    yield from _leading(numbered)
    for name, own in sections:
        yield f'<h2 id="section-{own[0][0]}">{escaped(name)}</h2>'
        yield from (markup for number, story in own for markup in _story(number, story, folder))


def _leading(numbered: list[tuple[int, Story]]) -> Iterator[str]:
    shared = sorted((one for one in numbered if len(one[1].papers) > 1), key=lambda one: -len(one[1].papers))
    if shared and len(numbered) > _LEADING:
        yield "<h2>Most widely reported</h2><ol>"
        for number, story in shared[:_LEADING]:
            papers = f'<span class="cite">{len(story.papers)} papers</span>'
            yield f'<li><a href="#story-{number}" dir="auto">{escaped(story.headline)}</a> {papers}</li>'
        yield "</ol>"


def _story(number: int, story: Story, folder: Path) -> Iterator[str]:
    yield f'<article id="story-{number}" lang="{story.language or ""}">'
    if len(story.papers) > 1:
        yield f'<p class="papers" lang="en">In {plural(len(story.papers), "paper")}</p>'
    yield f'<h3 dir="auto">{escaped(story.headline)}</h3>'
    for text, article in passages(story):
        yield f'<p dir="auto">{escaped(text)} <span class="cite">{_link(article, folder)}</span></p>'
    yield from (_version(version, story, folder) for version in story.versions)
    yield "</article>"


def _version(version: Version, story: Story, folder: Path) -> str:
    article = version.article
    label = "The whole article"
    if len(story.versions) > 1:
        label = f"<b>{escaped(citation(article))}</b> {escaped(article.headline or '')}"
    if version.reprints:
        label += f" · {plural(len(version.reprints), 'reprint')}"
    about = " · ".join(filter(None, [escaped(article.byline or ""), _link(article, folder)]))
    if version.reprints:
        about += f" · also in {'; '.join(_link(one, folder) for one in version.reprints)}"
    deck = f'<h4 dir="auto">{escaped(article.deck)}</h4>' if article.deck else ""
    text = "".join(f'<p dir="auto">{escaped(paragraph)}</p>' for paragraph in article.text.split("\n\n"))
    return f'<details><summary>{label}</summary><div><p class="about">{about}</p>{deck}{text}</div></details>'


def _link(article: Article, folder: Path) -> str:
    name, target = escaped(citation(article)), address(article, folder)
    return f'<a href="{escaped(target)}" rel="noreferrer">{name}</a>' if target else name
