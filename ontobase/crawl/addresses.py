"""What stays the same in an address from one visit to the next."""

import re
from functools import lru_cache
from urllib.parse import parse_qsl, unquote_plus, urlsplit

from ontobase.crawl.wording import is_named
from ontobase.sources.secrets import with_parameters
from ontobase.sources.web import shown_url

_IN_PATH = re.compile(r";(\w+)=([^/;]*)")
_EXPIRED = "0" * 24
_LEAST_SESSION = 6
_LONGEST_CHOICE = 20
_CHOICE = re.compile(r"(?<!\d)(?:19|20)\d\d(?!\d)|^\d{1,9}$|[ -]|^[A-Za-z]+_?\d{1,4}$|^\d{1,3}[A-Za-z]+$")
"""Such as 2023RS, 118th or spring-term."""


def is_passing(name: str, value: str) -> bool:
    """Whether a parameter is a session's id or token. A `sid` may be a record's, and a `session` a parliament's."""
    return is_named(name, "tokens", "sessions") or (is_named(name, "sessions if random") and _is_random(value))


def _is_random(value: str) -> bool:
    is_chosen = len(value) < _LONGEST_CHOICE and (value.isalpha() or _CHOICE.search(value))
    return len(value) >= _LEAST_SESSION and not is_chosen


@lru_cache(maxsize=4096)
def lasting(url: str) -> str:
    """Without its session id, tokens, secrets and fragment."""
    parts = urlsplit(url)
    path = _IN_PATH.sub(lambda match: "" if is_passing(match[1], match[2]) else match[0], parts.path)
    pairs = [pair for pair in parts.query.split("&") if not is_passing(*map(unquote_plus, pair.partition("=")[::2]))]
    return shown_url(parts._replace(path=path, query="&".join(pairs), fragment="").geturl())


def without_sessions(text: str) -> str:
    """The session ids in a page's links are as good as its cookies. They become one that has expired."""
    return with_parameters(text, lambda name, value: _EXPIRED if is_passing(name, value) else value)


def parameters(url: str) -> list[tuple[str, str]]:
    return parse_qsl(urlsplit(url).query, keep_blank_values=True, errors="backslashreplace")


def path_of(url: str) -> str:
    return urlsplit(lasting(url)).path
