"""The steps from a question to SPARQL, and the choice of the ontology that it is about."""

from collections.abc import Sequence
from dataclasses import dataclass

from ontobase.errors import QuestionError
from ontobase.ontology.model import Class, Ontology
from ontobase.questions.data import Data, Run
from ontobase.questions.listing import listing
from ontobase.questions.parsing import Parser
from ontobase.questions.query import Query
from ontobase.questions.reading import Reader
from ontobase.questions.spelling import respelt
from ontobase.questions.summary import summary
from ontobase.questions.terms import Terms
from ontobase.questions.vocabulary import Vocabulary
from ontobase.values.locales import find_locale

LONGEST_QUESTION = 1000


@dataclass(frozen=True)
class Translation:
    ontology: Ontology
    query: Query
    not_understood: list[str]
    notes: list[str]


@dataclass(frozen=True)
class _Attempt:
    ontology: Ontology
    outcome: Translation | QuestionError
    shortfall: tuple[int, bool, bool]
    """How many words it does not know, whether the question does not name its class, and whether it failed."""


def translate(ontologies: Sequence[Ontology], question: str, run: Run) -> Translation:
    """A question as SPARQL, by the ontology and class that understand most of it. `run` looks words up in the data."""
    if len(question) > LONGEST_QUESTION:
        raise QuestionError(f"a question may have up to {LONGEST_QUESTION:,} characters")
    question = respelt(question)
    present = [(ontology, cls) for ontology in ontologies for cls in _present_classes(ontology, run)]
    subjects = present or [(ontology, ontology.record_class()) for ontology in ontologies]
    attempts = [_attempt(ontology, cls, question, run) for ontology, cls in subjects]
    best = min(attempts, key=lambda attempt: attempt.shortfall)
    if isinstance(best.outcome, QuestionError):
        raise best.outcome
    name, notes = best.ontology.name, best.outcome.notes
    level = {one.ontology.name for one in attempts if one.shortfall == best.shortfall}
    if rivals := sorted(level - {name}):
        notes.append(f"asked {name}, though it suits {' and '.join(rivals)} too; name the ontology to choose")
    if not present:
        notes.append(f"the data has no record of the ontology {name}")
    return best.outcome


def _present_classes(ontology: Ontology, run: Run) -> list[Class]:
    """Those that a question can be about. A nested class counts only if it was extracted by itself."""
    first = ontology.record_class()
    roots = [cls for cls in ontology.classes.values() if cls.superclass is None and cls not in first.lineage()]
    if not Data(ontology, first, run).has_things():
        return [cls for cls in roots if Data(ontology, cls, run).has_things()]
    nested = {prop.nested for cls in ontology.classes.values() for prop in cls.properties.values()}
    return [first, *(cls for cls in roots if cls.name not in nested and Data(ontology, cls, run).has_things())]


def _attempt(ontology: Ontology, cls: Class, question: str, run: Run) -> _Attempt:
    vocabulary, data = Vocabulary(ontology, cls), Data(ontology, cls, run)
    locale = find_locale(ontology.locale) if ontology.locale else None
    unknown, is_named = 0, False
    try:
        pieces = Reader(question, vocabulary, data, locale).pieces()
        unknown, is_named = sum(not one.meanings for one in pieces), any(one.all(Class) for one in pieces)
        parser = Parser(pieces, vocabulary, data, locale)
        request = parser.request()
        words = parser.not_understood()
        query = (summary if request.measures else listing)(request, Terms(ontology))
        translation = Translation(ontology, query, words, list(dict.fromkeys(request.notes)))
    except QuestionError as error:
        return _Attempt(ontology, error, (max(unknown, len(error.not_understood)), not is_named, True))
    return _Attempt(ontology, translation, (len(words), not is_named, False))
