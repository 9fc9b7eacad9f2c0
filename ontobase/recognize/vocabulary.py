"""Finds keywords and lexicon entries in one pass, as whole words in any case."""

import re
from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache
from typing import Generic, TypeVar

from ahocorasick_rs import AhoCorasick

Meaning = TypeVar("Meaning")

_UNSPACED_SCRIPTS = "\u0e00-\u0eff\u3040-\u30ff\u3400-\u9fff"
_UNSPACED = re.compile(f"[{_UNSPACED_SCRIPTS}]")
_WIDE = re.compile(r"[^\x00-\x7f][^\x00-\x7f]*")  # With `+` the search would lose its quick scan.
_ASCII_FOLD = bytes(
    code if code > 127 else ord(chr(code).lower()) if chr(code).isalnum() else 32 for code in range(256)
)


class _WideFold(dict[int, str]):
    """Each character outside ASCII to exactly one, so that offsets hold. `İ` and `ß` would not under `casefold`."""

    def __missing__(self, code: int) -> str:
        import unicodedata

        char = chr(code)
        is_letter = char.isalnum() or unicodedata.category(char).startswith("M")
        folded = self[code] = {"ς": "σ", "ı": "i"}.get(char, char.lower()[0]) if is_letter else " "
        return folded


_WIDE_FOLD = _WideFold()


def fold(text: str) -> str:
    """A text of the same length, in lower case, with a space for all that is no letter or digit."""
    if not text.isascii():
        text = _WIDE.sub(lambda match: match[0].translate(_WIDE_FOLD), text)
    return text.encode().translate(_ASCII_FOLD).decode()


def words_of(text: str) -> list[str]:
    return fold(text).split()


class Vocabulary(Generic[Meaning]):
    """Phrases, each with its meanings. Inside a phrase any mark stands for any other: `CR-V` finds `CR V`."""

    def __init__(self, phrases: Iterable[tuple[str, Meaning]], may_touch_digit: Callable[[Meaning], bool]) -> None:
        entries: dict[tuple[str, str, str], dict[Meaning, None]] = {}
        for phrase, meaning in phrases:
            for key in _keys(" ".join(phrase.split())):
                entries.setdefault(key, {})[meaning] = None
        self._words = [(key, list(meanings)) for key, meanings in entries.items() if key[1]]
        self._signs = [(key[0], list(meanings)) for key, meanings in entries.items() if not key[1]]
        # A digit may take the place of the space before a short word, as in "3br".
        self._padded = [
            (index, f"{before}{core} ")
            for index, ((_, core, _), meanings) in enumerate(self._words)
            for before in (
                " 0123456789" if core.isalpha() and 1 < len(core) <= 8 and any(map(may_touch_digit, meanings)) else " "
            )
        ]
        self._searcher = AhoCorasick([text for _, text in self._padded])
        # A phrase of a script without spaces matches anywhere, and any phrase may touch such a script.
        self._unpadded: AhoCorasick | None = None

    def find(self, text: str) -> list[tuple[int, int, list[Meaning]]]:
        """The start, end and meanings of every occurrence, overlapping ones too, in the order of the text."""
        found = []
        for index, start in self._occurrences(text):
            (before, core, after), meanings = self._words[index]
            end = start + len(core)
            if " " in core and ("\n" in text[start:end] or "\t" in text[start:end]):
                continue
            if before or after:
                if not (text.endswith(before, 0, start) and text.startswith(after, end)):
                    continue
                start, end = start - len(before), end + len(after)
            found.append((start, end, meanings))
        for sign, meanings in self._signs:
            found += [(*match.span(), meanings) for match in re.finditer(re.escape(sign), text)]
        return sorted(found, key=lambda occurrence: (occurrence[0], -occurrence[1]))

    def _occurrences(self, text: str) -> Iterator[tuple[int, int]]:
        folded = f" {fold(text)} "
        if text.isascii() or not _UNSPACED.search(text):
            for index, start, _ in self._searcher.find_matches_as_indexes(folded, overlapping=True):
                yield self._padded[index][0], start
            return
        self._unpadded = self._unpadded or AhoCorasick([core for (_, core, _), _ in self._words])
        for index, start, end in self._unpadded.find_matches_as_indexes(folded, overlapping=True):
            if all(
                " " in edge or _UNSPACED.search(edge)
                for edge in (folded[start - 1 : start + 1], folded[end - 1 : end + 1])
            ):
                yield index, start - 1


@lru_cache(maxsize=16384)
def phrase_key(phrase: str) -> tuple[str, str, str]:
    """Equal for the spellings of one phrase."""
    before, core, after = next(_keys(phrase.strip()))
    return before, " ".join(core.split()), after.rstrip(".")


def _keys(phrase: str) -> Iterator[tuple[str, str, str]]:
    """A phrase as the marks before its first letter, its folded middle, and the marks after its last: `C++`."""
    folded = fold(phrase)
    core = folded.strip()
    if not core:
        yield phrase, "", ""
        return
    before, after = phrase[: len(folded) - len(folded.lstrip())], phrase[len(folded.rstrip()) :].rstrip(":")
    # A capital ß is SS, and "St. John" is also written without its stop.
    for spelling in dict.fromkeys((core, core.replace("ß", "ss"), " ".join(core.split()))):
        yield before, spelling, after
