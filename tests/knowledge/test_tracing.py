"""From a value in a query's results to the records that gave it; and taking back a verdict."""

import pytest
from shop import ad, store

import ontobase

ADS = {
    "a.txt": ad("AAA111111", "Trek", "$450.50", colour="red", seller="Ann Lee", email="ann@example.org"),
    "b.txt": ad("AAA111111", "Trek", "$450.50"),
    "c.txt": ad("BBB222222", "Giant", "$450.50", colour="Trek", seller="Bob Ray"),
    "d.txt": ad("CCC333333", "Giant", "$200", built="March 2011"),
}


@pytest.fixture
def base():
    store(ADS)
    return ontobase.open_db("shop.db")


def traced(base, sparql, variable):
    result = base.query(sparql)
    found = base.trace(sparql, next(result.terms()), variable, str(next(iter(result))[variable]))
    return sorted((one.source[-5], one.property, one.evidence and one.evidence.text) for one in found)


def test_a_value_leads_to_the_records_that_gave_it_and_to_no_other_that_has_it(base):
    price, cheap = ("price", "$450.50"), ("d", "price", "$200")
    cases = {
        "SELECT ?x { ?b :brand 'Giant'; :price ?x } ORDER BY DESC(?x)": [("c", *price)],
        "SELECT ?x { [ :colour 'red'; :price ?x ] }": [("a", *price), ("b", *price)],
        "SELECT ?x { _:b :serial 'CCC333333' . _:b schema:price ?x }": [cheap],
        "SELECT ?x { [] :price 200; :price_unit ?x }": [cheap],
        "SELECT ?x { [] :serial 'BBB222222'; :colour ?x }": [("c", "colour", "Trek")],
        "SELECT ?x { [] :colour 'red'; :brand ?x }": [("a", "brand", "Trek"), ("b", "brand", "Trek")],
        "SELECT ?x { [] :built ?x }": [("d", "built", "March 2011")],
        "SELECT ?x { ?b :brand 'Giant'; :seller/:name ?x }": [("c", "seller.name", "Bob Ray")],
        "SELECT ?x { ?s a :Seller; :name ?x } ORDER BY DESC(?x)": [("c", "seller.name", "Bob Ray")],
        "SELECT ?x ?c { ?b :brand 'Giant'; :serial ?x OPTIONAL { ?b :colour ?c } } ORDER BY ?c": [("d", "serial", "CCC333333")],
        "SELECT ?x { ?x :price 200 }": [("d", None, None)],
        "SELECT (?p * 2 AS ?x) { ?b :price ?p } ORDER BY ?p": [cheap],
        "SELECT ?x { ?b :price ?x; :serial ?s } VALUES ?s { 'BBB222222' }": [("c", *price)],
        "SELECT ?n (SUM(?p) AS ?x) { ?b :brand ?n; :price ?p } GROUP BY ?n ORDER BY DESC(?x)": [("c", *price), cheap],
        "SELECT ?low (COUNT(*) AS ?x) { ?b :price ?p } GROUP BY (?p < 300 AS ?low) ORDER BY ?x": [("d", None, None)],
        "SELECT (COUNT(*) AS ?x) { ?b :price ?p } GROUP BY ?p": [],
        "SELECT (200 AS ?x) {}": [],
    }  # fmt: skip
    assert {sparql: traced(base, sparql, "x") for sparql in cases} == cases


def test_reopening_keeps_the_corrections_unless_they_are_to_go(base):
    id = next(one.id for one in base.records() if one["price"] == 200)
    base.correct(id, "price", "$250")
    base.accept(id)
    base.reopen(id)
    waiting = base.to_review(beside=base.record(id))
    assert [(one.record["price"], one.corrected) for one in waiting] == [(250, ("price",))]
    base.reopen(id, keep_corrections=False)
    assert (base.record(id).record["price"], base.status().corrected) == (200, 0)
