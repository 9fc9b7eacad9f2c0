import signal
import subprocess
import sys

import pytest

from ontobase import query
from ontobase.errors import Cause, QueryError, SourceError

pytestmark = pytest.mark.filterwarnings("error::pytest.PytestUnraisableExceptionWarning")


@pytest.mark.parametrize(
    ("name", "text", "cause", "detail"),
    [
        ("a.ttl", "", Cause.EMPTY, "empty"),
        ("a.jsonl", "{}", Cause.UNSUPPORTED, ".ttl"),
        ("a.ttl", "<urn:a> <urn:b> 1 .\n\n<urn:a> <urn:b> .", Cause.DAMAGED, "Turtle at line 3"),
        ("a.jsonld", '[\n{"@id": }]', Cause.DAMAGED, "at line 2"),
        ("a.rdf", "<a>\n</b>", Cause.DAMAGED, "line 2"),
        ("a.rdf", '<!DOCTYPE a [<!ENTITY e "x"><!ENTITY f "&e;&e;">]><a/>', Cause.TOO_LARGE, "entity f"),
    ],
)
def test_a_bad_file_has_a_cause(name, text, cause, detail, file):
    with pytest.raises(SourceError) as caught:
        query(path := file(name, text), "ASK {}")
    assert (caught.value.cause, caught.value.source) == (cause, str(path))
    assert detail in caught.value.detail


@pytest.mark.parametrize(("name", "cause"), [("absent.ttl", Cause.MISSING), (".", Cause.UNREADABLE)])
def test_a_path_that_is_no_file(name, cause, tmp_path):
    with pytest.raises(SourceError) as caught:
        query(tmp_path / name, "ASK {}")
    assert caught.value.cause == cause


def test_rdf_xml_may_name_its_namespaces_with_entities(file):
    xml = """<!DOCTYPE r:RDF [<!ENTITY base "urn:x"><!ENTITY own "&base;#">]>
        <r:RDF xmlns:r="http://www.w3.org/1999/02/22-rdf-syntax-ns#"><r:Bag r:about="&own;a"/></r:RDF>"""
    assert query(file("a.owl", xml), "ASK { <urn:x#a> a rdf:Bag }")


def test_a_byte_order_mark_relative_iris_and_an_odd_name_are_no_failure(file):
    assert query(file("caf\udce9 #1.TTL", "\ufeff<a> <b> 1 ."), "ASK { ?s ?p 1 }")


@pytest.mark.parametrize(
    ("sparql", "message"),
    [
        (" # nothing", "empty"),
        ("PREFIX a: <urn:a> insert data { a:a a:b a:c }", "INSERT is an update"),
        ("SELECT * {\n ?b :price ?p ; foo:bar ?q }", "line 2, column 17: the prefix foo: is not declared"),
        ("SELECT * {\n ?b :price ?p ; :price ?q ?r }", r"line 2, column 3\d: the query is malformed"),
        ("SELECT ?b (COUNT(?p) AS ?n) { ?b :price ?p }", "variable that is unbound"),
        ("SELECT * { ?b :price ?p FILTER(:half(?p)) }", "half> is not supported"),
        ("ASK { ?b :note '\udce9' }", "UTF-8"),
    ],
)
def test_a_bad_query_is_explained(sparql, message, ads):
    with pytest.raises(QueryError, match=message):
        query(ads, sparql)


def test_deep_nesting_does_not_overflow_the_stack(ads):
    assert query(ads, f"ASK {{ FILTER{'(' * 10_000}true{')' * 10_000} }}")


@pytest.mark.parametrize("form", ["SELECT (COUNT(*) AS ?n)", "ASK", "CONSTRUCT { ?a ?b ?c }"])
def test_ctrl_c_stops_a_query_that_would_never_end(form, file):
    path = file("many.nt", "".join(f'<urn:s{n}> <urn:p> "{n}" .\n' for n in range(1000)))
    sparql = form + "{ ?a ?b ?c . ?d ?e ?f . ?g ?h ?i . ?j ?k ?l FILTER(CONCAT(?c, ?f, ?i, ?l) = '') }"
    # The timer can only speak while the query is running if the query leaves Python free.
    code = """if True:
        import signal, sys, threading
        from ontobase import query
        signal.signal(signal.SIGINT, signal.default_int_handler)
        query(sys.argv[1], "ASK {}")
        threading.Timer(0.3, lambda: print("running", flush=True)).start()
        try:
            query(*sys.argv[1:])
        except KeyboardInterrupt:
            sys.exit(130)
    """
    command = [sys.executable, "-c", code, path, sparql]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        try:
            assert process.stdout.readline() == b"running\n"
            process.send_signal(signal.SIGINT)
            assert (process.wait(timeout=60), process.stderr.read()) == (130, b"")
        finally:
            process.kill()
