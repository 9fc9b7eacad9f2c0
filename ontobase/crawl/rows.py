"""A page of results through the pipeline: its rows, and what it says around them."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import dataclass, field, replace

from selectolax.lexbor import LexborNode

from ontobase import readers
from ontobase.crawl.notices import Notices, is_notice, needs_script, read_notices
from ontobase.crawl.page import WebPage, attribute, lineage, text_in
from ontobase.crawl.shapes import Shape, blocks_of, shape_of
from ontobase.crawl.wording import plain
from ontobase.document.model import Block, Document, Trait
from ontobase.matching.mapping import Mapping
from ontobase.output.columns import parts
from ontobase.pipeline.batch import Extraction
from ontobase.pipeline.extractor import Extractor, Outcome, Stages
from ontobase.records.model import Record
from ontobase.sources import Source, from_content
from ontobase.sources.urls import from_reply
from ontobase.sources.web import Reply
from ontobase.values.model import spell

_FULL = 4
"""So many rows show a list by themselves."""
_UNSAID = Trait.HIDDEN | Trait.FOOTER | Trait.METADATA
_MOST_NOTICES = 3
_CHOICES = "input[type=radio],input[type=checkbox],select"


@dataclass(frozen=True)
class Link:
    url: str
    label: str


@dataclass(eq=False)
class Row:
    record: Record
    text: str
    links: list[Link]
    is_whole_page: bool = False

    @property
    def values(self) -> dict[str, tuple[str, ...]]:
        return {
            f"{path}{name}": tuple(spell(one) for one in values if not isinstance(one, Record))
            for path, part in parts(self.record)
            for name, values in part.found.items()
        }


@dataclass(eq=False)
class Results:
    """What one page gave."""

    name: str
    reply: Reply
    rows: list[Row] = field(default_factory=list)
    missed: int = 0
    """How many elements look like its rows, and gave no record."""
    notices: Notices = field(default_factory=Notices)
    lines: list[str] = field(default_factory=list)
    """What it says outside its rows."""
    outcome: Outcome = field(default_factory=Outcome)
    needs_script: bool = False
    is_kept: bool = False
    """Whether it came from the WARC file."""

    @property
    def source(self) -> Source:
        return from_reply(self.name, self.reply.content_type, self.reply.body)

    @property
    def is_list(self) -> bool:
        return len(self.rows) > 1

    def web_page(self) -> WebPage:
        return WebPage(self.reply, is_html(self.source))


def is_html(source: Source) -> bool:
    return readers.may_be_page(source.typed_name, None) and not readers.page_format(source)


@dataclass
class _Found:
    record: Record
    start: int
    end: int
    blocks: list[Block]

    @property
    def nodes(self) -> list[LexborNode]:
        return [block.handle for block in self.blocks if isinstance(block.handle, LexborNode)]


class RowReader:
    """It learns the shape of the site's lists as it goes."""

    def __init__(self, extractor: Extractor) -> None:
        self._extractor = extractor
        self.mapping = extractor.options.mapping or Mapping()
        self.shapes: list[Shape] = []
        self.boilerplate: frozenset[str] = frozenset()
        """What the site says whatever is asked."""
        names = plain(extractor.cls.name, *extractor.cls.keywords).split()
        self.things = tuple(sorted({name.removesuffix("y") for name in names if len(name) > 2}))

    def read(self, results: Results, page: WebPage) -> None:
        if not results.reply.body.strip():
            return
        outcome, stages = self._extract(results.source)
        results.outcome = outcome
        if len(stages) != 1 or not page.markup:
            results.rows = [Row(record, "", []) for record in outcome.records]
            for row in results.rows:
                row.text = repr(row.values)
            return
        document = stages[0].recognition.reader.document
        found = self._without_furniture(document, _found(stages[0]))
        if len(found) >= _FULL or not self.shapes:
            self._learn(found)
        if len(found) < _FULL and (padded := self._padded(results, page, document)) is not None:
            document, found, hidden = padded
            results.lines = list(_lines_outside(document, [*found, hidden]))
        else:
            results.lines = list(_lines_outside(document, found))
            results.missed = self._missed(found)
        results.notices = self._notices(results.lines)
        results.rows = [
            _row(one, document, page) for one in found if one.record.found or not self._extractor.options.min_confidence
        ]
        if len(found) < 2:
            self._doubt_lone_row(results, page, found)

    def _extract(self, source: Source) -> tuple[Outcome, list[Stages]]:
        stages: list[Stages] = []
        *earlier, last = Extraction(self._extractor, self.mapping, stages.append)(source)
        last.records[:0] = [record for one in earlier for record in one.records]
        last.warnings[:0] = [warning for one in earlier for warning in one.warnings]
        return last, [] if earlier else stages

    def _notices(self, lines: list[str]) -> Notices:
        return read_notices((line for line in lines if line not in self.boilerplate), self._names)

    @property
    def _names(self) -> tuple[str, ...]:
        return tuple(
            f"{thing}{ending}" for thing in self.things for ending in ("", "s", "es", "y", "ys", "ies", "e", "n", "en")
        )

    def _without_furniture(self, document: Document, found: list[_Found]) -> list[_Found]:
        """A form's choices and "12 results for Poetry" hold values too."""
        found = [one for one in found if not _is_of_a_form(one)]
        lone = [
            one
            for one in found
            if one.end - one.start < 200 and not any(node.css_first("a[href]") for node in one.nodes)
        ]
        notices = [one for one in lone if is_notice(document.text[one.start : one.end], self._names)]
        return found if len(notices) > _MOST_NOTICES else [one for one in found if one not in notices]

    def _learn(self, found: list[_Found]) -> None:
        shape = shape_of([one.nodes for one in found])
        if shape and not any(known.steps == shape.steps and known.parts <= shape.parts for known in self.shapes):
            self.shapes.append(shape)

    def _padded(self, results: Results, page: WebPage, own: Document) -> tuple[Document, list[_Found], _Found] | None:
        """The page's rows as they are read among others, and where those others stand."""
        markup = next(filter(None, (shape.padded(page.markup) for shape in reversed(self.shapes))), None)
        if markup is None or self._extractor.mode == "one":
            return None
        outcome, (stages, *_) = self._extract(from_content(markup, results.name, "html"))
        document, found = stages.recognition.reader.document, _found(stages)
        added = len(document.text) - len(own.text)
        start, end = len(own.text) - _alike(own.text[::-1], document.text[::-1]), _alike(own.text, document.text)
        # The padding may begin or end like the text beside it, and so stands somewhere from `start` to `end`.
        kept = [one for one in found if one.end <= end or one.start >= start + added + (end > start)]
        if len(found) < 2 or any(one.start < start and one.end > end + 1 for one in found):
            return None
        for one in kept:
            _move_back(one.record, end, added, results.outcome.text)
        results.outcome.warnings = outcome.warnings
        return document, self._without_furniture(document, kept), _Found(found[0].record, end, end + added, [])

    def _missed(self, found: list[_Found]) -> int:
        nodes = [node for one in found for node in one.nodes]
        shape = shape_of([one.nodes for one in found])
        # Bare paragraphs and divisions hold anything.
        if not shape or not (shape.steps[0][1] or shape.steps[0][0] in ("tr", "li", "article")):
            return 0
        taken = {up.mem_id for node in nodes for up in lineage(node)}
        holders = {node.parent.mem_id: node.parent for node in nodes if node.parent and shape.fits(node)}
        others = [
            one for holder in holders.values() for one in holder.iter() if one.mem_id not in taken and shape.fits(one)
        ]
        size = min(len(list(node.iter())) for node in nodes if shape.fits(node))
        return sum(
            bool(text_in(one)) and len(list(one.iter())) >= size and not _is_header(one, nodes[0]) for one in others
        )

    def _doubt_lone_row(self, results: Results, page: WebPage, found: list[_Found]) -> None:
        """A page that has no results is still about something."""
        if any(shape.fits(node) for one in found for node in one.nodes[-1:] for shape in self.shapes):
            return
        said = self._notices([*results.lines, *(row.text for row in results.rows if not row.is_whole_page)])
        is_scripted = needs_script(page) and not (found and len(found[0].record.found) > 1)
        is_bare = bool(found) and not _is_like_a_record(found[0].record, bool(self.shapes))
        if (
            said.is_empty
            or is_scripted
            or (is_bare and not said.total)
            or (
                said.total != 1
                and (said.is_capped or said.complaint or said.breakdown)
                and (self.shapes or page.tree.css_first("form"))
                and not _is_rich(found)
            )
        ):
            results.rows, results.notices = [], said
            results.outcome.warnings = []
            results.needs_script = is_scripted and not (said.is_empty or said.complaint)


def _alike(one: str, other: str) -> int:
    """How far two texts begin alike."""
    return bisect_right(range(len(one)), False, key=lambda index: not other.startswith(one[: index + 1]))


def _is_rich(found: list[_Found]) -> bool:
    return bool(found) and len(found[0].record.found) >= max(3, 0.8 * len(found[0].record.cls.properties))


def _is_like_a_record(record: Record, has_lists: bool) -> bool:
    return not has_lists or (record.completeness() == 1 and 2 * len(record.found) > len(record.cls.properties))


def _found(stages: Stages) -> list[_Found]:
    document = stages.recognition.reader.document
    # Earlier spans are cells that several rows share.
    spans = [max(draft.spans) if len(draft.spans) > 1 else draft.spans[0] for draft in stages.drafts]
    whole = (0, len(document.text))
    blocks = [[]] if spans == [whole] else blocks_of(document, spans)
    return [
        _Found(
            record,
            min([min(draft.spans)[0], *(one.start for one in own)]),
            max([span[1], *(one.end for one in own)]),
            own,
        )
        for record, draft, span, own in zip(stages.records, stages.drafts, spans, blocks, strict=True)
    ]


def _row(found: _Found, document: Document, page: WebPage) -> Row:
    if (found.start, found.end) == (0, len(document.text)):
        row = Row(found.record, "", [Link(page.url, "")], is_whole_page=True)
        row.text = repr(row.values)
        return row
    anchors = [one for node in found.nodes for one in node.css("a[href]")]
    anchors += [up for node in found.nodes[:1] for up in lineage(node.parent) if up.tag == "a"]
    written = ((attribute(one, "href").strip(), one) for one in anchors)
    links = [
        Link(url, text_in(one)) for href, one in written if href[:1] not in ("", "#") and (url := page.resolve(href))
    ]
    return Row(found.record, " ".join(document.text[found.start : found.end].split()), links)


def _is_of_a_form(found: _Found) -> bool:
    """Whether all its text is that of labels. A row that can be ticked has more to it."""
    nodes = found.nodes
    if not nodes or not any(up.tag == "form" for up in lineage(nodes[0])):
        return False
    if any(node.css_first("a[href]") for node in nodes):
        return False
    is_label = any(up.tag in ("label", "legend") for up in lineage(nodes[0]))
    has_choices = any(node.css_first(_CHOICES) for node in nodes)
    return (
        is_label
        or (has_choices and len(found.record.found) < 3)
        or any(
            node.css_first("form,[type=submit]") and node.css_first("select,label") and len(found.record.found) < 3
            for node in nodes
        )
    )


def _is_header(node: LexborNode, first_row: LexborNode) -> bool:
    following = node.next
    while following is not None and not following.is_element_node:
        following = following.next
    return following is not None and following.mem_id == first_row.mem_id and not re.search(r"\d", text_in(node))


def _lines_outside(document: Document, found: list[_Found]) -> Iterator[str]:
    spans = sorted((one.start, one.end) for one in found if (one.start, one.end) != (0, len(document.text)))
    starts = [start for start, _ in spans]
    for line, start, owner in zip(document.lines, document.starts, document.owners, strict=True):
        index = bisect_right(starts, start) - 1
        is_in_row = index >= 0 and start < spans[index][1]
        if line and not is_in_row and not owner.traits & _UNSAID and owner.tag != "select":
            yield line


def _move_back(record: Record, start: int, length: int, text: str) -> None:
    """Its evidence must count in the page as it came."""
    record.source_text = text
    for _, part in parts(record):
        for entries in part.evidence.values():
            entries[:] = [
                replace(one, start=one.start - length, end=one.end - length)
                if one.end > start and one.start >= length
                else one
                for one in entries
            ]
