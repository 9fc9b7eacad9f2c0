"""Sources to look at: one that is read once, and the picture of a page."""

from typing import Unpack

from ontobase import readers
from ontobase.api.ontologies import ontology_of_table
from ontobase.api.sources import PageOptions, SourceLike, as_source
from ontobase.ontology.model import Ontology
from ontobase.output.pictures import jpeg_of
from ontobase.pipeline.excerpt import excerpt_of
from ontobase.pipeline.reading import naming
from ontobase.sources.reading import Reading


class Sample:
    """The beginning of a source, read once. `explain` takes it for a source, and then repeats no OCR or layout."""

    def __init__(
        self,
        source: SourceLike,
        *,
        most_pages: int = 10,
        most_rows: int = 200,
        most_characters: int = 100_000,
        **paging: Unpack[PageOptions],
    ) -> None:
        self.excerpt = excerpt_of(as_source(source, Reading.of(**paging)), most_pages, most_rows, most_characters)
        self.name = self.excerpt.source.name
        self.text = self.excerpt.text
        self.is_whole = self.excerpt.is_whole

    def as_ontology(self) -> Ontology:
        """The ontology that a data file stands for, as the target of a mapping."""
        return ontology_of_table(self.excerpt.source)

    @property
    def columns(self) -> dict[str, dict[str, list[str]]]:
        """For each sheet of a data file, the distinct values under each header."""
        return {
            sheet.name: {one.header: list(dict.fromkeys(sheet.values(at))) for at, one in enumerate(sheet.columns)}
            for sheet in self.excerpt.sheets
            if sheet.columns
        }


def page_image(source: SourceLike, page: int, *, turn: int = 0, password: str | None = None) -> bytes:
    """A page of a PDF or a scan as a JPEG file. With the `turn` of a place's `leaf`, that place's box fits it."""
    opened = as_source(source, Reading.of(password, page))
    with naming(opened):
        return jpeg_of(readers.draw_page(opened, page), turn)
