"""What an element is to its page: a margin, a menu, hidden or struck through."""

import re
from collections import Counter
from collections.abc import Iterator
from functools import lru_cache
from itertools import takewhile

from selectolax.lexbor import LexborNode

from ontobase.document.model import Block, Document, Trait

_HIDING_STYLE = re.compile(r"display\s*:\s*none", re.IGNORECASE)
_ROLES = {
    **dict.fromkeys(("navigation", "menubar"), Trait.NAVIGATION),
    **dict.fromkeys(("banner", "contentinfo", "complementary"), Trait.MARGIN),
}
_TELLING_NAMES = {
    **dict.fromkeys(
        "nav navbar navigation main-menu breadcrumb breadcrumbs pagination pager sidebar site-footer site-header "
        "page-footer masthead site-info colophon footer-top footer-bottom footer-widgets".split(),
        Trait.MARGIN,
    ),
    **dict.fromkeys(
        "hidden hide d-none sr-only visually-hidden visuallyhidden screen-reader-text".split(), Trait.HIDDEN
    ),
    **dict.fromkeys("strike strikethrough line-through old-price was-price price-old".split(), Trait.STRUCK),
}
_MARGINS = "header,footer,aside,#footer,#header,#sidebar,#nav,.footer,.site-footer"
_LEAST_MENU = 8
_LONGEST_FOOTER = 600
_AFTER_A_NOTICE = 300
_DIGITS = re.compile(r"\d+")


@lru_cache(maxsize=16384)
def traits_of_names(names: str) -> int:
    telling = _TELLING_NAMES.keys() & names.lower().split()
    return sum({_TELLING_NAMES[name] for name in telling}) if telling else 0


def page_margins(body: LexborNode) -> set[int]:
    """The page's own header, footer and sidebars. Those of cards come in series, and the main heading is content."""
    nodes = list({node.mem_id: node for node in body.css(_MARGINS)}.values())
    places = [(node.tag, node.id, (up := node.parent or node).tag, up.attrs.get("class")) for node in nodes]
    counts = Counter(places)
    return {
        node.mem_id
        for node, place in zip(nodes, places, strict=True)
        if counts[place] == 1 and not _is_of_a_section(node) and not node.css_first("h1,main")
    }


def mark_plain_footer(document: Document) -> None:
    """Where no markup declares it, the footer is the small block around the copyright notice that closes the page."""
    body = next((block for block in document.root.children if block.tag == "body"), None)
    notice = document.text.rfind("©", max(body.start, body.end - _AFTER_A_NOTICE), body.end) if body else -1
    if body is None or notice < 0 or (holder := document.holder(document.line_at(notice))).traits & Trait.FOOTER:
        return
    longest = min(_LONGEST_FOOTER, (body.end - body.start) // 2)
    small = takewhile(lambda block: block.end - block.start < longest, holder.lineage())
    plain = [block for block in small if not any(one.traits & Trait.HEADING for one in _within(block))]
    for block in _within(plain[-1]) if plain else ():
        block.traits |= Trait.MARGIN | Trait.FOOTER


def _within(block: Block) -> Iterator[Block]:
    yield block
    for child in block.children:
        yield from _within(child)


def _is_of_a_section(node: LexborNode) -> bool:
    """As in ARIA, a `header` inside an article is the article's own, and no banner."""
    around = node.parent
    while node.tag == "header" and around is not None and around.tag not in ("article", "section", "main", "li"):
        around = around.parent
    return around is not None and around.tag in ("article", "li", "main", *["section"] * (node.tag == "header"))


def traits_of_attributes(attributes: dict[str, str | None]) -> int:
    traits = _ROLES.get(attributes.get("role") or "", 0) | (Trait.HIDDEN if "hidden" in attributes else 0)
    return traits | _traits_of_style(style) if (style := attributes.get("style")) else traits


@lru_cache(maxsize=1024)
def _traits_of_style(style: str) -> int:
    hidden = Trait.HIDDEN if _HIDING_STYLE.search(style) else 0
    return hidden | (Trait.STRUCK if "line-through" in style.lower() else 0)


def is_menu(node: LexborNode, may_have_digits: bool) -> bool:
    """A long list of nothing but links. Before the main heading they must also be mere words, as no record is."""
    links = node.css("a")
    if len(links) < _LEAST_MENU or node.css_first("h1,a[href^='tel:'],a[href^='mailto:']"):
        return False
    text = node.text(strip=True)
    if not may_have_digits and 3 * len(_DIGITS.findall(text)) >= len(links):
        return False
    sample = links[:: 1 + len(links) // 20]
    linked = sum(len(link.text(strip=True)) for link in sample) / len(sample)
    return linked < 40 and len(text) < 1.6 * linked * len(links)
