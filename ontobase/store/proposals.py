"""Near matches: entities that may be one. They are only proposed, and a person merges them or keeps them apart."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from difflib import SequenceMatcher
from functools import lru_cache
from itertools import chain
from math import log
from operator import itemgetter
from time import time
from typing import NamedTuple
from unicodedata import normalize

from ontobase.errors import UsageError
from ontobase.ontology.model import Class
from ontobase.output.columns import parts, value_text
from ontobase.records.model import Record
from ontobase.store.database import note_change
from ontobase.store.decisions import remember
from ontobase.store.entities import Entities
from ontobase.store.keys import ENTITY, entities_of, folded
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


Texts = tuple[str, ...]
"""The loose spellings of a property's values, sorted and each once."""
Blocks = dict[str, dict[str, list[int]]]
"""For each property and spelling, the things that have it. Keys stand under the empty name."""


class _Thing(NamedTuple):
    name: str
    family: str
    sources: tuple[str, ...]
    key: str
    values: dict[str, Texts]
    stated: tuple[Value | Record, ...]


def propose(view: View, ontologies: Iterable[str]) -> list[ProposedMerge]:
    """The likeliest first."""
    entities = Entities(view)
    rows = view.connection.execute("SELECT first, second FROM merges WHERE NOT is_same").fetchall()
    apart = {frozenset(map(entities.resolve, pair)) for pair in rows}
    found = (one for name in ontologies for one in _proposals(list(_things(entities.all(name)))))
    undecided = (one for one in found if frozenset((one.first, one.second)) not in apart)
    return sorted(undecided, key=lambda one: (-one.score, one.first, one.second))


def decide_merge(view: View, first: str, second: str, is_same: bool) -> None:
    entities = Entities(view)
    sides = [_side(entities, iri) for iri in (first, second)]
    if len(kinds := {f"a {_family(one.record.cls)} of {one.stored.ontology}" for _, one in sides}) > 1:
        raise UsageError(f"{' and '.join(sorted(kinds))} cannot be one thing")
    pair = [name for name, _ in sides]
    view.connection.execute("DELETE FROM merges WHERE (first, second) IN (VALUES (?1, ?2), (?2, ?1))", pair)
    if not is_same and len(set(map(Entities(view).resolve, (first, second)))) == 1:
        raise UsageError("they are one entity by their key or by other merges; correct the key, or undo those merges")
    for member in (member for name, member in sides if not name.startswith(ENTITY)):
        remember(view, member.stored)
    summary = " and ".join(value_text(member.record)[:80] for _, member in sides)
    view.connection.execute("INSERT INTO merges VALUES (?, ?, ?, ?, ?)", (*sorted(pair), is_same, time(), summary))
    note_change(view.connection, pair[0])


def decided_merges(view: View) -> list[DecidedMerge]:
    rows = view.connection.execute("SELECT first, second, is_same, summary FROM merges ORDER BY decided")
    return [DecidedMerge(first, second, bool(is_same), summary) for first, second, is_same, summary in rows]


def _side(entities: Entities, iri: str) -> tuple[str, Member]:
    """By its key where it has one, which outlives its records."""
    member = next(entities.own_members(iri), None)
    if member is None:
        raise UsageError(f"the knowledge base has no record or entity {iri}")
    keys = [] if iri.startswith(ENTITY) else entities_of(member.record, member.stored.ontology)
    return next(iter(keys), iri), member


def _family(cls: Class) -> str:
    return list(cls.lineage())[-1].name


def _things(records: Iterable[Record]) -> Iterator[_Thing]:
    seen = set()
    for record in records:
        for prefix, part in parts(record):
            if (not prefix or part.id.startswith(ENTITY)) and part.id not in seen:
                seen.add(part.id)
                yield _thing(part)


def _thing(record: Record) -> _Thing:
    values = {name: texts for name, own in record.found.items() if (texts := _texts(own))}
    key = [values.pop(name, ("",))[0] for name in record.cls.key] if record.id.startswith(ENTITY) else []
    sources = (record.source_iri, *(one.source_iri for one in record.merged_from))
    stated = tuple(chain.from_iterable(record.found.values()))
    return _Thing(record.id, _family(record.cls), sources, "/".join(key), values, stated)


def _texts(values: Sequence[Value | Record]) -> Texts:
    if len(values) == 1 and not isinstance(values[0], Record):
        return _one_text(values[0])
    return tuple(sorted({*map(_loose, values)} - {""}))


@lru_cache(maxsize=2**16, typed=True)
def _one_text(value: Value) -> Texts:
    """Most values recur, and so share their spelling."""
    return (text,) if (text := _loose(value)) else ()


def _loose(value: Value | Record) -> str:
    """Without accents, punctuation, spaces and leading zeros. A number loses only its unit and its trailing zeros."""
    if isinstance(value, Amount):
        return folded(value.value)
    if not isinstance(value, str | Record):
        return folded(value)
    text = value_text(value)
    return _SPARE.sub("", (text if text.isascii() else _ACCENT.sub("", normalize("NFKD", text))).casefold())


def _proposals(things: list[_Thing]) -> Iterator[ProposedMerge]:
    for family in dict.fromkeys(one.family for one in things):
        own = [one for one in things if one.family == family]
        blocks = _blocks(own)
        for index, thing in enumerate(own):
            if others := [own[other] for other in _partners(thing, blocks) if other > index]:
                yield from _compared(thing, others, blocks, len(things))


def _blocks(things: list[_Thing]) -> Blocks:
    blocks: Blocks = defaultdict(lambda: defaultdict(list))
    for index, thing in enumerate(things):
        for name, texts in thing.values.items():
            for text in texts:
                blocks[name][text].append(index)
        if thing.key:
            blocks[""][thing.key].append(index)
    return blocks


def _partners(thing: _Thing, blocks: Blocks) -> set[int]:
    own = [blocks[name][text] for name, texts in thing.values.items() for text in texts]
    return set().union(*[block for block in (*own, blocks[""].get(thing.key, [])) if len(block) <= _LARGEST_BLOCK])


def _compared(one: _Thing, others: list[_Thing], blocks: Blocks, total: int) -> Iterator[ProposedMerge]:
    # One document seldom describes a thing twice, but often lists things that are much alike.
    sources = set(one.sources)
    if not (others := [other for other in others if _have_same_key(one, other) or sources.isdisjoint(other.sources)]):
        return
    rarest = {name: min([len(blocks[name][text]) for text in texts]) for name, texts in one.values.items()}
    weights = {name: log(1 + total / count) for name, count in sorted(rarest.items(), key=itemgetter(1))}
    spare = (1 - _LEAST_SCORE) * sum(weights.values())
    for other in others:
        if (_have_same_key(one, other) or _differ_within(one, other, weights, spare)) and (
            proposal := _judged(one, other, weights)
        ):
            yield proposal


def _have_same_key(one: _Thing, other: _Thing) -> bool:
    return one.key == other.key != ""


def _differ_within(one: _Thing, other: _Thing, weights: dict[str, float], spare: float) -> bool:
    """The heaviest properties come first, and rule out most pairs."""
    for name, weight in weights.items():
        if name in other.values and not _agree(one.values[name], other.values[name]) and (spare := spare - weight) < 0:
            return False
    return True


def _judged(one: _Thing, other: _Thing, weights: dict[str, float]) -> ProposedMerge | None:
    shared = [name for name in one.values if name in other.values]
    agreeing = [name for name in shared if _agree(one.values[name], other.values[name])]
    score = sum(weights[name] for name in agreeing) / sum(weights[name] for name in shared) if shared else 0.5
    if _have_same_key(one, other):
        return _proposal(one, other, 0.8 + score / 5, "their keys differ only in punctuation")
    if len(agreeing) < 2 or score < _LEAST_SCORE:
        return None
    if one.key and other.key and not _are_alike(one.key, other.key):
        return None
    reason = f"{'their keys are alike, and ' * bool(one.key and other.key)}they agree on {', '.join(agreeing)}"
    return _proposal(one, other, score * (1 - 0.5 ** (len(agreeing) + 1)), reason)


def _proposal(one: _Thing, other: _Thing, score: float, reason: str) -> ProposedMerge:
    first, second = sorted((one, other), key=lambda thing: thing.name)
    shown = (", ".join(map(value_text, thing.stated))[:100] for thing in (first, second))
    return ProposedMerge(first.name, second.name, round(score, 2), reason, *shown)


def _agree(own: Texts, theirs: Texts) -> bool:
    if len(own) == len(theirs) == 1:
        return own == theirs or (own[0].isalpha() and _are_alike(own[0], theirs[0]))
    return 2 * len({*own} & {*theirs}) > min(len(own), len(theirs))


@lru_cache(maxsize=4096)
def _are_alike(text: str, other: str) -> bool:
    text, other = text[:200], other[:200]
    # No letter that the other lacks can match. That rules out most pairs, and costs far less than a matcher.
    if 2 * min(len(text) - len({*text} - {*other}), len(other)) / (len(text) + len(other)) < _LEAST_ALIKE:
        return False
    matcher = SequenceMatcher(None, text, other, autojunk=False)
    return matcher.quick_ratio() >= _LEAST_ALIKE and matcher.ratio() >= _LEAST_ALIKE
