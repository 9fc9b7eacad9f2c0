"""Numbers and dates as the Unicode CLDR spells them, in each locale that is known."""

import random
from datetime import date, timedelta
from decimal import Decimal

from babel import Locale, UnknownLocaleError
from babel.dates import format_date
from babel.numbers import format_decimal

from ontobase import bundled
from ontobase.document.builder import clean
from ontobase.ontology.model import Frame
from ontobase.recognize.columns import cell_document
from ontobase.recognize.interpret import Interpreter, UnreadableError
from ontobase.values.words import lexicon_rows


def locales():
    for tag, *_ in lexicon_rows((bundled.FRAMES / "locales.txt").read_text("utf-8")):
        try:
            if tag[0].islower():
                yield tag, Locale.parse(tag, sep="-")
        except (UnknownLocaleError, ValueError):
            continue


def read(kind, text, tag):
    try:
        return Interpreter(cell_document(""), tag, None).value(Frame(kind, kind), clean(text), 0)
    except UnreadableError:
        return None


def test_numbers_round_trip():
    chance, wrong = random.Random(1), {}
    for tag, locale in locales():
        for digits in (4, 6, 9, 12):
            number = Decimal(chance.randrange(-(10**digits), 10**digits)).scaleb(-chance.choice([0, 2, 3]))
            if read("number", text := format_decimal(number, locale=locale), tag) != number:
                wrong[tag] = text
    # Toki Pona groups digits in pairs, and Babel writes Swiss German with only its last grouping mark.
    assert {tag: text for tag, text in wrong.items() if not tag.startswith(("tok", "gsw"))} == {}


def test_dates_in_figures_round_trip():
    chance, wrong = random.Random(1), {}
    for tag, locale in locales():
        for _ in range(4):
            day = date(1951, 1, 1) + timedelta(chance.randrange(35_000))
            if read("date", text := format_date(day, "short", locale), tag) != day:
                wrong[tag] = text
    # English without a region has no day order, and Latin adds the era.
    assert set(wrong) <= {"en", "la", "la-VA"}
