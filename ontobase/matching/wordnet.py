"""Synonyms and hypernyms of nouns, from the user's own copy of WordNet's database files. See wndb(5)."""

from bisect import bisect_left
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

from ontobase.errors import UsageError

_SENSES = 2
"""Senses are listed by how common they are, and the rare ones relate nearly anything to anything."""


class Senses(NamedTuple):
    own: frozenset[str] = frozenset()
    broader: frozenset[str] = frozenset()


class WordNet:
    def __init__(self, folder: Path) -> None:
        try:
            self._lines = (folder / "index.noun").read_bytes().splitlines()
            self._data = (folder / "data.noun").read_bytes()
        except OSError as error:
            remedy = "Name the folder that holds index.noun and data.noun, such as /usr/share/wordnet"
            raise UsageError(f"{folder} is no WordNet database: {error.strerror}. {remedy}") from None
        self._found: dict[str, Senses] = {}

    def senses(self, word: str) -> Senses:
        if word not in self._found:
            own = self._synsets(word)
            self._found[word] = Senses(frozenset(own), frozenset(up for one in own for up in self._hypernyms(one)))
        return self._found[word]

    def _synsets(self, word: str) -> list[str]:
        """A line of the index, which is sorted, ends with the offsets of as many synsets as its third field says."""
        key = f"{word} n ".encode()
        line = b"".join(self._lines[(at := bisect_left(self._lines, key)) : at + 1])
        fields = line.decode("latin-1").split()
        return fields[-int(fields[2]) :][:_SENSES] if line.startswith(key) else []

    def _hypernyms(self, offset: str) -> list[str]:
        fields = self._data[int(offset) : self._data.find(b"|", int(offset))].decode("latin-1").split()
        return [synset for pointer, synset in pairwise(fields) if pointer == "@"]
