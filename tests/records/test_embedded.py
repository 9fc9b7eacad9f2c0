"""JSON-LD, microdata, RDFa and meta tags, as sites really write them."""

import json
from decimal import Decimal

import pytest
from hypothesis import given, strategies

import ontobase

TENT = '{"@type": "Product", "name": "Canvas Tent", "sku": "CT-2041", "offers": {"price": "149.50"}}'


def page(head="", body="<h1>Canvas Tent</h1><p>$149.50</p>", title="Canvas Tent | Hill Shop"):
    return f"<html><head><title>{title}</title>{head}</head><body>{body}</body></html>"


def script(text):
    return f'<script type="application/ld+json">{text}</script>'


@pytest.mark.parametrize(
    "block",
    [
        TENT.replace('"sku"', '"description": "Dry\nand warm", "sku"') + ";",
        f"//<![CDATA[\n{TENT}\n//]]>",
        f"<!-- {TENT} -->",
        TENT.replace("}}", ",},}"),
        '{"@type": "WebSite"}\n' + TENT,
        TENT.replace('"sku"', '"description": "Jo\\\'s own", "sku"'),
    ],
)
def test_sloppy_json_ld_is_read_with_a_warning(block):
    records = ontobase.extract("product", ontobase.Content(page(script(block)), "tent.html"))
    assert (records[0]["price"], records[0]["sku"]) == (Decimal("149.50"), "CT-2041")
    [warning] = records.report.warnings
    assert warning.startswith("tent.html: a JSON-LD block is not valid")


@pytest.mark.parametrize("block", ['{"@type": "Product", "name": "Canvas', "[" * 100_000, "{{ product | json }}"])
def test_json_ld_past_mending_loses_nothing_else(block):
    records = ontobase.extract("product", text=page(script(block)))
    assert records[0]["price"] == Decimal("149.50")
    assert records.report.warnings[0].endswith("left out")


KEYS = strategies.sampled_from(
    ["@type", "@graph", "name", "offers", "price", "sku", "item", "itemListElement", "@value"]
)
JSON = strategies.recursive(
    strategies.none() | strategies.integers() | strategies.just("Product") | strategies.text(max_size=6),
    lambda inner: strategies.lists(inner, max_size=3) | strategies.dictionaries(KEYS, inner, max_size=4),
)


@given(JSON)
def test_any_json_leaves_the_page_readable_and_its_evidence_true(data):
    content = ontobase.Content(page(script(json.dumps(data))), "tent.html")
    [record] = ontobase.extract("product", content, evidence=True)
    text = ontobase.read_text(content)
    assert all(text[one.start : one.end] == one.text for own in record.evidence.values() for one in own)


MICRODATA = """<div itemscope itemtype="https://schema.org/Product"><h1 itemprop="name">Canvas Tent</h1>
<meta itemprop="sku" content="CT-2041"><p>$20.00</p>
<div itemprop="brand" itemscope itemtype="https://schema.org/Brand"><meta itemprop="name" content="Larkin"></div>
<div itemprop="isRelatedTo" itemscope itemtype="https://schema.org/Product"><meta itemprop="sku" content="OL-0018"></div>
<div itemprop="offers" itemscope itemtype="https://schema.org/Offer"><span itemprop="price" content="149.50">$149.50</span></div></div>
<div itemscope itemtype="https://schema.org/Product"><meta itemprop="name" content="Oil Lamp"><meta itemprop="sku" content="OL-0018"></div>"""
RDFA = MICRODATA.replace(' itemscope itemtype="https://schema.org/', ' typeof="schema:').replace(
    'itemprop="', 'property="schema:'
)


@pytest.mark.parametrize("body", [MICRODATA, RDFA])
def test_a_property_belongs_to_its_own_item(found, body):
    [record] = found("product", page(body=body))
    assert (record["price"], record["sku"], record["brand"]) == (Decimal("149.50"), "CT-2041", "Larkin")


def test_shown_microdata_is_read_in_the_pages_locale(found):
    body = '<div itemscope itemtype="http://schema.org/Product"><h1 itemprop=name>Canvas Tent</h1><b itemprop=price>1.250</b> €</div>'
    assert found("product", page(body=body), locale="de-DE")[0]["price"] == 1250


def test_a_name_answers_to_a_keyword(found):
    head = script('{"@type": "Bike", "name": "Canvas Tent", "manufacturer": {"name": "Larkin"}}')
    assert found("name: title\nmaker: {keywords: [manufacturer]}\nprice: money", page(head))[0]["maker"] == "Larkin"


def item_list(*names):
    items = [
        {"@type": "Product", "name": name, "sku": f"HS-10{at}", "offers": {"price": 30 + at}}
        for at, name in enumerate(names)
    ]
    return script(
        json.dumps({"@type": "ItemList", "itemListElement": [{"@type": "ListItem", "item": one} for one in items]})
    )


NAMES = ("Camp Stove", "Oil Lamp", "Long Rope")


def test_a_listings_items_speak_for_the_cards_with_their_names(found):
    cards = "".join(f"<li><h3>{name}</h3>${30 + NAMES.index(name)}.00</li>" for name in reversed(NAMES))
    records = found("product", page(item_list(*NAMES), f"<h1>Gear</h1><ul>{cards}</ul>", "Gear"))
    assert [(one["name"], one["sku"]) for one in records] == [
        ("Long Rope", "HS-102"),
        ("Oil Lamp", "HS-101"),
        ("Camp Stove", "HS-100"),
    ]


def test_a_listing_that_a_script_draws_is_read_from_its_data(found):
    records = found("product", page(item_list(*NAMES), "<h1>Gear</h1><p>Loading</p>", "Gear"))
    assert [(one["name"], one["price"]) for one in records] == list(zip(NAMES, (30, 31, 32), strict=True))


@pytest.mark.parametrize(
    ("body", "sku"),
    [
        ("<p>Model: CT-2041</p><p>Web ref: 8841207</p>", "8841207"),
        ("<p>Green - 8841/207</p>", "8841/207"),
        ("", "8841207"),
    ],
)
def test_the_code_in_a_pages_address_is_the_shops_own(found, body, sku):
    head = '<link rel="canonical" href="https://shop.example/tents/canvas-tent-p8841207.html">'
    assert found("product", page(head, f"<h1>Canvas Tent</h1><p>$149.50</p>{body}"))[0]["sku"] == sku


def offer(price, currency="USD", **more):
    return {"price": price, "priceCurrency": currency, **more}


@pytest.mark.parametrize(
    ("data", "shown", "price"),
    [
        ({"offers": [{"priceCurrency": "GBP"}, offer("29.95")]}, "", "29.95 USD"),
        (
            {
                "offers": {
                    "priceSpecification": [offer("49", priceType="https://schema.org/StrikethroughPrice"), offer("29")]
                }
            },
            "",
            "29 USD",
        ),
        ({"@type": "ProductGroup", "hasVariant": [{"name": "Red", "offers": offer("29")}]}, "", "29 USD"),
        ({"offers": offer("29,95", "EUR")}, "", "29.95 EUR"),
        ({"offers": offer("12.500", "KWD")}, "", "12.5 KWD"),
        ({"image": [f"https://shop.example/{at}" for at in range(3000)], "offers": offer(29)}, "", "29 USD"),
        ({"description": "Half \ud83d", "offers": offer(29)}, "", "29 USD"),
        ({"offers": offer("29.95", "CAD")}, "$29.95", "29.95 CAD"),
        ({"offers": offer("29.95")}, "<del>$29.95</del> $24.95", "24.95 $"),
        ({"name": "Oil Lamp", "offers": offer(18)}, "$24.95", "24.95 $"),
    ],
)
def test_the_price_of_an_offer(found, data, shown, price):
    head = script(json.dumps({"@type": "Product", "name": "Canvas Tent", **data}))
    [record] = found("product", page(head, f"<h1>Canvas Tent</h1><p>{shown}</p>"))
    assert (record["price"], record["price_unit"]) == (Decimal(price.split()[0]), price.split()[1])


def test_a_shipping_cost_is_no_price(found):
    head = (
        '<meta property="product:shipping_cost:amount" content="4.95"><meta property="product:brand" content="Larkin">'
    )
    assert all("price" not in one for one in found("product", page(head, "<h1>Canvas Tent</h1>")))


PLACE = {
    "address": {
        "streetAddress": "12 Mill Lane",
        "addressLocality": "Salem",
        "addressRegion": "OR",
        "postalCode": "97301",
    }
}


@pytest.mark.parametrize(
    ("ontology", "items", "values"),
    [
        ("job", [{"@type": "JobPosting", "title": "Porter", "hiringOrganization": "Grand"}, {"@type": "JobPosting", "title": "Blue Door", "jobLocation": PLACE}], {"title": "Blue Door", "location": "Salem, OR"}),
        ("restaurant", [{"@type": "Restaurant", "name": "Blue Door", **PLACE}], {"name": "Blue Door", "address": "12 Mill Lane, Salem, OR 97301"}),
        ("book", [{"@type": "Person", "@id": "#a", "name": "Ann Lee"}, {"@type": "Book", "name": "Blue Door", "author": {"@id": "#a"}, "workExample": [{"isbn": "9780306406157"}]}], {"title": "Blue Door", "author": "Ann Lee", "isbn_13": "9780306406157"}),
        ("name: title\nweight: {frame: quantity, unit: g}", [{"@type": "Thing", "name": "Blue Door", "weight": {"value": 2, "unitCode": "KGM"}}], {"name": "Blue Door", "weight": 2000, "weight_unit": "g"}),
    ],
)  # fmt: skip
def test_nested_items(found, ontology, items, values):
    document = page(script(json.dumps({"@graph": items})), "<h1>Blue Door</h1>", "Blue Door")
    assert found(ontology, document, warnings=True) == [values]


def test_the_data_goes_on_with_a_list_that_the_page_folds(found):
    lines = ["500 g peas", "1 onion", "2 eggs"]
    head = script(json.dumps({"@type": "Recipe", "name": "Pea Soup", "recipeIngredient": lines}))
    body = "<h1>Pea Soup</h1><h2>Ingredients</h2><ul><li>500 g peas</ul><button>Show all</button>"
    assert found("recipe", page(head, body, "Pea Soup"))[0]["ingredients"] == lines
