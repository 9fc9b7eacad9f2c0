"""One small ontology gives equal records, whatever the layout."""

from functools import cache

import pytest
from office_files import office_layouts
from saving import data_files, delimited, xlsx
from typesetting import paged_documents

import ontobase

BICYCLES = """
name: {frame: title, count: 1}
brand: {lexicon: [Trek, Giant, Bianchi], keywords: [make]}
price: {frame: money, count: 1, unless: [retail]}
serial: {pattern: '\\b[A-Z]{3}\\d{6}\\b'}
"""
ROWS = [
    ("Summit Tourer", "Trek", "$450", "ABC123456"),
    ("City Glide", "Giant", "$1,200", "DEF234567"),
    ("Velocita Pro", "Bianchi", "$980", "GHI345678"),
    ("Harbour Cruiser", "Trek", "$310", "JKL456789"),
]
EXPECTED = [
    {"name": name, "brand": brand, "price": int(price[1:].replace(",", "")), "price_unit": "$", "serial": serial}
    for name, brand, price, serial in ROWS
]
HEADERS = ("Name", "Make", "Price", "Serial")
HEADER_ROW = "<tr><th>Name<th>Make<th>Price<th>Serial"
ROW = "<tr><td>{0}<td>{1}<td>{2}<td>{3}"
CARD = '<div class="card"><h3>{0}</h3><span>{1}</span><p class="cost">{2}</p><small>{3}</small></div>'


def page(content):
    return f"""<!doctype html><title>For sale - Spokes</title><nav><a href="/">Home</a> <a href="/t">Trek</a></nav>
    <header><p>Free delivery over $50</p></header><main><h1>For sale</h1>{content}</main>
    <footer>Spokes Ltd. Gift cards from $25.</footer>"""


def transposed(rows):
    return "".join(
        f"<tr><th>{header}" + "".join(f"<td>{row[index]}" for row in rows) for index, header in enumerate(HEADERS)
    )


def layouts(rows):
    return _layouts(tuple(map(tuple, rows)))


@cache
def _layouts(rows):
    def each(template, between=""):
        return between.join(template.format(*row) for row in rows)

    def of(template, part):
        return "".join(template.format(*row) for row in part)

    html = {
        "rows": f"<table>{HEADER_ROW}{each(ROW)}</table>",
        "rows under a plain header": f"<table><tr><td>Name<td>Make<td>Price<td>Serial{each(ROW)}</table>",
        "rows with no header": f"<table>{each(ROW)}</table>",
        "rows with a repeated header": f"<table>{HEADER_ROW}{of(ROW, rows[:2])}{HEADER_ROW}{of(ROW, rows[2:])}</table>",
        "rows in two tables": f"<h2>New in</h2><table>{HEADER_ROW}{of(ROW, rows[:3])}</table>"
        f"<h2>Last chance</h2><table>{HEADER_ROW}{of(ROW, rows[3:])}</table>",
        "rows inside a layout table": f"<table><tr><td><a href=/>Home</a><br><a href=/a>About</a>"
        f"<td><table>{HEADER_ROW}{each(ROW)}</table></table>",
        "rows that leave out empty cells": f"<table>{HEADER_ROW}{each(ROW).replace('<td><', '<').removesuffix('<td>')}</table>",
        "columns": f"<table>{transposed(rows)}</table>",
        "two rows each": "<table>" + each("<tr><td colspan=3><b>{0}</b><tr><td>{1}<td>{2}<td>{3}") + "</table>",
        "two plain rows each": "<table>" + each("<tr><td>{0}<td>{2}<tr><td>{1}<td>{3}") + "</table>",
        "a table each": each("<table><tr><td>Name<td>{0}<tr><td>Make<td>{1}<tr><td>Price<td>{2}<tr><td>Serial<td>{3}</table>"),
        "cards": each(CARD),
        "cards in rows of two": f'<div class="row">{of(CARD, rows[:2])}</div><div class="row">{of(CARD, rows[2:])}</div>',
        "cards left unclosed": each(CARD.removesuffix("</div>")),
        "cards that are links": each('<a href="/b"><div>{0}</div><div>{1}</div><div>{2}</div><div>{3}</div></a>'),
        "cards in table cells": "<table><tr>" + each("<td><b>{0}</b><br>{1}<br>{2}<br>{3}") + "</table>",
        "cards and then a table": f"{of(CARD, rows[:2])}<h2>More</h2><table>{HEADER_ROW}{of(ROW, rows[2:])}</table>",
        "a grid of divs": "<div><div><div>Name</div><div>Make</div><div>Price</div><div>Serial</div></div>"
        + each("<div><div>{0}</div><div>{1}</div><div>{2}</div><div>{3}</div></div>") + "</div>",
        "list items": "<ul>" + each("<li>{0} - {1} - {2} - {3}") + "</ul>",
        "list items of spans": "<ol>" + each('<li><a href="/b">{0}</a><span class="a">{1}</span><span class="b">{2}</span><span class="c">{3}</span>') + "</ol>",
        "terms": "<dl>" + each("<dt>{0}<dd>{1}, {2}<dd>{3}") + "</dl>",
        "a definition list each": each("<dl><dt>Name<dd>{0}<dt>Make<dd>{1}<dt>Price<dd>{2}<dt>Serial<dd>{3}</dl>"),
        "runs under headings": each("<h2>{0}</h2><p>Made by {1}.</p><p>Yours for {2}, serial {3}.</p>"),
        "runs between rules": each("{0}<br>{1}<br>{2}<br>{3}", "<hr>"),
        "runs between blank lines": each("<b>{0}</b><br>{1} {2}<br>{3}<br><br>"),
        "runs in unclosed fonts": each('<font size="2"><b>{0}</b><br>{1}, {2}<br>{3}<br>'),
        "lines": each("{0}, {1}, {2}, {3}<br>"),
        "paragraphs": each("<p><strong>{0}</strong>: a {1} with the serial {3}, for {2}.</p>"),
        "preformatted": "<pre>" + each("{0:18}{1:12}{2:>8}  {3}\n") + "</pre>",
    }  # fmt: skip
    return {f"{name}.html": page(content) for name, content in html.items()} | {
        "labelled paragraphs.txt": each("Name: {0}\nMake: {1}\nPrice: {2}\nSerial: {3}\n", "\n"),
        "labelled lines.txt": each("Name: {0}\nMake: {1}\nPrice: {2}\nSerial: {3}\n"),
        "labels in a line.txt": each("Name: {0}; Make: {1}; Price: {2}; Serial: {3}\n"),
        "paragraphs.txt": each("{0}\nA fine {1}, serial {3}. Asking {2}.\n", "\n"),
        "sentences.txt": each("The {0} is a {1} with serial {3} and costs {2}.\n", "\n"),
        "bullets.txt": "For sale:\n" + each("* {0} | {1} | {2} | {3}\n"),
        "aligned.txt": "{:18}{:12}{:8}{}\n".format(*HEADERS) + each("{0:18}{1:12}{2:8}{3}\n"),
        "tabs.txt": "\t".join(HEADERS) + "\n" + each("{0}\t{1}\t{2}\t{3}\n"),
        "table.md": "# For sale\n\n|Name|Make|Price|Serial|\n|-|-|-|-|\n" + each("|{0}|{1}|{2}|{3}|\n"),
        "sections.md": "# For sale\n\n" + each("## {0}\n\n- **Make:** {1}\n- **Price:** {2}\n- **Serial:** {3}\n\n"),
        "message.eml": "From: jo@example.org\nSubject: Bikes\nDate: Mon, 3 Jun 2024 09:00:00 +0000\n\nHello,\n\n"
        + each("{0}\n{1}, {2}, serial {3}\n", "\n") + "\n-- \nJo. Repairs from $20.\n",
        "no header.csv": delimited(rows),
        "columns.csv": delimited(zip(HEADERS, *rows, strict=True)),
        "forms.xlsx": xlsx({f"Bike {index}": list(zip(HEADERS, row, strict=True)) for index, row in enumerate(rows)}),
        "adverts.csv": delimited([["Advert"], *(["{0}\nA fine {1}, serial {3}. Asking {2}.".format(*row)] for row in rows)]),
    } | data_files(HEADERS, rows) | office_layouts(HEADERS, rows) | paged_documents(HEADERS, rows)  # fmt: skip


@pytest.mark.parametrize("name", layouts(ROWS))
def test_every_layout_gives_the_same_records(found, name):
    assert found(BICYCLES, layouts(ROWS)[name], name=name) == EXPECTED


@pytest.mark.parametrize("name", layouts(ROWS))
def test_two_records_are_enough(found, name):
    assert found(BICYCLES, layouts(ROWS[:2])[name], name=name) == EXPECTED[:2]


@pytest.mark.parametrize("name", [name for name in layouts(ROWS) if "sentences" not in name])
@pytest.mark.parametrize(("column", "lost"), [(1, ["brand"]), (2, ["price", "price_unit"]), (3, ["serial"])])
def test_a_missing_value_shifts_nothing(found, name, column, lost):
    rows = [[*row[:column], "" if index == 1 else row[column], *row[column + 1 :]] for index, row in enumerate(ROWS)]
    expected = [
        {key: value for key, value in record.items() if index != 1 or key not in lost}
        for index, record in enumerate(EXPECTED)
    ]
    assert found(BICYCLES, layouts(rows)[name], name=name) == expected


WITHOUT_SLOT = (
    "sentences.txt",
    "paragraphs.txt",
    "adverts.csv",
    "paragraphs.html",
    "runs under headings.html",
    "runs between blank lines.html",
    "cards and then a table.html",
)


@pytest.mark.parametrize("name", [name for name in layouts(ROWS) if name not in WITHOUT_SLOT])
def test_a_slot_yields_a_brand_that_the_lexicon_lacks(found, name):
    rows = [*ROWS[:1], (ROWS[1][0], "Zephyrine", *ROWS[1][2:]), *ROWS[2:]]
    assert "Zephyrine" in [record.get("brand") for record in found(BICYCLES, layouts(rows)[name], name=name)]


@pytest.mark.parametrize("pager", ["", "<p><a href=?page=2>Next</a></p>"])
@pytest.mark.parametrize("rule", ["", "<hr>"])
def test_a_dated_footer_leaves_a_flat_list_as_it_is(pager, rule):
    def found(ontology, items, name):
        markup = "".join(f"<h3>{head}</h3><p>{text}</p>{rule}" for head, text in items)
        page = f"<html><h1>This week</h1>{markup}{pager}<p>Last updated 3 May 2024</p>"
        return [one.get(name) for one in ontobase.extract(ontology, text=page)]

    cars = ["2003 Toyota Prius", "2007 Nissan Altima", "2002 Mazda Miata", "2012 Ford Focus"]
    ads = [(car, f"{at}4,000 miles. Asking ${at},200.") for at, car in enumerate(cars, 3)]
    assert found("car-ad", ads, "year") == [2003, 2007, 2002, 2012]
    jobs = ["Senior Baker", "Night Nurse", "Lead Clerk", "Junior Driver"]
    posts = [(job, f"Company: Acme Ltd. Posted {at} June 2024") for at, job in enumerate(jobs, 3)]
    assert found("job", posts, "title") == jobs
