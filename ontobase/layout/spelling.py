"""Printed words as they would be typed: ligatures opened, and words that a line's end broke made whole."""

import re
from collections.abc import Iterable
from functools import cached_property
from unicodedata import normalize

from ontobase.document.builder import clean
from ontobase.layout.model import Word
from ontobase.values.bylines import is_common
from ontobase.values.words import words

_TYPED = {chr(code): normalize("NFKC", chr(code)) for code in (*range(0xFB00, 0xFB07), 0x132, 0x133, 0x17F)}
_TYPED |= dict.fromkeys("‐‑", "-")
_TYPESET = re.compile(f"[{''.join(_TYPED)}]")
_PUNCTUATION = ".,;:!?()[]\"'“”‘’"


def typed(printed: str) -> str:
    if printed.isascii():
        return printed if printed.isalnum() else " ".join(printed.split())
    return clean(_TYPESET.sub(lambda sign: _TYPED[sign[0]], printed))


class Vocabulary:
    """A document's own words show which of its hyphens belong to them."""

    def __init__(self, printed: Iterable[Word]) -> None:
        self._printed = printed

    @cached_property
    def _known(self) -> frozenset[str]:
        whole, is_rest = set(), False
        for word in self._printed:
            whole.add(word.text.partition(" ")[2] if is_rest else word.text)
            is_rest = word.text.endswith("-")
        return frozenset([one.strip(_PUNCTUATION) for one in set(typed("  ".join(whole)).lower().split())])

    def has(self, printed: str) -> bool:
        return typed(printed).strip(_PUNCTUATION).lower() in self._known

    def joint(self, printed: str, following: str) -> str:
        """What takes the place of the hyphen that a line ends in: nothing, itself, or itself and a space."""
        if printed[-1] not in "-‐":
            return ""
        start = typed(printed[:-1]).rpartition(" ")[2].strip(_PUNCTUATION)
        rest = typed(following).partition(" ")[0].strip(_PUNCTUATION)
        whole = (start + rest).lower()
        if not (start[-1:].isalpha() and rest[:1].isalpha()) or f"{start}-{rest}".lower() in self._known:
            return "-"
        if whole in self._known or ("-" in start and is_common(whole.rpartition("-")[2])):  # as in "cross-coun-try"
            return ""
        if len(rest) > 2 and rest in words("conjunctions"):  # as in "pre- and post-war"
            return "- "
        if not (start.isalpha() and rest.replace("’", "").replace("'", "").isalpha()):
            return "-"
        if rest[0].isupper() or (start.isupper() and len(start) > 1):
            return "" if whole.upper() == start + rest and min(len(start), len(rest)) > 2 and len(whole) > 7 else "-"
        are_words = all(len(half) > 3 and half.lower() in self._known for half in (start, rest))
        is_compound = all(len(half) > 3 and is_common(half.lower()) for half in (start, rest)) and not is_common(whole)
        return "-" if are_words or is_compound or len(start) == 1 else ""
