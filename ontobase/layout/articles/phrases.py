"""What the wording of a line shows: a byline, a dateline, a jump, the line that dates a page."""

import re
from typing import NamedTuple

from ontobase.values.words import names, words


def _any_of(group: str) -> str:
    return f"(?:{'|'.join(map(re.escape, sorted(words(group), key=lambda one: (-len(one), one))))})"


_LABEL = r"(?:[A-Z]-?)?\d{1,3}[A-Z]?"
_PAGE_WORD = rf"\b{_any_of('newspaper pages')}\b\.?"
_SPELT = {word: str(at) for own in words("pages in words") for at, word in enumerate(own.split(), 1)}
_PAGE = (
    rf"(?:{_PAGE_WORD} ?(?P<page>{_LABEL}|{'|'.join(_SPELT)})(?:[-–]\d\d?)?"
    r"|(?P<bare>[A-Z]-?\d\d?|\d\d?[A-Z]|(?<=[,|/] )\d\d?)"
    rf"|(?P<nth>\d\d?)\S{{0,3}} {_PAGE_WORD}|(?P<front>{_any_of('front pages')})|{_any_of('unnumbered pages')})"
)
_JUMP = re.compile(
    rf"\W*(?P<before>.{{0,30}}?)\W*\b(?P<verb>(?P<back>{_any_of('jump back')})|{_any_of('jump onward')})\b"
    rf"\W*(?P<after>.{{0,30}}?)\W*\b{_PAGE}(?:,? col\w*\.? ?\d)?\W*",
    re.IGNORECASE,
)
_BARE_JUMP = re.compile(
    rf"\W*([A-Z]{{3,15}}) ?[,:»›|/] ?(?:(?i:{_PAGE_WORD}) ?({_LABEL})|([A-Z]-?\d\d?|\d\d?[A-Z]))\W*"
)
_LAST_WORDS = frozenset(_SPELT).union(
    one.rpartition(" ")[2] for one in words("front pages") | words("unnumbered pages")
)
_POINTER = re.compile(rf"{_PAGE_WORD} ?({_LABEL})\W*$", re.IGNORECASE)
_FOLIO = re.compile(rf"(?i:{_PAGE_WORD}) ?({_LABEL})\b|^\W*({_LABEL})(?:\W*$| [•|·] )|(?:\d{{4}}|[•|·]) ({_LABEL})$")
_BYLINE = re.compile(rf"\W?(?i:{_any_of('byline openers')}):? (?P<name>[^\W\d_])")
_BYLINE_ROLE = re.compile(rf"\b{_any_of('byline roles')}\b", re.IGNORECASE)
_CREDIT = re.compile(rf"\b{_any_of('picture credits')}\b|\w ?/ ?\w|©", re.IGNORECASE)
_DATELINE = re.compile(
    r"(?P<place>[^\W\d_][\w.'’ -]{2,25})(?:, [\w. ]{2,20}){0,2}(?: ?\([\w. /]{2,20}\))? ?(?:[—–]|--| - ) ?"
)
_ISSUE = re.compile(rf"\b{_any_of('issue words')}\b\W{{0,3}}\d|\d\S{{0,3}} {_any_of('issue words')}\b", re.IGNORECASE)
_YEAR = re.compile(r"\b(?:1[6-9]|20)\d\d\b")
_WORD = re.compile(r"[^\W\d_]+")
_CLOSED = re.compile(r"[.!?…:。！？][\s\"'”’»“)\]*]*$|[■□▪●◆]$")
_PRICE = re.compile(r"[$€£] ?\d|\d ?[%€]")
_OFFER = re.compile(_PRICE.pattern + r"|\d{3}[-.) ]+\d{3,4}[-. ]\d{3,4}|www\.|\.com\b", re.IGNORECASE)
_LONGEST_JUMP = 70
_LONGEST_COMMON_VERB = 8


class Jump(NamedTuple):
    is_onward: bool
    page: str
    """Empty for the next page or the back page."""
    keyword: str
    """The word that the two parts are to be found by, if any."""


def jump_in(text: str) -> Jump | None:
    """If the text says no more than `See BRIDGE, Page 5A` or `Continued from page 1`."""
    if len(text) > _LONGEST_JUMP or not _may_end_in_page(text):
        return None
    if not text[0].islower() and (bare := _POINTER.fullmatch(text.lstrip("»›>►▶→•( "))):
        return Jump(True, page_label(bare[1]), "")
    if not (found := _JUMP.fullmatch(text)):
        return Jump(True, page_label(bare[2] or bare[3]), bare[1]) if (bare := _BARE_JUMP.fullmatch(text)) else None
    printed = found["page"] or found["bare"] or found["nth"] or "1" * bool(found["front"])
    keyword = " ".join(one for one in f"{found['before']} {found['after']}".split() if one not in words("prepositions"))
    return (
        None if _is_prose(found) else Jump(not found["back"], page_label(_SPELT.get(printed.lower(), printed)), keyword)
    )


def _may_end_in_page(text: str) -> bool:
    return any(map(str.isdigit, text[-12:])) or text.rpartition(" ")[2].lower().rstrip(".)]") in _LAST_WORDS


def _is_prose(jump: re.Match[str]) -> bool:
    """As `For the results see page 4` and `From May, 8` are. A long word such as `continued` leaves less doubt."""
    text, before, is_plain = jump[0], jump["before"], len(jump["verb"]) > _LONGEST_COMMON_VERB
    if text[0].islower():
        return bool(before) or not (is_plain or jump["after"].partition(" ")[0].isupper())
    if (jump["bare"] or "").isdecimal() and (jump["back"] or before or " " in jump["after"]):
        return True
    return before.count(" ") > 2 * is_plain and not before.isupper()


def page_label(printed: str) -> str:
    """`5A`, `A5` and `A-5` are one page, and so is `5`: the first section often goes without its letter."""
    letters, figures = (re.sub(other, "", printed.upper()) for other in ("[^B-Z]", r"\D"))
    return letters + figures.lstrip("0")


def folio_in(text: str) -> str | None:
    found = _FOLIO.search(text) if len(text) < 120 else None
    return page_label(found[found.lastindex or 0]) if found else None


def without_folio(text: str) -> str:
    return _FOLIO.sub("", text)


def points_to_page(text: str) -> bool:
    return bool(_POINTER.search(text[-20:]))


def is_byline(text: str) -> bool:
    if len(text) > 120 or not (found := _BYLINE.match(text)) or (text[0].islower() and is_closed(text)):
        return False
    rest = text[found.start("name") :].split()[:4]
    return (found["name"].isupper() and 2 * sum(word[0].isupper() for word in rest) > len(rest)) or names_a_writer(text)


def ends_amid_names(text: str) -> bool:
    """Whether a joining word or a comma is followed by less than a whole name, as in `By Ann Lee and Tom`."""
    joiners = words("name joiners") | words("byline openers")
    return any(word in joiners or word[-1] in ",&" for word in text.lower().split()[-2:])


def names_a_writer(text: str) -> bool:
    return len(text) < 80 and bool(_BYLINE_ROLE.search(text))


def is_credit(text: str) -> bool:
    return bool(_CREDIT.search(text[:60]) or _CREDIT.search(text[-60:]))


def has_dateline(text: str) -> bool:
    return _after_dateline(text) > 0


def without_dateline(text: str) -> str:
    return text[_after_dateline(text) :]


def _after_dateline(text: str) -> int:
    """Its place is in capitals, as in `McMINNVILLE, Ore. (AP) —`."""
    found = _DATELINE.match(text)
    if found is None or sum(map(str.isupper, found["place"])) <= 2 * sum(map(str.islower, found["place"])) + 1:
        return 0
    return found.end()


def has_date(text: str) -> bool:
    found = _WORD.findall(text.lower()[:200])
    parts = (any(len(word) > 2 and word in names(kind) for word in found) for kind in ("months", "weekdays"))
    return sum(parts) + bool(_YEAR.search(text)) > 1 and any(map(str.isdigit, text))


def has_day(text: str) -> bool:
    return any(map(str.isdigit, text)) and any(len(word) > 2 and word in names("months") for word in plain_words(text))


def numbers_an_issue(text: str) -> bool:
    return bool(_ISSUE.search(text[:200]))


def is_closed(text: str) -> bool:
    """Whether it ends as a sentence does."""
    return bool(_CLOSED.search(text[-6:]))


def has_price(text: str) -> bool:
    return bool(_PRICE.search(text))


def offers_in(text: str) -> int:
    """How many prices, telephone numbers and web addresses it has."""
    return len(_OFFER.findall(text))


def plain_words(text: str) -> list[str]:
    return _WORD.findall(text.lower())
