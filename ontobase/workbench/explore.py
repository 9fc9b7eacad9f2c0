"""Explore: a question or a query, its results, and the evidence for each value."""

from typing import Literal

from flask import Blueprint, Response

from ontobase.workbench import answers
from ontobase.workbench.desk import desk
from ontobase.workbench.messages import Body, Json

routes = Blueprint("explore", __name__, url_prefix="/api/explore")


class Asking(Body):
    text: str
    is_question: bool


class Downloading(Asking):
    format: Literal["csv", "xlsx", "jsonl"]


class Cell(Body):
    """A value of a row, which has a thing of its own or is a solution of a query."""

    subject: str | None = None
    sparql: str
    solution: dict[str, str | None] = {}
    column: str
    text: str


@routes.post("")
def explore() -> Json:
    asking = Asking.sent()
    return desk().queries.run(answers.of_question if asking.is_question else answers.of_query, desk().base, asking.text)


@routes.post("/download")
def download() -> Response:
    asking = Downloading.sent()
    content = desk().queries.run(answers.written, desk().base, asking.text, asking.is_question, asking.format)
    return Response(content, mimetype="application/octet-stream")


@routes.post("/trace")
def trace() -> list[Json]:
    cell = Cell.sent()
    return desk().queries.run(
        answers.traced, desk().base, cell.subject, cell.sparql, cell.solution, cell.column, cell.text
    )
