"""Reading PDFs: words, forms, properties, options and bad files."""

import io
import json
import pickle
import re
from concurrent.futures import ThreadPoolExecutor

import pypdfium2
import pytest
from conftest import ontology_of
from hypothesis import given, settings
from hypothesis import strategies as st
from reportlab.lib.pdfencrypt import StandardEncryption
from reportlab.pdfbase.pdfmetrics import stringWidth
from typesetting import HEIGHT, Press

import ontobase
from ontobase.errors import Cause

PRICE = "price: {frame: money, count: 1}"
TOTAL = "total: {frame: number, keywords: [total], count: 1}"


def priced(**options):
    return Press(**options).put(60, 100, "Price: $450").pdf()


def three_pages():
    return Press().put(60, 300, "One").turn().put(60, 300, "Two").turn().put(60, 300, "Three").pdf()


def evidence(pdf, properties=PRICE, **options):
    records = ontobase.extract(ontology_of(properties), pdf, evidence=True, **options)
    return [entry for record in records for entries in record.evidence.values() for entry in entries]


def test_equal_values_lead_back_to_their_own_places():
    pdf = Press().put(60, 300, "Café list").turn().stack(60, 100, ["Tea & café: $4.50", "Crème pot: $4.50"], 40).pdf()
    first, second = evidence(pdf, "tea: {frame: money, keywords: [café]}\npot: {frame: money}", records="one")
    text = ontobase.read_text(pdf)
    assert text[first.start : first.end] == text[second.start : second.end] == "$4.50" and first.end < second.start
    left = 60 + stringWidth("Tea & café: ", "Helvetica", 10)
    assert (first.place.page, second.place.page, first.place.path) == (2, 2, None)
    assert first.place.box == pytest.approx((left, 92, left + stringWidth("$4.50", "Helvetica", 10), 102), abs=0.2)
    assert second.place.box[1::2] == (132, 142)
    assert pickle.loads(pickle.dumps(first)) == first


@pytest.mark.parametrize("format", ["jsonl", "csv", "turtle"])
def test_every_format_has_page_and_box(format):
    written = io.BytesIO()
    pdf = Press().put(60, 300, "Prices").turn().put(61, 100, "$450").pdf()
    ontobase.extract(ontology_of(PRICE), pdf, evidence=True).write(written, format)
    shown = {"jsonl": '"page": 2, "box": [61.0, 92.0, 83.2, 102.0]', "csv": "83.2", "turtle": "61.0,92.0,83.2,102.0"}
    assert shown[format] in written.getvalue().decode()


@pytest.mark.parametrize("stated", [0, 90, 180, 270])
@pytest.mark.parametrize("drawn", [0, 90, 180, 270])
def test_a_page_is_read_upright_however_it_is_turned(stated, drawn):
    press = Press(pagesize=(HEIGHT, HEIGHT))
    press.translate(HEIGHT / 2, HEIGHT / 2)
    press.rotate(drawn)
    press.translate(-HEIGHT / 2, -HEIGHT / 2)
    document, saved = (
        pypdfium2.PdfDocument(press.stack(60, 100, ["A fine bicycle", "$450 or offers"]).pdf()),
        io.BytesIO(),
    )
    document[0].set_rotation(stated)
    document.save(saved)
    assert ontobase.read_text(saved.getvalue()) == "A fine bicycle\n$450 or offers"
    assert evidence(saved.getvalue())[0].place.box == pytest.approx((60, 105, 82.2, 115), abs=0.2)


def test_text_that_runs_upwards_is_read_by_itself():
    press = Press().stack(60, 300, ["A fine bicycle for long tours", "Comes with two racks and a bell"])
    press.rotate(90)
    press.drawString(500, -40, "Price: $450")
    pdf = press.pdf()
    assert ontobase.read_text(pdf).endswith("a bell\n\nPrice: $450")
    assert evidence(pdf)[0].place.box == pytest.approx((32, 291.4, 42, 313.7), abs=0.3)


@pytest.mark.parametrize("by_letter", [False, True])
def test_overprinted_text_is_read_once(found, by_letter):
    press = Press()
    for shift in (0, 0.3):
        for at, piece in enumerate("Total 40" if by_letter else ["Total 40"]):
            press.put(60 + shift + stringWidth("Total 40"[:at], "Helvetica", 10), 100, piece)
    pdf = press.pdf()
    assert ontobase.read_text(pdf) == "Total 40"
    assert found(TOTAL, pdf) == [{"total": 40}]


@pytest.mark.parametrize(
    ("printed", "spacing", "read"),
    [
        ("GRAND TOTAL", 1.5, "GRAND TOTAL"),
        ("GRAND TOTAL", 3, "GRAND TOTAL"),
        ("GRAND TOTAL", 6, "GRAND TOTAL"),
        ("G R A N D   T O T A L", 0, "GRAND TOTAL"),
        ("Sizes S M L", 0, "Sizes S M L"),
        ("Choose A B C D", 0, "Choose A B C D"),
        ("Scores 1 2 3 4", 0, "Scores 1 2 3 4"),
    ],
)
def test_spaced_letters_are_words(printed, spacing, read):
    assert ontobase.read_text(Press().put(60, 100, printed, charSpace=spacing).pdf()) == read


def application(labels):
    press = Press().put(60, 70, "Application", 18)
    fields = press.acroForm
    for y, label, name, value in [
        (120, "Applicant", "applicant", "Jo Doe"),
        (150, "Fee", "fee_paid", "$45.00"),
        (180, "Deposit", "deposit", ""),
    ]:
        press.put(60, y, label if labels else "")
        fields.textfield(name=name, value=value, x=160, y=HEIGHT - y - 5, width=200, height=18)
    for y, label, is_ticked in [(210, "Member", True), (240, "Student", False)]:
        press.put(80, y, label if labels else "")
        fields.checkbox(name=label.lower(), checked=is_ticked, x=60, y=HEIGHT - y - 3, size=12)
    fields.textfield(name="pin", value="4711", fieldFlags="password", x=160, y=400, width=200, height=18)
    return press.pdf()


@pytest.mark.parametrize("labels", [True, False])
def test_filled_fields_are_labelled_values(found, labels):
    properties = """
        applicant: {frame: person}
        fee: {frame: money}
        deposit: {frame: money}
        member: {frame: boolean}
        student: {frame: boolean}
    """
    assert found(properties, application(labels), records="one") == [
        {"applicant": "Jo Doe", "fee": 45, "fee_unit": "$", "member": True, "student": False}
    ]
    assert "4711" not in ontobase.read_text(application(labels))


def test_properties_are_embedded_data_and_placeholders_are_not(found):
    press = Press().put(60, 100, "Price: $450")
    press.setAuthor("Maria Lopez")
    pdf = press.pdf()
    assert found(f"{PRICE}\nauthor: {{frame: person}}", pdf)[0]["author"] == "Maria Lopez"
    assert evidence(pdf, f"{PRICE}\nauthor: {{frame: person}}")[1].place.path == "Info/Author"
    assert "untitled" not in ontobase.read_text(pdf)


def test_the_date_of_the_file_is_not_that_of_its_record(found):
    pdf = Press().put(60, 100, "Price: $450").pdf(dated=True)
    assert "dateCreated: 2000-01-01" in ontobase.read_text(pdf)
    assert "date" not in found(f"{PRICE}\ndate: {{frame: date}}", pdf)[0]


@pytest.mark.parametrize(
    ("pages", "read"),
    [("2", "Two"), (2, "Two"), ("1,3", "One Three"), ("2-", "Two Three"), (range(1, 3), "One Two"), ("3-9", "Three")],
)
def test_pages_are_chosen(pages, read):
    assert ontobase.read_text(three_pages(), pages=pages).split() == read.split()


@pytest.mark.parametrize("pages", ["0", "3-1", "one", "", "1,,2", []])
def test_a_wrong_choice_of_pages_is_refused(pages):
    with pytest.raises(ontobase.UsageError, match="counted from 1"):
        ontobase.read_text(three_pages(), pages=pages)


def test_pages_beyond_the_last_are_named():
    with pytest.raises(ontobase.SourceError, match="its last is page 3"):
        ontobase.read_text(three_pages(), pages=7)


def test_locked_damaged_and_empty_files_have_their_own_reasons(command, tmp_path):
    files = {"good": priced(), "locked": priced(encrypt="sesame"), "half": priced()[:600], "empty": b""}
    (tmp_path / "in").mkdir()
    for name, content in files.items():
        (tmp_path / "in" / f"{name}.pdf").write_bytes(content)
    with pytest.warns(ontobase.SourceWarning):
        records = ontobase.extract(ontology_of(PRICE), tmp_path / "in")
    assert [one.cause for one in records.report.failures] == [Cause.EMPTY, Cause.DAMAGED, Cause.LOCKED]
    assert len(records) == 1 and "--password" in records.report.failures[2].detail
    (tmp_path / "price.yaml").write_text(f"classes: {{Thing: {{properties: {{{PRICE}}}}}}}")
    done = command("extract", "price.yaml", "in", "--password", "sesame", "--pages", "1")
    assert [json.loads(line)["_source"] for line in done.out.splitlines()] == ["in/good.pdf", "in/locked.pdf"]
    assert done.returncode == 1 and "half.pdf: it is a damaged PDF" in done.err and "empty.pdf: it is empty" in done.err


def test_a_wrong_password_is_said_to_be_wrong_and_not_repeated():
    with pytest.raises(ontobase.SourceError, match="the password is wrong") as raised:
        ontobase.read_text(priced(encrypt="sesame"), password="barley")
    assert "barley" not in str(raised.value)


def test_a_password_does_not_lock_a_file_that_needs_none():
    restricted = priced(encrypt=StandardEncryption("", "owner", canPrint=0))
    assert ontobase.read_text(restricted, password="sesame") == "Price: $450"


def test_a_font_without_letters_gives_no_rubbish(monkeypatch):
    pdf = Press(pageCompression=0).put(60, 100, "ABCDEFGHIJKLMNOP").pdf()
    monkeypatch.setenv("PATH", "")
    with pytest.raises(ontobase.SourceError, match="Tesseract"):
        ontobase.read_text(pdf.replace(b"ABCDEFGHIJKLMNOP", bytes(range(14, 28)) + b"\3\4"))


def test_blank_pages_are_no_silent_blank():
    with pytest.raises(ontobase.SourceError, match="no text") as raised:
        ontobase.read_text(Press().turn().pdf())
    assert raised.value.cause is Cause.EMPTY


def test_a_picture_without_tesseract_gets_a_notice(monkeypatch):
    from PIL import Image

    saved = io.BytesIO()
    Image.new("L", (200, 200), 200).save(saved, "PDF")
    monkeypatch.setenv("PATH", "")
    with pytest.raises(ontobase.SourceError, match=r"page 1 is a picture.*install"):
        ontobase.read_text(saved.getvalue())


@pytest.mark.parametrize("name", [None, "download", "page.html", "SCAN.PDF", "table.csv"])
def test_a_pdf_is_known_by_its_content(found, name):
    assert found(PRICE, priced(), name=name) == [{"price": 450, "price_unit": "$"}]


@settings(max_examples=60)
@given(st.lists(st.tuples(st.integers(0, 9000), st.integers(0, 255)), min_size=1, max_size=12))
def test_any_damage_gives_text_or_a_message(changes):
    content = bytearray(Press(pageCompression=0).rows(100, [("Name", "Price"), ("Tent", "$45")] * 2, ruled=True).pdf())
    for at, byte in changes:
        content[at % len(content)] = byte
    try:
        assert ontobase.read_text(ontobase.Content(bytes(content), "a.pdf"))
    except ontobase.SourceError as error:
        assert error.cause in (Cause.DAMAGED, Cause.EMPTY)


def test_threads_may_read_at_once():
    pdf = three_pages()
    with ThreadPoolExecutor(4) as pool:
        assert len(set(pool.map(ontobase.read_text, [pdf] * 40))) == 1


@pytest.mark.parametrize("explained", [False, True])
def test_the_html_view_draws_boxes_on_the_page(explained):
    pdf, written = Press().put(60, 300, "<b>Prices").turn().put(119, 429, "$450").pdf(), io.BytesIO()
    result = (
        ontobase.explain(ontology_of(PRICE), pdf)
        if explained
        else ontobase.extract(ontology_of(PRICE), pdf, evidence=True)
    )
    result.write(written, "html")
    page = written.getvalue().decode()
    (target,) = set(re.findall(r'href="#([^"]+)"', page))
    assert page.count('src="data:image/jpeg') == page.count(f'id="{target}"') == 1 and "<b>Prices" not in page
    assert f'<i id="{target}" title="price" style="left:20.00%;top:50.00%' in page and 'alt="Page 2"' in page


def test_the_mark_of_a_footnote_is_no_digit_of_the_price(found):
    pdf = Press().put(60, 100, "Price: $45").put(60 + stringWidth("Price: $45", "Helvetica", 10), 96.5, "1", 6).pdf()
    assert ontobase.read_text(pdf) == "Price: $45¹"
    assert found(PRICE, pdf) == [{"price": 45, "price_unit": "$"}]


@pytest.mark.parametrize(("height", "price"), [(3, 450), (-1.5, 380)])
def test_a_price_that_is_struck_through_loses_and_an_underlined_one_does_not(found, height, price):
    press = Press().put(60, 100, "$380 $450")
    press.line(60, HEIGHT - 100 + height, 82, HEIGHT - 100 + height)
    assert found(PRICE, press.pdf(), records="one")[0]["price"] == price


def test_the_letters_of_a_font_of_signs_are_read_as_those_signs(found):
    press = Press().put(60, 100, "Heating:").put(135, 100, "gas").put(185, 100, "oil").put(60, 130, "The end.")
    for x, y, code in ((120, 100, "o"), (170, 100, "x"), (110, 130, "n")):
        press.put(x, y, code, 10, "Helvetica-Oblique")
    pdf = press.pdf().replace(b"/Helvetica-Oblique", b"/Wingdings-Regular")
    assert ontobase.read_text(pdf).split() == "Heating: ☐ gas ☒ oil The end. ■".split()
