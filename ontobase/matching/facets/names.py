"""The names facet: how much of two names, or of a name and a keyword, means the same."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from itertools import pairwise
from math import log, sqrt
from operator import itemgetter
from typing import NamedTuple

from ontobase.matching.facets import Clues
from ontobase.matching.schema import Element, Role, Schema
from ontobase.matching.thesaurus import Words, grammar, words_of_kinds
from ontobase.matching.weights import LIKENESS, WORDS
from ontobase.matching.wording import Speller, Word, are_opposed, contrasts, index_keys, likeness, written_words
from ontobase.matching.wordnet import WordNet

_ASIDE = re.compile(r"\(.*?\)|\[.*?\]")
_DATED = ("date", "time", "year")


class Term(NamedTuple):
    """A word in a name: what it adds if the other name has it too, and what it costs if not."""

    word: Word
    gain: float
    cost: float


class Name(NamedTuple):
    terms: tuple[Term, ...]
    head: Word | None
    """The word that the others qualify."""
    is_negated: bool
    is_passive: bool
    """Whether it ends as `part of` and `written by` do."""
    is_keyword: bool
    is_class: bool
    implied: tuple[Word, ...]
    contrasting: tuple[Word, ...]
    """Those of its words that have opposites."""
    excluded: tuple[Word, ...]
    """What follows `without`. `Height without stand` is the plain height, and anything but the stand's."""


class _Side:
    """The words of one schema's names."""

    def __init__(self, schema: Schema, other: Schema) -> None:
        self.speller = Speller(_written(schema), _written(other))
        self.words = {one: self.all_words(one) for one in schema.elements}
        self.counts = Counter(word for own in self.words.values() for word in own)
        self.alone = {own[0] for one in schema.elements if len(own := self.speller.words(one.names[0])) == 1}
        """The words that are a whole name."""
        self.topic = {word.text for word in self.speller.words(schema.name)}
        self.faces_names_alone = not any(one.profile.texts for one in other.elements)
        self.related: dict[Word, dict[Word, float]] = defaultdict(dict)

    def all_words(self, element: Element) -> list[Word]:
        texts = (*element.names, *element.context)
        return list(dict.fromkeys(word for text in texts for word in _telling(self.speller.words(text))))


def _written(schema: Schema) -> set[Words]:
    return {written_words(text) for one in schema.elements for text in (*one.names, *one.context)}


def _telling(words: Sequence[Word]) -> list[Word]:
    return [word for word in words if word.text not in grammar("empty")] or list(words)


class NamesFacet:
    def __init__(self, source: Schema, target: Schema, wordnet: WordNet | None = None) -> None:
        self._wordnet, self._is_graph = wordnet, source.is_graph
        self._source, self._target = _Side(source, target), _Side(target, source)
        self._types = Counter(one.value_type for one in target.elements)
        self._sides = self._source, self._target
        self._index: dict[object, list[Word]] = defaultdict(list)
        self._bearers: dict[Word, list[Element]] = defaultdict(list)
        self._names: dict[Element, list[Name]] = {}
        self._pairs: dict[tuple[Word, Word], float] = {}
        for element, words in self._target.words.items():
            for word in words:
                self._bearers[word].append(element)
        for word in self._bearers:
            for key in index_keys(word, wordnet):
                self._index[key].append(word)
        for word in self._source.counts:
            self._source.related[word] = self._relatives(word)
            for other, strength in self._source.related[word].items():
                self._target.related[other][word] = strength

    def _relatives(self, word: Word) -> dict[Word, float]:
        """The target's words that are like one of the source's."""
        if word in self._source.related:
            return self._source.related[word]
        near = {other for key in index_keys(word, self._wordnet) for other in self._index.get(key, ())}
        return {other: strength for other in sorted(near) if (strength := self._likeness(word, other))}

    def _likeness(self, one: Word, other: Word) -> float:
        if (strength := self._pairs.get((one, other))) is None:
            strength = likeness(one, other, self._wordnet)
            # Where a schema has both `title` and `name`, its author meant two things by them.
            are_told_apart = strength < 0.8 and any(one in side.alone and other in side.alone for side in self._sides)
            strength = self._pairs[one, other] = strength * (WORDS["told apart"] if are_told_apart else 1)
        return strength

    def hopefuls(self, source: Element) -> dict[Element, float]:
        """The targets that have a word like one of the source's, each with a rough measure of how much."""
        shared: dict[Element, float] = defaultdict(float)
        for word in self._source.words.get(source) or self._source.all_words(source):
            for other, strength in self._relatives(word).items():
                for target in self._bearers[other]:
                    shared[target] += strength * _gain(other, self._target)
        return {target: total / sqrt(len(self._target.words[target])) for target, total in shared.items()}

    def words(self, source: Element) -> tuple[Word, ...]:
        return self._source.speller.words(source.names[0])

    def meanings(self, element: Element, is_source: bool) -> list[frozenset[str]]:
        """What each word of an element's own name may mean, the empty ones too."""
        side = self._source if is_source else self._target
        return [word.meanings for word in side.speller.words(element.names[0])]

    def clues(self, source: Element, target: Element) -> Clues:
        pairs = [(a, b) for a in self._read(source, self._source) for b in self._read(target, self._target)]
        if not pairs:
            return {"no name": 1}
        (strength, there, back), one, other = max(((self._covers(a, b), a, b) for a, b in pairs), key=itemgetter(0))
        if not self._is_graph and self._is_anothers(source, target):
            return {"another person's": 1}
        if not strength and source.role is Role.VALUE and not (source.frame or target.frame or self._is_graph):
            return {}
        clues = {"similar name": strength, "same name": max(0, strength - 0.85) / 0.15}
        clues["name within name"] = max(0, max(there, back) - 0.7) / 0.3
        if strength and (one.is_negated != other.is_negated or self._are_opposed(one, other)):
            clues["opposed words"] = 1
        elif strength and _is_of_something_else(source, one, other):
            clues["opposed words"] = 0.5
        heads = min(self._finds(one.head, other), self._finds(other.head, one))
        if source.role is Role.CLASS:
            clues["other head word"] = 1 - heads
        else:
            clues["same head word"] = heads
        if target.value_type in _DATED and self._are_qualified_apart(one, other):
            # With several dates to choose from, it would be a mere guess.
            clues["other qualifier"] = 1 if self._types[target.value_type] > 1 else 0.25
        if self._is_graph:  # Two ontologies are matched for equivalence, and a further word makes a narrower term.
            clues["further word"] = min(1, max(0, 0.85 - min(there, back)) / 0.25)
        if source.role is Role.RELATION and one.is_passive != other.is_passive and strength > 0.85:
            clues["other direction"] = 1
        if any(_has_unless_word(a, b) for a, b in ((source, target), (target, source))):
            clues["unless"] = 1
        return clues

    def _is_anothers(self, source: Element, target: Element) -> bool:
        """`Manager email` is not the `email` of a list of staff, though it is of a list of managers."""
        words = self._source.words.get(source, ())
        people = [
            word for word in words if word.text in grammar("other people") and word.text not in self._target.topic
        ]
        theirs = self._target.words.get(target, ())
        is_known = any(self._likeness(one, other) for one in people for other in theirs)
        return bool(people) and len(people) < len(words) and not is_known

    def _are_qualified_apart(self, one: Name, other: Name) -> bool:
        """`Leaving date` and `hire date` share only what the values show anyway."""
        for name, rival in ((one, other), (other, one)):
            topics = self._source.topic | self._target.topic
            own = [term.word for term in name.terms if term.word.meanings.isdisjoint(grammar("light") | topics)]
            if not own or any(self._finds(word, rival) > LIKENESS["broader"] for word in own):
                return False
        return True

    def _covers(self, one: Name, other: Name) -> tuple[float, float, float]:
        """How alike two names are, then how much of each the other covers."""
        grid = [[self._likeness(a.word, b.word) for b in other.terms] for a in one.terms]
        own, theirs = list(map(max, grid)), list(map(max, zip(*grid, strict=True)))
        own, theirs = self._with_implied(one, own, other), self._with_implied(other, theirs, one)
        there, back = _cover(one.terms, own), _cover(other.terms, theirs)
        return sqrt(there * back) * (WORDS["keyword"] if one.is_keyword or other.is_keyword else 1), there, back

    def _with_implied(self, name: Name, strengths: list[float], other: Name) -> list[float]:
        """`writes`, whose range is `Paper`, has all of `writePaper`."""
        if not other.implied or max(strengths) <= LIKENESS["synonym"]:
            return strengths
        implied = (
            self._implies(other, one.word) if one.word == name.head or not name.is_class else 0 for one in name.terms
        )
        return list(map(max, strengths, implied))

    def _implies(self, name: Name, word: Word) -> float:
        return WORDS["implied"] * max([self._likeness(one, word) for one in name.implied]) if name.implied else 0

    def _finds(self, word: Word | None, name: Name) -> float:
        return max(self._implies(name, word), *(self._likeness(term.word, word) for term in name.terms)) if word else 1

    def _are_opposed(self, one: Name, other: Name) -> bool:
        for name, rival in ((one, other), (other, one)):
            if not rival.excluded and any(self._finds(word, rival) > LIKENESS["broader"] for word in name.excluded):
                return True
        return any(
            are_opposed(a, b) and max(self._finds(a, other), self._finds(b, one)) < 0.7
            for a in one.contrasting
            for b in other.contrasting
        )

    def _read(self, element: Element, side: _Side) -> list[Name]:
        if element not in self._names:
            texts = enumerate(element.names)
            names = (_name(text, element, side, is_keyword=at > 0) for at, text in texts)
            self._names[element] = [name for name in names if name.terms]
        return self._names[element]


def _name(text: str, element: Element, side: _Side, is_keyword: bool) -> Name:
    words = side.speller.words(_ASIDE.sub(" ", text)) or side.speller.words(text)
    stop = next((at for at, word in enumerate(words) if at and word.meanings & grammar("excluding")), len(words))
    words, exclusion = words[:stop], words[stop:]
    terms = {word: Term(word, _gain(word, side), _cost(word, side)) for word in _telling(words)}
    for word in _telling((*exclusion, *side.speller.words(" ".join((*_ASIDE.findall(text), *element.context))))):
        terms.setdefault(word, Term(word, _gain(word, side) * WORDS["aside"], _cost(word, side) * WORDS["lost aside"]))
    is_negated = any(a.text in grammar("negations") and b.text not in grammar("empty") for a, b in pairwise(words))
    is_passive = bool(words) and words[-1].text in grammar("qualifying")
    shown = _shown_by_values(element) if side.faces_names_alone and element.profile.texts else ()
    implied = side.speller.words(" ".join(element.implied or shown))
    return Name(
        tuple(terms.values()),
        _head(words),
        is_negated,
        is_passive,
        is_keyword,
        element.role is Role.CLASS,
        implied,
        tuple(filter(contrasts, terms)),
        tuple(_telling(exclusion[1:])),
    )


def _shown_by_values(element: Element) -> list[str]:
    """`Admitted` over dates is the `admission date`, and `Processor` over gigahertz its frequency."""
    named = words_of_kinds().items()
    kinds = {element.dimension, *filter(element.profile.is_of, element.profile.kinds)}
    return [words[0] for kind, words in named if kind in kinds]


def _is_of_something_else(source: Element, one: Name, other: Name) -> bool:
    """A bare `weight` or `email` is the row's own, and no `packaging weight` or `parent email`."""
    is_packed = _is_of("containers", one) != _is_of("containers", other) and source.dimension != "money"
    return is_packed or _is_of("other people", other) > _is_of("other people", one)


def _is_of(group: str, name: Name) -> bool:
    return any(one.word != name.head and not one.word.meanings.isdisjoint(grammar(group)) for one in name.terms)


def _head(words: Sequence[Word]) -> Word | None:
    stop = next((at for at, word in enumerate(words) if at and word.text in grammar("qualifying")), len(words))
    telling = [word for word in words[:stop] if word.text not in grammar("light") and word.text.isalpha()]
    return next(reversed(telling or _telling(words)), None)


def _gain(word: Word, side: _Side) -> float:
    """A word tells the less, the more names have it."""
    is_light = not word.meanings.isdisjoint(grammar("light")) or word.text.isdecimal()
    return (WORDS["light"] if is_light else 1) / (1 + WORDS["common"] * log(side.counts[word] or 1))


def _cost(word: Word, side: _Side) -> float:
    """A word that the other schema uses nowhere is more likely a habit of this one than a difference."""
    if word.text in side.topic or word.text == "1":
        return _gain(word, side) * WORDS["lost aside"]
    is_shared = max(side.related.get(word, {}).values(), default=0) > 0.7 or word not in side.counts
    return _gain(word, side) * (1 if is_shared else WORDS["unshared"])


def _cover(terms: Sequence[Term], strengths: Iterable[float]) -> float:
    found = total = 0.0
    for term, strength in zip(terms, strengths, strict=True):
        found += term.gain * strength
        total += term.gain * strength + term.cost * (1 - strength) if strength < 0.4 else term.gain
    return found / total


def _has_unless_word(named: Element, framed: Element) -> bool:
    if not framed.frame or not framed.frame.unless:
        return False
    name = f" {' '.join(word for text in (*named.context, named.names[0]) for word in written_words(text))} "
    return any(f" {' '.join(written_words(word))} " in name for word in framed.frame.unless)
