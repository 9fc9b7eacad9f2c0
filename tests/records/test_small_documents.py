"""Two or three records and few properties: there is little for votes and counts to go on."""

from decimal import Decimal

import pytest

import ontobase

SHOP = "name: {frame: title, count: 1}\nprice: money"
CONTACTS = "name: {frame: person, count: 1}\nphone: phone"
NOTICE = """
classes:
  Deceased:
    properties: {name: {frame: person, count: 1}, died: date, relatives: {class: Relative, count: 0..*}}
  Relative:
    properties: {name: {frame: person, count: 1}, relation: {lexicon: [son, daughter, wife]}}
"""


def table(header, *rows):
    return (
        "<table><tr><th>"
        + header.replace("|", "<th>")
        + "".join("<tr><td>" + row.replace("|", "<td>") for row in rows)
        + "</table>"
    )


@pytest.mark.parametrize(
    "document",
    [
        table("Name|Price", "Tent|$40", "Stove|", "Lamp|$15"),
        "Name: Tent\nPrice: $40\n\nName: Stove\n\nName: Lamp\nPrice: $15",
        "<ul><li>Tent - $40<li>Stove<li>Lamp - $15</ul>",
        "<div><p>$40</p><h3>Tent</h3></div><div><h3>Stove</h3></div><div><p>$15</p><h3>Lamp</h3></div>",
    ],
)
def test_a_name_alone_among_its_like_is_a_record(found, document):
    assert [(one["name"], one.get("price")) for one in found(SHOP, document)] == [
        ("Tent", 40),
        ("Stove", None),
        ("Lamp", 15),
    ]


@pytest.mark.parametrize("names", [["Tent", "Lamp"], ["Tent", "Tent"], ["Tent", "Lamp", "Rope"]])
@pytest.mark.parametrize("item", ["<li>{} $5.00", "<div class=c><h3>{}</h3><p>$5.00</p></div>"])
def test_items_at_one_price(found, names, item):
    assert [one["name"] for one in found(SHOP, "".join(map(item.format, names)))] == names


@pytest.mark.parametrize(
    "document",
    [
        "<ul><li>Ann Lee, 415-555-0123<li>Bob Ray<li>Xu Wei, 415-555-0125</ul>",
        "Phone: 415-555-0123\nName: Ann Lee\n\nName: Bob Ray\n\nPhone: 415-555-0125\nName: Xu Wei",
    ],
)
def test_neighbours_with_opposite_gaps_stay_apart(found, document):
    assert found(CONTACTS, document) == [
        {"name": "Ann Lee", "phone": "415-555-0123"},
        {"name": "Bob Ray"},
        {"name": "Xu Wei", "phone": "415-555-0125"},
    ]


@pytest.mark.parametrize(
    "document",
    [
        "John Smith died 3 March 2021. Survived by Mary Smith (wife), Tom Smith (son) and Ann Jones (daughter).",
        "John Smith died 3 March 2021. He is survived by his wife Mary Smith, his son Tom Smith and his daughter Ann Jones.",
        "John Smith\nDied: 3 March 2021\nWife: Mary Smith\nSon: Tom Smith\nDaughter: Ann Jones",
        "<h1>John Smith</h1><p>Died: 3 March 2021</p><h2>Relatives</h2>"
        + table("Name|Relation", "Mary Smith|wife", "Tom Smith|son", "Ann Jones|daughter"),
        "<h1>John Smith</h1><p>Died: 3 March 2021</p><ul><li>Mary Smith, wife<li>Tom Smith, son<li>Ann Jones, daughter</ul>",
    ],
)
def test_each_relative_keeps_their_own_relation(found, document):
    relatives = [
        {"name": "Mary Smith", "relation": "wife"},
        {"name": "Tom Smith", "relation": "son"},
        {"name": "Ann Jones", "relation": "daughter"},
    ]
    assert found(NOTICE, document) == [{"name": "John Smith", "died": "2021-03-03", "relatives": relatives}]


def test_rows_under_one_spanning_cell(found):
    page = "<table><tr><th rowspan=2>Region<th colspan=2>2024<tr><th>Q1<th>Q2<tr><td rowspan=2>North<td>10<td>20<tr><td>30<td></table>"
    records = found("region: {lexicon: [North, South], count: 1}\nq1: integer\nq2: integer", page)
    assert records == [{"region": "North", "q1": 10, "q2": 20}, {"region": "North", "q1": 30}]


@pytest.mark.parametrize("name", ["hours.html", "hours.csv"])
def test_a_german_thursday_is_no_ditto_mark(name, tmp_path):
    rows = ["Name|Day", "Ann|Mi.", "Bob|Do.", "Cy|Fr."]
    (tmp_path / name).write_text(table(*rows) if name.endswith("html") else "\n".join(rows).replace("|", ","))
    (tmp_path / "o.yaml").write_text("name: hours\nclasses: {Hour: {properties: {name: {count: 1}, day: text}}}")
    assert [one["day"][:2] for one in ontobase.extract(tmp_path / "o.yaml", tmp_path / name)] == ["Mi", "Do", "Fr"]


def test_ditto_marks(found):
    records = found("name: {count: 1}\ndept: text", table("Name|Dept", "Ann|Sales", 'Bob|"', "Cy|ditto", "Di|IT"))
    assert [one["dept"] for one in records] == ["Sales", "Sales", "Sales", "IT"]


def test_items_under_date_headings(found):
    text = "# Events\n\n## 3 May 2024\n\n- Jazz Night, 7pm, $10\n- Late Blues, 9pm\n\n## 4 May 2024\n\n- Kids Show, 2pm, $5"
    records = found(
        "title: {frame: title, count: 1}\ndate: {frame: date, count: 1}\ntime: time\nprice: money", text, name="a.md"
    )
    assert [(one["title"], one["date"][-2:]) for one in records] == [
        ("Jazz Night", "03"),
        ("Late Blues", "03"),
        ("Kids Show", "04"),
    ]


@pytest.mark.parametrize(
    "document",
    [
        table("Name|Opened|Paid", "Mill|4 March 1911|2000", "Gate|23 May|35"),
        table("Name|Opened", "Mill|March 1911", "Gate|23 May"),
        "Paid 2000\nName: Gate\nOpened: 23 May",
    ],
)
def test_no_year_comes_from_a_neighbour(found, document):
    assert found("name: {count: 1}\nopened: date", document)[-1]["opened"] == "--05-23"


@pytest.mark.parametrize(
    "text",
    [
        "Trek Domane. Color: red. Asking $450. Size 56.",
        "Trek Domane\nColor: red, size 56, $450",
        "For sale: my Trek Domane, size 56, color red, asking $450 obo.",
    ],
)
def test_one_ad_in_a_line_or_two(found, text):
    records = found(SHOP + "\nbrand: {lexicon: [Trek]}\ncolor:\nsize: integer", text)
    assert records == [
        {"name": "Trek Domane", "price": 450, "price_unit": "$", "brand": "Trek", "color": "red", "size": 56}
    ]


@pytest.mark.parametrize("text", ["Tent\nRetail price: $50", "Tent, retail $50", "Tent\nRetail $50"])
def test_a_barred_value_that_is_required_keeps_its_record(found, text):
    [record] = found(
        "name: {frame: title, count: 1}\nprice: {frame: money, count: 1, unless: [retail]}", text, warnings=True
    )
    assert (record["name"], record["price"], len(record["_warnings"])) == ("Tent", 50, 1)


@pytest.mark.parametrize(
    ("frame", "text", "value"),
    [
        ("{frame: quantity, unit: cm}", "It (m): 1.8", 180),
        ("{frame: quantity, unit: cm}", "It: 6 ft 2 in", Decimal("187.96")),
        ("{frame: quantity, unit: cm}", "It: 1 m 80 cm", 180),
        ("money", "It: ($27.80)", Decimal("-27.80")),
        ("money", "It: 27.80-", Decimal("-27.80")),
        ("money", "<p>It: $40<sup>99</sup></p>", Decimal("40.99")),
        ("money", "<p>It: $40<span class=small>99</span></p>", Decimal("40.99")),
        ("{frame: duration, unit: min}", "It: 28:30", "PT28M30S"),
        ("duration", "It (h): 1:30", "PT1H30M"),
        ("money", "It: 2 for $5", 5),
        ("money", "It: Free", 0),
        ("money", "It: $5 - 10 m", 5),
        ("{frame: quantity, unit: g}", "It: 2 x 500g", 500),
        ("identifier", "It: GB29 NWBK 6016 1331 9268 19", "GB29 NWBK 6016 1331 9268 19"),
        ("identifier", "It: 123 456 789", "123 456 789"),
        ("identifier", "It: 4471 NEW", "4471"),
        ("quantity", "It: 1 600 cc", 1600),
        ("phone", "It: +49 (0) 30 / 123 456-78", "+493012345678"),
        ("phone", "It: 0044 20 7946 0958", "+442079460958"),
        ("url", "It: www.example.org/a_(b)", "www.example.org/a_(b)"),
        ("boolean", "It: No (street only)", False),
        ("person", "It: Prof. Dr. med. Ana dos Santos", "Prof. Dr. med. Ana dos Santos"),
        ("date", "It: 3 May 21", "2021-05-03"),
        ("date", "It: 2021-May-03", "2021-05-03"),
        ("number", "It: 1.5e3", 1500),
        ("{frame: integer, keywords: [br]}", "3br/2.5 bath", 3),
        ("{lexicon: [rack, bell], count: 0..*}", "It: no rack, bell", ["bell"]),
    ],
)
def test_no_part_of_a_value_is_taken_for_the_whole(found, frame, text, value):
    assert found(f"it: {frame}", text)[0]["it"] == value


@pytest.mark.parametrize(
    ("text", "price"),
    [
        ("Skiff\n$984/mo or $71,500", 71500),
        ("Skiff\nFrom £120 per month, or £5,400", 5400),
        ("Skiff\n$9/mo and $20 once", 9),
        ("Skiff\n$984/mo", 984),
        ("Skiff\n€5 Asking $40", 40),
        ("Skiff\n$40 obo $5", 40),
    ],
)
def test_of_two_sums_in_a_line_the_price_is_taken(found, text, price):
    [record] = found("name: title\nprice: {frame: money, count: 1, keywords: [asking, obo]}", text)
    assert record["price"] == price


@pytest.mark.parametrize(
    ("text", "first", "last"),
    [
        ("10-12 June", "--06-10", "--06-12"),
        ("Dates: 10 - 12 June 2024", "2024-06-10", "2024-06-12"),
        ("June 10-12, 2024", "2024-06-10", "2024-06-12"),
        ("June 10 to 12, 2024", "2024-06-10", "2024-06-12"),
        ("3.-5. Mai 2024", "2024-05-03", "2024-05-05"),
        ("Fri 3 - Sun 5 May 2024", "2024-05-03", "2024-05-05"),
        ("30 May to 2 June 2024", "2024-05-30", "2024-06-02"),
        ("28 Dec - 2 Jan 2025", "2024-12-28", "2025-01-02"),
        ("30 - 2 June 2024", "2024-06-02", None),
        ("May 3-5 pm", "--05-03", None),
    ],
)
def test_a_range_of_days_gives_its_first_or_both_ends(found, text, first, last):
    [one] = found("name: title\nday: date", f"Fair\n{text}")
    [both] = found("name: title\nstart_date: date\nend_date: date", f"Fair\n{text}")
    assert (one["day"], both["start_date"], both.get("end_date")) == (first, first, last)


def test_two_measures_in_a_cell_are_not_added_up(found):
    records = found("name: title\nit: {frame: quantity, unit: kg}", 'name,it\nBox,"5 kg, 3 lb"\n', name="a.csv")
    assert records[0]["it"] == 5


@pytest.mark.parametrize(
    ("text", "values"),
    [
        ("Neither garage nor garden", (False, False)),
        ("Without a garage or garden", (False, False)),
        ("It lacks a garage, but has a garden", (False, True)),
        ("Garage ✗ Garden ✓", (False, True)),
        ("✓ Garage ✗ Garden", (True, False)),
    ],
)
def test_the_ways_to_deny_a_feature(found, text, values):
    [record] = found("name: title\ngarage: boolean\ngarden: boolean", f"Mill House\n{text}")
    assert (record["garage"], record["garden"]) == values


def test_a_count_after_a_conjunction_is_the_next_keywords(found):
    [record] = found("name: title\nbedrooms: integer\nbathrooms: number", "Mill House\n3 double bedrooms and 2.5 baths")
    assert (record["bedrooms"], record["bathrooms"]) == (3, Decimal("2.5"))


@pytest.mark.parametrize(
    ("text", "end"), [("9:00-5:00", "17:00:00"), ("12:30-1:30", "13:30:00"), ("22:00-2:00", "02:00:00")]
)
def test_a_range_of_the_day_ends_in_the_afternoon(found, text, end):
    assert found("name: title\nstart_time: time\nend_time: time", f"Fair\nTime: {text}")[0]["end_time"] == end


PRICED = "name: title\nprice: {frame: money, count: 1}"


def test_two_plain_items_are_no_remarks_on_a_third_with_a_keyword(found):
    records = found(PRICED, "1. Desk - $10\n2. Chair - $20\n3. Lamp - $5 each")
    assert [(one["name"], one["price"]) for one in records] == [("Desk", 10), ("Chair", 20), ("Lamp", 5)]


@pytest.mark.parametrize(("last", "count"), [("<td><td>$30", 2), ("<td><td>$31", 3), ("<td>Both<td>$30", 3)])
def test_a_row_with_nothing_but_the_sum_is_no_record(found, last, count):
    page = f"<table><tr><th>Name<th>Price<tr><td>Desk<td>$10<tr><td>Chair<td>$20<tr>{last}</table>"
    assert len(found(PRICED, page)) == count


def test_a_year_in_a_header_is_not_its_columns_value(found):
    page = "<table><tr><th>Town<th>Population 2020<tr><td>Oslo<td>709,000<tr><td>Bergen<td>291,000</table>"
    assert found("name: title\npopulation: integer", page) == [
        {"name": "Oslo", "population": 709000},
        {"name": "Bergen", "population": 291000},
    ]


@pytest.mark.parametrize(
    ("frame", "text"), [("number", "–5%"), ("quantity", "–5 °C"), ("money", "–$5"), ("integer", "–5")]
)
def test_a_dash_that_touches_a_figure_is_its_minus(found, frame, text):
    row = "<tr><td>{}<td>{}".format
    table = f"<table><tr><th>Name<th>It{row('Oslo', text)}{row('Alta', text[1:])}</table>"
    assert found(f"it: {frame}", f"It: {text}")[0]["it"] == -5
    assert [one["it"] for one in found(f"name: title\nit: {frame}", table)] == [-5, 5]


@pytest.mark.parametrize("between", ["\n", "; "])
def test_names_that_no_list_knows_open_the_entries_of_a_directory(found, between):
    text = between.join(["Ann Lee, ann@x.org", "Bo Strand, bo@x.org", "Xiu Tan, xiu@x.org"])
    records = found("name: {frame: person, count: 1}\nemail: email", text)
    assert [one["name"] for one in records] == ["Ann Lee", "Bo Strand", "Xiu Tan"]


def test_each_line_of_an_agenda_has_the_day_above_it(found):
    text = "May 3, 2024\n10:00 Keynote\n11:00 Panel\nMay 4, 2024\n9:30 Workshop\n13:00 Lunch"
    records = found("name: title\nday: {frame: date, count: 1}\ntime: time", text)
    assert [(one["name"], one["day"][-1]) for one in records] == [
        ("Keynote", "3"),
        ("Panel", "3"),
        ("Workshop", "4"),
        ("Lunch", "4"),
    ]


def test_lines_with_different_gaps_are_not_joined(found):
    text = "Ann Lee, 415-555-0134, ann@x.org\nBo Strand, bo@x.org\nCy Young, 415-555-0199"
    records = found("name: {frame: person, count: 1}\nphone: phone\nemail: email", text)
    assert [sorted(one) for one in records] == [["email", "name", "phone"], ["email", "name"], ["name", "phone"]]


@pytest.mark.parametrize(
    "text",
    [
        "Dimensions (W x D x H): 120 x 60 x 75 cm",
        "Size: 75x120x60 cm (HxWxD)",
        "Width × height × depth\n120 cm × 75 cm × 60 cm",
    ],
)
def test_a_legend_says_which_measure_is_which(found, text):
    sides = "\n".join(f"{name}: {{frame: quantity, unit: cm}}" for name in ("height", "width", "depth"))
    [record] = found(f"name: title\n{sides}", f"Desk\n{text}")
    assert (record["width"], record["depth"], record["height"]) == (120, 60, 75)


@pytest.mark.parametrize(
    ("frame", "header", "cell", "value"),
    [
        ("money", "It ($000)", "1,250", 1250000),
        ("money", "It (£m)", "1.5", 1500000),
        ("money", "It (in thousands)", "$ 15", 15000),
        ("money", "It (€m)", "(2.5)", -2500000),
        ("integer", "It (thousands)", "709", 709000),
        ("number", "It (m)", "1.8", Decimal("1.8")),
    ],
)
def test_a_label_gives_its_scale(found, frame, header, cell, value):
    table = f"<table><tr><th>Name<th>{header}<tr><td>Oslo<td>{cell}<tr><td>Alta<td>7</table>"
    for document in (table, f"Oslo\n{header}: {cell}"):
        assert found(f"name: title\nit: {frame}", document, locale="en-US")[0]["it"] == value
