"""The routes of the sample documents."""

from flask import Blueprint, Response, abort, request

import ontobase
from ontobase.api.samples import page_image
from ontobase.workbench.desk import desk
from ontobase.workbench.messages import Body, Json, picture
from ontobase.workbench.shelf import Document, inside

routes = Blueprint("samples", __name__, url_prefix="/api/samples")


class Pasted(Body):
    name: str
    text: str


@routes.get("")
def listed() -> list[Json]:
    return _named(desk().shelf.documents)


@routes.post("")
def add() -> list[Json]:
    """A file as its bytes, or pasted text as JSON."""
    if request.is_json:
        pasted = Pasted.sent()
        content = ontobase.Content(pasted.text, pasted.name)
    else:
        content = ontobase.Content(request.get_data(), request.args["name"])
    return _named(desk().shelf.add(inside(content)))


def _named(documents: dict[str, Document]) -> list[Json]:
    return [{"id": key, "name": one.name} for key, one in list(documents.items())]


@routes.delete("/<key>")
def remove(key: str) -> Json:
    desk().shelf.documents.pop(key, None)
    return {}


@routes.get("/<key>")
def read(key: str) -> Json:
    sample = desk().shelf[key].sample
    return {"text": sample.text, "isWhole": sample.is_whole}


@routes.get("/<key>/pages/<int:page>")
def page(key: str, page: int) -> Response:
    if (turn := request.args.get("turn", 0, int)) not in (0, 90, 180, 270):
        abort(400, "a page is turned by 0, 90, 180 or 270 degrees")
    return picture(page_image(desk().shelf[key].source, page, turn=turn))
