"""From an ontology's files to its model, with every mistake found in one pass."""

from __future__ import annotations

import os
import re
from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from ontobase import bundled
from ontobase.errors import Mistake, OntologyError, UsageError, did_you_mean
from ontobase.ontology.frames import FrameScope
from ontobase.ontology.iris import COMMON_PREFIXES, is_valid_iri
from ontobase.ontology.lexicons import written_entries
from ontobase.ontology.model import (
    MAIN,
    Class,
    Count,
    Definition,
    Frame,
    Ontology,
    Property,
    Recognizer,
    RecordExample,
    Stencil,
    Validation,
    namespace_of,
)
from ontobase.ontology.names import NAME, unused
from ontobase.ontology.schema import ClassSpec, OntologySpec, PropertySpec
from ontobase.ontology.specs import Key
from ontobase.ontology.suffixes import is_owl_file
from ontobase.ontology.weights import Clues, read_weights
from ontobase.ontology.yaml_file import DataFile, YamlFile
from ontobase.values.locales import find_locale

_COUNT = re.compile(r"(\d{1,6})(?:\s*\.\.\s*(\d{1,6}|\*))?")
_FOR_NESTED = {"nested", "count", "iri", "keywords", "unless", "needs_keyword", "description"}


def bundled_ontologies() -> dict[str, Path]:
    return {path.stem: path for path in sorted(bundled.ONTOLOGIES.glob("*.yaml"))}


def find_ontology(name: str | Path, folder: Path = Path()) -> Path | None:
    """A file of that name, or else the bundled ontology."""
    path = folder / name
    return path if os.path.exists(path) and not os.path.isdir(path) else bundled_ontologies().get(str(name))


def load(name: str | Path, clues: Clues, recognizers: Mapping[str, Recognizer] | None = None) -> Ontology:
    """Load a file or a bundled ontology."""
    path = find_ontology(name)
    if path is None:
        known = did_you_mean(str(name), bundled_ontologies())
        raise UsageError(f"{name} is neither a file nor a bundled ontology. {known}")
    if path.suffix.lower() in (".html", ".htm", ".txt", ".md", ".eml"):
        raise UsageError(f"{name} is a document; the ontology, a YAML or OWL file or a bundled name, comes first")
    return _finish(open_file(path, []), clues, recognizers)


def open_file(path: Path, mistakes: list[Mistake]) -> YamlFile:
    if not is_owl_file(path):
        return YamlFile(path, mistakes)
    from ontobase.ontology.owl_file import open_owl

    return open_owl(path, mistakes)


def parse(
    text: str,
    clues: Clues,
    recognizers: Mapping[str, Recognizer] | None = None,
    path: Path | None = None,
    may_read: Callable[[Path], bool] | None = None,
) -> Ontology:
    """Load an ontology from its text, as if it stood in the file `path`, or else in the working folder."""
    file = YamlFile(path or Path("ontology"), [], text)
    if may_read:
        file.may_read = lambda named: bundled.holds(named) or may_read(named)
    return replace(_finish(file, clues, recognizers), files=())


def restore(name: Path, definition: Definition, clues: Clues, recognizers: Mapping[str, Recognizer]) -> Ontology:
    """Load an ontology from the `definition` of one that was loaded before."""
    return _finish(DataFile(name, [], definition), clues, recognizers)


def from_data(data: Mapping[str, Any]) -> Ontology:
    """Load an ontology that a program has put together. Every scalar of it is text."""
    return replace(restore(Path("ontology"), {MAIN: data}, {}, {}), files=())


def _finish(file: YamlFile, clues: Clues, recognizers: Mapping[str, Recognizer] | None) -> Ontology:
    loaded: dict[Path, _Module | None] = {}
    main = _Module(file, clues, recognizers or {}, loaded)
    if file.mistakes:
        raise OntologyError(file.mistakes)
    keys = {main: MAIN}
    for module in filter(None, loaded.values()):
        keys.setdefault(module, unused(module.name, keys.values()))
    definition = {key: module.definition(keys) for module, key in keys.items()}
    warnings = tuple(warning for module in keys for warning in module.file.warnings)
    return replace(main.ontology(), definition=definition, warnings=warnings, files=tuple(loaded))


class _Module:
    """One file with what it imports. `loaded` holds the files so far, and None for those still being read."""

    def __init__(
        self,
        file: YamlFile,
        clues: Clues,
        recognizers: Mapping[str, Recognizer],
        loaded: dict[Path, _Module | None],
    ) -> None:
        self.file = file
        self._clues = clues
        self.weights: dict[str, float] = {}
        self.validation: Validation | None = None
        self.stencils: dict[str, Stencil] = {}
        self._imports: list[_Module] = []
        self.spec = file.read(OntologySpec)
        self.name = self.spec.name or re.sub(r"[^\w-]+", "-", file.path.stem)
        self.scope = FrameScope(file, self._expand_iri, recognizers, label=str(len(loaded)))
        self.scope.frame_specs, self.scope.lexicon_specs = self.spec.frames, self.spec.lexicons
        self.prefixes: dict[str, str] = {}
        self.imported: dict[str, Class] = {}
        self.own: dict[str, Class] = {}

        loaded[file.path.resolve()] = None
        for index, name in enumerate(self.spec.imports):
            self._import(name, ("imports", index), loaded)
        loaded[file.path.resolve()] = self
        self.prefixes |= self.spec.prefixes
        self._check_header()
        for name in self.spec.frames:
            self.scope.declared_frame(name)
        for name, lexicon in self.spec.lexicons.items():
            self.scope.require_lexicon(lexicon if isinstance(lexicon, str) else name, ("lexicons", name))
        self.classes = {name: self._class(name, ()) for name in self.spec.classes} | self.imported
        self.weights |= read_weights(file, self.spec.weights, clues, self.classes)
        if self.spec.validation:
            from ontobase.ontology.validation import read_validation

            self.validation = read_validation(file, self.spec.validation, self.classes)
        if self.spec.forms or self.spec.layouts:
            from ontobase.ontology.stencils import read_stencils

            self.stencils |= {one.label: one for one in read_stencils(self.spec, self.scope, self.classes)}
        if not (self.classes or self.spec.frames or self.spec.lexicons or self.weights or file.mistakes):
            file.report((), "nothing is declared", "Add `classes`, with a class and its `properties`.")

    def ontology(self) -> Ontology:
        spec = self.spec
        examples = [
            RecordExample(example.text, tuple(example.records), self.file.position(("examples", index)))
            for index, example in enumerate(spec.examples)
        ]
        return Ontology(
            self.name,
            self.classes,
            spec.description.strip(),
            spec.locale,
            spec.records,
            self.prefixes,
            (*self.scope.examples, *examples),
            self.weights,
            validation=self.validation,
            stencils=tuple(self.stencils.values()),
        )

    def definition(self, keys: Mapping[_Module, str]) -> dict[str, Any]:
        """The file's data, with what it took from other files and from its own name written out."""
        read = {name: written_entries(entries) for name, entries in self.scope.lexicon_files.items()}
        filled = {
            "imports": [keys[module] for module in self._imports],
            "prefixes": self.prefixes,
            "lexicons": self.file.data.get("lexicons", {}) | read,
        }
        own = {key: value for key, value in self.file.data.items() if key != "name"}
        return {"name": self.name, **own, **{key: value for key, value in filled.items() if value}}

    def _import(self, name: str, key: Key, loaded: dict[Path, _Module | None]) -> None:
        folder = self.file.path.parent
        path = find_ontology(name, folder) or find_ontology(f"{name}.yaml", folder)
        carried = self.file.carried(name)
        path = carried.path if carried else path
        if path is None or not self.file.may_read(path):
            self.file.report(key, f"there is no ontology {name!r}", "Name a file beside this one, or a bundled one.")
            return
        if path.resolve() not in loaded:
            _Module(carried or open_file(path, self.file.mistakes), self._clues, self.scope.recognizers, loaded)
        module = loaded[path.resolve()]
        if module is None:
            self.file.report(key, f"{name} imports this file in turn", "Move what both need to a third file.")
            return
        self._imports.append(module)
        self.scope.imports.append(module.scope)
        self.prefixes |= module.prefixes
        self.weights |= module.weights
        self.stencils |= module.stencils
        self.validation = module.validation or self.validation
        for cls in module.classes.values():
            if cls.name in self.spec.classes or self.imported.setdefault(cls.name, cls) is not cls:
                self.file.report(key, f"{name} has a class {cls.name!r} too", "Rename one, and use `extends`.")

    def _check_header(self) -> None:
        if not re.fullmatch(r"[\w.-]+", self.name):
            self.file.report(("name",), f"{self.name!r} cannot name a namespace", "Use letters, digits and hyphens.")
        if self.spec.locale:
            try:
                find_locale(self.spec.locale)
            except UsageError:
                self.file.report(("locale",), f"unknown locale {self.spec.locale!r}", "Write one such as en-GB or de.")
        for prefix, iri in self.spec.prefixes.items():
            self._check_name(prefix, ("prefixes", prefix))
            if not is_valid_iri(iri):
                self.file.report(("prefixes", prefix), f"{iri!r} is not an IRI", "Write one such as https://a.org/.")

    def _check_name(self, name: str, key: Key) -> None:
        if not NAME.fullmatch(name):
            self.file.report(key, f"{name!r} cannot be a name", "Start with a letter; use letters, digits, _ and -.")

    def _expand_iri(self, written: str, file: YamlFile, key: Key) -> str:
        prefix, _, local = written.partition(":")
        if prefix in COMMON_PREFIXES:
            self.prefixes.setdefault(prefix, COMMON_PREFIXES[prefix])
        iri = self.prefixes[prefix] + local if prefix in self.prefixes else written
        if not is_valid_iri(iri):
            file.report(key, f"{written!r} is not an IRI", "Write a full IRI, or declare its prefix under `prefixes`.")
        return iri

    def _iri(self, written: str | None, key: Key) -> str:
        return self._expand_iri(written, self.file, (*key, "iri")) if written else f"{namespace_of(self.name)}{key[-1]}"

    def _class(self, name: str, subclasses: tuple[str, ...]) -> Class:
        if name in self.own:
            return self.own[name]
        spec, key = self.spec.classes[name], ("classes", name)
        self._check_name(name, key)
        superclass = self._superclass(spec, key, (*subclasses, name))
        inherited = superclass.properties if superclass else {}
        properties = {**inherited, **self._properties(spec, key, inherited)}
        if not properties and not self.file.mistakes:
            self.file.report(key, f"{name} has no properties", "Add `properties`.")
        for part in spec.key:
            if part not in properties:
                self.file.report((*key, "key"), f"{name} has no property {part!r}", did_you_mean(part, properties))
        identity = tuple(spec.key) or (superclass.key if superclass else ())
        self.own[name] = Class(name, self._iri(spec.iri, key), properties, identity, tuple(spec.keywords), superclass)
        return self.own[name]

    def _superclass(self, spec: ClassSpec, key: Key, subclasses: tuple[str, ...]) -> Class | None:
        if spec.extends in subclasses:
            self.file.report((*key, "extends"), f"{key[-1]} extends itself", "Break the circle of `extends`.")
        elif spec.extends and self._is_class(spec.extends, (*key, "extends")):
            return self.imported.get(spec.extends) or self._class(spec.extends, subclasses)
        return None

    def _is_class(self, name: str, key: Key) -> bool:
        is_known = name in self.spec.classes or name in self.imported
        if not is_known:
            self.file.report(
                key, f"there is no class {name!r}", did_you_mean(name, [*self.spec.classes, *self.imported])
            )
        return is_known

    def _properties(self, spec: ClassSpec, key: Key, inherited: Mapping[str, Property]) -> dict[str, Property]:
        siblings = {name: partial(lambda frame: frame, prop.frame) for name, prop in inherited.items()}
        for name, declared in spec.properties.items():
            siblings[name] = partial(self.scope.resolve, declared, (*key, "properties", name), siblings)
        return {
            name: self._property(name, declared, (*key, "properties", name), siblings[name]() or Frame(name))
            for name, declared in spec.properties.items()
        }

    def _property(self, name: str, spec: PropertySpec, key: Key, frame: Frame) -> Property:
        self._check_name(name, key)
        if name.endswith("_unit"):
            self.file.report(key, "names that end in _unit are kept for currencies and units", "Rename the property.")
        if spec.nested:
            self._is_class(spec.nested, (*key, "class"))
            if spec.given - _FOR_NESTED:
                remedy = f"Move its frame, patterns and lexicon to a property of {spec.nested}."
                self.file.report(key, f"{name} holds records, so it reads no value itself", remedy)
        return Property(name, self._iri(spec.iri, key), frame, self._count(spec.count, (*key, "count")), spec.nested)

    def _count(self, written: str, key: Key) -> Count:
        if match := _COUNT.fullmatch(written.strip()):
            count = Count(int(match[1]), None if match[2] == "*" else int(match[2] or match[1]))
            if count.most is None or count.most >= max(count.least, 1):
                return count
        self.file.report(key, f"{written!r} is not a count", "Write 1, 0..1, 0..*, 1..* or a range such as 2..5.")
        return Count()
