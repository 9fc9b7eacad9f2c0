"""What a page says of its list: how many there are, that some are withheld, that there are none, what went wrong."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from ontobase.crawl.page import WebPage, text_in
from ontobase.crawl.wording import has, opening, phrases

_LONGEST = 300
_SHORT = 60
_OF_THE_LIST = ("totals", "floors", "caps", "nothing", "page counts", "echoes")
_LEAST_TEXT = 200
_YEAR = re.compile(r"(?:19|20)\d\d")
_NUMBER = re.compile(r"\d{1,3}(?:[,.'’ ]\d{3})+|\d+")


@dataclass(frozen=True)
class Notices:
    total: int | None = None
    is_rough: bool = False
    """Whether the total is only "about" that."""
    floor: int = 0
    """There are more than so many."""
    pages: int | None = None
    is_capped: bool = False
    cap: int | None = None
    is_empty: bool = False
    complaint: str = ""
    """A line that asks for another query."""
    breakdown: str = ""
    """A line that tells of a fault on the site's side."""


def read_notices(lines: Iterable[str], things: tuple[str, ...]) -> Notices:
    """`lines` are those outside the records, and `things` is what the records may be called."""
    said = _Lines(lines, things)
    floor, cap = said.count("floors"), said.first("caps")
    total = None if floor else said.count("totals")
    pages, limit = said.count("page counts"), _NUMBER.search(cap[0]) if cap else None
    complaint, breakdown = said.first("complaints"), said.first("breakdowns")
    return Notices(
        total=_number(total["total"]) if total else None,
        is_rough=bool(total and has(total.string[max(0, total.start("total") - 20) : total.start("total")], "about")),
        floor=_number(floor["total"]) if floor else 0,
        pages=_number(pages["total"]) if pages else None,
        is_capped=bool(cap),
        cap=_number(limit[0]) if limit else None,
        is_empty=bool(said.first("nothing") or (total and not _number(total["total"]))),
        complaint=complaint.string if complaint else "",
        breakdown=breakdown.string if breakdown else "",
    )


def notice_share(line: str, things: tuple[str, ...]) -> float:
    """How much of a line is taken up by telling of the list, if it opens so."""
    text = " ".join(line.lower().split())
    if not opening(_OF_THE_LIST, things).match(text):
        return 0
    found = (phrase.search(text) for group in _OF_THE_LIST for phrase in phrases(group, things))
    return max((match.end() / len(text) for match in found if match), default=0)


def needs_script(page: WebPage) -> bool:
    """For a page without records: whether it says so, or is hardly more than its scripts."""
    body = page.tree.body
    if body is None:
        return False
    scripts = [one for one in page.tree.css("script") if "json" not in (one.attributes.get("type") or "")]
    shown = len(text_in(body)) - sum(len(text_in(one)) for one in body.css("script,style,noscript,nav,header,footer"))
    is_said = any(phrase.search(text_in(body).lower()) for phrase in phrases("scripts needed"))
    return is_said or (bool(scripts) and shown < _LEAST_TEXT and not body.css_first("form"))


class _Lines:
    def __init__(self, lines: Iterable[str], things: tuple[str, ...]) -> None:
        self._lines = [" ".join(line.lower().split()) for line in lines if len(line) <= _LONGEST]
        self._things = things

    def matches(self, group: str) -> Iterator[list[re.Match[str]]]:
        for phrase in phrases(group, self._things):
            yield [match for line in self._lines for match in phrase.finditer(line)]

    def first(self, group: str) -> re.Match[str] | None:
        return next((found[0] for found in self.matches(group) if found), None)

    def count(self, group: str) -> re.Match[str] | None:
        """Several counts in one wording are those of a filter's choices, and tell nothing of the list."""
        for found in self.matches(group):
            found = [one for one in found if group == "page counts" or not _counts_another_thing(one)]
            if len({_number(one["total"]) for one in found}) == 1:
                return found[0]
        return None


def _counts_another_thing(match: re.Match[str]) -> bool:
    """Such as a limit, the pages, the rows on each, a basket's items, or the year in "2024 meetings"."""
    before, after = match.string[: match.start("total")].split(), match.string[match.end("total") :].split()
    near, is_total = " ".join(before[-2:]), has(" ".join(before[-1:]), "of")
    is_limit = has(near, "limits") or (has(near, "first") and not is_total)
    is_of_pages = has(" ".join(after[:1]), "page") and not "".join(after[1:2]).isdecimal()
    is_year = (
        _YEAR.fullmatch(match["total"])
        and not is_total
        and (len(match.string) > _SHORT or not has(match[0], "things", "found"))
    )
    is_aside = has(" ".join(after[:3]), "not totals") or has(" ".join(before[-3:]), "buying")
    return bool(is_limit or is_of_pages or is_year or is_aside)


def _number(text: str) -> int:
    return int(re.sub(r"\D", "", text)[:15])
