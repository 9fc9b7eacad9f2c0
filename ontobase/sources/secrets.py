"""Keys and tokens in addresses. They are sent, and everything else gets a stand-in, such as `hidden-3fa2c81e`."""

import re
from collections.abc import Callable, Iterator
from hashlib import blake2b
from html import escape
from urllib.parse import quote, quote_plus, unquote, unquote_plus

from ontobase.values.words import words

_HIDDEN = "hidden"
_STAND_IN = re.compile(rf"{_HIDDEN}(?:-[0-9a-f]{{8}})?")
_LONG = 16
_LEAST_TOKEN = 8
_PARAMETER = re.compile(r"(?<=[?&#])([\w.%\[\]-]+)=([^&#]+)")
_IN_TEXT = re.compile(r"(?:(?<=[?&#;])|(?<=\\u0026))([\w.%\[\]-]{1,80})=((?:[\w%.~+/=:-]|\\/)+)", re.ASCII)
"""A parameter of an address that stands in markup, a script or JSON."""
_NEAR = 80
_WORD_START = r"(?:(?<![A-Za-z0-9])|(?<=%[0-9A-Fa-f]{2})|(?<=\\u00[0-9A-Fa-f]{2}))"


def hidden_in(url: str) -> str:
    return _PARAMETER.sub(lambda found: f"{found[1]}={stand_in(found[1], found[2]) or found[2]}", url)


def stand_in(name: str, value: str) -> str | None:
    """Where it may be all that tells two pages apart, a value leaves its digest. A short password could be guessed."""
    key, value = _key(name), unquote(value.replace("\\/", "/"))
    least = _LEAST_TOKEN if key in words("secret unless short") else _LONG if key in words("secret if long") else 0
    if not (len(value) >= least if least else _is_sure(name)) or _STAND_IN.fullmatch(value):
        return None
    digest = blake2b(value.encode(errors="replace"), digest_size=4).hexdigest()
    return f"{_HIDDEN}-{digest}" if least or len(value) >= _LONG else _HIDDEN


def without_digests(url: str) -> str:
    """The same whichever keys it had."""
    return with_parameters(url, lambda name, value: _HIDDEN if _STAND_IN.fullmatch(value) else value)


def with_parameters(text: str, edit: Callable[[str, str], str]) -> str:
    """`edit` gives a new value for the name and the value of each parameter in a text's addresses."""
    return _IN_TEXT.sub(lambda found: f"{found[1]}={edit(found[1], found[2])}", text)


def stand_ins(text: str) -> Iterator[tuple[str, str]]:
    """Those among the parameters in a text, each after its name."""
    found = _IN_TEXT.finditer(text) if f"={_HIDDEN}" in text else ()
    return ((one[1], one[2]) for one in found if _STAND_IN.fullmatch(one[2]) and stand_in(one[1], "x" * _LONG))


class Secrets:
    """Those that the caller gave, and those that the site has handed out since."""

    def __init__(self, url: str = "") -> None:
        self._given: list[tuple[str, str, str]] = []
        """The name, the value as an address has it, and the stand-in."""
        self._values: dict[tuple[str, str], str] = {}
        self._latest: dict[str, str] = {}
        for name, value in _PARAMETER.findall(url):
            if own := stand_in(name, value):
                self._given.append((name, value, own))
                self._values[name, own] = quote(value, safe="%+/=:@!$'()*,;")

    @property
    def are_given(self) -> bool:
        return bool(self._given)

    def concealed(self, text: str) -> str:
        """Without the given ones. A value that may as well be a word or a record's number goes only beside its name."""
        for name, value, own in self._given:
            is_unmistakable = _is_sure(name) and len(value) >= _LEAST_TOKEN and not value.isalpha()
            for spelling in (one for one in _spellings(value) if one in text):
                text = text.replace(spelling, own) if is_unmistakable else _beside(text, name, spelling, own)
        return text

    def scrubbed(self, text: str) -> str:
        """Without those that the site hands out in its links, which are remembered.

        A long `key` is more often a record's. It stays where any visitor would be shown it.
        """

        def hidden(name: str, value: str) -> str:
            if not (own := stand_in(name, value)):
                return value
            self._values[name, own] = self._latest[name] = value.replace("\\/", "/")
            return own if self._given or _key(name) not in words("secret if long") else value

        return with_parameters(text, hidden)

    def lacking(self, text: str) -> list[tuple[str, str]]:
        """The stand-ins in a request that are of an earlier run."""
        return [one for one in stand_ins(text) if one not in self._values and one[0] not in self._latest]

    def revealed(self, text: str, is_escaped: bool = True) -> str:
        """An address or a form's body, as it is sent. A token that has been replaced since goes as the new one."""
        if _HIDDEN not in text:
            return text
        for name, _, own in self._given:
            value = self._values[name, own] if is_escaped else unquote_plus(self._values[name, own])
            lead = rf'{_WORD_START}{re.escape(name)}(?:=|%3[Dd]|"\r\n\r\n)' if own == _HIDDEN else ""
            text = re.sub(rf"({lead}){own}(?![\w-])", r"\g<1>" + value.replace("\\", r"\\"), text)
        for name, own in set(stand_ins(text)):
            text = text.replace(f"{name}={own}", f"{name}={self._values.get((name, own), self._latest.get(name, own))}")
        return text


def _key(name: str) -> str:
    return re.sub(r"[\W_]", "", unquote(name).lower())


def _is_sure(name: str) -> bool:
    return _key(name).endswith(tuple(words("secret endings")))


def _spellings(value: str) -> list[str]:
    plain = {unquote(value), unquote_plus(value)}
    quoted = {value, *map(quote, plain), *map(quote_plus, plain)}
    written = {*plain, *quoted, *map(quote_plus, quoted), *map(escape, plain)}
    return sorted({*written, *(one.replace("/", "\\/") for one in plain)}, key=lambda one: (-len(one), one))


def _beside(text: str, name: str, value: str, own: str) -> str:
    """As a parameter or a key's value, or in a tag that has the name."""
    name, value = re.escape(name), re.escape(value)
    lead = rf"""{_WORD_START}{name}(?:=|%3[Dd]|["']?\s*:\s*["']|["']?[^<>]{{0,{_NEAR}}}?\svalue=["']?)"""
    text = re.sub(rf"({lead}){value}(?![A-Za-z0-9])", rf"\g<1>{own}", text)
    return re.sub(rf"""(value=["']?){value}(?=["' ][^<>]{{0,{_NEAR}}}name=["']?{name})""", rf"\g<1>{own}", text)
