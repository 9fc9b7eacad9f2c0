"""The one column and the one target that are left of a kind, in schemas that match for the most part."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator

from ontobase.matching.facets.expected import TELLING
from ontobase.matching.model import MatchKind
from ontobase.matching.proposal import Proposal, propose
from ontobase.matching.schema import Element
from ontobase.matching.scoring import Scorer

_LEAST_MATCHED = 0.5


def leftovers(scorer: Scorer, taken: Collection[Element]) -> Iterator[Proposal]:
    """`Joined` is the `enrolment date` where no other date is left on either side."""
    schemas = scorer.source.elements, scorer.target.elements
    if max(sum(one in taken for one in elements) / (len(elements) + 1) for elements in schemas) < _LEAST_MATCHED:
        return
    sources = _by_kind(scorer, (one for one in schemas[0] if one not in taken), is_source=True)
    targets = _by_kind(scorer, (one for one in schemas[1] if sources and one not in taken), is_source=False)
    pairs = dict.fromkeys(
        (*own, *targets[kind]) for kind, own in sources.items() if len(own) == len(targets[kind]) == 1
    )
    for source, target in pairs:
        is_alone = sum(source in pair or target in pair for pair in pairs) == 1
        if is_alone and not scorer.pair(source, target).has_objection:
            doubt = f"is read as {target.key}, which no other column names"
            evidence = [scorer.given(source, target, "structure", "only fit")]
            yield propose(MatchKind.DIRECT, [source], [target], evidence, doubt=doubt)


def _by_kind(scorer: Scorer, elements: Iterable[Element], is_source: bool) -> dict[str, list[Element]]:
    found = defaultdict(list)
    for one in elements:
        if one.dimension or one.profile.texts:
            kinds = [one.dimension] if one.dimension else list(filter(one.profile.is_of, TELLING))
        else:
            expected = scorer.expected.expectation(one, is_source)
            kinds = sorted(expected.kinds - {"boolean", "integer"}) if expected.is_firm and not one.frame else []
        for kind in kinds:
            found[kind].append(one)
    return found
