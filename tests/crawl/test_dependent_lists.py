"""Lists whose choices depend on another's: here a genre's own towns, as a make has its models."""

import pytest
from bookshop import GENRES, TOWNS, Shop, books, harvest, page, select, titles
from loopback import Answer

SHELVES = {genre: [f"{genre[:3]}{number}" for number in range(3)] for genre in GENRES[:4]}
STOCK = [one | {"genre": (genre := GENRES[at % 4]), "town": SHELVES[genre][at % 3]} for at, one in enumerate(books(36))]
ANY, CHOOSE = "<option value=''>Any", "<option value=''>Choose…"


def site(towns, blank=ANY, required=(), cap=None, keeps_form=True):
    """`towns` gives the second list for the genre that is chosen."""

    def answer(visit):
        genre = visit.get("genre", "" if blank else GENRES[0])
        shop = Shop(STOCK, select("genre", SHELVES, blank) + towns(genre), cap=cap, per_page=50, required=required)
        shop.refusal = page(shop.form() + "<p>Please choose a town.</p>")
        return shop(visit) if keeps_form or visit.path == "/" else shop(visit).replace(shop.form(), "")

    return answer


def filled(blank):
    return lambda genre: select("town", SHELVES.get(genre, ()), blank)


def marked(option):
    groups = (option(genre, town) for genre, own in SHELVES.items() for town in own)
    return lambda genre: f"<select name=town>{''.join(groups)}</select>"


BOTH = ("genre", "town")
SITES = {
    "to get under a cap": site(filled(ANY), cap=6),
    "disabled at first": site(lambda one: select("town", SHELVES.get(one, ()), ANY, "" if one else "disabled"), cap=8),
    "absent at first": site(lambda one: select("town", SHELVES[one]) if one else "", cap=8),
    "required": site(filled(CHOOSE), CHOOSE, BOTH),
    "both preset": site(filled(""), "", BOTH),
    "marked": site(marked(lambda genre, town: f"<option data-genre={genre}>{town}"), "", BOTH),
    "grouped": site(marked(lambda genre, town: f"<optgroup label={genre}><option>{town}</optgroup>"), "", BOTH),
}


@pytest.mark.parametrize("style", SITES)
def test_each_choice_is_asked_with_its_own(serve, style):
    records = harvest(serve(SITES[style]).url)
    assert (titles(records), records.report.doubts, records.report.failures) == (titles(STOCK), [], [])
    assert records.report.requests <= 25


def test_a_choice_that_the_site_refuses_for_another_is_no_failure(serve):
    def strict(visit):
        is_foreign = visit.get("town") and visit.get("town") not in SHELVES[visit.get("genre")]
        return Answer(status=400) if is_foreign else SITES["both preset"](visit)

    records = harvest(serve(strict).url)
    assert (titles(records), records.report.likely_complete) == (titles(STOCK), True)


def test_a_count_beside_a_choice_ties_it_to_nothing(serve):
    towns = "".join(f"<option data-count={1 + at % 2}>{town}" for at, town in enumerate(TOWNS))
    stock = [one | {"binding": "12"[at % 2]} for at, one in enumerate(books(24))]
    fields = select("binding", "12", "") + f"<select name=town>{towns}</select>"
    assert len(harvest(serve(Shop(stock, fields, required=("binding", "town"))).url)) == len(stock)


def test_a_given_choice_has_its_own_too(serve):
    records = harvest(serve(SITES["both preset"]).url, fill={"genre": "Drama"})
    assert titles(records) == titles(one for one in STOCK if one["genre"] == "Drama")


def test_choices_that_only_a_script_loads_are_admitted_and_can_be_given(serve):
    server = serve(site(filled(""), "", BOTH, keeps_form=False))
    assert "'town' may depend on 'genre'" in harvest(server.url).report.doubts[0]
    records = harvest(server.url, fill={"genre": "Drama", "town": SHELVES["Drama"]})
    assert titles(records) == titles(one for one in STOCK if one["genre"] == "Drama")
