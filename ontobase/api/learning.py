"""The mapping that some sources teach."""

from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path
from typing import Any, Unpack

from ontobase import readers
from ontobase.api.batches import Failures, reported
from ontobase.api.extractors import RecordOptions, extractor_options
from ontobase.api.ontologies import OntologyLike, load_ontology
from ontobase.api.options import check_options, require_sources
from ontobase.api.sources import SourceLike, SourceOptions, open_batch
from ontobase.matching.mapping import Mapping
from ontobase.matching.table_mapping import TableMapping
from ontobase.matching.wordnet import WordNet
from ontobase.pipeline.batch import learn_mapping
from ontobase.pipeline.extractor import Extractor
from ontobase.pipeline.learning import look_ahead
from ontobase.pipeline.planning import Planner
from ontobase.pipeline.reading import parts_of
from ontobase.pipeline.report import Report
from ontobase.records.entries import registers_of
from ontobase.sources import Source


class LearnOptions(SourceOptions, RecordOptions, total=False):
    wordnet: str | Path | None
    """The folder of a WordNet database, for matching headers."""
    report: Report | None
    """Gets the counts of the sources that were read, failed and were skipped."""


def learn(
    ontology: OntologyLike, *sources: SourceLike | Iterable[SourceLike], **options: Unpack[LearnOptions]
) -> Mapping:
    """The templates of some pages' sites and the matches of some data files, as `extract` would find them."""
    check_options(options, LearnOptions)
    require_sources(sources)
    extractor = Extractor(load_ontology(ontology), extractor_options(options))
    (found, running), report = open_batch(sources, options), options.get("report") or Report()
    mapping = learn_mapping(extractor, look_ahead(found)[0], running)
    job, failures = _TableLearning(extractor, options.get("wordnet")), Failures(options)
    tables = _distinct(reported(job, found, running, report, failures))
    report.records = report.without_records = 0  # It makes none.
    failures.conclude(report)
    return replace(mapping, tables=tables)


class _TableLearning:
    """The job of finding the mappings that `extract` would find for a data file."""

    def __init__(self, extractor: Extractor, wordnet: str | Path | None = None) -> None:
        self._extractor, self._wordnet = extractor, wordnet
        self._planner = Planner(extractor, WordNet(Path(wordnet)) if wordnet else None)

    def __reduce__(self) -> tuple[Any, ...]:
        return _TableLearning, (self._extractor, self._wordnet)

    def __call__(self, source: Source) -> list[TableMapping]:
        dialect, planner = self._extractor.options.dialect, self._planner
        format = readers.data_format(source, dialect)
        sheets = readers.data.read_as(format, source, dialect) if format else []
        # A PDF or a scan has no registers, and would take long to read.
        is_transcript = (paged := readers.page_format(source)) and paged.name in ("alto", "page_xml")
        parts = parts_of(source) if is_transcript else ()
        registers = [planner.register_table(one.sheet) for part in parts for one in registers_of(part)]
        return [*planner.tables(sheets)[0].values(), *(one for one in registers if one.matches)]


def _distinct(found: Iterable[TableMapping]) -> tuple[TableMapping, ...]:
    """Each kind of table once, or none if none holds records."""
    tables: dict[object, TableMapping] = {}
    for table in found:
        tables.setdefault((table.sheet, frozenset(table.known)), table)
    return tuple(tables.values()) if any(table.read != "no" for table in tables.values()) else ()
