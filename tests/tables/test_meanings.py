"""What headers and columns say about their cells, where a literal reading would be wrong."""

import io
import json

import pytest

import ontobase

ARTWORK = """
title: title
artist: person
artist_birth: year
artist_death: year
height: {frame: quantity, unit: cm}
width: {frame: quantity, unit: cm}
"""
STAFF = """
id: identifier
name: person
email: email
hire_date: date
birth_date: date
salary: money
"""
PART = "sku: identifier\nname: title\nprice: money\nstock: integer"
PEOPLE = ["Ann Lee,a@example.org", "Bob Ray,b@example.org", "Cy Doe,c@example.org"]


def table(header, starts, ends):
    return "\n".join([header, *(f"{start},{end}" for start, end in zip(starts, ends, strict=True))])


@pytest.mark.parametrize(
    ("properties", "text", "name", "expected"),
    [
        (ARTWORK, "Title,Size (H x W)\nDawn,48 x 63 cm\nNoon,20 x 30 in\nDusk,1200 x 900 mm", "height", "48 50.8 120"),
        (ARTWORK, "Title,Size (W x H)\nDawn,48 x 63 cm\nNoon,20 x 30 cm\nDusk,12 x 9 cm", "height", "63 30 9"),
        (ARTWORK, "Title,height_m\nVase,1.2\nBowl,0.5", "height", "120 50"),
        (ARTWORK, "Title,Artist dates\nA day,1840 - 1926\nLilies,1841 - 1895\nInn,d. 1679\nHill,? - 1900", "artist_birth", "1840 1841 None None"),
        (ARTWORK, "Title,Artist dates\nA day,1840 - 1926\nLilies,1841 - 1895\nInn,d. 1679\nHill,? - 1900", "artist_death", "1926 1895 1679 1900"),
        (STAFF, table("Name,Email,Hired", PEOPLE, [20150102, 20170304, 20190506]), "hire_date", "2015-01-02 2017-03-04 2019-05-06"),
        (STAFF, table("Name,Email,Hired", PEOPLE, ["2015-01-02"] * 3), "hire_date", "2015-01-02 2015-01-02 2015-01-02"),
        (STAFF, table("Name,Email,DOB", PEOPLE, ["23/11/85", "02/05/48", "30/01/79"]), "birth_date", "1985-11-23 1948-05-02 1979-01-30"),
        (STAFF, table("Name,Email,Leaving date", PEOPLE, ["2015-01-02"] * 3), "hire_date", "None None None"),
        (STAFF, table("Name,Email,Leaving date", PEOPLE, ["2015-01-02"] * 3), "birth_date", "None None None"),
        (STAFF, table("Name,Email,Salary (k)", PEOPLE, [45, 62.5, 38]), "salary", "45000 62500 38000"),
        (STAFF, table("Name,Manager email,Salary", PEOPLE, [1, 2, 3]), "email", "None None None"),
        (STAFF, table("Emp No,Name,Email,Salary", ["011", "012", "013"], [f"{one},900" for one in PEOPLE]), "id", "011 012 013"),
        (STAFF, "First name,Last name\nLi,Na\nPeter,Null\nAnn,n/a", "name", "Li Na Peter Null Ann"),
        (STAFF, "Nombre,Apellidos\nJosé,García López\nMaría,Ruiz Sanz", "name", "José García López María Ruiz Sanz"),
        (STAFF, "Name,Surname\nAnn Lee,Lee\nBob Ray,Ray", "name", "Ann Lee Bob Ray"),
        (PART, "SKU,Name,Price (cents)\nA1,Saw,750\nA2,Axe,1299", "price", "7.5 12.99"),
        (PART, "SKU,Name,Stock (thousands)\nA1,Nail,1.5\nA2,Screw,12", "stock", "1500 12000"),
        (PART, "SKU,Name,Price\nA1,Saw,$3.499\nA2,Axe,$5.25", "price", "3.499 5.25"),
        (PART, "SKU,Name,Price\nA1,Saw,$3.499\nA2,Axe,$5.250", "price", "None None"),
        (PART, "SKU,Name,Price\nA1,Saw,7\nA2,Axe,3\n,Total,10\n,VAT 20%,2", "name", "Saw Axe"),
        ("name: title\nprice_cents: integer", "Name,Price (cents)\nSaw,750\nAxe,1299", "price_cents", "750 1299"),
        ("name: title\nheight: number", "Name,Height (m)\nElm,12\nOak,20.5", "height", "12 20.5"),
        ("name: title\ncountry: text", "Name,Country\nSun,FR\nMask,NA\nSea,DE", "country", "FR NA DE"),
        ("museum: title\nyear: year\nvisitors: integer", "Visitors\nMuseum,2021,2022\nMill,120,135\nQuay,12,15", "visitors", "120 135 12 15"),
    ],
)  # fmt: skip
def test_a_column_is_read_as_it_is_meant(found, properties, text, name, expected):
    assert " ".join(str(record.get(name)) for record in found(properties, text, name="a.csv")) == expected


@pytest.mark.parametrize(
    ("target", "source"),
    [
        ("SKU,Name\n101,Hammer\n102,Drill", "SKU,Name\nAB 101,Saw\nCD 101,Axe"),
        ("Lot,Name\n101,Hammer\n102,Drill", "Lot,Name\nG 0012,Saw\n0012.5,Axe\n2002.4a,Awl\n7.5,Adze"),
        ("Name,Price\nHammer,5.00\nDrill,6.50", "Name,Price\nSaw,$7.50\nAxe,€12.99"),
        ("Name,Updated\nHammer,2024-01-01 10:30:00", "Name,Updated\nSaw,2024-05-01 09:15:00"),
    ],
)
def test_a_target_table_loses_nothing_that_its_own_rows_did_not_show(tmp_path, target, source):
    (tmp_path / "target.csv").write_text(target, "utf-8")
    written = io.BytesIO()
    ontobase.extract(tmp_path / "target.csv", ontobase.Content(source, "a.csv")).write(written, "csv")
    assert written.getvalue().decode("utf-8-sig").splitlines() == source.splitlines()


@pytest.mark.parametrize(
    ("properties", "text", "warning"),
    [
        (ARTWORK, "Title,Dimensions\nDawn,48 x 63 in\nNoon,20 x 30 in", "is read as height x width"),
        (STAFF, table("Name,Email,Date", PEOPLE, ["2015-01-02"] * 3), "'Date' fits"),
        ("title: title\nshelf: {}\nauthor: {}\npublished: date", "Title,Shelf,Author,Return date\nEmma,A,Austen,2015-01-02\nUlysses,B,Joyce,2016-03-04", "its name says something else"),
    ],
)  # fmt: skip
def test_a_guess_is_reported(properties, text, warning):
    spec = "".join(f"      {line}\n" for line in properties.strip().splitlines())
    ontology = ontobase.parse_ontology(f"classes:\n  Thing:\n    properties:\n{spec}")
    assert warning in " ".join(ontobase.extract(ontology, ontobase.Content(text, "a.csv")).report.warnings)


def test_a_code_that_the_sample_missed_is_converted_too(tmp_path):
    (tmp_path / "target.csv").write_text("Item,Country\nTea,India\nWine,France\nBeer,Germany")
    codes = [*["FR", "DE", "IT"] * 1000, "BT", "NA", "FJ"]
    text = table("Item,Country", [f"Lot {number}" for number in range(len(codes))], codes)
    records = ontobase.extract(tmp_path / "target.csv", ontobase.Content(text, "a.csv"))
    assert [record["country"] for record in records[-4:]] == ["Italy", "Bhutan", "Namibia", "Fiji"]


def test_match_takes_a_delimiter_and_a_header_row(command, tmp_path):
    (tmp_path / "a.txt").write_text("Shop~North\nName~Price\nSaw~$7\nAxe~$9")
    done = command("match", "a.txt", "product", "--delimiter", "~", "--header", "2")
    assert [json.loads(line)["source"] for line in done.out.splitlines()] == [["Name"], ["Price"]]
