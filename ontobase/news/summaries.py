"""A few of a story's own sentences, each saying what the earlier ones did not.

First comes the lead of the most typical version, and then the sentences that add the most new weight.
"""

from collections.abc import Iterator, Sequence
from itertools import islice, pairwise
from typing import NamedTuple

import regex

from ontobase import similarity
from ontobase.document.articles import Article
from ontobase.layout.articles.phrases import without_dateline
from ontobase.news.model import Sentence
from ontobase.recognize.keywords import sentence_starts
from ontobase.similarity import Vector
from ontobase.values.words import words

_MOST_SENTENCES = 20
"""Of each version. News is written to be cut from the end."""
_SHORTEST, _LONGEST = 6, 70
_MOST_SAID = 0.5
"""A sentence repeats the summary when this share of its weight is there already."""
_OTHER_VOICE = 1.25
_OPENING = 300
_FULL_STOP = regex.compile(r"(?<=[。！？।؟])(?![」』”）])\s*")
_ENDED = regex.compile(r"[.!?。！？।؟][\"'”’“»«)」』 ]*$")
_LAST_WORD = regex.compile(r"(\pL+)\. *$")
_QUOTE_MARK = regex.compile('["“”„«»]')


class _Choice(NamedTuple):
    text: str
    version: int
    place: int
    terms: tuple[str, ...]
    merit: float
    """How well it reads without its neighbours."""


def summary(versions: Sequence[Article], topic: Vector, language: str | None, most: int) -> tuple[Sentence, ...]:
    """The versions come with the most typical first, and `topic` weighs the terms of them all."""
    choices = [one for number, article in enumerate(versions) for one in _choices(article, number, language)]
    if not choices:
        return (Sentence(opening(versions[0].text, _OPENING), versions[0]),)
    taken = [max(choices, key=lambda one: (one.merit, -one.version))]
    while len(taken) < most and (following := _best(choices, taken, topic)):
        taken.append(following)
    ordered = [taken[0], *sorted(taken[1:], key=lambda one: (one.place, one.version))]
    return tuple(Sentence(one.text, versions[one.version]) for one in ordered)


def _best(choices: list[_Choice], taken: list[_Choice], topic: Vector) -> _Choice | None:
    said, heard = {term for one in taken for term in one.terms}, {one.version for one in taken}

    def gain(one: _Choice) -> float:
        new = sum(topic.get(term, 0.0) for term in one.terms if term not in said)
        if new <= (1 - _MOST_SAID) * sum(topic.get(term, 0.0) for term in one.terms):
            return 0.0
        return float(new / len(one.terms) ** 0.5 * one.merit * (1 if one.version in heard else _OTHER_VOICE))

    best = max(choices, key=gain)
    return best if gain(best) else None


def _choices(article: Article, version: int, language: str | None) -> Iterator[_Choice]:
    for place, text in enumerate(islice(_sentences(article.text), _MOST_SENTENCES)):
        own = similarity.words(text)
        if _SHORTEST <= len(own) <= _LONGEST and _ENDED.search(text) and not text[0].islower():
            marks = len(_QUOTE_MARK.findall(text))
            leans = own[0] in words("leaning words") or marks % 2 or _QUOTE_MARK.match(text) or text[0] in "(["
            merit = (0.4 if leans else 1) / (1 + place) ** 0.25
            yield _Choice(text, version, place, tuple(dict.fromkeys(similarity.terms(text, language))), merit)


def _sentences(text: str) -> Iterator[str]:
    for paragraph in text.split("\n\n"):
        line = without_dateline(" ".join(paragraph.split()))
        starts = [at for at in sentence_starts(line) if not _follows_abbreviation(line, at)]
        for start, end in pairwise([0, *starts, len(line)]):
            yield from filter(None, _FULL_STOP.split(line[start:end].strip()))


def _follows_abbreviation(line: str, at: int) -> bool:
    last = _LAST_WORD.search(line[max(0, at - 12) : at])
    return bool(last and last[1].lower() in words("news abbreviations"))


def opening(text: str, length: int) -> str:
    """The start of a text, cut between words."""
    line = " ".join(text[: 4 * length].split())
    return line if len(line) <= length else f"{line[:length].rpartition(' ')[0] or line[:length]} …"
