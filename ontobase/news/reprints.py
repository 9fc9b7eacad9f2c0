"""Which articles are one text: copies, lightly edited ones, and ones that were cut to fit.

MinHash finds texts that share half of their three-word runs. Within an event, a text also folds into a longer one that
holds most of its runs. Names and numbers must agree too, so that notices written to a formula stay apart. Texts a week
or more apart fold only if they have the same words.
"""

from collections.abc import Sequence

import regex

from ontobase import similarity
from ontobase.document.articles import Article
from ontobase.news.model import within_a_week
from ontobase.similarity.sketches import near_duplicates, sketch

_NEAR = 0.5
_CONTAINED = 0.7
_SAME_PARTICULARS = 0.75
_MOST_ORIGINALS = 50
"""How many of one event's longest texts a shorter one is looked for in."""
_PARTICULAR = regex.compile(r"(?<=[\pL\pN,] )\p{Lu}\pL+|\d+")


def copies(articles: Sequence[Article]) -> list[list[int]]:
    """Their places, in groups of near duplicates, each with its longest first.

    Last week's report may differ from this week's in one figure, so weeks apart only the same words are a copy.
    """
    texts, days = [one.text for one in articles], [one.date for one in articles]

    def is_copy(one: int, other: int) -> bool:
        if within_a_week(days[one], days[other]):
            return _agree(texts[one], texts[other])
        return similarity.words(texts[one]) == similarity.words(texts[other])

    links = near_duplicates([sketch(similarity.words(text)) for text in texts], _NEAR)
    alike = [(one, other) for one, other, _ in links if is_copy(one, other)]
    found = similarity.groups([*alike, *((place, place) for place in range(len(texts)))])
    return [sorted(group, key=lambda place: -len(texts[place])) for group in found]


def cuts(texts: Sequence[str]) -> list[list[int]]:
    """As `copies`, for the few texts about one event: a text goes with a longer one that holds most of it."""
    if len(texts) == 1:
        return [[0]]
    found: list[tuple[set[tuple[str, ...]], list[int]]] = []
    for place in sorted(range(len(texts)), key=lambda place: -len(texts[place])):
        own = _phrases(texts[place])
        for phrases, group in found[:_MOST_ORIGINALS]:
            if len(own & phrases) > _CONTAINED * len(own) and _agree(texts[place], texts[group[0]]):
                group.append(place)
                break
        else:
            found.append((own, [place]))
    return [group for _, group in found]


def _phrases(text: str) -> set[tuple[str, ...]]:
    words = similarity.words(text)
    return set(zip(words, words[1:], words[2:], strict=False))


def _agree(one: str, other: str) -> bool:
    """Notices that are written to a formula share their wording, and differ in their names and numbers."""
    shorter, longer = sorted((one, other), key=len)
    particulars = set(similarity.words(" ".join(_PARTICULAR.findall(shorter))))
    return len(particulars.intersection(similarity.words(longer))) >= _SAME_PARTICULARS * len(particulars)
