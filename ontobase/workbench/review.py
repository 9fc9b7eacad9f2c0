"""Review: the knowledge base's doubtful records and proposed merges, and people's decisions on them."""

import io
from collections.abc import Callable
from dataclasses import asdict
from functools import partial
from typing import Literal

from flask import Blueprint, Response, abort, request

import ontobase
from ontobase.output.cells import well_formed
from ontobase.output.columns import value_text
from ontobase.workbench.cards import card_json, line_json, version_of
from ontobase.workbench.desk import desk
from ontobase.workbench.messages import Body, Json, picture

routes = Blueprint("review", __name__, url_prefix="/api")

_QUEUED = 50
_MOST_MERGES = 200
_MOST_SOURCES = 5


class Seen(Body):
    """A record as a page showed it. Another tab, or a run of `extract`, may have changed it since."""

    id: str
    version: str | None = None

    def stored(self) -> ontobase.StoredRecord:
        stored = _stored(self.id)
        if self.version not in (None, version_of(stored)):
            abort(412, f"nothing was done, as the record was {stored.verdict or 'changed'} meanwhile; here it is now")
        return stored


class Decision(Seen):
    action: Literal["accept", "reject", "reopen", "revert"]


class Correction(Seen):
    path: str
    values: list[str]


class Merge(Body):
    first: str
    second: str
    is_same: bool


@routes.get("/base")
def about() -> Json:
    if (base := desk().opened) is None:
        return {}
    classes = {name: _vocabulary(ontology) for name, ontology in base.ontologies.items()}
    return {"name": well_formed(base.path.name), "ontologies": classes}


def _vocabulary(ontology: ontobase.Ontology) -> Json:
    cls = ontology.record_class()
    return {"class": cls.name, "properties": [name for name, prop in cls.properties.items() if not prop.nested]}


@routes.get("/queue")
def queue() -> Json:
    base, offset = desk().base, min(max(0, request.args.get("offset", 0, int)), 2**62)
    beside = _stored(request.args["beside"]) if "beside" in request.args else None
    found = base.to_review(_QUEUED + 1, offset, beside=beside, text=False)
    lines = list(map(line_json, found[:_QUEUED]))
    return {"status": asdict(base.status()), "records": lines, "hasMore": len(found) > _QUEUED, "pageSize": _QUEUED}


@routes.get("/record")
def record() -> Json:
    stored = _stored(request.args["id"], text=True)
    return card_json(stored, desk().base.ontologies[stored.ontology])


def _stored(key: str, text: bool = False) -> ontobase.StoredRecord:
    ontology, _, id = key.partition(" ")
    return desk().base.record(id, ontology=ontology, text=text)


@routes.get("/record/pages/<int:page>")
def page(page: int) -> Response:
    stored = _stored(request.args["id"])
    return picture(desk().base.page_image(stored.record.id, page, ontology=stored.ontology))


@routes.post("/record/decide")
def decide() -> Json:
    decision, base = Decision.sent(), desk().base
    stored, revert = decision.stored(), partial(base.reopen, keep_corrections=False)
    actions: dict[str, Callable[..., None]] = {"accept": base.accept, "reject": base.reject, "reopen": base.reopen}
    actions.get(decision.action, revert)(stored.record.id, ontology=stored.ontology)
    return {}


@routes.post("/record/correct")
def correct() -> Json:
    correction = Correction.sent()
    stored = correction.stored()
    desk().base.correct(stored.record.id, correction.path, *correction.values, ontology=stored.ontology)
    return {}


@routes.get("/merges")
def merges() -> Json:
    proposed = desk().base.proposed_merges()
    return {"count": len(proposed), "merges": list(map(asdict, proposed[:_MOST_MERGES]))}


@routes.get("/entity")
def entity() -> Json:
    found = desk().base.entity(request.args["id"])
    sources = dict.fromkeys(well_formed(one) for one in (found.source, *(one.source for one in found.merged_from)))
    values = {name: list(map(value_text, own)) for name, own in found.found.items()}
    return {"type": found.type, "sources": list(sources)[:_MOST_SOURCES], "values": values}


@routes.post("/merges")
def merge() -> Json:
    pair, base = Merge.sent(), desk().base
    (base.merge if pair.is_same else base.keep_apart)(pair.first, pair.second)
    return {}


@routes.get("/gold")
def gold() -> Response:
    base, stream = desk().base, io.BytesIO()
    if not base.write_gold(stream, ontology=request.args.get("ontology"), folder=base.path.parent):
        abort(409, "there is no gold yet: a source counts once all of its records are accepted or rejected")
    return Response(stream.getvalue(), mimetype="application/jsonl")
