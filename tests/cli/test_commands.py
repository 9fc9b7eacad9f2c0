import csv
import io
import json
import os
import subprocess
import sys
from decimal import Decimal

import pytest
import rdflib

ADS = {"a.txt": "2012 Honda Civic, 90,000 miles, $8,300", "b.html": "<ul><li>2015 Honda Fit, 60k miles, $9,000<li>2011 Ford Focus, 120,000 miles, $4,100</ul>"}  # fmt: skip


@pytest.fixture
def ads(tmp_path):
    folder = tmp_path / "ads"
    folder.mkdir()
    for name, text in ADS.items():
        (folder / name).write_text(text)
    return folder


def lines(done):
    return [json.loads(line) for line in done.out.splitlines()]


def test_the_main_job(command, ads):
    assert command("extract", "car-ad", "ads/", "-o", "cars.ttl").returncode == 0
    done = command(
        "query",
        "cars.ttl",
        "SELECT ?make (AVG(?miles) AS ?mean) { ?c :make ?make; :mileage ?miles } GROUP BY ?make ORDER BY ?make",
    )
    assert lines(done) == [{"make": "Ford", "mean": 120000}, {"make": "Honda", "mean": 75000}]


def test_a_query_file_and_a_property_that_the_data_lacks(command, ads, tmp_path):
    command("extract", "car-ad", "ads", "-o", "cars.nt")
    (tmp_path / "q.rq").write_text("SELECT ?m { ?c :milage ?m }", "utf-16")
    done = command("query", "cars.nt", "q.rq", "--format", "csv")
    assert (done.returncode, done.out.strip()) == (0, "m")
    assert "mileage" in done.err


def test_evidence_counts_in_what_text_prints(command, ads):
    text = command("text", "ads/b.html").out
    for record in lines(command("extract", "car-ad", "ads/b.html", "--evidence")):
        assert record["_source"] == "ads/b.html"
        assert all(
            text[one["start"] : one["end"]] == one["text"] for own in record["_evidence"].values() for one in own
        )
        assert record["_evidence"].keys() >= {"year", "make", "price"}


def test_standard_input(command):
    assert [
        (one["_source"], one["make"]) for one in lines(command("extract", "car-ad", "-", stdin=ADS["a.txt"].encode()))
    ] == [("-", "Honda")]


def test_each_bad_file_gets_one_line_and_the_rest_go_on(command, ads):
    (ads / "empty.txt").touch()
    (ads / "link.txt").symlink_to("nowhere")
    (ads / "photo.gif").write_bytes(b"GIF89a")
    done = command("extract", "car-ad", "ads", "ads/photo.gif", "gopher://nowhere/a")
    assert (done.returncode, len(lines(done))) == (1, 3)
    assert [line.split(": ")[0] for line in done.err.splitlines()[:-1]] == [
        "ads/empty.txt",
        "ads/link.txt",
        "ads/photo.gif",
        "gopher://nowhere/a",
    ]
    assert done.err.splitlines()[-1] == "3 records from 2 sources; 4 failed; 1 skipped"


def test_what_a_folder_skips(command, ads):
    for name in (".hidden.txt", "b_files/frame.html", "old/c.txt", "case_files/d.txt"):
        (ads / name).parent.mkdir(exist_ok=True)
        (ads / name).write_text(ADS["a.txt"])
    os.mkfifo(ads / "pipe.txt")

    def sources(*options):
        return sorted({one["_source"][4:] for one in lines(command("extract", "car-ad", "ads", *options))})

    assert sources() == ["a.txt", "b.html", "case_files/d.txt", "old/c.txt"]
    assert sources("--include", "*.txt", "--exclude", "old") == ["a.txt", "case_files/d.txt"]


@pytest.mark.parametrize("format", ["jsonl", "csv", "turtle", "table"])
def test_a_file_name_that_is_not_text(command, ads, format):
    with open(os.fsencode(ads) + b"/caf\xe9 #1.txt", "w") as file:
        file.write("1999 Saab 900")
    done = command("extract", "car-ad", "ads", "--format", format)
    assert done.returncode == 0
    assert "Saab" in done.stdout.decode()


def test_an_existing_file_is_left_alone_when_every_source_fails(command, tmp_path):
    (tmp_path / "cars.ttl").write_text("old")
    done = command("extract", "car-ad", "gone.txt", "-o", "cars.ttl")
    assert (done.returncode, done.err) == (1, "gone.txt: there is no such file or folder\n")
    assert [(path.name, path.read_text()) for path in tmp_path.iterdir()] == [("cars.ttl", "old")]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["extract", "car-add", "ads"], "Did you mean 'car-ad'"),
        (["extract", "car-ad", "ads", "-o", "cars.doc"], ".ttl"),
        (["extract", "car-ad", "ads", "--class", "Boat"], "no class 'Boat'"),
        (["extract", "car-ad", "ads/a.txt", "-o", "ads/a.txt", "--format", "csv"], "also an input"),
        (["extract", "bad.yaml", "ads"], "bad.yaml:1: "),
        (["query", "a.ttl", "SELECT"], "SELECT"),
        (["query", "a.ttl", "gone.rq"], "gone.rq"),
        (["ontology", "show", "boat"], "boat"),
    ],
)
def test_a_wrong_call_exits_with_2(command, ads, tmp_path, arguments, message):
    (tmp_path / "bad.yaml").write_text("clases: {}")
    (tmp_path / "a.ttl").write_text("<urn:a> <urn:b> 1 .")
    done = command(*arguments)
    assert (done.returncode, done.out) == (2, "")
    assert message in done.err
    assert "Traceback" not in done.err


def test_strict_makes_a_warning_a_failure(command):
    ad = b"Make: Honda\nModel: Civic"
    relaxed, strict = (command("extract", "car-ad", "-", *options, stdin=ad) for options in ([], ["--strict"]))
    assert (relaxed.returncode, strict.returncode) == (0, 1)
    assert relaxed.out == strict.out
    assert "year: required" in relaxed.err


def test_list_show_and_check(command, tmp_path):
    assert "car-ad" in [line.split()[0] for line in command("ontology", "list", "--format", "table").out.splitlines()]
    (tmp_path / "mine.yaml").write_text(command("ontology", "show", "meeting").out)
    assert command("check", "mine.yaml").returncode == 0
    (tmp_path / "mine.yaml").write_text(command("ontology", "show", "meeting").out.replace("18:30", "19:30"))
    done = command("check", "mine.yaml")
    assert (done.returncode, len(done.out.splitlines())) == (2, 3)


def test_rdf_and_csv_parse_back_to_equal_values(command, tmp_path):
    (tmp_path / "gates.yaml").write_text(
        "classes: {Gate: {key: [gate], properties: {gate: {count: 1}, code: identifier, opened: date, price: money}}}"
    )
    (tmp_path / "my gates #1.html").write_text("""<table><tr><th>Gate<th>Code<th>Opened<th>Price
    <tr><td>North Gate #2<td>007<td>unknown<td>1234567.89<tr><td>=SUM(A1)<td><td>2021-03-04<td>-5</table>""")  # fmt: skip
    rows = [
        {"gate": "North Gate #2", "code": "007", "price": Decimal("1234567.89")},
        {"gate": "=SUM(A1)", "opened": "2021-03-04", "price": -5},
    ]
    for format in ("turtle", "ntriples"):
        graph = rdflib.Graph().parse(
            data=command("extract", "gates.yaml", ".", "--format", format).out, format=format.replace("ntriples", "nt")
        )
        read = [
            {name.split("#")[1]: value.toPython() if "price" in name else str(value) for name, value in graph.predicate_objects(gate) if name.startswith("urn:ontobase:gates#")}
            for gate in graph.subjects(rdflib.RDF.type, rdflib.URIRef("urn:ontobase:gates#Gate"))
        ]  # fmt: skip
        assert sorted(read, key=lambda row: row["price"], reverse=True) == rows
        assert not any(
            value.ill_typed or not str(value) for value in graph.objects() if isinstance(value, rdflib.Literal)
        )
        assert str(tmp_path) not in graph.serialize()
    table = list(csv.DictReader(io.StringIO(command("extract", "gates.yaml", ".", "--format", "csv").out)))
    assert [(row["gate"], row["price"]) for row in table] == [("North Gate #2", "1234567.89"), ("'=SUM(A1)", "-5")]


def test_the_same_input_gives_the_same_bytes(command, ads):
    for index in range(18):
        (ads / f"{index}.txt").write_text(
            f"{2000 + index} Ford or Kia, red or blue, ${index + 5}00 or $3,000. Call 415-555-01{index:02}"
        )
    files = sorted(f"ads/{path.name}" for path in ads.iterdir())

    def run(seed, format, sources):
        options = {"env": os.environ | {"PYTHONHASHSEED": seed}} if seed else {}  # Or else a random one.
        return command("extract", "car-ad", *sources, "--evidence", "--format", format, **options).stdout

    written = {format: run(None, format, ["ads"]) for format in ("jsonl", "nquads", "xlsx")}
    for format, first in written.items():
        assert first == run("2", format, files) != b""
    assert sorted(written["jsonl"].splitlines()) == sorted(run("3", "jsonl", files[::-1]).splitlines())


def test_a_reader_that_leaves_early_causes_no_traceback(tmp_path):
    (tmp_path / "a.txt").write_text("".join(f"{1950 + index % 70} Ford, ${index + 100}\n\n" for index in range(1000)))
    line = [sys.executable, "-m", "ontobase", "extract", "car-ad", "a.txt"]
    with subprocess.Popen(line, cwd=tmp_path, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        assert b"Ford" in process.stdout.readline()
        process.stdout.close()
        assert process.stderr.read() == b""
