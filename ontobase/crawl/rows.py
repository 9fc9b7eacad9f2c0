"""A page of results through the pipeline: its rows, and what it says around them."""

from dataclasses import dataclass, replace

from ontobase.crawl.furniture import mute_furniture
from ontobase.crawl.notices import needs_script, read_notices
from ontobase.crawl.page import WebPage
from ontobase.crawl.regions import Region, lines_outside, missed, regions_of, shape_in
from ontobase.crawl.results import FULL, Results, Row, is_list, values_of
from ontobase.crawl.shapes import Shape, Span, padding_in
from ontobase.crawl.wording import members, plain
from ontobase.document.model import Document
from ontobase.matching.mapping import Mapping
from ontobase.matching.templates import Page
from ontobase.output.columns import parts
from ontobase.pipeline.batch import Extraction
from ontobase.pipeline.extractor import Extractor, Outcome, Stages
from ontobase.records.model import Record
from ontobase.sources import Source, from_content

_LONG_PAGE = 60


@dataclass
class _Reading:
    outcome: Outcome
    document: Document
    regions: list[Region]
    padding: Span | None = None


class RowReader:
    """It learns what the site's lists look like as it goes."""

    def __init__(self, extractor: Extractor) -> None:
        self._extractor = extractor
        self.mapping = extractor.options.mapping or Mapping()
        self._shapes: list[Shape] = []
        self._row_lines = 0
        self._form_page: Results | None = None
        stems = {name.removesuffix("y") for name in plain(extractor.cls.name).split() if len(name) > 2}
        self.things = tuple(stem + ending for stem in sorted(stems) for ending in ("", *members("endings")))
        """What the site may call its records."""

    @property
    def lessons(self) -> int:
        """When this rises, pages with few rows are worth reading again."""
        return len(self._shapes) + bool(self._row_lines)

    @property
    def _usual(self) -> list[str]:
        return self._form_page.lines if self._form_page else []

    def disregard(self, form_page: Results) -> None:
        """What the page of the empty form says, the site says whatever is asked."""
        lines = list(lines_outside(next(self._extractor.extent.parts(form_page.source)), []))
        self._form_page = replace(form_page, lines=lines)

    def read(self, results: Results, page: WebPage) -> None:
        source = results.source
        if not results.reply.body.strip():
            return
        if not page.markup or self._extractor.data_format(source):
            self._read_data(results, source)
            return
        reading = self._extract(source)
        shape = shape_in(reading.regions)
        self._learn(reading, shape)
        results.outcome, results.missed = reading.outcome, missed(reading.regions, shape)
        if len(reading.regions) < FULL:
            reading = self._padded(reading, source, page) or reading
        if any(self._fits(one) and one.record.completeness() == 1 for one in reading.regions):
            strays = list(filter(self._is_stray, reading.regions))
            reading.regions = (
                [one for one in reading.regions if one not in strays] if len(strays) < 3 else reading.regions
            )
        results.lines = list(lines_outside(reading.document, [reading.padding, *(one.span for one in reading.regions)]))
        usual = set(self._usual)
        results.notices = read_notices((line for line in results.lines if line not in usual), self.things)
        results.rows = [one.row(reading.document, page) for one in reading.regions if one.record.found]
        if not results.is_list and not any(
            self._fits(one) and one.record.completeness() == 1 for one in reading.regions
        ):
            self._doubt_rows(results, page, reading)
        if self.lessons:  # The site has settled what a page by itself leaves open.
            results.outcome.warnings = [one for one in results.outcome.warnings if not one.startswith("read as a list")]

    def _read_data(self, results: Results, source: Source) -> None:
        *earlier, last = Extraction(self._extractor, self.mapping)(source)
        last.records = [record for one in (*earlier, last) for record in one.records]
        last.warnings[:0] = [warning for one in earlier for warning in one.warnings]
        results.outcome, results.rows = last, [Row(one, repr(values_of(one)), []) for one in last.records]

    def _extract(self, source: Source) -> _Reading:
        document, stages = next(self._extractor.extent.parts(source)), list[Stages]()
        mute_furniture(document, self.things, self._usual)
        outcome = self._extractor.extract(source, stages.append, [self._extractor.survey(Page(document))], self.mapping)
        return _Reading(outcome, document, regions_of(stages[0], 0 if self._shapes else self._row_lines))

    def _learn(self, reading: _Reading, shape: Shape | None) -> None:
        if len(reading.regions) < FULL * bool(self.lessons) or not is_list([one.record for one in reading.regions]):
            return
        if shape and not any(known.steps == shape.steps and known.parts <= shape.parts for known in self._shapes):
            self._shapes.append(shape)
        line_at = reading.document.line_at
        sizes = sorted(line_at(one.span[1]) - line_at(one.span[0]) + 1 for one in reading.regions if one.span)
        self._row_lines = sizes[len(sizes) // 2]

    def _fits(self, region: Region) -> bool:
        return any(shape.fits(node) for node in region.elements[-1:] for shape in self._shapes)

    def _is_stray(self, region: Region) -> bool:
        """Whether it stands beside the list, lacks a required value and leads nowhere, as a footer's date does."""
        is_linked = any(node.css_first("a[href]") for node in region.nodes)
        is_placed = len(region.nodes) > 1 or any(
            shape.is_in_place(node) for node in region.nodes for shape in self._shapes
        )
        return region.record.completeness() < 1 and not (is_linked or is_placed)

    def _padded(self, own: _Reading, source: Source, page: WebPage) -> _Reading | None:
        """The page's rows as they are read among others."""
        markup = next(filter(None, (shape.padded(page.markup) for shape in reversed(self._shapes))), None)
        if markup is None or self._extractor.mode == "one":
            return None
        padded = self._extract(from_content(markup, source.name, "html"))
        if not (padding := padding_in(padded.document)) or len(padded.regions) < 2:
            return None
        kept = [one for one in padded.regions if one.span and (one.span[1] <= padding[0] or one.span[0] >= padding[1])]
        if sum(map(self._fits, kept)) < sum(self._fits(one) and _is_full(one.record) for one in own.regions):
            return None
        for one in kept:
            _move_back(one.record, padding[0], len(padded.document.text) - len(own.document.text), own.outcome.text)
        own.outcome.warnings = padded.outcome.warnings
        return _Reading(own.outcome, padded.document, kept, padding)

    def _doubt_rows(self, results: Results, page: WebPage, reading: _Reading) -> None:
        """A page that has no results is still about something."""
        if not any(row.record.completeness() == 1 for row in results.rows):
            lines = lines_outside(reading.document, [reading.padding])
            results.notices = read_notices((line for line in lines if line not in self._usual), self.things)
        best = max(results.rows, key=lambda row: row.record.completeness(), default=None)
        said, values = results.notices, best.values if best else {}
        is_full = best is not None and _is_full(best.record)
        is_scripted = len(values) < 2 and needs_script(page)
        # A record's own long page says "no reviews" and "required" too.
        is_empty = said.is_empty and not (is_full and len(results.lines) > _LONG_PAGE)
        is_refusal = bool(said.is_capped or said.complaint or said.breakdown)
        is_bare = best is not None and best.is_whole_page and bool(self.lessons)
        is_usual = self._form_page and (len(values) < 2 or values in (row.values for row in self._form_page.rows))
        if (
            not values
            or is_scripted
            or is_empty
            or is_usual
            or (not is_full and said.total != 1 and (is_refusal or is_bare))
        ):
            results.rows, results.outcome.warnings = [], []
            results.needs_script = is_scripted and not (said.is_empty or said.complaint)


def _is_full(record: Record) -> bool:
    """Whether it has its required values, and too many to be chance matches."""
    return record.completeness() == 1 and len(record.found) >= min(4, len(record.cls.properties) // 2 + 1)


def _move_back(record: Record, start: int, length: int, text: str) -> None:
    """Its evidence must count in the page as it came."""
    record.source_text = text
    for _, part in parts(record):
        for entries in part.evidence.values():
            entries[:] = [
                replace(one, start=one.start - length, end=one.end - length) if one.start >= start else one
                for one in entries
            ]
