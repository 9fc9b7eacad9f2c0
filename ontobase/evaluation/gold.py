"""A gold file, read as the records that each source should give."""

from collections.abc import Iterable
from dataclasses import dataclass
from decimal import Decimal
from functools import cache
from pathlib import Path
from typing import Any

from w3lib.encoding import html_to_unicode

from ontobase.errors import UsageError
from ontobase.evaluation.gold_jsonl import json_objects
from ontobase.evaluation.gold_sources import GoldSource, gold_sources
from ontobase.evaluation.meanings import Label, LabelReader
from ontobase.evaluation.model import ANY, SOURCE, TYPE, UNLABELLED, Description, Fact, GoldProblem
from ontobase.evaluation.names import Names, folded, known_name
from ontobase.ontology.model import Class, Ontology, Property
from ontobase.output.columns import column_names
from ontobase.sources import STANDARD_INPUT
from ontobase.sources.reading import Reading
from ontobase.values.locales import find_locale
from ontobase.values.model import spell
from ontobase.values.reading import Convention


@dataclass
class Gold:
    sources: list[GoldSource]
    properties: list[str]
    """The dotted names of the properties that are labelled, in the ontology's order."""


def read_gold(path: Path, ontology: Ontology, cls: Class, locale: str | None, reading: Reading) -> Gold:
    """Raises `UsageError` with the file, the line and the remedy."""
    text, builder = _text(path), _GoldBuilder(ontology, cls)
    try:
        objects, usual = _objects(text, ontology, cls)
        for line, record in objects:
            builder.add(record, line)
        builder.read_labels(usual, locale)
    except GoldProblem as problem:
        raise UsageError(f"{path}:{problem}") from None
    if not builder.records:
        raise UsageError(f"{path}: there is no row under the header")
    return Gold(gold_sources(builder.records, path.parent, reading), builder.properties())


def _text(path: Path) -> str:
    try:
        text = html_to_unicode(None, path.read_bytes())[1]
    except OSError as error:
        raise UsageError(f"cannot read the gold file {path}: {error.strerror}") from error
    if not text.strip():
        raise UsageError(f"{path}: the gold file is empty")
    if "\0" in text:
        raise UsageError(f"{path}: this is a workbook or other binary data; save it as CSV or JSON Lines, in UTF-8")
    return text.replace("\r\n", "\n").replace("\r", "\n")


def _objects(
    text: str, ontology: Ontology, cls: Class
) -> tuple[Iterable[tuple[int, dict[str, Any]]], list[Convention]]:
    """The file's objects by line, and the conventions that are usual in its format."""
    if text.lstrip().startswith(("{", "[")):
        return json_objects(text), [Convention.DECIMAL_POINT]
    from ontobase.evaluation.gold_csv import GoldTable

    table = GoldTable(text, ontology, cls)
    # Where the comma is the decimal mark, spreadsheets put something else between cells.
    return table.objects(), [Convention.DECIMAL_POINT] if table.delimiter == "," else []


class _GoldBuilder:
    def __init__(self, ontology: Ontology, cls: Class) -> None:
        self._ontology, self._cls = ontology, cls
        self.records: dict[str, list[Description]] = {}
        """By the name of their source."""
        self._labels: dict[Fact, list[Label]] = {}
        self._properties_of = cache(self._family_properties)
        self._labelled: set[str] = set()
        self._nested_prefixes: set[str] = set()

    def add(self, record: dict[str, Any], line: int) -> None:
        name = next((value for key, value in record.items() if folded(key) == SOURCE), None)
        if not isinstance(name, str) or not name.strip() or name == STANDARD_INPUT or "\0" in name:
            raise GoldProblem(line, f"{SOURCE} names no file. Give the path of the document on every line.")
        records = self.records.setdefault(name, [])
        if description := self._describe(record, self._cls, "", line):
            description.unlabelled = self._unlabelled(record, line)
            records.append(description.known_to(description))

    def _unlabelled(self, record: dict[str, Any], line: int) -> frozenset[str]:
        written = next((value for key, value in record.items() if folded(key) == UNLABELLED), None)
        if not written:
            return frozenset()
        names = written if isinstance(written, list) else str(written).split(";")
        columns = column_names(self._ontology, self._cls)
        known = frozenset([*columns, *(column.partition(".")[0] for column in columns)])
        return frozenset(filter(None, (known_name(str(name), known, line) for name in names if not _is_blank(name))))

    def read_labels(self, usual: list[Convention], tag: str | None) -> None:
        """This comes last, as one label can show how another is meant."""
        given = find_locale(tag) if tag else None
        locale = given or (find_locale(self._ontology.locale) if self._ontology.locale else None)
        # The ontology's locale is that of the documents, and says nothing of the spreadsheet that saved the file.
        assumed = [*given.conventions] if given else []
        if usual:
            assumed = [*usual, *(one for one in assumed if one != Convention.DECIMAL_COMMA)]
        reader = LabelReader([label for own in self._labels.values() for label in own], assumed, locale)
        for fact, labels in self._labels.items():
            fact.meanings = frozenset().union(*map(reader.meanings, labels))

    def properties(self) -> list[str]:
        """A nested property that is named and always empty labels all that is inside it as absent."""
        empty = tuple(one for one in self._nested_prefixes if not any(name.startswith(one) for name in self._labelled))
        return [
            name
            for name in column_names(self._ontology, self._cls)
            if name in self._labelled or (name.startswith(empty) and not name.endswith("_unit"))
        ]

    def _describe(self, record: dict[str, Any], declared: Class, prefix: str, line: int) -> Description | None:
        """None for a record with no value."""
        stated = next((value for key, value in record.items() if folded(key) == TYPE), None)
        cls = self._class(stated, declared, line) if stated else declared
        properties, known = self._properties_of(declared, cls)
        members = _by_known_name(record, known, line)
        description = Description(line=line)
        for name, prop in properties.items():
            if name in members:
                self._add_values(description, prop, prefix + name, members[name], members.get(f"{name}_unit"), line)
        if not description.facts and not description.nested:
            return None
        if stated and len(self._ontology.family(declared)) > 1:
            self._labelled.add(prefix + TYPE)
        description.facts.append(Fact(prefix + TYPE, cls.name, frozenset({cls.name})))
        return description

    def _family_properties(self, declared: Class, cls: Class) -> tuple[dict[str, Property], Names]:
        properties = self._ontology.family_properties(declared) | dict(cls.properties)
        return properties, frozenset(
            [*properties, *(f"{name}_unit" for name, one in properties.items() if one.has_unit)]
        )

    def _class(self, written: object, declared: Class, line: int) -> Class:
        family = self._ontology.family(declared)
        if cls := next((one for one in family if folded(one.name) == folded(str(written))), None):
            return cls
        names = " or ".join(one.name for one in family)
        raise GoldProblem(line, f"{TYPE} is {written!r}, not {names}. Mend it, or give --class.")

    def _add_values(
        self, description: Description, prop: Property, path: str, written: Any, unit: Any, line: int
    ) -> None:
        items = [item for item in (written if isinstance(written, list) else [written]) if not _is_blank(item)]
        if prop.nested is None:
            self._labelled.add(path)
            description.facts += [self._fact(item, unit, prop, path, line) for item in items]
            return
        nested = self._ontology.classes[prop.nested]
        self._nested_prefixes.add(f"{path}.")
        if not all(isinstance(item, dict) for item in items):
            raise GoldProblem(line, f"{path} holds records. Write each as an object with properties of {nested.name}.")
        if described := [one for item in items if (one := self._describe(item, nested, f"{path}.", line))]:
            description.nested[path] = described

    def _fact(self, written: Any, unit: Any, prop: Property, path: str, line: int) -> Fact:
        choices = written[ANY] if isinstance(written, dict) and ANY in written else [written]
        if not isinstance(choices, list) or not choices:
            raise GoldProblem(line, f"{path} has no list of values under {ANY!r}.")
        labels = [self._label(choice, unit, prop, path, line) for choice in choices]
        fact = Fact(path, " or ".join(f"{spell(label.written)} {label.unit}".strip() for label in labels))
        self._labels[fact] = labels
        return fact

    def _label(self, written: Any, unit: Any, prop: Property, path: str, line: int) -> Label:
        if prop.has_unit and isinstance(written, dict):
            written, unit = written.get("value"), written.get("unit")
        if not isinstance(written, str | int | Decimal) or not isinstance(unit, str | None):
            raise GoldProblem(line, f"{path} holds a list or an object where a value belongs.")
        return Label(written, (unit or "").strip(), prop.frame, path, line)


def _by_known_name(record: dict[str, Any], known: Names, line: int) -> dict[str, Any]:
    return {name: value for key, value in record.items() if (name := known_name(key, known, line))}


def _is_blank(item: object) -> bool:
    return item is None or (isinstance(item, str) and not item.strip())
