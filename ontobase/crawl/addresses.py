"""What stays the same in an address from one visit to the next."""

import re
from urllib.parse import parse_qsl, unquote_plus, urlsplit

from ontobase.crawl.wording import is_named

_IN_PATH = re.compile(r";(\w+)=([^/;]*)")
_LEAST_SESSION = 6


def is_passing(name: str, value: str) -> bool:
    """Whether a parameter is a session's id or token. A `sid` that is a small number is some record's own."""
    is_id = len(value) >= _LEAST_SESSION and not (value.isdecimal() and len(value) < 10)
    return is_named(name, "tokens") or (is_named(name, "sessions") and (is_id or len(name) > 4))


def lasting(url: str) -> str:
    """Without its session id, tokens and fragment."""
    parts = urlsplit(url)
    path = _IN_PATH.sub(lambda match: "" if is_passing(match[1], match[2]) else match[0], parts.path)
    pairs = [pair for pair in parts.query.split("&") if not is_passing(*map(unquote_plus, pair.partition("=")[::2]))]
    return parts._replace(path=path, query="&".join(pairs), fragment="").geturl()


def parameters(url: str) -> list[tuple[str, str]]:
    return parse_qsl(urlsplit(url).query, keep_blank_values=True, errors="backslashreplace")


def path_of(url: str) -> str:
    return urlsplit(lasting(url)).path
