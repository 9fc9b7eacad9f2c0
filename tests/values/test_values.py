"""Values as people write them, read through one-line ontologies."""

from datetime import date
from decimal import Decimal

import pytest
from babel.dates import format_date
from babel.numbers import format_currency, format_decimal
from hypothesis import given
from hypothesis import strategies as st

import ontobase
from ontobase import values

TOTAL = "total: {frame: money, count: 1}"
DATED = "item: {count: 1}\nday: {frame: date}"
LOCALES = ["en_US", "en_GB", "en_IN", "de_DE", "de_CH", "fr_FR", "es_ES", "it_IT", "pt_BR", "nl_NL", "sv_SE", "pl_PL", "ru_RU"]  # fmt: skip


def one_property(frame):
    return ontobase.parse_ontology(f"classes: {{Thing: {{properties: {{it: {frame}}}}}}}")


MONEY, NUMBER, DATE = map(one_property, ("money", "number", "date"))


@pytest.mark.parametrize("written", ["1.234,50", "1,234.50", "1'234.50", "1\xa0234,50", "1\u202f234,50", "1 234,50"])
def test_decimal_and_grouping_marks(found, written):
    assert found(TOTAL, f"Total {written}") == [{"total": Decimal("1234.50")}]
    assert found(TOTAL, f"<p>Total: {written} €</p>") == [{"total": Decimal("1234.50"), "total_unit": "EUR"}]


def test_an_ambiguous_number_follows_the_locale_or_is_flagged(found):
    assert found(TOTAL, "Total 1,234", locale="en-US") == [{"total": 1234}]
    assert found(TOTAL, "Total 1,234", locale="de") == [{"total": Decimal("1.234")}]
    assert found(TOTAL, "Total 1,234", header="locale: en-US", locale="de") == [{"total": Decimal("1.234")}]
    [record] = found(TOTAL, "Total 1,234", warnings=True)
    [warning] = record.pop("_warnings")
    assert record == {}
    assert (warning["property"], warning["text"]) == ("total", "1,234")
    assert "--locale" in warning["cause"]


def test_the_document_shows_its_decimal_mark(found):
    assert found(TOTAL, "Tax 27,80\nTotal 1.234", locale="en-US") == [{"total": 1234}]


@pytest.mark.parametrize(
    ("written", "options", "value", "unit"),
    [
        ("$7,100", {}, 7100, "$"),
        ("$7,100", {"locale": "en-CA"}, 7100, "CAD"),
        ("$7,100", {"locale": "de-DE"}, 7100, "$"),
        ("€ 12.500", {"locale": "en-US"}, 12500, "EUR"),
        ("1,759 €", {"locale": "de-DE"}, Decimal("1.759"), "EUR"),
        ("$3.499", {"locale": "en-US"}, Decimal("3.499"), "USD"),
        ("299 kr", {"locale": "sv-SE"}, 299, "SEK"),
        ("-$12.00", {}, Decimal("-12.00"), "$"),
        ("$450<sup>1</sup>", {}, 450, "$"),
        ("$900 850 sq ft", {}, 900, "$"),
    ],
)
def test_money(found, written, options, value, unit):
    assert found(TOTAL, f"<p>Total: {written}</p>", **options) == [{"total": value, "total_unit": unit}]


def test_a_column_shows_its_day_order(found):
    table = "<table><tr><th>Item<th>Day<tr><td>a<td>03/04/2021<tr><td>b<td>25/04/2021<tr><td>c<td>2021-03-04<tr><td>d<td>10-Apr-15</table>"
    days = ["2021-04-03", "2021-04-25", "2021-03-04", "2015-04-10"]
    assert [one["day"] for one in found(DATED, table, locale="en-US")] == days


@pytest.mark.parametrize(
    ("language", "options", "expected"),
    [
        ("en-US", {}, None),
        ("en", {}, None),
        ("nonsense", {}, None),
        ("en-GB", {}, "2021-04-03"),
        ("de", {"header": "locale: en-US"}, "2021-04-03"),
        ("de", {"locale": "en-US"}, "2021-03-04"),
        ("en-US", {"header": "locale: en-GB"}, "2021-04-03"),
    ],
)
def test_what_settles_day_order(found, language, options, expected):
    [record] = found(DATED, f"<html lang={language}><p>Item: a<p>Day: 03/04/2021", warnings=True, **options)
    assert record.get("day") == expected
    assert ("_warnings" in record) == (expected is None)


def test_dates_keep_their_grain_and_numbers_are_no_dates(found):
    ontology = "opened: date\nclosed: date\npaid: date"
    assert found(ontology, "Opened March 1911. Closed 23 May. Paid 2000.") == [
        {"opened": "1911-03", "closed": "--05-23"}
    ]


def test_a_heading_gives_its_year_unless_the_weekday_denies_it(found):
    page = "<h2>2024</h2><ul><li>Tuesday, January 9<li>March 3<li>Friday, May 2</ul>"
    assert [one["day"] for one in found("day: {frame: date, count: 1}", page)] == [
        "2024-01-09",
        "2024-03-03",
        "--05-02",
    ]


@pytest.mark.parametrize(
    ("frame", "written", "expected"),
    [
        ("{frame: time}", "3:30", "03:30:00"),
        ("{frame: time, range: '08:00..20:00'}", "3:30", "15:30:00"),
        ("{frame: time}", "12:15 am", "00:15:00"),
        ("{frame: date, range: 1850..1949}", "25/04/21", "1921-04-25"),
        ("{frame: date}", "1887", "1887"),
        ("{frame: year, range: 1900..2030}", "'41", 1941),
        ("{frame: integer}", "007", 7),
        ("{frame: identifier}", "007", "007"),
        ("{frame: duration}", "1 hour and 20 minutes", "PT1H20M"),
        ("{frame: duration, unit: minutes}", "80", "PT1H20M"),
        ("{frame: quantity, unit: kg}", "500 g", Decimal("0.5")),
        ("{frame: quantity, unit: km}", "10 miles", Decimal("16.09344")),
        ("{frame: quantity, unit: °C}", "32 °F", 0),
        ("{frame: boolean}", "No", False),
        ("{frame: boolean}", "✓", True),
        ("{frame: phone}", "+49 30 901820", "+4930901820"),
        ("{frame: person}", "Nobuko Arai", "Nobuko Arai"),
    ],
)
def test_labelled_values(found, frame, written, expected):
    assert found(f"it: {frame}", f"It: {written}")[0]["it"] == expected


def test_a_header_gives_the_unit(found):
    table = "<table><tr><th>Item<th>Weight (lb)<th>Price (€)<tr><td>a<td>10<td>5<tr><td>b<td>1<td>7</table>"
    first, _ = found("item: {count: 1}\nweight: {frame: quantity, unit: kg}\nprice: money", table)
    assert first == {"item": "a", "weight": Decimal("4.5359237"), "weight_unit": "kg", "price": 5, "price_unit": "EUR"}


@pytest.mark.parametrize(
    ("frame", "written", "cause"),
    [("date", "unknown", "no date"), ("{frame: integer, range: 1..9}", "12", "range 1..9"), ("{frame: quantity, unit: kg}", "3 km", "converted")],
)  # fmt: skip
def test_an_unreadable_value_is_reported_and_the_rest_kept(found, frame, written, cause):
    [record] = found(f"item: {{count: 1}}\nit: {frame}", f"Item: a\nIt: {written}", warnings=True)
    assert record["item"] == "a"
    assert "it" not in record
    assert [(one["text"], cause in one["cause"]) for one in record["_warnings"]] == [(written, True)]


@given(st.decimals(min_value=-999_999, max_value=999_999, places=2), st.sampled_from(LOCALES))
def test_numbers_round_trip_in_any_locale(number, locale):
    [record] = ontobase.extract(NUMBER, text=f"It: {format_decimal(number, locale=locale)}", locale=locale)
    assert record["it"] == number


@given(st.decimals(min_value=0, max_value=999_999, places=2), st.sampled_from(LOCALES), st.sampled_from(["EUR", "GBP"]))
def test_money_round_trips_without_being_told_the_locale(number, locale, currency):
    written = format_currency(number, currency, locale=locale).replace("£GB", "£")
    [record] = ontobase.extract(MONEY, text=f"It costs {written} today")
    assert (record["it"], record["it_unit"]) == (number, currency)


@given(st.dates(date(1951, 1, 1), date(2049, 1, 1)), st.sampled_from(LOCALES), st.sampled_from(["short", "medium", "long", "full"]))  # fmt: skip
def test_dates_round_trip_in_any_locale(day, locale, width):
    [record] = ontobase.extract(DATE, text=f"It: {format_date(day, width, locale=locale)}", locale=locale)
    assert record["it"] == day


def test_the_figures_of_a_span_do_not_run_together():
    assert values.read("quantity", "800 - 950") == []


@pytest.mark.parametrize("written", ["09:20", "16:9", "$5.10", "5,6", "1+2"])
def test_a_time_a_ratio_or_a_sum_is_no_date(found, written):
    [record] = found("name: title\nday: date", f"Fair\nDay: {written}", warnings=True, locale="en-GB")
    assert "day" not in record and record["_warnings"][0]["text"] == written
