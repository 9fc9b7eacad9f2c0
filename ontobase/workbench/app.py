"""The web application: its routes behind one guard, and its failures as messages."""

import mimetypes

from flask import Flask, Response, jsonify, request
from werkzeug.exceptions import HTTPException, RequestEntityTooLarge

from ontobase.errors import OntobaseError, OutputError
from ontobase.workbench import author, endpoint, explore, guard, mapping, review, samples
from ontobase.workbench.desk import Desk

MOST_SENT_BYTES = 50_000_000


def create_app(desk: Desk) -> Flask:
    # Windows may call a script text/plain, and a browser then refuses it as a module.
    mimetypes.add_type("text/javascript", ".js")
    app = Flask(__name__)
    app.extensions["desk"] = desk
    app.config["MAX_CONTENT_LENGTH"] = MOST_SENT_BYTES
    app.json.sort_keys = False  # type: ignore[attr-defined]  # A mapping's keys stay in the order of its file.
    app.before_request(guard.refuse_strangers)
    app.after_request(guard.restrict)
    app.add_url_rule("/", "front", lambda: app.send_static_file("index.html"))
    for view in (samples, author, mapping, review, explore, endpoint):
        app.register_blueprint(view.routes)
    for kind in (HTTPException, OntobaseError):
        app.register_error_handler(kind, _failure)
    return app


def _failure(error: Exception) -> Response:
    status, message = _explained(error)
    is_own_page = request.path.startswith("/api/")
    response = jsonify(error=message) if is_own_page else Response(f"{message}\n", mimetype="text/plain")
    response.status_code = status
    if isinstance(error, HTTPException):
        response.headers.extend((name, value) for name, value in error.get_headers() if name == "Allow")
    return response


def _explained(error: Exception) -> tuple[int, str]:
    if isinstance(error, RequestEntityTooLarge):
        most = (request.max_content_length or 0) // 10**6
        return 413, f"it is larger than {most} MB" + "; give such a file with --sample" * ("samples" in request.path)
    if isinstance(error, HTTPException):
        return error.code or 500, str(error.description)
    return 409 if isinstance(error, OutputError) else 400, str(error)
