"""The learning step: from a bounded sample of the sources to a mapping of their sites' templates."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field, replace
from hashlib import blake2b
from heapq import nsmallest
from itertools import chain, islice
from os import fsencode

from ontobase import readers
from ontobase.errors import SourceError
from ontobase.matching.consensus import Ballot, voted
from ontobase.matching.mapping import Mapping
from ontobase.matching.templates import LEAST_MARKS, Page, Template, common_marks, common_site, group_pages
from ontobase.pipeline.extractor import Extractor
from ontobase.pipeline.processes.clock import restart_clock
from ontobase.records.builder import RecordBuilder
from ontobase.records.survey import Survey
from ontobase.sources import STANDARD_INPUT, Source
from ontobase.sources.walk import MAX_LOOKAHEAD, Sources, hold
from ontobase.values.conventions import shown_day_orders

MAX_PAGES = 120
MAX_BYTES = 10_000_000
_MOST_VOTERS = 12
_LARGEST_PAGE = 4_000_000


@dataclass
class Lesson:
    mapping: Mapping
    surveys: dict[Source, Survey] = field(default_factory=dict)
    """The work that was done on the sample, so that extraction need not do it again."""


def look_ahead(sources: Iterable[Source]) -> tuple[list[Source], Iterable[Source]]:
    """The sample, and all the sources again. Those that cannot be walked twice are held, within a bound."""
    if isinstance(sources, Sources):
        return sample_of(possible_pages(sources)), sources
    first = hold(rest := iter(sources))
    return sample_of(first), sources if isinstance(sources, list) else chain(first, rest)


def possible_pages(sources: Sources) -> Iterator[Source]:
    return islice(sources.preview(lambda name: readers.may_be_page(name, None)), MAX_LOOKAHEAD)


def sample_of(sources: Iterable[Source]) -> list[Source]:
    """In hash order, so that it is spread over the sites, and is the same however the sources were listed."""
    hopeful = (one for one in sources if one.name != STANDARD_INPUT and readers.may_be_page(one.typed_name, one.format))
    return list(dict.fromkeys(nsmallest(MAX_PAGES, hopeful, key=_rank)))


def learns(extractor: Extractor) -> bool:
    """A document's title is its own, wherever its site puts it."""
    return not (extractor.finder.has_roles or extractor.finder.reads_articles)


def learn(extractor: Extractor, sources: Iterable[Source], known: Mapping | None = None) -> Lesson:
    """In this process. `batch.learn_mapping` does it in a worker. Pages that fit `known` teach nothing."""
    if not learns(extractor):
        return Lesson(Mapping(extractor.ontology.name))
    hopeful = sample_of(sources)
    pages = dict(_sample(hopeful)) if len(hopeful) > 1 else {}
    pages = {source: page for source, page in pages.items() if not (known and known.template_of(page))}
    restart_clock()
    surveys = {page: extractor.survey(page) for page in pages.values()}
    distinct = list({page.document.text: page for page in pages.values()}.values())
    templates = [one for group in group_pages(distinct) if (one := _template(extractor, group, surveys))]
    mapping = Mapping(extractor.ontology.name, tuple(templates))
    return Lesson(mapping, {source: surveys[page] for source, page in pages.items()})


def _sample(sources: list[Source]) -> Iterator[tuple[Source, Page]]:
    size = 0
    for source in sources:
        restart_clock()
        with suppress(SourceError):  # It is reported when its turn comes to be extracted.
            if readers.page_format(source):
                continue
            content = source.load()
            size += min(len(content), _LARGEST_PAGE)
            if len(content) <= _LARGEST_PAGE and (
                document := readers.read_page(content, source.typed_name, source.format)
            ):
                yield source, Page(document)
        if size > MAX_BYTES:
            return


def _rank(source: Source) -> tuple[bytes, str]:
    """The end of a path does not change with the working folder."""
    return blake2b(fsencode("/".join(source.identity.split("/")[-2:])), digest_size=8).digest(), source.identity


def _template(extractor: Extractor, pages: list[Page], surveys: dict[Page, Survey]) -> Template | None:
    has_dates = any(target.frame.type == "date" for target in surveys[pages[0]].reader.finder.targets)
    orders = {order for page in pages if has_dates for order in shown_day_orders(page.document.text)}
    day_order = orders.pop() if len(orders) == 1 else None
    ballots: list[Ballot] = []
    site, pages = common_site(pages), pages[:_MOST_VOTERS]
    for page in pages:
        restart_clock()
        surveys[page] = extractor.survey(page, day_order)
        with suppress(SourceError):
            ballots += filter(None, [RecordBuilder(surveys[page], extractor.mode).ballot()])

    restart_clock()
    voters = [ballot.page for ballot in ballots] if len(ballots) > 1 else pages
    template = Template(common_marks(voters), site, len(voters), day_order=day_order)
    if len(ballots) > 1:
        template = voted(template, ballots)
        alike = [page for page in pages if template.has_slots_on(page)]
        template = replace(template, holds_one=sum(page in voters for page in alike) >= max(2, 0.7 * len(alike)))
    is_of_use = template.slots or template.constant or day_order
    return template if is_of_use and len(template.marks) >= LEAST_MARKS else None
