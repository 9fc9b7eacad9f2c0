import gzip
import json

import pytest
from loopback import Answer

import ontobase

AD = "<p>2012 Honda Civic, 95k miles, $8,300</p>"
pytestmark = pytest.mark.usefixtures("waits")


def failure(url):
    with pytest.raises(ontobase.SourceError) as caught:
        ontobase.read_text(url)
    return str(caught.value)


def test_a_url_is_a_source_and_its_identity(serve, command):
    server = serve(lambda visit: AD)
    done = command("extract", "car-ad", url := f"{server.url}/ads?id=1.pdf", url)
    assert [(one["_source"], one["make"]) for one in map(json.loads, done.out.splitlines())] == [(url, "Honda")]
    assert server.targets == ["/ads?id=1.pdf"]
    assert all(visit.headers["User-Agent"].startswith("ontobase/") for visit in server.visits)


@pytest.mark.parametrize(
    ("path", "content_type", "body"),
    [
        ("/export.php", "text/csv; charset=koi8-r", "make,colour\nHonda,синий\n".encode("koi8-r")),
        ("/cars.csv?dl=1", "application/octet-stream", "make,colour\nHonda,синий\n".encode()),
        ("/cars.csv", "text/plain; charset=utf-16le", "make,colour\nHonda,синий\n".encode("utf-16le")),
        ("/api", "application/vnd.api+json", '[{"make": "Honda", "colour": "синий"}]'.encode()),
        ("/a.pdf", "text/html; charset=cp1251", "<meta charset=utf-8><p>Make: Honda<p>Colour: синий".encode("cp1251")),
        ("/", "text/html", "<meta charset=cp1251><p>Make: Honda<p>Colour: синий".encode("cp1251")),
    ],
)
def test_the_declared_type_and_charset_count(serve, path, content_type, body):
    server = serve(lambda visit: Answer(body, headers={"Content-Type": content_type}))
    ontology = ontobase.parse_ontology("classes: {Car: {properties: {make: {lexicon: [Honda]}, colour: {}}}}")
    assert list(map(dict, ontobase.extract(ontology, server.url + path))) == [{"make": "Honda", "colour": "синий"}]


def test_one_failure_costs_only_itself_and_requests_are_spaced(serve, waits):
    server = serve(lambda visit: Answer(status=404) if visit.path == "/gone" else AD)
    with pytest.warns(ontobase.SourceWarning, match="404 Not Found"):
        records = ontobase.extract("car-ad", *(f"{server.url}/{name}" for name in ("a", "gone", "b")))
    assert (len(records), records.report.failures[0].cause) == (2, ontobase.Cause.MISSING)
    assert len(waits) == 4
    assert all(0 < wait <= 1 for wait in waits[1:])


@pytest.mark.parametrize(
    ("robots", "is_allowed"),
    [
        (Answer("User-agent: *\nDisallow: /ads"), False),
        (Answer("\ufeffUser-agent: *\nDisallow: /*?id="), False),
        (Answer("User-agent: *\nDisallow: /\nAllow: /ads"), True),
        (Answer("User-agent: *\nDisallow: /\n\nUser-agent: Ontobase\nDisallow: /other"), True),
        (Answer("User-agent: ontobase\nDisallow: /\n" + "# filler\n" * 70_000), False),
        (Answer("User-agent: *\nDisallow: /", 403), True),
        (Answer(status=500), False),
        (Answer(status=429), False),
    ],
)
def test_robots_txt_is_read_as_in_rfc_9309(serve, robots, is_allowed):
    server = serve(lambda visit: AD, robots)
    url = f"{server.url}/ads?id=1"
    assert "Honda" in ontobase.read_text(url) if is_allowed else "robots.txt" in failure(url)
    assert bool(server.targets) == is_allowed


def test_a_redirect_is_followed_on_the_site_where_robots_txt_allows(serve):
    moves = {"/old": "/new", "/sly": "/private", "/round": "/round"}
    server = serve(
        lambda visit: Answer("", 302, {"Location": moves[visit.path]}) if visit.path in moves else AD,
        Answer("User-agent: *\nDisallow: /private"),
    )
    assert ontobase.extract("car-ad", f"{server.url}/old")[0].source == f"{server.url}/old"
    assert "robots.txt forbids" in failure(f"{server.url}/sly")
    assert "redirects more than" in failure(f"{server.url}/round")
    assert "/private" not in server.targets


def test_a_redirect_elsewhere_is_not_followed(serve):
    elsewhere = serve(lambda visit: AD)
    away = Answer("", 302, {"Location": f"{elsewhere.url}/ad"})
    assert f"another host, {elsewhere.url}/ad" in failure(serve(lambda visit: away).url)
    assert "another host" in failure(serve(lambda visit: AD, away).url)
    assert elsewhere.visits == []


def test_a_proxy_is_not_asked_for_loopback(serve, monkeypatch):
    proxy, server = serve(lambda visit: "proxied"), serve(lambda visit: AD)
    monkeypatch.setenv("http_proxy", proxy.url)
    assert "Honda" in ontobase.read_text(server.url)
    assert proxy.visits == []


@pytest.mark.parametrize(
    "headers",
    [{"Retry-After": "40"}, {"Retry-After": "Sun, 06 Nov 1994 08:50:17 GMT", "Date": "Sun, 06 Nov 1994 08:49:37 GMT"}],
)
def test_retry_after_and_crawl_delay_are_obeyed(serve, waits, headers):
    def busy(visit):
        lines = ["HTTP/1.0 429 Busy", *(f"{name}: {value}" for name, value in headers.items())]
        visit.wire.write("\r\n".join([*lines, "", ""]).encode())

    server = serve(
        lambda visit: AD if len(server.targets) > 1 else busy(visit), Answer("User-agent: *\nCrawl-delay: 7")
    )
    assert "Honda" in ontobase.read_text(server.url)
    assert [round(wait) for wait in waits] == [0, 7, 40]


def test_a_long_pause_ends_the_asking(serve):
    server = serve(lambda visit: Answer("", 503, {"Retry-After": "86400"}))
    with pytest.raises(ontobase.SourceError, match="a pause of 86,400 seconds"):
        ontobase.extract("car-ad", f"{server.url}/a", f"{server.url}/b")
    assert server.targets == ["/a"]


def test_a_reply_that_is_cut_short_is_no_result(serve):
    assert "broke off" in failure(serve(lambda visit: Answer(AD, headers={"Content-Length": 9999})).url)


def test_a_reply_that_says_it_is_too_large_is_not_waited_for(serve):
    assert "larger than 200 MB" in failure(serve(lambda visit: Answer(AD, headers={"Content-Length": 10**10})).url)


def test_compression_is_undone_but_only_once(serve):
    once = gzip.compress(AD.encode())
    assert "Honda" in ontobase.read_text(serve(lambda visit: Answer(once, headers={"Content-Encoding": "gzip"})).url)
    twice = Answer(gzip.compress(once), headers={"Content-Encoding": "gzip, gzip"})
    assert "compressed" in failure(serve(lambda visit: twice).url)


def test_a_password_in_an_address_is_neither_sent_nor_shown(serve):
    server = serve(lambda visit: AD)
    assert "secret" not in failure(server.url.replace("//", "//jo:secret@"))
    assert "secret" not in failure(server.url.replace("//", "//jo:my/secret@"))
    assert server.visits == []


def test_a_key_in_an_address_is_sent_and_not_shown(serve):
    server = serve(lambda visit: AD)
    queries = [f"/?key=7&user_password=sesame&token={'sesame' * 3}{last}" for last in "ab"]
    sources = [ontobase.extract("car-ad", server.url + one)[0].source for one in queries]
    assert server.targets == queries
    assert all(one.startswith(f"{server.url}/?key=7&user_password=hidden&token=hidden-") for one in sources)
    assert sources[0] != sources[1]
