"""From a newspaper's pages to its articles."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from newsprint import BODY, BOLD, MARGIN, SANS, Newspaper, random_page
from reportlab.pdfbase.pdfmetrics import stringWidth

import ontobase


def articles(content, **options):
    return list(ontobase.articles(content, jobs=0, **options))


def as_told(found):
    return {
        one.headline: (one.deck, one.byline, one.text, [*one.captions], [*one.quotes], [*one.asides]) for one in found
    }


@pytest.mark.parametrize("seed", [*range(7), 51, 109])
def test_any_modular_page_gives_its_stories_word_for_word(seed):
    paper = random_page(seed)
    found = articles(paper.pdf())
    assert (as_told(found), len(found)) == (as_told(paper.stories), len(paper.stories))
    assert {(one.paper, one.pages) for one in found} == {("The Larkin Courier", (1,))}


@pytest.mark.parametrize("seed", range(3))
def test_ocr_with_shuffled_blocks_and_no_fonts_or_rules_gives_the_same(seed):
    paper = random_page(seed, initials=False)
    found = articles(paper.alto())
    assert as_told(found) == as_told(paper.stories)
    for one in found:  # The typesetter numbers the blocks of a body in the order that it fills them.
        numbers = [int(block.id[1:]) for block in one.layout if block.role in ("headline", "body")]
        assert numbers == sorted(numbers)


def test_the_text_flows_around_a_photo_a_pull_quote_and_a_box():
    paper = Newspaper().masthead()
    paper.story("ferry", 0, 5, 122, 700, photo=(1, 1), quote=2, box=3, inset=4, initial=True)
    paper.story("choir", 0, 5, 720, 1000)
    found = articles(paper.pdf())
    assert as_told(found) == as_told(paper.stories)
    assert {block.role for block in found[0].layout} == {"headline", "body", "caption", "quote", "aside"}


def lines_under(headline, lines, initial=""):
    paper = Newspaper().masthead()
    paper.story("ferry", 1, 4, 122, 400)
    top = paper.stack(MARGIN, 122, 140, headline, 18, BOLD) + 10
    if initial:
        paper.put(MARGIN, top + 21, initial, 36, "Times-Bold")
    for at, line in enumerate(lines):
        paper.put(MARGIN + 29 * (bool(initial) and at < 3), top + 10.5 * at, line)
    return articles(paper.pdf())[0]


REST = [
    "to the island after a long",
    "winter in the dry dock, and",
    "all who live there were glad to see it",
    "again at the quay on Monday.",
]


@pytest.mark.parametrize(
    ("initial", "line", "opening"),
    [
        ("A", "fter noon the ferry came", "After noon"),
        ("A", "new ferry has now come", "A new ferry"),
        ("I", "n May the ferry came back", "In May"),
        ("“W", "e took the ferry back", "“We took"),
    ],
)
def test_a_drop_capital_starts_its_word_unless_it_is_one(initial, line, opening):
    assert lines_under("Ferry returns", [line, *REST], initial).text.startswith(opening)


def test_a_word_is_made_whole_over_the_end_of_a_column():
    paper = Newspaper().masthead()
    paper.stack(MARGIN, 122, 290, "Ferry returns to the island", 22, BOLD)
    for column, lines in enumerate(
        [
            ["The old ferry has at last come back", *REST[:2], "so there will soon be a new regis-"],
            ["tration of those who want to cross, as", *REST[2:]],
        ]
    ):
        for at, line in enumerate(lines):
            paper.put(paper.left(column), 165 + 10.5 * at, line)
    [one] = articles(paper.pdf())
    assert "a new registration of those" in one.text


def test_a_kicker_is_no_headline_and_a_note_in_other_type_no_body():
    paper = Newspaper().masthead()
    paper.put(MARGIN, 132, "TRANSPORT", 13, BOLD)
    paper.ruled = False
    told = paper.story("ferry", 0, 1, 136, 400)
    paper.stack(MARGIN, 404, paper.column, "Write to the newsroom with your own memories of it.", 8, SANS)
    [one] = articles(paper.pdf())
    assert (one.kicker, one.headline, one.text) == ("TRANSPORT", told.headline, told.text)
    assert one.asides == ("Write to the newsroom with your own memories of it.",)


def test_a_piece_with_no_headline_under_a_rule_is_an_article_of_its_own():
    paper = Newspaper().masthead()
    paper.story("ferry", 0, 2, 122, 400)
    paper.story("budget", 0, 2, 420, 700, headline=None)
    assert as_told(articles(paper.pdf())) == as_told(paper.stories)


def test_a_story_goes_on_at_the_head_of_a_column_that_its_headline_does_not_span():
    paper = Newspaper(ruled=False).masthead()
    paper.story("choir", 0, 1, 122, 500)
    told = paper.story("ferry", 0, 1, 520, 900, jump=" ")
    paper.set(told, 1, 1, 122, 400, [], None)
    paper.story("budget", 1, 1, 420, 900)
    assert as_told(articles(paper.pdf())) == as_told(paper.stories)


def issue(onward, head, back):
    paper = Newspaper().masthead()
    subjects = ("ferry", "bridge")
    starts = [
        paper.story(one, 3 * at, 3 - at, 122, 500, byline="By Priya Raman", jump=onward.format(one.upper()))
        for at, one in enumerate(subjects)
    ]
    paper.turn().story("choir", 0, 4, 60, 400)
    paper.turn("3A").story("clinic", 0, 5, 60, 300)
    for at, (told, one) in enumerate(zip(starts[::-1], subjects[::-1], strict=True)):
        paper.rest(told, 2 * at, 2 + at, 320, 600, head.format(one.title()), back.format(one.upper()))
    return paper


@pytest.mark.parametrize(
    "wording",
    [
        ("See {}, Page 3A", "{}", "Continued from Page 1A"),
        ("Continued on page 3", "", "{} from page 1"),
        ("(Continued on page 3)", "The story so far", "(Continued from page 1)"),
        ("see {} on page three", "{}", "Continued from front page"),
        ("{} » 3A", "", "{} from page one"),
        ("continued on back page", "", "{} from page 1"),
        ("Fortsetzung auf Seite 3", "", "Fortsetzung von Seite 1"),
        ("Suite en page 3", "", "Suite de la page 1"),
    ],
)
def test_a_jump_to_another_page_is_followed_to_its_own_rest(wording):
    paper = issue(*wording)
    found = articles(paper.pdf())
    assert as_told(found) == as_told(paper.stories)
    assert [one.pages for one in found] == [(1, 3), (1, 3), (2,), (3,)]


def test_an_article_whose_rest_is_not_read_ends_where_it_jumps():
    paper = issue("See {}, Page 3A", "{}", "Continued from Page 1A")
    found = articles(paper.pdf(), pages="1-2")
    assert [one.pages for one in found] == [(1,), (1,), (2,)]
    assert paper.stories[0].text.startswith(found[0].text)


def test_a_sentence_may_run_on_to_the_next_page_with_no_notice():
    paper = Newspaper(1).masthead()
    told = paper.story("ferry", 0, 5, 122, 500, jump=" ")
    paper.turn().set(told, 0, 1, 60, 400, [], None)
    paper.story("choir", 1, 4, 60, 400)
    assert as_told(articles(paper.pdf())) == as_told(paper.stories)


def test_adverts_teasers_and_the_masthead_come_only_when_asked_for():
    paper = Newspaper().masthead()
    paper.story("ferry", 0, 3, 122, 500)
    paper.advert(3, 2, 122, 260)
    paper.put(paper.left(4), paper.notice(4, 300, "Inside", "The choir sings again."), "Page 7", 9, BOLD)
    assert [one.headline for one in articles(paper.pdf())] == ["New hope for the ferry"]
    kinds = [(one.kind, one.headline) for one in articles(paper.pdf(), everything=True)]
    assert kinds == [
        ("masthead", None),
        ("article", "New hope for the ferry"),
        ("advert", "Spring sale!"),
        ("other", "Inside"),
    ]


def test_a_date_under_a_headline_makes_no_masthead_of_it():
    paper = Newspaper()
    paper.story("ferry", 0, 3, 30, 400, byline="By Priya Raman, 12 March 2021")
    assert as_told(articles(paper.pdf())) == as_told(paper.stories)


def test_an_inner_page_has_the_name_from_its_running_head():
    paper = Newspaper()
    paper.turn().story("ferry", 0, 4, 60, 400)
    assert [one.paper for one in articles(paper.pdf())] == ["The Larkin Courier"]


def test_letters_that_were_spread_to_fill_a_line_are_one_word_again():
    paper = Newspaper().masthead()
    paper.story("ferry", 0, 4, 122, 400)
    top, x = paper.notice(4, 122, "Boxers win", " ".join(REST * 2) + " Two of them box in the") - 9, paper.left(4)
    for piece in ("h", "e", "av", "y", "we", "i", "g", "ht"):
        paper.put(x, top, piece)
        x += stringWidth(piece, BODY, 9) + 3
    paper.stack(paper.left(4), top + 2, paper.column, "class, and one runs cross-coun-\ntry.", 9, BODY)
    assert articles(paper.pdf())[1].text.endswith("box in the heavyweight class, and one runs cross-country.")


def test_page_and_hocr_keep_the_ids_of_their_regions():
    regions = {
        "head": (40, 60, ["Ferry returns"]),
        "left": (40, 20, REST),
        "right": (460, 20, ["Nobody had thought that it would", *REST]),
    }

    def lines(left, size, texts):
        tops = (40 if size > 20 else 120 + 24 * at for at in range(len(texts)))
        return [
            (text, left, top, left + (800 if size > 20 else 400), top + size)
            for text, top in zip(texts, tops, strict=True)
        ]

    page_line = '<TextLine><Coords points="{1},{2} {3},{2} {3},{4} {1},{4}"/><TextEquiv><Unicode>{0}</Unicode></TextEquiv></TextLine>'
    hocr_line = '<span class="ocr_line" title="bbox {1} {2} {3} {4}">{0}</span>'
    for whole, region, line in [
        (
            '<PcGts><Page imageWidth="900" imageHeight="1200">{}</Page></PcGts>',
            '<TextRegion id="{}">{}</TextRegion>',
            page_line,
        ),
        (
            '<html><div class="ocr_page" title="bbox 0 0 900 1200">{}</div></html>',
            '<div class="ocr_carea" id="{}" title="bbox 0 0 1 1">{}</div>',
            hocr_line,
        ),
    ]:
        marked = (
            region.format(name, "".join(line.format(*one) for one in lines(*regions[name])))
            for name in ("right", "head", "left")
        )
        [one] = articles(whole.format("".join(marked)).encode())
        assert (one.headline, one.blocks) == ("Ferry returns", ["head", "left", "right"])


PIECES = [
    "Ferry",
    "returns to the quay and",
    "By Jo Doe",
    "See page 2",
    "Continued from page 1",
    "12 March 2021",
    "“A",
    "W",
    "—",
    "regis-",
    "7",
]
MARKS = st.tuples(
    st.integers(20, 200), st.integers(20, 300), st.sampled_from(PIECES), st.sampled_from([4, 9, 9, 9, 14, 40])
)


@settings(max_examples=25, deadline=None, derandomize=True)
@given(st.lists(MARKS, min_size=1, max_size=30), st.booleans())
def test_scattered_words_are_each_in_one_place(marks, is_ocr):
    paper = Newspaper()
    for x, y, text, size in marks:
        paper.put(x, y, text, size, BODY)
    content = paper.alto() if is_ocr else paper.pdf()
    blocks = [block for one in articles(content, everything=True) for block in one.layout]
    assert len(set(blocks)) == len(blocks)
    if is_ocr:
        assert sorted("".join(block.text for block in blocks).replace(" ", "")) == sorted(
            "".join(mark[2] for mark in marks).replace(" ", "")
        )


def test_a_large_drop_capital_in_the_face_of_the_body_joins_no_line_over_or_under_it():
    paper = Newspaper().masthead()
    paper.story("ferry", 1, 4, 122, 400)
    top = paper.stack(MARGIN, 122, 140, "Ferry returns", 18, BOLD) + 10
    paper.put(MARGIN, top - 9, "By Ann Lee", 8, BOLD)
    paper.put(MARGIN, top + 21, "A", 42)
    for at, line in enumerate(["fter noon the ferry came", *REST]):
        paper.put(MARGIN + 33 * (at < 3), top + 10.5 * at, line)
    assert articles(paper.pdf())[0].text.startswith("After noon the ferry came to the island")


def test_a_framed_offer_in_the_papers_own_type_is_an_advert():
    paper = Newspaper().masthead()
    paper.story("ferry", 0, 5, 122, 400, byline="By Priya Raman")
    paper.pages[-1].append(("frame", 430, MARGIN, 400, 80))
    top = paper.stack(MARGIN + 9, 438, 380, "SPRING SALE", 26, BOLD)
    paper.stack(MARGIN + 9, top, 380, "Sofas from $299. Save 40% this week only! Visit www.example.com", 9, BODY)
    assert [one.kind for one in articles(paper.pdf(), everything=True)] == ["masthead", "article", "advert"]


def test_a_drawing_has_a_caption_as_a_photo_does():
    paper = Newspaper().masthead()
    paper.story("ferry", 0, 5, 122, 500, inset=2)
    paper.pages[-1] = [("shade", *mark[1:]) if mark[0] == "photo" else mark for mark in paper.pages[-1]]
    assert as_told(articles(paper.pdf())) == as_told(paper.stories)


def test_a_subhead_at_the_top_of_a_column_stays_in_its_article():
    paper = Newspaper().masthead()
    paper.story("ferry", 0, 5, 122, 400)
    paper.rule(MARGIN, 410, paper.width(5))
    top = paper.stack(MARGIN, 414, 300, "In brief", 15, BOLD)
    names = [["Edith Marlowe", "Walter Brandt"], ["Nora Field", "Ruth Baker"]]
    for column, own in enumerate(names):
        y = top
        for name in own:
            y = paper.notice(column, y, name, f"{name} went over {' '.join(REST)} It was a fine day for it.", 9) - 6
    found = articles(paper.pdf(), everything=True)
    assert all(any(f"{name}\n\n{name} went" in f"{one.headline}\n\n{one.text}" for one in found) for name in names[1])
