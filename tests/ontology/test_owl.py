"""OWL and RDFS files as ontologies."""

import json
from decimal import Decimal
from pathlib import Path

import pytest
import rdflib
from hypothesis import given, settings
from hypothesis import strategies as st

import ontobase

STANDARDS = Path(__file__).parents[2] / "examples/standards"
SHOP, ADS = STANDARDS / "shop.ttl", STANDARDS / "bicycles.txt"
PREFIXES = "".join(line for line in SHOP.read_text("utf-8").splitlines(keepends=True) if line.startswith("@prefix"))
TOURER = {
    "name": "City tourer",
    "hasPrice": Decimal("450.50"),
    "hasPrice_unit": "$",
    "serial": "WTU123456",
    "gears": 21,
    "extra": ["rack", "bell"],
    "hasBrand": "Trek",
    "soldBy": {"name": "Ann Lee", "phone": ["415-555-0134"]},
}

# As Protégé 4 wrote RDF/XML, with entities.
RDF_XML = """<?xml version="1.0" encoding="{encoding}"?>
<!DOCTYPE rdf:RDF [<!ENTITY xsd 'http://www.w3.org/2001/XMLSchema#'> <!ENTITY shop "http://example.org/shop#">]>
<rdf:RDF xmlns="&shop;" xml:base="http://example.org/shop" xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#"
    xmlns:rdfs="http://www.w3.org/2000/01/rdf-schema#" xmlns:owl="http://www.w3.org/2002/07/owl#">
  <!-- Classes -->
  <owl:Class rdf:ID="Bicycle"/>
  <owl:DatatypeProperty rdf:about="&shop;size">
    <rdfs:label xml:lang="de">Rahmenhöhe</rdfs:label>
    <rdfs:domain rdf:resource="#Bicycle"/><rdfs:range rdf:resource="&xsd;int"/>
  </owl:DatatypeProperty>
</rdf:RDF>"""

OWL_XML = """<?xml version="1.0"?>
<Ontology xmlns="http://www.w3.org/2002/07/owl#" xml:base="http://example.org/shop" ontologyIRI="http://example.org/shop">
  <Prefix name="" IRI="http://example.org/shop#"/>
  <Declaration><Class IRI="#Bicycle"/></Declaration>
  <Declaration><Class IRI="#Brand"/></Declaration>
  <Declaration><DataProperty IRI="#size"/></Declaration>
  <Declaration><ObjectProperty abbreviatedIRI=":brand"/></Declaration>
  <SubClassOf><Annotation><AnnotationProperty abbreviatedIRI="rdfs:comment"/><Literal>Always.</Literal></Annotation>
    <Class IRI="#Bicycle"/><DataExactCardinality cardinality="1"><DataProperty IRI="#size"/></DataExactCardinality></SubClassOf>
  <SubClassOf><Class IRI="#Tandem"/><Class IRI="#Bicycle"/></SubClassOf>
  <DataPropertyRange><DataProperty IRI="#size"/><DatatypeRestriction><Datatype abbreviatedIRI="xsd:integer"/>
    <FacetRestriction facet="http://www.w3.org/2001/XMLSchema#maxInclusive"><Literal>70</Literal></FacetRestriction>
  </DatatypeRestriction></DataPropertyRange>
  <FunctionalObjectProperty><ObjectProperty IRI="#brand"/></FunctionalObjectProperty>
  <ObjectPropertyDomain><ObjectProperty IRI="#brand"/><Class IRI="#Bicycle"/></ObjectPropertyDomain>
  <ObjectPropertyRange><ObjectProperty IRI="#brand"/><Class IRI="#Brand"/></ObjectPropertyRange>
  <ClassAssertion><Class IRI="#Brand"/><NamedIndividual IRI="#Trek"/></ClassAssertion>
  <HasKey><Class IRI="#Bicycle"/><DataProperty IRI="#size"/></HasKey>
  <AnnotationAssertion><AnnotationProperty abbreviatedIRI="rdfs:label"/><IRI>#size</IRI><Literal xml:lang="de">Rahmenhöhe</Literal></AnnotationAssertion>
</Ontology>"""


@pytest.fixture
def owl(tmp_path):
    def load(turtle, name="vocabulary.ttl"):
        (tmp_path / name).write_text(PREFIXES + turtle, "utf-8")
        return ontobase.load_ontology(tmp_path / name)

    return load


@pytest.mark.parametrize("syntax", ["turtle", "xml", "nt", "json-ld"])
def test_each_syntax_gives_the_records(syntax, tmp_path, found):
    rdflib.Graph().parse(SHOP).serialize(tmp_path / "shop.owl", syntax, encoding="utf-8")
    tourer, cargo = found(tmp_path / "shop.owl", ADS.read_text("utf-8"))
    assert tourer == TOURER
    assert (cargo["hasBrand"], cargo["motor"]) == ("Riese & Müller", "mid-drive")


def test_the_iris_are_kept_and_queries_know_the_names(command):
    assert command("extract", SHOP, ADS, "-o", "out.nt").returncode == 0
    sparql = "SELECT (STR(?iri) AS ?brand) ?price { ?bike a <http://example.org/shop#EBike> ; shop:hasBrand ?iri ; :hasPrice ?price }"
    answer = json.loads(command("query", "out.nt", sparql, "--ontology", SHOP).out)
    assert answer == {"brand": "http://example.org/shop#RieseMueller", "price": 2900}


def test_axioms_become_counts_ranges_and_keys():
    bicycle = ontobase.load_ontology(SHOP).record_class()
    counts = {name: (prop.count.least, prop.count.most) for name, prop in bicycle.properties.items()}
    assert (counts["hasPrice"], counts["gears"], counts["extra"]) == ((1, 1), (0, 1), (0, None))
    assert (bicycle.name, bicycle.key, bicycle.properties["gears"].frame.range.written) == (
        "Bicycle",
        ("serial",),
        "1..33",
    )


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "iso-8859-1"])
def test_rdf_xml_with_entities_in_any_encoding(encoding, tmp_path, found):
    (tmp_path / "shop.rdf").write_bytes(RDF_XML.format(encoding=encoding).encode(encoding))
    assert found(tmp_path / "shop.rdf", "Rahmenhöhe: 54") == [{"size": 54}]


@pytest.mark.parametrize("name", ["shop.owx", "shop.owl", "shop.xml"])
def test_owl_xml(name, tmp_path):
    (tmp_path / name).write_text(OWL_XML, "utf-8")
    (record,) = ontobase.extract(tmp_path / name, text="A tandem by Trek.\nRahmenhöhe: 54")
    assert (record.type, record["size"], record["brand"].iri) == ("Tandem", 54, "http://example.org/shop#Trek")
    size = record.cls.properties["size"]
    assert (size.count.least, size.frame.range.high, record.cls.key) == (1, 70, ("size",))


def test_rdfs_without_counts_or_declarations_finds_a_list(owl, found):
    ontology = owl("""
        :title rdfs:domain :Book . :price rdfs:domain :Book ; rdfs:range xsd:decimal .
        :P577 rdfs:domain :Book ; rdfs:range xsd:gYear ; rdfs:label "Publication year" .
        :genres rdfs:domain :Book ; rdfs:range :Genre . :ScienceFiction rdfs:subClassOf :Genre . :Crime rdfs:subClassOf :Genre .
    """)
    page = "<ul><li><b>Red Moon</b> science fiction, crime, 1998, $5</li><li><b>Low Tide</b> crime, 2004, $7</li></ul>"
    assert found(ontology, page) == [
        {
            "title": "Red Moon",
            "price": 5,
            "price_unit": "$",
            "publication_year": 1998,
            "genres": ["Science Fiction", "Crime"],
        },
        {"title": "Low Tide", "price": 7, "price_unit": "$", "publication_year": 2004, "genres": ["Crime"]},
    ]


def test_cycles_several_parents_and_clashing_names(owl):
    ontology = owl("""
        :A rdfs:subClassOf :B . :B rdfs:subClassOf :A . :C rdfs:subClassOf :A , <urn:other:A> .
        :size rdfs:domain :A . :net_unit rdfs:domain :B . <urn:other:size> rdfs:domain <urn:other:A> .
        :knows a owl:ObjectProperty ; rdfs:domain :A ; rdfs:range :C .
    """)
    iris = {prop.iri.rpartition("#")[2] for prop in ontology.classes["C"].properties.values()}
    assert iris == {"size", "net_unit", "urn:other:size", "knows"}
    assert ontobase.check(ontology) == []


def test_the_record_is_the_class_that_holds_the_others(owl):
    customer = "".join(f":{name} rdfs:domain :Customer . " for name in ("name", "email", "phone", "address"))
    order = ":number rdfs:domain :Order . :date rdfs:domain :Order . :buyer rdfs:domain :Order ; rdfs:range :Customer ."
    assert owl(customer + order).record_class().name == "Order"
    assert owl(customer + order, "customers.ttl").record_class().name == "Customer"


def test_properties_without_a_class_make_one(owl, found):
    ontology = owl(":title a owl:DatatypeProperty . :creator a owl:DatatypeProperty .")
    assert found(ontology, "Title: Low Tide\nCreator: Ann Lee") == [{"title": "Low Tide", "creator": "Ann Lee"}]


def test_a_data_frame_can_be_written_as_an_annotation(owl, found):
    ontology = owl(':load rdfs:domain :Van ; <urn:ontobase:vocabulary:dataFrame> "{frame: quantity, unit: kg}" .')
    assert found(ontology, "Load: 2 tonnes") == [{"load": 2000, "load_unit": "kg"}]


def test_a_large_vocabulary_in_which_all_is_linked(owl, found):
    classes = "".join(f":C{n} rdfs:subClassOf :C{n // 3} . :v{n} rdfs:domain :C{n} . " for n in range(1, 300))
    links = "".join(
        f":l{n}x{m} rdfs:domain :C{n} ; rdfs:range :C{(n * 7 + m) % 300} . " for n in range(300) for m in (1, 2)
    )
    chain = "".join(f":D{n} rdfs:subClassOf :D{n - 1} . " for n in range(1, 200))
    ontology = owl(f"{classes}{links}{chain} :colour rdfs:domain :C0 , :D0 .")
    assert ontobase.check(ontology) == []
    assert found(ontology, "Colour: red") == [{"colour": "red"}]
    assert list(ontology.classes["D199"].properties) == ["colour"]


def test_yaml_imports_classes_and_lexicons_from_owl(tmp_path, found):
    (tmp_path / "colours.ttl").write_text(
        f'{PREFIXES} :c1 a skos:Concept ; skos:prefLabel "teal" ; skos:altLabel "blue-green" .'
    )
    (tmp_path / "mine.yaml").write_text(
        f"imports: ['{SHOP}', colours.ttl]\nclasses: {{Mine: {{extends: Bicycle, properties: {{paint: {{lexicon: Concept}}}}}}}}"
    )
    (record,) = found(tmp_path / "mine.yaml", "Tourer\nA blue-green Trek, asking $90")
    assert (record["paint"], record["hasBrand"], record["hasPrice"]) == ("teal", "Trek", 90)


def test_imports_are_read_from_beside_the_file_and_a_missing_one_is_said(owl, tmp_path, command):
    (tmp_path / "my parts.owl").write_text(
        f"{PREFIXES} :size rdfs:domain :Bicycle . <urn:x:parts> owl:imports <urn:x:all> ."
    )
    (tmp_path / "paints.ttl").write_text(f"{PREFIXES} :colour rdfs:domain :Bicycle .")
    (tmp_path / "catalog-v001.xml").write_text(
        '<catalog xmlns="urn:oasis:names:tc:entity:xmlns:xml:catalog"><group><uri name="urn:x:parts" uri="my%20parts.owl"/></group></catalog>'
    )
    with pytest.warns(ontobase.OntologyWarning, match="the import urn:x:absent is missing") as caught:
        ontology = owl(
            "<urn:x:all> a owl:Ontology ; owl:imports <urn:x:parts> , <urn:x:paints> , <urn:x:absent> . :Bicycle a owl:Class ."
        )
    assert (len(caught), list(ontology.record_class().properties)) == (1, ["size", "colour"])
    done = command("extract", "vocabulary.ttl", "-", "--strict", stdin=b"Size: L\nColour: red")
    assert (done.returncode, done.err.count("warning: vocabulary.ttl: the import urn:x:absent is missing")) == (1, 1)


LAUGHS = "".join(f'<!ENTITY e{n} "{f"&e{n - 1};" * 10}">' for n in range(1, 10))


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("Prefix(:=<urn:x:>)\nOntology(<urn:x>)", "functional syntax.*Save as"),
        ("Prefix: : <urn:x:>\nOntology: <urn:x>\nClass: A", "Manchester syntax.*Save as"),
        (f"{PREFIXES}:A a owl:Class ;;; oops", ":6: not valid Turtle"),
        ("<?xml version='1.0'?>\n<a>\n</b>", ":3: not valid XML"),
        (f'<!DOCTYPE a [<!ENTITY e0 "ha">{LAUGHS}]><a>&e9;</a>', "not valid XML"),
        ('<!DOCTYPE a [<!ENTITY e SYSTEM "note.txt">]><a>&e;</a>', "not valid XML"),
        ('{"@context": "context.jsonld", "@id": "a"}', "nothing is fetched"),
        ("<urn:x:a> <urn:x:b> 1 .", "declares no class"),
        (" ", "is empty"),
    ],
    ids=range(9),
)
def test_a_file_that_cannot_serve_is_refused_with_the_cause(content, message, tmp_path):
    (tmp_path / "note.txt").write_text("private")
    (tmp_path / "bad.owl").write_text(content)
    with pytest.raises(ontobase.OntologyError, match=message):
        ontobase.load_ontology(tmp_path / "bad.owl")


classes = st.sampled_from([":A", ":Person", ":C", "<urn:other:A>", "<http://example.org/7%20up>", "owl:Thing"])
properties = st.sampled_from([":name", ":hasPrice", ":p", "<urn:other:p>", ":x_unit"])
ranges = classes | st.sampled_from(
    ["xsd:int", "xsd:date", '[ owl:oneOf ("a" "") ]', "[ owl:oneOf (:i) ]", "[ owl:unionOf (:A :C) ]"]
)
conditions = st.builds(
    "owl:{} {}".format, st.sampled_from(["cardinality", "minCardinality", "maxCardinality"]), st.integers(0, 2)
)
conditions |= st.builds("owl:{} {}".format, st.sampled_from(["someValuesFrom", "allValuesFrom"]), ranges)
axioms = st.one_of(
    st.builds("{} {} {} .".format, classes, st.sampled_from(["rdfs:subClassOf", "owl:equivalentClass"]), classes),
    st.builds("{} rdfs:domain {} .".format, properties, classes),
    st.builds("{} rdfs:range {} .".format, properties, ranges),
    st.builds("{} {} {} .".format, properties, st.sampled_from(["owl:inverseOf", "rdfs:subPropertyOf"]), properties),
    st.builds("{} a owl:{}Property .".format, properties, st.sampled_from(["Object", "Datatype", "Functional"])),
    st.builds("{} rdfs:subClassOf [ owl:onProperty {} ; {} ] .".format, classes, properties, conditions),
    st.builds("{} owl:hasKey ({}) .".format, classes, properties),
    st.builds(":i a {} .".format, classes),
    st.builds("{} rdfs:label {} .".format, classes | properties, st.sampled_from(['""', '"{x}"', '"#"', '"é 1"'])),
)


@settings(max_examples=60)
@given(st.lists(axioms, min_size=6, max_size=25))
def test_any_axioms_give_an_ontology_that_checks(tmp_path_factory, axioms):
    path = tmp_path_factory.mktemp("any") / "any.ttl"
    path.write_text(PREFIXES + ":own rdfs:domain :A .\n" + "\n".join(axioms), "utf-8")
    assert ontobase.check(path) == []


def test_a_union_is_not_taken_for_its_first_member(owl):
    ontology = owl("""
        :title rdfs:domain :Book . :author rdfs:domain :Book ; rdfs:range [ owl:unionOf (:Firm :Person) ] .
        :Firm rdfs:subClassOf :Agent . :Person rdfs:subClassOf :Agent . :vat rdfs:domain :Firm .
    """)
    (record,) = ontobase.extract(ontology, text="Low Tide\nAuthor: Ann Lee")
    assert (record["author"].type, record["author"]["name"]) == ("Agent", "Ann Lee")


def test_one_functional_property_does_not_make_lists_of_the_rest(owl, found):
    ranges = {"title": "string", "isbn": "string", "pages": "int", "inStock": "boolean", "tags": "string"}
    ontology = owl(
        ":isbn a owl:FunctionalProperty ."
        + "".join(f":{p} rdfs:domain :Book ; rdfs:range xsd:{r} . " for p, r in ranges.items())
    )
    page = "<table><tr><th>Title<th>ISBN<th>Pages<th>In stock<th>Tags<tr><td>Low Tide<td>0306<td>312<td>yes<td>sea<tr><td>Red Moon<td>0307<td>120<td>no<td>a, b</table>"
    assert found(ontology, page)[1:] == [
        {"title": "Red Moon", "isbn": "0307", "pages": 120, "inStock": False, "tags": ["a", "b"]}
    ]
