"""The properties that a page might have, each with the places that speak for it."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cache
from typing import Any

import regex

from ontobase import bundled, values
from ontobase.document.model import Document
from ontobase.document.sheet import Column, Row, Sheet
from ontobase.drafting.fields import Field, is_content
from ontobase.matching.table_ontology import table_spec
from ontobase.ontology import load
from ontobase.ontology.model import MAIN, Ontology
from ontobase.ontology.names import frames_named_by, name_words, unused
from ontobase.recognize.candidate import Candidate
from ontobase.recognize.finder import Finder
from ontobase.recognize.interpret import Interpreter
from ontobase.recognize.reader import Reader
from ontobase.recognize.recognizer import recognize
from ontobase.recognize.targets import lay_out
from ontobase.recognize.vocabulary import words_of
from ontobase.values.model import Amount
from ontobase.values.words import lexicon_rows, words

FOLDER = bundled.FRAMES / "drafting"

MAX_PROPERTIES = 40

_MOST_SAMPLED = 200
_SUM = regex.compile(r"\p{Sc} ?\d|\d ?\p{Sc}")


@dataclass(eq=False)
class Proposal:
    name: str
    spec: dict[str, Any]
    fields: list[Field]
    is_named: bool = True
    """Whether the page names it, and it is not only a kind of value that was found there."""

    @property
    def is_title(self) -> bool:
        return self.spec.get("frame") == "title"


def distinct(proposals: Iterable[Proposal]) -> list[Proposal]:
    """The first of each name, and no more than a person would look through."""
    kept: dict[str, Proposal] = {}
    for proposal in proposals:
        kept.setdefault(proposal.name, proposal)
    return list(kept.values())[:MAX_PROPERTIES]


def titled(proposals: list[Proposal]) -> tuple[Proposal, ...]:
    """A title, which a label may name, and then the others in the order of the page."""
    named = next((one for one in proposals if one.name in words("named title") and not one.spec), None)
    title = named or Proposal(unused("title", [one.name for one in proposals]), {}, [], is_named=False)
    others = sorted((one for one in proposals if one is not named), key=lambda one: one.fields[0].start)
    return (replace(title, spec={"frame": "title"}), *others)


def named_proposals(document: Document, fields: Iterable[Field]) -> list[Proposal]:
    """One for each label. Its values are typed as a table's column would be."""
    groups: defaultdict[tuple[str, ...], list[Field]] = defaultdict(list)
    for field in fields:
        groups[tuple(name_words(field.label))].append(field)
    return [one for one in (_named(document, group) for group in groups.values()) if not _is_form_field(document, one)]


def _is_form_field(document: Document, proposal: Proposal) -> bool:
    """In a form, what follows "Email" is the next field's label."""
    marks = {"email": "@", "url": "."}
    mark = marks.get("".join(frames_named_by(proposal.name)[:1]), "")
    return not any(mark in document.text[field.start : field.end] for field in proposal.fields)


def _named(document: Document, fields: list[Field]) -> Proposal:
    label, texts = fields[0].label, [document.text[one.start : one.end] for one in fields[:_MOST_SAMPLED]]
    sheet = Sheet("", (Column(label, (label,)),), [Row(number, [text]) for number, text in enumerate(texts, 1)])
    ((name, spec),) = table_spec(sheet, "row")["classes"]["Row"]["properties"].items()
    named = frames_named_by(name)[:1]
    if spec["frame"] in ("integer", "number") and named in (["money"], ["identifier"]):
        spec["frame"] = named[0]
    if named == ["money"] and spec["frame"] == "text" and all(map(_SUM.search, texts)):
        spec["frame"] = "money"
    if spec["frame"] == "text":
        del spec["frame"]
    return Proposal(name, spec | ({"count": "0..*"} if fields[0].is_listed else {}), fields)


@cache
def _probes() -> tuple[Ontology, Finder]:
    ontology = load.load(FOLDER / "probes.yaml", {})
    return ontology, Finder(lay_out(ontology, ontology.record_class()))


@cache
def _measures() -> dict[str, str]:
    return {unit: name for name, *units in lexicon_rows((FOLDER / "measures.txt").read_text("utf-8")) for unit in units}


def found_proposals(document: Document, taken: Iterable[Field]) -> list[Proposal]:
    """One for each bundled frame that fires outside the values that are `taken`, and for each kind of quantity."""
    ontology, finder = _probes()
    written = ontology.definition[MAIN]["classes"][ontology.record_class().name]["properties"]
    proposals: dict[str, Proposal] = {}
    for match in _firm_matches(document, finder, taken):
        name, spec = match.target.name, written[match.target.name]
        spec = {"frame": spec} if isinstance(spec, str) else dict(spec)
        if match.target.frame.type == "quantity":
            amounts = (one.value for one in values.read("quantity", document.text[match.start : match.end]))
            unit = next((amount.unit for amount in amounts if isinstance(amount, Amount)), None)
            if unit not in _measures():
                continue
            name, spec["unit"] = _measures()[unit], unit
        proposal = proposals.setdefault(name, Proposal(name, spec, [], is_named=False))
        proposal.fields.append(Field("", match.start, match.end))
    return [replace(one, spec=_with_words_said(document, one)) for one in proposals.values()]


def _with_words_said(document: Document, proposal: Proposal) -> dict[str, Any]:
    """Of a probe's keywords, those that stand beside its values."""
    near = (document.text[max(0, field.start - 30) : field.end + 10] for field in proposal.fields[:_MOST_SAMPLED])
    said, spec = f" {' '.join(words_of(' '.join(near)))} ", proposal.spec
    kept = {key: [word for word in spec.get(key, ()) if f" {word} " in said] for key in ("keywords", "unless")}
    return {key: value for key, value in (spec | kept).items() if value}


def _firm_matches(document: Document, finder: Finder, taken: Iterable[Field]) -> Iterator[Candidate]:
    """The longest of those that overlap: a date, and not the year in it."""
    used = bytearray(len(document.text))
    for field in taken:
        used[field.start : field.end] = b"\1" * (field.end - field.start)
    candidates = recognize(Reader(finder, document, Interpreter(document, None, None))).candidates
    for one in sorted(candidates, key=lambda one: (one.start, -one.end)):
        is_firm = (
            one.score > 0
            and one.recognized
            and not one.has("weak pattern", "struck through")
            and is_content(document, one.line)
        )
        if is_firm and not any(used[one.start : one.end]):
            used[one.start : one.end] = b"\1" * (one.end - one.start)
            yield one
