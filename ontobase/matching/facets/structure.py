"""The structure facet: whether two elements stand in like places in schemas that match."""

from collections.abc import Mapping, Sequence
from math import log10

from ontobase.matching.facets import Clues
from ontobase.matching.schema import Element, Role, Schema, is_called_subject
from ontobase.matching.wording import written_words

Scores = Mapping[tuple[Element, Element], float]

_FEW = 100


class StructureFacet:
    """It builds on the scores that the pairs have from the other facets."""

    def __init__(self, source: Schema, target: Schema, scores: Scores) -> None:
        self._source, self._target, self._scores = source, target, scores
        self._best = _best_scores(scores)
        self._partners = _firm_partners(scores)
        self._best_left = _best_scores({pair: one for pair, one in scores.items() if self._are_free(*pair)})
        smaller = min(source.elements, target.elements, key=len)
        self._kinship = sum(self._best.get(one, 0) for one in smaller) / (len(smaller) + 1)
        self._fewest_left = sum(one not in self._partners for one in smaller)
        self._beside = {
            one: (schema.elements[max(0, at - 1) : at], schema.elements[at + 1 : at + 2])
            for schema in (source, target)
            for at, one in enumerate(schema.elements)
        }
        self._matched_names = {written_words(one.names[0]) for one in self._partners}

    def _are_free(self, source: Element, target: Element) -> bool:
        return self._partners.get(source, target) is target and self._partners.get(target, source) is source

    def clues(self, source: Element, target: Element) -> Clues:
        score = self._scores.get((source, target), 0)
        rival = max(self._best.get(source, 0), self._best.get(target, 0))
        clues = {"kindred schemas": self._kinship, "best of each other": float(0 < score >= 0.9 * rival)}
        if self._source.is_graph:
            return clues | self._in_graph(source, target)
        clues["many to choose from"] = max(0, log10(len(self._target.elements) / _FEW))
        if score and source.profile.texts and target.profile.texts and self._are_free(source, target):
            lead = score / max(self._best_left[source], self._best_left[target])
            clues["left for each other"] = self._kinship * lead * min(1, 3 / max(1, self._fewest_left))
        return clues | self._in_table(source, target) | self._of_subjects(source, target, rival - score)

    def _in_table(self, source: Element, target: Element) -> Clues:
        # "Seller phone" is the likelier phone where "Seller" has a match.
        names = [written_words((one.whole or one).names[0]) for one in (source, target)]
        clues = {"qualifier matches": float(any(name[1:] and name[:1] in self._matched_names for name in names))}
        sides = zip(self._beside.get(source, ((), ())), self._beside.get(target, ((), ())), strict=True)
        clues["neighbours match"] = sum(self._fit(own, theirs) for own, theirs in sides) / 2
        if source is self._source.key and target is self._target.key:
            clues["both key the row"] = min(1, len(self._partners) / 4)
        return clues

    def _of_subjects(self, source: Element, target: Element, lag: float) -> Clues:
        """`lag` is how much better a match one of them has."""
        if source is self._source.subject and target is self._target.subject:
            # Any two tables have such columns, so something else must show that their rows are of one sort.
            is_borne_out = (
                self._partners
                or not source.profile.words.keys().isdisjoint(target.profile.words)
                or _are_people(source, target)
            )
            return {"both name the row": (1 if is_called_subject(target) and is_borne_out else 0.4) * (1 - lag / 2)}
        if target is self._target.subject and is_called_subject(target) and self._source.subject and not source.whole:
            return {"another names the row": 1}
        subject = self._source.subject
        if subject and source.whole and source.whole.key != subject.key and _are_people(subject, source.whole):
            return {"another names the row": 1}  # A bare surname is that of the row's own person.
        return {}

    def _in_graph(self, source: Element, target: Element) -> Clues:
        clues = {}
        for relation in ("parent", "child"):
            clues[f"{relation} matches"] = self._fit(source.neighbours.get(relation), target.neighbours.get(relation))
        for relation in ("domain", "range") if source.role is not Role.CLASS else ():
            own, theirs = source.neighbours.get(relation), target.neighbours.get(relation)
            if own and theirs:
                fit = self._fit(own, theirs)
                near = max(
                    fit, 0.7 * self._fit(_with_parents(own), theirs), 0.7 * self._fit(own, _with_parents(theirs))
                )
                clues[f"other {relation}"] = 1 - near
        return clues

    def _fit(self, own: Sequence[Element] | None, theirs: Sequence[Element] | None) -> float:
        return max((self._scores.get((a, b), 0) for a in own or () for b in theirs or ()), default=0)


def _are_people(*elements: Element) -> bool:
    return all(one.profile.kinds["person"] > 0.3 or one.value_type == "person" for one in elements)


def _best_scores(scores: Scores) -> dict[Element, float]:
    best: dict[Element, float] = {}
    for pair, score in scores.items():
        for element in pair:
            best[element] = max(score, best.get(element, 0))
    return best


def _firm_partners(scores: Scores) -> dict[Element, Element]:
    partners: dict[Element, Element] = {}
    for source, target in sorted((pair for pair in scores if scores[pair] > 0.5), key=lambda pair: -scores[pair]):
        if source not in partners and target not in partners:
            partners |= {source: target, target: source}
    return partners


def _with_parents(classes: list[Element]) -> list[Element]:
    parents = [parent for one in classes for parent in one.neighbours.get("parent", ())]
    return [*parents, *(above for one in parents for above in one.neighbours.get("parent", ()))]
