"""Records that agree on a key are one entity."""

import json
from datetime import date
from pathlib import Path

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from shop import ONTOLOGY, ad, exported, rows, store

import ontobase


def entities(**options):
    return list(ontobase.export("shop.db", merged=True, **options))


def test_records_of_three_formats_are_one_entity_with_all_their_values():
    table = "serial;brand;colour\nabc123456;Trek;red\nXYZ000001;Giant;blue\n"
    store({"a.txt": ad(extras="rack"), "b.csv": table, "c.html": f"<pre>{ad(extras='bell, rack')}</pre>"})
    first, second = entities()
    assert (first["price"], first["colour"], first["extras"], first.conflicts) == (450, "red", ["rack", "bell"], None)
    assert [one.source for one in first.merged_from] == ["ads/a.txt", "ads/b.csv", "ads/c.html"]
    assert first.id.startswith("urn:ontobase:entity:") and second.id != first.id
    assert rows("SELECT (COUNT(*) AS ?n) (SUM(?p) AS ?sum) { ?b a :Bicycle ; :price ?p }") == [{"n": 1, "sum": 450}]
    assert len(list(ontobase.export("shop.db"))) == 4


def test_the_best_supported_value_is_shown_and_all_are_kept_with_their_sources():
    store({"a.txt": ad(price="$400"), "b.txt": ad(price="$450.00"), "c.txt": ad(price="$450")})
    line = json.loads(exported(merged=True, evidence=True))
    assert (line["price"], line["_evidence"]["price"][0]["source"]) == (450, "ads/b.txt")
    assert [(one["value"], one["sources"]) for one in line["_conflicts"]["price"]] == [
        (450, ["ads/b.txt", "ads/c.txt"]),
        (400, ["ads/a.txt"]),
    ]
    assert b"price: another value in ads/a.txt (400 USD)" in exported(merged=True, format="csv")
    assert b"another value in ads/a.txt" in exported(merged=True, format="html", evidence=True)
    asked = "SELECT ?v ?s { ?c ob:property :price ; rdf:value ?v ; prov:wasQuotedFrom ?s } ORDER BY ?s LIMIT 1"
    assert rows(asked) == [{"v": 400, "s": "urn:ontobase:source:ads/a.txt"}]
    assert rows("SELECT ?p { ?b :price ?p }") == [{"p": 450}]


def test_one_source_that_repeats_itself_counts_once():
    table = "serial,brand,price\n" + "ABC123456,Trek,$1\n" * 5
    store({"a.csv": table, "b.txt": ad(), "c.txt": ad(colour="red"), "d.txt": ad(colour="Red")})
    assert [one["price"] for one in entities()] == [450]


def test_a_vague_value_supports_the_exact_one():
    store({"a.txt": ad(built="March 2011"), "b.txt": ad(built="March 4, 2011"), "c.txt": ad(built="March 2011") + " "})
    assert [(one["built"], one.conflicts) for one in entities()] == [(date(2011, 3, 4), None)]


def test_records_without_their_key_stay_apart():
    store({"a.txt": ad(None), "b.txt": ad(None)})
    assert [one.id for one in entities()] == [one.id for one in ontobase.export("shop.db")]


def test_a_subclass_merges_with_its_superclass_and_answers_for_it():
    store({"a.txt": ad(), "b.txt": ad(battery="500 Wh"), "c.txt": ad("XYZ000001")})
    assert [one.type for one in entities()] == ["Ebike", "Bicycle"]
    assert (len(rows("SELECT * { ?b a :Bicycle }")), len(rows("SELECT * { ?b a :Ebike }"))) == (2, 1)
    assert [len(list(ontobase.export("shop.db", cls=name))) for name in ("Bicycle", "Ebike")] == [3, 1]


def test_a_nested_record_with_a_key_is_one_entity_in_all_that_hold_it():
    store({"a.txt": ad(seller="Jo Doe", email="jo@example.org"), "b.txt": ad("XYZ000001", email="jo@example.org")})
    assert [one["seller"]["name"] for one in entities()] == ["Jo Doe", "Jo Doe"]
    assert rows("SELECT ?name (COUNT(*) AS ?n) { ?b :seller/:name ?name } GROUP BY ?name") == [
        {"name": "Jo Doe", "n": 2}
    ]


def test_two_sellers_of_one_thing_are_not_mixed():
    Path("shop.yaml").write_text(ONTOLOGY.replace("    key: [email]\n", ""))
    store({"a.txt": ad(seller="Jo Doe"), "b.txt": ad(seller="Al Roe", email="al@example.org")})
    (entity,) = entities()
    sellers = sorted((dict(one.value) for one in entity.conflicts["seller"]), key=len)
    assert sellers == [{"name": "Jo Doe"}, {"name": "Al Roe", "email": "al@example.org"}]
    assert dict(entity["seller"]) in sellers


def test_any_one_of_a_keys_several_values_links_records():
    ontology = ontobase.parse_ontology(
        "classes: {Person: {key: [email], properties: {email: {frame: email, count: 1..*}}}}"
    )
    mails = {"a": "a@x.org, b@x.org", "b": "c@x.org", "c": "b@x.org, c@x.org", "d": "d@x.org"}
    store({f"{name}.txt": f"Email: {text}" for name, text in mails.items()}, ontology, records="one")
    assert [one["email"] for one in entities()] == [["a@x.org", "b@x.org", "c@x.org"], ["d@x.org"]]


def test_near_matches_are_proposed_and_merged_only_when_confirmed(command):
    alike = {"brand": "Giant", "price": "$77", "colour": "teal"}
    others = {f"o{number}.txt": ad(f"OOO{number}{number}{number}000", price=f"${number}") for number in range(1, 6)}
    store(
        {"a.txt": ad(), "b.txt": ad("ABC-123456"), "c.txt": ad("XYZ000001", **alike), "d.txt": ad(None, **alike)}
        | others
    )
    base = ontobase.open_db("shop.db")
    by_key, by_values = base.proposed_merges()
    assert (by_key.reason, by_values.reason) == (
        "their keys differ only in punctuation",
        "they agree on brand, price, colour",
    )
    assert len(entities()) == 9
    assert command("db", "merge", "shop.db", by_values.first, by_values.second).returncode == 0
    base.keep_apart(by_key.first, by_key.second)
    store(locale="en-GB")
    assert (len(entities()), base.proposed_merges()) == (8, [])
    assert [one.source for one in base.entity(by_values.second).merged_from] == ["ads/c.txt", "ads/d.txt"]
    base.keep_apart(by_values.first, by_values.second)
    assert len(entities()) == 9


def test_records_with_one_key_cannot_be_kept_apart_and_unlike_things_cannot_be_merged():
    store({"a.txt": ad(email="jo@example.org"), "b.txt": ad()})
    base, (first, second) = ontobase.open_db("shop.db"), ontobase.export("shop.db")
    with pytest.raises(ontobase.UsageError, match="correct the key"):
        base.keep_apart(first.id, second.id)
    with pytest.raises(ontobase.UsageError, match="cannot be one thing"):
        base.merge(first.id, base.entity(first.id)["seller"].id)


@settings(max_examples=15, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.lists(st.tuples(st.integers(1, 3), st.integers(1, 3)), min_size=1, max_size=6), st.randoms())
def test_merging_loses_no_value_whatever_the_order_of_the_runs(tmp_path_factory, stated, random):
    folder, ontology = tmp_path_factory.mktemp("merging"), ontobase.load_ontology("shop.yaml")
    sources = [
        ontobase.Content(ad(f"ABC00000{key}", price=f"${price}"), f"{n}.txt") for n, (key, price) in enumerate(stated)
    ]
    ontobase.extract(ontology, sources, db=folder / "whole.db", jobs=0)
    for source in random.sample(sources, len(sources)):
        ontobase.extract(ontology, source, db=folder / "stepwise.db", jobs=0)
    assert exported(folder / "whole.db", merged=True) == exported(folder / "stepwise.db", merged=True)
    kept = {
        (int(one["serial"][-1]), value.value)
        for one in ontobase.export(folder / "whole.db", merged=True)
        for value in ([rival.value for rival in one.conflicts["price"]] if one.conflicts else one.found["price"])
    }
    assert kept == set(stated)


def test_a_merge_outlives_its_records_text_and_is_reported_when_a_side_is_gone():
    store({"a.txt": ad(), "b.txt": ad("XYZ000001")})
    base, (first, second) = ontobase.open_db("shop.db"), ontobase.export("shop.db")
    base.merge(first.id, second.id)
    assert (store({"a.txt": ad(price="$9")}).warnings, len(entities())) == ([], 1)
    (warning,) = store({"a.txt": ad("NEW000001")}).warnings
    assert "the merged record" in warning and len(entities()) == 2
    base.undo(base.lost_decisions()[0].record)
    assert base.merges() == []


def test_a_nested_class_can_be_exported_and_its_conflicts_are_told_once():
    store(
        {
            f"{n}.txt": ad(f"ABC00000{n}", seller=name, email="jo@example.org")
            for n, name in enumerate(["Jo Doe", "Jo Roe"])
        }
    )
    assert [(one["name"], len(one.merged_from)) for one in entities(cls="Seller")] == [("Jo Doe", 2)]
    assert [one["name"] for one in ontobase.export("shop.db", cls="Seller")] == ["Jo Doe", "Jo Roe"]
    assert exported(merged=True).count(b"_conflicts") == 1
    assert len(rows("SELECT ?name { ?rival ob:conflictOf [ a :Seller ] ; rdf:value ?name }")) == 2


def test_each_nested_entity_is_derived_from_its_own_sources():
    table = "serial,brand,email\nXYZ000001,Trek,jo@example.org\nXYZ000002,Trek,al@example.org\n"
    store({"a.txt": ad(email="jo@example.org"), "b.csv": table})
    found = rows("SELECT ?source { ?seller :email 'al@example.org' ; prov:wasDerivedFrom ?source }")
    assert found == [{"source": "urn:ontobase:source:ads/b.csv"}]
