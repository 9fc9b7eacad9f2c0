"""Labels that a page has only in its code: class names and icons."""

from collections.abc import Container, Iterator
from functools import lru_cache

from ontobase.document.labels import trimmed
from ontobase.document.model import Block, Document, Trait
from ontobase.recognize.finder import Finder
from ontobase.recognize.keywords import Label
from ontobase.recognize.labelled import Labelled, label_of, whole_line
from ontobase.recognize.targets import name_words
from ontobase.recognize.vocabulary import words_of
from ontobase.values.words import words

_MOST_NAMED_LINES = 3
_TAILS = ("value", "text")
"""`price-value` names what `price` does."""


def coded_fields(document: Document, finder: Finder, label_lines: Container[int]) -> Iterator[tuple[int, Labelled]]:
    """Each with its line."""
    for names, label in _labels_of_names(document, finder):
        for block in document.names[names]:
            if block.last - block.first < _MOST_NAMED_LINES and not block.traits & Trait.NAVIGATION:
                yield from _fields_of(document, block, label, label_lines)
    for line, icon in document.icons.items():
        label = label_of(finder, icon.replace("-", " ").removesuffix(" icon"))
        if label.named and label.is_pure and line < len(document.lines) and line not in label_lines:
            yield line, Labelled(*whole_line(document, line), label, "icon", is_sure=False)


def _labels_of_names(document: Document, finder: Finder) -> Iterator[tuple[str, Label]]:
    """For each element's class names, the one that best names a target. Of a page's hundreds, few name any."""
    endings, last_letters = _endings(finder)
    every = set(" ".join(document.names).split())
    hopeful = [name for name in every if name[-2:].lower() in last_letters and name.lower().endswith(endings)]
    labels = {name: label for name in hopeful if (label := _label_of_name(finder, name))}
    naming = labels.keys()
    for names in [names for names in document.names if not naming.isdisjoint(names.split())] if labels else ():
        own = (labels[name] for name in names.split() if name in labels)
        yield names, max(own, key=lambda label: max(label.named.values(), default=2))


@lru_cache(maxsize=64)
def _endings(finder: Finder) -> tuple[tuple[str, ...], set[str]]:
    """The last words of all keywords and, for a first look, their last two letters."""
    phrases = finder.keywords.union(_TAILS, *(target.unless for target in finder.targets))
    endings = {"".join(words_of(phrase)[-1:]) or phrase for phrase in phrases}
    return tuple(endings), {(mark + ending)[-2:] for ending in endings for mark in ("", "-", "_")}


@lru_cache(maxsize=4096)
def _label_of_name(finder: Finder, name: str) -> Label | None:
    """Only its end counts: `price-box` is no price, `ad-price` is one."""
    parts = name_words(name)
    if len(parts) > 1 and parts[-1] in _TAILS:
        parts.pop()
    last = label_of(finder, "".join(parts[-1:]))
    return label_of(finder, " ".join(parts[-3:])) if last.named or last.barred else None


def _fields_of(
    document: Document, block: Block, label: Label, label_lines: Container[int]
) -> Iterator[tuple[int, Labelled]]:
    lines = [line for line in range(block.first, block.last + 1) if line not in label_lines]
    for index, line in enumerate(lines):
        offset, text = document.starts[line], document.lines[line]
        start, end = trimmed(text, max(0, block.start - offset), min(len(text), block.end - offset))
        first, _, rest = text[start:end].partition(" ")
        if first in words("prepositions") and rest[:1].isupper():  # "at Lumen Freight"
            start += len(first) + 1
        yield line, Labelled(start, end, label, "code name", None, False, index, len(lines) > 1)
