"""SPARQL and full-text search on a knowledge base."""

import json
import random
from pathlib import Path

import pytest
from shop import ad, exported, rows, store

import ontobase

PRICES = "SELECT ?p { ?b :price ?p } ORDER BY ?p"


def test_a_query_sees_what_the_merged_export_holds(command):
    store({"a.txt": ad(email="jo@example.org"), "b.txt": ad(price="$1", built="March 2011")})
    Path("all.ttl").write_bytes(exported(merged=True, format="turtle"))
    everything = "SELECT * { ?s ?p ?o } ORDER BY ?s ?p ?o"
    assert rows(everything) == rows(everything, "all.ttl")
    done = command("query", "shop.db", "SELECT ?brand { ?b :brand ?brand ; :prise ?p }")
    assert done.err == "warning: the data has no :prise; did you mean :price?\n"
    assert command("query", "shop.db", "SELECT ?brand { ?b :brand ?brand }").out == '{"brand": "Trek"}\n'


def test_a_name_of_two_ontologies_finds_both_and_files_can_be_joined_in():
    store({"a.txt": ad()})
    ontobase.extract("car-ad", text="2012 Honda Civic, 95k miles, $8,300", db="shop.db")
    assert rows(PRICES) == [{"p": 450}, {"p": 8300}]
    assert list(ontobase.query("shop.db", "SELECT ?p { ?b a :Bicycle ; :price ?p }")) == [{"p": 450}]
    assert [json.loads(line)["price"] for line in exported().splitlines()] == [8300, 450]
    ontobase.export("shop.db").write("all.ttl")
    assert rows(PRICES, "all.ttl") == rows(PRICES)
    with pytest.raises(ontobase.UsageError, match="give --ontology"):
        exported(format="csv")
    Path("more.ttl").write_text("<https://example.org/trek> <urn:from> 'Waterloo' .")
    assert rows("SELECT ?town { ?b :brand/<urn:from> ?town }", ["shop.db", "more.ttl"]) == [{"town": "Waterloo"}]


TEXTS = {
    "a.txt": "The café sells red bicycles and blue tandems.",
    "b.txt": "A red bicycle. Red, red, red!",
    "c.txt": "東京で自転車を売ります AND or NEAR(x)",
    "h.txt": "यह किताब है",
    "i.txt": "यह कातिब है ❤️love cre\u0300me",
    "long.txt": "alpha\n" + "filler words here\n" * 1_500 + "omega",
}


def test_search_finds_words_phrases_and_beginnings():
    store(TEXTS)
    for words, found in {
        "red bicycle": "ba",
        '"red bicycles and"': "a",
        "CAFE": "a",
        "tand*": "a",
        "bicycles*": "a",
        "selling": "a",
        "red -blue": "b",
        "自転車": "c",
        'NEAR(x) AND "or': "c",
        "alpha omega": "l",
        "किताब": "h",
        "love crème": "i",
        "red unicorn": "",
    }.items():
        assert "".join(one.source[4] for one in ontobase.search("shop.db", words)) == found, words
    with pytest.raises(ontobase.UsageError):
        ontobase.search("shop.db", " * ")


def test_search_prints_each_source_once_with_a_snippet(command):
    store({"a.txt": TEXTS["a.txt"]})
    store(ontology="document")
    assert json.loads(command("search", "shop.db", "blue", "tandem").out) == {
        "_source": "ads/a.txt",
        "snippet": TEXTS["a.txt"],
    }


PATTERNS = [
    "?b a :Bicycle",
    "?b a ?kind",
    "?b :price ?p",
    "?b :price 5",
    "?b :price 5.5",
    "?b :price 5e0",
    "?b :brand 'Giant' ; :serial ?s ;",
    "?b :colour 'red', ?c",
    "?b :colour 'red'^^xsd:string",
    "?b :seller/:email ?e",
    "?b :seller _:x . _:x :email ?e",
    "?b :seller ?x . ?x :email ?e",
    "?other :price ?p",
    "?b :price ?p # a } comment\n",
    "OPTIONAL { ?b :colour ?c ; :price 5 }",
    "FILTER (?p < 6)",
    "FILTER NOT EXISTS { ?b :colour ?c ; :price ?p }",
    "MINUS { ?b :colour 'red' }",
    "{ ?b :price 5 } UNION { ?b :colour ?c }",
]


def test_the_index_answers_any_mix_of_patterns_as_a_plain_file_does():
    chance = random.Random(7)
    prices, colours = ["$5", "$5.50", "$9", None], ["red", "blue", None]
    ads = (
        ad(
            f"ABC0000{n:02}",
            chance.choice(["Giant", "Trek"]),
            chance.choice(prices),
            colour=chance.choice(colours),
            email=f"{n % 3}@x.org",
        )
        for n in range(30)
    )
    store({f"{number}.txt": text for number, text in enumerate(ads)})
    Path("all.ttl").write_bytes(exported(merged=True, format="turtle"))
    for _ in range(40):
        where = " . ".join(dict.fromkeys(chance.choices(PATTERNS, k=chance.randint(2, 4))))
        for sparql in (f"SELECT * {{ {where} }}", f"SELECT (COUNT(*) AS ?n) {{ {{ SELECT ?b {{ {where} }} }} }}"):
            assert sorted(map(repr, rows(sparql))) == sorted(map(repr, rows(sparql, "all.ttl"))), sparql
