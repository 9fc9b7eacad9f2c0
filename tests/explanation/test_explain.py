from pathlib import Path

import pytest

import ontobase
from ontobase.output import to_json

EXAMPLES = sorted((Path(__file__).parents[2] / "examples/documents").glob("*/*"))
BILL = "classes: {Bill: {properties: {amount: {frame: money, keywords: [Total], needs_keyword: true}}}}"
CARS = "<ul><li>2015 Honda Fit, 60k miles, $9,000<li>2011 Ford Focus, 120,000 miles, $4,100<li>2009 Toyota Yaris, 90,000 miles, $2,900</ul>"


def explained(ontology, text, **options):
    return ontobase.explain(ontobase.parse_ontology(ontology) if ":" in ontology else ontology, text=text, **options)


def thing(properties, more=""):
    return f"classes: {{Thing: {{{more} properties: {{{properties}}}}}}}"


def reasons(explanation, name):
    return {one.text: one.reason for one in explanation.candidates if one.property == name}


def test_a_missing_keyword_is_named_with_the_text_and_the_candidate(command, tmp_path):
    (tmp_path / "bill.yaml").write_text(BILL)
    done = command("explain", "bill.yaml", "-", stdin=b"Sum due 48.00")
    assert (done.returncode, done.err) == (0, "")
    assert "no record" in done.out
    assert "1  Sum due 48.00" in done.out
    assert '"48.00" in line 1, by money; not taken: it needs a keyword, and none is tied to it: "Total"' in done.out


def test_with_the_keyword_the_same_candidate_is_taken():
    (without,), (beside,) = (explained(BILL, text).candidates for text in ("Sum due 48.00", "Total 48.00"))
    assert (without.taken, without.start, without.end, "needs keyword" in dict(without.clues)) == (False, 8, 13, True)
    assert (beside.taken, beside.reason, beside.score > 0) == (True, "", True)


def values_read(record, prefix=""):
    for name, entries in record.evidence.items():
        for value, entry in zip(record.found[name], entries, strict=True):
            if isinstance(value, ontobase.Record):
                yield from values_read(value, f"{prefix}{name}.")
            else:
                yield prefix + name, entry.start, entry.end


@pytest.mark.parametrize("path", EXAMPLES, ids=lambda path: path.name)
def test_it_tells_of_the_records_that_extract_gives(path):
    explanation = ontobase.explain(path.parent.name, path)
    records = ontobase.extract(path.parent.name, path, evidence=True)
    assert list(map(to_json, explanation.records)) == list(map(to_json, records))
    assert explanation.text == ontobase.read_text(path)
    taken = [(one.property, one.start, one.end) for one in explanation.candidates if one.taken]
    # In "sons Al and Bo", one candidate serves two nested records.
    assert set(taken) == {value for record in records for value in values_read(record)}
    for one in explanation.candidates:
        assert explanation.text[one.start : one.end] == one.text
        assert one.score == pytest.approx(sum(weight for _, weight in one.clues), abs=0.05)
        assert one.taken != bool(one.reason)


def test_a_list_and_its_runner_up():
    (layout,) = explained("car-ad", CARS).layouts
    assert (layout.chosen, layout.runner_up) == ("a list of 3", "one record")
    assert layout.score > 0 < dict(layout.clues)["list: markup repeats"]


def test_a_list_that_lost_to_one_record():
    page = f"<h1>2012 Honda Civic</h1><p>Price: $8,300<p>Mileage: 95,000 miles<p>Colour: red<h2>Similar</h2>{CARS}"
    (layout,) = explained("car-ad", page).layouts
    assert (layout.chosen, layout.runner_up, layout.score < 0) == ("one record", "a list of 3", True)


def test_a_layout_that_was_asked_for():
    (layout,) = explained("car-ad", CARS, records="one").layouts
    assert (layout.chosen, layout.reason) == ("one record", "records is set to one")


def test_why_rivals_lost():
    ontology = thing("price: {frame: money, keywords: [asking], unless: [deposit, retail]}")
    assert reasons(explained(ontology, "Asking $500. Retail $900. A rack is $20.", records="one"), "price") == {
        "$500": "",
        "$900": 'an `unless` word bars it: "retail"',
        "$20": '"$500" scores higher',
    }


def test_text_that_two_properties_match_goes_to_one():
    explanation = explained(thing("code: {pattern: 'A[0-9]+'}, shelf: {pattern: '[A-F][0-9]+'}"), "Code A17")
    assert (reasons(explanation, "code"), reasons(explanation, "shelf")) == (
        {"A17": ""},
        {"A17": "its text went to code"},
    )


def test_a_value_that_comes_twice_is_taken_once():
    explanation = explained(thing("mail: {frame: email, count: 0..*}"), "Mail a@b.org, yes a@b.org", records="one")
    assert sorted(one.reason for one in explanation.candidates) == ["", "the record already has this value"]


def test_a_document_without_a_keyword_of_the_class():
    (region,) = explained(thing("price: money", "keywords: [invoice],"), "It was $48.00").regions
    assert (region.record, region.reason) == (None, 'the text lacks a keyword of Thing: "invoice"')
    assert [one.text for one in region.candidates] == ["$48.00"]


def test_a_document_without_its_required_values():
    ontology = thing("price: money, day: {frame: date, count: 1}, mail: {frame: email, count: 1}")
    (region,) = explained(ontology, "It was $48.00").regions
    assert (region.record, region.score < 0, list(region.empty)) == (None, True, ["day", "mail"])
    assert "required values are missing" in region.reason


def test_navigation_and_a_property_that_needs_a_label():
    (region,) = explained(thing("price: money, remark: text"), "<html><nav>From $48.00</nav><p>Hello</html>").regions
    assert "navigation" in region.empty["price"]
    assert 'no label points to a value: "remark"' in region.empty["remark"]


def test_the_report_cannot_steer_the_terminal():
    report = str(ontobase.explain("car-ad", ontobase.Content("2012 Honda Civic", "a\x1b[2J\n.txt")))
    assert report.startswith("a\\x1b[2J\\n.txt: 1 record\n")


@pytest.mark.parametrize(
    ("arguments", "code", "message"),
    [
        (["."], 2, "is a folder"),
        (["gone.txt"], 1, "no such file"),
        (["a.txt", "-o", "a.txt"], 2, "also an input"),
        (["a.txt", "-o", "a.csv"], 2, ".txt, .jsonl"),
    ],
)
def test_wrong_calls(arguments, code, message, command, tmp_path):
    (tmp_path / "a.txt").write_text("2012 Honda Civic")
    done = command("explain", "car-ad", *arguments)
    assert (done.returncode, message in done.err) == (code, True)
    assert (tmp_path / "a.txt").read_text() == "2012 Honda Civic"


@pytest.mark.parametrize("given", [{}, {"source": b"a", "text": "b"}])
def test_it_takes_exactly_one_document(given):
    with pytest.raises(ontobase.UsageError, match="one document"):
        ontobase.explain("car-ad", **given)
