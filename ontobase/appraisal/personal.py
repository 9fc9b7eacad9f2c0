"""Likely personal data: counted in a file's text, and struck out of what the report shows."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cache
from itertools import pairwise

from ontobase import bundled
from ontobase.document.runs import Run
from ontobase.ontology.load import load
from ontobase.recognize.finder import Finder, Search
from ontobase.recognize.patterns import Scanner
from ontobase.recognize.targets import lay_out
from ontobase.similarity import words
from ontobase.values.checksums import Checksum

_STRUCK = "███"
_NAME_GAPS = str.maketrans("_/!", "   ")
_FIRST_GROUP, _LAST_GROUP = re.compile(r"[\dA-Z]{0,5}\d\b|[\dA-Z]{4}\b"), re.compile(r"\b[\dA-Z]{4,6}-?$")
_RUN_ON = re.compile(r"[^\W\d](?=\+?\d[\d -]{9})|(?<![\w.%+-])[.%+-]+")
"""What hides the start of a value from the frames, as in `card4111…` or `...jo@example.org`."""


@cache
def _finder() -> Finder:
    ontology = load(bundled.FRAMES / "appraisal" / "personal-data.yaml", {})
    return Finder(lay_out(ontology, ontology.record_class(None)))


def kinds() -> list[str]:
    """The gravest first."""
    return [target.name for target in _finder().targets]


@cache
def _checked_kinds() -> set[str]:
    tests = ((one, test) for one in _finder().targets for own in one.frame.phrases for _, test in own.exceptions)
    return {target.name for target, test in tests if isinstance(test, Checksum)}


def _found(searches: Iterable[tuple[str, Iterable[Search]]], size: int) -> Iterator[tuple[str, str, int, int]]:
    """Each match's kind, line, start and end."""
    scanner = Scanner(size)
    for line, own in searches:
        for search in own:
            yield from ((search.target.name, line, one.start, one.end) for one in scanner.find(search.pattern, line))


def _in_lines(lines: Iterable[str]) -> Iterator[tuple[str, str, int, int]]:
    distinct = dict.fromkeys(lines)
    return _found(((line, _finder().searches_in(line)) for line in distinct), sum(map(len, distinct)))


def _unwrapped(lines: Iterable[str]) -> Iterator[str]:
    for line, following in pairwise(filter(None, lines)):
        if _FIRST_GROUP.match(following) and _LAST_GROUP.search(line[-8:]):
            yield line + " " * (line[-1] != "-") + following


class Tally:
    """The distinct values of each kind in one file."""

    def __init__(self) -> None:
        self._values = defaultdict[str, set[str]](set)

    def add(self, lines: Iterable[str]) -> None:
        self._take(_in_lines(lines))

    def add_wrapped(self, lines: Iterable[str]) -> None:
        """A line may end between two groups of a number. Only check digits tell that from two numbers."""
        self._take(found for found in _in_lines(_unwrapped(lines)) if found[0] in _checked_kinds())

    def add_columns(self, run: Run) -> None:
        """Bare digits under a header such as Mobile."""
        for index, column in enumerate(run.sheet.columns):
            header = set(words(column.header))
            named = (own for target, own in _finder().searches.items() if header.intersection(target.frame.hints))
            if weak := [search for own in named for search in own if search.needs_support]:
                cells = (cell for row in run.rows for cell in row.cells[index : index + 1])
                self._take(_found(((cell, weak) for cell in cells), len(run.text)))

    def _take(self, found: Iterable[tuple[str, str, int, int]]) -> None:
        for kind, line, start, end in found:
            self._values[kind].add("".join(filter(str.isalnum, line[start:end])).lower())

    def counts(self) -> dict[str, int]:
        return {kind: len(self._values[kind]) for kind in kinds() if self._values[kind]}


def struck_out(text: str) -> str:
    """A title, an author or a file's name can be an address or a number too."""
    plain = text.replace("%40", "at@")  # As in a URL. Every reading keeps the length.
    if "@" not in plain and sum(map(str.isdigit, text)) < 7:
        return text
    # In a file's name, `_` stands for a space. In an address it does not, so both readings are searched.
    readings = (text, text.translate(_NAME_GAPS), _RUN_ON.sub(lambda found: " " * len(found[0]), plain))
    spans = sorted((start, end) for _, _, start, end in _in_lines(readings))
    pieces, at = [], 0
    for start, end in spans:
        pieces += [text[at:start], _STRUCK] if start >= at else []
        at = max(at, end)
    return "".join(pieces) + text[at:]
