import pytest

import ontobase

PAGE = "<p>Price: <s>$50</s></p>"
BASE = "classes: {Thing: {properties: {price: money}}}\n"


def test_an_ontology_weighs_a_clue_its_own_way_and_no_other_ontology_does(found):
    assert found(BASE + "weights: {struck through: 0}", PAGE) == [{"price": 50, "price_unit": "$"}]
    assert found(BASE, PAGE) == []


def test_a_weight_for_one_property_leaves_the_others_alone(found):
    classes = "classes: {A: {properties: {price: money, fee: money, by: {class: B}}}, B: {properties: {tip: money}}}\n"
    page = PAGE + "<p>Fee: <s>$5</s><p>Tip: <s>$1</s>"
    (record,) = found(classes + "weights: {price/struck through: 0, by.tip/struck through: 0}", page)
    assert (record["price"], record["by"]["tip"], "fee" in record) == (50, 1, False)


def test_weights_decide_whether_there_is_a_record_and_explain_shows_them():
    ontology = ontobase.parse_ontology(BASE + "weights: {record: -20, label: 5}")
    (region,) = ontobase.explain(ontology, ontobase.Content("Price: $50")).regions
    assert region.record is None
    assert ("record", -20) in region.clues
    assert ("label", 5) in region.candidates[0].clues


def test_weights_are_inherited_and_the_last_word_holds(tmp_path):
    (tmp_path / "base.yaml").write_text(BASE + "weights: {label: 1, hint: 1, bold: 1}")
    (tmp_path / "tuned.yaml").write_text("weights: {label: 2, hint: 2}")
    (tmp_path / "main.yaml").write_text("imports: [base, tuned]\nweights: {label: +3.}")
    assert ontobase.load_ontology(tmp_path / "main.yaml").weights == {"label": 3, "hint": 2, "bold": 1}


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("lable: 1", "Did you mean 'label'"),
        ("prize/label: 1", "Did you mean 'price'"),
        ("price.x/label: 1", "no property"),
        ("price/list: 1", "not about a value"),
        *((f"label: {one}", "not a weight") for one in ("nan", "1,5", "51")),
    ],
)
def test_a_wrong_weight_is_reported_with_its_line(tmp_path, line, message):
    (tmp_path / "main.yaml").write_text(f"{BASE}weights:\n  hint: 1\n  {line}\n")
    (mistake,) = ontobase.check(tmp_path / "main.yaml")
    assert mistake.line == 4
    assert message in f"{mistake.problem}. {mistake.remedy}"
