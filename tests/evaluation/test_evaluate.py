"""`evaluate`, from Python and as a command."""

import json
from itertools import permutations
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from typesetting import Press

import ontobase
from ontobase import Mismatch, Score

DOCUMENTS = Path(__file__).parents[2] / "examples/documents"
ORDER = ontobase.parse_ontology("""
locale: en-US
classes:
  Order:
    properties:
      customer: {frame: text}
      total: {frame: money}
      weight: {frame: quantity, unit: kg}
      placed: {frame: date}
      pickup: {frame: time}
      phone: {frame: phone, count: 0..*}
""")
ORDER_TEXT = "Customer: Zoë Müller\nTotal: $450.50\nWeight: 1.234 kg\nPlaced: March 4, 2021\nPickup: 6:30 pm\nPhone: 415-555-0123\n"
CARS = "<ul><li>2012 Honda Civic, $8,300<li>2009 Ford Focus, $4,100<li>2015 Toyota Yaris, $7,000</ul>"


@pytest.fixture(autouse=True)
def documents(tmp_path, monkeypatch):
    (tmp_path / "order.txt").write_text(ORDER_TEXT, "utf-8")
    (tmp_path / "cars.html").write_text(CARS)
    (tmp_path / "about.txt").write_text("We are closed on Sundays.")
    monkeypatch.chdir(tmp_path)


def evaluate(ontology, gold, encoding="utf-8", **options):
    text = gold if isinstance(gold, str) else "\n".join(map(json.dumps, gold))
    Path("gold").write_bytes(text.encode(encoding))
    return ontobase.evaluate(ontology, "gold", **options)


@pytest.mark.parametrize("format", ["csv", "jsonl"])
@pytest.mark.parametrize("name", ["car-ad", "obituary", "seminar", "court-opinion", "meeting"])
def test_what_extract_wrote_is_gold_without_a_mistake(name, format):
    records = ontobase.extract(name, DOCUMENTS / name, evidence=True)
    records.write(f"gold.{format}")
    result = ontobase.evaluate(name, f"gold.{format}")
    assert (result.mistakes, result.overall.f1, result.records.correct) == ([], 1, len(records))


def test_records_pair_in_any_order_and_only_labelled_properties_count():
    result = evaluate("car-ad", "_source,make,price\ncars.html,Ford,4200\ncars.html,Honda,8300\ncars.html,Kia,1\n")
    assert result.properties == {"make": Score(2, 3, 3), "price": Score(1, 3, 3)}
    assert (result.overall, result.records) == (Score(3, 6, 6), Score(2, 3, 3))
    assert result.mistakes == [
        Mismatch("wrong", "cars.html", 2, "price", "4200", "4100 USD"),
        Mismatch("missing", "cars.html", 4, "_record", "make: Kia; price: 1", None),
        Mismatch(
            "spurious", "cars.html", None, "_record", None, "year: 2015; make: Toyota; model: Yaris; price: 7000 USD"
        ),
    ]


ROWS = [(2012, "Honda", "Civic"), (2009, "Ford", "Focus"), (2015, "Toyota", "Yaris")]


@pytest.fixture(scope="module")
def car_ad():
    return ontobase.load_ontology("car-ad")


@settings(max_examples=15)
@given(
    rows=st.lists(st.tuples(*(st.sampled_from(column) for column in zip(*ROWS, strict=True))), min_size=1, max_size=5)
)
def test_no_other_pairing_agrees_better(rows, car_ad, tmp_path_factory):
    folder = tmp_path_factory.mktemp("pairing")
    (folder / "cars.html").write_text(CARS)
    (folder / "gold.csv").write_text(
        "_source,year,make,model\n" + "".join(f"cars.html,{y},{m},{n}\n" for y, m, n in rows)
    )
    best = max(
        sum(a == b for row, other in zip(rows, order, strict=False) for a, b in zip(row, other, strict=False))
        for order in permutations([*ROWS, (), ()])
    )
    assert ontobase.evaluate(car_ad, folder / "gold.csv").overall.correct == best


def test_a_source_alone_says_that_there_is_no_record():
    result = evaluate("car-ad", [{"_source": "about.txt"}, {"_source": "cars.html", "make": None}])
    assert (result.records, result.properties) == (Score(0, 3, 0), {"make": Score(0, 3, 0)})
    assert (result.overall.precision, result.overall.recall, result.overall.f1) == (0, None, 0)


@pytest.mark.parametrize(
    ("name", "written", "is_equal"),
    [
        ("total", 450.5, True), ("total", "450,50", True), ("total", "$450.50", True), ("total", "€450.50", False),
        ("total", 450, False), ("weight", "1234 g", True), ("weight", "1.234", True), ("weight", "1.234 lb", False),
        ("placed", "4-Mar-21", True), ("placed", "2021-03-04 00:00:00", True), ("placed", "2021-03", False),
        ("pickup", "6:30:00 PM", True), ("pickup", "6:30", False), ("customer", "zoë  müller", True),
        ("phone", 14155550123, True), ("phone", ["(415) 555-0123"], True), ("phone", "415-555-0124", False),
    ],
)  # fmt: skip
def test_values_are_compared_by_their_type(name, written, is_equal):
    assert evaluate(ORDER, [{"_source": "order.txt", name: written}]).properties == {name: Score(is_equal, 1, 1)}


def test_a_unit_that_is_not_known_is_a_mistake():
    result = evaluate(ORDER, "_source,weight,weight_unit\norder.txt,1.234,sacks")
    assert result.mistakes == [Mismatch("wrong", "order.txt", 2, "weight", "1.234 sacks", "1.234 kg")]


def test_an_ambiguous_date_follows_the_other_dates_or_the_locale():
    gold = "_source,placed\norder.txt,04/03/2021\n"
    with pytest.raises(ontobase.UsageError, match=r"gold:2: placed '04/03/2021' may be 2021-03-04 or 2021-04-03"):
        evaluate(ORDER, gold)
    assert evaluate(ORDER, gold, locale="en-GB").overall.correct == 1
    assert evaluate(ORDER, gold + "about.txt,25/03/2021", locale="en-US").overall.correct == 1


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("separator", [";", "\t", "|"])
def test_csv_as_a_spreadsheet_saves_it(separator, encoding):
    gold = "Orders, checked;;;\r\n\r\n_Source;CUSTOMER; Total ;Weight;_note\r\n;;;\r\norder.txt;Zoë Müller;450,5;1,234;sure\r\n"
    assert evaluate(ORDER, gold.replace(";", separator), encoding).overall == Score(3, 3, 3)


def test_nested_records_are_paired_and_keep_their_values_together():
    source = DOCUMENTS / "obituary/notices.txt"
    result = evaluate(
        "obituary",
        f"_source,name,relatives.name,relatives.relation\n{source},Henry Brandt,Greta; Nora; Paul,child; spouse; child\n"
        f'{source},Alma R. Voss,"Ruth Amsel; Carl Voss; Emil Voss; ""Al; Jr""",son; son; ; \n',
    )
    assert result.properties["relatives.name"] == Score(6, 6, 7)
    assert {(one.kind, one.expected, one.found) for one in result.mistakes} == {
        ("wrong", "son", "sister"), ("spurious", None, "son"), ("missing", "Al; Jr", None),
    }  # fmt: skip


def test_an_empty_nested_property_labels_what_is_inside_it():
    result = evaluate("obituary", [{"_source": str(DOCUMENTS / "obituary/notices.txt"), "relatives": []}])
    assert result.properties == {"relatives.name": Score(0, 6, 0), "relatives.relation": Score(0, 6, 0)}


def test_a_list_inside_a_list_is_read_from_csv():
    owners = "classes: {Shop: {properties: {owners: {class: Owner, count: 0..*}}}, Owner: {properties: {name: person, phone: {frame: phone, count: 0..*}}}}"
    gold = "_source,owners.name,owners.phone\nabout.txt,Jo; ; Al,; [555-0101; 555-0102]; 555-0103"
    (mistake,) = evaluate(ontobase.parse_ontology(owners), gold).mistakes
    assert (
        mistake.expected
        == "owners.name: Jo; owners.phone: 555-0101; owners.phone: 555-0102; owners.name: Al; owners.phone: 555-0103"
    )


def test_a_source_is_beside_the_gold_file_or_else_in_the_working_folder():
    Path("labels").mkdir()
    Path("labels/cars.html").write_text("<p>2001 Kia Rio, $900")
    Path("labels/gold.csv").write_text("_source,make\ncars.html,Kia\nabout.txt,\n")
    result = ontobase.evaluate("car-ad", "labels/gold.csv")
    assert (result.overall, result.failures) == (Score(1, 1, 1), [])


@pytest.mark.parametrize(
    ("gold", "message"),
    [
        ("", "gold file is empty"),
        ("PK\x03\x04\0\0", "save it as CSV"),
        ("file,total\norder.txt,1", "no header has a _source column"),
        ("_source,total\n", "no row under the header"),
        ("Title\n_source,totl\norder.txt,1", "gold:2: there is no property 'totl'. Did you mean 'total'"),
        ("_source,total,Total\norder.txt,1,2", "two columns total"),
        ("_source,total\n\n,1", "gold:3: _source names no file"),
        ("_source,total\norder.txt,1,200", "'200' is under no header"),
        ('_source,total\norder.txt,"1\n', "gold:2: a quoted cell is not closed"),
        ("_source;weight\norder.txt;1.234", "may be 1.234 or 1234"),
        ("_source,placed\norder.txt,44259", "placed '44259' cannot be read as a value of the type date"),
        ("_source,phone\norder.txt,1.41556E+10", "has lost digits"),
        ('{"_source": "order.txt"}\n{"_source": ', "gold:2: this is not JSON"),
        ('[{"_source": "order.txt"}]', "one record on each line"),
        ('{"_source": "order.txt", "customer": {"a": 1}}', "where a value belongs"),
        ('{"_source": "order.txt", "_type": "Car"}', "give --class"),
    ],
)
def test_a_mistake_in_gold_is_named(gold, message):
    with pytest.raises(ontobase.UsageError, match=message):
        evaluate(ORDER, gold)


def test_the_command_writes_json_lines_in_a_pipe_and_a_table_if_asked(command):
    Path("gold.csv").write_text("_source,make\ncars.html,Ford\ncars.html,Honda\n")
    done = command("evaluate", "car-ad", "gold.csv")
    lines = [json.loads(line) for line in done.out.splitlines()]
    assert (done.returncode, done.err) == (0, "")
    assert lines[0] == {
        "kind": "score",
        "property": "make",
        "precision": 0.6667,
        "recall": 1,
        "f1": 0.8,
        "correct": 2,
        "extracted": 3,
        "expected": 2,
    }
    assert [(line["kind"], line["property"]) for line in lines[1:]] == [
        ("score", "_overall"),
        ("score", "_record"),
        ("spurious", "_record"),
    ]
    table = command("evaluate", "car-ad", "gold.csv", "--format", "table").out
    assert ["_overall", "0.667", "1.000", "0.800", "2", "3", "2"] in [line.split() for line in table.splitlines()]


def test_a_failed_source_is_named_and_left_out(command):
    Path("gold.csv").write_text("_source,make\ngone.html,Kia\ncars.html,Ford\n")
    done = command("evaluate", "car-ad", "gold.csv")
    assert (done.returncode, json.loads(done.out.splitlines()[0])["expected"]) == (1, 1)
    assert "gone.html: there is no such file" in done.err


def test_the_command_overwrites_nothing_when_it_fails(command):
    Path("gold.jsonl").write_text(gold := '{"_source": "gone.html"}')
    Path("scores.jsonl").write_text("earlier")
    assert command("evaluate", "car-ad", "gold.jsonl", "-o", "scores.jsonl").returncode == 1
    assert command("evaluate", "car-ad", "gold.jsonl", "-o", "gold.jsonl").returncode == 2
    assert command("evaluate", "car-ad", "none.csv", "-o", "scores.jsonl").returncode == 2
    assert (Path("gold.jsonl").read_text(), Path("scores.jsonl").read_text()) == (gold, "earlier")


def test_a_synonym_in_gold_is_its_lexicon_entry():
    Path("ad.txt").write_text("2012 Chevrolet Malibu, $8,300")
    assert evaluate("car-ad", "_source,make\nad.txt,CHEVY\n").overall == Score(1, 1, 1)
    assert evaluate("car-ad", "_source,make\nad.txt,VW\n").overall == Score(0, 1, 1)


def test_gold_may_allow_any_of_several_values():
    gold = {"_source": "order.txt", "customer": {"any": ["Z. Müller", "zoë müller"]}, "total": {"any": [1, 2]}}
    result = evaluate(ORDER, [gold])
    assert result.overall == Score(1, 2, 2)
    assert result.mistakes[0].expected == "1 or 2"
    with pytest.raises(ontobase.UsageError, match="gold:1: total has no list"):
        evaluate(ORDER, [gold | {"total": {"any": []}}])


def test_what_one_record_leaves_unlabelled_is_not_scored_there():
    gold = "_source,make,price,_unlabelled\ncars.html,Honda,,Price; year\ncars.html,Ford,,\ncars.html,Toyota,7000,\n"
    assert evaluate("car-ad", gold).properties["price"] == Score(1, 2, 1)
    with pytest.raises(ontobase.UsageError, match="gold:2: there is no property 'prize'"):
        evaluate("car-ad", gold.replace("Price;", "prize;"))


def test_evaluate_reads_sources_as_extract_would(command, tmp_path):
    (tmp_path / "thing.yaml").write_text("classes: {Thing: {properties: {name: title, price: money}}}")
    (tmp_path / "stock.csv").write_text("Name,Price,Trade\nLamp,$5,$3\nDesk,$50,$30\n")
    (tmp_path / "map.yaml").write_text("version: 1\ntables:\n- matches: [{source: Trade, target: price}]\n")
    (tmp_path / "two.pdf").write_bytes(Press().put(60, 99, "Price: $7").turn().put(60, 300, "Price: $8").pdf())
    (tmp_path / "gold.csv").write_text("_source,price\nstock.csv,3\nstock.csv,30\ntwo.pdf,8\n")
    done = command("evaluate", "thing.yaml", "gold.csv", "--mapping", "map.yaml", "--pages", "2", "-j", "0")
    assert {json.loads(line).get("f1") for line in done.out.splitlines()} == {1}
    assert "takes no --jobs" in command("evaluate", "thing.yaml", "gold.csv", "--fit", "--jobs", "2").err
