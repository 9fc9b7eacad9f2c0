"""Rows that are converted and written column by column give what `explain` gives, which assembles each row."""

import io
import random

import pytest
from hypothesis import given
from hypothesis import strategies as st
from saving import delimited

import ontobase
from ontobase import Content, values
from ontobase.output import write_records
from ontobase.values.model import spell
from ontobase.values.plain import read_plain

ONTOLOGY = """
classes:
  Part:
    properties:
      name: {frame: title, count: 1}
      stock: integer
      weight: number
      length: number
      added: date
      sold: boolean
      price: money
      colour: {lexicon: [{name: red, iri: 'https://example.org/red'}, blue]}
      phone: {frame: phone, count: 0..*}
      loads: {frame: quantity, count: 0..*}
      maker: {class: Maker}
  Tool: {extends: Part}
  Maker: {properties: {name: person, city: text, site: {class: Site}}}
  Site: {properties: {code: identifier}}
"""
CHECKED = "validation: {review_below: 0.9, properties: {name: {length: 1..7}, maker.city: {length: 1..9}}}"
MAPPING = """
version: 1
tables:
- matches:
  - {source: [Given, Family], target: maker.name, kind: merge}
  - {source: City, target: maker.city}
  - {source: Code, target: maker.site.code}
"""
# The cells of a clean table, and those that stand among them in another.
COLUMNS = {
    "name": (["Pump {}", "Café {}"], ["", 'A "{}" \\', "=A{}", "n/a", "Two\nlines"]),
    "stock": (["{}", "-{}"], ["", "0{}", "x", "1,{}00"]),
    "weight": (["{}.50", "-0.0{}00"], ["", "{}", "-0.0"]),
    "length": (["{}.5", "{}", ""], ["1e{}"]),
    "added": (["2021-03-04", "1999-12-31"], ["", "2021-02-30", "March 2021"]),
    "sold": (["true", "no"], ["", "maybe"]),
    "price": (["${}", "about {} EUR"], ["", "{}"]),
    "colour": (["blue", "red"], ["", "green"]),
    "phone": (["+1 415 555 0101", "tel. 415-555-0102; 415-555-0103"], [""]),
    "loads": (["{} kg"], ["", "5 kg, {} lb"]),
    "Given": (["Jo", "Al"], [""]),
    "Family": (["Doe{}"], ["", "Roe (born Moe)"]),
    "City": (["Hull", "", "Kingston upon Hull"], ["-"]),
    "Code": (["A{}", ""], [""]),
    "Type": (["part"], ["tool"]),
}


def written(records, ontology, format, evidence=False):
    write_records(records, stream := io.BytesIO(), format, ontology, ontology.record_class(), evidence=evidence)
    return stream.getvalue().decode().splitlines()


@pytest.mark.parametrize(("odd", "extra"), [(0, ""), (0.03, ""), (0.01, CHECKED)], ids=["clean", "odd", "checked"])
def test_every_way_gives_the_same_bytes(odd, extra, tmp_path, monkeypatch):
    monkeypatch.setattr("ontobase.document.runs._MOST_ROWS", 25)
    chance = random.Random(1)
    kinds = [[chance.choice(usual) for usual, _ in COLUMNS.values()] for _ in range(6)]
    rows = [
        [
            (chance.choice(others) if chance.random() < odd else cell).format(chance.randrange(1, 120))
            for cell, (_, others) in zip(chance.choice(kinds), COLUMNS.values(), strict=True)
        ]
        for _ in range(200)
    ]
    source = Content(delimited([list(COLUMNS), *rows, *rows[:3] * 9]), "a.csv")
    direct = "".join(f"  - {{source: {name}, target: {name}}}\n" for name in COLUMNS if name.islower())
    (tmp_path / "m.yaml").write_text(MAPPING + direct + "  - {source: Type, classes: {tool: Tool}}\n")
    options = {"mapping": tmp_path / "m.yaml", "locale": "en-US"}
    # An entry with an IRI is labelled once, so only without one are the statements spelt run by run.
    ontology = ontobase.parse_ontology(
        (ONTOLOGY if odd else ONTOLOGY.replace(", iri: 'https://example.org/red'", "")) + extra
    )
    assembled = ontobase.explain(ontology, source, **options).records
    assert len({record.id for record in assembled}) == 227
    for format in ("jsonl", "csv", "ntriples"):
        ontobase.stream_records(ontology, source, jobs=0, **options).write(stream := io.BytesIO(), format)
        assert stream.getvalue().decode().splitlines() == written(assembled, ontology, format)
    for evidence in (False, True):
        cast = ontobase.extract(ontology, source, evidence=evidence, **options)
        assert written(cast, ontology, "nquads", evidence) == written(assembled, ontology, "nquads", evidence)
    assert [one.evidence for one in cast] == [one.evidence for one in assembled]


@given(
    st.sampled_from(["integer", "number", "date", "person"]),
    st.lists(
        st.from_regex(r"-?[01٣]{1,4}(\.[01]{1,4})?|[012]{4}-[01]{2}-[03][019]|a( \(b\))?", fullmatch=True),
        min_size=1,
        max_size=2,
    ),
)
def test_plain_texts_have_one_reading_which_is_spelt_as_they_are(kind, texts):
    if plain := read_plain(kind, texts):
        readings = [[(type(one.value), spell(one.value)) for one in values.read(kind, text)] for text in texts]
        assert readings == [[(type(value), text)] for value, text in zip(plain, texts, strict=True)]
