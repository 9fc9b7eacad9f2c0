"""A name as words, and how alike two words are."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterator
from functools import cache, cached_property, lru_cache
from itertools import chain, combinations, permutations, product
from typing import NamedTuple

from ontobase.matching import thesaurus
from ontobase.matching.thesaurus import Words, grammar, root, singular
from ontobase.matching.weights import LIKENESS
from ontobase.matching.wordnet import WordNet

LONGEST_NAME = 200
_PIECE = re.compile(r"[A-Z]{2,}s\b|[A-Z]+(?![a-z])|\d+|[A-Z]?[^\W\d_A-Z]+")
_LONGEST_PHRASE = 3
_LONGEST_COMPOUND = 40
_LONGEST_ACRONYM = 5
_SURE_PIECE = 5
_NO_ROWS: frozenset[int] = frozenset()


class Word(NamedTuple):
    text: str
    meanings: frozenset[str]
    """Itself, and what it may abbreviate or translate."""


@lru_cache(maxsize=16384)
def written_words(name: str) -> Words:
    """The words of `birthDate`, `Birth dates` or `BIRTH_DATE`, in lower case and in the singular."""
    text = thesaurus.unaccented(name[:LONGEST_NAME]).replace("#", " number ").replace("%", " percent ")
    return tuple(singular(piece.casefold()) for piece in _PIECE.findall(text))


class Speller:
    """Reads one schema's names. By the other's, it parts words that are run together and spells out acronyms."""

    def __init__(self, names: Collection[Words] = (), other_names: Collection[Words] = ()) -> None:
        own, other = (set(chain.from_iterable(some)) for some in (names, other_names))
        self._other_names, self._other_words = other_names, other
        self._pieces = {word for word in (*own, *other) if len(word) > 2}
        self._other_roots = set(map(root, other))
        foreign = [word for word in own if (word,) in thesaurus.readings("translations") and len(word) > 4]
        self._is_foreign = 8 * len(foreign) >= len(own)
        self._part, self._meant = cache(self._parts_of), cache(self._meant_by)
        self._read: dict[str, tuple[Word, ...]] = {}

    def words(self, name: str) -> tuple[Word, ...]:
        if name not in self._read:
            parted = [piece for word in _spelt_out(written_words(name)) for piece in self._part(word)]
            self._read[name] = tuple(chain.from_iterable(map(self._meant, _spelt_out(tuple(parted)))))
        return self._read[name]

    def _meant_by(self, word: str) -> list[Word]:
        """An acronym is spelt out where the other schema has one name for it, and no use for it as it is."""
        meanings = self._meanings(word)
        if len(word) > _LONGEST_ACRONYM or word in thesaurus.english():
            return [Word(word, meanings)]
        is_taken = meanings & (grammar("keys") | grammar("empty")) or self._other_roots.intersection(
            map(root, meanings)
        )
        if not is_taken and len(meant := self._acronyms.get(word, ())) == 1:
            return [Word(one[0].upper(), frozenset({one})) for one in min(meant)]
        return [Word(word, meanings)]

    @cached_property
    def _acronyms(self) -> dict[str, set[Words]]:
        found = defaultdict(set)
        for name in self._other_names:
            for acronym, words in _acronyms_in(name):
                found[acronym].add(words)
        return found

    def _meanings(self, word: str) -> frozenset[str]:
        # "art", "tag" and "data" are English words too.
        files = ("abbreviations", "translations") if self._is_foreign or len(word) > 4 else ("abbreviations",)
        return frozenset([word, *[one[0] for name in files for one in thesaurus.readings(name).get((word,), ())]])

    def _parts_of(self, word: str) -> Words:
        is_whole = not 5 < len(word) < _LONGEST_COMPOUND or word in thesaurus.known()
        return (word,) if is_whole else self._cover(word, 4) or self._half_known(word) or (word,)

    def _cover(self, word: str, most: int) -> Words | None:
        """The word as two or more known ones."""
        for cut in range(len(word) - 2, 1, -1) if most > 1 else ():
            head, tail = singular(word[:cut]), word[cut:]
            if not self._is_piece(head) or (tail in grammar("endings") and cut < 6):  # "passage"
                continue
            if rest := (tail,) if self._is_piece(tail) else self._cover(tail, most - 1):
                return head, *rest
        return None

    def _is_piece(self, word: str) -> bool:
        return word in self._pieces or word in grammar("short pieces") or (len(word) > 3 and word in thesaurus.known())

    def _half_known(self, word: str) -> Words | None:
        """An unknown word beside one of the other schema's. A short one may be there by chance, as in `candidate`."""
        for cut in range(3, len(word) - 2) if root(word) not in self._other_roots else ():
            head, tail = word[:cut], word[cut:]
            if tail.startswith("of") and len(tail) > 5 and self._is_piece(head):
                return head, "of", tail[2:]
            is_theirs = any(len(one) >= _SURE_PIECE and one in self._other_words for one in (head, tail))
            if is_theirs and tail not in grammar("endings"):
                return head, tail
        return None


def _acronyms_in(name: Words) -> Iterator[tuple[str, Words]]:
    """`PC`, `LOS` and `WDIR`, each with the words that it would stand for."""
    for start, end in combinations(range(len(name) + 1), 2):
        if 1 < end - start <= _LONGEST_ACRONYM and grammar("empty").isdisjoint((name[start], name[end - 1])):
            words = tuple(word for word in name[start:end] if word not in grammar("empty"))
            yield "".join(word[0] for word in name[start:end]), words
            yield "".join(word[0] for word in words), words
            for first, second in permutations(words) if len(words) == 2 else ():
                yield first[0] + second[:3], words


@cache
def _phrases() -> dict[Words, Words]:
    """The abbreviations and translations that have several words on either side."""
    pairs = (pair for name in ("translations", "abbreviations") for pair in thesaurus.readings(name).items())
    return {written: meant[0] for written, meant in pairs if len(written) > 1 or len(meant[0]) > 1}


@cache
def _openings() -> frozenset[str]:
    return frozenset(written[0] for written in _phrases())


def _spelt_out(words: Words) -> Iterator[str]:
    if _openings().isdisjoint(words):
        yield from words
        return
    at = 0
    while at < len(words):
        runs = (words[at : at + size] for size in range(_LONGEST_PHRASE, 0, -1))
        run = next((run for run in runs if run in _phrases()), words[at : at + 1])
        yield from _phrases().get(run, run)
        at += len(run)


@lru_cache(maxsize=65536)
def likeness(one: Word, other: Word, wordnet: WordNet | None = None) -> float:
    """From 0 to 1."""
    if one.text == other.text:
        return 1.0
    if not one.meanings.isdisjoint(other.meanings):
        return LIKENESS["initial" if min(len(one.text), len(other.text)) == 1 else "same meaning"]
    if are_opposed(one, other):
        return 0.0
    return max(LIKENESS[_relation(a, b, wordnet)] for a, b in product(one.meanings, other.meanings))


def are_opposed(one: Word, other: Word) -> bool:
    return one.meanings.isdisjoint(other.meanings) and not contrasts(one).isdisjoint(contrasts(other))


@lru_cache(maxsize=16384)
def contrasts(word: Word) -> frozenset[int]:
    """The rows of opposites that a word stands in. A lone letter is too unsure to oppose anything."""
    numbers = thesaurus.row_numbers("opposites")
    return _NO_ROWS.union(*(numbers.get(one, ()) for one in word.meanings if len(word.text) > 1))


def index_keys(word: Word, wordnet: WordNet | None) -> set[object]:
    """Two words that are at all alike have one of these in common, so most pairs need never be compared."""
    keys: set[object] = set()
    for meaning in word.meanings:
        keys.update((meaning[:2], *_synonym_rows(meaning), *thesaurus.narrower().get(meaning, ()), meaning))
        keys.update(meaning[0] + letter for letter in meaning[2:5] if letter not in "aeiou")
        if wordnet:
            keys.update(*wordnet.senses(meaning))
    return keys


@cache
def _synonyms_by_root() -> dict[str, frozenset[int]]:
    return {root(word): numbers for word, numbers in thesaurus.row_numbers("synonyms").items() if not _is_doer(word)}


@lru_cache(maxsize=16384)
def _synonym_rows(word: str) -> frozenset[int]:
    """`evaluated` has the synonyms of `evaluate`, but `reviewer` has its own."""
    inherited = _NO_ROWS if _is_doer(word) else _synonyms_by_root().get(root(word), _NO_ROWS)
    return thesaurus.row_numbers("synonyms").get(word, inherited)


@lru_cache(maxsize=16384)
def _is_doer(word: str) -> bool:
    return word.removeprefix(root(word)) in grammar("endings of doers")


def _relation(one: str, other: str, wordnet: WordNet | None) -> str:
    short, long = sorted((one, other), key=len)
    if root(one) in (other, root(other)) or one == root(other):
        return "same root" if _is_doer(one) == _is_doer(other) else "doer"
    if not _synonym_rows(one).isdisjoint(_synonym_rows(other)):
        return "synonym"
    if one[0] == other[0] and short.isalpha() and (spelling := _by_spelling(short, long)):
        return spelling
    if one in thesaurus.narrower().get(other, ()) or other in thesaurus.narrower().get(one, ()):
        return "broader"
    if wordnet and len(short) > 2:
        a, b = wordnet.senses(one), wordnet.senses(other)
        if a.own & b.own or a.own & b.broader or a.broader & b.own:
            return "WordNet synonym" if a.own & b.own else "WordNet hypernym"
    return "none"


def _by_spelling(short: str, long: str) -> str | None:
    if len(short) < 3:
        return None
    is_word = short in thesaurus.english()
    if long.startswith(short) and not is_word:
        if long[:-1] == short and long in thesaurus.english() and short in thesaurus.known():
            return None  # "dept" is known to mean something else, and nobody shortens "depth" by one letter.
        return "beginning" if len(short) > 3 else "short beginning"
    if not is_word and not set(short[1:]) & set("aeiou") and re.match(".*?".join(short), long):
        return "contraction"
    if len(short) < 5 or (is_word and long in thesaurus.english()):
        return None
    a, b = _trigrams(short), _trigrams(long)
    return "spelt alike" if 2 * len(a & b) >= 0.6 * (len(a) + len(b)) else None


@lru_cache(maxsize=16384)
def _trigrams(word: str) -> frozenset[str]:
    padded = f"  {word} "
    return frozenset(padded[at : at + 3] for at in range(len(word) + 1))
