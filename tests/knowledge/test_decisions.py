"""People's corrections, and the review of records."""

import json
import shutil
from datetime import date
from decimal import Decimal
from pathlib import Path

import pytest
from shop import ONTOLOGY, ad, exported, opened, rows, store

import ontobase

TABLE = "serial,brand,price\nABC123456,Trek,$450\nXYZ000001,Giant,$90\n"


def first():
    return next(iter(ontobase.export("shop.db", evidence=True)))


def test_a_correction_outlives_a_changed_source_and_a_changed_ontology(command):
    _, (record, _) = opened({"a.csv": TABLE})
    assert command("db", "correct", "shop.db", record, "price", "$4,500").returncode == 0
    Path("shop.yaml").write_text(ONTOLOGY.replace("colour: {}", "size: {}"))
    report = store({"a.csv": TABLE + "XYZ000002,Giant,$10\n"})
    assert (report.read, report.warnings) == (1, [])
    assert [one["price"] for one in ontobase.export("shop.db")] == [4500, 90, 10]
    assert [one["price"] for one in ontobase.export("shop.db", corrected=False)] == [450, 90, 10]
    assert rows("SELECT (MAX(?p) AS ?most) { ?b :price ?p }") == [{"most": 4500}]
    evidence = json.loads(exported(evidence=True).splitlines()[0])["_evidence"]
    assert (evidence["price"][0]["origin"], evidence["brand"][0]["text"]) == ("correction", "Trek")


def test_a_correction_whose_record_is_gone_is_reported_and_applies_again_when_it_is_back(command):
    base, (record, _) = opened({"a.csv": TABLE})
    base.correct(record, "colour", "red")
    (warning,) = store({"a.csv": TABLE.replace("ABC123456", "DEF123456")}).warnings
    assert all(part in warning for part in ("ads/a.csv", "correction of colour", record, "colour: red", "is gone"))
    assert warning in command("db", "status", "shop.db").err
    assert warning in command("export", "shop.db").err
    assert "colour" not in first()
    store({"a.csv": TABLE})
    assert (first()["colour"], base.lost_decisions()) == ("red", [])


def test_a_correction_that_the_ontology_has_no_place_for_is_reported():
    base, (record,) = opened({"a.txt": ad()})
    base.correct(record, "colour", "red")
    Path("shop.yaml").write_text(ONTOLOGY.replace("colour: {}", "colour: {frame: integer}"))
    store()
    assert [one.cause for one in base.lost_decisions()] == ["the ontology no longer has a property of that kind"]
    assert "colour" not in first()
    base.undo(record)
    assert base.lost_decisions() == []


@pytest.mark.parametrize(
    ("name", "given", "value"),
    [
        ("price", ["9,000"], 9000),
        ("price", [Decimal("1.234")], Decimal("1.234")),
        ("price", [], None),
        ("built", ["4 March 2011"], date(2011, 3, 4)),
        ("built", [date(2011, 3, 4)], date(2011, 3, 4)),
        ("brand", ["edoardo"], "Bianchi"),
        ("brand", ["Raleigh"], "Raleigh"),
        ("extras", ["bell", "a 'horn'; --"], ["bell", "a 'horn'; --"]),
    ],
)
def test_a_given_value_is_read_by_the_propertys_frame(name, given, value):
    base, (record,) = opened({"a.txt": ad()})
    base.correct(record, name, *given)
    assert first().get(name) == value
    assert first().get("price_unit") == ("USD" if given else None)


@pytest.mark.parametrize(
    ("name", "given", "complaint"),
    [
        ("prize", ["1"], "no property 'prize'"),
        ("price", ["soon"], "cannot be the price"),
        ("price", ["1", "2"], "at most 1"),
        ("seller", ["Jo"], "holds records"),
        ("colour", [" "], "empty text"),
    ],
)
def test_a_wrong_correction_is_refused(name, given, complaint):
    base, (record,) = opened({"a.txt": ad()})
    with pytest.raises(ontobase.UsageError, match=complaint):
        base.correct(record, name, *given)
    assert base.status().corrected == 0


def test_a_nested_value_is_corrected_and_its_neighbours_keep_their_evidence():
    base, (one, other) = opened({"a.txt": ad(seller="Jo Doe", email="jo@example.org"), "b.txt": ad("XYZ000001")})
    base.correct(one, "seller.name", "Joe Doe")
    base.correct(other, "seller.email", "jo@example.org")
    seller = first()["seller"]
    assert (seller["name"], seller.evidence["email"][0].text) == ("Joe Doe", "jo@example.org")
    assert base.entity(other)["seller"]["name"] == "Joe Doe"


def test_one_of_several_nested_records_is_corrected_added_and_removed():
    Path("shop.yaml").write_text(ONTOLOGY.replace("{class: Seller}", "{class: Seller, count: 0..*}"))
    base, (record,) = opened({"a.txt": ad(seller="Jo Doe")})
    base.correct(record, "seller.2.name", "Al Roe")
    base.correct(record, "seller.1.email", "jo@example.org")
    assert [dict(one) for one in first()["seller"]] == [
        {"name": "Jo Doe", "email": "jo@example.org"},
        {"name": "Al Roe"},
    ]
    base.correct(record, "seller.1")
    assert [one["name"] for one in first()["seller"]] == ["Al Roe"]


def test_a_corrected_key_merges_and_a_corrected_value_outvotes_the_sources():
    base, (*_, last) = opened({"a.txt": ad(), "b.txt": ad(colour="red"), "c.txt": ad("ABC123465", price="$1")})
    base.correct(last, "serial", "ABC123456")
    assert [one["price"] for one in base.records(merged=True)] == [450]
    base.correct(last, "price", "$2")
    store(locale="en-GB")
    assert [one["price"] for one in base.records(merged=True)] == [2]
    with pytest.raises(ontobase.UsageError, match="merged from 3 records"):
        base.correct(base.entity(last).id, "price", "$3")


def test_a_rejected_record_is_left_out_until_that_is_undone():
    base, (record, _) = opened({"a.txt": ad(price="$1"), "b.txt": ad()})
    base.reject(record)
    store(locale="en-GB")
    assert [(one["price"], one.conflicts) for one in base.records(merged=True)] == [(450, None)]
    assert len(list(base.records())) == 1
    base.undo(record)
    assert len(base.entity(record).merged_from) == 2


def test_accepted_values_stay_when_a_later_ontology_reads_worse():
    base, (record,) = opened({"a.txt": ad()})
    base.accept(record)
    Path("shop.yaml").write_text(ONTOLOGY.replace("frame: money,", "frame: money, range: 1..9,"))
    store()
    assert (first()["price"], first().confidence) == (450, 1)


def test_review_starts_with_the_least_confident_and_its_decisions_are_gold():
    base, (sure, doubtful, false, _) = opened({"a.txt": ad(), "b.txt": ad(brand=None), "c.txt": ad(), "d.txt": ad()})
    waiting = base.to_review()
    assert [one.record.id for one in waiting][:2] == [doubtful, sure]
    assert (waiting[0].source.path, waiting[0].record.source_text) == (
        Path("ads/b.txt").absolute(),
        ontobase.read_text("ads/b.txt"),
    )
    base.correct(doubtful, "brand", "Giant")
    base.accept(doubtful)
    base.accept(sure)
    base.reject(false)
    assert (len(base.to_review()), base.status().to_review, base.record(doubtful).corrected) == (1, 1, ("brand",))
    Path("labels").mkdir()
    assert base.write_gold("labels/gold.jsonl") == 3
    kinds = sorted((one.kind, one.property) for one in ontobase.evaluate("shop.yaml", "labels/gold.jsonl").mistakes)
    assert kinds == [("missing", "brand"), ("spurious", "_record")]


@pytest.mark.parametrize("ontology", [ONTOLOGY, ONTOLOGY.replace("    key: [serial]\n", "")])
def test_decisions_follow_rows_whose_unread_column_changes_but_not_a_changed_value(ontology):
    def table(day, price="$450"):
        return {"a.csv": f"serial,brand,price,exported\nABC123456,Trek,{price},n{day}\nXYZ000001,Giant,$90,n{day}\n"}

    Path("shop.yaml").write_text(ontology)
    base, (one, other) = opened(table(1))
    base.correct(one, "price", "$4,500")
    base.reject(other)
    assert store(table(2)).warnings == []
    assert [(record["price"], record.id == one) for record in base.records()] == [(4500, False)]
    (warning,) = store(table(3, "$455")).warnings
    assert ("correction of price" in warning, [record["price"] for record in base.records()]) == (True, [455])


def test_decisions_follow_a_renamed_class_and_a_renamed_file():
    base, (record, _) = opened({"a.csv": TABLE})
    base.correct(record, "price", "$1")
    Path("shop.yaml").write_text(ONTOLOGY.replace("Bicycle", "Cycle"))
    assert store().warnings == []
    Path("ads/a.csv").rename("ads/b.csv")
    store()
    assert [(one.type, one.source, one["price"]) for one in base.records()] == [
        ("Cycle", "ads/b.csv", 1),
        ("Cycle", "ads/b.csv", 90),
    ]


@pytest.mark.parametrize("is_copied_first", [False, True])
def test_a_moved_file_stands_once_and_each_of_its_records_keeps_its_decision(is_copied_first, command):
    repeat = "XYZ000001,Giant,$90\n"
    base, (one, _, again, _, keyless) = opened({"old/a.csv": TABLE + repeat * 2 + ",Trek,$7\n"})
    base.correct(one, "price", "$1")
    base.reject(again)
    base.merge(one, keyless)
    shutil.copytree("ads/old", "ads/new")
    if is_copied_first:
        assert (store().moved, base.status().sources) == (0, 2)
    shutil.rmtree("ads/old")
    assert command("extract", "shop.yaml", "ads", "--db", "shop.db").err.endswith("; 1 moved\n")
    assert [(one.source, one["price"]) for one in base.records()] == [("ads/new/a.csv", n) for n in (1, 90, 90, 7)]
    assert (base.lost_decisions(), rows("SELECT (COUNT(*) AS ?n) { ?b a :Bicycle }")) == ([], [{"n": 2}])


def test_copies_that_move_keep_their_own_decisions_and_those_that_are_all_gone_stay():
    base, (_, other) = opened({"old/a.txt": ad(), "old/b.txt": ad()})
    base.correct(other, "price", "$1")
    Path("ads/old").rename("ads/new")
    assert store({"z.txt": ad("XYZ000001")}).moved == 2
    shutil.rmtree("ads/new")
    assert (store().moved, [one["price"] for one in base.records()]) == (0, [450, 450, 1])


def test_the_twin_of_a_rejected_repeat_is_not_hidden_when_the_repeat_is_deleted():
    row = "ABC123456,Trek,$450\n"
    base, (record, _, _) = opened({"a.csv": TABLE + row})
    base.reject(record)
    store({"a.csv": TABLE})
    assert [one["price"] for one in base.records()] == [450, 90]


def test_two_ontologies_that_give_a_record_one_id_have_their_own_decisions():
    Path("stock.yaml").write_text(ONTOLOGY.replace("name: shop", "name: stock"))
    base, (record,) = opened({"a.txt": ad()})
    store(ontology="stock.yaml")
    with pytest.raises(ontobase.UsageError, match="give --ontology"):
        base.reject(record)
    base.reject(record, ontology="stock")
    assert (len(list(base.records(merged=True))), base.status().rejected, len(base.to_review())) == (1, 1, 1)


def test_an_accepted_record_is_reviewed_again_for_a_new_unit_or_a_new_value():
    Path("shop.yaml").write_text(ONTOLOGY.replace("colour: {}", "weight: {frame: quantity, unit: kg}"))
    base, records = opened({"a.txt": ad(weight="2 kg"), "b.txt": ad(size="54"), "c.txt": ad()})
    for record in records:
        base.accept(record)
    Path("shop.yaml").write_text(
        ONTOLOGY.replace("colour: {}", "weight: {frame: quantity, unit: g}\n      size: integer")
    )
    store()
    assert (first()["weight"], sorted(one.record.source for one in base.to_review())) == (
        2000,
        ["ads/a.txt", "ads/b.txt"],
    )
    base.write_gold("gold.jsonl")
    assert json.loads(Path("gold.jsonl").read_text())["_unlabelled"] == ["size"]


def test_accepting_keeps_a_correction_that_does_not_apply_now():
    base, (record,) = opened({"a.txt": ad()})
    base.correct(record, "price", "$9")
    Path("shop.yaml").write_text(ONTOLOGY.replace("frame: money", "frame: number"))
    store()
    base.accept(first().id)
    Path("shop.yaml").write_text(ONTOLOGY)
    store()
    assert first()["price"] == 9


def test_the_later_of_two_corrections_is_shown_even_if_it_only_confirms_a_nested_value():
    sellers = {"a": "Jo Doe", "b": "Jo Doe", "c": "Jo Roe"}
    base, (one, _, last) = opened({f"{n}.txt": ad(seller=name, email="jo@example.org") for n, name in sellers.items()})
    base.correct(one, "price", "$1")
    base.correct(last, "price", "$2")
    base.correct(last, "seller.name", "Jo Roe")
    entity = base.entity(one)
    assert (entity["price"], entity["seller"]["name"], "seller" in entity.conflicts) == (2, "Jo Roe", False)


def test_a_point_that_the_locale_would_read_otherwise_than_it_is_printed_is_refused():
    Path("shop.yaml").write_text(ONTOLOGY.replace("en-US", "de").replace("colour: {}", "weight: quantity"))
    base, (record,) = opened({"a.txt": ad()})
    with pytest.raises(ontobase.UsageError, match=r"write 2404 or 2\.4040"):
        base.correct(record, "weight", "2.404 kg")
    with pytest.raises(ontobase.UsageError, match="ambiguous"):
        base.correct(record, "price", "1.459")
    base.correct(record, "weight", "2.4040 kg")
    assert first()["weight"] == Decimal("2.404")


def test_a_correction_follows_a_changed_source_that_another_ontology_has_yet_to_read():
    Path("stock.yaml").write_text(ONTOLOGY.replace("name: shop", "name: stock"))
    base, (record,) = opened({"a.txt": ad()})
    store(ontology="stock.yaml")
    base.correct(record, "price", "$1", ontology="shop")
    assert store({"a.txt": ad(colour="red")}).warnings == []
    assert [one["price"] for one in base.records(ontology="shop")] == [1]
