"""HTML, parsed as a browser parses it."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import islice
from operator import attrgetter
from urllib.parse import unquote

from selectolax.lexbor import LexborHTMLParser, LexborNode

from ontobase.document.builder import BLANK_LINE, MAX_COLUMN_SPAN, NEWLINE, NOTHING, SPACE, Builder
from ontobase.document.model import Block, Document, Kind, Trait
from ontobase.errors import Cause, SourceError
from ontobase.readers.embedded import EmbeddedData
from ontobase.readers.html_cents import cents_mark, join_cents
from ontobase.readers.html_paths import ElementPaths
from ontobase.readers.html_traits import is_menu, mark_plain_footer, page_margins, traits_of_attributes, traits_of_names
from ontobase.readers.typescript import add_typescript
from ontobase.values.words import ordinals, words

MAX_DEPTH = 10_000
_DEEPEST_BLOCK = 150
"""Below this, elements still break lines but are no blocks of their own, so that later stages can recurse."""

_ELEMENTS: dict[str, tuple[Kind, int]] = {
    **dict.fromkeys(
        "div section article main header footer aside nav form fieldset figure figcaption blockquote address center "
        "details dialog hgroup search pre xmp listing plaintext tbody".split(),
        (Kind.GROUP, 0),
    ),
    **dict.fromkeys("h1 h2 h3 h4 h5 h6 caption legend summary".split(), (Kind.HEADING, Trait.HEADING)),
    **dict.fromkeys("ul ol dl menu dir".split(), (Kind.LIST, 0)),
    **dict.fromkeys(("b", "strong"), (Kind.INLINE, Trait.BOLD)),
    **dict.fromkeys(("s", "del", "strike"), (Kind.INLINE, Trait.STRUCK)),
    "a": (Kind.INLINE, Trait.LINK),
    "button": (Kind.INLINE, Trait.CONTROL),
    "p": (Kind.PARAGRAPH, 0),
    "li": (Kind.ITEM, 0),
    "dt": (Kind.TERM, 0),
    "dd": (Kind.DEFINITION, 0),
    "table": (Kind.TABLE, 0),
    "tr": (Kind.ROW, 0),
    "td": (Kind.CELL, 0),
    "th": (Kind.CELL, 0),
}
_OTHER = (Kind.INLINE, 0)
_GROUP, _CELL, _ROW, _INLINE = Kind.GROUP, Kind.CELL, Kind.ROW, Kind.INLINE
"""An enum's member is slow to look up."""
_UNSHOWN = {
    "script",
    "style",
    "noscript",
    "template",
    "svg",
    "iframe",
    "noframes",
    "noembed",
    "canvas",
    "datalist",
    "title",
}
_FORMATTING = {"font", "b", "strong", "i", "em", "u", "big", "small", "tt", "nobr"}
_PREFORMATTED = {"pre", "xmp", "listing", "plaintext"}
_ROW_GROUPS = {"tbody", "thead", "tfoot"}
_SPECIAL = {"nav", "ul", "h1", "select", "sup", *_UNSHOWN, *_FORMATTING, *_PREFORMATTED, *_ROW_GROUPS}
_SHOWN_WHEN_EMPTY = {"img": SPACE, "input": SPACE, "p": BLANK_LINE} | dict.fromkeys(
    ("div", "br", "hr", "td", "th", "tr"), NEWLINE
)
_ICONS = {"img", "i", "span"}
_DATA_ELEMENTS = {"meta", "link", "base"}
_TELLING_WHEN_EMPTY = {*_SHOWN_WHEN_EMPTY, *_ICONS, *_DATA_ELEMENTS}
_ICON_NAME = re.compile(r"\b(?:icon|ico|fa|glyphicon|mdi|bi)[-_]+([a-z-]+)")
_LONGEST_ICON_TEXT = 24
_TAG = attrgetter("tag")
_STANDS_APART = {"a", "time", "label", "button", "data"}

_OPENING_LABEL = re.compile(r"[A-Z][a-z ]{2,24}:")

_NAMING_ATTRIBUTES = frozenset(("itemprop", "property", "data-label"))
_TELLING_ATTRIBUTES = _NAMING_ATTRIBUTES | {"role", "hidden", "style"}
_DATA_IN_HEAD = "meta[content],script[type*=json],link[rel=canonical],base"
_NESTING_TAG = re.compile(
    r"<(/?)(?:div|ul|ol|dl|table|section|article|blockquote|span|center|main|nav)\b", re.IGNORECASE
)


def read_html(text: str) -> Iterator[Document]:
    builder, embedded = Builder(), EmbeddedData()
    title, language = add_html(builder, text, embedded)
    items = embedded.add_to(builder)
    document = builder.finish(ElementPaths(), title, language)
    mark_plain_footer(document)
    yield replace(document, items=items, warnings=embedded.warnings, link_target=link_target)


def link_target(link: Block) -> str:
    return link.handle.attributes.get("href") or "" if isinstance(link.handle, LexborNode) else ""


def add_html(builder: Builder, text: str, embedded: EmbeddedData | None = None) -> tuple[str, str | None]:
    """Add a page to the builder, and return its title and declared language."""
    refuse_deep_nesting(text)
    tree = LexborHTMLParser(text)
    title_element = tree.css_first("head>title,body>title")
    title = " ".join(title_element.text().split()) if title_element else ""
    builder.leaf(Kind.PARAGRAPH, "title", title, Trait.METADATA, title_element)
    embedded = embedded or EmbeddedData()
    for node in tree.head.css(_DATA_IN_HEAD) if tree.head else ():
        embedded.take(node)
    if tree.body:
        _explain_links(tree.body)
        builder.open(Kind.GROUP, "body", handle=tree.body)
        _Walk(builder, tree.body, embedded).run()
        builder.close()
    embedded.take_marked_up(tree)
    return title, tree.root.attrs.get("lang") if tree.root else None


def _explain_links(body: LexborNode) -> None:
    """A link that only says "Email" or "Call" gets the address that it leads to, and one to an author that name."""
    for link in body.css("a[href]:is([href^='mailto:'],[href^='tel:'],[href*='/author/'],[rel~=author])"):
        text, (scheme, _, address) = link.text(), (link.attributes["href"] or "").partition(":")
        if scheme not in ("mailto", "tel"):
            link.attrs["class"] = f"{link.attrs.get('class') or ''} author".lstrip()
        elif "@" not in text and sum(map(str.isdigit, text)) < 5:
            link.insert_child(" " + unquote(address.partition("?")[0]))


def _too_deep() -> SourceError:
    return SourceError(Cause.TOO_DEEP, f"elements are nested more than {MAX_DEPTH:,} deep")


def refuse_deep_nesting(text: str) -> None:
    """The parser's time grows with the square of the depth, so the worst cases must not reach it."""
    if len(text) > 12 * MAX_DEPTH and text.count("<") > 3 * MAX_DEPTH:
        depth = 0
        for closing in _NESTING_TAG.findall(text):
            depth = max(0, depth - 1) if closing else depth + 1
            if depth > 3 * MAX_DEPTH:
                raise _too_deep()


class _Walk:
    """One pass over the elements. This is the reader's hot loop, so the usual element takes the shortest way."""

    def __init__(self, builder: Builder, body: LexborNode, embedded: EmbeddedData) -> None:
        self.builder = builder
        self.embedded = embedded
        self.body = body
        self.margins = page_margins(body)
        self.awaits_heading = body.css_first("h1") is not None
        """Whether the page's main heading is still to come."""
        self.stack: list[tuple[LexborNode, Block | None]] = []

    def run(self) -> None:
        builder, stack = self.builder, self.stack
        node = self.body.first_child
        after_element = False
        while True:
            while node is not None:
                if builder.owed and node.is_empty_text_node:
                    pass  # A third of all nodes only indent the source.
                elif (child := node.first_child) is not None:
                    if (tag := node.tag or "") in _SPECIAL or len(stack) >= _DEEPEST_BLOCK:
                        block, child = self._enter_special(node, tag, child)
                    else:
                        block = self._open(node, tag)
                        if after_element and builder.owed <= SPACE:
                            self._part_from_neighbour(node, block)
                    stack.append((node, block))
                    node, after_element = child, False
                    continue
                elif (text := node.text_content) is None:
                    if (tag := node.tag or "") in _TELLING_WHEN_EMPTY:
                        self._enter_empty(node, tag)
                else:
                    if not (builder.owed and text.isspace()):
                        if len(text) == 2 and builder.block.start < 0 and builder.owed <= SPACE and text.isdecimal():
                            join_cents(builder, node.parent or node)
                        builder.add(text)
                    after_element = False
                node = node.next
            if not stack:
                return
            node, block = stack.pop()
            if block is builder.block:
                builder.close()
            node, after_element = node.next, True

    def _open(self, node: LexborNode, tag: str) -> Block:
        builder, attributes = self.builder, node.attributes
        kind, traits = _ELEMENTS.get(tag, _OTHER)
        names = ""
        if attributes:
            names = attributes.get("class") or ""
            if not _TELLING_ATTRIBUTES.isdisjoint(attributes):
                traits |= traits_of_attributes(attributes)
                if not _NAMING_ATTRIBUTES.isdisjoint(attributes):
                    self.embedded.notice(attributes)
                    own = map(attributes.get, ("itemprop", "property", "data-label"))
                    names = " ".join(filter(None, (*own, names)))
            if names:
                traits |= traits_of_names(names)
        if kind is _GROUP:
            around = builder.block
            if node.mem_id in self.margins:
                traits |= Trait.MARGIN | (Trait.FOOTER if "footer" in f"{tag} {node.id} {names}" else 0)
            elif names and around.names == names and around.tag == tag and around.start >= 0:
                builder.close()  # A card inside its like was left unclosed.
        elif kind is _CELL:
            return builder.open_cell(traits, names, node, tag == "th", _span(attributes))
        elif kind is _ROW:
            return builder.open_row(tag, traits, names, node)
        return builder.open(kind, tag, traits, names, node)

    def _take_icon(self, node: LexborNode) -> None:
        """An icon that opens a line may be its label, by its text or by a class name such as `icon-phone`."""
        attributes = node.attributes
        text = attributes.get("alt") or attributes.get("aria-label") or attributes.get("title")
        if not text and node.tag == "svg" and (title := node.first_child) is not None and title.tag == "title":
            text = title.text()
        if not text and (name := _ICON_NAME.findall(attributes.get("class") or "")):
            text = name[-1]
        if text and len(text) <= _LONGEST_ICON_TEXT:
            self.builder.icons[self.builder.line_count] = text

    def _enter_empty(self, node: LexborNode, tag: str) -> None:
        builder = self.builder
        if tag in _ICONS and builder.owed > SPACE:
            self._take_icon(node)
        if tag in _DATA_ELEMENTS:
            self.embedded.take(node)
        elif tag == "br" and builder.owed >= NEWLINE:
            builder.owed = BLANK_LINE
        elif tag == "br":
            builder.owe(SPACE if _breaks_at_joiner(builder, node) else NEWLINE)
        elif tag == "input" and (number := node.attrs.get("value") or "").isdecimal() and _shows_count(node):
            builder.add(f" {number} ")
        elif tag == "hr":
            builder.rule()
        elif tag in ("td", "th", "tr"):
            self._open(node, tag)
            builder.close()
        else:
            builder.owe(_SHOWN_WHEN_EMPTY.get(tag, NOTHING))

    def _enter_special(self, node: LexborNode, tag: str, child: LexborNode) -> tuple[Block | None, LexborNode | None]:
        """The element's block, if it gets one, and its first child, if its children are still to be read."""
        builder = self.builder
        if len(self.stack) > MAX_DEPTH:
            raise _too_deep()
        if tag in _UNSHOWN:
            if tag == "script":
                self.embedded.take(node)
            elif tag == "svg" and builder.owed > SPACE:
                self._take_icon(node)
            return None, None
        if tag == "h1":
            self.awaits_heading = False
        if (tag not in ("ul", "h1") or len(self.stack) >= _DEEPEST_BLOCK) and self._is_transparent(node, tag):
            builder.owe(NOTHING if tag in _ROW_GROUPS or _ELEMENTS.get(tag, _OTHER)[0] is _INLINE else NEWLINE)
            return None, child
        if self._is_navigation(node, tag):
            node.strip_tags(["script", "style"], recursive=True)
            builder.leaf(Kind.GROUP, tag, node.text(separator=" "), Trait.NAVIGATION, node)
            return None, None
        # Raised digits that are no cents are a footnote mark, which must not lengthen a number.
        if (
            tag == "sup"
            and (raised := node.text())[:1].isdigit()
            and (len(raised) != 2 or cents_mark(builder, node) is None)
        ):
            builder.owe(SPACE)
        block = self._open(node, tag)
        if tag in _PREFORMATTED:
            add_typescript(builder, _preformatted_text(node))
            return block, None
        return block, child

    def _is_navigation(self, node: LexborNode, tag: str) -> bool:
        if tag == "ul":
            in_margin = self.builder.block.traits & Trait.MARGIN
            return bool(in_margin or self.awaits_heading) and is_menu(node, may_have_digits=bool(in_margin))
        # A `nav` that was left unclosed holds the content.
        return tag == "select" or (tag == "nav" and not node.css_first("main,h1,article"))

    def _is_transparent(self, node: LexborNode, tag: str) -> bool:
        block = self.builder.block
        if tag in _ROW_GROUPS:  # Only several bodies group a table's rows, often by record.
            return tag != "tbody" or not _has_twin(node)
        # Unclosed formatting tags nest without end, and add nothing after the first.
        if tag in _FORMATTING and tag in map(_TAG, islice(block.lineage(), 3)):
            return not node.attrs.get("class") or len(self.stack) >= _DEEPEST_BLOCK
        return (
            len(self.stack) >= _DEEPEST_BLOCK and next(islice(block.lineage(), _DEEPEST_BLOCK, None), None) is not None
        )

    def _part_from_neighbour(self, node: LexborNode, block: Block) -> None:
        """Style sheets set apart elements that touch in the source. Without them, two words must not become one."""
        builder = self.builder
        if block.tag == "button" and (node.next is None or (node.next.is_empty_text_node and node.next.next is None)):
            builder.owe(NEWLINE)  # "Add to list" is no part of the item before it.
        elif not builder.owed and (last := builder.pieces[-1][-1]).isalnum() and (text := node.text()):
            is_apart = block.names or block.tag in _STANDS_APART or _OPENING_LABEL.match(text)
            if is_apart and (text[0].isalnum() or text[0] in "$€£") and not (last.isalpha() and text[0].islower()):
                builder.owe(SPACE)


def _breaks_at_joiner(builder: Builder, line_break: LexborNode) -> bool:
    """Whether a `br` only wraps a name or a date, as in "Oslo<br>vs.<br>Bergen" and "Monday<br>May 3"."""
    following = line_break.next
    after = (following.text_content or "").split(maxsplit=2)[:2] if following is not None else []
    before = builder.pieces[-1]
    if len(before) < 12 and before.lower().rstrip(",") in ordinals("weekdays"):
        return any(word.lower().rstrip(".,") in ordinals("months") for word in after)
    return not words("joiners").isdisjoint((before.rpartition(" ")[2], *after[:1]))


def _shows_count(field: LexborNode) -> bool:
    """A field that starts at 4, as for servings, states a value. One that starts at 0 or 1 waits for an order."""
    attributes = field.attributes
    return attributes.get("type") in (None, "number", "text") and attributes["value"] not in ("0", "1")


def _has_twin(node: LexborNode) -> bool:
    """Whether the element before or after this one has the same tag."""
    for step in ("prev", "next"):
        other = getattr(node, step)
        while other is not None and not other.is_element_node:
            other = getattr(other, step)
        if other is not None and other.tag == node.tag:
            return True
    return False


def _span(attributes: dict[str, str | None]) -> tuple[int, int]:
    if "rowspan" not in attributes and "colspan" not in attributes:
        return 1, 1
    rows, columns = (re.match(r"\s*(\d{1,9})", attributes.get(name) or "") for name in ("rowspan", "colspan"))
    # rowspan="0" reaches to the table's end.
    return int(rows[1]) or 10**9 if rows else 1, min(int(columns[1]) or 1, MAX_COLUMN_SPAN) if columns else 1


def _preformatted_text(element: LexborNode) -> str:
    element.strip_tags(["script", "style"], recursive=True)
    nodes = element.traverse(include_text=True)
    return "".join("\n" if node.tag == "br" else node.text_content or "" for node in nodes)
