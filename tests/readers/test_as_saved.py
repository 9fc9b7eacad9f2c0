"""Files as people and their programs really save them."""

import gzip
import os
from datetime import date
from decimal import Decimal
from pathlib import Path

import pytest
from office_files import zipped
from saving import delimited, xlsx
from specimens import ONTOLOGY, ROWS, specimens
from typesetting import Press

import ontobase
from ontobase import Content
from ontobase.sources.archives import members, spools

PARTS = ontobase.parse_ontology(ONTOLOGY)
FIRST = ("Café bell", Decimal("12.50"), "GBP", date(2021, 3, 14))
NAMES = ["Ann", "Bob", "Cy", "Di"]


@pytest.fixture
def parts(tmp_path):
    def read(name, content):
        (tmp_path / name).write_bytes(content)
        records = ontobase.extract(PARTS, tmp_path / name, jobs=0)
        assert not records.report.failures
        return [tuple(map(one.get, ("name", "price", "price_unit", "added"))) for one in records]

    return read


@pytest.fixture
def column(found):
    def read(frame, cells, title="it", **options):
        table = delimited([["name", title], *zip(NAMES, cells, strict=False)], ";")
        return [one.get("it") for one in found(f"name: {{count: 1}}\nit: {frame}", table, name="a.csv", **options)]

    return read


MAIL_SAVINGS = {
    "old Mac": lambda mail: mail.replace(b"\n", b"\r"),
    "UTF-16": lambda mail: mail.decode().encode("utf-16"),
    "blank lines first": lambda mail: b"\xef\xbb\xbf\n\n" + mail,
    "padded lines": lambda mail: b"\n".join(line and line + b" " for line in mail.split(b"\n")),
    "pasted envelope": lambda mail: mail.replace(b"From jo@example.org Mon", "From\xa0jo@example.org\xa0Mon".encode()),
}


@pytest.mark.parametrize("saving", MAIL_SAVINGS)
@pytest.mark.parametrize(("name", "count"), [("letter.eml", 2), ("inbox.mbox", 4), ("inbox.mbox.gz", 4)])
def test_mail_that_was_saved_again_keeps_its_messages_and_attachments(parts, name, count, saving):
    content = MAIL_SAVINGS[saving](specimens()[name.removesuffix(".gz")])
    assert parts(name, gzip.compress(content) if name.endswith(".gz") else content)[:: len(ROWS)] == [FIRST] * count


@pytest.mark.parametrize(
    ("name", "called"),
    [
        ("list.json", "a.txt"), ("list.json", "a.csv"), ("lines.jsonl", "a.TXT"), ("elements.xml", "a.txt"),
        ("elements.xml", "export"), ("attributes.xml", "a.csv"), ("book.xlsx", "a.txt"), ("shop.sqlite", "a.html"),
        ("inbox.mbox", "2021-May.txt"), ("notes.txt", "a.html"), ("commas.csv", "a.html"), ("table.docx", "A.DOC"),
    ],
)  # fmt: skip
def test_content_counts_for_more_than_the_name(parts, name, called):
    assert parts(called, specimens()[name]) == parts(name, specimens()[name])


@pytest.mark.parametrize("opening", ['{"quoted" remarks}', "<ad>one</ad><ad>two</ad><ad>three</ad>"])
def test_a_text_that_only_opens_like_data_stays_a_text(parts, opening):
    assert FIRST in parts("a.txt", f"{opening}\n\n".encode() + specimens()["notes.txt"])


@pytest.mark.parametrize("name", ["commas.csv", "notes.txt", "page.html"])
@pytest.mark.parametrize(
    "save",
    [
        lambda text: text.encode("cp1252"),
        lambda text: text.encode() + bytes(200),
        lambda text: text.encode() + b"\x1a",
        lambda text: f"\ufeff{text}".encode("utf-8-sig"),
        lambda text: text.replace("bell", "bell\0").replace("£12.50", "\x1b[32m£12.50\x1b[0m").encode(),
    ],
)
def test_encodings_padding_and_colours(parts, name, save):
    records = parts(name, save(specimens()[name].decode()))
    assert (records[0], len(records)) == (FIRST, len(ROWS))


def test_utf_16_without_its_mark_is_named_as_the_cause():
    with pytest.raises(ontobase.SourceError, match="UTF-16 without a byte order mark"):
        ontobase.read_text(Content("name,price\nBell,12\n".encode("utf-16-le"), "a.csv"))


@pytest.mark.parametrize(
    ("frame", "cells", "expected"),
    [
        ("date", ["44269", "30755,5", "8000", "1984"], ["2021-03-14", "1984-03-14", "1921-11-25", "1984"]),
        ("date", ["10321", "140321"], [None, None]),
        ("date", ["1615680000", "1615766400000", "20210314103000"], ["2021-03-14", "2021-03-15", "2021-03-14"]),
        ("date", ["Mar-21", "Apr-98", "Sun Mar 14 10:00:00 UTC 2021"], ["2021-03", "1998-04", "2021-03-14"]),
        ("datetime", ["44269.4375", "44270", "1615717800"], ["2021-03-14T10:30:00", "2021-03-15", "2021-03-14T10:30:00+00:00"]),
        ("datetime", ["03/04/2021 7:30 PM", "25/04/2021 24:00", "2021-03-04 10:30:00.25-05"], ["2021-04-03T19:30:00", "2021-04-26T00:00:00", "2021-03-04T10:30:00.250000-05:00"]),
        ("time", ["0.354166667", "0.75"], ["08:30:00", "18:00:00"]),
        ("time", ["0.30", "8.15"], ["00:30:00", "08:15:00"]),
        ("duration", ["0 days 01:30:00", "1 day, 2:00:00"], ["PT1H30M", "P1DT2H"]),
        ("boolean", ["WAHR", "FAUX", "t", "0.0"], [True, False, True, False]),
        ("phone", ["4155550123.0"], ["4155550123"]),
        ("number", ["1,23E+05", "12.5E3", ",5"], [123000, 12500, Decimal("0.5")]),
        ("integer", ["(12)", "12-"], [-12, -12]),
        ("money", ["$ (12.50)", "(7.25) €"], [Decimal("-12.50"), Decimal("-7.25")]),
    ],
)  # fmt: skip
def test_cells_as_programs_export_them(column, frame, cells, expected):
    assert column(frame, cells) == expected


@pytest.mark.parametrize("title", ["it (m)", "it（m）", "it [m]"])
def test_a_header_gives_its_unit_to_a_number_however_it_is_written(column, title):
    assert column("{frame: quantity, unit: cm}", ["about 2.5", "2.5*", "2.5E+00", "2 1/2"], title) == [250] * 4


def test_a_label_gives_its_unit_and_a_header_its_scale_to_a_hedged_number(found, column):
    assert found("depth: {frame: quantity, unit: cm}", "Depth (m): approx. 2.5")[0]["depth"] == 250
    assert found("max_depth: {frame: quantity, unit: m}", "maxDepthKm,x\n2,3\n", name="a.csv")[0]["max_depth"] == 2000
    assert column("money", ["about 5", "5*"], "it (thousands)") == [5000, 5000]


def test_three_decimals_are_settled_for_a_whole_column(found, column):
    us = "locale: en-US"
    assert column("number", ["15.000", "8.500", "950"], header=us) == [15000, 8500, 950]
    assert column("number", ["2.000", "1.250"], header=us) == [2, Decimal("1.25")]
    assert column("money", ["€15.000", "€8.500"]) == [15000, 8500]
    assert column("money", ["€15.000", "€1.459"], locale="en-GB") == [15, Decimal("1.459")]
    table = "price (EUR),litres\n15.000,40.5\n1.459,12.25\n"
    assert [one["price"] for one in found("price: money\nlitres: number", table, name="a.csv")] == [
        15,
        Decimal("1.459"),
    ]


@pytest.mark.parametrize(
    ("title", "letters", "expected"),
    [("Sexo", "MH", "female male"), ("Sexo", "MF", "male female"), ("Geslacht", "MV", "male female"), ("Sexo", "MM", "M M")],
)  # fmt: skip
def test_a_letter_is_read_in_the_language_of_its_header(title, letters, expected):
    people = ontobase.parse_ontology("classes: {P: {properties: {name: person, sex: {lexicon: [male, female], keywords: [geslacht]}}}}")  # fmt: skip
    records = ontobase.extract(
        people, Content(f"Nombre,{title}\nAna Ruiz,{letters[0]}\nEva Gil,{letters[1]}\n", "a.csv")
    )
    assert [one["sex"] for one in records] == expected.split()
    assert ("may mean female or male" in str(records.report.warnings)) == (letters == "MM")


def test_a_sheet_with_only_some_of_the_columns_is_read_unless_it_lists_a_property(found):
    sheets = {
        "May": [
            ["name", "code", "price", "added", "brand", "colour"],
            ["Floor pump", "KT-2012", 31, date(2021, 4, 5), "Acme", "red"],
        ],
        "Brands": [["code", "name", "added"], ["AC-1", "Acme Cycles", date(2020, 1, 2)]],
        "June": [["Code", "Product", "Cost"], ["KT-3120", "Rear lamp", 27.8], ["KT-1007", "Brass bell", 12.5]],
    }
    wide = f"{ONTOLOGY}      brand: {{}}\n      colour: {{}}"
    assert [one.get("name") for one in found(wide, xlsx(sheets), name="a.xlsx")] == ["Floor pump", "Rear lamp", "Brass bell"]  # fmt: skip


def test_an_owl_range_of_moments_keeps_the_time(tmp_path):
    (tmp_path / "a.ttl").write_text(
        "@prefix : <urn:x#> . @prefix owl: <http://www.w3.org/2002/07/owl#> . @prefix rdfs: <http://www.w3.org/2000/01/rdf-schema#> ."
        ":Talk a owl:Class . :start a owl:DatatypeProperty, owl:FunctionalProperty; rdfs:domain :Talk; rdfs:range <http://www.w3.org/2001/XMLSchema#dateTime> ."
    )  # fmt: skip
    ontobase.extract(tmp_path / "a.ttl", text="Start: 3 May 2021 at 7:30 pm").write(tmp_path / "out.nt")
    assert '"2021-05-03T19:30:00"^^<http://www.w3.org/2001/XMLSchema#dateTime>' in (tmp_path / "out.nt").read_text()


@pytest.mark.parametrize("paste", [lambda text: f"```text\n{text}\n```\n", lambda text: text.replace(" ", "\xa0")])
def test_an_ontology_and_a_query_copied_from_a_page(tmp_path, paste):
    ontobase.extract(ontobase.parse_ontology(paste(ONTOLOGY)), specimens()["notes.txt"]).write(tmp_path / "a.ttl")
    sparql = paste("SELECT ?code { [] :name NAME; :code ?code }").replace("NAME", '"Floor pump"')
    assert list(ontobase.query(tmp_path / "a.ttl", sparql)) == [{"code": "KT-2012"}]


@pytest.mark.skipif(not Path("/proc/self/fd").is_dir(), reason="open files are counted in /proc")
def test_evidence_keeps_few_files_open_for_the_members_of_an_archive(tmp_path, monkeypatch):
    monkeypatch.setattr(members, "_IN_MEMORY", 100)
    monkeypatch.setattr(spools, "MOST_FILES", 2)
    pdfs = {f"{at:02}.pdf": Press().stack(60, 60, ["name: Bell", f"price: £{at}.50"]).pdf() for at in range(12)}
    (tmp_path / "all.zip").write_bytes(zipped(pdfs))
    before = len(os.listdir("/proc/self/fd"))
    records = ontobase.extract(PARTS, tmp_path / "all.zip", evidence=True, jobs=0)
    assert len(os.listdir("/proc/self/fd")) <= before + 2
    assert [int(one["price"]) for one in records] == list(range(12))
    assert records[-1].evidence["price"][0].place.leaf.draw().size


def test_a_stray_cell_in_the_far_corner_of_a_worksheet_costs_nothing():
    rows = [[None, None, "name", None, "code"], [None, None, "Bell", None, 7], [None, None, "Pump"]]
    sheet = [[], *rows, *[[]] * 50_000, [None] * 16_000 + ["x"]]
    book = xlsx({"S": sheet}, merges=[(2, 4, 3, 4)], formats={4: "000"})
    records = ontobase.extract(PARTS, Content(book, "a.xlsx"), evidence=True)
    assert [(one["name"], one["code"], str(one.evidence["code"][0].place.path)) for one in records] == [
        ("Bell", "007", "S!E3"),
        ("Pump", "007", "S!E3"),
    ]


def test_cells_that_span_many_columns_are_indexed_once():
    from ontobase import readers

    document = next(readers.read("<table>" + "<tr><td colspan=1000>a<td colspan=1000>b" * 3, "a.html"))
    assert list(document.cell(0).table.columns()) == [0, 1000]
