"""The headers of a document's table that no keyword names, matched to targets by the names facet."""

from functools import lru_cache

from ontobase.document.sheet import Column
from ontobase.matching import schema
from ontobase.matching.facets.names import NamesFacet
from ontobase.matching.weights import DOUBT, WEIGHTS
from ontobase.recognize.targets import Target


@lru_cache(maxsize=1024)
def named_targets(headers: tuple[str, ...], targets: tuple[Target, ...]) -> dict[Target, str]:
    """Each target's header, where the names are enough for a match and the header fits no other target as well."""
    columns = [schema.of_column(Column(header, (header,)), ()) for header in headers]
    properties = {schema.of_target(target): target for target in targets}
    facet = NamesFacet(schema.Schema(columns), schema.Schema(list(properties)))
    found: list[tuple[float, str, Target]] = []
    for column in columns:
        sums = {one: _sum(facet.clues(column, one)) for one in facet.hopefuls(column)}
        best = [one for one in sums if sums[one] == max(sums.values()) > DOUBT]
        found += [(sums[one], column.key, properties[one]) for one in best if len(best) == 1]
    return {target: header for _, header, target in sorted(found, key=lambda one: one[0])}


def _sum(clues: dict[str, float]) -> float:
    return sum(WEIGHTS["names"][clue] * strength for clue, strength in clues.items())
