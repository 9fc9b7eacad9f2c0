"""The SPARQL index follows the knowledge base, change by change."""

import os
import random
import shutil
import signal
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path

import pytest
from pyoxigraph import Store
from shop import ONTOLOGY, ad, rows, store

import ontobase
from ontobase.store.database import Database
from ontobase.store.entities import Entities
from ontobase.store.outlines import outlines
from ontobase.store.sparql import editions, indexing
from ontobase.store.view import View

PRICES = "SELECT ?p { ?b :price ?p } ORDER BY ?p"
TANGLED = ONTOLOGY.replace(
    "colour: {}", "weights: {frame: quantity, count: 0..*}\n      frame: {class: Frame}"
).replace(
    "email: {frame: email}",
    """email: {frame: email, count: 0..*}
      price: {frame: integer, keywords: [stars]}
      town: {class: Town}
  Town: {key: [town], properties: {town: {lexicon: [{name: Bath, iri: "urn:bath"}, York]}}}
  Frame: {properties: {metal: {lexicon: [steel, alloy]}, size: integer}}""",
)


@pytest.fixture
def builds(monkeypatch):
    """An entry for each time that an index was made anew."""
    made = []
    monkeypatch.setattr(editions, "fill", lambda *given: made.append(1) or indexing.fill(*given))
    return made


def assert_index_equals_a_new_one():
    kept, summary = editions.current_edition(database := Database("shop.db"))
    with database.reading() as connection:
        expected = indexing.fill(new := Store(), Entities(View(connection)), outlines(connection))
    assert (set(map(str, kept)), summary.terms) == (set(map(str, new)), expected.terms)


def any_ad(chance):
    def some(*values):
        return chance.choice([None, *values])

    emails = ", ".join(f"{one}@x.org" for one in chance.sample("abcde", chance.randint(0, 2)))
    seller = {"seller": some("Jo Doe", "Al Roe"), "email": emails, "town": some("Bath", "York"), "stars": some(1, 2)}
    more = {"weights": some("2 kg, 3 lb", "4 kg"), "metal": some("steel", "alloy"), "size": some(54, 56)}
    own = some("AAA000001", "AAA000002", "AAA000003"), chance.choice(["Trek", "Giant"]), some("$1.50", "$2")
    return ad(*own, battery=some("5 Wh"), **seller, **more)


def change_anything(base, chance, name):
    records = [one.id for one in base.records(corrected=False, ontology="shop")]
    one, other = chance.sample(records, 2)
    sellers = [seller.id for seller in base.records(merged=True, cls="Seller", ontology="shop")] or [one]
    corrections = [("serial", "AAA000001"), ("serial",), ("seller.email", "a@x.org", "e@x.org"), ("brand", "Trek")]
    changes = [
        *[lambda: store({name: any_ad(chance)})] * 4,
        lambda: store(ontology="stock.yaml"),
        *[lambda: base.correct(one, *chance.choice([*corrections, ("frame.size", "9")]), ontology="shop")] * 2,
        lambda: chance.choice([base.accept, base.reject, base.reopen])(one, ontology="shop"),
        lambda: base.undo(
            chance.choice([one, *(side for pair in base.merges() for side in (pair.first, pair.second))])
        ),
        lambda: base.merge(one, other),
        lambda: base.merge(chance.choice(sellers), chance.choice(sellers)),
        lambda: (Path("ads", chance.choice(sorted(os.listdir("ads")))).rename(f"ads/{name}"), store()),
    ]
    with suppress(ontobase.UsageError):
        chance.choice(changes)()


@pytest.mark.parametrize("seed", [0, 1])
def test_an_amended_index_equals_a_new_one(seed, builds):
    chance = random.Random(seed)
    Path("shop.yaml").write_text(TANGLED)
    Path("stock.yaml").write_text(ONTOLOGY.replace("name: shop", "name: stock").replace("    key: [serial]\n", ""))
    store({f"{number}.txt": any_ad(chance) for number in range(5)})
    for _ in range(10):
        for _ in range(chance.randint(1, 2)):
            change_anything(ontobase.open_db("shop.db"), chance, f"{chance.randrange(7)}.txt")
        assert_index_equals_a_new_one()
    assert len(builds) < 6


def test_it_is_made_anew_only_for_a_large_change(builds):
    store({"a.txt": ad()})
    rows(PRICES)
    store({"b.txt": ad("XYZ000001", price="$9")})
    assert (rows(PRICES), len(builds)) == ([{"p": 9}, {"p": 450}], 1)
    store({"c.csv": "brand,price\n" + "Giant,$1\n" * 250})
    assert (len(rows(PRICES)), len(builds)) == (252, 2)


def test_a_lexicon_entry_loses_its_label_with_its_last_use():
    store({"a.txt": ad(), "b.txt": ad("XYZ000001")})
    for name, serial in (("a.txt", "ABC123456"), ("b.txt", "XYZ000001")):
        assert rows("SELECT ?name { ?entry rdfs:label ?name }") == [{"name": "Trek"}]
        store({name: ad(serial, "Giant")})
    assert rows("SELECT ?name { ?entry rdfs:label ?name }") == []


def test_a_query_that_is_killed_while_it_amends_leaves_the_earlier_index_whole(builds):
    store({"a.txt": ad()})
    rows(PRICES)
    store({"a.txt": ad(price="$1")})
    dying = f"""import os, ontobase, ontobase.store.sparql.editions as editions
editions._seal = lambda *_: os.kill(os.getpid(), {signal.SIGKILL:d})
ontobase.query("shop.db", "ASK {{}}")"""
    assert subprocess.run([sys.executable, "-c", dying]).returncode == -signal.SIGKILL
    assert (rows(PRICES), len(builds), list(Path("shop.db-index").glob("*.draft"))) == ([{"p": 1}], 1, [])


def test_readers_see_one_state_each_while_it_is_amended():
    store({"a.txt": ad(price="$1")})
    base = ontobase.open_db("shop.db")
    (record,) = base.records()
    with ThreadPoolExecutor(3) as readers:
        asked = []
        for price in range(2, 7):
            base.correct(record.id, "price", price)
            asked += [(price, readers.submit(rows, PRICES)) for _ in range(2)]
            asked[-1][1].result()
        assert all(len(found := one.result()) == 1 and found[0]["p"] >= price for price, one in asked)


@pytest.mark.parametrize("is_changed", [False, True])
@pytest.mark.parametrize("harm", ["lost", "a file lost", "cut short", "overwritten", "blocked"])
def test_a_lost_or_damaged_index_is_rebuilt(harm, is_changed):
    store({"a.txt": ad(price="$1" if is_changed else "$450")})
    rows(PRICES)
    store({"a.txt": ad()})
    for file in Path("shop.db-index").rglob("*.sst"):
        if harm == "a file lost":
            file.unlink()
        else:
            file.write_bytes(b"x" * (file.stat().st_size if harm == "overwritten" else 9))
    if harm in ("lost", "blocked"):
        shutil.rmtree("shop.db-index")
    if harm == "blocked":
        Path("shop.db-index").write_text("mine")
    assert rows(PRICES) == [{"p": 450}]


def test_a_backup_that_is_put_back_is_not_answered_from_the_later_index():
    store({"a.txt": ad()})
    shutil.copy("shop.db", "backup")
    store({"b.txt": ad("XYZ000001", price="$1")})
    rows(PRICES)
    shutil.copy("backup", "shop.db")
    Path("ads/b.txt").unlink()
    for price in ("$2", "$3"):
        store({"a.txt": ad(price=price)})
    assert rows(PRICES) == [{"p": 3}]
