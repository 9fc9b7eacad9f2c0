"""The web pages of `extract` and `explain`."""

import io

import pytest
from bs4 import BeautifulSoup

import ontobase

AD = "2012 Honda Civic, 95k miles, $8,300"


def page_of(results):
    results.write(stream := io.BytesIO(), "html")
    return BeautifulSoup(stream.getvalue(), "lxml")


def linked(page):
    return {link.text: page.find(id=link["href"][1:]).text for link in page.select("a")}


@pytest.mark.parametrize("verb", ["extract", "explain"])
def test_each_value_links_to_its_mark_in_the_document(verb, command, tmp_path):
    assert command(verb, "car-ad", "-", "-o", "ad.html", stdin=AD.encode()).returncode == 0
    page = BeautifulSoup((tmp_path / "ad.html").read_bytes(), "lxml")
    assert page.select_one(".text").text.strip() == AD
    assert linked(page).items() >= {"2012": "2012", "Honda": "Honda", "8300 USD": "$8,300"}.items()


def test_each_source_has_its_own_marks():
    page = page_of(ontobase.extract("car-ad", AD.encode(), b"2015 Mazda Miata, $9,000", evidence=True))
    assert len(page.select(".text")) == 2
    assert linked(page).items() >= {"2012": "2012", "2015": "2015"}.items()


@pytest.mark.parametrize("verb", ["extract", "explain"])
def test_markup_in_a_document_or_its_name_stays_text(verb):
    markup = '</div><script>x()</script><img src="a.png">&amp'
    ontology = ontobase.parse_ontology("classes: {Note: {properties: {remark: text}}}")
    source = ontobase.Content(f"Remark: {markup}", name=markup, format="text")
    results = (
        ontobase.extract(ontology, source, evidence=True) if verb == "extract" else ontobase.explain(ontology, source)
    )
    page = page_of(results)
    assert page.select("script, img, link, [src]") == []
    assert linked(page) == {markup: markup}


def test_a_value_inside_another_leaves_the_text_whole():
    ontology = ontobase.parse_ontology("classes: {Note: {properties: {remark: text, price: money}}}")
    page = page_of(ontobase.extract(ontology, text="Remark: paid $40 in cash", evidence=True))
    marks = [(mark.text, mark["title"]) for mark in page.select("mark")]
    assert marks == [("paid ", "remark"), ("$40", "remark, price"), (" in cash", "remark")]


def test_a_candidate_that_was_not_taken_is_marked_as_such():
    bill = "classes: {Bill: {properties: {amount: {frame: money, keywords: [Total], needs_keyword: true}}}}"
    page = page_of(ontobase.explain(ontobase.parse_ontology(bill), text="Sum due 48.00"))
    assert [(mark.text, mark["title"]) for mark in page.select("mark")] == [("48.00", "not taken: amount")]
    assert '"Total"' in page.text


def test_without_evidence_the_page_has_the_records_and_says_what_is_missing():
    page = page_of(ontobase.extract("car-ad", text=AD))
    assert (page.select_one(".text"), "Honda" in page.text, "extract with evidence" in page.text) == (None, True, True)


def test_long_stretches_without_a_mark_are_folded_and_the_text_stays_whole():
    menu = "".join(f"<p>Menu &lt;{letter}&gt;" for letter in "abcdefghijklmnopqrst")
    (record,) = records = ontobase.extract("car-ad", text=f"{menu}<p>{AD}{menu}", evidence=True)
    text = page_of(records).select_one(".text")
    assert text.text == record.source_text
    assert (len(text.select("details")), text.select("details mark")) == (2, [])
    assert text.select("mark")[1]["data-names"] == "make"
