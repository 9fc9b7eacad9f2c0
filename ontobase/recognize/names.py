"""Clues about names that need the whole document."""

import re
from functools import cache, lru_cache

from ontobase.document.model import Document
from ontobase.recognize.candidate import Candidate
from ontobase.recognize.vocabulary import words_of
from ontobase.values.people import INITIAL
from ontobase.values.words import names, words

_WORD_ENDING = re.compile(r"(?:tions?|sions?|ments?|ics|ity|ology|ness|ives?|ical|ized|\w{4}ing|\w{3}ed|ures?)$")
_OF_CONTACTS = ("phone", "email")
_GAP = re.compile(r"[ ,:<(|–-]{1,3}")
_WORD = re.compile(r'[^-–—.,;:/|()\[\]"“”\s]+')
_APPOSITION = re.compile(r"(?:, | of | from | \(| / | - |[\n\t]+)([^\n\t]{0,70})")


@lru_cache(maxsize=4096)
def has_sign_of_a_name(text: str) -> bool:
    return not _signs().isdisjoint(_WORD.findall(text.lower())) or ("." in text and bool(INITIAL.search(text)))


@cache
def _signs() -> frozenset[str]:
    return words("honorifics").union(words("affiliations"), names("given-names"))


def add_name_clues(document: Document, candidates: list[Candidate], has_title: bool) -> None:
    """No list holds every name. But a name has an affiliation after it, and its words are not used in lower case."""
    people = [one for one in candidates if one.target.frame.type == "person" and one.recognized]
    barred = {(one.target, one.value) for one in people if one.clues.get("unless", 0) >= 1}
    hopeful = [one for one in people if one.score > -2.5]
    others = (one for one in candidates if one.score > 0 and one.target.frame.type in _OF_CONTACTS)
    firm_starts = {one.start for one in others} if hopeful else set()
    for name in hopeful:
        parts = words_of(str(name.value))
        if (name.target, name.value) in barred:
            name.add("barred elsewhere")
        if len(parts) < 2 or name.target.in_nested_list:
            continue
        common = (_WORD_ENDING.search(part) or (len(part) > 2 and part in document.words) for part in parts)
        if name.has("weak pattern") and (len(parts) > 3 or any(common) or parts[-1] in words("signs of position")):
            name.add("common word")
            continue
        # A line of unknown words is more likely the title, where there is one, than a name that nothing asks for.
        is_expected = name.target.most == 1 and (name.target.required or not (has_title or "." in name.target.name))
        if name.has("weak pattern") and name.has("fills its field") and is_expected:
            name.add("uncommon words")
        elif name.has("weak pattern") and name.target.required and _opens_entry(document, name, firm_starts):
            for clue in ("uncommon words", "fills its field", "beside a value"):
                name.add(clue)
        after = _APPOSITION.match(document.text, name.end)
        if (
            after
            and not (has_title and after[0][0] in "\n\t")
            and not words("affiliations").isdisjoint(words_of(after[1])[:6])
        ):
            name.add("affiliation follows")


def _opens_entry(document: Document, name: Candidate, contacts: set[int]) -> bool:
    """Whether it is the first thing in a line or an enumeration's item, and a phone number or a mailbox the next."""
    gap = _GAP.match(document.text, name.end)
    is_first = name.start == document.starts[name.line] or document.text.endswith("; ", 0, name.start)
    return is_first and gap is not None and gap.end() in contacts
