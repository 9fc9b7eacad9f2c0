"""What a page says of itself in JSON-LD, microdata, RDFa and meta tags, added to its text as `name: value` lines."""

from collections.abc import Iterator, Mapping
from html import unescape
from itertools import islice
from urllib.parse import unquote

from selectolax.lexbor import LexborHTMLParser, LexborNode

from ontobase.document.builder import Builder
from ontobase.document.model import PAGE, Item, Kind, Statement, Trait
from ontobase.readers.json_ld import parse_json_ld
from ontobase.readers.microdata import Marked, Scope, local_name, scopes_of

MAX_ITEMS = 200
MAX_STATEMENTS = 100
_LONGEST_VALUE = 300
_DEEPEST = 8
_PARTS = ("offers", "priceSpecification", "address", "jobLocation")
"""Nested objects whose values are said of the item itself. Others, such as reviews, give only their name."""
_HOLDERS = ("@graph", "mainEntity", "itemListElement", "item")
_SYNONYMS = {"amount": "price", "currency": "priceCurrency", "lowPrice": "price"}
_OF_THE_PAGE = {"og:title": "name", "twitter:title": "name", "og:url": "url", "og:site_name": "publisher"}
_OF_THE_LINK = ("og:image", "og:video", "og:description", "og:locale", "og:type", "twitter:", "fb:", "al:")
_OF_OPEN_GRAPH = ("og:", "fb:", "al:", "twitter:", "article:", "product:")
_NOT_DATA = ("ListItem", "BreadcrumbList", "ItemList", "ImageObject", "SiteNavigationElement")

_Pair = tuple[str, Marked]


class EmbeddedData:
    """Collects as the page is walked, and adds it all after the page's own text."""

    def __init__(self) -> None:
        self.warnings: list[str] = []
        self._items: list[tuple[list[str], list[_Pair]]] = []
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
                self.warnings += [problem] if problem and problem not in self.warnings else []
                self._take_items(values, node, _DEEPEST)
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
            self._loose.setdefault(name.replace(".", ":").rpartition(":")[2], []).append(Marked(content, node, False))

    def notice(self, attributes: Mapping[str, object]) -> None:
        """Most pages have neither microdata nor RDFa, and are spared a search of their tree."""
        self._syntaxes.update(name for name in ("itemprop", "property") if name in attributes)

    def take_marked_up(self, tree: LexborHTMLParser) -> None:
        for name, scope, kind in (("itemprop", "itemscope", "itemtype"), ("property", "typeof", "typeof")):
            if tree.root and name in self._syntaxes:
                loose, *items = scopes_of(tree.css(f"[{name}]"), name, scope, kind)
                self._take_items(items, tree.root, _DEEPEST)
                if name == "itemprop":
                    self._loose = loose | self._loose

    def _take_items(self, data: object, node: LexborNode, depth: int) -> None:
        for one in _listed(data) if depth else ():
            if isinstance(one, list):
                self._take_items(one, node, depth - 1)
            elif isinstance(one, dict) and len(self._items) < MAX_ITEMS:
                types = [local_name(kind) for kind in _listed(one.get("@type")) if isinstance(kind, str)]
                if types and types[0] not in _NOT_DATA:
                    self._items.append((types, list(islice(_pairs(one, node, _DEEPEST), MAX_STATEMENTS))))
                for holder in _HOLDERS:
                    self._take_items(one.get(holder), node, depth - 1)

    def add_to(self, builder: Builder) -> list[Item]:
        # An attribute that comes with several values belongs to the items of a list, and not to the page.
        marked = {name: [one for one in own if isinstance(one, Marked)] for name, own in self._loose.items()}
        loose = [(name, own[0]) for name, own in marked.items() if len({one.text for one in own}) == 1]
        pages = ([PAGE], list(self._of_page.items()))
        items = (_add_item(builder, *item) for item in (*self._items, ([], loose[:MAX_STATEMENTS]), pages))
        return [item for item in items if item.statements]


def _add_item(builder: Builder, types: list[str], pairs: list[_Pair]) -> Item:
    statements, said = [], set()
    for name, (text, node, is_shown) in pairs:
        name, text = _SYNONYMS.get(name, name), unescape(text[: 20 * _LONGEST_VALUE]).strip()
        is_wanted = not text.startswith(("http:", "https:", "/")) or (name == "url" and types == [PAGE])
        if is_wanted and name.isascii() and name.isidentifier() and (name, text) not in said:
            said.add((name, text))
            if any(map(str.isalnum, text)) and len(" ".join(text.split())) <= _LONGEST_VALUE:
                builder.leaf(Kind.PARAGRAPH, "data", f"{name}: {text}", Trait.NAVIGATION, node)
                statements.append(Statement(name, builder.line_count - 1, is_shown))
    return Item(types, statements)


def _listed(data: object) -> list[object]:
    return data if isinstance(data, list) else [data]


def _pairs(data: Mapping[str, object], node: LexborNode, depth: int) -> Iterator[_Pair]:
    for name, values in data.items() if depth else ():
        for value in _listed(values) if name not in _HOLDERS else ():
            if isinstance(value, dict) and name in _PARTS:
                yield from (pair for pair in _pairs(value, node, depth - 1) if pair[0] != "name")
                continue
            if isinstance(value, dict):
                value = next(iter(_listed(value.get("name") or value.get("@value"))), None)
            if isinstance(value, str | Marked):
                yield local_name(name), Marked(value, node, False) if isinstance(value, str) else value
