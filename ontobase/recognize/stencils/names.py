"""The people in a field that is known to name some, without their ranks and affiliations."""

import re
from collections.abc import Iterator
from itertools import pairwise

import regex

from ontobase.recognize.front.people import looks
from ontobase.recognize.stencils.filling import Passage, Span
from ontobase.values.bylines import as_given_name, is_common, names_in
from ontobase.values.people import INITIAL
from ontobase.values.words import words

_SURNAME = r"(?:\p{Ll}{2,3} ){0,2}\p{Lu}[\pL'’-]+"
_INITIALS = r"\p{Lu}\.(?:[ -]?\p{Lu}\.)*"
_GIVEN = rf"(?P<given>\p{{Lu}}[\pL-]+)(?: {_INITIALS}| \p{{Lu}}\b| \p{{Lu}}\p{{Ll}}+(?=;|$))?"
_INVERTED = regex.compile(
    rf"\s*(?:(?:and|&) )?(?P<name>{_SURNAME}, (?:{_INITIALS}|{_GIVEN})(?:,? (?:Jr\.|Sr\.|II+))?)"
    r"(?: ?\([^()]*\))?(?:[;,]|$|(?= and | & ))",
    regex.MULTILINE,
)
_NEXT_ENTRY = re.compile(r"[;\n]|$")
_LEAD = re.compile(r"(?:\w+ ){0,3}by ", re.IGNORECASE)
_COUNTRIES = ("U.S. ", "U. S. ", "U.K. ")
"""These look like initials."""
_JOINT = re.compile(r"[,;&] |\band ")
_ONLY_A_SURNAME = regex.compile(rf"(?:{_INITIALS} )?{_SURNAME}(?:$|[,;]| and | & | \()")


def people_in(text: str, rows: list[Span]) -> Iterator[list[Span]]:
    """Each name by its spans: two, where it runs over the end of a row."""
    lines = [text[start:end] for start, end in rows]
    passage = Passage(text, rows, [" " if _is_cut(line, following) else "\n" for line, following in pairwise(lines)])
    return (passage.spans(*span) for span in list(_inverted(passage.text)) or _direct(passage.text))


def _is_cut(line: str, following: str) -> bool:
    """Whether a row ends in the middle of a name."""
    entry = line.rpartition(";")[2]
    if _INVERTED.fullmatch(entry):
        return False
    if line.endswith(","):
        return bool(_INVERTED.match(f"{entry} {following}"))
    *before, tail = _JOINT.split(line)
    is_given = " " not in tail and as_given_name(tail.lower()) > 0.5
    is_open = (bool(before) and " " not in tail) or bool(INITIAL.fullmatch(tail.rpartition(" ")[2]))
    return is_given or (is_open and bool(_ONLY_A_SURNAME.match(following)))


def _inverted(text: str) -> Iterator[Span]:
    """A field that opens with a surname and a comma has all its names so, or only the first."""
    at = 0
    while at < len(text):
        if (found := _INVERTED.match(text, at)) and not _is_other(found["given"]):
            yield found.span("name")
            at = found.end()
        elif at and (rest := _NEXT_ENTRY.search(text, at)):
            yield from ((at + start, at + end) for start, end in _direct(text[at : rest.start()], only_sure=True))
            at = rest.end()
        else:
            return


def _is_other(given: str | None) -> bool:
    """As in `Battelle, Inc.`, `Columbus, OH` or `Major, USAF`."""
    if given is None or as_given_name(given.lower()):
        return False
    return is_common(given.lower()) or given.lower() in words("issuers") or len(given) < 4 + given.isupper()


def _direct(text: str, only_sure: bool = False) -> Iterator[Span]:
    offset = 0
    for line in text.split("\n"):
        lead = _LEAD.match(line)
        for name in names_in(line, lead.end() if lead else 0):
            signs = looks(name)
            is_sure = signs["a given name"] > 0.5 or signs["an initial"] or signs["a rank or degree"]
            is_other = signs["a word that no name has"] or signs["an acronym"] == 1 or signs["ordinary words"] > 0.6
            if name.text.startswith(_COUNTRIES) and is_common(name.parts[0]):
                continue
            if (is_sure and not signs["a word that no name has"]) or not (is_other or only_sure):
                yield offset + name.start, offset + name.end
        offset += len(line) + 1
