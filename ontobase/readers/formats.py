"""The formats that can be read, and which of them a source is in."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from importlib import import_module
from pathlib import PurePath
from typing import Any

from w3lib.encoding import html_to_unicode

from ontobase.document.model import Document
from ontobase.errors import Cause, SourceError
from ontobase.readers import data, office
from ontobase.readers.data import Dialect
from ontobase.sources import MAX_BYTES, Source, settled, suffix_of


@dataclass(frozen=True)
class Format:
    """A format is read by the function `read_NAME` of the module of its name, which yields a source's parts."""

    name: str
    suffixes: tuple[str, ...]
    takes_bytes: bool = False

    @property
    def read(self) -> Callable[[Any], Iterator[Document]]:
        reader: Callable[[Any], Iterator[Document]] = getattr(
            import_module(f"{__package__}.{self.name}"), f"read_{self.name}"
        )
        return reader


@dataclass(frozen=True)
class PageFormat:
    """A format of words with boxes. `read_NAME(source)` of the module of its name yields a `Geometry` for each page.

    It takes its options from `source.reading`. Pages that are not chosen there are dropped, if it does not skip them.
    """

    name: str
    suffixes: tuple[str, ...]
    signature: bytes
    """A pattern that matches from the start of such a file, within 4 kB. It counts for more than the file's name."""

    def function(self, verb: str) -> Any:
        return getattr(import_module(f"{__package__}.{self.name}"), f"{verb}_{self.name}", None)


_XML_ROOT = rb"(?:\xef\xbb\xbf)*(?:\s|<\?.*?\?>|<!--.*?-->|<!DOCTYPE[^>\[]*(?:\[.*?\]\s*)?>)*+<(?:[\w.-]+:)?"
PAGE_FORMATS = {
    known.name: known
    for known in [
        PageFormat("pdf", (".pdf",), rb"\s*(?:\xef\xbb\xbf)?%PDF-"),
        PageFormat("image", (".png", ".jpg", ".jpeg", ".tif", ".tiff"), rb"\x89PNG|\xff\xd8\xff|II[*+]\0|MM\0[*+]"),
        PageFormat("alto", (".alto",), _XML_ROOT + rb"alto[\s>]"),
        PageFormat("page_xml", (), _XML_ROOT + rb"PcGts[\s>]"),
        PageFormat("hocr", (".hocr",), rb"(?=.*ocr_page)" + _XML_ROOT + rb"\w.*?<\w+ [^<>]*?class=['\"]?ocr_page\b"),
    ]
}
_PAGED_BY_SUFFIX = {suffix: known for known in PAGE_FORMATS.values() for suffix in known.suffixes}

HTML = Format("html", (".html", ".htm", ".xhtml", ".shtml", ".php", ".asp", ".aspx", ".jsp", ".cfm"))
TEXT = Format("text", (".txt", ".text"))
MAIL = Format("mail", (".eml", ".mht", ".mhtml"), takes_bytes=True)
FORMATS = {known.name: known for known in (HTML, TEXT, Format("markdown", (".md", ".markdown")), MAIL)}
_BY_SUFFIX = {suffix: known for known in FORMATS.values() for suffix in known.suffixes}

_HEAD = 1024
_SUFFIX = re.compile(r"\.(?=\d*[a-z])[a-z\d]{1,8}")
_PAGE_START = re.compile(r"\s*(?:<\?xml[^>]*>\s*)?(?:<!--.*?-->\s*)*+<(?:!doctype html|html|head|body)\b", re.I | re.S)
_MARKUP = re.compile(r"\A\s*<[a-z][a-z\d]*[\s>]|</[a-z][a-z\d]*>|<br ?/?>", re.IGNORECASE)
_MAIL_HEADERS = re.compile(r"(?:From .*\n)?(?:[\w-]+:.*\n(?:[ \t].*\S.*\n)*+)++\r?\n")
_TRANSPORT_HEADER = re.compile(r"^(?:Received|Message-ID|MIME-Version|Newsgroups|Lines|Return-Path):", re.I | re.M)
_UNMARKED_UTF_16 = re.compile(r"\0{0,3}(?:[ -~\t\r\n]\0{1,3}){12}")
_BINARY = re.compile(r"[\x00-\x08\x0e-\x19](?:[^\x00-\x08\x0e-\x19]{0,200}+[\x00-\x08\x0e-\x19]){3}")


def is_supported(name: str) -> bool:
    """Whether a file's name shows a format that can be read, or shows none."""
    suffix = suffix_of(name)
    tables = (_BY_SUFFIX, _PAGED_BY_SUFFIX, office.BY_SUFFIX, data.BY_SUFFIX)
    return any(suffix in own for own in tables) or not _SUFFIX.fullmatch(suffix)


def refuse_unsupported(name: str) -> None:
    if not is_supported(name):
        suffixes = [known.suffixes for table in (FORMATS, PAGE_FORMATS) for known in table.values()]
        supported = ", ".join(own[0] for own in (*suffixes, *office.SUFFIXES.values(), *data.SUFFIXES.values()) if own)
        raise SourceError(Cause.UNSUPPORTED, f"{PurePath(name).suffix} files are not supported (only {supported})")


@settled
def page_format(source: Source) -> PageFormat | None:
    """Which format of pages a source is in, if any."""
    if source.format:
        return PAGE_FORMATS.get(source.format)
    with source.open() as file:
        head = file.read(4 * _HEAD)
    if head.startswith((b"\xff\xfe", b"\xfe\xff")):
        head = head.decode("utf-16", "replace").encode()
    signed = next((known for known in PAGE_FORMATS.values() if re.match(known.signature, head, re.DOTALL)), None)
    return signed or _PAGED_BY_SUFFIX.get(suffix_of(source.typed_name))


def may_be_page(name: str, format: str | None) -> bool:
    """Whether a source may be a web page, going by its name."""
    suffix = suffix_of(name)
    return format == HTML.name if format else suffix in HTML.suffixes or not _SUFFIX.fullmatch(suffix)


@settled
def data_format(source: Source, dialect: Dialect) -> str | None:
    """Which data format a source is in, if any. Names mislead: many an `.xls` is a web page, or delimited text."""
    if page_format(source) or office.office_format(source):
        return None
    suffix, named = suffix_of(source.typed_name), data.named_format(source)
    if suffix in office.BY_SUFFIX and not source.format:
        return data.signed_format(source)
    if source.format in FORMATS or not (named or is_supported(source.typed_name)):
        return "csv" if dialect.delimiter and suffix in TEXT.suffixes else None
    if signed := data.signed_format(source):
        return signed
    if not named and suffix in _BY_SUFFIX and not (dialect.delimiter and suffix in TEXT.suffixes):
        is_text = suffix in TEXT.suffixes and (source.size or 0) <= MAX_BYTES
        return data.parsed_format(_head(source)) if is_text else None
    head = _head(source)
    if named == "csv" and not (source.format or dialect.delimiter) and (parsed := data.parsed_format(head)):
        return parsed
    if _PAGE_START.match(head) or (named == "workbook" and head.lstrip()[:6].lower() == "<table"):
        return None
    if named in ("workbook", "sqlite", None):
        shown = data.shown_format(head)
        if named == "sqlite" or (named and suffix != ".xls" and not shown):
            raise SourceError(
                Cause.DAMAGED, f"it is damaged, or no {'SQLite database' if named == 'sqlite' else named}"
            )
        return shown or ("csv" if named or dialect.delimiter else None)
    return named


def is_web_page(source: Source) -> bool:
    return bool(_PAGE_START.match(_head(source))) or suffix_of(source.typed_name) in HTML.suffixes


def _head(source: Source) -> str:
    with source.open() as file:
        head = html_to_unicode(None, file.read(64 * _HEAD))[1]
    if len(head) < _HEAD or not head.isspace():
        check_text(head)
    return head


def check_text(text: str) -> None:
    if not text or text.isspace():
        raise SourceError(Cause.EMPTY, "it is empty")
    if _UNMARKED_UTF_16.match(text):
        raise SourceError(Cause.UNSUPPORTED, "it is UTF-16 without a byte order mark, or UTF-32; save it as UTF-8")
    # Some programs fill a file's last block with zeros.
    if text.startswith(("%PDF-", "{\\rtf")) or _BINARY.search(text[:_HEAD].rstrip("\0") or text[:_HEAD]):
        raise SourceError(Cause.UNSUPPORTED, "it holds binary data or another format, not text")


def text_format(name: str, text: str) -> Format:
    """By its name, and then by its content."""
    named, head = _BY_SUFFIX.get(suffix_of(name)), text[: 64 * _HEAD]
    if named is HTML and not re.search(r"<[a-z!/]|&#?\w+;", head, re.IGNORECASE) and len(head) < 64 * _HEAD:
        return TEXT  # Read as a page, its lines would run together.
    if named not in (None, TEXT):
        return named or TEXT
    headers = _MAIL_HEADERS.match(head)
    if headers and _TRANSPORT_HEADER.search(headers[0]) and re.search(r"^From:", headers[0], re.I | re.M):
        return MAIL
    return HTML if (_PAGE_START.match(head) if named else _MARKUP.search(head)) else TEXT
