"""From a profile's files to its model, with every mistake found in one pass."""

import os
from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace
from pathlib import Path

import regex
from lxml.etree import QName

from ontobase import bundled
from ontobase.errors import Mistake, OntologyError, SourceError, UsageError, did_you_mean
from ontobase.ontology.iris import is_valid_iri
from ontobase.ontology.model import Class, Ontology, Position
from ontobase.ontology.specs import Key
from ontobase.ontology.validation import read_pattern
from ontobase.ontology.yaml_file import YamlFile
from ontobase.output.cells import Cell, cell_text
from ontobase.output.profiles.case import CASES
from ontobase.output.profiles.dates import DateFormat
from ontobase.output.profiles.model import Field, Profile, Style, UnfitError, XmlForm
from ontobase.output.profiles.names import NAME_STYLES
from ontobase.output.profiles.schema import FieldSpec, ProfileSpec
from ontobase.output.profiles.sources import Sources
from ontobase.records.checks import matches_whole

_MOST_COLUMNS = 100
_XML = {"xml": "http://www.w3.org/XML/1998/namespace"}
_OF_ANY_FIELD = {"value", "fields", "element", "attributes"}
_DATE_REMEDY = "Use YYYY or YY, MMMM, MMM, MM or M, and DD or D, as in DD MMM YYYY. Put other words in [brackets]."


def bundled_profiles() -> dict[str, Path]:
    return {path.stem: path for path in sorted(bundled.PROFILES.glob("*.yaml"))}


def _find(name: str | Path, folder: Path) -> Path | None:
    path = folder / name
    return path if os.path.exists(path) and not os.path.isdir(path) else bundled_profiles().get(str(name))


def load(name: str | Path, ontology: Ontology, cls: Class) -> Profile:
    if (path := _find(name, Path())) is None:
        known = did_you_mean(str(name), bundled_profiles())
        raise UsageError(f"{name} is neither a file nor a bundled profile. {known}")
    mistakes: list[Mistake] = []
    lineage = list(_lineage(path, mistakes))
    resolver = _Resolver(Sources(ontology, cls), lineage)
    declared = {name: (file, own) for file, spec in reversed(lineage) for name, own in spec.fields.items()}
    fields = tuple(resolver.field(file, ("fields", name), own) for name, (file, own) in declared.items())
    for name in declared.keys() & {header for one in fields if one.columns for header in one.headers}:
        declared[name][0].report(("fields", name), f"{name!r} is also a column of another field", "Rename it.")
    if not mistakes and not any(map(resolver.reads_a_property, fields)):
        problem = f"no field takes a property of {cls.name}"
        lineage[0][0].report(
            ("fields",), problem, "Name properties under `fields`, or give them the `iri`s named there."
        )
    if mistakes:
        raise OntologyError(mistakes)
    files = tuple(file.path for file, _ in lineage)
    return Profile(path.stem, cls, fields, resolver.xml, ontology.validation is not None, files)


def _lineage(path: Path, mistakes: list[Mistake]) -> Iterator[tuple[YamlFile, ProfileSpec]]:
    """A file, then each that it extends."""
    seen = set()
    while True:
        seen.add(path.resolve())
        file = YamlFile(path, mistakes)
        spec = file.read(ProfileSpec)
        yield file, spec
        if not spec.extends:
            return
        if (base := _find(spec.extends, path.parent)) is None:
            remedy = did_you_mean(spec.extends, bundled_profiles())
            return file.report(("extends",), f"there is no profile {spec.extends!r}", remedy)
        if (path := base).resolve() in seen:
            return file.report(("extends",), f"{spec.extends} extends this file in turn", "Break the circle.")


class _Resolver:
    def __init__(self, sources: Sources, lineage: list[tuple[YamlFile, ProfileSpec]]) -> None:
        self._sources = sources
        self._namespaces: dict[str, str] = {}
        self.xml: XmlForm | None = None
        for file, spec in reversed(lineage):
            if spec.xml:
                self._add_namespaces(file, spec.xml.namespaces)
                is_named = self.xml is None or "record" in spec.xml.given
                tag = self.xml.tag if self.xml and not is_named else self._tag(file, ("xml", "record"), spec.xml.record)
                inherited: Mapping[str, str] = self.xml.attributes if self.xml else {}
                attributes = {**inherited, **self._attributes(file, ("xml",), spec.xml.attributes)}
                self.xml = XmlForm(tag, self._namespaces, attributes)

    def _add_namespaces(self, file: YamlFile, namespaces: dict[str, str]) -> None:
        for prefix, iri in namespaces.items():
            key = ("xml", "namespaces", prefix)
            if not (is_valid_iri(iri) and iri.isascii()):
                file.report(key, f"{iri!r} is not a namespace", "Write one such as https://example.org/ns.")
            elif prefix.lower().startswith("xml") or (prefix and not _is_xml_name(prefix)):
                file.report(key, f"{prefix!r} cannot be a prefix", "Use letters, or '' for the default namespace.")
            else:
                self._namespaces[prefix] = iri

    def _tag(self, file: YamlFile, key: Key, name: str, is_attribute: bool = False) -> str:
        prefix, _, local = name.rpartition(":")
        known = _XML | self._namespaces
        if not _is_xml_name(local) or name == "xmlns":
            file.report(key, f"{name!r} cannot be a name in XML", "Start with a letter, and leave out spaces.")
        elif prefix and prefix not in known:
            file.report(key, f"the prefix {prefix!r} is not declared", "Add it to `namespaces`, under `xml`.")
        return f"{{{known[prefix]}}}{local}" if prefix in known and (prefix or not is_attribute) else local

    def _attributes(self, file: YamlFile, key: Key, written: dict[str, str]) -> dict[str, str]:
        return {self._tag(file, (*key, "attributes", name), name, True): text for name, text in written.items()}

    def reads_a_property(self, field: Field) -> bool:
        return bool(field.sources) or any(map(self.reads_a_property, field.fields))

    def field(self, file: YamlFile, key: Key, spec: FieldSpec) -> Field:
        name = str(key[-1])
        self._check_keys(file, key, spec)
        steps = (spec.element or name).split("/") if self.xml else []
        bare = Field(
            name,
            constant=spec.value,
            fields=tuple(self.field(file, (*key, "fields", inner), own) for inner, own in spec.fields.items()),
            tags=tuple(self._tag(file, (*key, "element"), step) for step in steps),
            attributes=self._attributes(file, key, spec.attributes),
        )
        if spec.value is not None or spec.fields:
            return bare
        sources = self._sources.choices(file, (*key, "from"), spec.sources or [name], spec.date is not None)
        return replace(
            bare,
            sources=sources,
            styles=tuple(_styles(file, key, spec)),
            is_list=any(map(self._sources.gives_several, sources)) and spec.join is None and not spec.first,
            join=spec.join,
            only_first=spec.first,
            columns=_columns(file, (*key, "columns"), spec.columns),
        )

    def _check_keys(self, file: YamlFile, key: Key, spec: FieldSpec) -> None:
        given = spec.given
        for rivals in (("value", "fields"), ("join", "first", "columns"), ("date", "names")):
            if len(both := [one for one in rivals if one in given]) > 1:
                file.report((*key, both[1]), f"`{both[0]}` and `{both[1]}` exclude each other", "Keep one of them.")
        if given & {"value", "fields"} and given - _OF_ANY_FIELD:
            problem = f"{key[-1]} has `value` or `fields`, so it takes no values of its own"
            file.report(key, problem, "Remove `from` and the keys that change values.")
        for name in given & {"fields", "element", "attributes"} if not self.xml else ():
            file.report((*key, name), f"`{name}` is only for XML", "Add `xml`, with the name of its `record`.")
        if key[-1] == "_review":
            file.report(key, "_review is always written where there is validation", "Give this field another name.")


def _is_xml_name(name: str) -> bool:
    try:
        return QName(name).localname == name
    except ValueError:
        return False


def _columns(file: YamlFile, key: Key, written: str | None) -> int | None:
    if written is None:
        return None
    if written in map(str, range(1, _MOST_COLUMNS + 1)):
        return int(written)
    file.report(key, f"{written!r} is not a number of columns", f"Write one from 1 to {_MOST_COLUMNS}.")
    return None


def _styles(file: YamlFile, key: Key, spec: FieldSpec) -> Iterator[Style]:
    if spec.date is not None:
        try:
            yield DateFormat(spec.date)
        except ValueError:
            file.report((*key, "date"), f"{spec.date!r} is not a date format", _DATE_REMEDY)
    texts = [NAME_STYLES[spec.names]] if spec.names else []
    # The parts of a name are told by their case, and a vCard's own words must keep theirs.
    is_card = bool(spec.names and spec.names.startswith("vcard"))
    if spec.case:
        texts.insert(0 if is_card else 1, CASES[spec.case])
    yield from map(_of_text, texts)
    if pattern := read_pattern(file, (*key, "pattern"), spec.pattern):
        yield _matching(pattern, file.position((*key, "pattern")))


def _of_text(change: Callable[[str], str]) -> Style:
    return lambda value: change(str(value)) if isinstance(value, str) else value


def _matching(pattern: regex.Pattern[str], position: Position) -> Style:
    def style(value: Cell) -> Cell:
        try:
            if matches_whole(pattern, cell_text(value), position):
                return value
        except SourceError as error:
            raise UnfitError(error.detail) from None
        raise UnfitError(f"it does not match {pattern.pattern}")

    return style
