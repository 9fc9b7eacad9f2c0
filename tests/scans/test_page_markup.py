"""ALTO, PAGE and hOCR."""

import pytest

import ontobase
from ontobase.errors import Cause, SourceError
from ontobase.readers import read_geometry
from ontobase.sources import from_content

PRICE = "classes: {Thing: {properties: {price: money, town: {}}}}"
WORDS = [("Town:", 100, 100, 200), ("Köln", 215, 100, 300), ("Price:", 100, 150, 200), ("€12.50", 215, 150, 330)]
ROWS = [WORDS[:2], WORDS[2:]]


def alto(namespace="", prefix=""):
    lines = "".join(
        "<TextLine>"
        + "<SP/>".join(
            f'<String CONTENT="{text}" HPOS="{left}" VPOS="{top}" WIDTH="{right - left}" HEIGHT="30"/>'
            for text, left, top, right in row
        )
        + "</TextLine>"
        for row in ROWS
    )
    block = f'<TextBlock ID="b1" HPOS="90" VPOS="90" WIDTH="300" HEIGHT="100">{lines}</TextBlock><TextBlock ID="b2" HPOS="90" VPOS="300" WIDTH="300" HEIGHT="100"/>'
    markup = f'<alto {namespace}><Layout><Page WIDTH="1000" HEIGHT="1400"><PrintSpace>{block}</PrintSpace></Page></Layout></alto>'
    return markup.replace("<", f"<{prefix}").replace(f"<{prefix}/", f"</{prefix}")


def page_xml(version):
    def coords(left, top, right, bottom):
        corners = [(left, top), (right, top), (right, bottom), (left, bottom)]
        if version < "2013":
            return "<Coords>" + "".join(f'<Point x="{x}" y="{y}"/>' for x, y in corners) + "</Coords>"
        return '<Coords points="' + " ".join(f"{x},{y}" for x, y in corners) + '"/>'

    def word(text, left, top, right):
        return f"<Word>{coords(left, top, right, top + 30)}<TextEquiv><Unicode>{text}</Unicode></TextEquiv></Word>"

    lines = "".join(f"<TextLine>{''.join(word(*one) for one in row)}</TextLine>" for row in ROWS)
    regions = f'<TextRegion id="b1">{coords(90, 90, 390, 190)}{lines}</TextRegion><TextRegion id="b2">{coords(90, 300, 390, 400)}</TextRegion>'
    return f'<PcGts xmlns="http://schema.primaresearch.org/PAGE/gts/pagecontent/{version}"><Page imageWidth="1000" imageHeight="1400">{regions}</Page></PcGts>'


def hocr():
    lines = "".join(
        "<span class='ocr_line'>"
        + " ".join(
            f"<span class='ocrx_word' title='bbox {left} {top} {right} {top + 30}; x_wconf 90'>{text}</span>"
            for text, left, top, right in row
        )
        + "</span>"
        for row in ROWS
    )
    areas = f"<div class='ocr_carea' id='b1' title='bbox 90 90 390 190'>{lines}</div><div class='ocr_carea' id='b2' title='bbox 90 300 390 400'></div>"
    return f"<!DOCTYPE html><html><body><div class='ocr_page' title='image \"a.png\"; bbox 0 0 1000 1400'>{areas}</div></body></html>"


FILES = {
    "alto1.xml": alto().encode(),
    "alto2.xml": (
        "<?xml version='1.0' encoding='ISO-8859-15'?><!-- scan -->"
        + alto('xmlns="http://www.loc.gov/standards/alto/ns-v2#"')
    ).encode("iso-8859-15"),
    "alto3.XML": alto('xmlns="http://www.loc.gov/standards/alto/ns-v3#"').encode("utf-16"),
    "alto4": alto('xmlns:a="http://www.loc.gov/standards/alto/ns-v4#"', "a:").encode("utf-8-sig"),
    "page2009.xml": page_xml("2009-03-16").encode(),
    "page2019.xml": page_xml("2019-07-15").encode(),
    "scan.hocr": hocr().encode(),
    "scan.html": hocr().encode(),
}


def pages(content, name="a.xml"):
    return list(read_geometry(from_content(content, name, None)))


@pytest.mark.parametrize("name", FILES)
def test_every_version_gives_the_same_record_boxes_and_outlines(name):
    (record,) = ontobase.extract(ontobase.parse_ontology(PRICE), ontobase.Content(FILES[name], name), evidence=True)
    place = record.evidence["price"][0].place
    assert (record["town"], str(record["price"]), place.page, place.box) == ("Köln", "12.50", 1, (215, 150, 330, 180))
    assert pages(FILES[name], name)[0].outlines == {"b1": (90, 90, 390, 190), "b2": (90, 300, 390, 400)}


def test_other_xml_is_still_data(found):
    data = "<rows><alto><price>$3</price></alto><alto><price>$4</price></alto></rows>"
    assert [one["price"] for one in found(PRICE, data, name="a.xml")] == [3, 4]


def test_a_corrected_line_overrules_its_stale_words():
    markup = page_xml("2019-07-15").replace(
        "</TextLine>",
        '<Coords points="100,100 300,130"/><TextEquiv><Unicode>Town: Bonn</Unicode></TextEquiv></TextLine>',
        1,
    )
    assert [word.text for word in pages(markup)[0].words] == ["Town: Bonn", "Price:", "€12.50"]


def test_alto_gives_fonts_and_line_end_hyphens():
    styles = '<Styles><TextStyle ID="s" FONTSIZE="10" FONTFAMILY="Times" FONTSTYLE="bold"/></Styles><Layout>'
    markup = (
        alto()
        .replace("<Layout>", styles)
        .replace("<TextLine>", '<TextLine STYLEREFS="s">', 1)
        .replace("</TextLine>", '<HYP CONTENT="-"/></TextLine>', 1)
    )
    assert [(word.text, word.is_bold, word.size) for word in pages(markup)[0].words[1:3]] == [
        ("Köln-", True, 30),
        ("Price:", False, 30),
    ]


@pytest.mark.parametrize(
    ("markup", "cause", "said"),
    [
        (alto()[:-40], Cause.DAMAGED, "not well-formed"),
        (alto().replace('HPOS="100"', 'HPOS="NaN"'), Cause.DAMAGED, "'NaN' where a coordinate"),
        (
            "<alto><Page><TextBlock><TextLine><String CONTENT='a'/></TextLine></TextBlock></Page></alto>",
            Cause.DAMAGED,
            "where on the page",
        ),
        (
            '<!DOCTYPE alto [<!ENTITY town "Bonn">]>' + alto().replace("Köln", "&town;"),
            Cause.UNSUPPORTED,
            "entities are not expanded",
        ),
        ("<alto><Layout/></alto>", Cause.EMPTY, "no pages"),
    ],
    ids=["cut", "nan", "unplaced", "entity", "empty"],
)
def test_bad_markup_is_refused_with_its_cause(markup, cause, said):
    with pytest.raises(SourceError, match=said) as error:
        ontobase.read_text(ontobase.Content(markup, "a.xml"))
    assert error.value.cause is cause
