"""Finds the way to a list's next page. Each link or button is weighed by what it says and where it leads."""

import json
import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice
from urllib.parse import urlsplit

from selectolax.lexbor import LexborNode

from ontobase.crawl.addresses import lasting, parameters
from ontobase.crawl.forms import Control, Form, Values, forms_of
from ontobase.crawl.page import Step, WebPage, attribute, lineage, names_of, text_in
from ontobase.crawl.wording import has, is_named, members, plain, word
from ontobase.sources.web import Request

_ENOUGH = 3
_LONGEST_CAPTION = 50
_LINK_HEADER = re.compile(r"<([^>]*)>[^,<]*;\s*rel=\"?(?:[\w ]+ )?next\b", re.IGNORECASE)
_POSTBACK = re.compile(r"__doPostBack\(\s*['\"]([^'\"]*)['\"]\s*,\s*['\"]([^'\"]*)['\"]")
_GOES_TO = re.compile(r"location(?:\.href)?\s*=\s*['\"]([^'\"]+)['\"]\s*(?:;|$)")
_ADDRESS_ATTRIBUTES = ("href", "hx-get", "data-href", "data-url", "data-next", "data-next-url")
_TURNERS = "a,button,input[type=submit i],input[type=image i],input[type=button i],[hx-get],[data-next-url]"
_RANGE = re.compile(r"(\d{1,9}) (\d{1,9})")
_PAGE_IN_PATH = re.compile(r"/([a-z]+)[/_-]?(\d{1,8})(?:/|\.html?)?$")
_PAGE, _OFFSET = "page numbers", "offsets"
_AMOUNT = re.compile(r"[%$€£★+]")
_DIGITS = re.compile(r"\d+")


@dataclass(frozen=True)
class Place:
    """How far a list has been read."""

    pages: int = 1
    rows: int = 0
    things: tuple[str, ...] = ()
    """What its records may be called."""
    of_records: frozenset[str] = frozenset()
    """The links that lead to records, one of which may be called "Next"."""


@dataclass(frozen=True)
class Turn:
    """The way on, or what bars it."""

    step: Step | None = None
    obstacle: str = ""


def next_page(page: WebPage, place: Place) -> Turn | None:
    if stated := _declared(page):
        return _to(page, stated)
    forms = forms_of(page)
    nodes = [node for node in page.tree.css(_TURNERS) if len(text_in(node)) <= _LONGEST_CAPTION]
    numbers = _Numbers(page, nodes, place)
    weighed = [(_weight(node, place) + numbers.weight(node), node) for node in nodes]
    turns = [
        (weight + _weight_of_address(page, turn), turn)
        for weight, node in weighed
        if weight > 0 and not _is_off(node) and (turn := _turn(page, forms, node))
    ]
    turns = [(weight, turn) for weight, turn in turns if weight >= (_ENOUGH if turn.step else _barring(place))]
    turns = [pair for pair in turns if not (pair[1].step and pair[1].step.request.url in place.of_records)]
    if not turns:
        return _by_list_of_pages(forms) or _by_address(page, place) or _by_data(page) or _by_scrolling(page, place)
    best = max(turns, key=lambda pair: (bool(pair[1].step), pair[0]))[1]
    return best if best.step else _by_address(page, place) or best


def _barring(place: Place) -> float:
    """What suffices to admit that there may be more. Once pages have been turned, "Show more" is something else."""
    return 2 if place.pages == 1 else 4


def is_later_page(page: WebPage) -> bool:
    """Whether its list has begun on an earlier page."""
    stated = _numbers_in(page.url)
    has_previous = any(not _is_off(one) for one in page.tree.css("a[rel~=prev i][href],link[rel~=prev i]"))
    return has_previous or any(number > 1 for number in stated.values())


def _declared(page: WebPage) -> str | None:
    header = _LINK_HEADER.search(page.reply.headers.get("link", ""))
    links = [attribute(one, "href") for one in page.tree.css("a[rel~=next i],link[rel~=next i]") if not _is_off(one)]
    urls = (page.resolve(one) for one in (*links, *(header.groups() if header else ())) if one and one[0] != "#")
    # Behind a proxy, a site may give its inner name here, and the right one in its links.
    return next((url for url in urls if url and page.is_on_site(url) and lasting(url) != lasting(page.url)), None)


def _to(page: WebPage, url: str) -> Turn:
    if not page.is_on_site(url):
        return Turn(obstacle=f"the next page is on another host, {urlsplit(url).hostname}")
    return Turn(Step(Request(url), lasting(url)))


def _turn(page: WebPage, forms: list[Form], node: LexborNode) -> Turn | None:
    script = f"{attribute(node, 'onclick')} {attribute(node, 'href')}".strip()
    for form in forms:
        for button in form.buttons:
            if button.node.mem_id == node.mem_id:
                return _submitted(form, {}, button)
    if (postback := _POSTBACK.search(script)) and forms:
        form = max(forms, key=lambda one: len(one.controls))
        form.submitter = None
        return _submitted(form, {"__EVENTTARGET": (postback[1],), "__EVENTARGUMENT": (postback[2],)})
    written = [*(attribute(node, name).strip() for name in _ADDRESS_ATTRIBUTES), *_GOES_TO.findall(script)]
    if url := next(filter(None, (page.resolve(one) for one in written if one and one[0] != "#")), None):
        return _to(page, url)
    is_scripted = node.tag != "a" or "onclick" in node.attributes or any(one[:5] == "data-" for one in node.attributes)
    return (
        Turn(obstacle="the next page needs JavaScript") if is_scripted or "(" in script.replace("void(", "") else None
    )


def _submitted(form: Form, values: Values, button: Control | None = None) -> Turn | None:
    action = form.action(button)
    if not action or not form.page.is_on_site(action):
        return None
    if hazard := form.hazard(button, turns_page=True):
        return Turn(obstacle=f"the next page is behind a form that is never submitted, as {hazard}")
    return Turn(form.submit(values, button))


def _caption(node: LexborNode) -> str:
    shown = attribute(node, "value") if node.tag == "input" else text_in(node)
    return shown.lower()


def _weight(node: LexborNode, place: Place) -> float:
    inner = [node, *islice(node.css("img,i,span,svg"), 4)]
    caption = _caption(node)
    told = [plain(caption), *(plain(attribute(one, name)) for one in inner for name in ("aria-label", "title", "alt"))]
    names = " ".join([*map(names_of, inner), plain(attribute(node, "name")), *map(names_of, _wrapper(node))])
    names += " " + plain(*(attribute(one, "src").rpartition("/")[2] for one in inner))
    weight = max(_weight_of_words(text, place) for text in told)
    if not weight and not plain(caption):
        is_arrow = caption in members("arrows") or has(names, "names of arrows")
        weight = 2.5 if is_arrow else 2 if caption in members("far arrows") else 0
    if has(names, "names of next") and (weight or not plain(caption)):
        weight = max(weight, 2) + 1
    if not weight or has(" ".join(told), "previous") or has(plain(attribute(node, "class")), "previous") > (weight > 3):
        return 0
    around = " ".join(
        plain(names_of(one), attribute(one, "aria-label"))
        for one in islice(lineage(node), 5)
        if one.tag not in ("body", "html")
    )
    return (
        weight
        + has(around, "names of pagers")
        - 3 * (has(around, "names of other things that turn") > has(around, "names of pagers"))
    )


def _wrapper(node: LexborNode) -> list[LexborNode]:
    return [node.parent] if node.parent and node.parent.tag in ("li", "span", "div", "td") else []


def _weight_of_words(text: str, place: Place) -> float:
    """Such words count only alone, or with others that tell of pages: "Next of Kin" is a title."""
    if not has(text, "next", "more"):
        return 0
    rest = word("next", "more", "fetching", "page", "things").sub("", _DIGITS.sub("", text)).split()
    if not all(one in place.things for one in rest):
        return 1.5 if len(rest) == 1 and has(text, "next") else 0
    if has(text, "next"):
        return 4
    return 3 if has(text, "things", "page") or rest else 2 if has(text, "fetching") else 1.5


def _is_off(node: LexborNode) -> bool:
    return any(
        "disabled" in one.attributes or attribute(one, "aria-disabled") == "true" or "disabled" in names_of(one)
        for one in (node, *_wrapper(node))
    )


def _weight_of_address(page: WebPage, turn: Turn) -> float:
    """The next page's address is this one's, but for a parameter or a number."""
    if not turn.step or turn.step.request.body is not None:
        return 1 if turn.step else 0
    here, there = urlsplit(lasting(page.url)), urlsplit(turn.step.name)
    if here.path == there.path:
        return 1.5 if here.query != there.query else 0
    if has(plain(there.path), "page") or any(
        is_named(name, _PAGE, _OFFSET, "cursors") for name, _ in parameters(turn.step.name)
    ):
        return 1.5
    return 0.5 if _DIGITS.sub("", here.path) == _DIGITS.sub("", there.path) else 0


class _Numbers:
    """The links that are numbered like pages, as in 1 2 3 … 9, or like their rows, as in 11-20."""

    def __init__(self, page: WebPage, nodes: list[LexborNode], place: Place) -> None:
        self._page, self._place = page, place
        self._numbered = {node.mem_id for node in nodes if _number(_caption(node)) is not None}
        self._wanted: dict[int, int | None] = {}

    def weight(self, node: LexborNode) -> float:
        caption = _caption(node)
        if (span := _RANGE.fullmatch(plain(caption))) and int(span[1]) == self._place.rows + 1 < int(span[2]):
            return 3
        is_gap = caption in ("...", "…")
        if node.mem_id not in self._numbered and not is_gap:
            return 0
        pager = next((one for one in islice(lineage(node.parent), 4) if len(_DIGITS.findall(text_in(one))) > 1), None)
        if pager is None:
            return 2 if _number(caption) == self._place.pages + 1 and has(plain(caption), "page") else 0
        if pager.mem_id not in self._wanted:
            self._wanted[pager.mem_id] = self._after_current(pager)
        wanted = self._wanted[pager.mem_id]
        if is_gap:  # It leads on where the numbers end at the current page.
            return 2 * (str(wanted) in _DIGITS.findall(attribute(node, "href")))
        is_named_so = any(has(names_of(one), "names of pagers") for one in islice(lineage(pager), 3))
        return 0 if _number(caption) != wanted else 3.25 if is_named_so or self._is_run(pager, wanted) else 1.5

    def _after_current(self, pager: LexborNode) -> int:
        """The page's own number is marked, or is no link, or stands in its address."""
        pieces = [(number, one) for one in _texts(pager) if (number := _number(one.text().lower())) is not None]
        marked = [number for number, one in pieces if any(map(_is_current, islice(lineage(one.parent), 3)))]
        bare = [
            number
            for number, one in pieces
            if not any(up.tag in ("a", "button") for up in islice(lineage(one.parent), 3))
        ]
        shown = next((found for found in (marked, bare) if len(found) == 1), None)
        return (shown[0] if shown else max(self._place.pages, _numbers_in(self._page.url).get(_PAGE, 0))) + 1

    def _is_run(self, pager: LexborNode, wanted: int | None) -> bool:
        """Whether it holds little but numbers, unlike a table whose rows are numbered or a calendar's month."""
        text = word("page", "next", "previous", "of", "fetching").sub("", plain(text_in(pager)))
        numbers = _DIGITS.findall(text)
        is_short = len(_DIGITS.sub("", text).split()) <= 2 and len(pager.css("tr")) < 2
        return is_short and wanted is not None and (str(wanted - 1) in numbers or self._place.pages == wanted - 1)


def _texts(node: LexborNode) -> Iterator[LexborNode]:
    return (one for one in islice(node.traverse(include_text=True), 2000) if one.is_text_node)


def _is_current(node: LexborNode) -> bool:
    return "aria-current" in node.attributes or has(names_of(node), "names of the current page")


def _number(caption: str) -> int | None:
    rest = (
        word("page", "fetching").sub("", plain(caption)).strip()
        if len(caption) < 24 and not _AMOUNT.search(caption)
        else ""
    )
    return int(rest) if rest.isdecimal() and len(rest) < 7 else None


def _by_list_of_pages(forms: list[Form]) -> Turn | None:
    """A drop-down list of page numbers."""
    for form in forms:
        for field in form.fields() if any(is_named(one.name, "page numbers") for one in form.controls) else ():
            values = [(choice.value,) for choice in field.choices]
            if is_named(field.name, "page numbers") and field.default in values[:-1]:
                return _submitted(form, {field.name: values[values.index(field.default) + 1]})
    return None


def _by_address(page: WebPage, place: Place) -> Turn | None:
    """Whatever it says, a link to this same list with the next page's number, or with the next row's offset."""
    here, own = _numbers_in(page.url), _list_of(page.url)
    links = [
        (page.resolve(attribute(one, "href")), one)
        for one in page.tree.css("a[href]")
        if _DIGITS.search(attribute(one, "href"))
    ]
    alike = [
        (url, one)
        for url, one in links
        if url and _numbers_in(url) and page.is_on_site(url) and _list_of(url) == own and not _is_off(one)
    ]
    wanted = [(_PAGE, here.get(_PAGE, 1) + 1), *((_OFFSET, place.rows + step) for step in (0, 1) if place.rows > 1)]
    if not here and any(_is_second(url, node) for url, node in alike):
        wanted.insert(0, (_PAGE, 1))
    onward = (
        url for pair in wanted for url, _ in alike if pair in _numbers_in(url).items() and pair not in here.items()
    )
    return next((_to(page, url) for url in onward), None) or _by_cursor(page)


def _by_cursor(page: WebPage) -> Turn | None:
    """The one link to this same list that only says where to go on."""
    path, own = _list_of(page.url)
    urls = set()
    for node in page.tree.css("a[href*='=']"):
        url = page.resolve(attribute(node, "href"))
        if url and page.is_on_site(url) and not (_is_off(node) or has(plain(_caption(node)), "previous")):
            other, pairs = _list_of(url)
            if other == path and pairs - own and all(is_named(name, "cursors") for name, _ in pairs ^ own):
                urls.add(url)
    return _to(page, urls.pop()) if len(urls) == 1 else None


def _by_scrolling(page: WebPage, place: Place) -> Turn | None:
    """An element that loads more rows when it comes into view."""
    for node in page.tree.css("[class*=scroll i],[id*=scroll i],[hx-trigger*=revealed],[hx-trigger*=intersect]"):
        is_named_so, turn = has(names_of(node), "names of endless lists"), _turn(page, [], node)
        if (is_named_so or "hx-trigger" in node.attributes) and turn and _weight_of_address(page, turn):
            return turn
        if is_named_so and place.pages == 1:
            return Turn(obstacle="the list grows by scrolling, which needs JavaScript")
    return None


def _by_data(page: WebPage) -> Turn | None:
    """JSON names its next page beside the records, or in an object about them."""
    if page.markup or not page.reply.body.lstrip().startswith(b"{"):
        return None
    try:
        data = json.loads(page.reply.body)
    except (ValueError, RecursionError):
        return None
    parts = [data, *(one for one in data.values() if isinstance(one, dict))]
    onward = [value for part in parts for name, value in part.items() if value and is_named(name, "keys of more")]
    for value in onward:
        written = value.get("href") if isinstance(value, dict) else value
        if isinstance(written, str) and written.startswith(("http", "/", "?")) and (url := page.resolve(written)):
            return _to(page, url)
    return Turn(obstacle="the data says that there is more, and gives no address for it") if onward else None


def _is_second(url: str, node: LexborNode) -> bool:
    """Whether a link to page 1 leads onward, on a site that counts its pages from 0."""
    caption = plain(_caption(node))
    is_first = not caption or _number(caption) == 1 or has(caption, "previous")
    return _numbers_in(url).get(_PAGE) == 1 and not is_first


def _numbers_in(url: str) -> dict[str, int]:
    """The page number and the offset that an address states."""
    pairs = [*parameters(url), *_PAGE_IN_PATH.findall(urlsplit(url).path)]
    counts = [(name, int(value)) for name, value in pairs if value.isdecimal() and len(value) < 9]
    return {kind: number for name, number in counts for kind in (_PAGE, _OFFSET) if is_named(name, kind)}


def _list_of(url: str) -> tuple[str, set[tuple[str, str]]]:
    path = _PAGE_IN_PATH.sub(lambda match: "" if is_named(match[1], _PAGE) else match[0], urlsplit(lasting(url)).path)
    pairs = parameters(lasting(url))
    return path.rstrip("/"), {pair for pair in pairs if pair[1] and not is_named(pair[0], _PAGE, _OFFSET, "page size")}
