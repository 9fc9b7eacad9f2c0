"""Keys and tokens are sent, and stand in nothing that is kept or shown."""

import io
import json
import sqlite3
from contextlib import closing
from urllib.parse import quote_plus

import pytest
from bookshop import GENRES, LAYOUTS, YAML, Shop, books, harvest, page, select, titles
from loopback import Answer
from warcio.statusandheaders import StatusAndHeaders
from warcio.warcwriter import WARCWriter

import ontobase

STOCK = books(12)
LINKED = ontobase.parse_ontology(YAML + "      link: {frame: url}\n")


def listed(visit, tail, link_tail=""):
    at = int(visit.get("n", 0))
    table = LAYOUTS["cards"](
        STOCK[at : at + 4], lambda one: f"<a href='/book/{one['id']}{link_tail}'>{one['title']}</a>", 0
    )
    return table + f"<a href='/list?n={at + 4}&amp;{tail}'>Next</a>" * (at < 8)


def everything(records, folder):
    records.write(folder / "all.jsonl")
    with closing(sqlite3.connect(folder / "kb.db")) as database:
        stored = "".join(database.iterdump())
    files = [(folder / name).read_text() for name in ("all.jsonl", "kept.warc")]
    return str([stored, *files, records.report, *(one.source_text for one in records)])


@pytest.mark.parametrize(
    "parameter", ["api_key=sesame", "apiKey=sesame%2B9f%2F3a%3D%3D", "token=sesame12", "key=sesame-0123456789"]
)
def test_a_key_in_the_address_is_kept_nowhere(serve, tmp_path, parameter):
    name, written = parameter.split("=")

    def site(visit):
        if quote_plus(key := visit.get(name)) != written:
            return Answer(status=403)
        if visit.path == "/":
            return Answer("", 302, {"Location": f"/list?{parameter}"})
        echoes = f"""<p>You asked for {visit.target}</p><script>a = {json.dumps({name: key})}</script>
            <input value="{key}" type=hidden name="{name}"><a href=/login?to={quote_plus(visit.target)}>Log in</a>"""
        body = page(echoes + listed(visit, parameter, f"?{parameter}"))
        return Answer(body, headers={"Link": f"</?{parameter}>; rel=first"})

    url = f"{serve(site).url}/?{parameter}"
    options = {"warc": tmp_path / "kept.warc", "db": tmp_path / "kb.db", "evidence": True, "delay": 0}
    assert len(ontobase.harvest(LINKED, url, max_requests=4, **options)) == 8
    records = ontobase.harvest(LINKED, url, **options)
    assert (titles(records), records.report.requests) == (titles(STOCK), 2)
    assert all(f"{name}=hidden" in one["link"] for one in records)
    assert "sesame" not in everything(records, tmp_path)
    assert "sesame" not in ontobase.read_text(url)


def test_a_short_password_is_hidden_only_beside_its_name(serve):
    shop = Shop(STOCK, per_page=20)
    records = harvest(serve(shop).url + "/?password=paperback")
    assert [one["binding"] for one in records] == [one["binding"] for one in STOCK]


@pytest.mark.parametrize("method", ["get", "post", "post enctype=multipart/form-data"])
def test_a_key_goes_on_through_a_form(serve, method):
    shop = Shop(STOCK, "<input type=hidden name=api_key value=sesame>" + select("genre", GENRES), "items", 20)
    shop.method = method
    server = serve(lambda visit: shop(visit) if "sesame" in visit.target + visit.body.decode() else Answer(status=403))
    records = harvest(f"{server.url}/?api_key=sesame", post=True)
    assert titles(records) == titles(STOCK)
    assert "sesame" not in str([records.report, *(one.source for one in records)])


def test_tokens_that_the_site_hands_out_are_fetched_again_on_resuming(serve, tmp_path):
    def site(visit):
        token = f"sesame-{day}"
        if visit.path != "/" and visit.get("access_token") != token:
            return Answer(status=401)
        if visit.path.startswith("/book/"):
            return Shop(STOCK)(visit)
        return page(listed(visit, f"access_token={token}&amp;PHPSESSID=sesame77", f"?access_token={token}"))

    server, options = serve(site), {"warc": tmp_path / "kept.warc", "db": tmp_path / "kb.db", "details": True}
    for day, most in enumerate((3, 6, 2000)):  # noqa: B007
        records = harvest(server.url, max_requests=most, **options)
    assert ([one["pages"] for one in records], records.report.doubts) == ([one["id"] + 50 for one in STOCK], [])
    assert "sesame" not in everything(records, tmp_path)
    assert harvest(server.url, **options).report.requests == 0


@pytest.mark.parametrize("name", ["token", "auth", "jwt", "appkey"])
def test_a_token_that_the_site_hands_out_is_kept_nowhere(serve, tmp_path, name):
    def site(visit):
        is_allowed = visit.path == "/" or visit.get(name) == "sesame12"
        return page(listed(visit, f"{name}=sesame12")) if is_allowed else Answer(status=401)

    records = harvest(serve(site).url, warc=tmp_path / "kept.warc", db=tmp_path / "kb.db", evidence=True)
    assert titles(records) == titles(STOCK)
    assert "sesame" not in everything(records, tmp_path)


def test_failures_do_not_tell_the_key(serve):
    elsewhere = serve(lambda visit: "")

    def site(visit):
        away = Answer("", 302, {"Location": f"{elsewhere.url}/login?to={quote_plus(visit.target)}"})
        return away if visit.get("n") else page(listed(visit, "api_key=sesame"))

    with pytest.warns(ontobase.SourceWarning, match="api_key=hidden.*api_key%3Dhidden"):
        assert "sesame" not in str(harvest(f"{serve(site).url}/?api_key=sesame").report)


def test_the_keys_in_another_crawlers_warc_file_stay_out_of_records():
    body = page(listed({}, "", "?api_key=sesame")).encode()
    writer = WARCWriter(file := io.BytesIO(), gzip=False)
    http = StatusAndHeaders("200 OK", [("Content-Type", "text/html")], "HTTP/1.1")
    url = "https://shop.example/?api_key=sesame"
    writer.write_record(writer.create_warc_record(url, "response", io.BytesIO(body), len(body), http_headers=http))
    records = ontobase.extract(LINKED, ontobase.Content(file.getvalue(), "a.warc"), jobs=0)
    assert records[0].source == "a.warc!https://shop.example/?api_key=hidden"
    assert "sesame" not in str([one["link"] for one in records])


def test_a_program_that_logs_everything_logs_no_key(serve, caplog):
    moved = Answer("", 302, {"Location": "/list?api_key=sesame&token=sesame-of-the-site"})
    server = serve(lambda visit: moved if visit.path == "/" else page(listed(visit, "api_key=sesame")))
    with caplog.at_level("DEBUG"):
        assert titles(harvest(f"{server.url}/?api_key=sesame")) == titles(STOCK)
    assert ("/list?api_key=hidden" in caplog.text, "sesame" in caplog.text) == (True, False)


def test_a_stored_address_is_removed_as_it_was_given(serve, tmp_path):
    url, db = serve(Shop(STOCK)).url + "/?api_key=sesame", tmp_path / "kb.db"
    ontobase.extract(LINKED, url, db=db)
    with pytest.raises(ontobase.UsageError, match=r"no source .*=hidden&page=2"):
        ontobase.open_db(db).remove(f"{url}&page=2")
    assert ontobase.open_db(db).remove(url) == 1
