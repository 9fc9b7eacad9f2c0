"""An address that is typed line under line, in a word processor. On a printed page, `letterhead` finds such blocks."""

import re

from ontobase.document.model import Document
from ontobase.recognize.candidate import Candidate
from ontobase.recognize.targets import Target
from ontobase.values.addresses import POSTAL_CODE, has_postal_code

_MOST_LINES = 4
_PART = re.compile(r"(?:(?:[^\W_a-zß-ÿ][\w.'’/-]{0,24}|#\w+|[a-z]{2,4}(?= [A-Z]))(?:,? |,?$)){1,6}")
"""A few names and numbers, and nothing that a sentence or a label has."""


def with_whole_addresses(document: Document, targets: list[Target], candidates: list[Candidate]) -> list[Candidate]:
    """An address that ends its line goes on to its postal code, unless another property has a value there."""
    addresses = [one for one in candidates if one.target in targets]
    taken = {one.line for one in candidates if one.target not in targets and one.score > 0} if addresses else set()
    inner: set[int] = set()
    for one in addresses:
        is_open = isinstance(one.value, str) and not has_postal_code(one.value) and one.line not in inner
        if is_open and taken.isdisjoint(rest := _further_lines(document, one)) and rest:
            one.end = one.reach = document.starts[rest[-1]] + len(document.lines[rest[-1]].rstrip(","))
            one.value = document.text[one.start : one.end].replace("\n", " ")
            inner.update(rest)
    return [one for one in candidates if one.line not in inner or one.target not in targets]


def _further_lines(document: Document, address: Candidate) -> range:
    first = address.line + 1
    if document.text[address.end : document.line_span(address.line)[1]] in ("", ","):
        for line in range(first, min(first + _MOST_LINES, len(document.lines))):
            text = document.lines[line]
            is_next = document.text[document.starts[line] - 1] == "\n" and document.cell(line) is document.cell(
                line - 1
            )
            if not (is_next and _PART.fullmatch(text)):
                break
            if (code := POSTAL_CODE.search(text)) and not re.search(r"\d", text.replace(code[0], "")):
                return range(first, line + 1)
    return range(0)
