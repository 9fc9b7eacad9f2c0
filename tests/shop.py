"""A small collection about bicycles, in several formats, for the tests of the knowledge base."""

import io

import ontobase

ONTOLOGY = r"""
name: shop
locale: en-US
prefixes: {schema: "https://schema.org/"}
classes:
  Bicycle:
    key: [serial]
    properties:
      serial: {pattern: '\b[A-Za-z]{3}-?\d{6}\b'}
      brand:
        lexicon: [{name: Trek, iri: "https://example.org/trek"}, Giant, {name: Bianchi, synonyms: [Edoardo]}]
        count: 1
      price: {frame: money, iri: "schema:price"}
      built: {frame: date}
      colour: {}
      extras: {lexicon: [rack, bell, lights], count: 0..*}
      seller: {class: Seller}
  Ebike:
    extends: Bicycle
    properties:
      battery: {frame: quantity}
  Seller:
    key: [email]
    properties:
      name: {frame: person, keywords: [seller]}
      email: {frame: email}
"""


def ad(serial="ABC123456", brand="Trek", price="$450", **more):
    fields = {"Serial": serial, "Brand": brand, "Price": price} | {name.title(): value for name, value in more.items()}
    return "".join(f"{name}: {value}\n" for name, value in fields.items() if value)


def write(folder, files):
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(content, "utf-8")


def store(files=None, ontology="shop.yaml", **options):
    """In the working folder, write the files under `ads` and bring `shop.db` up to date with that folder."""
    from pathlib import Path

    write(Path("ads"), files or {})
    return ontobase.stream_records(ontology, "ads", db="shop.db", **{"jobs": 0} | options).store()


def written(records, format="jsonl"):
    stream = io.BytesIO()
    records.write(stream, format)
    return stream.getvalue()


def exported(db="shop.db", format="jsonl", **options):
    return written(ontobase.export(db, **options), format)


def rows(sparql, db="shop.db"):
    return list(ontobase.query(db, sparql))


def opened(files):
    store(files)
    return ontobase.open_db("shop.db"), [one.id for one in ontobase.export("shop.db")]
