"""Links to lists like a page's own: the letters of an index, and other categories or years."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterator
from urllib.parse import urlsplit

from selectolax.lexbor import LexborNode

from ontobase.crawl.addresses import lasting, parameters, path_of
from ontobase.crawl.details import acts
from ontobase.crawl.page import Step, WebPage, attribute, lineage, text_in
from ontobase.crawl.wording import has, is_named, plain
from ontobase.sources.web import Request

_LEAST_LETTERS = 5
_LETTER = re.compile(r"(?:[/_-](?:\w|0-9))?(?:\.\w+)?$")
_NO_CATEGORY = re.compile(r"\W*\d{0,3}\W*|\d+\W+\d{1,3}")
"""The caption of a link to another page of the same list."""
_LANGUAGE = re.compile(r"[a-z]{2}(?:[-_][a-z]{2})?", re.IGNORECASE)
_FILES = ("csv", "json", "xml", "rss", "atom", "pdf", "xls", "xlsx", "ics", "txt", "db")
_ANY = "\0"

Address = tuple[tuple[str, ...], frozenset[tuple[str, str]]]
"""The steps of a path, and the parameters that say which records are wanted. A pattern has `_ANY` for one of them."""


def letters(page: WebPage, of_its_own_list: bool) -> list[Step]:
    """The links of an index from A to Z, but for the one to this page."""
    urls: dict[str, str] = {}
    for node, url in _links(page):
        if (len(text := text_in(node)) == 1 and text.isalpha()) or text == "0-9":
            urls.setdefault(text.lower(), url)
    steps = {lasting(url): Step(Request(url), lasting(url)) for url in urls.values()}
    steps.pop(lasting(page.url), None)
    if len(steps) < _LEAST_LETTERS:
        return []
    return [one for one in steps.values() if not of_its_own_list or _stem(one.name) == _stem(page.url)]


def _stem(url: str) -> str:
    return _LETTER.sub("", path_of(url).rstrip("/"))


def families(page: WebPage, known: Collection[str], is_gateway: bool) -> dict[Address, list[Step]]:
    """Links whose addresses differ in one place, the likeliest lists first. `known` are rows' links and pages' names.

    They must be beside or below the page's own address, unless it is a home page or has no list.
    """
    here, groups = _address(page.url), defaultdict[Address, dict[Address, Step]](dict)
    for node, url in _links(page):
        if (own := _address(url)) != here and (name := lasting(url)) not in known and _may_be_list(node, url):
            for pattern in _patterns(own):
                groups[pattern].setdefault(own, Step(Request(url), name))
    beside = set(_patterns(here))

    def rank(pattern: Address) -> int | None:
        is_top, count = pattern == ((_ANY,), frozenset()), len(groups[pattern])
        if pattern in beside and count > is_top:
            return 2 * is_top
        if _without_gap(pattern) == here and not is_top:
            return 1
        return 3 if count > 1 and not is_top and (is_gateway or here == ((), frozenset())) else None

    ranks = {pattern: place for pattern in groups if (place := rank(pattern)) is not None}
    order = sorted(ranks, key=lambda pattern: (ranks[pattern], -len(groups[pattern])))
    return {pattern: list(groups[pattern].values()) for pattern in order}


def _links(page: WebPage) -> Iterator[tuple[LexborNode, str]]:
    for node in page.tree.css("a[href]"):
        href = attribute(node, "href")
        if href[:1] != "#" and (url := page.resolve(href)) and page.is_on_site(url):
            yield node, url


def _may_be_list(node: LexborNode, url: str) -> bool:
    caption, suffix = text_in(node), urlsplit(url).path.rpartition("/")[2].partition(".")[2]
    is_other_view = "hreflang" in node.attributes or "download" in node.attributes or suffix in _FILES
    is_aside = any(one.tag == "footer" for one in lineage(node))
    return not (is_other_view or is_aside or _NO_CATEGORY.fullmatch(caption) or acts(url, plain(caption), False))


def _address(url: str) -> Address:
    def is_view(name: str) -> bool:
        is_paging = is_named(name, "page numbers", "offsets", "cursors", "tracking")
        return is_paging or has(plain(name), "ordering", "page size", "display", "site settings")

    pairs = frozenset((name, value) for name, value in parameters(lasting(url)) if value and not is_view(name))
    return tuple(filter(None, path_of(url).split("/"))), pairs


def _patterns(address: Address) -> Iterator[Address]:
    steps, pairs = address
    for at, step in enumerate(steps):
        if at or not _LANGUAGE.fullmatch(step):
            yield (*steps[:at], _ANY, *steps[at + 1 :]), pairs
    for pair in sorted(pairs):
        yield steps, pairs - {pair} | {(pair[0], _ANY)}


def _without_gap(pattern: Address) -> Address:
    steps, pairs = pattern
    return tuple(one for one in steps if one != _ANY), frozenset(one for one in pairs if one[1] != _ANY)
