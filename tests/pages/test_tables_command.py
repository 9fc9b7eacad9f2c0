"""`tables` writes the tables of any format."""

import csv
import io
import json

import openpyxl
import pytest
from reportlab.platypus import SimpleDocTemplate, Table

import ontobase

ROWS = [["Port", "Boats", "Change"], ["Leith", "40", "-1.5"], ["Oban", "22", "2.0"], ["Wick", "9", "0.4"]]
SPANNED = """<table><tr><th rowspan=2>Port<th colspan=2>Boats<tr><th>Sail<th>Steam
<tr><td>=1+1<td>007<td>-1.5<tr><td>&lt;r&gt;x&lt;/r&gt;<td><td>-2+3</table>"""


def pdf(rows):
    file = io.BytesIO()
    SimpleDocTemplate(file).build([Table(rows, repeatRows=1)])
    return file.getvalue()


def lines(mark, start=""):
    return "".join(f"{start}{mark.join(row)}\n" for row in ROWS)


SAVED = {
    "a.pdf": pdf(ROWS),
    "a.html": f"<h1>Ports</h1><table>{lines('<td>', '<tr><td>')}</table>",
    "laid-out.html": f"<table><tr><td>Menu<td>Ports<tr><td>x<td><table>{lines('<td>', '<tr><td>')}</table></table>",
    "a.md": lines(" | ").replace("\n", "\n-|-|-\n", 1),
    "a.txt": "".join(f"{a:10}{b:10}{c}\n" for a, b, c in ROWS),
    "a.csv": f"Ports of the north\n\n{lines(';')}\nSource: the harbour board\n",
    "a.json": json.dumps([dict(zip(ROWS[0], row, strict=True)) for row in ROWS[1:]]),
}


@pytest.mark.parametrize("name", SAVED)
def test_every_format_gives_the_same_table(name):
    assert [list(table.rows()) for table in ontobase.tables(ontobase.Content(SAVED[name], name))] == [ROWS]


def test_nested_keys_are_levels_of_the_header():
    data = json.dumps([{"port": port, "boats": {"sail": 1, "steam": 2}} for port in ("Leith", "Oban")])
    (table,) = ontobase.tables(ontobase.Content(data, "a.json"))
    assert table.headers() == ["port", "boats / sail", "boats / steam"]


def test_json_lines_has_a_line_for_each_table_and_page(command, tmp_path):
    (tmp_path / "long.pdf").write_bytes(pdf([ROWS[0], *ROWS[1:] * 30]))
    found = [json.loads(line) for line in command("tables", "long.pdf", "--pages", "2-").out.splitlines()]
    assert [(list(one), one["_source"], one["page"]) for one in found] == [
        (["_source", "page", "cells"], "long.pdf", page) for page in (2, 3)
    ]
    assert found[0]["cells"][1] == {"row": 0, "col": 1, "rowspan": 1, "colspan": 1, "text": "Boats"}


def written(format, *pages):
    stream = io.BytesIO()
    ontobase.tables([ontobase.Content(page, "a.html") for page in pages]).write(stream, format)
    return stream.getvalue()


def test_csv_holds_no_formula():
    table = [["Port", "Boats", ""], ["", "Sail", "Steam"], ["'=1+1", "007", "-1.5"], ["<r>x</r>", "", "'-2+3"]]
    assert list(csv.reader(io.StringIO(written("csv", SPANNED, SPANNED).decode()))) == [*table, [], *table]


def test_xlsx_merges_spans_and_keeps_text_as_text():
    data = written("xlsx", SPANNED, SAVED["a.html"])
    book = openpyxl.load_workbook(io.BytesIO(data))
    assert sorted(map(str, book["Table 1"].merged_cells.ranges)) == ["A1:A2", "B1:C1"]
    assert list(book["Table 1"].values)[2:] == [("=1+1", "007", "-1.5"), ("<r>x</r>", None, "-2+3")]
    assert (book["Table 1"]["A3"].data_type, book["Table 1"]["B1"].value) == ("s", "Boats")
    assert list(book["Sources"].values)[1:] == [("Table 1", "a.html", 1), ("Table 2", "a.html", 1)]
    assert data == written("xlsx", SPANNED, SAVED["a.html"])


def test_cells_that_overlap_on_a_web_page_keep_their_text_in_xlsx():
    page = "<table><tr><td>a<td rowspan=2>b<tr><td colspan=2>c<td>d</table>"
    sheet = openpyxl.load_workbook(io.BytesIO(written("xlsx", page)))["Table 1"]
    assert [text for row in sheet.values for text in row if text] == ["a", "b", "c", "d"]


def test_the_terminal_gets_the_levels_of_a_header_joined():
    name, header, _, first, _ = written("table", SPANNED).decode().splitlines()
    assert (name, header.split(), first.split()) == (
        "a.html",
        ["Port", "Boats", "/", "Sail", "Boats", "/", "Steam"],
        ["=1+1", "007", "-1.5"],
    )


def test_a_bad_source_costs_only_itself(command, tmp_path):
    for name, data in {"a.pdf": pdf(ROWS), "b.pdf": pdf(ROWS)[:300], "c.txt": b"No table here."}.items():
        (tmp_path / name).write_bytes(data)
    done = command("tables", ".", "-o", "out.csv")
    assert (done.returncode, done.err.splitlines()[-1]) == (
        1,
        "1 table from 2 sources; 1 held no table; 1 failed",
    )
    assert "b.pdf: it is a damaged PDF" in done.err
    assert command("tables", "b.pdf", "-o", "out.csv").returncode == 1
    assert (tmp_path / "out.csv").read_text() == lines(",")
    assert command("tables", "a.pdf", "-o", "out.ttl").returncode == 2
