"""Watch the pipeline run, and keep what each stage weighed."""

from collections.abc import Iterable, Iterator
from itertools import chain, islice

from ontobase.document.place import Place
from ontobase.errors import SourceError
from ontobase.explanation import reasons
from ontobase.explanation.model import Clues, ExplainedCandidate, ExplainedLayout, ExplainedRegion, Explanation
from ontobase.explanation.overlooked import Overlooked
from ontobase.explanation.rows import table_layout, table_regions
from ontobase.matching.slots import Member
from ontobase.matching.templates import Page
from ontobase.ontology.model import Class
from ontobase.output.html_records import marks_of
from ontobase.pipeline.excerpt import Excerpt
from ontobase.pipeline.extractor import Extractor, Stages
from ontobase.pipeline.tables import Converted, data_outcomes
from ontobase.recognize.candidate import Candidate
from ontobase.recognize.clues import Clue, Weights, score
from ontobase.recognize.targets import Target
from ontobase.records.assign import Assignment
from ontobase.records.builder import Trial
from ontobase.sources import Source

_MOST_OVERLOOKED = 10
"""For one property in one region. A weak pattern may match every number of a book."""


def explain_source(extractor: Extractor, source: Source, read: Excerpt | None = None) -> Explanation:
    watched: list[Stages] = []
    converted: list[Converted] = []
    if format := extractor.data_format(source):
        sheets = read.sheets if read else ()
        outcomes = list(data_outcomes(extractor, source, format, watched.append, converted.append, sheets))
    else:
        # What a document says of itself is read from other pages, and written into its first part.
        kept = read.parts if read and not extractor.finder.has_roles else ()
        begun = [extractor.survey(Page(part)) for part in kept]
        outcomes = [extractor.extract(source, watched.append, begun, watch_rows=converted.append)]
    parts = [_Part(stages, extractor.cls) for stages in watched]
    regions = [region for part in parts for region in part.regions()]
    regions += [region for part in converted for region in table_regions(part, extractor.shape)]
    warnings = [warning for outcome in outcomes for warning in outcome.warnings]
    return Explanation(
        source=source.name,
        text=outcomes[-1].text,
        records=[record for outcome in outcomes for record in outcome.records],
        warnings=[*warnings, *(warning for part in parts for warning in part.warnings.values())],
        layouts=[
            *map(_layout, watched),
            *chain.from_iterable(map(_stencils, watched)),
            *dict.fromkeys(map(table_layout, converted)),
        ],
        regions=regions,
        outside=[candidate for part in parts for candidate in part.outside()],
    )


def _weighed(clues: Iterable[Clue], weights: Weights) -> Clues:
    return tuple((name, weight) for name, strength in clues if (weight := round(weights[name] * strength, 2)))


def _layout(stages: Stages) -> ExplainedLayout:
    segmentation = stages.builder.segmentation
    if not (segmentation.lists or segmentation.passed_over):
        return ExplainedLayout("one record", None, "no list of records was found", 0, ())
    # A header row is a region too, but holds no value.
    members = (
        stages.builder.trials
        if segmentation.lists
        else [one for own in segmentation.passed_over for one in own if one.profile]
    )
    lists = len(segmentation.lists or segmentation.passed_over)
    one, many = "one record", f"a list of {len(members)}" if lists == 1 else f"{lists} lists of {len(members)} in all"
    chosen, runner_up = (many, one) if segmentation.lists else (one, many)
    if stages.mode != "auto":
        reason = f"records is set to {stages.mode}"
    else:
        margin = ", by a narrow margin" if segmentation.is_close else ""
        reason = f"the clues speak {'for' if segmentation.lists else 'against'} a list{margin}"
    clues = _weighed(segmentation.clues, stages.recognition.reader.finder.weights)
    return ExplainedLayout(chosen, runner_up, reason, round(segmentation.score, 2), clues)


def _stencils(stages: Stages) -> Iterator[ExplainedLayout]:
    choice = stages.builder.stencils
    for best, *others in filter(None, (choice.forms, choice.layouts) if choice else ()):
        clues = _weighed(best.clues, stages.recognition.reader.finder.weights)
        if best.fits:
            rivals = (f"{one.stencil.label}, at {one.score:+.2f}" for one in others)
            chosen, runner_up, reason = best.stencil.label, next(rivals, None), "its result validates best"
        else:
            why = "its score is not above zero" if best.score <= 0 else "most of its marks are missing"
            chosen, runner_up, reason = (
                f"no known {best.stencil.kind}",
                best.stencil.label,
                f"the best was tried, but {why}",
            )
        yield ExplainedLayout(chosen, runner_up, reason, round(best.score, 2), clues)


class _Part:
    def __init__(self, stages: Stages, cls: Class) -> None:
        self._stages = stages
        self._cls = cls
        self._text = stages.recognition.reader.document.text
        self._targets = stages.recognition.reader.finder.targets
        self._weights = stages.recognition.reader.finder.weights
        self._overlooked = Overlooked(stages.recognition, cls)
        self._records = {id(draft.assignment): one for draft, one in zip(stages.drafts, stages.records, strict=True)}
        self.warnings: dict[Target, str] = {}

    def regions(self) -> list[ExplainedRegion]:
        trials = sorted(self._stages.builder.trials, key=lambda trial: trial.member.spans[-1])
        nothing_weighed = Trial(Member([(0, len(self._text))], []), Assignment(), [], is_accepted=False)
        return [self._region(trial) for trial in trials or [nothing_weighed]]

    def outside(self) -> list[ExplainedCandidate]:
        # Regions may hold copies of a candidate, so it is known by its place.
        weighed = {(one.target, one.start) for trial in self._stages.builder.trials for one in trial.member.candidates}
        rest = (one for one in self._stages.recognition.candidates if (one.target, one.start) not in weighed)
        return [self._candidate(one, "no record holds it or inherits it") for one in rest]

    def _region(self, trial: Trial) -> ExplainedRegion:
        record, offset = self._records.get(id(trial.assignment)), self._stages.offset
        taken = {(mark.name, mark.start - offset) for mark in marks_of(record)} if record is not None else set()
        candidates: list[ExplainedCandidate] = []
        empty, refusals = {}, reasons.Refusals(trial.assignment, record, self._text)
        for target in self._targets:
            weighed = [one for one in trial.member.candidates if one.target is target]
            chosen = trial.assignment.chosen.get(target, [])
            kept = {one for one in chosen if (target.name, one.start) in taken}
            own = [self._candidate(one, None if one in kept else refusals.why(one)) for one in weighed]
            if not (chosen if record is None else kept):
                own += self._unweighed(target, trial, weighed)
                is_unread = self._overlooked.off_topic and not target.frame.finds_values
                empty[target.name] = self._overlooked.off_topic if is_unread else reasons.why_empty(target, own)
            candidates += sorted(own, key=lambda one: (not one.taken, -one.score, one.start))
        spans = [(offset + start, offset + end) for start, end in trial.member.spans]
        reason = self._why_no_record(trial) if record is None else ""
        total, clues = round(score(trial.clues, self._weights), 2), _weighed(trial.clues, self._weights)
        return ExplainedRegion(spans, record, reason, total, clues, candidates, empty)

    def _why_no_record(self, trial: Trial) -> str:
        if not self._text.strip():
            return "the document has no text"
        is_listed = bool(self._stages.builder.segmentation.lists)
        return self._overlooked.off_topic or reasons.why_no_record(trial, self._cls, is_listed, self._weights)

    def _unweighed(self, target: Target, trial: Trial, weighed: list[Candidate]) -> list[ExplainedCandidate]:
        if target in self.warnings or not self._text:
            return []
        # A year that was taken also looks like a price, but says nothing of why there is none.
        spoken_for = [
            one for own in trial.assignment.chosen.values() for one in own if one.recognized and one.rule != "title"
        ]
        found = islice(self._overlooked.find(target, trial.member.spans, weighed + spoken_for), _MOST_OVERLOOKED)
        try:
            return [self._candidate(one, reason) for one, reason in found]
        except SourceError as error:
            # The run itself did not need this search, so its failure must not cost the explanation.
            self.warnings[target] = f"{target.name}: the search for overlooked matches stopped: {error.detail}"
            return []

    def _candidate(self, candidate: Candidate, reason: str | None) -> ExplainedCandidate:
        """`reason` is None for one that was taken."""
        document = self._stages.recognition.reader.document
        return ExplainedCandidate(
            property=candidate.target.name,
            text=self._text[candidate.start : candidate.end],
            start=self._stages.offset + candidate.start,
            end=self._stages.offset + candidate.end,
            value=candidate.value,
            rule=candidate.rule,
            score=round(candidate.score, 2),
            clues=_weighed(candidate.clues.items(), candidate.target.weights),
            taken=reason is None,
            reason=reason or "",
            place=document.place(candidate.start, candidate.end) if document.is_paged else Place(),
        )
