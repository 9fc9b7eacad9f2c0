"""Clues from where a candidate stands in its line and its block, and from what stands beside it."""

import re
from functools import cache
from itertools import pairwise

from ontobase.document.model import Document, Trait
from ontobase.recognize.candidate import Candidate
from ontobase.recognize.labelled import Labelled, whole_line
from ontobase.recognize.targets import Target
from ontobase.recognize.vocabulary import words_of
from ontobase.values.words import words

_PROSE_LENGTH = 160
_LONGEST_BYLINE = 70
_TRAIT_CLUES = {
    Trait.MARGIN: "in margin",
    Trait.FOOTER: "in footer",
    Trait.HIDDEN: "hidden",
    Trait.SIGNATURE: "in signature",
    Trait.QUOTED: "quoted",
    Trait.STRUCK: "struck through",
    Trait.HEADING: "in heading",
}
_LIST_GAP = re.compile(r"\s*(?:\([^()]*\)\s*)?(?:[,;/&]\s*)*")
_COUNTED = re.compile(r" \(\d{1,3}(?:[,.]\d{3})?\)$")
_SMALL_WORD = re.compile(r" [a-z]+(?=[ ,.])")


def add_place_clues(document: Document, line: int, found: list[Candidate], fields: list[Labelled]) -> None:
    text, offset = document.lines[line], document.starts[line]
    of_line = Trait.MARGIN | Trait.FOOTER if "©" in text else 0
    wholes = [whole_line(document, line), *((field.start, field.end) for field in fields)]
    is_prose = len(text) > _PROSE_LENGTH or (len(text) > 70 and len(_SMALL_WORD.findall(text)) > 5)
    is_filter = text.endswith(")") and _is_filter(document, line)
    for candidate in found:
        if is_filter:
            candidate.add("in a filter")
        traits = document.block_around(line, candidate.start, candidate.end).traits | of_line
        if traits and candidate.has("weak pattern") and not candidate.is_supported:
            traits &= ~Trait.HEADING  # Any heading has capitalised words.
        for clue in _clues_of_traits(traits):
            candidate.add(clue)
        if candidate.target.frame.type in ("date", "time") and _dates_the_page(text, candidate, offset):
            candidate.add("date of the page")
        if candidate.target.frame.type == "money" and _is_per_period(text, candidate.end - offset):
            candidate.add("an instalment", 0)  # It counts once a far larger sum turns out to be its rival.
        if candidate.recognized:
            at, size = candidate.start - offset, candidate.end - candidate.start
            if any(start <= at < end and size >= 0.8 * (end - start) for start, end in wholes):
                candidate.add("fills its field")
            elif is_prose:
                candidate.add("in prose")


def _is_filter(document: Document, line: int) -> bool:
    """A listing's filters each say how many items they leave: `Under $50 (12)`."""
    lines = document.lines[max(0, line - 2) : line + 3]
    counted = [len(text) < 40 and _COUNTED.search(text) is not None for text in lines]
    return counted[min(2, line)] and sum(counted) > 2


def _dates_the_page(text: str, candidate: Candidate, offset: int) -> bool:
    before = text[max(0, candidate.start - offset - 16) : candidate.start - offset].lower().split()
    is_byline = len(text) < _LONGEST_BYLINE and text.startswith("By ")
    return not candidate.has("keyword", "label") and (is_byline or not words("page dates").isdisjoint(before[-2:]))


def _is_per_period(text: str, end: int) -> bool:
    after = text[end : end + 16].lower().replace("/ ", "/").split()
    return bool(after) and not words("per period").isdisjoint(
        (after[0].rstrip(".,;*)"), " ".join(after[:2]).rstrip(".,;*)"))
    )


@cache
def _clues_of_traits(traits: int) -> list[str]:
    return [clue for trait, clue in _TRAIT_CLUES.items() if traits & trait]


def add_company_clues(text: str, offset: int, found: list[Candidate]) -> None:
    """Values stand next to the other values of their record, and in lists with their like."""
    for before, candidate in pairwise(found):  # The time in "Posted 3 May, 4:12 pm" is the date's.
        if candidate.target.frame.type == "time" and candidate.start - before.end <= 4 and before.has("unless"):
            candidate.add("unless", before.clues["unless"])
    for candidate in _flanked(text, offset, [one for one in found if one.score > 0]):
        candidate.add("beside a value")
    last: dict[Target, Candidate] = {}
    for candidate in (one for one in found if one.target.most != 1):
        previous = last.get(candidate.target)
        if previous and previous.score > 0:
            if candidate.start < previous.reach:
                continue
            if _continues_list(text[previous.reach - offset : candidate.start - offset]):
                # Enough to stand as firm as the item before, and no firmer.
                candidate.add("listed with", min(1, max(0.1, (previous.score - candidate.score) / 3)))
        last[candidate.target] = candidate


def _flanked(text: str, offset: int, firm: list[Candidate]) -> set[Candidate]:
    """The candidates with only a space or a mark between them and one of another target."""
    ends: dict[int, list[Candidate]] = {}
    for candidate in firm:
        ends.setdefault(candidate.end, []).append(candidate)
    return {
        one
        for after in firm
        for gap in (1, 2, 3)
        for before in ends.get(after.start - gap, ())
        if before.target is not after.target
        and not any(map(str.isalnum, text[before.end - offset : after.start - offset]))
        for one in (before, after)
    }


def _continues_list(gap: str) -> bool:
    rest = _LIST_GAP.sub("", gap, count=1)
    joiners = words("conjunctions") | words("list fillers")
    return len(gap) < 80 and gap != " " and "." not in rest and joiners.issuperset(words_of(rest))
