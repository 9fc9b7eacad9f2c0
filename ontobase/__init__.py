"""Extract records from documents with an ontology, write them as RDF, and query them.

>>> import ontobase
>>> ontobase.extract("car-ad", text="2012 Honda Civic, 95k miles, $8,300")[0]["price"]
8300
"""

import re
from functools import cache
from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from ontobase.api.appraising import Appraisal, appraise
    from ontobase.api.articles import articles
    from ontobase.api.asking import ask
    from ontobase.api.bundled import bundled_frames, bundled_ontologies, ontology_text
    from ontobase.api.classifying import Classification, classify
    from ontobase.api.digests import Digest, digest, section_lexicon
    from ontobase.api.drafts import draft_ontology
    from ontobase.api.evaluation import evaluate
    from ontobase.api.explaining import explain
    from ontobase.api.exporting import StoredRecords, export
    from ontobase.api.extraction import Records, RecordStream, extract, stream_records
    from ontobase.api.fitting import fit_classifier, fit_weights
    from ontobase.api.harvesting import Harvest, harvest
    from ontobase.api.knowledge import KnowledgeBase, StoredRecord, open_db, search
    from ontobase.api.learning import learn
    from ontobase.api.mappings import load_mapping, parse_mapping
    from ontobase.api.matches import Matches
    from ontobase.api.matching import match
    from ontobase.api.ontologies import (
        check,
        export_owl,
        export_shacl,
        load_ontology,
        ontology_schema,
        parse_ontology,
    )
    from ontobase.api.profiles import bundled_profiles, load_profile
    from ontobase.api.queries import query
    from ontobase.api.sources import Content
    from ontobase.api.streams import Stream
    from ontobase.api.tables import tables
    from ontobase.api.texts import read_text
    from ontobase.appraisal.model import AppraisedFile, Duplicates
    from ontobase.crawl.report import HarvestReport
    from ontobase.document.articles import Article, ArticleBlock
    from ontobase.document.found import FoundCell, FoundTable
    from ontobase.document.place import Place
    from ontobase.errors import (
        Cause,
        Mistake,
        OntobaseError,
        OntologyError,
        OntologyWarning,
        OutputError,
        QueryError,
        QuestionError,
        SourceError,
        SourceWarning,
        UsageError,
    )
    from ontobase.evaluation.results import Evaluation, Mismatch, Score
    from ontobase.explanation.model import ExplainedCandidate, ExplainedLayout, ExplainedRegion, Explanation
    from ontobase.fitting.results import Fit
    from ontobase.matching.mapping import Mapping
    from ontobase.matching.model import Match, MatchKind
    from ontobase.news.model import Story
    from ontobase.ontology.model import Ontology
    from ontobase.output.profiles.model import Profile
    from ontobase.output.quality import FieldQuality, Quality
    from ontobase.pipeline.report import Report
    from ontobase.pipeline.workers import Progress
    from ontobase.questions.answer import Answer
    from ontobase.records.model import Conflict, Evidence, Provenance, Record, RecordWarning
    from ontobase.store.decisions import LostDecision
    from ontobase.store.inventory import Status, StoredSource
    from ontobase.store.proposals import DecidedMerge, ProposedMerge
    from ontobase.store.search import Hit
    from ontobase.store.sparql.results import QueryResult
    from ontobase.values.model import Amount, Months, PartialDate, Term, Url
    from ontobase.workbench.server import Workbench, serve

__all__ = [
    "Amount",
    "Answer",
    "Appraisal",
    "AppraisedFile",
    "Article",
    "ArticleBlock",
    "Cause",
    "Classification",
    "Conflict",
    "Content",
    "DecidedMerge",
    "Digest",
    "Duplicates",
    "Evaluation",
    "Evidence",
    "ExplainedCandidate",
    "ExplainedLayout",
    "ExplainedRegion",
    "Explanation",
    "FieldQuality",
    "Fit",
    "FoundCell",
    "FoundTable",
    "Harvest",
    "HarvestReport",
    "Hit",
    "KnowledgeBase",
    "LostDecision",
    "Mapping",
    "Match",
    "MatchKind",
    "Matches",
    "Mismatch",
    "Mistake",
    "Months",
    "OntobaseError",
    "Ontology",
    "OntologyError",
    "OntologyWarning",
    "OutputError",
    "PartialDate",
    "Place",
    "Profile",
    "Progress",
    "ProposedMerge",
    "Provenance",
    "Quality",
    "QueryError",
    "QueryResult",
    "QuestionError",
    "Record",
    "RecordStream",
    "RecordWarning",
    "Records",
    "Report",
    "Score",
    "SourceError",
    "SourceWarning",
    "Status",
    "StoredRecord",
    "StoredRecords",
    "StoredSource",
    "Story",
    "Stream",
    "Term",
    "Url",
    "UsageError",
    "Workbench",
    "appraise",
    "articles",
    "ask",
    "bundled_frames",
    "bundled_ontologies",
    "bundled_profiles",
    "check",
    "classify",
    "digest",
    "draft_ontology",
    "evaluate",
    "explain",
    "export",
    "export_owl",
    "export_shacl",
    "extract",
    "fit_classifier",
    "fit_weights",
    "harvest",
    "learn",
    "load_mapping",
    "load_ontology",
    "load_profile",
    "match",
    "ontology_schema",
    "ontology_text",
    "open_db",
    "parse_mapping",
    "parse_ontology",
    "query",
    "read_text",
    "search",
    "section_lexicon",
    "serve",
    "stream_records",
    "tables",
]


@cache
def _homes() -> dict[str, str]:
    """The module of each name, as the imports above state it. Only that one is loaded when the name is first used."""
    with open(__file__, encoding="utf-8") as file:
        imports = re.findall(r"from (ontobase\.\S+) import (\([^)]*\)|.*)", file.read())
    return {name: home for home, names in imports for name in re.findall(r"\w+", names)}


def __getattr__(name: str) -> Any:
    if name == "__version__":
        return import_module("importlib.metadata").version(__name__)
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(_homes()[name]), name)


def __dir__() -> list[str]:
    return __all__
