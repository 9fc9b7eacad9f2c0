"""A sample is read once, and explains as its source does."""

import io
from pathlib import Path

import pytest
from PIL import Image
from scanning import drawn

import ontobase
from ontobase.api.mappings import mapping_targets
from ontobase.api.samples import Sample, page_image

EXAMPLES = Path(__file__).parent.parent.parent / "examples"
AD = drawn([(72, 100, "*2012 Honda Civic"), (72, 120, "95k miles, asking $8,300")])


@pytest.mark.parametrize(
    "source",
    [EXAMPLES / "documents/car-ad/dealer.html", EXAMPLES / "matching/supplier.csv", EXAMPLES / "registers/deaths.xml", AD],
    ids=["page", "table", "register", "pdf"],
)  # fmt: skip
def test_one_ontology_leaves_no_trace_for_the_next(source):
    sample = Sample(source)
    assert (sample.text, sample.is_whole) == (ontobase.read_text(source), True)
    for name in ["car-ad", "product", "document", EXAMPLES / "ontologies/death-register.yaml", "car-ad"]:
        assert str(ontobase.explain(name, sample)) == str(ontobase.explain(name, source))


def test_a_long_table_is_cut():
    rows = "".join(f"{1950 + number},Ford\n" for number in range(50))
    sample = Sample(ontobase.Content(f"Year,Make\n{rows}", "cars.csv"), most_rows=3)
    assert (sample.is_whole, sample.columns) == (False, {"": {"Year": ["1950", "1951", "1952"], "Make": ["Ford"]}})
    assert [car["year"] for car in ontobase.explain("car-ad", sample).records] == [1950, 1951, 1952]
    assert mapping_targets(sample.as_ontology()) == ["Year", "Make"]


def test_a_value_s_box_has_ink_on_the_page_s_image():
    place = ontobase.extract("car-ad", AD, evidence=True)[0].evidence["price"][0].place
    picture = Image.open(io.BytesIO(page_image(AD, place.page, turn=place.leaf.turn))).convert("L")
    left, top, right, bottom = (side * picture.width / place.leaf.width for side in place.box)
    assert picture.crop((left, top, right, bottom)).getextrema()[0] < 100
    assert picture.crop((right + 9, top, 2 * right, bottom)).getextrema()[0] > 200


@pytest.mark.parametrize(("source", "page", "message"), [(AD, 2, "cannot be drawn"), (b"words", 1, "no pictures")])
def test_a_page_that_is_not_there(source, page, message):
    with pytest.raises(ontobase.SourceError, match=message):
        page_image(source, page)


def test_a_mapping_s_text_is_checked_against_its_ontology():
    text = "tables:\n- matches:\n  - {source: Mfr, target: %s}\n"
    assert ontobase.parse_mapping(text % "make", "car-ad").tables[0].matches[0].target == ("make",)
    with pytest.raises(ontobase.OntologyError, match=r"mapping:3: .*Did you mean 'make'"):
        ontobase.parse_mapping(text % "maker", "car-ad")
