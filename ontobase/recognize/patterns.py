"""Run patterns over lines, within a time limit."""

import re
from collections import defaultdict
from collections.abc import Callable
from functools import cached_property
from time import perf_counter
from typing import NamedTuple, TypeVar

import regex

from ontobase.errors import Cause, Mistake, OntologyError, SourceError
from ontobase.ontology.model import Phrase
from ontobase.ontology.patterns import VALUE_GROUP
from ontobase.values.checksums import Checksum

SECONDS_PER_PATTERN = 2.0
SECONDS_PER_CHARACTER = 20e-6
"""A pattern may take this much of one document's time. A sound one needs under a hundredth of it."""
_MOST_REMEMBERED = 1000
"""How many texts of earlier documents a pattern may bring to the next."""

Result = TypeVar("Result")


class Match(NamedTuple):
    """Offsets in a line: of the value, and of the end of all that the pattern consumed."""

    start: int
    end: int
    reach: int


class Pattern:
    """A phrase that is compiled when a line first needs it."""

    def __init__(self, phrase: Phrase) -> None:
        self.phrase = phrase
        self.has_context = bool(phrase.preceded_by or phrase.followed_by)
        self.found: dict[str, list[Match]] = {}
        """By the texts that it has lately run on. The pages of a site share many lines."""

    @cached_property
    def compiled(self) -> regex.Pattern[str]:
        phrase = self.phrase
        before = rf"{phrase.preceded_by}\K" if phrase.preceded_by else ""
        return self._compile(before + phrase.pattern + (f"(?={phrase.followed_by})" if phrase.followed_by else ""))

    @cached_property
    def _exceptions(self) -> list[tuple[str | int, Callable[..., object]]]:
        return [
            (self._value_group if group == VALUE_GROUP else group, self._refusal(test))
            for group, test in self.phrase.exceptions
        ]

    def _refusal(self, test: str) -> Callable[..., object]:
        if isinstance(test, Checksum):
            return lambda text, timeout: not test.holds(text)
        return self._compile(test).search

    @cached_property
    def _value_group(self) -> str | int:
        return VALUE_GROUP if VALUE_GROUP in self.compiled.groupindex else 0

    def _compile(self, pattern: str) -> regex.Pattern[str]:
        try:
            return regex.compile(pattern)
        except (regex.error, RecursionError) as error:
            position, remedy = self.phrase.position, "Name its groups, and refer to them by name."
            problem = f"the pattern is not valid once its context and references are filled in: {error}"
            raise OntologyError([Mistake(position.file, position.line, problem, remedy)]) from error

    def find(self, line: str, seconds: float) -> list[Match]:
        found = []
        group, exceptions = self._value_group, self._exceptions
        for match in self.compiled.finditer(line, timeout=seconds):
            start, end = match.span(group)
            if start >= end or (exceptions and self._is_excepted(match, seconds)):
                continue
            start, end = start + (line[start] == " "), end - (line[end - 1] == " ")
            if start < end:
                found.append(Match(start, end, match.end()))
        return found

    def excepts(self, text: str, seconds: float) -> bool:
        own = (exception for group, exception in self._exceptions if group == self._value_group)
        return any(exception(text, timeout=seconds) for exception in own)

    def _is_excepted(self, match: regex.Match[str], seconds: float) -> bool:
        return any(
            exception(text.strip(), timeout=seconds)
            for group, exception in self._exceptions
            for text in match.captures(group)
        )


class Scanner:
    """Runs patterns for one document, each on a text only once, and stops one that uses up its time."""

    def __init__(self, characters: int) -> None:
        self._allowance = SECONDS_PER_PATTERN + SECONDS_PER_CHARACTER * characters
        self._spent: dict[Pattern, float] = defaultdict(float)
        self._begun: set[Pattern] = set()

    def find(self, pattern: Pattern, text: str) -> list[Match]:
        found = pattern.found.get(text)
        if found is None:
            if pattern not in self._begun and len(pattern.found) > _MOST_REMEMBERED:
                pattern.found.clear()
            self._begun.add(pattern)
            found = pattern.found[text] = self._timed(pattern, pattern.find, text)
        return found

    def excepts(self, pattern: Pattern, text: str) -> bool:
        return bool(pattern.phrase.exceptions) and self._timed(pattern, pattern.excepts, text)

    def _timed(self, pattern: Pattern, run: Callable[[str, float], Result], text: str) -> Result:
        started = perf_counter()
        try:
            result = run(text, max(1e-6, self._allowance - self._spent[pattern]))
        except (TimeoutError, MemoryError):
            written = re.sub(r"^\(\?:(.*)\)$", r"\1", pattern.phrase.pattern)[:60]
            detail = (
                f"the pattern '{written}' ({pattern.phrase.position}) was stopped after {self._allowance:.0f} s; "
                "look in it for a repeat inside a repeat, such as (a+)+"
            )
            raise SourceError(Cause.PATTERN_TIMEOUT, detail) from None
        self._spent[pattern] += perf_counter() - started
        return result
