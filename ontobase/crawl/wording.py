"""The words and phrases of `dataframes/crawl/words.txt`, as patterns."""

import re
from functools import cache, lru_cache

from ontobase import bundled

_NUMBER = r"(?<![\d$€£#/])(?<!\d[.,])(?<!\d{4}-)(?:\d{1,3}(?:[,.'’ ]\d{3})+|\d{1,12})(?![.,/]?\d)"
_SPACED = r"[a-zà-ɏͰ-ԯ]"
"""A letter of a script that parts its words."""
_GROUP = re.compile(r"\{([a-z ]+)\}")
_BREAKS = re.compile(r"(?<=[a-z])(?=[A-Z])|[\W_]+")


@cache
def _groups() -> dict[str, list[str]]:
    groups: dict[str, list[str]] = {}
    for line in (bundled.FRAMES / "crawl/words.txt").read_text("utf-8").splitlines():
        if line and not line.startswith("#"):
            group, *members = line.split(" | ")
            groups.setdefault(group, []).extend(members)
    return groups


def members(group: str) -> list[str]:
    return _groups()[group]


def _any_of(words: list[str]) -> str:
    return "(?:" + "|".join(re.escape(word).replace(r"\*", r"\w*") for word in sorted(words, key=len)[::-1]) + ")"


def _whole(pattern: str) -> re.Pattern[str]:
    return re.compile(rf"(?:(?<!{_SPACED})|(?!{_SPACED})){pattern}(?:(?!{_SPACED})|(?<!{_SPACED}))")


@cache
def word(*groups: str) -> re.Pattern[str]:
    """Any word of some groups."""
    return _whole(_any_of([one for group in groups for one in members(group)]))


@cache
def phrases(group: str, things: tuple[str, ...] = ()) -> list[re.Pattern[str]]:
    """A group's phrases, the surest first. `things` are further names for records."""

    def expanded(match: re.Match[str]) -> str:
        if match[1] in ("n", "total"):
            return _NUMBER if match[1] == "n" else f"(?P<total>{_NUMBER})"
        return _any_of([*members(match[1]), *(things if match[1] == "things" else ())])

    return [_whole(f"(?:{_GROUP.sub(expanded, phrase)})") for phrase in members(group)]


@cache
def opening(groups: tuple[str, ...], things: tuple[str, ...]) -> re.Pattern[str]:
    """Matches a line in whose first few words a phrase of these groups begins."""
    sources = (one.pattern.replace("?P<total>", "?:") for group in groups for one in phrases(group, things))
    return re.compile(rf"\W*(?:[^\W\d]+\W+){{0,2}}?(?:{'|'.join(sources)})")


def plain(*names: str | None) -> str:
    """The words of labels or of names in code, such as `pageSize`, in lower case."""
    return " ".join(_BREAKS.sub(" ", " ".join(filter(None, names))).lower().split())


def has(text: str, *groups: str) -> bool:
    return bool(word(*groups).search(text))


@lru_cache(maxsize=4096)
def is_named(name: str, *groups: str) -> bool:
    """Whether a parameter's whole name is in one of the groups, however it is joined."""
    return bool(word(*groups).fullmatch(plain(name).replace(" ", "")))
