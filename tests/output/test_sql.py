"""Records as SQL, loaded into SQLite."""

import json
import sqlite3

ONTOLOGY = """
classes:
  Order:
    properties:
      select: {keywords: [item]}
      Select: {keywords: [code]}
      price: money
      paid: boolean
      tags: {count: 0..*}
      buyer: {class: Buyer}
  Buyer:
    properties:
      age: integer
"""
TEXTS = ["it's", 'a "b"', "back\\'slash", '\'); DELETE FROM "Order"; --', "/* x", "1e3", "Zoë 日本"]


def loaded(command, folder, *options):
    (folder / "order.yaml").write_text(ONTOLOGY)
    rows = [
        {"item": text, "code": "007", "price": "$4.50", "paid": "yes", "tags": ["a", "b"], "buyer": {"age": 30}}
        for text in TEXTS
    ]
    (folder / "orders.json").write_text(json.dumps(rows))
    done = command("extract", folder / "order.yaml", folder / "orders.json", "--format", "sql", *options)
    database = sqlite3.connect(":memory:")
    database.executescript(done.out)
    return database


def test_text_stays_text_and_numbers_are_numbers(command, tmp_path):
    query = 'SELECT "select", Select_, price, price_unit, paid, tags, "buyer.age" FROM "Order"'
    assert loaded(command, tmp_path).execute(query).fetchall() == [
        (text, "007", 4.5, "$", 1, "a; b", 30) for text in TEXTS
    ]


def test_with_evidence_each_value_has_its_place(command, tmp_path):
    database = loaded(command, tmp_path, "--evidence")
    paths = [path for (path,) in database.execute("SELECT path FROM _cells WHERE property = 'buyer.age'")]
    assert len(set(paths)) == len(TEXTS)
    assert all("age" in path for path in paths)
