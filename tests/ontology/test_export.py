"""OWL that reads back equal, and SHACL that our output conforms to."""

import dataclasses
import json
import os
from pathlib import Path

import owlready2
import pyshacl
import pytest
import rdflib
from hypothesis import given, settings
from hypothesis import strategies as st
from rdflib.namespace import OWL, RDF, RDFS, SH

import ontobase
from ontobase.ontology.model import Position

ROOT = Path(__file__).parents[2]
EXAMPLES = ROOT / "examples"
SUFFIXES = {"turtle": "ttl", "rdfxml": "owl", "ntriples": "nt", "jsonld": "jsonld"}
REFERENCE = (ROOT / "docs/language.md").read_text("utf-8").split("```yaml\n")[1].split("```")[0]
ONTOLOGIES = [*ontobase.bundled_ontologies(), EXAMPLES / "tutorial/bicycle.yaml", EXAMPLES / "standards/shop.ttl"]

# One IRI for two classes, for two properties of a class, and for a value here and a record there.
TANGLED = """
name: tangled
weights: {struck through: 0}
classes:
  Offer:
    iri: schema:Thing
    key: [code]
    properties:
      title: {frame: title, count: 1, iri: rdfs:label}
      code: {frame: identifier, count: 1, iri: schema:identifier}
      serial: {frame: identifier, iri: schema:identifier}
      prices: {frame: money, count: 0..*}
      stock: {frame: integer, range: 1..50}
      made: date
      brand: {lexicon: [{name: Trek, iri: 'https://example.org/trek'}, Giant]}
      seller: {class: Seller}
  Lot:
    extends: Offer
    properties:
      stock: {frame: integer, count: 0..*}
  Seller:
    iri: schema:Thing
    properties:
      seller: person
"""
OFFER = "Tourer\nCode: A-100\nSerial: B-200\nPrices: $5, €7\nStock: 3\nMade: March 1998\nBrand: Trek\nSeller: Ann Lee"


def meaning(value):
    """All of a loaded ontology but where it was written."""
    if isinstance(value, Position):
        return None
    if dataclasses.is_dataclass(value):
        return {
            one.name: meaning(getattr(value, one.name))
            for one in dataclasses.fields(value)
            if one.name not in ("definition", "files")
        }
    if isinstance(value, dict):
        return [(key, meaning(inner)) for key, inner in value.items()]
    return [meaning(inner) for inner in value] if isinstance(value, list | tuple) else value


def read_back(ontology, folder, format="turtle", edit=lambda text: text):
    path = folder / f"exported.{SUFFIXES[format]}"
    path.write_bytes(edit(ontobase.export_owl(ontology, format)).encode())
    return ontobase.load_ontology(path)


@pytest.mark.parametrize("name", ONTOLOGIES, ids=str)
@pytest.mark.parametrize("format", ["turtle", "rdfxml"])
def test_every_ontology_reads_back_equal(name, format, tmp_path):
    ontology = ontobase.load_ontology(name)
    again = read_back(ontology, tmp_path, format)
    assert meaning(again) == meaning(ontology)
    assert ontobase.export_owl(again, format) == ontobase.export_owl(ontology, format)


@pytest.mark.parametrize("text", [REFERENCE, TANGLED], ids=["reference", "tangled"])
@pytest.mark.parametrize("format", SUFFIXES)
def test_every_format_carries_every_key(text, format, tmp_path):
    ontology = ontobase.parse_ontology(text)
    assert meaning(read_back(ontology, tmp_path, format)) == meaning(ontology)


def test_an_export_needs_neither_lexicon_files_nor_imports(tmp_path):
    home = tmp_path / "private"
    home.mkdir()
    (home / "makers.txt").write_text("Trek | Trek Bikes\nGiant")
    (home / "sizes.yaml").write_text("[S, {name: M, iri: 'schema:Medium'}]")
    (home / "base.yaml").write_text(
        "imports: [product]\nframes: {tag: {pattern: 'T-{sizes}'}}\nclasses: {Good: {extends: Product, properties: {maker: {lexicon: makers}}}}"
    )
    (home / "main.yaml").write_text(
        f"imports: [{home / 'base.yaml'}, product]\nlexicons: {{s: sizes.yaml}}\n"
        "classes: {Bike: {extends: Good, properties: {tag: tag, size: {lexicon: s, keywords: ['{makers}']}}}}"
    )
    ontology = ontobase.load_ontology(home / "main.yaml")
    assert meaning(read_back(ontology, tmp_path)) == meaning(ontology)
    assert "private" not in ontobase.export_owl(ontology)


texts = st.text(st.characters(codec="utf-8") | st.sampled_from("'\"\\\n\r\t #:,[]&<>"), min_size=1, max_size=8)
words = texts.filter(lambda text: text.strip() and "{" not in text)
iris = st.sampled_from(["schema:name", "rdfs:label", "skos:altLabel", "https://example.org/a(b).", "urn:x:%20é"])
common_keys = {"iri": iris, "description": texts, "keywords": st.lists(words, max_size=2)}
counted = {**common_keys, "count": st.sampled_from(["1", "0..1", "0..*", "1..*", "2..5", "3"])}
entries = words | st.lists(words, min_size=1, max_size=2) | st.fixed_dictionaries({"name": words, "iri": iris})
value_keys = {
    "frame": st.sampled_from(["text", "money", "date", "integer"]),
    "lexicon": st.lists(entries, min_size=1, max_size=2),
}
properties = st.one_of(
    st.just("phone"),
    st.fixed_dictionaries({}, optional=counted | value_keys),
    st.fixed_dictionaries({"class": st.sampled_from("AB")}, optional=counted),
)


def classes(**optional):
    own = st.fixed_dictionaries({"p": properties}, optional={"q": properties, "naïve-name": properties})
    return st.fixed_dictionaries({"properties": own}, optional=common_keys | {"key": st.just(["p"]), **optional})


@settings(max_examples=40)
@given(
    st.fixed_dictionaries({"A": classes(extends=st.just("B")), "B": classes()}),
    texts,
    st.sampled_from(["turtle", "rdfxml"]),
)
def test_any_ontology_reads_back_equal(tmp_path_factory, classes, description, format):
    text = json.dumps({"description": description, "classes": classes}, ensure_ascii=False)
    ontology = ontobase.parse_ontology("".join(char if char.isprintable() else f"\\U{ord(char):08x}" for char in text))
    assert meaning(read_back(ontology, tmp_path_factory.mktemp("any"), format)) == meaning(ontology)


def test_edits_to_the_axioms_take_effect(tmp_path, found):
    added = """
        :size skos:altLabel "Rahmenhöhe" .
        :Bicycle rdfs:subClassOf [ a owl:Restriction ; owl:onProperty :size ; owl:minCardinality 1 ] .
        :gears a owl:DatatypeProperty , owl:FunctionalProperty ; rdfs:domain :Bicycle ; rdfs:range xsd:integer .
        :Tandem a owl:Class ; rdfs:subClassOf :Bicycle .
        :paint a owl:ObjectProperty , owl:FunctionalProperty ; rdfs:domain :Bicycle ; rdfs:range :Paint .
        :Red a :Paint . :Paint a owl:Class .
    """
    plain = ontobase.parse_ontology("classes: {Bicycle: {properties: {name: {frame: title, count: 1}, size: integer}}}")
    edited = read_back(plain, tmp_path, edit=lambda text: text + added)
    assert edited.classes["Bicycle"].properties["size"].count.least == 1
    (record,) = ontobase.extract(edited, text="Red tandem\nRahmenhöhe: 54\nGears: 21")
    assert (record.type, record["size"], record["gears"], record["paint"]) == ("Tandem", 54, 21, "Red")


def test_what_an_editor_removes_is_gone(tmp_path):
    def without_size(text):
        graph = rdflib.Graph().parse(data=text)
        for name in ("size", "EBike"):
            term = rdflib.URIRef(f"urn:ontobase:small#{name}")
            for subject in [term, *graph.subjects(OWL.onProperty, term)]:
                graph.remove((subject, None, None)).remove((None, None, subject))
        return graph.serialize()

    small = ontobase.parse_ontology(
        "name: small\nclasses: {Bike: {properties: {size: integer, price: money}}, EBike: {extends: Bike}}"
    )
    edited = read_back(small, tmp_path, edit=without_size)
    assert {name: list(cls.properties) for name, cls in edited.classes.items()} == {"Bike": ["price"]}


def test_a_later_format_and_a_damaged_annotation_are_named(tmp_path):
    with pytest.raises(ontobase.OntologyError, match="format version 1"):
        read_back("book", tmp_path, edit=lambda text: text.replace('formatVersion "1"', 'formatVersion "2"'))
    with pytest.raises(
        ontobase.OntologyError, match=r"in classes\.Book\.properties\.author\.frame, there is no frame 'persn'"
    ):
        read_back("book", tmp_path, edit=lambda text: text.replace("frame: person", "frame: persn"))


@pytest.mark.parametrize(
    "ontology", ["obituary", EXAMPLES / "standards/shop.ttl", TANGLED], ids=["obituary", "shop", "tangled"]
)
def test_the_owl_declares_its_terms_and_owlready_loads_it(ontology, tmp_path):
    ontology = ontobase.parse_ontology(ontology) if ontology is TANGLED else ontobase.load_ontology(ontology)
    (tmp_path / "o.owl").write_text(ontobase.export_owl(ontology, "rdfxml"), "utf-8")
    loaded = owlready2.World().get_ontology((tmp_path / "o.owl").as_uri()).load()
    assert {cls.iri for cls in loaded.classes()} >= {cls.iri for cls in ontology.classes.values()}
    graph = rdflib.Graph().parse(tmp_path / "o.owl")
    kinds = [
        set(graph.subjects(RDF.type, kind))
        for kind in (OWL.ObjectProperty, OWL.DatatypeProperty, OWL.AnnotationProperty)
    ]
    assert sum(map(len, kinds)) == len(set().union(*kinds))
    assert set(graph.objects(None, OWL.onProperty)) <= kinds[0] | kinds[1]
    assert rdflib.XSD.date not in set(graph.objects(None, RDFS.range))


def severities(ontology, data):
    shapes = rdflib.Graph().parse(data=ontobase.export_shacl(ontology))
    _, report, _ = pyshacl.validate(rdflib.Graph().parse(data=data), shacl_graph=shapes)
    return {severity.removeprefix(str(SH)) for severity in report.objects(None, SH.resultSeverity)}


def turtle(records, folder):
    records.write(folder / "records.ttl")
    return (folder / "records.ttl").read_text("utf-8")


@pytest.mark.parametrize("name", ONTOLOGIES, ids=str)
def test_the_records_of_every_example_conform(name, tmp_path):
    ontology = ontobase.load_ontology(name)
    folders = {"bicycle": "tutorial/ads", "shop": "standards/bicycles.txt"}
    files = EXAMPLES / folders.get(Path(name).stem, f"documents/{name}")
    texts = [ontobase.Content(one.text) for one in ontology.examples if hasattr(one, "records")]
    records = ontobase.extract(ontology, texts, [files] if files.exists() else [], evidence=name == "book")
    assert records
    assert severities(ontology, turtle(records, tmp_path)) == set()


@pytest.mark.parametrize(
    ("right", "spoiled", "severity"),
    [
        (":stock 3", ":stock 3", None),
        (":stock 3", ':stock "three"', "Violation"),
        ('"1998-03"', '"1998-03"^^xsd:gYearMonth , "1999-04"', "Violation"),
        ("rdf:value 5", 'rdf:value "5"', "Violation"),
        ('"A-100"', '"A-100" , "C-300"', "Violation"),
    ],
)
def test_spoiled_records_do_not_conform(right, spoiled, severity, tmp_path):
    ontology = ontobase.parse_ontology(TANGLED)
    data = turtle(ontobase.extract(ontology, text=OFFER), tmp_path)
    assert right in data
    assert severities(ontology, data.replace(right, spoiled)) == ({severity} if severity else set())


def test_a_missing_value_is_a_warning_and_an_implausible_one_a_violation(tmp_path):
    data = turtle(ontobase.extract("car-ad", text="Honda Civic, 95k miles, asking $8,300"), tmp_path)
    assert severities("car-ad", data) == {"Warning"}
    assert severities("car-ad", data.replace("8300", "8")) == {"Warning", "Violation"}


def test_the_shapes_are_valid_shacl():
    shapes = rdflib.Graph().parse(data=ontobase.export_shacl(ontobase.parse_ontology(TANGLED), "rdfxml"), format="xml")
    assert pyshacl.validate(rdflib.Graph(), shacl_graph=shapes, meta_shacl=True)[0]


@pytest.mark.parametrize("options", [(), ("--shacl",)])
def test_the_command_gives_the_same_bytes_whatever_the_hash_seed(command, options):
    arguments = ("ontology", "export", EXAMPLES / "standards/shop.ttl", *options)
    assert (
        len({command(*arguments, env=os.environ | {"PYTHONHASHSEED": seed}, check=True).stdout for seed in "12"}) == 1
    )


def test_the_format_follows_the_name_of_the_file(command, tmp_path):
    assert command("ontology", "export", "book", "-o", "book.owl").returncode == 0
    assert (tmp_path / "book.owl").read_text("utf-8").startswith("<?xml")
    assert "examples run: 1" in command("check", "book.owl").out
