"""Author: an ontology's text, and what it makes of a sample."""

from flask import Blueprint, abort, request

import ontobase
from ontobase.api.mappings import mapping_targets
from ontobase.api.ontologies import add_to_ontology
from ontobase.explanation.phrases import layout_sentence, reading
from ontobase.ontology.additions import Addition
from ontobase.ontology.model import Class, Property
from ontobase.output.columns import read_values
from ontobase.workbench.desk import desk
from ontobase.workbench.messages import Body, Json, Saving, mistake_json, place_json, value_json

routes = Blueprint("author", __name__, url_prefix="/api/ontology")

_MOST_REGIONS = 200
_MOST_CANDIDATES = 500
"""Of one region. Those that were taken come first."""


class Trial(Body):
    text: str
    sample: str | None = None


class Adding(Body):
    text: str
    cls: str
    name: str
    key: Addition
    words: str


class Drafting(Body):
    sample: str


@routes.get("")
def opened() -> Json:
    text, version = desk().ontology_text()
    file = desk().ontology_file
    return {"text": text, "version": version, "file": file and file.path.name, "bundled": ontobase.bundled_ontologies()}


@routes.put("")
def save() -> Json:
    saving, file = Saving.sent(), desk().ontology_file
    if file is None:
        abort(403, "the workbench was started with no ontology file to write")
    return {"version": file.write(saving.text, saving.version)}


@routes.post("/files")
def give() -> Json:
    desk().give(request.args["name"], request.get_data())
    return {}


@routes.get("/bundled/<name>")
def bundled(name: str) -> Json:
    return {"text": ontobase.ontology_text(name)}


@routes.post("/draft")
def draft() -> Json:
    return {"text": ontobase.draft_ontology(desk().shelf[Drafting.sent().sample].source)}


@routes.post("/add")
def add() -> Json:
    return {"text": add_to_ontology(**vars(Adding.sent()))}


@routes.post("/try")
def try_out() -> Json:
    """An ontology that loads gives its classes and records, even if one of its examples fails."""
    trial, answer = Trial.sent(), Json()
    refused: set[str] = set()
    try:
        ontology = desk().parse(trial.text, refused)
        mistakes = ontobase.check(ontology)
        answer = {"name": ontology.name, "classes": list(map(_class_json, ontology.classes.values()))}
        answer |= _outcome(ontology, trial.sample) if trial.sample else {}
    except ontobase.OntologyError as error:
        mistakes = error.mistakes
    own = [mistake_json(one, desk().is_edited(one.file)) for one in mistakes]
    return answer | {"mistakes": own, "refused": sorted(refused)}


def _outcome(ontology: ontobase.Ontology, key: str) -> Json:
    try:
        sample = desk().shelf[key].sample
        with desk().explaining:
            explanation = ontobase.explain(ontology, sample)
    except (ontobase.SourceError, ontobase.UsageError) as error:
        return {"failure": str(error)}
    return {"outcome": {"columns": mapping_targets(ontology), **_explanation_json(explanation)}}


def _explanation_json(explanation: ontobase.Explanation) -> Json:
    regions = sorted(explanation.regions, key=lambda region: region.record is None)[:_MOST_REGIONS]
    return {
        "count": len(explanation.records),
        "layouts": list(dict.fromkeys(map(layout_sentence, explanation.layouts))),
        "warnings": explanation.warnings,
        "regions": list(map(_region_json, regions)),
        "outside": list(map(_candidate_json, explanation.outside[:_MOST_CANDIDATES])),
    }


def _region_json(region: ontobase.ExplainedRegion) -> Json:
    candidates = sorted(region.candidates, key=lambda one: not one.taken)[:_MOST_CANDIDATES]
    shown = {"reason": region.reason, "empty": region.empty, "candidates": list(map(_candidate_json, candidates))}
    if (record := region.record) is None:
        return shown
    values = [value_json(name, value, entry) for name, _, value, entry in read_values(record)]
    return shown | {"type": record.type, "confidence": record.confidence, "values": values}


def _candidate_json(one: ontobase.ExplainedCandidate) -> Json:
    where = {"start": one.start, "end": one.end, **place_json(one.place)}
    why = {"reading": reading(one), "score": one.score, "clues": one.clues, "taken": one.taken, "reason": one.reason}
    return {"name": one.property, "text": one.text, **where, **why}


def _class_json(cls: Class) -> Json:
    properties = list(map(_property_json, cls.own_properties))
    return {
        "name": cls.name,
        "extends": cls.superclass and cls.superclass.name,
        "key": cls.key,
        "properties": properties,
    }


def _property_json(prop: Property) -> Json:
    least, most = prop.count.least, prop.count.most
    kind = "lexicon" if prop.frame.lexicon and prop.frame.type == "text" else prop.frame.type
    count = str(least) if least == most else f"{least}..{most or '*'}"
    return {"name": prop.name, "kind": kind, "nested": prop.nested, "count": count}
