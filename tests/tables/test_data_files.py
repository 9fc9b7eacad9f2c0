"""Data files as people save them."""

import io
import json
import sqlite3
import tracemalloc
import zipfile
from datetime import date, datetime, time
from decimal import Decimal

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from saving import data_files, database, delimited, ods, ods_of, xls, xlsx

import ontobase
from ontobase import Cause, Content, SourceError, sources
from ontobase.readers.data import json as json_reader

PARTS = """
classes:
  Part:
    properties:
      name: {frame: title, count: 1}
      code: {frame: identifier}
      price: {frame: number}
      added: {frame: date}
"""
HEADERS = ["name", "code", "price", "added"]
ROWS = [
    ["Café bell", "007", 1.234, date(2021, 3, 4)],
    ["Pump", "012", 15, date(2021, 4, 5)],
    ["Lamp", "120", 27.8, None],
]
EXPECTED = [
    {"name": "Café bell", "code": "007", "price": Decimal("1.234"), "added": "2021-03-04"},
    {"name": "Pump", "code": "012", "price": 15, "added": "2021-04-05"},
    {"name": "Lamp", "code": "120", "price": Decimal("27.8")},
]
FILES = data_files(HEADERS, ROWS)
WORKBOOKS = {"a.xlsx": xlsx, "a.xls": xls, "a.ods": ods}


def run(content, name="a.csv", ontology=PARTS, **options):
    return ontobase.extract(ontobase.parse_ontology(ontology), Content(content, name), jobs=0, **options)


def failure(content, name):
    with pytest.raises(SourceError) as raised:
        run(content, name)
    return raised.value


@pytest.mark.parametrize("name", FILES)
def test_every_format_keeps_zeros_dates_and_decimals(found, name):
    assert found(PARTS, FILES[name], name=name, warnings=True) == EXPECTED


@pytest.mark.parametrize(
    "name", ["commas.csv", "book.xlsx", "book.xls", "book.ods", "list.json", "lines.jsonl", "shop.sqlite"]
)
def test_a_file_without_a_name_is_known_by_its_content(found, name):
    assert found(PARTS, FILES[name]) == EXPECTED


PLACES = {
    "commas.csv": "cell=3,3",
    "semicolons.csv": "cell=5,4",
    "book.xlsx": "Stock!D5",
    "book.xls": "Stock!D5",
    "book.ods": "Stock!D5",
    "list.json": "$[1].price",
    "wrapped.json": "$.data.results[1].price",
    "keyed.json": "$.k1.price",
    "arrays.json": "$[2][2]",
    "lines.jsonl": "$[1].price",
    "attributes.xml": "/*/item[2]/@price",
    "fields.xml": "/*/table/row[2]/field[@name='price']",
    "elements.xml": "/*/*[local-name()='item'][2]/*[local-name()='price']",
    "shop.sqlite": "things[2].price",
}


@pytest.mark.parametrize("name", PLACES)
def test_evidence_slices_into_the_text_and_gives_the_cell(name):
    records, text = run(FILES[name], name, evidence=True), ontobase.read_text(Content(FILES[name], name))
    entries = [entry for record in records for own in record.evidence.values() for entry in own]
    assert len(entries) == 11
    assert all(text[entry.start : entry.end] == entry.text for entry in entries)
    assert records[1].evidence["price"][0].place.path == PLACES[name]
    assert [record.id for record in records] == [record.id for record in run(FILES[name], name)]


@pytest.mark.parametrize("name", ["book.xlsx", "list.json", "shop.sqlite"])
def test_a_stored_number_is_not_read_by_the_locale(found, name):
    assert found(PARTS, data_files(HEADERS, ROWS[:1] * 2)[name], name=name, locale="de")[0]["price"] == Decimal("1.234")


@pytest.mark.parametrize("name", ["book.xlsx", "book.xls", "book.ods", "list.json", "shop.sqlite"])
def test_a_text_among_stored_whole_numbers_is_read_as_it_is_written(found, name):
    content = data_files(HEADERS, [["Pump", "1", "1.200", None], ["Lamp", "2", 3, None]])[name]
    assert [one["price"] for one in found(PARTS, content, name=name, locale="de")] == [1200, 3]


def test_semicolons_decimal_commas_and_a_quoted_line_break(found):
    assert found(PARTS, 'name;price\n"Tent\nfor two";1.234,50\nStove;27,80\nMat;1,500\n', name="a.csv") == [
        {"name": "Tent for two", "price": Decimal("1234.50")},
        {"name": "Stove", "price": Decimal("27.80")},
        {"name": "Mat", "price": Decimal("1.500")},
    ]


@pytest.mark.parametrize(
    "cells", [["tent", "stove"], ["Jo Doe", "Al Roe"], ["Doe, Jo", "Roe, Al"], ["tent; green", "stove"]]
)
def test_one_column(found, cells):
    assert found("item: {frame: text}", "\n".join(["item", *cells]), name="a.csv") == [{"item": cell} for cell in cells]


def test_the_dialect_can_be_overridden(found, command, tmp_path):
    assert found(PARTS, "name~price\nTent, green~4\n", name="a.csv", delimiter="~") == [
        {"name": "Tent, green", "price": 4}
    ]
    assert found(PARTS, "sep=~\nname~price\nTent, green~4\n", name="a.csv") == [{"name": "Tent, green", "price": 4}]
    assert found(PARTS, "a,b\nname,code\nTent,X1\n", name="a.csv", header=2) == [{"name": "Tent", "code": "X1"}]
    assert command("text", "-", "--delimiter", "~", stdin=b"a~b\n1~2\n").out == "a\tb\n1\t2\n"


def test_a_header_that_may_be_a_record_is_reported():
    ontology, content = (
        "classes: {Bike: {properties: {brand: {lexicon: [Trek, Giant, Bianchi]}}}}",
        "Trek\nGiant\nBianchi\n",
    )
    assert "--header 0" in run(content, ontology=ontology).report.warnings[0]
    assert [one["brand"] for one in run(content, ontology=ontology, header=0)] == ["Trek", "Giant", "Bianchi"]


def test_a_date_far_down_settles_its_column():
    rows = [[f"Part {n}", "03/04/2021"] for n in range(5000)]
    rows[4321][1] = "25/04/2021"
    assert run(delimited([["name", "added"], *rows]), locale="en-US")[0]["added"] == date(2021, 4, 3)


def test_a_cell_that_does_not_fit_is_named_and_costs_nothing_else():
    records = run("Stock\n\nname,price,added\nPump,15,03/04/2021\nLamp,cheap,2021-01-02\nBell,3,2021-01-02\n")
    assert [dict(one) for one in records[:2]] == [
        {"name": "Pump", "price": 15},
        {"name": "Lamp", "added": date(2021, 1, 2)},
    ]
    assert "give --locale" in records.report.warnings[0]
    assert records.report.warnings[1] == "a.csv: price 'cheap': it is no number (row 5, column 'price')"


@pytest.mark.parametrize(("row", "cause"), [("Lamp, red,9", "3 cells under 2 headers"), ('"Lamp,9', "is not closed")])
def test_a_broken_row_is_named_and_costs_no_other(row, cause):
    records = run(f'name,price\nPump,1\n{row}\n"Bell",3\n12" Horn,4\n')
    assert [one["name"] for one in records] == ["Pump", "Bell", '12" Horn']
    assert "row 3" in records.report.warnings[0] and cause in records.report.warnings[0]


@pytest.mark.parametrize("cell", ["#DIV/0!", "<5", "12 or 15", "1.2.3"])
def test_a_number_inside_a_cell_is_not_silently_its_value(cell):
    records = run(f"name,price\nPump,1\nLamp,{cell}\n")
    assert dict(records[1]) == {"name": "Lamp"}
    assert "row 3, column 'price'" in records.report.warnings[0]


def test_a_column_with_a_propertys_name_is_read_whatever_it_holds():
    records = run("name,code,added\nPump,X,442599\nLamp,Y,442600\n")
    assert (dict(records[0]), records.report.warning_count) == ({"name": "Pump", "code": "X"}, 2)


def test_a_broken_json_line_is_named_and_costs_no_other():
    records = run('{"name": "Pump", "price": NaN}\n{"name": \n{"name": "Bell"}\n', "a.jsonl")
    assert [dict(one) for one in records] == [{"name": "Pump"}, {"name": "Bell"}]
    assert "row 2 is left out: it is not valid JSON" in records.report.warnings[0]


@pytest.mark.parametrize("name", WORKBOOKS)
def test_merged_cells_hold_for_all_that_they_cover_and_empty_ones_stay_empty(name):
    rows = [
        ["Sales by shop"],
        ["Region", "Shop", 2024],
        [None, None, "Q1", "Q2"],
        ["North", "Oban", 10, 20],
        [None, "Wick", None, 40],
        [None, "Hull", 50, 60],
    ]
    content = WORKBOOKS[name]({"Sales": rows}, [(0, 0, 0, 3), (1, 0, 2, 0), (1, 1, 2, 1), (1, 2, 1, 3), (3, 0, 4, 0)])
    ontology = "classes: {Sale: {properties: {region: text, shop: text, q1: integer, q2: integer}}}"
    records = run(content, name, ontology, evidence=True)
    assert [dict(one) for one in records] == [
        {"region": "North", "shop": "Oban", "q1": 10, "q2": 20},
        {"region": "North", "shop": "Wick", "q2": 40},
        {"shop": "Hull", "q1": 50, "q2": 60},
    ]
    assert records[1].evidence["region"][0].place.path == "Sales!A4"
    sources = [match.source[0] for match in ontobase.match(Content(content, name), ontobase.parse_ontology(ontology))]
    assert sources == ["Region", "Shop", "2024 Q1", "2024 Q2"]


@pytest.mark.parametrize(
    "content",
    [
        "Supplier:,Acme,\nDate:,2024-01-02,\nname,code,price\nPump,012,15\nLamp,120,3\n",
        "Supplier,Acme,\n\nname,code,price\nPump,012,15\n,,\nLamp,120,3\nTotal,,18\n",
        "name,code,price\nPump,012,15\nSubtotal,,15\nname,code,price\nLamp,120,3\n* Without tax.\n",
        "name,,code,price,\nPump,,012,15,\nLamp,,120,3,\n\nAsk for Jo\n",
        ",Details,\nname,code,price\nPump,012,15\nLamp,120,3\n",
        "name,code,price\n,,EUR\nPump,012,15\nLamp,120,3\n",
        'NAME ; Code ; Price\r\n Pump ;="012"; 15\r\n"Lamp";="120";3',
        "name,code,price\nPump,012,15\n\nCheap ones\nprice,name,code\n3,Lamp,120\n",
    ],
)
def test_titles_totals_notes_and_further_headers_are_no_records(found, content):
    assert found(PARTS, content, name="a.csv") == [
        {"name": "Pump", "code": "012", "price": 15},
        {"name": "Lamp", "code": "120", "price": 3},
    ]


@pytest.mark.parametrize(
    ("content", "names"),
    [
        ('name,price\n"Pump \\"a, b\\"",1\n"Horn 12\\"",2\n"Lamp",3\n', ['Pump "a, b"', 'Horn 12"', "Lamp"]),
        (
            'name\tprice\n"Big" pump\t1\n"A" or "B"\t3\n"A "red" lamp"\t2\n',
            ['"Big" pump', '"A" or "B"', 'A "red" lamp'],
        ),
        ("name,price\n'=Pump,1\n'007,2\n'90s lamp,3\n", ["=Pump", "007", "'90s lamp"]),
        ("name,price\n\\N,1\nNaN,2\n#N/A,3\nNan,4\n", [None, None, None, "Nan"]),
        (" name | price\n------+------\n Pump | 1\n Lamp | 2\n(2 rows)\n", ["Pump", "Lamp"]),
        ('[{"name": "Pump", "price": 1}, {"Name": "Lamp", "Price": 2}]', ["Pump", "Lamp"]),
        ('{\n "name": "Pump"\n}\n{\n "name": "Lamp"\n}{"name": "Bell"}', ["Pump", "Lamp", "Bell"]),
    ],
)
def test_what_programs_write_around_a_value_is_no_part_of_it(found, content, names):
    records = found(
        "name: text\nprice: number", content, name="a.json" if content[0] in "[{" else "a.csv", warnings=True
    )
    assert [one.get("name") for one in records] == names
    assert not any("_warnings" in one for one in records)


@pytest.mark.parametrize(
    ("content", "warning"),
    [
        ("name,price,code\nShell,5,A\nTotal,7,\nEsso,4,B\n", "row 3 is left out: it reads as a total"),
        ('"name","code"\n"1","Pump","A"\n"2","Lamp","B"\n', "its last column has no header"),
    ],
)
def test_an_outline_that_may_be_another_is_reported(content, warning):
    assert warning in run(content).report.warnings[0]


def test_an_entity_of_html_in_xml_is_named():
    assert "'nbsp' not defined, line 2" in failure("<a>\n<name>A&nbsp;B</name></a>", "a.xml").detail


def test_a_record_that_looks_like_a_total_or_a_note_is_kept(found):
    records = found(PARTS, "name,price\nTotal,5\nShell,4\n\nEsso,\n", name="a.csv")
    assert [one["name"] for one in records] == ["Total", "Shell", "Esso"]


@pytest.mark.parametrize("last", ["#1 Dad mug", "Note book", "Source code"])
def test_a_last_record_with_only_a_name_is_no_note(found, last):
    assert found(PARTS, f"name,price\nPump,5\n{last},\n", name="a.csv")[-1] == {"name": last}


def test_a_last_row_that_may_be_either_is_reported():
    assert (
        "row 3 is left out: it reads as a note"
        in run("name,price\nPump,5\nAll prices without tax.\n").report.warnings[0]
    )


@pytest.mark.parametrize(
    ("delimiter", "cell"), [(",", "a;b;c;d;e"), ("\t", "1,500,000"), (";", "a, b, c"), (",", "a|b|c")]
)
@pytest.mark.parametrize("title", [[], [["Stock, March"], []]])
def test_marks_inside_every_cell_are_no_delimiter(found, delimiter, cell, title):
    content = delimited([*title, ["name", "code"], *[["Pump", cell]] * 30], delimiter)
    assert found(PARTS, content, name="a.csv") == [{"name": "Pump", "code": cell}] * 30


@pytest.mark.parametrize("name", ["a.xlsx", "a.xls"])
def test_number_formats_give_zeros_currencies_and_times(found, name):
    rows = [["code", "price", "share", "opens", "added"], [7, 450.5, 0.15, time(15, 30), datetime(2021, 3, 4, 9, 5)]]
    content = WORKBOOKS[name]({"A": rows}, formats={0: "00000", 1: "#,##0.00 [$€-407]", 2: "0%", 3: "hh:mm"})
    ontology = "code: identifier\nprice: money\nshare: quantity\nopens: time\nadded: date"
    assert found(ontology, content, name=name) == [
        {
            "code": "00007",
            "price": Decimal("450.5"),
            "price_unit": "EUR",
            "share": 15,
            "share_unit": "%",
            "opens": "15:30:00",
            "added": "2021-03-04",
        }
    ]


@pytest.mark.parametrize("name", ["a.xlsx", "a.xls"])
def test_number_formats_give_lengths_of_time(found, name):
    rows = [["run", "lap", "stay", "note"], [1.5, 10.25 / 86_400, 3, -0.25]]
    content = WORKBOOKS[name]({"A": rows}, formats={0: "[$-409][h]:mm", 1: "[mm]:ss.00", 2: '0 "days"', 3: "[h]"})
    ontology = "run: duration\nlap: duration\nstay: {frame: duration, unit: hours}\nnote: text"
    assert found(ontology, content, name=name) == [
        {"run": "P1DT12H", "lap": "PT10.25S", "stay": "P3D", "note": "-PT6H"}
    ]


@pytest.mark.parametrize(
    ("frame", "stored", "shown", "value"),
    [
        ("{frame: quantity, unit: kg}", 'value-type="float" office:value="1500"', "1,500.0 g", Decimal("1.5")),
        ("duration", 'value-type="time" office:time-value="PT00H00M10.25S"', "00:10.25", "PT10.25S"),
        ("time", 'value-type="time" office:time-value="PT09H29M59.999999S"', "09:30", "09:30:00"),
        ("date", 'value-type="date" office:date-value="10113-09-19"', "10113-09-19", None),
    ],
)
def test_cells_as_libreoffice_saves_them(found, frame, stored, shown, value):
    def row(first, second, stored=""):
        cells = f"<table:table-cell><text:p>{first}</text:p></table:table-cell><table:table-cell {stored}><text:p>{second}</text:p></table:table-cell>"
        return f"<table:table-row>{cells}</table:table-row>"

    content = ods_of(f"<table:table>{row('name', 'it')}{row('Pump', shown, f'office:{stored}')}</table:table>")
    [record] = found(f"name: text\nit: {frame}", content, name="a.ods")
    assert (record["name"], record.get("it")) == ("Pump", value)


@pytest.mark.parametrize(
    "table",
    [
        {"name": ["Pump", "Lamp"], "price": [15, 3]},
        {"name": {"0": "Pump", "1": "Lamp"}, "price": {"0": 15, "1": 3}},
        {"columns": ["name", "price"], "index": [0, 1], "data": [["Pump", 15], ["Lamp", 3]]},
    ],
)
def test_json_as_data_frames_are_saved(table):
    records = run(json.dumps(table), "a.json", evidence=True)
    assert [dict(one) for one in records] == [{"name": "Pump", "price": 15}, {"name": "Lamp", "price": 3}]
    assert records[1].evidence["price"][0].place.path in ("$.price[1]", '$.price["1"]', "$.data[1][1]")


def test_units_in_a_row_or_a_column_of_their_own_and_ditto_marks(found):
    ontology = "name: title\nshop: text\nprice: money\nweight: {frame: quantity, unit: kg}"
    expected = [
        {
            "name": "Pump",
            "shop": "Hull",
            "price": 15,
            "price_unit": "EUR",
            "weight": Decimal("0.5"),
            "weight_unit": "kg",
        },
        {"name": "Lamp", "shop": "Hull", "weight": 2, "weight_unit": "kg"},
    ]
    for content in (
        "name,shop,price,weight\n,-,(EUR),g\nPump,Hull,15,500\nLamp,ditto,,2000\n",
        "name,currency,shop,price,weight,unit\nPump,EUR,Hull,15,500,g\nLamp,USD,Hull,,2,kg\n",
    ):
        assert found(ontology, content, name="a.csv", warnings=True) == expected


def test_numbered_columns_give_a_nested_record_each(found):
    ontology = "classes: {P: {properties: {name: person, children: {class: C, count: 0..*}}}, C: {properties: {name: person, age: integer}}}"
    content = "name,child 1 name,child 1 age,child 2 name,child 2 age\nAda Moss,Bo Moss,3,Cy Moss,5\nDi Roe,Al Roe,,Ed Roe,9\n"
    assert [one["children"] for one in found(ontology, content, name="a.csv")] == [
        [{"name": "Bo Moss", "age": 3}, {"name": "Cy Moss", "age": 5}],
        [{"name": "Al Roe"}, {"name": "Ed Roe", "age": 9}],
    ]


def test_like_sheets_are_all_read_and_another_subject_is_not(found):
    sheets = {
        "Suppliers": [["name", "city"], ["Acme", "Hull"]],
        "May": [HEADERS, ROWS[0]],
        "June": [HEADERS, *ROWS[1:]],
    }
    assert found(PARTS, xlsx(sheets), name="a.xlsx") == EXPECTED


@pytest.mark.parametrize(
    "content",
    [
        delimited([HEADERS, *ROWS], "\t"),
        "<table>" + "".join("<tr><td>" + "<td>".join(str(one or "") for one in row) for row in [HEADERS, *ROWS]),
    ],
)
def test_an_xls_that_is_text_or_a_web_page(found, content):
    assert found(PARTS, content, name="export.xls") == EXPECTED


ORDERS = """
classes:
  Order:
    properties:
      number: {frame: identifier, count: 1}
      customer: {class: Customer}
      items: {class: Item, count: 0..*}
  Customer: {properties: {name: person, city: text}}
  Item: {properties: {product: text, quantity: integer, tags: {count: 0..*}}}
"""
ORDER = {
    "number": "001",
    "customer": {"name": "Jo Doe", "city": "Hull"},
    "items": [{"product": "Pump", "tags": ["new", "red, dark"]}, {"product": "Lamp", "quantity": 2}],
}
OTHER = {"number": "002", "customer": {"name": "Al Roe", "city": "Oban"}, "items": [{"product": "Bell", "quantity": 5}]}
ORDER_XML = """<order number="001"><customer><name>Jo Doe</name><city>Hull</city></customer><items><item><product>Pump</product>
<tags>new</tags><tags>red, dark</tags></item><item quantity="2"><product>Lamp</product></item></items></order>"""
SHOP = """
CREATE TABLE customers (id INTEGER PRIMARY KEY, name, city);
CREATE TABLE orders (id INTEGER PRIMARY KEY, number TEXT, customer_id REFERENCES customers);
CREATE TABLE items (order_id REFERENCES orders (id), product, quantity);
CREATE TABLE tags_of_the_day ("a ""b" TEXT);
CREATE VIEW endless AS WITH RECURSIVE n(x) AS (SELECT 1 UNION ALL SELECT x + 1 FROM n) SELECT x FROM n;
INSERT INTO customers VALUES (7, 'Al Roe', 'Oban'), (8, 'Jo Doe', 'Hull');
INSERT INTO orders VALUES (1, '001', 8), (2, '002', 7);
INSERT INTO items VALUES (1, 'Pump', NULL), (2, 'Bell', 5), (1, 'Lamp', 2);
"""


def test_nested_json_and_xml_give_nested_records(found):
    assert found(ORDERS, json.dumps([ORDER, OTHER]), name="a.json") == [ORDER, OTHER]
    assert found(ORDERS, json.dumps(ORDER), name="a.json") == [ORDER]
    assert found(ORDERS, ORDER_XML, name="a.xml") == [ORDER]
    assert found(ORDERS, f"<orders>{ORDER_XML}{ORDER_XML}</orders>", name="a.xml") == [ORDER, ORDER]
    item = run(json.dumps([OTHER, ORDER]), "a.json", ORDERS, evidence=True)[1]["items"][0]
    assert item.evidence["tags"][1].place.path == "$[1].items[0].tags[1]"


def test_records_inside_a_list_of_groups(found):
    groups = [
        {"shelf": "A", "parts": [{"name": "Pump", "price": 1}, {"name": "Lamp", "price": 2}]},
        {"shelf": "B", "parts": [{"name": "Bell"}]},
    ]
    assert found("name: title\nprice: number\nshelf: text", json.dumps(groups), name="a.json") == [
        {"name": "Pump", "price": 1, "shelf": "A"},
        {"name": "Lamp", "price": 2, "shelf": "A"},
        {"name": "Bell", "shelf": "B"},
    ]


def test_foreign_keys_lead_to_parents_and_children(found, tmp_path):
    path = tmp_path / "shop ?#%.db"
    path.write_bytes(before := database(SHOP))
    orders = ontobase.extract(ontobase.parse_ontology(ORDERS), path)
    assert [(one["number"], one["customer"]["name"], [dict(item) for item in one["items"]]) for one in orders] == [
        ("001", "Jo Doe", [{"product": "Pump"}, {"product": "Lamp", "quantity": 2}]),
        ("002", "Al Roe", [{"product": "Bell", "quantity": 5}]),
    ]
    assert found("product: text\nquantity: integer\ncity: text", before, name="a.db")[1] == {
        "product": "Bell",
        "quantity": 5,
        "city": "Oban",
    }
    assert (path.read_bytes(), list(tmp_path.iterdir())) == (before, [path])


def test_a_database_in_use_is_read_with_its_latest_rows(tmp_path):
    connection = sqlite3.connect(tmp_path / "a.db")
    connection.executescript(
        "PRAGMA journal_mode = WAL; CREATE TABLE parts (name, price); INSERT INTO parts VALUES ('Pump', 1)"
    )
    assert ontobase.extract(ontobase.parse_ontology(PARTS), tmp_path / "a.db")[0]["name"] == "Pump"
    connection.close()
    assert ontobase.extract(ontobase.parse_ontology(PARTS), tmp_path / "a.db")[0]["name"] == "Pump"
    assert [path.name for path in tmp_path.iterdir()] == ["a.db"]


@pytest.mark.parametrize(
    "name", ["commas.csv", "wrapped.json", "keyed.json", "lines.jsonl", "elements.xml", "shop.sqlite"]
)
def test_tables_stream_past_the_limit_of_whole_files(name, tmp_path, monkeypatch):
    monkeypatch.setattr(sources, "MAX_BYTES", 1000)
    monkeypatch.setattr(json_reader, "_WINDOW", 700)
    monkeypatch.setattr("ontobase.readers.data.nested.SMALL", 10)
    content = data_files(HEADERS, [[f"Part {n}", "007", n, None] for n in range(1100)])[name]
    (tmp_path / name).write_bytes(content if isinstance(content, bytes) else content.encode())
    stream = ontobase.stream_records(ontobase.parse_ontology(PARTS), tmp_path / name)
    assert (next(iter(stream))["price"], stream.report.records) == (0, 250)
    assert [record["price"] for record in stream] == list(range(1, 1100))


def test_the_encoding_shows_only_after_a_megabyte():
    content = delimited([["name", "notes"], *[["Pump", "x" * 20_000]] * 60, ["Café crème €5", ""]], encoding="cp1252")
    assert run(content)[-1]["name"] == "Café crème €5"


def peak_of(content, name):
    """The records, and the most bytes that Python held for them."""
    run(FILES["book.xls"], "a.xls")  # Imports do not count.
    tracemalloc.start()
    try:
        return run(content, name), tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()


@pytest.mark.parametrize("column", ["name", "price", "remarks"])
def test_a_huge_cell_takes_a_few_times_its_size(column):
    rows = [{"name": "Pump", "price": 1}, {"name": "Lamp", "price": 2, column: "12  ab " * 100_000}]
    records, peak = peak_of(json.dumps(rows), "a.json")
    assert peak < 10 * 700_000
    assert len(records[1]["name"]) == (599_999 if column == "name" else 4)
    assert ["characters to search" in one.cause for one in records[1].warnings] == [True] * (column == "price")


@pytest.mark.parametrize(("name", "far"), [("a.xls", 255), ("a.ods", 4000)])
def test_a_stray_cell_far_to_the_right_lengthens_no_other_row(name, far):
    rows = [["name", None, "code"], *[[f"Part {n}", None, "A1"] for n in range(300)], [None] * far + ["x"]]
    content = WORKBOOKS[name]({"S": rows}, [(1, 2, 2, 2)])
    assert peak_of(content, name)[1] < 5_000_000
    assert run(content, name, evidence=True)[1].evidence["code"][0].place.path == "S!C2"


def zipped(name, content):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        archive.writestr(name, content)
    return file.getvalue()


REPEATED = '<table:table><table:table-row table:number-rows-repeated="999999999"><table:table-cell><text:p>a</text:p></table:table-cell></table:table-row></table:table>'
REFUSED = {
    "empty.csv": (b"", Cause.EMPTY),
    "commas.csv": (b",,\n,,\n", Cause.EMPTY),
    "empty.json": (b"[]", Cause.EMPTY),
    "half.xlsx": (FILES["book.xlsx"][:2000], Cause.DAMAGED),
    "half.xls": (FILES["book.xls"][:2000], Cause.DAMAGED),
    "other.xlsx": (zipped("word/document.xml", "<a/>"), Cause.DAMAGED),
    "half.json": (FILES["list.json"][:150], Cause.DAMAGED),
    "half.xml": (FILES["elements.xml"][:150], Cause.DAMAGED),
    "half.sqlite": (FILES["shop.sqlite"][:200], Cause.DAMAGED),
    "text.sqlite": (b"hello", Cause.DAMAGED),
    "picture.csv": (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\0\1\0\0\0\1", Cause.DAMAGED),
    "entity.xml": ('<!DOCTYPE a [<!ENTITY e "text">]><a><name>&e;</name></a>', Cause.UNSUPPORTED),
    "deep.json": ("[" * 100_000, Cause.TOO_DEEP),
    "nested.json": ('{"a":' * 100 + "1" + "}" * 100, Cause.TOO_DEEP),
    "deep.xml": ("<a>" * 100 + "</a>" * 100, Cause.TOO_DEEP),
    "sparse.json": (json.dumps([{f"k{n}": 1} for n in range(3000)]), Cause.TOO_LARGE),
    "wide.csv": ("a," * 20_000, Cause.TOO_LARGE),
    "bomb.xlsx": (zipped("xl/workbook.xml", bytes(51_000_000)), Cause.TOO_LARGE),
    "bomb.ods": (ods_of(REPEATED), Cause.TOO_LARGE),
}


@pytest.mark.parametrize("name", REFUSED)
def test_bad_files_are_refused_with_their_cause(name):
    content, cause = REFUSED[name]
    error = failure(content, name)
    assert (error.cause, error.source) == (cause, name)


def test_an_external_entity_is_not_read(tmp_path):
    (tmp_path / "secret.txt").write_text("Pump")
    error = failure(
        f'<!DOCTYPE a [<!ENTITY e SYSTEM "{(tmp_path / "secret.txt").as_uri()}">]><a><name>&e;</name></a>', "a.xml"
    )
    assert "entities are not expanded" in error.detail


CELLS = st.text('ab1 ,;"\n\t.é-', max_size=6)
TREES = st.recursive(
    CELLS | st.none() | st.integers(0, 9) | st.booleans(),
    lambda inner: (
        st.lists(inner, max_size=3)
        | st.dictionaries(st.sampled_from(["name", "price", "", "a.b", "code"]), inner, max_size=3)
    ),
    max_leaves=12,
)


@settings(max_examples=80)
@given(
    st.lists(st.lists(CELLS | st.sampled_from([*HEADERS, "Total"]), max_size=4), max_size=6).map(
        lambda rows: (delimited(rows), "a.csv")
    )
    | TREES.map(lambda tree: (json.dumps(tree), "a.json"))
)
def test_any_file_gives_true_evidence_or_a_named_failure(file):
    try:
        records = run(*file, evidence=True)
    except SourceError as error:
        assert error.cause is Cause.EMPTY
        return
    text = ontobase.read_text(Content(*file))
    assert all(
        text[one.start : one.end] == one.text for record in records for own in record.evidence.values() for one in own
    )
    assert [dict(one) for one in records] == [dict(one) for one in run(*file)]


def test_every_command_takes_a_data_file(command, tmp_path):
    rows = [
        ["Year", "Make", "Model", "Price", "Colour of the day"],
        [2012, "Honda", "Civic", "$8,300", 1],
        [2009, "Ford", "Focus", "ask", 2],
    ]
    (tmp_path / "cars.xlsx").write_bytes(xlsx({"Cars": [*rows, [2015, "Toyota", "Camry", "$9,900", 3]]}))
    (tmp_path / "gold.csv").write_text("_source,make\ncars.xlsx,Honda\ncars.xlsx,Ford\ncars.xlsx,Toyota\n")
    assert command("text", "cars.xlsx").out.splitlines()[1] == "2012\tHonda\tCivic\t$8,300\t1"
    assert json.loads(command("classify", "cars.xlsx").out)["ontology"] == "car-ad"
    assert ontobase.evaluate("car-ad", tmp_path / "gold.csv").overall.f1 == 1
    assert ">$8,300</" in command("extract", "car-ad", "cars.xlsx", "--format", "html").out
    explained = str(ontobase.explain("car-ad", tmp_path / "cars.xlsx"))
    for said in (
        "'Make' to make (direct",
        "not taken: it is no money (sheet 'Cars', row 3, column 'Price')",
        "mileage is empty: no column",
    ):
        assert said in explained


def test_the_output_is_not_read_back_from_its_folder(command, tmp_path):
    (tmp_path / "parts.yaml").write_text(PARTS)
    for name in ("parts.csv", "out.csv", "~$parts.xlsx", "Thumbs.db"):
        (tmp_path / name).write_bytes(FILES["commas.csv"])
    assert command("extract", "parts.yaml", ".", "-o", "out.csv").err.startswith("3 records from 1 source;")
