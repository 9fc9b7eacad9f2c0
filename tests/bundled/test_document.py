"""The `document` ontology, on files that are made here."""

import io
import json
import re
import textwrap
import zipfile
from datetime import date

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from office_files import WRITERS
from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.ttfonts import TTFont
from reportlab.pdfgen.canvas import Canvas
from scanning import drawn
from typesetting import Press

import ontobase

PROSE = (
    "The tides of this sea have been measured for more than three hundred years, and the records that were kept in "
    "its harbours show how the height of a storm surge depends on the wind and on the phase of the moon."
)
LONG = " ".join([PROSE] * 3)
SPACES = (
    'xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main" xmlns:v="urn:schemas-microsoft-com:vml" '
    'xmlns:dc="http://purl.org/dc/elements/1.1/" xmlns:dcterms="http://purl.org/dc/terms/" '
    'xmlns:cp="http://schemas.openxmlformats.org/package/2006/metadata/core-properties"'
)
RELATIONS = """<Relationships xmlns="http://schemas.openxmlformats.org/package/2006/relationships">
<Relationship Id="a" Target="word/document.xml" Type="http://schemas.openxmlformats.org/officeDocument/2006/relationships/officeDocument"/>
<Relationship Id="b" Target="docProps/core.xml" Type="http://schemas.openxmlformats.org/package/2006/relationships/metadata/core-properties"/>
</Relationships>"""


def paragraph(text, size=11):
    return f'<w:p><w:r><w:rPr><w:sz w:val="{2 * size}"/></w:rPr><w:t>{text}</w:t></w:r></w:p><w:p/>'


def docx(*body, properties="", name="paper.docx"):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w") as package:
        package.writestr("[Content_Types].xml", "<Types/>")
        package.writestr("_rels/.rels", RELATIONS)
        package.writestr("word/document.xml", f"<w:document {SPACES}><w:body>{''.join(body)}</w:body></w:document>")
        package.writestr("docProps/core.xml", f"<cp:coreProperties {SPACES}>{properties}</cp:coreProperties>")
    return ontobase.Content(file.getvalue(), name)


def pdf(*lines, pages=1):
    """Each line is its text, its size, and perhaps its left edge and height."""
    canvas, top = Canvas(file := io.BytesIO(), invariant=True), 780
    for text, size, *place in lines:
        top -= 0 if place else 1.3 * size
        canvas.setFont("Helvetica", size)
        canvas.drawString(*(place or (70, top)), text)
    for number in range(1, pages):
        canvas.showPage()
        canvas.drawString(70, 400, f"Chapter {'x' * number}")
    canvas.save()
    return ontobase.Content(file.getvalue(), "paper.pdf")


def entry(source, ontology="document", **options):
    source = ontobase.Content(source, format="html") if isinstance(source, str) else source
    (record,) = ontobase.extract(ontology, source, evidence=True, **options)
    return record


def origin(record, name):
    return record.evidence[name][0].rule


def test_a_title_in_a_control_a_date_in_a_text_box_and_a_tracked_price():
    control = f'<w:sdt><w:sdtPr><w:alias w:val="Title"/></w:sdtPr><w:sdtContent>{paragraph("Harbour Dues", 24)}</w:sdtContent></w:sdt>'
    box = f"<w:p><w:r><w:pict><v:shape><v:textbox><w:txbxContent>{paragraph('4 May 2021')}</w:txbxContent></v:textbox></v:shape></w:pict></w:r></w:p>"
    price = '<w:p><w:r><w:t xml:space="preserve">Price: $</w:t></w:r><w:del><w:r><w:delText>10</w:delText></w:r></w:del><w:ins><w:r><w:t>12</w:t></w:r></w:ins></w:p>'
    ontology = ontobase.parse_ontology(
        "classes: {Notice: {properties: {title: document-title, date: document-date, price: money}}}"
    )
    record = entry(docx(control, box, price), ontology)
    assert (record["title"], record["date"], record["price"]) == ("Harbour Dues", date(2021, 5, 4), 12)


def test_a_cover_gives_its_title_and_not_its_issuer_banner_or_date():
    record = entry(
        pdf(
            ("University of New Carthage", 24),
            ("DRAFT", 30),
            ("", 30),
            ("Storm Surges and the Defence of", 20),
            ("Low Coasts*", 16),
            ("", 20),
            ("Maren Okafor", 12, 70, 560),
            ("J. R. Lindqvist", 12, 350, 560),
            ("March 2021", 22, 70, 300),
        )
    )
    assert record["title"] == "Storm Surges and the Defence of Low Coasts"
    assert (record["authors"], str(record["date"])) == (["Maren Okafor", "J. R. Lindqvist"], "2021-03")
    assert (origin(record, "title"), record.evidence["title"][0].place.page) == ("prominence", 1)


def test_only_the_first_pages_are_read():
    def with_abstract_on(page):
        press = Press().put(60, 100, "Storm Surges", 20)
        for _ in range(1, page):
            press.turn().put(60, 100, "Left blank")
        press.put(60, 200, "A b s t r a c t" if page == 3 else "Abstract", 12, "Helvetica-Bold")
        return entry(press.stack(60, 225, textwrap.wrap(LONG, 60)).pdf())

    assert [with_abstract_on(page).get("abstract") for page in (1, 2, 3, 4)] == [LONG, LONG, LONG, None]


def test_the_pages_after_a_cover_tell_the_language():
    press = Press().put(60, 100, "Universität Kiel", 12).put(60, 200, "Sturmfluten", 20).turn()
    assert entry(press.stack(60, 100, textwrap.wrap(PROSE * 4, 70)).pdf())["language"] == "en"


def test_an_articles_body_tells_its_language_and_its_footnotes_are_read():
    body = "Die Gezeiten dieses Meeres werden seit mehr als dreihundert Jahren in vielen seiner Häfen gemessen, und "
    press = Press().put(60, 60, "Sturmfluten", 20).put(60, 90, "Abstract", 12, "Helvetica-Bold")
    press.stack(60, 110, textwrap.wrap(LONG, 80)).put(60, 260, "1 Einleitung", 12, "Helvetica-Bold")
    press.stack(60, 280, textwrap.wrap(body * 20, 80))
    record = entry(press.put(60, 760, "the text of this paper is Copyright 2004 Harbor Press", 8).pdf())
    assert (record["language"], str(record["date"]), record["abstract"]) == ("de", "2004", LONG)


@pytest.mark.parametrize(("lines", "first"), [(2, 0), (2, 1), (25, 0)])
def test_a_ruled_table_of_labels_and_values_tells_of_its_document(lines, first):
    rows = [("Project title", "Storm Surges on Low Coasts"), ("Author", "Maren Okafor"), ("Supervisor", "Anna Weber")]
    boxes = [(left, 85 + 24 * at, right, 109 + 24 * at) for at in range(3) for left, right in ((60, 180), (180, 520))]
    cells = [text for row in rows[first:] + rows[:first] for text in row]
    texts = [(left + 4, top + 15, text) for (left, top, *_), text in zip(boxes, cells, strict=True)]
    texts += [(60, 260 + 14 * at, line) for at, line in enumerate(textwrap.wrap(PROSE * 12, 80)[:lines])]
    record = entry(drawn([(60, 60, "*Research Summary Sheet"), *texts], boxes))
    assert (record["title"], record["authors"]) == ("Storm Surges on Low Coasts", ["Maren Okafor"])


def test_a_french_cover_is_not_english_for_the_nouns_that_both_have():
    nouns = "Introduction Population Transport Construction Production Agriculture Commerce Finances Conclusion Sources"
    assert entry(f"<p>Table des matières {nouns} Annexes Services Culture Index</p>")["language"] == "fr"


def test_a_raised_digit_in_an_abstract_does_not_lengthen_a_number():
    press = Press().put(60, 100, "Storm Surges", 20).put(60, 150, "Abstract", 12, "Helvetica-Bold")
    text = press.beginText(60, 660)
    for part, size, rise in (
        ("The sea rose by about 45", 10, 0),
        ("1", 6, 4),
        (" inches on the low coasts that we know of.", 10, 0),
    ):
        text.setFont("Helvetica", size)
        text.setRise(rise)
        text.textOut(part)
    press.drawText(text)
    assert "45¹ inches" in entry(press.pdf())["abstract"]


def assert_evidence_counts_in_the_text(source):
    record, text = entry(source), ontobase.read_text(source)
    assert record.flat() == ontobase.extract("document", source)[0].flat()
    for name in record.keys() & {"title", "authors", "date", "abstract", "embedded_authors", "embedded_created"}:
        for value, one in zip(record.found[name], record.evidence[name], strict=True):
            assert one.text == text[one.start : one.end] == record.source_text[one.start : one.end] != ""
            assert not isinstance(value, str) or re.sub(r"\W", "", value) == re.sub(r"\W", "", one.text)
    return record


@settings(max_examples=12, deadline=None)
@given(st.integers(1, 7), st.sampled_from(["", "Storm Surges", "Maren Okafor, May 2021"]), st.integers(0, 6))
def test_evidence_counts_in_the_text_of_the_whole_pdf(pages, header, hyphen_page):
    press = Press().put(60, 200, "Storm Surges", 20).put(60, 230, "Maren Okafor", 12).put(60, 250, "May 2021")
    press.put(60, 300, "Abstract", 12, "Helvetica-Bold")
    press.stack(
        60, 325, ["The harbours of this sea have long been known to co-", "operate.", *textwrap.wrap(PROSE, 55)]
    )
    press.stack(60, 450, ["1 Introduction", *textwrap.wrap(PROSE * 4, 90)])
    for page in range(1, pages):
        press.turn().put(60, 40, header, 8).put(290, 800, str(page + 1), 8)
        press.stack(60, 200, ["They co-operate." * (page == hyphen_page), *textwrap.wrap(PROSE, 90)])
    press.setAuthor("Anna Weber")
    record = assert_evidence_counts_in_the_text(press.pdf(dated=True))
    assert record.keys() >= {"abstract", "embedded_authors", "embedded_created"}
    assert [record.evidence[name][0].place.page for name in ("title", "authors", "date")] == [1, 1, 1]


@settings(max_examples=6, deadline=None)
@given(st.integers(0, 120))
def test_evidence_counts_in_the_text_of_the_whole_word_file(paragraphs):
    body = [
        paragraph("Storm Surges", 20),
        paragraph("Maren Okafor"),
        *[paragraph(f"{PROSE} Ask Anna Weber.")] * paragraphs,
    ]
    record = assert_evidence_counts_in_the_text(docx(*body, properties="<dc:creator>Anna Weber</dc:creator>"))
    assert record.source_text[: record.evidence["embedded_authors"][0].start].endswith("author: ")


@pytest.mark.parametrize(
    ("byline", "authors"),
    [
        ("Prof. Dr. Maren Okafor, Ph.D., and Tom de Vries Jr.", ["Maren Okafor", "Tom de Vries Jr."]),
        ("Maren Okafor1,2*, Ilse Brandt† &amp; K. Osei3", ["Maren Okafor", "Ilse Brandt", "K. Osei"]),
        ("by Oluwaseun Adeyemi (Harbor Works)", ["Oluwaseun Adeyemi"]),
        ("Okafor, M.; Brandt, I. K.", ["Okafor, M.", "Brandt, I. K."]),
        ("Maren Okafor<br>Larkin College<br>San Marcos, TX 78666", ["Maren Okafor"]),
        ("Maren Okafor<br>Examiners:<br>Anna Weber<br>Paul Meier", ["Maren Okafor"]),
        ("Maren Okafor<br>Supervised by Anna Weber", ["Maren Okafor"]),
        ("Maren Okafor<br>Anna Weber (Supervisor)", ["Maren Okafor"]),
        ("Coastal Defence Programme", None),
    ],
)
def test_bylines(byline, authors):
    assert entry(f"<h1>Storm surges on low coasts</h1><p>{byline}</p><p>{PROSE}</p>").get("authors") == authors


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("Received 4 May 2020<br>Published 2 June 2021", "2021-06-02"),
        ("© 2019 Harbor Press<br>Journal of Tides, Vol. 3, May 2019", "2019-05"),
        ("Copyright 2019 Harbor Press", "2019"),
        (f"On 31 January 1953 the dikes broke. {PROSE}", "None"),
    ],
)
def test_dates(line, expected):
    assert str(entry(f"<h1>Storm surges</h1><p>{line}</p>").get("date")) == expected


def test_a_title_falls_back_from_a_cell_to_the_property_to_the_name():
    cells = "".join(f"<w:tc>{paragraph(text)}</w:tc>" for text in ("Title", "New dues for small boats"))
    stale, junk = "<dc:title>Harbour dues</dc:title>", "<dc:title>Microsoft Word - dues.doc</dc:title>"
    records = [
        entry(docx(paragraph("Change Proposal", 20), f"<w:tbl><w:tr>{cells}</w:tr></w:tbl>", properties=stale)),
        entry(docx(paragraph(PROSE), properties=stale)),
        entry(docx(paragraph(PROSE), properties=junk, name="tide_tables.docx")),
    ]
    assert [(one["title"], origin(one, "title")) for one in records] == [
        ("New dues for small boats", "label"),
        ("Harbour dues", "property"),
        ("tide tables", "file name"),
    ]
    assert [one.evidence["title"][0].confidence > 0.5 for one in records] == [True, False, False]


COVERS = {
    "Regular Meeting Minutes": [("City of Millbrook", 16), ("Regular Meeting Minutes", 14)],
    "Subsidieregeling groene daken": [("Gemeente Westerveld", 18), ("Subsidieregeling groene daken", 16)],
    "University of Kiel Travel Plan": [("University of Kiel Travel Plan", 24), ("Estates and Facilities", 16)],
    "Lead in Drinking Water": [("FACT SHEET", 40), ("Lead in Drinking Water", 20)],
    "Seals of the Baltic Sea": [("Marine Letters", 22), ("Volume 12, Issue 3, pages 1-9", 9), ("Seals of the Baltic Sea", 16)],
    "Parking in May": [("Northfield Logistics", 20), ("From: Peter Olsen", 11), ("Subject: Parking in May", 11)],
    "Fractions and Decimals": [("Fractions and Decimals", 16), ("Subject: Mathematics for beginners", 11)],
    "Licence for a Stall": [("Licence for a Stall", 16), ("Title: Mr / Mrs / Ms / Other (please state)", 11)],
    "Salt marsh loss from the air": [("Small Grants Scheme", 14), ("Project title: Salt marsh loss from the air", 11)],
    "Notes on the harbour wall": [("Notes on the harbour wall", 11), (PROSE, 11), ("Materials that you need", 14)],
    "Alan Turing and the Birth of Computing": [("Alan Turing", 22), ("and the Birth of Computing", 22)],
    "Linux on a Laptop": [("Linux on a Laptop by Tom Hall", 18)],
    "Dynamo: A Small Store": [("Dynamo:", 24), ("A Small Store", 16)],
    "On the Theory of Tides": [("On the Theory of Tides", 17), ("Rajeev Motwani", 17)],
    "Introduction to Shell Scripts": [("Introduction", 24), ("to Shell Scripts", 24)],
    "Tides in Shallow Seas": [("Tides in Shallow Seasa)", 14)],
    "Tides in Deep Seas": [("Tides in Deep Seas?,??", 14)],
    "Your parking permit": [("Subject: Your parking permit", 14)],
    "Open Day at the Harbour": [("www.harbour-office.org", 26), ("Open Day at the Harbour", 20)],
    "The Papers of Alan Turing": [("The Papers of", 22), ("Alan Turing", 22)],
    "Annual Plan 2018": [("Annual Plan", 30), ("2018", 30)],
}  # fmt: skip


@pytest.mark.parametrize("title", COVERS)
def test_what_else_a_first_page_shows_is_not_its_title(title):
    lines = COVERS[title]
    body = (paragraph(text, size).removesuffix("<w:p/>") for text, size in lines)
    printed = [(line, size) for text, size in (*lines, (PROSE, 11)) for line in textwrap.wrap(text, 80)]
    assert [entry(docx(*body, paragraph(PROSE)))["title"], entry(pdf(*printed))["title"]] == [title, title]


def centred(*rows, font="Helvetica", **page):
    """Each row is its height, its text and its size."""
    press = Press(**page)
    for top, text, size in rows:
        press.put(297 - pdfmetrics.stringWidth(text, font, size) / 2, top, text, size, font)
    return press


def test_a_typed_thesis_has_its_title_above_its_statement():
    statement = [
        "Submitted to the Graduate Faculty",
        "of the",
        "Northern State University",
        "of Farming and Applied Science",
    ]
    rows = [(100, "SALT MARSH LOSS AND THE RISE OF THE SEA ON FIVE LOW COASTS", 12), (180, "A Thesis", 12)]
    rows += [
        *((194 + 14 * at, text, 12) for at, text in enumerate(statement)),
        (320, "By", 12),
        (350, "Maren Okafor", 12),
    ]
    assert entry(centred(*rows).pdf())["title"] == rows[0][1]


def test_the_numbers_of_a_manuscripts_lines_make_no_table_of_its_title():
    press = Press().put(60, 50, "Letters of the Coast 16 (2008), 17-46", 8)
    press.put(120, 114, "Salt Marsh Loss from the Air", 11, "Helvetica-Bold").put(120, 142, "Maren Okafor", 11)
    for number, line in enumerate(["", "", "", "", *textwrap.wrap(LONG, 70)], 1):
        press.put(60, 86 + 14 * number, str(number), 8).put(120, 86 + 14 * number, line, 11)
    assert entry(press.pdf())["title"] == "Salt Marsh Loss from the Air"


def test_the_sizes_and_gaps_that_ocr_gives_do_not_part_a_title():
    def line(top, size, *own):
        spans = (f'<span class="ocrx_word" title="bbox {left} {top} {left + 6 * size // 10 * len(text)} {top + size}">{text}</span> ' for left, text in own)  # fmt: skip
        return f'<p class="ocr_par"><span class="ocr_line" title="bbox 200 {top} 1400 {top + size}; x_size {size}">{"".join(spans)}</span></p>'

    lines = line(200, 50, (200, "Salt"), (380, "Marsh"), (560, "Loss")) + line(270, 44, (200, "Seen"), (330, "Anew"))
    page = f'<html><body><div class="ocr_page" title="bbox 0 0 1650 2340">{lines}{line(420, 30, (200, "Maren"), (310, "Okafor"))}</div>'
    assert entry(ontobase.Content(page, "scan.hocr"))["title"] == "Salt Marsh Loss Seen Anew"


def test_a_title_may_wrap_to_the_name_of_a_body():
    lines = ["Leitfaden für das Design der Technischen", "Universität Kiel"]
    assert entry(pdf(*((line, 20) for line in lines)))["title"] == " ".join(lines)


def test_a_title_style_outweighs_an_earlier_line():
    content = ontobase.Content(
        WRITERS["docx"]([("p", "Harbour news for our members"), ("title", "Dues"), ("p", PROSE)])
    )
    assert (entry(content)["title"], origin(entry(content), "title")) == ("Dues", "title style")


def test_a_chinese_thesis_has_its_title_between_its_kind_and_its_translation():
    lines = [("硕士学位论文", 26), ("盐沼消失的航空观测研究", 20), ("Salt Marsh Loss from the Air", 20)]
    assert entry(docx(*(paragraph(*one).removesuffix("<w:p/>") for one in lines)))["title"] == lines[1][0]


def test_a_letter_from_another_font_is_part_of_its_word():
    pdfmetrics.registerFont(TTFont("Vera", "Vera.ttf"))
    start, letter = 60 + pdfmetrics.stringWidth("Do", "Helvetica", 20), pdfmetrics.stringWidth("ğ", "Vera", 20)
    press = Press().put(60, 100, "Do", 20).put(start + letter, 100, "u Karadeniz ve tarihi", 20)
    content = press.put(60, 200, "Ankara").put(start, 100, "ğ", 20, "Vera").pdf()
    assert entry(content)["title"] == ontobase.read_text(content).partition("\n")[0] == "Doğu Karadeniz ve tarihi"


@pytest.mark.parametrize(
    ("lines", "title"),
    [
        (["B2B Hub", "Handbook"], "B2B Hub Handbook"),
        (["A Framework", "Storm Surges"], "A Framework Storm Surges"),
        (["Storm Surges1", "Maren Okafor"], "Storm Surges"),
        (["Cheap Fault-", "Tolerant Gauges"], "Cheap Fault-Tolerant Gauges"),
        (["Libsurge1"], "Libsurge1"),
    ],
)
def test_the_lines_of_a_title(lines, title):
    assert (
        entry(docx(*(paragraph(line, 20).removesuffix("<w:p/>") for line in lines), paragraph(PROSE)))["title"] == title
    )


@pytest.mark.parametrize(("saver", "apart"), [("Okafor, Maren", None), ("Windows User", None), ("Tom Ek", ["Tom Ek"])])
def test_whoever_saved_the_file_stands_apart(saver, apart):
    body = paragraph("Storm surges", 20), paragraph("Maren Okafor")
    record = entry(docx(*body, properties=f"<dc:creator>{saver}</dc:creator>"))
    assert (record["authors"], record.get("embedded_authors")) == (["Maren Okafor"], apart)


@pytest.mark.parametrize("created", ["1970-01-01", "2031-01-01"])
def test_an_impossible_date_is_a_warning(created):
    dates = f"<dcterms:created>{created}T09:00:00Z</dcterms:created><dcterms:modified>2021-05-04T09:00:00Z</dcterms:modified>"
    record = entry(docx(paragraph("Storm surges", 20), properties=dates))
    assert (record["embedded_modified"], record.get("embedded_created"), record.get("date")) == (
        date(2021, 5, 4),
        None,
        None,
    )
    assert [(one.property, one.cause[:10]) for one in record.warnings] == [("embedded_created", "impossible")]


def test_neither_the_rows_of_a_table_nor_labelled_lines_are_the_title():
    rows = "title,author,year\nTides,Maren Okafor,2019\nStorm surges,Tom Ek,2020\nDikes,Ama Osei,2021\n"
    table = entry(ontobase.Content(rows, "holdings.csv"))
    note = entry(ontobase.Content("Author: Tom Ek\nIssued: 4 May 2021", "harbour_note.txt"))
    assert (table["title"], table.get("authors"), table.get("date")) == ("holdings", None, None)
    assert (note["title"], note["authors"]) == ("harbour note", ["Tom Ek"])


def test_the_details_of_a_paper():
    record = entry(
        f"<h1>Storm surges</h1><h2>Abstract</h2><p>{PROSE}</p><p>Keywords: tides; dikes</p>"
        "<p>© 2019 Harbor Press. doi:10.1234/tides.7. ISBN 978-0-306-40615-7</p>"
    )
    assert (record["abstract"], record["keywords"], record["publisher"]) == (PROSE, ["tides", "dikes"], "Harbor Press")
    assert record["identifiers"] == ["10.1234/tides.7", "ISBN 978-0-306-40615-7"]


def test_the_text_overrules_a_templates_language_tag():
    text = "Tidevannet i Nordsjøen har blitt målt i mer enn tre hundre år, og målingene viser hvordan stormflo oppstår."
    assert entry(f'<html lang="en-US"><h1>Stormflo</h1><p>{text}</p>')["language"] == "no"


LANGUAGES = {
    "de": "Die Gezeiten werden seit mehr als hundert Jahren gemessen, und die Werte zeigen, wie sich eine Flut auf den Hafen auswirkt.",
    "es": "Las mareas se miden desde hace más de cien años, y los datos muestran cómo el viento afecta a los puertos, pero no a todos.",
    "gl": "As mareas mídense desde hai máis de cen anos, e os datos dos portos amosan que unha vaga depende do vento e tamén da lúa.",
    "pt": "As marés são medidas há mais de cem anos, e os dados dos portos mostram que uma onda não depende só do vento, mas também da lua.",
    "nl": "De getijden worden al meer dan honderd jaar gemeten, en uit de cijfers blijkt hoe een vloed van de wind en ook van de maan afhangt.",
    "af": "Die getye word al meer as honderd jaar lank gemeet, en die syfers wys dat 'n vloed nie net van die wind af kom nie, maar ook van die maan.",
    "da": "Tidevandet er blevet målt i mere end hundrede år, og tallene viser, hvordan en stormflod afhænger af vinden og af månen.",
    "uk": "Припливи вимірюють уже понад сто років, і ці дані показують, як висота хвилі залежить від вітру та від місяця.",
    "zh": "这片海域的潮汐已经测量了三百多年，各个港口的记录表明风暴潮的高度取决于风力和月相的变化。",
    "ja": "この海の潮は三百年以上にわたって測られており、港の記録は高潮の高さが風と月によることを示している。",
    "fr": "Les marées de la Manche",
    "vi": f"{PROSE} " + "Thủy triều của vùng biển này đã được đo trong hơn ba trăm năm, và số liệu cho thấy độ cao phụ thuộc vào gió. " * 5,
}  # fmt: skip


@pytest.mark.parametrize("code", LANGUAGES)
def test_languages_are_told_from_their_relatives(code):
    assert entry(f"<p>{LANGUAGES[code]}</p>")["language"] == code


def test_a_common_language_needs_no_model(monkeypatch):
    monkeypatch.setattr("ontobase.recognize.front.identify._model", None)
    codes = ["de", "es", "pt", "nl", "zh", "ja"]
    assert [entry(f"<p>{LANGUAGES[code]}</p>")["language"] for code in codes] == codes


def test_the_ontology_in_the_docs_cuts_noise_out_of_a_title():
    text = (ontobase.bundled.FRAMES.parent / "docs/catalogue.md").read_text("utf-8")
    ontology = ontobase.parse_ontology(text.partition("```yaml\n")[2].partition("```")[0])
    record = entry("<h1>GEO2041: Storm surges</h1><p>Lecturer: Ama Osei</p><p>Assistant: Tom Ek</p>", ontology)
    assert dict(record) == {"title": "Storm surges", "lecturers": ["Ama Osei"], "course": "GEO2041"}


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "cp1252"])
def test_a_manifest_overrules_the_file(tmp_path, encoding):
    for name in ("a/tides.html", "b/tides.html", "c.html"):
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text("<h1>Storm surges</h1><p>Maren Okafor</p>")
    rows = 'File;Shelf;Uploader;Authors\na\\tides.html;3;Søren;\ntides.html;4;library;"Ama Osei; Tom Ek"\n'
    (tmp_path / "manifest.csv").write_text(rows, encoding)
    records = ontobase.extract("document", tmp_path, include="*.html", manifest=tmp_path / "manifest.csv")
    assert {one.source[len(str(tmp_path)) + 1]: (one.get("uploader"), one["authors"]) for one in records} == {
        "a": ("Søren", ["Maren Okafor"]),
        "b": ("library", ["Ama Osei", "Tom Ek"]),
        "c": (None, ["Maren Okafor"]),
    }
    assert [line.partition(": ")[2] for line in records.report.warnings] == ["the manifest has no row for it"]


@pytest.mark.parametrize(
    ("rows", "cause"), [("name,uploader\na,b\n", "needs a column"), ("file,uploader\na,b\na,c\n", "two different rows")]
)
def test_a_wrong_manifest_is_refused(tmp_path, rows, cause):
    (tmp_path / "manifest.csv").write_text(rows)
    with pytest.raises(ontobase.UsageError, match=cause):
        ontobase.extract("document", text="Storm surges", manifest=tmp_path / "manifest.csv")


PIECES = [
    *"(),;:&*1.-–é山 ",
    "by ",
    "Dr. ",
    "Maren ",
    "J. ",
    "de ",
    "and ",
    "Jr",
    "May 2020",
    "<h1>",
    "<p>",
    "Abstract",
]


@settings(max_examples=80)
@given(st.lists(st.sampled_from(PIECES), max_size=25))
def test_any_page_gives_one_record_whose_evidence_is_in_its_text(pieces):
    record = entry("<p>Tides</p>" + "".join(pieces))
    for one in (one for own in record.evidence.values() for one in own):
        assert record.source_text[one.start : one.end] == one.text


@pytest.mark.parametrize(
    "rows",
    [
        [("Title", "Author", "Pages"), ("The Salt Road and Other Stories", "Maria Lopez", "210"), ("Night Ferry", "John Reed", "96"), ("Small Gardens", "", "140")],
        [("Order no.", "A-2041"), ("Sent on", "14 March 2024"), ("Due by", "13 April 2024")],
    ],
)  # fmt: skip
def test_a_table_on_the_first_page_is_no_title(rows):
    press = Press().put(60, 70, "Harbor Books Ltd", 18)
    for number, row in enumerate(rows):
        for column, text in enumerate(row):
            press.put(60 + 200 * column, 130 + 16 * number, text)
    (record,) = ontobase.extract("document", ontobase.Content(press.pdf(), "a.pdf"))
    assert (record["title"], record.get("authors")) == ("Harbor Books Ltd", None)


def test_a_value_with_no_span_gives_its_origin():
    written = io.BytesIO()
    ontobase.extract("document", docx(paragraph(PROSE)), evidence=True).write(written)
    assert json.loads(written.getvalue())["_evidence"]["language"][0]["origin"] == "text"


def test_a_letter_is_by_whoever_signs_it_and_not_by_whom_it_is_for():
    head = ["Ms Clara Jennings", "4 Elm Close", "York YO1 7HH", "3 February 2022", "Dear Ms Jennings,"]
    body = [*map(paragraph, head), paragraph("Renewal of your contract", 14), paragraph(LONG)]
    assert not entry(docx(*body)).get("authors")
    assert entry(docx(*body, paragraph("Yours sincerely,"), paragraph("Martin Okoye")))["authors"] == ["Martin Okoye"]


def test_a_memorandum_is_by_its_sender():
    rows = [("TO:", "Sarah Collins"), ("FROM:", "David Nguyen"), ("CC:", "Peter Hall"), ("SUBJECT:", "Parking in June")]
    printed = Press().put(60, 60, "MEMORANDUM", 22).rows(100, rows, (60, 140)).pdf()
    typed = docx(paragraph("MEMORANDUM", 22), *(paragraph(" ".join(row)) for row in rows))
    assert entry(ontobase.Content(printed))["authors"] == entry(typed)["authors"] == ["David Nguyen"]


def test_a_date_in_a_numbered_heading_gives_way_to_that_in_the_title():
    title = paragraph("Minutes of the meeting held on 9 May 2023", 16)
    assert entry(docx(title, paragraph("1. Minutes of 11 April 2023"), paragraph(LONG)))["date"] == date(2023, 5, 9)


@pytest.mark.parametrize("written", ["44259", "20210304", "2021-03-04"])
def test_a_manifest_has_its_dates_as_a_program_wrote_them(tmp_path, written):
    (tmp_path / "a.txt").write_text("Storm surges\n")
    (tmp_path / "known.csv").write_text(f"file,date\na.txt,{written}\n")
    (record,) = ontobase.extract("document", tmp_path / "a.txt", manifest=tmp_path / "known.csv", jobs=0)
    assert str(record["date"]) == "2021-03-04"
