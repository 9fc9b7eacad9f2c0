"""From the values chosen in a region to a record, with its identity, confidence, evidence and warnings."""

from __future__ import annotations

from array import array
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, replace
from hashlib import blake2b
from typing import TYPE_CHECKING

from ontobase.document.model import Document
from ontobase.ontology.model import Class, Property
from ontobase.recognize.candidate import Candidate
from ontobase.recognize.targets import Shape, Target, name_words
from ontobase.recognize.vocabulary import words_of
from ontobase.records.assign import Assignment
from ontobase.records.fit import Span
from ontobase.records.model import Evidence, Record, RecordWarning
from ontobase.records.nested import Values, group
from ontobase.records.seen import Seen
from ontobase.values.model import Amount, Value, spell

if TYPE_CHECKING:
    from ontobase.records.validation import Judgement, Validator

_MOST_SHOWN = 200

Confidences = dict[Candidate, float]


@dataclass
class Origin:
    """The source that records come from. It spans all its parts, as offsets and repeats do."""

    name: str
    iri: str
    offset: int = 0
    """Where the current part starts in the source's text."""

    def __post_init__(self) -> None:
        self._hash = blake2b(f"{self.iri}\0".encode(), digest_size=16)
        self._seen = Seen()
        self._repeats: Counter[bytes] = Counter()

    def record_id(self, scope: str, text: str) -> str:
        return self.record_ids([scope], [text])[0]

    def record_ids(self, scopes: Iterable[str], texts: Iterable[str]) -> list[str]:
        """A hash of the source, the class, the region's text and which repeat of it this is; never of the values."""
        said = [f"{scope}\0{text}".encode() for scope, text in zip(scopes, texts, strict=False)]
        keys = list(map(self._digest, said))
        for index in self._seen.repeats(array("Q", b"".join(keys))[::2]):
            self._repeats[keys[index]] += 1
            keys[index] = self._digest(b"%s\0%d" % (said[index], self._repeats[keys[index]]))
        return [f"urn:ontobase:record:{key.hex()}" for key in keys]

    def _digest(self, said: bytes) -> bytes:
        digest = self._hash.copy()
        digest.update(said)
        return digest.digest()


class Assembler:
    def __init__(
        self,
        document: Document,
        origin: Origin,
        with_evidence: bool,
        min_confidence: float,
        validator: Validator | None = None,
    ) -> None:
        self._document = document
        self._origin = origin
        self._with_evidence = with_evidence
        self._min_confidence = min_confidence
        self._validator = validator
        self._judgement: Judgement | None = None

    def record(self, shape: Shape, spans: list[Span], assignment: Assignment, confidences: Confidences) -> Record:
        if self._validator:
            self._judgement = self._validator.judge(assignment.chosen, confidences)
            confidences = self._judgement.confidences
        record = self._record(shape, shape.classes[0].name, spans, assignment.chosen, confidences)
        if self._validator and self._judgement:
            self._validator.settle(record, self._judgement.checked)
        lost = [RecordWarning(one.target.name, self._text(one)[:_MOST_SHOWN], cause) for one, cause in assignment.lost]
        explained = {warning.property for warning in lost}
        record.warnings = [*lost, *(one for one in record.warnings if one.text or one.property not in explained)]
        return record

    def _text(self, candidate: Candidate) -> str:
        return self._document.text[candidate.start : candidate.end]

    def _record(self, shape: Shape, scope: str, spans: list[Span], values: Values, confidences: Confidences) -> Record:
        text = "\n".join([self._document.text[start:end] for start, end in spans])
        cls = self._class_of(shape, values, text)
        record = Record(self._origin.record_id(scope, text), cls, self._origin.name, self._origin.iri, 0.0, {})
        scores: list[float] = []
        for name, prop in cls.properties.items():
            part = shape.parts.get(name)
            if isinstance(part, Target):
                own = self._kept(record, prop, values[part]) if part in values else []
                if self._judgement:
                    record.warnings += self._failed_checks(self._judgement, name, own)
                if own := self._sure(record, prop, own, confidences) if self._min_confidence else own:
                    record.found[name] = [one.value for one in own if one.value is not None]
                    scores.append(max([confidences[one] for one in own]))
                    if self._with_evidence:
                        record.evidence[name] = [self._evidence(one, confidences[one]) for one in own]
            elif part and (nested := self._nested(record, prop, part, values, confidences)):
                scores.append(max(one.confidence for one in nested))
        missing = self._note_missing(record)
        record.confidence = round(sum(scores) / max(1, len(scores)) * (record.completeness() if missing else 1), 2)
        return record

    def _failed_checks(self, judgement: Judgement, name: str, candidates: list[Candidate]) -> list[RecordWarning]:
        doubted = [one for one in candidates if one in judgement.verdicts]
        # A value that stands nowhere in the text, such as a language, is named by itself.
        return [
            replace(warning, text=warning.text or spell(one.value or "")[:_MOST_SHOWN])
            for one in doubted
            for warning in (self._warning(name, one, cause) for cause in judgement.verdicts[one].causes)
        ]

    def _class_of(self, shape: Shape, values: Values, text: str) -> Class:
        return _best_class(shape, values, text) if len(shape.classes) > 1 else shape.classes[0]

    def _groups(self, shape: Shape, values: Values) -> list[Values]:
        return group(self._document, shape, values)

    def _warning(self, name: str, candidate: Candidate, cause: str) -> RecordWarning:
        return RecordWarning(name, self._text(candidate)[:_MOST_SHOWN], cause)

    def _kept(self, record: Record, prop: Property, candidates: list[Candidate]) -> list[Candidate]:
        """Each value once. Amounts that share one `NAME_unit` must all be in it."""
        if not prop.count.many:
            return candidates[:1]
        kept: dict[Value | None, Candidate] = {}
        for one in candidates:
            if (
                isinstance(one.value, Amount)
                and prop.frame.type == "money"
                and prop.frame.unit not in (None, one.value.unit)
            ):
                record.warnings.append(self._warning(prop.name, one, f"it is not in {prop.frame.unit}"))
            else:
                kept.setdefault(one.value, one)
        # A list may say "100 g butter" for the pastry and again for the filling. Many repeats are a copy of the list.
        is_itemized = (
            prop.frame.type == "text" and not prop.frame.lexicon and all(one.has("label") for one in candidates)
        )
        is_itemized = (
            is_itemized and bool(prop.frame.phrases) and len({one.line for one in candidates}) == len(candidates)
        )
        return (candidates if is_itemized and 3 * len(kept) > 2 * len(candidates) else list(kept.values()))[
            : prop.count.most
        ]

    def _sure(
        self, record: Record, prop: Property, candidates: list[Candidate], confidences: Confidences
    ) -> list[Candidate]:
        for one in candidates:
            if confidences[one] < self._min_confidence:
                cause = f"its confidence of {confidences[one]} is below {self._min_confidence}"
                record.warnings.append(self._warning(prop.name, one, cause))
        return [one for one in candidates if confidences[one] >= self._min_confidence]

    def _nested(
        self, record: Record, prop: Property, shape: Shape, values: Values, confidences: Confidences
    ) -> list[Record]:
        own = {target: values[target] for target in shape.targets() if target in values}
        groups = self._groups(shape, own) if prop.count.many else [own] if own else []
        nested = []
        for index, members in enumerate(groups):
            candidates = [one for found in members.values() for one in found]
            start, end = min(one.start for one in candidates), max(one.end for one in candidates)
            if prop.count.most is not None and index >= prop.count.most:
                cause = f"more values than the count of {prop.count.most} allows"
                record.warnings.append(RecordWarning(prop.name, self._document.text[start:end][:_MOST_SHOWN], cause))
                continue
            inner = self._record(shape, f"{record.id} {prop.name}", [(start, end)], members, confidences)
            if self._min_confidence and not inner.found:
                record.warnings += [
                    replace(one, property=f"{prop.name}.{one.property}") for one in inner.warnings if one.text
                ]
                continue
            nested.append(inner)
            if self._with_evidence:
                entry = self._evidence_at(start, end, inner.type, inner.confidence)
                record.evidence.setdefault(prop.name, []).append(entry)
        if nested:
            record.found[prop.name] = list(nested)
        return nested

    def _note_missing(self, record: Record) -> int:
        missing = 0
        for name, prop in record.cls.properties.items():
            if prop.count.least and (count := len(record.found.get(name, ()))) < prop.count.least:
                cause = (
                    f"{prop.count.least} values are required, and {count} found" if count else "required, and not found"
                )
                if not (self._min_confidence and any(one.property == name for one in record.warnings)):
                    record.warnings.append(RecordWarning(name, "", cause))
                missing += 1
        return missing

    def _evidence(self, candidate: Candidate, confidence: float) -> Evidence:
        clues = tuple(
            (name, round(candidate.weight_of(name), 2)) for name, strength in candidate.clues.items() if strength
        )
        if self._judgement and (verdict := self._judgement.verdicts.get(candidate)):
            weights = candidate.target.weights
            clues += tuple((name, round(weights[name] * strength, 2)) for name, strength in verdict.clues)
        return self._evidence_at(candidate.start, candidate.end, candidate.rule, confidence, clues)

    def _evidence_at(
        self, start: int, end: int, rule: str, certainty: float, clues: tuple[tuple[str, float], ...] = ()
    ) -> Evidence:
        offset, document = self._origin.offset, self._document
        place = document.place(start, end)
        return Evidence(document.text[start:end], offset + start, offset + end, place, rule, round(certainty, 2), clues)


def _best_class(shape: Shape, values: Values, text: str) -> Class:
    """The class whose own properties and keywords the region shows most. A tie goes to the more general one."""
    top, folded = shape.classes[0], f" {' '.join(words_of(text))} "
    held = {
        name
        for name, part in shape.parts.items()
        if any(target in values for target in (part.targets() if isinstance(part, Shape) else (part,)))
    }

    def support(cls: Class) -> tuple[float, int]:
        below_top = [one for one in cls.lineage() if one not in top.lineage()]
        phrases = [
            [" ".join(name_words(one.name)), *(" ".join(words_of(word)) for word in one.keywords)] for one in below_top
        ]
        mentions = sum(any(f" {phrase} " in folded for phrase in own) for own in phrases)
        return 1.5 * mentions + len(held & cls.properties.keys()), -len(below_top)

    return max(shape.classes, key=support)
