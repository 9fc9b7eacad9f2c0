"""Forms: which one, what it requires, and how few queries give all that is behind it."""

from dataclasses import replace

import pytest
from bookshop import BINDINGS, GENRES, LAYOUTS, SELECTS, TOWNS, Shop, books, harvest, page, select, ticks, titles
from loopback import Answer

import ontobase

FEW, MANY = books(37), books(70)
COMBINATIONS = len(GENRES) * len(BINDINGS) * len(TOWNS)
KEYWORD = "<label for=k>Keywords</label> <input id=k name=q>"


def all_once(serve, shop, site=None, **options):
    server = serve(site or shop)
    records = harvest(server.url, **options)
    assert titles(records) == titles(shop.stock)
    assert {visit.path for visit in server.visits} <= {"/", "/find", "/robots.txt"}
    assert records.report.requests == len(server.visits)
    return records.report


@pytest.mark.parametrize("count", ["{total} books found", ""])
def test_a_default_that_returns_all_is_enough(serve, count):
    report = all_once(serve, Shop(FEW, SELECTS + KEYWORD, count=count))
    assert (report.likely_complete, report.warnings) == (True, [])
    assert report.requests <= 13


@pytest.mark.parametrize(
    ("fields", "refusal"),
    [
        (
            select("genre", GENRES[:4], "<option value=''>Choose…", "required") + ticks("binding", BINDINGS),
            Answer("No.", 400),
        ),
        (select("genre", GENRES[:4], "") + select("binding", BINDINGS, ""), None),
        (
            select("genre", GENRES[:4]) + select("binding", BINDINGS) + select("town", TOWNS),
            page("<p>Genre and binding are required.</p>"),
        ),
        (ticks("genre", GENRES[:4]) + ticks("binding", BINDINGS, "checkbox") + KEYWORD, page("<p>No results.</p>")),
    ],
    ids=["declared", "no blank", "told", "untold"],
)
def test_required_choices_are_gone_through(serve, fields, refusal):
    stock = [one for one in MANY if one["genre"] in GENRES[:3]]
    report = all_once(serve, Shop(stock, fields, layout="cards", required=("genre", "binding"), refusal=refusal))
    assert (report.doubts, report.failures) == ([], [])
    assert report.requests < 50


@pytest.mark.parametrize(
    "style",
    [
        {"cap_notice": "Showing the first {shown} of {total} results. Please narrow your search."},
        {"cap_notice": "Too many results; only the first {shown} are shown.", "count": "", "layout": "items"},
        {"cap_notice": "Mehr als {shown} Treffer", "count": "{total} Treffer", "layout": "terms"},
        {"count": "{total} matches", "layout": "numbered", "has_links": False},
        {"count": "{shown} results"},
        {"count": "", "cap": 19, "layout": "cards"},
    ],
    ids=["counted", "notice", "floor", "total only", "lying", "silent and odd"],
)
def test_a_capped_form_takes_under_a_quarter_of_its_combinations(serve, style):
    report = all_once(serve, Shop(MANY, SELECTS, **{"cap": 20, "per_page": 20} | style))
    assert (report.doubts, report.warnings) == ([], [])
    assert report.requests < COMBINATIONS / 4


def test_the_fields_are_chosen_by_the_sizes_that_turn_up(serve):
    """The field with few choices would leave each part over the cap."""
    fields = select("binding", BINDINGS) + select("town", [f"T{n}" for n in range(12)])
    stock = [one | {"town": f"T{at % 12}"} for at, one in enumerate(books(84))]
    report = all_once(serve, Shop(stock, fields, cap=10, count=""))
    assert (report.likely_complete, report.requests <= 20) == (True, True)


def test_a_list_under_twice_the_cap_is_read_from_both_ends(serve):
    stock = [one | {"price": 5 + at} for at, one in enumerate(FEW)]
    orders = "<label>Sort by <select name=sort><option>cheap<option>dear</select></label>"
    assert all_once(serve, Shop(stock, select("genre", GENRES) + orders, cap=20, per_page=20)).requests <= 6


def test_a_field_that_changes_nothing_does_not_clear_a_list_of_its_cap(serve):
    shop = Shop(FEW, select("colour", ["red", "green"]), cap=20, per_page=20, count="")
    assert harvest(serve(shop).url).report.doubts == ["it ends at 20 records, which may be a cap"]


def test_a_cap_over_several_pages_and_the_largest_page_size(serve):
    fields = SELECTS + "<label>Per page <select name=size><option>5<option>20</select></label>"
    assert all_once(serve, Shop(MANY, fields, cap=40)).requests < 25


def test_a_site_that_shows_nothing_of_a_long_list(serve):
    shop = Shop(FEW, SELECTS)
    refusal = page("<p>Your search is too broad.</p>")
    assert all_once(
        serve, shop, lambda visit: refusal if visit.path == "/find" and len(shop.matches(visit)) > 10 else shop(visit)
    ).likely_complete


@pytest.mark.parametrize(
    "fields",
    [
        "Price from <input name=min_price> to <input name=max_price>",
        select("min_year", range(1990, 2020), "") + select("max_year", range(1990, 2020), ""),
        "<label>Sort by <select name=sort><option>cheap<option>dear</select></label>" + KEYWORD,
        "<label>Genre <input name=genre></label>",
        select("colour", ["red", "green", "blue", "black", "white"]) + ticks("town", TOWNS, "checkbox"),
    ],
    ids=["range", "range of choices", "words", "lexicon", "ignored field"],
)
def test_other_ways_to_narrow(serve, fields):
    report = all_once(serve, Shop(FEW, fields, cap=12, per_page=12))
    assert report.likely_complete
    assert report.requests < 25


def test_records_that_have_none_of_a_fields_choices_are_found_by_another(serve):
    stock = [one | {"town": "Hull"} if index % 7 == 0 else one for index, one in enumerate(FEW)]
    assert all_once(serve, Shop(stock, select("town", TOWNS) + select("genre", GENRES), cap=10)).likely_complete


@pytest.mark.parametrize("count", ["{total} results", ""])
def test_a_cap_that_cannot_be_got_under_is_admitted(serve, count):
    records = harvest(serve(Shop(MANY, select("binding", BINDINGS), cap=20, per_page=20, count=count)).url)
    assert len(records) == sum(min(20, sum(one["binding"] == own for one in MANY)) for own in BINDINGS)
    assert not records.report.likely_complete
    assert "binding=" in records.report.doubts[0]


@pytest.mark.parametrize(("fields", "name"), [("Genre: <input name=genre required>", "genre"), (KEYWORD, "q")])
def test_a_keyword_comes_from_the_lexicons(serve, fields, name):
    report = all_once(serve, Shop(FEW, fields, required=(name,)))
    assert report.doubts == [f"records that match none of the words typed into {name!r} cannot be found"]


def test_a_count_on_the_forms_page_shows_that_the_keywords_found_all(serve):
    shop = Shop(FEW, "<p>Search our 37 books</p><label>Genre <input name=genre></label>", required=("genre",))
    assert all_once(serve, shop).likely_complete


def test_what_to_type_is_asked_or_given(serve):
    shop, asked = Shop(FEW, "<label>Town <input name=town required></label>", required=("town",)), []
    all_once(serve, shop, ask=lambda question, answers: asked.append(question) or ", ".join(TOWNS))
    assert "'Town'" in asked[0]
    assert all_once(serve, shop, fill={"Town": TOWNS}).likely_complete
    with pytest.raises(ontobase.SourceError, match="--fill FIELD=VALUE"):
        harvest(serve(shop).url)


def test_a_filter_in_the_address_or_given_stays(serve):
    server, wanted = serve(Shop(MANY, SELECTS, cap=10)), titles(one for one in MANY if one["genre"] == "Drama")
    assert titles(harvest(server.url, fill={"genre": "drama"})) == wanted
    assert titles(harvest(server.url + "/find?genre=Drama")) == wanted
    with pytest.raises(ontobase.UsageError, match="no choice 'Jazz'; it has Any, Poetry"):
        harvest(server.url, fill={"genre": "Jazz"})
    with pytest.raises(ontobase.UsageError, match="no field 'colour'"):
        harvest(server.url, fill={"colour": "red"})


def test_a_few_featured_records_beside_the_form_are_not_all(serve):
    shop = Shop(FEW, SELECTS)
    home = page(shop.form() + "<h2>New in</h2>" + LAYOUTS["cards"](FEW[-4:], shop.link, 0))
    assert all_once(serve, shop, lambda visit: home if visit.path == "/" else shop(visit)).likely_complete


def test_a_single_hit_that_redirects_to_its_page_is_one_record(serve):
    shop = Shop(FEW, SELECTS, cap=5)

    def site(visit):
        found = shop.matches(visit)
        return Answer("", 302, {"Location": f"/book/{found[0]['id']}"}) if len(found) == 1 else shop(visit)

    assert titles(harvest(serve(site).url)) == titles(FEW)


class Guarded:
    """It wants a cookie and a token that is good once, and remembers the query while its pages are turned."""

    def __init__(self):
        self.token, self.last = 0, None
        self.shop = Shop(
            FEW,
            SELECTS,
            per_page=4,
            cap=12,
            method="post",
            pager=lambda n, last, url: f"<a href=/find?page={n + 1}>Next</a>" * (n < last),
        )

    def __call__(self, visit):
        if visit.path == "/":
            self.token, self.last = self.token + 1, None
            form = self.shop.form().replace(
                "<label", f"<input type=hidden name=csrf_token value=t{self.token}><label", 1
            )
            return Answer(page(form), headers={"Set-Cookie": "visitor=secret-cookie"})
        if "secret-cookie" not in visit.headers.get("Cookie", ""):
            return Answer("", 403)
        if visit.method == "POST":
            if visit.get("csrf_token") != f"t{self.token}":
                return Answer("", 403)
            self.token, self.last = self.token + 1, visit
        return (
            self.shop.results(self.last, int(visit.get("page", 1)))
            if self.last
            else page("<p>Your session has expired.</p>")
        )


def test_a_post_form_is_submitted_only_when_told_to(serve):
    server = serve(Guarded())
    with pytest.raises(ontobase.SourceError, match="only when --post is given"):
        harvest(server.url)
    with pytest.raises(ontobase.SourceError, match="--post"):
        harvest(server.url, ask=lambda question, answers: "no")
    assert set(server.targets) == {"/"}
    assert all_once(serve, Guarded().shop, Guarded(), ask=lambda question, answers: "yes").likely_complete


def test_a_session_is_resumed_from_a_warc_file_that_holds_no_cookie(serve, tmp_path):
    server = serve(Guarded())
    for most in (7, 6, 12):
        assert not harvest(server.url, post=True, warc=tmp_path / "kept.warc", max_requests=most).report.likely_complete
    records = harvest(server.url, post=True, warc=tmp_path / "kept.warc")
    assert (titles(records), records.report.likely_complete) == (titles(FEW), True)
    assert b"secret-cookie" not in (tmp_path / "kept.warc").read_bytes()


@pytest.mark.parametrize(
    ("form", "reason"),
    [
        ("<form method=post><input name=title><input type=PASSWORD name=x><button>Search</button></form>", "logs in"),
        ("<form method=post action=/account/login><input name=title><button>Go</button></form>", "logs in"),
        ("<form method=post><input name=title><input type=file name=cover></form>", "uploads"),
        (f"<form method=post action=/x>{SELECTS}<button>Buy now</button></form>", "buys"),
        (f"<form action=/x>{SELECTS}<input type=submit value='In den Warenkorb'></form>", "buys"),
        (f"<form method=post action=/checkout>{SELECTS}<button>Continue</button></form>", "buys"),
        (f"<form method=post>{SELECTS}<input name=n autocomplete=cc-number></form>", "buys"),
        (f"<form>{SELECTS}<input type=hidden name=action value=delete></form>", "changes"),
        ("<form method=post><input name=title><textarea name=text></textarea><button>OK</button></form>", "changes"),
        (f"<form method=post>{SELECTS}<button>Order</button></form>", "buys"),
        (f"<form method=post>{SELECTS}<input name=quantity><input type=submit></form>", "buys"),
        (f"<form method=post>{SELECTS}<input name=user><input name=pin></form>", "logs in"),
        (f"<form method=post>{SELECTS}<button>Request a quote</button></form>", "changes"),
        (f"<form method=post>{SELECTS}<input type=email name=e><button>Go</button></form>", "changes"),
        (f"<form method=post>{SELECTS}<input name=phone><button>Continue</button></form>", "changes"),
    ],
    ids=lambda text: text[-20:],
)
def test_a_form_that_does_something_is_never_submitted(serve, form, reason):
    server = serve(lambda visit: form)
    assert reason in harvest(server.url, post=True).report.doubts[-1]
    with pytest.raises(ontobase.UsageError, match=reason):
        harvest(server.url, post=True, form=1)
    assert [(visit.method, visit.target) for visit in server.visits if visit.path != "/robots.txt"] == [
        ("GET", "/")
    ] * 2


def test_a_form_for_another_host_or_against_robots_txt_is_not_submitted(serve):
    shop, elsewhere = Shop(FEW, SELECTS), serve(lambda visit: "")
    leading = serve(lambda visit: page(shop.form()).replace("action=/", f"action={elsewhere.url}/"))
    assert (harvest(leading.url), elsewhere.visits) == ([], [])
    server = serve(shop, Answer("User-agent: *\nDisallow: /find"))
    with pytest.raises(ontobase.SourceError, match=r"robots\.txt"):
        harvest(server.url)
    assert server.targets == ["/"]


def test_a_close_choice_of_forms_is_asked_or_warned_of(serve):
    shop = Shop(FEW, SELECTS)
    home = page(shop.form().replace("/find", "/wanted") + shop.form().replace("<form", "<form id=stock"))

    def site(visit):
        return (
            home
            if visit.path == "/"
            else shop(replace(visit, target=visit.target.replace("/wanted?", "/find?genre=Music&")))
        )

    all_once(serve, shop, site, ask=lambda question, answers: answers[1])
    all_once(serve, shop, site, form="stock")
    assert "--form" in harvest(serve(site).url).report.warnings[0]


def test_an_error_page_is_no_empty_list(serve):
    shop = Shop(FEW, SELECTS, required=("genre",))
    broken = page("<p>Sorry, something went wrong.</p>")
    with pytest.warns(ontobase.SourceWarning, match="went wrong"):
        records = harvest(serve(lambda visit: broken if visit.get("genre") == "Music" else shop(visit)).url)
    assert titles(records) == titles(one for one in FEW if one["genre"] != "Music")
    assert not records.report.likely_complete


def first_submission(serve, form):
    results = Shop(FEW[:3])
    server = serve(
        lambda visit: (
            Answer(form, headers={"Content-Type": "text/html"})
            if len(server.targets) == 1
            else results.results(replace(visit, target="/", body=b""))
        )
    )
    harvest(f"{server.url}/a/b?old=1", form=1, post=True, dry_run=True)
    return server.visits[2]


@pytest.mark.parametrize(
    ("form", "target"),
    [
        ("<form><input type=hidden name=a value='x y~*&amp;'><input type=hidden value=2></form>", "/a/b?a=x+y%7E*%26"),
        ("<base href=/c/><form action='d?gone=1#x'><input type=hidden name=_charset_></form>", "/c/d?_charset_=UTF-8"),
        ("<form id=f><input name=a form=g></form><input type=hidden name=b value=1 form=f>", "/a/b?b=1"),
        (
            "<form><input name=a disabled><fieldset disabled><legend><input name=b></legend><input name=c></fieldset></form>",
            "/a/b?b=",
        ),
        (
            "<form><input type=reset name=r><button type=button name=b></button><button name=go value=1 formaction=/s>Find</button><button name=no>x</button></form>",
            "/s?go=1",
        ),
        ("<form><input type=image name=map alt=Search></form>", "/a/b?map.x=0&map.y=0"),
        (
            "<form><select name=s><option disabled>a<optgroup disabled><option>b</optgroup><option>  c  d <option>e</select></form>",
            "/a/b?s=c+d",
        ),
        (
            "<form><input type=radio name=r value=1 checked><input type=radio name=r checked><input type=checkbox name=c></form>",
            "/a/b?r=on",
        ),
        ("<form><textarea name=t>\na\nb</textarea><button>Search</button></form>", "/a/b?t=a%0D%0Ab"),
        (
            "<meta charset=latin1><form><input type=hidden name=a value='&eacute;&#x416;'></form>",
            "/a/b?a=%E9%26%231046%3B",
        ),
        ("<form accept-charset='nonsense koi8-r'><input type=hidden name=a value='&#x416;'></form>", "/a/b?a=%F6"),
        (
            "<table><form action=/t><tr><td><input type=hidden name=a value=1><input name=b></td></tr></form></table>",
            "/t?a=1&b=",
        ),
    ],
    ids=lambda text: text[-12:],
)
def test_submission_follows_the_html_standard(serve, form, target):
    assert first_submission(serve, form if "charset=l" in form else f"<meta charset=utf-8>{form}").target == target


def test_a_multipart_body(serve):
    visit = first_submission(
        serve, "<form method=POST enctype=multipart/form-data action=?k=1><input type=hidden name='a\"' value=b></form>"
    )
    boundary = visit.headers["Content-Type"].partition("boundary=")[2]
    assert visit.target == "/a/b?k=1"
    assert (
        visit.body.decode()
        == f'--{boundary}\r\nContent-Disposition: form-data; name="a%22"\r\n\r\nb\r\n--{boundary}--\r\n'
    )


@pytest.mark.parametrize("blank", ["", "<option value=''>All"])
def test_a_filter_that_the_site_presets_is_lifted_and_one_in_the_path_stays(serve, blank):
    shop = Shop(
        FEW, select("binding", BINDINGS, blank).replace("<option>spiral", "<option selected>spiral"), per_page=3
    )

    def site(visit):
        return shop(visit if visit.path == "/find" else replace(visit, target="/find?binding=spiral"))

    assert all_once(serve, shop, site).likely_complete
    assert titles(harvest(serve(site).url + "/shelf/spiral")) == titles(
        one for one in FEW if one["binding"] == "spiral"
    )


def test_a_form_does_not_widen_a_paged_list_to_the_whole_site(serve):
    shop, part = Shop(FEW, SELECTS), Shop(FEW[:15], SELECTS, count="")
    server = serve(lambda visit: part.results(visit) if visit.path == "/offers" else shop(visit))
    assert titles(harvest(f"{server.url}/offers")) == titles(FEW[:15])


def test_a_parliaments_session_is_no_visitors_session(serve, tmp_path):
    sessions = ["2019", "2021-2022", "118th"]
    form = f"<form action=/find>{select('session', sessions, '')}<button>Search</button></form>"

    def site(visit):
        own = FEW[sessions.index(visit.get("session")) :: 3] if visit.get("session") else None
        return Shop(own, per_page=99)(visit) if own else page(form)

    server = serve(site)
    for _ in ("fetched", "resumed"):
        records = harvest(server.url, warc=tmp_path / "pages.warc")
        assert titles(records) == titles(FEW)
        assert {one.source for one in records} == {f"{server.url}/find?session={one}" for one in sessions}
