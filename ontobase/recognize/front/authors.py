"""Candidates for a document's authors: the people who are named by its title, or after a word such as "by"."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import pairwise

from ontobase.recognize.candidate import Candidate
from ontobase.recognize.front.cover import Cover, add_clues, tokens_of
from ontobase.recognize.front.page import FrontPage, Piece, plain_words
from ontobase.recognize.front.people import as_issuer, is_byline, looks
from ontobase.recognize.targets import Target
from ontobase.values.bylines import Name, count_common, is_common, names_in, unaccented
from ontobase.values.words import words

_MAILBOX = re.compile(r"(?:[{(\[][^{}()@]{1,200}[})\]] ?|[\w.-]{1,40})@")
_POSTAL = re.compile(r",? [A-Z]{2},? \d{5}|, [A-Z]{2}(?<!MD|PE|RN|JD|MA|MS)(?:$|[,.])|,? \d{4,6}\b")
_LONGEST = 600
_SAMPLE = 2000
_MOST_NAMES = 500


@lru_cache(maxsize=64)
def _phrases(phrases: tuple[str, ...]) -> re.Pattern[str]:
    spelled = "|".join(map(re.escape, sorted(phrases, key=lambda phrase: (-len(phrase), phrase))))
    return re.compile(rf"(?<!\w)(?:{spelled})(?:\(s\))?(?!\w)\s*[:：]?\s*", re.IGNORECASE)


def author_candidates(cover: Cover, target: Target, title: Candidate | None) -> list[Candidate]:
    byline = _Bylines(cover, target, title)
    pieces = cover.page.pieces  # In running text, only the start of a paragraph can be a byline.
    opening = (one for one in pieces if not one.is_prose or one.start == cover.document.starts[one.line])
    found = [pair for piece in opening for pair in byline.candidates(piece)]
    sure = [(piece, one) for piece, one in found if one.score > 1]
    for piece, one in found:
        is_alike = any(other.is_set_like(piece) for other, firm in sure if firm is not one)
        add_clues(one, {"set like an author": is_alike and not one.has("in an address")})
    return _each_once([one for _, one in found])


def _each_once(found: list[Candidate]) -> list[Candidate]:
    """A footnote or a running head names an author again, often with initials."""
    kept: list[tuple[list[str], Candidate]] = []
    for one in sorted(found, key=lambda one: (one.score <= 0, -len(str(one.value)), -one.score))[:_MOST_NAMES]:
        own = plain_words(unaccented(str(one.value)))
        if not any(own == other or _abbreviates(own, other) for other, _ in kept):
            kept.append((own, one))
    return [one for _, one in kept]


def _abbreviates(short: list[str], full: list[str]) -> bool:
    return short[-1] == full[-1] and short[0] == full[0][0] != full[0]


class _Bylines:
    def __init__(self, cover: Cover, target: Target, title: Candidate | None) -> None:
        self._cover, self._target, self._page = cover, target, cover.page
        self._leads = _phrases((*target.keywords, *(f"{word}:" for word in words("sender labels"))))
        self._bars = _phrases((*words("other parts"), *target.unless))
        pieces = cover.page.pieces
        self._title = [one for one in pieces if title and one.start < title.end and title.start < one.end]
        self._top = self._page.ranks[self._title[-1]] if self._title else 0
        self._foot = _end_of_head(self._page, self._top)
        sample = (line for line in cover.document.text[:_SAMPLE].split("\n") if "@" not in line)
        tokens = (word.rstrip(",.") for word in filter(str.islower, set(" ".join(sample).split())))
        self._small_words = {word for word in tokens if len(word) > 2 and word.isalpha()}
        self._is_english = 2 * count_common(self._small_words) >= len(self._small_words)
        self._saved_by = [tokens_of(text) for *_, text in cover.stated(target)]
        self._addressed, self._signature = _parts_of_letter(self._page)
        self._mailboxes = " ".join(box for one in pieces if "@" in one.text for box in _MAILBOX.findall(one.text))

    def candidates(self, piece: Piece) -> Iterator[tuple[Piece, Candidate]]:
        text = piece.text[:_LONGEST]
        seek = self._leads.match if piece.is_prose else self._leads.search
        lead = seek(text, 0, _LONGEST if piece in self._title else 60)
        if lead and text[lead.end() :][:1].islower():
            lead = None
        if piece.is_prose and not lead:
            return
        found = names_in(text, lead.end() if lead else 0)
        heading = self._heading(piece) if found else ""
        place = self._place(piece, lead, heading) if found else {}
        for name in found:
            start, end = piece.start + name.start, piece.start + name.end
            one = self._cover.candidate(self._target, start, end, name.text, "byline", "shaped like a name")
            one.value = name.text  # with its nickname, as it is printed
            company = self._company(piece, name, found, lead)
            if heading == "bar" and not lead:
                company["in another part than author"] = True
            yield piece, add_clues(one, place | looks(name, self._is_ordinary) | company)

    def _is_ordinary(self, word: str) -> bool:
        return word in self._small_words or (is_common(word) and (self._is_english or len(word) > 4))

    def _is_unusual(self, name: Name) -> bool:
        return self._is_english and not any(map(self._is_ordinary, name.parts))

    def _place(self, piece: Piece, lead: re.Match[str] | None, heading: str) -> dict[str, float]:
        rank = self._page.ranks[piece]
        is_led = bool(lead and (lead.start() == 0 or len(lead[0]) > 6)) or heading == "lead"
        is_in_head = self._top < rank < self._foot
        if piece is self._signature:
            return {"signs the letter": True}
        return {
            "after a word such as by": is_led or 0.5 * bool(lead),
            "under the title": 1 / (1 + (rank - self._top - 1) / 12) if is_in_head else 0,
            "over the title": rank < self._top and piece not in self._title and len(piece.words) < 6,
            "below the head of the page": rank >= self._foot,
            "in the title": piece in self._title and not lead,
            "in the page's margin": piece.is_margin,
            "above a letter's greeting": rank <= self._addressed and not is_led,
        }

    def _heading(self, piece: Piece) -> str:
        """Whether a list of names stands under or beside a word for authors, or for others."""
        if left := self._page.left_of(piece):
            has_colon = left.text.endswith(":")
            if (self._bars.match if has_colon else self._bars.fullmatch)(left.text):
                return "bar"
            if has_colon and self._leads.fullmatch(left.text):
                return "lead"
        above: Piece | None = piece
        for _ in range(6):
            above = above and self._page.above(above, reach=3)
            if not above or above in self._title:
                break
            bar, lead = self._bars.search(above.text), self._leads.search(above.text)
            if bar and (bar.end() >= len(above.text) - 4 or ":" in above.text[bar.start() :]) and len(above.words) < 8:
                return "bar"
            if lead and lead.end() == len(above.text):
                return "lead"
            if not is_byline(above):
                break
        return ""

    def _company(self, piece: Piece, name: Name, found: Sequence[Name], lead: re.Match[str] | None) -> dict[str, float]:
        before, after = piece.text[: name.start], piece.text[name.end :]
        below, own = self._page.under(piece, reach=2), tokens_of(name.text)
        bar = self._bars.search(before)
        is_affiliated = not words("issuers").isdisjoint(tokens_of(after)) or bool(below and as_issuer(below))
        surname = unaccented(name.parts[-1])
        is_first = name is found[0]
        return {
            "in another part than author": bool(bar and not (lead and lead.start() > bar.end()))
            or bool(self._bars.match(after.lstrip(" ,(–-"))),
            "unusual words": self._is_unusual(name) if name.text[0].isupper() else len(found) > 1,
            "one of several names": len(found) > 2 and 2 * sum(len(one.text) for one in found) > len(piece.text),
            "follows a name, and is unlike one": len(found) == 2 and not is_first and _is_affiliation(piece, *found),
            "above an affiliation": is_affiliated,
            "has a mailbox": len(surname) > 2 and surname in self._mailboxes.lower(),
            "saved the file": any(len(own & other) > 1 for other in self._saved_by),
            "in an address": bool(_POSTAL.match(after)) or not words("issuers").isdisjoint(tokens_of(before)),
            "among other words": is_first and not lead and sum(map(str.isalpha, before)) > 8,
        }


def _parts_of_letter(page: FrontPage) -> tuple[int, Piece | None]:
    """The rank of its greeting, above which it names whom it is for, and the line under its closing."""
    greeting = next((piece for piece in page.pieces if piece.is_greeting), None)
    if greeting is None:
        return -1, None
    rest = pairwise(page.pieces[page.ranks[greeting] :])
    return page.ranks[greeting], next((one for over, one in rest if " ".join(over.words) in words("closings")), None)


def _is_affiliation(piece: Piece, first: Name, second: Name) -> bool:
    """As in "Jo Doe, Harbor Press", where two authors would be joined by a word."""
    signs, between = looks(second), piece.text[first.end : second.start]
    is_joined = not words("name joiners").isdisjoint(between.split()) or piece.text.endswith((",", " and"))
    is_unlike = signs["ordinary words"] or signs["an acronym"] or "," not in between
    return bool(is_unlike) and not (is_joined or signs["a given name"] > 0.5 or signs["an initial"])


def _end_of_head(page: FrontPage, top: int) -> int:
    """The rank of the piece that starts the body. A title page has none."""
    body = (one for one in page.pieces[top + 1 :] if one.is_prose or one.is_section_heading)
    return next((page.ranks[one] for one in body if not one.is_margin), len(page.pieces))
