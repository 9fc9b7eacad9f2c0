"""The sample as a list of records."""

from bisect import bisect_right
from collections.abc import Iterable, Iterator
from dataclasses import replace

from ontobase.document.model import Document
from ontobase.drafting.fields import Field, coded_fields
from ontobase.drafting.list_score import list_score
from ontobase.drafting.proposals import Proposal, distinct, found_proposals, named_proposals, titled
from ontobase.drafting.trials import Plan, Trial, run
from ontobase.sources import Source

_ANCHORS_TRIED = 3
_AS_GOOD = 0.2
_USUAL = 0.3
_REQUIRED = 0.9
# Running text has these everywhere, so they mark no record.
_NO_ANCHORS = (None, "duration", "quantity", "organization")
# A list's records share these where they stand once above it.
_SHARED = ("date", "time", "address", "phone")


def as_list(document: Document, sample: Source, labelled: list[Proposal]) -> Trial | None:
    """The best list, if there is one. Each of the commonest values is tried as the anchor, which a record must have."""
    repeated = [one for one in labelled if len(one.fields) > 1 and not one.fields[0].is_listed]
    singles = [one for one in labelled if len(one.fields) == 1]
    found = found_proposals(document, (field for one in repeated for field in one.fields))
    ranked = distinct(sorted([*repeated, *found], key=lambda one: -len(one.fields) * (1 + one.is_named)))
    anchors = [one for one in ranked if one.is_named or (len(one.fields) > 1 and _may_anchor(one))]
    lists = []
    for anchor in anchors[:_ANCHORS_TRIED]:
        usual = [one for one in ranked if len(one.fields) >= max(2, _USUAL * len(anchor.fields))]
        plan = Plan({}, titled(usual), {anchor.name: "1"})
        automatic = run(plan, sample, "auto")
        trial = automatic if len(automatic.records) > 1 else run(plan, sample, "many")
        if (score := list_score(document, trial, anchor, trial is automatic, len(singles))) > 0:
            lists.append((score, trial))
    if not lists:
        return None
    least = max(score for score, _ in lists) - _AS_GOOD
    best = max((trial for score, trial in lists if score >= least), key=_explained)
    shared = [one for one in found if len(one.fields) == 1 and one.spec.get("frame") in _SHARED]
    rare = [one for one in (*repeated, *singles) if any(_unexplained(best, one.fields))]
    return _pruned(document, sample, _widened(sample, best, [*rare, *_coded(document, best), *shared]))


def _may_anchor(proposal: Proposal) -> bool:
    return "pattern" in proposal.spec or proposal.spec.get("frame") not in _NO_ANCHORS


def _explained(trial: Trial) -> float:
    """Values that stand together count for more than as many records of one value each."""
    return sum(trial.held.values()) - 0.9 * len(trial.records)


def _coded(document: Document, trial: Trial) -> Iterator[Proposal]:
    """What class names add: a block that most records have once, with changing text."""
    count = len(trial.records)
    for proposal in named_proposals(document, _unexplained(trial, coded_fields(document))):
        texts = {document.text[field.start : field.end] for field in proposal.fields}
        if 0.6 * count <= len(proposal.fields) <= count and len(texts) > 1:
            yield proposal


def _unexplained(trial: Trial, fields: Iterable[Field]) -> Iterator[Field]:
    """The fields that lie in a record, and hold none of its values."""
    values, spans = trial.value_spans, trial.spans
    for field in fields:
        span, value = bisect_right(spans, (field.start + 1,)), bisect_right(values, (field.end,))
        if span and field.start < spans[span - 1][1] and not (value and field.start < values[value - 1][1]):
            yield field


def _widened(sample: Source, trial: Trial, more: list[Proposal]) -> Trial:
    proposals = tuple(distinct([*trial.plan.proposals, *more]))
    if proposals == trial.plan.proposals:
        return trial
    return _or_else(run(replace(trial.plan, proposals=proposals), sample, "many"), trial)


def _pruned(document: Document, sample: Source, trial: Trial) -> Trial:
    """Without what few records have, and with the counts that the records show."""
    kept = tuple(
        one for one in trial.plan.proposals if one.name in trial.plan.counts or _is_usual(document, one, trial)
    )
    always = [one for one in kept if trial.held[one.name] >= _REQUIRED * len(trial.records) and "count" not in one.spec]
    required = {one.name: "1" for one in always if one.is_named or one.is_title}
    return _or_else(run(Plan({}, kept, trial.plan.counts | required), sample, "many"), trial)


def _or_else(trial: Trial, earlier: Trial) -> Trial:
    """A change must leave the records about as they were."""
    return trial if abs(len(trial.records) - len(earlier.records)) <= 0.1 * len(earlier.records) else earlier


def _is_usual(document: Document, proposal: Proposal, trial: Trial) -> bool:
    count = len(trial.records)
    if proposal.is_named:
        return trial.held[proposal.name] > 0
    if proposal.is_title:
        return len(trial.titles(document, proposal.name)) > max(1, count / 2)
    is_shared = proposal.spec.get("frame") in _SHARED
    return trial.held[proposal.name] >= _USUAL * count and (is_shared or len(proposal.fields) >= _USUAL * count)
