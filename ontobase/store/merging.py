"""The records of one entity as one record. Of rival values the best supported is shown, and all are kept."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from datetime import date, datetime
from math import prod
from typing import NamedTuple

from ontobase.ontology.model import Class, Property
from ontobase.records.model import Conflict, Evidence, Provenance, Record
from ontobase.store.keys import entities_of, folded
from ontobase.store.view import ACCEPTED, Stored
from ontobase.values.model import Amount, PartialDate, Value

_MOST_COMPARED = 50
"""Among more rivals than this, a vague value is not tried against the exact ones."""


class Member(NamedTuple):
    """A record that describes an entity, and the stored one that it is, or is inside."""

    record: Record
    stored: Stored
    prefix: str = ""
    """The dotted way to it from that one."""

    @property
    def provenance(self) -> Provenance:
        return Provenance(self.stored.record.id, self.record.source, self.record.source_iri)


class _Claim(NamedTuple):
    value: Value | Record
    evidence: Evidence
    member: Member
    is_corrected: bool
    path: str


def merged(name: str, members: Sequence[Member]) -> Record:
    """Several members need their evidence."""
    first = members[0].record
    provenance = tuple(dict.fromkeys(one.provenance for one in members))
    if len(members) == 1:
        return first if name == first.id else replace(first, id=name, merged_from=provenance)
    confidence = max(one.record.confidence for one in members)
    record = Record(name, _class_of(members), first.source, first.source_iri, confidence, {}, merged_from=provenance)
    record.review = all(one.record.review for one in members)
    conflicts = {prop.name: own for prop in record.cls.properties.values() if (own := _settle(record, prop, members))}
    record.conflicts = conflicts or None
    warnings = (warning for one in members for warning in one.record.warnings)
    record.warnings = list(dict.fromkeys(one for one in warnings if one.text or one.property not in record.found))
    return record


def _class_of(members: Sequence[Member]) -> Class:
    """The most specific. It takes in the properties of the others, so that no value is lost."""
    counts = Counter(one.record.cls for one in members)
    best = max(counts, key=lambda cls: (len(list(cls.lineage())), counts[cls]))
    lacking = {name: prop for cls in counts for name, prop in cls.properties.items() if name not in best.properties}
    return replace(best, properties={**best.properties, **lacking}) if lacking else best


def _settle(record: Record, prop: Property, members: Sequence[Member]) -> list[Conflict]:
    """Give the record its values of a property. If some had to be left out, return all the rivals."""
    groups = _agreeing([claim for member in members for claim in _claims(member, prop.name)])
    ranked = sorted(groups, key=_support, reverse=True)
    is_corrected = bool(ranked) and _support(ranked[0])[0]
    fitting = [one for one in ranked if _fits(prop, one[0].value) and _support(one)[0] == is_corrected]
    chosen = {id(one) for one in fitting[: prop.count.most]}
    if shown := [one for one in groups if id(one) in chosen]:
        record.found[prop.name] = list(map(_value, shown))
        record.evidence[prop.name] = [replace(one[0].evidence, source=one[0].member.provenance) for one in shown]
    others = [one for one in ranked if id(one) not in chosen]
    rivals = [*shown, *others] if others else []
    return [Conflict(_value(one), tuple(dict.fromkeys(claim.member.provenance for claim in one))) for one in rivals]


def _claims(member: Member, name: str) -> list[_Claim]:
    record, path = member.record, f"{member.prefix}{name}."
    is_corrected = any(f"{one}.".startswith(path) for one in member.stored.corrected)
    pairs = zip(record.found.get(name, ()), record.evidence.get(name, ()), strict=True)
    return [_Claim(value, entry, member, is_corrected, path) for value, entry in pairs]


def _fits(prop: Property, value: Value | Record) -> bool:
    """A record of an earlier version of the ontology may have another kind of value."""
    return isinstance(value, Record) == bool(prop.nested) and isinstance(value, Amount) == prop.has_unit


def _agreeing(claims: Sequence[_Claim]) -> list[list[_Claim]]:
    """Groups in the order of their first claims, each led by its best. A repeat within one record stays a repeat."""
    groups: dict[tuple[str, int], list[_Claim]] = {}
    repeats: Counter[tuple[int, str]] = Counter()
    for claim in claims:
        text = _identity(claim)
        repeats[id(claim.member), text] += 1
        groups.setdefault((text, repeats[id(claim.member), text]), []).append(claim)
    found = [sorted(one, key=lambda claim: _support([claim]), reverse=True) for one in groups.values()]
    for group in list(found) if len(found) <= _MOST_COMPARED else ():
        fuller = [other for other in found if other is not group and _adds_to(group, other)]
        if len(fuller) == 1:
            fuller[0] += group
            found = [other for other in found if other is not group]
    return found


def _identity(claim: _Claim) -> str:
    entities = entities_of(claim.value, claim.member.stored.ontology) if isinstance(claim.value, Record) else []
    return entities[0] if entities else folded(claim.value)


def _adds_to(group: list[_Claim], other: list[_Claim]) -> bool:
    if {id(one.member) for one in group} & {id(one.member) for one in other}:
        return False
    value, exact = group[0].value, other[0].value
    if isinstance(value, Record) and isinstance(exact, Record):
        return _are_compatible([one.value for one in (*group, *other) if isinstance(one.value, Record)])
    return not any(one.is_corrected for one in group) and _is_vaguer(value, exact)


def _is_vaguer(value: Value | Record, exact: Value | Record) -> bool:
    """As 1911 is than 3 May 1911, and `$450` or `450` than `450 USD`."""
    if isinstance(value, Amount) and isinstance(exact, Amount):
        is_dollars = value.unit == "$" and (exact.unit or "").endswith("D")
        return value.value == exact.value and exact.unit is not None and (value.unit is None or is_dollars)
    if isinstance(value, PartialDate) and isinstance(exact, PartialDate | date):
        return all(getattr(value, one) in (None, getattr(exact, one)) for one in ("year", "month", "day"))
    return isinstance(exact, datetime) and value == exact.date()


def _are_compatible(records: Sequence[Record]) -> bool:
    """They have a value in common, and none that excludes another's."""
    shared = False
    for name, prop in records[0].cls.properties.items():
        own = [{folded(value) for value in one.found[name]} for one in records if name in one.found]
        if len(own) > 1 and not prop.count.many and len(set().union(*own)) > 1:
            return False
        shared |= len(own) == len(records) and bool(set.intersection(*own))
    return shared


def _support(group: Sequence[_Claim]) -> tuple[bool, float, bool, float]:
    """A person's latest word comes first, and then the chance that not all of its sources, each once, are wrong."""
    by_source: dict[str, float] = {}
    for claim in group:
        source = claim.member.record.source_iri
        by_source[source] = max(by_source.get(source, 0), min(claim.evidence.confidence, 0.99))
    doubt = prod(1 - sureness for sureness in sorted(by_source.values()))
    corrections = [one.member.stored.decided for one in group if one.is_corrected]
    is_accepted = any(one.member.stored.verdict == ACCEPTED for one in group)
    return bool(corrections), max(corrections, default=0), is_accepted, -doubt


def _value(group: Sequence[_Claim]) -> Value | Record:
    first = group[0].value
    if not isinstance(first, Record):
        return first
    members = [Member(one.value, one.member.stored, one.path) for one in group if isinstance(one.value, Record)]
    return replace(merged(first.id, members), merged_from=())
