"""The sample as one record."""

from dataclasses import replace

from ontobase.document.model import Document, Trait
from ontobase.drafting import fields
from ontobase.drafting.proposals import Proposal, distinct, found_proposals, named_proposals, titled
from ontobase.drafting.trials import Plan, Trial, run
from ontobase.ontology.names import frames_named_by
from ontobase.sources import Source

_REQUIRED_TRIED = 3
# How far from its title a web page states a value with no label. The rest of the page is about other things.
_NEAR = {"money": 1500, "address": 500, "phone": 500, "date": 300, "person": 300, "time": 300}
_CODED = {"money", "identifier", "person", "organization", "date", "phone", "address"}


def as_one(document: Document, sample: Source, labelled: list[Proposal]) -> Trial | None:
    """The proposals that find a value. The title is required or, if that gives no record, one of the next."""
    item = fields.subject_item(document)
    head = {"iri": f"schema:{item.types[0]}"} if item and item.types[0].isalnum() else {}
    proposals = _proposals(document, labelled)
    for index in range(min(len(proposals), _REQUIRED_TRIED)):
        trial = run(_plan(head, proposals[min(index, 1) :], proposals[index]), sample, "one")
        if kept := tuple(one for one in trial.plan.proposals if _is_kept(document, one, trial)):
            trial = run(_plan(head, kept, kept[0]), sample, "one")
            if trial.records:
                return trial
    return None


def _plan(head: dict[str, str], proposals: tuple[Proposal, ...], required: Proposal) -> Plan:
    return Plan(head, proposals, {required.name: "1..*" if "count" in required.spec else "1"})


def _proposals(document: Document, labelled: list[Proposal]) -> tuple[Proposal, ...]:
    embedded = [_as_embedded(one) for one in named_proposals(document, fields.embedded_fields(document))]
    listed = named_proposals(document, fields.headed_lists(document))
    coded = named_proposals(
        document, (one for one in fields.coded_fields(document) if _CODED & {*frames_named_by(one.label)})
    )
    # What a page labels many times belongs to its reviews or its related items.
    own = [one for one in labelled if len(one.fields) <= 2 or one.fields[0].is_listed]
    shown = [*listed, *own, *(one for one in coded if len(one.fields) == 1)]
    found = found_proposals(document, (field for one in shown for field in one.fields))
    prices = [one for one in found if one.spec.get("frame") == "money"]
    return titled(distinct([*embedded, *prices, *shown, *found]))


def _as_embedded(proposal: Proposal) -> Proposal:
    count = {"count": "0..*"} if len(proposal.fields) > 1 and "frame" not in proposal.spec else {}
    return replace(proposal, spec=proposal.spec | count | {"iri": f"schema:{proposal.fields[0].label}"})


def _is_kept(document: Document, proposal: Proposal, trial: Trial) -> bool:
    if not trial.held[proposal.name] or proposal.is_named:
        return bool(trial.held[proposal.name])
    if proposal.is_title:
        return bool(trial.titles(document, proposal.name))
    if not any(owner.traits & (Trait.LINK | Trait.NAVIGATION) for owner in document.owners):
        return True
    evidence = trial.records[0].evidence
    title = next(
        (evidence[one.name][0].end for one in trial.plan.proposals if one.is_title and one.name in evidence), 0
    )
    near = _NEAR.get(proposal.spec.get("frame", ""), 100)
    return any(abs(one.start - title) <= near for one in evidence.get(proposal.name, ()))
