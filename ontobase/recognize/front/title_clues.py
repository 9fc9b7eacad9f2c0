"""What its type, its place and its words say for and against a run of lines as the title."""

import re
from collections.abc import Iterator
from functools import cache
from math import inf, log2

from ontobase.recognize.front.page import FrontPage, Piece
from ontobase.recognize.front.people import as_issuer, is_byline, names_a_work
from ontobase.recognize.front.title_lines import LABELLED, Run, is_in_brackets, says_little
from ontobase.values.words import words

LONGEST = 400
_ADDRESS = re.compile(r"https?:|www\.|\w@\w|\w\.(?:com|org|gov|edu|net)\b")
_CODE = re.compile(r"[A-Z][A-Z/-]{1,15} ?(?!(?:19|20)\d\d$)\d{4,}[\dA-Z:./-]*")
_SERIAL = re.compile(r"[ #]\d{1,3}$")
_NUMBERED = re.compile(r"(?:\d{1,2}(?:\.\d+)*\.?|[IVX]+\.|[-•*]) ")


def title_clues(page: FrontPage, runs: list[Run]) -> Iterator[dict[str, float]]:
    """For each run, the strength of each clue."""
    doubts = [_doubts(page, run) for run in runs]
    _doubt_logos(page, runs, doubts)
    likely = (run for run, own in zip(runs, doubts, strict=True) if sum(own.values()) < 1 and not run[0].is_margin)
    largest = max(map(_size, likely), default=1)
    styled = sum(run[0].style == "title" for run in runs)
    body = next((at for at, piece in enumerate(page.pieces) if _is_body(page, piece)), inf)
    statement = next(filter(_states_a_thesis, page.pieces[1:]), None)
    rank = 0.0
    for run, own in zip(runs, doubts, strict=True):
        first, size = run[0], _size(run)
        own |= _prominence(page, run, largest) | {"near the top": 1 / (1 + rank / 2)}
        # Where the style stands again and again, it is used for headings.
        own["title style"] *= (1 if styled < 3 else 0.2) * (own["names the issuer"] < 1 and not own["in brackets"])
        own["under running text"] = page.ranks[first] > body and size < 1.5 * page.body_size
        if statement and page.ranks[first] >= page.ranks[statement]:
            own["in a thesis's statement"] = size < 1.1 * statement.size
        rank += 0 if first.is_margin else 0.3 if own["names the issuer"] > 0.5 else 1
        yield own


def _states_a_thesis(piece: Piece) -> bool:
    """A typed title page has but one size, and after such words it names only the degree, the school and the year."""
    return piece.text.lower().startswith(_statements())


@cache
def _statements() -> tuple[str, ...]:
    return tuple(words("thesis statements"))


def _is_body(page: FrontPage, piece: Piece) -> bool:
    return piece.is_prose and piece.size >= page.body_size and not piece.is_margin


def _size(run: Run) -> float:
    return max(piece.size for piece in run)


def _doubts(page: FrontPage, run: Run) -> dict[str, float]:
    first, text = run[0], " ".join(piece.text for piece in run)
    own = [word for piece in run for word in piece.words]
    is_labelled = bool(LABELLED.match(text)) and first.size <= page.body_size and not first.style
    return {
        "says little": says_little(text) or bool(_CODE.fullmatch(text)) or text.count("\ufffd") > 2,
        "in brackets": is_in_brackets(text),
        "heads a section": (first.is_section_heading and len(run) == 1) or 0.5 * bool(_NUMBERED.match(text)),
        "names the issuer": as_issuer(first) * (1 if len(run) == 1 or as_issuer(run[-1]) else 0.5),
        "names a periodical": _as_periodical(page, run, own),
        "names people": is_byline(first) * (1 if is_byline(run[-1]) else 0.5),
        "has an address": bool(_ADDRESS.search(text)),
        "running text": (first.is_prose and first.size <= 1.1 * page.body_size) or len(text) > LONGEST,
        "a field of a form": 2 if page.is_field(first) else 0.9 * is_labelled,
        "in the page's margin": first.is_margin * (0.3 if first.size > 1.2 * page.body_size else 1),
        "one word": 0.5 * (len(own) == 1 and len(text.encode()) < 14),
    }


def _doubt_logos(page: FrontPage, runs: list[Run], doubts: list[dict[str, float]]) -> None:
    """One word in capitals is a brand or a project, if several words are set large and bold too."""
    clean = (run for run, own in zip(runs, doubts, strict=True) if not any(own.values()))
    least = page.body_size * (1.3 if any(piece.is_prose for piece in page.pieces) else 1)
    if any(run[0].is_bold and _size(run) >= least and sum(len(one.words) for one in run) > 2 for run in clean):
        for run, own in zip(runs, doubts, strict=True):
            own["one word"] *= 2 if run[0].text.isupper() else 1


def _as_periodical(page: FrontPage, run: Run, own: list[str]) -> float:
    if names_a_work(run[0]):  # "Research Report 39" is one of a series.
        return 0.9 * (len(own) < 5 and own[-1] in words("kinds of document") and bool(_SERIAL.search(run[-1].text)))
    below = page.under(run[-1], reach=2) if len(own) < 7 else None
    if below and len(below.words) > 2 and not words("volume words").isdisjoint(below.words):
        return 1.4
    return 0.9 * (not words("venues").isdisjoint(own))


def _prominence(page: FrontPage, run: Run, largest: float) -> dict[str, float]:
    first, size, following = run[0], _size(run), page.under(run[-1], reach=10)
    return {
        "title style": first.style == "title",
        "heading style": first.style == "heading",
        "largest type": min(1, size / largest) ** 3,
        "larger than the text": min(1, log2(max(size, 1) / max(page.body_size, 1))),
        "a word for a work": any(map(names_a_work, run)),
        "centred": first.is_centred,
        "bold type": first.is_bold,
        "above a byline": bool(following and is_byline(following)),
        "several words": min(1, (len(" ".join(piece.text for piece in run).encode()) - 10) / 30),
    }
