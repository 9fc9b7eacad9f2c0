import pytest

from ontobase import query
from ontobase.ontology.model import Class, Frame, Ontology, Property
from ontobase.output import format_for, whole_file, write_records
from ontobase.records.model import Record

SCHEMA = "https://schema.org/"


def class_with(name, iri, /, **iris):
    return Class(name, iri, {each: Property(each, iris[each], Frame("text")) for each in iris})


ONTOLOGY = Ontology(
    "ad",
    {
        "Bicycle": class_with("Bicycle", SCHEMA + "Product", price=SCHEMA + "price", name=SCHEMA + "name"),
        "Seller": class_with("Seller", "urn:ontobase:ad#Seller", name="urn:ontobase:ad#name"),
    },
    prefixes={"schema": SCHEMA},
)


def column(*arguments, **options):
    result = query(*arguments, **options)
    assert result.warnings == []
    return sorted(row[result.variables[0]] for row in result)


@pytest.mark.parametrize("extension", [".ttl", ".nt", ".nq", ".trig", ".jsonld"])
def test_our_files_carry_what_the_names_need(extension, tmp_path):
    bicycle, seller = ONTOLOGY.classes.values()
    records = [
        Record("urn:r:1", bicycle, "a", "urn:a", 1.0, {"price": [450], "name": ["Roadster"]}),
        Record("urn:r:2", seller, "a", "urn:a", 1.0, {"name": ["Jo"]}),
    ]
    with whole_file(path := tmp_path / f"ads{extension}") as stream:
        write_records(records, stream, format_for(path), ONTOLOGY, bicycle)
    assert column(path, "SELECT ?p { ?b a :Bicycle ; :price ?p ; prov:wasDerivedFrom ?source }") == [450]
    assert column(path, "SELECT ?n { ?anything :name ?n }") == ["Jo", "Roadster"]


def test_other_files_need_the_ontology(file):
    path = file("other.nt", f'<urn:r:1> <{SCHEMA}price> "5" .\n')
    assert column(path, "SELECT ?p { ?b :price ?p ; schema:price ?p }", ontology=ONTOLOGY) == ["5"]


def test_a_name_covers_the_ontologies_of_all_files(ads, file):
    cars = file("cars.ttl", "@prefix : <urn:ontobase:car#> . <urn:r:3> :price 7100 .")
    assert column([ads, str(cars)], "SELECT ?p { ?thing :price ?p }") == [-20, 450.5, 7100]


@pytest.mark.parametrize(
    "sparql",
    [
        "SELECT ?p { ?b :price ?p.}",
        "SELECT ?p { ?b (:price|:price/:price) ?p }",
        "SELECT ?p { VALUES ?property { :price } ?b ?property ?p }",
        "SELECT ?p { ?b ?property ?p FILTER(?p<1000&&?property=:price) }",
        "# it's a comment\nSELECT ?p { ?b :price ?p } # '",
        "PREFIX ad: <urn:ontobase:ad#> SELECT ?p { ?b ad:price ?p }",
        f"PREFIX : <{SCHEMA}> SELECT ?p {{ ?b a :Product ; :price ?p }}",
        f"BASE <{SCHEMA}> SELECT ?p {{ ?b <price> ?p }}",
        "SELECT ?p { ?b :price ?p FILTER(xsd:integer(?p) != '1'^^xsd:integer) }",
    ],
)
def test_a_name_works_in_any_position(sparql, ads):
    assert column(ads, sparql) == [-20, 450.5]


@pytest.mark.parametrize("string", ['":price"', "':price'", '""":price"""', "''':price'''"])
def test_strings_are_left_alone(string, ads):
    assert column(ads, f"SELECT ?b {{ ?b :note {string} }}") == ["urn:r:1"]


def test_iris_and_own_prefixes_are_left_alone(ads):
    assert list(query(ads, "SELECT ?o { <urn:ontobase:ad#price> ?p ?o }")) == [{"o": SCHEMA + "price"}]
    assert not query(ads, "PREFIX : <urn:other#> SELECT * { ?b :price ?p }")


def test_a_foreign_file_keeps_the_standard_meaning(file):
    turtle = "@prefix : <urn:x#> . :a <http://www.w3.org/2002/07/owl#equivalentProperty> :b . :s :b 1 ."
    assert not query(file("foreign.ttl", turtle), "SELECT * { ?s :a ?o }")


@pytest.mark.parametrize(
    ("pattern", "warning"),
    [
        ("?b :prise ?p ; :prise ?q", "the data has no :prise; did you mean :price?"),
        ("?b a :bicycle", "the data has no :bicycle; did you mean :Bicycle?"),
        ("?b <http://schema.org/price> ?p", "the data has no <http://schema.org/price>; did you mean :price?"),
        ("OPTIONAL { ?b :zzz ?p }", "the data has no :zzz"),
    ],
)
def test_a_name_that_the_data_lacks_gets_a_warning(pattern, warning, ads):
    assert query(ads, f"SELECT * {{ {pattern} }}").warnings == [warning]


def test_a_name_that_is_only_declared_gets_a_warning(file):
    path = file("a.nt", f"<urn:ontobase:ad#price> <http://www.w3.org/2002/07/owl#equivalentProperty> <{SCHEMA}price> .")
    assert query(path, "ASK { ?b :price ?p }").warnings == ["the data has no :price"]


def test_constructed_names_get_no_warning(ads):
    assert query(ads, "CONSTRUCT { ?b :cost ?p } WHERE { ?b :price ?p }").warnings == []


def test_named_graphs_are_reached_with_graph(file):
    path = file("a.nq", '<urn:s> <http://www.w3.org/ns/oa#exact> "x" <urn:g> .\n')
    assert column(path, "SELECT ?t { GRAPH <urn:g> { ?s oa:exact ?t } }") == ["x"]
    assert "only in named graphs" in query(path, "SELECT ?t { ?s oa:exact ?t }").warnings[0]
