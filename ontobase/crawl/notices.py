"""What a page says of its list: how many there are, that some are withheld, that there are none, what went wrong."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from ontobase.crawl.page import WebPage, text_in
from ontobase.crawl.wording import has, phrases

_LONGEST = 240
_LEAST_TEXT = 200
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


def is_notice(line: str, things: tuple[str, ...]) -> bool:
    """Whether a line opens by telling of the list, and so is no record, whatever values it repeats."""
    said = _Lines([line], things)
    groups = ("totals", "floors", "caps", "nothing", "page counts", "echoes")
    return any(match.start() < 16 for group in groups for found in said.matches(group) for match in found)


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
        self._lines = [" ".join(line.lower().split())[:_LONGEST] for line in lines]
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
    before, after = match.string[: match.start("total")].split(), match.string[match.end("total") :].split()
    is_limit = (
        before
        and has(" ".join(before[-2:]), "first", "limits")
        and not has(before[-1], "of") > has(" ".join(before[-2:]), "limits")
    )
    is_of_pages = (
        has(" ".join(after[:1]), "page") and not has(" ".join(after[1:2]), "of") and not "".join(after[1:2]).isdecimal()
    )
    return bool(
        is_limit or is_of_pages or has(" ".join(after[:3]), "not totals") or has(" ".join(before[-3:]), "buying")
    )


def _number(text: str) -> int:
    return int(re.sub(r"\D", "", text)[:15])
