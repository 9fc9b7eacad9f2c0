"""The names of the output formats, and the file extensions that stand for them."""

from collections.abc import Collection, Mapping
from pathlib import Path

from ontobase.errors import UsageError

RDF_EXTENSIONS = {".ttl": "turtle", ".nt": "ntriples", ".nq": "nquads", ".trig": "trig", ".jsonld": "jsonld"}
HTML_EXTENSIONS = {".html": "html", ".htm": "html"}
RECORD_EXTENSIONS = {
    ".jsonl": "jsonl",
    ".ndjson": "jsonl",
    ".csv": "csv",
    ".xlsx": "xlsx",
    ".xml": "xml",
    ".sql": "sql",
    **HTML_EXTENSIONS,
    **RDF_EXTENSIONS,
}
QUALITY_EXTENSIONS = {".txt": "table", ".jsonl": "jsonl", ".ndjson": "jsonl", ".csv": "csv", ".xlsx": "xlsx"}
EXPLANATION_EXTENSIONS = {".txt": "text", ".jsonl": "jsonl", ".ndjson": "jsonl", **HTML_EXTENSIONS}
CLASSIFICATION_EXTENSIONS = {".jsonl": "jsonl", ".ndjson": "jsonl", ".csv": "csv"}
TABLE_EXTENSIONS = {**CLASSIFICATION_EXTENSIONS, ".xlsx": "xlsx"}
DIGEST_EXTENSIONS = {
    **HTML_EXTENSIONS,
    ".md": "markdown",
    ".markdown": "markdown",
    ".jsonl": "jsonl",
    ".ndjson": "jsonl",
}
ARTICLE_EXTENSIONS = {**CLASSIFICATION_EXTENSIONS, **HTML_EXTENSIONS}

RDF_FORMATS = tuple(RDF_EXTENSIONS.values())
RECORD_FORMATS = ("table", "jsonl", "csv", "xlsx", "sql", "html", *RDF_FORMATS)
EXPLANATION_FORMATS = ("text", "jsonl", "html")
CLASSIFICATION_FORMATS = ("table", "jsonl", "csv")
ARTICLE_FORMATS = ("table", "jsonl", "csv", "html")
TABLE_FORMATS = ("table", "jsonl", "csv", "xlsx")
DIGEST_FORMATS = ("html", "markdown", "jsonl")


def format_for(path: str | Path) -> str:
    """The format of records that a file's extension stands for."""
    return format_by_extension(path, RECORD_EXTENSIONS)


def format_by_extension(path: str | Path, extensions: Mapping[str, str]) -> str:
    extension = Path(path).suffix.lower()
    if extension not in extensions:
        raise UsageError(f"cannot tell a format from the name {path}; give --format, or use {', '.join(extensions)}")
    return extensions[extension]


def check_format(format: str, known: Collection[str]) -> None:
    if format not in known:
        raise UsageError(f"there is no format {format!r}; use one of {', '.join(known)}")
