"""Harvests that follow each other into one knowledge base."""

import pytest
from bookshop import GENRES, Shop, books, harvest, page, select, titles

import ontobase

STOCK = books(12)


@pytest.fixture
def db(tmp_path):
    return tmp_path / "kb.db"


def test_a_harvest_with_a_renewed_key_removes_what_is_gone_and_one_of_another_account_does_not(serve, db):
    shop = Shop(STOCK[:8], per_page=20)
    url = serve(shop).url + "/?api_key=0123456789abcdef"
    for key, stock, left in (("a", STOCK[:8], STOCK[:8]), ("b", STOCK[1:8], STOCK[1:8]), ("c", STOCK[7:], STOCK[1:])):
        shop.stock = stock
        harvest(url + key, db=db)
        assert titles(ontobase.export(db)) == titles(left)


def test_the_answers_to_its_questions_tell_two_harvests_apart(serve, db):
    shops = {"/new": Shop(STOCK[:6]), "/used": Shop(STOCK[6:])}
    forms = "".join(f"<form action={path}>{select('genre', GENRES)}<button>Search</button></form>" for path in shops)
    server = serve(lambda visit: shops[visit.path].results(visit) if visit.path in shops else page(forms))
    for at in (0, 1):
        records = harvest(server.url, db=db, ask=lambda _, choices, at=at: choices[at])
        assert (len(records), records.report.likely_complete) == (6, True)
    assert titles(ontobase.export(db)) == titles(STOCK)


def test_a_correction_stays_with_a_record_that_changes_elsewhere_and_moves_to_another_page(serve, db):
    server = serve(shop := Shop(STOCK[4:], per_page=4))
    one, other, *_ = harvest(server.url, db=db)
    base = ontobase.open_db(db)
    base.correct(one.id, "genre", "Law")
    base.correct(other.id, "price", "$1")
    shop.stock = [book | {"price": 99} for book in STOCK]
    report = harvest(server.url, db=db).report
    assert [(book["title"], book["price"]) for book in base.records() if book["genre"] == "Law"] == [(one["title"], 99)]
    assert ["correction of price" in line for line in report.warnings] == [True]


def test_a_site_that_is_down_for_a_while_takes_nothing_away(serve, db):
    shop, is_down = Shop(STOCK), False
    server = serve(lambda visit: "<p>We will be back soon.</p>" if is_down else shop(visit))
    harvest(server.url, db=db)
    is_down = True
    assert not harvest(server.url, db=db).report.likely_complete
    assert titles(ontobase.export(db)) == titles(STOCK)


def test_decisions_apply_again_to_records_that_come_back_on_another_page(serve, db):
    server = serve(shop := Shop(STOCK, per_page=5))
    false, one, other, *_ = harvest(server.url, db=db)
    base = ontobase.open_db(db)
    base.reject(false.id)
    base.merge(one.id, other.id)
    for shop.stock in (STOCK[3:], STOCK[::-1]):
        harvest(server.url, db=db)
    assert (base.lost_decisions(), len(list(base.records(merged=True)))) == ([], 10)


def test_the_rejection_of_a_record_that_leaves_does_not_pass_to_its_twin(serve, db):
    server = serve(shop := Shop([*STOCK, STOCK[0] | {"id": 1}], per_page=5))
    twin = harvest(server.url, db=db)[-1]
    ontobase.open_db(db).reject(twin.id)
    for shop.stock in (STOCK[6:] + STOCK[:6], STOCK):
        assert titles(harvest(server.url, db=db)) == titles(STOCK)
