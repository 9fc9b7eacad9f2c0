"""What `match` finds, on small tables of several domains."""

import json
import os
import random
import re
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import ontobase

EXAMPLES = Path(__file__).parents[2] / "examples/matching"

STAFF = """Emp No,First Name,Surname,DOB,Dept,Tel (day),Tel (evening),Annual pay,Sex,Locker
0017,Maria,Okafor,1984-03-12,Finance,415-555-0101,415-555-0171,"$61,000",F,12
0018,Peter,Lindqvist,1979-11-02,Sales,415-555-0102,415-555-0172,"$54,500",M,40
0023,Aisha,van Dam,1991-07-30,Finance,415-555-0103,,"$58,200",F,7
0031,Daniel,Moreau,1988-01-19,Legal,415-555-0104,415-555-0174,"$72,000",M,33
0032,Anna,Kowalski,1995-05-05,Sales,415-555-0105,415-555-0175,"$49,900",F,21
"""
EMPLOYEE = """
name: person
employee_id: identifier
birth_date: date
hire_date: date
department: {}
phones: {frame: phone, count: 0..*}
salary: money
gender: {lexicon: [male, female]}
email: email
"""
WEATHER = """Station,Day,Rain (mm),Wind,Sky
Harbour mouth,2024-03-01,4.2,NW,overcast
North ridge,2024-03-01,0.0,N,clear
Old airfield,2024-03-02,11.8,W,showers
Valley floor,2024-03-02,2.5,SW,fog
Lighthouse,2024-03-03,0.4,S,clear
"""
RECIPES = """Dish,Serves,Oven,Main ingredient,Minutes
Lentil soup,4,no,red lentils,35
Plum tart,8,yes,plums,70
Fish pie,6,yes,haddock,55
Green salad,2,no,lettuce,10
Leek gratin,4,yes,leeks,45
"""


def table(text):
    return ontobase.Content(text, "table.csv")


def ontology(properties, more=""):
    body = "".join(f"      {line}\n" for line in properties.strip().splitlines())
    return ontobase.parse_ontology(f"classes:\n  Thing:\n    properties:\n{body}{more}")


def matches(source, target, **options):
    """The matches that would be carried out, by their sources."""
    if isinstance(target, str) and "\n" in target:
        target = ontology(target) if re.match(r"\s*\w+: ", target) else table(target)
    found = ontobase.match(table(source) if isinstance(source, str) else source, target, **options)
    return {"+".join(one.source): one for one in found if not one.is_alternative}


def outline(source, target, **options):
    return {key: f"{one.kind} {'+'.join(one.target)}" for key, one in matches(source, target, **options).items()}


def pieces(match, cell):
    return tuple(cell.split(match.separator)) if match.separator else re.search(match.pattern, cell).groups()


def test_a_staff_list_to_an_ontology():
    assert outline(STAFF, EMPLOYEE) == {
        "Emp No": "direct employee_id",
        "First Name+Surname": "merge name",
        "DOB": "direct birth_date",
        "Dept": "direct department",
        "Tel (day)+Tel (evening)": "union phones",
        "Annual pay": "direct salary",
        "Sex": "conversion gender",
    }
    assert matches(STAFF, EMPLOYEE)["Sex"].codes == {"F": "female", "M": "male"}


def test_a_price_list_to_a_catalogue():
    found = matches(EXAMPLES / "supplier.csv", EXAMPLES / "catalogue.csv")
    assert {key: one.target[0] for key, one in found.items()} == {
        "Art.-No.": "SKU",
        "Item description": "Product",
        "Mfr.": "Brand",
        "Wt (lb)": "Weight (kg)",
        "Unit cost": "Price",
        "Origin": "Country",
        "Contact surname+Contact first name": "Contact",
    }
    assert (found["Wt (lb)"].kind, found["Wt (lb)"].unit, found["Wt (lb)"].target_unit) == ("conversion", "lb", "kg")
    assert found["Origin"].codes == {"PT": "Portugal", "DE": "Germany", "SE": "Sweden", "FR": "France"}
    assert found["Contact surname+Contact first name"].joiner == ", "


def test_a_german_price_list_to_a_bare_header():
    source = "Artikelnummer,Bezeichnung,Hersteller,Einzelpreis,Gewicht,Lagerbestand,Farbe\nA-1,Hammer,Stahlwerk,9.90 €,450 g,12,rot\nA-2,Zange,Stahlwerk,14.50 €,300 g,0,blau\n"
    found = outline(source, "sku,description,brand,unit price,weight,stock,colour,warranty\n")
    assert [
        one.split(" ", 1)[1] for one in found.values()
    ] == "sku,description,brand,unit price,weight,stock,colour".split(",")


def test_frames_match_columns_whose_headers_say_nothing():
    source = 'A,B,C,D,E\n2012,Honda,"$8,300",95k miles,q7\n2009,Ford,"$4,100",120k miles,z2\n2015,Toyota,"$11,900",61k miles,k9\n'
    assert outline(source, "car-ad") == {
        "A": "direct year",
        "B": "direct make",
        "C": "direct price",
        "D": "direct mileage",
    }


def test_an_unless_word_bars_a_column():
    assert outline('Retail price,Asking\n"$9,000","$8,300"\n"$5,000","$4,100"\n', "car-ad") == {
        "Asking": "direct price"
    }


def test_rows_about_the_same_things_match_columns_of_like_numbers():
    seeded = random.Random(1)
    towns = [
        (f"{a}{b}", seeded.randrange(100, 999), seeded.randrange(100, 999))
        for a in ("Ash", "Elm", "Oak")
        for b in ("ford", "ton", "by", "wick")
    ]
    source = "Town,P,Q\n" + "".join(f"{name},{a},{b}\n" for name, a, b in towns)
    target = "Town,Homes,Cars\n" + "".join(f"{name},{b},{a}\n" for name, a, b in reversed(towns))
    assert outline(source, target) == {"Town": "direct Town", "P": "direct Cars", "Q": "direct Homes"}


@pytest.mark.parametrize(
    ("source", "target"),
    [
        (WEATHER, RECIPES),
        (RECIPES, STAFF),
        (STAFF, WEATHER),
        (RECIPES, WEATHER),
        (WEATHER, EMPLOYEE),
        (RECIPES, EMPLOYEE),
        (WEATHER, "car-ad"),
        (WEATHER, "product"),
        (RECIPES, "car-ad"),
        (RECIPES, "court-opinion"),
        (WEATHER, EXAMPLES / "catalogue.csv"),
    ],
    ids=range(11),
)
def test_unrelated_schemas_have_no_match(source, target):
    assert outline(source, target) == {}


def test_a_tie_is_left_to_a_person():
    found = ontobase.match(table("Date\n2001-02-03\n2004-05-06\n"), ontology("order_date: date\npayment_date: date"))
    assert [(one.target, one.is_alternative) for one in found] == [(("order_date",), True), (("payment_date",), True)]


def test_opposite_words_do_not_match():
    assert outline("Min temperature,Net price\n3,4.50\n5,6.10\n", "max temperature,gross price\n") == {}


def test_nested_properties_are_told_apart_by_their_links():
    people = "  Party:\n    properties:\n      name: person\n      phone: phone\n"
    source = "Buyer phone,Seller name,Seller tel,Buyer\n415-555-0101,Ann Lee,415-555-0102,Peter Roe\n415-555-0103,Maria Paz,415-555-0104,Adam Fox\n"
    assert outline(source, ontology("seller: {class: Party}\nbuyer: {class: Party}", people)) == {
        "Buyer phone": "direct buyer.phone",
        "Seller name": "direct seller.name",
        "Seller tel": "direct seller.phone",
        "Buyer": "direct buyer.name",
    }


@pytest.mark.parametrize(
    ("header", "cells", "target", "expected"),
    [
        (
            "Life",
            ["1887 - 1986", "1902 - 1984", "born 1936", "died 1850"],
            "birth: year\ndeath: year",
            [("1887", "1986"), ("1902", "1984"), ("1936", None), (None, "1850")],
        ),
        (
            "Term",
            ["3 May 2001 - 9 June 2004", "1 July 2004 - 2 May 2009"],
            "start_date: date\nend_date: date",
            [("3 May 2001", "9 June 2004"), ("1 July 2004", "2 May 2009")],
        ),
        (
            "Name",
            ["Maria Okafor", "Anna Maria van Dam", "Peter Roe Jr."],
            "given name,surname\n",
            [("Maria", "Okafor"), ("Anna Maria", "van Dam"), ("Peter", "Roe Jr.")],
        ),
        (
            "Employee",
            ["Okafor, Maria", "Roe, Peter"],
            "first name,last name\n",
            [("Okafor", "Maria"), ("Roe", "Peter")],
        ),
        (
            "Rent",
            ["800 - 950", "1200 - 1400"],
            "min_rent: number\nmax_rent: number",
            [("800", "950"), ("1200", "1400")],
        ),
        (
            "Size (L x W x H)",
            ["30 x 20 x 10 cm", "45 x 30 x 12 cm"],
            "height,width,length\n",
            [("30", "20", "10 cm"), ("45", "30", "12 cm")],
        ),
        (
            "City / Country",
            ["Lyon / France", "Graz / Austria"],
            "country,city\n",
            [("Lyon", "France"), ("Graz", "Austria")],
        ),
        (
            "Location",
            ["Austin, TX", "Salem, OR", "Reno, NV"],
            "city: {}\nstate: {}",
            [("Austin", "TX"), ("Salem", "OR"), ("Reno", "NV")],
        ),
        (
            "When",
            ["9:30 am - 11 am", "2 pm - 3:15 pm"],
            "start_time: time\nend_time: time",
            [("9:30 am", "11 am"), ("2 pm", "3:15 pm")],
        ),
        (
            "Logged",
            ["2024-03-01 09:30", "2024-03-02T14:00"],
            "date: date\ntime: time",
            [("2024-03-01", "09:30"), ("2024-03-02", "14:00")],
        ),
        (
            "Film",
            ["Night Train (1999)", "The Long Field (2004)"],
            "film: {}\nyear: year",
            [("Night Train", "1999"), ("The Long Field", "2004")],
        ),
    ],
    ids=range(11),
)
def test_splits(header, cells, target, expected):
    (match,) = matches("".join(f'"{text}"\n' for text in (header, *cells)), target).values()
    assert (match.kind, [pieces(match, cell) for cell in cells]) == ("split", expected)


def test_a_split_names_its_targets_in_the_order_of_the_cell_and_shares_the_last_unit():
    (match,) = matches("Size (L x W x H)\n30 x 20 x 10 cm\n45 x 30 x 12 cm\n", "height,width,length\n").values()
    assert (match.target, match.unit) == (("length", "width", "height"), "cm")


def test_frames_that_fire_side_by_side_split_a_column():
    source = "Vehicle\n2012 Honda Civic\n2009 Ford Focus\n2015 Toyota Corolla\n"
    assert outline(source, "car-ad") == {"Vehicle": "split year+make+model"}


def test_a_whole_is_not_split_when_the_target_wants_it_whole():
    assert outline('Name,Address\nMaria Okafor,"1 Elm St, Reno"\nPeter Roe,"9 Oak Rd, Salem"\n', "name,address\n") == {
        "Name": "direct name",
        "Address": "direct address",
    }


def test_two_addresses_are_merged_apart():
    source = (
        "Billing street,Billing city,Billing zip,Shipping city,Shipping street\n1 Elm St,Reno,89501,Salem,9 Oak Rd\n"
    )
    assert outline(source, "billing_address: {}\nshipping_address: {}") == {
        "Billing street+Billing city+Billing zip": "merge billing_address",
        "Shipping street+Shipping city": "merge shipping_address",
    }


def test_address_lines_and_the_parts_of_a_date_are_merged():
    source = "addr1,addr2,Day,Month,Year\n1 Elm St,Flat 2,3,5,2001\n9 Oak Rd,,14,11,2004\n"
    assert outline(source, "address: {}\ndate: date") == {
        "addr1+addr2": "merge address",
        "Year+Month+Day": "merge date",
    }


def test_names_in_capitals_are_not_all_people():
    assert outline("Lake,Depth\nLoon Lake,31\nClear Water,12\nBig Pond,7\n", EMPLOYEE) == {}


def test_parts_that_the_target_has_are_not_merged():
    assert outline("Street,Town\n1 Elm St,Reno\n9 Oak Rd,Salem\n", "address,city\n") == {
        "Street": "direct address",
        "Town": "direct city",
    }


def test_a_union_into_a_table_of_lists():
    source = "Phone 1,Phone 2\n415-555-0101,415-555-0171\n415-555-0102,415-555-0172\n"
    assert outline(source, "Desk,Phones\nA,212-555-0111 | 212-555-0112\nB,212-555-0113\n") == {
        "Phone 1+Phone 2": "union Phones"
    }


FLEET = "Plate,Type\nAB 123,car\nCD 456,Lorry\nEF 789,car\nGH 012,bicycle\n"


def test_a_column_selects_subclasses():
    subclasses = "  Car: {extends: Thing}\n  Truck: {extends: Thing, keywords: [lorry]}\n"
    match = matches(FLEET, ontology("plate: {}", subclasses))["Type"]
    assert (match.kind, match.target, match.classes) == (
        "selection",
        ("Car", "Truck"),
        {"car": "Car", "Lorry": "Truck"},
    )


def test_a_column_selects_the_ticked_columns_of_a_table():
    match = matches(FLEET, "Plate,Car,Lorry\nXY 111,x,\nXY 222,,x\n")["Type"]
    assert (match.kind, match.classes) == ("selection", {"car": "Car", "Lorry": "Lorry"})


TICKED = "Plate,Sunroof,Tow bar,A/C,Sold\nAB 123,x,,x,yes\nCD 456,,x,x,no\n"


@pytest.mark.parametrize(
    "target",
    [
        "plate: {}\nsold: boolean\nfeatures: {lexicon: [Sunroof, [air conditioning, a/c]], count: 0..*}",
        "Plate,Sold,Extras\nXY 111,no,Sunroof | air conditioning\nXY 222,yes,Sunroof\n",
    ],
    ids=["ontology", "table"],
)
def test_ticked_headers_are_values(target):
    found = matches(TICKED, target)
    assert {key: one.kind for key, one in found.items()} == {
        "Plate": "direct",
        "Sunroof+Tow bar+A/C": "header",
        "Sold": "direct",
    }
    assert found["Sunroof+Tow bar+A/C"].headers["Tow bar"] == "Tow bar"


@pytest.mark.parametrize("header", ["2021,2022,2023", "Sales 2021,Sales 2022,Sales 2023"])
@pytest.mark.parametrize(
    "target",
    ["region: {}\nyear: year\nsales: number", "Region,Year,Sales\nEast,2019,130\nEast,2020,95\n"],
    ids=["ontology", "table"],
)
def test_year_columns_become_rows(header, target):
    _, match = matches(f"Region,{header}\nNorth,120,135,150\nSouth,80,82,91\n", target).values()
    assert (match.kind, match.header_target.lower(), match.target[1].lower()) == ("header", "year", "sales")
    assert list(match.headers.values()) == ["2021", "2022", "2023"]


def test_year_columns_stay_columns_where_the_target_has_them():
    assert outline("Region,2021,2022\nNorth,120,135\n", "Region,2022,2021\n") == {
        "Region": "direct Region",
        "2021": "direct 2021",
        "2022": "direct 2022",
    }


def test_a_unit_in_the_header_is_converted_only_within_its_dimension():
    target = "weight: {frame: quantity, unit: kg}\nsize: {frame: quantity, unit: cm}"
    found = matches("weight_lbs,Size (GB)\n5.5,64\n7,128\n", target)
    assert {key: (one.kind, one.unit) for key, one in found.items()} == {"weight_lbs": ("conversion", "lb")}


def test_the_end_of_a_header_is_no_unit_over_words():
    assert matches("owner_mi,id\nAnn Lee,1\nPeter Roe,2\n", "owner: person\n")["owner_mi"].unit is None


def test_a_nested_data_file_is_matched_by_its_paths():
    rows = [{"buyer": {"name": "Ann Lee"}, "seller": {"name": "Peter Roe", "tel": ["415-555-0101", "415-555-0102"]}}]
    found = ontobase.match(ontobase.Content(json.dumps(rows), "deals.json"), table("Seller,Seller phone,Buyer\n"))
    assert [one.target for one in found if not one.is_alternative] == [("Buyer",), ("Seller",), ("Seller phone",)]


def test_an_open_lexicon_gets_no_codes_by_chance():
    assert matches("Make\nGM\nVW\nHonda\n", "car-ad")["Make"].codes == {}


OWL = """@prefix : <http://example.org/%s#> . @prefix owl: <http://www.w3.org/2002/07/owl#> .
@prefix rdfs: <http://www.w3.org/2000/01/rdf-schema#> .
"""


def test_two_owl_files_match_by_names_and_by_structure(tmp_path):
    (tmp_path / "a.ttl").write_text(
        OWL % "a"
        + """:Person a owl:Class . :Client rdfs:subClassOf :Person . :Invoice a owl:Class . :InvoiceLine a owl:Class .
        :hasNumber a owl:DatatypeProperty ; rdfs:domain :Invoice . :pays a owl:ObjectProperty ; rdfs:domain :Client ; rdfs:range :Invoice ."""
    )
    (tmp_path / "b.ttl").write_text(
        OWL % "b"
        + """:Person a owl:Class . :Customer rdfs:subClassOf :Person . :C7 a owl:Class ; rdfs:label "invoice" . :Room a owl:Class .
        :number a owl:DatatypeProperty ; rdfs:domain :Room . :no a owl:DatatypeProperty ; rdfs:domain :C7 . :paysInvoice a owl:ObjectProperty ; rdfs:domain :Customer ; rdfs:range :C7 ."""
    )
    found = ontobase.match(tmp_path / "a.ttl", tmp_path / "b.ttl")
    pairs = {
        one.source[0].removeprefix("http://example.org/a#"): one.target[0].removeprefix("http://example.org/b#")
        for one in found
    }
    assert pairs == {
        "Person": "Person",
        "Client": "Customer",
        "Invoice": "C7",
        "hasNumber": "no",
        "pays": "paysInvoice",
    }


def test_an_ontology_matches_another():
    found = outline(
        ontology("surname: {}\ntel: phone\nborn: date\nshoe_size: number"),
        "family_name: {}\nphone: phone\nbirth_date: date",
    )
    assert found == {"surname": "direct family_name", "tel": "direct phone", "born": "direct birth_date"}


@pytest.mark.skipif(not os.path.exists("/usr/share/wordnet/index.noun"), reason="wordnet-base is not installed")
def test_wordnet_adds_synonyms_only_when_it_is_asked_for():
    source, target = "Case,Court,Jail\n", "case,court,gaol\n"
    assert "Jail" not in outline(source, target)
    assert outline(source, target, wordnet="/usr/share/wordnet")["Jail"] == "direct gaol"


CELLS = st.sampled_from(
    [
        "",
        "x",
        "no",
        "1999",
        "1 - 2",
        "1887-1986",
        "Ann Lee",
        "Lee, Ann",
        "3 x 4",
        "$5",
        "1e999",
        "9 kg",
        "DE",
        "a|b",
        "(",
        "²",
        "٣",
        "1/0",
        "-",
        "Yes, 2",
    ]
) | st.text("a1 ,-(", max_size=6)
HEADERS = st.sampled_from(
    [
        "Name",
        "first name",
        "surname",
        "2020",
        "2021",
        "Year",
        "Size (cm)",
        "Price €",
        "#",
        "type",
        "min",
        "max",
        "of",
        "名前",
        "(kg)",
        "a/b",
        "features",
    ]
)


@st.composite
def tables(draw):
    header = draw(st.lists(HEADERS, min_size=2, max_size=5, unique=True))
    rows = draw(st.lists(st.lists(CELLS, min_size=len(header), max_size=len(header)), max_size=4))
    return "".join(",".join(f'"{cell}"' for cell in row) + "\n" for row in (header, *rows))


@settings(max_examples=60)
@given(
    tables(),
    tables() | st.just(ontology(EMPLOYEE + "features: {count: 0..*}\nyear: year\nsize: {frame: quantity, unit: m}")),
)
def test_any_two_tables_give_sound_matches(source, target):
    found = ontobase.match(table(source), table(target) if isinstance(target, str) else target)
    filled = [name for one in found if not one.is_alternative and one.kind != "header" for name in one.target]
    assert len(filled) == len(set(filled))
    for one in found:
        assert 0.5 <= one.score <= 1
        assert sum(one.shares.values()) == pytest.approx(one.score)
        assert not one.pattern or re.compile(one.pattern).groups == len(one.target)


def test_the_command_prints_the_same_lines_whatever_the_hash_seed(command):
    files = EXAMPLES / "supplier.csv", EXAMPLES / "catalogue.csv"
    one, other = (command("match", *files, env=os.environ | {"PYTHONHASHSEED": seed}).out for seed in "12")
    first = json.loads(one.splitlines()[0])
    assert one == other
    assert list(first.items())[:3] == [("source", ["Art.-No."]), ("target", ["SKU"]), ("kind", "direct")]


def test_the_table_shows_shares_and_samples(command):
    header, _, first, *_ = command(
        "match", EXAMPLES / "supplier.csv", EXAMPLES / "catalogue.csv", "--format", "table"
    ).out.splitlines()
    assert header.split() == [
        "source",
        "target",
        "kind",
        "score",
        "names",
        "values",
        "expected",
        "structure",
        "samples",
    ]
    assert "KT-1042" in first


@pytest.mark.parametrize(
    ("arguments", "code", "message"),
    [
        (["gone.csv", "car-ad"], 1, "gone.csv: "),
        (["weather.csv", "car-add"], 2, "car-ad"),
        (["weather.csv", "car-ad", "--wordnet", "."], 2, "no WordNet database"),
        (["wide.csv", "car-ad"], 1, "wide.csv: it has over 5,000 columns"),
        (["weather.csv", "car-ad"], 0, "nothing in weather.csv fits car-ad"),
    ],
)
def test_the_command_names_what_is_wrong(command, tmp_path, arguments, code, message):
    (tmp_path / "weather.csv").write_text(WEATHER)
    (tmp_path / "wide.csv").write_text(",".join(f"c{number}" for number in range(5001)) + "\n")
    done = command("match", *arguments)
    assert (done.returncode, done.out) == (code, "")
    assert message in done.err


@pytest.mark.parametrize(
    ("header", "wanted"),
    [
        ("Weight", "Oven weight"),
        ("Weight without door", "Oven weight"),
        ("Weight with door", "Oven weight with door"),
        ("Package weight", "Packaging weight"),
    ],
)
def test_a_measure_is_the_things_own_unless_its_name_says_otherwise(header, wanted):
    source = table(f"Brand,{header}\n" + "".join(f"Acme,{weight} kg\n" for weight in range(20, 26)))
    target = table("Brand,Packaging weight,Oven weight with door,Oven weight\n")
    found = [one.target for one in ontobase.match(source, target) if one.source == (header,)]
    assert found[0] == (wanted,)


@pytest.mark.parametrize(
    ("header", "cells", "target", "wanted"),
    [
        ("OS", "Linux;Windows", "operating system,owner", "operating system"),
        ("TMAX", "21.3;19.0", "min temperature,max temperature", "max temperature"),
        ("Processor", "2.4 GHz;1.8 GHz", "processor brand,processor frequency", "processor frequency"),
        ("Energy efficiency class", "A;B", "energy class,energy use", "energy class"),
        ("Email", "a@x.org;b@x.org", "parent email,pupil email", "pupil email"),
        ("Arr", "09:20;10:05", "arrival time\n11:05\n13:35", "arrival time"),
        ("Staff no", "5521;5530", "employee id\nE104\nE230", "employee id"),
        ("Ethnicity", "Irish;Roma", "city,owner", None),
        ("Candidate", "Ann Lee;Tom Roe", "date,owner", None),
        ("Age", "3;4", "passage count,pass mark", None),
    ],
)
def test_what_a_header_means(header, cells, target, wanted):
    found = matches("\n".join([header, *cells.split(";")]), target + "\n")
    assert [one.target[0] for one in found.values()] == ([wanted] if wanted else [])


def test_labelled_facts_in_a_cell_are_split_in_any_order():
    cells = ["Height: 85 cm, Width: 60 cm; Colour: red, matt", "Width: 59,5 cm, Height: 84 cm"]
    (match,) = matches("".join(f'"{text}"\n' for text in ("Details", *cells)), "height,width,colour\n").values()
    assert [dict(zip(match.target, pieces(match, cell), strict=True)) for cell in cells] == [
        {"height": "85 cm", "width": "60 cm", "colour": "red, matt"},
        {"height": "84 cm", "width": "59,5 cm", "colour": None},
    ]


def test_the_last_column_of_a_kind_goes_to_the_last_target_of_it_with_a_doubt():
    source = "Name,Shelf,Room,Born,Since\nAnn Lee,A,Hall,1990-01-02,2019-09-02\nTom Roe,B,Attic,1991-03-04,2018-09-03\n"
    found = matches(source, "name,shelf,room,birth date,membership date\n")["Since"]
    assert (found.target, bool(found.doubt)) == (("membership date",), True)
    assert "Since" not in matches(source, "name,shelf,room,birth date,membership date,payment date\n")


def test_a_relation_is_not_its_inverse(tmp_path):
    for name, relation in (("a", "hasPart"), ("b", "partOf")):
        (tmp_path / f"{name}.ttl").write_text(OWL % name + f":{relation} a owl:ObjectProperty .")
    assert ontobase.match(tmp_path / "a.ttl", tmp_path / "b.ttl") == []


def test_a_frames_weak_patterns_tell_which_column_can_be_its_own():
    source = "Code,Product,Price\nM10021,Buffer tablets,$4\nM10044,Violet stain,$9\n"
    assert outline(source, "sku: identifier\nprice: money") == {"Code": "direct sku", "Price": "direct price"}


def test_a_unit_may_be_declared_in_any_spelling():
    found = matches("Size\n12 m²\n30 m²\n", "floor_area: {frame: quantity, unit: m2}\n")
    assert found["Size"].target == ("floor_area",)


@pytest.mark.parametrize("cell", ["Height (cm): 85, Weight (g): 900", "Height: 85 cm, Weight: 900 g\nColour: red"])
def test_labelled_facts_that_no_pattern_can_part_are_still_extracted(cell):
    target = ontology(
        "name: title\nheight: {frame: quantity, unit: cm}\nweight: {frame: quantity, unit: g}\ndetails: {}"
    )
    [record, _] = ontobase.extract(target, table(f'Name,Details\nOak table,"{cell}"\nPine desk,"{cell}"\n'))
    assert (record["height"], record["weight"]) == (85, 900)
