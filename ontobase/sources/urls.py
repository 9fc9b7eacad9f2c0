"""Addresses and replies as sources. They are fetched where they are found, so that one process keeps all the waits."""

import posixpath
from dataclasses import replace
from functools import cache, cached_property
from typing import TYPE_CHECKING
from urllib.parse import unquote, urlsplit

from w3lib.encoding import html_to_unicode, http_content_type_encoding

from ontobase.errors import SourceError
from ontobase.sources import Source, failed, from_content
from ontobase.sources.secrets import Secrets
from ontobase.sources.web import Request, checked_url, shown_url

if TYPE_CHECKING:
    from mimetypes import MimeTypes

    from ontobase.sources.fetcher import Fetcher

_OFFICE, _OPEN = "application/vnd.openxmlformats-officedocument", "application/vnd.oasis.opendocument"
_SUFFIXES = {
    "application/xhtml+xml": ".html",
    "application/xml": ".xml",
    "application/csv": ".csv",
    "application/x-ndjson": ".jsonl",
    "application/jsonl": ".jsonl",
    "text/markdown": ".md",
    f"{_OFFICE}.wordprocessingml.document": ".docx",
    f"{_OFFICE}.presentationml.presentation": ".pptx",
    f"{_OFFICE}.spreadsheetml.sheet": ".xlsx",
    f"{_OPEN}.text": ".odt",
    f"{_OPEN}.presentation": ".odp",
    f"{_OPEN}.spreadsheet": ".ods",
}
_VAGUE = ("text/plain", "application/octet-stream")
"""Servers say this of whatever they do not know."""
_TEXTS = (".html", ".xml", ".csv", ".tsv", ".json", ".jsonl", ".md", ".txt")
_SCRIPTS = (".php", ".asp", ".aspx", ".ashx", ".jsp", ".cfm", ".cgi", ".do")


class Web:
    """The addresses of one run."""

    @cached_property
    def _fetcher(self) -> "Fetcher":
        from ontobase.sources.fetcher import Fetcher

        return Fetcher()

    def source(self, url: str) -> Source:
        """Its identity is the address that was given, wherever that redirects."""
        name, fetcher = shown_url(url), self._fetcher
        try:
            fetcher.secrets = Secrets(url)
            reply = fetcher.fetch(Request(checked_url(url)))
        except SourceError as error:
            return failed(name, name, error)
        return from_reply(name, reply.content_type, reply.body)


def from_reply(url: str, content_type: str, body: bytes) -> Source:
    """The declared media type and charset count for more than the address and the content."""
    suffix = reply_suffix(url, content_type)
    is_text = suffix in _TEXTS or content_type.lower().startswith("text/plain")
    is_decoded = is_text and http_content_type_encoding(content_type) and not body.startswith((b"%PDF-", b"PK\3\4"))
    source = from_content(html_to_unicode(content_type, body)[1] if is_decoded else body, url, None)
    return replace(source, served_as=f"reply{suffix}")


def reply_suffix(url: str, content_type: str) -> str:
    media_type = content_type.partition(";")[0].strip().lower()
    declared = _SUFFIXES.get(media_type) or _known_types().guess_extension(media_type) or ""
    if media_type.endswith(("+json", "+xml")) and not declared:
        declared = "." + media_type.rpartition("+")[2]
    if declared and media_type not in _VAGUE:
        return declared
    own = posixpath.splitext(unquote(urlsplit(url).path))[1].lower()
    return "" if own in _SCRIPTS else own


@cache
def _known_types() -> "MimeTypes":
    """Python's own table, without this machine's additions."""
    from mimetypes import MimeTypes

    return MimeTypes()
