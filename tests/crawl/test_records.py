"""Which rows are one record; detail pages; and what a harvest is kept in."""

import json
import os
import pty
import re
import sqlite3
import subprocess
import sys

import pytest
from bookshop import GENRES, LAYOUTS, ONTOLOGY, SELECTS, YAML, Shop, books, harvest, page, select, titles
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from loopback import Answer
from warcio.archiveiterator import ArchiveIterator

import ontobase
from ontobase.sources import source_iri

STOCK = books(14)


def with_twins(*places):
    return [STOCK[0] | {"id": one["id"]} if index in places else one for index, one in enumerate(STOCK)]


@pytest.mark.parametrize(
    "style",
    [{"count": ""}, {"has_links": False}, {"has_links": False, "count": "", "layout": "numbered"}],
    ids=["by link", "by count", "by number"],
)
def test_different_records_with_equal_values_all_stay(serve, style):
    stock = with_twins(3, 7, 12)
    records = harvest(serve(Shop(stock, per_page=5, **style)).url)
    assert (titles(records), records.report.warnings) == (titles(stock), [])
    assert len({one.id for one in records}) == len(stock)


def test_twins_that_nothing_tells_apart_are_not_folded_in_silence(serve):
    records = harvest(serve(Shop(with_twins(3, 7), per_page=5, has_links=False, count="")).url)
    assert titles(records).count(titles(STOCK[:1])[0]) == 2
    assert "taken for repeats" in records.report.warnings[0]


def test_a_link_to_a_category_does_not_make_twins_one(serve):
    class Categories(Shop):
        def link(self, one):
            return f"<b>{one['title']}</b> <a href=/shelf/{one['genre']}>#{one['id']}</a>"

    stock = with_twins(7, 12)
    assert len(harvest(serve(Categories(stock, per_page=5, count="")).url)) == len(stock)


def test_promoted_and_shifted_rows_are_folded_whatever_their_links_carry(serve):
    def site(visit):
        number = int(visit.get("page", 1))
        chosen = [STOCK[6], *STOCK[max(0, number * 5 - 6) : number * 5]]
        table = LAYOUTS["table"](
            chosen,
            lambda one: f"<a href='/item?id={one['id']}&seen_on={number}&pos={chosen.index(one)}'>{one['title']}</a>",
            0,
        )
        return page(table + f"<a href=?page={number + 1}>Next</a>" * (number < 3))

    records = harvest(serve(site).url)
    assert (titles(records), records.report.folded, records.report.warnings) == (titles(STOCK), 5, [])


@settings(max_examples=4, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(
    st.integers(0, 999),
    st.integers(6, 14),
    st.sampled_from(list(LAYOUTS)),
    st.sampled_from(["", "{total} hits"]),
    st.booleans(),
)
def test_a_harvest_repeats_nothing_and_is_complete_if_it_says_so(serve, seed, cap, layout, count, has_links):
    stock = books(20 + seed % 25, seed)
    records = harvest(serve(Shop(stock, SELECTS, layout, cap=cap, count=count, has_links=has_links)).url)
    assert len(set(titles(records))) == len(records)
    assert set(titles(records)) <= set(titles(stock))
    assert len(records) == len(stock) or not records.report.likely_complete


def test_detail_pages_are_merged_with_their_rows(serve, tmp_path):
    shop = Shop(STOCK, layout="cards")
    server = serve(lambda visit: Answer(status=404) if visit.path == "/book/101" else shop(visit))
    with pytest.warns(ontobase.SourceWarning, match="book/101"):
        records = harvest(server.url, details=True, evidence=True, db=tmp_path / "kb.db")
    found = {one["title"]: (one["year"], one.get("pages")) for one in records}
    assert found == {one["title"]: (one["year"], None if one["id"] == 101 else one["id"] + 50) for one in STOCK}
    assert not any("cart" in target for target in server.targets)
    merged = next(one for one in records if one.source == f"{server.url}/book/100")
    (pages,), (year,) = merged.evidence["pages"], merged.evidence["year"]
    assert merged.source_text[pages.start : pages.end] == "150"
    assert year.source.source == f"{server.url}/"


def test_a_detail_page_that_disagrees_is_warned_of(serve):
    shop = Shop(STOCK[:5])
    server = serve(lambda visit: shop(visit).replace("$", "$1") if visit.path == "/book/100" else shop(visit))
    first = next(one for one in harvest(server.url, details=True) if one["title"] == STOCK[0]["title"])
    assert (first["price"], first.warnings[0].text) == (STOCK[0]["price"], f"1{STOCK[0]['price']} $")


@pytest.mark.parametrize("name", ["kept.warc", "kept.warc.gz"])
def test_a_warc_file_resumes_a_harvest_even_when_it_was_cut_short(serve, tmp_path, name):
    server, path = serve(Shop(STOCK, per_page=4)), tmp_path / name
    assert len(harvest(server.url, warc=path, max_requests=4)) == 12
    kept = path.read_bytes()
    for cut in (0, 2, 6, 200):
        path.write_bytes(kept[: len(kept) - cut])
        server.visits.clear()
        records = harvest(server.url, warc=path)
        assert (titles(records), server.targets) == (titles(STOCK), ["/?page=3", "/?page=4"][not cut :])
    again = harvest(server.url, warc=path)
    assert (again.report.requests, [one.id for one in again]) == (0, [one.id for one in records])
    assert titles(ontobase.extract(ONTOLOGY, path, jobs=0)) == titles(STOCK)
    with open(path, "rb") as file:
        assert [one.rec_type for one in ArchiveIterator(file, check_digests="raise")] == ["warcinfo", *["response"] * 4]


def test_another_file_is_not_taken_for_a_warc(serve, tmp_path):
    (path := tmp_path / "notes.txt").write_text("mine")
    with pytest.raises(ontobase.UsageError, match="no WARC file"):
        harvest(serve(Shop(STOCK)).url, warc=path)
    assert path.read_text() == "mine"


def test_a_knowledge_base_has_each_record_once_as_the_pages_shift(serve, tmp_path):
    shop, db = Shop(STOCK[4:], per_page=4), tmp_path / "kb.db"
    server = serve(shop)
    harvest(server.url, db=db)
    shop.stock = STOCK
    harvest(server.url, db=db, max_requests=3)
    kept = list(ontobase.export(db, evidence=True))
    assert titles(kept) == titles(STOCK)
    assert all(one.source_iri == source_iri(one.source) and one["title"] in one.source_text for one in kept)
    assert list(ontobase.query(db, "SELECT (COUNT(*) AS ?n) { ?book :price ?price }")) == [{"n": len(STOCK)}]
    shop.stock = STOCK[:5]
    harvest(server.url, db=db)
    assert titles(ontobase.export(db)) == titles(STOCK[:5])


@pytest.mark.parametrize("has_links", [True, False])
def test_harvests_that_overlap_store_a_record_once_and_keep_it_while_one_finds_it(serve, tmp_path, has_links):
    shop, db = Shop(STOCK, SELECTS, has_links=has_links), tmp_path / "kb.db"
    server, both = serve(shop), STOCK[0]
    genre, binding = ({name: both[name]} for name in ("genre", "binding"))
    for fill in (genre, binding, genre):
        harvest(server.url, db=db, fill=fill)
    wanted = [one for one in STOCK if one["genre"] == both["genre"] or one["binding"] == both["binding"]]
    assert titles(ontobase.export(db)) == titles(wanted)
    shop.stock = STOCK[1:]
    for fill, left in ((genre, wanted), (binding, wanted[1:])):
        harvest(server.url, db=db, fill=fill)
        assert titles(ontobase.export(db)) == titles(left)


def test_a_record_is_known_by_its_link_when_its_price_changes_and_twins_stay_two(serve, tmp_path):
    towns = [one | {"town": ("Leeds", "Oxford")[at % 2]} for at, one in enumerate(with_twins(3))]
    shop, db = Shop(towns, SELECTS), tmp_path / "kb.db"
    server = serve(shop)
    for town in ("Leeds", "Oxford"):
        harvest(server.url, db=db, fill={"town": town})
    assert titles(ontobase.export(db)) == titles(towns)
    shop.stock = [one | {"price": 99} for one in towns]
    harvest(server.url, db=db)
    assert titles(ontobase.export(db)) == titles(shop.stock)


def test_a_correction_follows_its_record_to_another_page(serve, tmp_path):
    shop, db = Shop(STOCK[4:], per_page=4), tmp_path / "kb.db"
    server = serve(shop)
    record = harvest(server.url, db=db)[0]
    ontobase.open_db(db).correct(record.id, "year", "1901")
    shop.stock = STOCK
    harvest(server.url, db=db)
    assert [one["title"] for one in ontobase.export(db) if one["year"] == 1901] == [record["title"]]


@pytest.fixture
def run(command, tmp_path):
    (tmp_path / "shelf.yaml").write_text(YAML)
    return lambda *arguments: command("harvest", "shelf.yaml", *arguments, "--delay", 0)


def test_the_command_writes_records_and_says_how_it_went(serve, run, tmp_path):
    server = serve(Shop(STOCK, select("genre", GENRES), per_page=5, cap=5))
    done = run(server.url, "-o", "all.jsonl", "--strict")
    assert titles(map(json.loads, (tmp_path / "all.jsonl").read_text().splitlines())) == titles(STOCK)
    assert re.search(
        rf"\n{len(server.visits)} requests; .*stopped because .*\nthe result is likely complete\n$", done.err
    )
    assert done.returncode == 0
    cut = run(server.url, "--max-requests", 3, "--strict")
    assert (cut.returncode, len(cut.out.splitlines())) == (1, 5)
    assert "the limit of 3 requests was reached\nthe result may be incomplete" in cut.err


def test_a_dry_run_prints_the_plan_and_writes_nothing(serve, run, tmp_path):
    server = serve(Shop(books(160), SELECTS, per_page=25, cap=25))
    done = run(server.url, "--dry-run", "-o", "all.csv", "--db", "kb.db")
    assert "form 3 (GET /find: genre, binding, town) is submitted\ngenre: 8 choices" in done.out
    assert "about 160 records, in about 10 requests" in done.out
    assert (len(server.visits), os.listdir(tmp_path)) == (3, ["shelf.yaml"])


def test_a_terminal_is_asked(serve, tmp_path):
    (tmp_path / "shelf.yaml").write_text(YAML)
    ours, theirs = pty.openpty()
    os.write(ours, b"yes\n")
    line = [
        sys.executable,
        "-m",
        "ontobase",
        "harvest",
        "shelf.yaml",
        serve(Shop(STOCK, SELECTS, method="post")).url,
        "--delay=0",
    ]
    done = subprocess.run(line, cwd=tmp_path, stdin=theirs, stderr=theirs, stdout=subprocess.PIPE, timeout=120)
    assert b"Submit form 3 (POST /find" in os.read(ours, 9999)
    assert titles(map(json.loads, done.stdout.splitlines())) == titles(STOCK)
    os.close(ours)
    os.close(theirs)


@pytest.mark.parametrize("options", [{"delay": -1}, {"timeout": 0}, {"max_requests": 0}, {"max_time": float("nan")}])
def test_senseless_limits_are_refused(serve, options):
    with pytest.raises(ontobase.UsageError):
        harvest(serve(Shop(STOCK)).url, **options)


def test_only_a_web_address_is_harvested():
    with pytest.raises(ontobase.UsageError, match="no http or https address"):
        ontobase.harvest(ONTOLOGY, "pages/1.html")


def test_datasette_is_harvested_completely(serve, tmp_path):
    stock = [*books(228), *books(2)[:1] * 2]
    with sqlite3.connect(tmp_path / "shop.db") as database:
        database.execute("CREATE TABLE books (title, genre, binding, year, price)")
        database.executemany("INSERT INTO books VALUES (:title, :genre, :binding, :year, '$' || :price)", stock)
    line = [sys.executable, "-m", "datasette", "shop.db", "-h", "127.0.0.1", "-p", "0"]
    with subprocess.Popen(
        line, cwd=tmp_path, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, text=True
    ) as datasette:
        try:
            url = next(found[0] for line in datasette.stderr if (found := re.search(r"http://127\.0\.0\.1:\d+", line)))
            records = harvest(f"{url}/shop/books")
        finally:
            datasette.terminate()
    assert titles(records) == titles(stock)
    assert (records.report.requests, records.report.likely_complete) == (6, True)
