"""Short ontologies, as a newcomer writes them, on the kinds of document that any domain has."""

import io
from decimal import Decimal

import docx
import pytest
from conftest import ontology_of
from typesetting import Press

import ontobase

FLAT = """
address: {frame: address, count: 1}
rent: {frame: money, count: 1}
deposit: money
bedrooms: integer
available: date
"""
ITEM = """
name: {frame: title, count: 1}
sku: {frame: identifier, count: 1}
price: {frame: money, count: 1}
"""
NAMED = "name: {frame: title, count: 1}\nprice: {frame: money, count: 1}\n"


def column(records, name):
    return [record.get(name) for record in records]


def cards(*bodies, head=""):
    return f"<title>List</title>{head}<h1>List</h1>" + "".join(f"<div class=card>{one}</div>" for one in bodies)


def test_a_card_with_a_second_sum_stays_whole(found):
    card = "<b>£{} pcm</b><h2>2 bedroom flat</h2><p>{} Mill Lane<p>Available 1 May 2025<p>{}<p>Deposit £{}, added 2 May 2024"
    rows = (950, 1, "Bright.", 1100), (1250, 2, "Parking £60 extra.", 1400), (725, 3, "Quiet.", 800)
    records = found(FLAT, cards(*(card.format(*row) for row in rows)))
    assert [(one["rent"], one["deposit"]) for one in records] == [(950, 1100), (1250, 1400), (725, 800)]


def test_two_records_in_a_letter_are_told_from_its_other_values(found):
    letter = """With your budget of £1,200 I have two that might suit.

The first is a one-bedroom flat at 5 Albion Place. The rent is £875 a month with a deposit of £1,000, available 7 April 2025.

The other is at 62 Abbey Crescent. It has three bedrooms. They ask £1,180 per month, deposit £1,360, available 1 June 2025.

Could you come on 14 March 2025?"""
    assert column(found(FLAT, letter), "rent") == [875, 1180]


def test_a_row_with_a_counter_and_an_amount_is_one_record_in_word_too(found):
    rows = [("#", "Item", "Cat. no.", "Unit price", "Amount")]
    rows += [
        (str(at), f"Part: size {size}", f"TI-04{at}0", f"${at}.50", f"${at}5.00") for at, size in enumerate("SML", 1)
    ]
    document, file = docx.Document(), io.BytesIO()
    table = document.add_table(0, 5)
    for row in rows:
        for cell, text in zip(table.add_row().cells, row, strict=True):
            cell.text = text
    document.save(file)
    records = found(ITEM, file.getvalue(), name="order.docx")
    assert column(records, "sku") == ["TI-0410", "TI-0420", "TI-0430"]
    assert (records[0]["name"], records[0]["price"]) == ("Part: size S", Decimal("1.50"))


def test_what_introduces_a_list_holds_for_all_of_it(found):
    talks = ("16 September", "Canals"), ("21 October", "Letters"), ("18 November", "Prisons")
    page = "<h1>Lectures 2025</h1><p>All lectures start at 7.30pm in Tudor Hall.</p>"
    page += "".join(f"<p>{day}<br>{title}<br>Dr Ann Lee</p>" for day, title in talks)
    records = found("title: title\ndate: {frame: date, count: 1}\nstart_time: time\nvenue: text", page)
    assert [(one["title"], one["start_time"], one["venue"]) for one in records] == [
        (title, "19:30:00", "Tudor Hall") for _, title in talks
    ]


@pytest.mark.parametrize(
    ("properties", "text", "expected"),
    [
        ("price: money", "Price was £15.00, now £11.50", {"price": Decimal("11.50"), "price_unit": "GBP"}),
        ("price: money", "The price was £15.", {"price": 15, "price_unit": "GBP"}),
        ("price: money", "List price: £15", {"price": 15, "price_unit": "GBP"}),
        ("deadline: date", "Opening date: 6 May 2025\nClosing date: 30 June 2025", {"deadline": "2025-06-30"}),
        ("phone: phone", "Fax: +1 415 555 0124\nTel: +1 415 555 0123", {"phone": "+14155550123"}),
        ("max_award: money", "Award: €500 - €9,000", {"max_award": 9000, "max_award_unit": "EUR"}),
        ("in_stock: boolean", "This one is out of stock.", {"in_stock": False}),
        ("pets_allowed: boolean", "Sorry, no pets.", {"pets_allowed": False}),
        ("has_parking: boolean", "Parking: included", {"has_parking": True}),
        (
            "lengths: {frame: quantity, unit: mm, count: 0..*}",
            "Lengths: 5 cm, 10 in",
            {"lengths": [50, 254], "lengths_unit": "mm"},
        ),
    ],
)
def test_a_name_says_what_its_keywords_would(found, properties, text, expected):
    assert found(properties, text) == [expected]


def test_a_word_that_the_class_uses_is_not_implied(found):
    (record,) = found("price: money\nold_price: {frame: money, keywords: [now]}", "Price: $5. Now $9.")
    assert (record["price"], record["old_price"]) == (5, 9)


def test_unlabelled_text_goes_to_a_property_of_its_kind(found):
    people = ("Hannah Brandt", "Payroll Officer"), ("Olumide Bankole", "Network Engineer"), ("Sofia Rossi", "Buyer")
    text = "\n\n".join(f"{name}\n{role}\n{name[:3]}@corp.example" for name, role in people)
    records = found("name: {frame: person, count: 1}\nposition: text\nemail: email", text)
    assert [(one["name"], one["position"]) for one in records] == list(people)


def test_sections_give_a_category_and_running_text_a_description(found):
    dish = "<div class=dish><h3>{0}</h3><p>made with fresh {0} from the farm</p><p>£{1}</p></div>".format
    page = f"<h1>Menu</h1><h2>Starters</h2>{dish('Soup', 5)}{dish('Salad', 6)}<h2>Mains</h2>{dish('Pie', 12)}"
    records = found(NAMED + "category: text\ndescription: text", page)
    assert column(records, "category") == ["Starters", "Starters", "Mains"]
    assert records[2]["description"] == "made with fresh Pie from the farm"


def test_a_class_name_gives_an_organization(found):
    page = cards(
        *(f"<div class=brand>{one}</div><a href=/{one}>Big {one} lamp</a><p>$9</p>" for one in ("Ax", "Bo", "Cy"))
    )
    assert column(found(NAMED + "brand: organization", page), "brand") == ["Ax", "Bo", "Cy"]


@pytest.mark.parametrize(
    ("head", "base"), [("", ""), ("<link rel=canonical href='https://shop.example/all'>", "https://shop.example")]
)
def test_links_give_web_addresses(found, head, base):
    card = "<a href=/cart>Buy</a><h2><a href=/p/{0}>Lamp {0}</a></h2><p>${0}<p><a href=//maker{0}.example/>Website</a>"
    records = found(NAMED + "url: url\nwebsite: url", cards(*map(card.format, "123"), head=head))
    assert column(records, "url") == [f"{base}/p/{number}" for number in "123"]
    assert records[0]["website"] == f"{base[:6]}//maker1.example/"


def test_a_link_to_a_script_or_within_the_site_is_no_website(found):
    page = cards(*(f"<h2><a href='{to}'>Lamp {to[:2]}</a></h2><p>$5" for to in ("javascript:go()", "/p/2", "#top")))
    records = found(NAMED + "website: url\nlink: url", page)
    assert (column(records, "website"), column(records, "link")) == ([None] * 3, [None, "/p/2", None])


def test_a_fetched_page_gives_whole_addresses(serve):
    page = cards(*(f"<h2><a href=p/{number}>Lamp {number}</a></h2><p>${number}" for number in "123"))
    server = serve(lambda visit: page)
    records = ontobase.extract(ontology_of(NAMED + "url: url"), f"{server.url}/list")
    assert column(records, "url") == [f"{server.url}/p/{number}" for number in "123"]


def test_sections_and_bare_sums_of_a_sheet_are_no_records(found):
    sheet = "Code,Name,Price\nLIGHTS,,\nA1,Lamp,5.50\nA2,Torch,4\n,,9.50\nSEATS,,\nB1,Chair,30\nB2,Stool,20\n,,59.50\n"
    records = found(ITEM + "category: text", sheet, name="list.csv")
    assert [(one["sku"], one["category"]) for one in records] == [
        ("A1", "LIGHTS"), ("A2", "LIGHTS"), ("B1", "SEATS"), ("B2", "SEATS")
    ]  # fmt: skip


def test_rows_with_gaps_stay_records(found):
    sheet = "Name,Code,Price\nLamp,A1,5\nTorch,,\nChair,B1,30\nDesk,,\nStool,B2,20\n,,7\n"
    assert len(found(ITEM, sheet, name="list.csv")) == 6


def test_labelled_facts_in_a_cell_are_split(found):
    sheet = "Name,Price,Details\nLamp,$5,Colour: red; Weight: 2 kg\nDesk,$50,Colour: oak; Weight: 20 kg\n"
    records = found(NAMED + "colour: text\nweight: quantity", sheet, name="list.csv")
    assert [(one["colour"], one["weight"]) for one in records] == [("red", 2), ("oak", 20)]


def test_a_header_of_the_class_or_of_a_unit_finds_its_property(found):
    sheet = "Ref,Thing,£,Term (months)\n1,Yoga,6.50,3\n2,Judo,40,6\n"
    first, _ = found("name: title\nfee: money\nduration: duration", sheet, name="list.csv")
    assert first == {"name": "Yoga", "fee": Decimal("6.50"), "fee_unit": "GBP", "duration": "P3M"}


def stamped(press):
    press.put(25, 20, "3/4/25, 9:15 AM", size=8).put(250, 20, "Talks", size=8)
    return press.put(25, 826, "https://club.example/talks", size=8).put(550, 826, "1/1", size=8)


def test_a_printed_listing_keeps_each_date_with_its_card(found):
    press = stamped(Press()).put(60, 60, "Members pay £40 a year").put(60, 110, "Talks", size=24)
    for at, title in enumerate(("Moss", "Ferns", "Oaks")):
        top = 140 + 110 * at
        press.line(55, 842 - top, 540, 842 - top)
        press.put(60, top + 22, f"{at + 8} May 2025").put(60, top + 50, title, size=14, font="Helvetica-Bold")
        press.put(60, top + 80, f"Tickets £{at + 3}")
    records = found(NAMED + "date: {frame: date, count: 1}", press.pdf(dated=True), name="talks.pdf")
    assert [(one["name"], one["date"][-2:], one["price"]) for one in records] == [
        ("Moss", "08", 3), ("Ferns", "09", 4), ("Oaks", "10", 5)
    ]  # fmt: skip


def test_dates_printed_in_columns_are_each_a_meeting(found):
    press = stamped(Press()).put(40, 70, "Board: 2024 meetings", size=24)
    press.put(40, 110, "The board meets at 6:30 pm at 12 Alder Street.")
    for x, months in ((40, ("January", "April")), (200, ("February", "May")), (360, ("March", "June"))):
        press.stack(x, 140, [f"{month} 9" for month in months])
    assert len(found("meeting", press.pdf(), name="board.pdf")) == 6


def test_the_one_phrase_left_goes_to_the_one_property_left(found):
    dogs = ("Biscuit", "Labrador mix", 3), ("Juno", "Siberian Husky", 2), ("Pearl", "Dachshund", 9)
    page = cards(*("<h4>{}</h4><p>{}<br>Male • {} years".format(*dog) for dog in dogs)).replace("List", "Our dogs")
    properties = "name: title\nspecies: {lexicon: [dog, cat]}\nage: duration\nsex: {lexicon: [male]}\nbreed: text\n"
    records = found(properties, page + "<div class=end><p>A gift feeds a dog for 2 weeks.<p>© Shelter</div>")
    assert [(one["species"], one["breed"]) for one in records] == [("dog", breed) for _, breed, _ in dogs]
    assert column(found(properties + "temper: text", page), "breed") == [None] * 3


def test_a_required_title_takes_the_free_column_of_names(found):
    sheet = "Lot,Particulars,Price\n11,Still life with pears,520\n12,The red barn,210\n"
    assert column(found(NAMED + "lot: integer", sheet, name="sale.csv"), "name")[1] == "The red barn"


def test_boxes_in_two_columns_are_read_box_by_box(found):
    press = Press()
    for top, name, age, fee in ((80, "Duke", 4, 175), (200, "Lola", 11, 75)):
        press.line(50, 842 - top, 545, 842 - top)
        press.put(60, top + 30, name, size=18).stack(60, top + 60, [f"Age: {age} years", "Sex: male"])
        press.stack(330, top + 60, [f"Fee: ${fee}", "Size: large"])
    records = found("name: title\nage: duration\nfee: money", press.pdf(), name="dogs.pdf")
    assert [(one["age"], one["fee"]) for one in records] == [("P4Y", 175), ("P11Y", 75)]


def test_a_thing_with_small_sections_is_one_record(found):
    page = "<title>Baltic Ride</title><h1>Baltic Ride</h1><ul><li>11 days<li>Estonia</ul><p>Price £1,695, excluding flights."
    page += "<p>Departs 15 June 2025<div><b>Eventual distance</b><br>420 km</div><h2>Itinerary</h2>"
    page += "".join(f"<h3>Stage {at}</h3><p>Ride 9 km in {at} hours. Sauna £1{at}.</p>" for at in range(2, 6))
    properties = "length: duration\ncountry: {lexicon: countries}\ndeparture: date\nflights_included: boolean\n"
    (record,) = found(NAMED + properties + "distance: quantity", page.replace("9 km ", ""))
    assert [record[name] for name in ("name", "price", "flights_included", "distance")] == [
        "Baltic Ride",
        1695,
        False,
        420,
    ]


def test_a_badge_or_a_count_is_no_part_of_a_name(found):
    names = ["Salvia nemorosa", "Verbena rigida", "Bergenia cordifolia"]
    page = cards(*(f"<span class=badge>New</span><a href=/p>{name}</a><p>£{len(name)}" for name in names))
    quote = "\n".join(
        f"{len(name)} x {name}, 10L pot, 100cm tall, field grown stock @ £2{at}.00 each"
        for at, name in enumerate(names)
    )
    assert column(found(NAMED, page), "name") == names
    assert [name.partition(",")[0] for name in column(found(NAMED, quote), "name")] == names


def test_bare_numbers_under_a_unit_of_time_are_durations(found):
    page = "<table><tr><th>Tour<th>Days<th>Price<tr><td>Tulips<td>5<td>£649<tr><td>Castles<td>6<td>£799</table>"
    assert column(found(NAMED + "length: duration", page), "length") == ["P5D", "P6D"]


def test_records_with_only_a_price_keep_their_place_among_fuller_ones(found):
    dish = "<p><b>{}</b> £{}<br>Served on toasted white bread{}</p>".format
    page = f"<h1>Lunch</h1><h2>Hot</h2>{dish('Club', 8, '')}{dish('Wrap', 7, '. Vegan.')}"
    page += f"<h2>Cold</h2>{dish('Caesar', 9, ' too')}{dish('Greek', 6, ' as well')}"
    records = found(NAMED + "description: text\ncourse: text\nvegan: boolean", page)
    assert column(records, "name") == ["Club", "Wrap", "Caesar", "Greek"]


def test_leading_dots_are_no_part_of_a_name(found):
    text = "Venison Pie ........ £18.50\nGrilled Mackerel ... £15.00\nDal Makhani ........ £13.00"
    assert column(found(NAMED, text), "name") == ["Venison Pie", "Grilled Mackerel", "Dal Makhani"]


def test_a_keyword_in_the_brackets_of_a_header_names_its_column(found):
    sheet = "Name,Price,Energy (kcal)\nPorridge,4.20,310\nFish pie,11.50,690\n"
    assert column(found(NAMED + "calories: {frame: integer, keywords: [kcal]}", sheet, name="a.csv"), "calories") == [
        310,
        690,
    ]


def test_a_line_over_a_printed_heading_belongs_to_what_follows(found):
    press = stamped(Press()).put(60, 70, "Tours", size=24)
    for at, (country, name) in enumerate((("Italy", "Amalfi Paths"), ("Nepal", "High Passes"), ("Peru", "Inca Trail"))):
        top = 110 + 120 * at
        press.put(60, top, country).put(60, top + 34, name, size=14, font="Helvetica-Bold")
        press.put(60, top + 66, f"{at + 7} days").put(60, top + 80, f"£{at + 7}99")
    records = found(NAMED + "country: {lexicon: countries}\nlength: duration", press.pdf(), name="tours.pdf")
    assert [(one["country"], one["price"]) for one in records] == [("Italy", 799), ("Nepal", 899), ("Peru", 999)]


def test_a_name_may_have_a_word_that_bars_a_figure(found):
    names = ["Grand Opening", "Book Club", "Spring Fair"]
    page = cards(*(f"<h2>{name}</h2><p>All are welcome<p>£5<p>Closes {len(name)} May 2025" for name in names))
    assert column(found(NAMED + "deadline: date", page), "name") == names


def test_a_header_that_is_a_unit_finds_its_quantity(found):
    sheet = "Name,Price,Sq ft\nCedar,12,100\nMaple,20,200\n"
    assert round(found(NAMED + "area: {frame: quantity, unit: m2}", sheet, name="a.csv")[0]["area"], 1) == Decimal(
        "9.3"
    )


def test_a_linked_name_ends_with_its_link(found):
    races = ("Daffodil Dash", "Kendal", 18), ("Three Tarns", "Coniston", 32), ("Estuary Ultra", "Arnside", 65)
    page = "<ul>" + "".join("<li><b>6 April 2025</b> <a href=/r>{}</a>, {} – £{}".format(*one) for one in races)
    assert column(found(NAMED + "date: date", page), "name") == [name for name, _, _ in races]


def test_a_wordy_first_record_is_no_introduction(found):
    texts = [
        "Pincushions of pink flowers for all of the summer, and happiest in a damp spot.",
        "Yellow.",
        "Blue.",
        "Red.",
    ]
    page = "".join(
        f"<p><b>Plant {'ABCD'[at]}</b><br>{text} Height {at + 4}0cm. £{at + 5}</p>" for at, text in enumerate(texts)
    )
    records = found(NAMED + "height: quantity\ncolour: {lexicon: colours}", page)
    assert column(records, "price") == [5, 6, 7, 8]


SCHEDULE = "<title>Board</title><h1>Board meetings</h1>{}<ul><li>May 6, 2025<li>June 3, 2025<li>July 1, 2025</ul>{}"
NEWS = "".join(
    f"<li><a href=/n>{title}</a> <span class=post-date>{day}</span>"
    for title, day in (("Pool opens", "May 9, 2025"), ("New bins", "April 2, 2025"), ("Road works", "March 7, 2025"))
)


@pytest.mark.parametrize(
    "around",
    [
        f"<div><h3>Latest news</h3><ul>{NEWS}</ul></div>",
        f"<div><div>Announcements</div><ol>{NEWS}</ol></div>",
        "<div>2 Elm Avenue<br>Lobby open 9 AM to 5 PM<br>© 2025 Larkmoor</div>",
    ],
)
def test_a_box_of_news_and_a_plain_footer_give_a_list_nothing(found, around):
    page = SCHEDULE.format("<p>The board looks after the parks, the pool and the library of the town.</p>", around)
    assert found("meeting", page) == [{"date": day} for day in ("2025-05-06", "2025-06-03", "2025-07-01")]


def test_a_box_of_news_is_read_where_it_is_all_there_is(found):
    records = found("name: title\nday: {frame: date, count: 1}", f"<h1>Town</h1><h3>Latest news</h3><ul>{NEWS}</ul>")
    assert column(records, "name") == ["Pool opens", "New bins", "Road works"]


def test_the_time_that_introduces_a_list_holds_despite_a_later_one(found):
    page = SCHEDULE.format("<p>Trustees gather downstairs at 4:30pm.</p>", "<p>The pool shuts at 8pm.</p>")
    assert column(found("meeting", page), "start_time") == ["16:30:00"] * 3


def test_past_meetings_are_kept_beside_a_fuller_notice_of_the_next(found):
    past = "".join(f"<details><summary>{month} 24, 2025</summary>Agenda</details>" for month in ("July", "June", "May"))
    notice = "<div><p>September 25, 2025<p>9:30 a.m. - 11 a.m.<p>October 23, 2025<p>9:30 a.m. - 11 a.m.</div>"
    assert len(found("meeting", f"<title>Board meetings</title><h1>Board meetings</h1>{notice}{past}")) == 5


def test_an_abbreviated_keyword_keeps_its_number_and_leaves_the_title(found):
    page = "<h2>Ep. 21 – Bees in the City</h2><p>45 min</p><h2>Ep. 22 – Rain</h2><p>50 min</p>"
    records = found("name: title\nnumber: {frame: integer, keywords: [ep]}\nlength: duration", page)
    assert [(one["name"], one["number"]) for one in records] == [("Bees in the City", 21), ("Rain", 22)]


def test_a_keyword_that_ends_in_a_preposition_leads_to_its_text(found):
    [record] = found(
        "day: date\nreason: {keywords: [due to]}", "The lane is shut on 3 May 2025 due to water main work."
    )
    assert record["reason"] == "water main work"


def test_a_weekday_over_its_date_is_part_of_it(found):
    page = "<h1>Fair</h1><p>1 May 2024</p><h4>Ends</h4><p>Monday<br>October 28, 2024</p>"
    assert found("name: title\nend_date: date", page)[0]["end_date"] == "2024-10-28"


def test_a_list_that_gives_no_record_leaves_the_one_that_labels_show(found):
    page = (
        "<h1>Packing slip</h1><table><tr><th>Ship date<th>Ship via<th>Tracking no.<tr><td>2025-06-16<td>UPS"
        "<td>1Z55R019<tr><td>Item<td>Description<tr><td>CH-100<td>Chisel set<tr><td>PL-405<td>Block plane</table>"
        "<p>Weight: 14 lb"
    )
    ontology = (
        "tracking_number: {frame: identifier, count: 1, needs_keyword: true}\nship_date: date\nweight: quantity\n"
        "carrier: {lexicon: [UPS, DHL], keywords: [via]}"
    )
    assert column(found(ontology, page), "tracking_number") == ["1Z55R019"]


def test_a_year_that_opens_a_list_counts_beside_another_date(found):
    text = "Under the order of December 9, 2024, the board will meet in 2025:\nMarch 3\nJune 2\nSeptember 8"
    assert column(found("meeting", text), "date")[-3:] == ["2025-03-03", "2025-06-02", "2025-09-08"]


def test_what_only_style_sheets_and_controls_set_apart(found):
    rows = "".join(f"<div><label>{one}</label><button>Add to list</button></div>" for one in ("2 eggs", "50 g oats"))
    page = (
        "<h1>Oat Cakes</h1><div><span>Author: Kenji Aldous</span><span>Total time: 17 min</span></div>"
        f"<div>Servings: <input type=number value=4></div><h2>Ingredients</h2>{rows}"
    )
    expected = {"author": "Kenji Aldous", "total_time": "PT17M", "yields": 4, "ingredients": ["2 eggs", "50 g oats"]}
    assert found("recipe", page) == [{"title": "Oat Cakes", **expected}]


@pytest.mark.parametrize(
    "lead", ["<h2>Zutaten</h2><p>4 Portionen", "<h2>Ingrédients</h2><p>4 personnes", "<p>Serves 4"]
)
def test_a_recipe_in_another_language_or_with_no_heading(found, lead):
    [record] = found("recipe", f"<h1>Spätzle</h1>{lead}<ul><li>400 g Mehl<li>5 Eier<li>250 g Bergkäse</ul>")
    assert (record["yields"], record["ingredients"]) == (4, ["400 g Mehl", "5 Eier", "250 g Bergkäse"])


def test_a_town_stands_apart_from_badges_and_from_its_caption(found):
    badges = "<h1>Welder</h1><div><span>Hybrid</span> <span>Full-time</span> <span>Boston, MA</span></div>"
    caption = "<h1>Welder</h1><p><b>Location</b> Boston, MA</p>"
    assert [found("name: title\nlocation: place", page)[0]["location"] for page in (badges, caption)] == [
        "Boston, MA"
    ] * 2


@pytest.mark.parametrize(
    "head",
    [
        "<title>Vacancy details | Wexcombe</title><h1>Vacancy details</h1><h2>Soil Ecologist</h2>",
        "<title>Soil Ecologist | Wexcombe</title><h1>Vacancy: Soil Ecologist</h1>",
    ],
)
def test_a_generic_heading_or_prefix_is_no_name(found, head):
    [record] = found("job", f"{head}<span class=company>at Lumen Farms</span><p>Location: Norwich<p>Posted: 2 May 2026")
    assert (record["title"], record["company"]) == ("Soil Ecologist", "Lumen Farms")


def test_a_city_is_not_merged_with_its_county(found):
    table = "Company,County,City\nMarlow Hotels,Orange,Anaheim\nZentry,Santa Clara,San Jose\n"
    records = found("company: title\ncity: {keywords: [location]}", table, name="a.csv")
    assert column(records, "city") == ["Anaheim", "San Jose"]


def test_a_cast_is_no_list_of_films(found):
    names = [
        f"{given} {family}" for given in ("Maria", "John", "Anna") for family in ("Lopez", "Berg", "Novak", "Chen")
    ]
    cast = "".join(f"<li>{name}" for name in names)
    page = f"<title>The Salt Road</title><h1>The Salt Road</h1><p>Director: Laura Okafor<h2>Cast</h2><ul>{cast}</ul>"
    records = found("title: {frame: title, count: 1}\ndirector: person", page)
    assert records == [{"title": "The Salt Road", "director": "Laura Okafor"}]


def test_a_certificate_is_one_record_above_the_table_of_its_standards(found):
    rows = "".join(f"<tr><td>STD-01{number}<td>2027-0{number}-28" for number in (2, 3))
    page = (
        "<p>Serial: SN-38812<p>Calibrated: 2026-10-13<p>Due: 2027-10-13<p>Fee: $120"
        f"<table><tr><th>Serial<th>Due{rows}</table>"
    )
    ontology = "serial: {frame: identifier, count: 1}\ncalibrated: date\ndue: date\nfee: money"
    assert column(found(ontology, page), "serial") == ["SN-38812"]
