"""Data files, read as sheets. Each format's module has a function `read_NAME`, and is imported when it is first met."""

import io
import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from importlib import import_module
from typing import TextIO

from w3lib.encoding import html_encoding

from ontobase.document.sheet import Sheet
from ontobase.errors import Cause, SourceError, UsageError
from ontobase.sources import Source, settled, suffix_of

SUFFIXES = {
    "csv": (".csv", ".tsv", ".tab", ".psv"),
    "workbook": (".xlsx", ".xlsm", ".xlsb", ".xls", ".ods"),
    "json": (".json", ".jsonl", ".ndjson", ".geojson"),
    "xml": (".xml", ".rss", ".atom"),
    "sqlite": (".sqlite", ".sqlite3", ".db"),
}
BY_SUFFIX = {suffix: name for name, suffixes in SUFFIXES.items() for suffix in suffixes}
MAX_COLUMNS = 16_384  # as in Excel
MAX_SHEETS = 1000

_SIGNATURES = {b"PK\3\4": "workbook", b"\xd0\xcf\x11\xe0": "workbook", b"SQLite format 3\0": "sqlite"}
_CHUNK = 1 << 20


@dataclass(frozen=True)
class Dialect:
    """What the caller says of a table, in place of what the file shows."""

    delimiter: str | None = None
    header: int | None = None
    """The number of the header's row, or 0 for none."""

    def __post_init__(self) -> None:
        if self.delimiter is not None and (len(self.delimiter) != 1 or self.delimiter in '"\r\n'):
            raise UsageError(f"a delimiter is one character, and no quote or line break; not {self.delimiter!r}")
        if self.header is not None and not 0 <= self.header <= 1000:
            raise UsageError(f"the header is a row's number up to 1000, or 0 for none; not {self.header}")


def named_format(source: Source) -> str | None:
    return source.format if source.format else BY_SUFFIX.get(suffix_of(source.typed_name))


def signed_format(source: Source) -> str | None:
    """The binary format that a source's first bytes show."""
    with source.open() as file:
        start = file.read(16)
    return next((name for signature, name in _SIGNATURES.items() if start.startswith(signature)), None)


_JSON_START = re.compile(r'\s*(?:\[\s*)*\{\s*"|\s*\[\s*\[')
_JSON_TOKENS = re.compile(r'(?:[\s\[\]{}:,\d.eE+-]|"(?:[^"\\]|\\.)*+"|true|false|null|NaN)*+(?:"[^\n]*|\w{0,4})')
_XML_START = re.compile(r"\s*(?:<\?xml[^>]*>\s*)?<[A-Za-z_]")
_HTML_TAG = re.compile(r"<(?:html|head|body|div|p|span|t[dh]|li|d[dt]|a|br|h[1-6]|[bi]|em|pre|font|img)[\s/>]", re.I)
_PLAIN_HEADER = re.compile(r'("?)[^\W\d][\w ()./#%-]{0,60}\1(?:([,;])("?)[^\W\d][\w ()./#%-]{0,60}\3)+\r?\n(?=.*\2)')


def shown_format(head: str) -> str | None:
    """The text format that the start of a nameless source leaves no doubt about."""
    if _JSON_START.match(head):
        return "json"
    if head.lstrip().startswith("<?xml"):
        return "xml"
    return "csv" if _PLAIN_HEADER.match(head) else parsed_format(head)


def parsed_format(head: str) -> str | None:
    """JSON or XML, if the start of a source parses as that. It then counts for more than a name such as `.txt`."""
    if _JSON_START.match(head) and _JSON_TOKENS.fullmatch(head):
        return "json"
    if _XML_START.match(head) and not _HTML_TAG.search(head) and head.count("</") + head.count("/>") > 2:
        from xml.parsers import expat

        with suppress(expat.ExpatError):
            expat.ParserCreate().Parse(head.lstrip().rpartition("<")[0], False)
            return "xml"
    return None


def read_as(format: str, source: Source, dialect: Dialect) -> list[Sheet]:
    sheets: list[Sheet] = []
    for sheet in getattr(import_module(f"{__name__}.{format}"), f"read_{format}")(source, dialect):
        sheets.append(sheet)
        if len(sheets) > MAX_SHEETS:
            raise SourceError(Cause.TOO_LARGE, f"it holds more than {MAX_SHEETS:,} tables")
    if not sheets:
        raise SourceError(Cause.EMPTY, "it holds no data")
    return sheets


def check_width(columns: int) -> None:
    if columns > MAX_COLUMNS:
        raise SourceError(Cause.TOO_LARGE, f"it has more than {MAX_COLUMNS:,} columns")


@contextmanager
def open_text(source: Source) -> Iterator[TextIO]:
    """A source of any size as text, with its line ends as they are."""
    with source.open() as file, io.TextIOWrapper(file, _encoding(source), "replace", newline="") as text:
        marks = re.match("\ufeff*", text.read(4))  # A program may add one to a file that has one.
        text.seek(0)
        text.read(marks.end() if marks else 0)
        yield text


@settled
def _encoding(source: Source) -> str:
    """ASCII says nothing of it, and may go on for most of a table."""
    with source.open() as file:
        chunks = iter(lambda: file.read(_CHUNK) + file.readline(_CHUNK), b"")
        telling = next((chunk for chunk in chunks if not chunk.isascii()), b"")
    return html_encoding(None, telling)
