"""Why a document gives the records that it does."""

import os
from typing import Unpack

from ontobase.api.extractors import MappingOptions, extractor_for
from ontobase.api.ontologies import OntologyLike
from ontobase.api.options import check_options
from ontobase.api.samples import Sample
from ontobase.api.sources import Content, PageOptions, SourceLike, as_source, reading_of
from ontobase.errors import UsageError
from ontobase.explanation.explainer import explain_source
from ontobase.explanation.model import Explanation


class ExplainOptions(MappingOptions, PageOptions, total=False):
    text: str | None
    """The document's text or markup, in place of a source."""


def explain(
    ontology: OntologyLike, source: SourceLike | Sample | None = None, **options: Unpack[ExplainOptions]
) -> Explanation:
    """Extract from one document as `extract` does, and keep the reason for each decision."""
    check_options(options, ExplainOptions)
    text = options.get("text")
    given = source if text is None else Content(text)
    if given is None or (source is not None and text is not None):
        raise UsageError("explain reads one document; give either a source or text=")
    if isinstance(given, str | os.PathLike) and os.path.isdir(given):
        raise UsageError(f"explain reads one document, and {os.fspath(given)} is a folder")
    extractor = extractor_for(ontology, {**options, "evidence": True})
    if isinstance(given, Sample):
        return explain_source(extractor, given.excerpt.source, given.excerpt)
    return explain_source(extractor, as_source(given, reading_of(options)))
