"""Languages and encodings, by the numbers that Windows gives them."""

import codecs
from functools import cache
from locale import windows_locale

_CODE_PAGES = {
    language: page
    for page, languages in {
        1250: "cs hr hu pl ro sk sl sq",
        1251: "be bg kk mk ru sr uk",
        1253: "el",
        1254: "az tr",
        1255: "he",
        1256: "ar fa ur",
        1257: "et lt lv",
        874: "th",
        932: "ja",
        936: "zh",
        949: "ko",
    }.items()
    for language in languages.split()
}
_NAMED = {10000: "mac_roman", 1200: "utf-16-le", 65001: "utf-8"}


@cache
def language_of(number: int) -> str:
    return windows_locale.get(number, "").replace("_", "-")


def encoding_of(code_page: int) -> str:
    try:
        return codecs.lookup(_NAMED.get(code_page, f"cp{code_page}")).name
    except LookupError:
        return "cp1252"


def encoding_for(language: str) -> str:
    return encoding_of(_CODE_PAGES.get(language[:2], 1252))
