"""Forms with numbered boxes, and the `technical-report` ontology."""

import io

import pytest
from report_forms import DOT_F_1700_7, ENTRIES, SF_298_OF_1989, SF_298_OF_1998, add_cover, add_form, as_table
from reportlab.pdfgen.canvas import Canvas
from scanning import needs_ocr, saved, scanned
from typesetting import Press

import ontobase

EDITIONS = {"2-89": SF_298_OF_1989, "8-98": SF_298_OF_1998, "DOT": DOT_F_1700_7}
each_edition = pytest.mark.parametrize("edition", EDITIONS.values(), ids=EDITIONS)
ON_THE_FORM = {
    "title": ENTRIES["title"],
    "authors": ["Maren Okafor", "John R. Reed", "Karin Lindqvist"],
    "report_date": "2018-03",
    "report_number": ["HB/CR-18/207", "WCI-TR-2018-04"],
    "contract_number": ["N00014-92-C-1234"],
    "performing_organization": "Westhaven Coastal Institute",
}
ON_THE_COVER = {
    "title": "Scour at Piers in Tidal Channels",
    "authors": ["Samir Haddad", "Alice Byrne"],
    "report_date": "2019-06",
    "report_number": ["WCI-TR-2018-99"],
    "contract_number": ["HB-77-310"],
    "performing_organization": "Larkin College",
}


@pytest.fixture
def report(found):
    def read(document, **options):
        (record,) = found("technical-report", document, **options)
        return {name: sorted(own) if name == "report_number" else own for name, own in record.items()}

    return read


@each_edition
@pytest.mark.parametrize(
    "setting",
    [
        {},
        {"ruled": False},
        {"beside": True},
        {"beside": True, "ruled": False},
        {"values_last": True, "drop": 4},
        {"fillable": True},
        {"indent": 20},
    ],
    ids=str,
)
def test_the_form_wins_over_the_cover_however_it_is_set(report, edition, setting):
    assert report(add_form(add_cover(Press()).turn(), edition, **setting).pdf()) == ON_THE_FORM


@each_edition
@pytest.mark.parametrize("caption_cells", [False, True])
def test_a_form_may_be_a_table_in_text_that_flows(report, edition, caption_cells):
    assert report(as_table(edition, caption_cells)) == ON_THE_FORM


@needs_ocr
def test_a_scanned_form_that_lies_askew_is_read(report):
    picture = scanned(add_form(Press(), SF_298_OF_1998).pdf()).crop((0, 0, 1785, 1750))
    assert report(saved(picture.rotate(0.8, resample=3, fillcolor=255), "PNG")) == ON_THE_FORM


def test_a_report_without_a_form_is_read_from_its_cover(report):
    assert report(add_cover(Press()).pdf()) == ON_THE_COVER


@pytest.mark.parametrize("number", ["WCI/TM—2014-216", "ERDC/CHL TR-04-3", "DOT HS 809 712"])
def test_a_report_number_may_have_a_long_dash_or_spaces(report, number):
    cover = f"<p>{number}</p><h1>Scour at Piers</h1><p>FY 2019</p><p>Harbor Systems, Inc.</p><p>ME 04101</p>"
    record = report(cover)
    assert (record["report_number"], record["performing_organization"]) == ([number], "Harbor Systems, Inc.")


@pytest.mark.parametrize("has_form", [True, False])
def test_the_form_is_found_on_a_late_page_and_not_in_the_contents_or_its_instructions(report, has_form):
    press = (
        add_cover(Press()).turn().stack(60, 90, ["1. Author index ... 3", "Report Documentation Page ... 41"]).turn()
    )
    for page in range(38):
        press.stack(60, 90, [f"The depth at pier {page} was measured on day {day}." for day in range(20)]).turn()
    advice = [f"{box[4]}. Enter what is asked for, as it appears in the report." for box in SF_298_OF_1998[2]]
    press.put(60, 60, "INSTRUCTIONS FOR COMPLETING SF 298").stack(40, 90, advice, 30, size=8).turn()
    if has_form:
        add_form(press, SF_298_OF_1998)
    assert report(press.pdf()) == (ON_THE_FORM if has_form else ON_THE_COVER)


@pytest.mark.parametrize("cut", [3, 8])
def test_a_form_may_run_over_two_pages(report, cut):
    name, footer, boxes = DOT_F_1700_7
    press = add_cover(Press()).turn().turn().turn().turn()
    add_form(add_form(press, (name, "", boxes[:cut])).turn(), ("", footer, boxes[cut:]))
    assert report(press.pdf()) == ON_THE_FORM


def test_what_ocr_and_narrow_boxes_break_is_mended(report):
    name, footer, boxes = DOT_F_1700_7
    misread = {
        "2. Government Accession No.": "2 Government Accession No.",
        "4. Title and Subtitle": "4, Titie and Subtitle",
    }
    boxes = [(*box[:4], misread.get(box[4], box[4]), box[5]) for box in boxes]
    entries = ENTRIES | {"contract": "N00014-92-C-\n1234", "sponsor's number": "HB/CR- 18/207"}
    assert report(add_form(Press(), (name, footer, boxes), entries, ruled=False).pdf()) == ON_THE_FORM


def test_the_cover_fills_an_empty_box_and_the_rest_of_the_form_does_not(report):
    entries = ENTRIES | {"authors": "", "date": "", "contract": "N/A"}
    gaps = {name: ON_THE_COVER[name] for name in ("authors", "report_date", "contract_number")}
    assert report(add_form(add_cover(Press()).turn(), DOT_F_1700_7, entries).pdf()) == ON_THE_FORM | gaps
    assert report(add_form(Press(), DOT_F_1700_7, entries).pdf()).keys() == ON_THE_FORM.keys() - gaps


def test_a_blank_form_leaves_the_cover_alone(report):
    assert report(add_form(add_cover(Press()).turn(), SF_298_OF_1989, {}).pdf()) == ON_THE_COVER


@pytest.mark.parametrize(
    ("written", "value"),
    [("04-03-2018", "2018-03-04"), ("03-15-2018", "2018-03-15"), ("XX-03-2018", "2018-03"), ("00-00-2018", "2018"),
     ("MAR 2018", "2018-03"), ("20180304", "2018-03-04"), ("March 2018 (revised)", "2018-03"),
     ("Final, March 2018", "2018-03"), ("DEC 02", "2002-12"), ("9/98", "1998-09"), ("201803", "2018-03"),
     ("14. March 2018", "2018-03-14"), ("2018-03-00", "2018-03")],
)  # fmt: skip
def test_a_date_is_read_as_its_caption_asks(report, written, value):
    assert report(add_form(Press(), SF_298_OF_1998, ENTRIES | {"date": written}).pdf())["report_date"] == value


@pytest.mark.parametrize(
    ("written", "names"),
    [
        ("Okafor, Maren; Reed, John R.; van Dijk, Pieter", ["Okafor, Maren", "Reed, John R.", "van Dijk, Pieter"]),
        ("Okafor, M., Reed, J.R., and Lindqvist, K.", ["Okafor, M.", "Reed, J.R.", "Lindqvist, K."]),
        ("Okafor, Maren\nReed, John R., Jr.", ["Okafor, Maren", "Reed, John R., Jr."]),
        ("Okafor, Maren; Reed,\nJohn R.", ["Okafor, Maren", "Reed, John R."]),
        ("Maren Okafor, Ph.D., P.E.; Dr. John Reed (Larkin College)", ["Maren Okafor", "John Reed"]),
        ("Maren Okafor, John\nReed and K.\nLindqvist", ["Maren Okafor", "John Reed", "K. Lindqvist"]),
        ("Maren Okafor, P.E.\nJohn Reed, Battelle\nXiaoling Qiu", ["Maren Okafor", "John Reed", "Xiaoling Qiu"]),
        ("Maren Okafor and John R.\nReed", ["Maren Okafor", "John R. Reed"]),
        ("M. OKAFOR AND J. R. REED", ["M. OKAFOR", "J. R. REED"]),
        ("Okafor, M., J.R. Reed, and K. Lindqvist", ["Okafor, M.", "J.R. Reed", "K. Lindqvist"]),
        ("Reed, John R., Major, USAF", ["Reed, John R."]),
        ("Edited by Maren Okafor and John Reed, U.S. Army", ["Maren Okafor", "John Reed"]),
        ("Capt John Reed, USAF", ["John Reed"]),
        ("Westhaven Coastal Institute", ["Westhaven Coastal Institute"]),
        ("Harbor Systems, Inc.", ["Harbor Systems, Inc."]),
    ],
)
def test_the_authors_box_is_split_into_names(report, written, names):
    assert report(add_form(Press(), DOT_F_1700_7, ENTRIES | {"authors": written}).pdf())["authors"] == names


@pytest.mark.parametrize(
    ("written", "numbers"),
    [("NAS1-19480\nWU 505-90-52-01", ["NAS1-19480"]), ("C-F19628-95-C-0003\nPR-2304", ["F19628-95-C-0003"]),
     ("G: 9312345\nTask No. A-12", ["9312345"]), ("WU 505-90-52-01", None)],
)  # fmt: skip
def test_only_contracts_and_grants_are_taken_from_the_funding_numbers(report, written, numbers):
    assert (
        report(add_form(Press(), SF_298_OF_1989, ENTRIES | {"funding": written}).pdf()).get("contract_number")
        == numbers
    )


@pytest.mark.parametrize(
    ("edition", "name"), list(zip(EDITIONS.values(), ["SF 298 (2-89)", *["documentation page"] * 2], strict=True))
)
def test_the_evidence_names_the_template(edition, name):
    (record,) = ontobase.extract("technical-report", ontobase.Content(add_form(Press(), edition).pdf()), evidence=True)
    assert {one.rule for own in record.evidence.values() for one in own} == {f"form {name}"}
    assert [one.text for one in record.evidence["authors"]] == ON_THE_FORM["authors"]


@pytest.mark.parametrize(
    ("box", "written", "name", "value"),
    [
        ("number", "DOT HS 809 712", "report_number", ["DOT HS 809 712", "HB/CR-18/207"]),
        ("number", "ERDC/CHL TR-04-3, Vol. 2", "report_number", ["ERDC/CHL TR-04-3", "HB/CR-18/207"]),
        ("number", "Same as block 11", "report_number", ["HB/CR-18/207"]),
        ("contract", "Contract DASW01 04 C 0003, Task 3", "contract_number", ["DASW01 04 C 0003"]),
        ("performer", "Commander\nLarkin Center ATTN: LC-2", "performing_organization", "Larkin Center"),
        ("performer", "Larkin School Westhaven, ME 04101", "performing_organization", "Larkin School"),
        ("title", "Long-\nterm Scour:\n2. Field Data (U)", "title", "Long-term Scour: 2. Field Data"),
    ],
)
def test_a_box_gives_all_of_its_value_and_no_more(report, box, written, name, value):
    assert report(add_form(Press(), SF_298_OF_1998, ENTRIES | {box: written}).pdf())[name] == value


def test_captions_may_be_abbreviated_and_have_long_remarks(report):
    others = {
        "1. Report No.": "1. Report #",
        "4. Title and Subtitle": "4. Title & Subtitle",
        "7. Author(s)": "7. Author/s (If there are several, give them in the order that they have on the cover, one to a line.)",
        "8. Performing Organization Report No.": "8. Performing Org. Rept. Number",
        "11. Contract or Grant No.": "11. Contract(C)/Grant(G) No.",
    }
    boxes = [(*box[:4], others.get(box[4], box[4]), box[5]) for box in DOT_F_1700_7[2]]
    assert report(add_form(add_cover(Press()).turn(), ("Report Data", "", boxes)).pdf()) == ON_THE_FORM


def boxed(rows):
    file = io.BytesIO()
    canvas = Canvas(file)
    canvas.setFont("Helvetica", 9)
    for number, row in enumerate(rows):
        for column, lines in enumerate(row):
            left, top = 50 + 250 * column, 780 - 56 * number
            canvas.rect(left, top - 56, 250, 56)
            for index, line in enumerate(lines):
                canvas.drawString(left + 4, top - 12 - 14 * index, line)
    canvas.save()
    return file.getvalue()


UNTEMPLATED = """
title: {frame: text, count: 1, keywords: [title and subtitle]}
authors: {frame: person, count: 0..*, keywords: [author s], unless: [supplementary notes]}
report_date: {frame: date}
report_number: {frame: identifier, count: 0..*, keywords: [report no]}
contract_number: {frame: identifier, count: 0..*, keywords: [contract or grant no]}
performing_organization: {pattern: '^[A-Z][^0-9,]+$', weak: true, keywords: [performing organization name and address]}
"""


@pytest.mark.parametrize("ontology", ["technical-report", UNTEMPLATED], ids=["with a template", "without"])
def test_each_box_is_named_by_its_own_caption(found, ontology):
    form = [
        [["1. Report No.", "TR-2018-04"], ["2. Government Accession No.", "PB-99172"]],
        [["4. Title and Subtitle", "Scour at Bridge Piers"], ["5. Report Date", "March 2018"]],
        [["7. Author(s)", "Maren Okafor and John Reed"], ["6. Performing Organization Code"]],
        [["9. Performing Organization Name and Address", "Larkin College", "12 Quay Street"], ["11. Contract or Grant No.", "C-77-310"]],
        [["15. Supplementary Notes", "Anna Weber, project manager"], ["21. No. of Pages", "48"]],
    ]  # fmt: skip
    assert found(ontology, boxed(form)) == [
        {
            "title": "Scour at Bridge Piers",
            "authors": ["Maren Okafor", "John Reed"],
            "report_date": "2018-03",
            "report_number": ["TR-2018-04"],
            "contract_number": ["C-77-310"],
            "performing_organization": "Larkin College",
        }
    ]


def test_numbered_things_in_boxes_are_no_form(found):
    makes = ["Honda", "Ford", "Toyota", "Mazda"]
    lots = [[f"{number}. {make} estate", f"Asking ${number},500"] for number, make in enumerate(makes, 1)]
    records = found(
        "make: {lexicon: car-makes, count: 1}\nprice: {frame: money, count: 1}", boxed([lots[:2], lots[2:]])
    )
    assert sorted((one["price"], one["make"]) for one in records) == list(
        zip(range(1500, 5000, 1000), makes, strict=True)
    )
