"""Headings that were misread, or are in an old spelling, put into the words of the other schema."""

from collections.abc import Sequence
from dataclasses import replace
from difflib import get_close_matches

from ontobase.matching.schema import Schema
from ontobase.matching.thesaurus import english
from ontobase.matching.wording import written_words


def respelled(source: Schema, target: Schema) -> Schema:
    known = sorted({word for one in target.elements for name in one.names for word in written_words(name)})
    elements = [
        replace(
            one,
            names=tuple(_respelled(name, known) for name in one.names),
            context=tuple(_respelled(name, known) for name in one.context),
        )
        for one in source.elements
    ]
    return replace(source, elements=elements)


def _respelled(name: str, known: Sequence[str]) -> str:
    words: list[str] = []
    for word in written_words(name):
        # The hyphen at a line's end is often lost.
        if words and words[-1] + word in known:
            word = words.pop() + word
        words.append(word)
    return " ".join(_nearest(word, known) for word in words)


def _nearest(word: str, known: Sequence[str]) -> str:
    """One letter in five may be wrong, or one in a word of four. A real word is no misreading."""
    if len(word) < 4 or word in known or word in english():
        return word
    return next(iter(get_close_matches(word, known, 1, 0.8 if len(word) > 4 else 0.75)), word)
