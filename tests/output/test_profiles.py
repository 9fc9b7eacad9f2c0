"""Profiles, the bundled XML, the quality summary, and the example collection."""

import csv
import io
import json
import re
import shlex
import shutil
from datetime import date
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from lxml import etree

import ontobase
from ontobase import PartialDate, Record

ROOT = Path(__file__).parents[2]
WORK = ontobase.parse_ontology("""
classes:
  Work:
    properties:
      title: {frame: title, iri: dcterms:title}
      authors: {frame: person, count: 0..*, iri: "http://purl.org/dc/elements/1.1/creator"}
      date: {frame: date, iri: dcterms:date}
      language: {iri: dcterms:language}
      publisher: {class: Body, iri: schema:publisher}
      isbn: {iri: dcterms:identifier}
      doi: {iri: dcterms:identifier}
  Body:
    properties: {name: text, town: text}
""")
NAMESPACES = {"dc": "http://purl.org/dc/elements/1.1/", "lom": "http://ltsc.ieee.org/xsd/LOM"}


def record(cls="Work", **values):
    found = {name: value if isinstance(value, list) else [value] for name, value in values.items()}
    return Record("urn:r:1", WORK.classes[cls], "a.txt", "urn:a", 0.9, found)


def written(profile, format, **values):
    records = ontobase.extract(WORK, text="-", profile=profile)
    records[:] = [record(**values)]
    records.write(stream := io.BytesIO(), format)
    return stream.getvalue().decode(), records.report.warnings


@pytest.fixture
def profile(tmp_path):
    def write(text):
        (tmp_path / "mine.yaml").write_text(text, "utf-8")
        return tmp_path / "mine.yaml"

    return write


@pytest.fixture
def spelt(profile):
    def spell(field, **values):
        text, _ = written(profile(f"fields:\n  X: {{from: {next(iter(values))}, {field}}}"), "jsonl", **values)
        return json.loads(text).get("X")

    return spell


@pytest.mark.parametrize(
    ("format", "expected"),
    [
        ("DD MMM YYYY", ["08 Mar 2007", "Mar 2007", "2007", "08 Mar"]),
        ("MMMM D, YYYY", ["March 8, 2007", "March 2007", "2007", "March 8"]),
        ("YYYY-MM-DD", ["2007-03-08", "2007-03", "2007", None]),
        ("[Issued ]M/YY", ["Issued 3/07", "Issued 3/07", "Issued 07", None]),
        ("YYYY年M月D日", ["2007年3月8日", "2007年3月", "2007年", None]),
    ],
)
def test_a_date_keeps_its_grain_in_any_format(spelt, format, expected):
    days = [date(2007, 3, 8), PartialDate(2007, 3), PartialDate(2007), PartialDate(None, 3, 8)]
    assert [spelt(f"date: '{format}'", date=day) for day in days] == expected


def test_names_are_inverted_and_bodies_are_not(spelt):
    names = {
        "José Ortega y Gasset": "Ortega y Gasset, José",
        "Dr. Ana María de la Cruz Jr.": "de la Cruz, Ana María, Jr.",
        "Martin Luther King, Jr.": "King, Martin Luther, Jr.",
        "J. R. Okafor": "Okafor, J. R.",
        "Okafor J. R.": "Okafor, J. R.",
        "Lee, Ann": "Lee, Ann",
        "DUPONT Marie": "DUPONT, Marie",
        "JOHN Q. SMITH": "SMITH, JOHN Q.",
        "Van Morrison": "Morrison, Van",
        "Justice Smith": "Smith, Justice",
        "Ann Hall": "Hall, Ann",
        "Theodore (Ted) O'Neill": "O'Neill, Theodore",
        "Иван Петров": "Петров, Иван",
        **{one: one for one in ("Plato", "山田 太郎", "World Health Organization", "Harbor & Finch, Inc.", "Ann Lee, Bob Ray")},
    }  # fmt: skip
    assert spelt("names: inverted", authors=list(names)) == list(names.values())
    assert spelt("names: initials", authors=["Jean-Paul Marie Sartre", "J.R. Okafor"]) == ["Sartre, J.-P. M.", "Okafor, J. R."]  # fmt: skip
    assert spelt("names: direct, case: title", authors=["O'NEILL, ANN", "Ann Lee, Bob Ray"]) == [
        "Ann O'Neill",
        "Ann Lee, Bob Ray",
    ]


@pytest.mark.parametrize(
    ("case", "text", "expected"),
    [
        ("upper", "Straße", "STRASSE"),
        ("lower", "The PH", "the ph"),
        ("title", "the pH of NASA's lakes: a user's guide", "The pH of NASA's Lakes: A User's Guide"),
        ("title", "TIDES OF THE B52 CHANNEL", "Tides of the B52 Channel"),
        ("sentence", "Vitamin D In A NASA Diet: The Facts", "Vitamin D in a NASA diet: The facts"),
    ],
)
def test_letter_case(spelt, case, text, expected):
    assert spelt(f"case: {case}", title=text) == expected


def test_several_values_are_repeated_joined_or_spread_over_columns(profile):
    path = profile("""fields:
  all: authors
  joined: {from: authors, join: ' and '}
  main: {from: authors, first: true}
  by: {from: authors, columns: 2}
  name: [isbn, title]
  kind: {value: Text}
""")
    values = {"authors": ["Al", "Bo", "Cy"], "title": "=1+1"}
    assert written(path, "csv", **values)[0].splitlines() == [
        "all,joined,main,by 1,by 2,name,kind",
        "Al; Bo; Cy,Al and Bo and Cy,Al,Al,Bo; Cy,'=1+1,Text",
    ]
    assert written(path, "csv", authors=["Al"])[0].splitlines()[1] == "Al,Al,Al,Al,,,Text"
    assert json.loads(written(path, "jsonl", authors=["Al"])[0])["all"] == ["Al"]
    frame = ontobase.extract(
        WORK, ontobase.Content("title,authors\nTides,Ann Lee", "a.csv"), profile=path
    ).to_dataframe()
    assert frame.loc[0, ["all", "name"]].tolist() == [["Ann Lee"], "Tides"]


FULL = {
    "title": "Tides & <b>",
    "authors": ["Dr. Ann Lee", "Larkin College; North"],
    "date": PartialDate(2007, 3),
    "language": "en",
    "publisher": record("Body", name="Harbor, Inc.", town="Leeds"),
    "isbn": "978",
    "doi": "10.1/x",
}


def leaves_of(text):
    top = etree.fromstring(text.encode())[0][0]
    paths = ((one, [one, *one.iterancestors()][-4::-1]) for one in top.iter() if not len(one))
    return top, [("/".join(etree.QName(step).localname for step in path), one.text) for one, path in paths]


def test_dublin_core_goes_by_iris():
    top, leaves = leaves_of(written("dublin-core", None, **FULL)[0])
    assert top.tag == "{http://www.openarchives.org/OAI/2.0/oai_dc/}dc"
    assert {etree.QName(one).namespace for one in top} == {NAMESPACES["dc"]}
    assert leaves == [
        ("title", "Tides & <b>"),
        ("creator", "Lee, Ann"),
        ("creator", "Larkin College; North"),
        ("publisher", "Harbor, Inc."),
        ("date", "2007-03"),
        ("identifier", "978"),
        ("identifier", "10.1/x"),
        ("language", "en"),
    ]


def card(*lines):
    return "\r\n".join(["BEGIN:VCARD", "VERSION:3.0", *lines, "END:VCARD", ""])


def test_lom_has_roles_and_vcards():
    top, leaves = leaves_of(written("lom", "xml", **FULL)[0])
    assert {etree.QName(one).namespace for one in top.iter()} == {NAMESPACES["lom"]}
    assert [len(top.findall(f".//lom:{name}", NAMESPACES)) for name in ("identifier", "contribute")] == [2, 2]
    assert [(path.removeprefix("lifeCycle/contribute/"), text) for path, text in leaves] == [
        ("general/identifier/entry", "978"),
        ("general/identifier/entry", "10.1/x"),
        ("general/title/string", "Tides & <b>"),
        ("general/language", "en"),
        ("role/source", "LOMv1.0"),
        ("role/value", "author"),
        ("entity", card("FN:Ann Lee", "N:Lee;Ann;;Dr.;")),
        ("entity", card(r"FN:Larkin College\; North", "N:;;;;", r"ORG:Larkin College\; North")),
        ("role/source", "LOMv1.0"),
        ("role/value", "publisher"),
        ("entity", card(r"FN:Harbor\, Inc.", "N:;;;;", r"ORG:Harbor\, Inc.")),
        ("date/dateTime", "2007-03"),
        ("metaMetadata/metadataSchema", "LOMv1.0"),
    ]


def test_what_lom_cannot_hold_is_left_out_with_a_warning():
    text, warnings = written("lom", "xml", title="Tides", date=PartialDate(None, 3, 8), language="British English")
    assert [path for path, _ in leaves_of(text)[1]] == ["general/title/string", "metaMetadata/metadataSchema"]
    assert [one.partition(" is left out")[0] for one in warnings[-2:]] == [
        "a.txt: language 'British English'",
        "a.txt: date/dateTime '--03-08'",
    ]


LOM = ontobase.load_profile("lom", WORK)
PIECES = ["<", "&", "]]>", '"', "\r\n", "\nEND:VCARD", "\\", ";", ",", " ", "Dr.", "Jr", "Ann", "LEE", "J.", "(", ")", "é", "\x00", "\udce9", "\uffff"]  # fmt: skip


@settings(max_examples=60)
@given(st.lists(st.sampled_from(PIECES), min_size=1, max_size=6).map("".join))
def test_any_text_stays_text_in_xml_and_in_a_vcard(text):
    leaves = dict(leaves_of(written(LOM, "xml", title=text, authors=[text])[0])[1])
    shown = text.replace("\x00", r"\x00").replace("\udce9", r"\xe9").replace("\uffff", r"\uffff")
    assert leaves["general/title/string"] == shown
    keys = [line.partition(":")[0] for line in leaves["lifeCycle/contribute/entity"].splitlines()]
    assert [key for key in keys if key != "ORG"] == ["BEGIN", "VERSION", "FN", "N", "END"]


def test_a_collection_validates_the_bundled_document_ontology_and_writes_dublin_core():
    own = ontobase.parse_ontology("imports: [document]\nvalidation: {properties: {language: {pattern: de}}}")
    page = "<h1>Tides of the North Sea</h1><p>By Maren Okafor</p><p>12 March 2021</p><p>The tides are higher in the winter than they are in the summer.</p>"
    records = ontobase.extract(own, ontobase.Content(page, "a.html"), profile="dublin-core")
    records.write(stream := io.BytesIO())
    assert leaves_of(stream.getvalue().decode())[1] == [
        ("title", "Tides of the North Sea"),
        ("creator", "Okafor, Maren"),
        ("date", "2021-03-12"),
        ("language", "en"),
    ]
    assert (records[0].review, records.report.warnings) == (True, ["a.html: language 'en': it does not match de"])


def test_a_collection_extends_a_bundled_profile(profile):
    path = profile(re.findall(r"```yaml\n(.*?)```", (ROOT / "docs/profiles.md").read_text("utf-8"), re.DOTALL)[1])
    leaves = leaves_of(written(path, None, title="Tides", authors=["Ann Lee", "Bob Ray"])[0])[1]
    assert leaves == [("title", "Tides"), ("creator", "Lee, A.; Ray, B."), ("rights", "CC BY 4.0")]


def test_every_mistake_is_reported_with_its_line(profile):
    path = profile("""extends: dublin-cor
xml: {record: 'x:y'}
fields:
  a: titel
  b: {from: date, date: '%d %b'}
  c: {from: title, date: YYYY}
  d: {from: title, case: capitals}
  e: {from: authors, join: ', ', first: true}
  f: {from: authors, columns: none}
  g h: title
  i: {from: title, value: x}
  j: {from: title, pattern: '('}
  k: nowhere:title
  l:
    fields:
      m: {from: title, nmes: inverted}
  n: {from: authors, columns: 2}
  n 2: {from: title, element: n}
""")
    mistakes = ontobase.check(WORK, profile=path)
    assert [one.line for one in mistakes] == [1, 2, *range(4, 14), 16, 18]
    assert [mistakes[at].remedy for at in (0, 2, -2)] == [f"Did you mean {one!r}?" for one in ("dublin-core", "title", "names")]  # fmt: skip
    assert "in turn" in str(ontobase.check(WORK, profile=profile("extends: mine.yaml"))[0])
    assert "no field takes" in str(ontobase.check(ontobase.parse_ontology("classes: {A: {properties: {b: text}}}"), profile="lom")[0])  # fmt: skip


def test_quality_counts_completeness_and_origins_and_leaves_the_records_alone():
    ontology = ontobase.parse_ontology("classes: {Ad: {properties: {item: {count: 1}, phones: {frame: phone, count: 0..*}, year: year}}}")  # fmt: skip
    rows = ontobase.Content('[{"item": "Tent", "phones": ["415-555-0101", "415-555-0102"]}, {"item": "Stove", "year": "soon"}, {"item": "Map", "year": 1999}]', "a.json")  # fmt: skip
    plain, counted = (ontobase.extract(ontology, rows, quality=wanted) for wanted in (False, True))
    for records in (plain, counted):
        records.write(stream := io.BytesIO())
        records.text = stream.getvalue()
    assert (plain.text, plain.quality, counted[0].evidence) == (counted.text, None, {})
    fields = counted.quality.fields
    assert {name: (one.completeness, one.values, one.warned) for name, one in fields.items()} == {
        "item": (1, 3, 0),
        "phones": (0.333, 2, 0),
        "year": (0.333, 1, 1),
    }
    assert fields["phones"].origins == {"column": 2}
    assert "column 2" in str(counted.quality)


@pytest.fixture
def collection(tmp_path, monkeypatch):
    shutil.copytree(ROOT / "examples/collection", tmp_path / "examples/collection")
    monkeypatch.chdir(tmp_path)
    return ["examples/collection/technical-note.yaml", "examples/collection/notes"]


def test_the_example_ports_a_collection_as_the_docs_say(command, collection, tmp_path):
    pages = "".join((ROOT / "docs" / name).read_text("utf-8") for name in ("validation.md", "profiles.md"))
    runs = [command(*shlex.split(line)) for line in re.findall(r"^ontobase (.*)", pages, re.MULTILINE)]
    assert {done.returncode for done in runs} == {0}
    assert set(re.search(r"```text\n(.*?)```", pages, re.DOTALL)[1].splitlines()) <= set(runs[1].err.splitlines())
    assert [row[:4] + row[5:] for row in csv.reader((tmp_path / "import.csv").read_text().splitlines())] == [
        ["ACCESSION", "TITLE", "AUTHORS", "REPORT DATE", "_review"],
        ["WCI-2007-02", "SCOUR AT THE NORTH BREAKWATER AFTER WINTER STORMS", "Lopez, Maria / van der Meer, Peter", "28 MAR 2007", "false"],
        ["WCI-2007-05", "EELGRASS BEDS AND WATER QUALITY IN THE ESTUARY", "Adeyemi, Grace", "MAY 2007", "false"],
        ["0457", "DRAFT V2", "Tanaka, Ken", "03 SEP 2007", "true"],
    ]  # fmt: skip
    from_the_command = (tmp_path / "notes.xml").read_bytes()
    assert [one.get("review") for one in etree.fromstring(from_the_command)] == [None, None, "true"]
    exec(re.search(r"```python\n(.*?)```", pages, re.DOTALL)[1], {})
    assert (tmp_path / "notes.xml").read_bytes() == from_the_command


def test_the_command_gives_the_quality_beside_the_records(command, collection, tmp_path):
    done = command("extract", *collection, "--profile", "lom", "--quality", "--quality-output", "quality.jsonl")
    assert len(etree.fromstring(done.stdout)) == 3
    assert re.search(r"^authors +3 +3 +1.0 +4 ", done.err, re.MULTILINE)
    assert json.loads((tmp_path / "quality.jsonl").read_text().splitlines()[1])["origins"] == {"person": 4}


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ("-o examples/collection/catalogue.csv", "is also an input"),
        ("-o a.xml", "xml needs a profile"),
        ("--profile lom -o a.csv", "cannot be written as csv; use xml"),
        ("-o a.csv --quality-output a.csv", "is for the results"),
    ],
)
def test_a_wrong_call_changes_no_file(command, collection, tmp_path, options, message):
    before = {path: path.read_bytes() for path in tmp_path.rglob("*.*")}
    done = command("extract", *collection, *options.split())
    assert (done.returncode, message in done.err) == (2, True)
    assert {path: path.read_bytes() for path in tmp_path.rglob("*.*")} == before
