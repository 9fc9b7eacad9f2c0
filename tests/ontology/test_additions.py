"""Adding to an ontology's text changes one list, and leaves all else as it was written."""

import pytest
import yaml
from hypothesis import given, settings
from hypothesis import strategies as st

import ontobase
from ontobase.api.ontologies import add_to_ontology

HEAD = "# Bicycles 🚲\nclasses:\n  Bicycle:  # the record\n    properties:\n"
TAIL = "      # the last one\n      size: integer\n"
SPELLINGS = [
    ("price: money  # net\n", "price: {frame: money, keywords: [obo]}  # net\n"),
    ("price:   # net\n", "price: {keywords: [obo]}   # net\n"),
    ("price: {}\n", "price: {keywords: [obo]}\n"),
    ("price: {frame: money, }\n", "price: {frame: money, keywords: [obo], }\n"),
    ("price: {keywords: asking}\n", "price: {keywords: [asking, obo]}\n"),
    ("price: {keywords: []}\n", "price: {keywords: [obo]}\n"),
    ("price: {keywords: [a,  # one\n        b]}\n", "price: {keywords: [a,  # one\n        b, obo]}\n"),
    ("price:\n        frame: money  # net\n", "price:\n        frame: money  # net\n        keywords: [obo]\n"),
    ("price:\n        keywords:\n        - a  # one\n", "price:\n        keywords:\n        - a  # one\n        - obo\n"),
    ("price:\n        description: |\n          Net.\n\n", "price:\n        description: |\n          Net.\n        keywords: [obo]\n\n"),
    ("price: {keywords: [obo]}\n", "price: {keywords: [obo]}\n"),
]  # fmt: skip


def bicycle(prop):
    return f"{HEAD}      {prop}{TAIL}"


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
@pytest.mark.parametrize(("before", "after"), SPELLINGS)
def test_a_keyword_goes_where_a_person_would_type_it(before, after, newline):
    changed = add_to_ontology(bicycle(before).replace("\n", newline), "Bicycle", "price", "keywords", "obo")
    assert changed == bicycle(after).replace("\n", newline)


@settings(max_examples=60)
@given(st.sampled_from(SPELLINGS), st.text(" ab:#,[]{}'\"\\*&!-%@`|>?é🚲\x07", min_size=1).filter(str.strip))
def test_any_words_stay_text(spelling, words):
    changed = add_to_ontology(bicycle(spelling[0]), "Bicycle", "price", "keywords", words)
    price = yaml.load(changed, yaml.BaseLoader)["classes"]["Bicycle"]["properties"]["price"]
    assert price["keywords"][-1] == " ".join(words.split())


@pytest.mark.parametrize(
    ("prop", "header"),
    [
        ("{lexicon: [Trek]}", ""),
        ("", ""),
        ("{lexicon: brands}", "lexicons: {brands: [Trek]}\n"),
        ("maker", "frames: {maker: {lexicon: [Trek]}}\n"),
        ("{lexicon: car-makes}", ""),
    ],
)
def test_a_new_lexicon_entry_is_found_wherever_the_lexicon_stands(found, prop, header):
    before = f"{header}classes:\n  Bicycle:\n    properties:\n      price: money\n      brand: {prop}\n"
    after = add_to_ontology(before, "Bicycle", "brand", "lexicon", "Vélo & Co.")
    assert "brand" not in found(before, "My old Vélo & Co. for $90")[0]
    assert found(after, "My old Vélo & Co. for $90")[0]["brand"] == "Vélo & Co."


@pytest.mark.parametrize(
    ("prop", "key", "message"),
    [
        ("price: money\n", "lexicon", "would take the place of the patterns"),
        ("cost: money\n", "keywords", "not declared in this file"),
        ("cost: &same {keywords: [a]}\n      price: *same\n", "keywords", "anchor"),
        ("price: money\n", "count", "nothing can be added"),
    ],
)
def test_an_addition_that_would_change_something_else_is_refused(prop, key, message):
    with pytest.raises(ontobase.UsageError, match=message):
        add_to_ontology(bicycle(prop), "Bicycle", "price", key, "obo")


@pytest.mark.parametrize(
    "header", ["imports: [more.yaml]", "lexicons: {brands: brands.txt}", "validation: {word_list: brands.txt}"]
)
def test_a_text_opens_only_the_files_that_it_may(tmp_path, header):
    (tmp_path / "brands.txt").write_text("Trek\n")
    (tmp_path / "more.yaml").write_text("lexicons: {more: [a]}\n")
    text, path = header + "\n" + bicycle("colour: {lexicon: colours}\n"), tmp_path / "mine.yaml"
    assert ontobase.parse_ontology(text, path=path, may_read=lambda file: file.parent == tmp_path).name == "mine"
    with pytest.raises(ontobase.OntologyError) as refusal:
        ontobase.parse_ontology(text, path=path, may_read=lambda file: False)
    assert [mistake.line for mistake in refusal.value.mistakes] == [1]
