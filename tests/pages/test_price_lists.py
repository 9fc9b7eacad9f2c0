"""Long tables and invoices, as word processors, browsers and report writers set them."""

import io
from decimal import Decimal

import pytest
from reportlab.lib.styles import getSampleStyleSheet
from reportlab.pdfbase.pdfmetrics import stringWidth
from reportlab.platypus import Paragraph, SimpleDocTemplate, Table
from typesetting import HEIGHT, Press

import ontobase

ITEMS = (
    "code: {pattern: 'K-\\d{4}', count: 1}\ndescription: {frame: text}\nstock: {frame: integer}\nprice: {frame: money}"
)
HEADER = ["Code", "Description", "Stock", "Price"]
COLUMNS = (60, 130, 360, 440)
ENDINGS = (
    "",
    " with brass fittings and a spare set of rubber seals for outdoor use in winter",
    " large",
    ", galvanised. Supplied with screws. Not suitable for use in damp rooms or near the sea, see the leaflet",
    " Heavy Duty Model for Professional Workshops, Pack of 12, Zinc Plated Finish",
)
ROWS = [[f"K-{1000 + at}", f"Door hinge{ENDINGS[at % 5]}", str(at * 7 % 90 + 1), f"{at + 10}.50"] for at in range(40)]


def as_rows(records):
    return [[str(one.get(name)) for name in ("code", "description", "stock", "price")] for one in records]


@pytest.mark.parametrize(
    "style",
    [
        [("VALIGN", (0, 0), (-1, -1), "BOTTOM")],
        [("VALIGN", (0, 0), (-1, -1), "MIDDLE")],
        [("VALIGN", (0, 0), (-1, -1), "TOP"), ("ROWBACKGROUNDS", (0, 1), (-1, -1), ["white", "lightgrey"])],
    ],
    ids=["bottom", "middle", "striped"],
)
def test_rows_that_wrap_are_whole_however_they_are_set(found, style):
    body = [[code, Paragraph(text, getSampleStyleSheet()["Normal"]), *rest] for code, text, *rest in ROWS]
    table = Table([HEADER, *body], (60, 220, 60, 70), repeatRows=1, style=style)
    SimpleDocTemplate(file := io.BytesIO()).build([table])
    assert as_rows(found(ITEMS, file.getvalue())) == ROWS


def test_figures_half_a_line_under_two_cells_that_wrap_are_in_their_row(found):
    press = Press().rows(100, [HEADER], COLUMNS, font="Helvetica-Bold")
    for at in range(4):
        press.rows(y := 125 + 32 * at, [("K-", "Paint Roller for Large"), (f"100{at}", "Workshops")], COLUMNS, 12)
        press.rows(y + 6, [("", "", "5", "9.50")], COLUMNS)
    expected = [[f"K-100{at}", "Paint Roller for Large Workshops", "5", "9.50"] for at in range(4)]
    assert as_rows(found(ITEMS, press.pdf())) == expected


def two_pages(rest):
    """Under a running header in two parts, with no second header of the table's own. The break cuts the last row."""
    press, plain = Press(), [[f"K-{2000 + at}", "Wall plug", str(at + 1), "2.50"] for at in range(42)]
    wrapped = [["K-1000", "Roller Heavy Duty Model for", "3", "4.50"], ["", "Large Workshops"]]
    cut = ["K-1001", "Ladder Heavy Duty Model for", "4", "5.50"]
    press.put(60, 45, "Harbour Tools").put(400, 45, "Valid from March").put(60, 100, "Price list", 20)
    press.rows(140, [HEADER, *wrapped, *plain[:36], cut], COLUMNS, 15).turn()
    press.put(60, 45, "Harbour Tools").put(400, 45, "Valid from March")
    press.rows(75, [*([["", rest]] if rest else []), *plain[36:]], COLUMNS, 15)
    whole = ["K-1000", "Roller Heavy Duty Model for Large Workshops", "3", "4.50"]
    return press.pdf(), [whole, *plain[:36], [cut[0], f"{cut[1]} {rest}".strip(), *cut[2:]], *plain[36:]]


@pytest.mark.parametrize("rest", ["", "Small Workshops", "use at home"])
def test_a_table_goes_on_under_a_running_header_and_in_the_middle_of_a_cell(found, rest):
    pdf, rows = two_pages(rest)
    assert as_rows(found(ITEMS, pdf)) == rows
    assert not any("Harbour" in cell.text for table in ontobase.tables(ontobase.Content(pdf)) for cell in table.cells)


def test_the_levels_of_a_header_name_a_column_together(found):
    page = """<table><tr><th rowspan=2>Town<th colspan=2>Price<th colspan=2>Weight<tr><th>net<th>gross<th>net<th>gross
        <tr><td>Leeds<td>10<td>11<td>12<td>13<tr><td>York<td>20<td><td>22<td>23</table>"""
    ontology = "town: {count: 1}\ngross_price: {frame: number}\nmass: {frame: number, keywords: [net weight]}"
    assert found(ontology, page) == [{"town": "Leeds", "gross_price": 11, "mass": 12}, {"town": "York", "mass": 22}]


def test_a_year_over_a_quarter_names_a_column(found):
    page = """<table><tr><td rowspan=2>Town<td colspan=2>2023<td colspan=2>2024<tr><td>Q1<td>Q2<td>Q1<td>Q2
        <tr><td>Leeds<td>10<td>11<td>12<td>13<tr><td>York<td>20<td><td>22<td>23</table>"""
    ontology = "town: {count: 1}\nq2_2023: {frame: integer}\nlatest: {frame: integer, keywords: [2024 Q1]}"
    assert found(ontology, page) == [{"town": "Leeds", "q2_2023": 11, "latest": 12}, {"town": "York", "latest": 22}]


@pytest.mark.parametrize("header", ["Pupils 2020", "Pupils under 16"])
def test_the_number_in_a_header_is_no_value_of_its_rows(found, header):
    pdf = Press().rows(100, [("Town", header, "Schools"), ("Leeds", "812", "9"), ("York", "", "4")], ruled=True).pdf()
    records = found("town: {count: 1}\npupils: {frame: integer}\nschools: {frame: integer}", pdf)
    assert [one.get("pupils") for one in records] == [812, None]


def test_a_sum_that_is_carried_to_the_next_page_is_no_item(found):
    header, pipes = ("Description", "Qty", "Unit price", "Amount"), [("Pipe", str(at), "0.00", "0.00") for at in (1, 2)]
    press = Press().rows(700, [header, *pipes, ("Valve", "2", "5.00", "10.00"), ("Carried forward", "", "", "10.00")])
    rest = [("Brought forward", "", "", "10.00"), ("Tap", "1", "40.00", "40.00"), ("Total", "", "", "50.00")]
    (record,) = found("receipt", press.put(60, 60, "Invoice", 20).turn().rows(70, [header, *rest]).pdf())
    assert [one["description"] for one in record["items"]] == ["Pipe", "Pipe", "Valve", "Tap"]


@pytest.mark.parametrize("kind", ["pdf", "html"])
def test_an_invoice_has_every_row_as_an_item_and_no_sum(found, kind):
    items = [
        ("Boiler", 1, "1,800.00", "1,800.00"),
        ("Gift card", 2, "20.00", "40.00"),
        ("Total care", 1, "9.00", "9.00"),
    ]
    sums = [("", "", "Subtotal", "1,849.00"), ("", "", "VAT 20%", "369.80"), ("", "", "Total", "2,218.80")]
    rows = [list(map(str, row)) for row in (("Description", "Qty", "Unit price", "Amount"), *items, *sums)]
    page = "<h1>Invoice</h1><table>" + "".join("<tr><td>" + "<td>".join(row) for row in rows) + "</table>"
    (record,) = found("receipt", Press().put(60, 60, "Invoice", 20).rows(100, rows).pdf() if kind == "pdf" else page)
    assert (record["tax"], record["total"]) == (Decimal("369.80"), Decimal("2218.80"))
    assert [
        (one["description"], one["quantity"], f"{one['unit_price']:,}", f"{one['amount']:,}") for one in record["items"]
    ] == items


def test_the_struck_part_of_a_figure_is_no_part_of_it(found):
    press = Press().put(60, 100, "Price: $100120")
    press.line(
        60 + stringWidth("Price: $", "Helvetica", 10),
        y := HEIGHT - 97,
        60 + stringWidth("Price: $100", "Helvetica", 10),
        y,
    )
    assert found("price: {frame: money}", press.pdf(), records="one")[0]["price"] == 120
