"""Group the values of a nested class, of which a record has several, into one set for each nested record."""

from bisect import bisect_left, bisect_right
from collections import Counter

from ontobase.document.model import Document
from ontobase.recognize.candidate import Candidate
from ontobase.recognize.keywords import sentence_starts
from ontobase.recognize.targets import Shape, Target
from ontobase.records.fit import Span, disagree
from ontobase.values.people import may_be_same_person

Values = dict[Target, list[Candidate]]

_LOOK_BACK = 200


def doubt_values_in_nested_lists(document: Document, candidates: list[Candidate]) -> None:
    """A line item has a code and a total too. They are not the order's, if the order has its own elsewhere."""
    claimed = {
        one.start for one in candidates if one.target.in_nested_list and one.has("beside a value") and one.is_supported
    }
    for candidate in (
        candidates if claimed else ()
    ):  # "Jo Doe, wife" is one of a list, and not what the record is about.
        if candidate.start in claimed and candidate.has("rival keyword") and not candidate.is_supported:
            candidate.add("in a nested list")
    cells = {document.cell(one.line) for one in candidates if one.score > 0 and one.target.in_nested_list}
    held = Counter(cell.parent for cell in cells if cell and cell.last - cell.first < 3)
    if not held:
        return
    outer = [one for one in candidates if one.score > 0 and "." not in one.target.name]
    inside = {one for one in outer if (cell := document.cell(one.line)) and held[cell.parent] > 1}
    stated = {one.target for one in outer if one not in inside and one.has("label", "keyword")}
    for candidate in inside:
        if candidate.target in stated or candidate.clues.get("label", 0) < 0.65:
            candidate.add("in a nested list")


def group(document: Document, shape: Shape, values: Values) -> list[Values]:
    """Each value of the anchor starts a nested record, and takes the other values that stand with it."""
    held = [target for target in shape.targets() if target in values]
    if shape.anchor and shape.anchor not in held and shape.anchor.prop.count.least:
        return []
    singles = (target for target in held if not target.prop.count.many)
    anchor = shape.anchor if shape.anchor in held else next(singles, None)
    if anchor is None:
        return [values] if values else []
    anchors, others = values[anchor], [target for target in held if target is not anchor]
    groups: list[Values] = [{anchor: [one]} for one in anchors]
    for target in others:
        for index, candidate in _owners(document, anchors, values[target]):
            groups[index].setdefault(target, []).append(candidate)
        if not target.prop.count.many:
            _keep_nearest(groups, anchors, target)
            _share_along_lists(groups, anchors, target)
    return _without_repeats(groups, anchor)


def _owners(document: Document, anchors: list[Candidate], candidates: list[Candidate]) -> list[tuple[int, Candidate]]:
    """A value goes to the anchor that shares the smallest scope with it; between two, as the first value does."""
    starts = [anchor.start for anchor in anchors]
    owners = []
    for candidate in candidates:
        if candidate.anchor is not None:
            index = bisect_left(starts, candidate.anchor)
            owners += [(index, candidate)] if starts[index : index + 1] == [candidate.anchor] else []
            continue
        for start, end in _scopes(document, candidate):
            low, high = bisect_left(starts, start), bisect_left(starts, end)
            if low < high:
                after = bisect_right(starts, candidate.start)
                first = candidates[bisect_left(candidates, start, key=lambda one: one.start)]
                precedes = first.start < starts[low] or _touches(document, candidate, anchors[min(after, high - 1)])
                is_aside = after > low and document.text[anchors[after - 1].end : candidate.start] == " ("
                index = after if precedes and not is_aside else after - 1
                if low <= index < high:
                    owners.append((index, candidate))
                break
    return owners


def _touches(document: Document, value: Candidate, anchor: Candidate) -> bool:
    """In "Jo (aunt), his son Al", `son` is Al's although the first relation follows its name."""
    return anchor.start - value.end == 1 and document.text[value.end] == " "


def _scopes(document: Document, candidate: Candidate) -> list[Span]:
    """Its sentence, and then the blocks around it."""
    offset, end = document.line_span(candidate.line)
    low, high = max(offset, candidate.start - 2000), min(end, candidate.end + 2000)
    edges = [low, *(low + at for at in sentence_starts(document.text[low:high])), high]
    index = bisect_right(edges, candidate.start)
    sentence = (edges[index - 1], edges[index])
    if len(edges) > 2 and end - offset > _LOOK_BACK:  # In prose, the next sentence is about something else.
        return [sentence]
    return [sentence, (offset, end), *((block.start, block.end) for block in document.holder(candidate.line).lineage())]


def _keep_nearest(groups: list[Values], anchors: list[Candidate], target: Target) -> None:
    for values, anchor in zip(groups, anchors, strict=True):
        if own := values.get(target):
            values[target] = [max(own, key=lambda one: (one.has("label"), -abs(one.start - anchor.start)))]


def _share_along_lists(groups: list[Values], anchors: list[Candidate], target: Target) -> None:
    """In "sons Al, Bo and Cy" the word before the list holds for all of it."""
    for index in range(1, len(groups)):
        shared = groups[index - 1].get(target)
        is_before_list = shared and shared[0].start < anchors[index - 1].start and target.frame.lexicon
        if shared and is_before_list and target not in groups[index] and anchors[index].has("listed with"):
            groups[index][target] = shared


def _without_repeats(groups: list[Values], anchor: Target) -> list[Values]:
    """Prose names a person again, often by less of the name. Two items of one list or table stay two."""
    kept: list[Values] = []
    for values in groups:
        name = values[anchor][0]
        earlier = (other for other in kept[-_LOOK_BACK:] if _is_repeat(other, values, anchor))
        same = (
            next(earlier, None) if anchor.frame.type == "person" or not name.has("fills its field", "label") else None
        )
        if same is None:
            kept.append(values)
            continue
        if len(str(name.value)) > len(str(same[anchor][0].value)):
            same[anchor] = [name]
        for target, own in values.items():
            same.setdefault(target, own)
    return kept


def _is_repeat(earlier: Values, later: Values, anchor: Target) -> bool:
    one, other = earlier[anchor][0], later[anchor][0]
    if anchor.frame.type == "person":
        if not may_be_same_person(str(one.value), str(other.value)):
            return False
    elif one.value != other.value:
        return False
    shared = [target for target in later if target is not anchor and target in earlier and not target.prop.count.many]
    return not any(disagree(earlier[target][0], later[target][0]) for target in shared)
