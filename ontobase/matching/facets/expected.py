"""The expected values facet: whether values are what the other element's frame, type or name calls for."""

from collections.abc import Callable
from functools import cached_property
from typing import NamedTuple

from ontobase import values
from ontobase.matching.facets import Clues
from ontobase.matching.profile import LONGEST_VALUE, Profile
from ontobase.matching.schema import Element
from ontobase.matching.thesaurus import dimensions, expected_kinds
from ontobase.ontology.model import Frame
from ontobase.ontology.patterns import spellings
from ontobase.recognize.patterns import Pattern, Scanner
from ontobase.recognize.vocabulary import Vocabulary
from ontobase.values import units
from ontobase.values.model import Amount

Span = tuple[int, int]

TELLING = (
    "person",
    "country",
    "state",
    "language",
    "colour",
    "phone",
    "email",
    "url",
    "money",
    "date",
    "time",
    "year",
    "duration",
)
"""The kinds that few columns of a table have, so that two which share one are likely to match."""
_FAMILIES = {
    "integer": "numeric", "number": "numeric", "money": "numeric", "quantity": "numeric", "date": "dated",
    "year": "dated", "boolean": "boolean", "url": "url", "email": "email", "person": "text", "title": "text",
}  # fmt: skip


class Expectation(NamedTuple):
    kinds: frozenset[str]
    is_firm: bool
    """It is not where the word only qualifies another: an `energy class` is no amount of energy."""


class Firing:
    """Where a frame's lexicon, patterns and recognizer fire in a cell."""

    def __init__(self, frame: Frame, scanner: Scanner) -> None:
        self._frame, self._scanner = frame, scanner
        self._patterns = [Pattern(phrase) for phrase in frame.phrases if not phrase.weak]
        self.weak_patterns = [Pattern(phrase) for phrase in frame.phrases if phrase.weak]

    @cached_property
    def _vocabulary(self) -> Vocabulary[None]:
        return Vocabulary(((text, None) for text in spellings(self._frame.lexicon)), lambda _: False)

    def is_weakly_whole(self, text: str) -> bool:
        found = (one for pattern in self.weak_patterns for one in self._scanner.find(pattern, text))
        return any(2 * (one.end - one.start) > len(text) for one in found)

    def longest(self, text: str) -> Span | None:
        spans = [(one.start, one.end) for pattern in self._patterns for one in self._scanner.find(pattern, text)]
        if self._frame.lexicon:
            spans += [(start, end) for start, end, _ in self._vocabulary.find(text)]
        if self._frame.recognizer:
            spans += [(start, end) for start, end, _ in self._frame.recognizer(text)]
        return max(spans, key=lambda span: span[1] - span[0], default=None)


class ExpectedFacet:
    def __init__(self, meanings: Callable[[Element, bool], list[frozenset[str]]]) -> None:
        self._meanings = meanings
        self._scanner = Scanner(1000 * LONGEST_VALUE)
        self._firings: dict[Frame, Firing] = {}
        self._by_means: dict[tuple[object, ...], Firing] = {}
        self._expected: dict[Element, Expectation] = {}

    def firing(self, frame: Frame) -> Firing:
        """Frames that seek the same share one, as the many numbers of a wide table do."""
        if frame not in self._firings:
            means = tuple(frame.phrases), frame.lexicon, id(frame.recognizer)
            self._firings[frame] = self._by_means.setdefault(means, Firing(frame, self._scanner))
        return self._firings[frame]

    def clues(self, source: Element, target: Element) -> Clues:
        one, other = source.profile, target.profile
        if _differ(source.dimension, target.dimension):
            return {"other dimension": 1}
        if one.texts and other.texts:
            return _of_kinds(one, other)
        if not one.texts and not other.texts:
            return _of_types(source, target)
        filled, bare = (source, target) if one.texts else (target, source)
        if bare.frame and (bare.frame.finds_values or bare.frame.type not in values.TEXT_TYPES):
            return self._of_frame(filled, bare.frame)
        return _of_expectation(filled, self.expectation(bare, bare is source))

    def expectation(self, element: Element, is_source: bool) -> Expectation:
        """What its name's first word calls for, as `has` and `number` do, or else its last telling one."""
        if element not in self._expected:
            found = [frozenset[str]().union(*map(expected_kinds, one)) for one in self._meanings(element, is_source)]
            declared = [frozenset({one}) for one in (element.value_type,) if one and one not in ("text", "title")]
            leading = [kinds for kinds in found[:1] if kinds & {"boolean", "integer"}]
            firm = next(filter(None, (*declared, *leading, *found[-1:])), None)
            self._expected[element] = Expectation(firm or next(filter(None, reversed(found)), frozenset()), bool(firm))
        return self._expected[element]

    def _of_frame(self, column: Element, frame: Frame) -> Clues:
        probes = column.profile.probes
        is_text = frame.type in values.TEXT_TYPES
        found = sum(self._coverage(frame, text) for text in probes) / len(probes)
        if frame.type == "person":  # Its pattern takes any run of capitals.
            share = max(column.profile.kinds["person"], column.profile.kinds.get("given name", 0))
            return {"frame fires": found * share, "frame is silent": 1 - found, "other kind": 1 - share}
        if is_text and not frame.lexicon and self.firing(frame).weak_patterns:
            # These say what a value may look like, and a column's header is the support that they need.
            read = max(found, sum(map(self.firing(frame).is_weakly_whole, probes)) / len(probes))
            return {"frame fires": found, "values read": read, "frame is silent": 2 * max(0, 1 - 2 * read)}
        if is_text:
            # A lexicon lists what its author thought of, which may be little of a column.
            misfit = float(column.profile.family != "text" and not found) if frame.lexicon else 1 - min(1, 2 * found)
            return {"frame fires": min(1, found * (1.6 if frame.lexicon else 1)), "frame is silent": misfit}
        read = sum(_reads(frame, text) for text in probes) / len(probes)
        if (
            column.unit
            and frame.type in ("money", "quantity")
            and bool(units.unit_of(column.unit)) == (frame.type != "money")
        ):
            found = read
        is_bare = frame.type in ("integer", "number", "boolean") or (frame.type == "quantity" and not frame.unit)
        clues = {"values read": read, "values do not read": max(0, 1 - 1.5 * max(read, found))}
        return clues | {"frame fires": found * (0.3 if is_bare else 1) * (read if frame.range and read else 1)}

    def _coverage(self, frame: Frame, text: str) -> float:
        span = self.firing(frame).longest(text)
        if span and frame.type not in values.TEXT_TYPES and _reads(frame, text):
            return 1
        return min(1, 1.3 * (span[1] - span[0]) / len(text)) if span else 0


def _reads(frame: Frame, text: str) -> bool:
    """Whether a whole text is a value of the frame's type, within its range."""
    for value, _ in values.read(frame.type, text):
        size = (
            None if isinstance(value, Amount) and value.unit != frame.unit and value.unit else values.magnitude(value)
        )
        if not frame.range or size is None or frame.range.low <= size <= frame.range.high:
            return True
    return False


def _differ(one: str | None, other: str | None) -> bool:
    return bool(one and other and one != other)


def _of_kinds(one: Profile, other: Profile) -> Clues:
    shares = [(one.kinds.get(kind, 0), other.kinds.get(kind, 0)) for kind in TELLING]
    gaps = [abs(a - b) for a, b in shares] if one.family == other.family == "text" else [0.0]
    return {"same kind": max(map(min, shares)), "other kind": max(gaps)}


def _of_types(source: Element, target: Element) -> Clues:
    one, other = (_FAMILIES.get(element.value_type or "") for element in (source, target))
    is_same = source.value_type == target.value_type and source.value_type in TELLING
    return {"same kind": float(is_same), "unexpected kind": float(_differ(one, other))}


def _of_expectation(column: Element, expectation: Expectation) -> Clues:
    profile, (kinds, is_firm) = column.profile, expectation
    if not kinds:
        return {}
    measured = kinds & dimensions()
    if column.dimension and kinds - {"money"} == measured:
        return {"expected kind": 1} if column.dimension in kinds else {"unexpected kind": float(is_firm)}
    share = max(1.0 if kind == column.dimension else profile.kinds.get(kind, 0) for kind in kinds)
    families = {_FAMILIES.get(kind, "numeric" if kind in measured else None) for kind in kinds}
    is_unexpected = None not in families and profile.family not in families
    return {"expected kind": share, "unexpected kind": float(is_firm and is_unexpected and share < 0.3)}
