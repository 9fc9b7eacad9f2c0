"""Splits: the parts of a source column match several targets."""

from collections.abc import Iterator
from dataclasses import replace

from ontobase.matching.facets.expected import Span
from ontobase.matching.indirect.cuts import Cut, cuts
from ontobase.matching.model import MatchKind
from ontobase.matching.profile import Profile
from ontobase.matching.proposal import Proposal, one_to_one, propose
from ontobase.matching.schema import Element
from ontobase.matching.scoring import Scorer


def splits(scorer: Scorer) -> Iterator[Proposal]:
    for column in scorer.source.elements:
        for cut in cuts(column):
            yield from _by_cut(scorer, cut)
        yield from _by_frames(scorer, column)


def _by_cut(scorer: Scorer, cut: Cut) -> Iterator[Proposal]:
    whole = [replace(cut.whole, names=(cut.called,), whole=cut.whole)] if cut.called else []
    pieces = [*whole, *cut.parts]
    pairs = one_to_one(pair for piece in pieces for pair in scorer.pairs_among([piece], scorer.targets_for(piece)))
    pairs.sort(key=lambda pair: pieces.index(pair.source))
    parts = [pair.source for pair in pairs if pair.source in cut.parts]
    if len(parts) >= cut.least:
        pattern = ("^(?=(.+))" if len(parts) < len(pairs) else "") + cut.pattern_for(parts)
        how = {"separator": cut.separator} if cut.separator and parts == cut.parts else {"pattern": pattern}
        targets = [pair.target for pair in pairs]
        if cut.is_unordered:
            # A museum puts the height first and a shop the width, so the target's habit is the best guide.
            sides = targets[-len(parts) :] = sorted(targets[-len(parts) :], key=scorer.target.elements.index)
            how["doubt"] = f"does not say which figure is which, and is read as {' x '.join(one.key for one in sides)}"
        proposal = propose(MatchKind.SPLIT, [cut.whole], targets, pairs, **how)
        yield replace(proposal, spares=cut.whole).with_details(unit=parts[0].unit)


def _by_frames(scorer: Scorer, column: Element) -> Iterator[Proposal]:
    """`2012 Honda Civic`: several frames fire side by side, and between them they explain most of a cell."""
    texts = column.profile.probes
    if column.profile.family != "text" or column.profile.length > 200:
        return
    framed = {
        one: scorer.expected.firing(one.frame) for one in scorer.target.elements if one.frame and one.frame.finds_values
    }
    fired = {firing: [firing.longest(text) for text in texts] for firing in dict.fromkeys(framed.values())}
    often = {firing for firing, spans in fired.items() if sum(map(bool, spans)) >= 0.6 * len(texts)}
    found = {one: fired[firing] for one, firing in framed.items() if firing in often}
    taken: dict[Element, list[Span | None]] = {}
    # A person's pattern takes any run of capitals, so it has the last choice.
    for target, spans in sorted(
        found.items(), key=lambda item: (item[0].value_type == "person", -sum(map(bool, item[1])))
    ):
        free = [span if span and not _overlaps(span, row, taken) else None for row, span in enumerate(spans)]
        if sum(map(bool, free)) >= 0.6 * len(texts):
            taken[target] = free
    covered = sum(end - start for spans in taken.values() for start, end in filter(None, spans))
    if len(taken) > 1 and covered >= 0.5 * sum(map(len, texts)):
        pairs = []
        for target in filter(taken.__contains__, scorer.target.elements):
            cells = [text[slice(*span)] if span else "" for text, span in zip(texts, taken[target], strict=True)]
            pairs.append(scorer.pair(Element(column.key, ("",), (), Profile(cells), whole=column), target))
        if len(pairs := [pair for pair in pairs if pair.odds > 0]) > 1:
            yield replace(propose(MatchKind.SPLIT, [column], [pair.target for pair in pairs], pairs), spares=column)


def _overlaps(span: Span, row: int, taken: dict[Element, list[Span | None]]) -> bool:
    return any(span[0] < other[1] and other[0] < span[1] for spans in taken.values() if (other := spans[row]))
