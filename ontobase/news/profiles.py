"""What an article is about, as two vectors: all its terms, and its names alone."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import date
from functools import cache
from math import log, log1p
from sys import intern

import regex

from ontobase import similarity
from ontobase.document.articles import Article
from ontobase.similarity import Vector
from ontobase.values.bylines import is_common
from ontobase.values.words import names, words

_LEAD = 40
"""News states its event first, so this many terms at the start count double, as the headline's do."""
_MOST_READ = 6000
"""Characters. What follows them in a long article is background."""
_CAPITALISED = regex.compile(r"(?<![\pL\pM\pN])\p{Lu}[\pL\pM]++")
_WITHIN_A_SENTENCE = regex.compile(r"(?<=[\pL\pN,] |\pL-)\p{Lu}\p{Ll}[\pL\pM]*+")
_FEW, _UNSEEN = 3, 30
_ORDINARY = 0.3
"""How much of a name a word is that is an ordinary word too, as in Fire Chief or Mill Street."""


@dataclass(frozen=True, slots=True)
class Profile:
    language: str | None
    terms: Vector
    names: Vector
    day: date | None


def profiles_of(articles: Sequence[Article], languages: Sequence[str | None]) -> list[Profile]:
    counts = [_counts(*one) for one in zip(articles, languages, strict=True)]
    rarity = _rarities(counts)
    nouns = _nouns(articles, languages)
    return [
        Profile(
            language,
            similarity.unit({term: log1p(count) * rarity[term] for term, count in own.items()}),
            _names(article, language, own, rarity, nouns if _has_capital_nouns(language) else set()),
            article.date,
        )
        for article, language, own in zip(articles, languages, counts, strict=True)
    ]


def name_key(term: str) -> str:
    """Names are compared by their first letters, so that Nigerian meets Nigeria."""
    return term[:6]


def _rarities(counts: Sequence[Counter[str]]) -> dict[str, float]:
    """A term is no commoner for standing in a few reports of one event. So two articles are judged as 2,000 are."""
    holders = Counter(term for own in counts for term in own)
    return {term: log((len(counts) + _UNSEEN) / max(count, _FEW)) for term, count in holders.items()}


def _counts(article: Article, language: str | None) -> Counter[str]:
    head = similarity.terms(f"{article.headline or ''}\n{article.deck or ''}", language)
    body = similarity.terms(article.text[:_MOST_READ], language)
    dates = _calendar(language)
    return Counter(intern(term) for term in (*head, *head, *body[:_LEAD], *body) if term not in dates)


@cache
def _calendar(language: str | None) -> frozenset[str]:
    """The papers of one day all name the same weekday and month, whatever they report."""
    spellings = [word for lexicon in ("weekdays", "months") for word in names(lexicon) if len(word) > 3]
    return frozenset(similarity.stems([word.lower() for word in spellings], language))


def _names(
    article: Article, language: str | None, counts: Counter[str], rarity: dict[str, float], nouns: set[str]
) -> Vector:
    strengths = dict(_capitalised(article.text[:_MOST_READ], language, nouns))
    stems = similarity.stems(list(strengths), language)
    weights = {
        name_key(stem): strength * log1p(counts[stem]) * rarity[stem]
        for stem, strength in zip(stems, strengths.values(), strict=True)
        if stem in counts
    }
    return similarity.unit(weights)


def _capitalised(text: str, language: str | None, nouns: set[str]) -> Iterator[tuple[str, float]]:
    """Each word that may be a name, in lower case, and how surely it is one."""
    within = set(_WITHIN_A_SENTENCE.findall(text))
    for word in dict.fromkeys(_CAPITALISED.findall(text)):
        lower = word.lower()
        is_ordinary = language == "en" and _is_english_word(lower)
        if lower in nouns:
            continue
        if word in within or word.isupper():
            yield lower, _ORDINARY if is_ordinary else 1.0
        elif language == "en" and not is_ordinary:
            yield lower, 1.0


_is_english_word = cache(is_common)


def _has_capital_nouns(language: str | None) -> bool:
    return language in words("languages with capital nouns")


def _nouns(articles: Sequence[Article], languages: Sequence[str | None]) -> set[str]:
    """The words that have a capital only because their language gives every noun one."""
    determined = regex.compile(
        rf"\b(?i:{'|'.join(sorted(words('determiners')))}) (?:\p{{Ll}}+e[mnrs]? )?(\p{{Lu}}\pL+)"
    )
    return {
        noun.lower()
        for article, language in zip(articles, languages, strict=True)
        if _has_capital_nouns(language)
        for noun in determined.findall(article.text[:_MOST_READ])
    }
