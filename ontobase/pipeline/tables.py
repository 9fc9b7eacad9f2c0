"""A data file through the pipeline, run by run. A matched sheet is converted; any other is read as a document is."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from math import sqrt

from ontobase import readers
from ontobase.document.runs import Run, runs_of
from ontobase.document.sheet import Aside, Sheet
from ontobase.matching.mapping import Mapping
from ontobase.matching.model import Match
from ontobase.matching.table_mapping import TableMapping, tables_for
from ontobase.matching.templates import Page
from ontobase.ontology.model import Ontology
from ontobase.ontology.tabular import TableOntology
from ontobase.pipeline.extractor import Extractor, Outcome, Stages
from ontobase.pipeline.planning import Planner
from ontobase.pipeline.reading import PART_SEPARATOR, naming
from ontobase.recognize.clues import confidence, score
from ontobase.recognize.targets import Shape
from ontobase.records.assemble import Origin
from ontobase.records.builder import Draft
from ontobase.records.converter import Converter
from ontobase.records.feeds import Context
from ontobase.records.model import Record
from ontobase.records.rows import row_name
from ontobase.sources import Source


@dataclass(frozen=True)
class Converted:
    """What became of one run of a sheet that is not read as a document."""

    offset: int
    run: Run
    table: TableMapping
    """Its targets are the names of properties."""
    records: list[tuple[Draft, Record]]


def data_outcomes(
    extractor: Extractor,
    source: Source,
    format: str,
    watch: Callable[[Stages], None],
    watch_rows: Callable[[Converted], None] | None = None,
    sheets: Sequence[Sheet] = (),
) -> Iterator[Outcome]:
    """One for each run, so that no more than a run's records are in memory, and a last one that has none.

    Given its `sheets`, the source is not read again.
    """
    with naming(source):
        sheets = sheets or readers.data.read_as(format, source, extractor.options.dialect)
        yield from _Conversion(extractor, source, watch, watch_rows).outcomes(sheets)


class _Conversion:
    def __init__(
        self,
        extractor: Extractor,
        source: Source,
        watch: Callable[[Stages], None],
        watch_rows: Callable[[Converted], None] | None,
    ) -> None:
        self._extractor, self._watch, self._watch_rows = extractor, watch, watch_rows
        self._origin = Origin(source.name, source.iri)

    def outcomes(self, sheets: Sequence[Sheet]) -> Iterator[Outcome]:
        options = self._extractor.options
        given = options.mapping.tables if options.mapping else ()
        tables, warnings = tables_for(sheets, given) if given else Planner(self._extractor).tables(sheets)
        text = PART_SEPARATOR.join(run.text for one in sheets for run in runs_of(one)) if options.evidence else ""
        last, has_records = Outcome(text=text), False
        for sheet in sheets:
            table = by_property(tables.get(sheet, TableMapping(read="no")), self._extractor.ontology)
            for outcome in self._of_sheet(sheet, table):
                for record in outcome.records if text else ():
                    record.source_text = text
                last.applicability = max(last.applicability, 1 if given else outcome.applicability)
                has_records |= bool(outcome.records)
                outcome.warnings, warnings, outcome.is_last = [*warnings, *outcome.warnings], [], False
                yield outcome
        last.warnings = warnings + self._extractor.doubts(last, has_records)
        yield last

    def _of_sheet(self, sheet: Sheet, table: TableMapping) -> Iterator[Outcome]:
        extractor, options, origin = self._extractor, self._extractor.options, self._origin
        if table.read == "no" and not options.evidence:
            return
        converter = converter_for(extractor, sheet, table.matches) if table.read == "rows" else None
        applicability = table_applicability(extractor.shape, sheet, table.matches) if converter else 0.0
        for run in runs_of(sheet):
            outcome = Outcome(applicability=applicability)
            if table.read == "text":
                self._watch(extractor.extract_part(extractor.survey(Page(run.document())), Mapping(), origin, outcome))
            else:
                outcome.add(self._converted(run, table, converter), without_empty=options.min_confidence > 0)
            if table.read != "no":
                outcome.warnings += _losses(run)
            origin.offset += len(run.text) + len(PART_SEPARATOR)
            yield outcome

    def _converted(self, run: Run, table: TableMapping, converter: Converter | None) -> Sequence[Record]:
        if not self._watch_rows:
            return converter.records(run, self._origin) if converter else []
        drafts = converter.drafts(run, self._origin) if converter else []
        self._watch_rows(Converted(self._origin.offset, run, table, drafts))
        return [record for _, record in drafts]


def converter_for(extractor: Extractor, sheet: Sheet, matches: Sequence[Match]) -> Converter:
    options, ontology = extractor.options, extractor.ontology
    context = Context(sheet, extractor.finder, (options.locale, ontology.locale), isinstance(ontology, TableOntology))
    return Converter(matches, extractor.shape, context, options.min_confidence, extractor.validator, options.evidence)


def by_property(table: TableMapping, ontology: Ontology) -> TableMapping:
    names = ontology.properties if isinstance(ontology, TableOntology) else {}
    renamed = (
        replace(
            match,
            target=tuple(names.get(one, one) for one in match.target),
            header_target=match.header_target and names.get(match.header_target, match.header_target),
            classes={text: names.get(one, one) for text, one in match.classes.items()},
        )
        for match in table.decided
    )
    return replace(table, matches=tuple(renamed))


def table_applicability(shape: Shape, sheet: Sheet, matches: Sequence[Match]) -> float:
    """By how much of the class, and how much of the table, the matches cover."""
    targets, filled = list(shape.targets()), {name: match.score for match in matches for name in match.target}
    required = [target.name for target in targets if target.required]
    matched = sum(filled.values())
    clues = [
        ("applies", 1.0),
        (
            "applies: columns are matched",
            min(1, max(matched / 4, matched / sqrt(len(targets) * len(sheet.columns)))),
        ),
        ("record: required values missing", sum(name not in filled for name in required) / max(1, len(required))),
    ]
    return confidence(score(clues, shape.weights))


def _losses(run: Run) -> list[str]:
    asides = ((index, run.rows[index]) for index in (*range(run.first), *run.indexes_of(Aside)))
    lost = ((index, row) for index, row in asides if isinstance(row, Aside) and row.problem)
    return [f"{row_name(run, index)} is left out: {row.problem} ({run.lines[index][:80]!r})" for index, row in lost]
