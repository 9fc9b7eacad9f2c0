"""The registers of a page through the pipeline: each is matched and converted as a data file's sheet is."""

from collections.abc import Callable, Sequence

from ontobase.document.model import Document
from ontobase.document.register import Register
from ontobase.matching.model import Match
from ontobase.matching.table_mapping import TableMapping, tables_for
from ontobase.pipeline.extractor import Extractor, Outcome
from ontobase.pipeline.planning import Planner
from ontobase.pipeline.tables import Converted, by_property, converter_for, table_applicability
from ontobase.records.assemble import Origin
from ontobase.records.entries import as_matched, registers_of, with_first_row_as_header

_FEWEST_MATCHES = 2
_MOST_SHOWN = 3


def convert_registers(
    extractor: Extractor, document: Document, origin: Origin, outcome: Outcome, watch: Callable[[Converted], None]
) -> bool:
    """Add their records to the outcome. False where none fits the ontology, so that the page is read as any other."""
    planned = [_planned(extractor, register, outcome) for register in registers_of(document)]
    enough = min(_FEWEST_MATCHES, len(list(extractor.shape.targets())))
    fitting = [(register, table) for register, table in planned if len(table.matches) >= enough]
    for register, table in fitting:
        watch(_converted(extractor, register, table, origin, outcome))
    outcome.warnings += document.warnings if fitting else []
    return bool(fitting)


def _planned(extractor: Extractor, register: Register, outcome: Outcome) -> tuple[Register, TableMapping]:
    if extractor.options.mapping and extractor.options.mapping.tables:
        tables, warnings = tables_for([register.sheet], extractor.options.mapping.tables)
        outcome.warnings += warnings
        return register, by_property(tables[register.sheet], extractor.ontology)
    register, table = matched(Planner(extractor), register)
    return register, by_property(table, extractor.ontology)


def matched(planner: Planner, register: Register) -> tuple[Register, TableMapping]:
    table = planner.register_table(register.sheet)
    if not register.header and len(register.body) > 1:
        # Headings with figures in them, or with no gap under them, look like a row until their words are known.
        headed = with_first_row_as_header(register)
        other = planner.register_table(headed.sheet)
        if sum(match.shares.get("names", 0) > 0.4 for match in other.decided) >= _FEWEST_MATCHES:
            return headed, other
    return register, table


def _converted(
    extractor: Extractor, register: Register, table: TableMapping, origin: Origin, outcome: Outcome
) -> Converted:
    columns = {column.header: at for at, column in enumerate(register.sheet.columns)}
    matches = sorted(table.matches, key=lambda match: columns[match.source[0]])
    is_needed = any(one.required and one.name in matches[0].target for one in extractor.shape.targets())
    leading = columns[matches[0].source[0]] if is_needed else None
    register, notes = as_matched(register, [columns[header] for header in table.needed], leading)
    drafts = list(converter_for(extractor, register.sheet, matches).placed(register, origin))
    outcome.add([record for _, record in drafts], without_empty=extractor.options.min_confidence > 0)
    outcome.applicability = max(outcome.applicability, table_applicability(extractor.shape, register.sheet, matches))
    outcome.warnings += _doubts(register, matches, notes)
    if drafts and not any(record.found for _, record in drafts):
        outcome.warnings.append(f"{len(drafts)} rows are not transcribed; their records have only `_cells`")
    return Converted(origin.offset, register, table, drafts)


def _doubts(register: Register, matches: Sequence[Match], notes: Sequence[str]) -> list[str]:
    placed = [match for match in matches if register.header and match.shares.keys() == {"structure"}]
    doubts = [f"the column {one.source[0]!r} was taken for {one.target[0]} by its place alone" for one in placed]
    shown = ", ".join(repr(note[:40]) for note in notes[:_MOST_SHOWN])
    return doubts + [f"rows with a single value were taken for notes ({len(notes)}): {shown}"] * bool(notes)
