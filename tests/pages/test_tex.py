"""PDFs as TeX and Tesseract write them."""

import subprocess

import pypdfium2
import pytest
from reportlab.pdfbase.pdfmetrics import stringWidth
from scanning import needs_ocr
from typesetting import Press

import ontobase


def test_an_accent_that_is_drawn_by_itself_belongs_to_the_letter_under_it():
    press = Press().put(60, 100, "Jurgen Osei, Ankara", 20).put(60, 200, "a ´ alone and `code`", 20)
    press.put(60 + stringWidth("J", "Helvetica", 20) + 2, 100, "¨", 20)
    text = ontobase.read_text(ontobase.Content(press.pdf()))
    assert text.split() == "Jürgen Osei, Ankara a ´ alone and `code`".split()


def test_an_accent_that_was_typed_for_an_apostrophe_stays_one():
    assert ontobase.read_text(Press().put(60, 100, "O´Neil and d´Arc").pdf()) == "O´Neil and d´Arc"


@needs_ocr
def test_a_word_of_a_searchable_scan_has_the_box_that_it_is_printed_in(tmp_path):
    page = pypdfium2.PdfDocument(Press().put(60, 100, "Price: $450 for the boat", 20).pdf())[0]
    page.render(2.5, crop=(0, 640, 0, 0)).to_pil().save(tmp_path / "scan.png", dpi=(180, 180))
    subprocess.run(["tesseract", tmp_path / "scan.png", tmp_path / "scan", "pdf"], check=True, capture_output=True)
    offer = ontobase.parse_ontology("classes: {Offer: {properties: {price: money}}}")
    (record,) = ontobase.extract(offer, tmp_path / "scan.pdf", evidence=True)
    right = 60 + stringWidth("Price: $450", "Helvetica", 20)
    assert record.evidence["price"][0].place.box[2] == pytest.approx(right, abs=3)
