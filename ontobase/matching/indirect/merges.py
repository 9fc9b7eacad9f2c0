"""Merges: several source columns make one value of the target."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace

from ontobase.matching.indirect.cuts import cuts, wholes
from ontobase.matching.model import MatchKind
from ontobase.matching.profile import Profile
from ontobase.matching.proposal import Proposal, one_to_one, propose
from ontobase.matching.schema import Element
from ontobase.matching.scoring import Scorer
from ontobase.matching.thesaurus import grammar, phrase
from ontobase.matching.weights import MARGINS
from ontobase.matching.wording import Word, likeness


def merges(scorer: Scorer) -> Iterator[Proposal]:
    yield from _by_target_values(scorer)
    for whole, (joiner, parts) in wholes().items():
        for rest, columns in _columns_of(parts, scorer).items():
            if len(columns) > 1:
                yield from _by_names(
                    scorer, f"{rest} {whole}", joiner, [columns[one] for one in parts if one in columns]
                )


def _by_target_values(scorer: Scorer) -> Iterator[Proposal]:
    """The target's own cells show the parts, their order and what joins them."""
    for cut in (cut for target in scorer.target.elements if scorer.sources_for(target)[1:] for cut in cuts(target)):
        pairs = one_to_one(scorer.pairs_among(scorer.sources_for(cut.whole), cut.parts))
        if len(pairs) > 1 and cut.joiner:
            pairs.sort(key=lambda pair: cut.parts.index(pair.target))
            yield propose(MatchKind.MERGE, [pair.source for pair in pairs], [cut.whole], pairs, joiner=cut.joiner)


def _columns_of(parts: list[str], scorer: Scorer) -> dict[str, dict[str, Element]]:
    """The columns that are named as parts, by what else their names say: billing and shipping make two addresses."""
    groups: dict[str, dict[str, Element]] = defaultdict(dict)
    for column in scorer.source.elements:
        words = scorer.names.words(column)
        for part in parts:
            wanted = [Word(word, frozenset({word})) for word in phrase(part)]
            if all(any(_names_part(word, one) for word in words) for one in wanted):
                others = (word for word in words if not any(_names_part(word, one) for one in wanted))
                rest = [word.text for word in others if word.text not in grammar("light") | grammar("empty")]
                groups[" ".join((*column.context, *rest))].setdefault(part, column)
                break
    if parts == wholes()["name"][1]:
        _add_other_name(groups[""], parts, scorer)
    return groups


def _add_other_name(group: dict[str, Element], parts: list[str], scorer: Scorer) -> None:
    """Beside `Surname`, a bare `Name` is the given one unless it holds the surname too; and the other way round."""
    ends = {parts[0], parts[-1]}
    if len(missing := ends - group.keys()) != 1:
        return
    known = group[(ends - missing).pop()]
    for column in scorer.source.elements:
        if not column.context and [word.meanings >= {"name"} for word in scorer.names.words(column)] == [True]:
            rows = list(zip(known.profile.firsts, column.profile.firsts, strict=True))
            if 2 * sum(part in whole for part, whole in rows) < len(rows):
                group[missing.pop()] = column
            return


def _names_part(word: Word, part: Word) -> bool:
    return part.text in word.meanings or (part.text in grammar("parts with synonyms") and likeness(word, part) > 0.75)


def _is_named_as_a_part(target: Element, whole: str, scorer: Scorer) -> bool:
    """A `city` may answer to "location", but it wants the city alone."""
    own = " ".join(word.text for word in scorer.names.words(target))
    return any(whole.endswith(name) and own != name and own in parts for name, (_, parts) in wholes().items())


def _by_names(scorer: Scorer, name: str, joiner: str, columns: list[Element]) -> Iterator[Proposal]:
    rows = zip(*(column.profile.firsts for column in columns), strict=True)
    whole = Element(name, (name,), (), Profile([joiner.join(filter(None, row)) for row in rows]), whole=columns[0])
    for pair in one_to_one(scorer.pair(whole, target) for target in scorer.targets_for(whole)):
        if _is_named_as_a_part(pair.target, name, scorer):
            continue
        # The whole is not made of columns that the target wants one by one.
        kept = [one for one in columns if scorer.best_target(one) in (None, pair.target)]
        if len(kept) < len(columns):
            yield from _by_names(scorer, name, joiner, kept) if kept[1:] else ()
            continue
        # Where the target has values, they must be as long as the whole and not only as one of its parts.
        if (
            not pair.target.profile.texts
            or not whole.profile.texts
            or pair.target.profile.length > 0.7 * whole.profile.length
        ):
            proposal = propose(MatchKind.MERGE, columns, [pair.target], [pair], joiner=joiner)
            yield replace(proposal, worth=proposal.worth + MARGINS["further part"] * (len(columns) - 1))
