import io
import pickle
import subprocess
import sys
from datetime import date, time, timedelta
from decimal import Decimal

import pytest
from bs4 import BeautifulSoup
from rdflib import URIRef

import ontobase

PAGE = "<table><tr><td>2012 Honda Civic<td>$8,300.50<tr><td>2015 Ford Focus<td>$7,100</table>"


@pytest.mark.parametrize("wrap", [str.encode, ontobase.Content, lambda page: BeautifulSoup(page, "lxml"), lambda page: BeautifulSoup(page, "lxml").table])  # fmt: skip
def test_sources_in_memory(wrap):
    assert [record["make"] for record in ontobase.extract("car-ad", wrap(PAGE))] == ["Honda", "Ford"]


def test_paths_and_lists_of_them(tmp_path):
    (tmp_path / "a.html").write_text(PAGE)
    for source in (tmp_path, str(tmp_path / "a.html"), tmp_path.glob("*")):
        assert [record.source for record in ontobase.extract("car-ad", source)] == [str(tmp_path / "a.html")] * 2


def test_text_given_as_a_path_says_what_to_do():
    with pytest.raises(ontobase.SourceError, match="text="):
        ontobase.extract("car-ad", PAGE)


def test_values_are_typed():
    ontology = ontobase.parse_ontology(
        "classes: {A: {properties: {day: date, since: date, at: time, takes: duration, fee: money}}}"
    )
    [record] = ontobase.extract(
        ontology, text="Day: 3 May 2021\nSince: March 1911\nAt: 3 pm\nTakes: 90 min\nFee: €4.50"
    )
    assert record == {
        "day": date(2021, 5, 3), "since": ontobase.PartialDate(1911, 3), "at": time(15), "takes": timedelta(minutes=90),
        "fee": Decimal("4.50"), "fee_unit": "EUR",
    }  # fmt: skip
    assert pickle.loads(pickle.dumps(record)) == record


def test_to_graph_and_dataframe():
    records = ontobase.extract("car-ad", text=PAGE)
    prices = records.to_graph().objects(None, URIRef("urn:ontobase:car-ad#price"))
    assert sorted(price.toPython() for price in prices) == [7100, Decimal("8300.50")]
    assert records.to_dataframe()["year"].sum() == 2012 + 2015


def test_write_and_query(tmp_path):
    ontobase.extract("car-ad", text=PAGE).write(tmp_path / "cars.ttl")
    result = ontobase.query(
        tmp_path / "cars.ttl", "SELECT ?make { [] a :Car; :make ?make; :price ?p FILTER(?p < 8000) }"
    )
    assert list(result) == [{"make": "Ford"}]


def test_without_consensus_and_workers_a_stream_reads_a_source_only_when_its_records_are_wanted():
    asked = []
    stream = ontobase.stream_records(
        "car-ad",
        (asked.append(index) or ontobase.Content(PAGE, str(index)) for index in range(3)),
        consensus=False,
        jobs=0,
    )
    next(iter(stream))
    assert asked == [0]
    stream.write(io.BytesIO())
    assert (stream.report.read, stream.report.records) == (3, 6)


def test_one_failure_warns_and_all_failing_raises(tmp_path):
    with pytest.warns(ontobase.SourceWarning, match="gone.txt"):
        records = ontobase.extract("car-ad", tmp_path / "gone.txt", PAGE.encode())
    assert (len(records), records.report.failures[0].cause) == (2, ontobase.Cause.MISSING)
    with pytest.raises(ontobase.SourceError, match="no file to read"):
        ontobase.extract("car-ad", tmp_path)


@pytest.mark.parametrize("options", [{"cls": "Boat"}, {"locale": "xx"}, {"records": "few"}])
def test_a_wrong_option_fails_before_any_reading(options):
    with pytest.raises(ontobase.UsageError):
        ontobase.stream_records("car-ad", "nowhere", **options)


def test_every_public_name_is_there_and_documented():
    for name in ontobase.__all__:
        assert getattr(ontobase, name).__doc__, name


def test_calls_that_read_no_ontology_load_neither_its_language_nor_the_extractor(tmp_path):
    (tmp_path / "a.csv").write_text("Make,Year,Price\nHonda,2012,$8300\nFord,2015,$7100")
    ontobase.extract("car-ad", tmp_path / "a.csv", db=tmp_path / "a.db")
    code = """import io, sys, ontobase as o
o.read_text("a.csv"), o.match("a.csv", "a.csv"), o.search("a.db", "honda"), o.bundled_ontologies()
o.export("a.db").write("b.csv"), o.query("a.db", "SELECT * { ?s :make ?o }").write(io.BytesIO(), "csv")
print(*sys.modules)"""
    done = subprocess.run([sys.executable, "-c", code], cwd=tmp_path, capture_output=True, text=True, check=True)
    assert "ontobase.pipeline.extractor" not in done.stdout.split()
