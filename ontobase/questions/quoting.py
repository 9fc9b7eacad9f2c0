"""Which stretches of a question stand in the data's values."""

from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass, field

from ontobase.questions.model import Field
from ontobase.questions.vocabulary import Text
from ontobase.questions.words import Token, number_forms, word_tokens

Span = tuple[int, int]


@dataclass
class _Sightings:
    values: set[str] = field(default_factory=set)
    phrases: set[str] = field(default_factory=set)
    in_longer_values: bool = False
    is_whole: bool = False


def quoted_in_data(
    question: str, sought: Collection[Token], stops: Collection[Token], texts: Iterable[tuple[Field, str]]
) -> Iterator[tuple[Span, Text]]:
    """Each stretch around a sought word that values have too. Only a whole value may take in one of `stops`."""
    words = word_tokens(question)
    places: dict[str, list[int]] = {}
    for place, word in enumerate(words):
        for form in number_forms(word.key) if word in sought else ():
            places.setdefault(form, []).append(place)
    found: dict[tuple[Span, Field], _Sightings] = {}
    for owner, text in texts:
        own = word_tokens(text)
        for at, place in ((at, place) for at, word in enumerate(own) for place in places.get(word.key, ())):
            if owner.kind == "person" and own[at].key != words[place].key:
                continue  # Williams is not the plural of William.
            for back, on in _stretches(words, place, own, at, stops):
                seen = found.setdefault(((words[place - back].start, words[place + on].end), owner), _Sightings())
                _record(seen, text, own[at - back].start, own[at + on].end, back + on + 1 == len(own))
    for (span, owner), seen in found.items():
        values, phrases = ((), seen.phrases) if seen.in_longer_values else (seen.values, ())
        yield span, Text(owner, tuple(sorted(values)), tuple(sorted(phrases)), seen.is_whole)


def _stretches(words: list[Token], place: int, own: list[Token], at: int, stops: Collection[Token]) -> set[Span]:
    """How many words back and on the question and a value agree: in each way that ends before a stop, and in whole."""

    def agreeing(step: int) -> list[Token]:
        pairs = zip(words[place::step], own[at::step], strict=False)
        run = []
        for word, other in pairs:
            if other.key not in number_forms(word.key):
                break
            run.append(word)
        return run

    sides = agreeing(-1), agreeing(1)
    back, on = (next((count for count, word in enumerate(side) if word in stops), len(side)) for side in sides)
    whole = {(len(sides[0]) - 1, len(sides[1]) - 1)} if sum(map(len, sides)) - 1 == len(own) else set()
    return whole | {(one, other) for one in range(back) for other in range(on)}


def _record(seen: _Sightings, text: str, start: int, end: int, is_all: bool) -> None:
    seen.phrases.add(text[start:end].lower())
    if is_all:
        seen.values.add(text)
    seen.in_longer_values |= not is_all
    # The town of "Leeds, UK" is as good as a whole value.
    seen.is_whole |= is_all or (text[:start].rstrip()[-1:] in ("", ",") and text[end : end + 1] in ("", ","))
