"""The matcher: score pairs, take the best one to one, and let indirect matches displace those that they outweigh."""

from collections.abc import Iterable, Iterator

from ontobase.matching.elimination import leftovers
from ontobase.matching.indirect.conversions import converted
from ontobase.matching.indirect.headers import headers
from ontobase.matching.indirect.merges import merges
from ontobase.matching.indirect.selections import selections
from ontobase.matching.indirect.splits import splits
from ontobase.matching.misreadings import respelled
from ontobase.matching.model import Match, MatchKind
from ontobase.matching.proposal import Proposal, one_to_one, propose
from ontobase.matching.schema import Element, Schema
from ontobase.matching.scoring import Pair, Scorer
from ontobase.matching.weights import MARGINS
from ontobase.matching.wordnet import WordNet

_MOST_ALTERNATIVES = 3
_NEARLY_SAME = 0.82


def match_schemas(source: Schema, target: Schema, wordnet: WordNet | None = None) -> list[Match]:
    """In the order of the source's elements, each followed by its alternatives."""
    scorer = Scorer(source, target, wordnet)
    chosen = _direct(scorer.pairs, [])
    chosen = _equivalences(scorer, chosen) if source.is_graph else _with_indirect(scorer, chosen)
    places = {element: place for place, element in enumerate(source.elements)}
    chosen.sort(key=lambda one: min(places[column] for column in one.sources))
    return [one.match for one in (chosen if source.is_graph else _with_alternatives(scorer, chosen))]


def match_form(source: Schema, target: Schema, wordnet: WordNet | None = None) -> tuple[list[Match], list[Match]]:
    """The direct matches, and the indirect ones that would displace them in a data file.

    A printed form has a column for each thing that it asks, so the caller lets the direct ones choose first.
    """
    scorer = Scorer(respelled(source, target), target, wordnet, is_form=True)
    direct = _direct(scorer.pairs, [])
    indirect = [one.match for one in _with_indirect(scorer, direct) if len(one.elements) > 2]
    return [converted(one, scorer).match for one in direct], indirect


def _with_indirect(scorer: Scorer, chosen: list[Proposal]) -> list[Proposal]:
    firm = _taken(one for one in chosen if one.worth >= MARGINS["firm"])
    chosen = _admitted([*splits(scorer), *merges(scorer), *headers(scorer, firm), *selections(scorer, firm)], chosen)
    united = list(_united(scorer, chosen + _direct(scorer.pairs, chosen)))
    united += leftovers(scorer, _taken(united))
    return [converted(one, scorer) if one.match.kind is MatchKind.DIRECT else one for one in united]


def _as_proposal(pair: Pair) -> Proposal:
    is_guess = pair.strength("names", "other qualifier")
    doubt = f"is read as {pair.target.key}, although its name says something else" if is_guess else ""
    return propose(MatchKind.DIRECT, [pair.source], [pair.target], [pair], doubt=doubt)


def _taken(chosen: Iterable[Proposal]) -> set[Element]:
    return {element for one in chosen for element in one.elements}


def _direct(pairs: list[Pair], chosen: list[Proposal]) -> list[Proposal]:
    taken = _taken(chosen)
    free = (pair for pair in pairs if pair.source not in taken and pair.target not in taken)
    return [_as_proposal(pair) for pair in one_to_one(free)]


def _admitted(proposals: list[Proposal], direct: list[Proposal]) -> list[Proposal]:
    """The best proposals first, each in place of the matches that it conflicts with, if it is worth more than they."""
    chosen = dict.fromkeys(direct)
    holders = {element: [one] for one in direct for element in one.elements}
    for new in sorted(proposals, key=lambda one: -one.worth):
        near = dict.fromkeys(old for element in new.elements for old in holders.get(element, ()) if old in chosen)
        rivals = [old for old in near if _conflict(new, old)]
        if new.worth > sum(old.worth for old in rivals):
            for old in rivals:
                del chosen[old]
            chosen[new] = None
            for element in new.elements:
                holders.setdefault(element, []).append(new)
    return list(chosen)


def _conflict(new: Proposal, old: Proposal) -> bool:
    shared = set(new.elements).intersection(old.elements)
    is_spared = shared == {new.spares} and min(old.worth, new.worth) >= MARGINS["firm"]
    may_share = old.match.kind is not new.match.kind or new.match.kind is MatchKind.HEADER
    return bool(shared) and not (is_spared and may_share)


def _united(scorer: Scorer, chosen: list[Proposal]) -> Iterator[Proposal]:
    """A target that takes several values also gets the free columns that fit it best."""
    taken = _taken(chosen)
    left = [pair for column in scorer.source.elements if column not in taken for pair in scorer.fitting(column)[:1]]
    for one in chosen:
        target, least = one.targets[0], one.worth - MARGINS["union"]
        may_unite = one.match.kind is MatchKind.DIRECT and target.is_many
        if may_unite and (more := [pair for pair in left if pair.target is target and pair.odds > least]):
            pairs = [scorer.pair(one.sources[0], target), *more]
            pairs.sort(key=lambda pair: scorer.source.elements.index(pair.source))
            one = propose(MatchKind.UNION, [pair.source for pair in pairs], [target], pairs)
        yield one


def _with_alternatives(scorer: Scorer, chosen: list[Proposal]) -> Iterator[Proposal]:
    """Each match, then the free targets that fit its column nearly as well. At a tie, none is decided on."""
    taken = _taken(chosen)
    for one in chosen:
        rivals = _rivals(scorer, one, taken)
        yield one.with_details(is_alternative=any(pair.odds > one.worth - MARGINS["tie"] for pair in rivals))
        for rival in rivals[:_MOST_ALTERNATIVES]:
            yield converted(_as_proposal(rival), scorer).with_details(is_alternative=True)


def _equivalences(scorer: Scorer, chosen: list[Proposal]) -> list[Proposal]:
    """`Chair` is as like `Session chair` as `Demo chair`, since it is their parent and the equal of neither."""
    taken = _taken(chosen)
    return [
        one
        for one in chosen
        if not _rivals(scorer, one, taken)
        or scorer.pair(*one.elements).strength("names", "similar name") > _NEARLY_SAME
    ]


def _rivals(scorer: Scorer, chosen: Proposal, taken: set[Element]) -> list[Pair]:
    pairs = scorer.fitting(chosen.sources[0]) if chosen.match.kind in (MatchKind.DIRECT, MatchKind.CONVERSION) else []
    return [pair for pair in pairs if pair.target not in taken and pair.odds > chosen.worth - MARGINS["alternative"]]
