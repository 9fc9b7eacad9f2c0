import jsonschema
import pytest
import yaml
from hypothesis import given
from hypothesis import strategies as st

import ontobase


def mistakes(tmp_path, text, **files):
    for name, content in {"main.yaml": text, **{key.replace("_", "."): value for key, value in files.items()}}.items():
        (tmp_path / name).write_text(content)
    return [(one.line, f"{one.problem}. {one.remedy}") for one in ontobase.check(tmp_path / "main.yaml")]


def test_all_mistakes_are_reported_at_once_each_with_its_line(tmp_path):
    found = mistakes(tmp_path, """classes:
  A:
    properties:
      price:
        frame: money
        keywrods: [asking]
      code: {pattern: '[A-Z'}
      brand: {lexicon: brands}
""")  # fmt: skip
    assert [line for line, _ in found] == [6, 7, 8]
    assert "Did you mean 'keywords'" in found[0][1]
    assert "'[A-Z' is not valid" in found[1][1]
    assert "brands.txt" in found[2][1]


@pytest.mark.parametrize(
    ("declaration", "message"),
    [
        ("it: {frame: mony}", "Did you mean 'money'"),
        ("it: {pattern: '{mony}'}", "Did you mean 'money'"),
        ("it: {pattern: 'x{it}'}", "defined by itself"),
        ("it: {pattern: 'a*'}", "matches an empty text"),
        ('it: {pattern: "\\bab"}', "single quotes"),
        ("it: {pattern: [a-z]}", "single quotes"),
        ("it: {pattern: '(?P<a>x)', preceded_by: '(?P=b)'}", "not valid"),
        ("it: {values: [{followed_by: x}]}", "'pattern' is missing"),
        ("it: {values: [{pattern: x, folowed_by: x}]}", "Did you mean 'followed_by'"),
        ("it: {preceded_by: x}", "no pattern for this context"),
        ("it: {count: many}", "not a count"),
        ("it: {count: 3..2}", "not a count"),
        ("it: {frame: integer, range: 9..1}", "not a range"),
        ("it: {range: 1..2}", "have no range"),
        ("it: {frame: quantity, unit: furlong}", "not a known unit"),
        ("it: {frame: date, unit: kg}", "have no unit"),
        ("it: {class: B}", "no class 'B'"),
        ("it: {class: A, frame: money}", "reads no value itself"),
        ("it: {iri: 'shema:price'}", "not an IRI"),
        ("it: {iri: 'https://a.org/a b'}", "not an IRI"),
        ("it: {lexicon: []}", "is empty"),
        ("it: {lexicon: [b, {synonyms: [a]}]}", "'name' is missing"),
        ("it: {keywords: 'asking, obo'}", "a list, such as [a, b]"),
        ("it: {needs_keyword: maybe}", "true or false"),
        ("it: {frame: money, frame: date}", "given twice"),
        ("price_unit: {}", "_unit"),
        ("two words: {}", "cannot be a name"),
        ("it: {keywords: [a, b}", "not valid YAML"),
        ("it: !!python/name:os.getpid x", "no frame 'x'"),
        ("it: {frame:money}", "space after the colon"),
        ("price: {frame: price}", "no frame 'price'"),
        ("it: {frame: money, examples: [nothing]}", "finds nothing"),
        ("it: {frame: money, examples: [{text: $5, value: 6}]}", "not '6'"),
        ("it: {frame: money, counter_examples: [$5]}", "counter-example"),
    ],
)
def test_each_mistake_has_its_line_and_remedy(tmp_path, declaration, message):
    [(line, text)] = mistakes(tmp_path, f"classes:\n  A:\n    properties:\n      {declaration}\n")
    assert line == 4
    assert message in text


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "is empty"),
        ("- a", "wrong value"),
        ("properties: {a: money}", "under one of the `classes`"),
        ("name: a", "nothing is declared"),
        ("version: 2\nclasses: {A: {properties: {a: }}}", "version"),
        ("locale: xx-YY\nclasses: {A: {properties: {a: }}}", "unknown locale"),
        ("classes: {A: {extends: B}, B: {extends: A}}", "extends itself"),
        ("classes: {A: {key: [b], properties: {a: }}}", "no property 'b'"),
        ("classes: {A: {}}", "no properties"),
        ("imports: [main.yaml]\nclasses: {A: {properties: {a: }}}", "in turn"),
        ("imports: [https://example.org/a.yaml]\nclasses: {A: {properties: {a: }}}", "no ontology"),
        ("classes: {A: {properties: {a: money}}}\nexamples: [{text: $5, records: [{a: 6}]}]", 'a is "5", not "6"'),
        ("a: " + "[" * 100_000, "nest"),
        ("a: &a [x,x,x,x,x,x,x,x,x]\n" + "".join(f"{n}: &{n} [{','.join([f'*{p}'] * 9)}]\n" for p, n in zip("abcdefgh", "bcdefghi", strict=True)), "items"),
    ],
    ids=lambda value: value[:20],
)  # fmt: skip
def test_mistakes_in_the_whole_file(tmp_path, text, message):
    assert message in mistakes(tmp_path, text)[0][1]


def test_imports_and_lexicon_files(tmp_path, found):
    files = {
        "base_yaml": "name: base\nframes: {code: {pattern: 'K\\d\\d'}}\nclasses: {Item: {properties: {code: code}}}",
        "brands_txt": "# makers\nTrek | Trek Bikes\n\nGiant\n",
        "towns_yaml": "- {name: Leeds, iri: 'https://example.org/leeds'}",
    }
    text = "imports: base\nclasses: {Bike: {extends: Item, properties: {spare: code, brand: {lexicon: brands}, town: {lexicon: towns}}}}"
    assert mistakes(tmp_path, text, **files) == []
    [record] = ontobase.extract(tmp_path / "main.yaml", text="K12 by TREK BIKES of Leeds, spare K13")
    assert record == {"code": "K12", "spare": "K13", "brand": "Trek", "town": "Leeds"}
    assert (record.type, record["town"].iri) == ("Bike", "https://example.org/leeds")


def test_a_mistake_in_an_import_names_that_file(tmp_path):
    mistakes(
        tmp_path,
        "imports: [base.yaml]\nclasses: {B: {extends: A}}",
        base_yaml="\nclasses: {A: {properties: {a: mony}}}",
    )
    [mistake] = ontobase.check(tmp_path / "main.yaml")
    assert (mistake.file, mistake.line) == (str(tmp_path / "base.yaml"), 2)


def test_a_refining_frame_can_lift_needs_keyword_and_keep_the_time_of_day(found):
    frames = "frames: {code: {pattern: 'K\\d\\d', needs_keyword: true}}\n"
    properties = "a: {frame: code, needs_keyword: false}, b: {type: datetime, pattern: '\\d{4}\\S+ \\d+:\\d+'}"
    [record] = found(frames + "classes: {A: {properties: {" + properties + "}}}", "K12 left 2021-03-04 10:30")
    assert (record["a"], str(record["b"])[:16].replace("T", " ")) == ("K12", "2021-03-04 10:30")


def test_a_bundled_ontology_can_be_extended(found):
    ontology = "imports: [car-ad]\nclasses: {Van: {extends: Car, properties: {seats: integer}}}"
    assert found(ontology, "2012 Ford Transit, 9 seats") == [
        {"year": 2012, "make": "Ford", "model": "Transit", "seats": 9}
    ]


@pytest.mark.parametrize("name", ontobase.bundled_ontologies())
def test_a_copy_of_a_bundled_ontology_checks_and_fits_the_json_schema(tmp_path, name):
    text = ontobase.ontology_text(name)
    assert mistakes(tmp_path, text) == []
    assert ontobase.load_ontology(name).examples
    jsonschema.validate(yaml.safe_load(text), ontobase.ontology_schema())


@pytest.mark.parametrize("name", ontobase.bundled_frames())
def test_a_bundled_frame_passes_its_examples(tmp_path, name):
    text = ontobase.ontology_text(name)
    assert mistakes(tmp_path, "frames:\n  copy:\n" + "".join(f"    {line}\n" for line in text.splitlines())) == []
    assert name in ("text", "title") or "examples:" in text


def test_the_json_schema_refuses_an_unknown_key():
    with pytest.raises(jsonschema.ValidationError):
        jsonschema.validate({"classes": {"A": {"properties": {"a": {"keywrods": []}}}}}, ontobase.ontology_schema())


KEYS = "classes properties frames lexicons examples imports extends class frame type values pattern lexicon keywords count range unit iri name text records except weak A B".split()
JUNK = st.recursive(
    st.sampled_from([None, "", "A", "B", "money", "{A}", "{B}", "(", "1..2", "x"]),
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(st.sampled_from(KEYS), inner, max_size=3),
    max_leaves=8,
)


@given(JUNK, JUNK, st.dictionaries(st.sampled_from(KEYS), JUNK, max_size=2))
def test_any_yaml_loads_or_gives_mistakes(first, second, top):
    text = yaml.safe_dump({"classes": {"A": {"properties": {"A": first, "B": second}}}} | top).replace(" null", "")
    try:
        found = ontobase.check(ontobase.parse_ontology(text))
    except ontobase.OntologyError as error:
        found = error.mistakes
        assert found
    assert all(one.line >= 1 and one.remedy for one in found)
