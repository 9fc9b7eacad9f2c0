"""Why a document gives the records that it does."""

import os
from typing import Unpack

from ontobase.api.mappings import MappingLike, mapping_for
from ontobase.api.ontologies import OntologyLike, load_ontology
from ontobase.api.samples import Sample
from ontobase.api.sources import Content, PageOptions, SourceLike, as_source
from ontobase.errors import UsageError
from ontobase.explanation.explainer import explain_source
from ontobase.explanation.model import Explanation
from ontobase.ontology.model import RecordMode
from ontobase.pipeline.extractor import Extractor, Options
from ontobase.readers.data import Dialect
from ontobase.sources.reading import Reading


def explain(
    ontology: OntologyLike,
    source: SourceLike | Sample | None = None,
    *,
    text: str | None = None,
    locale: str | None = None,
    records: RecordMode | None = None,
    cls: str | None = None,
    mapping: MappingLike | None = None,
    delimiter: str | None = None,
    header: int | None = None,
    **paging: Unpack[PageOptions],
) -> Explanation:
    """Extract from one document as `extract` does, and keep the reason for each decision."""
    given = source if text is None else Content(text)
    if given is None or (source is not None and text is not None):
        raise UsageError("explain reads one document; give either a source or text=")
    if isinstance(given, str | os.PathLike) and os.path.isdir(given):
        raise UsageError(f"explain reads one document, and {os.fspath(given)} is a folder")
    loaded = load_ontology(ontology)
    extractor = Extractor(
        loaded,
        Options(
            cls,
            locale,
            records,
            evidence=True,
            mapping=mapping_for(loaded, cls, mapping),
            dialect=Dialect(delimiter, header),
        ),
    )
    if isinstance(given, Sample):
        return explain_source(extractor, given.excerpt.source, given.excerpt)
    return explain_source(extractor, as_source(given, Reading.of(**paging)))
