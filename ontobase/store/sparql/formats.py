"""The formats that a query's results come in."""

from pathlib import Path

from ontobase.output.formats import RDF_FORMATS, RECORD_EXTENSIONS, format_by_extension

ROW_FORMATS = ("table", "jsonl", "csv", "xlsx")
SOLUTION_FORMATS = ("json", "xml", "tsv")
RESULT_FORMATS = (*ROW_FORMATS, *SOLUTION_FORMATS, *RDF_FORMATS)

_EXTENSIONS = RECORD_EXTENSIONS | {".json": "json", ".srj": "json", ".xml": "xml", ".srx": "xml", ".tsv": "tsv"}


def result_format_for(path: str | Path) -> str:
    """The format of results that a file's extension stands for."""
    return format_by_extension(path, _EXTENSIONS)
