"""Headers as values: ticked columns that name features, and a column for each year."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterator
from dataclasses import replace
from itertools import groupby

from ontobase import values
from ontobase.matching.indirect.conversions import vocabulary
from ontobase.matching.model import MatchKind
from ontobase.matching.profile import Profile, kinds_of
from ontobase.matching.proposal import Proposal, one_to_one, propose
from ontobase.matching.schema import Element
from ontobase.matching.scoring import Pair, Scorer
from ontobase.matching.thesaurus import grammar, phrase, plain
from ontobase.values.words import ordinals

_MOST_SERIES = 60
_YEAR = re.compile(r"(?<!\d)(?:1[89]|20)\d\d(?!\d)")


def headers(scorer: Scorer, taken: Collection[Element]) -> Iterator[Proposal]:
    """`taken` are the elements that have a firm match already."""
    theirs = {plain(one.key) for one in scorer.target.elements}
    free = [one for one in scorer.source.elements if plain(one.key) not in theirs]
    targets = [one for one in scorer.target.elements if one not in taken]
    runs = [
        list(run)
        for (is_ticked, _), run in groupby(
            scorer.source.elements, lambda one: (one not in taken and is_tick(one), one.context)
        )
        if is_ticked
    ]
    for target in targets if runs else ():
        may_take_words = target.value_type in (None, "text") and target.profile.family in (None, "text")
        if may_take_words and (target.is_many or len(target.profile.distinct) <= _MOST_SERIES):
            yield from _ticks(scorer, runs, target)
    for (name, kind), labels in _series(free, targets).items():
        if len(labels) > 1:
            yield from _unpivoted(scorer, name, kind, labels, targets)


def is_tick(column: Element) -> bool:
    """A column that nobody ticked counts too, among those that somebody did."""
    profile = column.profile
    is_answer = all(values.read("boolean", text) for text in profile.distinct[:20])
    return is_answer and bool(profile.cells) and any(map(str.isalpha, column.names[0]))


def _ticks(scorer: Scorer, runs: list[list[Element]], target: Element) -> Iterator[Proposal]:
    known = vocabulary(target)
    is_for_features = not grammar("lists of features").isdisjoint(phrase(target.names[0]))
    columns: list[Element] = []
    for run in runs if known or target.is_many else ():
        listed = [one for one in run if plain(one.names[0]) in known]
        is_named = any(phrase(level) in map(phrase, target.names) for level in run[0].context)
        is_open = target.is_many and (listed or (is_for_features and not known and len(run) > 1))
        columns += [one for one in run if one.profile.texts or one in listed] if is_named or is_open else listed
    if len(columns) >= (1 if target.is_many else 2) and any(one.profile.texts for one in columns):
        stands_for = {one.key: known.get(plain(one.names[0]), one.names[0]) for one in columns}
        share = sum(plain(one.names[0]) in known for one in columns) / len(columns)
        pair = scorer.given(columns[0], target, "expected", "headers are values", 0.8 + 0.2 * share)
        proposal = propose(MatchKind.HEADER, columns, [target], [pair], headers=stands_for)
        yield replace(proposal, worth=proposal.worth * len(columns)).with_details(unit=None)


def _series(columns: list[Element], targets: list[Element]) -> dict[tuple[str, str], dict[Element, str]]:
    """The columns whose headers differ only in a value, by the rest of the header and the kind of that value."""
    groups: dict[tuple[str, str], dict[Element, str]] = defaultdict(dict)
    listing: dict[str, list[Element]] = defaultdict(list)
    for target in targets:
        for word in vocabulary(target) if target.frame or len(target.profile.distinct) <= _MOST_SERIES else ():
            listing[word].append(target)
    for column in columns:
        levels = (*column.context, column.names[0])
        if "date" in kinds_of(column.key):
            groups["", "date"][column] = column.key
        elif year := _YEAR.search(whole := " ".join(levels)):
            groups[plain(whole.replace(year[0], " ")), "year"][column] = year[0]
        elif column.profile.family == "numeric" and plain(levels[-1]) in ordinals("months"):
            groups[" ".join(column.context), "month"][column] = levels[-1]
        elif column.profile.family == "numeric":
            for target in listing.get(plain(levels[-1]), ()):
                groups[" ".join(column.context), target.names[0]][column] = vocabulary(target)[plain(levels[-1])]
    return groups


def _unpivoted(
    scorer: Scorer, name: str, kind: str, labels: dict[Element, str], targets: list[Element]
) -> Iterator[Proposal]:
    first = next(iter(labels))
    header = Element(kind, (kind,), (), Profile(list(labels.values())), whole=first)
    cells = Profile([cell for row in zip(*(one.profile.cells for one in labels), strict=True) for cell in row][:1000])
    body = Element(name, (name,), (scorer.source.name,), cells, unit=first.unit, whole=first)
    for by_header in one_to_one(scorer.pair(header, target) for target in targets)[:1]:
        others = [scorer.pair(body, target) for target in scorer.targets_for(body) if target is not by_header.target]
        for by_cells in one_to_one(others)[:1] or _only_fit(scorer, [one for one in others if one.target in targets]):
            how = {"headers": {one.key: label for one, label in labels.items()}, "header_target": by_header.target.key}
            pairs = [by_header, by_cells]
            proposal = propose(MatchKind.HEADER, list(labels), [pair.target for pair in pairs], pairs, **how)
            yield replace(proposal, worth=proposal.worth * len(labels), spares=by_header.target)


def _only_fit(scorer: Scorer, pairs: list[Pair]) -> list[Pair]:
    """Year columns seldom say what their figures are. If only one target is left that could take them, it does."""
    misfits = (
        ("values", "other type"),
        ("expected", "values do not read"),
        ("expected", "unexpected kind"),
        ("expected", "other dimension"),
    )
    fitting = [pair for pair in pairs if all(pair.strength(*clue) < 0.3 for clue in misfits)]
    typed = [
        pair for pair in fitting if pair.strength("expected", "values read") or pair.target.profile.texts
    ] or fitting
    return [scorer.given(one.source, one.target, "structure", "only fit") for one in typed if len(typed) == 1]
