"""Every failure that ontobase reports on purpose."""

import sys
import warnings
from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum


class OntobaseError(Exception):
    """The base of all the errors below."""


class UsageError(OntobaseError):
    """A call that cannot work as written, such as an unknown class, locale or format."""


class QueryError(OntobaseError):
    """A SPARQL query that is malformed, or that would reach the network."""


class QuestionError(OntobaseError):
    """A plain question whose answer would be a guess. `not_understood` holds the words that had no meaning."""

    def __init__(self, problem: str, not_understood: Iterable[str] = ()) -> None:
        super().__init__(problem)
        self.not_understood = list(not_understood)


class OutputError(OntobaseError):
    """Results that could not be written."""


@dataclass(frozen=True, order=True)
class Mistake:
    """One thing wrong in an ontology or a mapping: where it is, and how to mend it."""

    file: str
    line: int
    problem: str
    remedy: str

    def __str__(self) -> str:
        return f"{self.file}:{self.line}: {self.problem}. {self.remedy}"


def did_you_mean(written: str, known: Iterable[str]) -> str:
    """A remedy for a name that is not among the known ones."""
    from difflib import get_close_matches

    names = sorted(known)
    close = get_close_matches(written, names, n=1, cutoff=0.7)
    return f"Did you mean {close[0]!r}?" if close else f"Use one of: {', '.join(names) or '(there is none)'}."


class OntologyError(OntobaseError):
    """An ontology or a mapping that cannot be used. `mistakes` holds all that is wrong with it."""

    def __init__(self, mistakes: Iterable[Mistake]) -> None:
        self.mistakes = sorted(set(mistakes))
        super().__init__(self.mistakes)

    def __str__(self) -> str:
        return "\n".join(map(str, self.mistakes))


class Cause(StrEnum):
    """Why a source gave no result."""

    MISSING = "missing"
    UNREADABLE = "unreadable"
    EMPTY = "empty"
    UNSUPPORTED = "unsupported"
    DAMAGED = "damaged"
    LOCKED = "locked"
    TOO_LARGE = "too large"
    TOO_DEEP = "too deep"
    PATTERN_TIMEOUT = "pattern timeout"
    TIME_LIMIT = "time limit"
    MEMORY_LIMIT = "memory limit"
    CRASHED = "crashed"
    RECOGNIZER = "recognizer"
    MISFIT = "does not fit its mapping"


class SourceError(OntobaseError):
    """One source that failed. The stage that raises it may leave `source` for the pipeline to fill in."""

    def __init__(self, cause: Cause, detail: str, source: str = "") -> None:
        super().__init__(cause, detail, source)
        self.cause = cause
        self.detail = detail
        self.source = source

    def __str__(self) -> str:
        return f"{self.source}: {self.detail}" if self.source else self.detail


class OntologyWarning(UserWarning):
    """Warns that an ontology was loaded without a part of it, such as an OWL import that is not on this machine."""


class SourceWarning(UserWarning):
    """Warns a Python caller that one of several sources failed, and that the others were read."""


def warn_caller(message: str, category: type[Warning]) -> None:
    """The warning names the caller's own line, however deep in the package it arises."""
    frame, level = sys._getframe(), 1
    while frame.f_back and frame.f_globals.get("__name__", "").startswith("ontobase."):
        frame, level = frame.f_back, level + 1
    warnings.warn(message, category, stacklevel=level)
