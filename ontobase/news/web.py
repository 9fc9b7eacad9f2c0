"""The article on a saved web page: the block that holds the most prose, without what stands around it."""

import re
from collections import defaultdict
from collections.abc import Iterator
from itertools import dropwhile

from ontobase.document.model import Block, Document, Kind, Trait
from ontobase.news.model import WebArticle
from ontobase.recognize.days import first_day
from ontobase.values.words import words

_AROUND = Trait.NAVIGATION | Trait.HIDDEN | Trait.METADATA | Trait.FOOTER | Trait.CONTROL
_PROSE = 50
"""A line with fewer characters is no sign of an article, though it may be part of one."""
_LEVELS = (1.0, 0.7, 0.4)
"""What a paragraph counts for in its parent, and in the blocks above that."""
_PUBLISHED = ("datePublished", "published_time", "date")
"""In schema.org, Open Graph and Dublin Core."""
_NAME_WORD = re.compile(r"[A-Z]?[a-z]+")
_SITE_SUFFIX = re.compile(r"\s+[|–—·-]\s+")


def web_article(document: Document, source: str) -> WebArticle | None:
    lines = [line for line, text in enumerate(document.lines) if text and not _is_around(document, line)]
    if (body := _body(document, lines)) is None:
        return None
    headline = _headline(document, body)
    own = [line for line in lines if body.first <= line <= body.last and not _is_beside(document.owners[line], body)]
    paragraphs = [document.lines[line] for line in own if document.lines[line] != headline]
    # Short lines before the first sentence are dates, credits and labels.
    text = "\n\n".join(dropwhile(lambda one: len(one.encode()) < _PROSE and one[-1] not in ".!?。", paragraphs))
    byline = _stated(document, "author") or _stated(document, "author_name")
    paper = document.of_page("publisher") or document.host or None
    day = first_day(_stated(document, name) or "" for name in _PUBLISHED)
    url = document.of_page("url") or None
    return WebArticle(source, text, headline, byline=byline, paper=paper, pages=(), date=day, url=url)


def _is_around(document: Document, line: int) -> bool:
    start, end = document.line_span(line)
    return bool(document.block_around(line, start, end).traits & (_AROUND | Trait.LINK))


def _body(document: Document, lines: list[int]) -> Block | None:
    scores = defaultdict[Block, float](float)
    for line in lines:
        holder, length = document.holder(line), len(document.lines[line].encode())
        if length >= _PROSE and not holder.traits & Trait.HEADING:
            blocks = [block for block in holder.lineage() if block.kind is not Kind.PARAGRAPH]
            # A page's outer blocks have names such as `has-comments`, so a name lowers a score and does not bar it.
            doubt = 0.2 ** (sum(map(_is_named_beside, holder.lineage())) + bool(holder.traits & Trait.MARGIN))
            for block, share in zip(blocks, _LEVELS, strict=False):
                scores[block] += length * share * doubt
    return max(scores, key=scores.__getitem__, default=None)


def _is_named_beside(block: Block) -> bool:
    # A block's names are its classes alone, and comments are more often marked by an id.
    named = (word.lower() for word in _NAME_WORD.findall(f"{block.names} {getattr(block.handle, 'id', None) or ''}"))
    return block.tag in ("figure", "figcaption", "aside") or not words("beside an article").isdisjoint(named)


def _is_beside(block: Block, body: Block) -> bool:
    return any(map(_is_named_beside, _up_to(block, body)))


def _up_to(block: Block, top: Block) -> Iterator[Block]:
    for one in block.lineage():
        if one is top:
            return
        yield one


def _stated(document: Document, name: str) -> str | None:
    return next(filter(None, (document.stated(item, name) for item in document.items if not item.is_listed)), None)


def _headline(document: Document, body: Block) -> str | None:
    """A heading that the page's title repeats, since the first heading is often the name of the site."""
    title = _stated(document, "headline") or document.of_page("name") or document.title
    headings = [line for line in range(body.last + 1) if document.owners[line].traits & Trait.HEADING]
    repeated = [text for line in headings if len(title) < 3 * len(text := document.lines[line]) and text in title]
    first = next((document.lines[line] for line in headings if document.holder(line).tag == "h1"), None)
    return max(repeated, key=len, default=None) or max(_SITE_SUFFIX.split(title), key=len) or first
