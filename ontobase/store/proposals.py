"""Near matches: entities that may be one. They are only proposed, and a person merges them or keeps them apart."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from difflib import SequenceMatcher
from functools import lru_cache
from itertools import combinations
from math import log
from time import time
from typing import NamedTuple
from unicodedata import normalize

from ontobase.errors import UsageError
from ontobase.output.columns import parts, value_text
from ontobase.records.model import Record
from ontobase.store.database import note_change
from ontobase.store.decisions import remember
from ontobase.store.entities import Entities
from ontobase.store.keys import ENTITY, entities_of
from ontobase.store.merging import Member
from ontobase.store.view import View
from ontobase.values.model import Amount, Value

_LARGEST_BLOCK = 12
"""A value that more things have is too common to pair them by. This keeps the work in step with their number."""
_LEAST_SCORE = 0.7
_LEAST_ALIKE = 0.85
_ACCENT = re.compile(r"[\u0300-\u036f]")
_SPARE = re.compile(r"(?<!\d)0+(?=\d)|[\s!-/:-@\[-`{-~\u2010-\u2027]")


@dataclass(frozen=True)
class ProposedMerge:
    """Two entities, by their IRIs, that may be one."""

    first: str
    second: str
    score: float
    """From 0 to 1: how much of what both state agrees, where rare values count for more."""
    reason: str
    first_values: str
    """The beginning of its values, to know it by."""
    second_values: str


@dataclass(frozen=True)
class DecidedMerge:
    """Two entities that a person has merged or kept apart."""

    first: str
    second: str
    is_same: bool
    summary: str


class _Thing(NamedTuple):
    name: str
    family: str
    sources: frozenset[str]
    key: str
    values: dict[str, frozenset[str]]
    shown: str


def propose(view: View, ontologies: Iterable[str]) -> list[ProposedMerge]:
    """The likeliest first."""
    entities = Entities(view)
    rows = view.connection.execute("SELECT first, second FROM merges WHERE NOT is_same").fetchall()
    apart = {frozenset(map(entities.resolve, pair)) for pair in rows}
    found = (one for name in ontologies for one in _proposals(list(_things(entities.all(name)))))
    undecided = (one for one in found if frozenset((one.first, one.second)) not in apart)
    return sorted(undecided, key=lambda one: (-one.score, one.first, one.second))


def decide_merge(view: View, first: str, second: str, is_same: bool) -> None:
    sides = [_side(view, iri) for iri in (first, second)]
    if len(kinds := {f"a {_family(one.record)} of {one.stored.ontology}" for _, one in sides}) > 1:
        raise UsageError(f"{' and '.join(sorted(kinds))} cannot be one thing")
    pair = [name for name, _ in sides]
    view.connection.execute("DELETE FROM merges WHERE (first, second) IN (VALUES (?1, ?2), (?2, ?1))", pair)
    if not is_same and (entities := Entities(view)).resolve(first) == entities.resolve(second):
        raise UsageError("they are one entity by their key or by other merges; correct the key, or undo those merges")
    for member in (member for name, member in sides if not name.startswith(ENTITY)):
        remember(view, member.stored)
    summary = " and ".join(value_text(member.record)[:80] for _, member in sides)
    view.connection.execute("INSERT INTO merges VALUES (?, ?, ?, ?, ?)", (*sorted(pair), is_same, time(), summary))
    note_change(view.connection, pair[0])


def decided_merges(view: View) -> list[DecidedMerge]:
    rows = view.connection.execute("SELECT first, second, is_same, summary FROM merges ORDER BY decided")
    return [DecidedMerge(first, second, bool(is_same), summary) for first, second, is_same, summary in rows]


def _side(view: View, iri: str) -> tuple[str, Member]:
    """By its key where it has one, which outlives its records."""
    member = next(Entities(view).own_members(iri), None)
    if member is None:
        raise UsageError(f"the knowledge base has no record or entity {iri}")
    keys = [] if iri.startswith(ENTITY) else entities_of(member.record, member.stored.ontology)
    return next(iter(keys), iri), member


def _family(record: Record) -> str:
    return list(record.cls.lineage())[-1].name


def _things(records: Iterable[Record]) -> Iterator[_Thing]:
    seen = set()
    for record in records:
        for prefix, part in parts(record):
            if (not prefix or part.id.startswith(ENTITY)) and part.id not in seen:
                seen.add(part.id)
                yield _thing(part)


def _thing(record: Record) -> _Thing:
    values = {name: frozenset(map(_loose, own)) - {""} for name, own in record.found.items()}
    key = [values.pop(name, frozenset()) for name in record.cls.key] if record.id.startswith(ENTITY) else []
    sources = frozenset([record.source_iri, *(one.source_iri for one in record.merged_from)])
    key_text = "/".join(min(one, default="") for one in key)
    stated = {name: own for name, own in values.items() if own}
    return _Thing(record.id, _family(record), sources, key_text, stated, value_text(record)[:100])


def _loose(value: Value | Record) -> str:
    """Without accents, punctuation, spaces and leading zeros. A number only loses its unit."""
    if isinstance(value, Amount):
        return f"{float(value.value)}"
    if not isinstance(value, str | Record):
        return value_text(value)
    return _loose_text(value_text(value))


@lru_cache(maxsize=4096)
def _loose_text(text: str) -> str:
    return _SPARE.sub("", (text if text.isascii() else _ACCENT.sub("", normalize("NFKD", text))).casefold())


def _proposals(things: list[_Thing]) -> Iterator[ProposedMerge]:
    blocks: dict[tuple[str, str, str], list[int]] = {}
    for index, thing in enumerate(things):
        for name, own in (*thing.values.items(), ("", [thing.key] if thing.key else [])):
            for value in own:
                blocks.setdefault((thing.family, name, value), []).append(index)
    small = (block for block in blocks.values() if 1 < len(block) <= _LARGEST_BLOCK)
    counts = Counter({value: len(block) for value, block in blocks.items()})
    for first, second in {pair for block in small for pair in combinations(block, 2)}:
        if proposal := _compared(things[first], things[second], counts, len(things)):
            yield proposal


def _compared(one: _Thing, other: _Thing, counts: Counter[tuple[str, str, str]], total: int) -> ProposedMerge | None:
    has_same_key = bool(one.key) and one.key == other.key
    # One document seldom describes a thing twice, but often lists things that are much alike.
    if not has_same_key and not one.sources.isdisjoint(other.sources):
        return None
    shared = [name for name in one.values if name in other.values]
    rarest = {name: min(counts[one.family, name, value] for value in one.values[name]) for name in shared}
    weights = {name: log(1 + total / count) for name, count in rarest.items()}
    agreeing = [name for name in shared if _agree(one.values[name], other.values[name])]
    score = sum(weights[name] for name in agreeing) / sum(weights.values()) if shared else 0.5
    if has_same_key:
        return _proposal(one, other, 0.8 + score / 5, "their keys differ only in punctuation")
    if len(agreeing) < 2 or score < _LEAST_SCORE:
        return None
    if one.key and other.key and not _are_alike(one.key, other.key):
        return None
    reason = f"{'their keys are alike, and ' * bool(one.key and other.key)}they agree on {', '.join(agreeing)}"
    return _proposal(one, other, score * (1 - 0.5 ** (len(agreeing) + 1)), reason)


def _proposal(one: _Thing, other: _Thing, score: float, reason: str) -> ProposedMerge:
    first, second = sorted((one, other), key=lambda thing: thing.name)
    return ProposedMerge(first.name, second.name, round(score, 2), reason, first.shown, second.shown)


def _agree(own: frozenset[str], theirs: frozenset[str]) -> bool:
    if len(own) == len(theirs) == 1 and own != theirs:
        return min(own).isalpha() and _are_alike(min(own), min(theirs))
    return 2 * len(own & theirs) > min(len(own), len(theirs))


def _are_alike(text: str, other: str) -> bool:
    text, other = text[:200], other[:200]
    # No letter that the other lacks can match. That rules out most pairs, and costs far less than a matcher.
    if 2 * min(len(text) - len({*text} - {*other}), len(other)) / (len(text) + len(other)) < _LEAST_ALIKE:
        return False
    matcher = SequenceMatcher(None, text, other, autojunk=False)
    return matcher.quick_ratio() >= _LEAST_ALIKE and matcher.ratio() >= _LEAST_ALIKE
