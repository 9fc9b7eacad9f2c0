"""The four tasks, done in a real browser. They share one file so that they share one Chromium."""

import re
import shutil
from contextlib import ExitStack
from pathlib import Path

import pytest
from browsing import chromium_page, needs_browser
from playwright.sync_api import expect
from scanning import drawn

import ontobase

pytestmark = needs_browser
expect.set_options(timeout=10_000)

EXAMPLES = Path(__file__).parent.parent.parent / "examples"
BICYCLE = """# Bicycles 🚲 on the notice board
classes:
  Bicycle:
    properties:
      brand: {lexicon: [Trek], count: 1}  # more to come
      price: {frame: money, keywords: [asking], unless: [retail]}
      colour:
"""


@pytest.fixture(scope="module")
def tab():
    with chromium_page() as page:
        yield page


@pytest.fixture
def page(tab):
    """No script may fail, break the page's policy, or ask for anything elsewhere."""
    faults = []
    listeners = {
        "pageerror": lambda error: faults.append(error.stack),
        "console": lambda message: "Failed to load resource" in message.text or faults.append(message.text),
        "request": lambda request: request.url.startswith("http://127.0.0.1:") or faults.append(request.url),
    }
    for event, listener in listeners.items():
        tab.on(event, listener)
    yield tab
    for event, listener in listeners.items():
        tab.remove_listener(event, listener)
    assert faults == []


@pytest.fixture
def visit(page):
    with ExitStack() as stack:

        def start(view, db=None, **options):
            workbench = stack.enter_context(ontobase.serve(db, port=0, **options))
            page.goto(f"{workbench.url}#{view}")
            return workbench

        yield start


def press(page, label):
    page.get_by_role("button", name=label, exact=True).click()


def downloaded(page, control):
    with page.expect_download() as download:
        control.click()
    return Path(download.value.path())


def select(page, words):
    """As a drag of the mouse does."""
    page.locator(".author .text").evaluate(
        """(text, words) => {
            const node = [...text.childNodes].map(one => one.firstChild ?? one).find(one => one.data.includes(words));
            const at = node.data.indexOf(words);
            getSelection().setBaseAndExtent(node, at, node, at + words.length);
            text.dispatchEvent(new PointerEvent("pointerup", {bubbles: true}));
        }""",
        words,
    )


def drop(page, target, name, content):
    page.locator(target).evaluate(
        """(target, [name, bytes]) => {
            const dataTransfer = new DataTransfer();
            dataTransfer.items.add(new File([new Uint8Array(bytes)], name));
            target.dispatchEvent(new DragEvent("drop", {dataTransfer, bubbles: true, cancelable: true}));
        }""",
        [name, list(content)],
    )


def test_author_writes_an_ontology_beside_a_sample(page, visit, tmp_path):
    (file := tmp_path / "bicycle.yaml").write_bytes(BICYCLE.replace("\n", "\r\n").encode())
    visit("author", ontology=file)
    editor, values, why = page.get_by_label("Ontology"), page.locator(".records .value"), page.locator(".reasons")
    press(page, "Paste")
    page.get_by_label("Sample text").fill("🚲🚲 My Gazelle, 54 cm. Retail $900, asking $450.\nPaint: sky blue")
    press(page, "Add sample")
    expect(page.locator("mark:not(.passed)")).to_have_text(["$450"])

    page.locator("mark.passed", has_text="$900").click()
    expect(why).to_contain_text("Not taken")
    values.click()
    expect(why.locator(".clues .for", has_text="keyword")).to_be_visible()
    page.get_by_label("Why is colour empty?").click()
    expect(why).to_contain_text("no label points to a value")

    select(page, "Paint")
    press(page, "Keyword")
    expect(values).to_have_text(["450 $", "sky blue"])
    select(page, "Gazelle")
    page.get_by_label("Property").select_option("brand")
    press(page, "Lexicon entry")
    expect(values).to_have_text(["Gazelle", "450 $", "sky blue"])
    select(page, "Retail")
    page.get_by_label("Property").select_option("price")
    press(page, "Example")
    expect(page.locator(".author .mistakes")).to_contain_text("finds nothing in the example 'Retail'")
    editor.press("Control+z")

    editor.press("Control+End")
    page.keyboard.insert_text("      size: quantty")
    expect(page.locator(".lines .wrong")).to_have_text("size: quantty")
    expect(page.locator(".author .mistakes")).to_have_text(
        ["Line 8There is no frame 'quantty'. Did you mean 'quantity'?"]
    )
    for key in ("ArrowLeft", "ArrowLeft", "i"):
        page.keyboard.press(key)
    expect(values).to_have_text(["Gazelle", "450 $", "sky blue", "54 cm"])

    editor.press("Control+s")
    expect(page.get_by_role("status")).to_have_text("Saved bicycle.yaml")
    expected = BICYCLE.replace("[Trek]", "[Trek, Gazelle]").replace("colour:", "colour: {keywords: [Paint]}")
    assert file.read_bytes().decode() == f"{expected}      size: quantity".replace("\n", "\r\n")

    file.write_text("# changed elsewhere")
    press(page, "Save")
    expect(page.get_by_role("status")).to_contain_text("has changed on disk")
    assert file.read_text() == "# changed elsewhere"


def test_author_takes_dropped_files_and_never_runs_them(page, visit):
    workbench = visit("author")
    page.get_by_label("Start from…").select_option("obituary")
    expect(page.locator(".author .lines")).to_contain_text("name: obituary")
    press(page, "Diagram")
    expect(page.locator(".diagram h3")).to_have_text(["Deceased", "Relative"])
    expect(page.locator(".diagram path.holds")).to_have_count(1)
    page.get_by_label("Start from…").select_option("car-ad")

    tag = f"<img src={workbench.url}loaded onerror=console.log(1)>"
    markup = f"<script>console.log(2)</script>{tag}<p>2012 Honda Civic, $8,300 {tag.replace('<', '&lt;')}"
    drop(page, ".documents", "<b>ad.html", markup.encode())
    expect(page.locator(".records .value")).to_contain_text(["2012", "Honda", "Civic"])
    expect(page.locator(".author .text")).to_contain_text(tag)
    expect(page.locator(".chip.chosen")).to_contain_text("<b>ad.html")
    expect(page.locator("main img, main script")).to_have_count(0)

    drop(page, ".documents", "ad.pdf", drawn([(72, 100, "2015 Ford Focus, $6,100")]))
    press(page, "Page")
    page.locator("figure i[data-name=price]").click()
    expect(page.locator(".reasons blockquote")).to_have_text("$6,100")

    drop(page, ".documents", "half.pdf", b"%PDF-1.4 and no more")
    expect(page.locator(".documents")).to_contain_text("half.pdf: it is a damaged PDF")
    assert downloaded(page, page.get_by_role("button", name="Download")).read_text() == ontobase.ontology_text("car-ad")


def test_map_corrects_the_matches_and_saves_them(page, visit, tmp_path):
    shutil.copytree(EXAMPLES / "matching", tmp_path, dirs_exist_ok=True)
    source, target, file = tmp_path / "supplier.csv", tmp_path / "catalogue.csv", tmp_path / "supplier.yaml"
    visit("map", samples=source, mapping=file)
    page.locator(".pair input").last.set_input_files(target)
    first = page.locator(".preview tbody tr").first.locator("td")
    expect(first.last).to_have_text("Duarte, Maria")
    row = page.locator(".matches tr", has=page.get_by_label("Target of Mfr.", exact=True))
    expect(row.locator("code")).to_have_text(["Forno", "Klinge", "Norrtra"])
    assert sum(map(float, row.locator(".shares i").all_inner_texts())) == pytest.approx(1, abs=0.05)

    page.get_by_label("Target of Shelf").select_option("Colour")
    expect(first.last).to_have_text("A3")
    page.get_by_label("Target of Origin", exact=True).select_option("(none)")
    expect(first.filter(has_text=re.compile("^PT$"))).to_have_count(0)
    page.get_by_label("with").fill(" / ")
    page.keyboard.press("Enter")
    expect(first).to_contain_text(["$34.90", "Duarte / Maria"])

    press(page, "YAML")
    editor = page.get_by_label("Mapping")
    text = "# checked in May\n" + editor.input_value()
    editor.fill(text.replace("Brand", "Brnd"))
    expect(page.locator(".map .wrong")).to_contain_text("Brnd")
    editor.fill(text)
    press(page, "Matches")
    page.get_by_role("link", name="Author").click()
    page.get_by_role("link", name="Map").click()
    page.get_by_label("Source", exact=True).select_option(label="catalogue.csv")
    expect(page.get_by_label("Target of Brand", exact=True)).to_be_visible()
    page.get_by_label("Source", exact=True).select_option(label="supplier.csv")
    page.get_by_label("Target of Shelf", exact=True).select_option("Country")
    expect(first).to_contain_text(["A3", "Duarte / Maria"])
    press(page, "Save")
    expect(page.get_by_role("status")).to_have_text("Saved supplier.yaml")

    record = ontobase.extract(target, source, mapping=file)[0]
    assert (record["contact"], record["country"], "colour" in record) == ("Duarte / Maria", "A3", False)
    assert "# checked in May" in file.read_text()


def test_review_judges_and_corrects_from_the_keyboard(page, visit, cars):
    base = ontobase.open_db(cars)
    waiting = [one.record for one in base.to_review()]
    visit("review", cars)
    current, progress = page.locator(".item[aria-current]").first, page.locator(".progress")

    def key(name):
        expect(page.locator(".review")).not_to_have_attribute("aria-busy", "true")
        page.keyboard.press(name)

    expect(page.locator(".item > span > span")).to_contain_text([one["make"] for one in waiting])
    press(page, "Export gold")
    expect(page.get_by_role("status")).to_contain_text("There is no gold yet")
    key("r")
    expect(progress).to_contain_text("1 rejected")
    key("u")
    expect(progress).to_contain_text("0 rejected")
    key("ArrowRight")
    expect(current).to_contain_text(waiting[1]["make"])

    page.locator(".item", has_text="flyer.pdf").click()
    expect(page.get_by_alt_text("Page 1")).to_have_js_property("naturalHeight", 1500)
    page.locator("figure i[data-name=price]").click()
    sheet, box = (page.locator(one).bounding_box() for one in ("figure img", "figure i.current"))
    assert (box["y"] + box["height"] / 2 - sheet["y"]) / sheet["height"] == pytest.approx(126 / 842, abs=0.005)
    key("Enter")
    page.keyboard.type("a lot")
    key("Enter")
    expect(page.locator(".fields .failure")).to_contain_text("cannot be the price")
    page.get_by_label("New price").fill("$7,400")
    key("Enter")
    expect(page.locator(".field.selected .entry")).to_have_text("7400 USDcorrected")
    key("ArrowDown")
    key("Enter")
    page.keyboard.type("90k")
    key("Enter")
    expect(page.locator("[data-path=mileage] .entry")).to_have_text("90000 micorrected")
    key("s")
    expect(page.locator(".item")).to_have_count(1)
    key("a")
    expect(page.get_by_text("This source is done")).to_be_visible()

    gold = cars.with_name("gold.jsonl")
    shutil.copy(downloaded(page, page.get_by_role("button", name="Export gold")), gold)
    assert sorted(one.property for one in ontobase.evaluate("car-ad", gold).mistakes) == ["mileage", "price"]

    press(page, "Merges")
    expect(page.locator(".differs")).to_contain_text("11750 USD")
    key("m")
    expect(page.locator(".merges .tag")).to_have_text("merged")
    assert [one["make"] for one in base.records(merged=True)].count("Honda") == 1


def test_explore_answers_with_the_evidence_for_each_value(page, visit, cars):
    visit("explore", cars)
    page.get_by_label("Question").fill("cars under $1,000")
    page.keyboard.press("Enter")
    press(page, "900")
    expect(page.locator(".evidence mark.current")).to_have_text("$900")
    expect(page.locator(".evidence .text")).to_contain_text("Saab <b>")
    with page.expect_download() as download:
        page.get_by_label("Download…").select_option("CSV")
    assert "1999,Saab," in Path(download.value.path()).read_text()

    press(page, "Show the SPARQL")
    query = page.get_by_label("Query")
    query.fill("SELECT ?make { [] :make }")
    press(page, "Run")
    expect(page.locator(".results .failure")).to_contain_text("Line 1, column")
    query.fill("SELECT ?make (MAX(?price) AS ?most) { [] :make ?make; :price ?price } GROUP BY ?make ORDER BY ?most")
    query.press("Control+Enter")
    expect(page.locator(".results td:first-child")).to_have_text(["Saab", "Ford", "Mazda", "Honda"])
    cars.with_name("ads").joinpath("flyer.pdf").write_bytes(drawn([(72, 100, "Another paper")]))
    press(page, "7900")
    expect(page.locator(".evidence")).to_contain_text("The page cannot be drawn")
    expect(page.locator(".evidence mark.current")).to_have_text("$7,900")
