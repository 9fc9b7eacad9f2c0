"""Try an ontology's stencils on a document, and add the result that validates best to its candidates.

Each filled field has a chance of being right, by what its frame makes of it, which validation lowers. A likely field
counts against the other candidates for its property, and an unlikely one gives way to them.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from statistics import fmean
from typing import TYPE_CHECKING

from ontobase.ontology.model import FormStencil, LayoutStencil, Stencil
from ontobase.recognize.candidate import Candidate
from ontobase.recognize.clues import Clue, score
from ontobase.recognize.front.page import FrontPage
from ontobase.recognize.reader import Reader, takes_whole_field
from ontobase.recognize.stencils.filling import Filling
from ontobase.recognize.stencils.forms import form_fillings
from ontobase.recognize.stencils.layouts import Lines
from ontobase.recognize.stencils.likeness import Sample, vote
from ontobase.recognize.stencils.values import WindowReader
from ontobase.recognize.targets import Target

if TYPE_CHECKING:
    from ontobase.records.validation import Validator

# The chance that a field's value is right, before the ontology's checks: by whether its frame knows it.
_KNOWN, _OPEN, _UNKNOWN = 0.95, 0.8, 0.3
_PASSES = 0.5


@dataclass(eq=False)
class Attempt:
    """One stencil's result."""

    filling: Filling
    values: dict[Target, list[Candidate]]
    chances: dict[Candidate, float]
    clues: list[Clue]
    score: float

    @property
    def stencil(self) -> Stencil:
        return self.filling.stencil

    @property
    def fits(self) -> bool:
        return self.score > 0 and self.filling.marks_found >= self.filling.marks_missing

    def passes(self, target: Target) -> bool:
        return any(self.chances[one] >= _PASSES for one in self.values.get(target, ()))


@dataclass
class Choice:
    """The attempts at each kind of stencil, the best first."""

    layouts: list[Attempt] = field(default_factory=list)
    forms: list[Attempt] = field(default_factory=list)

    @property
    def kept(self) -> list[Attempt]:
        return [attempt for own in (self.layouts, self.forms) for attempt in own[:1] if attempt.fits]

    def added_to(self, candidates: list[Candidate]) -> list[Candidate]:
        """A layout speaks against what was found without it, a form against both, and a manifest against all."""
        stated = {one.target for one in candidates if one.has("in the manifest") and one.value is not None}
        for attempt in self.kept:
            _weigh_rivals(attempt, [one for one in candidates if not one.has("in the manifest")])
            candidates = candidates + list(_weighed(attempt, candidates, stated))
        return candidates


def _weigh_rivals(attempt: Attempt, rivals: list[Candidate]) -> None:
    for one in rivals:
        if attempt.passes(one.target):
            one.add(f"the {attempt.stencil.kind} says otherwise")
        elif one.line in attempt.filling.covered and one.target.name in attempt.filling.windows:
            one.add("elsewhere on the form")


def _weighed(attempt: Attempt, rivals: list[Candidate], stated: set[Target]) -> Iterator[Candidate]:
    """A value that fails is still taken, with its warning, where nothing better was found."""
    for target, own in attempt.values.items():
        has_rival = any(one.target is target and one.score > 0 and one.value is not None for one in rivals)
        for one in own:
            one.add(f"a field of the {attempt.stencil.kind}")
            if has_rival and not attempt.passes(target):
                one.add("a doubtful field with a rival")
            if target in stated:
                one.add("the manifest says otherwise")
            yield one


class Chooser:
    def __init__(self, stencils: Sequence[Stencil], samples: Sequence[Sample], validator: Validator | None) -> None:
        self.forms = [one for one in stencils if isinstance(one, FormStencil)]
        self._layouts = [one for one in stencils if isinstance(one, LayoutStencil)]
        self._samples, self._validator = samples, validator

    def choose(self, reader: Reader, is_first_part: bool) -> Choice:
        windows = WindowReader(reader)
        forms = [self._attempt(reader, windows, one) for one in form_fillings(reader.document, self.forms)]
        layouts = list(self._try_layouts(reader, windows)) if self._layouts and is_first_part else []
        return Choice(*(sorted(own, key=_rank) for own in (layouts, forms)))

    def _try_layouts(self, reader: Reader, windows: WindowReader) -> Iterator[Attempt]:
        """One that has samples is tried only if it gets a vote."""
        page = FrontPage(reader.document)
        lines, shares = Lines(page, windows.find), vote(page, self._samples)
        for stencil in self._layouts:
            if stencil in shares or not stencil.samples:
                yield self._attempt(reader, windows, lines.filling(stencil), shares.get(stencil, 0))

    def _attempt(self, reader: Reader, windows: WindowReader, filling: Filling, share: float = 0) -> Attempt:
        values = {
            target: own
            for target in reader.finder.targets
            if (own := [one for box in filling.windows.get(target.name, ()) for one in windows.candidates(target, box)])
        }
        chances = {one: _chance(one, filling.stencil) for own in values.values() for one in own}
        if self._validator:
            chances = self._validator.judge(values, chances).confidences
        for one in chances:
            one.rule = filling.stencil.label
        # Rounded, so that templates which read the same are equal.
        results = [round(fmean(chances[one] for one in own), 6) for own in values.values()]
        clues = [
            ("template", 1.0),
            ("template: values pass", sum(results)),
            ("template: values fail", len(results) - sum(results)),
            ("template: its marks are found", filling.marks_found),
            ("template: its marks are missing", filling.marks_missing),
            ("template: its samples look alike", share),
        ]
        return Attempt(filling, values, chances, clues, score(clues, reader.finder.weights))


def _rank(attempt: Attempt) -> tuple[bool, float, int]:
    """Of two that are as good, the one that reads more values comes first."""
    return not attempt.fits, -attempt.score, -len(attempt.chances)


def _chance(candidate: Candidate, stencil: Stencil) -> float:
    """A caption vouches for the name of a body in the place of a person's. A place on the page does not."""
    if candidate.value is None:
        return 0
    is_vouched = isinstance(stencil, FormStencil) and candidate.target.frame.type == "person"
    return _KNOWN if candidate.recognized else _OPEN if takes_whole_field(candidate.target) or is_vouched else _UNKNOWN
