"""One thing among menus, related items and embedded data; and the same ontology on a listing."""

import json
from decimal import Decimal

import pytest

import ontobase

CARDS = "".join(
    f"<li class=card><h3><a href=/{price}>{name}</a></h3><span class=price>${price}.00</span></li>"
    for name, price in [("Camp Stove", 35), ("Oil Lamp", 18), ("Long Rope", 12), ("Tin Mug", 6), ("Wool Rug", 60)]
)
SMALL_PRINT = (
    "<p>We have sold good things to walkers and climbers for a long time, and we stand by all of them.</p>" * 12
)
TENT = "<h1>Canvas Tent</h1><p><del>$180.00</del></p><p>$149.50</p>"


def page(body, title="Canvas Tent | Hill Shop", head=""):
    return f"<html><head><title>{title}</title>{head}</head><body><h1>Hill Shop basket</h1>{body}</body></html>"


def json_ld(data):
    return f'<script type="application/ld+json">{json.dumps(data)}</script>'


def priced(records):
    return [(one["name"], one["price"]) for one in records]


@pytest.mark.parametrize("body", [f"{TENT}{SMALL_PRINT}<ul>{CARDS}</ul>", f"<ul>{CARDS}</ul>{TENT}{SMALL_PRINT}"])
def test_the_subject_wins_over_other_items(found, body):
    assert priced(found("product", page(body))) == [("Canvas Tent", Decimal("149.50"))]


@pytest.mark.parametrize(
    "panel",
    [
        "",
        "<p>Free shipping on orders over $50</p>",
        "<p>Gear for every trip, from $6.</p>",
        "<ul><li>Under $25<li>$25 to $50<li>$50 and above</ul>",
        "<div><p>Price</p><span>$0</span><span>$100</span></div>",
    ],
)
def test_a_listing_stays_a_list(found, panel):
    records = found(
        "product", page(f"<h1>Camping Gear</h1>{panel}<ul>{CARDS}</ul>{SMALL_PRINT}", "Camping Gear | Hill Shop")
    )
    assert [price for _, price in priced(records)] == [35, 18, 12, 6, 60]


OFFER = {
    "@type": "Product",
    "name": "Canvas Tent",
    "sku": "CT-2041",
    "offers": {"price": 149.5, "priceCurrency": "USD"},
}


@pytest.mark.parametrize(
    "head",
    [
        json_ld(OFFER),
        json_ld({"@graph": [{"@type": "Organization", "name": "Hill Shop"}, OFFER]}),
        '<script type="application/ld+json">{"@type": oops</script>' + json_ld([OFFER]),
        '<meta property="product:price:amount" content="149.50"><meta itemprop="sku" content="CT-2041">',
    ],
)
def test_embedded_data_picks_among_what_is_shown_and_adds_what_is_not(head):
    content = ontobase.Content(page("<h1>Canvas Tent</h1><p>$20.00</p><p>$149.50</p>", head=head), "tent.html")
    [record] = [json.loads(ontobase.output.to_json(one)) for one in ontobase.extract("product", content, evidence=True)]
    assert (record["name"], record["price"], record["sku"]) == ("Canvas Tent", 149.5, "CT-2041")
    assert record["_evidence"]["price"][0]["text"] == "$149.50"
    assert record["_evidence"]["sku"][0]["path"].startswith("/html/head/")


def test_an_embedded_number_has_a_decimal_point_in_any_locale(found):
    head = json_ld(OFFER | {"offers": {"price": "1.250", "priceCurrency": "EUR"}})
    [record] = found("product", page("<h1>Canvas Tent</h1>", head=head), locale="de-DE")
    assert (record["price"], record["price_unit"]) == (Decimal("1.25"), "EUR")


def test_the_lines_under_a_heading_are_values(found):
    body = """<h1>Pea Soup</h1><p>Total time: 1 hour 5 minutes</p><h2>Ingredients</h2><div>Scale 1x 2x</div>
    <ul><li>500 g peas<li>1 onion, chopped</ul><h3>To serve</h3><ul><li>2 rolls<li>Salt</ul>
    <h2>Method</h2><ol><li>Boil the peas.</ol>"""
    [record] = found("recipe", page(body, "Pea Soup"))
    assert record["ingredients"] == ["500 g peas", "1 onion, chopped", "2 rolls", "Salt"]


def test_examiners_are_not_authors(found):
    text = "Tides of the Salt Road\n\nby Maria Lopez\n\nExaminers: Peter Hall, Susan Reed"
    assert found("title: title\nauthors: {frame: person, count: 0..*, keywords: [by]}", text)[0]["authors"] == [
        "Maria Lopez"
    ]


def test_a_role_in_brackets_names_its_person(found):
    body = "<h1>The Salt Road</h1><p>Ylva Norrgard (Author), Peter Hall (Translator)</p><p>Publisher: Harbor Press</p>"
    assert found("book", page(body, "The Salt Road | Hill Shop"))[0]["author"] == "Ylva Norrgard"


@pytest.mark.parametrize(
    "body",
    [
        "<h1><a href=/>Hill Shop</a></h1><ul><li><a href=/a>Tents<li><a href=/b>Lamps</ul><h2>Canvas Tent</h2>",
        "<div class=breadcrumb>Home › Tents › Canvas Tent</div><h2>Free returns</h2><div><b>Canvas Tent</b></div>",
        "<h1><span>Canvas Tent</span> <span>Tell a friend</span></h1>",
    ],
)
def test_the_name_is_not_always_the_first_heading(found, body):
    document = f"<title>Canvas Tent | Hill Shop</title>{body}<p>$149.50</p>"
    assert priced(found("product", document)) == [("Canvas Tent", Decimal("149.50"))]


def test_a_card_names_its_recipe_better_than_the_post_around_it(found):
    body = f"""<h1>The Best Pea Soup Ever</h1>{SMALL_PRINT * 3}<section><header><h2>Best Pea Soup</h2>
    <p>Author: Salt and Clover</p><p>Total time: 35 min</p><p>Serves 4-6</p></header>
    <h3>Ingredients</h3><ul><li>500 g peas<li>1 onion<li>2 rolls</ul></section>"""
    [record] = found("recipe", page(body, "The Best Pea Soup Ever"))
    assert (record["title"], record["author"], record["total_time"]) == ("Best Pea Soup", "Salt and Clover", "PT35M")
    assert record["yields"] == 4


INGREDIENTS = [("500 g", "peas"), ("1", "onion, chopped"), ("2 tbsp", "olive oil"), ("3", "bread rolls")]


@pytest.mark.parametrize(
    ("opening", "item", "closing"),
    [
        ("<h2>Ingredients</h2><ul>", "<li><b>{}</b><p>{}</p></li>", "</ul>"),
        ("<h2>Ingredients</h2><div><button>1x</button></div>", "<div class=item><p>{}</p><p>{}</p></div>", ""),
        ("<h2>Ingredients</h2><table>", "<tr><td>{}<td>{}", "</table>"),
        ("<h2>Ingredients for a soup that feeds a whole family in winter</h2><ul>", "<li>{} {}", "</ul>"),
        ("<h2>Ingredients</h2><p><b>For the soup:</b></p>", "<p>{} {}</p>", ""),
        ("<p>A family recipe.</p>", "<p>{} {}</p>", ""),
    ],
)
def test_a_list_in_any_markup(found, opening, item, closing):
    items = "".join(item.format(*one) for one in INGREDIENTS)
    steps = "<p>Boil the peas until they are soft, and then add all the rest.</p><a href=/>5 ingredient suppers</a>"
    [record] = found(
        "recipe", page(f"<h1>Pea Soup</h1><p>Serves 4</p>{opening}{items}{closing}{steps}", "Pea Soup Recipe")
    )
    assert record["ingredients"] == [" ".join(one) for one in INGREDIENTS]


@pytest.mark.parametrize(
    "icon",
    [
        '<img src=i.png alt="Colour">',
        '<i class="fa fa-colour"></i>',
        "<svg><title>Colour</title></svg>",
        '<span title="Colour"></span>',
    ],
)
def test_an_icon_is_a_label(found, icon):
    body = f"<h1>Canvas Tent</h1><p>$149.50</p><ul><li>{icon} Moss<li><img alt=Size> Large</ul>"
    assert found("name: title\nprice: money\ncolour: text", page(body))[0]["colour"] == "Moss"


@pytest.mark.parametrize(
    "price", ["$149<sup>50</sup>", "149<sup>50</sup> €", "<b class=price>149 <sup class=price__fraction>50</sup></b>"]
)
def test_raised_cents(found, price):
    assert found("product", page(f"<h1>Canvas Tent</h1><p>{price}</p>"))[0]["price"] == Decimal("149.50")


def test_a_thing_with_no_price_does_not_borrow_one(found):
    body = f"<h1>Canvas Tent</h1><p>Item no: CT-2041</p><p>Brand: Larkin</p><h2>You may also like</h2><ul>{CARDS}</ul>"
    [record] = found("product", page(body + SMALL_PRINT))
    assert (record["name"], record.get("price")) == ("Canvas Tent", None)


def test_a_menu_of_genres_is_not_the_films(found):
    menu = "".join(f"<li><a href=/>{name}</a>" for name in "Action Comedy Crime Drama Horror Western".split())
    body = f"<h3>Genres</h3><ul>{menu}</ul><h2>The Salt Road</h2><p>R, 113 min</p><p>Drama / War</p><p>Directed by Ylva Norrgard</p>"
    [record] = found("movie", f"<title>The Salt Road | Reels</title>{body}")
    assert record == {
        "title": "The Salt Road",
        "director": "Ylva Norrgard",
        "genre": ["Drama", "War"],
        "mpaa_rating": "R",
    }


def test_two_values_share_a_node(found):
    body = "<h1>The Salt Road</h1><p>Norrgard, Ylva</p><p>Publisher: Harbor Press (May 25, 2010)</p>"
    [record] = found("book", page(body, "The Salt Road: Norrgard, Ylva | Hill Shop"))
    assert (record["publisher"], record["publication_date"]) == ("Harbor Press", "2010-05-25")
    assert "Norrgard" in record["author"]


@pytest.mark.parametrize(("prices", "price"), [("MSRP: $24,750", 24750), ("MSRP: $24,750<p>Price: $23,000", 23000)])
def test_a_hint_gives_way_to_a_keyword(found, prices, price):
    body = f"<h1>2011 Toyota Camry</h1><p>{prices}<p>Invoice: $21,000<p>3.5L V-6<p>20 MPG City / 29 MPG Hwy"
    [record] = found("car-ad", page(body, "2011 Toyota Camry | Hill Motors"))
    assert (record["price"], record["engine"], record["fuel_economy"][:2]) == (price, "3.5L V-6", "20")


def test_labels_with_colons_name_the_cells_beside_them(found):
    rows = "<tr><td>Make:<td>Korvo<td>Model:<td>Cirro<tr><td>Trim:<td>LX<td>Colour:<td>Red"
    [record] = found("make: text\nmodel: text", f"<table>{rows}</table>")
    assert record == {"make": "Korvo", "model": "Cirro"}


DISHES = ["Pea Soup", "Plum Tart", "Baked Leeks", "Oat Cakes", "Lentil Stew"]
NAMES_ONLY = "".join(
    f"<article><h2><a href=/{at}>{name}</a></h2><p>Good on a cold day.</p></article>" for at, name in enumerate(DISHES)
)


def test_a_listing_of_names_alone(found):
    document = f"<title>Winter recipes | Hill Kitchen</title><h1>Winter recipes</h1>{NAMES_ONLY}<p>Page 1 of 4</p>"
    assert [one["title"] for one in found("recipe", document)] == DISHES
    assert found("book", document.replace("<h1>Winter recipes</h1>", "")) == []


def test_an_item_may_come_twice_in_a_list(found):
    body = "<h1>Pie</h1><h2>Ingredients</h2><h3>Pastry</h3><ul><li>200 g flour<li>100 g butter</ul><h3>Filling</h3><ul><li>4 apples<li>100 g butter</ul>"
    assert found("recipe", page(body, "Pie"))[0]["ingredients"] == [
        "200 g flour",
        "100 g butter",
        "4 apples",
        "100 g butter",
    ]


def test_related_items_that_state_as_much_as_the_subject_stay_beside_it(found):
    home = "address: address\nprice: money\nbedrooms: {frame: integer, keywords: [bd]}\nbathrooms: {frame: number, keywords: [ba]}\narea: {frame: quantity, keywords: [sqft]}"
    homes = [
        (680, 3, 2.5, "3,055", "29 Ash Ave."),
        (426, 4, 3, "2,004", "21 Fox Ave."),
        (732, 2, 1, "2,750", "20 Elm Ave."),
        (506, 3, 2, "1,977", "45 Oak Ave."),
    ]
    card = "<a class=card href=/h><b>${},000</b><p>{} bd {} ba {} sqft</p><p>{}</p></a>"
    own = "<span>$540,900</span><div>3 bd 1 ba 3,119 sqft</div><h1>26 Stone St, Denver, CO 80216</h1><p>Payment: $984/mo</p>"
    more = "<h2>Overview</h2><ul><li>Built in 1937<li>Lot: 6,800 sqft</ul><h2>History</h2><table><tr><td>Sold<td>$492,219</table>"
    similar = "<h2>Similar homes</h2>" + "".join(card.format(*one) for one in homes)
    schools = "<section><h2>Schools</h2><p>Alder Elementary, 1.9 mi<p>Marlow Middle, 1.7 mi</section>"
    page = f"<title>26 Stone St, Denver, CO 80216 | Homes</title><main><div>{own}</div>{more}{similar}{schools}</main>"
    assert [one["address"] for one in found(home, page)] == ["26 Stone St, Denver, CO 80216"]


def test_a_stray_match_does_not_stand_in_for_an_ambiguous_value(found):
    flat, text = (
        "price: money\narea: {frame: quantity, keywords: [size]}",
        "Price: $900\nSize: 3,119 m2\n\nThe school is 1.9 mi away.",
    )
    (record,) = found(flat, text, warnings=True, records="one")
    assert "area" not in record and "ambiguous" in record["_warnings"][0]["cause"]
