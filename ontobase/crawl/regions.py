"""Where a page's records stand, and what stands between them."""

import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from selectolax.lexbor import LexborNode

from ontobase.crawl.furniture import UNSAID
from ontobase.crawl.page import WebPage, attribute, lineage, text_in
from ontobase.crawl.results import Link, Row, values_of
from ontobase.crawl.shapes import Shape, Span, blocks_of, shape_of
from ontobase.document.model import Block, Document, Kind, Trait
from ontobase.pipeline.extractor import Stages
from ontobase.records.builder import Draft
from ontobase.records.model import Record


@dataclass(eq=False)
class Region:
    record: Record
    span: Span | None
    """None where the record is the whole page's."""
    blocks: list[Block]

    @property
    def nodes(self) -> list[LexborNode]:
        return [block.handle for block in self.blocks if isinstance(block.handle, LexborNode)]

    @property
    def elements(self) -> list[LexborNode]:
        """Empty for a row of loose text, which has no shape."""
        ends_it = self.blocks and self.span and self.blocks[-1].end >= self.span[1]
        return self.nodes if ends_it and (len(self.blocks) == 1 or self.blocks[-1].kind is not Kind.INLINE) else []

    def row(self, document: Document, page: WebPage) -> Row:
        if self.span is None:
            return Row(self.record, repr(values_of(self.record)), [Link(page.url, "")], is_whole_page=True)
        anchors = [one for node in self.nodes for one in node.css("a[href]")]
        anchors += [up for node in self.nodes[:1] for up in lineage(node.parent) if up.tag == "a"]
        written = ((attribute(one, "href").strip(), text_in(one)) for one in anchors)
        links = [Link(url, text) for href, text in written if href[:1] not in ("", "#") and (url := page.resolve(href))]
        return Row(self.record, " ".join(document.text[slice(*self.span)].split()), links)


def regions_of(stages: Stages, row_lines: int) -> list[Region]:
    """`row_lines` is for a site whose rows are loose text: a lone record within so many lines is a row too."""
    document = stages.recognition.reader.document
    spans = [_span(document, draft, row_lines) for draft in stages.drafts]
    if spans == [(0, len(document.text))]:
        return [Region(stages.records[0], None, [])]
    regions = []
    for record, draft, span, own in zip(stages.records, stages.drafts, spans, blocks_of(document, spans), strict=True):
        # Further spans are cells that several rows share.
        starts = [span[0], *(one.start for one in own), *(start for start, _ in draft.spans if len(draft.spans) > 1)]
        regions.append(Region(record, (min(starts), max([span[1], *(one.end for one in own)])), own))
    return regions


def _span(document: Document, draft: Draft, row_lines: int) -> Span:
    """Without the notices that a region may begin or end with."""
    start, end = max(draft.spans)
    lines = range(document.line_at(start), document.line_at(max(start, end - 1)) + 1)
    if (start, end) == (0, len(document.text)):
        own = [one.line for chosen in draft.assignment.chosen.values() for one in chosen]
        if len(own) < 2 or max(own) - min(own) >= row_lines:
            return start, end
        lines = range(min(own), max(own) + 1)
    said = [line for line in lines if document.lines[line] and not document.owners[line].traits & Trait.NAVIGATION]
    return (max(start, document.starts[said[0]]), min(end, document.line_span(said[-1])[1])) if said else (start, end)


def shape_in(regions: Sequence[Region]) -> Shape | None:
    complete = [one for one in regions if one.record.completeness() == 1]
    return shape_of([one.elements for one in (complete if 2 * len(complete) > len(regions) else regions)])


def missed(regions: Sequence[Region], shape: Shape | None) -> int:
    """How many elements stand among the rows, look like them, and gave no record."""
    # Bare paragraphs and divisions hold anything.
    if not shape or not (shape.steps[0][1] or shape.steps[0][0] in ("tr", "li", "article")):
        return 0
    nodes = [node for one in regions for node in one.nodes]
    taken, rows = {up.mem_id for node in nodes for up in lineage(node)}, list(filter(shape.fits, nodes))
    holders = {node.parent.mem_id: node.parent for node in rows if node.parent}
    others = [one for holder in holders.values() for one in holder.iter() if one.mem_id not in taken]
    size = min(len(list(node.iter())) for node in rows)
    return sum(shape.fits(one) and len(list(one.iter())) >= size and not _is_header(one, nodes[0]) for one in others)


def _is_header(node: LexborNode, first_row: LexborNode) -> bool:
    following, text = node.next, text_in(node)
    while following is not None and not following.is_element_node:
        following = following.next
    return not text or (following is not None and following.mem_id == first_row.mem_id and not re.search(r"\d", text))


def lines_outside(document: Document, spans: Sequence[Span | None]) -> Iterator[str]:
    ordered = sorted(filter(None, spans))
    starts = [start for start, _ in ordered]
    for line, start, owner in zip(document.lines, document.starts, document.owners, strict=True):
        index = bisect_right(starts, start) - 1
        is_in_row = index >= 0 and start < ordered[index][1]
        if line and not is_in_row and not owner.traits & UNSAID and owner.tag != "select":
            yield line
