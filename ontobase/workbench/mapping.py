"""Map: the matches between a data file and a target, and the records that they give."""

from itertools import islice

from flask import Blueprint, abort

import ontobase
from ontobase.api.mappings import mapping_targets
from ontobase.matching.mapping_file import mapping_data, mapping_text
from ontobase.output.cells import cell_text
from ontobase.output.grid import grid_of
from ontobase.workbench.desk import desk
from ontobase.workbench.messages import Body, Json, Saving, mistake_json

routes = Blueprint("mapping", __name__, url_prefix="/api/mapping")

_PREVIEWED = 20
_SAMPLES = 3
_MOST_WARNINGS = 2
_BOOKKEEPING = ("_id", "_source", "_confidence")


class Pair(Body):
    """A source, and as its target either a sample or the text of an ontology."""

    source: str
    table: str | None = None
    ontology: str = ""

    def target(self) -> ontobase.Ontology:
        return desk().shelf[self.table].sample.as_ontology() if self.table else desk().parse(self.ontology)


class Correction(Pair):
    text: str
    data: Json | None = None
    """The content of a mapping's file. If it is given, it takes the place of all in `text` but the comments."""


@routes.get("")
def opened() -> Json:
    file = desk().mapping_file
    text, version = file.read() if file else ("", "")
    return {"text": text, "version": version, "file": file and file.path.name}


@routes.put("")
def save() -> Json:
    saving, file = Saving.sent(), desk().mapping_file
    if file is None:
        abort(403, "the workbench was started with no mapping file to write")
    return {"version": file.write(saving.text, saving.version)}


@routes.post("/propose")
def propose() -> Json:
    pair = Pair.sent()
    document, target = desk().shelf[pair.source], pair.target()
    if not (sheets := document.sample.columns):
        raise ontobase.UsageError(f"{document.name} is no table or data file, so it has no columns to match")
    mapping = ontobase.learn(target, document.source)
    unmatched = [{"sheet": name, "unmatched": list(columns)} for name, columns in sheets.items()]
    return {
        "data": {"version": 1, "tables": unmatched} | mapping_data(mapping),
        "reasons": [_reason_json(match) for table in mapping.tables for match in table.matches],
        "targets": mapping_targets(target),
        "sheets": [{"name": name, "columns": _columns_json(columns)} for name, columns in sheets.items()],
    }


def _columns_json(columns: dict[str, list[str]]) -> list[Json]:
    return [{"header": header, "samples": values[:_SAMPLES]} for header, values in columns.items()]


def _reason_json(match: ontobase.Match) -> Json:
    return {"source": match.source, "target": match.target, "shares": dict(match.shares), "doubt": match.doubt}


@routes.post("/preview")
def preview() -> Json:
    correction = Correction.sent()
    text, target = (
        mapping_text(correction.data, correction.text) if correction.data else correction.text,
        correction.target(),
    )
    try:
        mapping = ontobase.parse_mapping(text, target)
    except ontobase.OntologyError as error:
        return {"text": text, "data": correction.data, "mistakes": [mistake_json(one, True) for one in error.mistakes]}
    shown = _records_json(target, desk().shelf[correction.source].source, mapping)
    return {"text": text, "data": mapping_data(mapping), "mistakes": [], **shown}


def _records_json(target: ontobase.Ontology, source: str | ontobase.Content, mapping: ontobase.Mapping) -> Json:
    stream = ontobase.stream_records(target, source, mapping=mapping, jobs=0)
    try:
        records = list(islice(stream, _PREVIEWED))
    except ontobase.SourceError as error:
        return {"failure": str(error)}
    header, cells = grid_of(records, target, target.record_class(), evidence=False)
    rows = [list(map(cell_text, row)) for row in cells]
    hidden = (*_BOOKKEEPING, *["_type"] * (len({one.type for one in records}) < 2))
    kept = [at for at, name in enumerate(header) if name not in hidden and any(row[at] for row in rows)]
    columns, rows = [header[at] for at in kept], [[row[at] for at in kept] for row in rows]
    in_rows = [one.cause for record in records for one in record.warnings] if "_warnings" in columns else []
    warnings = [line for line in stream.report.warnings if not any(cause in line for cause in in_rows)]
    return {"columns": columns, "rows": rows, "warnings": warnings[:_MOST_WARNINGS]}
