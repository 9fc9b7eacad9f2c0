"""The workbench over HTTP: whom it answers, which files it touches, and its SPARQL endpoint."""

import json
import signal
import subprocess
import sys
import zipfile

import httpx
import pytest
import rdflib
from rdflib.plugins.stores.sparqlstore import SPARQLStore
from scanning import drawn

import ontobase
from ontobase.api.samples import Sample

MAKE = rdflib.URIRef("urn:ontobase:car-ad#make")
MAKES = f"SELECT DISTINCT ?make {{ ?car <{MAKE}> ?make }} ORDER BY ?make"


def client_of(workbench):
    return httpx.Client(base_url=workbench.url, trust_env=False, timeout=60)


@pytest.fixture(scope="module")
def served(tmp_path_factory):
    db = tmp_path_factory.mktemp("served") / "cars.db"
    rows = "".join(f"{1950 + number % 70},{['Ford', 'Saab'][number % 2]},${1000 + number}\n" for number in range(1500))
    ontobase.extract("car-ad", ontobase.Content(f"Year,Make,Price\n{rows}", "cars.csv"), db=db)
    with ontobase.serve(db, port=0) as workbench:
        yield workbench


@pytest.fixture(scope="module")
def client(served):
    with client_of(served) as client:
        yield client


@pytest.mark.parametrize(
    "headers",
    [
        {"Host": "shop.example"},
        {"Host": "localhost.shop.example"},
        {"Origin": "http://shop.example"},
        {"Origin": "http://127.0.0.1:1"},
        {"Origin": "null"},
    ],
)
def test_every_route_refuses_another_host_or_origin(client, headers):
    for path in ("/", "/static/js/main.js", "/sparql?query=ASK{}", "/api/queue", "/api/ontology", "/nowhere"):
        assert {client.request(method, path, headers=headers).status_code for method in ("GET", "POST", "PUT")} == {403}


def test_another_page_may_link_to_the_front_page_and_to_nothing_else(client):
    linked = {"Sec-Fetch-Site": "cross-site", "Host": "localhost:9000"}
    assert [client.get(path, headers=linked).status_code for path in ("/", "/sparql?query=ASK{}")] == [200, 403]


def test_every_answer_carries_the_policy(client):
    for path in ("/", "/static/icon.svg", "/sparql", "/api/queue", "/static/../app.py"):
        headers = client.get(path).headers
        assert headers["Content-Security-Policy"].startswith("default-src 'none'; script-src 'self';")
        assert "Access-Control-Allow-Origin" not in headers


def test_it_writes_no_file_that_it_was_not_started_with(client):
    for path in ("/api/ontology", "/api/mapping"):
        assert client.put(path, json={"text": "a: b", "version": ""}).status_code == 403


@pytest.mark.parametrize(
    ("body", "said"),
    [
        ('{"text": "a"', "not JSON"),
        ('{"text": "\\ud800", "is_question": false}', "not JSON"),
        ("[" * 5000, "not JSON"),
        ("[]", "keys with values"),
        ("null", "'text' is missing"),
        ('{"text": 1, "is_question": false}', "'text' has a wrong value"),
        ('{"text": "a", "is_question": false, "txet": 1}', "unknown key 'txet'"),
    ],
    ids=range(7),
)
def test_a_malformed_request_is_told_its_fault(client, body, said):
    answer = client.post("/api/explore", content=body, headers={"Content-Type": "application/json"})
    assert (answer.status_code, said in answer.json()["error"]) == (400, True)


def test_a_request_cannot_name_a_file(client, tmp_path):
    (query := tmp_path / "private.rq").write_text("SELECT ('private words' AS ?text) {}")
    answers = [
        client.get("/sparql", params={"query": str(query)}),
        client.post("/api/explore", json={"text": str(query), "is_question": False}),
        client.post("/api/ontology/draft", json={"sample": str(query)}),
        client.post("/api/mapping/propose", json={"source": str(query)}),
    ]
    assert [(one.status_code, "private words" in one.text) for one in answers] == [(400, False)] * 4


def test_the_editor_s_text_opens_only_the_files_that_it_named_at_the_start_or_that_are_dropped(tmp_path):
    for name in ("brands", "private"):
        (tmp_path / f"{name}.txt").write_text("Trek\n")
    (file := tmp_path / "mine.yaml").write_text("classes: {Bicycle: {properties: {brand: {lexicon: brands}}}}")
    with ontobase.serve(port=0, ontology=file) as workbench, client_of(workbench) as client:
        texts = [file.read_text().replace("brands", name) for name in ("brands", "private")]
        known, other = (client.post("/api/ontology/try", json={"text": text}).json() for text in texts)
        refusals = []
        for content in (b"a guess", b"Trek\n"):
            client.post("/api/ontology/files", params={"name": "private.txt"}, content=content)
            refusals.append(client.post("/api/ontology/try", json={"text": texts[1]}).json()["refused"])
    assert refusals == [["private.txt"], []]
    assert (known["mistakes"], known["refused"]) == ([], [])
    assert (len(other["mistakes"]), other["refused"]) == (1, ["private.txt"])


def test_saving_keeps_every_letter_and_may_be_repeated(tmp_path):
    text = "# <meta charset=latin1> Citroën\n"
    (file := tmp_path / "mine.yaml").write_text(text, "utf-8")
    with ontobase.serve(port=0, ontology=file) as workbench, client_of(workbench) as client:
        opened = client.get("/api/ontology").json()
        saves = [{"text": opened["text"] + more, "version": opened["version"]} for more in ("a:", "a:", "b:")]
        assert [client.put("/api/ontology", json=one).status_code for one in saves] == [200, 200, 409]
    assert file.read_text("utf-8") == f"{text}a:"
    file.write_text(text, "cp1252")
    with pytest.raises(ontobase.UsageError, match="not in UTF-8"):
        ontobase.serve(port=0, ontology=file)


def test_author_opens_with_the_stored_ontology(client, tmp_path):
    assert client.get("/api/ontology").json()["text"] == ontobase.ontology_text("car-ad")
    (tmp_path / "brands.txt").write_text("Trek\n")
    (tmp_path / "shops.yaml").write_text("classes: {Shop: {properties: {phone: phone, town: }}}")
    properties = "{brand: {lexicon: brands, count: 1}, shop: {class: Shop}}"
    (file := tmp_path / "mine.yaml").write_text(f"imports: [shops]\nclasses: {{Bicycle: {{properties: {properties}}}}}")
    ad = "A Trek. Call +1 415-555-0134"
    ontobase.extract(file, text=ad, db=tmp_path / "mine.db", jobs=0)
    copy = ontobase.parse_ontology(ontobase.ontology_text(ontobase.open_db(tmp_path / "mine.db").ontologies["mine"]))
    (record,) = ontobase.extract(copy, text=ad)
    assert (record["brand"], record["shop"]["phone"]) == ("Trek", "+14155550134")


def test_a_record_that_changed_since_it_was_shown_is_not_decided(tmp_path):
    ontobase.extract("car-ad", text="2012 Honda Civic, $8,300", db=tmp_path / "cars.db", jobs=0)
    with ontobase.serve(tmp_path / "cars.db", port=0) as workbench, client_of(workbench) as client:
        id = client.get("/api/queue").json()["records"][0]["id"]
        seen = {"id": id, "version": client.get("/api/record", params={"id": id}).json()["version"]}
        changes = [("correct", {"path": "price", "values": [text]}) for text in ("$1,000", "$2,000")]
        answers = [
            client.post(f"/api/record/{route}", json=seen | more)
            for route, more in (*changes, ("decide", {"action": "accept"}))
        ]
    assert [one.status_code for one in answers] == [200, 412, 412]
    assert ontobase.open_db(tmp_path / "cars.db").to_review()[0].record["price"] == 1000


def test_an_answer_shows_the_nested_property_that_it_is_grouped_by(tmp_path):
    classes = "{Boat: {properties: {price: money, seller: {class: Seller}}}, Seller: {properties: {port: }}}"
    boats = ontobase.parse_ontology(f"classes: {classes}")
    ontobase.extract(boats, text="Price: £900\nPort: Oban", db=tmp_path / "boats.db", jobs=0)
    with ontobase.serve(tmp_path / "boats.db", port=0) as workbench, client_of(workbench) as client:
        answer = client.post("/api/explore", json={"text": "how many by port", "is_question": True}).json()
    assert (answer["columns"], answer["rows"][0]["cells"]) == (["seller.port", "count"], [["Oban"], ["1"]])


@pytest.mark.parametrize(
    ("path", "body"),
    [
        ("ontology/try", b'{"text": "\\ud800"}'),
        ("ontology/try", b"[" * 5000),
        ("ontology/add", b'{"text": "[a]", "cls": "A", "name": "b", "key": "lexicon", "words": "c"}'),
        ("record/decide", b'{"id": "urn:none", "action": "remove"}'),
        ("record/correct", b'{"id": "urn:none", "path": "price", "values": []}'),
        ("explore/trace", b'{"sparql": "SELECT (", "column": "a", "text": "b"}'),
        ("explore/trace", b'{"subject": "no iri>", "sparql": "", "column": "a", "text": "b"}'),
    ],
    ids=range(7),
)
def test_a_wrong_request_gets_a_message(client, path, body):
    answer = client.post(f"/api/{path}", content=body, headers={"Content-Type": "application/json"})
    assert (answer.status_code, list(answer.json())) == (400, ["error"])


def test_the_files_of_an_archive_are_samples_and_have_pages(tmp_path):
    with zipfile.ZipFile(archive := tmp_path / "ads.zip", "w") as file:
        file.writestr("flyer.pdf", drawn([(72, 100, "2014 Mazda Miata, $7,900")]))
        file.writestr("note.txt", "No car today")
    ontobase.extract("car-ad", archive, db=tmp_path / "cars.db", jobs=0)
    with ontobase.serve(tmp_path / "cars.db", port=0, samples=archive) as workbench, client_of(workbench) as client:
        client.post("/api/samples", params={"name": "more.zip"}, content=archive.read_bytes())
        texts = [client.get(f"/api/samples/{one['id']}").json()["text"] for one in client.get("/api/samples").json()]
        picture = client.get("/api/record/pages/1", params={"id": client.get("/api/queue").json()["records"][0]["id"]})
    assert [text.split()[1] for text in texts] == ["Mazda", "car"] * 2
    assert picture.headers["Content-Type"] == "image/jpeg"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_only_the_beginning_of_a_long_text_is_a_sample(encoding):
    page = f"<script>{'x = 1; ' * 900}</script>" + "<p>Café crème</p>" * 200
    sample = Sample(ontobase.Content(page.encode(encoding), "long.html"), most_characters=500)
    assert (sample.is_whole, sample.text[:10]) == (False, "Café crème") and len(sample.text) < 2000


def test_an_edited_fraction_stays_one_where_points_group_digits(tmp_path):
    parcel = ontobase.parse_ontology("locale: de\nclasses: {Parcel: {properties: {weight: quantity, price: money}}}")
    ontobase.extract(parcel, text="Weight: 2,404 kg\nPrice: 12 €", db=tmp_path / "post.db", jobs=0)
    with ontobase.serve(tmp_path / "post.db", port=0) as workbench, client_of(workbench) as client:
        id = client.get("/api/queue").json()["records"][0]["id"]
        for path, text in (("weight", "2.405 kg"), ("price", "1.200 EUR")):
            client.post("/api/record/correct", json={"id": id, "path": path, "values": [text]})
        assert client.get("/api/queue").json()["records"][0]["summary"] == "2.405 kg, 1200 EUR"


def test_a_record_of_a_long_table_comes_with_the_header_and_its_own_rows(client):
    line = client.get("/api/queue", params={"offset": 1200}).json()["records"][0]
    card = client.get("/api/record", params={"id": line["id"]}).json()
    (price,) = next(one["values"] for one in card["fields"] if one["path"] == "price")
    header, rows = card["passages"]
    assert header["text"] == "Year\tMake\tPrice\n"
    assert rows["text"][price["start"] - rows["offset"] : price["end"] - rows["offset"]] == price["text"]
    assert len(rows["text"]) < 4000


@pytest.mark.parametrize(("method", "format"), [("GET", "xml"), ("POST", "json"), ("POST_FORM", "csv")])
def test_rdflib_queries_the_endpoint(served, method, format):
    store = SPARQLStore(f"{served.url}sparql", method=method, returnFormat=format)
    assert [str(row.make) for row in store.query(MAKES)] == ["Ford", "Saab"]


def test_rdflib_reads_the_endpoint_as_a_graph(served):
    graph = rdflib.Graph(SPARQLStore(f"{served.url}sparql"), identifier=f"{served.url}sparql")
    assert len(list(graph.subjects(MAKE, rdflib.Literal("Saab")))) == 750
    assert graph.query("ASK { ?car :price 1000 }").askAnswer
    assert len(graph.query("CONSTRUCT { ?car :make ?make } { ?car :make ?make; :price 1001 }").graph) == 1


@pytest.mark.parametrize(
    ("query", "accept", "given"),
    [
        (MAKES, "*/*", "application/sparql-results+json"),
        (MAKES, "text/csv;q=0.5, text/tab-separated-values", "text/tab-separated-values"),
        ("# a graph\nDESCRIBE <urn:a>", "*/*", "text/turtle"),
        ("DESCRIBE <urn:a>", "application/ld+json", "application/ld+json"),
    ],
)
def test_the_endpoint_answers_in_the_format_that_is_asked_for(client, query, accept, given):
    answer = client.get("/sparql", params={"query": query}, headers={"Accept": accept})
    assert (answer.status_code, answer.headers["Content-Type"].partition(";")[0]) == (200, given)


@pytest.mark.parametrize(
    ("sent", "status", "message"),
    [
        ({"data": {"update": "CLEAR ALL"}}, 403, "read-only"),
        ({"content": "CLEAR ALL", "headers": {"Content-Type": "application/sparql-update"}}, 403, "read-only"),
        ({"data": {"query": "CLEAR ALL"}}, 400, "is an update"),
        ({"data": {"query": "SELECT * { SERVICE <urn:other> { ?a ?b ?c } }"}}, 400, "SERVICE is not allowed"),
        ({"data": {"query": "SELECT {"}}, 400, "line 1"),
        ({"data": {"query": ["ASK {}", "ASK {}"]}}, 400, "one query"),
        ({"data": {"query": "ASK {}", "default-graph-uri": "urn:a"}}, 400, "one default graph"),
        ({"content": b"ASK {\xff}", "headers": {"Content-Type": "application/sparql-query"}}, 400, "UTF-8"),
        ({"json": {"query": "ASK {}"}}, 415, "application/sparql-query"),
        ({"data": {"query": "ASK {}"}, "headers": {"Accept": "text/turtle"}}, 406, "sparql-results+json"),
        ({"data": {"query": "#" * 1_100_000}}, 413, "larger than 1 MB"),
    ],
)
def test_the_endpoint_says_what_it_refuses(client, sent, status, message):
    answer = client.post("/sparql", **sent)
    assert (answer.status_code, message in answer.text) == (status, True)


def test_a_query_that_passes_the_time_limit_is_stopped_and_the_next_is_answered(cars):
    endless = f"SELECT (COUNT(*) AS ?all) {{ {' '.join(f'?s{n} ?p{n} ?o{n} .' for n in range(9))} }}"
    with ontobase.serve(cars, port=0, time_limit=1.5) as workbench, client_of(workbench) as client:
        stopped, after = (client.get("/sparql", params={"query": query}) for query in (endless, "ASK {}"))
    assert (stopped.status_code, "stopped after 1.5 s" in stopped.text) == (503, True)
    assert after.json()["boolean"] is True


def test_the_command_prints_its_address_and_ends_with_ctrl_c(tmp_path):
    line = [sys.executable, "-m", "ontobase", "serve", "--port", "0", "--ontology", "new.yaml"]
    with subprocess.Popen(line, cwd=tmp_path, stdout=subprocess.PIPE, text=True) as process:
        try:
            url = process.stdout.readline().strip()
            opened = json.loads(httpx.get(f"{url}api/ontology", trust_env=False, timeout=60).text)
            refusal = httpx.get(f"{url}sparql?query=ASK{{}}", trust_env=False, timeout=60)
            process.send_signal(signal.SIGINT)
            process.wait(30)
        finally:
            process.kill()
    assert (url.startswith("http://127.0.0.1:"), opened["file"], process.returncode) == (True, "new.yaml", 130)
    assert (refusal.status_code, "no knowledge base" in refusal.text, list(tmp_path.iterdir())) == (404, True, [])


def test_a_wrong_start_is_explained(served, tmp_path):
    wrong = {
        "Address already in use": {"port": httpx.URL(served.url).port},
        "no such file or folder": {"samples": tmp_path / "none"},
        "must end in .yaml": {"mapping": tmp_path / "cars.csv"},
        "no such folder": {"ontology": tmp_path / "none/mine.yaml"},
        "above 0": {"time_limit": 0},
    }
    for message, options in wrong.items():
        with pytest.raises(ontobase.UsageError, match=message):
            ontobase.serve(**{"port": 0} | options)
