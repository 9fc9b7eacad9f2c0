"""The parts of a page that a table can fill: it does not reach across a gutter into running text."""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from operator import attrgetter

from ontobase.layout.model import Box
from ontobase.layout.tables.phrases import Phrase, extent, find_lines
from ontobase.layout.tables.strokes import Stroke

_MIDDLE = attrgetter("middle")


def find_zones(phrases: list[Phrase], level: Sequence[Stroke], em: float) -> list[list[Phrase]]:
    zones = [sorted(phrases, key=_MIDDLE)]
    for paragraph in reversed(_paragraphs(phrases)):
        index = next(index for index, zone in enumerate(zones) if paragraph[0] in zone)
        if parts := _parted(zones[index], extent(paragraph), level, em):
            zones[index : index + 1] = filter(None, parts)
    return zones


def _paragraphs(phrases: list[Phrase]) -> list[list[Phrase]]:
    """Three or more long lines above each other, of about one width. The longest paragraph comes last."""
    found: list[list[Phrase]] = []
    unfinished: list[list[Phrase]] = []
    for phrase in sorted((one for one in phrases if one.is_wordy), key=_MIDDLE):
        unfinished = [one for one in unfinished if phrase.middle - one[-1].middle < 2.3 * phrase.size]
        for paragraph in unfinished:
            last = paragraph[-1]
            if abs(last.left - phrase.left) < 2.5 * phrase.size and abs(last.right - phrase.right) < 0.25 * last.width:
                paragraph.append(phrase)
                break
        else:
            found.append([phrase])
            unfinished.append(found[-1])
    return sorted((one for one in found if len(one) >= 3 and _runs_on(one)), key=len)


def _runs_on(lines: list[Phrase]) -> bool:
    """The long labels of a table's rows each begin anew."""
    return sum(one.text[0].islower() for one in lines[1:]) >= 0.4 * (len(lines) - 1)


def _parted(zone: list[Phrase], paragraph: Box, level: Sequence[Stroke], em: float) -> list[list[Phrase]]:
    """What is above, on either side of and below the gutter beside a paragraph, if there is one."""
    start, end = bisect_left(zone, paragraph.top, key=_MIDDLE), bisect_right(zone, paragraph.bottom, key=_MIDDLE)
    right = [one for one in zone[start:end] if one.left > paragraph.right]
    left = [one for one in zone[start:end] if one.right < paragraph.left]
    if _is_labelled(paragraph, left, em):
        return []
    for beside in (right, left):
        if not beside or _is_cell(paragraph, beside, level, em):
            continue
        edge = min(one.left for one in right) if beside is right else max(one.right for one in left)
        gutter = (edge + paragraph.right) / 2 if beside is right else (edge + paragraph.left) / 2
        walls = [one.middle for one in zone if one.left < gutter < one.right]
        walls += [one.at for one in level if one.start + em < gutter < one.end - em]
        top = max((y for y in walls if y < paragraph.top), default=-em) + em / 2
        bottom = min((y for y in walls if y > paragraph.bottom), default=float("inf")) - em / 2
        first, last = bisect_left(zone, top, key=_MIDDLE), bisect_right(zone, bottom, key=_MIDDLE)
        sides = [[one for one in zone[first:last] if (one.centre < gutter) == side] for side in (True, False)]
        if all(sides):
            return [zone[:first], *sides, zone[last:]]
    return []


def _is_labelled(paragraph: Box, left: list[Phrase], em: float) -> bool:
    """Whether it begins level with a short label, under which there is little more."""
    label = min(left, key=attrgetter("left"), default=None)
    if label is None or label.is_wordy or sum(map(str.isalpha, label.text)) < 3:
        return False
    labels = [one for one in left if one.left < label.right]
    is_sparse = len(labels) <= paragraph.height / (3 * em) and not any(one.is_wordy for one in labels)
    return is_sparse and abs(labels[0].top - paragraph.top) < em / 2


def _is_cell(paragraph: Box, beside: list[Phrase], level: Sequence[Stroke], em: float) -> bool:
    """A long description has little beside it but figures, or has rules close by that run under its neighbours too."""
    lines = find_lines(beside)
    is_prose = 2 * sum(one.is_wordy for one in beside) > len(beside)
    if not is_prose and len(lines) <= max(1, paragraph.height / (2.4 * em)):
        return True
    box = extent(beside)
    left, right = min(box.left, paragraph.left) + em, max(box.right, paragraph.right) - em
    across = [one.at for one in level if one.start < left and one.end > right]
    is_near = any(paragraph.top - 3 * em < y < paragraph.bottom + 3 * em for y in across)
    is_page_column = (
        is_prose and len(beside) == len(lines) and abs(box.width - paragraph.right + paragraph.left) < 2 * em
    )
    return (
        len(across) > 2
        and across[0] < paragraph.top
        and across[-1] > paragraph.bottom
        and is_near
        and not is_page_column
    )
