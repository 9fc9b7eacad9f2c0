import json
import zlib
from base64 import b64decode

import pytest
from browsing import chromium_page, needs_browser
from deposits import CARD, EMAIL, ESSAY, IBAN, PHONE, put, word_file
from selectolax.lexbor import LexborHTMLParser

import ontobase

MARKUP = '<img src=x> <!-- & <script> "quoted"'


@pytest.fixture(scope="module")
def report(tmp_path_factory):
    folder = tmp_path_factory.mktemp("report")
    files = {
        "papers/tides.docx": word_file("Tides of the North Sea", ESSAY),
        "papers/half.pdf": b"%PDF-1.4 half",
        f"{MARKUP}/a.docx": word_file(f"</script>{MARKUP}", "Short."),
        f"{EMAIL}/card_{CARD}.docx": word_file(f"Account {IBAN}", f"Write to {EMAIL}, to {EMAIL}, or ring {PHONE}."),
        f"papers/card{CARD.replace(' ', '')} ...{EMAIL} '{EMAIL}' {EMAIL.replace('@', '%40')}": "",
        "call.eml": f"From: {EMAIL}\nMIME-Version: 1.0\nSubject: Ring {PHONE}\n\nAbout the card {CARD}.\n",
        **{f"notes/{number:02}.txt": "The same note." for number in range(60)},
    }
    ontobase.appraise(put(folder / "disk", files), folder / "out", jobs=0, on_failure=lambda failure: None)
    return folder / "out/report.html"


def test_the_summary_needs_no_script_and_names_stay_text(report):
    page = LexborHTMLParser(report.read_text("utf-8"))
    assert [tile.text() for tile in page.css(".tiles b")[2:]] == ["64", "60", "2", "1"]
    bars = {bar.css_first("span").text(): bar.css_first("b").text() for bar in page.css(".bar")}
    assert [bars[name] for name in ("Plain text", "Word", "notes", MARKUP, "card numbers", "damaged")] == [
        "60",
        "3",
        "60",
        "1",
        "1",
        "1",
    ]
    assert "storm surge" in [term.text() for term in page.css(".cloud span")]
    assert not page.css("img, [src], link")
    assert [f"{MARKUP}/a.docx", f"</script>{MARKUP}"] in [row[:2] for row in json.loads(page.css_first(".rows").text())]


def test_personal_data_is_nowhere_in_it(report):
    written = report.read_text("utf-8")
    written += "".join(
        zlib.decompress(b64decode(one.text())).decode() for one in LexborHTMLParser(written).css(".details")
    )
    assert [
        part for part in ("quenby", "4111 1111", "4111%20", "41111111", "555-0123", "5698 7654") if part in written
    ] == []
    assert "███/card_███.docx" in written


@needs_browser
def test_the_table_pages_narrows_and_opens_a_file(report):
    with chromium_page() as page:
        page.goto(report.as_uri())
        page.click("#on")
        assert page.inner_text("#count") == "51–66 of 66"
        page.click(".bar:has-text('damaged')")
        assert page.locator("tbody a").all_inner_texts() == ["papers/half.pdf"]
        page.click("#chosen button")
        page.fill("input", "QUOTED")
        assert (page.locator("tbody a").all_inner_texts(), page.locator("img").count()) == ([f"{MARKUP}/a.docx"], 0)
        page.fill("input", "north sea")
        page.click("tbody a")
        assert page.inner_text("dialog .cloud span[title='3']:has-text('storm surge')") == "storm surge"
        page.click("dialog a:text('text.txt')")
        page.wait_for_url("**/metadata/papers/tides.docx.meta/text.txt")
