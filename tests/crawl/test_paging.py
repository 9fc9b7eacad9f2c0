"""Lists, in the many ways that sites page and count them."""

import base64
import json
import random
from dataclasses import replace

import pytest
from bookshop import GENRES, LAYOUTS, Shop, books, harvest, page, titles
from loopback import Answer

import ontobase

STOCK = books(21)


def link(markup, always=False):
    return lambda number, last, url: markup.replace("URL", url(number + 1)) if number < last or always else ""


def numbers(current="<b>{}</b>", around="<div>{}</div>", window=9):
    def pager(number, last, url):
        shown = [n for n in range(1, last + 1) if abs(n - number) <= window or n in (1, last)]
        items = (current.format(n, url=url(n)) if n == number else f"<a href='{url(n)}'>{n}</a>" for n in shown)
        return around.format(" … ".join(items))

    return pager


def arrows(number, last, url):
    marks = {"«": 1, "‹": max(1, number - 1), "›": min(last, number + 1), "»": last}
    return "<div>" + " ".join(f"<a href='{url(to)}'>{mark}</a>" for mark, to in marks.items()) + "</div>"


def button(markup):
    return lambda number, last, url: f"<form>{markup}</form>".replace("#N", str(number + 1)) * (number < last)


def drop_down(number, last, url):
    options = "".join(f"<option {'selected' * (n == number)}>{n}" for n in range(1, last + 1))
    return f"<form><select name=page onchange='this.form.submit()'>{options}</select></form>"


PAGERS = {
    "rel": link("<a rel='nofollow next' href='URL'>onwards we go</a>"),
    "German": link("<a href='URL'>Nächste Seite</a>"),
    "Japanese": link("<a href='URL'>次へ</a>"),
    "older": link("<a href='URL'>← Older posts</a>"),
    "next ten": link("<a href='URL'>Next 10 books &raquo;</a>"),
    "load more": link("<a class=btn href='URL'>Load more</a>"),
    "icon": link("<a href='URL'><i class='fa fa-chevron-right'></i></a>"),
    "picture": link("<a href='URL'><img src=/r.gif alt=next></a>"),
    "htmx": link("<button hx-get='URL'>Show more</button>"),
    "onclick": link("<button onclick=\"location.href='URL'\">Next</button>"),
    "always offered": link("<a href='URL'>Next</a>", always=True),
    "decoys": link(
        "<div class=carousel><a href=/slide/2>Next</a></div><a href=/kin>Next of Kin</a> <a href=/about>More</a> <a href='URL'>&gt;</a>"
    ),
    "arrows": arrows,
    "numbers": numbers(),
    "gaps": numbers(window=1),
    "linked current": numbers("<a class=active href='{url}'>{}</a>", "<nav class=pagination>{}</nav>"),
    "unmarked current": numbers("<a href='{url}'>{}</a>", "<p>Pages: {}</p>"),
    "button": button("<button name=page value=#N>Next</button>"),
    "hidden field": button("<input type=hidden name=page value=#N><input type=submit value='More results'>"),
    "unknown language": link("<a href='URL'>Nesaf</a>"),
    "drop-down": drop_down,
}


@pytest.mark.parametrize("style", PAGERS)
def test_each_style_of_paging_gives_every_record_once(serve, style):
    shop = Shop(STOCK[:16], per_page=4, pager=PAGERS[style], count="")
    # The parameter's name gives nothing away, unless it is all that there is.
    name = "page" if style in ("unknown language", "drop-down") else "z"
    server = serve(
        lambda visit: (
            shop.results(visit, int(visit.get(name, 1)))
            .replace("?page=", f"?{name}=")
            .replace("name=page", f"name={name}")
        )
    )
    records = harvest(server.url)
    assert titles(records) == titles(shop.stock)
    assert (records.report.likely_complete, records.report.warnings) == (True, [])
    assert {visit.path for visit in server.visits} == {"/", "/robots.txt"}
    assert records.report.requests == len(server.visits) <= 6


@pytest.mark.parametrize("layout", LAYOUTS)
def test_a_last_page_with_one_row_is_read_as_the_others_are(serve, layout):
    records = harvest(
        serve(Shop(STOCK, layout=layout, count="Showing {first}-{last} of {total} for Poetry")).url, evidence=True
    )
    names = ("title", "genre", "binding", "year", "price")
    assert [[one.get(name) for name in names] for one in records] == [[one[name] for name in names] for one in STOCK]
    last = records[-1]
    assert all(last.source_text[one.start : one.end] == one.text for own in last.evidence.values() for one in own)
    assert STOCK[9]["title"] not in last.source_text
    assert records.report.likely_complete


def rows(chosen, pager=""):
    return page(LAYOUTS["table"](chosen, Shop(STOCK).link, 0) + pager)


def by_offset(visit):
    at = int(visit.get("o", 0))
    spans = (f"<a href=?o={n}>{n + 1}-{n + 10}</a>" for n in range(0, 21, 10) if n != at)
    return rows(STOCK[at : at + 10], f"<p>{' | '.join(spans)}</p>")


def by_cursor(visit):
    at = int(base64.b16decode(visit.get("token", "30")))
    onward = f"<a href=?token={base64.b16encode(b'%d' % (at + 10)).decode()}>More results</a>"
    return rows(STOCK[at : at + 10], onward * (at < 20))


def by_path(visit):
    number = int(visit.path.split("/")[2]) if "/page/" in visit.path else 1
    return (
        rows(STOCK[number * 10 - 10 : number * 10], f"<a href=/page/{number + 1}/>→</a>")
        if number < 4
        else Answer(status=404)
    )


def by_growing(visit):
    count = int(visit.get("n", 8))
    return rows(STOCK[:count], f"<a href=?n={count + 8}>Show more</a>" * (count < 21))


def by_header(visit):
    at = int(visit.get("at", 0))
    lines = "".join(f"{one['title']},{one['genre']},${one['price']}\n" for one in STOCK[at : at + 8])
    onward = {"Link": f'</>; rel="first", </?at={at + 8}>; rel="next"'} if at < 16 else {}
    return Answer(f"title,genre,price\n{lines}", headers={"Content-Type": "text/csv", **onward})


def by_frame(visit):
    return by_offset(visit) if visit.path == "/list" else "<frameset><frame src=/menu><frame src=/list></frameset>"


def by_unknown_words(visit):
    at = ord(visit.get("after", "a")) - ord("a")
    return rows(STOCK[at : at + 10], f"<a href=?after={chr(ord('a') + at + 10)}>Nesaf</a>" * (at < 20))


def by_scrolling(visit):
    at = int(visit.get("n", 0))
    return rows(STOCK[at : at + 10], f"<div hx-get=?n={at + 10} hx-trigger=revealed></div>" * (at < 20))


def by_json(visit):
    at = int(visit.get("n", 0))
    found = [{"title": one["title"], "price": f"${one['price']}"} for one in STOCK[at : at + 10]]
    data = {"books": found, "links": {"next": f"/?n={at + 10}" if at < 20 else None}}
    return Answer(json.dumps(data), headers={"Content-Type": "application/json"})


@pytest.mark.parametrize(
    "site", [by_offset, by_cursor, by_path, by_growing, by_header, by_frame, by_unknown_words, by_scrolling, by_json]
)
def test_other_addresses_than_page_numbers(serve, site):
    records = harvest(serve(site).url)
    assert (titles(records), records.report.doubts, records.report.warnings) == (titles(STOCK), [], [])


def test_session_ids_stay_out_of_identities(serve):
    def site(visit):
        session = f"a1b2c3d4e5{len(server.visits)}"
        markup = Shop(STOCK, count="").results(replace(visit, target=visit.target.replace(visit.path, "/", 1)))
        return markup.replace("'/?page", f"'/;jsessionid={session}?PHPSESSID={session}&amp;page")

    server = serve(site)
    first, second = harvest(server.url), harvest(server.url)
    assert titles(first) == titles(STOCK)
    assert [(one.id, one.source) for one in first] == [(one.id, one.source) for one in second]
    assert first[-1].source == f"{server.url}/?page=3"


def test_postbacks_need_leave_to_post(serve):
    def site(visit):
        at = int(visit.get("__VIEWSTATE", -10)) + 10
        onward = "<a href=\"javascript:__doPostBack('grid','Page$Next')\">Next</a>" * (at < 20)
        table = LAYOUTS["table"](STOCK[at : at + 10], Shop(STOCK).link, 0)
        return f"<form method=post><input type=hidden name=__VIEWSTATE value={at}>{table}{onward}</form>"

    server = serve(site)
    assert harvest(server.url).report.doubts == ["the next page is behind a POST form; give --post to submit it"]
    assert {visit.method for visit in server.visits} == {"GET"}
    records = harvest(server.url, post=True)
    assert (titles(records), len({one.source for one in records})) == (titles(STOCK), 3)


@pytest.mark.parametrize(
    "count",
    [
        "1,234 results",
        "Showing 1 to 10 of 1,234 entries",
        "Results 1–10 of about 1234",
        "We found 1234 books. 10 results per page",
        "Total: 1234",
        "Results (1234)",
        "1.234 Treffer",
        "1 234 résultats",
        "Mostrando 1 - 10 de 1.234",
        "Showing the first 10 of 1,234 matches",
        "Page 1 of 1,234",
        "More than 1,234 records",
        "1234+ items",
        "全1234件",
    ],
)
def test_a_list_that_falls_short_of_its_count_is_not_called_complete(serve, count):
    report = harvest(serve(Shop(STOCK[:10], count=count)).url).report
    assert not report.likely_complete
    assert "1,234" in report.doubts[0]


@pytest.mark.parametrize(
    ("pager", "doubt"),
    [
        ("<button class=more onclick='more()'>Load more results</button>", "the next page needs JavaScript"),
        ("<a href='#' data-page=2>Next</a>", "the next page needs JavaScript"),
        ("<a href='?x=2'>Next</a>", "the second page only repeats the first"),
        ("<div class=infinite-scroll></div>", "needs JavaScript"),
        ("<p>Only the first 10 are shown.</p>", "withholds"),
        ("<a rel=prev href='?x=2'>Back</a>", "first page"),
    ],
)
def test_other_signs_of_more(serve, pager, doubt):
    records = harvest(serve(lambda visit: rows(STOCK[:10], pager)).url)
    assert titles(records) == titles(STOCK[:10])
    assert doubt in records.report.doubts[0]


def test_a_next_page_on_another_host_is_not_fetched(serve):
    elsewhere = serve(lambda visit: rows(STOCK[10:]))
    linking = serve(lambda visit: rows(STOCK[:10], f"<a rel=next href={elsewhere.url}/?page=2>Next</a>"))
    assert "another host" in harvest(linking.url).report.doubts[0]
    moving = serve(
        lambda visit: Answer("", 302, {"Location": elsewhere.url}) if visit.get("page") else Shop(STOCK)(visit)
    )
    with pytest.warns(ontobase.SourceWarning, match="redirects to another host"):
        records = harvest(moving.url)
    assert (len(records), records.report.likely_complete, elsewhere.visits) == (10, False, [])


def test_endless_paging_ends(serve):
    stock = books(60)

    def site(period):
        return lambda visit: rows(
            stock[(n := int(visit.get("page", 1))) % period * 5 :][:5], f"<a href=?page={n + 1}>Next</a>"
        )

    fresh = harvest(serve(site(12)).url, max_requests=6)
    assert (len(fresh), fresh.report.requests, fresh.report.likely_complete) == (25, 6, False)
    assert (fresh.report.stopped, fresh.report.failures) == ("the limit of 6 requests was reached", [])
    circle = harvest(serve(site(3)).url)
    assert (titles(circle), circle.report.stopped) == (titles(stock[:15]), "the pages repeat")


def test_429_is_waited_out_or_ends_the_harvest(serve, waits):
    busy = Answer("", 429, {"Retry-After": "9"})
    server = serve(lambda visit: busy if len(server.visits) % 3 == 0 else Shop(STOCK)(visit))
    assert titles(harvest(server.url)) == titles(STOCK)
    assert round(max(waits)) == 9
    with pytest.warns(ontobase.SourceWarning, match="429 Too Many Requests, 5 times in a row"):
        records = harvest(serve(lambda visit: busy if visit.get("page") else Shop(STOCK)(visit)).url)
    assert (len(records), records.report.likely_complete) == (10, False)


@pytest.mark.parametrize("drip", [b"", b"X-Wait: more\r\n"])
def test_a_hanging_reply_costs_only_the_rest(serve, drip):
    def site(visit):
        if visit.get("page") != "3":
            return Shop(STOCK)(visit)
        visit.wire.write(b"HTTP/1.1 200 OK\r\n")
        while not server.closing.wait(0.2):
            visit.wire.write(drip)
        return None

    server = serve(site)
    with pytest.warns(ontobase.SourceWarning, match="did not arrive within 1 seconds"):
        records = harvest(server.url, timeout=1)
    assert (len(records), records.report.likely_complete) == (20, False)


def test_a_page_that_needs_javascript_says_so(serve):
    for shell in (
        "<title>Books</title><div id=app>Loading…</div><script src=/app.js></script>",
        page("<noscript>Please enable JavaScript.</noscript>"),
    ):
        with pytest.raises(ontobase.SourceError, match="needs JavaScript"):
            harvest(serve(lambda visit, shell=shell: shell).url)


def test_one_page_settles_the_day_order_of_another(serve):
    def site(visit):
        days = (3, 4, 5, 6) if visit.get("page") else (23, 24, 25, 26)
        table = "".join(f"<tr><td>Hearing {day}<td>{day:02}/02/2021<td>${day}0" for day in days)
        return page(
            f"<table class=diary><tr><th>Name<th>Date<th>Fee{table}</table>"
            + "<a href=?page=2>Next</a>" * (days[0] > 9)
        )

    ontology = ontobase.parse_ontology("classes: {Event: {properties: {date: {frame: date}, fee: {frame: money}}}}")
    assert [one["date"].month for one in ontobase.harvest(ontology, serve(site).url, delay=0)] == [2] * 8


@pytest.mark.parametrize("first", ["", "B"])
def test_an_index_of_letters_is_followed(serve, first):
    index = " ".join(
        f"<a href=?letter={letter}>{letter}</a>" for letter in sorted({one["title"][0] for one in STOCK} | {"X"})
    )

    def site(visit):
        chosen = [one for one in STOCK if one["title"][0] == visit.get("letter", first)]
        return rows(chosen, index) if chosen else page(index)

    records = harvest(serve(site).url)
    assert (titles(records), records.report.likely_complete) == (titles(STOCK), True)


def categories(address, home=""):
    links = {genre: address.format(genre) for genre in GENRES}
    menu = "<nav>" + " ".join(f"<a href={url}>{genre}</a>" for genre, url in links.items()) + "</nav>"

    def site(visit):
        genre = next((one for one, url in links.items() if visit.target.startswith(url)), home)
        chosen = [one for one in STOCK if genre in (one["genre"], "all")]
        return rows(chosen, f"<p>{len(chosen)} results</p>{menu}") if chosen else page(menu)

    return site


@pytest.mark.parametrize(
    ("address", "start"),
    [("/shelf/{}/", "/shelf/Drama/"), ("/{}.html", "/Drama.html"), ("/list?c={}", "/list"), ("/on/{}", "/")],
    ids=["beside", "at the top", "below", "from the home page"],
)
def test_a_category_with_links_to_others_is_not_all(serve, address, start):
    url, own = serve(categories(address, "Drama")).url + start, titles(one for one in STOCK if one["genre"] == "Drama")
    records = harvest(url)
    assert (titles(records), records.report.likely_complete) == (own, False)
    assert "--siblings" in records.report.doubts[0]
    for options, wanted in (({"siblings": False}, own), ({"ask": lambda question, answers: "yes"}, titles(STOCK))):
        records = harvest(url, **options)
        assert (titles(records), records.report.doubts) == (wanted, [])


def test_a_category_of_one_record_is_not_all_either(serve):
    genre = next(one for one in GENRES if sum(book["genre"] == one for book in STOCK) == 1)
    url = serve(lambda visit: categories("/shelf/{}")(visit).replace("<p>1 results</p>", "")).url
    assert "--siblings" in harvest(f"{url}/shelf/{genre}").report.doubts[0]


def test_a_page_of_categories_leads_to_their_lists(serve):
    url = serve(categories("/shelf/{}")).url + "/browse"
    assert "--siblings" in harvest(url, form="none").report.doubts[-1]
    records = harvest(url, siblings=True)
    assert (titles(records), records.report.doubts) == (titles(STOCK), [])


def test_filters_of_a_whole_list_and_other_pages_are_no_doubt(serve):
    def site(visit):
        others = "<a href=/about>About</a> <a href=/help>Help</a> <a href=/logout>Log out</a> <a href=?sort=a>Price</a>"
        return categories("/books?c={}", "all")(visit) + others if visit.path == "/books" else page("<p>Hello.</p>")

    server = serve(site)
    records = harvest(f"{server.url}/books")
    assert (titles(records), records.report.doubts, records.report.folded) == (titles(STOCK), [], 0)
    assert len(server.targets) <= 5
    assert not {"/logout", "/books?sort=a"} & set(server.targets)


def test_a_record_may_be_called_what_a_pager_or_a_notice_says(serve):
    names = ["Next", "No Results Found", "100 Items of Interest", "Error Analysis", "Page 2"]
    stock = [*STOCK[:7], *(one | {"title": name} for one, name in zip(STOCK[7:], names, strict=False))]
    records = harvest(serve(Shop(stock, per_page=6, layout="cards", count="")).url)
    assert (titles(records), records.report.likely_complete) == (titles(stock), True)


def test_an_index_of_something_else_is_left_alone(serve):
    server = serve(lambda visit: rows(STOCK[:7], " ".join(f"<a href=/authors/{one}>{one}</a>" for one in "ABCDEF")))
    assert (len(harvest(f"{server.url}/offers")), server.targets) == (7, ["/offers"])


@pytest.mark.filterwarnings("ignore::ontobase.SourceWarning")
@pytest.mark.parametrize(
    ("third", "reason"),
    [
        (page("<p>Back soon!</p>"), "gave no results"),
        (page("<p>Back soon!</p><a href=?page=4>Next</a>"), "gave no results"),
        (page("<p>Please verify that you are human.</p>"), "human"),
        (Answer("", 302, {"Location": "/login"}), "asks to log in"),
        (Answer("", 302, {"Location": "/"}), "back to the first page"),
    ],
    ids=["blank", "gap", "captcha", "login", "home"],
)
def test_a_page_that_stands_in_for_results_is_not_the_end_of_the_list(serve, third, reason):
    shop = Shop(STOCK, per_page=5, count="")
    server = serve(
        lambda visit: page("") if visit.path == "/login" else third if visit.get("page") == "3" else shop(visit)
    )
    report = harvest(server.url).report
    assert not report.likely_complete
    assert reason in str([*map(str, report.failures), *report.doubts])


def test_a_list_in_a_new_order_at_each_request_is_not_called_complete(serve):
    def site(visit):
        return Shop(random.Random(visit.get("page")).sample(books(40), 40), count="")(visit)

    assert "order may have changed" in harvest(serve(site).url).report.doubts[0]


def test_rows_that_lack_required_values_are_not_called_complete(serve):
    cards = "".join(f"<li><a href=/{one['id']}>{one['title']}</a>, {one['genre']}, {one['year']}" for one in STOCK)
    assert harvest(serve(lambda visit: page(f"<ul>{cards}</ul>")).url).report.doubts == [
        "21 of 21 records lack a required value"
    ]
