"""E-mail messages and news posts."""

from collections.abc import Iterator
from dataclasses import replace
from email import message_from_bytes, policy
from email.errors import MessageError
from email.message import EmailMessage

from w3lib.encoding import html_to_unicode

from ontobase.document.builder import BLANK_LINE, Builder
from ontobase.document.model import Document, Kind, Trait
from ontobase.errors import Cause, SourceError
from ontobase.readers.html import add_html, link_target
from ontobase.readers.html_paths import ElementPaths
from ontobase.readers.typescript import add_typescript
from ontobase.sources.archives import first_parts
from ontobase.sources.archives.resaved import as_sent

_SHOWN_HEADERS = ("From", "To", "Cc", "Date")


def read_mail(content: bytes) -> Iterator[Document]:
    """The subject as a heading, the headers that a mail program shows, and the body. Attachments are not read."""
    builder = Builder()
    try:
        message = message_from_bytes(first_parts(as_sent(content)), policy=policy.default)
        subject = _header(message, "Subject")
        builder.leaf(Kind.HEADING, "h1", subject, handle="Subject")
        for name in filter(message.__contains__, _SHOWN_HEADERS):
            builder.leaf(Kind.PARAGRAPH, "header", f"{name}: {_header(message, name)}", Trait.SIGNATURE, name)
        # HTML keeps the tables that the plain alternative loses.
        body = message.get_body(("html", "plain"))
    except (MessageError, RecursionError, IndexError, ValueError) as error:
        raise SourceError(Cause.DAMAGED, f"not a readable message ({type(error).__name__})") from error
    builder.owe(BLANK_LINE)
    payload = body.get_payload(decode=True) if body else None
    if body and isinstance(payload, bytes):
        text = html_to_unicode(body.get("Content-Type"), payload)[1]
        if body.get_content_subtype() == "html":
            add_html(builder, text)
        else:
            builder.open(Kind.GROUP, "body", handle="Body")
            add_typescript(builder, text)
            builder.close()
    yield replace(builder.finish(ElementPaths(), subject), link_target=link_target)


def _header(message: EmailMessage, name: str) -> str:
    """A header's text, read as free text: the parsers for addresses and dates rewrite what they do not like."""
    raw = next((value for key, value in message.raw_items() if key.lower() == name.lower()), "")
    text = html_to_unicode(None, raw.encode("ascii", "surrogateescape"))[1]
    return str(policy.default.header_fetch_parse("Comments", text))
