"""Tables are found on pages, and what only looks like one is not."""

import io
import random
from itertools import accumulate

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from reportlab.lib.utils import simpleSplit
from reportlab.pdfgen.canvas import Canvas
from reportlab.platypus import Table

import ontobase

PROSE = (
    "The harbour board met again in the spring and agreed that the old sea wall would have to be raised before "
    "another winter, although nobody could say where the money for the work was to come from or who would do it. "
)
HEADER = ["Region", "Boats", "Catch", "Share"]
BODY = [
    ["North coast", "12", "1,204.5", "31%"],
    ["Estuary", "7", "980.0", "25%"],
    ["Outer islands", "141", "1,377.2", "35%"],
    ["Lakes", "3", "350.9", "9%"],
]
FLEET = [HEADER, *BODY]


class Sheet:
    """A page to draw on, measured from its top."""

    def __init__(self):
        self.file = io.BytesIO()
        self.canvas = Canvas(self.file, (600, 800))

    def text(self, x, y, text, align="left", font="Helvetica", size=10):
        self.canvas.setFont(font, size)
        draw = {"left": "drawString", "right": "drawRightString", "centre": "drawCentredString"}[align]
        getattr(self.canvas, draw)(x, 800 - y, text)
        return self

    def rows(self, rows, xs=(60, 250, 330, 410), y=200, step=14, align="right", **style):
        for index, row in enumerate(rows):
            for column, (x, text) in enumerate(zip(xs, row, strict=False)):
                self.text(x, y + index * step, text, align if column else "left", **style)
        return self

    def prose(self, x=60, y=100, width=480, repeats=2):
        return self.rows([[line] for line in simpleSplit(PROSE * repeats, "Helvetica", 10, width)], [x], y, 12)

    def rule(self, left, right, y):
        self.canvas.line(left, 800 - y, right, 800 - y)
        return self

    def table(self, rows, *style, x=60, y=200, widths=None):
        table = Table(rows, widths, style=style)
        table.drawOn(self.canvas, x, 800 - y - table.wrapOn(self.canvas, 500, 700)[1])
        return self

    def content(self):
        self.canvas.save()
        return ontobase.Content(self.file.getvalue(), "page.pdf")

    def tables(self):
        return list(ontobase.tables(self.content()))

    def read(self):
        return [list(table.rows()) for table in self.tables()]


def everywhere(command, *arguments):
    return (command, (0, 0), (-1, -1), *arguments)


GRID = everywhere("GRID", 0.5, "black")
STYLES = {
    "ruled": [GRID],
    "unruled": [],
    "level rules": [everywhere("LINEBELOW", 0.5, "black")],
    "upright rules": [everywhere("BOX", 0.5, "black"), everywhere("LINEAFTER", 0.5, "black")],
    "inner rules": [everywhere("INNERGRID", 0.5, "black")],
    "box": [everywhere("BOX", 0.5, "black"), ("LINEBELOW", (0, 0), (-1, 0), 0.5, "black")],
    "framed header": [("GRID", (0, 0), (-1, 0), 0.5, "black")],
    "one upright": [everywhere("BOX", 0.5, "black"), ("LINEAFTER", (0, 0), (0, -1), 0.5, "black")],
    "striped": [everywhere("ROWBACKGROUNDS", ["lightgrey", None])],
    "shaded columns": [everywhere("COLBACKGROUNDS", ["lightgrey", None])],
}


@pytest.mark.parametrize("align", ["LEFT", "RIGHT", "CENTER"])
@pytest.mark.parametrize("style", STYLES)
def test_a_table_between_its_title_and_its_notes_is_the_same_however_it_is_ruled(style, align):
    sheet = Sheet().prose().text(60, 192, "Table 4. The fleet by region")
    sheet.table(FLEET, *STYLES[style], ("ALIGN", (1, 0), (-1, -1), align), widths=[130, 70, 70, 70])
    (table,) = sheet.text(60, 302, "Source: the harbour board").prose(y=330).tables()
    assert (list(table.rows()), table.header_rows, table.page) == (FLEET, 1, 1)


LEVELS = [["Region", "Boats", "", "Catch", ""], ["", "Sail", "Steam", "Cod", "Herring"]]
COUNTS = [["North coast", "12", "4", "310", "95"], ["Estuary", "7", "1", "88", "402"], ["Lakes", "3", "0", "5", "17"]]
SPANS = [("SPAN", (0, 0), (0, 1)), ("SPAN", (1, 0), (2, 0)), ("SPAN", (3, 0), (4, 0))]


@pytest.mark.parametrize("rules", [[GRID], [], [("LINEBELOW", (0, 1), (-1, 1), 0.5, "black")]])
def test_headers_in_two_levels_span(rules):
    centred = ("ALIGN", (1, 0), (-1, -1), "CENTER")
    (table,) = Sheet().table(LEVELS + COUNTS, *SPANS, *rules, centred, widths=[110, 60, 60, 60, 60]).tables()
    assert table.cells[:3] == [(0, 0, 2, 1, "Region"), (0, 1, 1, 2, "Boats"), (0, 3, 1, 2, "Catch")]
    assert table.headers() == ["Region", "Boats / Sail", "Boats / Steam", "Catch / Cod", "Catch / Herring"]
    assert list(table.rows())[2:] == COUNTS


def test_a_short_rule_shows_which_columns_a_header_covers():
    sheet = Sheet().rule(60, 490, 170).text(220, 182, "Boats").rule(220, 410, 187).rule(60, 490, 204)
    (table,) = sheet.rows([["Region", "Sail", "Steam", "Oar", "Crew"], *COUNTS], (60, 250, 330, 410, 490)).tables()
    assert table.headers() == ["Region", "Boats / Sail", "Boats / Steam", "Boats / Oar", "Crew"]


def test_a_ruled_cell_spans_rows_and_keeps_its_lines():
    rows = [["Port", "Boat", "Remarks"], ["Leith", "Gannet", "Laid up\nSince May"], ["", "Tern", "Sold"]]
    (table,) = Sheet().table(rows, GRID, ("SPAN", (0, 1), (0, 2))).tables()
    assert table.cells[3:6] == [(1, 0, 2, 1, "Leith"), (1, 1, 1, 1, "Gannet"), (1, 2, 1, 1, "Laid up Since May")]


def test_a_title_and_a_note_inside_the_frame_are_not_cells():
    rows = [["Table 4. The fleet"], *FLEET, ["Note: tonnes landed"]]
    assert Sheet().table(rows, GRID, ("SPAN", (0, 0), (-1, 0)), ("SPAN", (0, -1), (-1, -1))).read() == [FLEET]


@pytest.mark.parametrize("case", [str, str.title, str.upper])
@pytest.mark.parametrize("figures_on", [0, 1, 2])
@pytest.mark.parametrize("first", [True, False])
def test_a_description_of_three_lines_is_one_row(figures_on, case, first):
    lines = [
        case(one) for one in ("Galvanised anchor chain, short link", "calibrated for windlass use, sold", "per metre")
    ]
    long = [[line, *(["2", "14.50", "29.00"] if at == figures_on else [])] for at, line in enumerate(lines)]
    header, short, whole = (
        ["Item", "Qty", "Price", "Amount"],
        ["Shackle", "1", "3.20", "3.20"],
        [" ".join(lines), "2", "14.50", "29.00"],
    )
    drawn, expected = ([*long, short], [whole, short]) if first else ([short, *long], [short, whole])
    assert Sheet().rows([header, *drawn], (60, 330, 400, 470)).read() == [[header, *expected]]


def test_wider_spacing_between_rows_keeps_a_short_second_line_in_its_row():
    sheet = Sheet().rows([["Item", "Qty", "Amount"]], y=180)
    items = [("Shackle", "Steel"), ("Mooring line with eye", "Blue"), ("Fender", "Large")]
    for index, (name, detail) in enumerate(items):
        sheet.rows([[name, "2", "6.40"], [detail]], y=200 + 32 * index, step=12)
    assert [row[0] for row in sheet.read()[0]] == ["Item", *map(" ".join, items)]


def test_subheadings_are_rows_of_their_own():
    rows = [HEADER, ["Salt water fisheries"], *BODY[:3], ["Inland"], BODY[3]]
    assert Sheet().rows(rows).read() == [[row + [""] * (4 - len(row)) for row in rows]]


@pytest.mark.parametrize("style", ["ruled", "level rules", "unruled"])
def test_rows_of_wrapped_text(style):
    rows = [
        ["Knot", "Use", "Weakness"],
        ["Bowline", "Makes a fixed loop at the\nend of a line", "Can shake loose when it\nis not under load"],
        ["Clove hitch", "Holds a fender to a rail", "Slips if the rail\nturns"],
        ["Sheet bend", "Joins two lines of unequal\nthickness", "Needs long tails"],
    ]
    found = Sheet().table(rows, *STYLES[style], everywhere("VALIGN", "TOP")).read()
    assert found == [[[text.replace("\n", " ") for text in row] for row in rows]]


@pytest.mark.parametrize("style", ["ruled", "level rules", "unruled"])
@pytest.mark.parametrize("other", [[["Port", "Berths"], ["Leith", "40"], ["Oban", "22"], ["Wick", "9"]], FLEET])
def test_two_tables_side_by_side(style, other):
    assert Sheet().table(FLEET, *STYLES[style], x=40).table(other, *STYLES[style], x=330).read() == [FLEET, other]


def test_a_list_that_goes_on_beside_itself_is_cut_where_its_header_repeats():
    parts = [
        [["Year", "Boats"], *([str(1900 + 3 * part + at), str(17 * at + part)] for at in range(3))] for part in range(3)
    ]
    rows = [[text for row in own for text in row] for own in zip(*parts, strict=True)]
    assert Sheet().rows(rows, range(60, 500, 70), align="left").read() == parts


def test_two_tables_above_each_other():
    assert Sheet().rows(FLEET).rows(FLEET, y=290).read() == [FLEET, FLEET]


@pytest.mark.parametrize(("table", "prose"), [(50, 310), (310, 50)])
def test_a_table_in_one_of_two_text_columns(table, prose):
    sheet = Sheet().prose(prose, 100, 240, 6).prose(table, 100, 240, 1).prose(table, 290, 240, 2)
    assert sheet.rows(FLEET, [table + x for x in (0, 130, 185, 240)], 196, 12).read() == [FLEET]


@pytest.mark.parametrize("dots", ["." * 30, " " + "." * 30, " ." * 15])
def test_leading_dots_are_in_no_cell_and_not_in_the_text(dots):
    content = Sheet().rows([HEADER, *([row[0] + dots, *row[1:]] for row in BODY)]).content()
    assert [list(table.rows()) for table in ontobase.tables(content)] == [FLEET]
    assert ontobase.read_text(content).splitlines()[1:5] == ["\t".join(row) for row in BODY]


@pytest.mark.parametrize("bar", [" ", "|"])
def test_a_typed_table(bar):
    lines = [f"{a:15} {bar} {b:>6} {bar} {c:>8} {bar} {d:>6}" for a, b, c, d in FLEET]
    typed = [[line] for line in ("=" * 44, lines[0], "-" * 44, *lines[1:], "=" * 44)]
    assert Sheet().rows(typed, font="Courier", step=11).read() == [FLEET]


def test_currency_signs_and_spaced_thousands_stay_with_their_figures():
    rows = [["Fund", "Income", "Outlay"], ["Pier", "12 400", "9 100"], ["Lights", "800", "1 250"], ["Dues", "75", "60"]]
    sheet = Sheet().rows(rows).rows([["$", "$"]], (200, 285), 214)
    assert sheet.read() == [[rows[0], ["Pier", "$ 12 400", "$ 9 100"], *rows[2:]]]


@pytest.mark.parametrize("style", ["ruled", "unruled"])
def test_headers_that_run_upwards(style):
    sheet = Sheet().table([["\n\n\n"] * 4, *BODY], *STYLES[style], widths=[100, 60, 60, 60]).text(66, 250, "Region")
    sheet.canvas.rotate(90)
    for x, text in zip((178, 238, 298), ("Small boats", "Catch", "Share"), strict=True):
        sheet.canvas.drawString(800 - 252, -x, text)
    assert sheet.read() == [[["Region", "Small boats", "Catch", "Share"], *BODY]]


def test_a_word_that_a_cell_breaks_is_whole():
    rows = [["Boat", "Regis-\ntration"], ["Tern", "AB-\n204"], ["Gannet", "for heavy-\nduty work"]]
    assert Sheet().table(rows, GRID).read() == [
        [["Boat", "Registration"], ["Tern", "AB-204"], ["Gannet", "for heavy-duty work"]]
    ]


def test_a_statistical_table_with_all_its_usual_parts():
    xs = (60, 260, 310, 380, 430)
    sheet = Sheet().text(60, 140, "Table 12. Persons at sea, by age and sex: selected years").rule(60, 430, 150)
    sheet.text(270, 162, "Persons aboard", "centre").text(390, 162, "Persons lost", "centre")
    sheet.text(270, 173, "in 1990", "centre").text(390, 173, "in 2000", "centre").rule(225, 315, 178).rule(
        345, 430, 178
    )
    sheet.rows([["Characteristic", "Number", "%", "Number", "%"]], xs, 190).rule(60, 430, 195)
    body = [["Age"], ["18–24 years", "1,204", "12.5", "*", "*"], ["25 years and over", "980", "87.5", "14", "1.4"]]
    body += [
        ["Not Hispanic or Latino, born"],
        ["   abroad", "77", "0.8", "– – –", "– – –"],
        ["Total", "2,261", "100.0", "14", "0.6"],
    ]
    sheet.rows(body, xs, 208, 12).rule(60, 430, 273).rows(
        [["*", "Too few to count."], ["1", "Estimated."]], (60, 72), 284, 10, "left", size=8
    )
    (table,) = sheet.tables()
    assert table.headers()[1::3] == ["Persons aboard in 1990 / Number", "Persons lost in 2000 / %"]
    joined = ["Not Hispanic or Latino, born abroad", *body[4][1:]]
    assert list(table.rows())[2:] == [["Age", "", "", "", ""], *body[1:3], joined, body[5]]


@pytest.mark.parametrize("style", ["ruled", "level rules"])
@pytest.mark.parametrize("valign", ["TOP", "MIDDLE"])
def test_terms_with_long_definitions(style, valign):
    text = "\n".join(simpleSplit(PROSE * 2, "Helvetica", 10, 240))
    rows = [["Term", "Meaning"], ["Sea wall", text], ["Board", text], ["Winter", text]]
    found = Sheet().table(rows, *STYLES[style], everywhere("VALIGN", valign), y=60).read()
    assert found == [[[one.replace("\n", " ") for one in row] for row in rows]]


@pytest.mark.parametrize("style", ["ruled", "level rules", "unruled"])
def test_numbered_rows_of_words_in_lower_case(style):
    rows = [
        ["No.", "Gear", "State"],
        ["1", "Drift net", "Torn badly"],
        ["2", "creel", "sound"],
        ["3", "long line", "lost"],
    ]
    assert Sheet().table(rows, *STYLES[style]).read() == [rows]


@pytest.mark.parametrize("style", ["ruled", "level rules", "unruled", "upright rules"])
def test_empty_cells_an_empty_column_and_years_as_headers(style):
    rows = [
        ["", "2019", "2020", "2021"],
        ["Cod", "12", "", ""],
        ["Herring", "", "", "7"],
        ["Sprat", "3", "", "4"],
        ["Ling", "1", "", "2"],
    ]
    (table,) = Sheet().table(rows, *STYLES[style], widths=[90, 60, 60, 60]).tables()
    assert (list(table.rows()), table.header_rows) == (rows, 1)


@pytest.mark.parametrize("style", ["ruled", "level rules", "unruled", "box"])
@pytest.mark.parametrize("valign", ["TOP", "MIDDLE", "BOTTOM"])
def test_headers_that_wrap(style, valign):
    header = ["Region", "Boats in\nharbour", "Catch\nlanded\n(tonnes)", "Share"]
    aligned = everywhere("VALIGN", valign), ("ALIGN", (1, 0), (-1, -1), "CENTER")
    assert Sheet().table([header, *BODY], *STYLES[style], *aligned).read() == [
        [[one.replace("\n", " ") for one in header], *BODY]
    ]


def test_a_list_inside_a_ruled_cell_is_one_cell():
    sheet = Sheet().table([["Boat", "Work"], ["Tern", "\n"], ["Gannet", "\n"]], GRID, widths=[80, 200])
    sheet.rows([["-", "Caulk"], ["-", "Paint"]], (146, 166), 230, 12, "left")
    sheet.rows([["1.", "Scrape"], ["2.", "Tar"]], (146, 166), 260, 12, "left")
    assert sheet.read() == [[["Boat", "Work"], ["Tern", "- Caulk - Paint"], ["Gannet", "1. Scrape 2. Tar"]]]


def test_unruled_rows_of_paragraphs():
    text = "\n".join(simpleSplit(PROSE, "Helvetica", 10, 170))
    rows = [["Matter", "Minute", "Reply"], *([name, text, text] for name in ("Wall", "Dues", "Lights"))]
    found = Sheet().table(rows, everywhere("VALIGN", "TOP")).read()
    assert found == [[[one.replace("\n", " ") for one in row] for row in rows]]


def test_a_scale_that_counts_down_is_no_axis():
    rows = [
        ["Force", "Wind", "Knots"],
        ["3", "Gentle", "10"],
        ["2", "Light", "6"],
        ["1", "Air", "3"],
        ["0", "Calm", "1"],
    ]
    assert Sheet().rows(rows).read() == [rows]


def test_an_invoice_keeps_its_address_out_of_its_items():
    sheet = Sheet().rows(
        [["Harbour Supplies Ltd", "Invoice no: 2041"], ["4 Quay Street", "Date: 3 May 2021"]], (60, 470), 150
    )
    items = [
        ["Item", "Qty", "Price", "Amount"],
        ["Shackle", "1", "3.20", "3.20"],
        ["Fender", "2", "9.00", "18.00"],
        ["", "", "Total", "21.20"],
    ]
    assert sheet.rows(items, (60, 330, 400, 470)).text(60, 280, "Thank you for your order").read() == [items]


@pytest.mark.parametrize("colon", ["", ":"])
def test_an_address_beside_an_invoices_details_is_no_table(colon):
    address = ["Harbour Supplies Ltd", "4 Quay Street", "Westhaven WH1 2AB", "United Kingdom"]
    details = [("Number", "2041"), ("Date", "03/05/2021"), ("Due", "02/06/2021"), ("Terms", "30")]
    rows = [[line, label + colon, value] for line, (label, value) in zip(address, details, strict=True)]
    assert Sheet().rows(rows, (60, 380, 470)).read() == []


def bar_chart(sheet):
    for step in range(6):
        sheet.text(90, 303 - 20 * step, str(10 * step), "right").rule(100, 400, 300 - 20 * step)
    for index, height in enumerate((35, 80, 62, 91, 18, 47)):
        sheet.canvas.rect(110 + 48 * index, 500, 30, height, fill=1)
        sheet.text(125 + 48 * index, 297 - height, str(height // 2), "centre")
        sheet.text(125 + 48 * index, 314, str(2001 + index), "centre")
    return sheet


def line_chart(sheet):
    sheet.canvas.grid(range(100, 401, 60), range(500, 601, 20))
    sheet.canvas.lines([(100, 510, 220, 570), (220, 570, 400, 540)])
    sheet.rows([[str(50 - 10 * step), str(5 - step)] for step in range(6)], (80, 415), 203, 20)
    return sheet.rows([[str(2001 + index) for index in range(6)]], range(90, 391, 60), 315, align="left")


TITLES = ["Introduction", "The fleet and its crews", "Landings", "Prices at auction", "Outlook"]
LOOKALIKES = {
    "two text columns": lambda sheet: sheet.prose(50, 100, 240, 4).prose(310, 100, 240, 4),
    "narrow text columns": lambda sheet: sheet.prose(50, 100, 110).prose(175, 100, 110).prose(300, 100, 110),
    "bullets": lambda sheet: sheet.rows([["•", one] for one in TITLES], (60, 90), align="left"),
    "two columns of bullets": lambda sheet: sheet.rows(
        [[f"• {one}"] * 3 for one in TITLES], (60, 220, 380), align="left"
    ),
    "numbered list": lambda sheet: sheet.rows(
        [[f"{at}.", one] for at, one in enumerate(TITLES, 1)], (60, 90), align="left"
    ),
    "contents": lambda sheet: sheet.rows(
        [[f"{at}  {one}", str(7 * at)] for at, one in enumerate(TITLES, 1)], (60, 500)
    ),
    "form": lambda sheet: sheet.rows([[f"{one}:", "12"] for one in TITLES], (60, 220), align="left"),
    "boxed prose": lambda sheet: sheet.table(
        [["Summary"], ["\n".join(simpleSplit(PROSE, "Helvetica", 10, 300))]], GRID
    ),
    "bar chart": bar_chart,
    "line chart": line_chart,
}


@pytest.mark.parametrize("name", LOOKALIKES)
def test_what_is_no_table(name):
    assert LOOKALIKES[name](Sheet()).read() == []


def alto(boxes):
    lines = "".join(
        f'<TextLine><String CONTENT="{text}" HPOS="{x}" VPOS="{y}" WIDTH="{width}" HEIGHT="{height}"/></TextLine>'
        for text, x, y, width, height in boxes
    )
    page = f'<Page WIDTH="2400" HEIGHT="3200"><PrintSpace><TextBlock ID="b">{lines}</TextBlock></PrintSpace></Page>'
    return ontobase.Content(f"<alto><Layout>{page}</Layout></alto>", "page.xml")


@pytest.mark.parametrize("whole_lines", [False, True])
@pytest.mark.parametrize("seed", range(5))
def test_boxes_as_noisy_as_those_of_ocr(seed, whole_lines):
    noise, boxes = random.Random(seed), []
    for row, texts in enumerate(FLEET):
        for left, text in zip((200, 800, 1100, 1400), texts, strict=True):
            words = [text] if whole_lines else text.split()
            for word, x in zip(words, accumulate((20 * len(one) + 12 for one in words), initial=left), strict=False):
                y = 500 + 60 * row + noise.randint(-5, 5)
                boxes.append((word, x + noise.randint(-4, 4), y, 20 * len(word), noise.randint(30, 42)))
    assert [list(table.rows()) for table in ontobase.tables(alto(boxes))] == [FLEET]


TEXTS = st.sampled_from(
    ["Total", "12", "3.5", "and", "a long line of running words here", "•", "$", "2004", "....", "|"]
)


@settings(max_examples=80)
@given(
    st.lists(st.tuples(st.integers(0, 7), st.integers(0, 11), TEXTS), min_size=8, max_size=70),
    st.lists(st.tuples(st.integers(0, 7), st.integers(0, 11), st.integers(0, 7), st.integers(0, 11)), max_size=8),
)
def test_no_two_cells_cover_one_place_on_any_page(texts, frames):
    sheet = Sheet()
    for column, row, text in texts:
        sheet.text(55 + 50 * column, 110 + 14 * row, text)
    for left, top, right, bottom in frames:
        sheet.canvas.rect(50 + 50 * left, 700 - 14 * top, 50 * (right - left), 14 * (top - bottom))
    for table in sheet.tables():
        places = [
            (y, x)
            for row, col, rows, cols, _ in table.cells
            for y in range(row, row + rows)
            for x in range(col, col + cols)
        ]
        assert len(set(places)) == len(places) >= len(table.cells)
        assert table.cells == sorted(table.cells)
