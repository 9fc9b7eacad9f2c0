"""The steps from a question to SPARQL, and the choice of the ontology that it is about."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

from ontobase.errors import QuestionError
from ontobase.ontology.model import Class, Ontology
from ontobase.questions.data import Data, Run
from ontobase.questions.listing import listing
from ontobase.questions.parsing import Parser
from ontobase.questions.pieces import Piece
from ontobase.questions.query import Query
from ontobase.questions.reading import Reader
from ontobase.questions.rewording import reworded, rewordings
from ontobase.questions.spelling import respelt
from ontobase.questions.summary import summary
from ontobase.questions.terms import Terms
from ontobase.questions.vocabulary import Vocabulary
from ontobase.values.locales import find_locale

LONGEST_QUESTION = 1000
_MOST_TRIED_ALONE = 3
_vocabulary_of = lru_cache(maxsize=16)(Vocabulary)


@dataclass(frozen=True)
class Translation:
    ontology: Ontology
    query: Query
    not_understood: list[str]
    notes: list[str]


@dataclass(frozen=True)
class _Attempt:
    ontology: Ontology
    pieces: list[Piece]
    outcome: Translation | QuestionError

    @property
    def shortfall(self) -> tuple[int, bool, bool]:
        """How many words it does not know, whether the question does not name its class, and whether it failed."""
        has_failed = isinstance(self.outcome, QuestionError)
        unknown = max(len(self.outcome.not_understood), has_failed * sum(not one.meanings for one in self.pieces))
        return unknown, not any(one.all(Class) for one in self.pieces), has_failed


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
    """As it is written or, if that understands more, with other words for those that were of no use."""
    vocabulary, data = _vocabulary_of(ontology, cls), Data(ontology, cls, run)
    first = _as_written(question, vocabulary, data, [])
    if not (others := rewordings(first.pieces, vocabulary)):
        return first
    # A word that helps may stand beside one that does not, as "French" does where nothing is from France.
    tried = [others, *({piece: other} for piece, other in others.items() if 1 < len(others) <= _MOST_TRIED_ALONE)]
    attempts = (_as_written(reworded(question, one), vocabulary, data, _notes_of(one)) for one in tried)
    answered = (one for one in attempts if isinstance(one.outcome, Translation))
    return min([first, *answered], key=lambda attempt: attempt.shortfall)


def _notes_of(others: dict[Piece, str]) -> list[str]:
    return [f"took {piece.text!r} to mean {other!r}" for piece, other in others.items()]


def _as_written(question: str, vocabulary: Vocabulary, data: Data, notes: list[str]) -> _Attempt:
    ontology, pieces = vocabulary.ontology, list[Piece]()
    locale = find_locale(ontology.locale) if ontology.locale else None
    outcome: Translation | QuestionError
    try:
        pieces = Reader(question, vocabulary, data, locale).pieces()
        parser = Parser(pieces, vocabulary, data, locale)
        request = parser.request()
        query = (summary if request.measures else listing)(request, Terms(ontology))
        outcome = Translation(ontology, query, parser.not_understood(), list(dict.fromkeys(notes + request.notes)))
    except QuestionError as error:
        outcome = error
    return _Attempt(ontology, pieces, outcome)
