"""Labels by alignment, values over several lines, tick boxes, and receipts."""

import re
from decimal import Decimal

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scanning import drawn, needs_ocr, saved, scanned, till_roll

import ontobase
from ontobase.layout.documents import documents_of
from ontobase.layout.forms import Form
from ontobase.layout.model import Box, Geometry, Word

MEMBER = "classes: {Member: {properties: {surname: {}, occupation: {}, town: {}, remarks: {}}}}"
MEMBER_RECORD = {"surname": "Okafor", "occupation": "Baker", "town": "Leeds"}
LAYOUTS = {
    "to the right": drawn(
        [
            (50, 100, "Surname"),
            (200, 100, "Okafor"),
            (50, 120, "Occupation"),
            (200, 120, "Baker"),
            (50, 140, "Remarks"),
            (50, 160, "Town"),
            (200, 160, "Leeds"),
        ]
    ),
    "two to a row": drawn(
        [
            (50, 100, "Surname:"),
            (140, 100, "Okafor"),
            (320, 100, "Town:"),
            (400, 100, "Leeds"),
            (50, 120, "Remarks:"),
            (320, 120, "Occupation:"),
            (400, 120, "Baker"),
        ]
    ),
    "below": drawn(
        [
            (50, 100, "*Surname"),
            (200, 100, "*Badge"),
            (350, 100, "*Town"),
            (50, 115, "Okafor"),
            (200, 115, "Green"),
            (350, 115, "Leeds"),
            (50, 160, "*Remarks"),
            (350, 160, "*Occupation"),
            (350, 175, "Baker"),
        ]
    ),
    "in boxes": drawn(
        [
            (55, 112, "Surname"),
            (120, 140, "Okafor"),
            (305, 112, "Town"),
            (380, 140, "Leeds"),
            (55, 162, "Remarks"),
            (305, 162, "Occupation"),
            (400, 190, "Baker"),
        ],
        [(50, 100, 300, 150), (300, 100, 550, 150), (50, 150, 300, 200), (300, 150, 550, 200)],
    ),
    "in boxes apart": drawn(
        [
            (55, 112, "Surname"),
            (150, 145, "Okafor"),
            (315, 112, "Town"),
            (400, 145, "Leeds"),
            (55, 182, "Remarks"),
            (315, 182, "Occupation"),
            (420, 215, "Baker"),
        ],
        [(50, 100, 290, 155), (310, 100, 550, 155), (50, 170, 290, 225), (310, 170, 550, 225)],
    ),
}


@pytest.mark.parametrize("layout", LAYOUTS)
def test_a_label_finds_its_value_and_an_empty_field_stays_empty(found, layout):
    assert found(MEMBER, LAYOUTS[layout]) == [MEMBER_RECORD]


def test_a_value_over_several_lines_is_one_with_its_evidence():
    page = drawn(
        [
            (50, 100, "Occupation:"),
            (150, 100, "Senior Pastry Cook"),
            (150, 113, "Night Shift"),
            (50, 135, "Town:"),
            (150, 135, "Leeds"),
        ]
    )
    (record,) = ontobase.extract(ontobase.parse_ontology(MEMBER), page, evidence=True)
    (evidence,) = record.evidence["occupation"]
    assert (record["occupation"], record["town"]) == ("Senior Pastry Cook Night Shift", "Leeds")
    assert ontobase.read_text(page)[evidence.start : evidence.end].split() == record["occupation"].split()
    assert evidence.place.box == pytest.approx((150, 90, 245, 115), abs=3)


def test_each_address_block_goes_to_its_own_label(found):
    ontology = "billing: {frame: address, keywords: [bill to]}\nshipping: {frame: address, keywords: [ship to]}"
    left, right = (
        ["*Ship to", "Ann Lee", "7 Mill Lane", "Oxbridge OX1 2AB"],
        ["*Bill to", "Acme Ltd", "12 Alder Street", "Fairview, OR 97024"],
    )
    page = drawn([(x, 100 + 14 * row, text) for x, own in ((50, left), (320, right)) for row, text in enumerate(own)])
    assert found(ontology, page) == [
        {"billing": "12 Alder Street Fairview, OR 97024", "shipping": "7 Mill Lane Oxbridge OX1 2AB"}
    ]


FLAT = "heating: {}\ngarage: boolean\ngarden: boolean\nfurnished: boolean\nextras: {lexicon: [lift, cellar, balcony], count: 0..*}"
FLAT_RECORD = {"heating": "oil", "garage": True, "garden": False, "furnished": False, "extras": ["lift", "balcony"]}


@pytest.mark.parametrize(
    "text",
    [
        "Heating: ☐ gas ☒ oil\n\n☒ Garage ☐ Garden\n\nFurnished: ☐ Yes ☒ No\n\nExtras: ☑ lift ☐ cellar ☑ balcony",
        "Heating: gas [ ] oil [x]\nGarage: [x]\nGarden: [ ]\nFurnished? Yes [ ] No [X]\nExtras: lift [x] cellar [ ] balcony [x]",
        "<p>Heating:<ul><li>☐ gas<li>☒ oil</ul><hr><p>Features<table><tr><td>☒<td>Garage<tr><td>☐<td>Garden</table><p>Furnished ☐ Yes ☒ No<p>Extras:<ul><li>☒ lift<li>☐ cellar<li>☒ balcony</ul>",
    ],
    ids=["before", "after", "lists"],
)
def test_typed_tick_boxes(found, text):
    assert found(FLAT, text, records="one") == [FLAT_RECORD]


def test_empty_boxes_before_the_items_of_a_list_are_bullets(found):
    page = "<h1>Pea Soup</h1><h2>Ingredients</h2><ul><li>☐ 500 g peas<li>☐ 1 onion</ul>"
    assert found("recipe", page)[0]["ingredients"] == ["500 g peas", "1 onion"]


@pytest.mark.parametrize("is_scanned", [False, pytest.param(True, marks=needs_ocr)])
def test_drawn_tick_boxes(found, is_scanned):
    rows = [
        ("Heating:", "gas", "*oil"),
        ("Features:", "*Garage", "Garden"),
        ("Furnished:", "Yes", "*No"),
        ("Extras:", "*lift", "cellar", "*balcony"),
    ]
    texts, boxes, crosses = [], [], []
    for row, (question, *options) in enumerate(rows):
        texts.append((30, y := 50 + 30 * row, question))
        for index, option in enumerate(options):
            boxes.append((x := 110 + 100 * index, y - 9, x + 10, y + 1))
            texts.append((x + 16, y, option.lstrip("*")))
            crosses += boxes[-1:] * option.startswith("*")
    page = drawn(texts, boxes, crosses, size=(420, 180))
    assert found(FLAT, saved(scanned(page), "PNG") if is_scanned else page, records="one") == [FLAT_RECORD]


RECEIPT = """
           HARBOR & FINCH
          TRADING CO. LTD
             (4410982-K)
       Unit 4, Canal Arcade,
            7 Mill Lane
          Oxbridge OX1 2AB
         Tel: 01865 555012
Date: 25/04/2021        Cashier: Jo
Item              Qty   Price   Total
Rye loaf          2     3.10     6.20
Oat milk          1     1.95     1.95
Discount                        -0.50
Total                            7.65
VAT 20%                          1.53
Rounding                         0.02
Total                            9.20
Cash                            20.00
Change                          10.80
VAT summary        Net           VAT
Total              7.65          1.53
"""


def items(record):
    return [(one["description"], one.get("quantity"), one.get("unit_price"), one["amount"]) for one in record["items"]]


ITEMS = [("Rye loaf", 2, Decimal("3.10"), Decimal("6.20")), ("Oat milk", 1, Decimal("1.95"), Decimal("1.95"))]


@settings(max_examples=8)
@given(st.floats(-0.035, 0.035))
def test_a_receipt_however_it_lay_on_the_scanner(slope):
    (record,) = ontobase.extract("receipt", till_roll(RECEIPT, slope))
    assert [str(record[name]) for name in ("company", "address", "date", "total", "tax")] == [
        "HARBOR & FINCH TRADING CO. LTD", "Unit 4, Canal Arcade, 7 Mill Lane Oxbridge OX1 2AB", "2021-04-25", "9.20", "1.53",
    ]  # fmt: skip
    assert [(one["description"], one["quantity"], one["unit_price"], one["amount"]) for one in record["items"]] == ITEMS


@pytest.mark.parametrize(
    "rows",
    [
        "Rye loaf\n  2 x 3.10                       6.20\nOat milk\n  1 x 1.95                       1.95",
        "5012345678900     2     3.10     6.20\nRye loaf\n5012345678917     1     1.95     1.95\nOat milk",
        "2 Rye loaf @3.10                 6.20\n1 Oat milk @1.95                 1.95",
    ],
    ids=["name above", "name below", "in one piece"],
)
def test_an_item_may_take_two_rows(found, rows):
    lines = RECEIPT.splitlines()
    assert items(found("receipt", till_roll("\n".join([*lines[:10], rows, *lines[12:]])))[0]) == ITEMS


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (
            "        Bäckerei Sonnenkorn\n          Lindenstraße 5\n           10115 Berlin\n\nRoggenbrot                 4,20 A\nBrezel                     1,10 A\n"
            "SUMME EUR                  5,30\nBar                       10,00\nRückgeld                   4,70\n25.04.2021 09:14",
            ("Bäckerei Sonnenkorn", "Lindenstraße 5 10115 Berlin", "5.30", 2),
        ),
        (
            "           BLUE HERON\n       12 N. Alder St.\n      Fairview, OR 97024\n        (503) 555-0123\n04/25/2021 6:10 PM\nClam chowder              $8.50\nIced tea                  $3.00\n"
            "Subtotal                 $11.50\nSales tax                 $0.92\nTOTAL                    $12.42\nVISA                     $12.42",
            ("BLUE HERON", "12 N. Alder St. Fairview, OR 97024", "12.42", 2),
        ),
    ],
    ids=["German", "American"],
)
def test_receipts_of_other_countries(found, text, expected):
    (record,) = found("receipt", till_roll(text))
    assert (record["company"], record["address"], str(record["total"]), len(record["items"])) == expected
    assert record["date"] == "2021-04-25"


def test_a_narrow_table_of_prices_is_no_till_roll(found):
    rows = [
        ("*Item", "*Cost", "*Price"),
        *((f"Lamp {name}", f"{n}.10", f"{n}.90") for n, name in enumerate("ABCDEFGHIJ", 1)),
    ]
    page = drawn(
        [(x, 60 + 16 * row, text) for row, own in enumerate(rows) for x, text in zip((50, 150, 220), own, strict=True)]
    )
    assert [one["price"] for one in found("item: {count: 1}\nprice: {frame: money, unless: [cost]}", page)] == [
        Decimal(f"{n}.90") for n in range(1, 11)
    ]


def test_the_day_that_a_file_was_made_is_not_the_date_of_its_receipt(found):
    page = drawn([(50, 60, "Harbor & Finch Ltd"), (50, 80, "Receipt"), (50, 100, "Total: $9.20")])
    assert found("receipt", page) == [{"company": "Harbor & Finch Ltd", "total": Decimal("9.20"), "total_unit": "$"}]


def test_an_invoice_has_its_sender_and_not_its_customer(found):
    head = [
        "*Harbor & Finch Ltd",
        "7 Mill Lane",
        "Oxbridge OX1 2AB",
        "",
        "*Bill to:",
        "Acme Ltd",
        "12 Alder Street",
        "Fairview, OR 97024",
    ]
    table = [
        ("*Description", "*Qty", "*Unit price", "*Total"),
        ("Rye loaf", "2", "3.10", "6.20"),
        ("Oat milk", "1", "1.95", "1.95"),
        ("", "", "Subtotal", "8.15"),
        ("", "", "VAT 20%", "1.63"),
        ("", "", "*Total", "*9.78"),
    ]
    texts = [(50, 60 + 14 * row, text) for row, text in enumerate(head)]
    texts += [(400, 60, "*INVOICE"), (400, 80, "Due date: 25 May 2021"), (400, 94, "Date: 25 April 2021")]
    texts += [
        (x, 240 + 18 * row, text)
        for row, own in enumerate(table)
        for x, text in zip((50, 300, 380, 500), own, strict=True)
    ]
    (record,) = found("receipt", drawn(texts))
    assert [str(record[name]) for name in ("company", "address", "date", "total", "tax")] == [
        "Harbor & Finch Ltd",
        "7 Mill Lane Oxbridge OX1 2AB",
        "2021-04-25",
        "9.78",
        "1.63",
    ]
    assert items(record) == ITEMS


def test_a_total_with_no_readable_label_and_no_change_is_the_largest_sum_that_comes_twice(found):
    rows = [("Rye loaf", "6.20"), ("Oat milk", "1.95"), ("Tq#xl", "8.15"), ("Maestro", "8.15")]
    text = RECEIPT.partition("Item")[0] + "".join(f"{name:33}{amount}\n" for name, amount in rows)
    assert found("receipt", till_roll(text))[0]["total"] == Decimal("8.15")


@pytest.mark.parametrize("kind", ["lines", "words"])
def test_a_space_may_group_the_thousands_of_a_receipt(found, kind):
    text = "MEUBLES DUPONT SARL\n12 rue des Lilas\n75011 Paris\nDate 25/04/2021\nMiroir  1 100,00\nLampe  134,56\nTOTAL TTC  1 234,56"
    rows = [line.split("  ") for line in f"{text}\nCarte  1 234,56\nMerci".splitlines()]
    texts = [(10 + 140 * column, 30 + 15 * at, one) for at, row in enumerate(rows) for column, one in enumerate(row)]
    roll = till_roll("\n".join(f"{row[0]:20}{''.join(row[1:]):>8}" for row in rows))
    (record,) = found("receipt", roll if kind == "lines" else drawn(texts, size=(230, 300)), locale="fr-FR")
    assert [record["total"], *(one["amount"] for one in record["items"])] == [
        Decimal(one) for one in ("1234.56", "1100", "134.56")
    ]


def test_a_long_caption_keeps_its_sum_on_a_receipt_that_lies_askew():
    rows = [
        ("Rye loaf and oat milk for two", "8.15"),
        ("Rounding", "0.05"),
        ("Total sales inclusive of any tax", "8.20"),
    ]
    rows += [
        ("Cash", "10.00"),
        ("Tip", "0.30"),
        ("Thank you and please come again", ""),
        ("We are open on all days", ""),
    ]
    words = [
        Word(one[0], Box(left, top, left + 10 * len(one[0]), top + 12), 12)
        for at, (name, amount) in enumerate(rows)
        for one in re.finditer(r"\S+", f"{name:34}{amount:>6}")
        for left, top in [(10 * one.start(), 60 + 36 * at - 0.6 * (one.start() + len(one[0]) / 2))]
    ]
    (document,) = documents_of([Geometry(1, 420, 600, words)])
    assert [[document.lines[line] for line in row] for row in Form(document).rows(1)[:3]] == list(map(list, rows[:3]))
