"""Form and layout templates."""

import json
import shutil
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from typesetting import Press

import ontobase

EXAMPLE = Path(__file__).parents[2] / "examples/layouts"
CLASSES = """
classes:
  Paper:
    properties:
      heading: {}
      writers: {frame: person, count: 0..*}
      issued: {frame: date}
      summary: {}
      topics: {count: 0..*}
"""


def with_layout(**fields):
    return CLASSES + f"layouts:\n  only:\n    fields: {json.dumps(fields)}\n"


def paper():
    press = Press().put(60, 60, "Series: Harbour Papers").put(60, 100, "Paper 7")
    press.stack(60, 140, ["Scour at Bridge Piers", "in Tidal Channels"], 30, size=18)
    press.stack(60, 200, ["Maren Okafor", "John Reed"], 14, size=12).put(400, 207, "Library copy", 12)
    press.put(60, 250, "Issued").put(160, 250, "4 March 2018").put(60, 270, "Topics: scour; tides; piers")
    press.put(60, 300, "Summary", font="Helvetica-Bold").stack(60, 315, ["The depth was measured", "at nine piers."])
    press.put(60, 360, "It doubled in storms.").put(60, 400, "Contents", font="Helvetica-Bold")
    return press.turn().put(60, 80, "Printed on 5 May 2019").pdf()


@pytest.mark.parametrize(
    ("fields", "values"),
    [
        ({"heading": {"after": r"^Paper \d+"}}, {"heading": "Scour at Bridge Piers"}),
        ({"heading": {"at": "Harbour"}}, {"heading": "Harbour Papers"}),
        ({"heading": {"after": "Series", "before": "Papers"}}, {"heading": "Harbour"}),
        ({"heading": {}, "summary": {"follows": "heading"}}, {"heading": "Series: Harbour Papers", "summary": "Paper 7"}),
        (
            {"heading": {"after": r"^Paper \d+", "extent": "font"}, "writers": {"follows": "heading", "extent": "font"}},
            {"heading": "Scour at Bridge Piers in Tidal Channels", "writers": ["Maren Okafor", "John Reed"]},
        ),
        ({"summary": {"after": "^Summary", "extent": "section"}}, {"summary": "The depth was measured at nine piers."}),
        (
            {"summary": {"after": "^Summary", "before": "^Contents"}},
            {"summary": "The depth was measured at nine piers. It doubled in storms."},
        ),
        ({"issued": {"after": "^Issued"}}, {"issued": "2018-03-04"}),
        ({"issued": {"after": "^Printed on"}}, {"issued": "2019-05-05"}),
        ({"summary": {"after": "{date}"}}, {"summary": "Topics: scour; tides; piers"}),
        ({"heading": {"after": "^Topics:", "pattern": r"t\w+"}, "topics": {"after": "^Topics:"}}, {"heading": "tides"}),
        ({"topics": {"after": "^Topics:"}}, {"topics": ["scour", "tides", "piers"]}),
    ],
)  # fmt: skip
def test_a_field_begins_and_ends_where_its_layout_says(found, fields, values):
    (record,) = found(with_layout(**fields), paper())
    assert {name: record.get(name) for name in values} == values


@pytest.mark.parametrize(
    "fields",
    [
        {"heading": {}, "issued": {"after": "^Sent:"}},
        {"heading": {"at": "^Paper", "before": "^Index"}},
        {"writers": {"after": "^Contents"}, "issued": {"follows": "writers"}},
    ],
)
def test_a_layout_that_does_not_fit_changes_nothing(found, fields):
    assert found(with_layout(**fields), paper()) == found("records: one" + CLASSES, paper())


def test_italics_are_a_change_of_font(found):
    press = Press().stack(60, 80, ["Scour at Piers", "and Groynes"]).put(60, 106, "Ann Lee", font="Helvetica-Oblique")
    ontology = with_layout(heading={"extent": "font"}, writers={"follows": "heading"})
    assert found(ontology, press.pdf()) == [{"heading": "Scour at Piers and Groynes", "writers": ["Ann Lee"]}]


@settings(max_examples=40)
@given(
    st.lists(
        st.sampled_from(["", "Re:", "Re: piers", "End", "Ann Lee,", "J.", "- :", "1. Re", "Slip", "(a"]), max_size=9
    )
)
def test_evidence_is_the_text_that_was_read_whatever_the_lines(lines):
    layout = with_layout(heading={"after": "^Re:", "before": "End"}, writers={"follows": "heading", "extent": "font"})
    ontology = ontobase.parse_ontology(layout + "forms: {Slip: {fields: {writers: re, summary: end}}}")
    for record in ontobase.extract(ontology, text="\n".join(["Top", *lines]), evidence=True):
        for one in (one for own in record.evidence.values() for one in own):
            assert one.text.strip() == one.text == record.source_text[one.start : one.end] != ""


RIVALS = """
layouts:
  series first: {fields: {heading: {after: '^Series:'}}}
  paper first: {fields: {heading: {after: '^Paper \\d', extent: font}}}
"""


def test_the_result_that_validates_best_is_kept(found):
    checks = "validation: {properties: {heading: {length: 20..100}}}"
    assert found(CLASSES + RIVALS, paper())[0]["heading"] == "Harbour Papers"
    assert found(CLASSES + RIVALS + checks, paper())[0]["heading"] == "Scour at Bridge Piers in Tidal Channels"


def test_a_field_that_fails_its_checks_gives_way_to_an_ordinary_candidate(found):
    ontology = """
imports: [document]
classes: {Paper: {extends: Document}}
layouts: {only: {fields: {title: {at: '^Paper'}, date: {after: '^Printed on'}, keywords: {after: '^Topics:'}}}}
validation: {properties: {title: {length: 20..100}}}
"""
    (record,) = found(ontology, paper())
    assert (record["title"], record["date"]) == ("Scour at Bridge Piers in Tidal Channels", "2019-05-05")


def cover(kind, number):
    """Each kind has its lines at other heights and in other sizes, and no fixed words."""
    press, words = Press(), ["Tides", "Dunes", "Reefs", "Storms", "Marshes", "Piers"]
    for line in range(4):
        size = 24 if line == kind % 4 else 11
        text = f"{words[(number + line) % 6]} in line {line}"
        press.put(60 + 200 * (kind // 4) * (line % 2), 80 + line * 40, text, size)
    return press.put(60, 760, "Westhaven", 11).pdf()


def test_the_samples_that_look_most_alike_choose_among_many_layouts(tmp_path):
    layouts = {}
    for kind in range(8):
        (folder := tmp_path / f"kind{kind}").mkdir()
        for number in range(3):
            (folder / f"{number}.pdf").write_bytes(cover(kind, number))
        layouts[f"kind {kind}"] = {"samples": folder.name, "fields": {"heading": {"at": f".*line {kind % 4}"}}}
    (tmp_path / "many.yaml").write_text(f"{CLASSES}layouts: {json.dumps(layouts)}")
    documents = [ontobase.Content(cover(kind, 4), f"{kind}.pdf") for kind in range(8)]
    records = ontobase.extract(tmp_path / "many.yaml", documents, evidence=True)
    assert [record.evidence["heading"][0].rule for record in records] == [f"layout {name}" for name in layouts]


SLIP = (
    CLASSES
    + "forms: {Deposit Slip: {fields: {heading: work, writers: [made by, maker]}, other_captions: Shelf mark}}\n"
)


def slip(name="DEPOSIT SLIP"):
    lines = ["Work", "Scour at Bridge Piers", "in Tidal Channels", "Shelf mark", "Q 12", "Made by", "Okafor, Maren"]
    return Press().put(60, 60, name, 14).stack(60, 100, lines, 16).pdf()


def test_a_form_is_chosen_by_its_name_and_needs_no_numbers_or_rules(found):
    assert found(SLIP, slip()) == [{"heading": "Scour at Bridge Piers in Tidal Channels", "writers": ["Okafor, Maren"]}]
    assert found(SLIP, slip("LOAN CARD")) == found("records: one" + CLASSES, slip("LOAN CARD"))


def test_a_form_wins_over_a_layout(found):
    (record,) = found(SLIP + "layouts: {any: {fields: {heading: {at: DEPOSIT}, summary: {after: Shelf mark}}}}", slip())
    assert (record["heading"], record["summary"]) == ("Scour at Bridge Piers in Tidal Channels", "Q 12")


def test_a_manifest_wins_over_a_template(tmp_path):
    (tmp_path / "known.csv").write_text("file,title\nbreakwater.txt,Repairs\n")
    source = EXAMPLE / "documents/breakwater.txt"
    assert ontobase.extract(EXAMPLE / "papers.yaml", source, manifest=tmp_path / "known.csv")[0]["title"] == "Repairs"


EXPECTED = [
    ["Notes on salt marsh birds", ["Karin Lindqvist"], "2007-05", None],
    ["Repairs to the north breakwater after the storm of 2 October 2006", ["Samir Haddad"], "2006-11-14", "M-2006-11"],
    ["Recovery of eelgrass beds after dredging", ["Peter Novak", "Claire Moreau"], "2005-06", "S-2005-06"],
]


def test_the_example_collection_is_read_also_after_an_export_to_owl(command, tmp_path):
    shutil.copytree(EXAMPLE, tmp_path, dirs_exist_ok=True)
    assert command("ontology", "export", "papers.yaml", "-o", "papers.ttl").returncode == 0
    for ontology in ("papers.yaml", "papers.ttl"):
        records = map(json.loads, command("extract", ontology, "documents").out.splitlines())
        assert [[one.get(name) for name in ("title", "authors", "date", "number")] for one in records] == EXPECTED


def test_explain_shows_the_template_and_its_clues(command):
    report = command("explain", EXAMPLE / "papers.yaml", EXAMPLE / "documents/eelgrass.html").out
    assert "Read as layout survey paper: its result validates best. Runner-up: layout memorandum" in report
    assert "by layout survey paper" in report
    assert "a field of the layout +6.00" in report
    assert "the layout says otherwise -20.00" in report


@pytest.mark.parametrize(
    ("declared", "problem"),
    [
        ("layouts:\n  a:\n    fields:\n      headng: {}", "there is no property 'headng'"),
        ("layouts:\n  a:\n    fields:\n      heading: {at: a, after: b}", "`at` and `after` both say"),
        ("layouts:\n  a:\n    fields:\n      heading: {follows: issued}", "no field 'issued' comes before heading"),
        ("layouts:\n  a:\n    fields:\n      heading: {before: '('}", "is not valid"),
        ("layouts:\n  a:\n    fields:\n      heading: {extent: page}", "'extent' has a wrong value"),
        ("layouts:\n  a:\n    fields:\n      heading: {aftr: a}", "unknown key 'aftr'"),
        ("layouts:\n  a:\n    fields: {heading: {}}\n    samples: nowhere", "'nowhere' is no file"),
        ("forms:\n  a:\n    fields:\n      heading: '4.'", "'4.' has no letters"),
        ("forms:\n  a: {named: b}", "a has no fields"),
        ("forms: {a: {fields: {heading: b}}}\nrecords: many", "a template reads one record"),
    ],
)
def test_a_mistake_is_reported_with_its_line(declared, problem):
    with pytest.raises(ontobase.OntologyError) as caught:
        ontobase.parse_ontology(text := CLASSES + declared)
    (mistake,) = caught.value.mistakes
    assert (mistake.line, problem in mistake.problem) == (text.count("\n") + 1, True)


@pytest.mark.parametrize("files", [{}, {"a.pdf": b"%PDF-1.4 cut"}])
def test_check_reports_samples_that_are_of_no_use(command, tmp_path, files):
    (tmp_path / "pages").mkdir()
    for name, content in files.items():
        (tmp_path / "pages" / name).write_bytes(content)
    (tmp_path / "mine.yaml").write_text(CLASSES + "layouts:\n  a:\n    fields: {heading: {}}\n    samples: [pages]")
    done = command("check", "mine.yaml")
    assert (done.returncode, "mine.yaml:13" in done.err + done.out) == (2, True)
