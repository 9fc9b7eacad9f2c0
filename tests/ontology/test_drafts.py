"""A draft passes `check`, and gives the records of its own sample that a person would expect."""

import json
from decimal import Decimal
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import ontobase
from ontobase.output import to_json

EXAMPLES = Path(__file__).parents[2] / "examples"

CARDS = """<title>Rooms</title><nav><a href="/">Home</a></nav><h1>Rooms to let</h1>
<div class="card"><h3><a href="1">Attic studio</a></h3><span class="card-district">Northgate</span><p>£620</p><p>Available: 3 May 2024</p></div>
<div class="card"><h3><a href="2">Garden flat</a></h3><span class="card-district">Old Town</span><p>£840</p><p>Available: 1 June 2024</p></div>
<div class="card"><h3><a href="3">Canal room</a></h3><span class="card-district">Quayside</span><p>£510</p><p>Available: 9 June 2024</p></div>
<footer>Phone: 020 7946 0000</footer>"""

DETAIL = """<title>Canvas Tent - Outfitters</title>
<script type="application/ld+json">{"@type": "Product", "name": "Canvas Tent", "sku": "0042", "offers": {"price": "149.50", "priceCurrency": "EUR"}}</script>
<nav><a href="/">Home</a></nav><h1>Canvas Tent</h1><p>€149.50</p>
<dl><dt>Material<dd>Cotton<dt>Weight<dd>9.5 kg</dl>
<table><tr><td>Sleeps<td>4<tr><td>Waterproof<td>yes</table>
<h2>Features</h2><ul><li>Two doors<li>Steel poles</ul>
<h2>Related</h2><ul><li><a href="a">Pegs</a> €4<li><a href="b">Mallet</a> €9<li><a href="c">Lamp</a> €19</ul>"""

LABELLED = """Name: Ann Lee
Born: 3 May 1980
Phone: 415-555-0134

Name: Omar Haddad
Born: 9 June 1975

Name: Ines Valk
Born: 1 March 1990
Phone: 415-555-0177"""


def drafted(sample):
    ontology = ontobase.parse_ontology(ontobase.draft_ontology(sample))
    assert ontobase.check(ontology) == []
    objects = [json.loads(to_json(record), parse_float=Decimal) for record in ontobase.extract(ontology, sample)]
    return [
        {key: value for key, value in one.items() if key[0] != "_" and not key.endswith("_unit")} for one in objects
    ]


@pytest.mark.parametrize(
    ("name", "count", "first"),
    [
        ("documents/car-ad/auction.md", 3, {"year": 2009, "make": "Toyota", "model": "Yaris", "asking": 2900}),
        ("documents/car-ad/dealer.html", 3, {"title": "2016 Honda Civic", "price": 11750, "distance": 74200}),
        ("documents/car-ad/private.txt", 1, {"year": 2008, "price": 5500, "phone": "(510) 555-0177"}),
        (
            "documents/court-opinion/opinions.html",
            4,
            {"title": "Delacroix v. Town of Pinehurst", "number": "20-1402", "date": "2021-03-11"},
        ),
        (
            "documents/meeting/schedule.html",
            6,
            {"date": "2024-01-09", "time": "18:30:00", "address": "12 Alder Street"},
        ),
        ("documents/obituary/notices.txt", 2, {"name": "Alma R. Voss", "date": "2019-03-03"}),
        ("documents/seminar/announcement.eml", 1, {"title": "What lake sediments remember", "date": "2025-03-04"}),
        ("tutorial/ads/board.txt", 2, {"title": "Velocita Pro", "length": 54, "price": 980}),
        ("tutorial/ads/shop.html", 3, {"bicycle": "Summit Tourer", "frame": 56, "colour": "green", "price": 450}),
    ],
)
def test_the_example_documents(name, count, first):
    records = drafted(EXAMPLES / name)
    assert (len(records), {key: records[0].get(key) for key in first}) == (count, first)


def test_cards_give_their_labels_class_names_and_kinds_of_value():
    assert drafted(ontobase.Content(CARDS))[1:] == [
        {"title": "Garden flat", "district": "Old Town", "price": 840, "available": "2024-06-01"},
        {"title": "Canal room", "district": "Quayside", "price": 510, "available": "2024-06-09"},
    ]


@pytest.mark.parametrize("has_data", [True, False])
def test_a_detail_page_gives_one_record_and_not_its_related_items(has_data):
    page = DETAIL if has_data else DETAIL.replace("ld+json", "other")
    shown = {"title": "Canvas Tent", "price": Decimal("149.50"), "material": "Cotton", "weight": Decimal("9.5")}
    shown |= {"sleeps": 4, "waterproof": True, "features": ["Two doors", "Steel poles"]}
    assert drafted(ontobase.Content(page)) == [shown | ({"sku": "0042"} if has_data else {})]


def test_labelled_paragraphs():
    assert drafted(ontobase.Content(LABELLED))[:2] == [
        {"name": "Ann Lee", "born": "1980-05-03", "phone": "415-555-0134"},
        {"name": "Omar Haddad", "born": "1975-06-09"},
    ]


def test_a_day_order_is_asked_for_and_not_guessed():
    draft = ontobase.draft_ontology(ontobase.Content("Invoice for the desk\nDue: 03/04/2021\nTotal: $40"))
    assert "03/04/2021 can be read in two ways" in draft
    assert (
        ontobase.extract(ontobase.parse_ontology(draft), text="Due: 03/04/2021\nTotal: $5", locale="en-GB")[0][
            "due"
        ].month
        == 4
    )


def test_a_table(tmp_path):
    (tmp_path / "stock.csv").write_text(
        "Item no;Name: short;Weight (kg);Sold\n007;Tent;9,5;25.04.2021\n008;Stove;1,25;03.05.2021\n"
    )
    first, second = drafted(tmp_path / "stock.csv")
    assert first == {"item_no": "007", "name_short": "Tent", "weight": Decimal("9.5"), "sold": "2021-04-25"}
    assert second["sold"] == "2021-05-03"
    assert "# Tent | Stove\n" in ontobase.draft_ontology(tmp_path / "stock.csv")


def test_owl_gives_yaml_with_the_same_records(tmp_path):
    (tmp_path / "mine.yaml").write_text(
        "imports: [product]\nclasses: {Mine: {extends: Product, properties: {gears: integer}}}"
    )
    (tmp_path / "mine.ttl").write_text(ontobase.export_owl(tmp_path / "mine.yaml"), "utf-8")
    for owl in (EXAMPLES / "standards/shop.ttl", tmp_path / "mine.ttl"):
        draft = ontobase.parse_ontology(ontobase.draft_ontology(owl))
        ours, theirs = (ontobase.extract(one, EXAMPLES / "standards/bicycles.txt").to_graph() for one in (draft, owl))
        assert len(ours) > 10
        assert set(ours) == set(theirs)


pieces = st.sampled_from(
    [
        "Price",
        "Name",
        "x_unit",
        "é'#",
        "{a}",
        ": ",
        "\n",
        "\n\n",
        "$5",
        " 3 May 2020 ",
        "7 kg",
        "\t",
        "\x85",
        "Ann Lee, ",
    ]
)


@settings(max_examples=12)
@given(st.lists(pieces, min_size=8, max_size=30).map("".join))
def test_any_text_gives_a_draft_that_finds_a_record_or_else_a_reason(text):
    try:
        assert drafted(ontobase.Content(text, "any.txt"))
    except ontobase.SourceError as error:
        assert error.cause == ontobase.Cause.EMPTY


def test_the_starter_checks_and_is_never_overwritten(command, tmp_path):
    assert command("ontology", "new", "-o", "desks.yaml").returncode == 0
    assert ontobase.check(tmp_path / "desks.yaml") == []
    assert ontobase.load_ontology(tmp_path / "desks.yaml").name == "desks"
    again = command("ontology", "new", "-", "-o", "desks.yaml", stdin=LABELLED.encode())
    assert (again.returncode, "may hold your edits" in again.err) == (2, True)
    assert "born: {frame: date, count: 1}" in command("ontology", "new", "-", stdin=LABELLED.encode()).out
