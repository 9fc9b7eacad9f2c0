"""A knowledge base of format 1, which every later release must open whole. Never make these files anew."""

import gzip
import json
import re
import sqlite3
import zlib
from contextlib import closing
from pathlib import Path

import pytest
from bookshop import BINDINGS, SELECTS, Shop, books, harvest, titles
from shop import ad, exported, rows, store

import ontobase
from ontobase.store import codec, database

KEPT = Path(__file__).parent / "format_1"


@pytest.fixture
def base():
    Path("shop.db").write_bytes(gzip.decompress((KEPT / "shop.db.gz").read_bytes()))
    return ontobase.open_db("shop.db")


@pytest.fixture
def more():
    """With an appraisal, a manifest, a rejected duplicate, a harvest and a refused merge."""
    Path("more.db").write_bytes(gzip.decompress((KEPT / "more.db.gz").read_bytes()))
    return ontobase.open_db("more.db")


def holds(found, expected):
    """A later release may add keys."""
    if isinstance(expected, dict):
        return all(key in found and holds(found[key], value) for key, value in expected.items())
    if isinstance(expected, list):
        return len(found) == len(expected) and all(map(holds, found, expected))
    return found == expected


@pytest.mark.parametrize(("name", "options"), [("records", {"evidence": True}), ("merged", {"merged": True})])
def test_its_records_and_entities_are_as_they_were(base, name, options):
    expected = (KEPT / f"{name}.jsonl").read_bytes().splitlines()
    assert holds(list(map(json.loads, exported(**options).splitlines())), list(map(json.loads, expected)))


def test_its_texts_ontology_and_decisions_are_there(base):
    assert base.status() == ontobase.Status(6, 1, 9, 1, 1, 2, 7, 1)
    assert [one.source for one in base.search("creme")] == ["ads/b.txt"]
    assert rows("SELECT ?name { ?b :seller/:name ?name }") == [{"name": "Joe Doe"}]
    assert (
        next(one.name for one in base.ontologies["shop"].classes["Bicycle"].properties["brand"].frame.lexicon) == "Trek"
    )
    assert all(
        one.source_text[e.start : e.end] == e.text
        for one in base.records(evidence=True)
        for e in one.evidence["serial"]
    )


def test_a_new_file_of_that_format_has_the_same_tables(base):
    def schema(path):
        with closing(sqlite3.connect(path)) as connection:
            tables = connection.execute(
                "SELECT name, sql FROM sqlite_master WHERE sql NOT NULL AND name NOT LIKE 'words_%'"
            )
            return {name: re.sub("--.*", "", sql).split() for name, sql in tables}

    assert database.FORMAT > 1 or schema(database.Database("new.db", create=True).path) == schema("shop.db")


def test_it_opens_when_a_clue_that_its_ontology_weighs_is_gone(base):
    with closing(sqlite3.connect("shop.db")) as connection, connection:
        (name,) = json.loads(connection.execute("SELECT definition FROM ontologies").fetchone()[0])
        weighed = "json_set(definition, ?, json_object('price/long gone', '2'))"
        connection.execute(f"UPDATE ontologies SET definition = {weighed}", (f'$."{name}".weights',))
    assert len(ontobase.ask("shop.db", "bianchi")) == 1


def test_a_run_adds_to_it_and_its_keys_and_corrections_still_hold(base):
    store({"a.txt": next(iter(base.records(evidence=True))).source_text, "new.txt": ad("PDF000001", price="$1")})
    merged = {one["serial"]: one for one in base.records(merged=True)}
    assert [one.source for one in merged["PDF000001"].merged_from] == ["ads/new.txt", "ads/p.pdf"]
    assert merged["ABC123456"]["seller"]["name"] == "Joe Doe"


def test_the_kept_files_use_every_column(base, more):
    used = {}
    for path in (base.path, more.path):
        with closing(sqlite3.connect(path)) as connection:
            tables = "SELECT name FROM sqlite_master WHERE sql LIKE 'CREATE TABLE%' AND name NOT LIKE 'words%'"
            columns = f"SELECT own.name, its.name FROM ({tables}) AS own, pragma_table_info(own.name) AS its"
            for table, column in connection.execute(columns).fetchall():
                filled = connection.execute(f"SELECT 1 FROM {table} WHERE {column} NOT IN ('', '[]', 0)").fetchone()
                used[table, column] = used.get((table, column)) or filled
    assert [one for one, filled in used.items() if not filled] == []


def test_its_warnings_facts_and_refusals_are_there(more):
    sources = {one.name: one for one in more.sources()}
    assert sources["notes/a copy.txt"].warnings == ("the manifest has no row for it",)
    assert sources["papers/gears.txt"].facts
    assert [one.is_same for one in more.merges()] == [False]
    more.remove("notes/a copy.txt")
    assert [one["publisher"] for one in more.records(ontology="document") if "notes" in one.source] == ["Spoke Press"]


def test_its_harvest_is_known_when_it_is_run_again(more, serve, monkeypatch):
    stock = [one | {"price": 99} for one in books(6) if one["title"] != "Hollow Compass"]
    monkeypatch.setenv("http_proxy", serve(Shop(stock, SELECTS)).url)
    harvest("http://books.example/?api_key=0123456789abcdef", db="more.db", fill={"binding": BINDINGS})
    kept = list(more.records(ontology="shelf"))
    assert (titles(kept), [one["genre"] for one in kept].count("Law")) == (titles(stock), 1)


def test_what_the_kept_file_happens_to_lack_is_spelt_as_it_was(base):
    content = (
        '{"id":"urn:r","class":"Bicycle","confidence":0.5,"found":{"built":[["datetime","2011-03-04T09:30:00+01:00"]]},'
        '"warnings":[["price","ask","it is no money"]],"review":true,'
        '"cells":{"built":[null,2,[1,2,3,4],"4 Mar",[2,600,800,0.01,90]]}}'
    )
    evidence = b'[{"built":[["4 Mar",1,6,["/p",null,null,null,null],"date",0.5,[["label",1.5]],"r","d.html","s"]]}]'
    record = codec.Decoder(base.ontologies["shop"], "a.txt", "urn:a").record(content, zlib.compress(evidence))
    cell, (entry,), (warning,) = record.cells["built"], record.evidence["built"], record.warnings
    assert (record["built"].hour, record.review, warning.text) == (9, True, "ask")
    assert (cell.page, cell.box, cell.printed, cell.leaf.height, cell.leaf.turn) == (2, (1, 2, 3, 4), "4 Mar", 800, 90)
    assert (entry.end, entry.place.path, entry.clues, entry.source.source) == (6, "/p", (("label", 1.5),), "d.html")
    assert codec.compact(codec.encode_value(record)) == content
    assert zlib.decompress(codec.encode_evidence(record)) == evidence
