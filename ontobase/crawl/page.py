"""A fetched page as a visitor meets it: its links, its controls and the words that it shows."""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property, lru_cache
from urllib.parse import urljoin

from selectolax.lexbor import LexborHTMLParser, LexborNode
from w3lib.encoding import html_to_unicode
from w3lib.url import safe_url_string

from ontobase.crawl.wording import plain
from ontobase.readers.html import refuse_deep_nesting
from ontobase.sources.web import Reply, Request, site_of

_HIDING = re.compile(r"display\s*:\s*none|visibility\s*:\s*hidden", re.IGNORECASE)


@dataclass(frozen=True)
class Step:
    """A request, and the name that its page goes by. That holds no session id, and tells one POST from another."""

    request: Request
    name: str


class WebPage:
    def __init__(self, reply: Reply, is_html: bool = True) -> None:
        self.reply, self.url = reply, reply.url
        self.encoding, self.markup = html_to_unicode(reply.content_type, reply.body) if is_html else ("utf-8", "")
        refuse_deep_nesting(self.markup)
        self.tree = LexborHTMLParser(self.markup)

    @cached_property
    def _base(self) -> str:
        base = self.tree.css_first("base[href]")
        with suppress(ValueError):
            return urljoin(self.url, attribute(base, "href").strip()) if base else self.url
        return self.url

    def resolve(self, reference: str) -> str | None:
        """The whole address, if it is a web address."""
        return _resolved(self._base, reference, self.encoding)

    def is_on_site(self, url: str) -> bool:
        return site_of(url) == site_of(self.url)

    @cached_property
    def by_id(self) -> dict[str, LexborNode]:
        return {attribute(node, "id"): node for node in reversed(self.tree.css("[id]"))}


@lru_cache(maxsize=4096)
def _resolved(base: str, reference: str, encoding: str) -> str | None:
    with suppress(ValueError):
        url = safe_url_string(urljoin(base, reference.strip()), encoding)
        return url if site_of(url) else None
    return None


def attribute(node: LexborNode, name: str) -> str:
    return node.attributes.get(name) or ""


def lineage(node: LexborNode | None) -> Iterator[LexborNode]:
    """An element, then those around it."""
    while node is not None and node.is_element_node:
        yield node
        node = node.parent


def text_in(node: LexborNode) -> str:
    return " ".join(node.text(separator=" ").split())


def names_of(node: LexborNode) -> str:
    """The words of its class and id."""
    return plain(attribute(node, "class"), attribute(node, "id"))


def is_hidden(node: LexborNode) -> bool:
    return any("hidden" in one.attributes or _HIDING.search(attribute(one, "style")) for one in lineage(node))
