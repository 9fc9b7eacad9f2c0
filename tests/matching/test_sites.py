"""Site consensus: what the pages of one template tell each other, and the mapping that holds it."""

import io
import json
import random

import pytest

import ontobase

CHROME = "".join(
    f"<div class={name}>{name.title()}</div>" for name in "top tools links promo basket login help terms".split()
)
JOBS = [
    ("Night Baker", "Mill Lane Ltd", "Salem, OR", "2/27/2024"),
    ("Van Driver", "Harbor & Finch, Inc.", "Boise, ID", "3/19/2024"),
    ("Line Cook", "Northgate Company", "Tulsa, OK", "4/23/2024"),
    ("Bookbinder", "quillo", "Remote", "5/6/2024"),
]


def job_page(title, company, place, posted, chrome=CHROME):
    """Only the third line under the heading is the employer, and nothing says so."""
    return (
        f"<title>{title} | Jobs</title>{chrome}<div class=main><h1>{title}</h1>"
        f"<p class=sponsor>Brought to you with Larkin Bank</p><p class=where>{place}</p><p class=who>{company}</p>"
        f"<p class=when>Posted {posted}</p></div>"
    )


def pages(rows=JOBS, **options):
    return [ontobase.Content(job_page(*row, **options), f"{row[0]}.html") for row in rows]


def saved(records):
    stream = io.BytesIO()
    records.write(stream)
    return stream.getvalue()


def test_a_page_gains_what_only_its_site_shows():
    alone = ontobase.extract("job", pages(), consensus=False)[3]
    assert (alone["company"], alone.get("date_posted")) == ("Larkin Bank", None)
    together = ontobase.extract("job", pages(), evidence=True)
    assert [(one["title"], one["company"], one["location"]) for one in together] == [row[:3] for row in JOBS]
    assert str(together[3]["date_posted"]) == "2024-05-06"
    assert "the site's slot" in dict(together[3].evidence["company"][0].clues)


def test_a_given_locale_outranks_the_sites_day_order():
    assert str(ontobase.extract("job", pages(), locale="en-GB")[3]["date_posted"]) == "2024-06-05"


def test_a_labelled_value_may_be_the_same_on_every_page():
    rows = [(title, "Company: Mill Lane Ltd", place, posted) for title, _, place, posted in JOBS]
    assert {one["company"] for one in ontobase.extract("job", pages(rows))} == {"Mill Lane Ltd"}


def test_a_slot_is_only_a_clue():
    moved = job_page("Welder", "Apply today", "Salem, OR", "2/28/2024").replace(
        "</h1>", "</h1><p>Employer: Arc Works</p>"
    )
    records = ontobase.extract("job", pages(JOBS[:3]), ontobase.Content(moved, "moved.html"))
    assert records[3]["company"] == "Arc Works"


def test_the_same_site_has_listings():
    cards = "".join(
        f"<li class=job><h3><a href=/{at}>{title}</a></h3><p>{company}</p><p>{place}</p></li>"
        for at, (title, company, place, _) in enumerate(JOBS[:3])
    )
    listing = f"<title>Baking | Jobs</title>{CHROME}<div class=main><h1>Baking</h1><ul>{cards}</ul></div>"
    records = ontobase.extract("job", ontobase.Content(listing, "all.html"), pages())
    assert [one["title"] for one in records if one.source == "all.html"] == [row[0] for row in JOBS[:3]]
    assert len(records) == 7


def shop_page(title, cards):
    return ontobase.Content(
        f"<title>{title} | Hill Shop</title>{CHROME}<div class=main>{''.join(cards)}</div>", f"{title}.html"
    )


GOODS = {"Camp Stove": 35, "Oil Lamp": 18, "Long Rope": 12, "Tin Mug": 6}


def test_a_listing_of_cards_that_are_built_like_detail_pages():
    cards = {
        name: f"<div class=item><h2>{name}</h2><p class=price>${price}.00</p></div>" for name, price in GOODS.items()
    }
    details = [shop_page(name, [card]) for name, card in cards.items()]
    records = ontobase.extract("product", details, shop_page("Gear", ["<h1>Gear</h1>", *cards.values()]))
    assert [(one["name"], one["price"]) for one in records] == 2 * list(GOODS.items())


def test_a_price_may_be_the_same_on_every_page():
    bodies = (
        f"<h1>{name}</h1><p class=price>$19.00</p><p>It goes well with our gift box at ${extra}.00.</p>"
        for name, extra in GOODS.items()
    )
    assert {one["price"] for one in ontobase.extract("product", map(shop_page, GOODS, bodies))} == {19}


def test_a_number_in_the_prices_slot_is_not_always_a_price():
    texts = [*(f"${price}.00" for price in GOODS.values()), "Ships in 3 weeks"]
    names = [*GOODS, "Wool Rug"]
    bodies = (
        f"<h1>{name}</h1><p class=price>{text}</p><p>SKU: HS-10{len(text)}</p>"
        for name, text in zip(names, texts, strict=True)
    )
    assert [one.get("price") for one in ontobase.extract("product", map(shop_page, names, bodies))] == [
        *GOODS.values(),
        None,
    ]


def test_another_site_with_the_same_theme_does_not_settle_dates():
    other = ontobase.Content(job_page(*JOBS[3]).replace("| Jobs", "| Work"), "other.html")
    assert "date_posted" not in ontobase.extract("job", pages(JOBS[:3]), other)[3]


def test_sites_are_learnt_apart():
    other = [
        ontobase.Content(one.data.replace("class=", "class=x-").replace("Jobs", "Work"), f"x{one.name}")
        for one in pages()
    ]
    assert [one.pages for one in ontobase.learn("job", pages(), other).templates] == [4, 4]


def test_copies_of_one_page_teach_nothing():
    copies = [ontobase.Content(job_page(*JOBS[0]), f"{at}.html") for at in range(5)]
    assert not ontobase.learn("job", copies).templates


@pytest.mark.parametrize("seed", range(4))
def test_the_order_of_the_sources_changes_nothing(seed):
    shuffled = random.Random(seed).sample(pages(), len(JOBS))
    lines = [sorted(saved(ontobase.extract("job", given, evidence=True)).splitlines()) for given in (pages(), shuffled)]
    assert lines[0] == lines[1]


def test_a_saved_mapping_gives_the_same_bytes_and_serves_a_single_page(tmp_path):
    mapping = ontobase.learn("job", pages())
    mapping.write(tmp_path / "jobs.yaml")
    assert ontobase.load_mapping(tmp_path / "jobs.yaml") == mapping
    together = saved(ontobase.extract("job", pages(), evidence=True))
    singly = [saved(ontobase.extract("job", one, mapping=tmp_path / "jobs.yaml", evidence=True)) for one in pages()]
    assert b"".join(singly) == together
    why = ontobase.explain("job", pages()[3], mapping=mapping)
    assert [
        dict(one.clues).keys() >= {"same on every page"} for one in why.candidates if one.text == "Larkin Bank"
    ] == [True]


def test_the_sample_is_bounded():
    rows = [(f"Baker {at}", "Mill Lane Ltd", f"Salem, OR 9{at:04}", "2/27/2024") for at in range(150)]
    [template] = ontobase.learn("job", pages(rows)).templates
    assert template.pages == 12


@pytest.fixture
def site(tmp_path):
    (tmp_path / "site").mkdir()
    for one in pages():
        (tmp_path / "site" / one.name).write_text(one.data)


def test_learn_correct_and_replay(command, site, tmp_path):
    learnt = command("learn", "job", "site", "-o", "jobs.yaml")
    assert (learnt.returncode, learnt.err) == (0, "1 template and 0 tables from 4 sources\n")
    mapping = tmp_path / "jobs.yaml"
    mapping.write_text(mapping.read_text().replace("p.who", "p.when"))
    done = command("extract", "job", "site/Bookbinder.html", "--mapping", "jobs.yaml")
    assert json.loads(done.out).get("company") != "quillo"
    assert json.loads(done.out)["location"] == "Remote"


def test_a_redesigned_page_is_named_and_still_read(command, site, tmp_path):
    command("learn", "job", "site", "-o", "jobs.yaml")
    (tmp_path / "new.html").write_text(job_page(*JOBS[0], chrome=""))
    done = command("extract", "job", "new.html", "--mapping", "jobs.yaml")
    assert json.loads(done.out)["title"] == "Night Baker"
    assert "new.html: it fits no template of the mapping" in done.err


def test_a_mistake_in_a_mapping_has_its_line(command, site, tmp_path):
    (tmp_path / "m.yaml").write_text(
        "templates:\n- marks: [a]\n  slots:\n    compny: {path: p}\n    title: {pth: h1}\n"
    )
    done = command("extract", "job", "site", "--mapping", "m.yaml")
    assert (done.returncode, done.out) == (2, "")
    assert "m.yaml:5:" in done.err
    (tmp_path / "m.yaml").write_text("templates:\n- marks: [a]\n  slots:\n    compny: {path: p}\n")
    assert (
        "m.yaml:4: the ontology has no property 'compny'. Did you mean 'company'?"
        in command("extract", "job", "site", "--mapping", "m.yaml").err
    )


def test_learning_nothing_leaves_the_file_alone(command, site, tmp_path):
    (tmp_path / "jobs.yaml").write_text("kept")
    done = command("learn", "job", "site/Bookbinder.html", "-o", "jobs.yaml")
    assert (done.returncode, (tmp_path / "jobs.yaml").read_text()) == (1, "kept")
    assert "several pages of one site" in done.err


def test_a_broken_source_in_the_sample_costs_only_itself(command, site, tmp_path):
    (tmp_path / "site" / "empty.html").write_text("")
    done = command("extract", "job", "site")
    assert (done.returncode, len(done.out.splitlines()), done.err.count("empty.html")) == (1, 4, 1)
