"""From where words stand to lines, columns, paragraphs and whole records."""

import random
from math import cos, radians, sin

import pytest
from conftest import ontology_of
from hypothesis import given, settings
from hypothesis import strategies as st
from reportlab.pdfbase.pdfmetrics import registerFont, stringWidth
from reportlab.pdfbase.ttfonts import TTFont
from typesetting import Press, flowed

import ontobase
from ontobase.document.model import Kind, Trait
from ontobase.layout import documents, flow
from ontobase.layout.model import Box, Geometry, Word
from ontobase.readers import read_source
from ontobase.sources import from_content

ITEMS = """
description: {frame: title, count: 1}
quantity: {frame: integer, keywords: [qty]}
price: {frame: money, count: 1}
"""
HEADER = ("Description", "Qty", "Price")
KINDS = ("Tent", "Stove", "Lamp", "Rope", "Kettle", "Mat")
PROSE = [
    "The river rises in the hills above the town and runs",
    "through a narrow valley, where it once drove seven",
    "mills. Only one of them is left, and it is a museum",
    "that the council opens on every second weekend in",
    "the summer.",
]


def document_of(pdf):
    (document,) = read_source(from_content(pdf, None, None))
    return document


def goods(count):
    return [
        (f"{KINDS[index % 6]} model {chr(65 + index // 6 % 26)}", str(index % 9 + 1), f"${index + 10}.50")
        for index in range(count)
    ]


def as_rows(records):
    return [(one["description"], str(one["quantity"]), f"${one['price']}") for one in records]


def test_a_row_that_wraps_is_one_record(found):
    press = Press().rows(100, [HEADER], (60, 340, 440), font="Helvetica-Bold")
    press.stack(60, 120, ["Dome tent for three people with", "a porch, two doors and a", "repair kit"], 12)
    press.rows(132, [("", "2", "$240.00")], (60, 340, 440)).rows(164, [("Gas stove", "1", "$35.00")], (60, 340, 440))
    assert as_rows(found(ITEMS, press.pdf())) == [
        ("Dome tent for three people with a porch, two doors and a repair kit", "2", "$240.00"),
        ("Gas stove", "1", "$35.00"),
    ]


@pytest.mark.parametrize("ruled", [False, True])
@pytest.mark.parametrize("cuts", [(20, 40), (30, 59), (1, 30), (29, 58)])
def test_a_table_over_three_pages_is_one_table(found, ruled, cuts):
    rows, press = goods(60), Press()
    pages = [[HEADER, *rows[: cuts[0]]], [HEADER, *rows[cuts[0] : cuts[1]]], rows[cuts[1] :]]
    for number, own in enumerate(pages, 1):
        press.put(60, 40, "Stock list").put(280, 810, f"Page {number} of 3")
        press.rows(780 - 18 * len(own) if number == 1 else 80, own, (60, 340, 440), ruled=ruled).turn()
    pdf = press.pdf()
    assert as_rows(found(ITEMS, pdf)) == rows
    assert [len(block.children) for block in document_of(pdf).root.children if block.kind is Kind.TABLE] == [61]


def test_a_note_that_a_table_goes_on_does_not_part_it(found):
    rows = goods(12)
    press = Press().rows(600, [HEADER, *rows[:6]]).put(60, 760, "Continued on the next page").turn()
    pdf = press.put(60, 150, "Stock (continued)").rows(200, rows[6:]).pdf()
    assert sum(block.kind is Kind.TABLE for block in document_of(pdf).root.children) == 1
    assert as_rows(found(ITEMS, pdf)) == rows


def test_another_table_on_the_next_page_stays_apart():
    press = Press().rows(600, [HEADER, *goods(8)]).turn()
    press.rows(80, [("Town", "Shops", "Staff"), *((kind, "3", "14") for kind in KINDS)])
    assert sum(block.kind is Kind.TABLE for block in document_of(press.pdf()).root.children) == 2


ADVERTS = [
    ("Summit Tourer", "A fine bicycle for long tours.", "Asking $450."),
    ("City Glide", "Hardly used, with a basket.", "Only $1,200."),
    ("Velocita Pro", "Light and quick, new tyres.", "Yours for $980."),
    ("Harbour Cruiser", "Some rust on the mudguards.", "Asking $310."),
]


@pytest.mark.parametrize("font", ["Helvetica", "Helvetica-Bold"])
def test_columns_are_read_one_after_the_other(found, font):
    press = Press().put(60, 70, "Bicycles for sale in and around the town this week", 20)
    for row in range(2):
        for line in range(3):
            for column in range(2):
                text = ADVERTS[2 * column + row][line]
                press.put(60 + 250 * column, 110 + 60 * row + 13 * line, text, font="Helvetica" if line else font)
    records = found("name: {frame: title, count: 1}\nprice: {frame: money, count: 1}", press.pdf())
    assert [(one["name"], one["price"]) for one in records] == list(
        zip((one[0] for one in ADVERTS), (450, 1200, 980, 310), strict=True)
    )


def test_narrow_adverts_with_figures_in_most_lines_are_no_table(found):
    press = Press()
    for number in range(4):
        lines = [f"201{number} FORD FOCUS, 6{number},000", "miles, one owner, runs great.", f"Asking $1{number},500. Call", f"415-555-011{number}."]  # fmt: skip
        for line, text in enumerate(lines):
            press.put(60 + 175 * (number // 2), 110 + 56 * (number % 2) + 12 * line, text, 10)
    records = found("car-ad", press.pdf())
    assert [(one["year"], one["price"]) for one in records] == [(2010 + at, 10_500 + 1000 * at) for at in range(4)]


def test_a_sentence_goes_on_in_the_next_column_and_past_a_footnote():
    press = Press().stack(60, 700, PROSE[:2]).stack(310, 700, PROSE[2:4]).put(310, 760, "1 See the county's survey.", 7)
    assert " ".join(PROSE) in ontobase.read_text(press.turn().put(60, 80, PROSE[4]).pdf())


def test_labels_are_read_across_to_their_values():
    rows = [("Name of the buyer", "Jo Doe"), ("Date", "3 May 2021")]
    assert "Name of the buyer\tJo Doe\nDate\t3 May 2021" in ontobase.read_text(Press().rows(100, rows, step=14).pdf())


def test_ligatures_and_hyphens_are_resolved_and_the_print_is_kept():
    lines = [
        "The o\ufb03ce keeps a list, and asks for the registra-",
        "tion of every cart that has the old code AB-",
        "204, be it a four-wheel cart or a small two-",
        "Wheeler. Nobody may keep a four-",
        "wheel cart, in the pre-",
        "and post-war sense.",
    ]
    words = [
        Word(line, Box(60, 100 + 13 * row, 60 + 5 * len(line), 110 + 13 * row), 10) for row, line in enumerate(lines)
    ]
    (document,) = documents.documents_of([Geometry(1, 595, 842, words)])
    assert document.text == (
        "The office keeps a list, and asks for the registration of every cart that has the old code AB-204, be it a "
        "four-wheel cart or a small two-Wheeler. Nobody may keep a four-wheel cart, in the pre- and post-war sense."
    )
    assert "o\ufb03ce" in document.place(4, 10).printed


def test_broken_words_match_in_a_pdf():
    registerFont(TTFont("Vera", "Vera.ttf"))
    press = Press().stack(
        60,
        100,
        [
            "The of\ufb01ce keeps a list, and asks for the registra-",
            "tion of every cart that has the old code AB-",
            "204 on its side.",
        ],
        font="Vera",
    )
    properties = "place: {lexicon: [office]}\nact: {lexicon: [registration]}\ncode: {pattern: 'AB-\\d+'}"
    (record,) = ontobase.extract(ontology_of(properties), press.pdf(), evidence=True)
    assert dict(record) == {"place": "office", "act": "registration", "code": "AB-204"}
    assert [record.evidence[name][0].place.printed for name in ("act", "code")] == ["registra- tion", "AB- 204"]


def test_a_footer_breaks_no_record_and_is_read_once(found):
    press = Press().stack(
        60,
        730,
        [
            "The inspector came to the mill on a wet day, and set the",
            "fine for the broken sluice and the missing rail at a total of",
        ],
    )
    press.put(60, 810, "Report 77-B, page 1").turn().put(60, 70, "$450, to be paid within the month.")
    pdf = press.put(60, 810, "Report 77-B, page 2").pdf()
    properties = "fine: {frame: money, keywords: [total], count: 1}\nreport: {pattern: '\\d+-[A-Z]', keywords: [report], count: 0..*}"
    assert found(properties, pdf) == [{"fine": 450, "fine_unit": "$", "report": ["77-B"]}]
    document = document_of(pdf)
    assert "a total of $450" in document.text and document.text.count("77-B") == 1
    assert document.owners[document.line_at(document.text.index("77-B"))].traits & Trait.MARGIN


def test_numbers_that_count_up_with_the_pages_are_not_always_page_numbers(found):
    press = Press()
    for number in range(1, 5):
        press.put(60, 60, f"Invoice no. {number}").stack(
            60, 120, [f"Customer: {KINDS[number]} Ltd", f"Total: ${number}0.00"]
        ).turn()
    records = found("number: {frame: integer, keywords: [invoice no]}\ntotal: {frame: money, count: 1}", press.pdf())
    assert [(one["number"], one["total"]) for one in records] == [(1, 10), (2, 20), (3, 30), (4, 40)]


def test_headings_and_bold_come_from_the_fonts():
    document = document_of(flowed([["The mills", *PROSE]], heading=True))
    assert [document.holder(line).tag for line in (0, 2, 4)] == ["h1", "h2", "p"]
    assert [block.tag for block in document.holder(4).lineage()] == ["p", "section2", "section1", ""]
    document = document_of(Press().put(60, 100, "Price:", font="Times-Bold").put(89, 100, "$450 or offers").pdf())
    assert document.block_around(0, 0, 6).traits == Trait.BOLD and document.block_around(0, 7, 11).traits == 0


@pytest.mark.parametrize("degrees", [-3, -0.7, 1.5, 4])
def test_a_skewed_scan_reads_as_a_level_one(degrees):
    lines = [(60, 100 + 13 * row, line) for row, line in enumerate(PROSE)] + [
        (60, 200, "Entry fee"),
        (500, 200, "$4.50"),
    ]
    angle, words = radians(degrees), []
    for left, top, line in lines:
        for text in line.split():
            half = 2.5 * len(text)
            x, y = (left + half) * cos(angle) - top * sin(angle), (left + half) * sin(angle) + top * cos(angle)
            words.append(Word(text, Box(x - half, y - 5, x + half, y + 5), 10))
            left += 2 * half + 3
    (document,) = documents.documents_of([Geometry(1, 595, 842, words)])
    assert document.text == " ".join(PROSE) + "\n\nEntry fee\t$4.50"
    assert document.place(len(document.text) - 5, len(document.text)).box == pytest.approx(words[-1].box, abs=0.1)


def test_a_long_table_is_read_in_parts_that_each_have_its_header(monkeypatch):
    monkeypatch.setattr(flow, "PART_WORDS", 500)
    rows, press = goods(360), Press()
    for start in range(0, 360, 36):
        press.rows(80, [*([] if start else [HEADER]), *rows[start : start + 36]], (60, 340, 440)).turn()
    pdf = press.pdf()
    assert len(list(read_source(from_content(pdf, None, None)))) > 2
    records, text = ontobase.extract(ontology_of(ITEMS), pdf, evidence=True), ontobase.read_text(pdf)
    assert as_rows(records) == rows
    for index, record in enumerate(records):
        (entry,) = record.evidence["price"]
        assert (text[entry.start : entry.end], entry.place.page) == (rows[index][2], index // 36 + 1)


def test_a_long_document_of_one_record_gives_one(found, monkeypatch):
    monkeypatch.setattr(flow, "PART_WORDS", 100)
    press = Press().put(60, 200, "Fee: $45")
    for _ in range(8):
        press.stack(60, 300, PROSE).turn()
    pdf = press.put(60, 200, "Signed: 3 May 2021").pdf()
    assert found("fee: {frame: money}\nsigned: {frame: date}", pdf, records="one") == [
        {"fee": 45, "fee_unit": "$", "signed": "2021-05-03"}
    ]


@settings(max_examples=40)
@given(st.integers(0, 10**6))
def test_no_word_is_lost_or_doubled_wherever_it_stands(seed):
    chance, pages, count = random.Random(seed), [], 0
    for number in range(1, chance.randint(2, 4)):
        words = []
        for _ in range(chance.randint(0, 60)):
            x, y, size = (
                chance.randrange(0, 500, chance.choice([1, 35, 100])),
                chance.randrange(120, 700, chance.choice([1, 12, 48])),
                chance.choice([10, 10, 10, 6, 24]),
            )
            count += 1
            words.append(
                Word(
                    f"w{count}x",
                    Box(x, y, x + 3 * size, y + size),
                    size,
                    chance.random() < 0.2,
                    angle=chance.choice([0] * 9 + [90, 45]),
                )
            )
        pages.append(Geometry(number, 595, 842, words))
    expected = {word.text: (page.number, word.box) for page in pages for word in page.words}
    (document,) = documents.documents_of(pages)
    assert sorted(document.text.split()) == sorted(expected)
    for text, (number, box) in expected.items():
        place = document.place(start := document.text.index(text), start + len(text))
        assert (place.page, place.box) == (number, pytest.approx(box, abs=0.2))


def test_cells_may_stand_as_close_as_words_do(found):
    """As a browser prints a table that has no padding."""
    rows = [("Dome tent", "2", "$240.00"), ("Gas stove deluxe", "120", "$35.00"), ("Red lamp", "1", "$9.50")]
    edge = 63 + stringWidth("Gas stove deluxe", "Helvetica", 10)
    pdf = Press().rows(100, [HEADER, *rows], (60, edge, edge + 20), step=14).pdf()
    assert "Gas stove deluxe\t120\t$35.00" in ontobase.read_text(pdf)
    assert as_rows(found(ITEMS, pdf)) == rows


def test_the_day_on_which_a_browser_printed_a_page_is_not_its_date(found):
    press = Press().put(25, 22, "1/2/27, 11:04 AM", 8).put(300, 22, "Fair", 8).put(25, 826, "example.org/fair", 8)
    pdf = (
        press.put(555, 826, "1/1", 8)
        .stack(
            60,
            100,
            ["The village fair will open on the green", "at noon, 3 May 2021, and all are welcome to come."],
            size=12,
        )
        .pdf()
    )
    assert found("date: {frame: date}", pdf) == [{"date": "2021-05-03"}]


@pytest.mark.parametrize(
    ("last", "phone"), [("Call 415-555-0142 to book a ride.", ["+14155550142"]), ("Webmaster 415-555-0142", None)]
)
def test_what_follows_a_printed_list_is_no_part_of_its_last_record(found, last, phone):
    press = Press().put(25, 22, "1/2/27, 11:04 AM", 8).put(25, 826, "https://example.org/", 8).put(555, 826, "1/1", 8)
    press.put(34, 80, "Used cars", 24)
    for at, car in enumerate(["2016 Honda Civic", "2013 Ford Focus", "2019 Toyota Corolla"]):
        press.put(34, 120 + 84 * at, car, 15).stack(34, 150 + 84 * at, [f"${at + 7},500", "74,200 miles"], 25, size=12)
    records = found("car-ad", press.stack(34, 368, [last, "© 2025 Alder Motors"], 25, size=12).pdf())
    assert [(one["price"], one.get("phone")) for one in records] == [(7500, phone), (8500, phone), (9500, phone)]


@pytest.mark.parametrize("height", [90, 165])
def test_a_line_over_each_printed_heading_is_that_record_s_as_one_under_it_is(found, height):
    press = Press().put(25, 22, "1/2/27, 11:04 AM", 8).put(25, 826, "https://example.org/", 8).put(555, 826, "1/1", 8)
    press.put(34, 60, "Walks", 24)
    for at, (land, walk) in enumerate([("Italy", "Coast Paths"), ("Nepal", "High Valley"), ("Peru", "Stone Trail")]):
        press.put(34, height + 100 * at, land, 12).put(34, 115 + 100 * at, walk, 15)
        press.put(34, 140 + 100 * at, f"From ${at + 7}00", 12)
    records = found("name: title\nland: {lexicon: countries}\nprice: money", press.pdf())
    assert [(one["land"], one["price"]) for one in records] == [("Italy", 700), ("Nepal", 800), ("Peru", 900)]


@pytest.mark.parametrize("height", [40, 810])
def test_a_running_value_that_changes_holds_for_its_own_pages(found, height):
    rows, press, accounts = goods(36), Press(), [1042] * 3 + [2077] * 3
    for page, account in enumerate(accounts):
        press.put(60, height, f"Account {account}").rows(140, [HEADER, *rows[6 * page : 6 * page + 6]]).turn()
    records = found(ITEMS + "account: {pattern: '\\b\\d{4}\\b', keywords: [account]}", press.pdf())
    assert as_rows(records) == rows
    assert [one["account"] for one in records] == [str(account) for account in accounts for _ in range(6)]


def test_a_form_on_each_page_is_a_record_on_each(found):
    press, fees = Press(), [10, 10, 10, 25, 25, 40]
    for kind, fee in zip(KINDS, fees, strict=True):
        press.put(60, 70, "Hire form", 18).stack(60, 130, [f"Article: {kind}", "Depot: York"], 22).put(
            60, 780, f"Fee: ${fee}"
        ).turn()
    records = found("article: {frame: text, count: 1}\nfee: {frame: money}", press.pdf())
    assert [(one["article"], one["fee"]) for one in records] == list(zip(KINDS, fees, strict=True))


@pytest.mark.parametrize("label", ["Full name", "Applicant name"])
def test_a_label_among_labels_may_say_more_than_its_keyword(found, label):
    press = Press().put(60, 70, "Membership application", 16)
    for row, texts in enumerate([(label, "Anna Berg"), ("Email", "anna@example.org")]):
        press.put(60, 120 + 30 * row, texts[0]).put(170, 120 + 30 * row, texts[1])
    records = found("name: {frame: person, count: 1}\nemail: email", press.pdf())
    assert records == [{"name": "Anna Berg", "email": "anna@example.org"}]
