"""Each kind of match, from a source file to triples: found by the matcher, saved, and replayed."""

import io
import re
import shutil
from decimal import Decimal
from pathlib import Path

import pytest
import rdflib
from saving import xlsx

import ontobase
from ontobase import Cause, OntologyError, SourceError
from ontobase.matching.table_mapping_file import MatchSpec, TableSpec

NS = "urn:ontobase:t#"


@pytest.fixture
def files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def write(**contents):
        for name, content in contents.items():
            path = tmp_path / name.replace("_", ".")
            path.write_bytes(content if isinstance(content, bytes) else content.encode())

    return write


def described(records):
    """What the N-Triples say of each record, as sets of texts, with nested records in place."""
    stream = io.BytesIO()
    records.write(stream, "ntriples")
    graph = rdflib.Graph().parse(data=stream.getvalue(), format="nt")

    def of(node):
        pairs = [(str(p), o) for p, o in graph.predicate_objects(node) if str(p).startswith(NS) or p == rdflib.RDF.type]
        said = (of(o) if str(o).startswith("urn:ontobase:record:") else str(o).removeprefix(NS) for _, o in pairs)
        return (
            "("
            + ", ".join(sorted(f"{p.rpartition('#')[2]} {text}" for (p, _), text in zip(pairs, said, strict=True)))
            + ")"
        )

    return [of(rdflib.URIRef(record.id))[1:-1] for record in records]


KINDS = {
    "direct": (
        "T: {properties: {name: title, price: money}}",
        "Item name,Cost\nTent,$45\nStove,$9.50\n",
        ["name Tent, price 45, price_unit $, type T", "name Stove, price 9.50, price_unit $, type T"],
    ),
    "split": (
        "T: {properties: {name: person, birth: year, death: year}}",
        "Name,Life\nAda Moss,1887 - 1986\nBo Lind,1901 - 1950\nCy Park,1911 - 1999\nDi Ford,1948 -\n",
        ["birth 1887, death 1986, name Ada Moss, type T", ..., ..., "birth 1948, name Di Ford, type T"],
    ),
    "merge": (
        "T: {properties: {name: person, age: integer}}",
        "Family name,Age,Given name\nMoss,31,Ada\nLind,45,Bo\nPark,27,\n",
        ["age 31, name Ada Moss, type T", ..., "age 27, name Park, type T"],
    ),
    "union": (
        "T: {properties: {name: person, phones: {frame: phone, count: 0..*}}}",
        "Name,Day phone,Evening phone\nAda Moss,+1 415 555 0123,+1 415 555 0199\nBo Lind,,+1 415 555 0142\n",
        [
            "name Ada Moss, phones +14155550123, phones +14155550199, type T",
            "name Bo Lind, phones +14155550142, type T",
        ],
    ),
    "selection": (
        "T: {properties: {name: title}}\n  Car: {extends: T}\n  Truck: {extends: T, properties: {payload: integer}}",
        "Name,Type,Payload\nZip,car,\nOx,truck,900\nBug,Car,\nPod,scooter,\n",
        [
            "name Zip, type Car, type T",
            "name Ox, payload 900, type T, type Truck",
            "name Bug, type Car, type T",
            "name Pod, type T",
        ],
    ),
    "header": (
        "T: {properties: {name: title, features: {lexicon: [Sunroof, Towbar, Radio], count: 0..*}}}",
        "Name,Sunroof,Towbar\nZip,x,x\nOx,,yes\nBug,no,\n",
        ["features Sunroof, features Towbar, name Zip, type T", "features Towbar, name Ox, type T", "name Bug, type T"],
    ),
    "header of years": (
        "T: {properties: {country: text, year: year, population: integer}}",
        "Country,2019,2020\nChad,15946876,16425864\nFiji,,896445\n",
        [
            "country Chad, population 15946876, type T, year 2019",
            "country Chad, population 16425864, type T, year 2020",
            "country Fiji, population 896445, type T, year 2020",
        ],
    ),
    "header of years in a nested class": (
        "T: {properties: {country: text, counts: {class: C, count: 0..*}}}\n  C: {properties: {year: year, population: integer}}",
        "Country,Population 2019,Population 2020\nChad,15946876,16425864\nFiji,,896445\n",
        [
            "country Chad, counts (population 15946876, type C, year 2019), counts (population 16425864, type C, year 2020), type T",
            ...,
        ],
    ),
    "conversion of units": (
        "T: {properties: {name: title, weight: {frame: quantity, unit: kg}}}",
        "Name,Weight (lb)\nTent,10\nStove,2.5\nMat,500 g\n",
        ["name Tent, type T, weight 4.5359237, weight_unit kg", ..., "name Mat, type T, weight 0.5, weight_unit kg"],
    ),
    "conversion of codes": (
        "T: {properties: {name: person, gender: {lexicon: [female, male]}}}",
        "Name,Gender\nAda Moss,F\nBo Lind,M\n",
        ["gender female, name Ada Moss, type T", "gender male, name Bo Lind, type T"],
    ),
    "direct to a nested class": (
        "T: {properties: {name: title, seller: {class: S}}}\n  S: {properties: {name: person, email: email}}",
        "Name,Seller name,Seller email\nTent,Ada Moss,ada@example.org\nStove,,\n",
        ["name Tent, seller (email ada@example.org, name Ada Moss, type S), type T", "name Stove, type T"],
    ),
    "split by frames": (
        "T: {properties: {year: year, make: {lexicon: car-makes}, colour: {lexicon: colours}, price: money}}",
        "Vehicle,Price\n2012 Honda silver,$8300\n2009 Ford red,$4100\n",
        ["colour silver, make Honda, price 8300, price_unit $, type T, year 2012", ...],
    ),
}


@pytest.mark.parametrize("case", KINDS)
def test_each_kind_of_match_gives_its_triples_found_or_replayed(files, case):
    classes, table, expected = KINDS[case]
    files(t_yaml=f"classes:\n  {classes}", a_csv=table)
    mapping = ontobase.learn("t.yaml", "a.csv")
    assert case.split()[0] in [match.kind for match in mapping.tables[0].matches]
    mapping.write("m.yaml")
    by_itself, replayed = (
        ontobase.extract("t.yaml", "a.csv"),
        ontobase.extract("t.yaml", "a.csv", mapping="m.yaml", evidence=True),
    )
    said = described(by_itself)
    assert [want if want is ... else got for got, want in zip(said, expected, strict=True)] == expected
    assert by_itself.report.warnings == replayed.report.warnings == []
    assert [(one.id, one.confidence, repr(one)) for one in replayed] == [
        (one.id, one.confidence, repr(one)) for one in by_itself
    ]
    text = ontobase.read_text("a.csv")
    assert all(
        text[one.start : one.end] == one.text != ""
        for record in replayed
        for own in record.evidence.values()
        for one in own
    )


def test_a_value_from_a_header_points_to_the_header(files):
    classes, table, _ = KINDS["header of years"]
    files(t_yaml=f"classes:\n  {classes}", a_csv=table)
    entry = ontobase.extract("t.yaml", "a.csv", evidence=True)[2].evidence["year"][0]
    assert (entry.text, entry.place.path) == ("2020", "cell=1,3")


def test_keys_codes_empty_cells_and_unknown_dates_give_sound_literals(files):
    files(
        t_yaml="classes: {T: {key: [gate], properties: {gate: identifier, code: identifier, opened: date, price: number}}}",
        **{
            "north gate #2_csv": 'gate,code,opened,price\nNorth Gate #2,007,unknown,1234567.89\n"S ""3"" \\",,2021-03-04,\n'
        },
    )
    records = ontobase.extract("t.yaml", "north gate #2.csv")
    for format in ("ntriples", "turtle", "jsonld"):
        records.write(stream := io.BytesIO(), format)
        graph = rdflib.Graph().parse(data=stream.getvalue(), format={"jsonld": "json-ld"}.get(format, format))
        literals = [one for one in graph.objects() if isinstance(one, rdflib.Literal)]
        assert sorted(map(str, literals)) == ["007", "1234567.89", "2021-03-04", "North Gate #2", 'S "3" \\']
        assert Decimal("1234567.89") in [one.value for one in literals] and not any(one.ill_typed for one in literals)
    assert records.report.warnings == ["north gate #2.csv: opened 'unknown': it is no date (row 2, column 'opened')"]


PEOPLE = "classes: {T: {properties: {name: person, birth: year, death: year, sex: text, height: {frame: quantity, unit: cm}}}}"
BY_HAND = """
tables:
- matches:
  - {source: [B, A], target: name, kind: merge}
  - {source: C, target: [birth, death], pattern: '(\\d{4})/(\\d{4})?'}
  - {source: D, target: sex, codes: {1: female, 2: male, 9: ''}}
  - {source: E, target: height, unit: m}
  optional: [E]
  unmatched: [F]
"""


def test_a_mapping_written_by_hand(files):
    files(t_yaml=PEOPLE, m_yaml=BY_HAND, a_csv="A,B,C,D,E,F\nMoss,Ada,1887/1986,1,1.7,x\nLind,Bo,long ago,9,,y\n")
    records = ontobase.extract("t.yaml", "a.csv", mapping="m.yaml")
    assert [dict(one) for one in records] == [
        {"name": "Ada Moss", "birth": 1887, "death": 1986, "sex": "female", "height": 170, "height_unit": "cm"},
        {"name": "Bo Lind"},
    ]
    assert records.report.warnings == [
        "a.csv: birth 'long ago': it does not fit the pattern of its split (row 3, column 'C')"
    ]


def test_order_case_and_optional_columns_do_not_matter_and_a_new_one_is_reported(files):
    files(t_yaml=PEOPLE, m_yaml=BY_HAND, a_csv="d;c;b;a;G\n2;1901/;Bo;Lind;z\n")
    records = ontobase.extract("t.yaml", "a.csv", mapping="m.yaml")
    assert dict(records[0]) == {"name": "Bo Lind", "birth": 1901, "sex": "male"}
    assert records.report.warnings == ["a.csv: the column 'G' is not in the mapping, and was left out"]


def test_a_source_that_no_longer_fits_is_named_with_the_column(files, command):
    classes, table, _ = KINDS["split"]
    files(t_yaml=f"classes:\n  {classes}", a_csv=table, b_csv=table.replace("Life", "Lifes"))
    assert command("match", "a.csv", "t.yaml", "-o", "m.yaml").returncode == 0
    done = command("extract", "t.yaml", "b.csv", "a.csv", "--mapping", "m.yaml")
    assert (done.returncode, len(done.out.splitlines())) == (1, 4)
    assert "b.csv: it no longer fits the mapping: it lacks the column 'Life'. Did you mean 'Lifes'?" in done.err


def test_one_mapping_serves_several_suppliers_and_sheets(files):
    def book(price):
        return xlsx(
            {
                "Notes": [["About", "Who"], ["Returns", "Al"]],
                "List": [["Product name", price], ["Mat", "$5"], ["Cup", "$2"]],
            }
        )

    files(
        t_yaml="classes: {T: {properties: {name: title, price: money}}}", a_csv=KINDS["direct"][1], b_xlsx=book("Price")
    )
    ontobase.learn("t.yaml", "a.csv", "b.xlsx").write("m.yaml")
    records = ontobase.extract("t.yaml", "b.xlsx", "a.csv", mapping="m.yaml")
    assert ([one["name"] for one in records], records.report.warnings) == (["Mat", "Cup", "Tent", "Stove"], [])
    files(b_xlsx=book("Net"))
    with pytest.raises(SourceError, match=r"its sheet 'List' no longer fits.*'Price'") as raised:
        ontobase.extract("t.yaml", "b.xlsx", mapping="m.yaml")
    assert raised.value.cause is Cause.MISFIT


def test_every_mistake_in_a_mapping_is_reported_with_its_line(files):
    lines = {
        "  - {source: A, target: nmae}": "Did you mean 'name'",
        "  - {source: A, target: name, seperator: x}": "Did you mean 'separator'",
        "  - {source: [A, B], target: name}": "kind: merge",
        "  - {source: A, target: [birth, death], pattern: '(a'}": "not valid",
        "  - {source: A, target: [birth, death], pattern: '(a)'}": "1 groups for 2 targets",
        "  - {source: A, target: height, unit: cubits}": "unknown unit",
        "  - {source: A, classes: {x: Van}}": "no such subclass",
        "  - {source: [A, B], target: birth, header_target: death}": "one of two targets",
        "  - {source: A, target: name, kind: merge, separator: x}": "belongs to a split",
        "  - {source: A, target: name, kind: drect}": "wrong value",
        "  - {target: name}": "'source' is missing",
        "  optional: [Z]": "no match has the source 'Z'",
    }
    files(t_yaml=PEOPLE, m_yaml="\n".join(["tables:", "- matches:", *lines]), a_csv="A\nx\n")
    with pytest.raises(OntologyError) as raised:
        ontobase.extract("t.yaml", "a.csv", mapping="m.yaml")
    assert [mistake.line for mistake in raised.value.mistakes] == list(range(3, 3 + len(lines)))
    assert [
        text for text, mistake in zip(lines.values(), raised.value.mistakes, strict=True) if text not in str(mistake)
    ] == []


def test_rows_are_written_in_the_columns_of_a_target_table(files, command, tmp_path):
    source = [
        ["Price list"],
        [],
        ["Item no.", "Given name", "Family name", "Weight (lb)", "Born"],
        ["012", "Bo", "Lind", 10, "25.04.1980"],
        ["013", "Cy", "Park", 20, "03.04.1981"],
    ]
    files(
        target_csv="Name,Item number,Weight (kg),Date of birth,Remarks\nAda Moss,007,61.5,1970-01-02,\nJo Doe,008,80,1975-11-30,\n",
        source_xlsx=xlsx({"A": source}),
    )
    expected = [
        "Name,Item number,Weight (kg),Date of birth,Remarks",
        "Bo Lind,012,4.5359237,1980-04-25,",
        "Cy Park,013,9.0718474,1981-04-03,",
    ]
    assert command("extract", "target.csv", "source.xlsx", "-o", "out.csv").returncode == 0
    assert (tmp_path / "out.csv").read_text().splitlines() == expected
    ontobase.learn("target.csv", "source.xlsx").write("m.yaml")
    assert "target: Weight (kg)" in (tmp_path / "m.yaml").read_text()
    ontobase.extract("target.csv", "source.xlsx", mapping="m.yaml").write("out.csv")
    assert (tmp_path / "out.csv").read_text().splitlines() == expected


def test_a_target_with_only_a_header_and_one_with_ticked_types(files, tmp_path):
    files(
        bare_csv="id,name,price\n",
        ticks_csv="Name,Car,Truck\nA,yes,no\nB,no,yes\n",
        a_csv="Name;Type;Price;ID\nZip;car;1,50;007\nOx;truck;2;010\n",
    )
    for target, rows in {
        "bare.csv": ["007,Zip,1.50", "010,Ox,2"],
        "ticks.csv": ["Zip,true,false", "Ox,false,true"],
    }.items():
        ontobase.extract(target, "a.csv").write("out.csv")
        assert (tmp_path / "out.csv").read_text().splitlines()[1:] == rows


def test_a_target_whose_own_codes_have_no_zeros_keeps_those_of_the_source(files):
    files(
        target_csv="Town,Route,Price\nAlbany,12207,4.5\n",
        a_csv="Town,Route,Price\n" + "Salem,97301,$3\n" * 300 + "Boston,02108,7\n",
    )
    records = ontobase.extract("target.csv", "a.csv")
    assert [(one["route"], one["price"]) for one in records[-2:]] == [(97301, 3), ("02108", 7)]


def test_the_page_on_data_files_is_true(files, command, tmp_path):
    root = Path(__file__).parents[2]
    page = (root / "docs/tables.md").read_text("utf-8")
    shutil.copytree(root / "examples/matching", tmp_path / "examples/matching")
    assert [command(*line.split()).returncode for line in re.findall(r"^ontobase (.*)", page, re.MULTILINE)] == [
        0,
        0,
        0,
    ]
    assert ",$34.90,Portugal," in (tmp_path / "out.csv").read_text()
    files(m_yaml=re.findall(r"```yaml\n(.*?)```", page, re.DOTALL)[0])
    assert [match.kind for match in ontobase.load_mapping("m.yaml").tables[0].matches] == [
        "merge",
        "split",
        "direct",
        "direct",
        "selection",
    ]
    assert [key for spec in (TableSpec, MatchSpec) for key in spec.__annotations__ if f"`{key}`" not in page] == []


def test_a_targets_column_of_years_takes_the_year_of_a_date(files):
    files(target_csv="Name,Birth date\nAda Moss,1911\n", a_csv="Name,Birth date\nBo Lind,26 Nov 1869\nCy Park,1901\n")
    assert [one["birth_date"] for one in ontobase.extract("target.csv", "a.csv")] == [1869, 1901]


@pytest.mark.parametrize(
    ("header", "length"),
    [
        *[(header, "PT10M") for header in ("Shift (min)", "shift_minutes", "Shift in minutes", "Minutes per day")],
        *[(header, None) for header in ("Min order", "Model year", "Day")],
    ],
)
def test_a_length_of_time_takes_the_unit_that_its_header_means(found, header, length):
    ontology = "name: text\nshift: {frame: duration, unit: hours}"
    assert found(ontology, f"name,{header}\nAda,10\nBo,20\n", name="a.csv")[0].get("shift") == length


def test_the_divisor_of_a_rate_is_no_unit(found):
    assert found("hours: {frame: duration, keywords: [hours per week]}", "Hours per week: 10") == [{"hours": "PT10H"}]


def test_a_targets_header_gives_a_unit_as_a_sources_does(files):
    files(
        target_csv="name,weight_kg,Logged in,Price per kg\nAda,3,7,2\n",
        a_csv="name,weightLb,Logged in,Price per kg\nBo,10,4,5\nCy,20,5,6\n",
    )
    assert dict(next(iter(ontobase.extract("target.csv", "a.csv")))) == {
        "name": "Bo",
        "weight_kg": Decimal("4.5359237"),
        "weight_kg_unit": "kg",
        "logged_in": 4,
        "price_per_kg": 5,
    }


def test_minutes_in_a_target_are_not_millions_of_inches(files):
    files(target_csv="name,length\nAda,81 min\n", a_csv="name,length\nBo,78 min\nCy,5 min\n")
    assert [one["length"].total_seconds() for one in ontobase.extract("target.csv", "a.csv")] == [4680, 300]
