import csv
import io
import json
import os
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import ontobase

ROOT = Path(__file__).parent.parent.parent
ADS = {
    "civic.txt": "2012 Honda Civic, red, 95k miles, $8,300. Call 415-555-0134 or 415-555-0135.",
    "accord.txt": "2008 Honda Accord, blue, 142k miles, $5,500.",
    "camry.txt": "2015 Toyota Camry, red, 72k miles, $11,200.",
}
PARTS = """
name: part
classes:
  Part:
    key: [code]
    properties:
      name: {frame: title, count: 1}
      code: identifier
      price: money
      lengths: {frame: quantity, count: 0..*}
      maker: {class: Maker}
  Maker:
    properties:
      name: organization
      town: {}
"""
PART = 'Bolt "M8" {x} \\ (a+b\nCode: AB-2041\nPrice: $3\nLengths: 5 cm, 2 ft\nMaker: Acme Ltd\nTown: Leeds'


@pytest.fixture(scope="module")
def db(tmp_path_factory):
    folder = tmp_path_factory.mktemp("ask")
    for name, text in (ADS | {"part.yaml": PARTS, "a.txt": PART, "b.txt": PART}).items():
        (folder / name).write_text(text)
    ontobase.extract("car-ad", [folder / name for name in ADS], db=folder / "all.db")
    ontobase.extract(folder / "part.yaml", [folder / "a.txt", folder / "b.txt"], db=folder / "all.db")
    return folder / "all.db"


def test_the_command_prints_rows_and_shows_its_sparql_and_unknown_words(command, db):
    done = command("ask", db, "shiny red hondas under $9,000, 2012 or newer")
    (row,) = map(json.loads, done.out.splitlines())
    assert (done.returncode, row["model"], row["price"], row["price_unit"]) == (0, "Civic", 8300, "USD")
    assert row["phone"] == ["+14155550134", "+14155550135"]
    sparql, _, unknown = done.err.partition("warning: ")
    assert unknown == "not understood: shiny\n"
    assert {row["model"] for row in ontobase.query(db, sparql)} == {"Civic"}


def test_a_refusal_exits_with_2_and_strict_with_1(command, db):
    refused = command("ask", db, "hondas without a sunroof")
    assert (refused.returncode, refused.out) == (2, "")
    assert "not understood: sunroof" in refused.err
    assert command("ask", db, "shiny hondas", "--strict").returncode == 1


def test_the_ontology_that_understands_most_reads_the_question(db):
    assert ontobase.ask(db, "how many toyotas").ontology == "car-ad"
    assert ontobase.ask(db, "how many parts").rows == [{"count": 1}]  # Its two records are one thing.
    assert ontobase.ask(db, "made in Leeds").ontology == "part"
    assert "suits part too" in ontobase.ask(db, "under $6,000").warnings[0]
    assert [row["code"] for row in ontobase.ask(db, "under $6,000", ontology="part")] == ["AB-2041"]


def test_rows_have_the_shape_of_records_and_lead_to_their_things(db):
    answer = ontobase.ask(db, "parts longer than 60 cm")
    assert answer.rows[0]["maker"] == {"name": "Acme Ltd", "town": "Leeds"}
    assert set(answer.rows[0]["lengths"]) == {ontobase.Amount(5, "cm"), ontobase.Amount(2, "ft")}
    assert ontobase.open_db(db).entity(answer.subjects[0])["code"] == "AB-2041"
    assert ontobase.ask(db, "parts longer than 61 cm").rows == []
    answer.write(stream := io.BytesIO(), "csv")
    (row,) = csv.DictReader(io.StringIO(stream.getvalue().decode("utf-8-sig")))
    assert (row["maker.town"], sorted(row["lengths"].split("; "))) == ("Leeds", ["2 ft", "5 cm"])


def test_keywords_choose_the_columns(db):
    assert ontobase.ask(db, "mileage of the camry").columns == ["year", "make", "model", "mileage", "mileage_unit"]


def test_the_average_of_nothing_is_no_row(db):
    assert ontobase.ask(db, "average price of fords").rows == []


@pytest.mark.parametrize("text", ["M8 {x} \\ (a+b", '“M8" {x} \\ (a+b”', "'x} \\ (a+b'"])
def test_marks_in_a_question_stay_text(db, text):
    assert len(ontobase.ask(db, f"parts named {text}", ontology="part")) == 1
    assert len(ontobase.ask(db, 'parts named "z.* } UNION { ?thing ?p ?o } #"', ontology="part")) == 0


def test_an_rdf_file_needs_an_ontology_unless_it_is_bundled(tmp_path):
    ontobase.extract("car-ad", text=ADS["civic.txt"]).write(tmp_path / "cars.nt")
    assert ontobase.ask(tmp_path / "cars.nt", "how many hondas").rows == [{"count": 1}]
    ontobase.extract(ontobase.parse_ontology(PARTS), text=PART).write(tmp_path / "parts.ttl")
    with pytest.raises(ontobase.UsageError, match="--ontology"):
        ontobase.ask(tmp_path / "parts.ttl", "how many parts")


def test_an_ontology_that_the_data_has_nothing_of_is_pointed_out(db):
    assert ontobase.ask(db, "how many books", ontology="book").warnings == [
        "the data has no record of the ontology book"
    ]


def test_a_long_question_is_refused(db):
    with pytest.raises(ontobase.QuestionError, match="1,000 characters"):
        ontobase.ask(db, "red " * 300)


def test_adjectives_need_values_with_an_order():
    with pytest.raises(ontobase.OntologyError, match="text values have no order"):
        ontobase.parse_ontology("classes: {A: {properties: {colour: {more: [bright]}}}}")


WORDS = (
    "red hondas toyota not or and , but under over between to than $9,000 9k 2012 3 5 km miles price mileage colour phone "
    'cheapest newer most how many average total by each top first with no cars " \\ } + - € of the'
).split()


@settings(max_examples=40)
@given(st.lists(st.sampled_from(WORDS), max_size=7))
def test_any_words_give_an_answer_or_a_refusal(db, words):
    try:
        answer = ontobase.ask(db, " ".join(words), ontology="car-ad")
    except ontobase.QuestionError as error:
        assert str(error)
    else:
        assert len(answer.subjects) == len(answer.rows) <= 4
        assert "not" not in answer.not_understood


def test_the_sparql_is_the_same_whatever_the_hash_seed(command, db):
    question = "red or blue hondas in leeds under 9000 by price"
    runs = [command("ask", db, question, env=os.environ | {"PYTHONHASHSEED": seed}) for seed in "12"]
    assert runs[0].out and (runs[0].out, runs[0].err) == (runs[1].out, runs[1].err)
