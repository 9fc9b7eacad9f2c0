"""Selections: a column's values name the subclasses of its rows, or the target's columns that are to be ticked."""

from collections.abc import Collection, Iterator
from dataclasses import replace

from ontobase.matching.indirect.conversions import codes_for
from ontobase.matching.indirect.headers import is_tick
from ontobase.matching.model import MatchKind
from ontobase.matching.proposal import Proposal, propose
from ontobase.matching.schema import Element
from ontobase.matching.scoring import Scorer
from ontobase.matching.thesaurus import by_spelling, grammar, phrase
from ontobase.matching.wording import written_words

_MOST_TYPES = 30


def selections(scorer: Scorer, taken: Collection[Element]) -> Iterator[Proposal]:
    subclasses = scorer.target.subclasses
    ticks = [one for one in scorer.target.elements if one not in taken and one.profile.texts and is_tick(one)]
    choices = [Element(name, (name, *keywords)) for name, keywords in subclasses.items()] or ticks
    found = [one for column in scorer.source.elements if choices for one in _selection(scorer, column, choices)]
    yield from sorted(found, key=lambda one: -one.worth)[:1]


def _selection(scorer: Scorer, column: Element, choices: list[Element]) -> Iterator[Proposal]:
    profile = column.profile
    if profile.family != "text" or len(profile.distinct) > _MOST_TYPES:
        return
    spelt = by_spelling([one.key, *(" ".join(written_words(name)) for name in one.names)] for one in choices)
    classes = {text: spelt[key] for text in profile.distinct if (key := " ".join(phrase(text))) in spelt}
    is_called_so = not grammar("types").isdisjoint(one for word in scorer.names.words(column) for one in word.meanings)
    classes = classes or (codes_for(profile.distinct, spelt) if is_called_so else {})
    share = sum(text in classes for text in profile.texts) / len(profile.texts)
    if classes and (is_called_so or share >= 0.5) and (scorer.target.subclasses or len(set(classes.values())) > 1):
        chosen = [one for one in choices if one.key in classes.values()]
        pair = scorer.given(column, chosen[0], "expected", "values name classes", 0.8 + 0.1 * (share + is_called_so))
        yield replace(propose(MatchKind.SELECTION, [column], chosen, [pair], classes=classes), spares=column)
