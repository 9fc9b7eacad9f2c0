"""The YAML form of a mapping, which a person can read and correct."""

from pathlib import Path
from typing import Annotated, Any, Literal, cast

import yaml

from ontobase.errors import Mistake, OntologyError, did_you_mean
from ontobase.matching.mapping import Mapping
from ontobase.matching.table_mapping_file import Names, TableSpec, table_data, table_of
from ontobase.matching.templates import PageSlot, Template
from ontobase.ontology.specs import Spec, Texts, Within, as_data
from ontobase.ontology.yaml_edit import comments_in
from ontobase.ontology.yaml_file import YamlFile
from ontobase.values.reading import Convention

_HEADER = "# An ontobase mapping, for `ontobase extract --mapping`. You may correct it or delete parts of it."


class SlotSpec(Spec):
    path: str
    after: str = ""
    nth: Annotated[int, Within(1, 1_000_000)] = 1
    whole: bool = False


class TemplateSpec(Spec):
    site: str = ""
    pages: int = 0
    records: Literal["auto", "one"] = "auto"
    dates: Literal["day first", "month first"] | None = None
    subject: SlotSpec | None = None
    slots: dict[str, SlotSpec] = {}
    constant: dict[str, Texts] = {}
    marks: Texts


class MappingSpec(Spec):
    version: Literal["1"] = "1"
    ontology: str = ""
    templates: list[TemplateSpec] = []
    tables: list[TableSpec] = []


def read_mapping(path: Path, names: Names | None = None, text: str | None = None) -> Mapping:
    properties = names.properties if names else None
    mistakes: list[Mistake] = []
    file = YamlFile(path, mistakes, text)
    spec = file.read(MappingSpec)
    for index, template in enumerate(spec.templates):
        for name in template.slots.keys() - properties if properties is not None else ():
            key = ("templates", index, "slots", name)
            file.report(key, f"the ontology has no property {name!r}", did_you_mean(name, properties or ()))
    tables = tuple(table_of(table, file, ("tables", index), names) for index, table in enumerate(spec.tables))
    if mistakes:
        raise OntologyError(mistakes)
    return Mapping(spec.ontology, tuple(map(_template, spec.templates)), tables)


def _template(spec: TemplateSpec) -> Template:
    return Template(
        marks=tuple(spec.marks),
        site=spec.site.removeprefix("www."),
        pages=spec.pages,
        holds_one=spec.records == "one",
        subject=_slot(spec.subject) if spec.subject else None,
        slots={name: _slot(slot) for name, slot in spec.slots.items()},
        read_whole=frozenset(name for name, slot in spec.slots.items() if slot.whole),
        constant={path: frozenset(texts) for path, texts in spec.constant.items()},
        day_order=Convention(spec.dates) if spec.dates else None,
    )


def _slot(spec: SlotSpec) -> PageSlot:
    return PageSlot(spec.path, spec.after, spec.nth)


def mapping_data(mapping: Mapping) -> dict[str, Any]:
    spec = MappingSpec(ontology=mapping.ontology, templates=[_template_spec(one) for one in mapping.templates])
    data: dict[str, Any] = {"version": 1, **as_data(spec)}
    return data | ({"tables": [table_data(table) for table in mapping.tables]} if mapping.tables else {})


def mapping_text(data: dict[str, Any], earlier: str = "") -> str:
    """The comments of an `earlier` text of the same mapping are kept, at the top."""
    comments = dict.fromkeys([_HEADER, *comments_in(earlier)])
    return "".join(f"{comment}\n" for comment in comments) + yaml.dump(
        data, Dumper=_Dumper, sort_keys=False, allow_unicode=True, default_flow_style=None, width=116
    )


class _Dumper(yaml.SafeDumper):
    def ignore_aliases(self, data: object) -> bool:
        """An anchor would make a correction in one place change another."""
        return True


def _template_spec(template: Template) -> TemplateSpec:
    slots = template.slots.items()
    return TemplateSpec(
        site=template.site,
        pages=template.pages,
        records="one" if template.holds_one else "auto",
        dates=cast("Any", template.day_order and template.day_order.value),
        subject=SlotSpec(**template.subject._asdict()) if template.subject else None,
        slots={name: SlotSpec(**slot._asdict(), whole=name in template.read_whole) for name, slot in slots},
        constant={path: sorted(texts) for path, texts in template.constant.items()},
        marks=list(template.marks),
    )
