import json
import os
import random
from dataclasses import replace
from datetime import date, timedelta
from pathlib import Path

import pytest
from deposits import zipped
from markdown_it import MarkdownIt
from newsprint import Newspaper
from selectolax.lexbor import LexborHTMLParser
from typesetting import flowed

import ontobase
from ontobase import Article, Content

EXAMPLE = Path(__file__).parents[2] / "examples/news/articles.jsonl"
ARTICLES = [
    Article(one["_source"], one["text"], one["headline"], paper=one["paper"], pages=tuple(one["pages"]))
    for one in map(json.loads, EXAMPLE.read_text("utf-8").splitlines())
]
BOATYARD, BOATYARD_AGAIN, BAKERY, FERRIES, FERRIES_CUT, CUP, CUP_AGAIN, PROFIT = ARTICLES


def sizes(*texts):
    stories = ontobase.digest(Article(f"paper {number}", text) for number, text in enumerate(texts))
    return sorted(len(story.articles) for story in stories)


@pytest.mark.parametrize("pair", [(BOATYARD, BOATYARD_AGAIN), (CUP, CUP_AGAIN)])
def test_two_papers_versions_of_one_event_are_joined_alone_and_among_others(pair):
    [alone] = ontobase.digest(pair)
    assert {version.article for version in alone.versions} == set(pair)
    assert set(pair) in [set(story.articles) for story in ontobase.digest(ARTICLES)]


def test_two_stories_with_a_shared_vocabulary_are_not_joined():
    assert len(ontobase.digest(BOATYARD, BAKERY)) == 2
    assert [BAKERY] in [story.articles for story in ontobase.digest(ARTICLES)]


def test_two_stories_about_one_person_are_not_joined():
    assert sizes(
        "Mayor Ilsa Brandvold opened the new swimming pool in Kelmouth with a dive, watched by two hundred children who had waited all summer for lessons.",
        "Kelmouth will raise its parking charges by a fifth, Mayor Ilsa Brandvold told shopkeepers, because the budget for road repairs has run out.",
    ) == [1, 1]


def test_notices_written_to_one_formula_are_not_reprints():
    formula = (
        "Notice is hereby given that the undersigned has been appointed personal representative of the estate of {}. All persons "
        "having claims against the estate are required to present them, with vouchers attached, within four months after the date "
        "of first publication of this notice, or the claims may be barred. All persons whose rights may be affected by the "
        "proceedings may obtain additional information from the records of the court or from the lawyer {}."
    )
    assert sizes(formula.format("Edna Pruitt", "Saul Okoro"), formula.format("Viggo Hartnell", "Mina Dacosta")) == [
        1,
        1,
    ]


def test_german_nouns_are_not_taken_for_names():
    fire = "Ein Brand hat am Montag in {0} eine Scheune zerstört. Die Feuerwehr aus {0} löschte die Flammen, sagte der Sprecher {1}. Den Schaden am Hof von Bauer {2} schätzt die Polizei auf eine Million."
    again = "Auf dem Hof von Anton Lechleitner in Oberwalden ist eine Scheune abgebrannt. Laut Kurt Wimmer von der Feuerwehr Oberwalden ist der Schaden hoch."
    first, other = (
        fire.format("Oberwalden", "Kurt Wimmer", "Anton Lechleitner"),
        fire.format("Tiefenbach", "Jens Rohde", "Piet Harms"),
    )
    assert (sizes(first, again), sizes(first, other)) == ([2], [1, 1])


def test_a_script_without_spaces_or_capitals():
    assert sizes(
        "港口造船厂星期二凌晨发生火灾，十一艘渔船被烧毁。消防队用了五个小时扑灭大火，没有人员受伤。",
        "十一艘渔船在港口造船厂的火灾中被烧毁。消防队表示，大火由油漆仓库的加热器引起。",
        "参议院通过了渡轮法案，政府同意为岛上居民设定票价上限，反对党批评预算过低。",
    ) == [1, 2]


def test_copies_and_cut_reprints_are_folded_into_the_longest():
    copy = replace(FERRIES, source="copy", text=FERRIES.text.upper()[:-20])
    [story] = ontobase.digest(FERRIES_CUT, copy, FERRIES)
    assert [(one.article, set(one.reprints)) for one in story.versions] == [(FERRIES, {copy, FERRIES_CUT})]


def test_a_summary_draws_on_both_papers_word_for_word_and_says_nothing_twice():
    [story] = ontobase.digest(BOATYARD, BOATYARD_AGAIN, sentences=8)
    told = " ".join(sentence.text for sentence in story.summary)
    assert told.startswith("A fire destroyed the Tolland boatyard")
    assert all(sentence.text in sentence.article.text for sentence in story.summary)
    assert {sentence.article for sentence in story.summary} == {BOATYARD, BOATYARD_AGAIN}
    assert (told.lower().count("eleven boats"), told.count("heater")) == (1, 1)
    assert story.headline == "Fire destroys Tolland boatyard"


def test_an_abbreviation_ends_no_sentence_and_a_text_without_sentences_still_gets_a_summary():
    assert any(one.text.startswith("Sen. Alba") for one in ontobase.digest(FERRIES, sentences=9)[0].summary)
    [story] = ontobase.digest(Article("scan", "wheat barley oats rye " * 50))
    assert (story.headline[:18], story.summary[0].text[-1], story.section) == ("wheat barley oats ", "…", "Other news")


def test_stories_are_sorted_into_sections():
    sections = [story.section for story in ontobase.digest(ARTICLES)]
    assert sections == ["Politics", "Business", "Accidents and weather", "Accidents and weather", "Sport"]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_the_user_can_edit_the_sections(tmp_path, encoding):
    (tmp_path / "mine.txt").write_text(
        "Côte | Boats | boatyard | electric ferry | fare\r\nSport@de | cup | goal\r\n", encoding
    )
    stories = ontobase.digest(BOATYARD, FERRIES, CUP, sections=tmp_path / "mine.txt")
    assert [story.section for story in stories] == ["Côte", "Côte", "Other news"]


@pytest.mark.parametrize(("text", "message"), [("Sport: goal, cup", "has no words"), ("# none", "names no section")])
def test_a_wrong_lexicon_is_refused(tmp_path, text, message):
    (tmp_path / "mine.txt").write_text(text)
    with pytest.raises(ontobase.UsageError, match=message):
        ontobase.digest(CUP, sections=tmp_path / "mine.txt")


def test_papers_without_a_masthead_are_told_apart_by_their_folders_and_adverts_are_left_out():
    lines = [{"_source": f"{folder}/today.pdf", "text": CUP.text} for folder in ("post", "star")]
    lines.append({"kind": "advert", "text": PROFIT.text})
    [story] = ontobase.digest(Content("\n".join(map(json.dumps, lines)), "a.jsonl"))
    assert story.papers == ["post/today.pdf", "star/today.pdf"]


def test_the_order_of_the_articles_changes_nothing():
    assert all(
        ontobase.digest(random.Random(seed).sample(ARTICLES, 8)) == ontobase.digest(ARTICLES) for seed in range(3)
    )


def web_page(article):
    paragraphs = "".join(f"<p>{one}</p>" for one in article.text.split("\n\n"))
    comment = "<p>I have always said that somebody should have seen this coming years and years ago.</p>"
    return f"""<html><head><title>{article.headline} | The Star</title><meta property="og:site_name" content="The Star">
    <link rel="canonical" href="https://star.example/news/fire"></head><body><h1>The Star</h1><nav><a href="/">Home</a></nav>
    <div><h2>{article.headline}</h2><div class="story">{paragraphs}<p class="share-bar">Share this with your friends.</p></div></div>
    <div id="comments">{comment * 9}</div></body></html>"""


@pytest.mark.parametrize("name", ["fire.html", "fire"])
def test_a_saved_web_page_is_one_article_without_what_stands_around_it(name):
    [story] = ontobase.digest(Content(web_page(BOATYARD_AGAIN), name), BOATYARD, jobs=0)
    [saved] = [one for one in story.articles if one.source == name]
    assert (saved.headline, saved.text, saved.paper) == (BOATYARD_AGAIN.headline, BOATYARD_AGAIN.text, "The Star")


def test_the_page_links_each_sentence_to_its_paper_and_page(command, tmp_path):
    (tmp_path / "papers").mkdir()
    (tmp_path / "out").mkdir()
    words = BOATYARD.text.split()
    lines = [" ".join(words[at : at + 12]) for at in range(0, len(words), 12)]
    (tmp_path / "papers/the #1 courier.pdf").write_bytes(flowed([[BOATYARD.headline, *lines]], heading=True))
    (tmp_path / "papers/star.html").write_text(web_page(BOATYARD_AGAIN))
    (tmp_path / "papers/broken.pdf").write_bytes(b"%PDF-1.4 half")
    done = command("digest", "papers", "-o", "out/today.html")
    assert (done.returncode, done.err.count("broken.pdf")) == (1, 1)
    [story] = LexborHTMLParser((tmp_path / "out/today.html").read_text("utf-8")).css("article")
    assert {link.attrs["href"] for link in story.css("p > .cite a")} == {
        "../papers/the%20%231%20courier.pdf#page=1",
        "https://star.example/news/fire",
    }


def test_json_lines_in_and_out_give_the_same_bytes_whatever_the_hash_seed(command):
    first, second = (command("digest", EXAMPLE, env=os.environ | {"PYTHONHASHSEED": seed}).out for seed in "12")
    story = json.loads(first.splitlines()[0])
    assert first == second
    assert story["summary"][0] == {
        "text": FERRIES.text.partition("\n")[0],
        "_source": "harbour-courier.pdf",
        "paper": "Harbour Courier",
        "pages": [2],
    }
    assert story["versions"][0]["reprints"][0]["paper"] == "Valley Post"


def test_an_array_with_pages_as_text_reads_as_json_lines_do():
    objects = [json.loads(line) for line in EXAMPLE.read_text("utf-8").splitlines()]
    array = json.dumps([one | {"pages": [str(page) for page in one["pages"]]} for one in objects], indent=1)
    assert ontobase.digest(Content(array, "a.json"), jobs=0) == ontobase.digest(EXAMPLE, jobs=0)


def test_a_bad_line_costs_only_itself_and_other_data_is_refused():
    stories = ontobase.digest(Content(EXAMPLE.read_text("utf-8") + '{"text": 3}\n{"te', "a.jsonl"), jobs=0)
    assert (len(stories), [one[:16] for one in stories.report.warnings]) == (
        5,
        ["a.jsonl: line 9 ", "a.jsonl: line 10"],
    )
    with pytest.raises(ontobase.SourceError, match="not JSON Lines"):
        ontobase.digest(Content("a,b\n1,2\n", "table.csv"), on_failure=lambda failure: None)


@pytest.mark.parametrize("name", ["digest.html", "digest.md"])
def test_the_articles_text_stays_text(tmp_path, name):
    odd = "1. <b>Bold</b> *stars* [link](x) ![picture](y) `code` &amp; # more"
    line = {"text": f"{odd} is how it all began.", "headline": odd, "paper": odd, "url": "javascript:alert(1)"}
    ontobase.digest(Content(json.dumps(line), "a.jsonl"), jobs=0).write(tmp_path / name, title=odd)
    written = (tmp_path / name).read_text("utf-8")
    page = LexborHTMLParser(MarkdownIt().render(written) if name.endswith("md") else written)
    assert [node.text() for node in page.css("h1, h3")] == [odd, odd]
    assert not page.css("em, img, code, ol, p a, p b")


def on(day, article, **changes):
    return replace(article, date=date(2024, 5, 1) + timedelta(day), **changes)


@pytest.mark.parametrize(("days", "stories"), [(0, 1), (6, 1), (7, 2), (200, 2)])
def test_reports_a_week_or_more_apart_are_of_two_events(days, stories):
    assert len(ontobase.digest(on(0, CUP), on(days, CUP_AGAIN))) == stories
    assert len(ontobase.digest(on(0, CUP), on(days, CUP, text=CUP.text.replace("2-1", "3-1")))) == stories
    assert len(ontobase.digest(on(0, CUP), on(days, CUP))) == len(ontobase.digest(on(days, CUP), CUP_AGAIN)) == 1


def test_each_week_of_a_recurring_report_is_one_story_of_both_papers():
    pair = CUP, replace(CUP_AGAIN, text=f"{CUP.text[:140]} {CUP_AGAIN.text}")
    weekly = [on(7 * week, one, text=f"{one.text} Round {week}.") for week in range(12) for one in pair]
    assert [(len(story.papers), len({one.date for one in story.articles})) for story in ontobase.digest(weekly)] == [(2, 1)] * 12  # fmt: skip


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.html", f'<meta property="article:published_time" content="2021-03-12T08:00:00Z"><body><p>{CUP.text}'),
        ("a.html", f'<script type="application/ld+json">{{"@type": "NewsArticle", "datePublished": "2021-03-12"}}</script><body><p>{CUP.text}'),
        ("a.eml", f"To: me@example.org\nDate: Fri, 12 Mar 2021 10:00:00 +0100\nSubject: Cup\n\n{CUP.text}"),
        ("a.json", json.dumps({"text": CUP.text, "date": "12 March 2021", "headline": " "}, indent=1)),
    ],
    ids=["open graph", "schema.org", "mail", "object"],
)  # fmt: skip
def test_a_date_is_read_where_the_source_states_it(name, content):
    [story] = ontobase.digest(Content(content, name))
    assert (story.articles[0].date, story.articles[0].text.split()) == (date(2021, 3, 12), CUP.text.split())
    assert story.headline.strip()


def test_a_mastheads_date_is_cited_and_outlives_json_lines(tmp_path):
    paper = Newspaper().masthead()
    paper.story("ferry", 0, 3, 122, 500)
    (tmp_path / "a.pdf").write_bytes(paper.pdf())
    ontobase.articles(tmp_path / "a.pdf").write(tmp_path / "a.jsonl")
    for name in ("a.pdf", "a.jsonl"):
        ontobase.digest(tmp_path / name).write(tmp_path / "a.md")
        assert "[The Larkin Courier, 2021-03-12, p. 1](a.pdf#page=1)" in (tmp_path / "a.md").read_text("utf-8")


def test_a_typed_article_in_an_archive_has_its_first_line_as_headline_and_a_link(tmp_path):
    (tmp_path / "old.zip").write_bytes(zipped({"cup.txt": f"{CUP.headline}\n\n{CUP.text}"}))
    [story] = stories = ontobase.digest(tmp_path / "old.zip")
    stories.write(tmp_path / "a.md")
    assert (story.headline, story.articles[0].text) == (CUP.headline, CUP.text)
    assert "](old.zip)" in (tmp_path / "a.md").read_text("utf-8")


def test_the_order_of_lines_that_differ_only_in_their_paper_changes_nothing():
    one, other = (replace(CUP, paper=paper) for paper in "AB")
    assert ontobase.digest(one, other) == ontobase.digest(other, one)
