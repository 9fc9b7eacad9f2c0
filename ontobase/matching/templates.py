"""Templates: what the pages of one site have in common, and where on them each property stands."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from itertools import islice
from typing import NamedTuple
from zlib import crc32

from ontobase.document.labels import title_parts
from ontobase.document.model import Block, Document, Kind, Trait
from ontobase.document.units import steady_names
from ontobase.values.reading import Convention

LEAST_MARKS = 6
_MOST_MARKS = 40
_LEAST_LIKENESS = 0.55
_LEAST_FIT = 0.8
_PATH_DEPTH = 4
_LONGEST_LEAD = 32


class PageSlot(NamedTuple):
    """A line of a page: the `nth` with that `path` or, given `after`, the first that follows that text."""

    path: str
    after: str = ""
    nth: int = 1


@dataclass(frozen=True)
class Template:
    marks: tuple[str, ...]
    """Names from the pages' code, by which another page is known to be one of them."""
    site: str = ""
    """Its host, or else the name that its pages' titles start or end with."""
    pages: int = 0
    """From how many it was learnt."""
    holds_one: bool = False
    """Whether a page with its slots is about one thing."""
    subject: PageSlot | None = None
    slots: Mapping[str, PageSlot] = field(default_factory=dict)
    """By property."""
    read_whole: frozenset[str] = frozenset()
    """The properties whose slot holds nothing else, so that it gives a value which no pattern knows."""
    constant: Mapping[str, frozenset[str]] = field(default_factory=dict)
    """By path, the lines that look like values and are the same on every page."""
    day_order: Convention | None = None

    def fit(self, page: "Page") -> float:
        """The share of its marks that a page has, or 0 if that is too few."""
        is_elsewhere = self.site and page.sites and self.site not in page.sites
        share = 0 if is_elsewhere or not self.marks else len(page.marks.intersection(self.marks)) / len(self.marks)
        return share if share >= _LEAST_FIT else 0

    def has_slots_on(self, page: "Page") -> bool:
        """A site's listings have its marks too, but not the places of a single thing's values."""
        slots = {*self.slots.values(), *filter(None, [self.subject])}
        if len(slots) < 2 or sum(page.line_in(slot) is not None for slot in slots) <= 0.7 * len(slots):
            return False
        # Its cards may even be built like a single thing. Then the places come again, and the title names no card.
        line = page.line_in(self.subject) if self.subject else None
        is_titled = line is not None and page.document.lines[line][:20].lower() in page.document.title.lower()
        return is_titled or not all(page.repeats(slot) for slot in ([self.subject] if self.subject else slots))

    def settles(self, page: "Page") -> bool:
        """Whether a page with its slots is surely one thing: a list would have most of them again and again."""
        own = [slot for slot in self.slots.values() if slot != self.subject]
        return self.holds_one and 2 * sum(not page.repeats(slot) for slot in own) > len(own)


class Page:
    """A document, seen as one of a site's pages."""

    def __init__(self, document: Document) -> None:
        self.document = document
        parts = title_parts(document.title)
        self.sites = {document.host} if document.host else {parts[0], parts[-1]} if len(parts) > 1 else set()
        """What its site may be called."""
        self._paths: dict[int, str] = {}
        self._lines: dict[PageSlot, int | None] = {}

    @cached_property
    def marks(self) -> frozenset[str]:
        """Its class names or, where it has next to none, the paths of its lines."""
        names = frozenset(name for names in self.document.names for name in steady_names(names))
        if len(names) >= 2 * LEAST_MARKS or not self.document.title:
            return names
        return names | {path for path in map(self.path, range(min(2000, len(self.document.lines)))) if "/" in path}

    def path(self, line: int) -> str:
        if line not in self._paths:
            blocks = (one for one in self.document.holder(line).lineage() if one.tag and one.kind is not Kind.INLINE)
            outer = [_step(block) for block in islice(blocks, 1, _PATH_DEPTH)]
            self._paths[line] = "/".join([*reversed(outer), self._last_step(line)])
        return self._paths[line]

    def _last_step(self, line: int) -> str:
        owner = self.document.owners[line]
        if owner.kind is not Kind.INLINE:
            return _step(owner)
        holder = _step(self.document.holder(line))
        return f"{holder}>{_step(owner)}" if owner.names and steady_names(owner.names) else holder

    @cached_property
    def _lines_by_step(self) -> dict[str, list[int]]:
        lines, document = dict[str, list[int]](), self.document
        for line, (text, owner) in enumerate(zip(document.lines, document.owners, strict=True)):
            if text and not owner.traits & Trait.NAVIGATION:
                lines.setdefault(self._last_step(line), []).append(line)
        return lines

    def _lines_at(self, path: str) -> Iterator[int]:
        return (line for line in self._lines_by_step.get(path.rpartition("/")[2], ()) if self.path(line) == path)

    def slots_at(self, line: int, start: int) -> list[PageSlot]:
        """The ways to say where an offset in a line is, the most telling first."""
        path, opening = self.path(line), self.document.lines[line][:start].strip()
        lead = opening or self._line_before(line)
        early = list(islice(self._lines_at(path), 12))
        is_telling = (
            (opening or len(early) > 1 or lead.endswith(":"))
            and 0 < len(lead) <= _LONGEST_LEAD
            and not any(map(str.isdigit, lead))
        )
        slots = [PageSlot(path, lead)] if is_telling and self.line_in(PageSlot(path, lead)) == line else []
        if not (slots and opening.endswith(":")):
            slots += [PageSlot(path, "", index) for index, one in enumerate(early, 1) if one == line]
        return slots

    def line_in(self, slot: PageSlot) -> int | None:
        if slot not in self._lines:
            self._lines[slot] = self._find(slot)
        return self._lines[slot]

    def _find(self, slot: PageSlot) -> int | None:
        if not slot.after:
            return next(islice(self._lines_at(slot.path), slot.nth - 1, None), None)
        texts, lines = self.document.lines, self._lines_by_step.get(slot.path.rpartition("/")[2], ())
        led = (one for one in lines if self._line_before(one) == slot.after or _opens(texts[one], slot.after))
        return next((line for line in led if self.path(line) == slot.path), None)

    def repeats(self, slot: PageSlot) -> bool:
        texts = self.document.lines
        lines = (
            one
            for one in self._lines_at(slot.path)
            if self._line_before(one) == slot.after or texts[one].startswith(slot.after)
        )
        return next(islice(lines, slot.nth + 1, None), None) is not None

    def start_in(self, slot: PageSlot, line: int) -> int:
        """Where in its line a slot's value starts."""
        return len(slot.after) if _opens(self.document.lines[line], slot.after) else 0

    def _line_before(self, line: int) -> str:
        return next(filter(None, reversed(self.document.lines[max(0, line - 2) : line])), "")


def _opens(text: str, lead: str) -> bool:
    return len(text) > len(lead) and text.startswith(lead)


def _step(block: Block) -> str:
    return _named_step(block.tag, block.names) if block.names else block.tag


@lru_cache(maxsize=8192)
def _named_step(tag: str, names: str) -> str:
    return ".".join((tag, *steady_names(names)[:1])).replace("/", "-")


def group_pages(pages: Sequence[Page]) -> list[list[Page]]:
    """The pages that share a template with another, in their groups."""
    groups: list[list[Page]] = []
    for page in (one for one in pages if len(one.marks) >= LEAST_MARKS):
        likeness = [_likeness(page, group[0]) for group in groups]
        if (best := max(likeness, default=0)) >= _LEAST_LIKENESS:
            groups[likeness.index(best)].append(page)
        else:
            groups.append([page])
    return [group for group in groups if len(group) > 1]


def _likeness(one: Page, other: Page) -> float:
    if one.sites and other.sites and one.sites.isdisjoint(other.sites):
        return 0
    shared = len(one.marks & other.marks)
    return shared / (len(one.marks) + len(other.marks) - shared)


def common_site(pages: Sequence[Page]) -> str:
    named = [page.sites for page in pages if page.sites]
    return min(set.intersection(*named), default="") if named else ""


def common_marks(pages: Sequence[Page]) -> tuple[str, ...]:
    """An even sample of the marks that nearly all of some pages have."""
    counts = Counter(mark for page in pages for mark in page.marks)
    common = [mark for mark, count in counts.items() if count > 0.85 * len(pages)]
    return tuple(sorted(sorted(common, key=lambda mark: (crc32(mark.encode()), mark))[:_MOST_MARKS]))
