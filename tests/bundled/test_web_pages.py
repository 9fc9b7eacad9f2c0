"""The bundled ontologies on pages as councils, courts, cooks and shops write them."""

from datetime import date
from decimal import Decimal
from functools import cache

import pytest

import ontobase

bundled = cache(ontobase.load_ontology)
DAYS = [date(2023, 1, 10), date(2023, 2, 14), date(2023, 3, 14), date(2023, 4, 11)]
FOUNDED = "The board has seven members, who serve for seven years. It was set up on March 3, 1921."
AT = "<p>Meetings start at 6:30 pm.</p>"


def each(template, days=DAYS):
    return "".join(template.format(d=day, short=f"{day:%B} {day.day}") for day in days)


FULL = "<ul>" + each("<li>{short}, 2023") + "</ul>"
SCHEDULES = {
    "above an office's address": f"{AT}{FULL}</div><div><p>410 Quay Street, Dunmore, OH 44101<br>8:00 am - 4:30 pm",
    "above holidays": f"{AT}{FULL}<h2>Office Holidays</h2><ul><li>May 29, 2023<li>July 4, 2023<li>November 23, 2023</ul>",
    "in lines under their time": "<p><b>2023 Schedule</b><br>Second Tuesday, 6:30pm<br>" + each("{short}<br>"),
    "under an introduction": f"<p>{FOUNDED}</p>{AT}" + each("<p>{short}, 2023</p>") + "<p>Last updated 12/20/2022</p>",
    "in rows that repeat the title": "<div><div><div>Meeting</div><div>Date</div><div>Time</div></div>" + each("<div class=r><div>Meetings</div><div>{short}, 2023</div><div>6:30 pm</div></div>"),
    "with starts and ends": each("<div class=r><p>Start: {short}, 2023 6:30 PM<p>End: {short}, 2023 8:00 PM</div>"),
    "in a sentence": "<p>We meet at 6:30 p.m. on January 10, February 14, March 14 and April 11, 2023.</p>",
    "under a tab": f"{AT}<div><a href=#c>2023 Meetings</a></div>" + each("<p>{short}</p>"),
    "under a sentence": "<p>The 2023 meetings start at 6:30 pm on the days below.</p><ul>" + each("<li>{short}"),
    "between full dates": f"{AT}<ul><li>January 10, 2023<li>February 14<li>March 14<li>April 11, 2023",
    "with a column of years": "<table><tr><th>Year<th>Date<th><th>Time" + each("<tr><td>2023<td>{short}<td><td>6:30 pm"),
    "with a column of days": "<h2>2023</h2><table><tr><th>Month<th>Day<th>Time" + each("<tr><td>{d:%B}<td>{d.day}<td>6:30 pm"),
    "as leaves in cells": "<h2>2023</h2><table>" + each("<tr><td><div>{d:%b}</div><div>{d.day}</div><td>Board<td>6:30 pm"),
    "as leaves with a year": each("<div class=e><div><div>{d.day}</div><div>{d:%b} 2023</div></div><p>6:30 pm</p></div>"),
    "as leaves beside full dates": each("<article><div><p>{d:%b}<p>{d.day}</div><h3>Board</h3><p>{short}, 2023<p>6:30 pm</article>"),
    "by weekday and number": "<h2>2023</h2><ul>" + each("<li>{d:%a} {d.month}/{d.day} at 6:30 pm"),
    "as the names of files": AT + "<ul>" + each("<li><a href=a>Board_Agenda_{d:%m-%d-%Y}.pdf</a>"),
}  # fmt: skip


def meetings(found, content):
    records = found(bundled("meeting"), f"<!doctype html><title>Meetings</title><div><h1>Board Meetings</h1>{content}")
    return [(one["date"], one.get("start_time")) for one in records]


@pytest.mark.parametrize("layout", SCHEDULES)
def test_a_schedule_gives_each_meeting_its_year_and_time(found, layout):
    assert meetings(found, SCHEDULES[layout]) == [(str(day), "18:30:00") for day in DAYS]


@pytest.mark.parametrize(
    ("content", "days"),
    [
        ("<h2>2022-23</h2><ul><li>October 11<li>December 13<li>January 10<li>March 14", "2022-10-11 2022-12-13 2023-01-10 2023-03-14"),
        ("<h2>2022-23</h2><ul><li>March 14<li>April 11<li>May 9<li>June 13", "--03-14 --04-11 --05-09 --06-13"),
        ("<h2>FY 2023</h2><ul><li>October 11<li>December 13<li>January 10<li>March 14", "2022-10-11 2022-12-13 2023-01-10 2023-03-14"),
        ("<p>The board was set up in 1987.</p><ul><li>March 14<li>April 11<li>May 9", "--03-14 --04-11 --05-09"),
        ("<h2>2023</h2><ul><li>March 14 & 28<li>April 11 and 25<li>May 9", "2023-03-14 2023-03-28 2023-04-11 2023-04-25 2023-05-09"),
        ("<h2>2023</h2><table><tr><th>Month<th>Visitors<tr><td>March<td>14<tr><td>April<td>11<tr><td>May<td>9", ""),
    ],
)  # fmt: skip
def test_days_and_years_are_joined_only_as_the_page_shows(found, content, days):
    assert [day for day, _ in meetings(found, content)] == days.split()


def test_a_time_in_a_header_holds_for_its_own_column(found):
    rows = each("<tr><td>{d:%B} 3, 2023<td>{short}, 2023")
    times = dict(meetings(found, f"<table><tr><th>Committee<br>9:00 am<th>Board<br>6:30 pm{rows}</table>"))
    assert (len(times), times["2023-02-03"], times["2023-02-14"]) == (8, "09:00:00", "18:30:00")


def test_a_months_grid_gives_the_days_that_have_entries(found):
    numbers = [26, 27, 28, *range(1, 32), 1]
    cells = [f"<td><div>{day}</div>{'Board 6:30 pm' * (day in (7, 15, 23))}" for day in numbers]
    cells[2] += "Budget 9:00 am"  # February's
    weeks = "".join("<tr>" + "".join(cells[at : at + 7]) for at in range(0, 35, 7))
    grid = f"<h2>March 2023</h2><table><tr><th>Sun<th>Mon<th>Tue<th>Wed<th>Thu<th>Fri<th>Sat{weeks}</table>"
    assert meetings(found, grid) == [(f"2023-03-{day:02}", "18:30:00") for day in (7, 15, 23)]


@pytest.mark.parametrize("docket", ["22-1{}", "1-22-0{}", "{} MDA 2022", "1 CA-CR 22-0{}", "100,{}-1"])
def test_an_opinion_has_the_date_of_its_heading_and_not_of_its_summary(found, docket):
    cases = {"Marsh v. Ridgeway": docket.format(187), "Petition of Dale Orr": docket.format(342), "Lee v. Tull": docket.format(977)}  # fmt: skip
    summary = "The court finds no error in the reasons that were given, and affirms the order of June 2, 2021."
    items = "".join(f"<li>{number} - {name} (PDF)<br>{summary}" for name, number in cases.items())
    assert found(bundled("court-opinion"), f"<h2>Opinions released March 14, 2023</h2><ul>{items}</ul>") == [
        {"case_name": name, "docket_number": number, "date_filed": "2023-03-14"} for name, number in cases.items()
    ]


INGREDIENTS = ["2 cups flour", "100 g butter", "3 ripe bananas"]
CARDS = "".join(f"<div class=card><h3><a href=r>{name}</a></h3><p>Total time: {len(name)}0 mins<p>Serves 4</div>" for name in ("Pea Soup", "Fig Pie", "Oat Cakes"))  # fmt: skip
RECIPE = {
    "byline": "<p>By Nora Whitlock</p>",
    "facts": "<p>Total time: 70 min</p><p>Serves 8</p>",
    "items": "<ul><li>2 cups flour<li>100 g butter<li>3 ripe bananas</ul>",
    "after": "",
}


@pytest.mark.parametrize(
    "part",
    [
        {"byline": "<div><a href=/author/nw/>Nora Whitlock</a> · March 3, 2022</div>"},
        {"byline": "<div><a rel=author href=/nw>Nora Whitlock</a></div>"},
        {"byline": "<p>By Nora Whitlock Published March 3, 2022</p>"},
        {"byline": "<p>By <a href=a>Nora Whitlock</a> <a href=c>Leave a Comment</a></p>"},
        {"byline": "<p>BROWSE BY COURSE</p>", "after": "<p>Hi, I’m Nora Whitlock!</p>"},
        {"facts": "<div><div><b>20 min</b><br>Prep</div><div><b>70 min</b><br>Total</div><div><b>8</b><br>Servings</div></div>"},
        {"facts": "<p>Time 70 min</p><p>Feeds 8</p>"},
        {"facts": "<p>70 mins plus cooling</p><p>Serves 8</p>"},
        {"items": "<dl><dt>2 cups<dd>flour<dt>100 g<dd>butter<dt>3<dd>ripe bananas</dl>"},
        {"items": "<ul>" + "".join(f"<li><p>{one}</p><button>Swap</button>" for one in INGREDIENTS) + "</ul>"},
        {"after": f"<h2>More recipes</h2>{CARDS}"},
    ],
)  # fmt: skip
def test_a_recipe_is_the_same_in_each_blogs_markup(found, part):
    page = """<title>Banana Bread - Copper Pot</title><div class=post><h1>Banana Bread</h1>{byline}{facts}
    <h2>Ingredients</h2>{items}<h2>Method</h2><p>Mix it all, and bake it.</p></div>{after}"""
    assert found(bundled("recipe"), page.format_map(RECIPE | part)) == [
        {"title": "Banana Bread", "author": "Nora Whitlock", "total_time": "PT1H10M", "yields": 8, "ingredients": INGREDIENTS}
    ]  # fmt: skip


def test_a_short_byline_is_no_label_of_the_line_under_it(found):
    page = "<h1>Toast</h1><p>By Nora</p><p>Good with jam</p><h2>Ingredients</h2>" + RECIPE["items"]
    assert found(bundled("recipe"), page)[0]["author"] == "Nora"


@pytest.mark.parametrize(
    "prices",
    [
        "<p>Regular price $69.95</p><p>Special price $49.95</p>",
        "<p>Price: $69.95 $49.95</p>",
        "<p>Price $49.95</p><p>Member price $44.95</p>",
        "<p>4 payments of $12.49</p><p>$49.95</p>",
        "<p>-20,00 €</p><p>49,95 €</p>",
        "<p>Statt 69,95 €</p><p>49,95 €</p><p>33,30 €/kg</p>",
    ],
)
def test_a_products_price_is_what_it_costs_now(found, prices):
    page = f"<title>Enamel Kettle | Hob</title><h1>Enamel Kettle</h1>{prices}<p>Art. no. KT-20418</p>"
    assert [(one["price"], one["sku"]) for one in found(bundled("product"), page)] == [(Decimal("49.95"), "KT-20418")]
