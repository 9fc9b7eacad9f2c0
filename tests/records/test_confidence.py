"""Confidence, and `min_confidence`."""

import json
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import ontobase

DOCUMENTS = Path(__file__).parents[2] / "examples/documents"
BILL = "records: one\nclasses: {Bill: {properties: {due: date, total: {frame: money, count: 1}}}}"
TORN = "Due: 3 May 2024\nTotal: $50\nTotal: $70"


def total_confidence(text):
    return ontobase.extract(ontobase.parse_ontology(BILL), text=text, evidence=True)[0].evidence["total"][0].confidence


def values(record, prefix=""):
    for name, entries in record.evidence.items():
        for value, entry in zip(record.found[name], entries, strict=True):
            if isinstance(value, ontobase.Record):
                yield from values(value, f"{prefix}{name}.")
            else:
                yield prefix + name, entry


def test_a_rival_lowers_confidence_and_a_second_mention_raises_it():
    torn, plain, twice = map(total_confidence, (TORN, "Total: $50", "Total: $50\nTotal: $50"))
    assert torn < 0.9 <= plain <= twice < 1


def test_a_value_below_the_threshold_becomes_one_warning(command, tmp_path):
    (tmp_path / "bill.yaml").write_text(BILL)
    record = json.loads(command("extract", "bill.yaml", "-", "--min-confidence", "0.9", stdin=TORN.encode()).out)
    assert (record["due"], "total" in record, "total_unit" in record) == ("2024-05-03", False, False)
    cause = f"its confidence of {total_confidence(TORN)} is below 0.9"
    assert record["_warnings"][1:] == [{"property": "total", "text": "$50", "cause": cause}]


def test_a_record_with_nothing_left_is_left_out_and_named():
    records = ontobase.extract(ontobase.parse_ontology(BILL), text="Total: $50\nTotal: $70", min_confidence=0.9)
    assert records == []
    assert "a record is left out" in records.report.warnings[0]
    assert "total '$50': its confidence" in records.report.warnings[0]


@settings(max_examples=20)
@given(st.sampled_from(["car-ad", "obituary", "meeting"]), st.integers(80, 100).map(lambda share: share / 100))
def test_exactly_the_values_below_the_threshold_go_and_each_is_named(name, least):
    whole, kept = (ontobase.extract(name, DOCUMENTS / name, evidence=True, min_confidence=one) for one in (0, least))
    before, after = ([(record.id, *one) for record in own for one in values(record)] for own in (whole, kept))
    assert after == [one for one in before if one[2].confidence >= least]
    told = "\n".join(kept.report.warnings)
    assert all(f"{path} {entry.text!r}" in told for _, path, entry in before if entry.confidence < least)


@pytest.mark.parametrize("least", [90, -0.1, float("nan")])
def test_a_threshold_outside_0_to_1_is_refused(least):
    with pytest.raises(ontobase.UsageError, match="from 0 to 1"):
        ontobase.extract("car-ad", text="2012 Honda Civic", min_confidence=least)


def test_evaluate_shows_what_a_threshold_costs(tmp_path):
    (tmp_path / "bill.txt").write_text(TORN)
    (tmp_path / "gold.csv").write_text("_source,due,total\nbill.txt,2024-05-03,70\n")
    result = ontobase.evaluate(ontobase.parse_ontology(BILL), tmp_path / "gold.csv", min_confidence=0.9)
    assert result.overall == ontobase.Score(correct=1, extracted=1, expected=2)
