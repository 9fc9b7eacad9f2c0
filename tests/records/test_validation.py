"""Checks lower a value's one confidence, say why, and mark its record, whatever the source and the output."""

import csv
import io
import json
import sqlite3
import subprocess
import sys

import openpyxl
import pytest
import rdflib
from reportlab.pdfgen.canvas import Canvas

import ontobase
from ontobase.output import RECORD_FORMATS

THINGS = ["Tides", "Waves", "Storms", "Currents", "Sediments", "Fisheries"]
PLACES = ["the outer harbour", "the north estuary", "the old channel"]
ENTRIES = [
    {"title": f"{thing} in {place}", "author": f"{name}, Ann", "code": f"TR-{1990 + at}-{at}"}
    for at, (thing, name) in enumerate(zip(THINGS, ["Lee", "Ray", "Berg", "Novak", "Moreau", "Okafor"], strict=True))
    for place in PLACES
]
CLASSES = """classes:
  Note:
    properties:
      title: {frame: text, count: 1}
      author: text
      code: text
      date: date
"""
GOOD = {"title": "Waves in the outer estuary", "author": "Ann Novak", "code": "TR-2020-17"}


def as_csv(rows, delimiter=","):
    writer = csv.DictWriter(text := io.StringIO(), list(rows[0]), delimiter=delimiter)
    writer.writeheader()
    writer.writerows(rows)
    return text.getvalue()


@pytest.fixture
def declared(tmp_path):
    """The file of an ontology with that under `validation`."""
    (tmp_path / "old.csv").write_text(as_csv(ENTRIES))

    def write(properties, more="catalogue: old.csv", after=""):
        path = tmp_path / "note.yaml"
        path.write_text(f"{CLASSES}validation:\n  properties: {{{properties}}}\n  {more}\n{after}")
        return path

    return write


def note(ontology, evidence=True, **values):
    rows = [GOOD | values]
    return ontobase.extract(ontology, ontobase.Content(as_csv(rows), "new.csv"), evidence=evidence)[0]


def causes(record):
    return [one.cause.partition(" (row")[0] for one in record.warnings]


@pytest.mark.parametrize(
    ("checks", "wrong", "cause"),
    [
        ("title: {length: 10..60}", {"title": "Draft"}, "its length is 5, and should be 10..60"),
        ("title: {length: learnt}", {"title": "Draft"}, "its length is 5, and most in the catalogue have 22 to 33 characters"),
        ("title: {dictionary: 0.5..1}", {"title": "Tldes ln tbe harbour"}, "its share of dictionary words is 0.25, and should be 0.5..1"),
        ("title: {dictionary: learnt}", {"title": "Tldes ln tbe harbour"}, "25% of its words are known, against 100% in the catalogue"),
        ("title: {phrases: [IN THE, of the]}", {"title": "Within theory"}, "it has none of the known phrases"),
        ("title: {phrases: learnt}", {"title": "Approved for release"}, "0% of its phrases are known, against 100% in the catalogue"),
        ("title: {phrases: learnt}, author: {phrases: learnt}", {"title": "Dr. Ann Berg"}, "the catalogue knows it as author, not as title"),
        (r"code: {pattern: 'TR-\d+-\d+'}", {"code": "TR-2020-17 draft"}, r"it does not match TR-\d+-\d+"),
        ("code: {pattern: learnt}, author: {pattern: learnt}", {"code": "17/2020"}, "nothing in the catalogue has its form; a usual one is TR-1990-0"),
    ],
)  # fmt: skip
def test_each_check_passes_a_new_right_value_and_marks_a_wrong_one(declared, checks, wrong, cause):
    ontology = declared(checks)
    right, doubted = note(ontology), note(ontology, **wrong)
    assert (right.review, right.warnings) == (False, [])
    assert (doubted.review, causes(doubted), dict(doubted)) == (True, [cause], GOOD | wrong)


def test_a_column_of_free_forms_still_refuses_a_number(declared, tmp_path):
    ontology = declared("title: {pattern: learnt}")
    (tmp_path / "old.csv").write_text(as_csv([GOOD | {"title": "Tides" + " and waves" * at} for at in range(12)]))
    assert not note(ontology, title="Sandbanks revisited: measurements").review
    assert causes(note(ontology, title="16-4772")) == ["0% of it is letters, against 100% in the catalogue"]


@pytest.mark.parametrize(
    ("checks", "wrong", "right", "cause"),
    [
        ("phrases", "Karin Lindqvlst", "Karin Holm", "it may be misread or cut: the catalogue has 'Lindqvist, Karin'"),
        ("phrases", "Karin Lindq", "K. Lindqvist", "it may be misread or cut: the catalogue has 'Lindqvist, Karin'"),
        ("phrases", "Joris van", "Joris van Loon", "it ends in 'van', as nothing in the catalogue does"),
        ("pattern", "Kwame Ve1asco", "Kwame Velasco", "it has '1' inside a word, as if it were misread"),
        ("length", "Annabelle", "Ann Belle", "it is one word, as hardly any in the catalogue is"),
    ],
)  # fmt: skip
def test_a_name_that_is_misread_or_cut_is_marked_and_a_new_one_is_not(tmp_path, checks, wrong, right, cause):
    people = (
        "Lindqvist, Karin; Maria Lopez; James Okafor; Ken Tanaka; Samir Haddad; Alice Byrne; Peter Novak; Claire Moreau; "
        "Grace Adeyemi; Anna van Dam; Jan van Dijk; Eva van Hout; Tom van Es; Lena van Berg; Martin Laurel; J. R. Reed; "
        "Ann-Marie Lee; Sean O'Hara"
    )
    (tmp_path / "old.csv").write_text(as_csv([GOOD | {"author": name} for name in people.split("; ")]))
    text = "classes: {Note: {properties: {title: text, author: text}}}\n"
    ontology = ontobase.parse_ontology(
        f"{text}validation: {{catalogue: '{tmp_path}/old.csv', properties: {{author: {{{checks}: learnt}}}}}}"
    )
    assert not note(ontology, author=right).review
    assert (note(ontology, author=wrong).review, causes(note(ontology, author=wrong))) == (True, [cause])


def test_a_word_list_tells_a_heading_from_a_name(declared, tmp_path):
    (tmp_path / "words.txt").write_text("Final\nreport\n", "utf-16")
    ontology = declared("author: {dictionary: learnt}", "catalogue: old.csv\n  word_list: words.txt")
    assert not note(ontology, author="Kwame Mensah").review
    assert causes(note(ontology, author="Final Report")) == ["100% of its words are in the dictionary, against 0% in the catalogue"]  # fmt: skip


@pytest.mark.parametrize(("combine", "weight"), [("minimum", -5), ("average", -2.5), ("maximum", None)])
def test_checks_combine_into_clues_of_one_confidence(declared, combine, weight):
    plain = note(ontobase.parse_ontology(CLASSES)).evidence["code"][0].confidence
    record = note(declared(f"code: {{length: 1..3, pattern: 'TR.*', combine: {combine}}}"))
    entry = record.evidence["code"][0]
    assert dict(entry.clues).get("fails length check") == weight
    assert (entry.confidence < plain, bool(record.warnings)) == (bool(weight), bool(weight))
    assert record.confidence == entry.confidence


def test_properties_combine_into_the_confidence_of_the_record(declared):
    for combine, of in {"minimum": min, "maximum": max, "average": lambda both: round(sum(both) / 2, 2)}.items():
        record = note(declared("title: {length: 1..3}, code: {}", f"combine: {combine}\n  review_below: 0.9"))
        assert record.confidence == of([record.evidence[name][0].confidence for name in ("title", "code")])
        assert record.review == (combine != "maximum")


def test_weights_and_the_least_confidence_see_the_checks(declared):
    assert not note(declared("code: {length: 3}", after="weights: {code/fails length check: -0.5}")).review
    kept = ontobase.extract(
        declared("code: {length: 3}"), ontobase.Content(as_csv([GOOD]), "a.csv"), min_confidence=0.7
    )
    assert (list(kept[0]), kept[0].review) == (["title", "author"], True)


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.txt", "Title: Draft\nCode: TR-1-1"),
        ("a.html", "<dl><dt>Title<dd>Draft<dt>Code<dd>TR-1-1</dl>"),
        ("a.json", '[{"title": "Draft", "code": "TR-1-1"}]'),
    ],
)
def test_a_value_is_checked_however_it_was_found(declared, name, text):
    (record,) = ontobase.extract(declared("title: {length: learnt}"), ontobase.Content(text, name))
    assert (record.review, [one.text for one in record.warnings]) == (True, ["Draft"])


def test_a_record_from_several_parts_is_marked_for_a_value_of_any(declared, monkeypatch):
    monkeypatch.setattr("ontobase.layout.flow.PART_WORDS", 100)

    def record_of(code):
        canvas = Canvas(pdf := io.BytesIO())
        for page in range(6):
            lines = {
                0: ["Title: Waves in the estuary", "Author: Ann Lee"],
                5: ["Title: Waves in the estuary", f"Code: {code}", "Date: 3 May 2020"],
            }
            for at, line in enumerate(
                lines.get(page, ["The water rose and fell again, as it had on every other day."] * 12)
            ):
                canvas.drawString(72, 780 - 16 * at, line)
            canvas.showPage()
        canvas.save()
        return ontobase.extract(declared("title: {}, code: {length: 6}"), pdf.getvalue(), records="one")[0]

    records = [record_of(code) for code in ("TR-1-1", "X")]
    assert [(one["author"], one["code"], one.review) for one in records] == [
        ("Ann Lee", "TR-1-1", False),
        ("Ann Lee", "X", True),
    ]


def test_explain_says_which_check_failed(declared):
    said = str(ontobase.explain(declared("title: {length: 10..60}"), text="Title: Draft\nCode: TR-1-1"))
    for words in ("marked for review", "fails length check -5.00", "its length is 5, and should be 10..60"):
        assert words in said


def test_a_row_is_not_passed_for_being_filled_like_the_one_before(declared):
    rows = ontobase.Content(as_csv([GOOD, GOOD, GOOD | {"title": "Draft"}, GOOD]), "a.csv")
    records = ontobase.extract(declared("title: {length: learnt}"), rows)
    assert ([one.review for one in records], records.report.for_review) == ([False, False, True, False], 1)


def test_nested_values_are_checked_through_an_import(tmp_path):
    (tmp_path / "base.yaml").write_text(
        "classes: {Ad: {properties: {item: text, sellers: {class: Seller, count: 0..*}}}, Seller: {properties: {name: text}}}\n"
        "validation: {properties: {sellers.name: {length: 4..*}}}"
    )
    (tmp_path / "own.yaml").write_text("imports: [base.yaml]")
    ads = '[{"item": "Tent", "sellers": [{"name": "Ann Lee"}, {"name": "Xy"}]}, {"item": "Stove", "sellers": [{"name": "Bob Ray"}]}]'
    first, second = ontobase.extract(tmp_path / "own.yaml", ontobase.Content(ads, "ads.json"))
    assert (first.review, second.review, [len(one.warnings) for one in first["sellers"]]) == (True, False, [0, 1])


def test_every_kind_of_catalogue_teaches_the_same(declared, tmp_path):
    shouted = [{key.upper(): value.upper() for key, value in one.items()} for one in ENTRIES]
    (tmp_path / "saved.csv").write_text("Our catalogue;;\n\n" + as_csv(shouted, ";"), "utf-16")
    (tmp_path / "old.json").write_text(json.dumps([{"about": one} for one in ENTRIES]))
    book = openpyxl.Workbook()
    for row in [list(ENTRIES[0]), *(list(one.values()) for one in ENTRIES)]:
        book.active.append(row)
    book.save(tmp_path / "old.xlsx")
    with sqlite3.connect(tmp_path / "old.db") as base:
        base.execute("create table notes (title, author, code)")
        base.executemany("insert into notes values (:title, :author, :code)", ENTRIES)
    titled = ontobase.parse_ontology("classes: {Note: {properties: {title: {frame: text, iri: dcterms:title}}}}")
    ontobase.extract(titled, tmp_path / "old.csv", profile="dublin-core").write(tmp_path / "old.xml")
    names = ["old.csv", "saved.csv", "old.json", "old.xlsx", "old.db", "old.xml"]
    said = [causes(note(declared("title: {length: learnt, phrases: learnt}", f"catalogue: {name}"), title="Draft")) for name in names]  # fmt: skip
    assert len(said[0]) == 2
    assert said == said[:1] * len(names)


@pytest.mark.parametrize("format", RECORD_FORMATS)
def test_every_format_shows_the_mark(declared, format):
    rows = ontobase.Content(as_csv([GOOD, GOOD | {"title": "Draft"}]), "a.csv")
    records = ontobase.extract(declared("title: {length: learnt}"), rows)
    records.write(written := io.BytesIO(), format)
    if format == "xlsx":
        columns = {column[0]: column[1:] for column in zip(*openpyxl.load_workbook(written).active.values, strict=True)}
        assert columns["_review"] == (False, True)
    elif format == "sql":
        (base := sqlite3.connect(":memory:")).executescript(written.getvalue().decode())
        assert base.execute("select _review from Note").fetchall() == [(0,), (1,)]
    elif format in ("csv", "table"):
        assert "_review" in written.getvalue().decode()
        assert list(records.to_dataframe()["_review"]) == [False, True]
    else:
        assert written.getvalue().decode().count("review") == 1
        marked = records.to_graph().subjects(rdflib.URIRef("urn:ontobase:vocabulary:review"), rdflib.Literal(True))
        assert list(map(str, marked)) == [records[1].id]


def test_every_mistake_is_reported_with_its_line(tmp_path):
    path = tmp_path / "wrong.yaml"
    path.write_text(
        f"""{CLASSES}validation:
  word_list: nowhere.txt
  combine: mean
  review_below: 70%
  properties:
    titel: {{length: 1..9}}
    author:
      lenght: 1..9
      dictionary: 2..3
      pattern: '('
      phrases: learnt
    date: {{length: 9..1}}
"""
    )
    mistakes = ontobase.check(path)
    assert [one.line for one in mistakes] == [9, 10, 11, 13, 15, 16, 17, 18, 19]
    assert [mistakes[3].remedy, mistakes[4].remedy] == ["Did you mean 'title'?", "Did you mean 'length'?"]


@pytest.mark.parametrize(
    ("checks", "catalogue", "line", "problem"),
    [
        ("title: {length: learnt, column: Titel}", as_csv(ENTRIES), 9, "the catalogue has no column 'Titel'"),
        ("title: {length: learnt}", as_csv(ENTRIES[:3]), 9, "the catalogue has 3 values under 'title'"),
        ("date: {pattern: learnt}", as_csv(ENTRIES), 9, "pattern cannot be learnt for date"),
        ("title: {length: learnt}", "", 10, "the catalogue cannot be read"),
    ],
    ids=["column", "few", "date", "empty"],
)
def test_what_a_catalogue_cannot_teach_is_a_mistake(declared, tmp_path, checks, catalogue, line, problem):
    ontology = declared(checks)
    (tmp_path / "old.csv").write_text(catalogue)
    assert [(one.line, one.problem[: len(problem)]) for one in ontobase.check(ontology)] == [(line, problem)]


def test_validation_outlives_an_export_to_owl(declared, tmp_path):
    (tmp_path / "note.ttl").write_text(ontobase.export_owl(declared("title: {length: learnt}, code: {}")))
    assert [note(tmp_path / "note.ttl", title=title).review for title in (GOOD["title"], "Draft")] == [False, True]


def test_none_of_it_is_loaded_where_it_is_not_declared():
    code = "import sys, ontobase; ontobase.extract('car-ad', text='2012 Honda Civic').write(sys.stderr.buffer, 'csv'); print(*sys.modules)"
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True)
    own = [name for name in done.stdout.split() if name.startswith("ontobase")]
    assert [name for name in own if name.endswith((".validation", ".checks", ".profiles", ".quality"))] == []
    assert "_review" not in done.stderr
