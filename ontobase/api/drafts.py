"""Draft an ontology from a sample."""

import os
import re
from dataclasses import replace
from pathlib import Path, PurePath
from typing import Unpack

from ontobase import readers
from ontobase.api.ontologies import load_ontology
from ontobase.api.options import check_options
from ontobase.api.sources import ReadOptions, SourceLike, as_source, dialect_of, reading_of
from ontobase.drafting.outline import Outline
from ontobase.drafting.pages import page_outline
from ontobase.drafting.proposals import FOLDER
from ontobase.drafting.schemas import owl_outline, table_outline
from ontobase.errors import Cause, SourceError
from ontobase.ontology.suffixes import is_owl_file
from ontobase.pipeline.reading import naming, parts_of
from ontobase.readers.data import Dialect
from ontobase.sources import Source


def draft_ontology(sample: SourceLike | None = None, *, name: str | None = None, **options: Unpack[ReadOptions]) -> str:
    """Commented YAML to start from, drafted from an OWL or RDFS file, a data file, a page or a text.

    Without a sample it is a small starter. `name` is the ontology's, in place of the sample's.
    """
    check_options(options, ReadOptions)
    if sample is None:
        return (
            (FOLDER / "starter.yaml").read_text("utf-8").replace("name: starter", f"name: {_plain(name or 'starter')}")
        )
    source = as_source(sample, reading_of(options))
    file_name = PurePath(source.name).name if source.name != "-" else "standard input"
    name = _plain(name or PurePath(file_name).stem)
    if isinstance(sample, str | os.PathLike) and is_owl_file(Path(sample)):
        outline = owl_outline(load_ontology(Path(sample)))
        return replace(outline, spec=outline.spec | {"name": name}).text(file_name)
    with naming(source):
        return _outline(source, name, dialect_of(options)).text(file_name)


def _plain(name: str) -> str:
    return re.sub(r"[^\w-]+", "-", name).strip("-") or "sample"


def _outline(source: Source, name: str, dialect: Dialect) -> Outline:
    if readers.data_format(source, dialect):
        if sheets := [sheet for sheet in readers.read_sheets(source, dialect) if sheet.columns]:
            return table_outline(sheets, name)
        raise SourceError(Cause.EMPTY, "it holds no table")
    return page_outline(next(parts_of(source)), source, name)
