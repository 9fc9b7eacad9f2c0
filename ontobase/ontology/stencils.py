"""What an ontology declares under `forms` and `layouts`. `recognize/stencils/` lays them over documents."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path

from ontobase.errors import did_you_mean
from ontobase.ontology.frames import FrameScope
from ontobase.ontology.model import Class, FormField, FormStencil, LayoutField, LayoutStencil, Position, Stencil
from ontobase.ontology.schema import FormSpec, LayoutFieldSpec, LayoutSpec, OntologySpec
from ontobase.ontology.specs import Key

_BEGINNINGS = ("at", "after", "follows")


def read_stencils(spec: OntologySpec, scope: FrameScope, classes: Mapping[str, Class]) -> list[Stencil]:
    reader = _Reader(scope, classes)
    stencils: list[Stencil] = [reader.form(name, own) for name, own in spec.forms.items()]
    stencils += [reader.layout(name, own) for name, own in spec.layouts.items()]
    if stencils and spec.records == "many":
        scope.file.report(("records",), "a template reads one record from a document", "Write `records: one`.")
    return stencils


@dataclass(frozen=True)
class _Reader:
    scope: FrameScope
    classes: Mapping[str, Class]

    def form(self, name: str, spec: FormSpec) -> FormStencil:
        key, fields = ("forms", name), {}
        self._check_fields(spec.fields, key)
        for prop, own in spec.fields.items():
            captions = self._wordings(own.captions or [prop.replace("_", " ")], (*key, "fields", prop))
            fields[prop] = FormField(captions, self.scope.phrase(own.pattern, (*key, "fields", prop, "pattern")))
        names = self._wordings(spec.named or [name], (*key, "named"))
        return FormStencil(name, names, fields, self._wordings(spec.other_captions, (*key, "other_captions")))

    def _wordings(self, written: list[str], key: Key) -> tuple[str, ...]:
        for text in written:
            if not any(map(str.isalpha, text)):
                self.scope.file.report(key, f"{text!r} has no letters", "Write the words that the form prints.")
        return tuple(written)

    def layout(self, name: str, spec: LayoutSpec) -> LayoutStencil:
        key, fields = ("layouts", name), dict[str, LayoutField]()
        self._check_fields(spec.fields, key)
        for prop, own in spec.fields.items():
            fields[prop] = self._layout_field(own, (*key, "fields", prop), fields)
        return LayoutStencil(name, fields, tuple(self._samples(spec.samples, (*key, "samples"))))

    def _layout_field(self, spec: LayoutFieldSpec, key: Key, earlier: Mapping[str, LayoutField]) -> LayoutField:
        report = self.scope.file.report
        if len(given := [one for one in _BEGINNINGS if getattr(spec, one)]) > 1:
            report(key, f"`{given[0]}` and `{given[1]}` both say where {key[-1]} begins", "Keep one of them.")
        if spec.follows and spec.follows not in earlier:
            remedy = did_you_mean(spec.follows, earlier) if earlier else "Put the field that it follows first."
            report((*key, "follows"), f"no field {spec.follows!r} comes before {key[-1]}", remedy)
        at, after, before, pattern = (
            self.scope.phrase(getattr(spec, name), (*key, name)) for name in ("at", "after", "before", "pattern")
        )
        return LayoutField(at, after, spec.follows, before, spec.extent or (None if before else "line"), pattern)

    def _samples(self, written: list[str], key: Key) -> Iterator[tuple[tuple[Path, ...], Position]]:
        file = self.scope.file
        for index, name in enumerate(written):
            path = (file.path.parent / name).absolute()
            inside = sorted(path.glob("[!.~]*")) if path.is_dir() else [path]
            if not (files := tuple(one for one in inside if one.is_file() and file.may_read(one))):
                problem = f"{name!r} is no file, and no folder with files in it"
                file.report((*key, index), problem, "Give its path from this file.")
            yield files, file.position((*key, index))

    def _check_fields(self, fields: Mapping[str, object], key: Key) -> None:
        report = self.scope.file.report
        known = {name: prop for cls in self.classes.values() for name, prop in cls.properties.items()}
        if not fields:
            report(key, f"{key[-1]} has no fields", "Add `fields`, by the names of properties.")
        for name in fields:
            if name not in known:
                report((*key, "fields", name), f"there is no property {name!r}", did_you_mean(name, known))
            elif known[name].nested:
                report((*key, "fields", name), f"{name} holds records", "A template fills only plain properties.")
