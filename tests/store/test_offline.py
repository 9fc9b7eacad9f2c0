import json
import threading
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, HTTPServer

import pyoxigraph
import pytest

from ontobase import query
from ontobase.errors import QueryError, SourceError


class Listener(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.requests.append(self.path)
        self.send_error(404)

    do_POST = do_GET

    def log_message(self, *arguments):
        pass


@pytest.fixture
def server(monkeypatch):
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    with HTTPServer(("127.0.0.1", 0), Listener) as server:
        server.requests, server.url = [], f"http://127.0.0.1:{server.server_port}/"
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield server
        server.shutdown()


def test_the_server_would_notice_a_call(server):
    with suppress(OSError, RuntimeError):
        list(pyoxigraph.Store().query(f"SELECT * {{ SERVICE <{server.url}> {{ ?s ?p ?o }} }}"))
    assert server.requests


@pytest.mark.parametrize(
    "sparql",
    [
        "SELECT * { SERVICE <URL> { ?s ?p ?o } }",
        "ASK { sErViCe SILENT <URL> { ?s ?p ?o } }",
        "ASK { SERVICESILENT<URL>{} }",
        "ASK { VALUES ?u { <URL> } SERVICE?u{ ?s ?p ?o } }",
        "ASK { FILTER EXISTS { SERVICE # why\n <URL> {} } }",
        r"ASK { \u0053ERVIC\U00000045 <URL> {} }",
        "PREFIX : <URL> ASK { SERVICE:x {} }",
        "PREFIX : <URL> PREFIX service: <urn:x> ASK { service:x {} }",
        "PREFIX : <URL> PREFIX trueSERAICE: <urn:x> ASK { ?s ?p trueSERVICE:x {} }",
        "ASK { ?s ?p 1SERVICE <URL> {} }",
        "ASK { FILTER(1<2)SERVICE#>'\n<URL> {} } #'",
        "LOAD <URL>",
    ],
)
def test_service_and_load_are_refused(sparql, ads, server):
    with pytest.raises(QueryError):
        query(ads, sparql.replace("URL", server.url))
    assert server.requests == []


def test_the_refusal_says_why(ads, server):
    with pytest.raises(QueryError, match="line 1, column 7: SERVICE is not allowed"):
        query(ads, f"ASK {{ SERVICE <{server.url}> {{}} }}")


@pytest.mark.parametrize(
    "sparql",
    [
        "SELECT ?service ?Service { ?Service :service ?service } # SERVICE",
        r"""SELECT * { BIND("service \\u0073" AS ?text) }""",
        "PREFIX service: <urn:ontobase:ad#> ASK { ?b service:service ?n ; <urn:ontobase:ad#service> ?n }",
    ],
)
def test_the_word_is_free_for_other_uses(sparql, ads):
    assert query(ads, sparql)


def test_a_files_prefix_may_be_called_service(file):
    assert query(file("a.ttl", "@prefix service: <urn:s#> . service:a service:b 1 ."), "ASK { ?s service:b 1 }")


def test_from_loads_nothing(ads, server):
    assert not query(ads, f"SELECT * FROM <{server.url}> FROM NAMED <{server.url}> {{ ?s ?p ?o }}")
    assert server.requests == []


def test_a_remote_context_is_not_fetched(file, server):
    with pytest.raises(SourceError):
        query(file("a.jsonld", json.dumps({"@context": server.url, "@id": "urn:a", "name": "x"})), "ASK {}")
    assert server.requests == []


def test_xml_entities_load_nothing(file, server):
    for target in (server.url, file("private.txt", "private").as_uri()):
        xml = f"""<!DOCTYPE r SYSTEM "{server.url}" [<!ENTITY e SYSTEM "{target}">]>
            <r:RDF xmlns:r="http://www.w3.org/1999/02/22-rdf-syntax-ns#">
            <r:Description r:about="urn:a"><r:value>&e;</r:value></r:Description></r:RDF>"""
        with pytest.raises(SourceError):
            query(file("a.rdf", xml), "ASK {}")
    assert server.requests == []
