"""Cases that one clue alone decides."""

import pytest

DAY = "day: date\nfee: money"
PHONE = "phone: phone\nfee: money"
CARDS = "".join(
    f"<div class=card><p>In stock</p><p>{name}</p><p>${price}</p></div>"
    for name, price in (("Oak Desk", 120), ("Pine Shelf", 45), ("Ash Stool", 30), ("Elm Bench", 80))
)


@pytest.mark.parametrize(
    ("ontology", "document", "name", "value"),
    [
        (DAY, "> Is it 1 May 2020?\n\nNo, 9 May 2020, and $5.", "day", "2020-05-09"),
        (DAY, "<title>Fair</title><h1>Fair</h1><p>Posted 1 May 2020<p>It is on 9 May 2020 and costs $5.", "day", "2020-05-09"),
        (PHONE, "<p>Fee: $5</p><footer>Phone 415-555-0101</footer>", "phone", None),
        (PHONE, "<aside>415-555-0101</aside><p>Fee: $5</p>", "phone", None),
        ("language: {lexicon: [Go, Rust]}\nfee: money", "Ready to go? Fee: $5", "language", None),
        ("name: {frame: title, count: 1}\nprice: {frame: money, count: 1}", CARDS, "name", "Oak Desk"),
    ],
    ids=["quoted", "date of the page", "in footer", "in margin", "other case", "same in every record"],
)  # fmt: skip
def test_a_value_is_judged_by_where_and_how_it_stands(found, ontology, document, name, value):
    assert found(ontology, document)[0].get(name) == value
