"""A web table's headers are matched by the same names facet as a spreadsheet's."""

import pytest

TOOLS = """
code: {pattern: '\\b[A-Z]{2}-\\d{3}\\b', count: 1}
price: {frame: money, count: 1}
manufacturer: {}
quantity: integer
odometer: integer
"""
ROWS = [
    ("AB-101", "$40", "Stahlwerk", "12", "9100", "blue"),
    ("AB-102", "$55", "Norrtra", "3", "420", "red"),
    ("CD-230", "$18", "Cuivre", "7", "77", "red"),
]


def page(rows, first="td"):
    return (
        "<table>"
        + "".join(
            "<tr>" + "".join(f"<{(tag := 'td' if at else first)}>{cell}</{tag}>" for cell in row)
            for at, row in enumerate(rows)
        )
        + "</table>"
    )


@pytest.mark.parametrize("tag", ["th", "td"])
def test_headers_that_shorten_a_name(found, tag):
    records = found(TOOLS, page([("Code", "Price", "Mfr.", "Qty", "Odom", "Finish"), *ROWS], tag))
    assert [(one["manufacturer"], one["quantity"], one["odometer"]) for one in records] == [
        ("Stahlwerk", 12, 9100),
        ("Norrtra", 3, 420),
        ("Cuivre", 7, 77),
    ]


def test_headers_that_name_nothing_give_nothing(found):
    records = found(TOOLS, page([("Code", "Price", "Owner", "Shelf", "Batch", "Finish"), *ROWS], "th"))
    assert [sorted(one) for one in records] == [["code", "price", "price_unit"]] * 3
