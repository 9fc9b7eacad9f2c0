"""Word-processor files and slide decks."""

import gzip
import io
import json
import struct
import zipfile
from contextlib import suppress
from dataclasses import replace
from functools import cache
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from office_files import (
    WRITERS,
    compound,
    doc,
    docx_of,
    docx_parts,
    odf_of,
    office_layouts,
    ppt,
    pptx_of,
    w_paragraph,
    w_run,
    zipped,
)

import ontobase
from ontobase import Cause, Content, SourceError, read_text, readers
from ontobase.document.code import Role
from ontobase.document.model import Trait
from ontobase.output import to_json
from ontobase.sources import from_content
from ontobase.sources.reading import Reading

REPORTS = ["report.docx", "report.odt", "report.rtf", "report.doc"]
TALKS = ["talk.pptx", "talk.odp", "talk.ppt"]
PRICES = ontobase.parse_ontology(
    "classes: {Offer: {properties: {price: {frame: money, count: 1}, day: {frame: date}}}}"
)


@cache
def saved(name):
    return gzip.decompress((Path(__file__).parent / "saved" / f"{name}.gz").read_bytes())


def read(content, name="", pages=None):
    (document,) = readers.read_source(replace(from_content(content, name, None), reading=Reading.of(pages=pages)))
    return document


def run_of(document, text):
    start = document.text.index(text)
    return document.code.main_run(start, start + len(text))


def lines(document):
    return [
        line
        for line, owner in zip(document.lines, document.owners, strict=True)
        if line and not owner.traits & Trait.METADATA
    ]


@pytest.mark.parametrize("name", REPORTS)
def test_a_report_has_the_same_code_in_every_format(name):
    document = read(saved(name), name)
    assert lines(document) == [
        *("Tides of the North", "They say прилив there 🌊.", "It rose four metres.", "In a box"),
        *("Port", "Height", "Low", "High", "Bodø", "3.1", "On the second page"),
        *("Harbour Office", "Report 17", "Paid for by the harbour."),
    ]
    title = run_of(document, "Tides").style
    assert (title.name, title.role, title.size) == ("Cover", Role.TITLE, 28)
    assert (title.is_bold, title.is_italic, title.is_centred) == (True, True, True)
    styles = [run_of(document, text).style for text in ("They say", "прилив")]
    assert [(one.size, one.language) for one in styles] == [(11, "en-GB"), (14, "ru-RU")]
    assert [run_of(document, text).style.role for text in ("Harbour", "Report", "Paid")] == ["header", "footer", "note"]
    assert [run_of(document, text).page for text in ("Bodø", "second")] == [1, 2]
    assert document.code.value("custom Course") == "GEO101"
    assert document.code.value("created").startswith("2007-03-28T09:30")
    assert document.code.value("template") == ("" if name.endswith("rtf") else "Survey")


@pytest.mark.parametrize("name", TALKS)
def test_a_talk_inherits_from_its_master(name):
    document = read(saved(name), name)
    runs = [run_of(document, text) for text in ("Tides", "Åse", "The moon", "Its distance")]
    assert [(one.page, one.style.size) for one in runs] == [(1, 44), (1, 32), (2, 32), (2, 28)]
    assert [run_of(document, text).style.role for text in ("Tides", "Åse", "Speak")] == ["title", "subtitle", "note"]
    assert (runs[0].style.language, runs[0].style.font) == ("nb-NO", "Calibri")
    assert runs[0].box == pytest.approx((54, 168, 666, 283.5), abs=1)
    assert document.code.page_size == pytest.approx((720, 540), abs=1)


@pytest.mark.parametrize("name", REPORTS + TALKS)
def test_spans_and_properties(name):
    document = read(saved(name), name)
    cells = {
        line: (cell.row, cell.column, cell.rows, cell.columns)
        for at, line in enumerate(document.lines)
        if (cell := document.cell(at))
    }
    assert cells == {"Port": (0, 0, 2, 1), "Height": (0, 1, 1, 2), "Low": (1, 1, 1, 1), "High": (1, 2, 1, 1), "Bodø": (2, 0, 1, 1), "3.1": (2, 2, 1, 1)}  # fmt: skip
    assert (document.code.value("title"), document.code.value("author")) == ("Stale title", "Åse Berg")
    assert all(document.text[start:end] == value for value, start, end in document.code.properties.values())


@pytest.mark.parametrize("name", REPORTS)
def test_an_embedded_date_is_no_value_of_another_ontology(found, name):
    assert found("created: {frame: date}", saved(name), name=name) == []


@pytest.mark.parametrize("name", REPORTS + TALKS)
def test_chosen_pages(name):
    first, second = (read(saved(name), name, pages) for pages in (1, 2))
    later = "On the second page" if name in REPORTS else "The moon"
    assert ("Tides" in first.text, later in first.text, "Tides" in second.text, later in second.text) == (
        True,
        False,
        False,
        True,
    )
    assert first.code.value("title") == "Stale title"
    with pytest.raises(SourceError, match="none of the chosen pages"):
        read(saved(name), name, 9)


def test_the_first_page_is_read_without_the_rest():
    body = w_paragraph("First") + '<w:p><w:r><w:br w:type="page"/></w:r></w:p>' + w_paragraph("More") * 3000
    assert lines(read(docx_of(body + "<unclosed>"), pages=1)) == ["First"]


@pytest.mark.parametrize("name", REPORTS + TALKS)
@pytest.mark.parametrize("called", ["file", "file.doc", "FILE.PPTX", "file.txt", "file.xls", "file.rtf", "file.dotx"])
def test_content_counts_for_more_than_the_name(name, called):
    assert read_text(Content(saved(name), called)) == read(saved(name), name).text


@pytest.mark.parametrize(
    "content", [b"<html><body><p>Only text</p></body></html>", b"Only text", "Only text".encode("utf-16")]
)
def test_a_page_or_text_called_doc(content):
    assert read_text(Content(content, "letter.doc")) == "Only text"


@pytest.mark.parametrize(
    ("suffix", "path", "page"),
    [
        ("docx", "word/document.xml#/document/body/tbl[1]/tr[3]/tc[2]/p[1]", None),
        ("odt", "content.xml#/document-content/body/text/table[1]/table-row[3]/table-cell[2]/p[1]", None),
        ("doc", "char=36,39", None),
        ("rtf", "byte=258,278", None),
        ("pptx", "ppt/s0.xml#//graphicFrame[*/cNvPr/@id=9]//tbl/tr[3]/tc[2]/txBody/p[1]", 1),
        ("odp", "content.xml#//presentation/page[1]/frame[3]/table[1]/table-row[3]/table-cell[2]/p[1]", 1),
        ("ppt", "slide[1]/shape[@id=0]/p[1]", 1),
    ],
)
def test_evidence_has_its_place(suffix, path, page):
    content = office_layouts(["Item", "Price"], [["Bell", "$12"], ["Lamp", "$30"]])[f"table.{suffix}"]
    record = list(ontobase.extract(PRICES, Content(content, f"a.{suffix}"), evidence=True))[1]
    (evidence,) = json.loads(to_json(record))["_evidence"]["price"]
    assert (evidence["path"], evidence.get("page")) == (path, page)
    assert record.source_text[evidence["start"] : evidence["end"]] == "$30"


def control(settings, text):
    return f"<w:sdt><w:sdtPr>{settings}</w:sdtPr><w:sdtContent>{text}</w:sdtContent></w:sdt>"


def field(instruction, result="", data=""):
    marks = [f'<w:r><w:fldChar w:fldCharType="{kind}">{own}</w:fldChar></w:r>' for kind, own in (("begin", data), ("separate", ""), ("end", ""))]  # fmt: skip
    return f"{marks[0]}<w:r><w:instrText>{instruction}</w:instrText></w:r>{marks[1]}{result}{marks[2]}"


BOX = f"<w:txbxContent>{w_paragraph('Boxed')}</w:txbxContent>"


@pytest.mark.parametrize(
    ("inside", "expected"),
    [
        (w_run("$4") + w_run("50", "<w:noProof/>") + w_run("1", '<w:vertAlign w:val="superscript"/>'), ["$450 1"]),
        (f"<w:moveFrom>{w_run('old')}</w:moveFrom><w:moveTo>{w_run('new')}</w:moveTo>", ["new"]),
        (f"<w:pPr><w:rPr><w:del/></w:rPr></w:pPr>{w_run('One ')}</w:p><w:p>{w_run('line')}", ["One line"]),
        (w_run("By") + control("<w:showingPlcHdr/>", w_run("Click here")), ["By"]),
        (f'<w:r><w:fldChar w:fldCharType="begin"/></w:r></w:p><w:p>{w_run("Still read")}', ["Still read"]),
        (field("IF ", w_run("shown")) + field("XE hidden"), ["shown"]),
        (field("FORMCHECKBOX", data="<w:ffData><w:checkBox><w:checked/></w:checkBox></w:ffData>") + w_run(" Yes"), ["☒ Yes"]),
        (f"<w:r><mc:AlternateContent><mc:Choice>{BOX}</mc:Choice><mc:Fallback>{BOX}</mc:Fallback></mc:AlternateContent></w:r>", ["Boxed"]),
        ("<w:r><w:t>Make:</w:t><w:tab/><w:t>Trek</w:t><w:tab/><w:t>Price:</w:t><w:tab/><w:t>$4</w:t></w:r>", ["Make: Trek", "Price: $4"]),
    ],
)  # fmt: skip
def test_what_a_word_paragraph_shows(inside, expected):
    assert lines(read(docx_of(f"<w:p>{inside}</w:p>"))) == expected


def test_a_content_control_labels_its_text(found):
    body = w_paragraph("Seen in 1999") + control('<w:alias w:val="Built"/>', w_paragraph("1987"))
    assert found("built: {frame: year}", docx_of(body), records="one") == [{"built": 1987}]
    assert run_of(read(docx_of(body)), "1987").style.field == "Built"


def test_struck_and_hidden_prices_lose(found):
    body = f"<w:p>{w_run('$500 ', '<w:strike/>')}{w_run('$300 ', '<w:vanish/>')}{w_run('$450')}</w:p>"
    assert [one["price"] for one in found(PRICES, docx_of(body), records="one")] == [450]


def test_the_language_of_the_text_settles_the_order_of_days(found):
    body = f"""<w:p>{w_run("$450 on 03/04/2021", '<w:lang w:val="en-GB"/>')}</w:p>"""
    assert found(PRICES, docx_of(body))[0]["day"] == "2021-04-03"


def test_a_section_says_at_its_end_whether_it_starts_a_page():
    def section(text, kind):
        return w_paragraph(text, f'<w:sectPr><w:type w:val="{kind}"/></w:sectPr>')

    document = read(
        docx_of(section("Title", "nextPage") + section("Columns", "continuous") + section("Annex", "nextPage"))
    )
    assert [run.page for run in document.code.runs] == [1, 1, 2]


def test_a_style_that_is_based_on_itself():
    style = '<w:style w:styleId="A"><w:basedOn w:val="A"/><w:rPr><w:sz w:val="30"/></w:rPr></w:style>'
    assert run_of(read(docx_of(w_paragraph("Text", '<w:pStyle w:val="A"/>'), style)), "Text").style.size == 15


def test_strict_files():
    usual, strict = "schemas.openxmlformats.org/wordprocessingml/2006/", "purl.oclc.org/ooxml/wordprocessingml/"
    parts = {name: part.replace(usual, strict) for name, part in docx_parts(w_paragraph("Text")).items()}
    assert lines(read(zipped(parts))) == ["Text"]


def test_a_header_that_each_section_has_stands_once_even_as_a_table():
    head = r"{\header\trowd\cellx900\intbl %s\cell\row}"
    sections = "".join(rf"{head % name}\pard Text\par\sect " for name in ("Harbour", "Harbour", "Annex"))
    text = ontobase.read_text(ontobase.Content(rf"{{\rtf1 {sections}}}".encode(), "a.rtf"))
    assert text.split() == ["Text", "Text", "Text", "Harbour", "Annex"]


def test_a_damaged_header_loses_nothing_else():
    document = read(docx_of(w_paragraph("Text"), header1="<w:p>"))
    assert (lines(document), document.warnings) == (["Text"], ["its part word/header1.xml is damaged, and is left out"])


def test_shapes_are_read_from_the_top_and_from_the_left():
    def shape(text, x, y):
        place = f'<p:spPr><a:xfrm><a:off x="{x}0000" y="{y}0000"/><a:ext cx="9" cy="9"/></a:xfrm></p:spPr>'
        return f"<p:sp><p:nvSpPr><p:cNvPr/></p:nvSpPr>{place}<p:txBody><a:p><a:r><a:t>{text}</a:t></a:r></a:p></p:txBody></p:sp>"

    assert lines(read(pptx_of(shape("c", 0, 90) + shape("b", 50, 10) + shape("a", 10, 12)))) == ["a", "b", "c"]


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        (rb"\ansicpg1251 \'cf\'f0\'e8", ["При"]),
        (rb"{\fonttbl{\f1\fcharset128 Mincho;}}\f1\'93\'fa\'96\{", ["日本"]),
        (rb"\uc2\u26085\'93\'fa{\uc0\u26412}!", ["日本!"]),
        (rb"a{\pict\bin3 }}}}{\*\unknown b{c}}d", ["ad"]),
        (rb"{\field{\*\fldinst{HYPERLINK x}}{\fldrslt here}}", ["here"]),
        (rb"\intbl a\par\itap2 b\nestcell{\*\nesttableprops\trowd\cellx9\nestrow}{\nonesttables\par}\itap1\cell\row\pard c", ["a", "b", "c"]),
    ],
)  # fmt: skip
def test_what_rtf_shows(body, expected):
    assert lines(read(rb"{\rtf1" + body + b"}")) == expected


@pytest.mark.parametrize(
    "body", ["Café 5 €".encode(), "Caf\\'e9 5 €".encode(), "Caf\\u233é 5 €".encode(), "Café 5 €".encode("cp1252")]
)
def test_rtf_with_letters_that_are_not_escaped(body):
    assert lines(read(rb"{\rtf1\ansi\ansicpg1252 " + body + b"}")) == ["Café 5 €"]


def test_a_folders_graphs_and_message_catalogues_are_no_templates(tmp_path):
    (tmp_path / "graph.dot").write_text("digraph { price -> 5 }")
    (tmp_path / "messages.pot").write_text('msgid "Price"\nmsgstr ""\n')
    (tmp_path / "letter.dot").write_bytes(rb"{\rtf1 The dues of the harbour are paid by all who use it}")
    assert [Path(record.source).name for record in ontobase.extract("document", tmp_path, jobs=0)] == ["letter.dot"]


def test_rtf_that_is_cut_short_keeps_its_text():
    document = read(rb"{\rtf1 One\par {\b Two")
    assert lines(document) == ["One", "Two"]
    assert "cut short" in document.warnings[0]


def with_entity():
    parts = docx_parts(w_paragraph("ENTITY"))
    body = parts["word/document.xml"].replace("ENTITY", "&e;")
    return zipped(parts | {"word/document.xml": f'<!DOCTYPE d [<!ENTITY e "text">]>{body}'})


LOCKED_MANIFEST = {"META-INF/manifest.xml": "<manifest><file-entry><encryption-data/></file-entry></manifest>"}
REPEATS = '<table:table><table:table-row table:number-rows-repeated="999999999"><table:table-cell/></table:table-row></table:table>'
BAD_FILES = {
    "locked.docx": (lambda: compound({"EncryptedPackage": b"", "EncryptionInfo": b""}), Cause.LOCKED),
    "locked.odt": (lambda: odf_of("text", "", **LOCKED_MANIFEST), Cause.LOCKED),
    "locked.doc": (lambda: doc([("p", "Text")], flags=0x100), Cause.LOCKED),
    "locked.ppt": (lambda: ppt([("title", "Text")], token=0xF3D1C4DF), Cause.LOCKED),
    **{
        f"cut {name}": (lambda name=name: saved(name)[:3000], Cause.DAMAGED)
        for name in REPORTS + TALKS
        if "rtf" not in name
    },
    "circular.doc": (lambda: changed(saved("report.doc"), [(47, 127), (75, 1)]), Cause.DAMAGED),
    "other.docx": (lambda: zipped({"notes.txt": "Text"}), Cause.DAMAGED),
    "unclosed.docx": (lambda: docx_of("<w:p>"), Cause.DAMAGED),
    "empty.docx": (bytes, Cause.EMPTY),
    "bomb.docx": (lambda: docx_of(" " * 21_000_000), Cause.TOO_LARGE),
    "repeats.odt": (lambda: odf_of("text", REPEATS), Cause.TOO_LARGE),
    "entity.docx": (with_entity, Cause.UNSUPPORTED),
    "deep.docx": (lambda: docx_of("<w:sdt>" * 300 + "</w:sdt>" * 300), Cause.TOO_DEEP),
    "deep.rtf": (lambda: rb"{\rtf1" + b"{" * 2000, Cause.TOO_DEEP),
    "nested.rtf": (lambda: rb"{\rtf1\itap999999999 a\par}", Cause.TOO_DEEP),
}


@pytest.mark.parametrize("name", BAD_FILES)
def test_bad_files_get_their_cause(name):
    make, cause = BAD_FILES[name]
    with pytest.raises(SourceError, match=name) as raised:
        read_text(Content(make(), name))
    assert raised.value.cause == cause


def changed(content, changes):
    content = bytearray(content)
    for at, byte in changes:
        content[at % len(content)] = byte
    return bytes(content)


@settings(max_examples=100)
@given(st.sampled_from(list(WRITERS)), st.lists(st.tuples(st.integers(0, 20_000), st.integers(0, 255)), max_size=6))
def test_a_changed_file_gives_runs_in_order_or_a_typed_error(suffix, changes):
    content = WRITERS[suffix]([("title", "Sale"), ("li", "Bell"), ("table", [["a", "b"], ["c", "d"]])])
    if content.startswith(b"PK") and len(changes) > 1:
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            parts = {name: archive.read(name) for name in archive.namelist()}
        content = zipped(parts | {(last := list(parts)[-1]): changed(parts[last], changes[:1])})
    else:
        content = changed(content, changes)
    with suppress(SourceError):
        edges = [edge for run in read(content, f"a.{suffix}").code.runs for edge in run[:2]]
        assert edges == sorted(edges)


def test_word_6_keeps_its_formatting():
    text = "Прилив\rText\r".encode("cp1251")
    runs = struct.pack("<III2B", 512, 519, 524, 8, 0).ljust(16, b"\0") + bytes([7, 94, 1, 85, 1, 99, 48, 0])
    header = bytearray(512)
    struct.pack_into("<HH2xH16xI24xI", header, 0, 0xA5DC, 101, 0x419, 512, len(text))
    struct.pack_into("<4I", header, 88 + 8 * 12, 1536, 10, 1536, 4)
    main = header + text.ljust(512, b"\0") + runs.ljust(511, b"\0") + b"\2" + struct.pack("<IIH", 512, 524, 2)
    document = read(compound({"WordDocument": bytes(main)}))
    styles = [run_of(document, line).style for line in lines(document)]
    assert (lines(document), [(one.size, one.is_bold) for one in styles]) == (
        ["Прилив", "Text"],
        [(24, True), (10, False)],
    )


def test_word_2_gives_its_text():
    text = b"One\r\n\x13PAGE\x142\x15 caf\xe9s\r\n"
    document = read(b"\xdb\xa5\x2d\0" + struct.pack("<20xI24xI", 56, len(text)) + text)
    assert lines(document) == ["One", "2 cafés"]
    assert "Word 2" in document.warnings[0]


SYMBOL = '<w:rFonts w:ascii="Symbol"/>'
RTF_FONTS = r"{\rtf1\ansi{\fonttbl{\f0 Times;}{\f1\fcharset2 Symbol;}}"


@pytest.mark.parametrize(
    "content",
    [
        docx_of(f'<w:p>{w_run("5 ")}<w:r><w:sym w:font="Symbol" w:char="F0B1"/></w:r>{w_run(" 1 ")}{w_run("m", SYMBOL)}{w_run("g")}</w:p>'),
        (RTF_FONTS + r"""5 {\f1 \'b1} 1 {\field{\*\fldinst SYMBOL 109 \\f "Symbol" \\s 12}{\fldrslt\f1}}g}""").encode(),
        pptx_of('<p:sp><p:nvSpPr><p:cNvPr id="1"/></p:nvSpPr><p:txBody><a:p><a:r><a:rPr><a:sym typeface="Symbol"/></a:rPr><a:t>5 \uf0b1 1 \uf06dg</a:t></a:r></a:p></p:txBody></p:sp>'),
        doc([("p", "5 ( 1 (g")], symbols={2: 0xF0B1, 6: 0xF06D}),
    ],
    ids=["docx", "rtf", "pptx", "doc"],
)  # fmt: skip
def test_the_font_symbol_gives_the_signs_that_it_shows(content):
    assert lines(read(content)) == ["5 ± 1 μg"]


SHOPS = ontobase.parse_ontology("classes: {Shop: {properties: {address: address, phone: phone}}}")


@pytest.mark.parametrize(
    ("typed", "address"),
    [
        (["12 Alder Street", "Suite 4", "Fairview, OR 97024"], "12 Alder Street Suite 4 Fairview, OR 97024"),
        (["Address: Rose Cottage,", "Mill Lane,", "Oxbridge", "OX1 2AB"], "Rose Cottage, Mill Lane, Oxbridge OX1 2AB"),
        (["Lindenstraße 5", "60311 Frankfurt am Main"], "Lindenstraße 5 60311 Frankfurt am Main"),
        (["12 Alder Street", "We have sold over 10000 books"], "12 Alder Street"),
        (["12 Alder Street, Fairview, OR 97024", "Order 55012"], "12 Alder Street, Fairview, OR 97024"),
    ],
)
def test_an_address_goes_on_to_its_postal_code(typed, address):
    content = Content(docx_of("".join(map(w_paragraph, [*typed, "Phone: (415) 555-0142"]))), "shop.docx")
    (record,) = ontobase.extract(SHOPS, content, evidence=True)
    assert record["address"] == record.evidence["address"][0].text.replace("\n", " ") == address


@pytest.mark.parametrize(
    ("closing", "phones"), [("Call 415-555-0142 to book a test drive.", [1, 1, 1]), ("Call 415-555-0142", [0, 0, 1])]
)
def test_a_closing_sentence_tells_whom_to_call_for_all_records(closing, phones):
    cars = {"2016 Honda Civic": "$11,750", "2013 Ford Focus": "$6,200", "2019 Toyota Corolla": "$15,400"}
    blocks = [block for name, price in cars.items() for block in (("h", name), ("p", f"{price}, 74,200 miles"))]
    content = Content(WRITERS["docx"]([("title", "Used cars"), *blocks, ("p", closing)]), "cars.docx")
    assert [len(one.get("phone", ())) for one in ontobase.extract("car-ad", content)] == phones
