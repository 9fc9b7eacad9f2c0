"""The `tables` of a mapping's file."""

from collections.abc import Collection, Iterator
from typing import Annotated, Any, Literal, NamedTuple

import regex

from ontobase.errors import did_you_mean
from ontobase.matching.model import Match, MatchKind
from ontobase.matching.table_mapping import How, TableMapping
from ontobase.ontology.specs import Key, Spec, Texts, Within, as_data
from ontobase.ontology.yaml_file import YamlFile
from ontobase.values.units import currency_of, is_unit

_SHAPES = {
    MatchKind.DIRECT: (False, False),
    MatchKind.CONVERSION: (False, False),
    MatchKind.SPLIT: (False, True),
    MatchKind.SELECTION: (False, True),
    MatchKind.MERGE: (True, False),
    MatchKind.UNION: (True, False),
    MatchKind.HEADER: (True, True),
}
"""Whether a kind may have several sources, and several targets."""
_OWNERS = {
    "separator": MatchKind.SPLIT,
    "pattern": MatchKind.SPLIT,
    "joiner": MatchKind.MERGE,
    "classes": MatchKind.SELECTION,
    "headers": MatchKind.HEADER,
    "header_target": MatchKind.HEADER,
}
_PLAIN_KEYS = (*_OWNERS, "unit", "target_unit", "codes")

Problem = tuple[str, str, str]
"""The key that it is about, what is wrong, and the remedy."""


class Names(NamedTuple):
    """What a mapping may name."""

    properties: Collection[str]
    classes: Collection[str]


class MatchSpec(Spec):
    source: Texts = []
    target: Texts = []
    kind: Literal["direct", "split", "merge", "union", "selection", "header", "conversion"] | None = None
    separator: str | None = None
    pattern: str | None = None
    joiner: str = " "
    classes: dict[str, str] = {}
    headers: dict[str, str] = {}
    header_target: str | None = None
    unit: str | None = None
    target_unit: str | None = None
    codes: dict[str, str] = {}
    alternative: bool = False
    score: Annotated[float, Within(0, 1)] = 1.0
    samples: Texts = []


class TableSpec(Spec):
    sheet: str = ""
    read: How = "rows"
    matches: list[MatchSpec] = []
    unmatched: Texts | None = None
    optional: Texts = []


def table_of(spec: TableSpec, file: YamlFile, key: Key, names: Names | None) -> TableMapping:
    """What is wrong with it is reported to the file."""
    matches = tuple(map(_match, spec.matches))
    for index, (written, match) in enumerate(zip(spec.matches, matches, strict=True)):
        for name, problem, remedy in (*_problems(written, match), *(_unknown_names(match, names) if names else ())):
            file.report((*key, "matches", index, name), problem, remedy)
    table = TableMapping(
        spec.sheet, matches, None if spec.unmatched is None else tuple(spec.unmatched), tuple(spec.optional), spec.read
    )
    for header in set(spec.optional).difference(table.needed):
        file.report((*key, "optional"), f"no match has the source {header!r}", did_you_mean(header, table.needed))
    if spec.read == "rows" and not table.decided and not file.mistakes:
        file.report(key, "the table has no matches", "Add `matches`, or say `read: text` or `read: no`.")
    return table


def _match(spec: MatchSpec) -> Match:
    target = tuple(spec.target or dict.fromkeys(spec.classes.values()))
    details: dict[str, Any] = {name: getattr(spec, name) for name in _PLAIN_KEYS}
    source = tuple(spec.source or spec.headers)
    return Match(source, target, _kind(spec), spec.score, {}, tuple(spec.samples), spec.alternative, **details)


def _kind(spec: MatchSpec) -> MatchKind:
    """It may be left out wherever the other keys show it."""
    if spec.kind:
        return MatchKind(spec.kind)
    shown = next((kind for name, kind in _OWNERS.items() if name in spec.given), None)
    return shown or (MatchKind.SPLIT if spec.target[1:] else MatchKind.DIRECT)


def _problems(spec: MatchSpec, match: Match) -> Iterator[Problem]:
    many_sources, many_targets = _SHAPES[match.kind]
    for name in ("source", "target"):
        if not getattr(match, name):
            yield name, f"{name!r} is missing", "Add it."
    if match.source[1:] and not many_sources:
        yield "source", f"a {match.kind} match has one source", "Say `kind: merge` for one value, or `kind: union`."
    if match.target[1:] and not many_targets:
        yield "target", f"a {match.kind} match has one target", "Say `kind: split`, or write a match for each."
    for name, kind in _OWNERS.items():
        if name in spec.given and kind is not match.kind:
            yield name, f"{name!r} belongs to a {kind}, not to a {match.kind} match", "Remove it, or change `kind`."
    for name in ("unit", "target_unit"):
        if (unit := getattr(match, name)) and not (
            currency_of(unit) or is_unit("quantity", unit) or is_unit("duration", unit)
        ):
            yield name, f"unknown unit {unit!r}", "Write one such as kg, min or EUR."
    if match.kind is MatchKind.SELECTION and not match.classes:
        yield "classes", "a selection needs `classes`", "Give the class for each text, as in {van: Truck}."
    if match.kind is MatchKind.HEADER:
        yield from _header_problems(match)
    if match.pattern is not None:
        yield from _pattern_problems(match, match.pattern)


def _header_problems(match: Match) -> Iterator[Problem]:
    for header in match.headers.keys() - match.source:
        yield "headers", f"{header!r} is not among the sources", did_you_mean(header, match.source)
    if match.header_target is None and match.target[1:]:
        yield "target", "ticked columns fill one target", "Name the one that takes the header as `header_target`."
    elif match.header_target is not None and (len(set(match.target)) != 2 or match.header_target not in match.target):
        yield "header_target", "it must be one of two targets", "The one takes the header, and the other the cell."


def _pattern_problems(match: Match, pattern: str) -> Iterator[Problem]:
    if match.separator:
        yield "pattern", "a split has a separator or a pattern", "Remove one of them."
    try:
        groups = regex.compile(pattern).groups
    except (regex.error, RecursionError) as error:
        yield "pattern", f"the pattern is not valid: {error}", "Correct it, and put it in single quotes."
    else:
        if groups != len(match.target):
            problem = f"the pattern has {groups} groups for {len(match.target)} targets"
            yield "pattern", problem, "Give each target one, and write any other as (?:...)."


def _unknown_names(match: Match, names: Names) -> Iterator[Problem]:
    chosen = set(match.classes.values())
    if match.kind is MatchKind.SELECTION and not chosen.issubset(names.properties):
        for name in chosen.difference(names.classes):
            yield "classes", f"the ontology has no such subclass as {name!r}", did_you_mean(name, names.classes)
    elif not (match.kind is MatchKind.SELECTION and chosen.issubset(names.classes)):
        for name in set(match.target).difference(names.properties):
            yield "target", f"the ontology has no property {name!r}", did_you_mean(name, names.properties)


def table_data(table: TableMapping) -> dict[str, Any]:
    """Only the keys that say something."""
    spec = TableSpec(sheet=table.sheet, read=table.read, optional=list(table.optional))
    data: dict[str, Any] = as_data(spec)
    data |= {"matches": [_match_data(match) for match in table.matches]} if table.matches else {}
    return data if table.unmatched is None else data | {"unmatched": list(table.unmatched)}


def _match_data(match: Match) -> dict[str, Any]:
    details = {name: getattr(match, name) for name in _PLAIN_KEYS}
    spec = MatchSpec(alternative=match.is_alternative, score=match.score, samples=list(match.samples), **details)
    source, target = (list(names) if names[1:] else names[0] for names in (match.source, match.target))
    kind = {} if match.kind is MatchKind.DIRECT else {"kind": match.kind.value}
    joiner = {"joiner": match.joiner} if match.kind is MatchKind.MERGE else {}
    return {"source": source, "target": target, **kind, **joiner, **as_data(spec)}
