"""Save rows as each kind of data file. A cell is a text, a number, a date or None."""

import csv
import io
import json
import sqlite3
import zipfile
from datetime import date
from xml.sax.saxutils import escape

import xlsxwriter
import xlwt


def delimited(rows, delimiter=",", encoding="utf-8"):
    text = io.StringIO()
    csv.writer(text, delimiter=delimiter).writerows(rows)
    return text.getvalue().encode(encoding)


def xlsx(sheets, merges=(), formats=None):
    """`merges` are the first and last row and column of each, and `formats` a number format by column."""
    file = io.BytesIO()
    with xlsxwriter.Workbook(file, {"in_memory": True, "default_date_format": "dd/mm/yy"}) as book:
        for name, rows in sheets.items():
            sheet = book.add_worksheet(name)
            for merge in merges:
                sheet.merge_range(*merge, "")
            for row, column, cell in _cells(rows):
                code = (formats or {}).get(column)
                sheet.write(row, column, cell, *[book.add_format({"num_format": code})] * bool(code))
    return file.getvalue()


def xls(sheets, merges=(), formats=None):
    book, file = xlwt.Workbook(), io.BytesIO()
    plain, as_date = xlwt.easyxf(), xlwt.easyxf(num_format_str="dd/mm/yy")
    for name, rows in sheets.items():
        sheet = book.add_sheet(name, cell_overwrite_ok=True)
        for top, left, bottom, right in merges:
            sheet.merge(top, bottom, left, right)
        for row, column, cell in _cells(rows):
            code = (formats or {}).get(column)
            style = xlwt.easyxf(num_format_str=code) if code else as_date if isinstance(cell, date) else plain
            sheet.write(row, column, cell, style)
    book.save(file)
    return file.getvalue()


def _cells(rows):
    return [
        (row, column, cell)
        for row, cells in enumerate(rows)
        for column, cell in enumerate(cells)
        if cell not in (None, "")
    ]


def ods(sheets, merges=()):
    spans = {
        (
            top,
            left,
        ): f' table:number-rows-spanned="{bottom - top + 1}" table:number-columns-spanned="{right - left + 1}"'
        for top, left, bottom, right in merges
    }

    def cell(value, span):
        if isinstance(value, date):
            return f'<table:table-cell office:value-type="date" office:date-value="{value}"><text:p>{value:%d/%m/%y}</text:p></table:table-cell>'
        stored = f'office:value-type="float" office:value="{value}"' if isinstance(value, int | float) else ""
        return f"<table:table-cell {stored}{span}><text:p>{escape(str('' if value is None else value))}</text:p></table:table-cell>"

    def table(name, rows):
        padding = '<table:table-cell table:number-columns-repeated="16000"/></table:table-row>'
        body = "".join(
            "<table:table-row>"
            + "".join(cell(one, spans.get((row, column), "")) for column, one in enumerate(cells))
            + padding
            for row, cells in enumerate(rows)
        )
        return f'<table:table table:name="{name}">{body}<table:table-row table:number-rows-repeated="1048000">{padding}</table:table>'

    return ods_of("".join(table(*sheet) for sheet in sheets.items()))


def ods_of(tables):
    names = " ".join(
        f'xmlns:{name}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"' for name in ("office", "table", "text")
    )
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        archive.writestr(
            "content.xml",
            f"<office:document-content {names}><office:body><office:spreadsheet>{tables}</office:spreadsheet></office:body></office:document-content>",
        )
    return file.getvalue()


def database(script, rows=()):
    connection = sqlite3.connect(":memory:")
    connection.executescript(script)
    for row in rows:
        connection.execute(
            f"INSERT INTO things VALUES ({', '.join('?' * len(row))})",
            [str(cell) if isinstance(cell, date) else cell for cell in row],
        )
    return connection.serialize()


def data_files(headers, rows):
    """The same table in every format, by a file's name."""
    grid = [headers, *rows]
    objects = [{key: cell for key, cell in zip(headers, row, strict=True) if cell not in (None, "")} for row in rows]
    elements = ["".join(f"<{key}>{escape(str(cell))}</{key}>" for key, cell in one.items()) for one in objects]
    attributes = [" ".join(f'{key}="{escape(str(cell))}"' for key, cell in one.items()) for one in objects]
    fields = [
        "".join(f'<field name="{key}">{escape(str(cell))}</field>' for key, cell in one.items()) for one in objects
    ]
    dressed = [
        ["Our stock in spring"],
        [],
        *([None, *row] for row in grid),
        [],
        [None, "Source: the shop's own books."],
    ]
    return {
        "commas.csv": delimited(grid),
        "semicolons.csv": delimited(dressed, ";", "cp1252"),
        "tabs.tsv": delimited(grid, "\t", "utf-16"),
        "book.xlsx": xlsx({"Read me": [["Prices may change."]], "Stock": dressed}),
        "book.xls": xls({"Stock": dressed}),
        "book.ods": ods({"Stock": dressed}),
        "list.json": json.dumps(objects, default=str, indent=1),
        "wrapped.json": json.dumps({"count": len(rows), "shop": "Spokes", "data": {"results": objects}}, default=str),
        "keyed.json": json.dumps({f"k{index}": one for index, one in enumerate(objects)}, default=str),
        "arrays.json": json.dumps(grid, default=str),
        "lines.jsonl": "".join(json.dumps(one, default=str) + "\n" for one in objects),
        "elements.xml": '<stock xmlns="urn:shop">' + "".join(f"<item>{one}</item>" for one in elements) + "</stock>",
        "attributes.xml": "<stock>" + "".join(f"<item {one}/>" for one in attributes) + "</stock>",
        "fields.xml": "<dump><table>" + "".join(f"<row>{one}</row>" for one in fields) + "</table></dump>",
        "shop.sqlite": database(f"CREATE TABLE things ({', '.join(headers)})", rows),
    }
