"""Regular expressions for the references in patterns."""

import re
from collections.abc import Iterable
from functools import lru_cache
from itertools import groupby

from ontobase.ontology.model import Entry, Frame, Phrase

REFERENCE = re.compile(r"\\[pPN]\{[^}]*\}|\\.|\{([^\W\d][\w-]*)\}", re.DOTALL)
"""Matches escapes too, so that the braces of \\p{Lu} and \\{ are passed over. Group 1 is a reference's name."""

VALUE_GROUP = "value"

_LEADING_FLAGS = re.compile(r"\(\?([imsx]+)\)")
_VALUE_GROUP_START = re.compile(rf"\(\?P?<{VALUE_GROUP}>")
# Not between two letters or two digits, so that an entry can touch a number (450EUR) but not split a word.
_EDGE = r"(?!(?<=\pL)\pL|(?<=\d)\d)"

Exceptions = tuple[tuple[str, str], ...]


def scoped(pattern: str) -> str:
    """The pattern as a group, whose flags then reach no further."""
    flags = _LEADING_FLAGS.match(pattern)
    if not flags:
        return f"(?:{pattern})"
    # In verbose mode a closing comment would swallow the bracket.
    return f"(?{flags[1]}:{pattern[flags.end() :]}" + ("\n)" if "x" in flags[1] else ")")


def spellings(lexicon: Iterable[Entry]) -> list[str]:
    return [spelling for entry in lexicon for spelling in (entry.name, *entry.synonyms)]


@lru_cache(maxsize=64)
def lexicon_pattern(lexicon: tuple[Entry, ...]) -> str:
    """A pattern for the longest entry that stands at a place, in any case."""
    lowered = {_plain(text) for text in spellings(lexicon)}
    return f"(?i:{_EDGE}{_trie(sorted(lowered))}{_EDGE})"


def _plain(spelling: str) -> str:
    spaced = re.sub(r"(?<=\w)-(?=\w)", " ", spelling)
    return spaced.lower() if len(spaced.lower()) == len(spaced) else spaced


def _trie(words: list[str]) -> str:
    """Sorted words as nested alternatives, which compile and fail much faster than one flat list."""
    if len(words) == 1:
        return _literal(words[0])
    branches = [
        _literal(first) + _trie([word[1:] for word in group])
        for first, group in groupby(filter(None, words), key=lambda word: word[0])
    ]
    if words[0] and len(branches) == 1:
        return branches[0]
    return f"(?:{'|'.join(branches)})" + ("" if words[0] else "?")


def _literal(text: str) -> str:
    return re.escape(text).replace(r"\ ", r"[\s-]")


def embed(frame: Frame, label: str) -> tuple[str, Exceptions]:
    """A frame as part of another pattern, and the exceptions to check after a match. `label` must be unique."""
    choices = [lexicon_pattern(frame.lexicon)] if frame.searched_lexicon else []
    exceptions: list[tuple[str, str]] = []
    for index, phrase in enumerate(frame.phrases):
        group = f"{label}_{index}"
        choices.append(_with_lookarounds(phrase, group))
        exceptions += [(group if name == VALUE_GROUP else name, pattern) for name, pattern in phrase.exceptions]
    return f"(?-ix:{'|'.join(choices)})", tuple(exceptions)


def marks_its_value(frame: Frame) -> bool:
    """Whether a pattern of the frame consumes more than its value."""
    return any(_VALUE_GROUP_START.search(phrase.pattern) for phrase in frame.phrases)


def _with_lookarounds(phrase: Phrase, group: str) -> str:
    pattern, renamed = _VALUE_GROUP_START.subn(f"(?P<{group}>", phrase.pattern)
    if not renamed and any(name == VALUE_GROUP for name, _ in phrase.exceptions):
        pattern = f"(?P<{group}>{pattern})"
    before = f"(?<={phrase.preceded_by})" if phrase.preceded_by else ""
    after = f"(?={phrase.followed_by})" if phrase.followed_by else ""
    return before + pattern + after
