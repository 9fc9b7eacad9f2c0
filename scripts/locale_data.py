"""Write the names of months, weekdays, countries and languages, and every locale's conventions, from the Unicode CLDR.

They are kept as files because loading them from Babel would double the time that ontobase takes to start.
"""

from collections import defaultdict

from babel import Locale, localedata
from babel.core import get_global

from ontobase import bundled

HEADER = "# Written by scripts/locale_data.py from the Unicode CLDR (Unicode License v3)."
LANGUAGES = ["en", "en_GB", "de", "de_AT", "fr", "es", "it", "pt", "nl", "sv", "da", "nb", "fi", "pl", "cs", "ro", "tr",
             "id", "ru", "uk", "el"]  # fmt: skip
SHORT_NAMES = {
    "Türkiye": ["Turkey"],
    "Czechia": ["Czech Republic"],
    "Myanmar": ["Burma"],
    "Côte d’Ivoire": ["Ivory Coast"],
    "Eswatini": ["Swaziland"],
    "United States": ["USA"],
    "United Kingdom": ["UK"],
    "United Arab Emirates": ["UAE"],
}


def write(lexicon: str, calendar_part: str, first: int, short_in: list[str], extra: dict[str, int]) -> None:
    spellings = defaultdict(set, {name: {number} for name, number in extra.items()})
    for language in LANGUAGES:
        for context in getattr(Locale.parse(language), calendar_part).values():
            for width in ("wide", "abbreviated") if language in short_in else ("wide",):
                for index, name in context[width].items():
                    spellings[name.lower().rstrip(".")].add(index - first + 1)
    rows = defaultdict(list)
    for name, numbers in sorted(spellings.items()):
        if len(numbers) == 1 and name.isalpha() and len(name) > 2:
            rows[numbers.pop()].append(name)
    english = getattr(Locale.parse("en"), calendar_part)["format"]["wide"]
    lines = [" | ".join([english[number + first - 1], *names]) for number, names in sorted(rows.items())]
    (bundled.LEXICONS / f"{lexicon}.txt").write_text("\n".join([HEADER, *lines, ""]), "utf-8")


def conventions(locale: Locale) -> str:
    mark = "decimal comma" if locale.number_symbols["latn"]["decimal"] == "," else "decimal point"
    # English is written in both orders, and a locale that puts the year first says nothing about 03/04/2021.
    order = {"d": " | day first", "M": " | month first"}.get(locale.date_formats["short"].pattern[0], "")
    if locale.date_formats["short"].pattern.startswith("y" if locale.language in ("ja", "zh") else "yy"):
        order = " | year first"  # even where it has two digits
    return mark + ("" if str(locale) == "en" else order)


def write_locales() -> None:
    rows = {}
    for locale in map(Locale.parse, sorted(localedata.locale_identifiers(), key=lambda tag: (len(tag), tag))):
        tag = "-".join(filter(None, (locale.language, locale.territory)))
        is_usual_script = f"_{locale.script}_" in get_global("likely_subtags").get(locale.language, "")
        if tag not in rows or (locale.territory and is_usual_script):
            rows[tag] = conventions(locale)
    for region, history in get_global("territory_currencies").items():
        current = [code for code, _, until, is_tender in history if is_tender and until is None]
        rows.update({region: current[0]} if current else {})
    lines = [HEADER, "# A locale with its conventions, or a region with its currency."]
    lines += [f"{tag} | {facts}" for tag, facts in sorted(rows.items())]
    (bundled.FRAMES / "locales.txt").write_text("\n".join([*lines, ""]), "utf-8")


def write_countries() -> None:
    regions = Locale("en").territories.items()
    names = {
        name.split(" SAR")[0].split(" (")[0].split(" - ")[0]
        for code, name in regions
        if code in get_global("territory_currencies")
    }
    lines = [
        " | ".join([name, *SHORT_NAMES.get(name, ())]) for name in sorted(names - {"Unknown Region", "European Union"})
    ]
    (bundled.LEXICONS / "countries.txt").write_text("\n".join([HEADER, *lines, ""]), "utf-8")


def write_code_list(name: str, part: str, codes: list[str], aliases: dict[str, list[str]]) -> None:
    """For the matcher: the English name, the standard codes, and the names in the larger languages of Europe."""
    locales = [Locale.parse(language) for language in ("en", "de", "fr", "es", "it", "pt", "nl")]
    rows = []
    for code in codes:
        english, *others = (getattr(locale, part).get(code, code) for locale in locales)
        longer = sorted(alias for alias, meant in aliases.items() if meant == [code] and alias.isalpha())
        rows.append(" | ".join(dict.fromkeys([english, code, *(one for one in longer if len(one) == 3), *others])))
    (bundled.FRAMES / "matching" / f"{name}.txt").write_text("\n".join([HEADER, *rows, ""]), "utf-8")


def write_code_lists() -> None:
    english = Locale.parse("en")
    countries = [code for code in sorted(get_global("territory_languages")) if code != "ZZ"]
    write_code_list("countries", "territories", countries, get_global("territory_aliases"))
    aliases = {alias: [code] for alias, code in get_global("language_aliases").items()}
    official = {
        code
        for spoken in get_global("territory_languages").values()
        for code, facts in spoken.items()
        if facts["official_status"] == "official"
    }
    write_code_list(
        "languages",
        "languages",
        sorted(c for c in english.languages if len(c) == 2 and c in official | {"zh"}),
        aliases,
    )


if __name__ == "__main__":
    write_code_lists()
    write_countries()
    write_locales()
    write(
        "months", "months", 1, short_in=["en", "en_GB", "de", "fr", "es", "it", "pt", "nl", "sv", "da", "ru"], extra={}
    )
    write("weekdays", "days", 0, short_in=["en"], extra={"tues": 2, "weds": 3, "thur": 4, "thurs": 4})
