"""Columns that the matches leave over, and that it would be a silent loss not to read."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import pairwise

from ontobase import values
from ontobase.document.sheet import Sheet
from ontobase.matching.model import Match, MatchKind
from ontobase.ontology.names import name_words
from ontobase.recognize.reader import BARE_NUMBER
from ontobase.recognize.targets import Target
from ontobase.values.label_units import Stands, written_units
from ontobase.values.units import currency_of, unit_of
from ontobase.values.words import words

_NUMBER = re.compile(r"\d+")
_BY_PLACE = 0.6
_WIDEST_GAP = 2
_LONGEST_NAME = 200


def completed(matches: Sequence[Match], sheet: Sheet, targets: Mapping[str, Target]) -> list[Match]:
    decided = [match for match in matches if not match.is_alternative]
    used = {header for match in decided for header in match.source}
    free = {column.header: index for index, column in enumerate(sheet.columns) if column.header not in used}
    filled = {name for match in decided for name in match.target}
    namesakes = list(_namesakes(free, {name: one for name, one in targets.items() if name not in filled}))
    filled.update(match.target[0] for match in namesakes)
    namesakes += _by_header_unit(free, {name: one for name, one in targets.items() if name not in filled}, sheet)
    whole = []
    for match in (*matches, *namesakes):
        if not match.is_alternative and match.kind in (MatchKind.DIRECT, MatchKind.UNION):
            target = targets[match.target[0]]
            match = _with_siblings(match, free) if target.most != 1 else _with_unit_column(match, target, sheet, free)
        whole.append(match)
    return whole


def with_title(matches: Sequence[Match], sheet: Sheet, targets: Mapping[str, Target], noun: str) -> list[Match]:
    """In a list of wines the names stand under `Wine`. Else a required title is the first free column of names."""
    decided = [match for match in matches if not match.is_alternative]
    name = next((name for name, one in targets.items() if one.frame.type == "title" and "." not in name), None)
    if name is None or not decided or any(name in match.target for match in decided):
        return list(matches)
    used = {header for match in decided for header in match.source}
    naming = [column.header for index, column in enumerate(sheet.columns) if _are_names(sheet.values(index))]
    if header := next((one for one in naming if name_words(one) == name_words(noun)), None):
        return [
            Match((header,), (name,), score=0.9, shares={"names": 0.9}),
            *(one for one in matches if header not in one.source),
        ]
    if (
        targets[name].required
        and len(decided) > 1
        and (header := next((one for one in naming if one not in used), None))
    ):
        doubt = f"is read as {name}, which no other column names"
        return [*matches, Match((header,), (name,), score=0.5, shares={"structure": 0.5}, doubt=doubt)]
    return list(matches)


def _are_names(texts: list[str]) -> bool:
    wordy = [text for text in texts if 2 * sum(map(str.isalpha, text)) > len(text) and len(text) < _LONGEST_NAME]
    return len(set(wordy)) > 0.7 * len(texts)


def by_place(direct: Sequence[Match], sheet: Sheet, names: Sequence[str]) -> list[Match]:
    """As many columns as properties between two matches are each other's. Without headings, so are those at an end."""
    used, filled = {match.source[0] for match in direct}, {match.target[0] for match in direct}
    is_headed = any(column.path for column in sheet.columns)
    # Marks in the margin are no column of the form.
    headers = [
        column.header
        for at, column in enumerate(sheet.columns)
        if column.header in used or column.path or 4 * len(sheet.values(at)) > len(sheet.sample)
    ]
    anchors = sorted((headers.index(match.source[0]), names.index(match.target[0])) for match in direct)
    if any(first > last for (_, first), (_, last) in pairwise(anchors)):
        return []  # The ontology was not written in this form's order.
    ends = anchors if is_headed or len(anchors) < 2 else [(-1, -1), *anchors, (len(headers), len(names))]
    gaps = ((headers[left + 1 : right], names[first + 1 : last]) for (left, first), (right, last) in pairwise(ends))
    return [
        Match((header,), (name,), score=_BY_PLACE, shares={"structure": _BY_PLACE})
        for free, wanted in gaps
        if len(free) == len(wanted) <= _WIDEST_GAP and filled.isdisjoint(wanted)
        for header, name in zip(free, wanted, strict=True)
    ]


def widened(direct: Sequence[Match], indirect: Sequence[Match]) -> list[Match]:
    """An indirect match that the headings speak for takes the place of the direct ones inside it, and of no others."""
    matches = list(direct)
    for new in (one for one in indirect if one.shares.get("names")):
        near = [old for old in matches if {*old.source} & {*new.source} or {*old.target} & {*new.target}]
        if all({*old.source} <= {*new.source} and {*old.target} <= {*new.target} for old in near):
            matches = [*(old for old in matches if old not in near), new]
    return matches


def _namesakes(free: dict[str, int], targets: Mapping[str, Target]) -> Iterator[Match]:
    """A column with a property's very name is matched even against its values, which are then reported.

    Failing that, one that every record must have takes a column with one of its keywords for a name.
    """
    spellings = [(name, name) for name in sorted(targets)]
    spellings += [
        (word, name) for name, one in targets.items() if one.required for word in (*one.keywords, *one.frame.hints)
    ]
    headers, found = {tuple(name_words(header)): header for header in reversed(list(free))}, set[str]()
    spellings += [(f"({word})", name) for name, one in targets.items() for word in one.frame.keywords]
    for spelling, name in spellings:
        if spelling[0] == "(":  # A keyword as the unit, as in `Energy (kcal)`.
            headers |= {tuple(name_words(spelling)): one for one in free if one.lower().endswith(spelling.lower())}
        if name not in found and (key := tuple(name_words(spelling))) and (header := headers.pop(key, "")) in free:
            found.add(name)
            del free[header]
            yield Match((header,), (name,), score=0.5, shares={"names": 0.5})


def _by_header_unit(free: dict[str, int], targets: Mapping[str, Target], sheet: Sheet) -> Iterator[Match]:
    """Figures under `£`, `Each ex VAT` or `Term (months)` go to the one sum, or length of time, that has no column."""
    for kind in ("money", "duration"):
        names = [name for name, one in targets.items() if one.frame.type == kind and not one.needs_keyword]
        for header, index in free.items() if len(names) == 1 else ():
            target, texts, unit = targets[names[0]], sheet.values(index), _unit_in(header, kind)
            rest = set(name_words(header)) - {*name_words(unit or ""), *words("words of sums"), *words("prepositions")}
            # A header that says more may name another sum, which only a required property would rather have than none.
            is_meant = not rest or kind == "duration" or (target.required and rest.isdisjoint(target.unless))
            if unit is not None and is_meant and texts and all(map(BARE_NUMBER.fullmatch, texts)):
                doubt = f"is read as {names[0]}, which no other column names" if rest and kind == "money" else ""
                del free[header]
                yield Match((header,), (names[0],), score=0.5, shares={"expected": 0.5}, unit=unit or None, doubt=doubt)
                break


def _unit_in(header: str, kind: str) -> str | None:
    """Empty for a sum whose header states no currency."""
    written = written_units(header, Stands.IN_BRACKETS, Stands.INSIDE)
    if kind == "duration":
        spellings = (one.spelling for one in written if len(one.spelling) > 2)
        return next((one for one in spellings if values.read(kind, f"2 {one}")), None)
    signs = (currency_of(one.spelling) for one in written)
    return next(filter(None, signs), None if words("words of sums").isdisjoint(name_words(header)) else "")


def _with_siblings(match: Match, free: Mapping[str, int]) -> Match:
    """`Child 2 name` is whatever `Child 1 name` is."""
    stems = {_NUMBER.sub("#", header) for header in match.source}
    siblings = [header for header in free if _NUMBER.sub("#", header) in stems]
    if not siblings:
        return match
    source = sorted((*match.source, *siblings), key=lambda header: [int(one[:9]) for one in _NUMBER.findall(header)])
    return replace(match, source=tuple(source), kind=MatchKind.UNION)


def _with_unit_column(match: Match, target: Target, sheet: Sheet, free: Mapping[str, int]) -> Match:
    """An amount's unit may stand in the next column, or the currency of all in one."""
    if not target.prop.has_unit or match.unit:
        return match
    is_money = target.frame.type == "money"
    place = next(index for index, column in enumerate(sheet.columns) if column.header == match.source[0])
    near = {header: index for header, index in free.items() if is_money or index == place + 1}
    units = [
        header
        for header, index in near.items()
        if (texts := sheet.values(index)) and all(map(currency_of if is_money else unit_of, texts))
    ]
    units = [header for header in units if near[header] == place + 1] or units
    if len(units) != 1 or any(character.isalpha() or character in "$€£¥" for character in "".join(sheet.values(place))):
        return match
    return replace(match, source=(*match.source, *units), kind=MatchKind.MERGE)
