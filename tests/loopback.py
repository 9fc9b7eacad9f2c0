"""Servers on 127.0.0.1, each of which is one function from a visit to its answer."""

import threading
import time
from contextlib import contextmanager
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qs, urlsplit


@dataclass
class Visit:
    method: str
    target: str
    headers: dict
    body: bytes
    wire: object
    time: float = field(default_factory=time.monotonic)

    @property
    def path(self):
        return urlsplit(self.target).path

    def all(self, name):
        return parse_qs(f"{urlsplit(self.target).query}&{self.body.decode('latin-1')}").get(name, [])

    def get(self, name, default=""):
        return next(iter(self.all(name)), default)


@dataclass
class Answer:
    body: str | bytes = ""
    status: int = 200
    headers: dict = field(default_factory=dict)


@dataclass
class Server:
    url: str
    visits: list
    closing: threading.Event

    @property
    def targets(self):
        return [visit.target for visit in self.visits if visit.path != "/robots.txt"]


@contextmanager
def serving(site, robots=None):
    """`site` gives markup or an `Answer`, or None when it has written to the wire itself."""
    visits, closing = [], threading.Event()

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
            visits.append(visit := Visit(self.command, self.path, dict(self.headers), body, self.wfile))
            answer = (robots or Answer(status=404)) if visit.path == "/robots.txt" else site(visit)
            if answer is not None:
                self.send(Answer(answer) if isinstance(answer, str) else answer)

        do_POST = do_GET

        def send(self, answer):
            content = answer.body.encode() if isinstance(answer.body, str) else answer.body
            self.send_response(answer.status)
            usual = {"Content-Type": "text/html; charset=utf-8", "Content-Length": len(content)}
            for name, value in (usual | answer.headers).items():
                self.send_header(name, value)
            self.end_headers()
            self.wfile.write(content)

        def log_message(self, *_):
            pass

    server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
    threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
    try:
        yield Server(f"http://127.0.0.1:{server.server_port}", visits, closing)
    finally:
        closing.set()
        server.shutdown()
        server.server_close()
