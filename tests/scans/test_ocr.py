"""Pictures and scanned PDFs, through Tesseract."""

import io
import re
from decimal import Decimal

import pypdfium2
import pytest
from PIL import Image, ImageChops
from reportlab.lib.utils import ImageReader
from reportlab.pdfgen.canvas import Canvas
from scanning import drawn, needs_ocr, saved, scanned

import ontobase
from ontobase.errors import Cause, SourceError
from ontobase.layout.model import Box, Word
from ontobase.readers import tesseract
from ontobase.readers.ocr_words import Rated, agreed, mended

ORDER = "classes: {Order: {properties: {customer: person, date: date, total: money}}}"
RECORD = {"customer": "Maria Lopez", "date": "2021-04-25", "total": Decimal("48.50"), "total_unit": "$"}


def order(total="$48.50"):
    rows = [("Customer", "Maria Lopez"), ("Date", "25 April 2021"), ("Total", total)]
    texts = [
        (left, 40 + 22 * row, text) for row, pair in enumerate(rows) for left, text in zip((30, 120), pair, strict=True)
    ]
    return drawn(texts, size=(260, 120))


def transparent(picture):
    ink = Image.new("LA", picture.size)
    ink.putalpha(picture.point(lambda level: 255 - level))
    return saved(ink, "PNG")


def held_sideways(picture):
    exif = Image.Exif()
    exif[0x0112] = 6
    return saved(picture.rotate(90, expand=True), "JPEG", exif=exif)


def shaded(picture):
    light = (
        Image.linear_gradient("L")
        .rotate(-90)
        .resize(picture.size)
        .point(lambda level: min(255, level * level // 120 + 70))
    )
    return ImageChops.multiply(picture.point(lambda level: 70 + level * 185 // 255), light)


SCANS = {
    "plain.png": lambda picture: saved(picture, "PNG"),
    "transparent.png": transparent,
    "deep.png": lambda picture: saved(
        picture.convert("I").point(lambda level: 5000 + level * 200).convert("I;16"), "PNG"
    ),
    "phone.JPG": held_sideways,
    "upside down.tif": lambda picture: saved(picture.rotate(180), "TIFF"),
    "askew.jpg": lambda picture: saved(picture.rotate(1.5, Image.Resampling.BICUBIC, fillcolor=255), "JPEG"),
    "in a shadow.jpg": lambda picture: saved(shaded(picture), "JPEG"),
    "scan.pdf": lambda picture: saved(picture, "PDF", resolution=216),
    "sideways.pdf": lambda picture: saved(picture.rotate(90, expand=True), "PDF", resolution=216),
}


@needs_ocr
@pytest.mark.parametrize("name", sorted(SCANS.keys() - {"plain.png", "scan.pdf"}))
def test_a_scan_gives_its_record_however_it_was_made(found, name):
    assert found(ORDER, SCANS[name](scanned(order())), name=name) == [RECORD]


def test_a_sentence_a_table_and_a_pdf_give_that_record_too(found):
    sentence = "The customer Maria Lopez paid a total of $48.50 on 25 April 2021."
    table = "<table><tr><th>Customer<td>Maria Lopez<tr><th>Date<td>25 April 2021<tr><th>Total<td>$48.50</table>"
    assert found(ORDER, sentence) == found(ORDER, table) == found(ORDER, order()) == [RECORD]


@pytest.mark.parametrize(
    ("readings", "text"),
    [
        (["Finch 7 Quay", "Fiuch 7 Qnay", "Finch 1 Quay"], "Finch 7 Quay"),
        (["TOTAI 12.00", "TOTAI 12.68", "T0TAI 12.68"], "TOTAL 12.00"),
        (["3.15 3.75", "3.15 3.15"], "3.15 3.15"),
        (["Finch GMBN €O.55"], "Finch GMBH €0.55"),
    ],
)
def test_readings_vote_and_usual_misreadings_are_mended(readings, text):
    rated = [
        [Rated(Word(word, Box(100 * at, 0, 100 * at + 80, 20), 20), 60) for at, word in enumerate(one.split())]
        for one in readings
    ]
    assert " ".join(word.text for word in mended(agreed(rated, is_slip=True))) == text


@pytest.mark.parametrize(
    ("readings", "rating"),
    [(["802.1Q at 5.00"], 92), (["2023.Q1 4Q.22 5.00"], 80), (["Nart Tatal"], 80), (["1986", "1986", "1980"], 90)],
)
def test_what_was_read_well_is_not_made_into_a_bill(readings, rating):
    rated = [
        [Rated(Word(word, Box(100 * at, 0, 100 * at + 80, 20), 20), rating) for at, word in enumerate(one.split())]
        for one in readings
    ]
    assert " ".join(word.text for word in mended(agreed(rated, is_slip=False))) == readings[0]


def test_typewritten_capitals_are_no_table():
    lines = ["A STUDY OF THE SOCIAL IMPACT OF THE", "WINTER OLYMPICS ON THE POVERTY", "LEVEL OF CITIZENS OF NORWAY"]
    strings = (
        f'<String CONTENT="{word[0]}" HPOS="{20 + 22 * word.start()}" VPOS="{60 + 72 * row}" '
        f'WIDTH="{22 * len(word[0]) - 3}" HEIGHT="27"/>'
        for row, line in enumerate(lines)
        for word in re.finditer(r"\w+", line)
    )
    page = f'<Page WIDTH="1800" HEIGHT="2400"><TextBlock><TextLine>{"".join(strings)}</TextLine></TextBlock></Page>'
    text = ontobase.read_text(f"<alto><Layout>{page}</Layout></alto>".encode())
    assert text.replace("\n\n", " ").replace("\n", " ") == " ".join(lines)


@needs_ocr
def test_boxes_are_in_pixels_for_a_picture_and_in_points_for_a_pdf():
    for name, scale in (("plain.png", 3), ("scan.pdf", 1)):
        (record,) = ontobase.extract(ontobase.parse_ontology(ORDER), SCANS[name](scanned(order())), evidence=True)
        assert (record["customer"], record["total"]) == (RECORD["customer"], RECORD["total"])
        assert [side / scale for side in record.evidence["total"][0].place.box] == pytest.approx(
            [120, 75, 153, 85], abs=2
        )


@needs_ocr
def test_the_pages_of_a_tiff_can_be_chosen():
    tiff = saved(scanned(order()), "TIFF", save_all=True, append_images=[scanned(order("$17.25"))])
    (record,) = ontobase.extract(ontobase.parse_ontology(ORDER), tiff, pages="2", evidence=True)
    assert (str(record["total"]), record.evidence["total"][0].place.page) == ("17.25", 2)


@needs_ocr
def test_a_scanned_form_is_read_with_what_was_typed_into_its_fields(found):
    file = io.BytesIO()
    canvas = Canvas(file, pagesize=(260, 120))
    canvas.drawImage(ImageReader(scanned(order(""))), 0, 0, 260, 120)
    canvas.acroForm.textfield(value="$48.50", name="Text1", x=120, y=32, width=80, height=14, borderWidth=0)
    canvas.showPage()
    canvas.save()
    assert found(ORDER, file.getvalue()) == [RECORD]


@needs_ocr
def test_a_blank_picture_says_so():
    records = ontobase.extract("receipt", saved(Image.new("L", (200, 200), 255), "PNG"))
    assert not records and "OCR found no text" in str(records.report.warnings)


@needs_ocr
def test_a_missing_language_and_the_time_limit_are_named(monkeypatch):
    picture = saved(scanned(order()), "PNG")
    with pytest.raises(SourceError, match="apt install tesseract-ocr-qqq"):
        ontobase.read_text(picture, language="eng+qqq")
    monkeypatch.setattr(tesseract, "TIME_LIMIT", 0)
    with pytest.raises(SourceError, match="stopped after 0 seconds"):
        ontobase.read_text(picture)


def test_without_tesseract_a_picture_says_how_to_install_it_and_other_pages_are_kept(monkeypatch, tmp_path):
    monkeypatch.setenv("PATH", str(tmp_path))
    scan = saved(scanned(order()), "PDF", resolution=216)
    for source in (saved(scanned(order()), "PNG"), scan):
        with pytest.raises(SourceError, match="apt install tesseract-ocr"):
            ontobase.read_text(source)
    both, file = pypdfium2.PdfDocument(order()), io.BytesIO()
    both.import_pages(pypdfium2.PdfDocument(scan))
    both.save(file)
    records = ontobase.extract(ontobase.parse_ontology(ORDER), file.getvalue())
    assert str(records[0]["total"]) == "48.50"
    assert "page 2 is a picture" in str(records.report.warnings)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (lambda: b"", Cause.EMPTY),
        (lambda: b"no picture", Cause.DAMAGED),
        (lambda: saved(scanned(order()), "PNG")[:900], Cause.DAMAGED),
        (lambda: saved(Image.new("1", (40_000, 8)), "PNG"), Cause.TOO_LARGE),
        (lambda: saved(Image.new("1", (12_000, 12_000)), "PNG"), Cause.TOO_LARGE),
    ],
)
def test_a_bad_picture_is_refused_with_its_cause(content, cause):
    with pytest.raises(SourceError) as error:
        ontobase.read_text(ontobase.Content(content(), "a.png"))
    assert error.value.cause is cause
