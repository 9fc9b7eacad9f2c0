"""`ontobase articles`."""

import csv
import io
import json

import pytest
from newsprint import Newspaper
from selectolax.lexbor import LexborHTMLParser

import ontobase

HOSTILE = "=1+1 <script>alert(1)</script>"


@pytest.fixture
def paper(tmp_path):
    paper = Newspaper().masthead()
    paper.story("ferry", 0, 3, 122, 400, headline=HOSTILE)
    paper.story("choir", 3, 2, 122, 400, byline="By Priya Raman")
    (tmp_path / "paper.pdf").write_bytes(paper.pdf())
    (tmp_path / "paper.xml").write_bytes(paper.alto())
    return paper


def test_a_line_for_each_article_and_a_failure_costs_only_its_source(command, paper, tmp_path):
    (tmp_path / "cut.pdf").write_bytes(b"%PDF-1.4\n1 0")
    (tmp_path / "rows.csv").write_text("a,b\n1,2\n")
    done = command("articles", "cut.pdf", "paper.xml", "rows.csv")
    lines = [json.loads(line) for line in done.out.splitlines()]
    assert [(one["_source"], one["headline"], one["text"]) for one in lines] == [
        ("paper.xml", told.headline, told.text) for told in paper.stories
    ]
    assert lines[1]["blocks"] == ["b7", "b8", "b9", "b10"]
    assert (done.returncode, "damaged" in done.err, "data file" in done.err) == (1, True, True)


def test_csv_keeps_a_headline_from_being_a_formula(paper, tmp_path):
    ontobase.articles(tmp_path / "paper.pdf", jobs=0).write(stream := io.BytesIO(), "csv")
    rows = list(csv.DictReader(io.StringIO(stream.getvalue().decode("utf-8-sig"))))
    assert [row["headline"] for row in rows] == [f"'{HOSTILE}", "New hope for the choir"]


def test_the_table_gives_an_overview(command, paper):
    assert "By Priya Raman" in command("articles", "paper.pdf", "--format", "table").out


@pytest.mark.parametrize(("name", "pictures"), [("paper.pdf", 1), ("paper.xml", 0)])
def test_the_view_colours_each_article_and_numbers_its_blocks(command, paper, tmp_path, name, pictures):
    assert command("articles", name, "-o", "view.html").returncode == 0
    page = LexborHTMLParser((tmp_path / "view.html").read_text("utf-8"))
    numbers = {one.text(): one.attributes["style"].partition(";")[0] for one in page.css("figure b.number")}
    assert list(numbers) == ["1.1", "1.2", "1.3", "1.4", "2.1", "2.2", "2.3", "2.4"]
    assert numbers["1.1"] == numbers["1.4"] != numbers["2.1"]
    assert (len(page.css("img")), page.css("script")) == (pictures, [])
    assert all(page.css_first(link.attributes["href"]) for link in page.css("a"))


def test_a_page_of_too_many_blocks_is_read_plainly_with_a_warning():
    paper = Newspaper()
    for at in range(1300):
        paper.put(10 + 19 * (at % 40), 20 + 22 * (at // 40), "ab", 3)
    stream = ontobase.articles(paper.alto(), jobs=0)
    list(stream)
    assert "over 1,200 blocks" in stream.report.warnings[0]
