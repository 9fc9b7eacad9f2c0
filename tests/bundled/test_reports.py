"""Forms with numbered boxes, and the `technical-report` ontology."""

import io

from reportlab.pdfgen.canvas import Canvas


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


def test_each_box_is_named_by_its_own_caption(found):
    form = [
        [["1. Report No.", "TR-2018-04"], ["2. Government Accession No.", "PB-99172"]],
        [["4. Title and Subtitle", "Scour at Bridge Piers"], ["5. Report Date", "March 2018"]],
        [["7. Author(s)", "Maren Okafor and John Reed"], ["6. Performing Organization Code"]],
        [["9. Performing Organization Name and Address", "Larkin College", "12 Quay Street"], ["11. Contract or Grant No.", "C-77-310"]],
        [["15. Supplementary Notes", "Anna Weber, project manager"], ["21. No. of Pages", "48"]],
    ]  # fmt: skip
    assert found("technical-report", boxed(form)) == [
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
