"""Articles as records, and as the places of other records."""

import pytest
from newsprint import Newspaper, random_page
from typesetting import Press

import ontobase

NOTICES = {
    "Edith Marlowe": "Edith Marlowe, 84, of Larkin, died on March 3, 2021. She was born on June 9, 1936. The funeral will be held on March 15, 2021 at St. Anne Church.",
    "Walter Brandt": "Walter Brandt, 79, of Eastby, passed away on March 5, 2021. He was born on May 2, 1941. The funeral will be held on March 16, 2021 at the chapel.",
    "Ruth Okonkwo": "Ruth Okonkwo, 91, of Larkin, died on March 7, 2021. She was born on January 20, 1930. The funeral will be held on March 18, 2021 at Hill Church.",
}


def two_pages():
    paper = Newspaper().masthead()
    told = paper.story(
        "ferry",
        0,
        3,
        122,
        500,
        deck="Islanders are glad",
        byline="By Priya Raman and Tomas Lindqvist",
        photo=(1, 2),
        jump="See FERRY, Page 2",
    )
    paper.story("choir", 3, 2, 122, 500, initial=True, quote=1)
    paper.turn().story("budget", 0, 3, 60, 400)
    paper.rest(told, 3, 2, 60, 400, "Ferry", "Continued from Page 1")
    return paper


def test_each_article_is_a_record_whose_evidence_counts_in_the_text():
    paper = two_pages()
    records, text = ontobase.extract("article", paper.pdf(), evidence=True, jobs=0), ontobase.read_text(paper.pdf())
    assert [(one["headline"], one["text"]) for one in records] == [(told.headline, told.text) for told in paper.stories]
    assert records.report.warnings == []
    first = records[0]
    assert (first["deck"], first["authors"], first["pages"]) == (
        "Islanders are glad",
        ["Priya Raman", "Tomas Lindqvist"],
        [1, 2],
    )
    assert {(one["paper"], str(one["date"])) for one in records} == {("The Larkin Courier", "2021-03-12")}
    for record in records:
        for name in record.evidence.keys() - {"pages"}:
            assert all(one.text and text[one.start : one.end] == one.text for one in record.evidence[name])
        assert record.evidence["text"][0].text == record["text"]
    assert [one.evidence["headline"][0].place.page for one in records] == [1, 1, 2]


def test_articles_are_queried_as_news_articles(tmp_path):
    ontobase.extract("article", two_pages().pdf()).write(tmp_path / "news.ttl")
    rows = ontobase.query(
        tmp_path / "news.ttl", 'SELECT ?h { ?a a schema:NewsArticle; schema:headline ?h; schema:author "Priya Raman" }'
    )
    assert [row["h"] for row in rows] == ["New hope for the ferry"]


def test_a_property_without_a_role_is_sought_in_each_article():
    ontology = ontobase.parse_ontology(
        "name: n\nimports: article\nclasses:\n  Item:\n    extends: Article\n    properties:\n      topics: {lexicon: [harbour, conductor, treasurer], count: 0..*}\n"
    )
    assert [one["topics"] for one in ontobase.extract(ontology, two_pages().pdf())] == [
        ["harbour"],
        ["conductor"],
        ["treasurer"],
    ]


def test_one_record_for_a_whole_paper_is_refused():
    with pytest.raises(ontobase.UsageError, match="for each article"):
        ontobase.extract("article", two_pages().pdf(), records="one")


@pytest.mark.parametrize(("count", "size"), [(3, 13), (3, 9), (1, 13)], ids=["headlines", "subheads", "only one"])
def test_the_notices_on_a_page_are_found_and_nothing_from_the_news_beside_them(count, size):
    paper = Newspaper().masthead()
    paper.story("ferry", 0, 3, 122, 500, byline="By Priya Raman")
    paper.story("choir", 0, 3, 520, 900, byline="By Tomas Lindqvist")
    paper.notice(
        3,
        122,
        "Bridge opens",
        "The mayor, Helen Whitcombe, 52, opened the new bridge on March 9, 2021. Work on it began on April 1, 2019, and the town is glad to have it.",
    )
    top = paper.stack(paper.left(4), 122, paper.column, "Obituaries", 22, "Helvetica-Bold") + 6
    for name in list(NOTICES)[:count]:
        top = paper.notice(4, top, name, NOTICES[name], size)
    found = [(one["name"], one["age"], str(one["death_date"])) for one in ontobase.extract("obituary", paper.pdf())]
    assert (
        found
        == [
            ("Edith Marlowe", 84, "2021-03-03"),
            ("Walter Brandt", 79, "2021-03-05"),
            ("Ruth Okonkwo", 91, "2021-03-07"),
        ][:count]
    )


def test_a_table_among_the_articles_stays_a_table():
    paper = Newspaper().masthead()
    paper.story("ferry", 0, 5, 122, 500, byline="By Priya Raman")
    rows = [
        ("Make", "Model", "Year", "Price"),
        ("Honda", "Civic", "2012", "$8,300"),
        ("Ford", "Focus", "2015", "$7,100"),
        ("Kia", "Rio", "2018", "$9,900"),
    ]
    for at, row in enumerate(rows):
        for column, cell in enumerate(row):
            paper.put(30 + 70 * column, 560 + 13 * at, cell, 8, "Helvetica")
    assert [(one["model"], one["year"]) for one in ontobase.extract("car-ad", paper.pdf())] == [
        ("Civic", 2012),
        ("Focus", 2015),
        ("Rio", 2018),
    ]


@pytest.mark.parametrize("seed", range(2))
def test_the_text_of_a_newspaper_has_each_article_in_one_piece(seed):
    paper = random_page(seed)
    text = ontobase.read_text(paper.pdf())
    assert all(told.text in text for told in paper.stories)


def test_a_report_in_three_columns_is_no_newspaper():
    press = Press().put(40, 60, "Tides of the North Sea", 20, "Helvetica-Bold")
    for page in range(2):
        for column in range(3):
            press.stack(40 + 175 * column, 100, [f"the tide of page {page} was measured at the"] * 50, 13, size=9)
        press.put(280, 820, f"Page {page + 1}").turn()
    assert "at the the tide of page 1" in ontobase.read_text(press.pdf())


@pytest.mark.parametrize(
    ("lines", "authors"),
    [
        (["By Ann Lee", "Eastby Herald"], ["Ann Lee"]),
        (["By Ann Lee, Larkin Courier"], ["Ann Lee"]),
        (["By Ann Post | Associated Press"], ["Ann Post"]),
        (["By Ann Lee Staff Writer"], ["Ann Lee"]),
        (["By Ann Lee and Tom", "Hale", "Courier Staff"], ["Ann Lee", "Tom Hale"]),
        (["By The Associated Press"], []),
    ],
)
def test_a_paper_an_agency_or_a_post_is_no_author(lines, authors):
    paper = Newspaper().masthead()
    top = paper.stack(paper.left(0), 122, 600, "Ferry returns to the island", 30, "Helvetica-Bold")
    for at, line in enumerate(lines):
        paper.put(paper.left(0), top + 10 + 9.5 * at, line, 8.5, "Helvetica-Bold")
    paper.story("ferry", 0, 1, top + 10 * len(lines) + 4, 400, headline=None)
    paper.pages[-1] = [mark for mark in paper.pages[-1] if mark[0] != "rule" or mark[1] < 130]
    paper.story("choir", 0, 5, 420, 700)
    assert (ontobase.extract("article", paper.pdf(), jobs=0)[0].get("authors") or []) == authors
