"""The matcher: score pairs, take the best one to one, and let indirect matches displace those that they outweigh."""

from collections.abc import Iterable, Iterator

from ontobase.document.sheet import Sheet
from ontobase.matching import schema
from ontobase.matching.indirect.conversions import converted
from ontobase.matching.indirect.headers import headers
from ontobase.matching.indirect.merges import merges
from ontobase.matching.indirect.selections import selections
from ontobase.matching.indirect.splits import splits
from ontobase.matching.model import Match, MatchKind
from ontobase.matching.proposal import Proposal, one_to_one, propose
from ontobase.matching.schema import Element, Schema
from ontobase.matching.scoring import Pair, Scorer
from ontobase.matching.weights import MARGINS
from ontobase.matching.wordnet import WordNet
from ontobase.ontology.model import Class, Ontology

_MOST_ALTERNATIVES = 3


def match_sheet(sheet: Sheet, ontology: Ontology, cls: Class) -> list[Match]:
    """The matches that are to be carried out."""
    found = match_schemas(schema.of_sheet(sheet), schema.of_class(ontology, cls))
    return [match for match in found if not match.is_alternative]


def match_schemas(source: Schema, target: Schema, wordnet: WordNet | None = None) -> list[Match]:
    """In the order of the source's elements, each followed by its alternatives."""
    scorer = Scorer(source, target, wordnet)
    chosen = _direct(scorer.pairs, [])
    if not source.is_graph:
        firm = {element for one in chosen if one.worth >= MARGINS["firm"] for element in one.elements}
        indirect = [*splits(scorer), *merges(scorer), *headers(scorer, firm), *selections(scorer, firm)]
        for proposal in sorted(indirect, key=lambda one: -one.worth):
            chosen = _admitted(proposal, chosen)
        chosen += _direct(scorer.pairs, chosen)
        chosen = [
            converted(one, scorer) if one.match.kind is MatchKind.DIRECT else one for one in _united(scorer, chosen)
        ]
    places = {element: place for place, element in enumerate(source.elements)}
    ordered = sorted(_with_alternatives(scorer, chosen), key=lambda one: min(places[column] for column in one.sources))
    return [one.match for one in ordered]


def _as_proposal(pair: Pair) -> Proposal:
    return propose(MatchKind.DIRECT, [pair.source], [pair.target], [pair])


def _taken(chosen: Iterable[Proposal]) -> set[Element]:
    return {element for one in chosen for element in one.elements}


def _direct(pairs: list[Pair], chosen: list[Proposal]) -> list[Proposal]:
    taken = _taken(chosen)
    free = (pair for pair in pairs if pair.source not in taken and pair.target not in taken)
    return [_as_proposal(pair) for pair in one_to_one(free)]


def _admitted(proposal: Proposal, chosen: list[Proposal]) -> list[Proposal]:
    rivals = [one for one in chosen if _conflict(proposal, one)]
    if proposal.worth <= sum(one.worth for one in rivals):
        return chosen
    return [*(one for one in chosen if one not in rivals), proposal]


def _conflict(new: Proposal, old: Proposal) -> bool:
    shared = set(new.elements).intersection(old.elements)
    is_spared = shared == {new.spares} and min(old.worth, new.worth) >= MARGINS["firm"]
    may_share = old.match.kind is not new.match.kind or new.match.kind is MatchKind.HEADER
    return bool(shared) and not (is_spared and may_share)


def _united(scorer: Scorer, chosen: list[Proposal]) -> Iterator[Proposal]:
    """A target that takes several values also gets the free columns that fit it best."""
    taken = _taken(chosen)
    best: dict[Element, Pair] = {}
    for pair in scorer.pairs:
        best.setdefault(pair.source, pair)
    for one in chosen:
        target = one.targets[0]
        if one.match.kind is MatchKind.DIRECT and target.is_many:
            more = [pair for pair in best.values() if pair.target is target and pair.source not in taken]
            pairs = [
                scorer.pair(one.sources[0], target),
                *(pair for pair in more if pair.odds > max(0, one.worth - MARGINS["union"])),
            ]
            pairs.sort(key=lambda pair: scorer.source.elements.index(pair.source))
            one = propose(MatchKind.UNION, [pair.source for pair in pairs], [target], pairs) if pairs[1:] else one
        yield one


def _with_alternatives(scorer: Scorer, chosen: list[Proposal]) -> Iterator[Proposal]:
    """Each match, then the free targets that fit its column nearly as well. At a tie, none is decided on."""
    taken = _taken(chosen)
    hopeful = [pair for pair in scorer.pairs if pair.odds > 0 and pair.target not in taken]
    for one in chosen:
        is_single = len(one.elements) == 2 and one.match.kind is not MatchKind.SPLIT
        close = (pair for pair in hopeful if is_single and pair.odds > one.worth - MARGINS["alternative"])
        rivals = [pair for pair in close if pair.source is one.sources[0]]
        if not scorer.source.is_graph:
            yield one.with_details(is_alternative=any(pair.odds > one.worth - MARGINS["tie"] for pair in rivals))
            yield from (_as_proposal(pair).with_details(is_alternative=True) for pair in rivals[:_MOST_ALTERNATIVES])
        elif (
            not rivals or scorer.pair(*one.elements).strength("names", "similar name") > 0.82
        ):  # A class that is as like several others is their parent.
            yield one
