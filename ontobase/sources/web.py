"""Requests, replies and addresses. Nothing here touches the network."""

import math
import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from functools import lru_cache
from urllib.parse import SplitResult, urlsplit

from ontobase.errors import Cause, SourceError, UsageError
from ontobase.sources.secrets import hidden_in

_PORTS = {"http": 80, "https": 443}
_AUTHORITY = re.compile(r"[/?#]")


@dataclass(frozen=True)
class Request:
    """A GET or, with a body, a POST."""

    url: str
    body: bytes | None = None
    content_type: str = ""

    @property
    def text(self) -> str:
        """Its address, and after that its body."""
        return f"{self.url}&{(self.body or b'').decode('latin-1')}"


@dataclass(frozen=True)
class Reply:
    url: str
    """Where the redirects ended."""
    status: int
    headers: Mapping[str, str] = field(repr=False)
    """By their names in lower case."""
    body: bytes = field(repr=False)

    @property
    def content_type(self) -> str:
        return self.headers.get("content-type", "")

    def edited(self, edit: Callable[[str], str]) -> "Reply":
        """Its address, its headers and, unless that is binary, its body. Bytes that are no UTF-8 stay as they are."""
        body = self.body
        if b"\0" not in body[:1024] and not body.startswith(b"%PDF-"):
            body = edit(body.decode("utf-8", "surrogateescape")).encode("utf-8", "surrogateescape")
        return replace(self, url=edit(self.url), headers={k: edit(one) for k, one in self.headers.items()}, body=body)


@dataclass(frozen=True)
class Manners:
    """How gently a site is asked, and how much. Times are in seconds."""

    delay: float = 1.0
    timeout: float = 30.0
    """For a reply to begin, and between its pieces."""
    reply_bytes: int = 200_000_000
    max_requests: float = math.inf
    max_time: float = math.inf
    max_bytes: float = math.inf

    def __post_init__(self) -> None:
        if not 0 <= self.delay <= 86_400:
            raise UsageError(f"the delay must be from 0 to 86400 seconds, not {self.delay}")
        if not 0 < self.timeout <= 86_400:
            raise UsageError(f"the timeout must be above 0 and at most 86400 seconds, not {self.timeout}")
        if not (self.max_requests > 0 and self.max_time > 0):
            raise UsageError("the limits on requests and time must be above 0")


class Refusal(SourceError):
    """A reply with an error status."""

    def __init__(self, status: int, detail: str) -> None:
        causes = {401: Cause.LOCKED, 403: Cause.LOCKED, 404: Cause.MISSING, 410: Cause.MISSING}
        super().__init__(causes.get(status, Cause.UNREADABLE), detail)


class Halt(SourceError):
    """No more requests may be made: a limit is reached, or the site asks to be left alone."""


class LimitReached(Halt):
    def __init__(self, limit: str) -> None:
        super().__init__(Cause.TOO_LARGE, f"the limit of {limit} was reached")


def _escaped_parts(url: str) -> SplitResult:
    from w3lib.url import safe_url_string  # It loads all of `urllib.request`.

    return urlsplit(safe_url_string(url))


def checked_url(url: str) -> str:
    """As it is sent: escaped, and without its fragment."""
    try:
        parts = _escaped_parts(url)
        is_sound = parts.scheme in _PORTS and parts.hostname and parts.port != 0
    except ValueError:
        is_sound = False
    if not is_sound:
        raise SourceError(Cause.UNSUPPORTED, "this is no http or https address")
    if "@" in parts.netloc:
        raise SourceError(Cause.UNSUPPORTED, "an address with a user name or password is not fetched")
    return parts._replace(path=parts.path or "/", fragment="").geturl()


def shown_url(url: str) -> str:
    """Without any user name and password, and with the keys in its query hidden."""
    scheme, slashes, rest = url.partition("//")
    # A password with a slash in it looks like a port, and spoils the address.
    authority = _AUTHORITY.split(rest, 1)[0] if site_of(url) else rest
    return scheme + slashes + hidden_in(rest[authority.rfind("@") + 1 :])


@lru_cache(maxsize=4096)
def site_of(url: str) -> str:
    """The host and any unusual port, so that http and https, with or without `www.`, are one site."""
    try:
        parts = _escaped_parts(url)
        port = "" if parts.port in (None, _PORTS.get(parts.scheme)) else f":{parts.port}"
    except ValueError:
        return ""
    return (parts.hostname or "").removeprefix("www.") + port if parts.scheme in _PORTS else ""
