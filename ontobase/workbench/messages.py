"""What the browser sends, and the shapes that several views send back."""

import json
from pathlib import PurePath
from typing import Any, Self

from flask import Response, abort, request

import ontobase
from ontobase.ontology.specs import Spec, checked
from ontobase.output.cells import cell_text
from ontobase.output.pictures import shares_of
from ontobase.values.model import Value

Json = dict[str, Any]


class Body(Spec):
    @classmethod
    def sent(cls) -> Self:
        if not request.is_json:
            abort(415, "send application/json")
        try:
            data = json.loads(request.get_data())
            json.dumps(data, ensure_ascii=False).encode()  # Half of a surrogate pair could be saved nowhere.
        except (ValueError, RecursionError) as error:
            abort(400, f"the request is not JSON: {error}")
        body: Self = checked(cls, data, lambda _, problem, remedy: abort(400, f"{problem}. {remedy}"))
        return body


class Saving(Body):
    text: str
    version: str


def mistake_json(mistake: ontobase.Mistake, is_in_editor: bool) -> Json:
    file = None if is_in_editor else PurePath(mistake.file).name
    return {"file": file, "line": mistake.line, "problem": mistake.problem, "remedy": mistake.remedy}


def picture(jpeg: bytes) -> Response:
    return Response(jpeg, mimetype="image/jpeg", headers={"Cache-Control": "private, max-age=300"})


def place_json(place: ontobase.Place) -> Json:
    """A box is given as shares of its page, so that it fits a picture of any size."""
    if not (place.box and (leaf := place.leaf)):
        return {}
    return {
        "page": place.page,
        "turn": leaf.turn,
        "aspect": leaf.width / leaf.height,
        "box": shares_of(place.box, leaf),
    }


def value_json(name: str, value: Value, entry: ontobase.Evidence) -> Json:
    where = {"start": entry.start, "end": entry.end, **place_json(entry.place)}
    return {"name": name, "value": cell_text(value), "confidence": entry.confidence, **where}


def key_of(ontology: str, id: str) -> str:
    """What the browser knows a stored record by. Two ontologies can give one id, and a name has no space."""
    return f"{ontology} {id}"
