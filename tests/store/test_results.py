import csv
import io
import os
import subprocess
import sys
from datetime import UTC, date, datetime, time, timedelta
from decimal import Decimal

import openpyxl
import pytest
import rdflib

from ontobase import QueryResult, query
from ontobase.errors import OutputError, UsageError
from ontobase.formats import RESULT_FORMATS, format_for
from ontobase.values.model import Months, PartialDate, Url

pytestmark = pytest.mark.filterwarnings("ignore::DeprecationWarning:rdflib", "ignore::DeprecationWarning:pyparsing")

PRICES = "SELECT ?price ?brand ?note { ?b :price ?price ; :note ?note OPTIONAL { ?b :brand ?brand } } ORDER BY ?price"


def written(result, format):
    result.write(stream := io.BytesIO(), format)
    return stream.getvalue()


def test_solutions_are_dictionaries_that_can_be_read_again(ads):
    result = query(ads, PRICES)
    expected = [{"price": -20, "note": "=1+1"}, {"price": Decimal("450.5"), "brand": "Trek", "note": ":price"}]
    assert isinstance(result, QueryResult)
    assert (result.variables, list(result), list(result)) == (["price", "brand", "note"], expected, expected)
    assert list(result)[1]["brand"].iri == "https://example.org/trek"


def test_a_record_with_a_label_shows_as_its_iri(ads):
    assert list(query(ads, "SELECT ?b { ?b rdfs:label 'Second' }")) == [{"b": "urn:r:2"}]


@pytest.mark.parametrize(
    ("literal", "expected"),
    [
        ("false", False),
        ("1.5e0", 1.5),
        ("'007'", "007"),
        ("'chat'@fr", "chat"),
        ("'5'^^xsd:nonNegativeInteger", 5),
        ("'1998-03-04'^^xsd:date", date(1998, 3, 4)),
        ("'1998-03-04T05:06:07Z'^^xsd:dateTime", datetime(1998, 3, 4, 5, 6, 7, tzinfo=UTC)),
        ("'1998'^^xsd:gYear", PartialDate(1998)),
        ("'1998-03'^^xsd:gYearMonth", PartialDate(1998, 3)),
        ("'--05-23'^^xsd:gMonthDay", PartialDate(None, 5, 23)),
        ("'15:30:00'^^xsd:time", time(15, 30)),
        ("'P1DT1H20M0.5S'^^xsd:duration", timedelta(days=1, minutes=80, seconds=0.5)),
        ("'P14M'^^xsd:duration", Months(14)),
        ("'https://example.org/'^^xsd:anyURI", Url("https://example.org/")),
        ("'P1M1D'^^xsd:duration", "P1M1D"),
        ("'unknown'^^xsd:date", "unknown"),
        ("'1998-03-04+02:00'^^xsd:date", "1998-03-04+02:00"),
        ("'NaN'^^xsd:decimal", "NaN"),
        ("'INF'^^xsd:double", "INF"),
    ],
)
def test_values_are_typed_as_in_records(literal, expected, ads):
    (row,) = query(ads, f"SELECT ?v {{ BIND({literal} AS ?v) }}")
    assert (row["v"], type(row["v"])) == (expected, type(expected))


def test_formats_for_people_show_an_entrys_name(ads):
    result = query(ads, PRICES)
    assert written(result, "jsonl").splitlines()[1] == b'{"price": 450.5, "brand": "Trek", "note": ":price"}'
    assert written(result, "table").decode().splitlines()[-1].split() == ["450.5", "Trek", ":price"]
    sheet = openpyxl.load_workbook(io.BytesIO(written(result, "xlsx"))).active
    assert list(sheet.values)[1:] == [(-20, None, "=1+1"), (450.5, "Trek", ":price")]


@pytest.mark.parametrize("format", ["json", "xml", "tsv"])
def test_standard_formats_show_an_entrys_iri(format, ads):
    last = list(rdflib.query.Result.parse(io.BytesIO(written(query(ads, PRICES), format)), format=format))[-1]
    assert (last.price.value, last.brand) == (Decimal("450.5"), rdflib.URIRef("https://example.org/trek"))


def test_csv_keeps_formulas_as_text(ads):
    rows = list(csv.reader(io.StringIO(written(query(ads, PRICES), "csv").decode())))
    assert rows == [["price", "brand", "note"], ["-20", "", "'=1+1"], ["450.5", "https://example.org/trek", ":price"]]


@pytest.mark.parametrize(("price", "answer"), [(-20, True), (1, False)])
def test_ask(price, answer, ads):
    result = query(ads, f"ASK {{ ?b :price {price} }}")
    assert (bool(result), result.boolean, list(result)) == (answer, answer, [{"boolean": answer}])
    assert rdflib.query.Result.parse(io.BytesIO(written(result, "json")), format="json").askAnswer is answer


@pytest.mark.parametrize("sparql", ["CONSTRUCT WHERE { ?b :price ?p }", "DESCRIBE <urn:r:2>"])
def test_graphs(sparql, ads):
    result = query(ads, sparql)
    assert {"subject": "urn:r:2", "predicate": "https://schema.org/price", "object": -20} in list(result)
    assert len(rdflib.Graph().parse(data=written(result, "turtle"), format="turtle")) == len(list(result))


@pytest.mark.parametrize("format", ["table", "jsonl", "csv", "xlsx", "json", "xml", "tsv"])
@pytest.mark.parametrize("sparql", ["SELECT * {}", "SELECT * { ?b :price 1 }", "ASK {}"])
def test_results_with_nothing_in_them_can_be_written(sparql, format, ads):
    assert written(query(ads, sparql), format) or format in ("jsonl", "table")


def test_a_format_that_does_not_suit_is_refused(ads):
    with pytest.raises(UsageError, match=r"SELECT and ASK results cannot be turtle.*tsv"):
        written(query(ads, PRICES), "turtle")
    with pytest.raises(UsageError, match=r"cannot be json.*turtle"):
        written(query(ads, "DESCRIBE <urn:r:1>"), "json")
    with pytest.raises(OutputError, match="control character"):
        written(query(ads, r"SELECT ('\u0001' AS ?v) {}"), "xml")


def test_the_extension_gives_the_format():
    assert [format_for(name, RESULT_FORMATS) for name in ("a.JSON", "a.srx", "a.ttl")] == ["json", "xml", "turtle"]


def test_each_run_gives_the_same_bytes(file):
    path = file("blank.ttl", " ".join(f"[] <urn:p> [ <urn:q> {n % 7} ] ." for n in range(30)))
    code = """if True:
        import sys
        from ontobase import query
        for sparql in "SELECT * {?s ?p ?o}", "SELECT ?o (COUNT(*) AS ?n) {?s <urn:q> ?o} GROUP BY ?o":
            query(sys.argv[1], sparql).write(sys.stdout.buffer, "tsv")
        query(sys.argv[1], "CONSTRUCT WHERE {?s ?p ?o}").write(sys.stdout.buffer, "turtle")
    """
    first, second = (
        subprocess.check_output([sys.executable, "-c", code, path], env=os.environ | {"PYTHONHASHSEED": seed})
        for seed in "12"
    )
    assert first == second
