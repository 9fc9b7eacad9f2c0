"""A mapping: what has been learnt about sources, apart from any one of them."""

from dataclasses import dataclass

from ontobase.files import Target, opened
from ontobase.matching.table_mapping import TableMapping
from ontobase.matching.templates import Page, Template


@dataclass(frozen=True)
class Mapping:
    """Where some sources keep an ontology's properties. Get one from `learn` or `load_mapping`."""

    ontology: str = ""
    """The name of the ontology that it was made for."""
    templates: tuple[Template, ...] = ()
    tables: tuple[TableMapping, ...] = ()

    def template_of(self, page: Page) -> Template | None:
        fitting = [(fit, template) for template in self.templates if (fit := template.fit(page))]
        if len(fitting) > 1:
            return max(fitting, key=lambda pair: (pair[1].has_slots_on(page), pair[0]))[1]
        return fitting[0][1] if fitting else None

    def write(self, target: Target) -> None:
        """Write it as YAML, to a file, whole or not at all, or to a stream."""
        from ontobase.matching.mapping_file import mapping_data, mapping_text

        with opened(target) as stream:
            stream.write(mapping_text(mapping_data(self)).encode("utf-8", "replace"))
