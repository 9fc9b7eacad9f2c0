"""What a page says of itself in JSON-LD, microdata, RDFa and meta tags, added to its text as `name: value` lines."""

from collections.abc import Iterator, Mapping
from html import unescape
from itertools import islice
from typing import NamedTuple
from urllib.parse import unquote

from selectolax.lexbor import LexborHTMLParser, LexborNode

from ontobase.document.builder import Builder
from ontobase.document.model import PAGE, Item, Kind, Statement, Trait
from ontobase.readers.json_ld import parse_json_ld
from ontobase.readers.microdata import MAX_PROPERTIES, Marked, Scope, local_name, scopes_of
from ontobase.readers.schema_org import HOLDERS, Data, Flattener, Pair, listed

MAX_ITEMS = 10_000
MAX_STATEMENTS = 2_000
_LONGEST_VALUE = 300
_DEEPEST = 8
_OPEN_GRAPH_PRICE = {"price:amount": "price", "price:currency": "priceCurrency"}
_OF_THE_PAGE = {"og:title": "name", "twitter:title": "name", "og:url": "url", "og:site_name": "publisher"}
_OF_THE_LINK = ("og:image", "og:video", "og:description", "og:locale", "og:type", "twitter:", "fb:", "al:")
_OF_OPEN_GRAPH = ("og:", "fb:", "al:", "twitter:", "article:", "product:")
_SYNTAXES = frozenset(("itemprop", "property"))
_NOT_DATA = ("ListItem", "BreadcrumbList", "ItemList", "ImageObject", "SiteNavigationElement")


class _Taken(NamedTuple):
    types: list[str]
    pairs: list[Pair]
    is_listed: bool = False


class EmbeddedData:
    """Collects as the page is walked, and adds it all after the page's own text."""

    def __init__(self) -> None:
        self.warnings: list[str] = []
        self._items: list[_Taken] = []
        self._loose: Scope = {}
        self._syntaxes: set[str] = set()
        self._of_page: dict[str, Marked] = {}

    def take(self, node: LexborNode) -> None:
        """A script, or a `meta`, `link` or `base` element."""
        attributes = node.attributes
        if node.tag == "meta":
            self._take_meta(node, attributes)
        elif node.tag == "script":
            if "ld+json" in (attributes.get("type") or "").lower():
                values, problem = parse_json_ld(node.text())
                self._warn(problem)
                self._take_items(values, node)
        elif (address := attributes.get("href")) and (node.tag == "base" or attributes.get("rel") == "canonical"):
            self._of_page["url"] = Marked(unquote(address), node, False)

    def _take_meta(self, node: LexborNode, attributes: Mapping[str, str | None]) -> None:
        name, content = attributes.get("property") or attributes.get("name") or "", attributes.get("content")
        if "itemprop" in attributes or (attributes.get("property") and not name.startswith(_OF_OPEN_GRAPH)):
            self.notice(attributes)
        if not content:
            return
        if own := _OF_THE_PAGE.get(name) or (name.lower() == "author" and "author"):
            self._of_page.setdefault(own, Marked(content, node, False))
        elif (":" in name or name[:3].lower() == "dc.") and not name.startswith(_OF_THE_LINK):
            # All that follows the prefix counts: `product:shipping_cost:amount` is no price.
            own = name.replace(".", ":").partition(":")[2]
            self._loose.setdefault(_OPEN_GRAPH_PRICE.get(own, own.replace(":", "_")), []).append(
                Marked(content, node, False)
            )

    def _warn(self, problem: str) -> None:
        if problem and problem not in self.warnings:
            self.warnings.append(problem)

    def notice(self, attributes: Mapping[str, object]) -> None:
        """Most pages have neither microdata nor RDFa, and are spared a search of their tree."""
        self._syntaxes |= attributes.keys() & _SYNTAXES

    def take_marked_up(self, tree: LexborHTMLParser) -> None:
        for name, scope, kind in (("itemprop", "itemscope", "itemtype"), ("property", "typeof", "typeof")):
            if tree.root and name in self._syntaxes:
                nodes = tree.css(f"[{name}]")
                if len(nodes) > MAX_PROPERTIES:
                    self._warn(f"only the first {MAX_PROPERTIES:,} properties of its embedded data were read")
                loose, *items = scopes_of(nodes[:MAX_PROPERTIES], name, scope, kind)
                self._take_items(items, tree.root)
                if name == "itemprop":
                    self._loose = loose | self._loose

    def _take_items(self, data: object, node: LexborNode) -> None:
        found = list(_items_in(data, _DEEPEST, is_listed=False))
        flattener = Flattener(node, {key: one for one, _ in found if isinstance(key := one.get("@id"), str)})
        for one, is_listed in found:
            types = [local_name(kind) for kind in listed(one.get("@type")) if isinstance(kind, str)]
            if len(self._items) >= MAX_ITEMS:
                self._warn(f"only the first {MAX_ITEMS:,} items of its embedded data were read")
            elif types and types[0] not in _NOT_DATA:
                self._items.append(_Taken(types, _wanted(flattener.pairs(one)), is_listed))

    def add_to(self, builder: Builder) -> list[Item]:
        """The page's own item comes last."""
        # An attribute that comes with several values belongs to the items of a list, and not to the page.
        marked = {name: [one for one in own if isinstance(one, Marked)] for name, own in self._loose.items()}
        loose = {name: own[0] for name, own in marked.items() if len({one.text for one in own}) == 1}
        pairs = _wanted(Flattener(next(iter(loose.values())).node, {}).pairs(loose)) if loose else []
        taken = (*self._items, _Taken([], pairs), _Taken([PAGE], list(self._of_page.items())))
        return [item for one in taken if (item := _add_item(builder, one)).statements]


def _items_in(data: object, depth: int, is_listed: bool) -> Iterator[tuple[Data, bool]]:
    for one in listed(data) if depth else ():
        if isinstance(one, list):
            yield from _items_in(one, depth - 1, is_listed)
        elif isinstance(one, dict):
            yield one, is_listed
            for holder in HOLDERS:
                yield from _items_in(one.get(holder), depth - 1, is_listed or holder == "itemListElement")


def _wanted(pairs: Iterator[Pair]) -> list[Pair]:
    return list(
        islice((pair for pair in pairs if not pair[1].text.startswith(("http:", "https:", "/"))), MAX_STATEMENTS)
    )


def _add_item(builder: Builder, taken: _Taken) -> Item:
    statements = []
    for name, (written, node, is_shown) in taken.pairs:
        # JSON can hold half of a character.
        text = " ".join(unescape(written[: 20 * _LONGEST_VALUE]).encode("utf-8", "replace").decode().split())
        if name.isascii() and name.isidentifier() and len(text) <= _LONGEST_VALUE and any(map(str.isalnum, text)):
            builder.leaf(Kind.PARAGRAPH, "data", f"{name}: {text}", Trait.NAVIGATION, node)
            statements.append(Statement(name, builder.line_count - 1, is_shown))
    return Item(taken.types, statements, taken.is_listed)
