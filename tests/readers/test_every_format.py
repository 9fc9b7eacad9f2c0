"""What holds of every format: true evidence, and a named cause for any damage."""

import gzip
import random
import warnings
from contextlib import suppress
from pathlib import Path

import pytest
from office_files import pptx
from PIL import Image
from scanning import saved
from specimens import ONTOLOGY, ROWS, damaged, saved_by_programs, specimens

import ontobase
from ontobase.api.samples import page_image

PARTS = ontobase.parse_ontology(ONTOLOGY)
FILES = specimens() | saved_by_programs()


def with_true_evidence(path):
    records = ontobase.extract(PARTS, path, evidence=True, jobs=0)
    for record in records:
        for one in (one for own in record.evidence.values() for one in own):
            assert record.source_text[one.start : one.end] == one.text
    return records


# Without a worker, a fault is raised as it is, and not as the cause `crashed`.
JOBS = [
    with_true_evidence,
    ontobase.read_text,
    lambda path: ontobase.extract("document", path, jobs=0),
    lambda path: list(ontobase.tables(path, jobs=0)),
    lambda path: list(ontobase.articles(path, jobs=0)),
    lambda path: list(ontobase.classify(path, ontologies=[PARTS], jobs=0)),
]


@pytest.mark.parametrize("name", specimens())
def test_evidence_slices_back_to_its_text(name, tmp_path):
    (tmp_path / name).write_bytes(FILES[name])
    records = with_true_evidence(tmp_path / name)
    assert {one.evidence["code"][0].text for one in records} == {row[1] for row in ROWS}


@pytest.mark.parametrize("name", FILES)
def test_a_damaged_file_gives_a_result_or_a_named_cause(name, tmp_path):
    chance = random.Random(name)
    for job in JOBS:
        (tmp_path / name).write_bytes(damaged(FILES[name], chance))
        with warnings.catch_warnings(action="ignore"):
            try:
                job(tmp_path / name)
            except ontobase.SourceError as error:
                assert error.cause is not ontobase.Cause.CRASHED
                assert name in error.source


@pytest.mark.parametrize("format", ["png", "jpeg", "tiff"])
def test_a_damaged_picture_is_drawn_or_has_a_named_cause(format):
    chance, picture = random.Random(format), saved(Image.linear_gradient("L").resize((40, 30)), format)
    for _ in range(30):
        with warnings.catch_warnings(action="ignore"), suppress(ontobase.SourceError):
            assert page_image(ontobase.Content(damaged(picture, chance), f"a.{format}"), 1)[:2] == b"\xff\xd8"


def test_a_damaged_knowledge_base_gives_records_or_a_named_cause(tmp_path):
    whole = gzip.decompress((Path(__file__).parents[1] / "knowledge/format_1/shop.db.gz").read_bytes())
    chance, causes = random.Random(1), set()
    for number in range(80):
        (path := tmp_path / f"{number}.db").write_bytes(damaged(whole, chance))
        try:
            list(ontobase.export(path, evidence=True))
            ontobase.search(path, "a")
        except ontobase.OntobaseError as error:
            causes.add(getattr(error, "cause", None))
    assert ontobase.Cause.DAMAGED in causes


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [("a.xml", "<a>" * 300 + "</a>" * 300, "too deep"), ("a.json", '[{"name": "' + "a" * 2000 + '"}]', "too large")],
    ids=["xml", "json"],
)
def test_input_past_a_limit_has_that_for_its_cause(name, content, cause, monkeypatch):
    monkeypatch.setattr("ontobase.readers.data.json.LONGEST_RECORD", 1000)
    with pytest.raises(ontobase.SourceError) as raised:
        ontobase.read_text(ontobase.Content(content, name))
    assert raised.value.cause == cause


def test_a_zero_byte_does_not_hinder_the_choice_of_a_delimiter():
    assert ontobase.read_text(ontobase.Content("a;b,c\n1;2,3\0\n4;5,6\n", "a.csv")).count("\t") == 3


def test_a_file_without_text_is_catalogued_by_its_name():
    [record] = ontobase.extract("document", ontobase.Content(pptx([("title", "")]), "Harbour plans.pptx"))
    assert record["title"] == "Harbour plans"
