"""The steps from a question to SPARQL, and the choice of the ontology that it is about."""

from collections.abc import Iterator, Sequence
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
    attempts = [_attempt(ontology, cls, question, run) for ontology, cls in _subjects(ontologies, run)]
    best = min(attempts, key=lambda attempt: attempt.shortfall)
    if isinstance(best.outcome, QuestionError):
        raise best.outcome
    rivals = [
        one.ontology.name for one in attempts if one.shortfall == best.shortfall and one.ontology is not best.ontology
    ]
    if rivals:
        best.outcome.notes.append(
            f"asked {best.ontology.name}, though it suits {' and '.join(rivals)} too; name the ontology to choose"
        )
    return best.outcome


def _subjects(ontologies: Sequence[Ontology], run: Run) -> list[tuple[Ontology, Class]]:
    """The classes that a question can be about. Those of which the data has nothing count only if all are such."""
    subjects = [(ontology, cls) for ontology in ontologies for cls in _record_classes(ontology, run)]
    if len(subjects) > 1:
        return [one for one in subjects if Data(*one, run).has_things()] or subjects
    return subjects


def _record_classes(ontology: Ontology, run: Run) -> Iterator[Class]:
    """The first, those that are no part of another, and any if the data has nothing of the first."""
    first = ontology.record_class()
    yield first
    others = [cls for cls in ontology.classes.values() if cls is not first and cls.superclass is None]
    nested = {prop.nested for cls in ontology.classes.values() for prop in cls.properties.values()}
    is_absent = bool(others) and not Data(ontology, first, run).has_things()
    yield from (cls for cls in others if is_absent or (cls.name not in nested and cls not in first.lineage()))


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
