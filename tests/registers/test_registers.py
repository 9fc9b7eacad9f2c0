"""Registers, from cell outlines and from bare lines."""

import json
import sqlite3
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from register_pages import TOP, Drawing

import ontobase

ONTOLOGIES = Path(__file__).parents[2] / "examples/ontologies"
DEATHS, CENSUS, BIRTHS = (ONTOLOGIES / f"{name}.yaml" for name in ("death-register", "tax-census", "birth-index"))

WIDTHS = [330, 330, 300, 260, 340, 330, 330, 200, 320]
HEADINGS = [
    *("Namen der|Verstorb.", "Stand,|Religion", "Wohnort", "Ledig od.|verheurathet", "Todesart|und Arzt"),
    *("Stunde des|Todes", "Tag der Be¬|erdigung", "Alter", "Pfarrer"),
]
PROPERTIES = "name occupation_religion residence marital_status cause_of_death death burial age priest".split()
ROWS = [
    ["Veit|Ammer", "Schmied|kath.", "Oberried|Nr. 4", "ledig", "Wasser¬|sucht", "2. Mai|5 Uhr früh", "4. Mai", "61 Jahre", "Pfr. Lindl"],
    ["Rosina Eder", "Magd", "Unterried", "Wittwe", "Fieber|ohne Arzt", "9. Mai|1 Uhr Nachts", "11. Mai|in Ried", "70 Jahre", "Coop. Rahm"],
    ["Kaspar|Zoller", "Sohn des|Müllers|kath.", "Au", "Kind", "Masern", "20. Mai|Mittags", "22. Mai", "3 Jahre", "Pfr. Lindl"],
    ["Afra Holl", "Wirtin", "Berg|Nr. 12", "verheirathet", "Schlag|Dr. Unger", "1. Juni|7 Uhr", "3. Juni|in Ried", "48 Jahre", "Pfr. Lindl"],
    ["Simon|Pichl", "Knecht", "Moos", "ledig", "ertrunken", "6. Juni|Abends", "9. Juni", "22 Jahre", "Coop. Rahm"],
]  # fmt: skip
both_ways = pytest.mark.parametrize("outlined", [True, False], ids=["outlines", "lines"])


def read(ontology, drawing, folder, **options):
    return ontobase.extract(ontology, drawing.save(folder), **options)


def as_written(rows):
    return [
        dict(zip(PROPERTIES, (text.replace("¬|", "").replace("|", " ") for text in row), strict=True)) for row in rows
    ]


def changed(rows, **cells):
    """`r1c2="x"` puts x in row 1, column 2."""
    return [[cells.get(f"r{r}c{c}", text) for c, text in enumerate(row)] for r, row in enumerate(rows)]


@both_ways
@pytest.mark.parametrize(("seed", "skew"), list(enumerate([0, 0.01, -0.02, 0.03])))
def test_a_skewed_and_shaky_page_gives_each_row_as_written(outlined, seed, skew, tmp_path):
    drawing = Drawing(outlined, skew, shake=5, seed=seed).table(WIDTHS, HEADINGS, ROWS, height=190)
    drawing.cell((900, 60, 1700, 130), "Sterbebuch 1851")
    assert list(map(dict, read(DEATHS, drawing, tmp_path))) == as_written(ROWS)


def test_a_register_with_its_cell_text_removed_gives_the_boxes(command, tmp_path):
    drawing = Drawing(skew=0.01).table(WIDTHS, HEADINGS, [[""] * 9] * 5)
    done = command("extract", DEATHS, drawing.save(tmp_path), "--format", "jsonl")
    records = [json.loads(line) for line in done.out.splitlines()]
    assert [record["_cells"] for record in records] == [
        {name: {"page": 1, "box": drawing.boxes[row, at]} for at, name in enumerate(PROPERTIES)} for row in range(5)
    ]
    assert len({record["_id"] for record in records}) == 5
    assert not any(name in record for record in records for name in PROPERTIES)


def test_unused_rows_are_no_records_and_an_empty_cell_has_its_box(tmp_path):
    drawing = Drawing().table(WIDTHS, HEADINGS, [*changed(ROWS, r1c7=""), [""] * 9, [""] * 9])
    records = read(DEATHS, drawing, tmp_path)
    assert len(records) == 5
    assert "age" not in records[1]
    assert list(records[1].cells["age"].box) == drawing.boxes[1, 7]


def test_the_cells_of_bare_lines_lie_around_their_writing(tmp_path):
    for record in read(DEATHS, Drawing(False, 0.02).table(WIDTHS, HEADINGS, ROWS, height=190), tmp_path, evidence=True):
        for name, (entry,) in record.evidence.items():
            (left, top, right, bottom), cell = entry.place.box, record.cells[name].box
            assert cell[0] < (left + right) / 2 < cell[2]
            assert cell[1] < (top + bottom) / 2 < cell[3]


@both_ways
@pytest.mark.parametrize("mark", ['"', '" "', "dto.", "Derselbe."])
def test_a_ditto_mark_has_the_value_and_the_evidence_of_where_it_was_stated(outlined, mark, tmp_path):
    drawing = Drawing(outlined).table(WIDTHS, HEADINGS, changed(ROWS, r2c8=mark, r3c8=mark), height=190)
    path = drawing.save(tmp_path)
    records = ontobase.extract(DEATHS, path, evidence=True)
    assert [record["priest"] for record in records] == ["Pfr. Lindl", *["Coop. Rahm"] * 4]
    (entry,) = records[3].evidence["priest"]
    assert entry == records[1].evidence["priest"][0]
    assert records[3].source_text[entry.start : entry.end] == "Coop. Rahm"
    assert records[3].cells["priest"].box[1] > entry.place.box[3]


def test_a_cell_that_spans_rows_holds_for_each(tmp_path):
    drawing = Drawing().table(WIDTHS, HEADINGS, changed(ROWS, r2c2=None, r3c2=None))
    assert [one["residence"] for one in read(DEATHS, drawing, tmp_path)] == [
        "Oberried Nr. 4",
        *["Unterried"] * 3,
        "Moos",
    ]


def test_a_missing_outline_shifts_nothing(tmp_path):
    drawing = Drawing().table(WIDTHS, HEADINGS, ROWS)
    del drawing.regions[9 + 2 * 9 + 3]
    expected = as_written(ROWS)
    del expected[2]["marital_status"]
    assert list(map(dict, read(DEATHS, drawing, tmp_path))) == expected


def test_an_unreadable_heading_is_known_by_its_place_with_a_warning(command, tmp_path):
    drawing = Drawing().table(WIDTHS, [*HEADINGS[:2], "Mxfxnt", *HEADINGS[3:]], ROWS)
    done = command("extract", DEATHS, drawing.save(tmp_path), "--format", "jsonl")
    assert json.loads(done.out.splitlines()[1])["residence"] == "Unterried"
    assert "'Mxfxnt' was taken for residence by its place alone" in done.err


def test_headings_that_look_like_a_row_are_known_by_their_words(tmp_path):
    numbered = [f"{at}. {text}" for at, text in enumerate(HEADINGS, 1)]
    assert list(map(dict, read(DEATHS, Drawing().table(WIDTHS, numbered, ROWS), tmp_path))) == as_written(ROWS)


def test_each_page_of_a_file_is_read(tmp_path):
    first, second = (Drawing().table(WIDTHS, HEADINGS, rows) for rows in (ROWS, ROWS[::-1]))
    records = ontobase.extract(DEATHS, first.save(tmp_path, second), evidence=True)
    assert list(map(dict, records)) == as_written(ROWS + ROWS[::-1])
    assert [one.cells["name"].page for one in records] == [1] * 5 + [2] * 5
    (entry,) = records[6].evidence["name"]
    assert records[6].source_text[entry.start : entry.end] == "Afra Holl"


HOUSEHOLDS = [
    ["Transport", "12", "14", "3", "5", "15", "19"],
    ["Torparen Erik Sund 31, h. Lisa 35, son Per 58", "2", "1", "", "", "2", "1"],
    ["Bonden Nils Berg 22, h. Greta 25, dotter Stina 55,|  pigan Maja Ek 60", "1", "3", "1", "", "2", "3"],
    ["Obebodd lägenhet vid kyrkan", "", "", "", "", "", ""],
    ["Enkan Brita Holm 19, dotter Kajsa 49", "", "1", "", "1", "", "2"],
    [
        "Smeden Olof Ask 40, h. Anna 44, drängen Jon|  Alm 59, drängen Mats Rönn 61,|  b. 2-1",
        "3",
        "1",
        "2",
        "1",
        "5",
        "2",
    ],
    ["Skomakaren Lars Vik 50, h. Eva 52, b. 0-1", "1", "1", "", "1", "1", "2"],
    ["ransp. S:ma", "19", "21", "6", "8", "25", "29"],
]


def census(outlined, rows=HOUSEHOLDS):
    drawing = Drawing(outlined, skew=-0.01, shake=2).table([900, *[100] * 6], [], rows, height=None)
    drawing.cell((0, 100, 900, TOP), "Personernes namn och födelseår")
    for at, text in enumerate(["Mantalsp.|betalande", "Icke påförda|och befriade", "Summa folk¬|mängd"]):
        left = 900 + 200 * at
        drawing.cell((left, 100, left + 200, 220), text)
        drawing.cell((left, 220, left + 100, TOP), "Män.")
        drawing.cell((left + 100, 220, left + 200, TOP), "Qvinnor.", upright=True)
    return drawing


@both_ways
def test_headings_in_levels_hanging_indents_and_carried_sums(outlined, command, tmp_path):
    done = command("extract", CENSUS, census(outlined).save(tmp_path), "--format", "jsonl")
    names = "household", "paying_men", "paying_women", "total_men", "total_women"
    assert [tuple(map(json.loads(line).get, names)) for line in done.out.splitlines()] == [
        ("Torparen Erik Sund 31, h. Lisa 35, son Per 58", 2, 1, 2, 1),
        ("Bonden Nils Berg 22, h. Greta 25, dotter Stina 55, pigan Maja Ek 60", 1, 3, 2, 3),
        ("Enkan Brita Holm 19, dotter Kajsa 49", None, 1, None, 2),
        ("Smeden Olof Ask 40, h. Anna 44, drängen Jon Alm 59, drängen Mats Rönn 61, b. 2-1", 3, 1, 5, 2),
        ("Skomakaren Lars Vik 50, h. Eva 52, b. 0-1", 1, 1, 1, 2),
    ]
    assert "taken for notes (1): 'Obebodd lägenhet vid kyrkan'" in done.err


@both_ways
def test_tables_gives_a_register_with_its_spans(outlined, command, tmp_path):
    (line,) = command("tables", census(outlined).save(tmp_path), "--format", "jsonl").out.splitlines()
    cells = {(one["row"], one["col"]): one for one in json.loads(line)["cells"]}
    assert (cells[0, 5]["text"], cells[0, 5]["colspan"], cells[0, 0]["rowspan"]) == ("Summa folkmängd", 2, 2)
    assert [cells[at, 6]["text"] for at in (1, 2, 3)] == ["Qvinnor.", "19", "1"]


def test_a_name_that_is_spelt_like_a_sum_is_a_record(tmp_path):
    names = ["Carrie Porter", "Erik Sund", "Nils Berg", "Sumner", "Olof Ask", "Lars Vik", "Brita Holm"]
    drawing = Drawing().table([900, 200, 200], ["Name", "Age", "Children"], [[one, "31", "2"] for one in names])
    people = ontobase.parse_ontology("classes: {Person: {properties: {name: {}, age: integer, children: integer}}}")
    assert [one["name"] for one in read(people, drawing, tmp_path)] == names


INDEX = [
    ["Aubry", "Jeanne Odile", "3 mars 1884"],
    ["d°", "Paul Isidore", "17 8bre 886"],
    ["Auger", "Zéphirin", "1er mai 1890"],
    ["", "Marie Sidonie", "22 juin 891"],
    ["Avril", "Louis Firmin", "9 Xbre 883"],
    ["", "Henri Octave", "30 août 888"],
    ["Babin", "Berthe Irma", "12 avril 885"],
    ["", "Jules Aristide", "5 janvier 892"],
    ["Bailly", "Lucie Aglaé", "28 7bre 887"],
    ["Barbe", "Pierre Onésime", "14 février 889"],
]


@both_ways
def test_two_tables_side_by_side_without_headings(outlined, tmp_path):
    drawing = Drawing(outlined, skew=0.015, shake=4)
    for left, rows in ((0, INDEX[:5]), (1500, INDEX[5:])):
        drawing.table([300, 400, 330], [], rows, height=60, left=left)
    records = read(BIRTHS, drawing, tmp_path)
    assert [one["surname"] for one in records] == "Aubry Aubry Auger Auger Avril Avril Babin Babin Bailly Barbe".split()
    assert [[one["given_names"], one["birth_date"]] for one in records] == [row[1:] for row in INDEX]


def test_a_register_of_something_else_is_not_forced_into_the_ontology(tmp_path):
    assert not any(one.cells for one in read(CENSUS, Drawing().table(WIDTHS, HEADINGS, ROWS), tmp_path))


def test_explain_and_classify_know_a_register(command, tmp_path):
    path = Drawing().table(WIDTHS, HEADINGS, ROWS).save(tmp_path)
    assert "'Wohnort' to residence" in " ".join(command("explain", DEATHS, path, "--format", "text").out.split())
    done = command("classify", path, "--ontology", DEATHS, "--ontology", CENSUS, "--format", "jsonl")
    assert json.loads(done.out)["ontology"] == "death-register"


def test_sql_has_the_values_and_the_coordinates_of_their_cells(command, tmp_path):
    name = "O'Neil'); DROP TABLE \"Death\"; --"
    drawing = Drawing().table(WIDTHS, HEADINGS, changed(ROWS, r1c0=name, r1c7="007"))
    command("extract", DEATHS, drawing.save(tmp_path), "-o", tmp_path / "deaths.sql")
    database = sqlite3.connect(":memory:")
    database.executescript((tmp_path / "deaths.sql").read_text("utf-8"))
    query = 'SELECT age, page, "left", top, "right", bottom FROM Death JOIN _cells USING (_id) WHERE name = ? AND property = ?'
    assert database.execute(query, (name, "age")).fetchall() == [("007", 1, *drawing.boxes[1, 7])]
    assert database.execute("SELECT count(*) FROM _cells").fetchone() == (45,)


def test_the_example_gives_what_the_manual_shows():
    records = ontobase.extract(DEATHS, ONTOLOGIES.parent / "registers/deaths.xml")
    assert (len(records), records.report.warnings) == (5, [])
    assert [records[0].cells[name].box for name in ("name", "age")] == [(300, 700, 630, 850), (2520, 700, 2720, 850)]


def test_a_lost_subheading_is_known_by_the_heading_over_it(tmp_path):
    drawing = census(outlined=False)
    drawing.regions.pop()
    assert [one.get("total_women") for one in read(CENSUS, drawing, tmp_path)] == [1, 3, 2, 2, 2]


def test_sums_with_no_label_or_an_unreadable_one_are_known_by_their_size(tmp_path):
    records = read(CENSUS, census(True, changed(HOUSEHOLDS, r0c0="", r7c0="Fxanzq")), tmp_path)
    assert [one["household"][:6] for one in records] == ["Torpar", "Bonden", "Enkan ", "Smeden", "Skomak"]


def test_a_learnt_mapping_can_be_corrected(command, tmp_path):
    path = Drawing().table(WIDTHS, HEADINGS, ROWS).save(tmp_path)
    (tmp_path / "map.yaml").write_text(command("learn", DEATHS, path).out.replace("priest", "remarks"), "utf-8")
    first = json.loads(command("extract", DEATHS, path, "--mapping", "map.yaml").out.splitlines()[0])
    assert (first["name"], first["remarks"], first.get("priest")) == ("Veit Ammer", "Pfr. Lindl", None)


def test_a_receipt_is_no_register(tmp_path):
    items = [[f"Item no {at}", f"{at} x 2.00", f"{2 * at}.00"] for at in range(1, 6)]
    drawing = Drawing(outlined=False).table([250, 200, 200], [], items, height=60)
    for at, text in enumerate(["Thank you for shopping at the Corner Store", "Goods that are sold cannot be returned"]):
        drawing.cell((0, 720 + 60 * at, 650, 780 + 60 * at), text)
    assert not any(one.cells for one in read(BIRTHS, drawing, tmp_path))


SCRIBBLES = st.tuples(*[st.integers(0, 6)] * 4, st.sampled_from(["", "1", "a b", "c|d e", '"']))


@settings(max_examples=12)
@given(st.booleans(), st.lists(SCRIBBLES, unique_by=lambda one: one[:2]))
def test_no_line_is_lost_or_doubled_whatever_stands_over_a_register(tmp_path_factory, outlined, others):
    drawing = Drawing(outlined).table(WIDTHS, HEADINGS, ROWS)
    for left, top, width, height, text in others:
        drawing.cell((330 * left, 150 * top + 100, 330 * (left + width), 150 * (top + height) + 100), text)
    path = drawing.save(tmp_path_factory.mktemp("page"))
    written = "".join(text for _, lines in drawing.regions for text, _ in lines)
    assert sorted(filter(str.isalnum, ontobase.read_text(path))) == sorted(filter(str.isalnum, written))
    assert all(
        box[0] <= box[2] for one in ontobase.extract(DEATHS, path) for box in [one.cells[n].box for n in one.cells]
    )
