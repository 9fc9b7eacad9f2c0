"""`/sparql`: the query operation of the SPARQL 1.1 Protocol."""

from flask import Blueprint, Response, abort, request

from ontobase.workbench import answers
from ontobase.workbench.desk import desk

routes = Blueprint("endpoint", __name__)

_OF_SOLUTIONS = {
    "application/sparql-results+json": "json",
    "application/sparql-results+xml": "xml",
    "text/csv": "csv",
    "text/tab-separated-values": "tsv",
    "application/json": "json",
    "application/xml": "xml",
}
_OF_GRAPHS = {
    "text/turtle": "turtle",
    "application/n-triples": "ntriples",
    "application/ld+json": "jsonld",
    "application/rdf+xml": "rdfxml",
}
_FORM, _DIRECT = "application/x-www-form-urlencoded", "application/sparql-query"
_LONGEST_QUERY = 1_000_000


@routes.route("/sparql", methods=["GET", "POST"])
def sparql() -> Response:
    request.max_content_length = request.max_form_memory_size = _LONGEST_QUERY
    text, accepted = _query(), request.accept_mimetypes
    types = [accepted.best_match(one) if accepted else next(iter(one)) for one in (_OF_SOLUTIONS, _OF_GRAPHS)]
    formats = _OF_SOLUTIONS.get(types[0] or ""), _OF_GRAPHS.get(types[1] or "")
    is_graph, content = desk().queries.run(answers.negotiated, desk().base, text, *formats)
    if content is None:
        abort(406, f"these results come as {', '.join(_OF_GRAPHS if is_graph else _OF_SOLUTIONS)}")
    return Response(content, mimetype=types[is_graph], headers={"Vary": "Accept"})


def _query() -> str:
    if request.mimetype == "application/sparql-update" or "update" in request.values:
        abort(403, "the endpoint is read-only")
    if request.method == "POST" and request.mimetype not in (_FORM, _DIRECT):
        abort(415, f"post a query as {_DIRECT} or {_FORM}")
    others = set(request.values.getlist("default-graph-uri")) - {request.base_url}
    if any(others) or any(request.values.getlist("named-graph-uri")):
        abort(400, f"the knowledge base is one default graph; name none, or {request.base_url} as default-graph-uri")
    texts = request.values.getlist("query") + ([_body()] if request.mimetype == _DIRECT and request.data else [])
    if len(texts) != 1:
        abort(400, "give one query: as the parameter query, or as the body of a POST")
    return texts[0]


def _body() -> str:
    try:
        return request.get_data().decode("utf-8-sig")
    except UnicodeDecodeError:
        abort(400, "the query is not valid UTF-8")
